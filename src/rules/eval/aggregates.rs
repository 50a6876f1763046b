//! The built-in names that need no grid.

use itertools::Itertools;

use super::Evaluator;
use crate::protocol::Result;
use crate::rules::syntax::{Clause, DIRECTIONS, Expr, Form, Span, Word};
use crate::rules::term::{Pair, TRUE, Term};
use crate::rules::value::{Entry, Sort, Value};

/// An item's term where it is in its list, and otherwise some number.
fn or_else(entry: Entry, other: i64) -> Term {
    Term::choose(entry.when, entry.value.term(), Term::Known(other))
}

impl Evaluator<'_> {
    pub(super) fn word(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Value> {
        if word.needs_grid() {
            return self.grid_word(word, span, arguments);
        }
        match word {
            Word::Bool => Ok(Value::Range(Sort::Truth, 0, 1)),
            Word::Dir => Ok(Value::Range(Sort::Symbol, 0, DIRECTIONS.len() as i64 - 1)),
            Word::Abs => {
                let number = self.term(&arguments[0])?;
                let size = Term::sum([(-1, number.clone())])
                    .and_then(|negated| Term::pair(Pair::Max, number, negated));
                self.number(size.and_then(|size| Term::pair(Pair::Max, size, Term::Known(0))), span)
            }
            Word::Sqrt => {
                let number = self.term(&arguments[0])?;
                self.split(number, span, &mut |this, number| {
                    let root = number.checked_isqrt().filter(|root| root * root == number);
                    Ok(match root {
                        Some(root) => Value::known(Sort::Number, root),
                        None => this.fault(span, format!("{number} is not a perfect square")),
                    })
                })
            }
            Word::Runs => {
                let line = self.value(&arguments[0])?;
                self.reserve(line.len(), span)?;
                let line = self.fixed_items(&line, span)?.into_iter().map(Value::term).collect();
                Ok(Value::One(Sort::Truth, self.runs(line, &arguments[1], false)?))
            }
            Word::First | Word::Last | Word::Before => self.of_list(word, span, arguments),
            _ => self.aggregate_of(word, span, arguments),
        }
    }

    /// An aggregate of one list, or of its items.
    fn aggregate_of(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Value> {
        if matches!(word, Word::Count | Word::Sum | Word::Any | Word::All)
            && let [list] = arguments
            && self.program.uses(Word::Group)
            && let Some(tally) = self.tally(word, list)?
        {
            return Ok(tally);
        }
        if matches!(word, Word::Any | Word::All)
            && let [Expr { form: Form::Each(body, clauses), .. }] = arguments
        {
            return self.junction(word, body, clauses, span);
        }
        let list = match arguments {
            [list] => self.value(list)?,
            items => {
                Value::list(items.iter().map(|it| self.value(it)).collect::<Result<Vec<_>>>()?)
            }
        };
        self.reserve(list.len(), span)?;
        let term = |entry: Entry| match entry.value {
            Value::One(_, term) => Some(term),
            _ => None,
        };
        self.make_room_to_join(list.entries().filter_map(term))?;
        self.aggregate(word, &list, span)
    }

    /// `any` or `all` of some cases. Once one is known to decide it, the rest are passed over.
    fn junction(
        &mut self,
        word: Word,
        body: &Expr,
        clauses: &[Clause],
        span: Span,
    ) -> Result<Value> {
        let decisive = i64::from(word == Word::Any);
        let mut parts: Vec<Term> = vec![];
        let mut lease = self.budget.lease();
        self.each(clauses, &TRUE, &mut |this, when| {
            if parts.last().is_some_and(|last| last.known() == Some(decisive)) {
                return Ok(());
            }
            let truth = this.term(body)?;
            let part = if word == Word::Any { when.and(truth) } else { when.implies(truth) };
            if part.known() != Some(1 - decisive) {
                this.budget.make_room_in(&parts, 1)?;
                lease.grow(super::BYTES_PER_TERM)?;
                parts.push(part);
            }
            this.spend(12, span)
        })?;
        self.make_room_to_join(parts.iter().cloned())?;
        let holds = if word == Word::Any { Term::any(parts) } else { Term::all(parts) };
        Ok(Value::One(Sort::Truth, holds))
    }

    /// The items of a list whose length no unknown decides. A fault in place of one stands for it.
    fn fixed_items(&self, list: &Value, span: Span) -> Result<Vec<Value>> {
        let item = |Entry { when, value }| match when.known() {
            Some(_) => Ok(value),
            None if when.fault().is_some() => Ok(Value::One(Sort::Number, when)),
            None => Err(self.program.error(span, "this needs a list whose length is fixed").into()),
        };
        list.entries().map(item).collect()
    }

    fn of_list(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Value> {
        let list = self.value(&arguments[0])?;
        if let Value::One(..) = list {
            return Ok(list);
        }
        self.reserve(list.len() / 4, span)?;
        let mut items = self.fixed_items(&list, span)?;
        if word == Word::Before {
            let wanted = self.value(&arguments[1])?;
            return self.before(items, &wanted, span);
        }
        let item = if word == Word::First { items.into_iter().next() } else { items.pop() };
        Ok(item.unwrap_or_else(|| self.fault(span, "this list is empty".into())))
    }

    /// The items that come before the first that is `wanted`.
    fn before(&mut self, items: Vec<Value>, wanted: &Value, span: Span) -> Result<Value> {
        let mut before = vec![];
        for item in items {
            match self.same(item.clone(), wanted.clone(), span)? {
                Term::Known(0) => before.push(item),
                Term::Known(_) => break,
                fault if fault.fault().is_some() => return Ok(Value::One(Sort::Number, fault)),
                _ => {
                    let message = "`before` needs a list that is known";
                    return Err(self.program.error(span, message).into());
                }
            }
        }
        Ok(Value::list(before))
    }

    fn aggregate(&mut self, word: Word, list: &Value, span: Span) -> Result<Value> {
        let truth = |term| Ok(Value::One(Sort::Truth, term));

        match word {
            Word::All => {
                truth(Term::all(list.entries().map(|it| it.when.implies(it.value.term()))))
            }
            Word::Any => truth(Term::any(list.entries().map(|it| it.when.and(it.value.term())))),
            Word::Distinct => self.distinct(list, span).and_then(truth),
            Word::Sum => self.number(Term::sum(list.entries().map(|it| (1, or_else(it, 0)))), span),
            Word::Product => {
                self.number(Term::product(list.entries().map(|it| or_else(it, 1)).collect()), span)
            }
            Word::Streak => self.streak(list, span),
            Word::Count => {
                let counts = |Entry { when, value }| match value {
                    Value::One(sort, term) if sort == Sort::Truth || term.fault().is_some() => {
                        (1, when.and(term))
                    }
                    _ => (1, when),
                };
                self.number(Term::sum(list.entries().map(counts)), span)
            }
            Word::Min => Ok(self.extreme(Pair::Min, list, span)),
            Word::Max => Ok(self.extreme(Pair::Max, list, span)),
            _ => unreachable!("this word has no expansion"),
        }
    }

    /// How many truths hold before the first that does not.
    fn streak(&mut self, list: &Value, span: Span) -> Result<Value> {
        let is_plain = |it: Entry| it.when.known() == Some(1) && !it.value.term().may_fail();
        if list.entries().all(is_plain) {
            let truths: Vec<Term> = list.entries().map(|it| it.value.term()).collect();
            let counted = Term::all_so_far(&truths).into_iter().map(|it| (1, it));
            return self.number(Term::sum(counted), span);
        }
        let mut is_unbroken = TRUE;
        let mut counted = vec![];
        for Entry { when, value } in list.entries() {
            is_unbroken = is_unbroken.and(when.implies(value.term()));
            self.spend(is_unbroken.size(), span)?;
            counted.push((1, is_unbroken.and(when)));
        }
        self.number(Term::sum(counted), span)
    }

    /// The least or the greatest. An item that is not in the list stands as a number that cannot win.
    fn extreme(&self, pair: Pair, list: &Value, span: Span) -> Value {
        let rival = if pair == Pair::Min { Pair::Max } else { Pair::Min };
        let ends = list.entries().flat_map(|it| <[i64; 2]>::from(it.value.term().bounds()));
        let worst = ends.reduce(|a, b| rival.apply(a, b)).unwrap_or(0);
        let terms = list.entries().map(|it| Some(or_else(it, worst)));
        let best = terms.tree_reduce(|a, b| Term::pair(pair, a?, b?)).flatten();
        let has_any = Term::any(list.entries().map(|it| it.when));
        if has_any.known() == Some(1)
            && let Some(best) = best
        {
            return Value::One(Sort::Number, best);
        }
        let empty = self.fault(span, "this list is empty, so it has no least or greatest".into());
        let empty = empty.term();
        Value::One(Sort::Number, Term::choose(has_any, best.unwrap_or(empty.clone()), empty))
    }

    fn distinct(&mut self, list: &Value, span: Span) -> Result<Term> {
        if list.entries().all(|it| it.when.known() == Some(1) && matches!(it.value, Value::One(..)))
        {
            return Ok(Term::distinct(list.entries().map(|it| it.value.term()).collect()));
        }
        self.reserve(list.len().saturating_pow(2) / 2, span)?;
        let pairs = list.entries().tuple_combinations();
        let differ = |(a, b): (Entry, Entry)| {
            Ok(a.when.and(b.when).implies(self.same(a.value, b.value, span)?.not()))
        };
        pairs.map(differ).collect::<Result<Vec<_>>>().map(Term::all)
    }
}
