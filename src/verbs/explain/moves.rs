//! Explains a puzzle of moves: each move and the position after it.

use std::fmt;

use super::Positions;
use crate::budget::Budget;
use crate::framework::{Game, Halt, MovePuzzle, NoPlan, Plan};
use crate::protocol::{Error, Format, Reason, Reply, Result, Source, Status, Step};
use crate::text::{Text, answer};
use crate::wording::{capitalised, counted, grouped};

const MOST_STEPS: u32 = 10_000;

/// A hint needs only the start of a plan.
const HINT_BYTES: usize = 1 << 14;

pub(super) fn explain(
    puzzle: &dyn MovePuzzle,
    work: Option<Text<'_>>,
    positions: Positions,
    budget: &Budget,
) -> Result<Reply> {
    if let Some(work) = work {
        return hint(puzzle, answer::find(work), budget);
    }
    let plan = match solve(puzzle, budget)? {
        Ok(plan) => plan,
        Err(why_not) => return Ok(*why_not),
    };
    if plan.moves > MOST_STEPS.into() {
        let message = format!(
            "an explanation has at most {} steps, and this has {}",
            grouped(MOST_STEPS),
            grouped(&plan.moves)
        );
        return Err(Error::new(Source::Puzzle, message).hint("`solve` lists the moves").into());
    }
    let text = start_of(&plan, usize::MAX)?;
    let mut lease = budget.lease();
    let mut game = puzzle.game(Some(Text::whole(&text, Source::Answer)), budget)?;
    let mut actions = actions(puzzle, &text);
    let mut steps = vec![];
    for number in 0..plan.moves.clone().try_into().unwrap_or(0) {
        let step = Step { action: actions.next(), ..step(&mut *game, number, positions, budget)? };
        lease.grow(2 * step.text.len())?;
        steps.push(step);
    }
    let reply = Reply { reason: plan.unproved, ..Reply::explaining(Status::Solved, steps) };
    Ok(reply.rated(Some(puzzle.score(&plan))))
}

/// A cheapest plan, or the reply that says why there is none.
fn solve<'a>(
    puzzle: &'a dyn MovePuzzle,
    budget: &'a Budget,
) -> Result<Result<Plan<'a>, Box<Reply>>> {
    let before = budget.expansions().unwrap_or(0);
    let why = match puzzle.solve(budget)? {
        Ok(plan) => return Ok(Ok(plan)),
        Err(why) => why,
    };
    let tried = budget.expansions().unwrap_or(0) - before;
    let at_start = Halt::into_fault(puzzle.game(None, budget)?.begin())?;
    let text = match (&at_start, why) {
        (Some(fault), _) => format!("the start itself is lost: {}", fault.text),
        (None, NoPlan::Because(text)) => text,
        (None, NoPlan::Exhausted) => format!(
            "no moves win: every position that they can lead to, and that is not plainly lost, was tried ({} in all)",
            grouped(tried)
        ),
    };
    let step =
        Step { because: at_start.into_iter().collect(), ..Step::new(capitalised(&text) + ".") };
    Ok(Err(Box::new(Reply::explaining(Status::Unsolvable, vec![step]))))
}

/// Each move of a plan's text, as `play` takes it.
fn actions<'t>(puzzle: &dyn MovePuzzle, text: &'t str) -> impl Iterator<Item = String> + use<'t> {
    let moves = text.strip_prefix(&puzzle.opening()).unwrap_or(text);
    moves.split(puzzle.nouns().joint).filter(|it| !it.is_empty()).map(String::from)
}

/// A plan's text; of a long one, the first piece that it writes.
fn start_of(plan: &Plan<'_>, enough: usize) -> Result<String> {
    let mut start = Start { text: String::new(), enough };
    match (plan.write)(&mut start) {
        Err(stop) if !start.is_full() => Err(stop),
        _ => Ok(start.text),
    }
}

/// A sink that refuses more once it has enough bytes.
struct Start {
    text: String,
    enough: usize,
}

impl Start {
    fn is_full(&self) -> bool {
        self.text.len() >= self.enough
    }
}

impl fmt::Write for Start {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.text += piece;
        if self.is_full() { Err(fmt::Error) } else { Ok(()) }
    }
}

fn step(game: &mut dyn Game, number: usize, positions: Positions, budget: &Budget) -> Result<Step> {
    Halt::into_fault(game.advance(number))?;
    let words = game.words(number);
    let position = match positions {
        Positions::Drawn => format!(":\n{}", game.scene()?.render(Format::Text, budget)?),
        Positions::LeftOut => ".".into(),
    };
    budget.spend(position.len())?;
    Ok(Step {
        facts: vec![Reason::new(&words).at([&*words])],
        ..Step::new(capitalised(&words) + &position)
    })
}

/// The first move that is illegal, or after which there is no way to win; or else the next move.
fn hint(puzzle: &dyn MovePuzzle, work: Text<'_>, budget: &Budget) -> Result<Reply> {
    let work = Some(work).filter(|it| !it.as_str().trim().is_empty());
    let mut game = puzzle.game(work, budget)?;
    let fault = Halt::into_fault(game.play(usize::MAX, budget))?;
    // Nothing is a mistake in a puzzle that cannot be won. That is asked only where it matters.
    if let Some(fault) = fault {
        if let Err(why_not) = solve(puzzle, budget)? {
            return Ok(*why_not);
        }
        return Ok(mistake(format!("{}.", capitalised(&fault.text)), vec![fault]));
    }
    if Halt::into_fault(game.finish())?.is_none() {
        return Ok(Reply::explaining(Status::Solved, vec![Step::new("The puzzle is solved.")]));
    }
    let rest = game.rest();
    let Ok(plan) = rest.solve(budget)? else {
        if let Err(why_not) = solve(puzzle, budget)? {
            return Ok(*why_not);
        }
        let losing = losing_move(puzzle, work, game.moves(), budget)?;
        let words = game.words(losing.saturating_sub(1));
        return Ok(mistake(
            format!("After move {losing}, {words}, there is no way to win."),
            vec![],
        ));
    };
    let text = start_of(&plan, HINT_BYTES)?;
    let mut planned = rest.game(Some(Text::whole(&text, Source::Answer)), budget)?;
    let mut next = step(&mut *planned, 0, Positions::Drawn, budget)?;
    next.action = actions(&*rest, &text).next();
    next.because.push(Reason::new(format!(
        "it can be won from here in {}",
        counted(&plan.moves, puzzle.nouns().step)
    )));
    Ok(Reply::explaining(Status::Solved, vec![next]))
}

fn mistake(text: String, because: Vec<Reason>) -> Reply {
    let step = Step { because, ..Step::new(text) };
    Reply { mistake: true, ..Reply::explaining(Status::Solved, vec![step]) }
}

/// Which of the work's moves lost the game, counted from 1. A lost game stays lost, so halving finds it.
fn losing_move(
    puzzle: &dyn MovePuzzle,
    work: Option<Text<'_>>,
    moves: usize,
    budget: &Budget,
) -> Result<usize> {
    let mut open = 0;
    let mut lost = moves;
    while lost - open > 1 {
        let middle = (open + lost) / 2;
        let mut game = puzzle.game(work, budget)?;
        Halt::into_fault(game.play(middle, budget))?;
        if game.rest().solve(budget)?.is_ok() {
            open = middle;
        } else {
            lost = middle;
        }
    }
    Ok(lost)
}
