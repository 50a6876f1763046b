//! Writes statements in their plain forms, which read back the same.

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::LogicGrid;
use super::amount::decimal;
use super::calendar::{Span, Timeline};
use super::clue::{Claim, Clue, Statement};
use super::names::{Item, Names};
use crate::english::WordList;
use crate::text::{after, words};
use crate::wording::{counted, listed};

/// Words of the forms. A name that holds one might be read as part of a form.
static KEYWORDS: WordList =
    WordList::new("after and are before between by if is nor not of or than then");

/// A whole puzzle, without its story.
pub(super) fn puzzle(LogicGrid { names, clues, .. }: &LogicGrid) -> String {
    let line = |it: &Clue| format!("\n{}. {}", it.number, clue(names, &it.statements));
    categories(names) + &clues.iter().map(line).join("")
}

/// The statements of a clue.
pub(super) fn clue(names: &Names, statements: &[Statement]) -> String {
    statements.iter().map(|it| statement(names, it)).join("; ")
}

/// The clue that gives an unknown a value. It reads back as that in any puzzle.
pub(super) fn fact(names: &Names, unknown: usize, value: usize) -> String {
    statement(names, &Statement::same(names.item(unknown), Item { category: 0, index: value }))
}

/// A line for each category.
pub(super) fn categories(names: &Names) -> String {
    let line = |name: &str, items: &[String]| {
        format!("{}: {}\n", listable(name), items.iter().map(|it| listable(it)).join(", "))
    };
    names.categories.iter().map(|it| line(&it.name, &it.items)).collect()
}

fn statement(names: &Names, statement: &Statement) -> String {
    let name = |item: Item| item_name(names, item);
    let category = &names.categories[statement.by];
    let by = match statement.by {
        0 => String::new(),
        _ => format!(" by {}", protected(&category.name)),
    };
    let (subject, rest) = match statement.claim {
        Claim::Same(a, b) => (a, name(b)),
        Claim::Either(a, b, c) => (a, format!("either {} or {}", name(b), name(c))),
        Claim::Before(a, b) => (a, format!("before {}{by}", name(b))),
        Claim::PlacesBefore(a, b, 1) => (a, format!("directly before {}{by}", name(b))),
        Claim::PlacesBefore(a, b, gap) => (a, format!("{gap} places before {}{by}", name(b))),
        Claim::PlacesApart(a, b, 1) => (a, format!("next to {}{by}", name(b))),
        Claim::PlacesApart(a, b, gap) => {
            (a, format!("{} from {}{by}", counted(gap, "place"), name(b)))
        }
        Claim::More { a, b, ref amount, span, .. } => {
            (a, format!("{} {}{by}", difference(amount, span), name(b)))
        }
        Claim::Exceeds { a, b, .. } => {
            let more = if Timeline::of(&category.items).is_some() { "later" } else { "more" };
            (a, format!("{more} than {}{by}", name(b)))
        }
        Claim::DirectlyBetween(a, b, c) => {
            (a, format!("directly between {} and {}{by}", name(b), name(c)))
        }
        Claim::SomewhereBetween(a, b, c) => {
            (a, format!("somewhere between {} and {}{by}", name(b), name(c)))
        }
        Claim::AtEnd(a) => (a, format!("at an end{by}")),
        Claim::Different(ref items) => {
            return format!(
                "{} are all different",
                listed(items.iter().map(|&it| name(it)), "and")
            );
        }
        Claim::Pairs(first, second) => {
            let [a, b] = first.map(name);
            let [c, d] = second.map(name);
            return format!("of {a} and {b}, one is {c} and the other is {d}");
        }
        Claim::If(ref conditions, ref then) => {
            let conditions = conditions.iter().map(|it| self::statement(names, it)).join(" and ");
            return format!("if {conditions} then {}", self::statement(names, then));
        }
    };
    format!("{} is {}{rest}", name(subject), if statement.negated { "not " } else { "" })
}

/// Such as `4 more than`, or `2 hours before`.
fn difference(amount: &BigRational, span: Option<Span>) -> String {
    let size = decimal(&amount.abs());
    let plural = if amount.abs().is_one() { "" } else { "s" };
    match span {
        None if amount.is_negative() => format!("{size} less than"),
        None => format!("{size} more than"),
        Some(span) if amount.is_negative() => format!("{size} {}{plural} before", span.name()),
        Some(span) => format!("{size} {}{plural} after", span.name()),
    }
}

fn item_name(names: &Names, item: Item) -> String {
    let name = protected(names.name(item));
    if names.is_shared(item) {
        format!("{}:{name}", protected(&names.categories[item.category].name))
    } else {
        name
    }
}

/// A name as it may stand in a statement.
fn protected(name: &str) -> String {
    let is_keyword = |word: &str| KEYWORDS.has(&word.to_ascii_lowercase());
    in_quotes_if(name.contains([',', ';', '#']) || words(name).any(is_keyword), name)
}

/// A name as it may stand in a category's line.
fn listable(name: &str) -> String {
    let is_time = name.starts_with(|it: char| it.is_ascii_digit()) && !name.contains(": ");
    let has_mark = name.contains([',', ';', '#']) || name.contains(':') && !is_time;
    in_quotes_if(has_mark || name.ends_with('.') || after("and ", name).is_some(), name)
}

fn in_quotes_if(is_needed: bool, name: &str) -> String {
    if is_needed && !name.contains(['"', '”']) { format!("\"{name}\"") } else { name.into() }
}
