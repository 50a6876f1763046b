//! The group that holds a cell: its size, its contents, and whether it is some set of cells.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Evaluator;
use crate::board::{Spot, SpotKind};
use crate::protocol::Result;
use crate::rules::syntax::{Clause, Expr, Form, Span, Word};
use crate::rules::term::{FALSE, Grouping, Slot, TRUE, Term};
use crate::rules::value::{Entry, Group, Sort, Value};

impl Evaluator<'_> {
    /// How a layer joins cells: by equal values, by its lines, or where it has no border.
    pub fn grouping(&mut self, layer: usize, span: Span) -> Result<Rc<Grouping>> {
        if let Some(known) = self.groupings.get(&layer) {
            return Ok(known.clone());
        }
        if self.is_open_clue(layer) {
            return Err(self.needs_known_clues(span));
        }
        let board = self.instance.board();
        self.reserve(4 * board.values().len(), span)?;
        let variable = self.instance.declared(layer);
        let is_division = self.program.variable(layer).is_some_and(|it| it.is_division);
        let is_on_cells =
            board.kind(variable.indices[0].low as Spot) == SpotKind::Cell && !is_division;
        let place = |spot: Spot| variable.indices[0].place(spot as i64);
        let mut joins = vec![];
        for (edge, [a, b]) in board.links() {
            let join = if is_division {
                self.is_on(layer, edge, None).not()
            } else if !is_on_cells {
                self.is_on(layer, edge, None)
            } else if let Some((a, b)) = place(a).zip(place(b)) {
                self.are_alike(layer, a, b)
            } else {
                FALSE
            };
            joins.push(([a, b], join));
        }
        let first_colour = if is_on_cells { variable.first_slot } else { None };
        let colour = |cell| Some(first_colour? + place(cell)? as Slot);
        let colours = board.all(SpotKind::Cell).map(colour).collect();
        let grouping =
            Rc::new(Grouping::new(Some(layer), joins, colours, is_on_cells || is_division));
        self.groupings.insert(layer, grouping.clone());
        Ok(grouping)
    }

    /// Whether a layer has the same at two of its places.
    fn are_alike(&mut self, layer: usize, a: usize, b: usize) -> Term {
        if self.program.is_clue(layer) {
            let clues = &self.instance.declared(layer).clues;
            let values = |place: usize| clues[place].as_ref().map(|clue| &clue.values);
            return Term::truth(values(a) == values(b));
        }
        Term::equal(self.element(layer, a).term(), self.element(layer, b).term())
    }

    pub(super) fn group(&mut self, layer: usize, cell: Spot, span: Span) -> Result<Value> {
        let grouping = self.grouping(layer, span)?;
        self.group_in(grouping, cell, span)
    }

    fn group_in(&mut self, grouping: Rc<Grouping>, cell: Spot, span: Span) -> Result<Value> {
        if grouping.is_known {
            let cells = grouping.members(cell, &|_| 0);
            self.reserve(cells.len(), span)?;
            return Ok(Value::Group(Rc::new(Group::known(grouping, cell, cells))));
        }
        self.slot_reads += 1;
        Ok(Value::Group(Rc::new(Group::open(grouping, cell))))
    }

    /// A cell, and those of a list that are joined to it through others of the list.
    pub(super) fn group_among(&mut self, list: &Value, home: Spot, span: Span) -> Result<Value> {
        let board = self.instance.board();
        self.reserve(4 * list.len() + board.values().len() / 4, span)?;
        let mut listed = BTreeMap::<Spot, Term>::new();
        for Entry { when, value } in list.entries() {
            let cell = value.term();
            if let Some(fault) = [&when, &cell].into_iter().find(|it| it.fault().is_some()) {
                return Ok(Value::One(Sort::Number, fault.clone()));
            }
            let cell = match cell.known() {
                Some(cell) if !when.may_fail() => cell,
                _ => {
                    let message = "each item here must be a cell that no `find` decides";
                    let hint = "put the condition in an `if` filter, where it must meet no error";
                    return Err(self.program.error(span, message).hint(hint).into());
                }
            };
            let is_listed = listed.entry(cell as Spot).or_insert(FALSE);
            *is_listed = Term::any([is_listed.clone(), when]);
        }
        listed.insert(home, TRUE);
        let mut joins = vec![];
        for (&cell, is_listed) in &listed {
            let later = board
                .neighbours(board.cell(cell))
                .map(|it| board.number(it))
                .filter(|&it| it > cell);
            joins.extend(
                later.filter_map(|it| Some(([cell, it], is_listed.and(listed.get(&it)?.clone())))),
            );
        }
        let grouping = Grouping::new(None, joins, vec![None; board.values().len()], false);
        self.group_in(Rc::new(grouping), home, span)
    }

    /// An aggregate over a group as a tally, if each cell adds a fixed amount that is not negative.
    pub(super) fn tally(&mut self, word: Word, list: &Expr) -> Result<Option<Value>> {
        let (source, body) = match &list.form {
            Form::Each(body, clauses) => match &clauses[..] {
                [Clause::For(_, source), filters @ ..]
                    if filters.iter().all(|it| matches!(it, Clause::If(_))) =>
                {
                    (source, Some((&**body, filters)))
                }
                _ => return Ok(None),
            },
            _ if word == Word::Count => (list, None),
            _ => return Ok(None),
        };
        let Value::Group(group) = self.value(source)? else { return Ok(None) };
        if group.grouping.is_known {
            return Ok(None);
        }
        let weights = match body {
            None => Some(group.grouping.ones.clone()),
            Some((body, filters)) => self.weights(word, body, filters)?,
        };
        let Some(weights) = weights else { return Ok(None) };
        let tally = Term::tally(&group.grouping, group.cell, weights);
        Ok(Some(match word {
            Word::Any => Value::One(Sort::Truth, Term::less(FALSE, tally)),
            Word::All => Value::One(Sort::Truth, Term::less(tally, TRUE)),
            _ => Value::One(Sort::Number, tally),
        }))
    }

    /// What each cell would add. For `all`, a cell adds 1 if it fails.
    fn weights(
        &mut self,
        word: Word,
        body: &Expr,
        filters: &[Clause],
    ) -> Result<Option<Arc<[i64]>>> {
        let outer = self.stack.len() - self.base;
        let is_always_the_same =
            !filters.iter().map(Clause::expr).chain([body]).any(|it| it.uses_outer(outer));
        if let Some(known) = self.weights.get(&std::ptr::from_ref(body)) {
            return Ok(Some(known.clone()));
        }
        let mut weights = vec![];
        for cell in self.instance.board().all(SpotKind::Cell) {
            let mut weight = Some(0);
            self.stack.push(Value::spot(cell));
            self.each(filters, &TRUE, &mut |this, when| {
                weight = match (when.known(), this.value(body)?) {
                    (Some(_), Value::One(Sort::Truth, Term::Known(truth))) => {
                        Some(truth ^ i64::from(word == Word::All))
                    }
                    (Some(_), Value::One(_, Term::Known(number))) => {
                        Some(if word == Word::Sum { number } else { 1 })
                    }
                    _ => None,
                };
                Ok(())
            })?;
            self.stack.pop();
            let Some(weight) = weight.filter(|it| (0..=i64::from(i32::MAX)).contains(it)) else {
                return Ok(None);
            };
            weights.push(weight);
        }
        let weights: Arc<[i64]> = weights.into();
        if is_always_the_same {
            self.weights.insert(std::ptr::from_ref(body), weights.clone());
        }
        Ok(Some(weights))
    }

    /// Whether a group has just the cells of a list, in any order.
    pub(super) fn is_exactly(&mut self, group: &Group, other: &Value, span: Span) -> Result<Term> {
        let grouping = &group.grouping;
        if let Value::Group(other) = other
            && Rc::ptr_eq(grouping, &other.grouping)
        {
            return Ok(group.holds(other.cell));
        }
        self.spend(4 * other.len(), span)?;
        let known = |it: Entry| it.when.known().and(it.value.term().known()).map(|it| it as Spot);
        let cells: Option<Vec<Spot>> =
            if grouping.is_induced { other.entries().map(known).collect() } else { None };
        let Some(mut cells) = cells else {
            let all = self.instance.board().all(SpotKind::Cell);
            let agrees = |cell| {
                Ok(Term::equal(self.contains(other, Value::spot(cell), span)?, group.holds(cell)))
            };
            return all.map(agrees).collect::<Result<Vec<_>>>().map(Term::all);
        };
        cells.sort_unstable();
        if !cells.contains(&group.cell) || self.instance.board().parts(&cells).len() > 1 {
            return Ok(FALSE);
        }
        let mut demands = vec![];
        for &cell in &cells {
            for &(next, join) in &grouping.around[cell] {
                let (_, is_joined) = &grouping.joins[join];
                if cells.binary_search(&next).is_err() {
                    demands.push(is_joined.clone().not());
                } else if cell < next {
                    demands.push(is_joined.clone());
                }
            }
        }
        Ok(Term::all(demands))
    }
}
