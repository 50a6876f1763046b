//! Reads one statement of a clue, by trying every form on it.

use num_rational::BigRational;

use super::amount::number_in;
use super::calendar::{Span, Timeline};
use super::clue::{Claim, MOST_CONDITIONS, Statement};
use super::matcher::{Match, Matcher};
use super::names::{Item, Names, key, tidy};
use super::tokens::Run;
use crate::protocol::Result;
use crate::text::Text;
use crate::wording::quoted;

/// What a form means, given its items in the order written and its count of places.
#[derive(Clone, Copy)]
enum Meaning {
    Plain(fn(&[Item], usize) -> Claim),
    /// The first has the greater number, by the amount if there is one.
    More,
    Less,
    /// The first has the later time, by the amount if there is one.
    Later,
    Earlier,
    /// The form has two common readings. This is the word to which each adds an adverb.
    Vague(&'static str),
}

use Meaning::{Earlier, Later, Less, More, Plain, Vague};

/// The most tokens in a condition of an `if`.
const LONGEST_CONDITION: usize = 60;

/// See [`Matcher::matches`] for the notation.
#[rustfmt::skip]
const FORMS: &[(&str, Meaning)] = &[
    ("_ is not? _", Plain(|x, _| Claim::Same(x[0], x[1]))),
    ("_ is not? either _ or _", Plain(|x, _| Claim::Either(x[0], x[1], x[2]))),
    ("neither _ nor _ is _", Plain(|x, _| Claim::Different(x.to_vec()))),
    ("… are all? different", Plain(|x, _| Claim::Different(x.to_vec()))),
    ("of _ and _ ,? one is _ ,? and the other is _", Plain(|x, _| Claim::Pairs([x[0], x[1]], [x[2], x[3]]))),
    ("_ is not? somewhere? before _", Plain(|x, _| Claim::Before(x[0], x[1]))),
    ("_ is not? somewhere? after _", Plain(|x, _| Claim::Before(x[1], x[0]))),
    ("_ is not? somewhere to? the? left of _", Plain(|x, _| Claim::Before(x[0], x[1]))),
    ("_ is not? somewhere to? the? right of _", Plain(|x, _| Claim::Before(x[1], x[0]))),
    ("_ is not? directly before _", Plain(|x, _| Claim::PlacesBefore(x[0], x[1], 1))),
    ("_ is not? directly after _", Plain(|x, _| Claim::PlacesBefore(x[1], x[0], 1))),
    ("_ is not? directly to? the? left of _", Plain(|x, _| Claim::PlacesBefore(x[0], x[1], 1))),
    ("_ is not? directly to? the? right of _", Plain(|x, _| Claim::PlacesBefore(x[1], x[0], 1))),
    ("_ is not? # places|place before _", Plain(|x, n| Claim::PlacesBefore(x[0], x[1], n))),
    ("_ is not? # places|place after _", Plain(|x, n| Claim::PlacesBefore(x[1], x[0], n))),
    ("_ is not? # places|place from _", Plain(|x, n| Claim::PlacesApart(x[0], x[1], n))),
    ("_ is not? $ more than _", More),
    ("_ is not? $ less than _", Less),
    ("_ is not? more than _", More),
    ("_ is not? less than _", Less),
    ("_ is not? $ after _", Later),
    ("_ is not? $ before _", Earlier),
    ("_ is not? later than _", Later),
    ("_ is not? earlier than _", Earlier),
    ("_ is not? next to _", Plain(|x, _| Claim::PlacesApart(x[0], x[1], 1))),
    ("_ is not? directly between _ and _", Plain(|x, _| Claim::DirectlyBetween(x[0], x[1], x[2]))),
    ("_ is not? somewhere between _ and _", Plain(|x, _| Claim::SomewhereBetween(x[0], x[1], x[2]))),
    ("_ is not? at an end", Plain(|x, _| Claim::AtEnd(x[0]))),
    ("_ is not? to? the? left of _", Vague("left of")),
    ("_ is not? to? the? right of _", Vague("right of")),
    ("_ is not? between _ and _", Vague("between")),
];

/// The statement, if the words are in a plain form. Unlike [`read`], it spends nothing on why they are not.
pub(super) fn attempt(text: Text<'_>, run: Run<'_, '_>, names: &Names) -> Option<Statement> {
    let simple = |run| simple_if_any(text, run, names).ok_or(());
    simple(run).ok().or_else(|| conditional(text, run, names, then_of(run)?, simple).ok())
}

pub(super) fn read(text: Text<'_>, run: Run<'_, '_>, names: &Names) -> Result<Statement> {
    let simple = |run| simple(text, run, names);
    match (simple(run), then_of(run)) {
        (Err(_), Some(then)) => conditional(text, run, names, then, simple).map_err(|stop| {
            if (1..then).filter(|&at| run.has(at, "and")).count() < MOST_CONDITIONS {
                return stop;
            }
            stop.with_hint(&format!("an `if` may have at most {MOST_CONDITIONS} conditions"))
        }),
        (Err(_), None) if run.has(0, "if") => {
            let hint = "write `if A is B then C is D`";
            Err(text.error(run.text(), "this `if` has no `then`").hint(hint).into())
        }
        (outcome, _) => outcome,
    }
}

/// Where `then` is, in words that start with `if`.
fn then_of(run: Run<'_, '_>) -> Option<usize> {
    if !run.has(0, "if") {
        return None;
    }
    (1..run.len()).find(|&at| run.has(at, "then"))
}

/// `simple` reads the last condition and the outcome. An earlier condition ends at the first `and` that
/// leaves it whole.
fn conditional<'t, 'a, E>(
    text: Text<'_>,
    run: Run<'t, 'a>,
    names: &Names,
    then: usize,
    simple: impl Fn(Run<'t, 'a>) -> Result<Statement, E>,
) -> Result<Statement, E> {
    let mut rest = run.part(1..then - usize::from(run.has(then - 1, ",")));
    let mut conditions = vec![];
    while conditions.len() + 1 < MOST_CONDITIONS {
        let mut ends = (1..rest.len().min(LONGEST_CONDITION)).filter(|&at| rest.has(at, "and"));
        let whole = |end| Some((simple_if_any(text, rest.part(0..end), names)?, end));
        let Some((condition, end)) = ends.find_map(whole) else { break };
        conditions.push(condition);
        rest = rest.from(end + 1);
    }
    conditions.push(simple(rest)?);
    let outcome = simple(run.from(then + 1))?;
    let words = format!("{} {}", tidy(run.part(0..then + 1).text()), outcome.words);
    Ok(Statement { words, ..Statement::new(Claim::If(conditions, Box::new(outcome)), 0) })
}

/// How near some words come to a plain form.
#[derive(PartialEq)]
pub(super) enum Likeness {
    None,
    /// They have a form that is known to be read two ways.
    Vague,
    Form,
}

pub(super) fn likeness(run: Run<'_, '_>, names: &Names) -> Likeness {
    match best_match(&mut Matcher::new(run, names)) {
        None => Likeness::None,
        Some((_, Vague(_))) => Likeness::Vague,
        Some(_) => Likeness::Form,
    }
}

/// Where a name holds a keyword, the reading with the longest names wins.
fn best_match<'a>(matcher: &mut Matcher<'_, 'a>) -> Option<(Match<'a>, Meaning)> {
    let readings =
        FORMS.iter().filter_map(|&(form, meaning)| Some((matcher.matches(form)?, meaning)));
    readings.reduce(|(best, its_meaning), (next, meaning)| {
        if next.has_longer_names(&best) { (next, meaning) } else { (best, its_meaning) }
    })
}

fn simple(text: Text<'_>, run: Run<'_, '_>, names: &Names) -> Result<Statement> {
    let mut matcher = Matcher::new(run, names);
    let best = best_match(&mut matcher).ok_or_else(|| matcher.failure(text))?;
    stated(text, run, names, best)
}

fn simple_if_any(text: Text<'_>, run: Run<'_, '_>, names: &Names) -> Option<Statement> {
    stated(text, run, names, best_match(&mut Matcher::new(run, names))?).ok()
}

fn stated(
    text: Text<'_>,
    run: Run<'_, '_>,
    names: &Names,
    (found, meaning): (Match<'_>, Meaning),
) -> Result<Statement> {
    let items = found.items(text, names)?;
    let claim = match meaning {
        Plain(claim) => claim(&items, found.count),
        More | Less | Later | Earlier => {
            let Measured { numbers, amount, span } = match meaning {
                More | Less => by_numbers(text, run, &found, names)?,
                _ => by_times(text, run, &found, names)?,
            };
            let is_less = matches!(meaning, Less | Earlier);
            let a = items[0];
            let b = items[1];
            match amount {
                Some(amount) if is_less => Claim::More { a, b, amount: -amount, numbers, span },
                Some(amount) => Claim::More { a, b, amount, numbers, span },
                None if is_less => Claim::Exceeds { a: b, b: a, numbers },
                None => Claim::Exceeds { a, b, numbers },
            }
        }
        Vague(word) => {
            let message = format!("`{word}` can be read in two ways");
            let hint = format!(
                "write `directly {word}` for a neighbour, or `somewhere {word}` for any distance"
            );
            return Err(text.error(found.relation(run), message).hint(hint).into());
        }
    };
    let words = tidy(run.part(0..found.end).text());
    Ok(Statement { claim, negated: found.negated, by: found.by, words })
}

/// The number of each item of the category that a statement goes by, and the statement's amount.
struct Measured {
    numbers: Vec<BigRational>,
    amount: Option<BigRational>,
    span: Option<Span>,
}

fn by_times(
    text: Text<'_>,
    run: Run<'_, '_>,
    found: &Match<'_>,
    names: &Names,
) -> Result<Measured> {
    let category = &names.categories[found.by];
    let name = quoted(&category.name);
    let Some(timeline) = Timeline::of(&category.items) else {
        let error = text.error(found.relation(run), format!("{name} does not hold times or dates"));
        let hint = "end with `by` and a category of times, or count with `places before`";
        return Err(error.hint(hint).into());
    };
    let Some(written) = found.amount else {
        return Ok(Measured { numbers: timeline.order(), amount: None, span: None });
    };
    let measured = || {
        let (amount, [before, unit]) = number_in(written)?;
        if !before.is_empty() {
            return None;
        }
        let span = Span::called(unit.trim())?;
        Some(Measured {
            numbers: timeline.counted_in(span)?,
            amount: Some(amount),
            span: Some(span),
        })
    };
    measured().ok_or_else(|| {
        let error = text.error(written, format!("{} is not an amount of {name}", quoted(written)));
        error.hint("write a number of minutes, hours, days, weeks, months or years").into()
    })
}

fn by_numbers(
    text: Text<'_>,
    run: Run<'_, '_>,
    found: &Match<'_>,
    names: &Names,
) -> Result<Measured> {
    let category = &names.categories[found.by];
    let number_of = |item: &String| {
        let (number, _) = number_in(item).ok_or_else(|| {
            let item = quoted(item);
            let name = quoted(&category.name);
            text.error(
                found.relation(run),
                format!("{item} in {name} does not hold one clear number"),
            )
            .hint("end with `by` and a category of numbers, or count with `places before`")
        })?;
        Ok(number)
    };
    let numbers = category.items.iter().map(number_of).collect::<Result<_>>()?;
    let Some(written) = found.amount else {
        // The 10 of `June 10` is no measure of how late that is.
        let numbers = Timeline::of(&category.items).map_or(numbers, |it| it.order());
        return Ok(Measured { numbers, amount: None, span: None });
    };
    // A unit that the items do not have might change the meaning, as `times` would.
    let is_unit = |word: &&str| category.items.iter().any(|item| key(item).contains(&key(word)));
    let amount = number_in(written).filter(|(_, around)| around.iter().all(is_unit));
    let (amount, _) = amount.ok_or_else(|| {
        let message = format!("{} is not an amount of {}", quoted(written), quoted(&category.name));
        text.error(written, message).hint("write just the number, such as 4 or 0.75")
    })?;
    Ok(Measured { numbers, amount: Some(amount), span: None })
}
