//! Reads the English of the ZebraLogic benchmark: "There are 5 houses, …".

mod phrase;
#[cfg(test)]
mod tests;

use super::LogicGrid;
use super::categories::{check_names, too_many};
use super::clue::{Claim, Clue, Statement};
use super::layout::numbered;
use super::names::{Category, Item, MAX_SIZE, Names, tidy};
use super::numerals;
use super::read::clues;
use super::statement;
use super::tokens::{Run, tokens};
use crate::protocol::Result;
use crate::text::{Text, after, offset, split_digits};
use crate::wording::{counted, quoted};
use phrase::{Phrases, category_name};

const MAX_CLUE_BYTES: usize = 1000;

/// The last house, and the most houses between two, that may be given as a word.
const LAST_SPELT: usize = 10;
const MOST_SPELT: usize = 8;

const FORMS: &str = "a clue says: is; is in the first house; is directly left of; is somewhere to \
                     the left of; are next to each other; there is one house between";

type Relation = fn(Item, Item) -> Claim;

/// What may stand between two phrases.
const RELATIONS: [(&str, Relation); 4] = [
    (" is directly left of ", |a, b| Claim::PlacesBefore(a, b, 1)),
    (" is directly right of ", |a, b| Claim::PlacesBefore(b, a, 1)),
    (" is somewhere to the left of ", Claim::Before),
    (" is somewhere to the right of ", |a, b| Claim::Before(b, a)),
];

/// The puzzle, if a line near the top says how many houses there are.
pub(super) fn puzzle(text: Text<'_>) -> Option<Result<LogicGrid>> {
    let (houses, lines) = opening(text)?;
    Some(read(text, houses, lines))
}

/// The lines that list categories, if this is such a puzzle.
pub(super) fn category_lines(text: Text<'_>) -> Option<Vec<&str>> {
    let (_, lines) = opening(text)?;
    let above_clues = lines.take_while(|line| numbered(line).is_none());
    let has_list =
        |line: &str| line.split_once(':').is_some_and(|(_, list)| !list.trim().is_empty());
    Some(above_clues.filter(|line| has_list(line) || line.starts_with(['-', '*'])).collect())
}

/// The number of houses, and the lines below the one that gives it.
fn opening(text: Text<'_>) -> Option<(&str, impl Iterator<Item = &str>)> {
    let lines = text.lines().map(|line| line.trim_start().trim_end_matches([',', ';', '\t']));
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let has_bullets = lines.clone().take(6).any(|line| line.starts_with("- "));
    let houses = lines.by_ref().take(5).find_map(|line| {
        // A story may count its houses too, but its categories are then no list of bullets.
        if !has_bullets {
            return houses_in(line);
        }
        houses_in(line).or_else(|| line.split(". ").skip(1).find_map(houses_in))
    })?;
    Some((houses, lines))
}

/// The number in a sentence that starts "There are 5 houses".
fn houses_in(sentence: &str) -> Option<&str> {
    let (houses, rest) = split_digits(after("there are ", sentence.trim_start())?);
    after(" houses", rest).map(|_| houses).filter(|houses| !houses.is_empty())
}

fn read<'a>(
    text: Text<'a>,
    houses: &str,
    lines: impl Iterator<Item = &'a str>,
) -> Result<LogicGrid> {
    let size = houses.parse().ok().filter(|size| (1..=MAX_SIZE).contains(size));
    let size =
        size.ok_or_else(|| text.error(houses, format!("there may be 1 to {MAX_SIZE} houses")))?;
    let numbers = (1..=size).map(|house| house.to_string()).collect();
    let mut categories = vec![Category { name: "house".into(), items: numbers }];
    let mut descriptions = vec![""];
    let mut lines = lines.peekable();
    while let Some(line) = lines.next_if(|line| numbered(line).is_none()) {
        let Some((description, list)) =
            line.split_once(':').filter(|(_, list)| !list.trim().is_empty())
        else {
            if line.starts_with(['-', '*']) {
                return Err(text.error(line, "expected a colon, and then the values").into());
            }
            continue;
        };
        if categories.len() == MAX_SIZE {
            return Err(too_many(text, line, "categories").into());
        }
        let items = list.split(',').map(|item| item.trim().trim_matches('`')).take(size + 1);
        let items: Vec<&str> = items.collect();
        if items.len() != size {
            let message =
                format!("this should list {}, one for each house", counted(size, "value"));
            return Err(text.error(list.trim(), message).into());
        }
        check_names(text, items.iter().copied())?;
        let mut name = category_name(description);
        if categories.iter().any(|known| known.name == name) {
            name += &format!(" {}", categories.len());
        }
        categories.push(Category { name, items: items.into_iter().map(tidy).collect() });
        descriptions.push(description);
    }
    let names = Names::new(categories);
    let reader = Reader { text, phrases: Phrases::new(&names, &descriptions), size };
    // The benchmark's prompts go on, below the clues, to say how to answer.
    let mut lines: Vec<&str> = lines.collect();
    lines.truncate(
        lines.iter().rposition(|line| numbered(line).is_some()).map_or(0, |last| last + 1),
    );
    let clues = clues(text, lines, |number, sentence| {
        let sentence = sentence.trim().trim_end_matches('.');
        let statement = match reader.claim(sentence) {
            Ok((claim, negated)) => Statement { claim, negated, by: 0, words: tidy(sentence) },
            Err(misfit) => in_plain_form(text, sentence, &names).ok_or(misfit)?,
        };
        let text = statement.words.clone();
        Ok(Clue { number: number.to_owned(), text, is_english: true, statements: vec![statement] })
    })?;
    Ok(LogicGrid::new(names, clues))
}

fn in_plain_form(text: Text<'_>, sentence: &str, names: &Names) -> Option<Statement> {
    let tokens = tokens(text, sentence).ok()?;
    statement::attempt(text, Run::new(sentence, &tokens), names)
}

struct Reader<'a> {
    text: Text<'a>,
    phrases: Phrases,
    size: usize,
}

/// A clue in lower case with single spaces, and where each of its bytes was written.
struct Sentence<'a> {
    written: &'a str,
    plain: String,
    sources: Vec<usize>,
}

impl<'a> Sentence<'a> {
    fn new(written: &'a str) -> Self {
        let mut sources = vec![];
        for word in written.split_whitespace() {
            sources.extend(offset(written, word)..=offset(written, word) + word.len());
        }
        Self { written, plain: tidy(written).to_ascii_lowercase(), sources }
    }

    /// A slice of the plain form, as it was written.
    fn original(&self, part: &str) -> &'a str {
        let start = offset(&self.plain, part);
        let [start, end] =
            [start, start + part.len()].map(|at| self.sources.get(at).copied().unwrap_or(0));
        &self.written[start..end]
    }
}

impl Reader<'_> {
    /// What a sentence claims, and whether it denies that.
    fn claim(&self, written: &str) -> Result<(Claim, bool)> {
        if written.len() > MAX_CLUE_BYTES {
            return Err(self
                .text
                .error(written, "this clue is too long to be one sentence")
                .into());
        }
        let sentence = &Sentence::new(written);
        let plain = &sentence.plain;
        let item = |phrase| self.item(sentence, phrase);
        if let Some(both) = plain.strip_suffix(" are next to each other") {
            let (a, b) = self.pair(sentence, both, " and ")?;
            return Ok((Claim::PlacesApart(a, b, 1), false));
        }
        if let Some((gap, both)) = houses_between(plain) {
            let (a, b) = self.pair(sentence, both, " and ")?;
            return Ok((Claim::PlacesApart(a, b, gap + 1), false));
        }
        if let Some((who, ordinal, negated)) = in_house(plain) {
            let house = self.house(sentence.original(ordinal))?;
            return Ok((Claim::Same(item(who)?, house), negated));
        }
        for (words, relation) in RELATIONS {
            if let Some((a, b)) = plain.split_once(words) {
                return Ok((relation(item(a)?, item(b)?), false));
            }
        }
        let negated = plain.contains(" is not ");
        let (a, b) = self.pair(sentence, plain, if negated { " is not " } else { " is " })?;
        Ok((Claim::Same(a, b), negated))
    }

    fn item(&self, sentence: &Sentence<'_>, phrase: &str) -> Result<Item> {
        self.phrases.item(self.text, sentence.original(phrase))
    }

    /// The two items on either side of a link, which a phrase may hold too.
    fn pair(&self, sentence: &Sentence<'_>, both: &str, link: &str) -> Result<(Item, Item)> {
        let sides = both.match_indices(link).map(|(at, _)| (&both[..at], &both[at + link.len()..]));
        let sides = sides.filter(|(_, second)| self.phrases.is_whole(second));
        let readings: Vec<_> =
            sides.map(|(a, b)| Ok((self.item(sentence, a)?, self.item(sentence, b)?))).collect();
        let mut found = readings.iter().flatten();
        match (found.next(), readings.last()) {
            (Some(first), _) if found.all(|other| other == first) => Ok(*first),
            (None, Some(failure)) => failure.clone(),
            _ => {
                let message = "this clue has no form that can be read in just one way";
                Err(self.text.error(sentence.original(both), message).hint(FORMS).into())
            }
        }
    }

    fn house(&self, ordinal: &str) -> Result<Item> {
        let named = numerals::ordinal(&ordinal.to_ascii_lowercase());
        let named = named.filter(|&it| it <= LAST_SPELT).map(|it| it - 1);
        let numbered = || split_digits(ordinal).0.parse::<usize>().ok()?.checked_sub(1);
        let last = || ordinal.eq_ignore_ascii_case("last").then_some(self.size - 1);
        let index = named.or_else(numbered).or_else(last).filter(|&index| index < self.size);
        let unknown = || self.text.error(ordinal, format!("there is no {} house", quoted(ordinal)));
        Ok(Item { category: 0, index: index.ok_or_else(unknown)? })
    }
}

/// "There are two houses between BOTH".
fn houses_between(sentence: &str) -> Option<(usize, &str)> {
    let rest = sentence.strip_prefix("there is ").or(sentence.strip_prefix("there are "))?;
    let (count, rest) = rest.split_once(' ')?;
    let both = rest.strip_prefix("house between ").or(rest.strip_prefix("houses between "))?;
    let spelt = if count == "no" { Some(0) } else { numerals::cardinal(count) };
    let count = spelt.filter(|&it| it <= MOST_SPELT).or(count.parse::<u8>().ok().map(usize::from));
    Some((count?, both))
}

/// "WHO is not in the ORDINAL house".
fn in_house(sentence: &str) -> Option<(&str, &str, bool)> {
    let (start, ordinal) = sentence.strip_suffix(" house")?.rsplit_once(" in the ")?;
    let denied = start.strip_suffix(" is not");
    Some((denied.or(start.strip_suffix(" is"))?, ordinal, denied.is_some()))
}
