//! Adds to a model what it takes to teach its puzzle: notes on rules, words for helpers, and patterns.

use std::rc::Rc;

use itertools::Itertools;

use super::model::{Builder, spot};
use crate::board::{Spot, SpotKind};
use crate::constraint::{Fact, Formula, Note, Proof, Test, Unit};
use crate::ordered::IndexSet;
use crate::protocol::{Error, Result, Stop};
use crate::rules::eval::{Evaluator, Phrase};
use crate::rules::instance::Instance;
use crate::rules::syntax::{Force, Rule};
use crate::rules::term::{Op, Slot, Term};
use crate::rules::value::{Domain, Value};

/// The most slots that a rule may read to have them lit, and to have its ways listed.
const MOST_LIT: usize = 128;
const MOST_TESTED: usize = 40;

/// A pattern whose sentence names more places than this is not seen at a glance.
const MOST_AT_A_GLANCE: usize = 5;

/// The most nodes of a term that is looked through for its slots.
const LARGEST_TERM: usize = 5000;

/// The work that one pattern may take to write out, in looks at the clock.
const WORK_FOR_PATTERN: u64 = 4000;

/// The most values of a helper that steps speak of.
const MOST_SPOKEN: usize = 64;

pub(super) struct Teaching {
    /// By slot.
    domains: Rc<[Domain]>,
}

impl<'i> Builder<'i, '_> {
    /// Makes the model one to teach from. Call it before anything is added.
    pub fn teach(&mut self) -> Result<()> {
        let instance = self.instance;
        self.encoder.budget.make_room(instance.all_slots().len() * size_of::<Domain>())?;
        let domains = instance.all_slots().map(|slot| instance.domain(slot).clone()).collect();
        self.teaching = Some(Teaching { domains });
        self.encoder.teaches = true;
        for slot in instance.helper_slots().filter(|&it| instance.domain(it).len() <= MOST_SPOKEN) {
            let var = self.encoder.unknowns[slot as usize];
            for (value, holds) in var.values().cartesian_product([true, false]) {
                let fact = if holds { var.is(value) } else { !var.is(value) };
                self.encoder.model.speak_of(fact, instance.claim(slot, value, holds).reason())?;
            }
        }
        Ok(())
    }

    /// The note for a case of a rule, if the model is one to teach from.
    pub fn note(
        &self,
        rule: &Rule,
        phrase: &Phrase<'_>,
        subjects: &[Value],
        holds: &Term,
    ) -> Option<Note> {
        let instance = self.instance;
        let domains = self.teaching.as_ref()?.domains.clone();
        let slots = slots_of(holds).unwrap_or_default();
        let named = phrase
            .values
            .iter()
            .flat_map(spots_in)
            .take(MOST_LIT)
            .map(|it| instance.board().place(it))
            .collect_vec();
        let is_wide = named.len() > MOST_AT_A_GLANCE;
        let read = slots.iter().map(|&slot| instance.place(slot));
        let term = holds.clone();
        let is_spoken = |slot: &Slot| {
            instance.slots().contains(slot) || instance.domain(*slot).len() <= MOST_SPOKEN
        };
        let has_test = (1..=MOST_TESTED).contains(&slots.len()) && slots.iter().all(is_spoken);
        let test = has_test.then(|| Test {
            scope: slots.iter().map(|&slot| self.encoder.unknowns[slot as usize]).collect(),
            holds: Rc::new(move |values| {
                term.value(&|slot| domains[slot as usize].get(values[slot as usize])).unwrap_or(1)
                    == 1
            }),
        });
        let is_distinct = matches!(holds.op(), Some(Op::Distinct(_)));
        Some(Note {
            places: named.into_iter().chain(read).map(|it| it.to_string()).unique().collect(),
            statement: Some(rule.words.span.0),
            subject: phrase.subject(instance),
            unit: if is_distinct { unit(instance, subjects, &slots) } else { None },
            test,
            technique: rule.name.clone(),
            is_wide,
            proof: None,
        })
    }

    /// Adds the patterns. One that cannot be written out is cut short, and gives an error here.
    pub fn add_patterns(&mut self) -> Result<Vec<Error>> {
        let instance = self.instance;
        let budget = self.encoder.budget;
        let mut errors = vec![];
        for pattern in instance.program.rules_of(Force::Pattern) {
            match budget.within(WORK_FOR_PATTERN, || self.add_pattern(pattern)) {
                Ok(_) => {}
                Err(Stop::Error(error)) => errors.push(*error),
                Err(limit) => return Err(limit),
            }
        }
        Ok(errors)
    }

    /// A fact that can hold only if a truth does not.
    fn denial(&mut self, truth: &Term) -> Result<Fact> {
        let denial = self.encoder.model.flag();
        let is_denied = self.encoder.formula(truth, false)?;
        self.encoder.model.define_one(Formula::any([(!denial).into(), is_denied]))?;
        Ok(denial)
    }

    fn add_pattern(&mut self, pattern: &'i Rule) -> Result<()> {
        let instance = self.instance;
        let budget = self.encoder.budget;
        Evaluator::open(instance, budget)?.rule(pattern, &mut |evaluator, phrase, holds| {
            if let Some(fault) = holds.fault() {
                return Err(instance.error(fault));
            }
            let is_met = Term::any([holds.fails(budget)?, holds]);
            let constraints = self.encoder.constraints(&is_met, pattern.words.span)?;
            let denial = if self.trusts_patterns { None } else { Some(self.denial(&is_met)?) };
            let subjects = evaluator.subjects();
            let proof = Proof { clues: clues_at(instance, subjects), denial };
            let note = self.note(pattern, &phrase, subjects, &is_met).unwrap_or_default();
            let words = self.words(&phrase);
            self.encoder.model.pattern(words, constraints, Note { proof: Some(proof), ..note })
        })
    }
}

/// The slots that a term reads, unless they are many or it is about the whole board.
pub(super) fn slots_of(term: &Term) -> Option<Vec<Slot>> {
    let mut slots = IndexSet::default();
    let mut waiting = vec![term];
    while let Some(term) = waiting.pop() {
        if term.size() > LARGEST_TERM || slots.len() > MOST_LIT {
            return None;
        }
        match term.op() {
            Some(Op::Slot(slot)) => _ = slots.insert(*slot),
            Some(
                Op::Connected(_) | Op::Lines(_) | Op::Joins(_) | Op::Together(..) | Op::Tally(..),
            ) => return None,
            Some(op) => waiting.extend(op.parts().collect_vec().into_iter().rev()),
            None => {}
        }
    }
    Some(slots.into_iter().collect())
}

/// A spot, or the spots of a list.
fn spots_in(value: &Value) -> Vec<Spot> {
    match value {
        Value::List(_) | Value::Ray { .. } => {
            value.entries().flat_map(|it| spot(&it.value)).collect()
        }
        _ => spot(value).into_iter().collect(),
    }
}

/// The places of the clues that a case's names stand for.
fn clues_at(instance: &Instance, subjects: &[Value]) -> Vec<String> {
    let program = &instance.program;
    let mut places = vec![];
    for spot in subjects.iter().flat_map(spots_in) {
        let layers = program.variables().filter(|&(item, _)| program.is_clue(item));
        places.push(instance.board().place(spot));
        places.extend(layers.flat_map(|(layer, _)| instance.clue_place(layer, spot)));
    }
    places.extend(subjects.iter().flat_map(|it| super::model::label_place(instance, it)));
    places.iter().map(ToString::to_string).unique().collect()
}

/// What the cells of some slots are called together.
fn unit(instance: &Instance, subjects: &[Value], slots: &[Slot]) -> Option<Unit> {
    let board = instance.board.as_ref()?;
    let cell_of =
        |&slot: &Slot| instance.spot_of(slot).filter(|&it| board.kind(it) == SpotKind::Cell);
    let cells: Vec<Spot> = slots.iter().map(cell_of).collect::<Option<_>>()?;
    let is_line = cells.iter().map(|&it| board.cell(it).row).all_equal()
        || cells.iter().map(|&it| board.cell(it).col).all_equal();
    let is_region = |&it: &Spot| board.kind(it) == SpotKind::Region && board.cells_of(it) == cells;
    let name = match subjects.iter().flat_map(spot).find(is_region) {
        Some(region) => board.name(region),
        None if cells.is_empty() => return None,
        None => instance.describe(&Value::list(cells.into_iter().map(Value::spot)), &Term::known),
    };
    Some(Unit { name, is_line })
}
