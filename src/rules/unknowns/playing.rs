//! Draws a puzzle, and turns a player's marks into an answer and back.

use itertools::Itertools;

use super::{PuzzleOfUnknowns, answer, check};
use crate::budget::Budget;
use crate::framework::{Explaining, Field, Mark, Playing, Unknown, chosen};
use crate::picture::{Ink, Scene, check_size};
use crate::protocol::{Place, Result};
use crate::rules::drawing::{self, Occasion};
use crate::rules::eval::Evaluator;
use crate::rules::instance::{Progress, Reading};
use crate::rules::play;
use crate::rules::syntax::Force;
use crate::rules::term::Slot;
use crate::text::Text;

impl PuzzleOfUnknowns {
    /// Without a grid, the rules are listed too.
    fn picture(&self, slots: &[Option<i64>], occasion: Occasion, budget: &Budget) -> Result<Scene> {
        let instance = &self.instance;
        let mut scene = drawing::scene(instance, slots, occasion, budget)?;
        // Each is its words, and its place.
        let mut notes =
            drawing::remarks(instance).into_iter().map(|it| (it.clone(), it)).collect_vec();
        if !instance.has_grid() {
            Evaluator::open(instance, budget)?.rules(Force::Rule, &mut |_, phrase, _| {
                notes.push((phrase.open_text(instance), phrase.place(instance)));
                check_size(200 * notes.len())
            })?;
        }
        if !notes.is_empty() {
            scene.skip();
        }
        for (words, place) in notes.iter().unique() {
            scene.note(words, Ink::Plain, Some(place));
        }
        Ok(scene)
    }
}

impl Playing for PuzzleOfUnknowns {
    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene> {
        let instance = &self.instance;
        let reading =
            answer.map(|it| answer::read(instance, it, Progress::Finished, budget)).transpose()?;
        let Some(Ok(mut reading)) = reading else {
            return self.picture(&instance.start, Occasion::Shown, budget);
        };
        if !reading.unseen.is_empty() {
            check::judge(instance, &mut reading, budget)?;
        }
        self.picture(&reading.slots, Occasion::Shown, budget)
    }

    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>> {
        if work.as_str().trim().is_empty() {
            return Ok(vec![]);
        }
        let reading = answer::read(&self.instance, work, Progress::Unfinished, budget)?
            .map_err(|reason| work.fault(reason.text))?;
        let mark = |(slot, value): (usize, Option<i64>)| {
            Some(Mark::value(self, slot, self.instance.domain(slot as Slot).place(value?)?))
        };
        let shown = reading.slots.into_iter().take(self.instance.slots().len());
        Ok(shown.enumerate().filter_map(mark).collect())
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

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        Ok(play::fields(self, &self.instance))
    }

    fn filled(&self, marks: &[Mark], budget: &Budget) -> Result<(Scene, Option<String>)> {
        let instance = &self.instance;
        let mut slots = self.instance.start.clone();
        for (slot, at) in chosen(marks) {
            slots[slot] = Some(instance.domain(slot as Slot).get(at));
        }
        let values: Option<Vec<i64>> = instance
            .slots()
            .map(|slot| slots[slot as usize].or_else(|| play::unwritten(instance, slot)))
            .collect();
        let scene = self.picture(&slots, Occasion::InPlay, budget)?;
        Ok((scene, values.map(|values| answer::spell_out(instance, &values))))
    }

    fn values_in(&self, answer: Text<'_>, budget: &Budget) -> Result<Option<Vec<Option<usize>>>> {
        let instance = &self.instance;
        let Ok(Reading { slots, unseen, .. }) =
            answer::read(instance, answer, Progress::Finished, budget)?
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
