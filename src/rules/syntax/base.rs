//! An `extends` declaration, which brings in all that a shipped file declares.

use super::expressions::{Parsed, Parser};
use super::{Span, error, tokens};
use crate::protocol::{Feature, FeatureHint};
use crate::rules::shipped::{ShippedFile, shipped_files};
use crate::wording::{nearest, quoted};

/// The files that one builds on, the most basic first; and where it says so.
pub(in crate::rules) fn bases(source: &str) -> Parsed<(Vec<&'static ShippedFile>, Span)> {
    let Some((base, span)) = base(source)? else { return Ok((vec![], Span(0, 0))) };
    let (mut bases, _) = bases(base.source())?;
    bases.push(base);
    Ok((bases, span))
}

fn base(source: &str) -> Parsed<Option<(&'static ShippedFile, Span)>> {
    let is_extends = |span: &Span| {
        span.of(source).split(|it| !tokens::is_name_symbol(it)).next() == Some("extends")
    };
    let mut declarations = tokens::declarations(source).into_iter().filter(is_extends);
    let Some(declaration) = declarations.next() else { return Ok(None) };
    if let Some(second) = declarations.next() {
        return Err(error(source, second, "a file extends one other at most"));
    }
    let mut parser = Parser::new(source, declaration)?;
    parser.take();
    let span = name(&mut parser)?;
    let name = span.of(source).trim_matches('"');
    match shipped_files().iter().find(|file| file.name.eq_ignore_ascii_case(name)) {
        Some(file) => Ok(Some((file, span))),
        None => {
            let near = nearest(name, shipped_files().iter().map(|file| file.name.as_str()));
            let hint = near.map(|(near, _)| format!("did you mean {}?", quoted(near)));
            let message = format!("no shipped rule file is called {}", quoted(name));
            Err(error(source, span, message).hint(hint.unwrap_or_default()))
        }
    }
}

/// A kind's name may have hyphens and digits, so it is the rest of the declaration.
pub(super) fn name(parser: &mut Parser<'_>) -> Parsed<Span> {
    if parser.peek().is_empty() {
        let hint = FeatureHint::to_use(Feature::ListOfKinds);
        return Err(parser.expected("a kind's name").point_to(hint));
    }
    let mut span = parser.take();
    while !parser.peek().is_empty() {
        span = span.to(parser.take());
    }
    Ok(span)
}
