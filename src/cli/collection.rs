//! A file that holds many puzzles, or an answer to each.

use crate::cli::args::Job;
use crate::cli::input::Input;
use crate::cli::interrupt;
use crate::text::{Text, collection};
use crate::wording::counted;
use crate::{Error, Source};

/// The puzzles of a text, if it has several and option `level` picks none. A text that cannot be
/// split is left whole, and running it then gives the reason.
pub fn puzzles<'a>(job: &Job, read: &'a Result<String, Error>) -> Option<Vec<Text<'a>>> {
    if job.request.options.contains_key("level") {
        return None;
    }
    let text = Text::new(read.as_ref().ok()?, Source::Puzzle).ok()?;
    let puzzles = interrupt::while_reading(|| job.kind.kind.split(text, false));
    puzzles.ok().filter(|puzzles| puzzles.len() > 1)
}

/// The answers in a file, each with the number of its puzzle.
pub fn answers<'a>(
    puzzles: &Input,
    count: usize,
    answer: &Input,
    text: &'a str,
) -> Result<Vec<(usize, Text<'a>)>, Error> {
    let text = Text::new(text, Source::Answer).map_err(|it| it.into_error())?;
    match answered(puzzles, answer, count) {
        Some(number) => Ok(vec![(number, text)]),
        None => Ok((1..).zip(one_for_each(text, count)?).collect()),
    }
}

/// An answer for each of `count` puzzles: under headers, between blank lines, or one on each line.
fn one_for_each(text: Text<'_>, count: usize) -> Result<Vec<Text<'_>>, Error> {
    let found = collection::under_headers(text).unwrap_or_else(|| without_headers(text, count));
    if found.len() == count {
        return Ok(found);
    }
    let message =
        format!("there are {count} puzzles, but this has {}", counted(found.len(), "answer"));
    Err(text
        .fault(message)
        .hint("put a blank line between answers, or pick one puzzle with --level"))
}

fn without_headers(text: Text<'_>, count: usize) -> Vec<Text<'_>> {
    let lines: Vec<&str> = text.lines().collect();
    let filled = lines.iter().copied().filter(|line| !line.is_empty());
    let ends_of_blocks =
        lines.split(|line| line.is_empty()).filter_map(|block| block.last().copied());
    let has_a_line_each = ends_of_blocks.clone().count() == 1 && filled.clone().count() == count;
    if has_a_line_each {
        collection::cut_after(text, filled)
    } else {
        collection::cut_after(text, ends_of_blocks)
    }
}

/// Which of a file's `count` puzzles an answer is to, if it is named as `-o` names one: `NAME.2.answer`.
fn answered(puzzles: &Input, answer: &Input, count: usize) -> Option<usize> {
    let (name, number) = answer.path()?.file_stem()?.to_str()?.rsplit_once('.')?;
    let is_of_this_file = puzzles.path()?.file_stem()? == name;
    number.parse().ok().filter(|number| is_of_this_file && (1..=count).contains(number))
}

/// What a file's puzzle is called. It has a number if it is one of many.
pub fn name(file: String, number: Option<usize>) -> String {
    match number {
        Some(number) => format!("{file} #{number}"),
        None => file,
    }
}
