//! A `link` declaration: what puzz.link calls a kind, and how its addresses code a puzzle.

use super::declarations::{string, unescaped};
use super::expressions::{Parsed, Parser};
use super::{Span, error, tokens};
use crate::board::SpotKind;
use crate::wording::suggest;

const FORM: &str = "write `link \"heyawake\": borders; hex regions`";

/// Each part of a puzzle holds what stands on one kind of spot.
pub(in crate::rules) const PART_LABELS: [(&str, SpotKind); 8] = [
    ("grid", SpotKind::Cell),
    ("regions", SpotKind::Region),
    ("corners", SpotKind::Corner),
    ("edges", SpotKind::Edge),
    ("top", SpotKind::Top),
    ("bottom", SpotKind::Bottom),
    ("left", SpotKind::Left),
    ("right", SpotKind::Right),
];

pub(in crate::rules) struct Link {
    /// The first is the one that is written. One like `yajilin/b` allows a flag that changes no rule.
    pub names: Vec<String>,
    pub sections: Vec<Section>,
}

/// A stretch of an address's body.
pub(in crate::rules) struct Section {
    pub span: Span,
    /// Whether an address may end before it.
    pub is_optional: bool,
    pub content: Content,
}

pub(in crate::rules) enum Content {
    /// A token for each place of some parts. The parts of an inner list take turns, place by place.
    Tokens(Code, Vec<Vec<SpotKind>>, Legend),
    /// The regions, as the edges that part them. A border inside a region is the legend's token on its edge.
    Borders(Legend),
    /// Circles in cells, between them and at corners.
    Dots,
    /// The lists of the top and the left margin.
    Lists,
    /// A grid of blocks with sums. The address's size leaves out its first row and column.
    Sums,
    /// A `given` number, by its name.
    Setting(Span),
    /// A `given` list of the lengths of ships.
    Fleet(Span),
    /// A `given` that has one value in every address of the type, and so is not written.
    Fixed(Span, i64),
}

/// How a row of tokens is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Code {
    Hex,
    Decimal,
    Small,
    Symbols,
    Marks,
    Bits,
    Triples,
    /// A number in every place, in this base.
    Base(u32),
    Arrows,
    Walls,
    Circled,
    Rings,
}

#[rustfmt::skip]
const CODES: [(&str, Code); 14] = [
    ("hex", Code::Hex), ("decimal", Code::Decimal), ("small", Code::Small), ("symbols", Code::Symbols),
    ("marks", Code::Marks), ("bits", Code::Bits), ("triples", Code::Triples), ("base16", Code::Base(16)),
    ("base32", Code::Base(32)), ("base36", Code::Base(36)), ("arrows", Code::Arrows),
    ("walls", Code::Walls), ("circled", Code::Circled), ("rings", Code::Rings),
];

const OTHER_SECTIONS: [&str; 6] = ["borders", "dots", "lists", "sums", "setting", "fleet"];

/// Tokens, each with the number that stands for it. `None` is the number that is hidden.
pub(in crate::rules) type Legend = Vec<(String, Option<u32>)>;

/// Whether a file has a `link` of some name. Nothing else of it is parsed.
pub(crate) fn declares_link(source: &str, name: &str) -> bool {
    let has_name = |span: Span| {
        let Ok(mut parser) = Parser::new(source, span) else { return false };
        parser.eat("link") && names(&mut parser).is_ok_and(|all| all.iter().any(|it| it == name))
    };
    let is_link = |span: &Span| source[span.0..].starts_with("link");
    tokens::declarations(source).into_iter().filter(is_link).any(has_name)
}

pub(super) fn link(parser: &mut Parser<'_>) -> Parsed<Link> {
    let names = names(parser)?;
    parser.need(":").map_err(|it| it.hint(FORM))?;
    Ok(Link { names, sections: parser.several(";", section)? })
}

fn names(parser: &mut Parser<'_>) -> Parsed<Vec<String>> {
    parser.several(",", |parser| {
        let span = string(parser, "puzz.link's name in quotes").map_err(|it| it.hint(FORM))?;
        let name = span.of(parser.source);
        let is_plain =
            |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || "-/".contains(it);
        if name.is_empty() || !name.chars().all(is_plain) {
            return Err(error(
                parser.source,
                span,
                "such a name has small letters, digits and `-`",
            ));
        }
        Ok(name.to_owned())
    })
}

fn section(parser: &mut Parser<'_>) -> Parsed<Section> {
    let is_optional = parser.eat("optional");
    let word = parser.peek();
    let span = parser.name().map_err(|it| it.hint(FORM))?;
    let content = match (word, CODES.iter().find(|(name, _)| *name == word)) {
        _ if parser.eat("=") => Content::Fixed(span, number(parser)?.into()),
        (_, Some(&(_, code))) => Content::Tokens(code, parts(parser)?, legend(parser)?),
        ("borders", _) => Content::Borders(legend(parser)?),
        ("dots", _) => Content::Dots,
        ("lists", _) => Content::Lists,
        ("sums", _) => Content::Sums,
        ("setting", _) => Content::Setting(parser.name()?),
        ("fleet", _) => Content::Fleet(parser.name()?),
        _ => {
            let known = CODES.iter().map(|&(name, _)| name).chain(OTHER_SECTIONS);
            return Err(error(parser.source, span, "this is no code").hint(suggest(word, known)));
        }
    };
    Ok(Section { span, is_optional, content })
}

fn parts(parser: &mut Parser<'_>) -> Parsed<Vec<Vec<SpotKind>>> {
    let part = |parser: &mut Parser<'_>| {
        let part = PART_LABELS.iter().find(|(label, _)| parser.eat(label));
        let hint = || suggest(parser.peek(), PART_LABELS.map(|(label, _)| label));
        part.map(|&(_, kind)| kind)
            .ok_or_else(|| parser.expected("a part of the puzzle").hint(hint()))
    };
    let mut parts = vec![parser.several("/", part)?];
    while parser.peek().starts_with(char::is_alphabetic) {
        parts.push(parser.several("/", part)?);
    }
    Ok(parts)
}

/// `"w b" 1, "#" ?`: the tokens in one pair of quotes count up, from 1 unless a number follows.
fn legend(parser: &mut Parser<'_>) -> Parsed<Legend> {
    if !parser.peek().starts_with('"') {
        return Ok(vec![]);
    }
    let entries = parser.several(",", |parser| {
        let span = string(parser, "tokens in quotes")?;
        let first = match parser.peek() {
            "" | "," | ";" => Some(1),
            _ if parser.eat("?") => None,
            _ => Some(number(parser)?),
        };
        let tokens = unescaped(span.of(parser.source));
        let entry = |(token, more): (&str, u32)| (token.to_owned(), first.map(|it| it + more));
        Ok(tokens.split_whitespace().zip(0..).map(entry).collect::<Legend>())
    })?;
    Ok(entries.concat())
}

fn number(parser: &mut Parser<'_>) -> Parsed<u32> {
    let number: u16 = parser.peek().parse().map_err(|_| parser.expected("a small number"))?;
    parser.take();
    Ok(number.into())
}
