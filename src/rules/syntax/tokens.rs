//! Cuts a file into declarations, and a declaration into tokens.

use super::{Span, error};
use crate::protocol::Error;
use crate::text::{offset, split_digits};
use crate::wording::quoted;

const PAIRS: [&str; 12] = [":=", "..", "!=", "<=", ">=", "==", "&&", "||", "<>", "=>", "->", "**"];

/// What people write from habit, and what is written here.
#[rustfmt::skip]
const HABITS: [(&str, &str); 16] = [
    ("==", "="), ("&&", "and"), ("&", "and"), ("||", "or"), ("<>", "!="), ("≠", "!="), ("!", "not"),
    ("=>", "implies"), ("->", "implies"), ("≤", "<="), ("≥", ">="), ("“", "\""), ("'", "\""),
    ("{", "["), ("**", "x * x"), ("^", "x * x"),
];

/// A declaration starts in column one, and indented lines continue it.
pub(super) fn declarations(source: &str) -> Vec<Span> {
    let lines = source
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let mut spans: Vec<Span> = vec![];
    for line in lines {
        let start = offset(source, line);
        let span = Span(start, start + line.trim_end().len());
        match spans.last_mut() {
            Some(last) if line.starts_with(char::is_whitespace) => *last = last.to(span),
            _ => spans.push(span),
        }
    }
    spans
}

pub(super) fn is_name_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The tokens of a stretch of the file, and an empty one after the last.
pub(super) fn tokens(source: &str, span: Span) -> Result<Vec<Span>, Error> {
    let mut tokens = vec![];
    let mut rest = span.of(source).trim_start();
    while let Some(first) = rest.chars().next() {
        let start = offset(source, rest);
        let line = || rest.find(['\n', '\r']).unwrap_or(rest.len());
        let length = match first {
            '#' => line(),
            '"' => string_length(rest).ok_or_else(|| {
                error(source, Span(start, start + line()), "these words are never closed")
                    .hint("end them with \" on the same line")
            })?,
            '0'..='9' => split_digits(rest).0.len(),
            _ if is_name_symbol(first) => rest.find(|it| !is_name_symbol(it)).unwrap_or(rest.len()),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            _ => first.len_utf8(),
        };
        let token = Span(start, start + length);
        if let Some((habit, ours)) = HABITS.iter().find(|(habit, _)| *habit == &rest[..length]) {
            let message = format!("{} is not part of the language", quoted(habit));
            return Err(error(source, token, message).hint(format!("write `{ours}`")));
        }
        if first != '#' {
            tokens.push(token);
        }
        rest = rest[length..].trim_start();
    }
    let end = tokens.last().map_or(span.0, |last| last.1);
    tokens.push(Span(end, end));
    Ok(tokens)
}

fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let mut symbols = text.char_indices().skip(1).take_while(|&(_, it)| it != '\n' && it != '\r');
    let closing = symbols.find(|&(_, symbol)| {
        let was_escaped = is_escaped;
        is_escaped = symbol == '\\' && !was_escaped;
        symbol == '"' && !was_escaped
    });
    closing.map(|(at, _)| at + 1)
}
