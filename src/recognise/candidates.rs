//! The kinds that read a text, and which of them it is likely to be meant for.
//!
//! Few texts have just one solution by chance, so a kind for which this one does is kept. Failing any such, the
//! text may be a setter's draft, and its looks decide.

use itertools::Itertools;

use super::likeness::Profile;
use super::read;
use crate::budget::Budget;
use crate::framework::{Kind, Puzzle};
use crate::protocol::{Reply, SolveOptions, Status, Stop};
use crate::text::Text;
use crate::{kinds, verbs};

const MOST_KINDS: usize = 6;

/// A longer text is likely to hold many puzzles, and is judged by this much of its start.
const SAMPLE_BYTES: usize = 8 << 10;

/// In looks at the clock: the work to read a text as one kind, and to solve it.
const WORK_TO_READ: u64 = 500;
const WORK_TO_SOLVE: u64 = 200;

/// The work for a kind that looks less likely than one for which the puzzle is proper.
const WORK_FOR_RIVAL: u64 = 30;

/// In likeness: what it costs a draft to have no solution, and how far a kind may be behind the first.
const COST_OF_NO_SOLUTION: f64 = 0.1;
const GREATEST_LAG: f64 = 0.2;

pub(super) struct Candidate {
    kind: &'static Kind,
    /// The text's first.
    puzzle: Puzzle,
    likeness: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    /// It has one solution or, for moves, a plan.
    Proper,
    /// The work or the time ran out.
    Undecided,
    Several,
    /// It has no solution, or there is nothing to do.
    Pointless,
}

/// Each kind and its likeness to a text, the most alike first.
pub(super) fn by_likeness(text: Text<'_>) -> Vec<(&'static Kind, f64)> {
    let start = sample(text).unwrap_or(text).as_str();
    // A text may have zeros for its blanks, where an example has dots.
    let profiles = [Profile::of(start), Profile::of(&start.replace('0', "."))];
    let likeness = |kind: &'static Kind| {
        let example = Profile::of(&kind.example().puzzle.unwrap_or_default());
        (kind, profiles.iter().map(|it| it.likeness(&example)).fold(0.0, f64::max))
    };
    // Some kinds can do without a puzzle, and would take a text of comments for none.
    let has_content = text.content_lines().next().is_some();
    let kinds = kinds().iter().filter(|kind| has_content || kind.needs_puzzle());
    kinds.map(likeness).sorted_by(|(_, a), (_, b)| b.total_cmp(a)).collect()
}

/// Those of some kinds that read a text, as far as the budget lasts.
pub(super) fn among(
    kinds: &[(&'static Kind, f64)],
    text: Text<'_>,
    budget: &Budget,
) -> Vec<Candidate> {
    // The last puzzle of a sample may be cut short, so it must not be the first.
    let of_sample = sample(text).map(|sample| readers(kinds, sample, 2, budget));
    of_sample.filter(|it| !it.is_empty()).unwrap_or_else(|| readers(kinds, text, 1, budget))
}

fn sample(text: Text<'_>) -> Option<Text<'_>> {
    let start = text.as_str().as_bytes().get(..SAMPLE_BYTES)?;
    let end = start.iter().rposition(|&byte| byte == b'\n')?;
    Some(text.narrow(&text.as_str()[..end]))
}

fn readers(
    kinds: &[(&'static Kind, f64)],
    text: Text<'_>,
    fewest_puzzles: usize,
    budget: &Budget,
) -> Vec<Candidate> {
    let candidate = |&(kind, likeness): &(&'static Kind, f64)| {
        let puzzles = kind.split(text, false).ok().filter(|it| it.len() >= fewest_puzzles)?;
        let puzzle = budget.within(WORK_TO_READ, || read(kind, puzzles[0], budget)).ok()??;
        Some(Candidate { kind, puzzle, likeness })
    };
    kinds.iter().take_while(|_| budget.poll().is_ok()).filter_map(candidate).collect()
}

/// The few that are likely, the likeliest first.
pub(super) fn best(candidates: Vec<Candidate>, budget: &Budget) -> Vec<&'static Kind> {
    let is_one_row = |it: &Candidate| it.puzzle.rows() == Some(1);
    let (rows, boards): (Vec<_>, Vec<_>) = candidates.into_iter().partition(is_one_row);
    let boards = judged(&boards, budget);
    let kept = as_proper(&boards).unwrap_or_else(|| {
        // Almost any word reads as a board of one row, so that is never taken for a draft.
        having(Evidence::Proper, &judged(&rows, budget)).chain(as_draft(&boards)).collect()
    });
    kept.into_iter().take(MOST_KINDS).map(|it| it.kind).collect()
}

#[derive(Clone, Copy)]
struct Judged<'c> {
    candidate: &'c Candidate,
    evidence: Evidence,
}

fn judged<'c>(candidates: &'c [Candidate], budget: &Budget) -> Vec<Judged<'c>> {
    let mut work = WORK_TO_SOLVE;
    let mut judged = vec![];
    for candidate in candidates {
        let evidence = evidence(&candidate.puzzle, work, budget);
        if evidence == Evidence::Proper {
            work = WORK_FOR_RIVAL;
        }
        judged.push(Judged { candidate, evidence });
    }
    judged
}

fn evidence(puzzle: &Puzzle, work: u64, budget: &Budget) -> Evidence {
    let solve = || {
        budget.poll()?;
        verbs::solve(puzzle, &SolveOptions::default(), budget, None)
    };
    match budget.within(work, solve) {
        Ok(Some(Reply { status: Status::Unsolvable, .. })) | Err(Stop::Error(_)) => {
            Evidence::Pointless
        }
        Ok(Some(reply)) if reply.moves == Some(0.into()) => Evidence::Pointless,
        Ok(Some(Reply { unique: Some(false), .. })) => Evidence::Several,
        Ok(Some(Reply { reason: None, .. })) => Evidence::Proper,
        _ => Evidence::Undecided,
    }
}

fn having<'c>(evidence: Evidence, judged: &[Judged<'c>]) -> impl Iterator<Item = &'c Candidate> {
    judged.iter().filter(move |it| it.evidence == evidence).map(|it| it.candidate)
}

/// Those for which it is proper, if there are any; and then any that look likelier, and are not ruled out.
fn as_proper<'c>(judged: &[Judged<'c>]) -> Option<Vec<&'c Candidate>> {
    let first = judged.iter().position(|it| it.evidence == Evidence::Proper)?;
    let likelier = judged[..first].iter().filter(|it| it.evidence != Evidence::Pointless);
    Some(having(Evidence::Proper, judged).chain(likelier.map(|it| it.candidate)).collect())
}

fn as_draft<'c>(judged: &[Judged<'c>]) -> Vec<&'c Candidate> {
    let score = |&Judged { candidate, evidence }: &Judged<'_>| match evidence {
        Evidence::Pointless => candidate.likeness - COST_OF_NO_SOLUTION,
        _ => candidate.likeness,
    };
    let mut ranked = judged.to_vec();
    ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let least = ranked.first().map_or(0.0, score) - GREATEST_LAG;
    ranked.iter().filter(|it| score(it) >= least).map(|it| it.candidate).collect()
}
