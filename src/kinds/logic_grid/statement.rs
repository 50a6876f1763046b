//! Reads one statement of a clue, by trying every form on it.

use num_rational::BigRational;

use super::amount::number_in;
use super::clue::{Claim, Statement};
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
    More,
    Less,
    /// The form has two common readings. This is the word to which each adds an adverb.
    Vague(&'static str),
}

use Meaning::{Less, More, Plain, Vague};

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
    ("_ is not? next to _", Plain(|x, _| Claim::PlacesApart(x[0], x[1], 1))),
    ("_ is not? directly between _ and _", Plain(|x, _| Claim::DirectlyBetween(x[0], x[1], x[2]))),
    ("_ is not? somewhere between _ and _", Plain(|x, _| Claim::SomewhereBetween(x[0], x[1], x[2]))),
    ("_ is not? at an end", Plain(|x, _| Claim::AtEnd(x[0]))),
    ("_ is not? to? the? left of _", Vague("left of")),
    ("_ is not? to? the? right of _", Vague("right of")),
    ("_ is not? between _ and _", Vague("between")),
];

pub(super) fn read(text: Text<'_>, run: Run<'_, '_>, names: &Names) -> Result<Statement> {
    let mut matcher = Matcher::new(run, names);
    let readings =
        FORMS.iter().filter_map(|&(form, meaning)| Some((matcher.matches(form)?, meaning)));
    // Where a name holds a keyword, the reading with the longest names wins.
    let best =
        readings.reduce(|best, next| if next.0.has_longer_names(&best.0) { next } else { best });
    let Some((found, meaning)) = best else { return Err(matcher.failure(text).into()) };

    let items = found.items(text, names)?;
    let claim = match meaning {
        Plain(claim) => claim(&items, found.count),
        More | Less => {
            let (amount, numbers) = amounts(text, run, &found, names)?;
            let amount = if matches!(meaning, Less) { -amount } else { amount };
            Claim::More { a: items[0], b: items[1], amount, numbers }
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

/// A statement's amount, and the number in each item of the category that it goes by.
fn amounts(
    text: Text<'_>,
    run: Run<'_, '_>,
    found: &Match<'_>,
    names: &Names,
) -> Result<(BigRational, Vec<BigRational>)> {
    let category = &names.categories[found.by];
    let number_of = |item: &String| {
        let (number, _) = number_in(item).ok_or_else(|| {
            let (item, name) = (quoted(item), quoted(&category.name));
            text.error(
                found.relation(run),
                format!("{item} in {name} does not hold one clear number"),
            )
            .hint("end with `by` and a category of numbers, or count with `places before`")
        })?;
        Ok(number)
    };
    let numbers = category.items.iter().map(number_of).collect::<Result<_>>()?;
    // A unit that the items do not have might change the meaning, as `times` would.
    let is_unit = |word: &&str| category.items.iter().any(|item| key(item).contains(&key(word)));
    let amount = number_in(found.amount).filter(|(_, around)| around.iter().all(is_unit));
    let (amount, _) = amount.ok_or_else(|| {
        let message =
            format!("{} is not an amount of {}", quoted(found.amount), quoted(&category.name));
        text.error(found.amount, message).hint("write just the number, such as 4 or 0.75")
    })?;
    Ok((amount, numbers))
}
