//! Bounds from pattern databases.
//!
//! A *view* is the task itself, or the task seen by where each piece is. A *scheme* parts a view's variables
//! into patterns, and either adds their tables or takes the greatest. Small tables of every scheme are tried
//! on sample states, and only the schemes that do best there are built larger.

mod groups;
mod shelf;
mod table;

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::pieces::Pieces;
use super::task::{Task, Var};
use crate::budget::{Budget, Lease};
use crate::protocol::{Limit, Result};
use crate::search::{Cost, Field, Heuristic};
use groups::{Grouping, Ties};
use table::{LOST, Projection, Table};

/// The numbers of a state in so many tables are worked out together.
const LANES: usize = 4;

/// A scheme is kept if it raises the samples' bounds by so many thousandths.
const WORTHWHILE: u64 = 10;

/// What a sample counts for if it is seen to be lost, as a multiple of the highest bound.
const WORTH_OF_LOST: u64 = 2;

/// A scheme's tables may take so many looks at the clock, and one more for so many states of one table.
const LEAST_WORK: u64 = 200;
const STATES_FOR_WORK: u64 = 100;

/// The most patterns times operators.
const MOST_SHARES: usize = 1 << 22;

struct View {
    task: Rc<Task>,
    ties: Ties,
    /// For each variable of the view: the real variables that it is read from, each with what each of its
    /// values adds.
    readings: Vec<Vec<(Var, Vec<usize>)>>,
}

#[derive(Clone, Copy)]
pub(super) struct Scheme {
    view: usize,
    grouping: Grouping,
    is_added: bool,
}

/// Makes bounds for one task.
pub(super) struct Library<'a> {
    views: Vec<View>,
    fields: Vec<Field>,
    budget: &'a Budget,
}

/// The greatest of the bounds of some schemes.
#[derive(Clone, Default)]
pub(super) struct Patterns<'a>(Vec<Rc<Tables<'a>>>);

/// The tables of one scheme.
struct Tables<'a> {
    scheme: Scheme,
    bundles: Vec<Bundle>,
    work: usize,
    budget: &'a Budget,
    _lease: Lease<'a>,
}

struct Bundle {
    tables: Vec<Arc<Table>>,
    /// The fingerprints of their projections.
    keys: Vec<u128>,
    /// The variables to read, each with where its weights begin.
    reads: Vec<(Field, usize)>,
    /// What a value adds to the state's number in each table.
    weights: Vec<[u32; LANES]>,
}

impl<'a> Library<'a> {
    pub fn new(
        task: &Rc<Task>,
        pieces: &[Pieces],
        fields: &[Field],
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut views = vec![];
        for pieces in pieces {
            let Some(seen) = budget.unless_given_up(|| pieces.view(task, budget))? else {
                continue;
            };
            let reading = |&piece: &i64| {
                let at = |(place, &var): (usize, &Var)| {
                    let meanings = task.variables[var].meanings.iter();
                    (var, meanings.map(|&it| if it == piece { place } else { 0 }).collect())
                };
                pieces.places.iter().enumerate().map(at).collect()
            };
            let readings = pieces.unique.iter().map(reading).collect();
            views.push(View { ties: Ties::new(&seen, budget)?, task: Rc::new(seen), readings });
        }
        let itself = |(var, size)| vec![(var, (0..size).collect())];
        let readings = task.sizes().into_iter().enumerate().map(itself).collect();
        views.push(View { task: task.clone(), ties: Ties::new(task, budget)?, readings });
        Ok(Self { views, fields: fields.to_vec(), budget })
    }

    /// Every scheme that is worth a try, the cheapest to use first.
    pub fn schemes(&self) -> Vec<Scheme> {
        let mut schemes = vec![];
        for (view, View { task, ties, .. }) in self.views.iter().enumerate() {
            // Where pieces are shuffled blindly, a few places say nothing.
            let is_last = view + 1 == self.views.len();
            if is_last && view > 0 && task.follows_others() {
                continue;
            }
            let grouping = Grouping { has_context: false, heeds_start: false, is_reversed: false };
            let in_context = Grouping { has_context: ties.has_context(), ..grouping };
            schemes.push(Scheme { view, grouping, is_added: true });
            schemes.push(Scheme { view, grouping: in_context, is_added: false });
            if ties.has_context() {
                schemes.push(Scheme { view, grouping: in_context, is_added: true });
            }
            if view == 0 && is_last {
                let grouping = Grouping { heeds_start: true, ..in_context };
                schemes.push(Scheme { view, grouping, is_added: true });
            }
        }
        schemes
    }

    /// The best of some schemes on `samples`, with tables of at most so many states. One whose tables
    /// take too much work or memory is left out.
    pub fn patterns(
        &self,
        schemes: &[Scheme],
        most_states: usize,
        samples: &[Vec<u64>],
    ) -> Result<Patterns<'a>> {
        let mut tried = vec![];
        for &scheme in schemes {
            if let Some(tables) =
                self.budget.attempt(u64::MAX, || self.tables(scheme, most_states))?
            {
                let bounds = samples.iter().map(|it| tables.bound(it)).collect_vec();
                tried.push((Rc::new(tables), bounds));
            }
        }
        let highest =
            tried.iter().flat_map(|(_, bounds)| bounds).flatten().max().copied().unwrap_or(0);
        let worth =
            |bound: &Option<Cost>| bound.map_or(WORTH_OF_LOST * u64::from(highest) + 1, u64::from);
        let mut chosen = Patterns::default();
        let mut so_far = vec![0; samples.len()];
        loop {
            let raised = |bounds: &[Option<Cost>]| {
                bounds.iter().zip(&so_far).map(|(new, old)| worth(new).max(*old)).collect_vec()
            };
            let total = |bounds: &[u64]| bounds.iter().sum::<u64>();
            let best = tried.iter().rev().max_by_key(|(_, bounds)| total(&raised(bounds)));
            let Some((tables, bounds)) = best else { return Ok(chosen) };
            let raised = raised(bounds);
            if !chosen.0.is_empty() && 1000 * total(&raised) <= (1000 + WORTHWHILE) * total(&so_far)
            {
                return Ok(chosen);
            }
            chosen.0.push(tables.clone());
            so_far = raised;
        }
    }

    fn tables(&self, scheme: Scheme, most_states: usize) -> Result<Tables<'a>> {
        let View { task, ties, readings } = &self.views[scheme.view];
        let budget = self.budget;
        let patterns = ties.patterns(scheme.grouping, most_states, budget)?;
        if patterns.len() * task.operators.len() > MOST_SHARES {
            return Err(Limit::Work.into());
        }
        let costs = if scheme.is_added {
            ties.shares(task, &patterns)
        } else {
            vec![task.operators.iter().map(|it| it.cost).collect(); patterns.len()]
        };
        let mut lease = budget.lease();
        let mut work = LEAST_WORK + most_states as u64 / STATES_FOR_WORK;
        let mut bundles = vec![];
        for chunk in &patterns.iter().zip(&costs).chunks(LANES) {
            let mut bundle =
                Bundle { tables: vec![], keys: vec![], reads: vec![], weights: vec![] };
            let mut firsts = vec![None; self.fields.len()];
            for (lane, (pattern, costs)) in chunk.enumerate() {
                let projection = Projection::new(task, pattern, costs, budget)?;
                lease.grow(projection.states())?;
                let key = projection.fingerprint();
                bundle.keys.push(key);
                bundle.tables.push(shelf::table(&projection, key, &mut work, budget)?);
                for (&member, stride) in pattern.iter().zip(projection.strides()) {
                    for (var, adds) in &readings[member] {
                        let first = *firsts[*var].get_or_insert_with(|| {
                            bundle.reads.push((self.fields[*var], bundle.weights.len()));
                            bundle.weights.extend(adds.iter().map(|_| [0; LANES]));
                            bundle.weights.len() - adds.len()
                        });
                        for (weights, add) in bundle.weights[first..].iter_mut().zip(adds) {
                            weights[lane] += (add * stride) as u32;
                        }
                    }
                }
            }
            bundles.push(bundle);
        }
        let work = bundles.iter().map(|it| 1 + it.reads.len() / 32).sum();
        Ok(Tables { scheme, bundles, work, budget, _lease: lease })
    }
}

impl Scheme {
    /// The same with other patterns.
    pub fn reversed(self) -> Self {
        Self { grouping: Grouping { is_reversed: true, ..self.grouping }, ..self }
    }
}

impl Patterns<'_> {
    /// Whether it is made of the very same tables as another.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let keys = |Self(all): &Self| {
            all.iter()
                .flat_map(|tables| &tables.bundles)
                .flat_map(|bundle| bundle.keys.clone())
                .collect_vec()
        };
        keys(self) == keys(other)
    }

    pub fn schemes(&self) -> Vec<Scheme> {
        self.0.iter().map(|it| it.scheme).collect()
    }
}

impl Tables<'_> {
    #[inline]
    fn bound(&self, state: &[u64]) -> Option<Cost> {
        let mut bound: Cost = 0;
        for bundle in &self.bundles {
            let mut numbers = [0u32; LANES];
            for &(field, first) in &bundle.reads {
                let weights = &bundle.weights[first + field.get(state) as usize];
                numbers = std::array::from_fn(|lane| numbers[lane] + weights[lane]);
            }
            for (table, number) in bundle.tables.iter().zip(numbers) {
                let entry = table.entries[number as usize];
                if entry == LOST {
                    return None;
                }
                let cost = Cost::from(entry) * table.unit;
                bound =
                    if self.scheme.is_added { bound.saturating_add(cost) } else { bound.max(cost) };
            }
        }
        Some(bound)
    }
}

impl Heuristic for Patterns<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let mut greatest = 0;
        for tables in &self.0 {
            tables.budget.spend(tables.work)?;
            let Some(bound) = tables.bound(state) else { return Ok(None) };
            greatest = greatest.max(bound);
        }
        Ok(Some(greatest))
    }
}
