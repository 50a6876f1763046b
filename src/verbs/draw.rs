//! Draws a puzzle, its solution, or someone's answer with what is wrong with it.

use super::{Optimum, audit, check, solve};
use crate::budget::Budget;
use crate::kinds::{Game, Halt, MovePuzzle, Puzzle};
use crate::picture::{Ink, Scene, check_size};
use crate::protocol::{
    CheckOptions, DrawOptions, Error, Reason, Reply, Result, SolveOptions, Source, Status,
};
use crate::text::{Text, answer};
use crate::wording::{counted, grouped};

/// The most moves that a strip shows.
const LONGEST_STRIP: usize = 64;

/// The most faults that are spelt out. All are marked.
const MOST_NOTES: usize = 5;

pub(crate) fn draw(
    puzzle: &Puzzle,
    given: Option<Text<'_>>,
    options: &DrawOptions,
    budget: &Budget,
) -> Result<Reply> {
    let (reply, scene) = sketch(puzzle, given, options, budget)?;
    Ok(Reply { picture: Some(scene.render(options.format, budget)?), ..reply })
}

/// The reply without its picture, and the scene for that.
pub(crate) fn sketch(
    puzzle: &Puzzle,
    given: Option<Text<'_>>,
    options: &DrawOptions,
    budget: &Budget,
) -> Result<(Reply, Scene)> {
    if let (Puzzle::Constraint(values), true) = (puzzle, options.audit) {
        let found = audit(&**values, budget)?;
        let places = [&found.redundant, &found.open, &found.conflict]
            .into_iter()
            .flatten()
            .flatten()
            .map(String::as_str);
        let mut scene = scene(puzzle, None, &[Reason::new("").at(places)], options, budget)?;
        scene.skip();
        scene.note(&found.qualified_summary(), Ink::Plain, None);
        return Ok((Reply { status: Status::Drawn, ..found }, scene));
    } else if options.audit {
        return Err(Error::new(Source::Option, "only a puzzle of clues has an audit").into());
    }
    let found = match (given, options.solved) {
        (Some(_), true) => {
            return Err(
                Error::new(Source::Option, "give an answer or option `solved`, not both").into()
            );
        }
        (Some(text), false) => {
            check(puzzle, text, &CheckOptions::default(), &Optimum::default(), budget)?
        }
        (None, true) => solve(puzzle, &SolveOptions::default(), budget, None)?,
        (None, false) => Reply::new(Status::Drawn, ""),
    };
    if let Some(error) = found.error {
        return Err(error.into());
    } else if found.answer_omitted {
        return Err(Error::new(
            Source::Option,
            "a solution of over a million moves cannot be drawn",
        )
        .into());
    }
    let solution = found.answer.as_deref().map(|it| Text::new(it, Source::Answer)).transpose()?;
    let shown = solution.or(given.map(answer::find).filter(|&it| !answer::claims_no_solution(it)));
    let faults = found.reasons.as_deref().unwrap_or_default();
    let mut scene = scene(puzzle, shown, faults, options, budget)?;
    let has_caveat = found.unique == Some(false)
        || found.reason.is_some()
        || found.status == Status::Unsolvable
        || !found.assumes.is_empty();
    if has_caveat || !faults.is_empty() {
        scene.skip();
    }
    if has_caveat {
        scene.note(&found.qualified_summary(), Ink::Plain, None);
    }
    faults.iter().take(MOST_NOTES).for_each(|fault| scene.note(&fault.text, Ink::Alert, None));
    if let Some(more @ 1..) = faults.len().checked_sub(MOST_NOTES) {
        scene.note(&format!("and {more} more"), Ink::Alert, None);
    }
    let summary = if faults.is_empty() { found.summary } else { "the answer is wrong".into() };
    let reply = Reply {
        reasons: found.reasons,
        reason: found.reason,
        assumes: found.assumes,
        ..Reply::new(Status::Drawn, summary)
    };
    Ok((reply, scene))
}

/// The puzzle with an answer on it, and the places of `marks` marked.
pub(crate) fn scene(
    puzzle: &Puzzle,
    answer: Option<Text<'_>>,
    marks: &[Reason],
    options: &DrawOptions,
    budget: &Budget,
) -> Result<Scene> {
    let mut scene = match puzzle {
        Puzzle::Constraint(puzzle) => puzzle.scene(answer, budget)?,
        Puzzle::Expression(puzzle) => puzzle.scene(answer, budget)?,
        Puzzle::Moves(puzzle) => return plan(&**puzzle, answer, marks, options, budget),
    };
    scene.mark(marks.iter().flat_map(|it| &it.places));
    if options.axes {
        scene.number_axes();
    }
    Ok(scene)
}

fn plan(
    puzzle: &dyn MovePuzzle,
    answer: Option<Text<'_>>,
    marks: &[Reason],
    options: &DrawOptions,
    budget: &Budget,
) -> Result<Scene> {
    let mut game = puzzle.game(answer, budget)?;
    let (moves, noun) = (game.moves(), puzzle.nouns().step);
    if let Some(step) = options.step.filter(|&step| step > moves) {
        let message =
            format!("there is no step {step}, as the answer has {}", counted(moves, noun));
        let error = Error::new(Source::Option, message);
        return Err(if answer.is_some() {
            error
        } else {
            error.hint("give an answer, or option `solved`")
        }
        .into());
    }
    let is_strip = options.step.is_none() && moves > 0 && (options.strip || !puzzle.has_overview());
    let last = options.step.unwrap_or(moves);
    let caption = |game: &dyn Game, made: usize| match made {
        0 => "start".to_owned(),
        _ => format!("{}. {}", grouped(made), game.words(made - 1)),
    };
    let (mut frames, mut made, mut area) = (vec![], 0, 0);
    let mut fault = Halt::into_fault(game.begin())?;
    while fault.is_none() && made < last {
        budget.spend(1)?;
        if is_strip && (last <= LONGEST_STRIP || made < 4) {
            let frame = game.scene()?;
            area += frame.screen.width() * frame.screen.height() / 2;
            check_size(area)?;
            frames.push((caption(&*game, made), frame));
        }
        fault = Halt::into_fault(game.advance(made))?;
        made += 1;
    }
    let mut scene =
        if is_strip || options.step.is_some() { game.scene()? } else { game.overview()? };
    if fault.is_some() || made == moves {
        scene.mark(marks.iter().flat_map(|it| &it.places));
    }
    if is_strip {
        let left_out = made - frames.len();
        frames.push((caption(&*game, made), scene));
        scene = Scene::strip(frames);
        if left_out > 0 {
            scene.skip();
            scene.note(
                &format!("{} are left out before the last", counted(left_out, "position")),
                Ink::Plain,
                None,
            );
        }
    } else if options.step.is_some() {
        scene.note(&caption(&*game, made), Ink::Plain, None);
    }
    add_notes(puzzle, &mut scene, budget).map(|()| scene)
}

/// Adds what the picture needs to be a whole puzzle.
pub(super) fn add_notes(puzzle: &dyn MovePuzzle, scene: &mut Scene, budget: &Budget) -> Result<()> {
    for (number, note) in puzzle.notes().iter().enumerate() {
        budget.spend(16 * note.len())?;
        if number == 0 {
            scene.skip();
        }
        scene.note(note, Ink::Plain, None);
    }
    Ok(())
}
