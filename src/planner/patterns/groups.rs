//! Parts a task's variables into patterns, so that those which get in each other's way are together.

use hashbrown::HashMap;

use crate::budget::Budget;
use crate::planner::task::{Effect, Operator, Task, Var, need};
use crate::protocol::Result;
use crate::search::Cost;

/// With more patterns than this, each is made smaller.
const USUAL_PATTERNS: usize = 4;

/// What a task's operators say of its variables.
pub(super) struct Ties {
    sizes: Vec<usize>,
    /// By operator, the variable that the move is for: the one whose pattern pays for it.
    payers: Vec<Option<Var>>,
    /// The variables that the goal speaks of, and that pay for some move.
    leads: Vec<Var>,
    /// The others, from the one that most operators involve.
    context: Vec<Var>,
    /// By variable, how strongly each other is tied to it: at the goal, and at the start.
    strengths: Vec<HashMap<Var, [u64; 2]>>,
}

/// One way to form patterns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Grouping {
    /// Whether each pattern makes room for the busiest variables that lead none, such as a gap or a player.
    pub has_context: bool,
    /// Whether what is in the way at the start counts. If not, puzzles with one goal share their tables.
    pub heeds_start: bool,
    /// Whether the variables are taken from the last, which parts them in another way.
    pub is_reversed: bool,
}

/// How much more it ties two variables that one blocks the other's last move than that they change together.
const BLOCKING: u64 = 64;

/// The weight of a pattern's first member. Each later one has one less.
const OLDEST: u64 = 64;

impl Ties {
    pub fn new(task: &Task, budget: &Budget) -> Result<Self> {
        let count = task.variables.len();
        let mut is_wanted = vec![false; count];
        for (var, set) in task.goals.iter().flatten() {
            is_wanted[*var] |= !set.is_full();
        }
        let mut changes = vec![0usize; count];
        for &(var, _) in task.operators.iter().flat_map(|it| &it.effects) {
            changes[var] += 1;
        }
        let payer = |operator: &Operator| {
            let wanted = operator.effects.iter().filter(|&&(var, _)| is_wanted[var]);
            // One that many moves change, as they do a gap, only makes way for the others.
            let fewest = wanted.clone().map(|&(var, _)| changes[var]).min()?;
            let rank = |(var, effect): &&(Var, Effect)| {
                (changes[*var] > 2 * fewest, matches!(effect, Effect::Follow(..)), changes[*var])
            };
            wanted.min_by_key(rank).map(|&(var, _)| var)
        };
        let payers: Vec<Option<Var>> = task.operators.iter().map(payer).collect();
        let mut is_lead = vec![false; count];
        for &var in payers.iter().flatten() {
            is_lead[var] = true;
        }
        let (leads, mut context): (Vec<Var>, Vec<Var>) = (0..count).partition(|&var| is_lead[var]);
        context.sort_by_key(|&var| std::cmp::Reverse(changes[var]));

        let mut strengths = vec![HashMap::<Var, [u64; 2]>::new(); count];
        let mut tie = |a: Var, b: Var, when: usize, strength: u64| {
            strengths[a].entry(b).or_default()[when] += strength;
            strengths[b].entry(a).or_default()[when] += strength;
        };
        let goal = task.goals.first().cloned().unwrap_or_default();
        for (operator, payer) in task.operators.iter().zip(&payers) {
            budget.spend(4 + operator.needs.len() + operator.effects.len())?;
            let Some(payer) = *payer else { continue };
            for var in operator.involved() {
                tie(payer, var, 0, 1);
            }
            let arrives = match (operator.effect(payer), need(&goal, payer)) {
                (Some(Effect::Set(value)), Some(home)) => home[*value],
                _ => false,
            };
            if arrives {
                for (var, set) in &operator.needs {
                    if need(&goal, *var).is_some_and(|home| home.is_disjoint(set)) {
                        tie(payer, *var, 0, BLOCKING);
                    }
                    if !set[task.start[*var]] {
                        tie(payer, *var, 1, BLOCKING);
                    }
                }
            }
        }
        Ok(Self { sizes: task.sizes(), payers, leads, context, strengths })
    }

    pub fn has_context(&self) -> bool {
        !self.context.is_empty()
    }

    /// Patterns of at most so many states, each in rising order. Each lead is in at most one.
    pub fn patterns(
        &self,
        grouping: Grouping,
        most_states: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Var>>> {
        let patterns = self.patterns_within(grouping, most_states, budget)?;
        if patterns.len() <= USUAL_PATTERNS {
            return Ok(patterns);
        }
        self.patterns_within(
            grouping,
            (most_states * USUAL_PATTERNS).div_ceil(patterns.len()),
            budget,
        )
    }

    fn patterns_within(
        &self,
        grouping: Grouping,
        most_states: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Var>>> {
        let mut free: Vec<Var> = self.leads.clone();
        if grouping.is_reversed {
            free.reverse();
        }
        let mut patterns = vec![];
        while !free.is_empty() {
            let mut pattern = Growing { ties: self, grouping, vars: vec![], room: most_states };
            pattern.add(free.remove(0));
            if grouping.has_context {
                // It may take a third of the digits.
                let mut room = 1usize << most_states.ilog2().div_ceil(3);
                for &var in &self.context {
                    if self.sizes[var] <= pattern.room
                        && (self.sizes[var] <= room || pattern.vars.len() == 1)
                    {
                        room /= self.sizes[var];
                        pattern.add(var);
                    }
                }
            }
            pattern.fill_from(&mut free, budget)?;
            if grouping.has_context {
                let mut others = self.context.clone();
                others.retain(|var| !pattern.vars.contains(var));
                pattern.fill_from(&mut others, budget)?;
            }
            pattern.vars.sort_unstable();
            patterns.push(pattern.vars);
        }
        Ok(patterns)
    }

    /// For each pattern, what each operator costs in it, so that none is paid for twice.
    pub fn shares(&self, task: &Task, patterns: &[Vec<Var>]) -> Vec<Vec<Cost>> {
        let mut first_with = vec![None; self.sizes.len()];
        for (number, pattern) in patterns.iter().enumerate().rev() {
            for &var in pattern {
                first_with[var] = Some(number);
            }
        }
        let mut shares = vec![vec![0; task.operators.len()]; patterns.len()];
        for (number, (operator, payer)) in task.operators.iter().zip(&self.payers).enumerate() {
            let mut vars =
                payer.iter().copied().chain(operator.effects.iter().map(|&(var, _)| var));
            if let Some(pattern) = vars.find_map(|var| first_with[var]) {
                shares[pattern][number] = operator.cost;
            }
        }
        shares
    }
}

/// A pattern that is being formed.
struct Growing<'a> {
    ties: &'a Ties,
    grouping: Grouping,
    vars: Vec<Var>,
    /// How many times as many states it may yet have.
    room: usize,
}

impl Growing<'_> {
    fn add(&mut self, var: Var) {
        self.room /= self.ties.sizes[var];
        self.vars.push(var);
    }

    fn strength(&self, var: Var) -> u64 {
        let leads = self.vars.iter().filter(|it| self.ties.leads.binary_search(it).is_ok());
        let tie = |(age, member): (usize, &Var)| {
            let [goal, start] = self.ties.strengths[var].get(member)?;
            let strength = goal + if self.grouping.heeds_start { *start } else { 0 };
            // Older members count a little more, which keeps a pattern round and not long.
            Some(strength * (OLDEST - age as u64))
        };
        leads.enumerate().filter_map(tie).sum()
    }

    /// Takes the most strongly tied of some variables while they fit; of equals, the first.
    fn fill_from(&mut self, vars: &mut Vec<Var>, budget: &Budget) -> Result<()> {
        loop {
            budget.spend(vars.len() * self.vars.len())?;
            let fitting =
                (0..vars.len()).rev().filter(|&at| self.ties.sizes[vars[at]] <= self.room);
            let Some(best) = fitting.max_by_key(|&at| self.strength(vars[at])) else {
                return Ok(());
            };
            self.add(vars.remove(best));
        }
    }
}
