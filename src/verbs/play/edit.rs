//! Changes a puzzle itself, a place or a line at a time.

use itertools::Itertools;

use super::splice::Splice;
use crate::budget::Budget;
use crate::framework::{Editable, Kind, Turn};
use crate::protocol::{Control, Options, PlayOptions, Reply, Result, Source, Status, Stop, Stroke};
use crate::text::Text;
use crate::wording::{quoted, suggest};

/// `puzzle` is the one of a text's puzzles that is edited. The reply has the whole text.
pub(crate) fn edit(
    kind: &Kind,
    puzzle: Text<'_>,
    action: Option<Text<'_>>,
    options: &Options,
    asked: &PlayOptions,
    budget: &Budget,
) -> Result<Reply> {
    let mut board = kind.editable(puzzle, options, budget)?;
    let before = board.text();
    for line in action.iter().flat_map(|text| text.lines().map(|line| text.narrow(line.trim()))) {
        let edited = apply(&*board, line, budget)?;
        let text = Text::whole(&edited, Source::Puzzle);
        board = kind.editable(text, options, budget).map_err(Stop::in_action)?;
    }
    let after = board.text();
    let mut reply = Reply::new(Status::Playing, "");
    if after == before {
        reply.puzzle = Some(puzzle.uncut().as_str().to_owned());
    } else {
        let (text, loss) = Splice { kind, options, budget }.replace(puzzle, &before, &after)?;
        reply.puzzle = Some(text);
        reply.summary = loss.into();
    }

    let listed = if asked.tools { None } else { board.controls()? };
    if listed.is_none() {
        reply.tools = board.tools();
        reply.start = board.start();
    }
    let commands = board.commands().into_iter().map(|it| Control::new(it.name(), [""; 0]));
    let controls = listed.into_iter().flatten().chain(commands).collect_vec();
    reply.actions = Some(controls.iter().map(|it| it.action.clone()).collect());
    Turn { reply, scene: board.into_scene(budget)?, controls }.into_reply(asked, budget)
}

fn apply(board: &dyn Editable, line: Text<'_>, budget: &Budget) -> Result<String> {
    let typed = line.as_str();
    let commands = board.commands();
    if let Some(&command) = commands.iter().find(|it| it.name().eq_ignore_ascii_case(typed)) {
        return Ok(board.after_command(command));
    }
    if typed.is_empty() {
        return Ok(board.text());
    }
    let Some(stroke) = Stroke::read(typed, &board.tools()) else {
        let hint = suggest(typed, commands.iter().map(|it| it.name()).chain(["(0,0) = VALUE"]));
        return Err(line.fault(format!("{} is not an edit", quoted(typed))).hint(hint).into());
    };
    board.after_stroke(stroke, line, budget)
}
