//! Layers of clues that are left to the solver, while a puzzle is being made.

use super::Evaluator;
use crate::board::{Spot, SpotKind};
use crate::protocol::{Result, Stop};
use crate::rules::syntax::Span;
use crate::rules::term::{FALSE, Term};
use crate::rules::value::{Entry, Sort, Value};

impl Evaluator<'_> {
    #[inline]
    pub(super) fn is_open_clue(&self, layer: usize) -> bool {
        self.instance.has_open_layers
            && self.program.is_clue(layer)
            && self.instance.declared(layer).first_slot.is_some()
    }

    /// What a word gives that needs to know where the clues are.
    pub(super) fn needs_known_clues(&self, span: Span) -> Stop {
        self.program.error(self.site(span), "this needs to know where the clues are").into()
    }

    /// 0 for no clue; or else 1, or the number of its symbol from 1.
    fn choice(&mut self, layer: usize, spot: Spot) -> Term {
        self.slot_reads += 1;
        self.instance.slot_at(layer, spot).map_or(FALSE, |slot| self.slot(slot))
    }

    pub(super) fn has_open_clue(&mut self, layer: usize, spot: Spot) -> Term {
        Term::equal(self.choice(layer, spot), FALSE).not()
    }

    pub(super) fn open_clue_spots(&mut self, layer: usize) -> Value {
        let spots = self.instance.declared(layer).indices[0].values().map(|it| it as Spot);
        let entry =
            |spot| Entry { when: self.has_open_clue(layer, spot), value: Value::spot(spot) };
        Value::List(spots.map(entry).collect())
    }

    /// The symbol at a spot, if the layer has symbols. Where there is no clue, it is the first.
    pub(super) fn open_symbol(&mut self, layer: usize, spot: Spot) -> Option<Value> {
        let symbols = &self.instance.declared(layer).symbols;
        let cases = [symbols.first()?].into_iter().chain(symbols).map(|&it| Term::Known(it));
        let symbol = match self.choice(layer, spot) {
            Term::Known(_) => Term::Known(symbols[0]),
            choice => Term::select(choice, cases.collect()),
        };
        Some(Value::One(Sort::Symbol, symbol))
    }

    /// Whether there is a clue at a spot and, if a value is given, whether it is that.
    pub(super) fn is_open_clue_on(
        &mut self,
        layer: usize,
        spot: Spot,
        wanted: Option<&Term>,
    ) -> Term {
        let is_there = self.has_open_clue(layer, spot);
        match (wanted, self.open_symbol(layer, spot)) {
            (Some(wanted), Some(symbol)) => {
                is_there.and(Term::equal(symbol.term(), wanted.clone()))
            }
            (Some(wanted), None) => Term::equal(is_there, wanted.clone()),
            (None, _) => is_there,
        }
    }

    /// That a line ends at each clue, and none branches or stops elsewhere.
    pub(super) fn lines_stop_at(&mut self, line: usize, ends: usize, span: Span) -> Result<Term> {
        let board = self.instance.board();
        let mut rules = vec![];
        for cell in board.all(SpotKind::Cell) {
            let edges = board.beside(cell, SpotKind::Edge);
            let mut arms: Vec<_> = edges.map(|edge| (1, self.is_on(line, edge, None))).collect();
            let is_end = self.has_open_clue(ends, cell);
            arms.push((1, is_end));
            let degree = self.number(Term::sum(arms), span)?.term();
            rules.push(Term::any([0, 2].map(|it| Term::equal(degree.clone(), Term::Known(it)))));
        }
        Ok(Term::all(rules))
    }
}
