//! Writes to standard error: notes, and errors with the line at fault.

use std::io::Write;
use std::ops::Range;

use crate::Error;
use crate::protocol::Feature;
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

const LONGEST: usize = 10_000;

/// The text that an error's position refers to.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub name: &'a str,
    /// `None` if it could not be read.
    pub text: Option<&'a str>,
}

/// One line for people, which stays out of pipes and files.
pub fn note(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn show(error: &Error, document: Option<Document<'_>>) {
    note(&render(error, document));
    for further in &error.more {
        note(&render(further, document));
    }
}

fn render(error: &Error, document: Option<Document<'_>>) -> String {
    let title = Level::ERROR.primary_title(&error.message);
    let mut group = annotate_snippets::Group::with_title(title);
    if let (Some(Document { name, text }), Some(line), Some(column)) =
        (document, error.line, error.column)
    {
        let line = line as usize;
        let column = column as usize;
        group = match text.and_then(|text| nth_line(text, line)).filter(|_| column < LONGEST) {
            Some(source) => {
                let (source, span) = excerpt(source, column, error.length.unwrap_or(1) as usize);
                let snippet = Snippet::source(source).line_start(line).path(name).fold(false);
                group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
            None => group.element(Origin::path(name).line(line).char_column(column)),
        };
    }
    let hint = hint_of(error).map(|hint| Level::HELP.with_name("hint").message(hint));
    Renderer::styled().render(&[group.elements(hint)])
}

fn hint_of(error: &Error) -> Option<String> {
    match &error.feature_hint {
        Some(hint) => Some(hint.in_words(on_the_command_line)),
        None => error.hint.clone(),
    }
}

fn on_the_command_line(feature: Feature) -> &'static str {
    match feature {
        Feature::ListOfKinds => "`quandary kinds --brief` lists them",
        Feature::Setting => "--set NAME=VALUE",
    }
}

/// A line, counted from 1 as the library counts them.
fn nth_line(text: &str, number: usize) -> Option<&str> {
    let lines = text.trim_start_matches('\u{feff}').split('\n');
    lines.flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')).nth(number - 1)
}

/// The start of a line, and the bytes of it that are at fault. Rendering takes many times the room of
/// what it is given, so a fault far along a line is shown only by its position.
fn excerpt(line: &str, column: usize, length: usize) -> (&str, Range<usize>) {
    let byte = |chars: usize| {
        line.char_indices().nth(chars.min(2 * LONGEST)).map_or(line.len(), |(at, _)| at)
    };
    (&line[..byte(usize::MAX)], byte(column - 1)..byte(column - 1 + length))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kind, Source};

    #[test]
    fn the_command_line_has_its_own_words_for_a_feature() {
        let cause = Kind::named("zzzzzzzzzz").unwrap_err();
        let error = Error::new(Source::Request, "in a recipe").with_hint_of(&cause);
        assert_eq!(error.hint.as_deref(), Some("the list of kinds has every name"));
        assert_eq!(hint_of(&error).unwrap(), "`quandary kinds --brief` lists them");
        assert_eq!(hint_of(&error.hint("something else")).unwrap(), "something else");
    }
}
