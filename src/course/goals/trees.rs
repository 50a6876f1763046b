//! The goals about arithmetic trees.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

use num_bigint::BigInt;

use super::matching::{Ground, fits};
use super::{Flow, Query};
use crate::budget::Budget;
use crate::kinds::numbers::{
    MAX_NUMBERS, Numbers, Op, Rules, Target, Tree, Value, Variant, integer,
};
use crate::protocol::Result;
use crate::text::term::{Form, Term};

/// `solve(Ops, Numbers, Result, Tree)`
pub(super) fn solve(query: &mut Query<'_>) -> Result<()> {
    let rules = rules(query)?;
    let numbers = numbers(query)?;
    let budget = query.budget;
    let open = &query.arguments[2..];
    if let (Form::Integer, Form::Variable) = (&open[0].form, &open[1].form) {
        let target = Target::One(integer(query.text, open[0].text)?);
        let puzzle = Numbers { numbers, target, rules, distinct: false };
        return puzzle.each_tree(budget, &mut |value, tree| {
            query.found.offer(open, &[Ground::word(value), ground(tree)])
        });
    }
    let shapes = Shapes { ops: &rules.ops, keeps_order: false, budget };
    let leaves: Vec<&BigInt> = numbers.iter().collect();
    let mut offer = |tree: &Tree| match value(tree, &rules) {
        Some(value) => query.found.offer(open, &[Ground::word(value), ground(tree)]),
        None => Ok(Continue(())),
    };
    shapes.each(&leaves, Some(&open[1]), &mut offer).map(drop)
}

/// `tree(Ops, Numbers, Tree)`
pub(super) fn tree(query: &mut Query<'_>) -> Result<()> {
    let rules = rules(query)?;
    let numbers = numbers(query)?;
    let leaves: Vec<&BigInt> = numbers.iter().collect();
    let open = &query.arguments[2..];
    let shapes = Shapes { ops: &rules.ops, keeps_order: true, budget: query.budget };
    shapes
        .each(&leaves, Some(&open[0]), &mut |tree| query.found.offer(open, &[ground(tree)]))
        .map(drop)
}

/// `eval(Tree, Value)`
pub(super) fn eval(query: &mut Query<'_>) -> Result<()> {
    let tree = Tree::from_list(query.text, &query.arguments[0])?;
    let Some(value) = value(&tree, &Rules { variant: Variant::Course, ops: vec![] }) else {
        return Ok(());
    };
    query.found.offer(&query.arguments[1..], &[Ground::word(value)]).map(drop)
}

/// The operators keep the order in which they are given.
fn rules(query: &Query<'_>) -> Result<Rules> {
    let mut ops = vec![];
    for term in query.list(0, "a list of operators")? {
        let op = Op::ALL.into_iter().find(|op| term.word().parse() == Ok(op.symbol()));
        let op = op.ok_or_else(|| query.refuse(term, "one of + - * /"))?;
        if !ops.contains(&op) {
            ops.push(op);
        }
    }
    Ok(Rules { variant: Variant::Course, ops })
}

fn numbers(query: &Query<'_>) -> Result<Vec<BigInt>> {
    let terms = query.list(1, "a list of integers")?;
    if let Some(extra) = terms.get(MAX_NUMBERS) {
        return Err(query.refuse(extra, &format!("at most {MAX_NUMBERS} numbers")));
    }
    terms.iter().map(|term| integer(query.text, term.text)).collect()
}

fn value(tree: &Tree, rules: &Rules) -> Option<Value> {
    match tree {
        Tree::Number(number) => Some((&**number).into()),
        Tree::Apply(op, sides) => {
            rules.apply(*op, &value(&sides[0], rules)?, &value(&sides[1], rules)?)
        }
    }
}

fn ground(tree: &Tree) -> Ground {
    match tree {
        Tree::Number(number) => Ground::word(number),
        Tree::Apply(op, sides) => {
            Ground::List(vec![Ground::word(op.symbol()), ground(&sides[0]), ground(&sides[1])])
        }
    }
}

/// Lists trees by operator, then by the size of the left side, then left, then right.
struct Shapes<'a> {
    ops: &'a [Op],
    keeps_order: bool,
    budget: &'a Budget,
}

impl Shapes<'_> {
    /// Passes on each tree over `leaves` that might match `pattern`.
    fn each(
        &self,
        leaves: &[&BigInt],
        pattern: Option<&Term<'_>>,
        visit: &mut dyn FnMut(&Tree) -> Flow,
    ) -> Flow {
        self.budget.spend(leaves.len())?;
        if let [only] = leaves {
            let may_match = pattern.is_none_or(|it| fits(it, &only.to_string()));
            return if may_match {
                visit(&Tree::number((*only).clone()))
            } else {
                Ok(Continue(()))
            };
        }
        let [op_pattern, left, right] = match pattern.map(|it| &it.form) {
            Some(Form::List(items, _)) => [0, 1, 2].map(|at| items.get(at)),
            Some(Form::Variable) | None => [None; 3],
            _ => return Ok(Continue(())),
        };
        for &op in self
            .ops
            .iter()
            .filter(|op| op_pattern.is_none_or(|it| fits(it, &op.symbol().to_string())))
        {
            let mut part = |first: &[&BigInt], rest: &[&BigInt]| {
                self.each(first, left, &mut |a| {
                    self.each(rest, right, &mut |b| visit(&Tree::apply(op, a.clone(), b.clone())))
                })
            };
            if self.each_parting(leaves, [left, right], &mut part)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// Each way to part the leaves between two sides. Those that a pattern names go to its side.
    fn each_parting(
        &self,
        leaves: &[&BigInt],
        patterns: [Option<&Term<'_>>; 2],
        visit: &mut dyn FnMut(&[&BigInt], &[&BigInt]) -> Flow,
    ) -> Flow {
        let mut free = leaves.to_vec();
        let mut sides = [vec![], vec![]];
        let patterns = if self.keeps_order { [None; 2] } else { patterns };
        for (side, pattern) in sides.iter_mut().zip(patterns) {
            for named in pattern.into_iter().flat_map(integers) {
                let Some(at) = free.iter().position(|it| fits(named, &it.to_string())) else {
                    return Ok(Continue(()));
                };
                side.push(free.remove(at));
            }
        }
        for size in 0..=free.len() {
            let mut seen = HashSet::new();
            let choices = itertools::Itertools::combinations(0..free.len(), size);
            for chosen in choices.take(if self.keeps_order { 1 } else { usize::MAX }) {
                self.budget.spend(leaves.len())?;
                let [mut first, mut rest] = sides.clone();
                for (at, &leaf) in free.iter().enumerate() {
                    if chosen.contains(&at) { first.push(leaf) } else { rest.push(leaf) }
                }
                let is_new = !first.is_empty()
                    && !rest.is_empty()
                    && seen.insert(itertools::sorted(first.clone()).collect::<Vec<_>>());
                if is_new && visit(&first, &rest)?.is_break() {
                    return Ok(Break(()));
                }
            }
        }
        Ok(Continue(()))
    }
}

fn integers<'t, 'a>(term: &'t Term<'a>) -> Vec<&'t Term<'a>> {
    match &term.form {
        Form::Integer => vec![term],
        Form::List(items, _) => items.iter().flat_map(integers).collect(),
        _ => vec![],
    }
}
