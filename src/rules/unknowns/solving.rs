//! Gives the solver a puzzle's model, and says which lemmas and patterns it does without.

use super::lemmas::{self, Standing};
use super::{PuzzleOfUnknowns, Trust, answer, values_of};
use crate::budget::Budget;
use crate::constraint::{Model, Solution};
use crate::framework::{Exported, Solving, UnusedLemmas};
use crate::protocol::{Assuming, Export, Result};
use crate::rules::link;
use crate::rules::syntax::{Force, Rule};
use crate::rules::term::Slot;

impl PuzzleOfUnknowns {
    /// A model that has some lemmas, with those of them that have not been proved.
    fn assuming<'b>(&self, model: Model<'b>, lemmas: &[&Rule]) -> Assuming<Model<'b>> {
        let assumed = if self.trust == Trust::User { lemmas } else { &[] };
        let words = assumed.iter().map(|lemma| self.instance.program.words_of(lemma));
        Assuming::new(model, words.collect())
    }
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
        for case in self.risky.borrow().iter() {
            case.value(&slots).map_err(|fault| self.instance.error(fault))?;
        }
        Ok(true)
    }

    fn write(&self, solution: &Solution) -> String {
        answer::write(&self.instance, &values_of(&self.instance, solution))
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
        if to != Export::Url || self.instance.program.links.is_empty() {
            return Ok(None);
        }
        link::write(&self.instance).map(Some)
    }
}
