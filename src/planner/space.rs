//! A task's states packed into words, and its operators run on them.

use std::rc::Rc;

use super::matcher::Matcher;
use super::symmetry::Symmetry;
use super::task::{Effect, Needs, Task, Test, Value, Var};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::{Cost, Field, Layout, Move, Path, Space, Successors};

/// Where each variable lies in a state.
pub(crate) struct Packing {
    pub fields: Vec<Field>,
    blank: Vec<u64>,
}

impl Packing {
    pub fn new(task: &Task) -> Self {
        let mut layout = Layout::default();
        let fields = task.variables.iter().map(|it| layout.field(it.size())).collect();
        Self { fields, blank: layout.blank() }
    }

    pub fn pack(&self, values: &[Value]) -> Vec<u64> {
        let mut state = self.blank.clone();
        for (field, &it) in self.fields.iter().zip(values) {
            field.set(&mut state, it as u64);
        }
        state
    }

    pub fn unpack(&self, state: &[u64]) -> Vec<Value> {
        self.fields.iter().map(|field| field.get(state) as Value).collect()
    }
}

struct PackedOperator {
    action: Move,
    cost: Cost,
    test: Option<Test>,
    sets: Vec<(Field, u64)>,
    /// The field that changes, the field that it follows, and the table.
    follows: Vec<(Field, Field, Rc<[Value]>)>,
}

/// The variables that a move reads and that it changes. Variables may share a bit.
#[derive(Clone, Copy, Default)]
struct Footprint {
    touched: u128,
    changed: u128,
}

struct Packed<'a> {
    packing: Packing,
    start: Vec<u64>,
    operators: Vec<PackedOperator>,
    applicable: Matcher<Field>,
    goals: Matcher<Field>,
    goal_test: Option<Test>,
    work_to_match: usize,
    /// By move.
    footprints: Vec<Footprint>,
    budget: &'a Budget,
}

#[derive(Clone)]
pub(crate) struct Positions<'a> {
    packed: Rc<Packed<'a>>,
    /// If there is one, each state stands for all that are like it.
    symmetry: Option<Rc<Symmetry>>,
    work_per_move: usize,
    /// Scratch space.
    matches: Vec<usize>,
}

/// The work of making a move, and of looking its state up in a store.
const WORK_TO_MOVE: usize = 1;
const WORK_TO_STORE: usize = 7;

impl<'a> Positions<'a> {
    pub fn new(task: &Task, budget: &'a Budget) -> Result<Self> {
        let packing = Packing::new(task);
        let field = |var: Var| packing.fields[var];
        let matcher = |lists: Vec<&Needs>| Matcher::new(&lists, field, budget);
        let moves = task.operators.iter().map(|it| it.action as usize + 1).max().unwrap_or(0);
        let mut footprints = vec![Footprint::default(); moves];
        let is_dial = dials(task);
        let bit = |var: Var| u128::from(!is_dial[var]) << (var % 128);
        let mut operators = vec![];
        for operator in &task.operators {
            budget.spend(4 + operator.effects.len())?;
            let mut packed = PackedOperator {
                action: operator.action,
                cost: operator.cost,
                test: operator.test.clone(),
                sets: vec![],
                follows: vec![],
            };
            let footprint = &mut footprints[operator.action as usize];
            for (target, effect) in &operator.effects {
                footprint.changed |= bit(*target);
                match effect {
                    Effect::Set(value) => packed.sets.push((field(*target), *value as u64)),
                    Effect::Follow(source, table) => {
                        packed.follows.push((field(*target), field(*source), table.clone()))
                    }
                }
            }
            for var in
                operator.involved().into_iter().chain(operator.needs.iter().map(|&(var, _)| var))
            {
                footprint.touched |= bit(var);
            }
            if operator.test.is_some() {
                footprint.touched = u128::MAX;
            }
            operators.push(packed);
        }
        let applicable = matcher(task.operators.iter().map(|it| &it.needs).collect())?;
        let packed = Packed {
            start: packing.pack(&task.start),
            operators,
            work_to_match: applicable.work(),
            applicable,
            goals: matcher(task.goals.iter().collect())?,
            goal_test: task.goal_test.clone(),
            footprints,
            packing,
            budget,
        };
        Ok(Self {
            packed: Rc::new(packed),
            symmetry: None,
            work_per_move: WORK_TO_MOVE,
            matches: vec![],
        })
    }

    /// The positions of a task, with one state for each set that are alike.
    pub fn merged(task: &Task, budget: &'a Budget) -> Result<Self> {
        let symmetry = Symmetry::find(task, budget)?.map(Rc::new);
        Ok(Self::new(task, budget)?.stored(symmetry.as_ref()))
    }

    pub fn packing(&self) -> &Packing {
        &self.packed.packing
    }

    /// The same for a search that stores its states, and so gains by a symmetry.
    pub(super) fn stored(&self, symmetry: Option<&Rc<Symmetry>>) -> Self {
        let work_per_move = WORK_TO_MOVE + WORK_TO_STORE + symmetry.map_or(0, |it| it.work());
        Self {
            packed: self.packed.clone(),
            symmetry: symmetry.cloned(),
            work_per_move,
            matches: vec![],
        }
    }

    /// Changes a state to the one that stands for it.
    pub fn standardise(&self, state: &mut [u64]) {
        if let Some(symmetry) = &self.symmetry {
            symmetry.standardise(&self.packed.packing.fields, state);
        }
    }

    /// The real moves of a path through states that stand for others. Different paths stay different.
    pub fn real_path(&self, mut path: Path) -> Result<Path> {
        if self.symmetry.is_none() {
            return Ok(path);
        }
        let mut standard_space = self.clone();
        let mut real_space = self.stored(None);
        let mut standard = standard_space.start().expect("a task has a start");
        let mut real = self.packed.start.clone();
        let mut successors = Successors::default();
        for action in &mut path.moves {
            let ways = successors.fill(&mut standard_space, &standard)?;
            let (_, cost, next) =
                ways.clone().find(|(other, ..)| other == action).expect("it is legal");
            let earlier = ways.take_while(|(other, ..)| other != action);
            let rank =
                earlier.filter(|&(_, its_cost, state)| its_cost == cost && state == next).count();
            standard = next.to_vec();
            let mut alike =
                successors.fill(&mut real_space, &real)?.filter(|&(_, its_cost, state)| {
                    let mut state = state.to_vec();
                    self.standardise(&mut state);
                    its_cost == cost && state == standard
                });
            let (real_action, _, next) = alike.nth(rank).expect("like states have like moves");
            *action = real_action;
            real = next.to_vec();
        }
        Ok(path)
    }
}

/// By variable, whether moves only ever turn it round by so many values, whatever it holds. The order of such
/// turns makes no difference.
fn dials(task: &Task) -> Vec<bool> {
    let mut is_dial = vec![task.operators.iter().all(|it| it.test.is_none()); task.variables.len()];
    for operator in &task.operators {
        for &(var, _) in &operator.needs {
            is_dial[var] = false;
        }
        for (target, effect) in &operator.effects {
            let Effect::Follow(source, table) = effect else {
                is_dial[*target] = false;
                continue;
            };
            let is_turn = |(old, &new): (usize, &Value)| new == (old + table[0]) % table.len();
            if source != target || !table.iter().enumerate().all(is_turn) {
                is_dial[*source] = false;
                is_dial[*target] = false;
            }
        }
    }
    is_dial
}

impl Packed<'_> {
    #[inline]
    fn passes(&self, test: &Option<Test>, state: &[u64]) -> bool {
        test.as_ref().is_none_or(|test| test(&|var| self.packing.fields[var].get(state) as Value))
    }
}

impl Space for Positions<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        let mut start = self.packed.start.clone();
        self.standardise(&mut start);
        Some(start)
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        let packed = &*self.packed;
        packed.goals.has_match(|field| field.get(state) as Value)
            && packed.passes(&packed.goal_test, state)
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        let packed = &*self.packed;
        let value_at = |field: Field| field.get(state) as Value;
        packed.budget.spend(packed.work_to_match)?;
        self.matches.clear();
        packed.applicable.each_match(value_at, |number| self.matches.push(number));
        for &number in &self.matches {
            let operator = &packed.operators[number];
            let work_to_test = if operator.test.is_some() { 8 } else { 0 };
            packed.budget.spend(self.work_per_move + operator.follows.len() / 8 + work_to_test)?;
            if !packed.passes(&operator.test, state) {
                continue;
            }
            out.make_room(state.len(), packed.budget)?;
            let next = out.add(state, operator.action, operator.cost);
            for &(field, value) in &operator.sets {
                field.set(next, value);
            }
            for (target, source, table) in &operator.follows {
                target.set(next, table[value_at(*source)] as u64);
            }
            self.standardise(next);
        }
        Ok(())
    }

    fn is_out_of_order(&self, first: Move, second: Move) -> bool {
        let a = self.packed.footprints[first as usize];
        let b = self.packed.footprints[second as usize];
        second < first && a.changed & b.touched == 0 && b.changed & a.touched == 0
    }
}
