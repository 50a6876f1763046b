//! Cuts English into words, numbers and marks.

use num_rational::BigRational;
use rust_stemmers::{Algorithm, Stemmer};

use super::super::amount::number_in;
use super::super::calendar::spelt_out;
use super::super::names::Item;
use super::super::numerals::{cardinal, ordinal};
use super::units::Unit;
use super::vocabulary::{
    ABBREVIATIONS, AUXILIARIES, DETERMINERS, FORMS_OF_BE, HEDGES, OPERATORS, PADDING, PREPOSITIONS,
    PRONOUNS, RELATIVES, present,
};
use crate::english::singular;
use crate::text::{after, offset, split_digits};

const APOSTROPHES: [char; 7] = ['\'', '’', '‘', '´', 'ʼ', '`', '′'];
const CURRENCIES: [char; 4] = ['$', '£', '€', '¥'];

/// What a web page or a word processor puts in to guide line breaks: a soft hyphen, and marks of no width.
const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];

/// Units of several words, each with its key.
const COMPOUNDS: [(&str, &str); 6] = [
    ("light years", "lightyear"),
    ("light-years", "lightyear"),
    ("light year", "lightyear"),
    ("light-year", "lightyear"),
    ("miles per hour", "mph"),
    ("km/h", "kph"),
];

/// The key of the `'s` of a possessive.
pub(super) const POSSESSIVE: &str = "'s";

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub written: &'a str,
    /// In lower case, with contractions spelt out. An item has none, so no keyword matches it.
    pub key: String,
    /// What it shares with its other forms: `horse` for `horses`, `foot` for `ft`, `2` for `two`.
    pub root: String,
    pub sort: Sort,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sort {
    Plain,
    Number(BigRational),
    Ordinal(usize),
    /// A number that is a difference, as in "2 years older".
    Amount(BigRational),
    Item(Item),
}

impl<'a> Word<'a> {
    fn new(written: &'a str, key: String) -> Self {
        let (root, sort) = match (cardinal(&key), ordinal(&key)) {
            (Some(number), _) => (number.to_string(), Sort::Number(whole(number))),
            (_, Some(rank)) => (format!("{rank}th"), Sort::Ordinal(rank)),
            _ => (root(&key), Sort::Plain),
        };
        Self { written, key, root, sort }
    }

    fn mark(written: &'a str, key: &str) -> Self {
        Self { written, key: key.into(), root: key.into(), sort: Sort::Plain }
    }

    pub fn naming(written: &'a str, item: Item) -> Self {
        Self { sort: Sort::Item(item), ..Self::mark(written, "") }
    }

    pub fn measuring(written: &'a str, amount: BigRational) -> Self {
        Self { sort: Sort::Amount(amount), ..Self::mark(written, "") }
    }

    pub fn item(&self) -> Option<Item> {
        if let Sort::Item(item) = self.sort { Some(item) } else { None }
    }

    pub fn is_item(&self) -> bool {
        self.item().is_some()
    }

    pub fn is_amount(&self) -> bool {
        matches!(self.sort, Sort::Amount(_))
    }

    pub fn is(&self, key: &str) -> bool {
        self.key == key
    }

    pub fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }

    /// Whether it is a word of the grammar, which could also be someone's name: `will`, `may`, `a`.
    pub fn is_closed(&self) -> bool {
        [&DETERMINERS, &PRONOUNS, &RELATIVES, &FORMS_OF_BE, &AUXILIARIES, &PREPOSITIONS, &PADDING]
            .iter()
            .any(|list| list.has(&self.key))
            || self.is_any(&[POSSESSIVE, "one", "ones", "may", "can", "not", "no", "and", "or"])
    }

    /// Whether it is a noun, a verb or an adjective that the grammar does not know.
    pub fn is_open(&self) -> bool {
        self.sort == Sort::Plain
            && !self.is_symbol()
            && !self.is_closed()
            && !OPERATORS.has(&self.key)
            && !HEDGES.has(&self.key)
    }

    /// Whether it is a mark, and no unit.
    pub fn is_symbol(&self) -> bool {
        self.key.starts_with(|it: char| !it.is_alphanumeric())
            && !self.is(POSSESSIVE)
            && self.unit().is_none()
    }

    pub fn is_determiner(&self) -> bool {
        DETERMINERS.has(&self.key)
    }

    pub fn is_auxiliary(&self) -> bool {
        AUXILIARIES.has(&self.key)
    }

    pub fn is_preposition(&self) -> bool {
        PREPOSITIONS.has(&self.key)
    }

    pub fn is_past(&self) -> bool {
        self.is_open()
            && (self.key.len() > 3 && self.key.ends_with("ed") || present(&self.key).is_some())
    }

    /// Whether it ends as a plural does, or a verb after `she`.
    pub fn ends_in_s(&self) -> bool {
        self.is_open() && singular(&self.key).is_some() && !ABBREVIATIONS.has(&self.key)
    }

    /// Whether its form allows it to be a clause's verb.
    pub fn may_be_verb(&self) -> bool {
        self.is_auxiliary() || self.is_past() || self.ends_in_s()
    }

    pub fn is_capitalised(&self) -> bool {
        self.written.starts_with(char::is_uppercase)
    }

    /// The unit that it names. `second` is an ordinal too.
    pub fn unit(&self) -> Option<&'static Unit> {
        Unit::called(&self.key)
    }
}

pub(super) fn whole(number: usize) -> BigRational {
    BigRational::from_integer(number.into())
}

pub(super) fn root(key: &str) -> String {
    if let Some(unit) = Unit::called(key) {
        return unit.name().into();
    }
    let one = singular(key);
    let base = present(key).or(one.as_deref()).unwrap_or(key);
    Stemmer::create(Algorithm::English).stem(base).into_owned()
}

/// The text from the first word to the last. All were cut from `text`.
pub(super) fn span<'a>(text: &'a str, words: &[Word<'a>]) -> &'a str {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return text };
    &text[offset(text, first.written)..offset(text, last.written) + last.written.len()]
}

/// Quotes, and hyphens within a word, are dropped. A currency comes after its number, as other units do.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut cutter = Cutter { text, rest: text, last_key: String::new() };
    std::iter::from_fn(move || cutter.next()).flatten()
}

struct Cutter<'a> {
    text: &'a str,
    rest: &'a str,
    last_key: String,
}

impl<'a> Cutter<'a> {
    /// The words of the next stretch of text, which may be none.
    fn next(&mut self) -> Option<Vec<Word<'a>>> {
        self.rest =
            self.rest.trim_start_matches(|it: char| it.is_whitespace() || INVISIBLE.contains(&it));
        let first = self.rest.chars().next()?;
        let found = if let Some(number) = self.number() {
            number
        } else if first.is_alphanumeric() {
            self.word()
        } else {
            self.mark(first).into_iter().collect()
        };
        if let Some(last) = found.last() {
            self.last_key.clone_from(&last.key);
        }
        Some(found)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn before(&self) -> &'a str {
        &self.text[..offset(self.text, self.rest)]
    }

    fn number(&mut self) -> Option<Vec<Word<'a>>> {
        let stands_free = !self.before().ends_with(char::is_alphanumeric);
        let signless =
            self.rest.strip_prefix(['-', '−']).filter(|_| stands_free).unwrap_or(self.rest);
        let digits = signless.trim_start_matches(CURRENCIES);
        let currency = &signless[..signless.len() - digits.len()];
        let pointless = digits.strip_prefix('.').filter(|_| stands_free).unwrap_or(digits);
        let (first_group, mut after) = split_digits(pointless);
        if first_group.is_empty() {
            return None;
        }
        while let Some((group, tail)) = after.strip_prefix([',', '.', ':']).map(split_digits) {
            if group.is_empty() || after.starts_with(',') && group.len() != 3 {
                break;
            }
            after = tail;
        }
        let is_of_code =
            self.before().strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic));
        let ending = after.split(|it: char| !it.is_alphabetic()).next().unwrap_or(after);
        let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|it| it.eq_ignore_ascii_case(ending));
        let number = &self.rest[..self.rest.len() - after.len()];
        let is_decade = ending == "s" && number.ends_with('0');
        let written =
            self.take(number.len() + if is_ordinal || is_decade { ending.len() } else { 0 });
        let word = match (number_in(number), number.parse()) {
            _ if is_decade => Word::mark(written, written),
            (_, Ok(rank)) if is_ordinal => {
                Word { sort: Sort::Ordinal(rank), ..Word::mark(written, &format!("{rank}th")) }
            }
            (Some((value, _)), _) if is_of_code => Word::mark(written, &value.to_string()),
            (Some((value, _)), _) => {
                let key = value.to_string();
                Word { sort: Sort::Number(value), ..Word::mark(written, &key) }
            }
            (None, _) => Word::mark(written, number.trim_start_matches('0')),
        };
        let unit = (!currency.is_empty()).then(|| Word::new(written, currency.into()));
        Some([word].into_iter().chain(unit).collect())
    }

    fn word(&mut self) -> Vec<Word<'a>> {
        if let Some((compound, key)) =
            COMPOUNDS.iter().find(|(compound, _)| after(compound, self.rest).is_some())
        {
            return vec![Word::new(self.take(compound.len()), (*key).into())];
        }
        let written = self.take(word_length(self.rest));
        let lower = written.to_lowercase().replace('.', "").replace(INVISIBLE, "");
        let is_numbered =
            self.rest.trim_start_matches(['.', ' ']).starts_with(|it: char| it.is_ascii_digit());
        if lower == "no" && is_numbered && (self.rest.starts_with('.') || written == "No") {
            return vec![Word::new(written, "number".into())];
        }
        let (stem, ending) = lower.rsplit_once(APOSTROPHES).unwrap_or((&lower, ""));
        let verb_of_negative = match (stem, ending) {
            ("won", "t") | ("wont", "") => Some("will"),
            ("can", "t") | ("cannot", "") => Some("does"),
            ("shan", "t") => Some("shall"),
            (_, "t") => stem.strip_suffix('n'),
            (_, "") => stem.strip_suffix("nt").filter(|it| AUXILIARIES.has(it)),
            _ => None,
        };
        if let Some(verb) = verb_of_negative {
            return vec![Word::new(written, verb.into()), Word::mark(written, "not")];
        }
        let second = match ending {
            "s" if PRONOUNS.has(stem) || RELATIVES.has(stem) || stem == "there" => "is",
            "s" => POSSESSIVE,
            "ll" => "will",
            "re" => "are",
            "ve" => "have",
            "d" => "would",
            _ => {
                let word = Word::new(written, lower.replace(APOSTROPHES, ""));
                let root = spelt_out(&word.key).filter(|_| word.is_capitalised()).map(root);
                return vec![Word { root: root.unwrap_or(word.root.clone()), ..word }];
            }
        };
        let (first, last) = written.split_at(written.rfind(APOSTROPHES).unwrap_or(0));
        vec![Word::new(first, stem.replace(APOSTROPHES, "")), Word::mark(last, second)]
    }

    fn mark(&mut self, symbol: char) -> Option<Word<'a>> {
        let before = self.before();
        let written = self.take(symbol.len_utf8());
        let is_within_word =
            before.ends_with(char::is_alphanumeric) && self.rest.starts_with(char::is_alphanumeric);
        let key = match symbol {
            '\'' | '’' if before.ends_with(['s', 'S']) && !before.contains(" '") => POSSESSIVE,
            '\'' | '’' if self.rest.starts_with("s ") && before.ends_with(['.', '"', '”']) => {
                self.take(1);
                POSSESSIVE
            }
            '-' | '–' if is_within_word => return None,
            '"' | '“' | '”' | '\'' | '‘' | '’' | ':' | '`' => return None,
            '-' | '–' | '—' | '(' | ')' => ",",
            '.' | '!' if self.ends_sentence() => ".",
            '.' | '!' => return None,
            '&' => "and",
            '#' => return Some(Word::new(written, "number".into())),
            '*' | '_' => return None,
            '/' if before.ends_with(|it: char| it.is_ascii_digit())
                && self.rest.starts_with(char::is_alphabetic) =>
            {
                "per"
            }
            _ => return Some(Word::new(written, written.into())),
        };
        Some(Word::mark(written, key))
    }

    /// Whether a full stop that has just been taken has another sentence after it.
    fn ends_sentence(&self) -> bool {
        let is_abbreviation = ABBREVIATIONS.has(&self.last_key)
            || self.last_key.chars().count() == 1 && self.last_key.starts_with(char::is_alphabetic);
        self.rest.trim_start().starts_with(char::is_uppercase) && !is_abbreviation
    }
}

/// In bytes. `O'Neil`, `a.m` and `B+` are one word each.
fn word_length(text: &str) -> usize {
    let mut end = 0;
    loop {
        let rest = &text[end..];
        let run = rest
            .find(|it: char| !it.is_alphanumeric() && !INVISIBLE.contains(&it))
            .unwrap_or(rest.len());
        end += run;
        let mut following = text[end..].chars();
        let Some(mark) = following.next() else { return end };
        let starts_word = following.next().is_some_and(char::is_alphabetic);
        let is_initial = run == 1 && !following.next().is_some_and(char::is_alphabetic);
        if starts_word && (APOSTROPHES.contains(&mark) || mark == '.' && is_initial) {
            end += mark.len_utf8();
        } else {
            let is_grade = end <= 2
                && matches!(mark, '+' | '-')
                && !text[end + 1..].starts_with(char::is_alphanumeric);
            return end + usize::from(is_grade);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn contractions_numbers_and_abbreviations_are_cut_as_they_are_spoken() {
        for (text, keys) in [
            ("Ann won't, and Bo doesn’t", "ann will not , and bo does not"),
            ("\u{200b}Ann nev\u{ad}er\u{2060} bakes", "ann never bakes"),
            (
                "Dr. O'Neil's dog. It's the Bakers' cat.",
                "dr oneil 's dog . it is the bakers 's cat",
            ),
            ("$1,500.50, -3°C, 62% or 7:00a.m.", "3001/2 $ , -3 ° c , 62 % or 7:00 am"),
            ("a \"12-page\" essay (B+) on the 3rd", "a 12 page essay , b+ , on the 3th"),
        ] {
            assert_eq!(words(text).map(|it| it.key).join(" "), keys);
        }
    }
}
