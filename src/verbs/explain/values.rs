//! Explains a constraint puzzle.

use super::sentences::Narrator;
use crate::budget::Budget;
use crate::constraint::{Clash, Deducer, Fact, Model, Oracle, Solution, Study};
use crate::kinds::{ConstraintPuzzle, Mark, Partner};
use crate::protocol::{Difficulty, Reason, Reply, Result, Status, Step};
use crate::text::Text;
use crate::verbs::statements;

pub(super) fn explain(
    puzzle: &dyn ConstraintPuzzle,
    work: Option<Text<'_>>,
    budget: &Budget,
) -> Result<Reply> {
    let marks = work.map(|work| statements::read(puzzle, work, budget)).transpose()?;
    puzzle.model(budget)?.conclude(|model| deduce(puzzle, model, marks, budget))
}

fn deduce(
    puzzle: &dyn ConstraintPuzzle,
    model: Model<'_>,
    marks: Option<Vec<Mark>>,
    budget: &Budget,
) -> Result<Reply> {
    let study = Study::new(model)?;
    let (accepts, narrator) =
        (|solution: &_| puzzle.accepts(solution, budget), Narrator { puzzle, study: &study });
    let mut oracle = Oracle::new(&study, &accepts)?;
    let clues = study.clues();
    let Some(solution) = oracle.solve(&clues, &[])? else {
        let clash = Clash::find(&study, &mut oracle)?;
        return Ok(Reply::explaining(Status::Unsolvable, vec![narrator.clash(&clash)]));
    };
    oracle.set_aside(&solution)?;
    let open = if oracle.has_other(&clues)? { oracle.open(&solution)? } else { vec![] };
    let status = if open.is_empty() { Status::Solved } else { Status::Ambiguous };

    let mut deducer = Deducer::new(&study, &clues)?;
    match known(&study, &mut oracle, &solution, &open, marks.as_deref().unwrap_or_default())? {
        Ok(facts) => facts.into_iter().for_each(|fact| deducer.tell(fact)),
        Err(mark) => {
            let text = format!("It is a mistake that {}: no solution has that.", mark.text);
            let step = Step { because: vec![mark.clone()], ..Step::new(text) };
            return Ok(Reply { mistake: true, ..Reply::explaining(status, vec![step]) });
        }
    }
    let (mut steps, mut hardest, mut lease) = (vec![], Difficulty::Easy, budget.lease());
    while marks.is_none() || steps.is_empty() {
        let deduction = match deducer.next(Difficulty::Hard)? {
            None => deducer.search(&mut oracle, &solution, &open)?,
            found => found,
        };
        let Some(deduction) = deduction else { break };
        lease.grow(
            256 * (1 + deduction.facts.len() + deduction.rules.len() + deduction.grounds.len()),
        )?;
        hardest = hardest.max(deduction.difficulty);
        steps.push(narrator.step(&deduction));
    }
    if steps.is_empty() {
        steps.push(Step::new(if deducer.is_finished() {
            "Nothing is left to find."
        } else {
            "Nothing more follows: from here you must choose."
        }));
    }
    let difficulty = (status == Status::Solved && marks.is_none()).then_some(hardest);
    Ok(Reply { difficulty, ..Reply::explaining(status, steps) })
}

/// What the marks say of unknowns' values; or the first that no solution has with those before it.
fn known<'m>(
    study: &Study<'_>,
    oracle: &mut Oracle<'_, '_>,
    solution: &Solution,
    open: &[usize],
    marks: &'m [Mark],
) -> Result<Result<Vec<Fact>, &'m Reason>> {
    let (mut facts, values) = (vec![], solution.values());
    let is_fixed = |unknown: usize| open.binary_search(&unknown).is_err();
    for mark in marks {
        let is_right = match mark.partner {
            Partner::Unknown(other) => {
                !is_fixed(mark.unknown)
                    || !is_fixed(other)
                    || (values[mark.unknown] == values[other]) == mark.holds
            }
            Partner::Value(value) => {
                let fact = study.fact(mark.unknown, value);
                facts.push(if mark.holds { fact } else { !fact });
                match is_fixed(mark.unknown) {
                    true => (values[mark.unknown] == value) == mark.holds,
                    false => oracle.solve(&study.clues(), &facts)?.is_some(),
                }
            }
        };
        if !is_right {
            return Ok(Err(&mark.words));
        }
    }
    Ok(Ok(facts))
}
