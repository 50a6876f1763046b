//! Gives the deducer a model to teach from, and the words for its facts.

use super::{PuzzleOfUnknowns, notation};
use crate::budget::Budget;
use crate::constraint::{EncodedModel, Model, false_patterns};
use crate::framework::{Claim, Explaining, Mark};
use crate::protocol::{Error, Reason, Result};
use crate::rules::syntax::Force;
use crate::rules::term::Slot;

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
        let (model, _) = self.teach(budget)?;
        Ok(model)
    }
}

impl PuzzleOfUnknowns {
    /// The model to teach from, and the errors of the patterns that are not whole in it.
    fn teach<'b>(&self, budget: &'b Budget) -> Result<(Model<'b>, Vec<Error>)> {
        let lemmas = self.usable_lemmas(budget)?;
        let mut builder = self.builder(budget)?;
        builder.teach()?;
        builder.add_clues()?;
        builder.add_rules()?;
        builder.add_lemmas(&lemmas)?;
        let errors = builder.add_patterns()?;
        let (model, _) = builder.finish()?;
        Ok((model, errors))
    }

    /// Why each pattern that is wrong for this puzzle is so.
    pub(super) fn wrong_patterns(&self, budget: &Budget) -> Result<Vec<Reason>> {
        if self.instance.program.rules_of(Force::Pattern).next().is_none() {
            return Ok(vec![]);
        }
        let (model, errors) = self.teach(budget)?;
        let encoded = EncodedModel::new(model)?;
        let mut reasons = vec![];
        for Error { line, message, .. } in errors {
            let line = line.unwrap_or(1);
            reasons
                .push(Reason::new(format!("a pattern cannot be used, at line {line}: {message}")));
        }
        for rule in false_patterns(&encoded)? {
            let Reason { text, places } = encoded.quote(rule);
            let name =
                encoded.note(rule).and_then(|note| note.technique.clone()).unwrap_or_default();
            let text = format!(
                "the pattern “{name}” does not follow from the rules and the clues that it names: {text}"
            );
            reasons.push(Reason { text, places });
        }
        Ok(reasons)
    }
}
