//! Small pieces of English that messages share.

use std::fmt::Display;

/// The most characters of a user's text that a message repeats.
const QUOTE_LENGTH: usize = 60;

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 move`, `2 moves`, `3 presses`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    match grouped(number) {
        one if one == "1" => format!("1 {noun}"),
        many if noun.ends_with('s') => format!("{many} {noun}es"),
        many => format!("{many} {noun}s"),
    }
}

/// `a, b and c`, with `last` in place of `and`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A list that spells out only its first few.
pub(crate) fn some_of(items: &[impl Display]) -> String {
    const MOST: usize = 12;
    let more = (items.len() > MOST).then(|| format!("{} more", grouped(items.len() - MOST)));
    listed(items.iter().take(MOST).map(ToString::to_string).chain(more), "and")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut symbols = text.chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

/// A user's text in backticks, cut short if long, with control characters spelt out.
pub(crate) fn quoted(text: impl Display) -> String {
    let text = text.to_string();
    let mut shown = String::from("`");
    for (i, symbol) in text.chars().enumerate() {
        match symbol {
            _ if i == QUOTE_LENGTH => return shown + "…`",
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => {
                shown.extend(symbol.escape_unicode());
            }
            _ if symbol.is_control() => shown.extend(symbol.escape_default()),
            _ => shown.push(symbol),
        }
    }
    shown + "`"
}

/// The known name that is nearest to `typed`, and how alike they are, from 0 to 1.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f64)> {
    let fold = |text: &str| text.chars().take(QUOTE_LENGTH).collect::<String>().to_lowercase();
    let typed = fold(typed);
    let likeness = |name: &str| {
        let name = fold(name);
        let begun = typed.len() >= 3 && name.starts_with(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if begun { 0.7 } else { 0.0 })
    };
    let rated = known.into_iter().map(|name| (name, likeness(name)));
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// A hint for a word that is not one of `known`: the nearest, if one is near, or else all.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some((name, likeness)) if likeness >= 0.5 => format!("did you mean {}?", quoted(name)),
        _ => format!("use {}", listed(known.iter().map(quoted), "or")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(counted(1, "move"), "1 move");
        assert_eq!(counted(1_234_567, "press"), "1,234,567 presses");
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(listed(["a", "b", "c"], "and"), "a, b and c");
    }

    #[test]
    fn quoted_text_cannot_drive_a_terminal_or_flood_it() {
        assert_eq!(quoted("a\x1b[2J"), "`a\\u{1b}[2J`");
        assert_eq!(quoted("x".repeat(999)), format!("`{}…`", "x".repeat(QUOTE_LENGTH)));
    }

    #[test]
    fn a_near_miss_gets_one_name_and_a_far_one_gets_all() {
        assert_eq!(suggest("Colette", ["bruno", "collette"]), "did you mean `collette`?");
        assert_eq!(suggest("xyz", ["all", "limit"]), "use `all` or `limit`");
    }
}
