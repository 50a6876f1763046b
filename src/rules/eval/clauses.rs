//! Goes through the bindings of `for`s and `if`s.

use super::Evaluator;
use crate::protocol::Result;
use crate::rules::syntax::{Clause, Expr, Plain};
use crate::rules::term::Term;
use crate::rules::value::{Entry, Value};

/// Takes the term that says if a binding counts.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>, &Term) -> Result<()>;

impl<'a> Evaluator<'a> {
    /// Runs `visit` for each binding of the clauses' names.
    #[inline]
    pub(super) fn each(
        &mut self,
        clauses: &[Clause],
        when: &Term,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        if when.known() == Some(0) {
            return Ok(());
        }
        match clauses.split_first() {
            None => visit(self, when),
            Some((Clause::If(condition), rest)) => self.each_if(condition, rest, when, visit),
            Some((Clause::For(_, list), rest)) => self.each_of(list, rest, when, visit),
        }
    }

    fn each_if(
        &mut self,
        condition: &Expr,
        rest: &[Clause],
        when: &Term,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        let condition = self.term(condition)?;
        self.each(rest, &when.and(condition), visit)
    }

    fn each_of(
        &mut self,
        list: &Expr,
        rest: &[Clause],
        when: &Term,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        let items = self.value(list)?;
        self.spend(items.len(), list.span)?;
        self.depth += 1;
        let filter = match rest.first() {
            Some(Clause::If(filter)) => filter.plain(self.program),
            _ => None,
        };
        let mut sifted = std::mem::take(&mut self.sifted);
        if let Some(sort) = filter.and_then(|filter| self.sift(&items, filter, &mut sifted)) {
            let entry =
                |&item: &i64| Entry { when: Term::Known(1), value: Value::known(sort, item) };
            self.bind_each(sifted.iter().map(entry), filter, rest, when, visit)?;
            self.sifted = sifted;
        } else {
            self.sifted = sifted;
            self.bind_each(items.entries(), filter, rest, when, visit)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// `filter` is the first of the other clauses, if that is a plain `if`.
    #[inline]
    fn bind_each(
        &mut self,
        entries: impl Iterator<Item = Entry>,
        filter: Option<&Plain>,
        rest: &[Clause],
        when: &Term,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        for entry in entries {
            self.budget.spend(1)?;
            self.stack.push(entry.value);
            match (entry.when, filter.and_then(|it| self.work_out(it))) {
                (Term::Known(1), Some(0)) => {}
                (Term::Known(1), Some(_)) => self.each(&rest[1..], when, visit)?,
                (Term::Known(1), None) => self.each(rest, when, visit)?,
                (is_listed, _) => self.each(rest, &when.and(is_listed), visit)?,
            }
            self.stack.pop();
        }
        Ok(())
    }
}
