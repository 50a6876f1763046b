//! Finds the steps that suppose nothing, the lowest rank first.

use itertools::Itertools;

use super::counts::Counts;
use super::deduction::add_new;
use super::knowledge::{Knowledge, Source};
use super::listing::Unlisted;
use super::pool::Pool;
use super::{Deduction, Rank};
use crate::constraint::Fact;
use crate::constraint::cnf::Lit;
use crate::constraint::propagators::Reach;
use crate::constraint::unit_propagation::Cause;
use crate::ordered::IndexSet;
use crate::protocol::Result;

/// With more unknowns than this, a rule about the whole board is not asked again while it has steps open.
const MOST_TO_ASK_OFTEN: usize = 1000;

pub(super) struct Scanner {
    pool: Pool,
    counts: Option<Counts>,
    unlisted: Vec<Unlisted>,
    /// By source, the facts of the steps that it last gave.
    offered: Vec<Vec<Fact>>,
    /// The propagators that have news, and are not asked while they have steps open.
    put_off: IndexSet<u32>,
    /// The lists of ways that have changed since they were looked at for needed values.
    changed_ways: IndexSet<u32>,
}

impl Scanner {
    pub fn new(knowledge: &mut Knowledge<'_>) -> Result<Self> {
        Ok(Self {
            pool: Pool::default(),
            counts: None,
            unlisted: knowledge.survey_ways()?,
            offered: vec![],
            put_off: IndexSet::default(),
            changed_ways: IndexSet::default(),
        })
    }

    /// Looks at everything again, as more rules are in use.
    pub fn start_over(&mut self) {
        if let Some(counts) = &mut self.counts {
            counts.start_over();
        }
    }

    /// The best step of the lowest rank that has one, up to `highest`.
    pub fn next(
        &mut self,
        knowledge: &mut Knowledge<'_>,
        highest: Rank,
        last: Option<&Deduction>,
    ) -> Result<Option<Deduction>> {
        self.glance(knowledge)?;
        for (at, &looked) in
            Rank::DIRECT.iter().enumerate().take_while(|&(_, &rank)| rank <= highest)
        {
            self.look(knowledge, looked)?;
            for &rank in &Rank::DIRECT[..=at] {
                while let Some((step, source)) = self.pool.take(rank, last, knowledge) {
                    match source.filter(|it| self.put_off.swap_remove(it)) {
                        Some(source) => self.ask(knowledge, source, Reach::Near)?,
                        None => return Ok(Some(step)),
                    }
                    self.glance(knowledge)?;
                }
            }
        }
        Ok(None)
    }

    /// Puts into the pool what the rows, the forests and the local sources give.
    pub fn glance(&mut self, knowledge: &mut Knowledge<'_>) -> Result<()> {
        loop {
            // Only a wrong pattern can be broken here.
            while knowledge.settle()?.is_some() {}
            let start = knowledge.now();
            let mut steps = vec![];
            while let Some(row) = knowledge.tight.pop_front() {
                let open = knowledge
                    .chart
                    .lits(row)
                    .iter()
                    .filter(|&&it| knowledge.propagation.is_open(it));
                let facts =
                    open.flat_map(|&lit| knowledge.chart.spoken(lit)).unique().collect_vec();
                if !facts.is_empty() {
                    steps.push(knowledge.argue(&Cause::Row(row), facts, start));
                }
            }
            knowledge.spend(steps.iter().map(|it| 8 + it.grounds.len()).sum())?;
            knowledge.budget.make_room(0)?;
            let closings = knowledge.ask_loop_rules();
            steps.extend(steps_of(knowledge, closings));
            self.pool.add(steps, None);
            let spent = self
                .put_off
                .iter()
                .copied()
                .filter(|&it| !self.has_steps_open(it, knowledge))
                .collect_vec();
            for source in spent {
                knowledge.wake(source);
            }
            while let Some(source) = knowledge.woken.pop_back() {
                let is_propagator = matches!(knowledge.sources[source as usize], Source::Local(..));
                if is_propagator && self.has_steps_open(source, knowledge) {
                    knowledge.has_news[source as usize] = [false; 2];
                    self.put_off.insert(source);
                } else {
                    self.put_off.swap_remove(&source);
                    self.ask(knowledge, source, Reach::Near)?;
                }
            }
            if knowledge.now() == start {
                return Ok(());
            }
        }
    }

    fn has_steps_open(&self, source: u32, knowledge: &Knowledge<'_>) -> bool {
        self.offered
            .get(source as usize)
            .is_some_and(|facts| facts.iter().any(|&it| knowledge.is_open(it)))
    }

    /// Adds the steps of a rank that a glance does not show.
    fn look(&mut self, knowledge: &mut Knowledge<'_>, rank: Rank) -> Result<()> {
        match rank {
            Rank::OneRule => self.look_round(knowledge, Reach::Near),
            Rank::WholeBoard => {
                let mut unlisted = vec![];
                for mut group in std::mem::take(&mut self.unlisted) {
                    knowledge.spend(16)?;
                    if !knowledge.list(&mut group, true)? {
                        unlisted.push(group);
                    }
                }
                self.unlisted = unlisted;
                self.glance(knowledge)
            }
            Rank::TwoRules => {
                let counts = self.counts.get_or_insert_with(|| Counts::new(knowledge));
                let mut steps = counts.overlaps(knowledge)?;
                for source in self.changed_ways.drain(..) {
                    if let Source::Ways(ways) = &knowledge.sources[source as usize] {
                        steps.extend(ways.needed_values(source, knowledge));
                    }
                }
                self.pool.add(steps, None);
                Ok(())
            }
            Rank::Pairs => {
                self.look_round(knowledge, Reach::Far)?;
                if let Some(counts) = &self.counts
                    && !self.pool.has(Rank::Pairs, knowledge)
                {
                    self.pool.replace_sets(counts.sets(knowledge)?);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Asks the rules about the whole board, until they have nothing more that goes without saying.
    fn look_round(&mut self, knowledge: &mut Knowledge<'_>, reach: Reach) -> Result<()> {
        let is_large = knowledge.chart.encoded.model.unknowns.len() > MOST_TO_ASK_OFTEN;
        loop {
            let start = knowledge.now();
            for (reach, at) in
                [Reach::Near, reach].into_iter().dedup().cartesian_product(0..knowledge.wide.len())
            {
                let source = knowledge.wide[at];
                let is_busy =
                    (is_large || reach == Reach::Far) && self.has_steps_open(source, knowledge);
                if knowledge.has_news[source as usize][reach as usize] && !is_busy {
                    self.ask(knowledge, source, reach)?;
                }
            }
            if knowledge.now() == start {
                return Ok(());
            }
            self.glance(knowledge)?;
        }
    }

    fn ask(&mut self, knowledge: &mut Knowledge<'_>, source: u32, reach: Reach) -> Result<()> {
        let mut given = knowledge.ask(source, reach)?;
        let mut is_local = false;
        match &knowledge.sources[source as usize] {
            Source::Ways(ways) => {
                if ways.is_ordered
                    && ways.is_in_use(&knowledge.is_on)
                    && !knowledge.chart.is_derived(ways.rules[0])
                {
                    self.changed_ways.insert(source);
                }
                // What a rule gives on an empty board is a step of its own.
                if given.iter().any(|&(lit, _)| ways.is_always(lit)) {
                    given.retain(|&(lit, _)| ways.is_always(lit));
                }
            }
            Source::Local(..) => is_local = true,
            Source::Wide(..) | Source::Retired => {}
        }
        let mut steps = steps_of(knowledge, given);
        if is_local && !steps.is_empty() {
            let others = steps.split_off(1);
            for other in others {
                steps[0].absorb(other);
            }
            place_last_values(&mut steps[0], knowledge);
        }
        self.offered.resize(knowledge.sources.len(), vec![]);
        self.offered[source as usize] = steps.iter().flat_map(|it| &it.facts).copied().collect();
        self.pool.add(steps, Some(source));
        Ok(())
    }
}

/// Makes a step of each run of literals that have one cause. Those that have no words are taken at once.
fn steps_of(knowledge: &mut Knowledge<'_>, given: Vec<(Lit, Cause)>) -> Vec<Deduction> {
    let mut runs: Vec<(Cause, Vec<Fact>)> = vec![];
    for (lit, cause) in given {
        if !knowledge.propagation.is_open(lit) {
            continue;
        }
        match (knowledge.chart.spoken(lit), runs.last_mut()) {
            (None, _) => knowledge.propagation.assign(lit, cause),
            (Some(fact), Some((last, facts))) if *last == cause => facts.push(fact),
            (Some(fact), _) => runs.push((cause, vec![fact])),
        }
    }
    let step = |(cause, mut facts): (Cause, Vec<Fact>)| {
        facts = facts.into_iter().unique().collect();
        let placed = facts.iter().filter(|it| it.holds()).map(|it| it.unknown()).collect_vec();
        facts.retain(|it| it.holds() || !placed.contains(&it.unknown()));
        knowledge.argue(&cause, facts, knowledge.now())
    };
    runs.into_iter().map(step).collect()
}

/// Where a step leaves a variable one value, it states that value.
fn place_last_values(step: &mut Deduction, knowledge: &Knowledge<'_>) {
    let denied =
        step.facts.iter().filter(|it| !it.holds()).map(|it| it.unknown()).unique().collect_vec();
    for var in denied.into_iter().map(|it| knowledge.chart.encoded.model.vars[it]) {
        let values = || var.values().map(|value| var.is(value));
        let left = values().filter(|&it| knowledge.is_open(it) && !step.facts.contains(&!it));
        if let Ok(only) = left.exactly_one() {
            add_new(&mut step.grounds, values().map(|it| !it).filter(|&it| knowledge.holds(it)));
            step.facts.retain(|it| it.unknown() != var.number());
            step.facts.push(only);
        }
    }
}
