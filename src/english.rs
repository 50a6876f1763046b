//! The grammar of an author's words: their part of speech, and their singular.
//!
//! Nothing declares these, so they are told from endings and from short lists of words that puzzles use.

/// Words that follow "is" with no article, and have no ending that shows it.
const QUALITIES: &str = "active alive bad big black blank blue bright broken brown busy chosen clear \
    cold cut cyan dark dead down drawn dry east empty even false free full gold good grass gray green \
    grey guilty happy hidden high honest horizontal hot ice in innocent inner inside land large left \
    light lit live long low negative neutral north odd off on open orange out outer outside pink \
    positive present prime purple red right safe sand sea seen set short shown shut sick silver small \
    solid south taken tall true unlit up vertical west wet white water yellow";

/// Nouns that end as a quality or a plural does.
const PLAIN_NOUNS: &str = "bed building ceiling crossing king ring seed shed sled spring string table \
    thing wing cable atlas canvas gas lens series species";

/// Nouns for a value itself. A layer of `digits` holds a digit, where one of `coins` counts them.
const MEASURES: &str = "age amount area code color colour column cost count digit distance height \
    index label length letter level number position price rank row score size sum time total value \
    weight width";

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

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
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
    has_preposition || is_among(QUALITIES, last) || has_ending && !is_among(PLAIN_NOUNS, last)
}

pub(crate) fn is_measure(noun: &str) -> bool {
    is_among(MEASURES, last_word(noun))
}

/// `a queen`, `an arrow`.
pub(crate) fn with_article(noun: &str) -> String {
    let has_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']);
    let sounds_otherwise = ["uni", "use", "one"].iter().any(|it| noun.starts_with(it));
    format!("{} {noun}", if has_vowel && !sounds_otherwise { "an" } else { "a" })
}

/// The singular of a phrase whose last word looks like a plural.
pub(crate) fn singular(phrase: &str) -> Option<String> {
    let word = last_word(phrase);
    let before = &phrase[..phrase.len() - word.len()];
    if let Some((_, one)) = IRREGULAR.iter().find(|it| it.0 == word) {
        return Some(format!("{before}{one}"));
    }
    let ends_in = |endings: &[&str]| endings.iter().any(|it| word.ends_with(it));
    if word.len() < 3 || ends_in(&["ss", "us", "is", "'s", "’s"]) || is_among(PLAIN_NOUNS, word) {
        return None;
    }
    if word.len() > 4 && ends_in(&["ies"]) && !ends_in(&["cookies", "movies", "zombies"]) {
        return Some(format!("{}y", phrase.strip_suffix("ies")?));
    }
    let has_es = ends_in(&["sses", "shes", "ches", "xes", "minoes", "atoes", "anoes"]);
    phrase.strip_suffix(if has_es { "es" } else { "s" }).map(String::from)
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
    fn qualities_are_told_from_nouns() {
        assert!(["shaded", "rising", "black", "in loop"].into_iter().all(is_quality));
        assert!(!["queen", "king", "seed", "black stone"].into_iter().any(is_quality));
    }
}
