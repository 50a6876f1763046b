//! The grammar of an author's words: their part of speech, and their singular.
//!
//! Nothing declares these, so they are told from endings and from short lists of words that puzzles use.

use std::sync::OnceLock;

use hashbrown::HashSet;

/// Words that follow "is" with no article, and have no ending that shows it.
static QUALITIES: WordList = WordList::new(
    "active alive bad big black blank blue bright broken brown busy chosen clear \
    cold cut cyan dark dead down drawn dry east empty even false free full gold good grass gray green \
    grey guilty happy hidden high honest horizontal hot ice in innocent inner inside land large left \
    light lit live long low negative neutral north odd off on open orange out outer outside pink \
    positive present prime purple red right safe sand sea seen set short shown shut sick silver small \
    solid south taken tall true unlit up vertical west wet white water yellow",
);

/// Other words that may stand between a number and its noun.
static MODIFIERS: WordList = WordList::new("adjacent different diagonal other");

/// Nouns that end as a quality or a plural does.
static PLAIN_NOUNS: WordList = WordList::new(
    "bed building ceiling crossing king ring seed shed sled spring string table \
    thing wing cable atlas canvas gas lens series species",
);

/// Nouns for a value itself. A layer of `digits` holds a digit, where one of `coins` counts them.
static MEASURES: WordList = WordList::new(
    "age amount area code color colour column cost count digit distance height \
    index label length letter level number position price rank row score size sum time total value \
    weight width",
);

/// Words that end the phrase which a number counts, as in "1 of its buildings".
static FUNCTION_WORDS: WordList = WordList::new(
    "a above across after against along always among an and are around as at \
    before below beside between but by does each for from has have her his if in inside into is it its \
    less minus more my near never next no not of off on once or out over per plus so than that the \
    their these this those through to towards under unless upwards was were when where which whose with \
    within without",
);

/// Nouns that a number after them names, as in "row 1 sums to 9".
static LABELS: WordList = WordList::new(
    "box cage cell clue col column day digit floor group house item level line number \
    piece player position region room round row seat slot step table team tile value",
);

/// Verbs whose third person would pass for a plural, as in "1 appears once".
static VERBS: WordList = WordList::new(
    "add appear attack belong come contain cover differ divide enter equal exceed \
    fill fit follow get give go hold join lead leave lie make meet need occur precede reach remain \
    repeat see share show sit stand stay take touch use",
);

/// What may stand before a number that is a sentence's subject.
static QUANTIFIERS: WordList =
    WordList::new("at exactly fewer just least more most no only than the");

/// The most words from a number to its noun, as in "1 black stars".
const LONGEST_COUNTED: usize = 3;

/// Plurals whose singular the endings do not give.
#[rustfmt::skip]
const IRREGULAR: [(&str, &str); 23] = [
    ("axes", "axis"), ("buses", "bus"), ("children", "child"), ("dice", "die"), ("feet", "foot"),
    ("geese", "goose"), ("halves", "half"), ("heroes", "hero"), ("indices", "index"),
    ("knives", "knife"), ("leaves", "leaf"), ("lives", "life"), ("men", "man"), ("mice", "mouse"),
    ("people", "person"), ("pluses", "plus"), ("minuses", "minus"), ("shelves", "shelf"),
    ("thieves", "thief"), ("vertices", "vertex"), ("wolves", "wolf"), ("women", "woman"),
    ("zeroes", "zero"),
];

/// Words in lower case, with spaces between them.
pub(crate) struct WordList {
    text: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl WordList {
    pub const fn new(text: &'static str) -> Self {
        Self { text, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.text.split_whitespace().collect()).contains(word)
    }

    fn has_in_any_case(&self, word: &str) -> bool {
        self.has(&word.to_ascii_lowercase())
    }
}

fn last_word(phrase: &str) -> &str {
    phrase.rsplit(' ').next().unwrap_or(phrase)
}

/// Whether a thing *is* this, as it is `shaded` or `in loop`, where it would *have* a `queen`.
pub(crate) fn is_quality(phrase: &str) -> bool {
    let last = last_word(phrase);
    let has_ending =
        ["ed", "ing", "able", "ible", "ful", "ous"].iter().any(|it| last.ends_with(it));
    let has_preposition = ["in ", "on ", "at "].iter().any(|it| phrase.starts_with(it));
    has_preposition
        || QUALITIES.has_in_any_case(last)
        || has_ending && !PLAIN_NOUNS.has_in_any_case(last)
}

pub(crate) fn is_measure(noun: &str) -> bool {
    MEASURES.has_in_any_case(last_word(noun))
}

/// `a queen`, `an arrow`, `an 8`.
pub(crate) fn with_article(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let starts_with = |starts: &[&str]| starts.iter().any(|it| lower.starts_with(it));
    let has_vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u', '8'])
        || ["11", "18"].contains(&noun)
        || starts_with(&["heir", "honest", "hono", "hour"]);
    let sounds_otherwise = starts_with(&["eu", "ewe", "one", "uk", "uni", "use"]) || lower == "u";
    format!("{} {noun}", if has_vowel && !sounds_otherwise { "an" } else { "a" })
}

/// The singular of a phrase whose last word looks like a plural.
pub(crate) fn singular(phrase: &str) -> Option<String> {
    let word = last_word(phrase);
    let before = &phrase[..phrase.len() - word.len()];
    if let Some((_, one)) = IRREGULAR.iter().find(|(plural, _)| *plural == word) {
        return Some(format!("{before}{one}"));
    }
    let ends_in = |endings: &[&str]| endings.iter().any(|it| word.ends_with(it));
    if word.len() < 3
        || ends_in(&["ss", "us", "is", "'s", "’s"])
        || PLAIN_NOUNS.has_in_any_case(word)
    {
        return None;
    }
    if word.len() > 4 && ends_in(&["ies"]) && !ends_in(&["cookies", "movies", "zombies"]) {
        return Some(format!("{}y", phrase.strip_suffix("ies")?));
    }
    let has_es = ends_in(&["sses", "shes", "ches", "xes", "minoes", "atoes", "anoes"]);
    phrase.strip_suffix(if has_es { "es" } else { "s" }).map(String::from)
}

/// A text in which the `1` that starts at a byte is followed by a singular: "1 star", not "1 stars".
pub(crate) fn agree_with_one(text: &str, start: usize) -> String {
    let before = &text[..start];
    let after = &text[start + 1..];
    let stands_alone = !before.ends_with(|it: char| !it.is_whitespace() && it != '(');
    if !stands_alone || LABELS.has_in_any_case(last_word(before.trim_end())) {
        return text.to_owned();
    }
    let Some((noun, rest)) = counted_noun(after) else { return text.to_owned() };
    let are_quantifiers =
        |text: &str| text.split_whitespace().all(|it| QUANTIFIERS.has_in_any_case(it));
    match before.rsplit_once(" are ") {
        Some((head, tail))
            if last_word(head).eq_ignore_ascii_case("there") && are_quantifiers(tail) =>
        {
            format!("{head} is {tail}1{noun}{rest}")
        }
        _ if are_quantifiers(before) => format!("{before}1{noun}{}", with_singular_verb(rest)),
        _ => format!("{before}1{noun}{rest}"),
    }
}

/// A text's first word, if just a space comes before it, and the rest.
fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix(' ')?;
    let end =
        text.find(|it: char| !it.is_alphabetic() && !"-'’".contains(it)).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

/// The words that follow a number as far as a plural noun, in the singular, and the rest.
fn counted_noun(text: &str) -> Option<(String, &str)> {
    let mut rest = text;
    for _ in 0..LONGEST_COUNTED {
        let before = &text[..text.len() - rest.len()];
        let (word, after) = next_word(rest)?;
        if FUNCTION_WORDS.has_in_any_case(word) || VERBS.has_in_any_case(word) {
            return None;
        }
        if let Some(one) = singular(word) {
            let is_verb = VERBS.has_in_any_case(&one) || word == "goes" || word == "lives";
            return (!is_verb).then(|| (format!("{before} {one}"), after));
        }
        // After a noun, what looks like a plural is its verb: "1 line runs".
        if !is_quality(word) && !MODIFIERS.has_in_any_case(word) {
            return None;
        }
        rest = after;
    }
    None
}

/// What follows a subject that has become a singular.
fn with_singular_verb(text: &str) -> String {
    match next_word(text) {
        Some(("are", rest)) => format!(" is{rest}"),
        Some(("have", rest)) => format!(" has{rest}"),
        Some((verb @ ("do" | "go" | "reach" | "touch"), rest)) => format!(" {verb}es{rest}"),
        Some((verb, rest)) if VERBS.has_in_any_case(verb) => format!(" {verb}s{rest}"),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_have_their_singulars() {
        let plurals = ["stars", "boxes", "galaxies", "ties", "dominoes", "black crosses", "wolves"];
        let singulars = ["star", "box", "galaxy", "tie", "domino", "black cross", "wolf"];
        assert_eq!(plurals.map(|it| singular(it).unwrap()), singulars);
        for word in ["cross", "plus", "axis", "lens", "queen", "is"] {
            assert_eq!(singular(word), None);
        }
    }

    #[test]
    fn what_one_counts_is_in_the_singular() {
        let agreed = |text: &str| agree_with_one(text, text.rfind('1').unwrap());
        for (written, read) in [
            ("row 2 has 1 stars", "row 2 has 1 star"),
            ("it sees 1 shaded cells, or none", "it sees 1 shaded cell, or none"),
            ("there are exactly 1 mines in it", "there is exactly 1 mine in it"),
            ("at most 1 lamps touch it", "at most 1 lamp touches it"),
            ("1 boxes are full", "1 box is full"),
            ("rows with 1 stars are full", "rows with 1 star are full"),
        ] {
            assert_eq!(agreed(written), read);
        }
        for text in [
            "it has 1 of its buildings",
            "it has 1 or more stars",
            "1 appears once",
            "row 1 sums to 9",
            "1 line runs through it",
            "it has 1 cross",
            "the size is 2×1 cells",
            "the runs are 1",
        ] {
            assert_eq!(agreed(text), text);
        }
    }

    #[test]
    fn an_article_goes_by_the_sound() {
        assert_eq!(
            ["ewe", "hourglass", "Italian", "hat"].map(with_article),
            ["a ewe", "an hourglass", "an Italian", "a hat"]
        );
    }

    #[test]
    fn qualities_are_told_from_nouns() {
        assert!(["shaded", "rising", "black", "in loop"].into_iter().all(is_quality));
        assert!(!["queen", "king", "seed", "black stone"].into_iter().any(is_quality));
    }
}
