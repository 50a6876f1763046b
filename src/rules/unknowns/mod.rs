//! A rule file with unknowns, as a constraint puzzle.

mod answer;
mod bare;
mod blur;
mod check;
mod demands;
mod encode;
mod globals;
mod groups;
mod lemmas;
mod lesson;
mod model;
mod notation;
mod sums;

use std::cell::RefCell;

use itertools::Itertools;

use super::eval::Evaluator;
use super::instance::{Instance, Reading};
use super::syntax::{Force, Rule};
use super::term::{Slot, Term};
use super::{drawing, link, play};
use crate::budget::Budget;
use crate::constraint::{EncodedModel, Model, Solution, false_patterns};
use crate::framework::{
    Checking, Claim, Explaining, Exported, Field, Mark, Playing, Solving, Unknown, UnusedLemmas,
    chosen,
};
use crate::picture::{Ink, Scene};
use crate::protocol::{Assuming, Error, Export, Place, Reason, Result};
use crate::text::Text;
use lemmas::Standing;
use model::Builder;

pub(super) use lemmas::Trust;

pub(super) struct PuzzleOfUnknowns {
    pub instance: Instance,
    pub trust: Trust,
    /// The rules of the model that may meet a fault.
    risky: RefCell<Vec<Term>>,
    is_draft: bool,
}

impl PuzzleOfUnknowns {
    pub fn new(instance: Instance, trust: Trust) -> Self {
        Self { instance, trust, risky: RefCell::default(), is_draft: false }
    }

    /// A puzzle that is being made. Its models have no words.
    pub fn draft(instance: Instance, trust: Trust) -> Self {
        Self { is_draft: true, ..Self::new(instance, trust) }
    }

    fn builder<'b>(&self, budget: &'b Budget) -> Result<Builder<'_, 'b>> {
        let mut builder = Builder::new(&self.instance, budget)?;
        builder.is_draft = self.is_draft;
        // What is made of a draft is rated afresh, with proofs.
        builder.trusts_patterns = self.is_draft && self.trust == Trust::Shipped;
        Ok(builder)
    }

    /// Without a grid, the rules are listed too.
    fn picture(&self, slots: &[Option<i64>], is_in_play: bool, budget: &Budget) -> Result<Scene> {
        let instance = &self.instance;
        let mut scene = drawing::scene(instance, slots, is_in_play, budget)?;
        // Each is its words, and its place.
        let mut notes =
            drawing::remarks(instance).into_iter().map(|it| (it.clone(), it)).collect_vec();
        if !instance.has_grid() {
            Evaluator::open(instance, budget)?.rules(Force::Rule, &mut |_, phrase, _| {
                notes.push((phrase.open_text(instance), phrase.place(instance)));
                crate::picture::check_size(200 * notes.len())
            })?;
        }
        notes.iter().take(1).for_each(|_| scene.skip());
        notes.iter().unique().for_each(|(words, place)| scene.note(words, Ink::Plain, Some(place)));
        Ok(scene)
    }

    /// The model to teach from, and the errors of the patterns that are not whole in it.
    fn teach<'b>(&self, budget: &'b Budget) -> Result<(Model<'b>, Vec<Error>)> {
        let lemmas = self.usable_lemmas(budget)?;
        let mut builder = self.builder(budget)?;
        builder.teach()?;
        builder.add_clues()?;
        builder.add_rules()?;
        builder.add_lemmas(&lemmas)?;
        let errors = builder.add_patterns()?;
        Ok((builder.finish()?.0, errors))
    }

    /// Why each pattern that is wrong for this puzzle is so.
    fn wrong_patterns(&self, budget: &Budget) -> Result<Vec<Reason>> {
        if self.instance.program.rules_of(Force::Pattern).next().is_none() {
            return Ok(vec![]);
        }
        let (model, errors) = self.teach(budget)?;
        let encoded = EncodedModel::new(model)?;
        let unwritten = errors.into_iter().map(|error| {
            Reason::new(format!(
                "a pattern cannot be used, at line {}: {}",
                error.line.unwrap_or(1),
                error.message
            ))
        });
        let refuted = false_patterns(&encoded)?.into_iter().map(|rule| {
            let Reason { text, places } = encoded.quote(rule);
            let name = encoded.note(rule).and_then(|note| note.technique.clone()).unwrap_or_default();
            Reason {
                text: format!("the pattern “{name}” does not follow from the rules and the clues that it names: {text}"), places
            }
        });
        Ok(unwritten.chain(refuted).collect())
    }

    /// A model that has some lemmas, with those of them that have not been proved.
    fn assuming<'b>(&self, model: Model<'b>, lemmas: &[&Rule]) -> Assuming<Model<'b>> {
        let assumed = lemmas.iter().filter(|_| self.trust == Trust::User);
        Assuming::new(model, assumed.map(|lemma| self.instance.program.words_of(lemma)).collect())
    }

    /// The lemmas that the model may use.
    fn usable_lemmas(&self, budget: &Budget) -> Result<Vec<&Rule>> {
        let lemmas = self.instance.program.rules_of(Force::Lemma);
        if self.trust != Trust::Nobody {
            return Ok(lemmas.collect());
        }
        let standings = lemmas::standings(&self.instance, budget)?;
        let proved = lemmas.zip(&*standings).filter(|(_, standing)| **standing == Standing::Proved);
        Ok(proved.map(|(lemma, _)| lemma).collect())
    }
}

/// Fails if the rules cannot be written out for a board.
pub(super) fn check_size(instance: &Instance, budget: &Budget) -> Result<()> {
    Evaluator::open(instance, budget)?.rules(Force::Rule, &mut |_, _, holds| {
        holds.fault().map_or(Ok(()), |it| Err(instance.error(it)))
    })
}

/// A model of some statements and of the given values, for drawing answers. Its first variables are the slots.
pub(super) fn loose_model<'b>(
    instance: &Instance,
    rules: &[&Rule],
    budget: &'b Budget,
) -> Result<Model<'b>> {
    let mut builder = Builder::new(instance, budget)?;
    builder.add_answer(&instance.start, &[])?;
    builder.add_loosely(rules)?;
    Ok(builder.finish()?.0)
}

/// By slot, the values that a finished answer shows.
pub(super) fn read_picture(
    instance: &Instance,
    text: Text<'_>,
    budget: &Budget,
) -> Result<Vec<Option<i64>>> {
    let reading = answer::read(instance, text, true, budget)?;
    Ok(reading.map_err(|reason| text.fault(reason.text))?.slots)
}

/// The value of each slot in a solution.
pub(super) fn values_of(instance: &Instance, solution: &Solution) -> Vec<i64> {
    let value = |(slot, &place)| instance.domain(slot).get(place);
    instance.all_slots().zip(solution.values()).map(value).collect()
}

impl Solving for PuzzleOfUnknowns {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        let lemmas = self.usable_lemmas(budget)?;
        let mut builder = self.builder(budget)?;
        builder.add_clues()?;
        builder.add_rules()?;
        builder.add_lemmas(&lemmas)?;
        let (model, risky) = builder.finish()?;
        self.risky.replace(risky);
        Ok(self.assuming(model, &lemmas))
    }

    fn bare_model<'b>(&self, breadth: u32, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        let lemmas = self.usable_lemmas(budget)?;
        let Some((model, risky)) = self.bare(&lemmas, breadth, budget)? else {
            return self.model(budget);
        };
        self.risky.replace(risky);
        Ok(self.assuming(model, &lemmas))
    }

    fn accepts(&self, solution: &Solution, _: &Budget) -> Result<bool> {
        let slots = |slot: Slot| self.instance.domain(slot).get(solution.values()[slot as usize]);
        self.risky
            .borrow()
            .iter()
            .try_for_each(|it| it.value(&slots).map(drop).map_err(|it| self.instance.error(it)))
            .map(|()| true)
    }

    fn write(&self, solution: &Solution) -> String {
        answer::write(&self.instance, &values_of(&self.instance, solution), false)
    }

    fn unused_lemmas(&self, budget: &Budget) -> Result<UnusedLemmas> {
        let mut unused = UnusedLemmas::default();
        if self.trust != Trust::Shipped {
            unused.refuted = self.wrong_patterns(budget)?;
        }
        if self.trust != Trust::Nobody {
            return Ok(unused);
        }
        let program = &self.instance.program;
        let standings = lemmas::standings(&self.instance, budget)?;
        for (lemma, standing) in program.rules_of(Force::Lemma).zip(&*standings) {
            match standing {
                Standing::Proved => {}
                Standing::Refuted(reason) => unused.refuted.push(reason.clone()),
                Standing::Undecided => unused.undecided.push(program.words_of(lemma)),
            }
        }
        Ok(unused)
    }

    fn export(&self, to: Export) -> Result<Option<Exported>> {
        let has_link = !self.instance.program.links.is_empty();
        (to == Export::Url && has_link).then(|| link::write(&self.instance)).transpose()
    }
}

impl Checking for PuzzleOfUnknowns {
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>> {
        let instance = &self.instance;
        let mut reading = match answer::read(instance, answer, true, budget)? {
            Ok(reading) => reading,
            Err(reason) => return Ok(vec![reason]),
        };
        let Reading { slots, unseen, .. } = &reading;
        let fault = |slots: Vec<Slot>, what: &str| {
            let text = format!("{} {what}", instance.quoted_name(*slots.first()?));
            Some(vec![Reason::new(text).at(slots.into_iter().map(|slot| instance.place(slot)))])
        };
        let is_changed = |&slot: &Slot| {
            instance.start[slot as usize].is_some_and(|it| slots[slot as usize] != Some(it))
        };
        let open = fault(
            instance
                .slots()
                .filter(|&slot| slots[slot as usize].is_none() && !unseen.contains(&slot))
                .collect(),
            "has no value",
        );
        match open.or_else(|| {
            fault(instance.slots().filter(is_changed).collect(), "is given, and was changed")
        }) {
            Some(reasons) => Ok(reasons),
            None => check::judge(instance, &mut reading, budget),
        }
    }
}

impl Explaining for PuzzleOfUnknowns {
    fn claim(&self, unknown: usize, value: usize, holds: bool) -> Claim {
        self.instance.claim(unknown as Slot, value, holds)
    }

    fn fact_in_notation(&self, unknown: usize, value: usize, holds: bool) -> String {
        notation::fact(&self.instance, unknown as Slot, value, holds)
    }

    fn name_of(&self, place: &str) -> String {
        self.instance.name_of(place)
    }

    fn lesson<'b>(&self, _: &[Mark], budget: &'b Budget) -> Result<Model<'b>> {
        Ok(self.teach(budget)?.0)
    }
}

impl Playing for PuzzleOfUnknowns {
    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene> {
        let instance = &self.instance;
        let reading = answer.map(|it| answer::read(instance, it, true, budget)).transpose()?;
        let Some(Ok(mut reading)) = reading else {
            return self.picture(&instance.start, false, budget);
        };
        if !reading.unseen.is_empty() {
            check::judge(instance, &mut reading, budget)?;
        }
        self.picture(&reading.slots, false, budget)
    }

    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>> {
        if work.as_str().trim().is_empty() {
            return Ok(vec![]);
        }
        let reading = answer::read(&self.instance, work, false, budget)?
            .map_err(|reason| work.fault(reason.text))?;
        let mark = |(slot, value): (usize, Option<i64>)| {
            Some(Mark::value(self, slot, self.instance.domain(slot as Slot).place(value?)?))
        };
        Ok(reading
            .slots
            .into_iter()
            .take(self.instance.slots().len())
            .enumerate()
            .filter_map(mark)
            .collect())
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
        let instance = &self.instance;
        let mut slots = self.instance.start.clone();
        chosen(marks)
            .for_each(|(slot, at)| slots[slot] = Some(instance.domain(slot as Slot).get(at)));
        let values: Option<Vec<i64>> = instance
            .slots()
            .map(|slot| slots[slot as usize].or_else(|| play::unwritten(instance, slot)))
            .collect();
        Ok((
            self.picture(&slots, true, budget)?,
            values.map(|it| answer::write(instance, &it, true)),
        ))
    }

    fn values_in(&self, answer: Text<'_>, budget: &Budget) -> Result<Option<Vec<Option<usize>>>> {
        let instance = &self.instance;
        let Ok(Reading { slots, unseen, .. }) = answer::read(instance, answer, true, budget)?
        else {
            return Ok(None);
        };
        let value = |slot: Slot| match slots[slot as usize] {
            Some(value) => instance.domain(slot).place(value).map(Some),
            None => unseen.contains(&slot).then_some(None),
        };
        Ok(instance.slots().map(value).collect())
    }

    fn clues_at(&self, unknown: usize) -> usize {
        let instance = &self.instance;
        let cells = match instance.place(unknown as Slot) {
            Place::Cell(cell) => vec![cell],
            Place::Named(_) => self.claim(unknown, 0, true).edge.into_iter().flatten().collect(),
        };
        let tokens =
            cells.iter().filter_map(|&cell| instance.tokens.get(instance.board().number(cell)));
        tokens.filter(|token| !token.is_empty()).count()
    }

    fn rows(&self) -> Option<usize> {
        self.instance.board.as_ref().map(|board| board.height())
    }
}
