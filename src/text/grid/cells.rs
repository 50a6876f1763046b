//! Cuts a row into cells.

use hashbrown::HashSet;
use itertools::Either;

/// Separators that a spreadsheet writes, two of which in a row leave a cell empty.
pub(crate) const DELIMITERS: [char; 3] = ['\t', ',', ';'];

/// The upright lines of a table or a frame.
pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Other marks that may stand between cells and mean nothing.
const PADDING: [char; 4] = ['"', '[', ']', '\''];

/// Those of all the separators that are in ASCII.
const ASCII_SEPARATORS: &[u8] = b" \t\n\x0b\x0c\r,;|\"[]'";

/// The characters that a kind writes its cells with. If a space is one, nothing separates cells, and
/// short rows are filled with spaces.
pub(crate) struct Symbols {
    /// A bit for each ASCII character.
    ascii: u128,
    others: HashSet<char>,
    /// By byte, whether it is an ASCII character that separates cells.
    gaps: [bool; 256],
    /// Explains the symbols, as a hint.
    legend: String,
    /// Whether, in a row that has separators, a cell may be several characters.
    has_words: bool,
}

impl Symbols {
    /// Each cell is one character. Letters match in either case.
    pub fn new(symbols: impl IntoIterator<Item = char>, legend: impl Into<String>) -> Self {
        let empty = Self {
            ascii: 0,
            others: HashSet::new(),
            gaps: [false; 256],
            legend: legend.into(),
            has_words: false,
        };
        let cases = |symbol: char| [symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase()];
        empty.with_exactly(symbols.into_iter().flat_map(cases))
    }

    /// Adds symbols that match only in the case that they have.
    pub fn with_exactly(mut self, symbols: impl IntoIterator<Item = char>) -> Self {
        for symbol in symbols {
            if symbol.is_ascii() {
                self.ascii |= 1 << symbol as u32;
            } else {
                self.others.insert(symbol);
            }
        }
        let is_known = |byte: u8| self.ascii >> byte & 1 == 1;
        for &byte in ASCII_SEPARATORS {
            self.gaps[usize::from(byte)] = !is_known(byte) && !is_known(b' ');
        }
        self
    }

    pub fn with_words(self) -> Self {
        Self { has_words: true, ..self }
    }

    pub fn reader(&self, cut: Cut) -> Reader<'_> {
        Reader { symbols: self, cut, has_markup: false }
    }
}

/// A way to cut rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    /// Into words if cells may be words and the row has gaps, and otherwise into characters.
    Usual,
    /// Into characters, whatever gaps group them.
    Characters,
    /// Into words, even where a row is just one.
    Words,
    /// At each of a delimiter. An empty field is a blank cell.
    Fields(char),
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'s> {
    symbols: &'s Symbols,
    pub(super) cut: Cut,
    has_markup: bool,
}

impl<'s> Reader<'s> {
    pub(super) fn cutting(self, cut: Cut) -> Self {
        Self { cut, ..self }
    }

    /// A reader to which Markdown's bold and escapes, as in `**2**` and `\_`, mean nothing.
    pub(super) fn past_markup(self) -> Self {
        Self { has_markup: true, ..self }
    }

    pub(super) fn legend(self) -> &'s str {
        &self.symbols.legend
    }

    pub(super) fn has_words(self) -> bool {
        self.symbols.has_words
    }

    #[inline]
    pub(super) fn knows(self, symbol: char) -> bool {
        match symbol {
            '\u{a0}' => self.symbols.ascii >> b' ' & 1 == 1,
            _ if symbol.is_ascii() => self.symbols.ascii >> symbol as u32 & 1 == 1,
            _ => self.symbols.others.contains(&symbol),
        }
    }

    pub(super) fn spaces_are_cells(self) -> bool {
        self.knows(' ')
    }

    #[inline]
    pub(super) fn separates(self, symbol: char) -> bool {
        if symbol.is_ascii() && !self.has_markup {
            return self.symbols.gaps[symbol as usize];
        }
        self.separates_in_any_text(symbol)
    }

    fn separates_in_any_text(self, symbol: char) -> bool {
        let is_markup = self.has_markup && "*\\".contains(symbol);
        (is_separator(symbol) || is_markup) && !self.spaces_are_cells() && !self.knows(symbol)
    }

    /// Whether a cell starts with a symbol, and has no more than it may. An empty one is blank.
    pub(super) fn is_cell(self, cell: &str) -> bool {
        let mut symbols = cell.chars();
        symbols.next().is_none_or(|it| self.knows(it))
            && (self.has_words() || symbols.next().is_none())
    }

    /// What stands between a line's separators.
    pub(super) fn pieces(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        line.split(move |it| self.separates(it)).filter(|piece| !piece.is_empty())
    }

    /// Whether spaces or delimiters part a row's cells, and not just bars or brackets.
    pub(super) fn has_gaps(self, row: &str) -> bool {
        let is_gap =
            |it: char| self.separates(it) && (it.is_whitespace() || DELIMITERS.contains(&it));
        row.trim_matches(|it| self.separates(it)).contains(is_gap)
    }

    pub fn cells(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        let are_words = match self.cut {
            Cut::Fields(delimiter) => return Either::Left(fields(row, delimiter)),
            Cut::Usual => self.has_words() && self.has_gaps(row),
            Cut::Characters => false,
            Cut::Words => true,
        };
        let mut rest = row;
        Either::Right(std::iter::from_fn(move || {
            let mut symbols = rest.char_indices();
            let (start, first) = symbols.find(|&(_, symbol)| !self.separates(symbol))?;
            let end = if are_words {
                let gap = symbols.find(|&(_, symbol)| self.separates(symbol));
                gap.map_or(rest.len(), |(at, _)| at)
            } else {
                start + first.len_utf8()
            };
            let cell = &rest[start..end];
            rest = &rest[end..];
            Some(cell)
        }))
    }

    pub fn width(self, line: &str) -> usize {
        self.cells(line).count()
    }

    /// The first place where two delimiters have no cell between them, unless that makes a blank.
    pub(super) fn empty_field(self, row: &str) -> Option<&str> {
        if self.spaces_are_cells() || matches!(self.cut, Cut::Fields(_)) {
            return None;
        }
        let is_delimiter = |it: char| DELIMITERS.contains(&it) && !self.knows(it);
        let mut fields =
            row.trim_start().trim_end_matches(|it| self.separates(it)).split(is_delimiter);
        fields.find(|field| self.width(field) == 0)
    }

    /// Whether fewer than half of the visible characters are symbols, or a long word among others has a letter
    /// that is no symbol.
    pub(super) fn is_prose(self, line: &str) -> bool {
        let visible = self.cells(line).flat_map(str::chars).filter(|it| !it.is_whitespace());
        let is_mostly_unknown =
            visible.map(|it| if self.knows(it) { 1 } else { -1 }).sum::<i64>() < 0;
        // Where many letters are cells, a title may have few others.
        let is_foreign = |word: &str| {
            word.len() >= 4
                && word.chars().all(char::is_alphabetic)
                && !word.chars().all(|it| self.knows(it))
        };
        let is_sentence =
            line.split_whitespace().count() > 1 && line.split_whitespace().any(is_foreign);
        is_mostly_unknown || is_sentence
    }
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || DELIMITERS.contains(&symbol)
        || BARS.contains(&symbol)
        || PADDING.contains(&symbol)
}

/// A row's fields, without their padding. A blank line has none.
pub(super) fn fields(row: &str, delimiter: char) -> impl Iterator<Item = &str> + Clone {
    let is_bar = BARS.contains(&delimiter);
    let is_blank = row.trim().is_empty() && !row.contains(delimiter);
    let row = if is_bar { row.trim() } else { row };
    let is_delimiter = move |it: char| it == delimiter || is_bar && BARS.contains(&it);
    // Nothing at all between two bars makes a double line, and no cell.
    let fields = row.split(is_delimiter).filter(move |it| !(is_blank || is_bar && it.is_empty()));
    fields.map(|field| field.trim().trim_matches('"').trim())
}
