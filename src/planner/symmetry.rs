//! Values or variables that can be exchanged with no change to the moves or the goal.
//!
//! Pieces of one shape are such values, and the balls that a robot carries are such variables. A search
//! then keeps one state of each set that differ only by an exchange.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::task::{Effect, Needs, Operator, Task, Value, ValueSet, Var, allowed};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::Field;

/// The two sorts are not mixed, since no quick rule then picks one state of each set.
pub(super) enum Symmetry {
    Values(Vec<AlikeValues>),
    Variables(Vec<Vec<Var>>),
}

pub(super) struct AlikeValues {
    family: usize,
    meanings: Vec<i64>,
    holders: Vec<Holder>,
}

/// A variable that can hold each of some alike values.
struct Holder {
    var: Var,
    /// Its value for each of them, and for each of its values, which of them that is.
    values: Vec<Value>,
    members: Vec<Option<usize>>,
}

/// Where each variable goes, and each of its values.
struct Exchange {
    vars: Vec<Var>,
    values: Vec<Vec<Value>>,
}

const PRIME: u64 = (1 << 61) - 1;

/// Tells sets of states apart, however they are cut into lists of needs.
///
/// Each fact has a random weight modulo [`PRIME`], a state weighs the product of its facts, and a set the sum
/// of its states. An operator weighs its states times a hash of what it does. The total is a polynomial in
/// random numbers, so two that differ agree by chance about once in 2^61 / variables tries.
struct Scales {
    /// By variable and value. A variable's add up to 1, so one that is free can be left out.
    weights: Vec<Vec<u64>>,
}

impl Symmetry {
    pub fn find(task: &Task, budget: &Budget) -> Result<Option<Self>> {
        if !task.is_plain() {
            return Ok(None);
        }
        let scales = Scales::new(task);
        let unchanged = Exchange::none(task);
        let goals = scales.goals(task, &unchanged, budget)?;
        let operators = scales.operators(task, &unchanged, budget)?;
        let keeps_goals = |it: &Exchange| Ok(scales.goals(task, it, budget)? == goals);
        let keeps_moves = |it: &Exchange| Ok(scales.operators(task, it, budget)? == operators);
        let tests: [Keeps<'_>; 2] = [&keeps_goals, &keeps_moves];
        let mut values = vec![];
        let mut variables = vec![];
        for family in task.families() {
            let of_values = |cycle: &[i64]| Exchange::of_values(task, &family, cycle);
            let alike = classes(task.meanings(&family), &of_values, tests, budget)?;
            values.extend(alike.iter().map(|class| AlikeValues::new(task, &family, class)));
            variables.extend(classes(
                family,
                &|cycle| Exchange::of_variables(task, cycle),
                tests,
                budget,
            )?);
        }
        let both = [Self::Values(values), Self::Variables(variables)];
        Ok(both.into_iter().filter(|it| it.strength() > 0).max_by_key(Self::strength))
    }

    /// About the number of bits that it takes off a state.
    pub fn strength(&self) -> u32 {
        let bits = |count: usize| (1..=count).map(usize::ilog2).sum::<u32>();
        match self {
            Self::Values(classes) => classes.iter().map(|it| bits(it.meanings.len())).sum(),
            Self::Variables(classes) => classes.iter().map(|it| bits(it.len())).sum(),
        }
    }

    /// The sets of a family's values that it renames as each other.
    pub fn alike_values(&self, family: usize) -> Vec<&[i64]> {
        let Self::Values(classes) = self else { return vec![] };
        classes.iter().filter(|it| it.family == family).map(|it| &it.meanings[..]).collect()
    }

    /// The work of [`Self::standardise`].
    pub fn work(&self) -> usize {
        let vars: usize = match self {
            Self::Values(classes) => classes.iter().map(|it| it.holders.len()).sum(),
            Self::Variables(classes) => classes.iter().map(Vec::len).sum(),
        };
        vars / 8
    }

    /// Renames alike values in the order in which they first come, or sorts the values of alike variables.
    pub fn standardise(&self, fields: &[Field], state: &mut [u64]) {
        match self {
            Self::Values(classes) => {
                for class in classes {
                    class.rename(fields, state);
                }
            }
            Self::Variables(classes) => {
                for class in classes {
                    let mut values: SmallVec<[u64; 32]> =
                        class.iter().map(|&var| fields[var].get(state)).collect();
                    values.sort_unstable();
                    for (&var, value) in class.iter().zip(values) {
                        fields[var].set(state, value);
                    }
                }
            }
        }
    }
}

/// Whether an exchange keeps something.
type Keeps<'a> = &'a dyn Fn(&Exchange) -> Result<bool>;

/// The sets of two or more items in which any exchange passes each test. `exchange` moves each item of a
/// list to the next.
fn classes<T: Copy>(
    items: Vec<T>,
    exchange: &dyn Fn(&[T]) -> Option<Exchange>,
    tests: [Keeps<'_>; 2],
    budget: &Budget,
) -> Result<Vec<Vec<T>>> {
    let mut classes = vec![items];
    for keeps in tests {
        let passes = |cycle: &[T]| {
            budget.spend(4 * cycle.len())?;
            exchange(cycle).map_or(Ok(false), |it| keeps(&it))
        };
        let mut finer: Vec<Vec<T>> = vec![];
        for class in classes {
            // One swap and one turn of them all make up every other exchange.
            if class.len() > 2 && passes(&class[..2])? && passes(&class)? {
                finer.push(class);
                continue;
            }
            let first = finer.len();
            'items: for item in class {
                for part in &mut finer[first..] {
                    if passes(&[part[0], item])? {
                        part.push(item);
                        continue 'items;
                    }
                }
                finer.push(vec![item]);
            }
        }
        classes = finer.into_iter().filter(|class| class.len() > 1).collect();
    }
    Ok(classes)
}

impl AlikeValues {
    fn new(task: &Task, family: &[Var], meanings: &[i64]) -> Self {
        let holder = |&var: &Var| {
            let variable = &task.variables[var];
            let values =
                meanings.iter().map(|&it| variable.value_for(it)).collect::<Option<_>>()?;
            let member = |meaning| meanings.iter().position(|it| it == meaning);
            Some(Holder { var, values, members: variable.meanings.iter().map(member).collect() })
        };
        Self {
            family: task.variables[family[0]].family,
            meanings: meanings.to_vec(),
            holders: family.iter().filter_map(holder).collect(),
        }
    }

    fn rename(&self, fields: &[Field], state: &mut [u64]) {
        let mut seen = SmallVec::<[usize; 32]>::new();
        for holder in &self.holders {
            let field = fields[holder.var];
            let Some(member) = holder.members[field.get(state) as Value] else { continue };
            let name = seen.iter().position(|&it| it == member).unwrap_or_else(|| {
                seen.push(member);
                seen.len() - 1
            });
            field.set(state, holder.values[name] as u64);
        }
    }
}

impl Exchange {
    fn none(task: &Task) -> Self {
        let values = task.variables.iter().map(|it| (0..it.size()).collect()).collect();
        Self { vars: (0..task.variables.len()).collect(), values }
    }

    /// `None` if a variable can hold some of the values and not all.
    fn of_values(task: &Task, family: &[Var], cycle: &[i64]) -> Option<Self> {
        let places =
            |var: Var| cycle.iter().filter_map(move |&it| task.variables[var].value_for(it));
        if family.iter().any(|&var| ![0, cycle.len()].contains(&places(var).count())) {
            return None;
        }
        let mut exchange = Self::none(task);
        for &var in family {
            for (from, to) in places(var).zip(places(var).cycle().skip(1)) {
                exchange.values[var][from] = to;
            }
        }
        Some(exchange)
    }

    /// `None` unless they can hold the same values.
    fn of_variables(task: &Task, cycle: &[Var]) -> Option<Self> {
        cycle.iter().map(|&var| &task.variables[var].meanings).all_equal().then(|| {
            let mut exchange = Self::none(task);
            for (&from, &to) in cycle.iter().circular_tuple_windows() {
                exchange.vars[from] = to;
            }
            exchange
        })
    }

    /// A hash of what an operator does after the exchange, in whatever order its effects then come.
    fn deed(&self, operator: &Operator) -> u64 {
        let hash = |numbers: [usize; 4]| {
            xxh3_64(numbers.map(|it| (it as u64).to_le_bytes()).as_flattened())
        };
        let mut sum = 0u64;
        for (target, effect) in &operator.effects {
            let renamed = &self.values[*target];
            let target = self.vars[*target];
            match effect {
                Effect::Set(value) => sum = sum.wrapping_add(hash([target, renamed[*value], 0, 0])),
                Effect::Follow(source, table) => {
                    for old in allowed(&operator.needs, *source, table.len()) {
                        let entry = [
                            target,
                            renamed[table[old]],
                            1 + self.vars[*source],
                            self.values[*source][old],
                        ];
                        sum = sum.wrapping_add(hash(entry));
                    }
                }
            }
        }
        xxh3_64([sum, operator.cost.into()].map(u64::to_le_bytes).as_flattened()) % PRIME
    }
}

/// Modulo [`PRIME`]. Since 2^61 leaves 1, the high bits of the product are added to its low ones.
fn times(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    ((product >> 61) as u64 + (product as u64 & PRIME)) % PRIME
}

impl Scales {
    fn new(task: &Task) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut weights = |size: usize| {
            let mut weights: Vec<u64> = (1..size).map(|_| random.random_range(0..PRIME)).collect();
            weights.push(weights.iter().fold(1, |left, weight| (left + PRIME - weight) % PRIME));
            weights
        };
        Self { weights: task.sizes().into_iter().map(&mut weights).collect() }
    }

    fn weigh(&self, needs: &Needs, exchange: &Exchange) -> u64 {
        let of_need = |(var, set): &(Var, ValueSet)| {
            let weights = &self.weights[exchange.vars[*var]];
            let add = |sum, value: Value| (sum + weights[exchange.values[*var][value]]) % PRIME;
            if 2 * set.count_ones(..) <= set.len() {
                set.ones().fold(0, add)
            } else {
                (1 + PRIME - set.zeroes().fold(0, add)) % PRIME
            }
        };
        needs.iter().map(of_need).fold(1, times)
    }

    fn goals(&self, task: &Task, exchange: &Exchange, budget: &Budget) -> Result<u64> {
        budget.spend((2 + task.goals.len()) * task.variables.len())?;
        Ok(task.goals.iter().fold(0, |sum, goal| (sum + self.weigh(goal, exchange)) % PRIME))
    }

    fn operators(&self, task: &Task, exchange: &Exchange, budget: &Budget) -> Result<u64> {
        task.operators.iter().try_fold(0, |sum, operator| {
            budget.spend(1 + operator.needs.len() / 2 + operator.effects.len())?;
            Ok((sum + times(self.weigh(&operator.needs, exchange), exchange.deed(operator)))
                % PRIME)
        })
    }
}
