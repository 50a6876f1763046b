//! What a constraint puzzle gives an explanation.

use super::Solving;
use crate::budget::Budget;
use crate::constraint::Model;
use crate::grid::Cell;
use crate::protocol::{Place, Reading, Reason, Result, Score};

/// Gives the deducer a model to teach from, and the words for its facts.
pub(crate) trait Explaining: Solving {
    /// That an unknown, numbered as the model made it, has a value, or does not.
    fn claim(&self, unknown: usize, value: usize, holds: bool) -> Claim;

    /// A claim as a sentence.
    fn fact(&self, unknown: usize, value: usize, holds: bool) -> Reason {
        self.claim(unknown, value, holds).reason()
    }

    /// A fact in the notation of places, such as `(2,3) is not 5`. Stored work and exports hold
    /// these words, so they are fixed.
    fn fact_in_notation(&self, unknown: usize, value: usize, holds: bool) -> String {
        self.fact(unknown, value, holds).text
    }

    /// What sentences call a place: `r3c4` for `(2,3)`.
    fn name_of(&self, place: &str) -> String {
        place.to_owned()
    }

    /// The model to teach from, which has the same unknowns, clues and lemmas. It may have notes and
    /// patterns, and what a player's marks say besides the values of unknowns.
    fn lesson<'b>(&self, _marks: &[Mark], budget: &'b Budget) -> Result<Model<'b>> {
        Ok(self.model(budget)?.for_draft())
    }

    /// How its clues in English were understood.
    fn readings(&self) -> Vec<Reading> {
        vec![]
    }

    /// The score of a puzzle that is meant to have many solutions.
    fn own_score(&self) -> Option<Score> {
        None
    }
}

/// A fact in its parts, so that several can be run together in one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub subject: String,
    pub verb: LinkingVerb,
    /// Whether the verb is affirmed. It is in "has no line", whose object is "no line".
    pub holds: bool,
    pub object: String,
    /// The value by itself, if the object has more words: `stall 3` for `at stall 3`.
    pub value: Option<String>,
    pub places: Vec<String>,
    /// The two cells, in reading order, if the subject is just the edge between them.
    pub edge: Option<[Cell; 2]>,
    /// Whether that edge has a border, if this says so.
    pub has_border: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LinkingVerb {
    Is,
    Has,
}

impl LinkingVerb {
    /// The verb for so many subjects, affirmed or denied.
    pub fn said_of(self, subjects: usize, holds: bool) -> &'static str {
        let [one, several] = match (self, holds) {
            (Self::Is, true) => ["is", "are"],
            (Self::Is, false) => ["is not", "are not"],
            (Self::Has, true) => ["has", "have"],
            (Self::Has, false) => ["does not have", "do not have"],
        };
        if subjects == 1 { one } else { several }
    }
}

impl Claim {
    pub fn is(subject: impl ToString, object: impl ToString) -> Self {
        Self {
            subject: subject.to_string(),
            verb: LinkingVerb::Is,
            holds: true,
            object: object.to_string(),
            value: None,
            places: vec![],
            edge: None,
            has_border: None,
        }
    }

    pub fn has(subject: impl ToString, object: impl ToString) -> Self {
        Self { verb: LinkingVerb::Has, ..Self::is(subject, object) }
    }

    /// The opposite claim.
    pub fn denied(self) -> Self {
        Self { holds: !self.holds, ..self }
    }

    pub fn at(mut self, places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        self.places.extend(places.into_iter().map(|place| place.into().to_string()));
        self
    }

    pub fn reason(&self) -> Reason {
        let verb = self.verb.said_of(1, self.holds);
        Reason::new(format!("{} {verb} {}", self.subject, self.object)).at(self.places.clone())
    }
}

/// Something that work in progress says of an unknown.
#[derive(Clone)]
pub(crate) struct Mark {
    pub unknown: usize,
    pub partner: Partner,
    pub holds: bool,
    pub words: Reason,
}

/// What an unknown is said to equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Partner {
    Value(usize),
    Unknown(usize),
}

impl Mark {
    /// What it says, whatever its words.
    pub fn claim(&self) -> (usize, Partner, bool) {
        (self.unknown, self.partner, self.holds)
    }

    pub fn value(puzzle: &impl Explaining, unknown: usize, value: usize) -> Self {
        Self {
            unknown,
            partner: Partner::Value(value),
            holds: true,
            words: puzzle.fact(unknown, value, true),
        }
    }
}
