//! puzz.link's addresses, read and written as a file's `link` declares.
//!
//! The codes know nothing of layers. They stand between an address and the tokens of a puzzle's text, so
//! an address is read as that text, with all its checks.

mod codes;
mod cursor;
mod items;
mod places;
mod read;
mod write;

use super::notation::{parts, settings};
use super::syntax::{Code, Content, Program, Role, Section, Span};
use crate::board::SpotKind;
use crate::protocol::{Error, Result, Source, Stop};
use crate::text::heading::check_no_saved_file;
use crate::text::{Address, Text, after};
use crate::wording::quoted;
pub(super) use write::write;

/// Whether a text's puzzle is an address. One above a grid is a title, and says where that came from.
pub(super) fn is_address(program: &Program, text: Text<'_>) -> bool {
    if !text.as_str().contains('?') {
        return false;
    }
    let names = settings::names(program);
    let is_setting = |line: &str| {
        names.iter().any(|name| after(name, line).is_some_and(|rest| !rest.contains('?')))
    };
    let lines = text.content_lines().filter(|line| !is_setting(line) && !line.starts_with("```"));
    lines.last().is_some_and(Address::is_in)
}

/// Gives `read` a puzzle's text or, for an address, the text that it stands for.
pub(super) fn read_through<T>(
    program: &Program,
    text: Text<'_>,
    read: impl FnOnce(Text<'_>) -> Result<T>,
) -> Result<T> {
    check_no_saved_file(text.uncut())?;
    let address = if is_address(program, text) { Address::only_one_in(text)? } else { None };
    let Some(address) = address else { return read(text) };
    let spelled_out = read::puzzle_text(program, text, address)?;
    read(Text::whole(&spelled_out, Source::Puzzle)).map_err(|stop| match stop {
        Stop::Error(error) if error.source == Source::Puzzle => {
            let message = format!("in the address's puzzle, {}", error.message);
            text.error(address.query, message).into()
        }
        other => other,
    })
}

/// The parts that a kind's puzzles may have.
fn parts_of(program: &Program) -> Vec<SpotKind> {
    if program.is_pencil {
        parts::of(program)
    } else if program.has_labels {
        vec![SpotKind::Region]
    } else if program.layers.is_empty() {
        vec![]
    } else {
        vec![SpotKind::Cell]
    }
}

/// The `given` that a section names.
fn setting(program: &Program, name: Span) -> Option<usize> {
    settings::settable(program).find(|&item| program.name(item) == program.text(name))
}

/// The faults of a file's `link`s.
pub(super) fn check(program: &Program) -> Vec<Error> {
    let own = parts_of(program);
    let fault = |section: &Section| {
        if !program.has(Role::Find) || own.is_empty() {
            return Some(
                program.error(section.span, "a link needs something to `find` on a board"),
            );
        }
        let needed = match &section.content {
            // These two then pass over places that must be empty.
            Content::Tokens(Code::Bits | Code::Symbols, _, legend)
                if legend.iter().all(|(token, _)| token == ".") =>
            {
                vec![]
            }
            Content::Tokens(_, parts, _) => parts.concat(),
            Content::Borders(inner) if inner.is_empty() => vec![SpotKind::Region],
            Content::Borders(_) => vec![SpotKind::Region, SpotKind::Edge],
            Content::Dots => vec![SpotKind::Cell, SpotKind::Edge, SpotKind::Corner],
            Content::Lists => vec![SpotKind::Top, SpotKind::Left],
            Content::Sums => vec![SpotKind::Cell],
            Content::Setting(name) | Content::Fleet(name) | Content::Fixed(name, _) => {
                let error = program.error(*name, "this is no `given` that a puzzle can set");
                return setting(program, *name).is_none().then_some(error);
            }
        };
        let stray = needed.into_iter().find(|part| !own.contains(part))?;
        let message = format!("these puzzles have no part {}", quoted(parts::label(stray)));
        Some(program.error(section.span, message))
    };
    program.links.iter().flat_map(|link| &link.sections).filter_map(fault).collect()
}
