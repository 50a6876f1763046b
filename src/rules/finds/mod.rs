//! A rule file with unknowns, as a constraint puzzle.

mod answer;
mod encode;
mod sums;

use std::cell::{Cell, RefCell};

use itertools::Itertools;

use super::eval::Evaluator;
use super::instance::Instance;
use super::syntax::Force;
use super::term::{Slot, Term};
use super::value::Sort;
use super::{picture, play, specimen};
use crate::budget::Budget;
use crate::constraint::{Formula, Model, Solution, Solutions};
use crate::kinds::{ConstraintPuzzle, Field, Mark, Specimen, Unknown, chosen};
use crate::picture::{Ink, Scene};
use crate::protocol::{Place, Reason, Result};
use crate::text::Text;
use crate::wording::{grouped, quoted};
use encode::Encoder;

/// The most values that all unknowns together may choose from.
const MAX_CHOICES: usize = 4_000_000;

/// The work that goes into proving the lemmas, in looks at the clock.
const LEMMA_WORK: u64 = 20_000;

const MOST_REASONS: usize = 100;

pub(super) struct Finds {
    instance: Instance,
    /// The rules of the model that may meet a fault.
    risky: RefCell<Vec<Term>>,
    /// Whether the lemmas follow from the rules, once that is known.
    lemmas_hold: Cell<Option<bool>>,
}

impl Finds {
    pub fn new(instance: Instance) -> Self {
        Self { instance, risky: RefCell::default(), lemmas_hold: Cell::new(None) }
    }

    fn values(&self, solution: &Solution) -> Vec<i64> {
        self.instance
            .slots()
            .zip(solution.values())
            .map(|(slot, &place)| self.instance.domain(slot).get(place))
            .collect()
    }

    fn grid(&self, slots: &[Option<i64>]) -> String {
        self.instance.symbols(slots).map(|it| it.write_words()).unwrap_or_default()
    }

    /// Without a grid, the rules are listed too.
    fn picture(&self, slots: &[Option<i64>], budget: &Budget) -> Result<Scene> {
        let instance = &self.instance;
        let (mut scene, mut notes) =
            (picture::scene(instance, slots, budget)?, picture::givens(instance));
        if instance.layers.0.is_empty() {
            Evaluator::open(instance, budget)?.rules(Force::Rule, &mut |_, phrase, _| {
                notes.push(phrase.open_text(instance));
                crate::picture::check_size(200 * notes.len())
            })?;
        }
        notes.iter().take(1).for_each(|_| scene.skip());
        notes.iter().unique().for_each(|note| scene.note(note, Ink::Plain, Some(note)));
        Ok(scene)
    }

    /// The unknowns and the clues, without the rules.
    fn encoder<'i, 'b>(&'i self, has_clues: bool, budget: &'b Budget) -> Result<Encoder<'i, 'b>> {
        let instance = &self.instance;
        let mut choices = instance.slots().scan(0usize, |all, slot| {
            Some((*all = all.saturating_add(instance.domain(slot).len()), *all, slot))
        });
        if let Some((_, _, slot)) = choices.find(|it| it.1 > MAX_CHOICES) {
            let message = format!(
                "the unknowns may have at most {} possible values in all",
                grouped(MAX_CHOICES)
            );
            return Err(instance
                .program
                .error(instance.program.items[instance.locate(slot).0].name, message)
                .into());
        }
        let mut encoder = Encoder::new(instance, budget);
        for (slot, value) in instance
            .slots()
            .filter_map(|slot| Some((slot, instance.start[slot as usize].filter(|_| has_clues)?)))
        {
            let fact = encoder.is(slot, value);
            encoder.model.clue(instance.place(slot), "a given value", fact)?;
        }
        Ok(encoder)
    }

    /// Adds each rule as "it holds, or meets a fault". A solution that does meet one is then an
    /// error, so a fault is never taken for a broken rule.
    fn state(&self, force: Force, encoder: &mut Encoder<'_, '_>, budget: &Budget) -> Result<()> {
        let instance = &self.instance;
        Evaluator::open(instance, budget)?.rules(force, &mut |_, phrase, holds| {
            if let Some(fault) = holds.fault() {
                return Err(instance.error(fault));
            } else if holds.may_fail() {
                self.risky.borrow_mut().push(holds.clone());
            }
            let constraints = encoder
                .constraints(&Term::any([holds.fails(budget)?, holds]), phrase.words.span)?;
            let words = phrase.open_text(instance);
            match force {
                Force::Lemma => encoder.model.implied(words, constraints),
                // Without a grid, the rules are all that a setter could drop.
                _ if instance.board.is_none() => {
                    encoder.model.clue(words.clone(), words, constraints)
                }
                _ => encoder.model.rule(words, constraints),
            }
        })
    }
}

/// Fails if the rules cannot be written out for a board.
pub(super) fn check_size(instance: &Instance, budget: &Budget) -> Result<()> {
    Evaluator::open(instance, budget)?.rules(Force::Rule, &mut |_, _, holds| {
        holds.fault().map_or(Ok(()), |it| Err(instance.error(it)))
    })
}

/// The rules of a force that some values break, each in its author's words.
pub(super) fn broken(
    instance: &Instance,
    force: Force,
    values: &[i64],
    budget: &Budget,
) -> Result<Vec<Reason>> {
    let slots: Vec<Term> = values.iter().map(|&it| Term::Known(it)).collect();
    let (mut evaluator, mut reasons, mut fault) =
        (Evaluator::new(instance, slots, budget), vec![], None);
    evaluator.read = Some(vec![]);
    evaluator.rules(force, &mut |evaluator, phrase, holds| {
        if let Some(met) = holds.fault() {
            fault.get_or_insert_with(|| instance.error(met));
        } else if reasons.len() < MOST_REASONS {
            let words = phrase.text(instance, &|slot| values[slot as usize]);
            let what = ["a rule is broken", "a lemma does not follow", "the goal is not reached"]
                [force as usize];
            let places = evaluator.read.iter().flatten().unique().map(|&slot| instance.place(slot));
            let words_place = instance.layers.0.is_empty().then(|| Place::from(words.clone()));
            reasons.push(Reason::new(format!("{what}: {words}")).at(places.chain(words_place)));
        }
        Ok(())
    })?;
    fault.filter(|_| reasons.is_empty()).map_or(Ok(reasons), Err)
}

impl Specimen for Finds {
    fn brief(&self) -> String {
        specimen::brief(&self.instance)
    }

    fn fingerprint(&self, budget: &Budget) -> Result<u64> {
        specimen::fingerprint(&self.instance, budget)
    }
}

impl ConstraintPuzzle for Finds {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Model<'b>> {
        self.risky.borrow_mut().clear();
        let mut encoder = self.encoder(true, budget)?;
        self.state(Force::Rule, &mut encoder, budget)?;
        if self.lemmas_hold.get() != Some(false) {
            self.state(Force::Lemma, &mut encoder, budget)?;
        }
        encoder.finish()
    }

    fn write(&self, solution: &Solution) -> String {
        answer::write(&self.instance, &self.values(solution))
    }

    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>> {
        let instance = &self.instance;
        let slots = match answer::read(instance, answer, true, budget)? {
            Ok(slots) => slots,
            Err(reason) => return Ok(vec![reason]),
        };
        let fault = |slots: Vec<Slot>, what: &str| {
            let text = format!("{} {what}", quoted(instance.slot_name(*slots.first()?)));
            Some(vec![Reason::new(text).at(slots.into_iter().map(|slot| instance.place(slot)))])
        };
        let is_changed = |&slot: &Slot| {
            instance.start[slot as usize].is_some_and(|it| slots[slot as usize] != Some(it))
        };
        let open = fault(
            instance.slots().filter(|&slot| slots[slot as usize].is_none()).collect(),
            "has no value",
        );
        match open.or_else(|| {
            fault(instance.slots().filter(is_changed).collect(), "is given, and was changed")
        }) {
            Some(reasons) => Ok(reasons),
            None => broken(
                instance,
                Force::Rule,
                &slots.into_iter().flatten().collect::<Vec<_>>(),
                budget,
            ),
        }
    }

    fn fact(&self, unknown: usize, value: usize, holds: bool) -> Reason {
        let (instance, slot) = (&self.instance, unknown as Slot);
        let domain = instance.domain(slot);
        let (value, holds) =
            if domain.len() == 2 && !holds { (1 - value, true) } else { (value, holds) };
        let (place, shown) = (instance.place(slot), instance.show(domain.sort, domain.get(value)));
        let finds = instance
            .program
            .variables()
            .filter(|(item, _)| instance.declared(*item).first_slot.is_some())
            .count();
        let subject = if finds == 1 && domain.sort != Sort::Truth {
            place.to_string()
        } else {
            instance.slot_name(slot)
        };
        Reason::new(format!("{subject} is {}{shown}", if holds { "" } else { "not " })).at([place])
    }

    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene> {
        let instance = &self.instance;
        let slots = answer
            .map(|it| answer::read(instance, it, true, budget))
            .transpose()?
            .and_then(Result::ok);
        self.picture(slots.as_ref().unwrap_or(&instance.start), budget)
    }

    fn unknowns(&self) -> Vec<Unknown> {
        let unknown = |slot| {
            let domain = self.instance.domain(slot);
            Unknown {
                values: domain.len(),
                given: self.instance.start[slot as usize].and_then(|it| domain.place(it)),
            }
        };
        self.instance.slots().map(unknown).collect()
    }

    fn fields(&self) -> Vec<Field> {
        play::fields(self, &self.instance)
    }

    fn filled(&self, marks: &[Mark], budget: &Budget) -> Result<(Scene, Option<String>)> {
        let (instance, mut slots) = (&self.instance, self.instance.start.clone());
        chosen(marks)
            .for_each(|(slot, at)| slots[slot] = Some(instance.domain(slot as Slot).get(at)));
        let values: Option<Vec<i64>> = instance
            .slots()
            .map(|slot| slots[slot as usize].or_else(|| play::unwritten(instance, slot)))
            .collect();
        Ok((self.picture(&slots, budget)?, values.map(|it| answer::write(instance, &it))))
    }

    fn accepts(&self, solution: &Solution, _: &Budget) -> Result<bool> {
        let slots = |slot: Slot| self.instance.domain(slot).get(solution.values()[slot as usize]);
        self.risky
            .borrow()
            .iter()
            .try_for_each(|it| it.value(&slots).map(drop).map_err(|it| self.instance.error(it)))
            .map(|()| true)
    }

    fn assumes(&self) -> Option<&'static str> {
        let has_lemmas = self.instance.program.rules.iter().any(|it| it.force == Force::Lemma);
        (has_lemmas && self.lemmas_hold.get().is_none())
            .then_some("the lemmas follow from the rules")
    }

    fn unfounded(&self, budget: &Budget) -> Result<Vec<Reason>> {
        let search = || {
            let (mut encoder, mut denials) = (self.encoder(false, budget)?, vec![]);
            self.state(Force::Rule, &mut encoder, budget)?;
            Evaluator::open(&self.instance, budget)?.rules(Force::Lemma, &mut |_, _, holds| {
                encoder.formula(&holds, false).map(|it| denials.push(it))
            })?;
            encoder.model.rule("some lemma is false", [Formula::any(denials)])?;
            Solutions::new(encoder.finish()?)?.next()
        };
        let Some(witness) =
            self.assumes().map(|_| budget.within(LEMMA_WORK, search)).transpose()?.flatten()
        else {
            return Ok(vec![]);
        };
        self.lemmas_hold.set(Some(witness.is_none()));
        witness.map_or(Ok(vec![]), |it| {
            broken(&self.instance, Force::Lemma, &self.values(&it), budget)
        })
    }

    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>> {
        if work.as_str().trim().is_empty() {
            return Ok(vec![]);
        }
        let slots = answer::read(&self.instance, work, false, budget)?
            .map_err(|reason| work.fault(reason.text))?;
        let mark = |(slot, value): (usize, Option<i64>)| {
            Some(Mark::value(self, slot, self.instance.domain(slot as Slot).place(value?)?))
        };
        Ok(slots.into_iter().enumerate().filter_map(mark).collect())
    }

    fn with_clues(&self, solution: &Solution) -> String {
        self.grid(&self.values(solution).into_iter().map(Some).collect_vec())
    }

    fn keeping(&self, places: &[&String], spoiler: Option<(usize, usize)>, _: u32) -> String {
        let (instance, places) =
            (&self.instance, places.iter().copied().collect::<std::collections::HashSet<_>>());
        let mut slots = instance
            .slots()
            .map(|slot| {
                instance.start[slot as usize]
                    .filter(|_| places.contains(&instance.place(slot).to_string()))
            })
            .collect_vec();
        spoiler
            .into_iter()
            .for_each(|(slot, value)| slots[slot] = Some(instance.domain(slot as Slot).get(value)));
        self.grid(&slots)
    }
}
