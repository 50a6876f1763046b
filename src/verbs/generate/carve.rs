//! Makes a constraint puzzle from one that has far more clues than it needs.

use hashbrown::HashMap;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::constraint::{Deducer, Fact, Oracle, Rank, Solutions, Study};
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
    let easier = order.difficulty.filter(|&level| level < Difficulty::Hard);
    let mut spoiler = None;
    if easier.is_some() || order.is_unsolvable {
        let lesson = Study::new(pool.lesson(&[], order.budget)?)?;
        let answer = lesson.answer(&solution);
        if let Some(level) = easier {
            ease(&lesson, &answer, level, &mut kept, dropped)?;
        }
        if order.is_unsolvable {
            spoiler = last_wrong_value(&lesson, &answer, &kept)?;
        }
    }
    kept.sort_unstable();
    let places: Vec<&String> = kept.iter().map(|&clue| study.place(clue)).collect();
    Ok(Some(pool.keeping(
        &places,
        spoiler.map(|it| (it.unknown(), it.value())),
        order.random.random(),
    )))
}

/// Puts back clues until the puzzle is no harder than a level. First it solves with the steps that suit
/// the level, and wherever that is stuck puts back a clue that helps.
fn ease(
    lesson: &Study<'_>,
    answer: &[Option<usize>],
    level: Difficulty,
    kept: &mut Vec<usize>,
    mut dropped: Vec<usize>,
) -> Result<()> {
    let rules = lesson.rules_of(&dropped, false).into_iter();
    let given = |rule| Some((lesson.clue_of(rule)?, lesson.given_by(rule)?.unknown()));
    // By clue, the unknown that it gives.
    let givens: HashMap<usize, usize> = rules.filter_map(given).collect();
    let highest = match level {
        // A given value can later be put just where a step is too hard, and another clue cannot.
        Difficulty::Easy if givens.is_empty() => Rank::Network,
        Difficulty::Easy => Rank::Sets,
        _ => Rank::Supposition,
    };
    let mut deducer = Deducer::new(lesson, kept, answer)?;
    deducer.suppose_at_most(1);
    loop {
        deducer.go_on(highest)?;
        if deducer.is_finished() || dropped.is_empty() {
            break;
        }
        let helpful = dropped.iter().rposition(|&clue| deducer.would_help(clue));
        let clue = dropped.remove(helpful.unwrap_or(dropped.len() - 1));
        deducer.add_clues(&[clue]);
        kept.push(clue);
    }
    // Easy steps still make a hard puzzle if few are open at a time.
    while !dropped.is_empty() {
        let (mut steps, score) = Deducer::new(lesson, kept, answer)?.solve()?;
        if score.level() <= level {
            break;
        }
        // The values that cost most to find are given first. The last clues are put back.
        steps.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let ranks: HashMap<usize, usize> =
            steps.iter().map(|step| step.facts[0].unknown()).zip(1..).collect();
        dropped.sort_by_cached_key(|clue| givens.get(clue).and_then(|it| ranks.get(it)));
        let more = kept.len().div_ceil(20).clamp(1, dropped.len());
        kept.extend(dropped.drain(dropped.len() - more..));
    }
    Ok(())
}

/// The wrong value that takes longest to rule out, so that a clue for it does not look wrong.
fn last_wrong_value(
    lesson: &Study<'_>,
    answer: &[Option<usize>],
    kept: &[usize],
) -> Result<Option<Fact>> {
    let mut deducer = Deducer::new(lesson, kept, answer)?;
    let mut last = None;
    loop {
        let wrong =
            deducer.open_facts().filter(|fact| answer[fact.unknown()] != Some(fact.value()));
        last = wrong.last().or(last);
        if !deducer.step(Rank::Network)? {
            return Ok(last);
        }
    }
}
