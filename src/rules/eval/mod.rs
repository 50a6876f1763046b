//! Runs a file's expressions. What is known is worked out, and what is not becomes a term.

mod aggregates;
mod cases;
mod clauses;
mod grid;
mod groups;
mod layers;
mod open;
mod operators;
mod plain;
mod sieve;
mod statements;

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::instance::Instance;
use super::syntax::{Declared, Expr, Form, Geometry, Meaning, Program, Role, Span, Variable};
use super::term::{Fault, FaultKind, Grouping, Op, Slot, TRUE, Term};
use super::value::{Entry, Sort, Value};
use crate::board::Spot;
use crate::budget::{Budget, Lease};
use crate::protocol::Result;
pub(super) use statements::{Action, Assignment, Phrase};

/// The most steps of one expansion, and the deepest and largest term that it may make.
const MAX_STEPS: usize = 50_000_000;
const MAX_DEPTH: u32 = 200;
const MAX_SIZE: u32 = 5_000_000;

/// What an item of a list, or a term, is taken to need.
const BYTES_PER_TERM: usize = 144;

/// The sort and the value of each argument of a call.
type CallKey = SmallVec<[[i64; 2]; 3]>;

pub(super) struct Evaluator<'a> {
    program: &'a Program,
    instance: &'a Instance,
    /// Each slot's term. An open one is made when it is first read.
    slots: Vec<Option<Term>>,
    /// Scratch space.
    sifted: Vec<i64>,
    /// The values of bound names. Those of the innermost `let` start at `base`.
    stack: Vec<Value>,
    base: usize,
    depth: u32,
    steps: usize,
    /// How often a slot has been read.
    slot_reads: usize,
    /// Where the file calls the prelude, while that is being run.
    call_site: Option<Span>,
    /// By item, the lists that a `let` has given for known arguments without reading a slot; or a clue's spots.
    lists: HashMap<usize, HashMap<CallKey, Value>>,
    /// By item, the value of a `let` that has no parameters and reads no slot, once it has been run.
    constants: Vec<Option<(Sort, i64)>>,
    /// The short lists that words about the board have given for their arguments.
    nearby: HashMap<(Geometry, i64, Option<i64>), Value>,
    /// By layer.
    groupings: HashMap<usize, Rc<Grouping>>,
    /// By layer and height, whether its line has been crossed an odd number of times at each point.
    crossings: HashMap<(usize, i64), Vec<Term>>,
    /// By the address of an aggregate's body, what it gives for each cell, if that is always the same.
    weights: HashMap<*const Expr, Arc<[i64]>>,
    budget: &'a Budget,
    lease: Lease<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(instance: &'a Instance, slots: Vec<Term>, budget: &'a Budget) -> Self {
        let program = &*instance.program;
        let lease = budget.lease();
        Self {
            program,
            instance,
            slots: slots.into_iter().map(Some).collect(),
            sifted: vec![],
            stack: vec![],
            base: 0,
            depth: 0,
            steps: 0,
            slot_reads: 0,
            call_site: None,
            lists: HashMap::new(),
            constants: vec![],
            nearby: HashMap::new(),
            groupings: HashMap::new(),
            crossings: HashMap::new(),
            weights: HashMap::new(),
            budget,
            lease,
        }
    }

    /// One for a position, in which each slot has a value.
    pub fn at_position(instance: &'a Instance, slots: &[Option<i64>], budget: &'a Budget) -> Self {
        Self::new(instance, slots.iter().flatten().map(|&it| Term::Known(it)).collect(), budget)
    }

    /// One for which no slot's value is known.
    pub fn open(instance: &'a Instance, budget: &'a Budget) -> Result<Self> {
        let mut this = Self::new(instance, vec![], budget);
        this.lease.grow(instance.all_slots().len() * BYTES_PER_TERM)?;
        this.slots = vec![None; instance.all_slots().len()];
        Ok(this)
    }

    pub fn has_read_slots(&self) -> bool {
        self.slot_reads > 0
    }

    #[inline]
    fn slot(&mut self, slot: Slot) -> Term {
        self.slot_reads += 1;
        let instance = self.instance;
        let open = || Term::slot(slot, (instance.domain(slot).low, instance.domain(slot).high));
        self.slots[slot as usize].get_or_insert_with(open).clone()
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
        self.program
            .error(self.site(span), "written out in full, this is too large")
            .hint(hint)
            .into()
    }

    /// A span or, if that is in the prelude, the call that led there.
    fn site(&self, span: Span) -> Span {
        match self.call_site {
            Some(call) if self.program.is_in_prelude(span) => call,
            _ => span,
        }
    }

    /// The variable that a name stands for, by itself or as a `let`'s argument.
    fn variable_named(&self, name: &Expr) -> Option<usize> {
        match name.form {
            Form::Name(Meaning::Item(item)) => self.program.variable(item).map(|_| item),
            Form::Name(Meaning::Local(place)) => match self.stack[self.base + place] {
                Value::Layer(item) => Some(item),
                _ => None,
            },
            _ => None,
        }
    }

    /// The value of an argument, which may be the bare name of a variable that has an index.
    fn argument(&mut self, expr: &Expr) -> Result<Value> {
        match self.variable_named(expr).filter(|&it| !self.instance.declared(it).indices.is_empty())
        {
            Some(item) => Ok(Value::Layer(item)),
            None => self.value(expr),
        }
    }

    fn fault(&self, span: Span, message: String) -> Value {
        Value::One(
            Sort::Number,
            Term::failing(Fault { span: self.site(span), message, kind: FaultKind::Other }),
        )
    }

    #[inline]
    pub fn term(&mut self, expr: &Expr) -> Result<Term> {
        match self.plain(expr) {
            Some(value) => Ok(Term::Known(value)),
            None => self.run(expr).map(Value::term),
        }
    }

    /// A value that depends on no slot.
    pub fn known(&mut self, expr: &Expr) -> Result<i64> {
        let term = self.term(expr)?;
        if self.instance.has_open_layers && term.known().is_none() && term.fault().is_none() {
            return Err(self.needs_known_clues(expr.span));
        }
        term.value(&|_| 0).map_err(|fault| self.instance.error(fault))
    }

    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        self.plain_value(expr).map_or_else(|| self.run(expr), Ok)
    }

    /// An expression's value, by the usual way.
    fn run(&mut self, expr: &Expr) -> Result<Value> {
        match expr.form {
            Form::Number(number) => return Ok(Value::known(Sort::Number, number)),
            Form::Name(Meaning::Local(place)) => {
                return match self.stack[self.base + place] {
                    Value::Layer(item) => self.item(item, expr.span, &[]),
                    ref value => Ok(value.clone()),
                };
            }
            Form::Name(Meaning::Symbol(symbol)) => {
                return Ok(Value::known(Sort::Symbol, symbol as i64));
            }
            _ => self.spend(1, expr.span)?,
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.too_large(expr.span));
        }
        let value = self.compound(expr)?;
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
                Form::Name(Meaning::Word(word)) => {
                    self.word(word, self.site(expr.span), arguments)?
                }
                _ => {
                    let item = name.item().or_else(|| self.variable_named(name));
                    self.item(item.expect("names were checked"), expr.span, arguments)?
                }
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
                        list => {
                            self.reserve(list.len(), part.span)?;
                            values.extend(list.entries().map(|it| it.value));
                        }
                    }
                }
                Value::list(values)
            }
            Form::Each(body, clauses) => {
                let mut entries = vec![];
                let mut lease = self.budget.lease();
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
                let [test, yes, no] = &**parts;
                let condition = self.term(test)?;
                self.split(condition, expr.span, &mut |this, holds| {
                    this.value(if holds == 1 { yes } else { no })
                })?
            }
            Form::Chain(first, rest) => self.chain(first, rest, expr.span)?,
            Form::Number(_) | Form::Name(_) => unreachable!("names were checked"),
        })
    }

    fn item(&mut self, item: usize, span: Span, arguments: &[Expr]) -> Result<Value> {
        match &self.program.items[item].form {
            Declared::Type(_) => {
                let values = &self.instance.declared(item).values;
                self.budget.make_room(values.listed_len() * size_of::<Entry>())?;
                Ok(values.as_list())
            }
            Declared::Let(_, body) => self.call(item, body, span, arguments),
            Declared::Variable(_) if self.is_open_clue(item) && arguments.is_empty() => {
                self.reserve(self.instance.declared(item).len(), span)?;
                Ok(self.open_clue_spots(item))
            }
            Declared::Variable(variable) if variable.role == Role::Clue && arguments.is_empty() => {
                self.clue_spots(item, span)
            }
            Declared::Variable(variable) if variable.role == Role::Clue => {
                let spot = self.term(&arguments[0])?;
                self.split(spot, span, &mut |this, spot| Ok(this.clue(item, variable, spot, span)))
            }
            Declared::Variable(variable) if variable.is_list => Ok(Value::list(
                self.instance.declared(item).data.iter().map(|&it| Value::known(Sort::Number, it)),
            )),
            Declared::Variable(_) => {
                if let [index] = arguments
                    && let [domain] = &self.instance.declared(item).indices[..]
                    && let Some(place) = self.plain(index).and_then(|it| domain.place(it))
                {
                    return Ok(self.element(item, place));
                }
                self.at(item, span, arguments, &mut |this, place| this.element(item, place))
            }
        }
    }

    fn call(&mut self, item: usize, body: &Expr, span: Span, arguments: &[Expr]) -> Result<Value> {
        let mut values = SmallVec::<[Value; 4]>::new();
        for argument in arguments {
            values.push(self.argument(argument)?);
        }
        let key = |values: &[Value]| -> Option<CallKey> {
            let part = |value: &Value| match value {
                Value::One(sort, term) => Some([*sort as i64, term.known()?]),
                Value::Layer(item) => Some([-1, *item as i64]),
                _ => None,
            };
            values.iter().map(part).collect()
        };
        if let Some(list) = self.lists.get(&item).and_then(|lists| lists.get(&key(&values)?)) {
            return Ok(list.clone());
        }
        let slot_reads = self.slot_reads;
        let site = Some(self.site(span));
        let outer_site = std::mem::replace(&mut self.call_site, site);
        let outer = std::mem::replace(&mut self.base, self.stack.len());
        self.stack.extend(values);
        let value = self.value(body)?;
        if matches!(value, Value::List(_))
            && self.slot_reads == slot_reads
            && let Some(key) = key(&self.stack[self.base..])
        {
            self.lists.entry(item).or_default().insert(key, value.clone());
        }
        if arguments.is_empty()
            && let Value::One(sort, Term::Known(known)) = &value
            && self.slot_reads == slot_reads
        {
            self.constants.resize(self.program.items.len(), None);
            self.constants[item] = Some((*sort, *known));
        }
        self.stack.truncate(std::mem::replace(&mut self.base, outer));
        self.call_site = outer_site;
        Ok(value)
    }

    /// The spots that have a layer's clues. To find them takes a look at the whole board, so that is done once.
    fn clue_spots(&mut self, layer: usize, span: Span) -> Result<Value> {
        if let Some(spots) = self.lists.get(&layer).and_then(|lists| lists.get(&CallKey::new())) {
            return Ok(spots.clone());
        }
        self.reserve(self.instance.declared(layer).len() / 8, span)?;
        let spots = Value::list(self.instance.declared(layer).clue_spots().map(Value::spot));
        self.lists.entry(layer).or_default().insert(CallKey::new(), spots.clone());
        Ok(spots)
    }

    /// A clue's value at a spot. For a mark, that is whether it is there.
    fn clue(&mut self, item: usize, variable: &Variable, spot: i64, span: Span) -> Value {
        let is_open = self.is_open_clue(item);
        if is_open && variable.is_mark {
            return Value::One(Sort::Truth, self.has_open_clue(item, spot as Spot));
        }
        if is_open && let Some(symbol) = self.open_symbol(item, spot as Spot) {
            return symbol;
        }
        let shape = self.instance.declared(item);
        let one = |value: &Option<i64>| match *value {
            Some(value) => Value::known(shape.values.sort, value),
            None => {
                let message = self.instance.hidden(item, spot);
                let fault = Fault { span: self.site(span), message, kind: FaultKind::Hidden };
                Value::One(Sort::Number, Term::failing(fault))
            }
        };
        match shape.clue_at(spot) {
            clue if variable.is_mark => Value::known(Sort::Truth, clue.is_some().into()),
            Some(clue) if variable.is_list => Value::list(clue.values.iter().map(one)),
            Some(clue) => one(&clue.values[0]),
            None if is_open => one(&None),
            None => self.fault(span, self.instance.missing(item, spot)),
        }
    }

    /// A variable's value, by its place in index order.
    #[inline]
    fn element(&mut self, item: usize, place: usize) -> Value {
        let variable = self.instance.declared(item);
        let Some(first) = variable.first_slot else {
            return Value::known(variable.values.sort, variable.data[place]);
        };
        Value::One(variable.values.sort, self.slot(first + place as Slot))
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
        let instance = self.instance;
        let all = &self.instance.declared(item).indices;
        let domain = &all[all.len() - indices.len()];
        self.split(index.clone(), span, &mut |this, value| match domain.place(value) {
            Some(next) => this.descend(item, span, rest, place * domain.len() + next, at_place),
            None => {
                let name = this.program.name(item);
                let index = instance.show(domain.sort, value);
                Ok(this.fault(span, format!("`{name}` has no index {index}")))
            }
        })
    }
}
