//! Rows an answer's crossings one by one, by the rule sheet.

use super::{BOAT, Ban, EMPTY_BOAT, MAX_TRAVELLERS, River, SIDES};
use crate::budget::Budget;
use crate::framework::{Game, MovePuzzle, Outcome};
use crate::picture::{Scene, banks};
use crate::protocol::{Reason, Result};
use crate::text::steps::Notation;
use crate::text::{Text, after};
use crate::wording::{counted, listed, quoted};

/// A crossing as it was written.
struct Written<'a> {
    crew: Vec<&'a str>,
    to: usize,
}

pub(super) struct Banks<'a> {
    river: &'a River,
    /// The side that each traveller is on.
    sides: Vec<usize>,
    boat: usize,
    crossings: Vec<Written<'a>>,
    budget: &'a Budget,
}

impl<'a> Banks<'a> {
    pub fn new(river: &'a River, answer: Option<Text<'a>>, budget: &'a Budget) -> Result<Self> {
        let hint = "name a crossing as in a_goes_left, a_takes_b_right or a_takes_b_and_c_right";
        let crossings = Notation {
            noun: "crossing",
            hint,
            verbs: &["takes", "goes", "returns", "crosses"],
            parse: crossing,
        }
        .read(answer, budget)?;
        let sides = (0..river.names.len()).map(|it| (river.right >> it & 1) as usize).collect();
        Ok(Self { river, sides, boat: usize::from(river.right & BOAT != 0), crossings, budget })
    }

    fn foul<T>(&self, text: String, travellers: &[usize]) -> Outcome<T> {
        Err(Reason::new(text).at(travellers.iter().map(|&it| &*self.river.names[it])).into())
    }

    fn obeys_bans(&self, place: &str, is_there: impl Fn(usize) -> bool) -> Outcome {
        self.budget.spend(self.river.bans.len() / 8)?;
        let name = |traveller: usize| &self.river.names[traveller];
        for &Ban { pair: [a, b], unless } in &self.river.bans {
            if is_there(a) && is_there(b) && !unless.is_some_and(&is_there) {
                let without =
                    unless.map(|it| format!(", without {}", name(it))).unwrap_or_default();
                return self
                    .foul(format!("{} is with {} {place}{without}", name(a), name(b)), &[a, b]);
            }
        }
        Ok(())
    }

    fn banks_are_safe(&self) -> Outcome {
        self.obeys_bans("on the left bank", |it| self.sides[it] == 0)?;
        self.obeys_bans("on the right bank", |it| self.sides[it] == 1)
    }
}

impl Game for Banks<'_> {
    fn moves(&self) -> usize {
        self.crossings.len()
    }

    fn begin(&mut self) -> Outcome {
        self.banks_are_safe()
    }

    fn advance(&mut self, number: usize) -> Outcome<u64> {
        let river = self.river;
        let Written { crew: names, to } = &self.crossings[number];
        if names[..] == [EMPTY_BOAT] && river.called(EMPTY_BOAT).is_none() {
            return self.foul("the boat cannot cross with no one aboard".into(), &[]);
        }
        let mut crew = vec![];
        for name in names {
            let unknown = || Reason::new(format!("there is no one called {}", quoted(name)));
            let traveller = river.called(name).ok_or_else(unknown)?;
            if crew.contains(&traveller) {
                return self.foul(format!("{name} is named twice"), &[traveller]);
            }
            crew.push(traveller);
        }
        if *to == self.boat {
            return self.foul(format!("the boat is already at the {} bank", SIDES[*to]), &crew);
        }
        if let Some(&away) = crew.iter().find(|&&it| self.sides[it] != self.boat) {
            let text = format!(
                "{} is on the {} bank, and the boat is at the {}",
                river.names[away], SIDES[*to], SIDES[self.boat]
            );
            return self.foul(text, &[away]);
        }
        if crew.len() > river.seats {
            let seats = counted(river.seats, "seat");
            return self
                .foul(format!("{} are aboard, but the boat has {seats}", crew.len()), &crew);
        }
        if !crew.iter().any(|it| river.rowers.contains(it)) {
            return self.foul("no one aboard can row".into(), &crew);
        }
        self.obeys_bans("in the boat", |it| crew.contains(&it))?;
        self.boat = *to;
        for &traveller in &crew {
            self.sides[traveller] = self.boat;
        }
        self.banks_are_safe().map(|()| 1)
    }

    fn rest(&self) -> Box<dyn MovePuzzle> {
        let right = self
            .sides
            .iter()
            .enumerate()
            .fold(self.boat as u64 * BOAT, |right, (traveller, &side)| {
                right | (side as u64) << traveller
            });
        Box::new(River { right, ..self.river.clone() })
    }

    fn words(&self, number: usize) -> String {
        let Written { crew, to } = &self.crossings[number];
        match &crew[1..] {
            [] => format!("{} goes {}", crew[0], SIDES[*to]),
            others => format!("{} takes {} {}", crew[0], listed(others, "and"), SIDES[*to]),
        }
    }

    fn scene(&self) -> Result<Scene> {
        let party = |(traveller, name): (usize, &String)| banks::Party::One {
            place: name.clone(),
            label: name.clone(),
            side: self.sides[traveller],
            is_bold: self.river.rowers.contains(&traveller),
        };
        let parties: Vec<_> = self.river.names.iter().enumerate().map(party).collect();
        Ok(banks::scene(&parties, banks::Crossing::Boat(self.boat)))
    }

    fn finish(&self) -> Outcome {
        let behind: Vec<usize> = (0..self.sides.len()).filter(|&it| self.sides[it] == 0).collect();
        if behind.is_empty() {
            return Ok(());
        }
        let names = listed(behind.iter().map(|&it| &self.river.names[it]), "and");
        self.foul(format!("the crossings end with {names} on the left bank"), &behind)
    }
}

pub(super) fn is_name_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || "_-".contains(symbol)
}

/// A name without the small words of a sentence round it.
fn bare(name: &str) -> &str {
    let name = after("the ", name).unwrap_or(name);
    ["the", "to", "back"].iter().fold(name, |name, word| match name.strip_suffix(word) {
        Some(rest) if rest.is_empty() || rest.ends_with(' ') => rest.trim_end(),
        _ => name,
    })
}

/// `a_takes_b_and_c_right` or `a_goes_left`, or the same as a sentence.
fn crossing(text: &str) -> Option<(Written<'_>, &str)> {
    let mut crew = vec![];
    let mut name_start = 0;
    let mut at = 0;
    let mut goes_alone = false;
    if !text.starts_with(char::is_alphanumeric) {
        return None;
    }
    while crew.len() <= MAX_TRAVELLERS {
        let is_end = |it: char| it == '_' || !is_name_symbol(it);
        let end = text[at..].find(is_end).map_or(text.len(), |length| at + length);
        let word = text[at..end].trim_end_matches('-');
        let rest = &text[end..];
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        let name = bare(&text[name_start..at.saturating_sub(1).max(name_start)]);
        let side = SIDES.iter().position(|side| is(side));
        if let Some(to) = side
            && !crew.is_empty()
            && !rest.starts_with('_')
        {
            if !goes_alone {
                crew.push(name);
            }
            let is_whole = name.is_empty() == goes_alone && !crew.iter().any(|it| it.contains(' '));
            let rest = after(" bank", rest).unwrap_or(rest);
            return is_whole.then_some((Written { crew, to }, rest));
        }
        let ends_name =
            if crew.is_empty() { is("goes") || is("takes") } else { is("and") && !goes_alone };
        if ends_name {
            if name.is_empty() {
                return None;
            }
            crew.push(name);
            name_start = end + 1;
            goes_alone = is("goes");
        } else if word.is_empty() || name.contains(' ') || name.len() > 400 {
            return None;
        }
        rest.strip_prefix(['_', ' '])?;
        at = end + 1;
    }
    None
}
