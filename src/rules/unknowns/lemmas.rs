//! Decides which of a file's lemmas follow from its rules.
//!
//! A lemma is proved by showing that the rules, with no clues, have no solution that breaks it. So a
//! proof holds for every puzzle that has the same file, size and data.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::model::Builder;
use super::values_of;
use crate::board::{Board, SpotKind};
use crate::budget::Budget;
use crate::constraint::Solutions;
use crate::protocol::{Limit, Reason, Result, Stop};
use crate::rules::instance::Instance;
use crate::rules::interpret::broken;
use crate::rules::syntax::{Force, Rule};

/// The work that goes into proving all of a file's lemmas, in looks at the clock.
const MOST_WORK: u64 = 20_000;

/// When this many outcomes are remembered, all are forgotten.
const MOST_REMEMBERED: usize = 1024;

/// Whose word is taken for a file's lemmas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Trust {
    /// Each must be proved before it is used.
    Nobody,
    /// The user's. Results name what they assume.
    User,
    /// Ours: a shipped file has a proof and a test for each.
    Shipped,
}

/// What is known of a lemma.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Standing {
    Proved,
    Refuted(Reason),
    Undecided,
}

/// Outcomes by the hash of what they are about.
#[derive(Default)]
struct Memory {
    /// Their keys are secret, so nobody can write two files that have one hash.
    hashers: [RandomState; 2],
    outcomes: Mutex<HashMap<[u64; 2], Arc<[Standing]>>>,
}

impl Memory {
    fn key(&self, instance: &Instance) -> [u64; 2] {
        let program = &instance.program;
        let shapes = program.variables().map(|(item, _)| instance.declared(item));
        let data: Vec<_> = shapes.map(|shape| (&shape.data, &shape.clues)).collect();
        let regions = |board: &Board| {
            board.all(SpotKind::Cell).map(|cell| board.region(cell)).collect::<Vec<_>>()
        };
        let size = instance.board.as_ref().map(|board| (board.size(), regions(board)));
        self.hashers.each_ref().map(|hasher| hasher.hash_one((program.source(), &size, &data)))
    }

    fn outcomes(&self) -> MutexGuard<'_, HashMap<[u64; 2], Arc<[Standing]>>> {
        self.outcomes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The standing of each lemma, in the file's order.
pub(super) fn standings(instance: &Instance, budget: &Budget) -> Result<Arc<[Standing]>> {
    static MEMORY: LazyLock<Memory> = LazyLock::new(Memory::default);
    let lemmas: Vec<&Rule> = instance.program.rules_of(Force::Lemma).collect();
    if lemmas.is_empty() {
        return Ok(Arc::default());
    }
    let key = MEMORY.key(instance);
    if let Some(known) = MEMORY.outcomes().get(&key) {
        return Ok(known.clone());
    }
    let standings: Arc<[Standing]> = match decide_all(instance, &lemmas, budget) {
        // The puzzle itself may fit, and another request may have room for the proofs.
        Err(Stop::Limit(Limit::Memory)) => {
            return Ok(vec![Standing::Undecided; lemmas.len()].into());
        }
        outcome => outcome?.into(),
    };
    let mut outcomes = MEMORY.outcomes();
    if outcomes.len() >= MOST_REMEMBERED {
        outcomes.clear();
    }
    outcomes.insert(key, standings.clone());
    Ok(standings)
}

/// Each lemma gets an even share of the work that is left, and may use those proved before it.
fn decide_all(instance: &Instance, lemmas: &[&Rule], budget: &Budget) -> Result<Vec<Standing>> {
    let mut work_left = MOST_WORK;
    let mut proved = vec![];
    let mut standings = vec![];
    for &lemma in lemmas {
        let share = work_left / (lemmas.len() - standings.len()) as u64;
        let outcome = budget.aside(share, || {
            budget.poll()?;
            Ok((decide(instance, lemma, &proved, budget)?, budget.polls()))
        })?;
        let (standing, work) = outcome.unwrap_or((Standing::Undecided, share));
        work_left = work_left.saturating_sub(work);
        if standing == Standing::Proved {
            proved.push(lemma);
        }
        standings.push(standing);
    }
    Ok(standings)
}

fn decide(
    instance: &Instance,
    lemma: &Rule,
    proved: &[&Rule],
    budget: &Budget,
) -> Result<Standing> {
    let refuted = |why| {
        let words = instance.program.words_of(lemma);
        Standing::Refuted(Reason::new(format!("a lemma cannot be used: {words}: {why}")))
    };
    let mut builder = Builder::new(instance, budget)?;
    builder.add_rules()?;
    builder.add_lemmas(proved)?;
    match builder.deny(lemma) {
        Err(Stop::Error(error)) => return Ok(refuted(error.message)),
        outcome => outcome?,
    }
    let (model, _) = builder.finish()?;
    let Some(witness) = Solutions::new(model)?.next()? else {
        // Denying a lemma can take less than stating it, which may be past a limit of the language.
        return match Builder::new(instance, budget)?.add_lemmas(&[lemma]) {
            Err(Stop::Error(error)) => Ok(refuted(error.message)),
            outcome => outcome.map(|()| Standing::Proved),
        };
    };
    let values: Vec<_> = values_of(instance, &witness).into_iter().map(Some).collect();
    // Values at which a rule meets a fault are no solution, and so refute nothing.
    match broken(instance, instance.program.rules_of(Force::Rule), &values, budget) {
        Err(Stop::Error(_)) => return Ok(Standing::Undecided),
        outcome => drop(outcome?),
    }
    match broken(instance, [lemma], &values, budget) {
        Err(Stop::Error(error)) => Ok(refuted(error.message)),
        outcome => Ok(outcome?.into_iter().next().map_or(Standing::Undecided, Standing::Refuted)),
    }
}
