//! The types of the built-in names.

use std::rc::Rc;

use super::{Checker, Type, Typed};
use crate::rules::syntax::{DIRECTIONS, Expr, Form, Span, Word};
use crate::wording::counted;

impl Checker<'_> {
    /// `arguments` is `None` for a bare name.
    pub fn word(&mut self, word: Word, name: Span, arguments: Option<&[Expr]>) -> Typed {
        use Type::{Cell, Number, Truth};
        let program = self.program;
        if word.needs_grid() && program.layers.is_empty() && program.size.is_none() {
            let hint = "add `grid x` for a variable `x[Cell]`, or give a size above this, as in `board 8 by 8`";
            return self.fail(name, format!("{} needs a grid", self.quote(name)), hint);
        }
        let direction = Type::Symbol(Rc::new((0..DIRECTIONS.len()).collect()));
        let (wanted, result) = match word {
            Word::All | Word::Any => return self.aggregate(name, arguments, Truth).map(|_| Truth),
            Word::Sum | Word::Min | Word::Max => {
                return self.aggregate(name, arguments, Number).map(|_| Number);
            }
            Word::Count => return self.aggregate(name, arguments, Type::Any).map(|_| Number),
            Word::Distinct => return self.aggregate(name, arguments, Type::Any).map(|_| Truth),
            Word::Connected => return self.connected(name, arguments.unwrap_or_default()),
            Word::Bool => (vec![], Truth.list()),
            Word::Cells => (vec![], Cell.list()),
            Word::Label => (vec![], Type::Label.list()),
            Word::Dir => (vec![], direction.list()),
            Word::Width | Word::Height => (vec![], Number),
            Word::Rows | Word::Columns => (vec![], Cell.list().list()),
            Word::Boxes | Word::Windows => (vec![Number, Number], Cell.list().list()),
            Word::Abs | Word::Sqrt => (vec![Number], Number),
            Word::Row | Word::Col => (vec![Cell], Number),
            Word::Cell => (vec![Number, Number], Cell),
            Word::Neighbours | Word::Touching => (vec![Cell], Cell.list()),
            Word::Step => (vec![Cell, direction], Cell),
            Word::Between => (vec![Cell, Cell], Cell.list()),
        };
        if arguments.map_or(0, <[Expr]>::len) != wanted.len()
            || arguments.is_some() && wanted.is_empty()
        {
            let hint = match wanted.len() {
                0 => "write it without brackets".into(),
                _ => format!("it takes {}", crate::wording::listed(&wanted, "and")),
            };
            return self.fail(
                name,
                format!("{} takes {}", self.quote(name), counted(wanted.len(), "argument")),
                &hint,
            );
        }
        let mut varies = false;
        for (argument, wanted) in arguments.unwrap_or_default().iter().zip(&wanted) {
            if matches!(word, Word::Boxes | Word::Windows) {
                self.fixed(argument, wanted);
            } else {
                let found = self.expr(argument);
                self.must_fit(argument.span, &found.of, wanted, name);
                varies |= found.varies;
            }
        }
        Typed { of: result, varies }
    }

    /// An aggregate takes one list, or its items.
    fn aggregate(&mut self, name: Span, arguments: Option<&[Expr]>, item: Type) -> Typed {
        match arguments.unwrap_or_default() {
            [] => {
                let hint =
                    format!("write `{0}(… for x in S)` or `{0}([a, b])`", self.program.text(name));
                self.fail(name, format!("{} needs a list", self.quote(name)), &hint)
            }
            [Expr { form: Form::Each(body, clauses), .. }] => {
                self.within(clauses, |this| this.want(body, &item))
            }
            [list] => self.want(list, &item.list()),
            items @ [first, ..] => {
                let found = self.alike(items, Type::clone);
                self.must_be(first.span, found, &item)
            }
        }
    }

    fn connected(&mut self, name: Span, arguments: &[Expr]) -> Typed {
        let on_cells =
            |item: &usize| self.declared.get(*item).is_some_and(|it| it.0 == [Type::Cell]);
        let found = match arguments {
            [variable @ Expr { form: Form::Name(_), .. }, value] => {
                variable.item().filter(on_cells).map(|item| (item, variable, value))
            }
            _ => None,
        };
        let Some((item, variable, value)) = found else {
            return self.fail(
                name,
                "`connected` takes a variable over `Cell`, and a value",
                "write `connected(colour, black)`",
            );
        };
        let (found, wanted) = (self.expr(value), self.declared[item].1.clone());
        self.must_fit(value.span, &found.of, &wanted, variable.span);
        let is_given = self
            .program
            .variable(item)
            .is_some_and(|it| it.role == crate::rules::syntax::Role::Given);
        Typed { of: Type::Truth, varies: found.varies || !is_given }
    }
}
