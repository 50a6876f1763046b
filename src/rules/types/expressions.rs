//! The type of each form of expression.

use std::rc::Rc;

use super::{Checker, Signature, Type, Typed};
use crate::rules::syntax::{Clause, Declared, Expr, Form, Meaning, Operator, Role, Span};
use crate::wording::counted;

/// With every `let` written out: the deepest that expressions may nest, and the most to check.
const MAX_DEPTH: usize = 150;
const MAX_STEPS: usize = 2_000_000;

impl Checker<'_> {
    pub fn want(&mut self, expr: &Expr, wanted: &Type) -> Typed {
        let found = self.expr(expr);
        self.must_be(expr.span, found, wanted)
    }

    pub fn must_be(&mut self, span: Span, found: Typed, wanted: &Type) -> Typed {
        if found.of.is_like(wanted) {
            return found;
        }
        let hint = match (&found.of, wanted) {
            (Type::Truth, Type::Number) => {
                "to count what is true, use `count`, or `if c then 1 else 0`"
            }
            (Type::Number | Type::Symbol(_), Type::Truth) => {
                "compare it with something, as in `x = 1`"
            }
            (Type::Spot(_), Type::Number) => {
                "use `row(c)` or `col(c)`, or a value there, as in `x[c]`"
            }
            (Type::List(_), Type::Truth) => "use `all` or `any`",
            (Type::List(_), Type::Number) => "use `sum`, `count`, `min` or `max`",
            (Type::Number, Type::List(_)) => "write a range, as in `1..n`",
            _ => "",
        };
        self.fail(
            span,
            format!("{} is {}, but {wanted} is needed here", self.quote(span), found.of),
            hint,
        )
    }

    /// Checks something with the names of some clauses bound.
    pub fn within(&mut self, clauses: &[Clause], inside: impl FnOnce(&mut Self) -> Typed) -> Typed {
        let outer = self.locals.len();
        let mut varies = false;
        let may_filter = std::mem::take(&mut self.may_filter);
        self.depth += clauses.len();
        for clause in clauses {
            match clause {
                Clause::For(_, list) => {
                    let list = self.want(list, &Type::Any.list());
                    self.locals.push(Typed { of: list.of.item(), ..list });
                    varies |= list.varies;
                }
                Clause::If(condition) if self.want(condition, &Type::Truth).varies => {
                    if self.program.has(Role::Find) && !may_filter {
                        let hint = "put the condition in the rule, with `implies`; in a `count` or an `any`, with `and`. \
                                    The cells of a `group` or of a `sight` depend on a `find` too";
                        self.fail(condition.span, "an `if` filter may not read a `find`", hint);
                    }
                    varies = true;
                }
                Clause::If(_) => {}
            }
        }
        let found = inside(self);
        self.locals.truncate(outer);
        self.depth -= clauses.len();
        Typed { varies: varies | found.varies, ..found }
    }

    pub fn expr(&mut self, expr: &Expr) -> Typed {
        self.steps += 1;
        if !self.may_go_on() {
            return Typed { of: Type::Any, varies: false };
        }
        if self.depth >= MAX_DEPTH || self.steps > MAX_STEPS {
            return self.fail(
                expr.span,
                "with each `let` written out, this is too deep or too large",
                "use fewer `let`s inside each other",
            );
        }
        self.depth += 1;
        let typed = self.form(expr);
        self.depth -= 1;
        typed
    }

    fn form(&mut self, expr: &Expr) -> Typed {
        let fixed = |of| Typed { of, varies: false };
        match &expr.form {
            Form::Number(_) => fixed(Type::Number),
            Form::Truth(_) => fixed(Type::Truth),
            Form::Name(Meaning::Unknown) => fixed(Type::Any),
            Form::Name(Meaning::Local(place)) => match self.locals[*place].of {
                Type::Layer(item) => self.element(item, expr.span, &[]),
                _ => self.locals[*place].clone(),
            },
            Form::Name(Meaning::Symbol(symbol)) => fixed(Type::Symbol(Rc::new([*symbol].into()))),
            Form::Name(Meaning::Word(word)) => self.word(*word, expr.span, None),
            Form::Name(Meaning::Item(item)) => self.element(*item, expr.span, &[]),
            Form::Index(name, indices) => match (self.variable_named(name), &name.form) {
                (Some(item), _) => self.element(item, name.span, indices),
                // A `let` is first checked with arguments that may be anything.
                (_, Form::Name(Meaning::Local(place))) if self.locals[*place].of == Type::Any => {
                    for index in indices {
                        self.expr(index);
                    }
                    fixed(Type::Any)
                }
                _ => self.misused(
                    name,
                    "takes no index",
                    "only a `given`, a `find` or a `state` does; to call a `let`, use ( )",
                ),
            },
            Form::Call(name, arguments) => match name.form {
                Form::Name(Meaning::Word(word)) => self.word(word, name.span, Some(arguments)),
                Form::Name(Meaning::Item(item))
                    if matches!(self.program.items[item].form, Declared::Let(..)) =>
                {
                    let arguments = arguments.iter().map(|it| self.argument(it)).collect();
                    self.expand(item, arguments, name.span)
                }
                _ => self.misused(
                    name,
                    "cannot be called",
                    "for a variable's value at an index, use [ ]",
                ),
            },
            Form::List(items) => self.alike(items, Type::clone).map(Type::list),
            Form::Union(parts) => match self.alike(parts, Type::item) {
                Typed { of: Type::List(_), .. } => {
                    self.fail(expr.span, "a type's values cannot be lists", "")
                }
                typed => typed.map(Type::list),
            },
            Form::Each(body, clauses) => {
                self.within(clauses, |this| this.expr(body)).map(Type::list)
            }
            Form::Not(inner) => self.want(inner, &Type::Truth),
            Form::Minus(inner) => self.want(inner, &Type::Number),
            Form::If(parts) => {
                let varies = self.want(&parts[0], &Type::Truth).varies;
                let typed = self.alike(&parts[1..], Type::clone);
                Typed { varies: varies | typed.varies, ..typed }
            }
            Form::Chain(first, rest) => self.chain(first, rest),
        }
    }

    /// The variable that a name stands for, by itself or as a `let`'s argument.
    fn variable_named(&self, name: &Expr) -> Option<usize> {
        match name.form {
            Form::Name(Meaning::Item(item)) => self.program.variable(item).map(|_| item),
            Form::Name(Meaning::Local(place)) => match self.locals[place].of {
                Type::Layer(item) => Some(item),
                _ => None,
            },
            _ => None,
        }
    }

    /// The type of an argument, which may be the bare name of a variable that has an index.
    pub fn argument(&mut self, expr: &Expr) -> Typed {
        let has_index =
            |&item: &usize| self.declared.get(item).is_some_and(|it| !it.indices.is_empty());
        match self.variable_named(expr).filter(has_index) {
            Some(item) => Typed { of: Type::Layer(item), varies: self.varies(item) },
            None => self.expr(expr),
        }
    }

    fn varies(&self, item: usize) -> bool {
        self.program.variable(item).is_some_and(|it| matches!(it.role, Role::Find | Role::State))
    }

    fn misused(&mut self, name: &Expr, what: &str, hint: &str) -> Typed {
        match name.form {
            Form::Name(Meaning::Unknown) => self.expr(name),
            _ => self.fail(name.span, format!("{} {what}", self.quote(name.span)), hint),
        }
    }

    /// The type of some values that must be of one sort.
    pub fn alike(&mut self, parts: &[Expr], view: fn(&Type) -> Type) -> Typed {
        let mut all = Typed { of: Type::Any, varies: false };
        for part in parts {
            let Typed { of, varies } = self.expr(part);
            if !all.of.is_like(&view(&of)) {
                let message = format!(
                    "{} is {}, but what comes before it is {}",
                    self.quote(part.span),
                    view(&of),
                    all.of
                );
                return self.fail(
                    part.span,
                    message,
                    "to have names and numbers on one grid, use two layers",
                );
            }
            self.steps += all.of.widen(&view(&of));
            all.varies |= varies;
        }
        all
    }

    /// The type of an item's value at some indices.
    pub fn element(&mut self, item: usize, name: Span, indices: &[Expr]) -> Typed {
        if let Declared::Let(..) = self.program.items[item].form {
            return self.expand(item, vec![], name);
        }
        let Some(Signature { indices: wanted, values }) = self.declared.get(item).cloned() else {
            let message = format!("{} is used before it is declared", self.quote(name));
            return self.fail(name, message, "move its declaration up");
        };
        let Some(variable) = self.program.variable(item) else {
            return Typed { of: values.list(), varies: false };
        };
        if variable.role == Role::Clue
            && indices.is_empty()
            && let [spots] = &wanted[..]
        {
            return Typed { of: spots.clone().list(), varies: false };
        }
        if indices.len() != wanted.len() {
            return self.wrong_indices(name, wanted.len());
        }
        let mut varies = self.varies(item);
        for (index, wanted) in indices.iter().zip(&wanted) {
            let found = self.expr(index);
            self.must_fit(index.span, &found.of, wanted, name);
            varies |= found.varies;
        }
        Typed { of: values, varies }
    }

    /// Reports a variable that does not have the `wanted` number of indices.
    fn wrong_indices(&mut self, name: Span, wanted: usize) -> Typed {
        let text = self.program.text(name);
        let takes = match wanted {
            0 => "no index".into(),
            1 => "an index".into(),
            _ => format!("{wanted} indices"),
        };
        let hint = if wanted == 0 {
            format!("write just `{text}`")
        } else {
            let indices = ["i", "j", "k", "…"].into_iter().take(wanted);
            format!("write `{text}[{}]`", itertools::join(indices, ", "))
        };
        self.fail(name, format!("`{text}` takes {takes}"), &hint)
    }

    pub fn expand(&mut self, item: usize, arguments: Vec<Typed>, at: Span) -> Typed {
        let Declared::Let(parameters, body) = &self.program.items[item].form else {
            unreachable!("only a `let` is expanded")
        };
        if arguments.len() != parameters.len() {
            let wanted = counted(parameters.len(), "argument");
            return self.fail(
                at,
                format!("{} takes {wanted}, not {}", self.quote(at), arguments.len()),
                "",
            );
        }
        if self.calls.iter().any(|&(called, _)| called == item) {
            return self.fail(
                at,
                format!("{} is defined in terms of itself", self.quote(at)),
                "a `let` is an abbreviation, and cannot recurse; use `all`, `any` or `sum`",
            );
        }
        let key = (item, arguments.clone());
        if let Some(known) = self.known_calls.get(&key) {
            return known.clone();
        }
        let outer = std::mem::replace(&mut self.locals, arguments);
        self.calls.push((item, at));
        let typed = self.expr(body);
        self.calls.pop();
        self.locals = outer;
        self.known_calls.insert(key, typed.clone());
        typed
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Typed {
        use Operator::*;
        let (operator, second) = &rest[0];
        let (operands, result) = match operator {
            Implies | Or | And => (Type::Truth, Type::Truth),
            Add | Subtract | Multiply | Divide | Remainder => (Type::Number, Type::Number),
            Range => (Type::Number, Type::Number.list()),
            _ => return self.comparison(first, *operator, second),
        };
        let mut varies = self.want(first, &operands).varies;
        for (_, part) in rest {
            varies |= self.want(part, &operands).varies;
        }
        Typed { of: result, varies }
    }

    fn comparison(&mut self, left: &Expr, operator: Operator, right: &Expr) -> Typed {
        let a = self.expr(left);
        let is_in = operator == Operator::In;
        let b = if is_in {
            self.want(right, &Type::Any.list()).map(|it| it.item())
        } else {
            self.expr(right)
        };
        let variable = |expr: &Expr| expr.item().filter(|&it| self.program.variable(it).is_some());
        let is_order = !is_in && !matches!(operator, Operator::Equal | Operator::Unequal);
        let sort = if a.of == Type::Any { &b.of } else { &a.of };
        let are_apart = matches!((&a.of, &b.of), (Type::Spot(a), Type::Spot(b)) if !a.meets(*b));
        let whole = left.span.to(right.span);
        if !a.of.is_like(&b.of) || are_apart {
            let left_words = self.quote(left.span);
            let right_words = self.quote(right.span);
            let each = if is_in { "each item of " } else { "" };
            let message = format!("{left_words} is {}, but {each}{right_words} is {}", a.of, b.of);
            self.fail(right.span, message, "");
        } else if is_order && matches!(sort, Type::List(_) | Type::Truth) {
            self.fail(whole, format!("{} has no order", a.of), "use = or !=");
        } else if is_order && matches!(sort, Type::Symbol(_)) && self.program.ranks.is_none() {
            let message = "the file's types list some values in different orders";
            self.fail(whole, message, "list them in one order, to compare them");
        } else if variable(left).is_some() {
            self.must_fit(right.span, &b.of, &a.of, left.span);
        } else if variable(right).is_some() {
            self.must_fit(left.span, &a.of, &b.of, right.span);
        }
        Typed { of: Type::Truth, varies: a.varies | b.varies }
    }
}

impl Typed {
    pub fn map(self, change: impl FnOnce(Type) -> Type) -> Self {
        Self { of: change(self.of), ..self }
    }
}
