//! Numbers as words, in lower case.

#[rustfmt::skip]
const NUMBERS: [&str; 20] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];
const TENS: [&str; 7] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

#[rustfmt::skip]
const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

/// The number that a word spells.
pub(super) fn cardinal(word: &str) -> Option<usize> {
    let small = NUMBERS.iter().position(|&it| it == word).map(|at| at + 1);
    small.or_else(|| TENS.iter().position(|&it| it == word).map(|at| 30 + 10 * at))
}

pub(super) fn ordinal(word: &str) -> Option<usize> {
    ORDINALS.iter().position(|&it| it == word).map(|at| at + 1)
}

/// The word for a number from one to twenty.
pub(super) fn word_for(number: usize) -> Option<&'static str> {
    NUMBERS.get(number.checked_sub(1)?).copied()
}
