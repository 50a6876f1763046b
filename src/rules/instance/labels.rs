//! Symbols that the puzzle chooses, and not the rule file: labels, and letters for numbers.

use hashbrown::HashMap;
use itertools::Itertools;

use crate::protocol::Result;
use crate::rules::notation::page::{BLANKS, Page};
use crate::rules::syntax::Program;
use crate::rules::value::Domain;

/// The label that a blank cell has, in a grid whose labels are numbers from 1 up.
const FIRST: &str = "1";

/// The values of `Label`: the numbers and letters on the grid, in their own order.
#[derive(Clone, Default)]
pub(in crate::rules) struct Labels {
    names: Vec<String>,
    /// By each way in which the grid writes one.
    values: HashMap<String, i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(u64),
    Letter(char),
}

fn letter(word: &str) -> Option<char> {
    word.parse().ok().filter(char::is_ascii_alphabetic)
}

fn is_blank(word: &str) -> bool {
    BLANKS.contains(&word) && word != "0"
}

impl Labels {
    pub fn of(program: &Program, page: &Page<'_>) -> Self {
        let legends = program.layers.iter().flat_map(|it| &it.legend);
        let is_taken =
            |word: &&str| legends.clone().any(|(symbol, _)| symbol.eq_ignore_ascii_case(word));
        let words = page.cells.values().iter().copied().unique().filter(|it| !is_taken(it));
        let mut words: Vec<&str> = words.collect();
        let letters = words.iter().filter_map(|it| Some(letter(it)?.to_ascii_uppercase()));
        let letters = letters.unique().count();
        if letters == 0 && !words.contains(&"0") && words.iter().any(|it| is_blank(it)) {
            words.push(FIRST);
        }
        // Case tells letters apart only in a grid that has run out of them.
        let fold = |it: char| if letters < 26 { it.to_ascii_uppercase() } else { it };
        let key = |word: &str| {
            word.parse().ok().map(Key::Number).or(letter(word).map(fold).map(Key::Letter))
        };
        let keyed = words.into_iter().filter_map(|word| Some((key(word)?, word)));
        let keyed: Vec<(Key, &str)> = keyed.sorted_by_key(|&(key, _)| key).collect();
        let mut this = Self::default();
        for spellings in keyed.chunk_by(|(a, _), (b, _)| a == b) {
            let value = this.names.len() as i64;
            this.values.extend(spellings.iter().map(|(_, word)| (word.to_string(), value)));
            let (_, first) = spellings[0];
            this.names.push(first.to_owned());
        }
        this
    }

    /// The numbers from 1.
    pub fn numbered(count: usize) -> Self {
        let names = (1..=count).map(|number| number.to_string()).collect_vec();
        Self { values: names.iter().cloned().zip(0..).collect(), names }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, value: i64) -> &str {
        &self.names[value as usize]
    }

    pub fn value(&self, word: &str) -> Option<i64> {
        let cases = [word.to_owned(), word.to_ascii_uppercase(), word.to_ascii_lowercase()];
        cases.iter().find_map(|it| self.values.get(it).copied())
    }

    /// A layer's legend, with each label's own name first.
    pub fn legend(&self) -> Vec<(String, i64)> {
        let names = self.names.iter().cloned().zip(0..);
        names.chain(self.values.clone().into_iter().sorted()).collect()
    }

    /// These labels and others of their sort, for a setter to paint with.
    pub fn palette(&self, most: usize) -> Vec<String> {
        let more: Vec<String> = if self.names.iter().any(|it| letter(it).is_some()) {
            ('A'..='Z').map(String::from).collect()
        } else {
            (1..=most).map(|it| it.to_string()).collect()
        };
        let unused = more.into_iter().filter(|it| self.value(it).is_none());
        let all = self.names.iter().cloned().chain(unused).take(most);
        all.sorted_by_key(|it| (it.parse::<u64>().unwrap_or(u64::MAX), it.to_uppercase())).collect()
    }

    /// Fails at a cell that has no label, unless it plainly belongs with those that are labelled 1.
    pub fn check_blanks(&self, page: &Page<'_>) -> Result<()> {
        let Some(blank) = page.cells.cells().find(|&it| is_blank(page.cells[it])) else {
            return Ok(());
        };
        let is_first = page.cells.map(|&word| is_blank(word) || word == FIRST);
        if self.value(FIRST) == Some(0) && is_first.groups(true).len() == 1 {
            return Ok(());
        }
        let error = page.error(blank, "this cell has no label".into());
        Err(error.hint("give every cell a number or a letter").into())
    }
}

/// The legend of a layer that is declared `with letters`, if the grid has any. Alone, letters count
/// from A as 1. Beside digits they count from A as 10, and a 0 that is no blank is the highest.
pub(in crate::rules) fn lettering(page: &Page<'_>, values: &Domain) -> Vec<(String, i64)> {
    let words = || page.cells.values().iter().copied();
    if words().all(|word| letter(word).is_none()) {
        return vec![];
    }
    let has_digits = words().any(|word| word.parse::<i64>().is_ok_and(|it| it != 0));
    let first = if has_digits { 10 } else { values.low };
    let letters = ('A'..='Z').map(String::from).zip(first..=values.high);
    let mut legend: Vec<_> = letters.filter(|&(_, value)| values.place(value).is_some()).collect();
    let has_highest =
        legend.last().is_none_or(|(last, _)| words().any(|it| it.eq_ignore_ascii_case(last)));
    let zeros = words().filter(|&word| word == "0").count();
    let are_blanks = zeros > page.cells.height() && !words().any(is_blank);
    let may_be_hexadecimal = has_digits && !has_highest && values.place(0).is_none();
    if may_be_hexadecimal && zeros == 0 {
        // No clue shows how the highest is written, so an answer may have either.
        legend.push(("0".into(), values.high));
    } else if may_be_hexadecimal && !are_blanks {
        legend.insert(0, ("0".into(), values.high));
    }
    legend
}

/// The legend of a layer that is declared `with letters` and has symbols too. A is the first number that
/// those leave. In a grid that has small letters and no capitals, a small letter is never one of those symbols.
pub(in crate::rules) fn lettering_after(
    mut stated: Vec<(String, i64)>,
    page: Option<&Page<'_>>,
    values: &Domain,
) -> Vec<(String, i64)> {
    let free = values.values().filter(|value| stated.iter().all(|(_, taken)| taken != value));
    let letters: Vec<(String, i64)> = ('A'..='Z').map(String::from).zip(free).collect();
    let mut written = page.iter().flat_map(|it| it.cells.values()).filter_map(|it| letter(it));
    if written.all(|it| it.is_ascii_lowercase()) {
        stated.retain(|(symbol, _)| letter(symbol).is_none());
    }
    stated.retain(|(symbol, _)| letters.iter().all(|(letter, _)| letter != symbol));
    [letters, stated].concat()
}
