//! What a token says, such as `3`, `w`, `2→` or `16\7`.

use itertools::Itertools;

use super::faces::{found_faces, is_found, is_mark};
use super::page::letters_in_rows;
use crate::board::SpotKind;
use crate::protocol::{Error, Result};
use crate::rules::syntax::{Face, Look, Program};
use crate::text::{Symbols, Text, after, split_digits};
use crate::wording::{listed, quoted};

/// Tokens that say nothing, unless a legend has them.
pub(in crate::rules) const BLANKS: [&str; 5] = [".", "", "-", "_", "·"];

/// A layer, and its values. `None` is a number that is hidden.
pub(in crate::rules) type Said<'p> = (&'p Face, Vec<Option<i64>>);

/// The tokens of one part of a puzzle, or of an answer's cells.
pub(in crate::rules) struct Notation<'p> {
    program: &'p Program,
    kind: SpotKind,
    /// Where two could be meant, the first is.
    pub faces: Vec<&'p Face>,
}

fn is_sum(face: &Face) -> bool {
    [Look::DownSum, Look::AcrossSum].contains(&face.look)
}

fn is_on_mark(program: &Program, face: &Face) -> bool {
    program.base_of(face.item).is_some_and(|base| program.is_mark(base))
}

impl<'p> Notation<'p> {
    /// A region's clue stands in a cell. So does a given value, unless a clue is written like it and stands on
    /// no mark that would tell the two apart.
    pub fn new(program: &'p Program, kind: SpotKind) -> Self {
        let stands_here = |face: &&Face| match kind {
            SpotKind::Cell => face.spots.has(kind) || face.spots.has(SpotKind::Region),
            SpotKind::Region => false,
            _ => face.spots.has(kind),
        };
        let mut faces = program
            .faces
            .iter()
            .filter(|face| !is_found(program, face))
            .filter(stands_here)
            .collect_vec();
        let has_numbers = faces
            .iter()
            .any(|face| face.has_numbers && !is_sum(face) && !is_on_mark(program, face));
        let takes_givens = |face: &&Face| !(is_mark(face) || face.has_numbers && has_numbers);
        if kind == SpotKind::Cell {
            faces.extend(found_faces(program).filter(stands_here).filter(takes_givens));
        }
        Self { program, kind, faces }
    }

    pub fn of_answer(program: &'p Program, faces: &[&'p Face]) -> Self {
        Self { program, kind: SpotKind::Cell, faces: faces.to_vec() }
    }

    pub fn is_list(&self, face: &Face) -> bool {
        self.program.is_list(face.item)
    }

    /// The layer of a number that stands alone.
    pub fn numbers(&self) -> Option<&'p Face> {
        let mut numbers =
            self.faces.iter().copied().filter(|face| face.has_numbers && !is_sum(face));
        numbers.find(|face| !self.needs_base(face))
    }

    /// Whether a clue's number is written after the mark that it stands on, as in `#5`, since it would
    /// otherwise be a given.
    pub fn needs_base(&self, face: &Face) -> bool {
        let is_given = |other: &&Face| other.has_numbers && is_found(self.program, other);
        face.has_numbers
            && !is_sum(face)
            && is_on_mark(self.program, face)
            && self.faces.iter().any(is_given)
    }

    /// The layer of a number that follows some other clues in a token.
    fn numbers_after(&self, earlier: &[Said<'p>]) -> Option<&'p Face> {
        let has_base = |face: &&Face| {
            self.base(face)
                .is_some_and(|base| earlier.iter().any(|(said, _)| said.item == base.item))
        };
        let mut on_marks = self.faces.iter().copied().filter(|face| self.needs_base(face));
        on_marks.find(has_base).or_else(|| self.numbers())
    }

    fn has_sums(&self) -> bool {
        self.faces.iter().any(|face| is_sum(face))
    }

    /// The characters of its tokens.
    pub fn characters(&self) -> String {
        let mut all: String = self
            .faces
            .iter()
            .flat_map(|face| &face.legend)
            .map(|(symbol, _)| symbol.as_str())
            .collect();
        all += ".-_·0123456789?";
        if self.has_sums() {
            all += "\\";
        }
        all
    }

    /// For a reader of grids. `text` is what it will read.
    pub fn symbols(&self, text: Text<'_>) -> Symbols {
        if self.kind == SpotKind::Region {
            return label_symbols(letters_in_rows(text));
        }
        Symbols::new(self.characters().chars(), self.hint()).with_words()
    }

    /// Each way to write something, in words.
    pub fn forms(&self) -> Vec<String> {
        let form = |face: &&Face| {
            let name = self.program.name(face.item).replace('_', " ");
            let shown =
                face.legend.iter().unique_by(|(_, value)| value).map(|(symbol, _)| quoted(symbol));
            match face.look {
                Look::DownSum => format!("a number before `\\` ({name})"),
                Look::AcrossSum => format!("a number after `\\` ({name})"),
                _ if self.is_list(face) && self.kind.inward().is_none() => {
                    format!("digits ({name})")
                }
                _ if self.is_list(face) => format!("numbers ({name})"),
                _ if self.needs_base(face) => {
                    let mark = self.base(face).and_then(|base| base.symbol(1)).unwrap_or_default();
                    format!("a number after {} ({name})", quoted(mark))
                }
                _ if face.has_numbers && !face.legend.is_empty() => {
                    format!("{} or a number ({name})", shown.format(" "))
                }
                _ if face.has_numbers && name == "number" => "a number".into(),
                _ if face.has_numbers => format!("a number ({name})"),
                _ => format!("{} ({name})", shown.format(" ")),
            }
        };
        self.faces.iter().map(form).collect()
    }

    pub fn hint(&self) -> String {
        format!(
            "write {}",
            listed(self.forms().into_iter().chain(["`.` for nothing".into()]), "or")
        )
    }

    /// The longest symbol that starts a text, in its own letter case or else in the other.
    fn symbol<'t>(&self, text: &'t str) -> Option<(Said<'p>, &'t str)> {
        let entries =
            self.faces.iter().flat_map(|&face| face.legend.iter().map(move |it| (face, it)));
        let matches = entries.filter_map(|(face, (symbol, value))| {
            let rank = (std::cmp::Reverse(symbol.len()), !text.starts_with(symbol.as_str()));
            Some((rank, (face, vec![Some(*value)]), after(symbol, text)?))
        });
        matches.min_by_key(|&(rank, ..)| rank).map(|(_, said, rest)| (said, rest))
    }

    /// The number that starts a text or, for a list, each of its digits.
    fn number<'t>(&self, face: &'p Face, text: &'t str) -> Option<(Said<'p>, &'t str)> {
        if self.is_list(face) && self.kind.inward().is_none() {
            let rest = text.trim_start_matches(|it: char| it.is_ascii_digit() || it == '?');
            let digits =
                text[..text.len() - rest.len()].chars().map(|it| it.to_digit(10).map(i64::from));
            let values = digits.filter(|&it| it != Some(0)).collect();
            return (rest.len() < text.len()).then_some(((face, values), rest));
        }
        if let Some(rest) = text.strip_prefix('?') {
            return Some(((face, vec![None]), rest));
        }
        let (_, rest) = split_digits(text.strip_prefix('-').unwrap_or(text));
        let number = text[..text.len() - rest.len()].parse().ok()?;
        Some(((face, vec![Some(number)]), rest))
    }

    /// The two sides of `16\7`.
    fn sums(&self, down: &str, across: &str) -> Option<Vec<Said<'p>>> {
        let mut all = vec![];
        for (look, text) in [(Look::DownSum, down), (Look::AcrossSum, across)] {
            let face = self.faces.iter().find(|face| face.look == look);
            if !(BLANKS.contains(&text) || text == "0" && face.is_none_or(|it| it.lacks_zero)) {
                let (said, "") = self.number(face?, text)? else { return None };
                all.push(said);
            }
        }
        Some(all)
    }

    /// `None` if it is no token.
    pub fn meaning(&self, token: &str) -> Option<Vec<Said<'p>>> {
        let is_zero_blank = token == "0" && self.numbers().is_none_or(|it| it.lacks_zero);
        if (BLANKS.contains(&token) || is_zero_blank) && self.symbol(token).is_none() {
            return Some(vec![]);
        }
        let mut all = vec![];
        let mut rest = token;
        if self.has_sums()
            && let Some((down, across)) = token.split_once('\\')
        {
            all = self.sums(down, across)?;
            rest = "";
            // A bare `\` is still what the sums stand on.
            let sum = self.faces.iter().find(|face| is_sum(face))?;
            all.extend(self.base(sum).map(|base| (base, vec![Some(1)])));
        }
        while !rest.is_empty() {
            let (said, after) =
                self.symbol(rest).or_else(|| self.number(self.numbers_after(&all)?, rest))?;
            all.push(said);
            rest = after;
        }
        let mut done = 0;
        while let Some(&(face, _)) = all.get(done) {
            if let Some(base) =
                self.base(face).filter(|base| all.iter().all(|(said, _)| said.item != base.item))
            {
                all.push((base, vec![self.implied(base)?]));
            }
            done += 1;
        }
        all.iter().map(|(face, _)| face.item).all_unique().then_some(all)
    }

    /// The layer that a clue stands `on`.
    fn base(&self, face: &Face) -> Option<&'p Face> {
        self.program.face(self.program.base_of(face.item)?)
    }

    /// The value of a clue that is not written, but has another on it: a mark, or a hidden number.
    fn implied(&self, base: &Face) -> Option<Option<i64>> {
        if self.program.variable(base.item)?.is_mark {
            Some(Some(1))
        } else {
            base.has_numbers.then_some(None)
        }
    }

    pub fn read(&self, text: Text<'_>, token: &str) -> Result<Vec<Said<'p>>> {
        self.meaning(token).ok_or_else(|| self.stray(text, token).into())
    }

    pub fn stray(&self, text: Text<'_>, token: &str) -> Error {
        text.error(token, format!("{} means nothing here", quoted(token))).hint(self.hint())
    }
}

/// A token, with each letter in the case that the legends of its layers have.
pub(in crate::rules) fn in_own_case(token: &str, said: &[Said<'_>]) -> String {
    let letters =
        said.iter().flat_map(|(face, _)| &face.legend).flat_map(|(symbol, _)| symbol.chars());
    let own = |letter: char| {
        let like = letters.clone().filter(|it| it.to_lowercase().eq(letter.to_lowercase()));
        like.min_by_key(|&it| it != letter).unwrap_or(letter)
    };
    token.chars().map(own).collect()
}

/// For a grid of labels, which has some letters.
pub(in crate::rules) fn label_symbols(letters: impl IntoIterator<Item = char>) -> Symbols {
    Symbols::new("0123456789.".chars(), "a label is any numbers or letters")
        .with_exactly(letters)
        .with_words()
}

/// Whether a puzzle's grid can give values of a layer that is found.
pub(in crate::rules) fn takes_givens(program: &Program, item: usize) -> bool {
    Notation::new(program, SpotKind::Cell).faces.iter().any(|face| face.item == item)
}
