//! Explains a constraint puzzle.

use itertools::Itertools;

use super::phrases::Narrator;
use crate::budget::Budget;
use crate::constraint::{Clash, Deducer, Deduction, EncodedModel, Oracle, Solution, Technique};
use crate::framework::{Answers, ConstraintPuzzle, Mark, Partner};
use crate::protocol::{Reply, Result, Score, Stage, Status, Step, Stop};
use crate::text::Text;
use crate::verbs::statements;

/// What the words for a fact or a rule are taken to need.
const BYTES_PER_REASON: usize = 384;

const NOTHING_LEFT: &str = "Nothing is left to find.";

/// What is proved of a puzzle's solutions, and of some work on it.
struct Findings<'m> {
    /// By unknown, the value that every solution gives it, if there is one.
    answer: Vec<Option<usize>>,
    /// The first mark that no solution has with those before it.
    mistake: Option<&'m Mark>,
}

pub(super) fn explain(
    puzzle: &dyn ConstraintPuzzle,
    work: Option<Text<'_>>,
    stage: Stage,
    budget: &Budget,
) -> Result<Reply> {
    let marks = work.map(|work| statements::read(puzzle, work, budget)).transpose()?;
    Answers::new(puzzle, budget)?.conclude(|mut answers| {
        let Some(solution) = answers.next()? else { return no_solution(puzzle, budget) };
        let is_unique = answers.next()?.is_none();
        drop(answers);
        let all_marks = marks.as_deref().unwrap_or_default();
        let Findings { answer, mistake } =
            findings(puzzle, &solution, is_unique, all_marks, budget)?;
        let status = if is_unique { Status::Solved } else { Status::Ambiguous };
        if let Some(Mark { words, .. }) = mistake {
            let text = format!("It is a mistake that {}: no solution has that.", words.text);
            let step = Step { because: vec![words.clone()], ..Step::new(text) };
            return Ok(Reply { mistake: true, ..Reply::explaining(status, vec![step]) });
        }
        if is_answer(puzzle, work, budget)? {
            return Ok(Reply::explaining(status, vec![Step::new(NOTHING_LEFT)]));
        }
        let mut model = puzzle.lesson(all_marks, budget)?;
        for mark in all_marks {
            if let Partner::Value(value) = mark.partner {
                model.tell(mark.unknown, value, mark.holds);
            }
        }
        let encoded = EncodedModel::new(model)?;
        let narrator = Narrator::new(puzzle, &encoded);
        let mut deducer = Deducer::new(&encoded, &encoded.clues(), &answer)?;
        let mut reply = match marks {
            Some(_) => Reply::explaining(status, hint(&narrator, &deducer.hint()?, stage)),
            None => {
                let (deductions, score) = deducer.solve()?;
                let score = puzzle.own_score().or(is_unique.then_some(score));
                whole(&narrator, &deductions, status, budget)?.rated(score)
            }
        };
        if let Some(steps) = reply.steps.as_mut().filter(|steps| steps.is_empty()) {
            steps.push(Step::new(if deducer.is_finished() {
                NOTHING_LEFT
            } else {
                "Nothing more follows: from here you must choose."
            }));
        }
        Ok(reply)
    })
}

/// The score of a puzzle whose only solution is this one.
pub(crate) fn rate(
    puzzle: &dyn ConstraintPuzzle,
    solution: &Solution,
    budget: &Budget,
) -> Result<Score> {
    let encoded = EncodedModel::new(puzzle.lesson(&[], budget)?)?;
    let answer = encoded.answer(solution);
    Deducer::new(&encoded, &encoded.clues(), &answer)?.rate()
}

/// Whether some work is a right answer. One need not mark the places that hold nothing.
fn is_answer(
    puzzle: &dyn ConstraintPuzzle,
    work: Option<Text<'_>>,
    budget: &Budget,
) -> Result<bool> {
    match work.filter(|it| !it.as_str().trim().is_empty()).map(|work| puzzle.check(work, budget)) {
        None | Some(Err(Stop::Error(_))) => Ok(false),
        Some(faults) => Ok(faults?.is_empty()),
    }
}

fn hint(narrator: &Narrator<'_, '_>, deductions: &[Deduction], stage: Stage) -> Vec<Step> {
    match (deductions.last(), stage) {
        (None, _) => vec![],
        (Some(_), Stage::Step) => vec![narrator.step(deductions)],
        (Some(last), _) => vec![narrator.pointer(last, matches!(stage, Stage::Technique))],
    }
}

fn whole(
    narrator: &Narrator<'_, '_>,
    deductions: &[Deduction],
    status: Status,
    budget: &Budget,
) -> Result<Reply> {
    let mut lease = budget.lease();
    let mut steps = vec![];
    for alike in deductions
        .chunk_by(|a, b| a.is_like(b, narrator.encoded) || b.technique == Technique::SameAgain)
    {
        let size =
            |it: &Deduction| 1 + it.facts.len() + it.support.facts.len() + it.support.rules.len();
        let reasons: usize = alike.iter().map(size).sum();
        budget.spend(16 * reasons)?;
        lease.grow(BYTES_PER_REASON * reasons)?;
        steps.push(narrator.step(alike));
    }
    let named = deductions.iter().filter(|it| it.technique != Technique::SameAgain);
    let by_rank = named.sorted_by_key(|it| (it.technique.rung(), it.technique.rank()));
    let techniques = by_rank.map(|it| narrator.technique(it)).unique().collect();
    Ok(Reply { techniques: Some(techniques), ..Reply::explaining(status, steps) })
}

fn no_solution(puzzle: &dyn ConstraintPuzzle, budget: &Budget) -> Result<Reply> {
    puzzle.model(budget)?.conclude(|model| {
        let encoded = EncodedModel::new(model)?;
        let accepts = |solution: &_| puzzle.accepts(solution, budget);
        let clash = Clash::find(&encoded, &mut Oracle::new(&encoded, &accepts)?)?;
        let step = Narrator::new(puzzle, &encoded).clash(&clash);
        Ok(Reply::explaining(Status::Unsolvable, vec![step]))
    })
}

fn findings<'m>(
    puzzle: &dyn ConstraintPuzzle,
    solution: &Solution,
    is_unique: bool,
    marks: &'m [Mark],
    budget: &Budget,
) -> Result<Findings<'m>> {
    let values = solution.values().iter().take(puzzle.unknowns().len());
    let mut answer = values.copied().map(Some).collect_vec();
    if is_unique {
        let mistake = marks.iter().find(|mark| is_right(mark, &answer) == Some(false));
        return Ok(Findings { answer, mistake });
    }
    // The reply is made with the lemmas that this model rests on.
    let encoded = EncodedModel::new(puzzle.model(budget)?.for_draft())?;
    let accepts = |solution: &_| puzzle.accepts(solution, budget);
    let mut oracle = Oracle::new(&encoded, &accepts)?;
    for unknown in oracle.open(solution)? {
        answer[unknown] = None;
    }
    let mut facts = vec![];
    for mark in marks {
        let is_right = match (is_right(mark, &answer), mark.partner) {
            (Some(is_right), _) => is_right,
            (None, Partner::Unknown(_)) => true,
            (None, Partner::Value(value)) => {
                let fact = encoded.fact(mark.unknown, value);
                facts.push(if mark.holds { fact } else { !fact });
                oracle.solve(&encoded.clues(), &facts)?.is_some()
            }
        };
        if !is_right {
            return Ok(Findings { answer, mistake: Some(mark) });
        }
    }
    Ok(Findings { answer, mistake: None })
}

/// `None` if the solutions differ on it.
fn is_right(mark: &Mark, answer: &[Option<usize>]) -> Option<bool> {
    let other = match mark.partner {
        Partner::Value(value) => value,
        Partner::Unknown(other) => answer[other]?,
    };
    Some((answer[mark.unknown]? == other) == mark.holds)
}
