//! Runs statements on a puzzle that is being made: to find what a clue should say, and where the puzzle
//! is at fault.

use super::{Datum, Interpreter, Trouble};
use crate::board::Spot;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::rules::instance::Instance;
use crate::rules::syntax::{Clause, Expr, Form, Rule};
use crate::rules::term::FaultKind;
use crate::rules::value::Sort;

/// The clues at one spot, which are being tried.
pub(super) struct Focus<'a> {
    /// The list of the statement's own clause that goes through just them.
    list: &'a Expr,
    layer: usize,
    spot: Spot,
    /// Whether the case in hand has read the value of a clue.
    pub has_read_clue: bool,
    compared: Vec<Vec<i64>>,
}

pub(in crate::rules) enum Trial {
    Holds,
    /// Other values may do. These are the numbers, and the lists of them, that were compared.
    Fails(Vec<Vec<i64>>),
    /// No value would do.
    Hopeless,
}

impl Interpreter<'_> {
    /// All that a clause goes through, if its list is the one that is being tried.
    pub(super) fn tried_in(&self, list: &Expr) -> Option<Datum> {
        let &Focus { layer, spot, .. } =
            self.focus.as_ref().filter(|it| std::ptr::eq(it.list, list))?;
        Some(Datum::spots(self.instance.declared(layer).clue_at(spot as i64).map(|_| spot)))
    }

    /// Notes a value that a clue may have been compared with.
    pub(super) fn note_compared(&mut self, datum: &Datum) {
        let Some(focus) = &mut self.focus else { return };
        let number =
            |item: &Datum| if let Datum::One(Sort::Number, it) = item { Some(*it) } else { None };
        let numbers = match datum {
            Datum::List(items) => items.iter().map(number).collect(),
            one => number(one).map(|number| vec![number]),
        };
        focus.compared.extend(numbers);
    }

    pub(super) fn note_runs(&mut self, lengths: &[i64]) {
        if let Some(focus) = &mut self.focus {
            focus.compared.push(lengths.to_vec());
        }
    }

    /// `any` if 1 is decisive, and `all` if 0 is.
    pub(super) fn first_to_decide(
        &mut self,
        decisive: i64,
        body: &Expr,
        clauses: &[Clause],
    ) -> Result<Datum> {
        let undecided = 1 - decisive;
        let mut verdict = Ok(undecided);
        self.each(clauses, &mut |this, trouble| {
            if matches!(verdict, Ok(truth) if truth == undecided) {
                verdict = this.one_unless(trouble, body)?;
            }
            Ok(())
        })?;
        Ok(verdict.map(|truth| Datum::truth(truth == 1)).into())
    }

    /// Whether the case in hand fails. One that needs a hidden number, or a slot with no value, does not.
    fn fails(&mut self, rule: &Rule, trouble: Option<Trouble>) -> Result<bool> {
        Ok(match self.one_unless(trouble, &rule.body)? {
            Ok(truth) => truth == 0,
            Err(Trouble::Fault(fault)) => fault.kind != FaultKind::Hidden,
            Err(Trouble::Unset) => false,
        })
    }
}

/// Each of a statement's own clauses that goes through one of some layers. The clue that is tried may be
/// the first of a pair, or the second.
fn loops_through<'r>(
    rule: &'r Rule,
    layers: &[usize],
) -> impl Iterator<Item = (&'r Rule, &'r Expr, usize)> {
    rule.clauses.iter().filter_map(move |clause| match clause {
        Clause::For(_, list @ Expr { form: Form::Name(_), .. }) => {
            Some((rule, list, list.item().filter(|layer| layers.contains(layer))?))
        }
        _ => None,
    })
}

/// Tries the cases of some statements that are about the clues of some layers at one spot.
pub(in crate::rules) fn try_clues(
    instance: &Instance,
    rules: &[&Rule],
    layers: &[usize],
    spot: Spot,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<Trial> {
    let mut interpreter =
        Interpreter { is_hasty: true, ..Interpreter::new(instance, slots, budget) };
    let mut failure = None;
    for (rule, list, layer) in rules.iter().flat_map(|&rule| loops_through(rule, layers)) {
        interpreter.focus =
            Some(Focus { list, layer, spot, has_read_clue: false, compared: vec![] });
        interpreter.each(&rule.clauses, &mut |this, trouble| {
            if failure.is_none() && this.fails(rule, trouble)? {
                failure = this.focus.as_mut().map(|focus| {
                    if focus.has_read_clue {
                        Trial::Fails(std::mem::take(&mut focus.compared))
                    } else {
                        Trial::Hopeless
                    }
                });
            }
            Ok(())
        })?;
        if let Some(failure) = failure {
            return Ok(failure);
        }
    }
    Ok(Trial::Holds)
}

/// For each case of some statements that fails, the spots that it is about. It stops at `most` of them.
pub(in crate::rules) fn faults(
    instance: &Instance,
    rules: &[&Rule],
    slots: &[Option<i64>],
    most: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Spot>>> {
    let mut interpreter =
        Interpreter { is_hasty: true, ..Interpreter::new(instance, slots, budget) };
    let mut faults = vec![];
    for rule in rules {
        interpreter.each(&rule.clauses, &mut |this, trouble| {
            this.read.clear();
            this.blamed.clear();
            if faults.len() < most && this.fails(rule, trouble)? {
                let named = this.stack.iter().flat_map(|datum| match datum {
                    Datum::List(items) | Datum::Group(items) => &items[..],
                    one => std::slice::from_ref(one),
                });
                let spot = |datum: &Datum| {
                    if let Datum::One(Sort::Spot, it) = datum { Some(*it as Spot) } else { None }
                };
                let named: Vec<Spot> = named.filter_map(spot).collect();
                faults.push(if named.is_empty() { this.blamed.clone() } else { named });
            }
            Ok(())
        })?;
        if faults.len() == most {
            break;
        }
    }
    Ok(faults)
}
