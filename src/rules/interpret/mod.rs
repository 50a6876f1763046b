//! Runs a file's rules and moves directly on values, to check an answer.
//!
//! It shares the syntax tree, the puzzle's data and the board's geometry with the solver, and nothing that
//! gives a rule its meaning. So a slip in one shows as a disagreement with the other.

mod blame;
mod connectivity;
mod datum;
mod operators;
mod statements;
mod trials;
mod words;

use std::rc::Rc;

use hashbrown::HashMap;

use super::instance::Instance;
use super::syntax::{Clause, Declared, Expr, Form, Meaning, Program, Role, Span, Variable};
use super::term::{Fault, FaultKind, Slot};
use super::value::Sort;
use crate::board::Spot;
use crate::budget::Budget;
use crate::protocol::Result;
use datum::{Datum, Trouble};
pub(super) use statements::{
    Made, breach, broken, first_breach, idle_borders, is_any_broken, moves, the_rule,
};

use trials::Focus;
pub(super) use trials::{Trial, faults, try_clues};

const MAX_STEPS: usize = 50_000_000;
const MAX_DEPTH: usize = 200;

/// Gives a datum's number, or leaves the function with its trouble.
macro_rules! sound {
    ($outcome:expr) => {
        match $outcome {
            Ok(value) => value,
            Err(trouble) => return Ok(Datum::Trouble(trouble)),
        }
    };
}
use sound;

/// By cell, its group.
type Groups = Vec<Rc<[Datum]>>;

/// A `let`, and what tells each of its arguments from any other.
type Call = (usize, Vec<(i64, i64)>);

struct Interpreter<'a> {
    program: &'a Program,
    instance: &'a Instance,
    slots: &'a [Option<i64>],
    /// The values of bound names. Those of the innermost `let` start at `base`.
    stack: Vec<Datum>,
    base: usize,
    /// Where the file calls the prelude, while that is being run.
    call_site: Option<Span>,
    /// What the case in hand has looked at.
    read: Vec<Slot>,
    blamed: Vec<Spot>,
    /// What is wrong with its lines or groups, if something is.
    flaw: Option<String>,
    /// How often anything has been read of the answer.
    looks: usize,
    /// The lists that `let`s have given for plain arguments without looking at the answer.
    lists: HashMap<Call, Datum>,
    /// By layer.
    groups: HashMap<usize, Result<Groups, Trouble>>,
    focus: Option<Focus<'a>>,
    /// Whether `any` and `all` stop at the case that decides them, as nobody asks what they read.
    is_hasty: bool,
    depth: usize,
    steps: usize,
    budget: &'a Budget,
}

/// Takes each binding of some clauses' names, or the trouble that kept them from being bound.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Interpreter<'a>, Option<Trouble>) -> Result<()>;

impl<'a> Interpreter<'a> {
    fn new(instance: &'a Instance, slots: &'a [Option<i64>], budget: &'a Budget) -> Self {
        Self {
            program: &instance.program,
            instance,
            slots,
            stack: vec![],
            base: 0,
            call_site: None,
            read: vec![],
            blamed: vec![],
            flaw: None,
            looks: 0,
            lists: HashMap::new(),
            groups: HashMap::new(),
            focus: None,
            is_hasty: false,
            depth: 0,
            steps: 0,
            budget,
        }
    }

    fn site(&self, span: Span) -> Span {
        match self.call_site {
            Some(call) if self.program.is_in_prelude(span) => call,
            _ => span,
        }
    }

    fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            let error =
                self.program.error(self.site(span), "written out in full, this is too large");
            return Err(error
                .hint("use smaller types, or fewer `for`s and `let`s inside each other")
                .into());
        }
        self.budget.spend(steps)
    }

    /// Accounts for a list before it is made.
    fn reserve(&mut self, items: usize, span: Span) -> Result<()> {
        self.spend(items, span)?;
        self.budget.make_room(items * 2 * size_of::<Datum>())
    }

    fn trouble(&self, kind: FaultKind, span: Span, message: impl Into<String>) -> Trouble {
        Trouble::Fault(Rc::new(Fault { span: self.site(span), message: message.into(), kind }))
    }

    fn fault(&self, span: Span, message: impl Into<String>) -> Datum {
        Datum::Trouble(self.trouble(FaultKind::Other, span, message))
    }

    fn one(&mut self, expr: &Expr) -> Result<Result<i64, Trouble>> {
        Ok(self.value(expr)?.one())
    }

    /// The same for a case, unless some trouble has kept its names from being bound.
    fn one_unless(
        &mut self,
        trouble: Option<Trouble>,
        expr: &Expr,
    ) -> Result<Result<i64, Trouble>> {
        match trouble {
            Some(trouble) => Ok(Err(trouble)),
            None => self.one(expr),
        }
    }

    fn values(&mut self, exprs: &[Expr]) -> Result<Vec<Datum>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn value(&mut self, expr: &Expr) -> Result<Datum> {
        self.depth += 1;
        let is_free = matches!(expr.form, Form::Number(_) | Form::Name(Meaning::Local(_)));
        self.spend(if is_free { 0 } else { 1 }, expr.span)?;
        let value = self.form(expr)?;
        self.depth -= 1;
        Ok(value)
    }

    fn form(&mut self, expr: &Expr) -> Result<Datum> {
        let span = expr.span;
        Ok(match &expr.form {
            Form::Number(number) => Datum::number(*number),
            Form::Truth(truth) => Datum::truth(*truth),
            Form::Name(Meaning::Symbol(symbol)) => Datum::One(Sort::Symbol, *symbol as i64),
            Form::Name(Meaning::Local(place)) => match self.stack[self.base + place].clone() {
                Datum::Layer(item) => self.item(item, span, &[])?,
                value => value,
            },
            Form::Name(Meaning::Word(word)) => self.word(*word, span, &[])?,
            Form::Name(Meaning::Item(item)) => self.item(*item, span, &[])?,
            Form::Name(Meaning::Unknown) => unreachable!("names were checked"),
            Form::Index(name, arguments) | Form::Call(name, arguments) => match name.form {
                Form::Name(Meaning::Word(word)) => self.word(word, span, arguments)?,
                _ => {
                    self.item(self.item_named(name).expect("names were checked"), span, arguments)?
                }
            },
            Form::List(items) => Datum::List(self.values(items)?.into()),
            Form::Union(parts) => {
                Datum::List(self.values(parts)?.iter().flat_map(Datum::items).collect())
            }
            Form::Each(body, clauses) => {
                let mut items = vec![];
                self.each(clauses, &mut |this, trouble| {
                    this.budget.make_room_in(&items, 1)?;
                    items.push(match trouble {
                        Some(trouble) => Datum::Doubt(trouble),
                        None => this.value(body)?,
                    });
                    this.spend(1, span)
                })?;
                self.budget.make_room(size_of_val(&items[..]))?;
                Datum::List(items.into())
            }
            Form::Not(inner) => Datum::truth(sound!(self.one(inner)?) == 0),
            Form::Minus(inner) => {
                let number = sound!(self.one(inner)?);
                self.exact(number.checked_neg(), span)?
            }
            Form::If(parts) => {
                let [test, yes, no] = &**parts;
                let holds = sound!(self.one(test)?) == 1;
                self.value(if holds { yes } else { no })?
            }
            Form::Chain(first, rest) => self.chain(first, rest, span)?,
        })
    }

    fn each(&mut self, clauses: &[Clause], visit: Visit<'_, 'a>) -> Result<()> {
        match clauses.split_first() {
            None => visit(self, None),
            Some((Clause::If(condition), rest)) => match self.one(condition)? {
                Ok(0) => Ok(()),
                Ok(_) => self.each(rest, visit),
                Err(trouble) => visit(self, Some(trouble)),
            },
            Some((Clause::For(_, list), rest)) => {
                let items = match self.tried_in(list) {
                    Some(only) => only,
                    None => self.value(list)?,
                };
                self.spend(items.len(), list.span)?;
                for item in items.items() {
                    self.budget.spend(1)?;
                    if let Datum::Doubt(trouble) = item {
                        visit(self, Some(trouble))?;
                        continue;
                    }
                    self.stack.push(item);
                    self.each(rest, visit)?;
                    self.stack.pop();
                }
                Ok(())
            }
        }
    }

    /// The item that a name stands for, by itself or as a `let`'s argument.
    fn item_named(&self, name: &Expr) -> Option<usize> {
        match name.form {
            Form::Name(Meaning::Item(item)) => Some(item),
            Form::Name(Meaning::Local(place)) => match self.stack[self.base + place] {
                Datum::Layer(item) => Some(item),
                _ => None,
            },
            _ => None,
        }
    }

    /// The value of an argument, which may be the bare name of a variable that has an index.
    fn argument(&mut self, expr: &Expr) -> Result<Datum> {
        let has_index =
            |&item: &usize| self.program.variable(item).is_some_and(|it| !it.indices.is_empty());
        match self.item_named(expr).filter(has_index) {
            Some(item) => Ok(Datum::Layer(item)),
            None => self.value(expr),
        }
    }

    fn item(&mut self, item: usize, span: Span, arguments: &[Expr]) -> Result<Datum> {
        let variable = match &self.program.items[item].form {
            Declared::Let(_, body) => return self.call(item, body, span, arguments),
            Declared::Variable(variable) => variable,
            Declared::Type(_) => {
                let values = &self.instance.declared(item).values;
                self.reserve(values.listed_len(), span)?;
                return Ok(match values.listed_len() {
                    0 => Datum::Range(values.sort, values.low, values.high),
                    _ => {
                        Datum::List(values.values().map(|it| Datum::One(values.sort, it)).collect())
                    }
                });
            }
        };
        let shape = self.instance.declared(item);
        Ok(match (variable.role, arguments) {
            (Role::Clue, []) => {
                self.reserve(shape.len() / 8, span)?;
                Datum::spots(shape.clue_spots())
            }
            (Role::Clue, [spot]) => {
                let spot = sound!(self.one(spot)?);
                if let Some(focus) = &mut self.focus {
                    focus.has_read_clue = true;
                }
                self.clue(item, variable, spot, span)
            }
            _ if variable.is_list => {
                Datum::List(shape.data.iter().copied().map(Datum::number).collect())
            }
            _ => {
                let place = sound!(self.place(item, arguments, span)?);
                Datum::One(shape.values.sort, sound!(self.element(item, place)))
            }
        })
    }

    fn call(&mut self, item: usize, body: &Expr, span: Span, arguments: &[Expr]) -> Result<Datum> {
        let values = arguments.iter().map(|it| self.argument(it)).collect::<Result<Vec<_>>>()?;
        let plain = |value: &Datum| match value {
            Datum::One(sort, value) => Some((*sort as i64, *value)),
            Datum::Layer(item) => Some((-1, *item as i64)),
            _ => None,
        };
        let key = values.iter().map(plain).collect::<Option<Vec<_>>>().map(|it| (item, it));
        if let Some(list) = key.as_ref().and_then(|key| self.lists.get(key)) {
            return Ok(list.clone());
        }
        let looks = self.looks;
        let site = Some(self.site(span));
        let outer_site = std::mem::replace(&mut self.call_site, site);
        let outer = std::mem::replace(&mut self.base, self.stack.len());
        self.stack.extend(values);
        let value = self.value(body)?;
        self.stack.truncate(std::mem::replace(&mut self.base, outer));
        self.call_site = outer_site;
        if matches!(value, Datum::List(_))
            && self.looks == looks
            && let Some(key) = key
        {
            self.lists.insert(key, value.clone());
        }
        Ok(value)
    }

    fn clue(&self, item: usize, variable: &Variable, spot: i64, span: Span) -> Datum {
        let shape = self.instance.declared(item);
        let hidden = || {
            Datum::Trouble(self.trouble(FaultKind::Hidden, span, self.instance.hidden(item, spot)))
        };
        let one =
            |value: &Option<i64>| value.map_or_else(hidden, |it| Datum::One(shape.values.sort, it));
        match shape.clue_at(spot) {
            clue if variable.is_mark => Datum::truth(clue.is_some()),
            None => self.fault(span, self.instance.missing(item, spot)),
            Some(clue) if variable.is_list => Datum::List(clue.values.iter().map(one).collect()),
            Some(clue) => one(&clue.values[0]),
        }
    }

    /// The place of some indices in a variable's index order.
    fn place(
        &mut self,
        item: usize,
        indices: &[Expr],
        span: Span,
    ) -> Result<Result<usize, Trouble>> {
        let mut place = Ok(0);
        for (index, domain) in indices.iter().zip(&self.instance.declared(item).indices) {
            let at = self.one(index)?.and_then(|value| {
                domain.place(value).ok_or_else(|| {
                    let shown = self.instance.show(domain.sort, value);
                    self.trouble(
                        FaultKind::Other,
                        span,
                        format!("`{}` has no index {shown}", self.program.name(item)),
                    )
                })
            });
            place = place.and_then(|place| Ok(place * domain.len() + at?));
        }
        Ok(place)
    }

    /// A variable's value, which is noted as read.
    fn element(&mut self, item: usize, place: usize) -> Result<i64, Trouble> {
        if let Some(first) = self.instance.declared(item).first_slot {
            self.looks += 1;
            self.read.push(first + place as Slot);
        }
        self.instance.element(item, place, self.slots).ok_or(Trouble::Unset)
    }
}
