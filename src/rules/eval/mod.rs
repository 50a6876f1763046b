//! Runs a file's expressions. What is known is worked out, and what is not becomes a term; so with
//! every slot known this is a plain evaluator, which `check` uses.

mod aggregates;
mod cases;
mod grid;
mod operators;
mod plain;
mod statements;

use super::instance::Instance;
use super::syntax::{Clause, Declared, Expr, Form, Meaning, Program, Span};
use super::term::{Fault, Op, Slot, TRUE, Term};
use super::value::{Entry, Sort, Value};
use crate::budget::{Budget, Lease};
use crate::protocol::Result;
pub(super) use statements::Action;

/// The most steps of one expansion, and the deepest and largest term that it may make.
const MAX_STEPS: usize = 50_000_000;
const MAX_DEPTH: u32 = 200;
const MAX_SIZE: u32 = 5_000_000;

/// What an item of a list, or a term, is taken to need.
const BYTES_PER_TERM: usize = 144;

pub(super) struct Evaluator<'a> {
    program: &'a Program,
    instance: &'a Instance,
    slots: Vec<Term>,
    /// The values of bound names. Those of the innermost `let` start at `base`.
    stack: Vec<Value>,
    base: usize,
    depth: u32,
    steps: usize,
    /// If it is set, the slots that have been read.
    pub read: Option<Vec<Slot>>,
    budget: &'a Budget,
    lease: Lease<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(instance: &'a Instance, slots: Vec<Term>, budget: &'a Budget) -> Self {
        let (program, lease) = (&*instance.program, budget.lease());
        Self {
            program,
            instance,
            slots,
            stack: vec![],
            base: 0,
            depth: 0,
            steps: 0,
            read: None,
            budget,
            lease,
        }
    }

    /// One for which no slot's value is known.
    pub fn open(instance: &'a Instance, budget: &'a Budget) -> Result<Self> {
        let mut this = Self::new(instance, vec![], budget);
        this.lease.grow(instance.slots().len() * BYTES_PER_TERM)?;
        let open = |slot| Term::slot(slot, (instance.domain(slot).low, instance.domain(slot).high));
        this.slots = instance.slots().map(open).collect();
        Ok(this)
    }

    #[inline]
    fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return Err(self.too_large(span));
        }
        self.budget.spend(steps)
    }

    /// Accounts for a list or a table before it is made.
    fn reserve(&mut self, items: usize, span: Span) -> Result<()> {
        self.spend(items.saturating_mul(8), span)?;
        self.budget.make_room(items * BYTES_PER_TERM)
    }

    /// A sum or a junction copies in the parts of those that it is made from.
    fn make_room_to_join(&self, terms: impl Iterator<Item = Term>) -> Result<()> {
        let parts: usize = terms.map(|it| it.op().map_or(0, Op::breadth)).sum();
        self.budget.make_room(parts * 2 * size_of::<(i64, Term)>())
    }

    #[cold]
    fn too_large(&self, span: Span) -> crate::protocol::Stop {
        let hint = "use smaller types, or fewer `for`s and `let`s inside each other";
        self.program.error(span, "written out in full, this is too large").hint(hint).into()
    }

    fn fault(&self, span: Span, message: String) -> Value {
        Value::One(Sort::Number, Term::failing(Fault { span, message, is_off_board: false }))
    }

    pub fn term(&mut self, expr: &Expr) -> Result<Term> {
        self.value(expr).map(Value::term)
    }

    /// A value that depends on no slot.
    pub fn known(&mut self, expr: &Expr) -> Result<i64> {
        let term = self.term(expr)?;
        term.value(&|_| 0).map_err(|fault| self.instance.error(fault))
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        match expr.form {
            Form::Number(number) => return Ok(Value::known(Sort::Number, number)),
            Form::Name(Meaning::Local(place)) => return Ok(self.stack[self.base + place].clone()),
            Form::Name(Meaning::Symbol(symbol)) => {
                return Ok(Value::known(Sort::Symbol, symbol as i64));
            }
            _ => self.spend(1, expr.span)?,
        }
        self.depth += 1;
        let value = if self.depth > MAX_DEPTH {
            Err(self.too_large(expr.span))
        } else {
            self.compound(expr)
        }?;
        self.depth -= 1;
        if let Value::One(_, Term::Open(node)) = &value
            && node.depth > 1
        {
            self.lease.grow(BYTES_PER_TERM)?;
            self.spend(4, expr.span)?;
            if node.depth > MAX_DEPTH || node.size > MAX_SIZE {
                return Err(self.too_large(expr.span));
            }
        }
        Ok(value)
    }

    fn compound(&mut self, expr: &Expr) -> Result<Value> {
        Ok(match &expr.form {
            Form::Truth(truth) => Value::known(Sort::Truth, (*truth).into()),
            Form::Name(Meaning::Word(word)) => self.word(*word, expr.span, &[])?,
            Form::Name(Meaning::Item(item)) => self.item(*item, expr.span, &[])?,
            Form::Index(name, arguments) | Form::Call(name, arguments) => match name.form {
                Form::Name(Meaning::Word(word)) => self.word(word, expr.span, arguments)?,
                _ => self.item(name.item().expect("names were checked"), expr.span, arguments)?,
            },
            Form::List(items) => {
                Value::list(items.iter().map(|it| self.value(it)).collect::<Result<Vec<_>>>()?)
            }
            Form::Union(parts) if parts.len() == 1 && !matches!(parts[0].form, Form::Number(_)) => {
                match self.value(&parts[0])? {
                    one @ Value::One(..) => Value::list([one]),
                    list => list,
                }
            }
            Form::Union(parts) => {
                let mut values = vec![];
                for part in parts {
                    match self.value(part)? {
                        one @ Value::One(..) => values.push(one),
                        list => self
                            .reserve(list.len(), part.span)
                            .map(|()| values.extend(list.entries().map(|it| it.value)))?,
                    }
                }
                Value::list(values)
            }
            Form::Each(body, clauses) => {
                let (mut entries, mut lease) = (vec![], self.budget.lease());
                self.each(clauses, &TRUE, &mut |this, when| {
                    this.budget.make_room_in(&entries, 1)?;
                    entries.push(Entry { when: when.clone(), value: this.value(body)? });
                    lease.grow(BYTES_PER_TERM).and(this.spend(4, expr.span))
                })?;
                Value::List(entries.into())
            }
            Form::Not(inner) => Value::One(Sort::Truth, self.term(inner)?.not()),
            Form::Minus(inner) => {
                let negated = Term::sum([(-1, self.term(inner)?)]);
                self.number(negated, expr.span)?
            }
            Form::If(parts) => {
                let condition = self.term(&parts[0])?;
                self.split(condition, expr.span, &mut |this, holds| {
                    this.value(&parts[2 - holds as usize])
                })?
            }
            Form::Chain(first, rest) => self.chain(first, rest, expr.span)?,
            Form::Number(_) | Form::Name(_) => unreachable!("names were checked"),
        })
    }

    /// Runs `visit` for each binding of the clauses' names, with the term that says if it counts.
    fn each(
        &mut self,
        clauses: &[Clause],
        when: &Term,
        visit: &mut dyn FnMut(&mut Self, &Term) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            _ if when.known() == Some(0) => Ok(()),
            None => visit(self, when),
            Some((Clause::If(condition), rest)) => {
                let when = match self.plain(condition) {
                    Some(0) => return Ok(()),
                    Some(_) => when.clone(),
                    None => when.and(self.term(condition)?),
                };
                self.each(rest, &when, visit)
            }
            Some((Clause::For(_, list), rest)) => {
                let items = self.value(list)?;
                self.spend(items.len(), list.span)?;
                self.depth += 1;
                for entry in items.entries() {
                    self.budget.spend(1)?;
                    self.stack.push(entry.value);
                    self.each(rest, &when.and(entry.when), visit)?;
                    self.stack.pop();
                }
                self.depth -= 1;
                Ok(())
            }
        }
    }

    fn item(&mut self, item: usize, span: Span, arguments: &[Expr]) -> Result<Value> {
        match &self.program.items[item].form {
            Declared::Type(_) => {
                let values = &self.instance.declared(item).values;
                self.budget.make_room(values.listed_len() * size_of::<Entry>())?;
                Ok(values.as_list())
            }
            Declared::Let(_, body) => {
                let values =
                    arguments.iter().map(|it| self.value(it)).collect::<Result<Vec<_>>>()?;
                let outer = std::mem::replace(&mut self.base, self.stack.len());
                self.stack.extend(values);
                let value = self.value(body);
                self.stack.truncate(std::mem::replace(&mut self.base, outer));
                value
            }
            Declared::Variable(_) => {
                self.at(item, span, arguments, &mut |this, place| this.element(item, place))
            }
        }
    }

    /// A variable's value, by its place in index order.
    fn element(&mut self, item: usize, place: usize) -> Value {
        let variable = self.instance.declared(item);
        let Some(first) = variable.first_slot else {
            return Value::known(variable.values.sort, variable.data[place]);
        };
        self.read.iter_mut().for_each(|read| read.push(first + place as Slot));
        Value::One(variable.values.sort, self.slots[first as usize + place].clone())
    }

    /// What `at_place` gives for the place of some indices in a variable.
    fn at(
        &mut self,
        item: usize,
        span: Span,
        indices: &[Expr],
        at_place: &mut dyn FnMut(&mut Self, usize) -> Value,
    ) -> Result<Value> {
        if let [index] = indices {
            let index = self.term(index)?;
            return self.descend(item, span, &[index], 0, at_place);
        }
        let indices = indices.iter().map(|it| self.term(it)).collect::<Result<Vec<_>>>()?;
        self.descend(item, span, &indices, 0, at_place)
    }

    fn descend(
        &mut self,
        item: usize,
        span: Span,
        indices: &[Term],
        place: usize,
        at_place: &mut dyn FnMut(&mut Self, usize) -> Value,
    ) -> Result<Value> {
        let Some((index, rest)) = indices.split_first() else { return Ok(at_place(self, place)) };
        let (instance, all) = (self.instance, &self.instance.declared(item).indices);
        let domain = &all[all.len() - indices.len()];
        self.split(index.clone(), span, &mut |this, value| match domain.place(value) {
            Some(next) => this.descend(item, span, rest, place * domain.len() + next, at_place),
            None => Ok(this.fault(
                span,
                format!(
                    "`{}` has no index {}",
                    this.program.name(item),
                    instance.show(domain.sort, value)
                ),
            )),
        })
    }
}
