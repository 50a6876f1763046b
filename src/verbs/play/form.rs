//! Changes a puzzle that is set in a form, and describes that form.

#[cfg(test)]
mod tests;

use crate::budget::Budget;
use crate::framework::{Kind, Puzzle, Turn};
use crate::protocol::{Error, Options, PlayOptions, Reply, Result, Source, Status, Stop};
use crate::text::{Text, after, offset};
use crate::wording::quoted;

/// A text that cannot be read gets its form too, beside the error.
pub(crate) fn edit_form(
    kind: &Kind,
    text: Text<'_>,
    action: Option<Text<'_>>,
    options: &Options,
    asked: &PlayOptions,
    budget: &Budget,
) -> Result<Reply> {
    let editor = kind.form_editor().ok_or_else(|| Error::internal("this kind has no form"))?;
    let clues = action.map(added_clues).transpose()?;
    let longer = clues.map(|clues| (editor.with_clues)(text, &clues));
    let edited = match &longer {
        Some(longer) => Text::new(longer, Source::Puzzle)?,
        None => text,
    };
    let reply = match drawn(kind, edited, options, asked, budget) {
        Ok(reply) => reply,
        Err(stop) if action.is_some() && kind.read(text, options, budget).is_ok() => {
            return Err(stop.in_action());
        }
        Err(Stop::Error(error)) => Reply::from(*error),
        Err(limit) => return Err(limit),
    };
    let whole = text.uncut();
    let (above, rest) = whole.as_str().split_at(offset(whole.as_str(), text.as_str()));
    let puzzle = [above, edited.as_str(), &rest[text.as_str().len()..]].concat();
    // A form writes the whole text, and so would drop any other puzzle.
    let is_alone = kind.puzzles(whole, options)?.len() == 1;
    let form = if is_alone { (editor.form)(edited) } else { None };
    Ok(Reply { puzzle: Some(puzzle), form, ..reply })
}

/// A clue from each line. The first line starts with `add`, and the others may.
fn added_clues(action: Text<'_>) -> Result<Vec<&str>> {
    let mut clues = vec![];
    for line in action.lines().map(str::trim).filter(|it| !it.is_empty()) {
        match after("add ", line) {
            Some(clue) => clues.push(clue.trim_start()),
            None if !clues.is_empty() => clues.push(line),
            None => {
                let error = action.error(line, format!("{} is not an edit", quoted(line)));
                return Err(error.hint("write `add`, and then a clue").into());
            }
        }
    }
    Ok(clues)
}

/// The puzzle's empty board, and how its clues were read.
fn drawn(
    kind: &Kind,
    text: Text<'_>,
    options: &Options,
    asked: &PlayOptions,
    budget: &Budget,
) -> Result<Reply> {
    let puzzle = kind.read(text, options, budget)?;
    let Puzzle::Constraint(clued) = &puzzle else {
        return Err(Error::internal("only a puzzle of clues has a form").into());
    };
    let reply = Reply {
        readings: puzzle.readings(),
        actions: Some(vec![]),
        ..Reply::new(Status::Playing, "")
    };
    Turn { reply, scene: clued.scene(None, budget)?, controls: vec![] }.into_reply(asked, budget)
}
