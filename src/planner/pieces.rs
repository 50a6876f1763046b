//! A family of variables whose values the moves only rearrange, as with tiles or pancakes. Its variables
//! are then places and its values pieces, and it can be seen by where each piece is.

use itertools::Itertools;

use super::symmetry::Symmetry;
use super::task::{Effect, Needs, Operator, Task, ValueSet, Var, Variable};
use super::task::{allowed, need, only, set_of};
use crate::budget::Budget;
use crate::protocol::{Limit, Result};

pub(super) struct Pieces {
    pub places: Vec<Var>,
    /// The pieces of which there is just one.
    pub unique: Vec<i64>,
    /// For each operator, where the piece on each place goes. Places go by their numbers here.
    pub shuffles: Vec<Vec<usize>>,
}

/// The most sets of places that the view by pieces may have.
const MOST_NEEDS: usize = 1_000_000;

impl Pieces {
    pub fn find(task: &Task, symmetry: Option<&Symmetry>, budget: &Budget) -> Result<Vec<Self>> {
        let mut found = vec![];
        'families: for places in task.families() {
            let at_start = places.iter().map(|&var| task.variables[var].meanings[task.start[var]]);
            let counted = at_start.sorted().dedup_with_count();
            let mut unique: Vec<i64> =
                counted.filter(|&(count, _)| count == 1).map(|(_, name)| name).collect();
            // A piece must be unique under any name that it may be given.
            for alike in
                symmetry.iter().flat_map(|it| it.alike_values(task.variables[places[0]].family))
            {
                if alike.iter().any(|piece| !unique.contains(piece)) {
                    unique.retain(|piece| !alike.contains(piece));
                }
            }
            if unique.len() < 2 {
                continue;
            }
            let mut shuffles = vec![];
            for operator in &task.operators {
                budget.spend(4 + places.len())?;
                let Some(shuffle) = shuffle(task, &places, operator) else { continue 'families };
                shuffles.push(shuffle);
            }
            found.push(Self { places, unique, shuffles });
        }
        Ok(found)
    }

    /// The place of each unique piece in a state.
    pub fn whereabouts(&self, task: &Task, values: &[usize]) -> Vec<usize> {
        let place = |piece: &i64| {
            self.places.iter().position(|&var| task.variables[var].meanings[values[var]] == *piece)
        };
        self.unique.iter().map(|piece| place(piece).expect("no piece is lost")).collect()
    }

    /// An easier task, with a variable for each unique piece, whose value is its place.
    ///
    /// Each operator has a case for each piece that may be on one place that it moves. That piece then
    /// pays for the move, which lets tables of different pieces be added.
    pub fn view(&self, task: &Task, budget: &Budget) -> Result<Task> {
        let count = self.places.len();
        if task.operators.len() * self.unique.len().pow(2) > MOST_NEEDS {
            return Err(Limit::Work.into());
        }
        let sizes = vec![count; self.unique.len()];
        let is_moved = |shuffle: &[usize], place: usize| shuffle[place] != place;
        let traffic: Vec<usize> = (0..count)
            .map(|place| self.shuffles.iter().filter(|it| is_moved(it, place)).count())
            .collect();
        let mut operators = vec![];
        for (operator, shuffle) in task.operators.iter().zip(&self.shuffles) {
            budget.spend(count * self.unique.len())?;
            let is_open =
                |place: usize| need(&operator.needs, self.places[place]).and_then(only).is_none();
            let moved = (0..count).filter(|&place| is_moved(shuffle, place));
            let Some(till) = moved.max_by_key(|&it| (is_open(it), traffic[it])) else { continue };
            let needs = self.needs(task, &operator.needs);
            let table: std::rc::Rc<[usize]> = shuffle[..].into();
            let payers = (0..self.unique.len()).filter(|&piece| needs[piece].1[till]).map(Some);
            // A piece that has a twin has no variable.
            for payer in payers.chain((self.unique.len() < count).then_some(None)) {
                budget.spend(8 * self.unique.len())?;
                let mut needs = needs.clone();
                for (piece, places) in &mut needs {
                    if payer == Some(*piece) {
                        *places = set_of(count, [till])
                    } else {
                        places.remove(till)
                    }
                }
                let follow = |piece| (piece, Effect::Follow(piece, table.clone()));
                let effects = (0..self.unique.len()).map(follow).collect();
                let Operator { action, cost, .. } = *operator;
                operators
                    .extend(Operator { action, cost, needs, test: None, effects }.tidied(&sizes));
            }
        }
        let variable =
            Variable { family: 0, is_number: false, meanings: (0..count as i64).collect() };
        Ok(Task {
            variables: vec![variable; self.unique.len()],
            start: self.whereabouts(task, &task.start),
            operators,
            goals: task.goals.iter().map(|goal| self.needs(task, goal)).collect(),
            goal_test: None,
            alarms: vec![],
        })
    }

    /// For each unique piece, the places that some needs leave it.
    fn needs(&self, task: &Task, needs: &Needs) -> Needs {
        let places = |piece: i64| -> ValueSet {
            let mut places = ValueSet::with_capacity(self.places.len());
            for (place, &var) in self.places.iter().enumerate() {
                let Some(value) = task.variables[var].value_for(piece) else { continue };
                match need(needs, var) {
                    Some(set) if only(set) == Some(value) => return set_of(places.len(), [place]),
                    set => places.set(place, set.is_none_or(|it| it[value])),
                }
            }
            places
        };
        self.unique.iter().map(|&piece| places(piece)).enumerate().collect()
    }
}

/// Where an operator takes the piece on each place, unless it makes or loses one.
fn shuffle(task: &Task, places: &[Var], operator: &Operator) -> Option<Vec<usize>> {
    let meaning = |var: Var, value: usize| task.variables[var].meanings[value];
    let place = |var: Var| places.binary_search(&var).ok();
    let changed = || operator.effects.iter().filter(|&&(var, _)| place(var).is_some());
    let mut unclaimed: Vec<Var> = changed().map(|&(var, _)| var).collect();
    let mut shuffle: Vec<usize> = (0..places.len()).collect();
    for (target, effect) in changed() {
        let supplies = |&var: &Var| match effect {
            Effect::Set(value) => need(&operator.needs, var)
                .and_then(only)
                .is_some_and(|old| meaning(var, old) == meaning(*target, *value)),
            Effect::Follow(source, table) => {
                let is_kept = |old| meaning(var, old) == meaning(*target, table[old]);
                *source == var && allowed(&operator.needs, var, table.len()).all(is_kept)
            }
        };
        let source = unclaimed.swap_remove(unclaimed.iter().position(supplies)?);
        shuffle[place(source)?] = place(*target)?;
    }
    Some(shuffle)
}
