//! A depth-first search. It decides the unknowns first, and then looks for one way to give the helpers values.

use super::trail::Mark;
use super::{Lookahead, MOST_SOLUTIONS, Rest};
use crate::constraint::cnf::Lit;
use crate::constraint::propagators::RegionRule;
use crate::constraint::solver;
use crate::protocol::Result;

struct Decision {
    lit: Lit,
    before: Mark,
    /// Where the first open Boolean was, in the order of the search.
    first_open: usize,
}

/// The Booleans that were open at the start, those of unknowns first.
struct Order {
    booleans: Vec<Lit>,
    unknowns: usize,
}

impl Lookahead<'_> {
    /// Looks for solutions, for at most so much work beyond that of one descent. What it has ruled out with no
    /// supposition stays ruled out.
    pub(super) fn search(&mut self, most_work: usize) -> Result<Rest> {
        let order = self.order();
        let start = self.trail.mark();
        let mut root = start;
        let mut deadline = self.trail.work().saturating_add(most_work);
        let mut decisions: Vec<Decision> = vec![];
        let mut holds = true;
        let mut first_open = 0;
        while self.trail.work() <= deadline && self.solutions.len() < MOST_SOLUTIONS
            || !holds && decisions.is_empty()
        {
            if !holds {
                let Some(last) = decisions.pop() else { return Ok(Rest::Exhausted) };
                self.trail.go_back(last.before);
                first_open = last.first_open;
                holds = self.trail.assert(!last.lit)?;
                continue;
            }
            let is_decided = |lit: &&Lit| !self.trail.is_open(**lit);
            first_open += order.booleans[first_open..].iter().take_while(is_decided).count();
            let Some(&first) = order.booleans.get(first_open) else {
                if self.take_solution()? {
                    decisions.retain(|it| it.first_open < order.unknowns);
                }
                holds = false;
                continue;
            };
            let is_helper = first_open >= order.unknowns;
            // Most helpers only make demands when they hold.
            let lit = if is_helper { !first } else { self.narrowest_choice().unwrap_or(first) };
            let before = self.trail.mark();
            if decisions.is_empty() {
                root = before;
            }
            decisions.push(Decision { lit, before, first_open });
            let work = self.trail.work();
            holds = self.trail.suppose(lit)?;
            if is_helper && holds && decisions[0].first_open >= order.unknowns {
                deadline += self.trail.work() - work;
            }
        }
        if !decisions.is_empty() {
            self.trail.go_back(root);
        }
        Ok(Rest::Open)
    }

    fn order(&self) -> Order {
        let open = (1..=self.trail.booleans()).map(Lit::of).filter(|&lit| self.trail.is_open(lit));
        let (mut booleans, helpers): (Vec<Lit>, Vec<Lit>) =
            open.partition(|lit| self.is_unknown[lit.var()]);
        let unknowns = booleans.len();
        booleans.extend(helpers);
        Order { booleans, unknowns }
    }

    /// An open literal of an unknown, from the row that is not met and has the least slack.
    fn narrowest_choice(&mut self) -> Option<Lit> {
        let trail = &self.trail;
        let mut best = None;
        let mut least = i32::MAX;
        let mut work = 0;
        let choices = trail
            .rows
            .iter()
            .flat_map(|rows| rows.index.choices.iter().map(move |&it| (rows, it as usize)));
        for (rows, row) in choices {
            work += 1;
            if rows.slack[row] == 0 || rows.slack[row] >= least {
                continue;
            }
            let lits = rows.index.row(row);
            work += lits.len();
            if lits.iter().filter(|&&lit| trail.holds(lit)).count() >= rows.index.need(row) {
                continue;
            }
            if let Some(&lit) =
                lits.iter().find(|&&it| trail.is_open(it) && self.is_unknown[it.var()])
            {
                best = Some(lit);
                least = rows.slack[row];
                if least == 1 {
                    break;
                }
            }
        }
        self.trail.note_work(work / 2);
        best
    }

    /// Keeps the whole assignment, if it is a new solution. Gives whether it is a solution.
    fn take_solution(&mut self) -> Result<bool> {
        let model = self.model;
        let solution = self.encoding.numbering.decode(self.trail.truths());
        let regions = model.forest_regions(RegionRule::Connected);
        if regions.iter().any(|region| region.groups(&solution).len() > 1) {
            self.trail.note_work(self.trail.booleans());
            return Ok(false);
        }
        if !self
            .solutions
            .iter()
            .any(|known| model.unknowns.iter().all(|&var| known[var] == solution[var]))
        {
            solver::verify(model, &solution, self.trail.truths(), &|_| true)?;
            self.solutions.push(solution);
        }
        Ok(true)
    }
}
