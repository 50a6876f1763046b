//! Fits a statement's tokens to a form, and explains the nearest miss.

use super::names::{Item, Names, tidy};
use super::numerals::cardinal;
use super::tokens::Run;
use crate::protocol::{Error, Result};
use crate::text::{Text, end_of};
use crate::wording::{listed, nearest, quoted};

/// The greatest count of places that may be a word.
const MOST_SPELT: usize = 10;

/// Words at which an unknown name is taken to end.
const NAME_ENDS: [&str; 8] = ["is", "and", "or", "nor", "by", "are", ",", "."];

/// Tokens that spell a declared name.
#[derive(Clone, Copy)]
struct Mention<'a> {
    start: usize,
    end: usize,
    name: &'a str,
    /// The category that was written in front of it.
    category: Option<usize>,
}

/// What a form's slots were filled with.
#[derive(Clone, Default)]
pub(super) struct Match<'a> {
    mentions: Vec<Mention<'a>>,
    pub negated: bool,
    pub count: usize,
    pub amount: Option<&'a str>,
    pub by: usize,
    /// Where the statement ends, before any full stop.
    pub end: usize,
}

impl<'a> Match<'a> {
    pub fn has_longer_names(&self, other: &Self) -> bool {
        let spans =
            |it: &Self| it.mentions.iter().map(|m| (-(m.start as i64), m.end)).collect::<Vec<_>>();
        spans(self) > spans(other)
    }

    /// The words between the first `is` and the second item.
    pub fn relation(&self, run: Run<'_, 'a>) -> &'a str {
        run.part(self.mentions[0].end + 1..self.mentions[1].start).text()
    }

    pub fn items(&self, text: Text<'_>, names: &Names) -> Result<Vec<Item>> {
        self.mentions.iter().map(|mention| mention.item(text, names)).collect()
    }
}

impl Mention<'_> {
    fn item(&self, text: Text<'_>, names: &Names) -> Result<Item> {
        let is_in_category = |item: &&Item| self.category.is_none_or(|it| it == item.category);
        let all: Vec<Item> =
            names.items_called(self.name).iter().filter(is_in_category).copied().collect();
        let mut exact = all.iter().filter(|&&item| names.name(item) == tidy(self.name));
        if let [only] = all[..] {
            return Ok(only);
        }
        if let (Some(&only), None) = (exact.next(), exact.next()) {
            return Ok(only);
        }
        let choices = listed(all.iter().map(|&item| quoted(names.full_name(item))), "or");
        let message = format!("{} is in more than one category", quoted(self.name));
        Err(text.error(self.name, message).hint(format!("write {choices}")).into())
    }
}

/// What would have let a form go on.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Word(&'static str),
    Item,
    Category,
    End,
}

pub(super) struct Matcher<'t, 'a> {
    run: Run<'t, 'a>,
    names: &'t Names,
    /// By token, the names that start there, the longest first; filled when first needed.
    mentions: Vec<Option<Vec<Mention<'a>>>>,
    /// The furthest token at which a form has failed, and what was wanted there.
    furthest: usize,
    wanted: Vec<Wanted>,
    found: Match<'a>,
}

impl<'t, 'a> Matcher<'t, 'a> {
    pub fn new(run: Run<'t, 'a>, names: &'t Names) -> Self {
        let mentions = vec![None; run.len() + 1];
        Self { run, names, mentions, furthest: 0, wanted: vec![], found: Match::default() }
    }

    /// Fits the whole statement to `form`, which `by CATEGORY` and a full stop may follow.
    ///
    /// In a form, `_` is an item, `…` two or more, `#` a count and `$` an amount. `a|b` is either
    /// word, and `a?` may be left out.
    pub fn matches(&mut self, form: &'static str) -> Option<Match<'a>> {
        self.found.mentions.clear();
        self.found.negated = false;
        self.found.amount = None;
        self.fit(form, 0).then(|| self.found.clone())
    }

    fn fit(&mut self, form: &'static str, at: usize) -> bool {
        // For words this short, a plain scan is several times faster than a search.
        let cut = form.bytes().position(|it| it == b' ');
        let (slot, rest) = cut.map_or((form, ""), |at| (&form[..at], &form[at + 1..]));
        match slot {
            "" => self.fit_ending(at),
            "_" => (0..self.mentions_at(at).len()).any(|i| {
                let mention = self.mentions_at(at)[i];
                self.found.mentions.push(mention);
                self.fit(rest, mention.end) || self.found.mentions.pop().is_none()
            }),
            "…" => self.fit_list(at).is_some_and(|end| self.fit(rest, end)),
            "#" => self.count_at(at).is_some_and(|count| {
                self.found.count = count;
                self.fit(rest, at + 1)
            }),
            "$" => {
                let is_number = |token: &&str| token.contains(|it: char| it.is_ascii_digit());
                let next_word = rest.split(' ').next().unwrap_or(rest);
                let comparison = |&end: &usize| self.run.has(end, next_word);
                let end = (at + 1..self.run.len().min(at + 12)).find(comparison);
                self.run.tokens.get(at).is_some_and(is_number)
                    && end.is_some_and(|end| {
                        self.found.amount = Some(self.run.part(at..end).name());
                        self.fit(rest, end)
                    })
            }
            _ => {
                let optional = slot.strip_suffix('?');
                let mut words = optional.unwrap_or(slot).split(['|']);
                let is_there = words.any(|word| self.word(at, word));
                if slot == "not?" {
                    self.found.negated = is_there;
                }
                (is_there || optional.is_some()) && self.fit(rest, at + usize::from(is_there))
            }
        }
    }

    /// Items separated by commas or `and`. Each is the longest name that a separator follows.
    fn fit_list(&mut self, mut at: usize) -> Option<usize> {
        loop {
            let run = self.run;
            let goes_on = |end| [",", "and", "are"].iter().any(|word| run.has(end, word));
            let mentions = self.mentions_at(at);
            let mention = *mentions.iter().find(|it| goes_on(it.end)).or(mentions.first())?;
            self.found.mentions.push(mention);
            at = mention.end + usize::from(self.word(mention.end, ","));
            at += usize::from(self.word(at, "and"));
            if at == mention.end {
                return (self.found.mentions.len() > 1).then_some(at);
            }
        }
    }

    fn fit_ending(&mut self, at: usize) -> bool {
        if !self.run.has(at, "by") {
            self.found.by = 0;
            return self.ends_at(at);
        }
        let ends = [self.run.len(), self.run.len() - 1].into_iter().filter(|&end| end > at + 1);
        let named =
            |end| Some((self.names.category_called(self.run.part(at + 1..end).name())?, end));
        let Some((category, end)) = ends.into_iter().find_map(named) else {
            self.miss(at + 1, Wanted::Category);
            return false;
        };
        self.found.by = category;
        self.ends_at(end)
    }

    fn ends_at(&mut self, at: usize) -> bool {
        self.found.end = at;
        self.miss(at, Wanted::End);
        at + usize::from(self.run.has(at, ".")) == self.run.len()
    }

    fn word(&mut self, at: usize, word: &'static str) -> bool {
        let is_there = self.run.has(at, word);
        if !is_there {
            self.miss(at, Wanted::Word(word));
        }
        is_there
    }

    fn count_at(&self, at: usize) -> Option<usize> {
        let word = self.run.tokens.get(at)?;
        let spelt = cardinal(&word.to_ascii_lowercase()).filter(|&it| it <= MOST_SPELT);
        spelt.or_else(|| word.parse::<u32>().ok().map(|count| count as usize))
    }

    fn mentions_at(&mut self, start: usize) -> &[Mention<'a>] {
        let Self { run, names, .. } = *self;
        let found = self.mentions[start].get_or_insert_with(|| {
            let mut found = vec![];
            for (end, name) in spans(run, start, names) {
                found.extend(mention(names, start, end, name, None));
                if run.has(end, ":")
                    && let Some(category) = names.category_called(name)
                {
                    let of_category =
                        |(end, name)| mention(names, start, end, name, Some(category));
                    found.extend(spans(run, end + 1, names).filter_map(of_category));
                }
            }
            found.sort_by_key(|it| std::cmp::Reverse(it.end));
            found
        });
        if found.is_empty() {
            self.miss(start, Wanted::Item);
        }
        self.mentions[start].as_deref().unwrap_or_default()
    }

    fn miss(&mut self, at: usize, wanted: Wanted) {
        if at > self.furthest {
            self.furthest = at;
            self.wanted.clear();
        }
        if at == self.furthest && !self.wanted.contains(&wanted) {
            self.wanted.push(wanted);
        }
    }

    /// Why no form fitted.
    pub fn failure(&self, text: Text<'_>) -> Error {
        let Self { names, wanted, .. } = self;
        let rest = self.run.from(self.furthest);
        let wants_name = wanted.contains(&Wanted::Item) || wanted.contains(&Wanted::Category);
        let ends_name =
            |&at: &usize| !wants_name || NAME_ENDS.iter().any(|word| rest.has(at, word));
        let length = (1..rest.len()).find(ends_name).unwrap_or(rest.len());
        let typed =
            if rest.is_empty() { end_of(self.run.text()) } else { rest.part(0..length).name() };

        let words = wanted
            .iter()
            .filter_map(|it| if let Wanted::Word(word) = it { Some(*word) } else { None });
        let known: Vec<String> = if wanted.contains(&Wanted::Category) {
            names.categories.iter().map(|it| it.name.clone()).collect()
        } else if wants_name {
            names.items().map(|item| names.full_name(item)).collect()
        } else {
            vec![]
        };
        let near_name = nearest(typed, known.iter().map(String::as_str));
        let first_word = rest.tokens.first().copied().unwrap_or(typed);
        let near_word = nearest(first_word, words.clone()).filter(|&(_, likeness)| {
            likeness >= 0.6 && near_name.is_none_or(|(_, of_name)| likeness > of_name)
        });
        let did_you_mean = |near: &str| format!("did you mean {}?", quoted(near));
        match (near_word, near_name) {
            (Some((word, _)), _) => text
                .error(first_word, format!("{} is not understood here", quoted(first_word)))
                .hint(did_you_mean(word)),
            (None, Some((name, likeness))) if !rest.is_empty() => {
                let what =
                    if wanted.contains(&Wanted::Category) { "a category" } else { "an item" };
                let forms =
                    "clues read like `A is not B`, `A is directly before B` or `A is next to B`";
                let far = || format!("the nearest name is {}; {forms}", quoted(name));
                text.error(typed, format!("{} is not {what} of this puzzle", quoted(typed)))
                    .hint(if likeness >= 0.5 { did_you_mean(name) } else { far() })
            }
            _ => {
                let end =
                    wanted.contains(&Wanted::End).then(|| "the end of the statement".to_owned());
                let expected = if wants_name {
                    "a name".to_owned()
                } else {
                    listed(words.map(quoted).chain(end), "or")
                };
                text.error(typed, format!("expected {expected} here"))
                    .hint("clues read like `A is not B; C is directly before D by price`")
            }
        }
    }
}

/// Each run of tokens from `start` that is short enough to be a name, with where it ends.
fn spans<'a>(
    run: Run<'_, 'a>,
    start: usize,
    names: &Names,
) -> impl Iterator<Item = (usize, &'a str)> {
    let lengths = run.tokens.iter().skip(start).scan(0, |length, token| {
        // The first token may be quoted, and letter case may change a letter's length.
        let fits = *length < names.longest;
        *length += token.chars().count();
        fits.then_some(())
    });
    (start + 1..).zip(lengths).map(move |(end, ())| (end, run.part(start..end).name()))
}

fn mention<'a>(
    names: &Names,
    start: usize,
    end: usize,
    name: &'a str,
    category: Option<usize>,
) -> Option<Mention<'a>> {
    let is_meant = |item: &Item| category.is_none_or(|it| it == item.category);
    names.items_called(name).iter().any(is_meant).then_some(Mention { start, end, name, category })
}
