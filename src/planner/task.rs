//! A puzzle of moves as a planner sees it: variables, operators and goals.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::search::{Cost, Move};

/// A variable, by its place in the task.
pub(crate) type Var = usize;

/// A variable's value, by its place among that variable's.
pub(crate) type Value = usize;

/// A number for each of some values.
pub(super) type ByValue = Vec<(Value, i64)>;

pub(crate) type ValueSet = FixedBitSet;

/// What some variables must be. They are in rising order.
pub(crate) type Needs = Vec<(Var, ValueSet)>;

/// The rest of a condition, which no list of needs can say. Searches run it, and bounds pass it over.
pub(crate) type Test = Rc<dyn Fn(&dyn Fn(Var) -> Value) -> bool>;

#[derive(Clone)]
pub(crate) struct Task {
    pub variables: Vec<Variable>,
    pub start: Vec<Value>,
    pub operators: Vec<Operator>,
    /// A goal meets one of these lists of needs, and passes the test if there is one.
    pub goals: Vec<Needs>,
    pub goal_test: Option<Test>,
    /// In a state that meets one of these, the puzzle's own rules may be at fault.
    pub alarms: Vec<Needs>,
}

#[derive(Clone)]
pub(crate) struct Variable {
    /// Variables of one family, such as the cells of a grid, hold the same sort of thing.
    pub family: usize,
    /// Whether what its values stand for can be added up.
    pub is_number: bool,
    /// What each value stands for, in rising order. These can be compared within a family.
    pub meanings: Vec<i64>,
}

/// One case of a move. No state meets the needs of two cases of the same move.
#[derive(Clone)]
pub(crate) struct Operator {
    pub action: Move,
    pub cost: Cost,
    pub needs: Needs,
    pub test: Option<Test>,
    /// In rising order of the variable that changes. All of them read the state before the move.
    pub effects: Vec<(Var, Effect)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Set(Value),
    /// The new value is a table's entry for the value of a variable, which may be the same one.
    Follow(Var, Rc<[Value]>),
}

impl Variable {
    pub fn size(&self) -> usize {
        self.meanings.len()
    }

    pub fn value_for(&self, meaning: i64) -> Option<Value> {
        self.meanings.binary_search(&meaning).ok()
    }
}

pub(crate) fn set_of(size: usize, values: impl IntoIterator<Item = Value>) -> ValueSet {
    let mut set = ValueSet::with_capacity(size);
    set.extend(values);
    set
}

/// The value of a set that has just one.
pub(super) fn only(set: &ValueSet) -> Option<Value> {
    if set.count_ones(..) == 1 { set.minimum() } else { None }
}

pub(super) fn need(needs: &Needs, var: Var) -> Option<&ValueSet> {
    let at = needs.binary_search_by_key(&var, |&(var, _)| var).ok()?;
    let (_, set) = &needs[at];
    Some(set)
}

/// The values of a variable of some size that a list of needs allows.
pub(super) fn allowed(needs: &Needs, var: Var, size: usize) -> impl Iterator<Item = Value> + Clone {
    let need = need(needs, var);
    (0..size).filter(move |&value| need.is_none_or(|set| set.contains(value)))
}

impl Task {
    pub(super) fn sizes(&self) -> Vec<usize> {
        self.variables.iter().map(Variable::size).collect()
    }

    /// For each variable, the number of its first fact; and then the number of facts. A fact is that a
    /// variable has a value.
    pub(super) fn first_facts(&self) -> Vec<usize> {
        let mut firsts = vec![0];
        for variable in &self.variables {
            firsts.push(firsts[firsts.len() - 1] + variable.size());
        }
        firsts
    }

    /// The variables of each family.
    pub(super) fn families(&self) -> Vec<Vec<Var>> {
        let vars: Vec<Var> = (0..self.variables.len()).collect();
        let are_kin = |a: &Var, b: &Var| self.variables[*a].family == self.variables[*b].family;
        vars.chunk_by(are_kin).map(<[Var]>::to_vec).collect()
    }

    /// What some variables can hold between them, in rising order.
    pub(super) fn meanings(&self, vars: &[Var]) -> Vec<i64> {
        let mut all: Vec<i64> =
            vars.iter().flat_map(|&var| &self.variables[var].meanings).copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The same with a case for each value, where an operator copies from a variable that can have just a few.
    /// More is then known of each operator.
    pub(super) fn with_few_copies(mut self) -> Self {
        const FEW: usize = 8;
        let sizes = self.sizes();
        let cases = |operator: Operator| {
            let is_copied = |(var, set): &&(Var, ValueSet)| {
                set.count_ones(..) <= FEW
                    && operator.followers(*var).any(|(follower, _)| follower != *var)
            };
            match operator.needs.iter().find(is_copied) {
                Some(&(var, _)) => operator.cases_by(var, &sizes).collect(),
                None => vec![operator],
            }
        };
        self.operators = self.operators.into_iter().flat_map(cases).collect();
        self
    }

    /// Whether most operators give some variable a value that depends on another's.
    pub(super) fn follows_others(&self) -> bool {
        let follows = |(target, effect): &(Var, Effect)| matches!(effect, Effect::Follow(source, _) if source != target);
        let following = self.operators.iter().filter(|it| it.effects.iter().any(follows));
        2 * following.count() > self.operators.len()
    }

    /// Whether the needs and the effects say all that there is to say.
    pub fn is_plain(&self) -> bool {
        self.goal_test.is_none() && self.operators.iter().all(|it| it.test.is_none())
    }
}

impl Operator {
    pub(super) fn effect(&self, var: Var) -> Option<&Effect> {
        let at = self.effects.binary_search_by_key(&var, |&(var, _)| var).ok()?;
        let (_, effect) = &self.effects[at];
        Some(effect)
    }

    /// Each variable that follows `source`, with its table.
    pub(super) fn followers(&self, source: Var) -> impl Iterator<Item = (Var, &[Value])> + Clone {
        self.effects.iter().filter_map(move |(target, effect)| match effect {
            Effect::Follow(var, table) if *var == source => Some((*target, &table[..])),
            _ => None,
        })
    }

    /// The variables that it changes or that its effects read, in rising order.
    pub(super) fn involved(&self) -> Vec<Var> {
        let mut vars = vec![];
        for (target, effect) in &self.effects {
            vars.push(*target);
            if let Effect::Follow(source, _) = effect {
                vars.push(*source);
            }
        }
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// The case of it in which a variable has one value.
    pub(super) fn pinned(&self, var: Var, value: Value, sizes: &[usize]) -> Option<Self> {
        let mut case = self.clone();
        case.needs.retain(|&(other, _)| other != var);
        case.needs.push((var, set_of(sizes[var], [value])));
        case.tidied(sizes)
    }

    /// One case for each value that it allows a variable to have.
    pub(super) fn cases_by(&self, var: Var, sizes: &[usize]) -> impl Iterator<Item = Self> {
        let values = allowed(&self.needs, var, sizes[var]);
        values.filter_map(move |value| self.pinned(var, value, sizes))
    }

    /// The same in its plainest form, so that operators that do the same are equal. `None` if it never
    /// applies, or changes nothing.
    pub fn tidied(mut self, sizes: &[usize]) -> Option<Self> {
        if self.needs.iter().any(|(_, set)| set.is_clear()) {
            return None;
        }
        self.needs.retain(|(_, set)| !set.is_full());
        self.needs.sort_by_key(|&(var, _)| var);
        self.effects.sort_by_key(|&(var, _)| var);
        let needs = &self.needs;
        self.effects.retain_mut(|(target, effect)| {
            if let Effect::Follow(source, table) = effect {
                let mut values = allowed(needs, *source, table.len());
                if source == target && values.clone().all(|value| table[value] == value) {
                    return false;
                }
                let first = table[values.next().expect("no need is empty")];
                if values.all(|value| table[value] == first) {
                    *effect = Effect::Set(first);
                } else if let Some(set) = need(needs, *source) {
                    let entry = |value| if set.contains(value) { table[value] } else { 0 };
                    *table = (0..table.len()).map(entry).collect();
                }
            }
            match effect {
                Effect::Set(new) => allowed(needs, *target, sizes[*target]).any(|old| old != *new),
                Effect::Follow(..) => true,
            }
        });
        Some(self).filter(|it| !it.effects.is_empty())
    }

    /// How it changes a total to which each variable adds a weight for its value. The change is a
    /// constant, and a part for each variable that is involved, which is listed for each allowed value.
    pub(super) fn change(
        &self,
        sizes: &[usize],
        weight: impl Fn(Var, Value) -> i64,
    ) -> (i64, Vec<(Var, ByValue)>) {
        let set = |(target, effect): &(Var, Effect)| match effect {
            Effect::Set(value) => weight(*target, *value),
            Effect::Follow(..) => 0,
        };
        let part = |var: Var| {
            let is_changed = self.effect(var).is_some();
            let at = |value: Value| {
                let gained = self.followers(var).map(|(to, table)| weight(to, table[value]));
                (value, gained.sum::<i64>() - if is_changed { weight(var, value) } else { 0 })
            };
            (var, allowed(&self.needs, var, sizes[var]).map(at).collect())
        };
        (self.effects.iter().map(set).sum(), self.involved().into_iter().map(part).collect())
    }
}
