//! Makes a constraint puzzle from one that has far more clues than it needs.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::constraint::{Deducer, Fact, Oracle, Solution, Solutions, Study};
use crate::kinds::{Order, Puzzle};
use crate::protocol::{Difficulty, Error, Result, Source};

/// A random solution of a puzzle that has no clues, as a puzzle that has them all.
pub(super) fn fill(blank: &Puzzle, order: &mut Order<'_>) -> Result<Option<String>> {
    let Puzzle::Constraint(blank) = blank else { return Ok(None) };
    let mut model = blank.model(order.budget)?.for_draft();
    model.shuffle(order.random.random());
    let solution = Solutions::new(model)?
        .next()?
        .ok_or_else(|| Error::new(Source::Option, "the rules have no solution at this size"))?;
    Ok(Some(blank.with_clues(&solution)))
}

/// Drops clues until none is spare, and then, for an easier level, puts back what it needs.
pub(super) fn from_pool(pool: &Puzzle, order: &mut Order<'_>) -> Result<Option<String>> {
    let Puzzle::Constraint(pool) = pool else { return Ok(None) };
    let (study, accepts) = (Study::new(pool.model(order.budget)?.for_draft())?, |solution: &_| {
        pool.accepts(solution, order.budget)
    });
    let (mut oracle, mut waiting) = (Oracle::new(&study, &accepts)?, study.clues());
    let Some(solution) = oracle.solve(&waiting, &[])? else { return Ok(None) };
    oracle.set_aside(&solution)?;
    if oracle.has_other(&waiting)? {
        return Ok(None);
    }
    // The last clues go first. A pool of relations is in an order that its kind has chosen.
    if waiting.iter().all(|&clue| study.is_given(clue)) {
        waiting.shuffle(&mut order.random);
    }
    let (mut kept, mut dropped, mut used) = (vec![], vec![], vec![true; waiting.len()]);
    while let Some(clue) = waiting.pop() {
        // The last proof of uniqueness still stands without a clue that it did not use.
        let is_needed = used[clue] && oracle.has_other(&waiting)?;
        if used[clue] && !is_needed {
            waiting.iter().for_each(|&it| used[it] = oracle.needed(it));
        }
        oracle.settle(clue, is_needed)?;
        if is_needed { &mut kept } else { &mut dropped }.push(clue);
    }
    if kept.is_empty() {
        let message =
            "the rules have just one solution with no clues, so there is no puzzle to make";
        let hint = "clues that are `given` are not made; only those on a `find` grid are";
        return Err(Error::new(Source::Option, message).hint(hint).into());
    }
    if let Some(level @ (Difficulty::Easy | Difficulty::Medium)) = order.difficulty {
        ease(&study, level, &mut kept, dropped)?;
    }
    let spoiler =
        if order.is_unsolvable { last_wrong_value(&study, &kept, &solution)? } else { None };
    kept.sort_unstable();
    let places: Vec<&String> = kept.iter().map(|&clue| study.place(clue)).collect();
    Ok(Some(pool.keeping(
        &places,
        spoiler.map(|it| (it.unknown(), it.value())),
        order.random.random(),
    )))
}

/// Solves at a level, and wherever that is stuck puts back a clue that helps.
fn ease(
    study: &Study<'_>,
    level: Difficulty,
    kept: &mut Vec<usize>,
    mut dropped: Vec<usize>,
) -> Result<()> {
    let mut deducer = Deducer::new(study, kept)?;
    loop {
        while deducer.next(level)?.is_some() {}
        if deducer.is_finished() {
            return Ok(());
        }
        let Some(clue) = dropped.pop() else { return Ok(()) };
        // A clue that does not help yet may do so later.
        let mut tries = dropped.len();
        let mut clue = clue;
        while tries > 0 && !deducer.would_help(clue)? {
            dropped.insert(0, clue);
            clue = dropped.pop().expect("one was just put in");
            tries -= 1;
        }
        deducer.add_clue(clue);
        kept.push(clue);
    }
}

/// The wrong value that takes longest to rule out, so that a clue for it does not look wrong.
fn last_wrong_value(
    study: &Study<'_>,
    kept: &[usize],
    solution: &Solution,
) -> Result<Option<Fact>> {
    let (mut deducer, mut last) = (Deducer::new(study, kept)?, None);
    loop {
        last = deducer
            .open_facts()
            .filter(|fact| solution.values()[fact.unknown()] != fact.value())
            .last()
            .or(last);
        if deducer.next(Difficulty::Easy)?.is_none() {
            return Ok(last);
        }
    }
}
