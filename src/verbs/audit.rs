//! Tells a setter whether a puzzle is sound: what is spare, what is open, or what clashes.

use itertools::Itertools;

use super::explain::rate;
use crate::budget::Budget;
use crate::constraint::{Clash, EncodedModel, Model, Oracle, Solution};
use crate::framework::{ConstraintPuzzle, Suggestion, UnusedLemmas};
use crate::protocol::{Limit, Reply, Result, Status, Stop};
use crate::wording::{counted, some_of};

/// The work that may go into a suggestion, in looks at the clock.
const WORK_TO_SUGGEST: u64 = 20_000;

/// For so many solutions, it is asked whether one clue would leave just that.
const SOLUTIONS_TRIED: usize = 4;

pub(crate) fn audit(puzzle: &dyn ConstraintPuzzle, budget: &Budget) -> Result<Reply> {
    let mut reply = puzzle.model(budget)?.conclude(|model| judge(puzzle, model, budget))?;
    let UnusedLemmas { refuted, undecided } = puzzle.unused_lemmas(budget)?;
    if let Some(first) = refuted.first() {
        reply.summary += &format!("; {}", first.text);
        reply.reasons = Some(refuted);
    }
    if let Some(first) = undecided.first() {
        reply.summary += &format!("; a lemma was too hard to prove, and is not used: {first}");
    }
    Ok(reply)
}

fn judge(puzzle: &dyn ConstraintPuzzle, model: Model<'_>, budget: &Budget) -> Result<Reply> {
    let encoded = EncodedModel::new(model)?;
    let accepts = |solution: &_| puzzle.accepts(solution, budget);
    let mut oracle = Oracle::new(&encoded, &accepts)?;
    let Some(solution) = oracle.solve(&encoded.clues(), &[])? else {
        return unsolvable(puzzle, &encoded, &mut oracle);
    };
    oracle.set_aside(&solution)?;
    if oracle.has_other(&encoded.clues())? {
        ambiguous(puzzle, &encoded, &mut oracle, solution, budget)
    } else {
        unique(puzzle, &encoded, &mut oracle, &solution, budget)
    }
}

/// Some places, as a sentence lists them.
fn named(puzzle: &dyn ConstraintPuzzle, places: &[String]) -> String {
    some_of(&places.iter().map(|it| puzzle.name_of(it)).collect_vec())
}

fn unsolvable(
    puzzle: &dyn ConstraintPuzzle,
    encoded: &EncodedModel<'_>,
    oracle: &mut Oracle<'_, '_>,
) -> Result<Reply> {
    let clash = Clash::find(encoded, oracle)?;
    let summary = match &clash.places[..] {
        [] => "no solution, whatever the clues".into(),
        places if clash.is_layout => {
            format!("no solution: the rules cannot all hold at {}", named(puzzle, places))
        }
        [only] => format!("no solution: clue {} cannot hold", puzzle.name_of(only)),
        several => format!("no solution: clues {} clash", named(puzzle, several)),
    };
    Ok(Reply { conflict: Some(clash.places), ..Reply::new(Status::Unsolvable, summary) })
}

fn ambiguous(
    puzzle: &dyn ConstraintPuzzle,
    encoded: &EncodedModel<'_>,
    oracle: &mut Oracle<'_, '_>,
    solution: Solution,
    budget: &Budget,
) -> Result<Reply> {
    let facts = encoded.facts(&solution);
    let place = |unknown| {
        let fact = puzzle.fact(unknown, facts[unknown].value(), true);
        fact.places.into_iter().next().unwrap_or(fact.text)
    };
    let unknowns = oracle.open(&solution)?;
    let open: Vec<String> = unknowns.iter().copied().map(place).unique().collect();
    let summary = format!("several solutions, which differ at {}", named(puzzle, &open));
    let reply = Reply { open: Some(open), ..Reply::new(Status::Ambiguous, summary) };
    let search = || suggest(puzzle, encoded, oracle, solution, &unknowns, budget);
    with_suggestion(reply, budget.within(WORK_TO_SUGGEST, search).map(Option::flatten))
}

/// The oracle has just proved that there is no other solution.
fn unique(
    puzzle: &dyn ConstraintPuzzle,
    encoded: &EncodedModel<'_>,
    oracle: &mut Oracle<'_, '_>,
    solution: &Solution,
    budget: &Budget,
) -> Result<Reply> {
    let clues = encoded.clues();
    // A clue that the proof of uniqueness did without is spare, with no more asking.
    let (used, mut spare): (Vec<usize>, Vec<usize>) =
        clues.iter().partition(|&&clue| oracle.needed(clue));
    for clue in used {
        let others: Vec<usize> = clues.iter().copied().filter(|&it| it != clue).collect();
        if !oracle.has_other(&others)? {
            spare.push(clue);
        }
    }
    spare.sort_unstable();
    let places = spare.iter().map(|&clue| encoded.place(clue).clone()).collect_vec();
    let score = rate(puzzle, solution, budget)?;
    let of_clues = if !spare.is_empty() {
        let count = counted(spare.len(), "clue");
        format!("{count} could be dropped, one at a time: {}", named(puzzle, &places))
    } else if !encoded.has_structure() {
        "every clue is needed".into()
    } else if clues.is_empty() {
        "its clues shape the board, so none can just be dropped".into()
    } else {
        "no clue can just be dropped".into()
    };
    let reply = Reply::new(Status::Unique, format!("one solution; {score}; {of_clues}"));
    Ok(Reply { redundant: Some(places), ..reply }.rated(Some(score)))
}

/// Clues that would leave one solution: just one, if that is found to do.
fn suggest(
    puzzle: &dyn ConstraintPuzzle,
    encoded: &EncodedModel<'_>,
    oracle: &mut Oracle<'_, '_>,
    first: Solution,
    open: &[usize],
    budget: &Budget,
) -> Result<Option<Vec<Suggestion>>> {
    let several = puzzle.suggest(&first, open, true, budget)?;
    if several.as_ref().is_some_and(|clues| clues.len() != 2) {
        return Ok(several);
    }
    let facts = encoded.facts(&first);
    for &unknown in open.iter().step_by(open.len().div_ceil(SOLUTIONS_TRIED)) {
        let Some(other) = oracle.solve(&encoded.clues(), &[!facts[unknown]])? else { continue };
        if let Some(one) = puzzle.suggest(&other, open, false, budget)? {
            return Ok(Some(one));
        }
    }
    Ok(several)
}

/// What is proved stands, even if the search for a suggestion meets a limit or a fault.
fn with_suggestion(mut reply: Reply, suggested: Result<Option<Vec<Suggestion>>>) -> Result<Reply> {
    match suggested {
        Ok(Some(clues)) => {
            let words = clues.iter().map(|it| it.clue.text.clone()).collect_vec();
            reply.summary += &format!("; to settle it, add {}", some_of(&words));
            reply.edits = clues.iter().map(|it| it.edit.clone()).collect();
            reply.suggested = Some(clues.into_iter().map(|it| it.clue).collect());
        }
        Ok(None) | Err(Stop::Error(_)) => {}
        Err(Stop::Limit(Limit::Cancelled)) => return Err(Limit::Cancelled.into()),
        Err(Stop::Limit(limit)) => reply.reason = Some(limit),
    }
    Ok(reply)
}
