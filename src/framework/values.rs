//! The family of puzzles that ask for values.

use hashbrown::HashSet;
use num_bigint::BigUint;

use super::setting::settle;
use super::{DataSetPuzzle, Field, Unknown};
use crate::budget::{Budget, Lease};
use crate::constraint::{Model, Solution, Solutions};
use crate::grid::Cell;
use crate::picture::Scene;
use crate::protocol::{Assuming, Export, Place, Reading, Reason, Result, Score};
use crate::text::Text;

/// Asks for values that satisfy rules.
pub(crate) trait ConstraintPuzzle: DataSetPuzzle {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>>;

    /// A model that will only be solved, and so needs no words and may have a base. Its unknowns are the
    /// same, but may have fewer values: the last is then blurred, and stands for the rest too. A greater
    /// `breadth` blurs fewer, and in the end none.
    fn bare_model<'b>(&self, _breadth: u32, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        self.model(budget)
    }

    /// The model to teach from, which has the same unknowns, clues and lemmas. It may have notes and
    /// patterns, and what a player's marks say besides the values of unknowns.
    fn lesson<'b>(&self, _marks: &[Mark], budget: &'b Budget) -> Result<Model<'b>> {
        Ok(self.model(budget)?.for_draft())
    }

    /// A solution as an answer's text.
    fn write(&self, solution: &Solution) -> String;

    /// Everything that is wrong with an answer; an error if it cannot be read.
    /// It shares no logic with the model.
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>>;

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

    /// The puzzle, with an answer on it that need not be right or complete.
    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene>;

    /// What work in progress says, in its order.
    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>>;

    /// The unknowns, as the model numbers them.
    fn unknowns(&self) -> Vec<Unknown>;

    /// Where a player chooses, and from what.
    fn fields(&self) -> Vec<Field>;

    /// The picture of what a player has marked, and the answer if that amounts to one.
    fn filled(&self, marks: &[Mark], budget: &Budget) -> Result<(Scene, Option<String>)>;

    /// By unknown, the value that an answer shows, be it right or not. `None` unless the answer is whole.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    fn values_in(&self, answer: Text<'_>, budget: &Budget) -> Result<Option<Vec<Option<usize>>>> {
        let marks = self.marks(answer, budget)?;
        let mut values = vec![None; self.unknowns().len()];
        super::chosen(&marks).for_each(|(unknown, value)| values[unknown] = Some(value));
        Ok(self.filled(&marks, budget)?.1.map(|_| values))
    }

    /// How many clues are printed on an unknown's cell, or on the two cells of its edge.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    fn clues_at(&self, _unknown: usize) -> usize {
        0
    }

    /// For a generator: the puzzle with just the clues at `places`, and one that gives an unknown a
    /// value if `spoiler` says so. `salt` is for any choice that is left.
    fn keeping(&self, _places: &[&String], _spoiler: Option<(usize, usize)>, _salt: u32) -> String {
        String::new()
    }

    /// Clues that would leave one solution, as a setter would add them. `open` are the unknowns on which
    /// others differ from this one. Unless it `may_be_several`, it is one clue or nothing.
    fn suggest(
        &self,
        solution: &Solution,
        open: &[usize],
        may_be_several: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Suggestion>>> {
        suggest_facts(self, solution, open, may_be_several, budget)
    }

    /// The action with which `play` edits in a clue that gives an unknown a value, if it can.
    fn edit_that_gives(&self, _unknown: usize, _value: usize) -> Option<String> {
        None
    }

    /// How its clues in English were understood.
    fn readings(&self) -> Vec<Reading> {
        vec![]
    }

    /// The score of a puzzle that is meant to have many solutions.
    fn own_score(&self) -> Option<Score> {
        None
    }

    /// The lemmas and the patterns that it does without.
    fn unused_lemmas(&self, _: &Budget) -> Result<UnusedLemmas> {
        Ok(UnusedLemmas::default())
    }

    /// The puzzle in a format that is the kind's own.
    fn export(&self, _: Export) -> Result<Option<Exported>> {
        Ok(None)
    }

    /// What [`Self::accepts`] applies, if anything.
    fn unstated_rule(&self) -> Option<&'static str> {
        None
    }

    /// Applies a rule that the model cannot state.
    fn accepts(&self, _: &Solution, _: &Budget) -> Result<bool> {
        Ok(true)
    }

    fn count(&self, budget: &Budget) -> Result<Assuming<BigUint>> {
        Answers::new(self, budget)?.try_map(Answers::count)
    }
}

/// [`ConstraintPuzzle::suggest`], where a clue may give any unknown its value.
pub(crate) fn suggest_facts(
    puzzle: &(impl ConstraintPuzzle + ?Sized),
    solution: &Solution,
    open: &[usize],
    may_be_several: bool,
    budget: &Budget,
) -> Result<Option<Vec<Suggestion>>> {
    let mut model = puzzle.model(budget)?.for_draft();
    let mut offers = vec![];
    for &unknown in open {
        let value = solution.values()[unknown];
        let mut fact = puzzle.fact(unknown, value, true);
        fact.text = format!("the clue that {}", fact.text);
        model.given(fact.text.as_str(), model.vars()[unknown].is(value))?;
        fact.places.insert(0, fact.text.clone());
        offers.push(Suggestion { clue: fact, edit: puzzle.edit_that_gives(unknown, value) });
    }
    let mut found = settle(model, solution.values(), offers, may_be_several, budget)?;
    found.iter_mut().flatten().for_each(|it| _ = it.clue.places.remove(0));
    Ok(found)
}

/// A clue that a setter might add.
#[derive(Clone)]
pub(crate) struct Suggestion {
    pub clue: Reason,
    /// The action with which `play` edits it in, if there is one.
    pub edit: Option<String>,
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

/// Lemmas that were not shown to follow from the rules.
#[derive(Default)]
pub(crate) struct UnusedLemmas {
    /// Why each of some is false.
    pub refuted: Vec<Reason>,
    /// The words of those whose proof took too much work.
    pub undecided: Vec<String>,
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

    pub fn value(puzzle: &impl ConstraintPuzzle, unknown: usize, value: usize) -> Self {
        Self {
            unknown,
            partner: Partner::Value(value),
            holds: true,
            words: puzzle.fact(unknown, value, true),
        }
    }
}

/// The solutions of a puzzle's model that the puzzle accepts.
pub(crate) struct Answers<'a, P: ?Sized> {
    puzzle: &'a P,
    solutions: Solutions<'a>,
    /// The breadth of their model.
    breadth: u32,
    /// The solutions of models that blur some values, which a broader one will find again.
    seen: HashSet<Box<[usize]>>,
    lease: Lease<'a>,
    budget: &'a Budget,
}

impl<'a, P: ConstraintPuzzle + ?Sized> Answers<'a, P> {
    pub fn new(puzzle: &'a P, budget: &'a Budget) -> Result<Assuming<Self>> {
        puzzle.bare_model(0, budget)?.try_map(|model| {
            let solutions = Solutions::new(model)?;
            let lease = budget.lease();
            Ok(Self { puzzle, solutions, breadth: 0, seen: HashSet::new(), lease, budget })
        })
    }

    /// The next solution of the model that is new, and has no blurred value.
    fn next_sharp(&mut self) -> Result<Option<Solution>> {
        while let Some(solution) = self.solutions.next()? {
            if self.seen.is_empty() && !self.solutions.may_blur() {
                return Ok(Some(solution));
            } else if self.solutions.is_blurred(&solution) {
                self.breadth += 1;
                // It rests on the same lemmas as the first.
                let broader = self.puzzle.bare_model(self.breadth, self.budget)?.for_draft();
                self.solutions = Solutions::new(broader)?;
                continue;
            }
            let values = self.solutions.unknowns_of(&solution);
            if self.seen.contains(&values) {
                continue;
            } else if self.solutions.may_blur() {
                self.lease.grow(size_of_val(&*values) + 2 * size_of_val(&values))?;
                self.seen.insert(values);
            }
            return Ok(Some(solution));
        }
        Ok(None)
    }

    /// `None` is a proof that there are no more.
    pub fn next(&mut self) -> Result<Option<Solution>> {
        while let Some(solution) = self.next_sharp()? {
            if self.puzzle.accepts(&solution, self.budget)? {
                self.budget.note_solution();
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    pub fn count(mut self) -> Result<BigUint> {
        let mut count = 0u64;
        while self.next()?.is_some() {
            count += 1;
        }
        Ok(count.into())
    }
}

/// A puzzle in another tool's format.
pub(crate) struct Exported {
    pub text: String,
    /// What the format has no room for, in a sentence; or nothing.
    pub loss: String,
}

impl From<String> for Exported {
    fn from(text: String) -> Self {
        Self { text, loss: String::new() }
    }
}
