//! The `let`s that come with the language. One is parsed only for a file that uses it.

use std::sync::LazyLock;

use super::{Span, tokens};

pub(super) const SOURCE: &str = include_str!("prelude.rules");

pub(super) struct Entry {
    pub name: &'static str,
    /// Its declaration, in [`SOURCE`].
    pub span: Span,
    pub takes_arguments: bool,
}

pub(super) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let entry = |span: Span| {
            let rest = span.of(SOURCE).trim_start_matches("let ");
            let (name, rest) = rest.split_at(rest.find([' ', '(']).unwrap_or(0));
            Entry { name, span, takes_arguments: rest.starts_with('(') }
        };
        tokens::declarations(SOURCE).into_iter().map(entry).collect()
    });
    &ENTRIES
}
