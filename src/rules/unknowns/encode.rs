//! Turns terms into a model's constraints.
//!
//! A test on one or two unknowns becomes a table, whatever its arithmetic. Other numbers get a
//! helper variable with a value for each that they can have.

use std::collections::BTreeMap;
use std::rc::Rc;

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};

use super::groups::{GroupingKey, LayerGroups};
use crate::budget::Budget;
use crate::constraint::propagators::Propagator;
use crate::constraint::{Constraint, Fact, Formula, Model, Var};
use crate::ordered::IndexMap;
use crate::protocol::{Result, Stop};
use crate::rules::instance::Instance;
use crate::rules::syntax::Span;
use crate::rules::term::{Node, Op, Pair, Reads, Slot, Term};

/// The most steps for a table of two unknowns, and the most pairs of values for one operation.
const TABLE_STEPS: usize = 1 << 19;
const MOST_PAIRS: usize = 1 << 20;

/// What is made from each value of a number is taken to need this.
const BYTES_PER_CHOICE: usize = 256;

/// The values that a number can have, each with the fact that says so. Exactly one fact holds.
pub(super) type Choices = Rc<[(i64, Fact)]>;

pub(super) struct Encoder<'i, 'b> {
    pub model: Model<'b>,
    pub instance: &'i Instance,
    pub unknowns: Vec<Var>,
    /// By layer, what is demanded of its groups.
    pub groups: IndexMap<GroupingKey, LayerGroups>,
    pub always: Fact,
    /// Whether the model is one to teach from.
    pub teaches: bool,
    /// By the address of a term, which is kept so that no other gets it.
    numbers: HashMap<*const Node, (Term, Choices)>,
    /// The rule being encoded.
    pub span: Span,
    pub budget: &'b Budget,
}

impl<'i, 'b> Encoder<'i, 'b> {
    /// The model's first variables are the slots.
    pub fn new(instance: &'i Instance, mut model: Model<'b>) -> Self {
        let unknowns = model.vars()[..instance.all_slots().len()].to_vec();
        let budget = model.budget();
        let always = model.always();
        Self {
            model,
            instance,
            unknowns,
            always,
            teaches: false,
            groups: IndexMap::default(),
            numbers: HashMap::new(),
            span: Span(0, 0),
            budget,
        }
    }

    pub fn finish(mut self) -> Result<Model<'b>> {
        self.finish_groups()?;
        self.model.finish().map(|()| self.model)
    }

    pub fn is(&self, slot: Slot, value: i64) -> Option<Fact> {
        self.instance.domain(slot).place(value).map(|place| self.unknowns[slot as usize].is(place))
    }

    pub fn too_large(&self) -> Stop {
        let error = self
            .instance
            .program
            .error(self.span, "the numbers in this rule have too many possible values");
        error.hint("use smaller types, or split the arithmetic with more unknowns").into()
    }

    /// A propagator's clauses.
    pub fn clauses_of(&mut self, propagator: &dyn Propagator) -> Result<Formula> {
        propagator.clauses(&mut self.model).map_err(|stop| match stop {
            Stop::Error(_) => self.too_large(),
            limit => limit,
        })
    }

    /// What makes a whole rule hold.
    pub fn constraints(&mut self, rule: &Term, span: Span) -> Result<Vec<Constraint>> {
        self.span = span;
        if let Some(Op::All(parts)) = rule.op() {
            return parts.iter().map(|it| self.constraints(it, span)).flatten_ok().collect();
        }
        if (self.instance.program.is_pencil || self.teaches)
            && let Some(propagator) = self.propagator(rule, true)?
        {
            let mut constraints = vec![self.clauses_of(&*propagator)?.into()];
            // The deducer can say why a step follows only if it has the propagator too.
            if self.teaches {
                constraints.push(Constraint::stated(propagator));
            }
            return Ok(constraints);
        }
        Ok(vec![self.formula(rule, true)?.into()])
    }

    /// A formula that can be met just when a truth is as `wanted`. It may have helpers that are free
    /// otherwise, so it must not be negated. A fault may count as either.
    pub fn formula(&mut self, term: &Term, wanted: bool) -> Result<Formula> {
        let Some(node) = term.node().filter(|it| !matches!(it.op, Op::Fault(_))) else {
            let is_as_wanted = (term.known() == Some(1)) == wanted;
            return Ok(if is_as_wanted { self.always } else { !self.always }.into());
        };
        if let Some(fact) = self.plain_fact(term) {
            return Ok(if wanted { fact } else { !fact }.into());
        }
        if let Some(table) = self.table(term, node, wanted)? {
            return Ok(table);
        }
        self.budget.spend(4)?;
        self.budget.make_room(node.op.breadth() * 2 * size_of::<Formula>())?;
        match &node.op {
            Op::Not(inner) => self.formula(inner, !wanted),
            Op::All(parts) | Op::Any(parts) => {
                let mut formulas = Vec::with_capacity(parts.len());
                for part in parts.iter() {
                    formulas.push(self.formula(part, wanted)?);
                }
                Ok(if matches!(node.op, Op::All(_)) == wanted {
                    Formula::All(formulas.into())
                } else {
                    Formula::Any(formulas.into())
                })
            }
            Op::Select(index, cases) => {
                let choices = self.choices(index)?;
                let low = index.least();
                let case = |&(value, fact): &(i64, Fact)| {
                    Ok(Formula::any([
                        (!fact).into(),
                        self.formula(&cases[(value - low) as usize], wanted)?,
                    ]))
                };
                choices.iter().map(case).collect::<Result<Vec<_>>>().map(Formula::all)
            }
            Op::Pair(pair, [a, b]) => self.comparison(*pair, a, b, wanted),
            Op::Distinct(parts) => self.distinct(parts, wanted),
            Op::Connected(cells) => self.connected(cells, wanted),
            Op::Lines(lines) => self.lines(lines, wanted),
            Op::Joins(joins) => self.joins(joins, wanted),
            Op::Runs { line, lengths, is_ring } => {
                let runs = self.runs(line, lengths, *is_ring, wanted)?;
                self.clauses_of(&*runs)
            }
            Op::Together(..) => {
                self.fact(term).map(|fact| if wanted { fact } else { !fact }.into())
            }
            Op::Slot(_) | Op::Sum(..) | Op::Fault(_) | Op::Product(_) | Op::Tally(..) => {
                unreachable!("this is no truth, or was dealt with")
            }
        }
    }

    /// The fact that a truth is, if it is one already.
    pub fn plain_fact(&self, term: &Term) -> Option<Fact> {
        match term.op()? {
            Op::Slot(slot) => self.is(*slot, 1),
            Op::Not(inner) => self.plain_fact(inner).map(|it| !it),
            Op::Pair(Pair::Equal, [open, Term::Known(value)] | [Term::Known(value), open]) => {
                match open.op()? {
                    Op::Slot(slot) => Some(self.is(*slot, *value).unwrap_or(!self.always)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn table(&self, term: &Term, node: &Node, wanted: bool) -> Result<Option<Formula>> {
        let domain = |slot| self.instance.domain(slot);
        let is_met =
            |values: &dyn Fn(Slot) -> i64| term.value(&values).is_ok_and(|it| it == 1) == wanted;
        let is_junction = matches!(node.op, Op::All(_) | Op::Any(_) | Op::Not(_));
        match node.reads {
            Reads::One(slot) => {
                self.budget.spend(domain(slot).len().saturating_mul(term.size()))?;
                self.budget.make_room(domain(slot).len() * 2 * size_of::<Formula>())?;
                let met = self.for_each_value(slot, term, |value| is_met(&|_| value))?;
                Ok(Some(Formula::implies_one(&[], self.unknowns[slot as usize], |it| met[it])))
            }
            Reads::Two(a, b)
                if !is_junction
                    && (domain(a).len() * domain(b).len()).saturating_mul(term.size())
                        <= TABLE_STEPS =>
            {
                let width = domain(b).len();
                self.budget.spend(domain(a).len() * width * term.size())?;
                self.budget.make_room(domain(a).len() * width * 2 * size_of::<Formula>())?;
                let pairs = iproduct!(domain(a).values(), domain(b).values());
                let met: Vec<bool> =
                    pairs.map(|(x, y)| is_met(&|slot| if slot == a { x } else { y })).collect();
                Ok(Some(Formula::related(
                    self.unknowns[a as usize],
                    self.unknowns[b as usize],
                    |x, y| met[x * width + y],
                )))
            }
            _ => Ok(None),
        }
    }

    /// What `evaluate` makes of a term for each value of the one slot that it reads.
    fn for_each_value<T>(
        &self,
        slot: Slot,
        term: &Term,
        evaluate: impl Fn(i64) -> T,
    ) -> Result<Vec<T>> {
        let between_looks = TABLE_STEPS / term.size() + 1;
        let mut results = vec![];
        for (value, done) in self.instance.domain(slot).values().zip(1..) {
            results.push(evaluate(value));
            if done % between_looks == 0 {
                self.budget.look()?;
            }
        }
        Ok(results)
    }

    /// A fact that holds just when a truth does.
    pub fn fact(&mut self, term: &Term) -> Result<Fact> {
        if let Some(fact) = self.plain_fact(term) {
            return Ok(fact);
        }
        if let Some(Op::Together(grouping, cells)) = term.op() {
            return self.together(grouping, *cells);
        }
        let holds = self.choices(term)?.iter().copied().find(|&(value, _)| value == 1);
        Ok(holds.map_or(!self.always, |(_, fact)| fact))
    }

    pub fn choices(&mut self, term: &Term) -> Result<Choices> {
        let Term::Open(node) = term else { return Ok([(term.least(), self.always)].into()) };
        if !matches!(node.op, Op::Slot(_))
            && let Some(fact) = self.plain_fact(term)
        {
            return Ok([(0, !fact), (1, fact)].into());
        }
        if let Some((_, known)) = self.numbers.get(&Rc::as_ptr(node)) {
            self.budget.make_room(known.len() * BYTES_PER_CHOICE)?;
            return Ok(known.clone());
        }
        if let Reads::One(slot) = node.reads {
            self.budget.make_room(self.instance.domain(slot).len() * BYTES_PER_CHOICE)?;
        }
        let mut choices = self.new_choices(term, node)?;
        if let [(only, _)] = choices[..] {
            choices = [(only, self.always)].into();
        }
        self.numbers.insert(Rc::as_ptr(node), (term.clone(), choices.clone()));
        Ok(choices)
    }

    /// `node` is the term's.
    fn new_choices(&mut self, term: &Term, node: &Node) -> Result<Choices> {
        Ok(match (&node.op, node.reads) {
            (Op::Slot(slot), _) => {
                let var = self.unknowns[*slot as usize];
                self.instance
                    .domain(*slot)
                    .values()
                    .enumerate()
                    .map(|(place, value)| (value, var.is(place)))
                    .collect()
            }
            (Op::Fault(_), _) => [(node.low, self.always)].into(),
            (_, Reads::One(slot)) => {
                let var = self.unknowns[slot as usize];
                let domain = self.instance.domain(slot);
                self.budget.spend(domain.len().saturating_mul(term.size()))?;
                let result = |value| term.value(&|_| value).unwrap_or(node.low);
                let results = self.for_each_value(slot, term, result)?;
                let way = |place| (results[place], [var.is(place), self.always]);
                self.helper(var.values().map(way).collect())?
            }
            (Op::Select(index, cases), _) => {
                let mut ways = vec![];
                for &(value, fact) in self.choices(index)?.iter() {
                    let case = self.choices(&cases[(value - index.least()) as usize])?;
                    ways.extend(
                        case.iter().map(|&(value, inner)| {
                            (value.clamp(node.low, node.high), [fact, inner])
                        }),
                    );
                    if ways.len() > MOST_PAIRS {
                        return Err(self.too_large());
                    }
                }
                self.helper(ways)?
            }
            (Op::Together(grouping, cells), _) => {
                let fact = self.together(grouping, *cells)?;
                [(0, !fact), (1, fact)].into()
            }
            (Op::Tally(grouping, cell, weights), _) => {
                self.tally(grouping, *cell, weights, node.low..=node.high)?
            }
            (Op::Product(parts), _) => {
                let mut product: Choices = [(1, self.always)].into();
                for part in parts {
                    let part = self.choices(part)?;
                    product = self.combined(&product, &part, |a, b| a * b)?;
                }
                product
            }
            (Op::Sum(constant, parts), _) => {
                let mut sum: Choices = [(*constant, self.always)].into();
                for (factor, part) in parts {
                    let part = self.choices(part)?;
                    sum = self.combined(&sum, &part, |a, b| a + factor * b)?;
                }
                sum
            }
            (Op::Pair(pair, [a, b]), _) if !matches!(pair, Pair::Equal | Pair::Less) => {
                let a = self.choices(a)?;
                let b = self.choices(b)?;
                self.combined(&a, &b, |a, b| pair.apply(a, b))?
            }
            _ => {
                let fact = self.model.flag();
                for (wanted, unless) in [(true, !fact), (false, fact)] {
                    let formula = self.formula(term, wanted)?;
                    self.model.define_one(Formula::any([unless.into(), formula]))?;
                }
                [(0, !fact), (1, fact)]
                    .into_iter()
                    .filter(|(value, _)| (node.low..=node.high).contains(value))
                    .collect()
            }
        })
    }

    fn combined(
        &mut self,
        a: &Choices,
        b: &Choices,
        apply: impl Fn(i64, i64) -> i64,
    ) -> Result<Choices> {
        if a.len() * b.len() > MOST_PAIRS {
            return Err(self.too_large());
        }
        self.budget.make_room(a.len() * b.len() * size_of::<(i64, [Fact; 2])>())?;
        let way = |(&(a, has_a), &(b, has_b))| (apply(a, b), [has_a, has_b]);
        self.helper(iproduct!(a.iter(), b.iter()).map(way).collect())
    }

    /// A number that has a value when both facts of one of its ways hold. Just one way ever does.
    fn helper(&mut self, ways: Vec<(i64, [Fact; 2])>) -> Result<Choices> {
        self.budget.spend(4 * ways.len())?;
        self.budget.make_room(ways.len() * BYTES_PER_CHOICE / 2)?;
        let mut by_value = BTreeMap::<i64, Vec<[Fact; 2]>>::new();
        for (value, facts) in ways {
            by_value.entry(value).or_default().push(facts);
        }
        let always = self.always;
        let alone = |ways: &Vec<[Fact; 2]>| match ways[..] {
            [[fact, other]] | [[other, fact]] if other == always => Some(fact),
            _ => None,
        };
        if let Some(renamed) =
            by_value.iter().map(|(&value, ways)| Some((value, alone(ways)?))).collect()
        {
            return Ok(renamed);
        }
        let var = self.model.helper(by_value.len());
        for (place, ways) in by_value.values().enumerate() {
            for &[a, b] in ways {
                self.model.define_one(Formula::any([!a, !b, var.is(place)]))?;
            }
            for side in [0, 1] {
                self.model.define_one(Formula::any(
                    ways.iter().map(|way| way[side]).chain([!var.is(place)]),
                ))?;
            }
        }
        Ok(by_value.keys().enumerate().map(|(place, &value)| (value, var.is(place))).collect())
    }
}
