//! Reads work in progress on a constraint puzzle: in the kind's own form, then statements a line each,
//! in the words that explanations use for facts. Those can rule values out, which a grid cannot.

use hashbrown::HashMap;

use crate::budget::{Budget, Lease};
use crate::kinds::{ConstraintPuzzle, Mark, Partner, check_choices};
use crate::protocol::Result;
use crate::text::{Text, offset};

const BYTES_PER_STATEMENT: usize = 1024;

pub(super) struct Statements<'a> {
    puzzle: &'a dyn ConstraintPuzzle,
    /// By their words as they are, and in lower case.
    known: HashMap<String, Mark>,
    budget: &'a Budget,
    _lease: Lease<'a>,
}

/// A grid has no words, so a large one is spared the table of statements.
pub(super) fn read(
    puzzle: &dyn ConstraintPuzzle,
    work: Text<'_>,
    budget: &Budget,
) -> Result<Vec<Mark>> {
    let lower = work.as_str().to_ascii_lowercase();
    if lower.contains(" is ") || lower.contains(" has ") {
        Statements::new(puzzle, budget)?.read(work)
    } else {
        puzzle.marks(work, budget)
    }
}

impl<'a> Statements<'a> {
    pub fn new(puzzle: &'a dyn ConstraintPuzzle, budget: &'a Budget) -> Result<Self> {
        let (unknowns, mut known, mut lease) = (puzzle.unknowns(), HashMap::new(), budget.lease());
        let choices = unknowns.iter().fold(0, |all, it| it.values.saturating_add(all));
        check_choices(choices)?;
        lease.grow(2 * choices * BYTES_PER_STATEMENT)?;
        // Of two values, denying one has the words of the other, which are then taken to affirm it.
        for holds in [true, false] {
            for (unknown, value) in unknowns
                .iter()
                .enumerate()
                .flat_map(|(at, it)| (0..it.values).map(move |value| (at, value)))
            {
                budget.spend(32)?;
                let mark = Mark {
                    unknown,
                    partner: Partner::Value(value),
                    holds,
                    words: puzzle.fact(unknown, value, holds),
                };
                known.entry(mark.words.text.clone()).or_insert(mark);
            }
        }
        let capitalised: Vec<Mark> = known
            .values()
            .filter(|it| it.words.text.contains(char::is_uppercase))
            .cloned()
            .collect();
        for mark in
            itertools::Itertools::sorted_by_key(capitalised.into_iter(), |it| it.words.text.clone())
        {
            known.entry(mark.words.text.to_lowercase()).or_insert(mark);
        }
        Ok(Self { puzzle, known, budget, _lease: lease })
    }

    fn find(&self, line: &str) -> Option<&Mark> {
        self.known.get(line).or_else(|| self.known.get(&line.trim_end_matches('.').to_lowercase()))
    }

    pub fn read(&self, work: Text<'_>) -> Result<Vec<Mark>> {
        let lines = work.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut lines = lines.skip_while(|line| self.find(line).is_none()).peekable();
        let end = lines.peek().map_or(work.as_str().len(), |line| offset(work.as_str(), line));
        let mut marks = self.puzzle.marks(work.narrow(&work.as_str()[..end]), self.budget)?;
        for line in lines {
            self.budget.spend(16)?;
            match self.find(line) {
                Some(mark) => marks.push(mark.clone()),
                None if line.starts_with('#') => {}
                None => marks.extend(self.puzzle.marks(work.narrow(line), self.budget)?),
            }
        }
        Ok(marks)
    }
}
