//! Looks into a case that has failed, for what is wrong and where.
//!
//! It goes down from the rule's body to the smallest part that is to blame, and runs that part again.

use itertools::Itertools;

use super::words::run_lengths;
use super::{Datum, Interpreter};
use crate::board::Spot;
use crate::framework::{Claim, LinkingVerb};
use crate::ordered::IndexMap;
use crate::protocol::{Result, Stop};
use crate::rules::instance::Instance;
use crate::rules::syntax::{Declared, Expr, Form, Meaning, Operator, Word};
use crate::rules::term::Slot;
use crate::rules::value::Sort;
use crate::wording::listed;

/// The most slots whose values a reason spells out.
const MOST_STATED: usize = 4;

/// Part of an answer that something depends on.
#[derive(Default)]
pub(super) struct Evidence {
    pub slots: Vec<Slot>,
    pub spots: Vec<Spot>,
}

impl Evidence {
    fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.spots.is_empty()
    }

    /// All that some items depend on.
    fn of_all(items: impl Iterator<Item = (Datum, Self)>) -> Self {
        let mut all = Self::default();
        for (_, evidence) in items {
            all.slots.extend(evidence.slots);
            all.spots.extend(evidence.spots);
        }
        all
    }

    /// What its slots are, if there are few: "r1c1 and r1c5 are both 3".
    fn stated(&self, instance: &Instance, values: &[Option<i64>]) -> Option<String> {
        let slots = self.slots.iter().copied().sorted().dedup().collect_vec();
        if !self.spots.is_empty() || !(1..=MOST_STATED).contains(&slots.len()) {
            return None;
        }
        let claim = |slot: Slot| {
            let at = instance.domain(slot).place(values[slot as usize]?)?;
            Some(instance.claim(slot, at, true))
        };
        let claims: Vec<Claim> = slots.into_iter().map(claim).collect::<Option<_>>()?;
        Some(together(&claims))
    }
}

/// Claims as one clause, with those that say the same of their subjects run together.
fn together(claims: &[Claim]) -> String {
    let mut alike = IndexMap::<_, Vec<&Claim>>::default();
    for claim in claims {
        alike.entry((claim.verb, claim.holds, &claim.object)).or_default().push(claim);
    }
    let clause = |claims: Vec<&Claim>| {
        let Claim { verb, holds, object, .. } = claims[0];
        let subjects = listed(claims.iter().map(|it| &it.subject), "and");
        let verb = match (verb, holds, claims.len()) {
            (_, _, 1) => return claims[0].reason().text,
            (LinkingVerb::Is, true, 2) => "are both",
            (LinkingVerb::Is, true, _) => "are all",
            (LinkingVerb::Is, false, _) => "are not",
            (LinkingVerb::Has, true, _) if object.starts_with("no ") => "have",
            (LinkingVerb::Has, true, _) => "each have",
            (LinkingVerb::Has, false, _) => "do not have",
        };
        format!("{subjects} {verb} {object}")
    };
    listed(alike.into_values().map(clause), "and")
}

#[derive(Default)]
pub(super) struct Blame {
    /// What is wrong, as a clause, if that can be told.
    pub words: Option<String>,
    pub evidence: Evidence,
    /// Whether the evidence is just what clashes, or is too many.
    pub is_exact: bool,
}

/// The built-in name that an expression calls, and its arguments.
fn call_of(expr: &Expr) -> Option<(Word, &[Expr])> {
    let Form::Call(name, arguments) = &expr.form else { return None };
    let Form::Name(Meaning::Word(word)) = name.form else { return None };
    Some((word, arguments))
}

impl Interpreter<'_> {
    /// What is to blame for a rule's body being false. `None` if a limit of the language is in the way.
    pub fn blame_for(&mut self, body: &Expr) -> Result<Option<Blame>> {
        // An interpreter of its own, so that the work counts against no other case.
        let mut inquiry = Interpreter::new(self.instance, self.slots, self.budget);
        inquiry.stack.clone_from(&self.stack);
        inquiry.groups = std::mem::take(&mut self.groups);
        inquiry.lists = std::mem::take(&mut self.lists);
        let outcome = inquiry.blame(body, true);
        self.groups = inquiry.groups;
        self.lists = inquiry.lists;
        match outcome {
            Err(Stop::Error(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// What is to blame for a truth not being as it is wanted.
    fn blame(&mut self, expr: &Expr, wanted: bool) -> Result<Blame> {
        if let Some(blame) = self.inside_let(expr, |this, body| this.blame(body, wanted))? {
            return Ok(blame);
        }
        let blame = match (&expr.form, call_of(expr), wanted) {
            (Form::Not(inner), ..) => Some(self.blame(inner, !wanted)?),
            (Form::If(parts), ..) => self.blame_branch(parts, wanted)?,
            (Form::Chain(first, rest), ..) => self.blame_chain(first, rest, wanted)?,
            (_, Some((Word::All, [list])), true) | (_, Some((Word::Any, [list])), false) => {
                self.blame_item(list, wanted)?
            }
            (_, Some((Word::Distinct, [list])), true) => self.blame_repeat(list)?,
            (_, Some((Word::Runs, [line, _])), true) => self.blame_runs(line)?,
            _ => None,
        };
        if let Some(blame) = blame {
            return Ok(blame);
        }
        let (_, evidence) = self.traced(expr)?;
        let words = self.flaw.take().or_else(|| evidence.stated(self.instance, self.slots));
        Ok(Blame { words, evidence, is_exact: false })
    }

    /// An expression's value, and what it depends on.
    fn traced(&mut self, expr: &Expr) -> Result<(Datum, Evidence)> {
        self.read.clear();
        self.blamed.clear();
        self.flaw = None;
        let value = self.value(expr)?;
        let slots = std::mem::take(&mut self.read);
        Ok((value, Evidence { slots, spots: std::mem::take(&mut self.blamed) }))
    }

    /// If an expression calls a `let`, visits its body with the arguments bound.
    fn inside_let<T>(
        &mut self,
        expr: &Expr,
        visit: impl FnOnce(&mut Self, &Expr) -> Result<T>,
    ) -> Result<Option<T>> {
        let (name, arguments) = match &expr.form {
            Form::Call(name, arguments) => (&**name, &arguments[..]),
            _ => (expr, &[][..]),
        };
        let Form::Name(Meaning::Item(item)) = name.form else { return Ok(None) };
        let program = self.program;
        let Declared::Let(_, body) = &program.items[item].form else { return Ok(None) };
        let looks = self.looks;
        let values = arguments.iter().map(|it| self.argument(it)).collect::<Result<Vec<_>>>()?;
        // Inside, nothing would show which slots such an argument came from.
        if self.looks != looks {
            return Ok(None);
        }
        let outer = std::mem::replace(&mut self.base, self.stack.len());
        self.stack.extend(values);
        let outcome = visit(self, body)?;
        self.stack.truncate(std::mem::replace(&mut self.base, outer));
        Ok(Some(outcome))
    }

    /// Visits the expression of each item of a list that is written out, with its names bound. Gives
    /// whether the list is of that form, and which items it has does not depend on the answer.
    fn each_item(
        &mut self,
        list: &Expr,
        visit: &mut dyn FnMut(&mut Self, &Expr) -> Result<()>,
    ) -> Result<bool> {
        if let Some(outcome) = self.inside_let(list, |this, body| this.each_item(body, visit))? {
            return Ok(outcome);
        }
        match &list.form {
            Form::List(items) => items.iter().try_for_each(|item| visit(self, item)).map(|()| true),
            Form::Each(item, clauses) => {
                let looks = self.looks;
                let mut looks_in_items = 0;
                self.each(clauses, &mut |this, trouble| {
                    let before = this.looks;
                    if trouble.is_none() {
                        visit(this, item)?;
                    }
                    looks_in_items += this.looks - before;
                    Ok(())
                })?;
                Ok(self.looks == looks + looks_in_items)
            }
            _ => Ok(false),
        }
    }

    /// A list's items, each with what it depends on, if that can be told.
    fn traced_items(&mut self, list: &Expr) -> Result<Option<Vec<(Datum, Evidence)>>> {
        let mut items = vec![];
        let is_told = self.each_item(list, &mut |this, item| {
            this.budget.make_room_in(&items, 1)?;
            items.push(this.traced(item)?);
            Ok(())
        })?;
        Ok(is_told.then_some(items))
    }

    fn blame_branch(&mut self, [test, yes, no]: &[Expr; 3], wanted: bool) -> Result<Option<Blame>> {
        match self.traced(test)? {
            (Datum::One(_, holds), evidence) if evidence.is_empty() => {
                self.blame(if holds == 1 { yes } else { no }, wanted).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn blame_chain(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        wanted: bool,
    ) -> Result<Option<Blame>> {
        use Operator::*;
        match (rest, wanted) {
            ([(And, _), ..], true) | ([(Or, _), ..], false) => {
                for part in [first].into_iter().chain(rest.iter().map(|(_, part)| part)) {
                    if matches!(self.one(part)?, Ok(holds) if holds != i64::from(wanted)) {
                        return self.blame(part, wanted).map(Some);
                    }
                }
                Ok(None)
            }
            ([(Equal | Less | AtMost | Greater | AtLeast, second)], true) => {
                for (total, bound) in [(first, second), (second, first)] {
                    if let (Datum::One(Sort::Number, bound), evidence) = self.traced(bound)?
                        && evidence.is_empty()
                    {
                        return self.blame_total(total, bound);
                    }
                }
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    /// The first item of a list that is not as it is wanted.
    fn blame_item(&mut self, list: &Expr, wanted: bool) -> Result<Option<Blame>> {
        let mut first = None;
        let is_told = self.each_item(list, &mut |this, item| {
            if first.is_none() && matches!(this.one(item)?, Ok(holds) if holds != i64::from(wanted))
            {
                first = Some(this.blame(item, wanted)?);
            }
            Ok(())
        })?;
        Ok(first.filter(|it| is_told && !it.evidence.is_empty()))
    }

    /// The items that have the first value to come twice.
    fn blame_repeat(&mut self, list: &Expr) -> Result<Option<Blame>> {
        let Some(items) = self.traced_items(list)? else { return Ok(None) };
        let plain =
            |item: &Datum| if let Datum::One(_, value) = item { Some(*value) } else { None };
        let Some(repeated) = items.iter().filter_map(|(item, _)| plain(item)).duplicates().next()
        else {
            return Ok(None);
        };
        let clashing = items.into_iter().filter(|(item, _)| plain(item) == Some(repeated));
        let evidence = Evidence::of_all(clashing);
        let words = evidence.stated(self.instance, self.slots);
        Ok((!evidence.is_empty()).then_some(Blame { words, evidence, is_exact: true }))
    }

    /// A count, a sum or a product that is on the wrong side of a bound.
    fn blame_total(&mut self, total: &Expr, bound: i64) -> Result<Option<Blame>> {
        if let Some(blame) = self.inside_let(total, |this, body| this.blame_total(body, bound))? {
            return Ok(blame);
        }
        let Some((word, arguments)) = call_of(total) else { return Ok(None) };
        let noun = match word {
            Word::Count => "count",
            Word::Sum => "sum",
            Word::Product => "product",
            _ => return Ok(None),
        };
        let (Datum::One(_, found), evidence) = self.traced(total)? else { return Ok(None) };
        let mut blame =
            Blame { words: Some(format!("the {noun} is {found}")), evidence, is_exact: false };
        if word == Word::Count
            && found > bound
            && let [list] = arguments
            && let Some(items) = self.traced_items(list)?
        {
            let counted =
                items.into_iter().filter(|(item, _)| matches!(item, Datum::One(Sort::Truth, 1)));
            let evidence = Evidence::of_all(counted);
            // The slots speak for the count only if they are what it counts.
            if evidence.slots.len() as i64 == found {
                blame.words = evidence.stated(self.instance, self.slots).or(blame.words);
            }
            if !evidence.is_empty() {
                blame.evidence = evidence;
                blame.is_exact = true;
            }
        }
        Ok(Some(blame))
    }

    fn blame_runs(&mut self, line: &Expr) -> Result<Option<Blame>> {
        let (line, evidence) = self.traced(line)?;
        let Ok(line) = line.ones() else { return Ok(None) };
        let words = match &run_lengths(&line)[..] {
            [] => "there is no run".into(),
            [only] => format!("there is one run, of {only}"),
            several => format!("the runs are {}", several.iter().join(" ")),
        };
        Ok(Some(Blame { words: Some(words), evidence, is_exact: false }))
    }
}
