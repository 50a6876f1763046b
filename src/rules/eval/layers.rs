//! The built-in names that look at a whole layer: sight, runs, lines and what they enclose.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Evaluator;
use crate::board::{Point, Spot, SpotKind};
use crate::constraint::End;
use crate::grid::Grid;
use crate::ordered::{IndexMap, IndexSet};
use crate::protocol::Result;
use crate::rules::syntax::{Connectivity, Expr, Span, Word};
use crate::rules::term::{FALSE, Joins, Lines, Op, TRUE, Term};
use crate::rules::value::{Entry, Sort, Value};

/// A pair of spots, or one spot twice, and the truth that it belongs to a line or a group.
type Member = ([Spot; 2], Term);

impl Evaluator<'_> {
    pub(super) fn layer_word(
        &mut self,
        word: Word,
        span: Span,
        arguments: &[Expr],
    ) -> Result<Value> {
        let truth = |term| Value::One(Sort::Truth, term);
        match word {
            Word::Connectivity(connectivity) => {
                self.connectivity(connectivity, span, arguments).map(truth)
            }
            Word::Joins => self.joins(span, arguments).map(truth),
            Word::Until => self.until(span, arguments),
            Word::RunsAround => {
                let layer = self.layer(&arguments[0])?;
                let ring = self.instance.board().ring(self.known(&arguments[1])? as Spot);
                let ring =
                    ring.map(|cell| cell.map_or(FALSE, |cell| self.is_on(layer, cell, None)));
                self.runs(ring.into(), &arguments[2], true).map(truth)
            }
            _ => {
                let whole = self.argument(&arguments[0])?;
                let spot = self.term(&arguments[1])?;
                self.split(spot, span, &mut |this, spot| match (&whole, word) {
                    (&Value::Layer(layer), Word::Group) => this.group(layer, spot as Spot, span),
                    (&Value::Layer(layer), _) => Ok(truth(this.inside(layer, spot as Spot))),
                    (list, _) => this.group_among(list, spot as Spot, span),
                })
            }
        }
    }

    fn layer(&mut self, expr: &Expr) -> Result<usize> {
        let Value::Layer(item) = self.argument(expr)? else { unreachable!("it was checked") };
        Ok(item)
    }

    /// Whether a layer has a value at a spot or, if none is given, has anything there.
    pub(super) fn is_on(&mut self, layer: usize, spot: Spot, wanted: Option<&Term>) -> Term {
        if self.is_open_clue(layer) {
            return self.is_open_clue_on(layer, spot, wanted);
        }
        let variable = self.instance.declared(layer);
        let Some(place) = variable.indices[0].place(spot as i64) else { return FALSE };
        if let Some(clue) = variable.clues.get(place) {
            let value = clue.as_ref().and_then(|it| *it.values.first()?);
            return match (wanted, value) {
                (None, _) => Term::truth(clue.is_some()),
                (Some(wanted), Some(value)) => Term::equal(wanted.clone(), Term::Known(value)),
                (Some(wanted), None) if variable.values.sort == Sort::Truth => wanted.clone().not(),
                (Some(_), None) => FALSE,
            };
        }
        let value = self.element(layer, place).term();
        match wanted {
            Some(wanted) => Term::equal(value, wanted.clone()),
            None if variable.values.sort == Sort::Truth => value,
            None => Term::equal(value, Term::Known(self.instance.nothing(layer))).not(),
        }
    }

    /// The cells of a list that come before the first where a layer has something.
    fn until(&mut self, span: Span, arguments: &[Expr]) -> Result<Value> {
        let list = self.value(&arguments[0])?;
        let layer = self.layer(&arguments[1])?;
        if let Value::Ray { .. } = list {
            return self.ray_until(&list, layer, span);
        }
        let mut is_clear = TRUE;
        let mut entries = vec![];
        for Entry { when, value } in list.entries() {
            let stops = self.split(value.clone().term(), span, &mut |this, cell| {
                Ok(Value::One(Sort::Truth, this.is_on(layer, cell as Spot, None)))
            })?;
            is_clear = is_clear.and(when.and(stops.term()).not());
            if is_clear.known() == Some(0) {
                break;
            }
            self.spend(is_clear.size(), span)?;
            entries.push(Entry { when: is_clear.and(when), value });
        }
        Ok(Value::List(entries.into()))
    }

    fn ray_until(&mut self, ray: &Value, layer: usize, span: Span) -> Result<Value> {
        let &Value::Ray { first, step, len } = ray else { unreachable!("it is a ray") };
        let mut are_clear = SmallVec::<[Term; 16]>::new();
        for at in 0..i64::from(len) {
            let cell = i64::from(first) + at * i64::from(step);
            match self.is_on(layer, cell as Spot, None).not() {
                Term::Known(0) => break,
                is_clear => are_clear.push(is_clear),
            }
        }
        let reach = Value::Ray { first, step, len: are_clear.len() as u32 };
        if are_clear.iter().all(|it| it.known().is_some()) {
            self.spend(are_clear.len(), span)?;
            return Ok(reach);
        }
        self.reserve(are_clear.len(), span)?;
        let entries = Term::all_so_far(&are_clear).into_iter().zip(reach.entries());
        Ok(Value::List(entries.map(|(when, it)| Entry { when, value: it.value }).collect()))
    }

    pub(super) fn runs(&mut self, line: Vec<Term>, lengths: &Expr, is_ring: bool) -> Result<Term> {
        let mut wanted = vec![];
        for Entry { when, value } in self.value(lengths)?.entries() {
            match Term::choose(when, value.term(), FALSE) {
                Term::Known(0) => {}
                Term::Known(length) => wanted.push(Some(length)),
                hidden if hidden.is_hidden() => wanted.push(None),
                fault => return Ok(fault),
            }
        }
        Ok(Term::judging(Op::Runs { line, lengths: wanted, is_ring }))
    }

    /// Whether an odd number of a layer's lines lie to the left of a cell or a corner.
    fn inside(&mut self, layer: usize, spot: Spot) -> Term {
        let board = self.instance.board();
        let kind = board.kind(self.instance.declared(layer).indices[0].low as Spot);
        // The look runs between two rows of the line's ends: through the spot, or just above it.
        let Point { y, x } = board.point(spot);
        let parity = i64::from(kind == SpotKind::Side);
        let y = y - (y - parity).rem_euclid(2);
        if !self.crossings.contains_key(&(layer, y)) {
            let mut is_odd = FALSE;
            let mut odd_before = vec![FALSE];
            for x in 0..=2 * board.width() as i64 {
                let crossed =
                    board.at(kind, Point { y, x }).map_or(FALSE, |it| self.is_on(layer, it, None));
                is_odd = match (is_odd.known(), crossed.known()) {
                    (_, Some(0)) => is_odd,
                    (Some(0), _) => crossed,
                    _ => Term::equal(is_odd, crossed).not(),
                };
                odd_before.push(is_odd.clone());
            }
            self.crossings.insert((layer, y), odd_before);
        }
        self.slot_reads += 1;
        self.crossings[&(layer, y)][x as usize].clone()
    }

    fn joins(&mut self, span: Span, arguments: &[Expr]) -> Result<Term> {
        let has_no_loop = self.connectivity(Connectivity::NoLoop, span, &arguments[..1])?;
        let line = self.layer(&arguments[0])?;
        let layer = self.layer(&arguments[1])?;
        if self.is_open_clue(layer) {
            return Ok(has_no_loop.and(self.lines_stop_at(line, layer, span)?));
        }
        let board = self.instance.board();
        let mut colours = IndexSet::default();
        let mut ends = vec![];
        for cell in board.all(SpotKind::Cell) {
            let clue = self.instance.declared(layer).clue_at(cell as i64);
            ends.push(match clue.map(|it| it.values.first().copied().flatten()) {
                None => End::No,
                Some(None) => End::Any,
                Some(Some(value)) => End::Of(colours.insert_full(value).0),
            });
        }
        let ends = Grid::new(board.width(), ends);
        let edges: HashMap<[Spot; 2], Spot> =
            board.links().map(|(edge, cells)| (cells, edge)).collect();
        let edges = ends.edges().map(|(a, b)| edges[&[ends.number(a), ends.number(b)]]);
        let drawn = edges.map(|edge| self.is_on(line, edge, None)).collect();
        Ok(has_no_loop.and(Term::judging(Op::Joins(Box::new(Joins { ends, drawn })))))
    }

    fn members_of_layer(&mut self, layer: usize, wanted: Option<&Expr>) -> Result<Vec<Member>> {
        let wanted = wanted.map(|it| self.term(it)).transpose()?;
        let spots = self.instance.declared(layer).indices[0].values().map(|it| it as Spot);
        Ok(spots.map(|spot| ([spot; 2], self.is_on(layer, spot, wanted.as_ref()))).collect())
    }

    fn members_of_list(&self, list: &Value, span: Span) -> Result<Vec<Member>> {
        let mut members = vec![];
        for Entry { when, value } in list.entries() {
            let ends: Vec<Term> = match value {
                Value::One(_, spot) => vec![spot; 2],
                pair => {
                    pair.entries().map(|it| Term::choose(it.when, it.value.term(), FALSE)).collect()
                }
            };
            if let [Term::Known(a), Term::Known(b)] = ends[..] {
                members.push(([a.min(b) as Spot, a.max(b) as Spot], when));
            } else if let Some(fault) = ends.iter().find(|end| end.fault().is_some()) {
                members.push(([0; 2], when.and(fault.clone())));
            } else {
                let message =
                    "each item here must be a place, or a pair of places, that no `find` decides";
                let hint = "put the condition in an `if` filter";
                return Err(self.program.error(span, message).hint(hint).into());
            }
        }
        Ok(members)
    }

    fn connectivity(
        &mut self,
        connectivity: Connectivity,
        span: Span,
        arguments: &[Expr],
    ) -> Result<Term> {
        let board = self.instance.board();
        self.reserve(board.values().len(), span)?;
        // Each member has a term, and the search for groups has lists of its own.
        self.budget.make_room(2 * board.values().len() * super::BYTES_PER_TERM)?;
        let members = match self.argument(&arguments[0])? {
            Value::Layer(layer) => self.members_of_layer(layer, arguments.get(1))?,
            list => self.members_of_list(&list, span)?,
        };
        let is_cell = |&[a, b]: &[Spot; 2]| a == b && board.kind(a) == SpotKind::Cell;
        if connectivity == Connectivity::Connected
            && members.iter().all(|(spots, _)| is_cell(spots))
        {
            let mut cells = vec![FALSE; board.values().len()];
            for ([cell, _], term) in members {
                cells[cell] = Term::any([cells[cell].clone(), term]);
            }
            return Ok(Term::judging(Op::Connected(Grid::new(board.width(), cells))));
        }
        let mut points = IndexSet::default();
        let mut pieces = IndexMap::<[usize; 2], Term>::default();
        for (number, ([a, b], term)) in members.into_iter().enumerate() {
            self.budget.look_now_and_then(number)?;
            let ends = if a == b { board.ends(a) } else { Some([a, b]) };
            let Some(ends) = ends else {
                if term.fault().is_some() {
                    return Ok(term);
                }
                return Ok(self.fault(span, "a line cannot join a place to itself".into()).term());
            };
            let drawn = pieces.entry(ends.map(|end| points.insert_full(end).0)).or_insert(FALSE);
            *drawn = Term::any([drawn.clone(), term]);
        }
        let (ends, drawn) = pieces.into_iter().unzip();
        Ok(Term::judging(Op::Lines(Box::new(Lines { connectivity, ends, drawn }))))
    }
}
