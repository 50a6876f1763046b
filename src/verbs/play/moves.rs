//! Plays a puzzle of moves. The work is an answer that is not finished.

use std::collections::HashMap;

use itertools::Itertools;

use crate::budget::Budget;
use crate::framework::{Game, Halt, MovePuzzle, Turn};
use crate::protocol::{Control, Error, Integer, Reply, Result, Source, Status, Stop};
use crate::text::{Text, answer};
use crate::verbs::draw::add_notes;
use crate::verbs::measure;

pub(super) fn play(
    puzzle: &dyn MovePuzzle,
    work: Text<'_>,
    action: Option<Text<'_>>,
    budget: &Budget,
) -> Result<Turn> {
    let work = answer::find(work);
    let opening = puzzle.opening();
    let work =
        if work.as_str().trim().is_empty() { Text::whole(&opening, Source::Answer) } else { work };
    let (game, _) = replay(puzzle, work, budget)?;
    let before = game.moves();
    let mut text = work.as_str().trim_end().to_owned();
    if let Some(action) = action {
        let is_offered =
            game.rest().controls(budget)?.iter().any(|it| it.action == action.as_str());
        // Whatever a person typed, and whatever follows a comment, has a line of its own.
        let joint = if is_offered && !text.contains('#') { puzzle.nouns().joint } else { "\n" };
        text = joined(&text, joint, action.as_str().trim());
    }
    let (game, cost) =
        replay(puzzle, Text::whole(&text, Source::Answer), budget).map_err(Stop::in_action)?;
    if action.is_some() && game.moves() == before {
        return Err(Error::new(Source::Action, "the action is not a move").into());
    }

    let made = measure(&cost, &game.moves(), puzzle.nouns());
    let (controls, actions) = tried(&*game.rest(), budget)?;
    let reply = match Halt::into_fault(game.finish())? {
        None => Reply { answer: Some(text.clone()), ..Reply::new(Status::Won, made) },
        Some(_) if actions.is_empty() => {
            Reply::new(Status::Playing, format!("{made}; no move is left"))
        }
        Some(_) => Reply::new(Status::Playing, made),
    };
    let mut scene = game.scene()?;
    add_notes(puzzle, &mut scene, budget)?;
    let cost = Some(Integer::new(cost));
    let moves = Some(Integer::new(game.moves()));
    let reply = Reply { work: Some(text.clone()), actions: Some(actions), cost, moves, ..reply };
    Ok(Turn { reply, scene, controls })
}

/// The controls at a puzzle's start, each with its words; and those of their actions that are legal.
fn tried(puzzle: &dyn MovePuzzle, budget: &Budget) -> Result<(Vec<Control>, Vec<String>)> {
    let controls = puzzle.controls(budget)?;
    let opening = puzzle.opening();
    let mut legal = vec![];
    let mut words = HashMap::new();
    for action in controls.iter().map(|it| &it.action).unique() {
        let attempt = joined(&opening, puzzle.nouns().joint, action);
        let mut game = puzzle.game(Some(Text::whole(&attempt, Source::Answer)), budget)?;
        budget.spend(controls.len() / 64)?;
        if Halt::into_fault(game.play(1, budget))?.is_none() {
            legal.push(action.clone());
        }
        if game.moves() > 0 {
            words.insert(action.clone(), game.words(0));
        }
    }
    let worded = |control: Control| match words.get(&control.action) {
        Some(words) if control.words.is_none() => control.in_words(words.clone()),
        _ => control,
    };
    Ok((controls.into_iter().map(worded).collect(), legal))
}

fn joined(work: &str, joint: &str, action: &str) -> String {
    [work, if work.is_empty() { "" } else { joint }, action].concat()
}

/// The game after the work's moves, and their cost. A move against the rules is an error.
fn replay<'a>(
    puzzle: &'a dyn MovePuzzle,
    work: Text<'a>,
    budget: &'a Budget,
) -> Result<(Box<dyn Game + 'a>, u64)> {
    let mut game = puzzle.game(Some(work).filter(|it| !it.as_str().is_empty()), budget)?;
    match Halt::settle(game.play(usize::MAX, budget))? {
        Ok(cost) => Ok((game, cost)),
        Err(fault) if game.moves() == 0 => {
            Err(Error::new(Source::Puzzle, format!("the start is lost: {}", fault.text)).into())
        }
        Err(fault) => Err(work.fault(fault.text).into()),
    }
}
