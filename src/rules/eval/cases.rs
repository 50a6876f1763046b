//! Applies any function to a value that is not known, by trying each value that it may have.

use super::Evaluator;
use crate::ordered::IndexMap;
use crate::protocol::Result;
use crate::rules::syntax::Span;
use crate::rules::term::{FALSE, Op, TRUE, Term};
use crate::rules::value::{Entry, Sort, Value};

type Case<'c, 'a> = &'c mut dyn FnMut(&mut Evaluator<'a>, i64) -> Result<Value>;

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn split(&mut self, term: Term, span: Span, case: Case<'_, 'a>) -> Result<Value> {
        match term {
            Term::Known(value) => case(self, value),
            _ if term.fault().is_some() => Ok(Value::One(Sort::Number, term)),
            _ => self.try_each(term, span, case),
        }
    }

    fn try_each(&mut self, term: Term, span: Span, case: Case<'_, 'a>) -> Result<Value> {
        let (low, high) = term.bounds();
        self.reserve(Value::Range(Sort::Number, low, high).len(), span)?;
        let domain = if let Some(Op::Slot(slot)) = term.op() {
            Some(self.instance.domain(*slot))
        } else {
            None
        };
        let is_possible = |value| domain.is_none_or(|it| it.place(value).is_some());
        let mut cases: Vec<Option<Value>> = vec![];
        for value in low..=high {
            cases.push(if is_possible(value) { Some(case(self, value)?) } else { None });
        }
        if cases.iter().flatten().any(|it| !matches!(it, Value::One(..))) {
            self.reserve(
                cases.iter().flatten().map(Value::len).fold(0, usize::saturating_add),
                span,
            )?;
            return Ok(merged(&term, &cases));
        }
        let sound = cases.iter().flatten().find_map(|it| match it {
            Value::One(sort, term) if term.fault().is_none() => {
                Some((*sort, Term::Known(term.least())))
            }
            _ => None,
        });
        let (sort, filler) = sound.unwrap_or((Sort::Number, FALSE));
        let cases = cases.into_iter().map(|it| it.map_or(filler.clone(), Value::term)).collect();
        Ok(Value::One(sort, Term::select(term, cases)))
    }
}

/// One list in which each item says for which of the term's values it is there. An item that is
/// known, and is in several cases, is listed once.
fn merged(term: &Term, cases: &[Option<Value>]) -> Value {
    let mut shared = IndexMap::<(i64, usize), (Value, Vec<Term>)>::default();
    let mut entries = vec![];
    for (list, value) in cases.iter().zip(term.least()..) {
        let is_case = Term::equal(term.clone(), Term::Known(value));
        let mut repeats = hashbrown::HashMap::<i64, usize>::new();
        for Entry { when, value } in list.iter().flat_map(Value::entries) {
            match value {
                Value::One(_, Term::Known(item)) => {
                    let repeat = *repeats.entry(item).and_modify(|it| *it += 1).or_default();
                    let (_, ways) = shared.entry((item, repeat)).or_insert((value, vec![]));
                    ways.push(is_case.and(when));
                }
                _ => entries.push(Entry { when: is_case.and(when), value }),
            }
        }
    }
    shared.sort_keys();
    entries
        .extend(shared.into_values().map(|(value, ways)| Entry { when: Term::any(ways), value }));
    if entries.is_empty() && term.may_fail() {
        entries.push(Entry {
            when: Term::less(term.clone(), term.clone()),
            value: Value::One(Sort::Number, TRUE),
        });
    }
    Value::List(entries.into())
}
