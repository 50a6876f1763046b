//! The operators.

use smallvec::SmallVec;

use super::Evaluator;
use crate::board::Spot;
use crate::protocol::Result;
use crate::rules::syntax::{Expr, Operator, Span};
use crate::rules::term::{FALSE, Pair, TRUE, Term};
use crate::rules::value::{Entry, Sort, Value};

/// The bounds count as inside.
fn is_between(number: &Term, low: Term, high: Term) -> Term {
    Term::any([Term::less(number.clone(), low), Term::less(high, number.clone())]).not()
}

impl Evaluator<'_> {
    /// The result of arithmetic, which is `None` if it may overflow.
    pub(super) fn number(&self, term: Option<Term>, span: Span) -> Result<Value> {
        let overflow = || {
            self.program
                .error(self.site(span), "this can overflow")
                .hint("numbers must stay within ±(2^63 − 1)")
        };
        Ok(Value::One(Sort::Number, term.ok_or_else(overflow)?))
    }

    pub(super) fn chain(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        span: Span,
    ) -> Result<Value> {
        use Operator::*;
        let (operator, ref second) = rest[0];
        let holds = match operator {
            Implies | Or | And => self.connective(operator, first, rest)?,
            Add | Subtract => return self.sum(first, rest, span),
            Multiply | Divide | Remainder => {
                let mut product = self.value(first)?;
                for (operator, right) in rest {
                    product = self.product(product.term(), *operator, right, span)?;
                }
                return Ok(product);
            }
            Range => {
                let low = self.value(first)?.term();
                let high = self.term(second)?;
                return self.range(low, high, span);
            }
            In => {
                let item = self.value(first)?;
                match self.argument(second)? {
                    Value::Layer(clue) => self.is_among(item.term(), span, &mut |this, spot| {
                        this.is_on(clue, spot, None)
                    })?,
                    list => self.contains(&list, item, span)?,
                }
            }
            Equal | Unequal => {
                let left = self.value(first)?;
                let right = self.value(second)?;
                match (operator, left, right) {
                    (Equal, left, right) => self.same(left, right, span)?,
                    (_, Value::One(_, a), Value::One(_, b)) => Term::equal(a, b).not(),
                    (_, left, right) => self.same(left, right, span)?.not(),
                }
            }
            Less | AtMost | Greater | AtLeast => {
                let left = self.value(first)?;
                let right = self.value(second)?;
                let a = self.rank(left, span)?;
                let b = self.rank(right, span)?;
                let less = if matches!(operator, Less | AtLeast) {
                    Term::less(a, b)
                } else {
                    Term::less(b, a)
                };
                if matches!(operator, Less | Greater) { less } else { less.not() }
            }
        };
        Ok(Value::One(Sort::Truth, holds))
    }

    /// A chain of `and`, `or` or `implies`. Once a part is known to decide it, the rest are not run.
    #[inline]
    fn connective(
        &mut self,
        operator: Operator,
        first: &Expr,
        rest: &[(Operator, Expr)],
    ) -> Result<Term> {
        let decisive = i64::from(operator != Operator::And);
        let mut last = self.term(first)?;
        if operator == Operator::Implies {
            last = last.not();
        }
        let mut open = SmallVec::<[Term; 4]>::new();
        for (_, part) in rest {
            match last.known() {
                Some(known) if known == decisive => break,
                Some(_) => {}
                None => open.push(last),
            }
            last = self.term(part)?;
        }
        self.make_room_to_join(open.iter().cloned())?;
        if open.is_empty() {
            return Ok(last);
        }
        let parts = open.into_iter().chain([last]);
        Ok(if operator == Operator::And { Term::all(parts) } else { Term::any(parts) })
    }

    #[inline]
    fn sum(&mut self, first: &Expr, rest: &[(Operator, Expr)], span: Span) -> Result<Value> {
        let mut parts = vec![(1, self.term(first)?)];
        for (operator, part) in rest {
            let sign = if *operator == Operator::Add { 1 } else { -1 };
            parts.push((sign, self.term(part)?));
        }
        self.make_room_to_join(parts.iter().map(|(_, part)| part.clone()))?;
        self.number(Term::sum(parts), span)
    }

    fn product(
        &mut self,
        left: Term,
        operator: Operator,
        right: &Expr,
        span: Span,
    ) -> Result<Value> {
        let divisor = self.term(right)?;
        if left.node().is_some_and(|node| node.depth > super::MAX_DEPTH) {
            return Err(self.too_large(span));
        }
        if operator == Operator::Multiply {
            return self.number(Term::pair(Pair::Multiply, left, divisor), span);
        }
        let is_zero = Term::equal(divisor.clone(), Term::Known(0));
        let pair = if operator == Operator::Divide { Pair::Divide } else { Pair::Remainder };
        let result = self.number(Term::pair(pair, left, divisor), span)?;
        if is_zero.known() == Some(0) {
            return Ok(result);
        }
        let fault = self.fault(right.span, "this divides by zero".into()).term();
        Ok(Value::One(Sort::Number, Term::choose(is_zero, fault, result.term())))
    }

    fn range(&mut self, low: Term, high: Term, span: Span) -> Result<Value> {
        let widest = Value::Range(Sort::Number, low.least(), high.greatest());
        if let Some(fault) = [&low, &high].into_iter().find(|it| it.fault().is_some()) {
            return Ok(Value::One(Sort::Number, fault.clone()));
        }
        if low.known().is_some() && high.known().is_some() {
            return Ok(widest);
        }
        self.reserve(widest.len(), span)?;
        let entry = |Entry { value, .. }| {
            let item = Value::clone(&value).term();
            Entry { when: is_between(&item, low.clone(), high.clone()), value }
        };
        Ok(Value::List(widest.entries().map(entry).collect()))
    }

    /// A number that orders values.
    fn rank(&mut self, value: Value, span: Span) -> Result<Term> {
        match (value, &self.program.ranks) {
            (Value::One(Sort::Symbol, term), Some(ranks)) => self
                .split(term, span, &mut |_, symbol| {
                    Ok(Value::known(Sort::Number, ranks[symbol as usize]))
                })
                .map(Value::term),
            (value, _) => Ok(value.term()),
        }
    }

    /// Lists are the same if they have the same items in the same order.
    pub(super) fn same(&mut self, a: Value, b: Value, span: Span) -> Result<Term> {
        match (&a, &b) {
            (Value::One(_, a), Value::One(_, b)) if a.is_hidden() || b.is_hidden() => {
                return Ok(TRUE);
            }
            (Value::One(_, a), Value::One(_, b)) => return Ok(Term::equal(a.clone(), b.clone())),
            (Value::One(_, fault), _) | (_, Value::One(_, fault)) if fault.fault().is_some() => {
                return Ok(fault.clone());
            }
            (Value::Group(group), other) | (other, Value::Group(group)) => {
                return self.is_exactly(group, other, span);
            }
            _ => {}
        }
        self.reserve(a.len().max(b.len()), span)?;
        if a.entries().chain(b.entries()).any(|it| it.when.known().is_none()) {
            return Err(self
                .program
                .error(span, "lists whose length is not fixed cannot be compared")
                .into());
        }
        if a.len() != b.len() {
            return Ok(FALSE);
        }
        a.entries()
            .zip(b.entries())
            .map(|(a, b)| self.same(a.value, b.value, span))
            .collect::<Result<Vec<_>>>()
            .map(Term::all)
    }

    /// Whether a spot passes a test. One that is off the board does not.
    fn is_among(
        &mut self,
        spot: Term,
        span: Span,
        test: &mut dyn FnMut(&mut Self, Spot) -> Term,
    ) -> Result<Term> {
        let is_on_board = spot.fails(self.budget)?.not();
        let passes = self.split(spot, span, &mut |this, spot| {
            Ok(Value::One(Sort::Truth, test(this, spot as Spot)))
        })?;
        Ok(is_on_board.and(passes.term()))
    }

    /// A step off the board is in no list, which lets a rule test for one.
    pub(super) fn contains(&mut self, list: &Value, item: Value, span: Span) -> Result<Term> {
        if let Value::Group(group) = list {
            return self.is_among(item.term(), span, &mut |_, cell| group.holds(cell));
        }
        if let Value::One(_, Term::Known(item)) = item
            && let Some(is_listed) = list.plainly_has(item)
        {
            self.spend(list.len() / 8, span)?;
            return Ok(Term::truth(is_listed));
        }
        let is_cell = |value: &Value| {
            matches!(value, Value::One(Sort::Spot, _) | Value::Range(Sort::Spot, ..))
        };
        let has_cells = is_cell(list)
            || matches!(list, Value::Ray { .. })
            || matches!(list, Value::List(entries) if entries.iter().any(|it| is_cell(&it.value)));
        let is_on_board = match &item {
            Value::One(_, term) if has_cells => term.fails(self.budget)?.not(),
            _ => TRUE,
        };
        if list.len() == 0 {
            return Ok(is_on_board.and(FALSE));
        }
        let is_listed = match (list, &item) {
            (Value::Range(..), Value::One(_, term)) if term.is_hidden() => TRUE,
            (&Value::Range(_, low, high), Value::One(_, term)) => {
                is_between(term, Term::Known(low), Term::Known(high))
            }
            _ => {
                self.spend(list.len(), span)?;
                let ways = list
                    .entries()
                    .map(|it| Ok(it.when.and(self.same(item.clone(), it.value, span)?)));
                Term::any(ways.collect::<Result<Vec<_>>>()?)
            }
        };
        Ok(is_on_board.and(is_listed))
    }
}
