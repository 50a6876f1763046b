//! Gives the terms that are global constraints their propagators.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::encode::{Choices, Encoder};
use crate::constraint::propagators::{
    AllDifferent, Automaton, Connected, Course, Line, NoLoop, Propagator, Runs, Table, Why,
};
use crate::constraint::{Fact, Formula, Graph, Region, Routes};
use crate::grid::Grid;
use crate::protocol::Result;
use crate::rules::syntax::Connectivity;
use crate::rules::term::{Joins, Lines, Op, Reads, Slot, Term};

/// What is made from each cell or piece of line is taken to need this.
const BYTES_PER_MEMBER: usize = 768;

/// The most steps for the rows of a table.
const TABLE_STEPS: usize = 1 << 14;

impl Encoder<'_, '_> {
    /// The one propagator that a truth is, if it is one that clauses state well.
    pub fn propagator(&mut self, term: &Term, wanted: bool) -> Result<Option<Arc<dyn Propagator>>> {
        let Some(node) = term.node() else { return Ok(None) };
        if self.plain_fact(term).is_some() {
            return Ok(None);
        }
        let is_truth = |slot| self.instance.domain(slot).len() <= 2;
        Ok(match (&node.op, node.reads) {
            (_, Reads::One(_) | Reads::None) => None,
            (Op::Not(inner), _) => self.propagator(inner, !wanted)?,
            (Op::Distinct(parts), _) if wanted => Some(Arc::new(self.all_different(parts)?)),
            (Op::Runs { line, lengths, is_ring }, _) => {
                Some(self.runs(line, lengths, *is_ring, wanted)?)
            }
            (Op::Pair(..), Reads::Two(a, b)) if !is_truth(a) || !is_truth(b) => {
                self.table_of(term, [a, b], wanted)?
            }
            (Op::Pair(pair, [a, b]), _) => self.comparison_propagator(*pair, a, b, wanted)?,
            (Op::Distinct(_), _) => None,
            // The SAT solver runs the propagators of these, so the model has them already.
            (Op::Connected(_) | Op::Lines(_) | Op::Joins(_) | Op::Together(..), _) => None,
            (Op::Slot(_) | Op::Fault(_) | Op::All(_) | Op::Any(_) | Op::Select(..), _) => None,
            (Op::Sum(..) | Op::Product(_) | Op::Tally(..), _) => None,
        })
    }

    fn table_of(
        &self,
        term: &Term,
        slots: [Slot; 2],
        wanted: bool,
    ) -> Result<Option<Arc<dyn Propagator>>> {
        let [a, b] = slots.map(|slot| self.instance.domain(slot));
        let steps = (a.len() * b.len()).saturating_mul(term.size());
        if steps > TABLE_STEPS {
            return Ok(None);
        }
        self.budget.spend(steps)?;
        let is_met = |&(x, y): &(usize, usize)| {
            let value = |slot| if slot == slots[0] { a.get(x) } else { b.get(y) };
            term.value(&value).is_ok_and(|it| it == 1) == wanted
        };
        let rows =
            iproduct!(0..a.len(), 0..b.len()).filter(is_met).map(|(x, y)| vec![x, y]).collect();
        let column = |slot: Slot| {
            let var = self.unknowns[slot as usize];
            var.values().map(|value| var.is(value)).collect()
        };
        Ok(Some(Arc::new(Table { columns: slots.map(column).into(), rows })))
    }

    /// That some numbers multiply to a total that is above 0. The state is what is left to make.
    pub fn product(&mut self, parts: &[Term], total: i64) -> Result<Automaton> {
        let choices: Vec<Choices> = parts.iter().map(|part| self.choices(part)).try_collect()?;
        let variables =
            choices.iter().map(|it| it.iter().map(|&(_, fact)| fact).collect()).collect();
        let step = |&left: &i64, part: usize, value: usize| {
            let (factor, _) = choices[part][value];
            (left.checked_rem(factor)? == 0).then(|| left / factor)
        };
        Automaton::new(variables, total, step, |&left| left == 1, Why::NoCombination, self.budget)
    }

    fn facts(&mut self, terms: &[Term]) -> Result<Vec<Fact>> {
        self.budget.make_room(terms.len() * BYTES_PER_MEMBER)?;
        terms.iter().map(|term| self.fact(term)).collect()
    }

    pub fn runs(
        &mut self,
        line: &[Term],
        lengths: &[Option<i64>],
        is_ring: bool,
        wanted: bool,
    ) -> Result<Arc<dyn Propagator>> {
        let line = self.facts(line)?;
        Ok(if is_ring {
            Arc::new(Runs(lengths).round(&line, wanted))
        } else {
            Arc::new(Runs(lengths).along(&line, wanted, self.budget)?)
        })
    }

    pub fn lines(
        &mut self,
        Lines { connectivity, ends, drawn }: &Lines,
        wanted: bool,
    ) -> Result<Formula> {
        let mut members = self.facts(drawn)?;
        let course = match connectivity {
            Connectivity::Loop => Course::Loop,
            Connectivity::Path => Course::Path,
            Connectivity::Connected => {
                return self.join(Region { graph: Graph::of_pieces(ends), members }, wanted);
            }
            Connectivity::NoLoop => {
                let graph = Graph::of_pieces_and_points(ends);
                members.resize(graph.nodes(), self.always);
                let no_loop = NoLoop(Region { graph, members });
                return if wanted {
                    self.model.demand(Arc::new(no_loop))
                } else {
                    Ok(no_loop.denial(&mut self.model))
                };
            }
        };
        let line = Line::new(course, ends.clone(), members);
        if !wanted {
            return Ok(line.denial(&mut self.model));
        }
        Ok(Formula::all([line.local_rules(self.teaches), self.model.demand(Arc::new(line))?]))
    }

    pub fn joins(&mut self, Joins { ends, drawn }: &Joins, wanted: bool) -> Result<Formula> {
        let routes = Routes::new(ends.clone(), &self.facts(drawn)?);
        if wanted { routes.demand(&mut self.model) } else { routes.denial(&mut self.model) }
    }

    pub fn connected(&mut self, cells: &Grid<Term>, wanted: bool) -> Result<Formula> {
        let members = self.facts(cells.values())?;
        let graph = Graph::new(
            members.len(),
            cells.edges().map(|(a, b)| (cells.number(a), cells.number(b))),
        );
        self.join(Region { graph, members }, wanted)
    }

    fn join(&mut self, region: Region, wanted: bool) -> Result<Formula> {
        let connected = Connected(region);
        if wanted {
            self.model.demand(Arc::new(connected))
        } else {
            Ok(connected.denial(&mut self.model))
        }
    }

    fn all_different(&mut self, parts: &[Term]) -> Result<AllDifferent> {
        let choices: Vec<Choices> = parts.iter().map(|part| self.choices(part)).try_collect()?;
        let facts: usize = choices.iter().map(|it| it.len()).sum();
        self.budget.spend(facts)?;
        self.budget.make_room(facts * 4 * size_of::<Formula>())?;
        Ok(AllDifferent::new(choices.iter().map(|it| &it[..])))
    }

    pub fn distinct(&mut self, parts: &[Term], wanted: bool) -> Result<Formula> {
        let all_different = self.all_different(parts)?;
        if wanted { self.clauses_of(&all_different) } else { Ok(all_different.denial()) }
    }
}
