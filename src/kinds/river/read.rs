//! Reads a river crossing: its lines, or the short form of the classic puzzle.

use super::{BOAT, Ban, MAX_TRAVELLERS, River, SIDES};
use crate::protocol::{Error, Result};
use crate::text::heading::check_title;
use crate::text::term::Term;
use crate::text::{Text, after, collection, end_of};
use crate::wording::{grouped, nearest, quoted, suggest};

const FIELDS: [&str; 5] = ["left", "right", "seats", "rowers", "boat"];
const MAX_BANS: usize = 10_000;
const MAX_TITLE_LINES: usize = 1000;
const MAX_NAME: usize = 100;

const HINT: &str = "write lines such as `left: wolf, goat`, `seats: 2`, `rowers: farmer` and \
                    `never wolf with goat unless farmer`";

/// The cast of the short form.
const CLASSIC: [&str; 4] = ["mudder", "alien", "spampede", "spam"];

pub(super) fn puzzle(text: Text<'_>) -> Result<River> {
    if let Some(list) = Term::read_list(text) {
        return River::classic(text, &list?);
    }
    let (fields, rules) = sort_lines(text)?;
    let [left, right, seats, rowers, boat] = fields;
    let need = |field: Option<_>, name| {
        field.ok_or_else(|| text.fault(format!("there is no line `{name}:`")).hint(HINT))
    };
    let mut river = River::empty(seat_count(text, need(left, "left").and(need(seats, "seats"))?)?);
    let mut banks = [(left, false), (right, true)];
    banks.sort_by_key(|(line, _)| line.map(str::as_ptr));
    for (line, is_right) in banks {
        for name in names(text, line.unwrap_or_default())? {
            river.add(text, name, is_right)?;
        }
    }
    river.rowers = match rowers {
        Some(line) => {
            names(text, line)?.iter().map(|it| river.find(text, it)).collect::<Result<_>>()?
        }
        None => river.members(!river.right).chain(river.members(river.right)).collect(),
    };
    if let Some(line) = rowers
        && river.rowers.is_empty()
    {
        let hint = "name who can row, or leave the line out if everyone can";
        return Err(text.error(line, "no rower is named").hint(hint).into());
    }
    let boat_is_right = match boat {
        Some(side) => {
            let known = SIDES.iter().position(|it| it.eq_ignore_ascii_case(side));
            known.ok_or_else(|| text.error(side, "the boat starts `left` or `right`"))? == 1
        }
        None => river.rowers.first().is_some_and(|rower| river.right >> rower & 1 == 1),
    };
    river.right |= if boat_is_right { BOAT } else { 0 };
    river.bans = rules.into_iter().map(|rule| ban(text, rule, &river)).collect::<Result<_>>()?;
    Ok(river)
}

/// The puzzles of a text. A new one starts where a field comes again, once the last is whole.
pub(super) fn split(text: Text<'_>, _: bool) -> Result<Vec<Text<'_>>> {
    if let Some(lists) = collection::nested_lists(text) {
        return Ok(lists);
    }
    let is_whole = |seen: &[&str]| seen.contains(&"left") && seen.contains(&"seats");
    let mut last_lines = vec![];
    let mut seen = vec![];
    for line in text.content_lines() {
        let field = field_of(line).map(|it| FIELDS[it]);
        if field.is_some_and(|it| seen.contains(&it)) {
            if !is_whole(&seen) {
                return Ok(vec![text]);
            }
            seen.clear();
        } else if field.is_some() || after("never ", line).is_some() {
            last_lines.pop();
        } else {
            continue;
        }
        seen.extend(field);
        last_lines.push(line);
    }
    if !is_whole(&seen) {
        return Ok(vec![text]);
    }
    let whole = |line| collection::last_line(text, line, |next| field_of(next).is_some());
    Ok(collection::cut_after(text, last_lines.into_iter().map(whole)))
}

/// The place among [`FIELDS`] of the field that a line gives.
fn field_of(line: &str) -> Option<usize> {
    let (label, _) = line.split_once(':')?;
    FIELDS.iter().position(|name| name.eq_ignore_ascii_case(label.trim()))
}

/// What follows the colon of each field, and what follows each `never`.
fn sort_lines(text: Text<'_>) -> Result<([Option<&str>; 5], Vec<&str>)> {
    let mut fields = [None; 5];
    let mut rules = vec![];
    let is_padding = |it: char| it.is_whitespace() || ",;.".contains(it);
    for (number, line) in
        text.content_lines().map(|line| line.trim_end_matches(is_padding)).enumerate()
    {
        let (label, value) = line.split_once(':').unwrap_or((line, end_of(line)));
        let first_word = label.split_whitespace().next().unwrap_or_default();
        let near = nearest(first_word, FIELDS.into_iter().chain(["never"]))
            .filter(|&(_, likeness)| likeness >= 0.6);
        let is_above = fields == [None; 5] && rules.is_empty() && number < MAX_TITLE_LINES;
        if let Some(rule) = after("never", line).filter(|it| it.starts_with(char::is_whitespace)) {
            rules.push(rule);
            if rules.len() > MAX_BANS {
                let message = format!("there may be at most {} rules", grouped(MAX_BANS));
                return Err(text.error(line, message).into());
            }
        } else if let Some(field) = field_of(line) {
            if fields[field].replace(value.trim_start_matches(is_padding)).is_some() {
                return Err(text.error(label, format!("{} is given twice", quoted(label))).into());
            }
        } else if !line.is_empty()
            && (!is_above
                || near.is_some_and(|(name, _)| name != "never" || line.contains(" with ")))
        {
            let hint = match near {
                Some(("never", _)) => "did you mean `never`?".into(),
                Some((name, _)) => format!("did you mean `{name}:`?"),
                None => HINT.into(),
            };
            return Err(text.error(label, "this line cannot be read").hint(hint).into());
        } else {
            check_title(text, line)?;
        }
    }
    Ok((fields, rules))
}

fn seat_count(text: Text<'_>, written: &str) -> Result<usize> {
    let seats = written.parse().ok().filter(|&seats| seats > 0);
    seats.ok_or_else(|| text.error(written, "the seats are a whole number, 1 or more").into())
}

/// Names with commas between them or, if there are none, spaces.
fn names<'a>(text: Text<'a>, line: &'a str) -> Result<Vec<&'a str>> {
    let separators: &[char] = if line.contains([',', ';']) { &[',', ';'] } else { &[' ', '\t'] };
    let names = line.split(separators).map(str::trim).filter(|name| !name.is_empty());
    let names: Vec<&str> = names.take(MAX_TRAVELLERS + 1).collect();
    let is_keyword =
        |part: &str| ["and", "takes", "goes"].iter().any(|it| it.eq_ignore_ascii_case(part));
    let is_bad = |name: &&&str| {
        !name.chars().all(super::check::is_name_symbol)
            || !name.starts_with(char::is_alphanumeric)
            || name.chars().count() > MAX_NAME
            || name.split('_').any(|part| part.is_empty() || is_keyword(part))
    };
    match names.iter().find(is_bad) {
        Some(name) => Err(text
            .error(name, format!("{} cannot be part of a move's name", quoted(name)))
            .hint("use one word of up to 100 letters and digits, joined by _ or -, as in `old_man`, without `and`, `takes` or `goes`")
            .into()),
        None => Ok(names),
    }
}

fn ban(text: Text<'_>, rule: &str, river: &River) -> Result<Ban> {
    let words = rule.split(|it: char| it.is_whitespace() || it == ',').filter(|it| !it.is_empty());
    let is = |word: &str, keyword| word.eq_ignore_ascii_case(keyword);
    let (pair, unless) = match words.take(6).collect::<Vec<_>>()[..] {
        [a, with, b] if is(with, "with") => ([a, b], None),
        [a, with, b, unless, c] if is(with, "with") && is(unless, "unless") => ([a, b], Some(c)),
        _ => {
            let hint = "write `never wolf with goat unless farmer`, with one word for each name";
            return Err(text.error(rule.trim(), "this rule cannot be read").hint(hint).into());
        }
    };
    let pair = [river.find(text, pair[0])?, river.find(text, pair[1])?];
    let unless = unless.map(|name| river.find(text, name)).transpose()?;
    if pair[0] == pair[1] || unless.is_some_and(|keeper| pair.contains(&keeper)) {
        return Err(text.error(rule.trim(), "this rule names someone twice").into());
    }
    Ok(Ban { pair, unless })
}

impl River {
    fn empty(seats: usize) -> Self {
        let trips = Default::default();
        Self { names: vec![], right: 0, seats, rowers: vec![], bans: vec![], trips }
    }

    /// The four travellers of the classic puzzle, on the banks that two lists give.
    pub fn classic(text: Text<'_>, list: &Term<'_>) -> Result<Self> {
        const HINT: &str = "list both banks: [[mudder,alien,spampede,spam],[]]";
        let refuse =
            |at: &Term<'_>, message: String| -> Error { text.error(at.text, message).hint(HINT) };
        let banks = match list.items() {
            Some([left, right]) => left.items().zip(right.items()),
            _ => None,
        };
        let (left, right) =
            banks.ok_or_else(|| refuse(list, "expected two lists of names".into()))?;
        let bans = [[1, 2], [2, 3]].map(|pair| Ban { pair, unless: Some(0) }).to_vec();
        let names = CLASSIC.map(String::from).to_vec();
        let mut river = Self { names, rowers: vec![0], bans, ..Self::empty(2) };
        let mut seen = 0;
        for (number, name) in left.iter().chain(right).enumerate() {
            let traveller = 1 << river.find(text, name.word())?;
            if seen & traveller != 0 {
                return Err(refuse(name, format!("{} is listed twice", quoted(name.word()))).into());
            }
            seen |= traveller;
            river.right |= if number < left.len() { 0 } else { traveller };
        }
        if let Some(missing) = river.members(!seen).next() {
            return Err(refuse(list, format!("`{}` is on neither bank", CLASSIC[missing])).into());
        }
        river.right |= if river.right & 1 == 1 { BOAT } else { 0 };
        Ok(river)
    }

    pub(super) fn called(&self, name: &str) -> Option<usize> {
        let lower = |name: &'_ str| name.to_lowercase();
        let exact = self.names.iter().position(|known| known == name);
        exact.or_else(|| self.names.iter().position(|known| lower(known) == lower(name)))
    }

    fn find(&self, text: Text<'_>, name: &str) -> Result<usize> {
        self.called(name).ok_or_else(|| {
            let hint = suggest(name, self.names.iter().map(String::as_str));
            text.error(name, format!("{} is on neither bank", quoted(name))).hint(hint).into()
        })
    }

    fn add(&mut self, text: Text<'_>, name: &str, is_right: bool) -> Result<()> {
        if self.called(name).is_some() {
            let hint = "give each traveller a name of their own, such as goat1 and goat2";
            return Err(text
                .error(name, format!("{} is listed twice", quoted(name)))
                .hint(hint)
                .into());
        }
        if self.names.len() == MAX_TRAVELLERS {
            let message = format!("there may be at most {MAX_TRAVELLERS} travellers");
            return Err(text.error(name, message).into());
        }
        self.right |= u64::from(is_right) << self.names.len();
        self.names.push(name.to_owned());
        Ok(())
    }
}
