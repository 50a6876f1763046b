//! Reads work in progress on a constraint puzzle: in the kind's own form, then statements a line each,
//! in the words that explanations use for facts. Those can rule values out, which a grid cannot.
//! A statement may also be in the notation of places, as `(2,3) is not 5`.

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};

use crate::budget::{Budget, Lease};
use crate::framework::{ConstraintPuzzle, Mark, Partner, check_choices};
use crate::grid::Cell;
use crate::protocol::{Result, Stop};
use crate::text::{Text, after, offset};
use crate::wording::quoted;

const BYTES_PER_STATEMENT: usize = 1024;

/// What makes a statement a pencil mark, which claims nothing.
pub(super) const MAYBE: &str = "maybe ";

pub(super) struct Statements<'a> {
    puzzle: &'a dyn ConstraintPuzzle,
    /// An unknown, a value and whether it has it, by each way to write that.
    known: HashMap<String, (usize, usize, bool)>,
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
    if [" is ", " has ", " have "].iter().any(|verb| lower.contains(verb))
        || work.lines().any(starts_with_cell)
    {
        Statements::new(puzzle, budget)?.read(work)
    } else {
        puzzle.marks(work, budget)
    }
}

impl<'a> Statements<'a> {
    pub fn new(puzzle: &'a dyn ConstraintPuzzle, budget: &'a Budget) -> Result<Self> {
        let unknowns = puzzle.unknowns();
        let mut known = HashMap::new();
        let mut lease = budget.lease();
        let choices = unknowns.iter().fold(0, |all, it| it.values.saturating_add(all));
        check_choices(choices)?;
        lease.grow(2 * choices * BYTES_PER_STATEMENT)?;
        let pairs = unknowns
            .iter()
            .enumerate()
            .flat_map(|(at, it)| (0..it.values).map(move |value| (at, value)));
        let mut loosely = vec![];
        // Of two values, denying one has the words of the other, which are then taken to affirm it.
        for holds in [true, false] {
            for (unknown, value) in pairs.clone() {
                budget.spend(64)?;
                let fact = (unknown, value, holds);
                let in_notation = puzzle.fact_in_notation(unknown, value, holds);
                for words in [puzzle.fact(unknown, value, holds).text, in_notation] {
                    let loose = loosened(&words);
                    if loose != words {
                        loosely.push((loose, fact));
                    }
                    known.entry(words).or_insert(fact);
                }
            }
        }
        // These come last, since letter case may be all that tells two statements apart.
        for (words, fact) in loosely {
            known.entry(words).or_insert(fact);
        }
        Ok(Self { puzzle, known, budget, _lease: lease })
    }

    fn find(&self, line: &str) -> Option<Mark> {
        let loose = || self.known.get(&loosened(line.trim_end_matches('.')));
        let &(unknown, value, holds) = self.known.get(line).or_else(loose)?;
        let words = self.puzzle.fact(unknown, value, holds);
        Some(Mark { unknown, partner: Partner::Value(value), holds, words })
    }

    fn pencil_mark(&self, line: &str) -> Option<Mark> {
        self.find(after(MAYBE, line)?).filter(|mark| mark.holds && self.find(line).is_none())
    }

    /// The values that lines such as `maybe r1c1 is 3` pencil in. [`Self::read`] passes over those.
    pub fn pencil_marks(&self, work: Text<'_>) -> Vec<Mark> {
        work.lines().filter_map(|line| self.pencil_mark(line.trim())).collect()
    }

    /// The marks that a line stands for. One about a span, such as `r2c1–r2c5`, is about each of its edges.
    fn marks_of(&self, line: &str) -> Option<Vec<Mark>> {
        if let Some(mark) = self.find(line) {
            return Some(vec![mark]);
        }
        if self.pencil_mark(line).is_some() {
            return Some(vec![]);
        }
        let (span, predicate) = line.split_once(' ')?;
        let (a, b) = span.split_once(['–', '-'])?;
        let a = Cell::named(a)?;
        let b = Cell::named(b)?;
        let first = a.min(b);
        let last = a.max(b);
        if first == last || first.row != last.row && first.col != last.col {
            return None;
        }
        let cells = iproduct!(first.row..=last.row, first.col..=last.col);
        let edges = cells.map(|(row, col)| Cell::new(row, col).name()).tuple_windows();
        edges.map(|(a, b)| self.find(&format!("{a}–{b} {predicate}"))).collect()
    }

    pub fn read(&self, work: Text<'_>) -> Result<Vec<Mark>> {
        let lines = work.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut lines = lines.skip_while(|line| self.marks_of(line).is_none()).peekable();
        let end = lines.peek().map_or(work.as_str().len(), |line| offset(work.as_str(), line));
        let mut marks = self.in_own_form(work.narrow(&work.as_str()[..end]))?;
        for line in lines {
            self.budget.spend(16)?;
            match self.marks_of(line) {
                Some(found) => marks.extend(found),
                None if line.starts_with('#') => {}
                None => marks.extend(self.in_own_form(work.narrow(line))?),
            }
        }
        Ok(marks)
    }

    /// Where the kind cannot read the work, a line that starts with a cell's name is a faulty statement.
    fn in_own_form(&self, work: Text<'_>) -> Result<Vec<Mark>> {
        let marks = self.puzzle.marks(work, self.budget);
        match (&marks, work.lines().map(str::trim).find(|line| starts_with_cell(line))) {
            (Err(Stop::Error(_)), Some(line)) if !self.known.is_empty() => {
                let example = self.puzzle.fact(0, 0, true).text;
                let error =
                    work.error(line, format!("{} is no statement about this puzzle", quoted(line)));
                Err(error
                    .hint(format!("give one value or rule one out on each line, as in `{example}`"))
                    .into())
            }
            _ => marks,
        }
    }
}

/// Whether a line starts as `r4c7` does.
fn starts_with_cell(line: &str) -> bool {
    let Some(rest) = line.strip_prefix(['r', 'R']) else { return false };
    let after_row = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    after_row.len() < rest.len() && after_row.starts_with(['c', 'C'])
}

/// A statement as it is easy to type: in lower case, with a hyphen for a dash, and without the symbol
/// that ends `r1c1 is rising (/)`.
fn loosened(words: &str) -> String {
    let words = match words.rsplit_once(" (") {
        // A comma there is a cell's.
        Some((start, symbol)) if symbol.ends_with(')') && !symbol.contains(',') => start,
        _ => words,
    };
    words.to_lowercase().replace('–', "-")
}
