//! Reads a logic grid: perhaps a story, then categories, then numbered clues, then perhaps instructions.

use hashbrown::HashSet;
use itertools::Itertools;

use super::clue::Clue;
use super::clues::{ClueReader, within_limit};
use super::layout::{Layout, is_instruction, members, numbered, sentences_of, starts_with_pronoun};
use super::names::{Names, tidy};
use super::{LogicGrid, categories};
use crate::protocol::{Error, Result, Stop};
use crate::text::Text;
use crate::wording::{grouped, quoted};

const MAX_STATEMENTS: usize = 10_000;
const MAX_ERRORS: usize = 10;

pub(super) fn puzzle(text: Text<'_>) -> Result<LogicGrid> {
    let layout = Layout::of(text)?;
    let names = Names::new(categories::read(text, &layout.titles, &layout.categories)?);
    let sentences = layout.clues.iter().filter_map(|line| Some(numbered(line)?.1));
    let sentences = sentences.take(MAX_STATEMENTS).collect_vec();
    let reader = ClueReader::new(text, &names, &layout.story, &sentences);

    // A clue that has lost its number, or the end of its line, must not pass for an instruction.
    let may_be_clue = |line: &&&str| {
        let names_items =
            |sentence: &str| !is_instruction(sentence) && reader.items_in(sentence) > 0;
        members(line) == names.size() && !line.ends_with('.')
            || !line.contains('|')
                && sentences_of(line).any(|it| starts_with_pronoun(it) || names_items(it))
    };
    let is_cut_short = layout.clues.last().is_some_and(|it| !it.ends_with(['.', '!', '"', '”']));
    let sequel = within_limit(&layout.below).first().filter(|it| {
        is_cut_short
            && (it.starts_with(char::is_lowercase) || reader.items_in(it) > 0)
            && !is_instruction(it)
    });
    let others = [&layout.lead_in[..], &layout.below].concat();
    let examined = within_limit(&others);
    let stray = sequel.or(examined.iter().find(may_be_clue)).or(others.get(examined.len()));
    let lines = layout.clues.iter().chain(stray).copied();
    let clues = clues(text, lines, |number, rest| reader.clue(number, rest))?;
    let story = layout.story.iter().map(|line| tidy(line)).collect();
    Ok(LogicGrid { story, ..LogicGrid::new(names, clues) })
}

/// Reads a numbered clue from each line, given how to read what follows the number.
pub(super) fn clues<'a>(
    text: Text<'a>,
    lines: impl IntoIterator<Item = &'a str>,
    read: impl Fn(&'a str, &'a str) -> Result<Clue>,
) -> Result<Vec<Clue>> {
    let mut clues = vec![];
    let mut errors = vec![];
    let mut numbers = HashSet::new();
    let mut statements = 0;
    for line in lines {
        match new_number(text, line, &mut numbers).and_then(|(number, rest)| read(number, rest)) {
            Ok(clue) => {
                statements += clue.statements.len();
                clues.push(clue);
            }
            Err(Stop::Error(error)) => errors.push(*error),
            Err(limit) => return Err(limit),
        }
        if statements > MAX_STATEMENTS {
            let message =
                format!("a puzzle may have at most {} statements", grouped(MAX_STATEMENTS));
            errors.push(text.error(line, message));
        }
        if statements > MAX_STATEMENTS || errors.len() == MAX_ERRORS {
            break;
        }
    }
    Error::gather(errors).map(|()| clues)
}

fn new_number<'a>(
    text: Text<'a>,
    line: &'a str,
    seen: &mut HashSet<&'a str>,
) -> Result<(&'a str, &'a str)> {
    let (number, rest) = numbered(line).ok_or_else(|| {
        let hint = "start each clue with its number, as in `4.`, and keep it on one line; \
                    categories go above the clues";
        text.error(line, "expected a numbered clue").hint(hint)
    })?;
    if !seen.insert(number) {
        let message = format!("there is already a clue {}", quoted(number));
        return Err(text.error(number, message).hint("give each clue a number of its own").into());
    }
    Ok((number, rest))
}
