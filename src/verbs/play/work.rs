//! What a player has marked on a constraint puzzle.

use hashbrown::HashSet;
use itertools::Itertools;

use crate::budget::Budget;
use crate::framework::{ConstraintPuzzle, Field, Mark, Partner, Pick, Unknown};
use crate::protocol::Result;
use crate::text::{Text, after};
use crate::verbs::statements::{MAYBE, Statements};

/// In an action, what takes back the statement that follows it.
pub(super) const ERASE: &str = "erase ";

type Claim = (usize, Partner, bool);

pub(super) struct Work<'a> {
    pub puzzle: &'a dyn ConstraintPuzzle,
    statements: Statements<'a>,
    unknowns: Vec<Unknown>,
    marks: Vec<Mark>,
    /// What the marks say.
    claims: HashSet<Claim>,
    pencil_marks: Vec<Mark>,
    pencilled: HashSet<Claim>,
    budget: &'a Budget,
}

impl<'a> Work<'a> {
    pub fn read(
        puzzle: &'a dyn ConstraintPuzzle,
        text: Text<'_>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut work = Self {
            puzzle,
            statements: Statements::new(puzzle, budget)?,
            unknowns: puzzle.unknowns(),
            marks: vec![],
            claims: HashSet::new(),
            pencil_marks: vec![],
            pencilled: HashSet::new(),
            budget,
        };
        work.state(text)?;
        Ok(work)
    }

    /// Takes one line of an action: a statement, or `erase` and a statement.
    pub fn take(&mut self, line: Text<'_>) -> Result<()> {
        let Some(rest) = after(ERASE, line.as_str()) else { return self.state(line) };
        let rest = line.narrow(rest);
        for mark in self.statements.read(rest)? {
            self.erase(mark.claim());
        }
        for mark in self.statements.pencil_marks(rest) {
            self.rub_out(&mark);
        }
        Ok(())
    }

    fn state(&mut self, text: Text<'_>) -> Result<()> {
        for mark in self.statements.read(text)? {
            self.add(mark, text)?;
        }
        for mark in self.statements.pencil_marks(text) {
            self.pencil(mark);
        }
        Ok(())
    }

    /// `source` is blamed if the puzzle gives another value.
    pub fn add(&mut self, mark: Mark, source: Text<'_>) -> Result<()> {
        self.budget.spend(self.marks.len() / 16)?;
        match (self.unknowns[mark.unknown].given, mark.partner) {
            (Some(given), Partner::Value(value)) if (given == value) != mark.holds => {
                let message = format!("the puzzle does not allow that {}", mark.words.text);
                return Err(source.fault(message).into());
            }
            (Some(_), Partner::Value(_)) => {}
            _ => {
                for old in self.marks.extract_if(.., |old| replaces(&mark, old)) {
                    self.claims.remove(&old.claim());
                }
                self.claims.insert(mark.claim());
                self.marks.push(mark);
            }
        }
        Ok(())
    }

    pub fn erase(&mut self, claim: Claim) {
        if self.claims.remove(&claim) {
            self.marks.retain(|mark| mark.claim() != claim);
        }
    }

    pub fn pencil(&mut self, mark: Mark) {
        if self.pencilled.insert(mark.claim()) {
            self.pencil_marks.push(mark);
        }
    }

    /// Takes back a pencil mark.
    pub fn rub_out(&mut self, mark: &Mark) {
        if self.pencilled.remove(&mark.claim()) {
            self.pencil_marks.retain(|it| it.claim() != mark.claim());
        }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The number of the pick that is in force at a field.
    pub fn chosen(&self, field: &Field) -> Option<usize> {
        let is_held = |mark: &Mark| self.claims.contains(&mark.claim());
        field.picks.iter().position(|pick| pick.marks.iter().all(is_held))
    }

    pub fn is_ruled_out(&self, pick: &Pick) -> bool {
        pick.sole_value().is_some_and(|it| self.claims.contains(&(it.unknown, it.partner, false)))
    }

    pub fn is_pencilled(&self, pick: &Pick) -> bool {
        pick.sole_value().is_some_and(|it| self.pencilled.contains(&it.claim()))
    }

    /// The mark that rules a pick out, if it is one value.
    pub fn denial(&self, pick: &Pick) -> Option<Mark> {
        let &Mark { unknown, partner, .. } = pick.sole_value()?;
        let Partner::Value(value) = partner else { return None };
        let words = self.puzzle.fact(unknown, value, false);
        Some(Mark { unknown, partner, holds: false, words })
    }

    /// By pick, whether it stands small in an open field: those that are pencilled in or, if none is and
    /// some are ruled out, the rest.
    pub fn candidates(&self, field: &Field) -> Vec<bool> {
        let picks = field.picks.iter();
        let shows_rest = !picks.clone().any(|pick| self.is_pencilled(pick))
            && picks.len() > 2
            && picks.clone().any(|pick| self.is_ruled_out(pick));
        let is_shown = |pick| (shows_rest || self.is_pencilled(pick)) && !self.is_ruled_out(pick);
        picks.map(is_shown).collect()
    }

    /// Whether each unknown is given, or is said to equal something.
    pub fn has_all_values(&self) -> bool {
        let mut is_set = self.unknowns.iter().map(|it| it.given.is_some()).collect_vec();
        for mark in self.marks.iter().filter(|it| it.holds) {
            is_set[mark.unknown] = true;
            if let Partner::Unknown(other) = mark.partner {
                is_set[other] = true;
            }
        }
        is_set.into_iter().all(|it| it)
    }

    pub fn write(&self) -> String {
        let statements = self.marks.iter().map(|mark| mark.words.text.clone());
        let guesses = self.pencil_marks.iter().map(|mark| format!("{MAYBE}{}", mark.words.text));
        statements.chain(guesses).join("\n")
    }
}

/// A statement takes the place of one about the same pair, and a value that of another value.
fn replaces(new: &Mark, old: &Mark) -> bool {
    let is_value = |mark: &Mark| mark.holds && matches!(mark.partner, Partner::Value(_));
    new.unknown == old.unknown && (new.partner == old.partner || is_value(new) && is_value(old))
}
