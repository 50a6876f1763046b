//! Fills the braces in an author's words.

use itertools::Itertools;

use super::Instance;
use crate::board::{Spot, SpotKind};
use crate::english::agree_with_one;
use crate::grid::{Cell, rectangle};
use crate::rules::syntax::Expr;
use crate::rules::term::Term;
use crate::rules::value::{Sort, Value};
use crate::wording::{capitalised, listed};

/// The most items of a list that words spell out.
pub(super) const MOST_SHOWN: usize = 12;

/// The most lists inside each other that words spell out.
const DEEPEST_SHOWN: usize = 4;

/// The most items of a list that are looked at.
const MOST_READ: usize = 1 << 20;

/// Beyond this many bytes, no more values are put into words.
const LONGEST_PHRASE: usize = 1 << 16;

/// What words are for, which decides how values read in them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Voice {
    /// A move, or a place. Programs match these, so they are fixed: `(0,2)`, `[1, 2]`, `1 stars`.
    Name,
    /// An error about a puzzle's text, which keeps the notation of that text: `(0,2)`, `1 star`.
    Notation,
    /// A sentence for a solver: `r1c3`, `1 2`, `1 star`.
    Prose,
}

/// What a name on the board starts by calling its thing, as `row 3` does a row.
#[derive(Clone, Copy)]
enum Noun {
    Row,
    Column,
    Box,
    Diagonal,
    Region,
    Corner,
    /// Of a cell, a row or a column.
    Side,
}

impl Noun {
    fn of_spot(kind: SpotKind) -> Option<Self> {
        match kind {
            SpotKind::Cell | SpotKind::Edge => None,
            SpotKind::Region => Some(Self::Region),
            SpotKind::Corner => Some(Self::Corner),
            SpotKind::Side
            | SpotKind::Top
            | SpotKind::Bottom
            | SpotKind::Left
            | SpotKind::Right => Some(Self::Side),
        }
    }

    /// The words that it makes needless before its name.
    fn synonyms(self) -> &'static [&'static str] {
        match self {
            Self::Row => &["row", "line"],
            Self::Column => &["column", "line"],
            Self::Box => &["box", "block", "square", "region"],
            Self::Diagonal => &["diagonal", "line"],
            Self::Region => &["region", "cage", "room"],
            Self::Corner => &["corner", "point"],
            Self::Side => &["side", "edge", "margin"],
        }
    }

    /// Whether its names start with `the`.
    fn has_article(self) -> bool {
        !matches!(self, Self::Row | Self::Column | Self::Box)
    }
}

/// A value as a sentence has it.
struct Name {
    text: String,
    noun: Option<Noun>,
}

impl Name {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), noun: None }
    }

    fn of(noun: Noun, text: impl Into<String>) -> Self {
        Self { text: text.into(), noun: Some(noun) }
    }
}

/// Words that are being filled in.
pub(in crate::rules) struct Filling<'a> {
    instance: &'a Instance,
    voice: Voice,
    text: String,
    /// Where each number that is 1 starts.
    ones: Vec<usize>,
}

impl<'a> Filling<'a> {
    pub fn new(instance: &'a Instance, voice: Voice) -> Self {
        Self { instance, voice, text: String::new(), ones: vec![] }
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= LONGEST_PHRASE
    }

    pub fn add_text(&mut self, text: &str) {
        self.text += text;
    }

    /// Adds what stands in some braces. `known` gives a term's value, if it has one.
    pub fn add_value(&mut self, hole: &Expr, value: &Value, known: &impl Fn(&Term) -> Option<i64>) {
        // A piece that goes by a letter on the grid does so in words too.
        let has_letters = |&item: &usize| self.instance.program.is_lettered_pieces(item);
        if let Some(item) = hole.item().filter(has_letters)
            && let Value::One(_, term) = value
            && let Some(number) = known(term)
        {
            self.text += &self.instance.show_of(item, number);
            return;
        }
        if matches!(value, Value::One(Sort::Number, term) if known(term) == Some(1)) {
            self.ones.push(self.text.len());
        }
        if self.voice != Voice::Prose {
            self.text += &self.instance.in_notation(DEEPEST_SHOWN, value, known);
            return;
        }
        self.add_name(self.instance.in_prose(DEEPEST_SHOWN, value, known));
    }

    /// An author who wrote "the box {b}" is spared "the box box 6".
    fn add_name(&mut self, Name { text: name, noun }: Name) {
        let Some(noun) = noun else {
            self.text += &name;
            return;
        };
        let mut before = without_word(&self.text, noun.synonyms());
        if noun.has_article() || before.len() < self.text.len() {
            before = without_word(before, &["the"]);
        }
        let kept = before.len();
        let is_capital = self.text[kept..].starts_with(char::is_uppercase);
        self.text.truncate(kept);
        self.text += &if is_capital { capitalised(&name) } else { name };
    }

    pub fn finish(mut self) -> String {
        if self.voice != Voice::Name {
            // From the last, so that a change moves none of those that are left.
            for &start in self.ones.iter().rev() {
                self.text = agree_with_one(&self.text, start);
            }
        }
        self.text
    }
}

/// A text without its last word and the space after that, if the word is one of some.
fn without_word<'t>(text: &'t str, words: &[&str]) -> &'t str {
    let Some(trimmed) = text.strip_suffix(' ') else { return text };
    let start = trimmed.rfind(' ').map_or(0, |space| space + 1);
    let is_listed = words.iter().any(|word| word.eq_ignore_ascii_case(&trimmed[start..]));
    if is_listed { &text[..start] } else { text }
}

/// The items that are in a list, or may be.
fn items(list: &Value, known: &impl Fn(&Term) -> Option<i64>) -> impl Iterator<Item = Value> {
    list.entries().take(MOST_READ).filter(|it| known(&it.when) != Some(0)).map(|it| it.value)
}

impl Instance {
    /// A value as a sentence has it. `known` gives a term's value, if it has one.
    pub fn describe(&self, value: &Value, known: &impl Fn(&Term) -> Option<i64>) -> String {
        self.in_prose(DEEPEST_SHOWN, value, known).text
    }

    fn in_prose(&self, depth: usize, value: &Value, known: &impl Fn(&Term) -> Option<i64>) -> Name {
        if let Value::One(sort, term) = value {
            return known(term).map_or(Name::plain("?"), |it| self.name_of_value(*sort, it));
        }
        if depth == 0 {
            return Name::plain("…");
        }
        let name = self.cells(value, known).and_then(|cells| {
            if self.counts_from_one() { self.name_of_cells(&cells) } else { self.block(&cells) }
        });
        name.unwrap_or_else(|| self.list_in_prose(depth, value, known))
    }

    fn name_of_value(&self, sort: Sort, value: i64) -> Name {
        let noun = if sort == Sort::Spot && self.counts_from_one() {
            Noun::of_spot(self.board().kind(value as Spot))
        } else {
            None
        };
        Name { text: self.say(sort, value), noun }
    }

    /// A list, item by item. It starts with its first item, and so has that one's noun.
    fn list_in_prose(
        &self,
        depth: usize,
        list: &Value,
        known: &impl Fn(&Term) -> Option<i64>,
    ) -> Name {
        let items = items(list, known).take(MOST_SHOWN + 1).collect_vec();
        let name = |item: &Value| {
            let name = self.in_prose(depth - 1, item, known);
            if matches!(item, Value::One(..)) {
                name
            } else {
                Name::plain(format!("({})", name.text))
            }
        };
        let names = items.iter().map(name).collect_vec();
        let noun = names.first().and_then(|name| name.noun);
        let mut shown = names.into_iter().map(|name| name.text).collect_vec();
        let is_cut = shown.len() > MOST_SHOWN;
        if is_cut {
            shown[MOST_SHOWN] = "…".into();
        }
        let text = match items.first() {
            None => "none".into(),
            Some(Value::One(Sort::Number, _)) => shown.join(" "),
            Some(_) if is_cut => shown.join(", "),
            Some(_) => listed(shown, "and"),
        };
        Name { text, noun }
    }

    fn in_notation(
        &self,
        depth: usize,
        value: &Value,
        known: &impl Fn(&Term) -> Option<i64>,
    ) -> String {
        if let Value::One(sort, term) = value {
            return known(term).map_or("?".into(), |it| self.show(*sort, it));
        }
        if depth == 0 {
            return "[…]".into();
        }
        if let Some(block) = self.cells(value, known).and_then(|cells| self.block(&cells)) {
            return block.text;
        }
        let show = |(at, item): (usize, Value)| {
            if at < MOST_SHOWN { self.in_notation(depth - 1, &item, known) } else { "…".into() }
        };
        format!("[{}]", items(value, known).take(MOST_SHOWN + 1).enumerate().map(show).join(", "))
    }

    /// The cells of a list, if it has nothing else.
    fn cells(&self, list: &Value, known: &impl Fn(&Term) -> Option<i64>) -> Option<Vec<Cell>> {
        let cell = |item| {
            let Value::One(Sort::Spot, term) = item else { return None };
            let spot = known(&term)? as Spot;
            (self.board().kind(spot) == SpotKind::Cell).then(|| self.board().cell(spot))
        };
        items(list, known).map(cell).collect()
    }

    /// A whole row, a whole column or a rectangle, in the notation of places.
    fn block(&self, cells: &[Cell]) -> Option<Name> {
        let (first, last) = rectangle(cells)?;
        Some(self.line(first, last, 0).unwrap_or_else(|| Name::plain(format!("{first}–{last}"))))
    }

    /// The name of a rectangle that is a whole row or column, where the first is called `origin`.
    fn line(&self, first: Cell, last: Cell, origin: usize) -> Option<Name> {
        let (height, width) = self.board().size();
        if first.row == last.row && last.col - first.col + 1 == width {
            Some(Name::of(Noun::Row, format!("row {}", first.row + origin)))
        } else if first.col == last.col && last.row - first.row + 1 == height {
            Some(Name::of(Noun::Column, format!("column {}", first.col + origin)))
        } else {
            None
        }
    }

    /// What people call some cells that are a line, a box, a rectangle or a long diagonal.
    fn name_of_cells(&self, cells: &[Cell]) -> Option<Name> {
        let &[start, .., end] = cells else { return None };
        let span = || Name::plain(format!("{} to {}", start.name(), end.name()));
        if rectangle(cells).is_some() {
            let name = self.line(start, end, 1).or_else(|| self.name_of_box(start, end));
            return Some(name.unwrap_or_else(span));
        }
        let backwards = cells.iter().rev().copied().collect_vec();
        if rectangle(&backwards).is_some() {
            let side = if start.row == end.row { "right" } else { "bottom" };
            let Some(mut line) = self.line(end, start, 1) else { return Some(span()) };
            line.text += &format!(" from the {side}");
            return Some(line);
        }
        let (height, width) = self.board().size();
        if height != width || cells.len() != width || !cells.iter().all_unique() {
            None
        } else if cells.iter().all(|it| it.row == it.col) {
            Some(Name::of(Noun::Diagonal, "the falling diagonal"))
        } else if cells.iter().all(|it| it.row + it.col == width - 1) {
            Some(Name::of(Noun::Diagonal, "the rising diagonal"))
        } else {
            None
        }
    }

    /// Boxes are numbered in reading order.
    fn name_of_box(&self, first: Cell, last: Cell) -> Option<Name> {
        let (high, wide) = self.box_size?;
        let is_box = first.row.is_multiple_of(high)
            && first.col.is_multiple_of(wide)
            && last == Cell::new(first.row + high - 1, first.col + wide - 1);
        let number = first.row / high * (self.board().width() / wide) + first.col / wide + 1;
        is_box.then(|| Name::of(Noun::Box, format!("box {number}")))
    }
}
