//! Finds puzz.link addresses in a text, and cuts one into its type, its size and its body.

use super::{Text, after, check_size, collection, end_of};
use crate::protocol::Result;
use crate::wording::quoted;

pub(crate) const VARIANT: &str = "`v:` marks a variant, whose extra rules are not given";

const EXAMPLE: &str = "an address looks like https://puzz.link/p?TYPE/WIDTH/HEIGHT/BODY";

/// No address has these, so they are the quotes, markup or delimiters round one.
const SURROUNDINGS: &str = "\"'`“”‘’<>()[]{},;|\u{200b}";

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|symbol: char| symbol.is_whitespace() || SURROUNDINGS.contains(symbol))
}

#[derive(Clone, Copy)]
pub(crate) struct Address<'a> {
    text: Text<'a>,
    /// What follows `p?` or `p.html?`, without settings such as `type=editor&`.
    pub query: &'a str,
}

/// What follows an address's type.
pub(crate) struct Contents<'a> {
    /// Letters that switch on variants or ways to draw. Mostly it is empty.
    pub flags: &'a str,
    pub width: usize,
    pub height: usize,
    pub body: &'a str,
}

impl<'a> Address<'a> {
    /// What follows the `?` of a word that is an address.
    fn query_of(word: &str) -> Option<&str> {
        let (page, query) = word.split_once('?')?;
        let page = page.rsplit('/').next()?;
        // A body may have `=` too, but only after a slash.
        let is_setting = |part: &&str| part.split('/').next().is_some_and(|it| it.contains('='));
        let query = query.split('&').find(|part| !is_setting(part)).unwrap_or(query);
        let is_page = ["p", "p.html"].iter().any(|name| page.eq_ignore_ascii_case(name));
        is_page.then_some(query)
    }

    pub fn all_in(text: Text<'a>) -> impl Iterator<Item = Self> {
        let lines = text.content_lines().filter(|line| line.contains('?'));
        let queries = lines.flat_map(words).filter_map(Self::query_of);
        queries.map(move |query| Self { text, query })
    }

    pub fn is_in(line: &str) -> bool {
        words(line).any(|word| Self::query_of(word).is_some())
    }

    /// The one address of a text, if it has any.
    pub fn only_one_in(text: Text<'a>) -> Result<Option<Self>> {
        let mut addresses = Self::all_in(text);
        let first = addresses.next();
        match addresses.next() {
            Some(second) => {
                let error = text.error(second.query, "this is a second address");
                Err(error.hint("give each a line of its own").into())
            }
            None => Ok(first),
        }
    }

    /// Cuts a text after each line that has an address.
    pub fn split(text: Text<'a>) -> Vec<Text<'a>> {
        collection::cut_after(text, text.content_lines().filter(|line| Self::is_in(line)))
    }

    /// The name of its type, without a mode such as `_edit`. An address may hold a saved file, which starts
    /// with a line of its own.
    pub fn type_name(self) -> &'a str {
        let is_preamble = |part: &&str| after("pzprv3", part).or(after("v:", part)).is_some();
        let name = self.query.split('/').find(|part| !is_preamble(part)).unwrap_or(self.query);
        ["_edit", "_play"].iter().find_map(|mode| name.strip_suffix(mode)).unwrap_or(name)
    }

    pub fn contents(self) -> Result<Contents<'a>> {
        let text = self.text;
        let mut rest = self.query.trim_end_matches('/');
        let mut next = || {
            let (part, after) = rest.split_once('/').unwrap_or((rest, end_of(rest)));
            rest = after;
            part
        };
        let name = next();
        if after("pzprv3", name).or(after("v:", name)).is_some() {
            let error = text.error(name, "this address holds a saved game, and not a puzzle alone");
            return Err(error.hint("in puzz.link, choose File, then Export URL").into());
        }
        let mut width = next();
        if after("v:", width).is_some() {
            let hint = "if the usual rules do apply, remove `v:/` from the address";
            return Err(text.error(width, VARIANT).hint(hint).into());
        }
        let mut flags = &width[..0];
        if !width.is_empty() && width.chars().all(|it| it.is_ascii_alphabetic()) {
            flags = width;
            width = next();
        }
        let size = |part: &str, what| {
            let message = match part {
                "" => format!("the address is cut off before its {what}"),
                _ => format!("expected the {what} here, not {}", quoted(part)),
            };
            part.parse().map_err(|_| text.error(part, message).hint(EXAMPLE))
        };
        let columns = size(width, "width")?;
        let rows = size(next(), "height")?;
        check_size(text, width, rows, columns)?;
        Ok(Contents { flags, width: columns, height: rows, body: rest })
    }

    /// The address of a puzzle. Some sites cut a link short of a last sign, so a slash follows one.
    pub fn write(name: &str, (height, width): (usize, usize), body: &str) -> String {
        let end = if body.ends_with(|it: char| !it.is_ascii_alphanumeric()) { "/" } else { "" };
        format!("https://puzz.link/p?{name}/{width}/{height}/{body}{end}")
    }
}
