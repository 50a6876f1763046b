//! Reads a recipe: a TOML file with the book's settings, and a table for each section.

use std::ops::Range;
use std::path::Path;

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Book, Paper, Section};
use crate::framework::Kind;
use crate::protocol::{Error, Options, Result, Source, Stop, Verb};
use crate::text::Text;
use crate::wording::{capitalised, grouped, quoted, suggest};

const MOST_BYTES: usize = 1 << 20;
const MOST_SECTIONS: usize = 200;
const MOST_PUZZLES: u64 = 2000;
const MOST_PER_PAGE: u64 = 12;

/// The most characters of a title or a heading, and of a section's rules.
const LONGEST_NAME: usize = 120;
const LONGEST_RULES: usize = 5000;

/// What asks for puzzles: of each level, and of any.
const COUNTS: [&str; 4] = ["easy", "medium", "hard", "count"];

/// The other settings of a book, and those of a section that are no options of `generate`.
const OF_BOOK: [&str; 6] = ["title", "subtitle", "author", "paper", "seed", "per_page"];
const OF_SECTION: [&str; 5] = ["kind", "heading", "rules", "seed", "per_page"];

/// Finds a kind by its name, or by the path of its rule file.
pub(crate) type Finder<'f> = &'f dyn Fn(&str) -> Result<&'static Kind, Error>;

/// What a book is to have.
pub(crate) struct Recipe {
    /// It has no puzzles yet.
    pub book: Book,
    pub seed: u64,
    pub(super) batches: Vec<Batch>,
}

/// Puzzles of one section that are made with the same options.
pub(super) struct Batch {
    pub section: usize,
    pub count: usize,
    /// One of [`COUNTS`].
    pub level: &'static str,
    /// In place of the book's.
    pub seed: Option<u64>,
    pub options: Map<String, Value>,
    /// An error that marks where they are asked for.
    pub place: Error,
}

/// A line `name = value`, or a table.
#[derive(Clone)]
struct Setting<'a> {
    /// In lower case, with `_` between its words.
    name: String,
    written: &'a Spanned<std::borrow::Cow<'a, str>>,
    value: &'a Spanned<DeValue<'a>>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: Text<'a>,
}

impl Recipe {
    pub fn read(text: &str, find: Finder<'_>) -> Result<Self> {
        if text.len() > MOST_BYTES {
            return Err(Error::new(Source::Request, "a recipe may have at most 1 MiB").into());
        }
        let reader = Reader { text: Text::new(text, Source::Request)? };
        let table = DeTable::parse(reader.text.as_str()).map_err(|why| {
            let hint = "write `name = 3`, `name = \"text\"`, or a section's own name as `[name]`";
            reader.error(why.span().unwrap_or_default(), why.message()).hint(hint)
        })?;
        reader.recipe(table.get_ref(), find)
    }

    pub fn puzzle_count(&self) -> usize {
        self.batches.iter().map(|it| it.count).sum()
    }
}

fn named<'s, 'a>(settings: &'s [Setting<'a>], name: &str) -> Option<&'s Setting<'a>> {
    settings.iter().find(|it| it.name == name)
}

impl<'a> Reader<'a> {
    fn error(self, span: Range<usize>, message: impl Into<String>) -> Error {
        let whole = self.text.as_str();
        self.text.error(whole.get(span).unwrap_or(&whole[..0]), message)
    }

    /// Gives an error a place.
    fn blame(self, span: Range<usize>, error: Error) -> Stop {
        self.error(span, &error.message).with_hint_of(&error).into()
    }

    fn settings(self, table: &'a DeTable<'a>) -> Result<Vec<Setting<'a>>> {
        let mut settings = indexmap::IndexMap::new();
        for (written, value) in table {
            let name = written.get_ref().to_lowercase().replace(['-', ' '], "_");
            if settings.insert(name.clone(), Setting { name, written, value }).is_some() {
                let message = format!("{} is given twice", quoted(written.get_ref()));
                return Err(self.error(written.span(), message).into());
            }
        }
        Ok(settings.into_values().collect())
    }

    fn refuse<T>(self, setting: &Setting<'_>, wanted: &str) -> Result<T> {
        let message = format!("{} must be {wanted}", quoted(setting.written.get_ref()));
        Err(self.error(setting.value.span(), message).into())
    }

    fn words(self, settings: &[Setting<'a>], name: &str, longest: usize) -> Result<Option<String>> {
        let Some(setting) = named(settings, name) else { return Ok(None) };
        match setting.value.get_ref().as_str() {
            Some(text) if text.chars().count() <= longest => Ok(Some(text.trim().into())),
            Some(_) => self.refuse(setting, &format!("at most {} characters", grouped(longest))),
            None => self.refuse(setting, "text in quotes"),
        }
    }

    fn number(
        self,
        settings: &[Setting<'a>],
        name: &str,
        least: u64,
        most: u64,
    ) -> Result<Option<u64>> {
        let Some(setting) = named(settings, name) else { return Ok(None) };
        let value = json(setting.value.get_ref());
        match value.as_u64().or_else(|| value.as_str()?.trim().parse().ok()) {
            Some(number) if (least..=most).contains(&number) => Ok(Some(number)),
            _ if most == u64::MAX => self.refuse(setting, "a whole number, 0 or more"),
            _ => self.refuse(setting, &format!("a whole number from {least} to {}", grouped(most))),
        }
    }

    fn recipe(self, table: &'a DeTable<'a>, find: Finder<'_>) -> Result<Recipe> {
        let is_own = |it: &Setting<'_>| OF_BOOK.iter().chain(&COUNTS).any(|name| *name == it.name);
        let (own, sections): (Vec<_>, Vec<_>) = self.settings(table)?.into_iter().partition(is_own);
        if let Some(stray) = sections.iter().find(|it| !it.value.get_ref().is_table()) {
            return Err(self.stray(stray).into());
        }
        let mut recipe = Recipe {
            book: self.book(&own)?,
            seed: self.number(&own, "seed", 0, u64::MAX)?.unwrap_or(0),
            batches: vec![],
        };
        if sections.is_empty() {
            let hint =
                "add a kind's name in square brackets, and below it a line such as `easy = 4`";
            return Err(self.text.fault("the recipe has no section").hint(hint).into());
        }
        if let Some(extra) = sections.get(MOST_SECTIONS) {
            let message = format!("a book may have at most {MOST_SECTIONS} sections");
            return Err(self.error(extra.written.span(), message).into());
        }
        for section in &sections {
            self.add_section(&mut recipe, section, &own, find)?;
            if recipe.puzzle_count() as u64 > MOST_PUZZLES {
                let message = format!("a book may have at most {} puzzles", grouped(MOST_PUZZLES));
                return Err(self.error(section.written.span(), message).into());
            }
        }
        Ok(recipe)
    }

    fn stray(self, setting: &Setting<'_>) -> Error {
        let name = setting.written.get_ref();
        let hint = match setting.value.get_ref() {
            DeValue::Array(_) => {
                "a section starts with a name of its own in single brackets".into()
            }
            _ => suggest(name, OF_BOOK.into_iter().chain(COUNTS)),
        };
        self.error(setting.written.span(), format!("a book has no setting {}", quoted(name)))
            .hint(hint)
    }

    fn book(self, settings: &[Setting<'a>]) -> Result<Book> {
        let words = |name| self.words(settings, name, LONGEST_NAME);
        let mut paper = Paper::A4;
        if let Some(setting) = named(settings, "paper") {
            let known = setting.value.get_ref().as_str().and_then(Paper::named);
            let Some(known) = known else {
                return self.refuse(setting, "\"a4\", \"letter\" or \"a5\"");
            };
            paper = known;
        }
        Ok(Book {
            title: words("title")?.unwrap_or("Puzzles".into()),
            subtitle: words("subtitle")?.unwrap_or_default(),
            author: words("author")?.unwrap_or_default(),
            paper,
            sections: vec![],
        })
    }

    /// `shared` are the book's settings, which serve where a section has none.
    fn add_section(
        self,
        recipe: &mut Recipe,
        table: &Setting<'a>,
        shared: &[Setting<'a>],
        find: Finder<'_>,
    ) -> Result<()> {
        let own = table.value.get_ref().as_table().map_or(Ok(vec![]), |it| self.settings(it))?;
        let mut section = self.section(table, &own, find)?;
        let per_page = |settings| self.number(settings, "per_page", 1, MOST_PER_PAGE);
        section.per_page = per_page(&own)?.or(per_page(shared)?).map(|it| it as usize);
        let seed = self.number(&own, "seed", 0, u64::MAX)?;

        let is_count = |it: &Setting<'_>| COUNTS.contains(&it.name.as_str());
        let has_counts = own.iter().any(is_count);
        let is_option =
            |it: &&Setting<'_>| !is_count(it) && !OF_SECTION.contains(&it.name.as_str());
        let known = [&OF_SECTION[..], &COUNTS].concat();
        let options = self.options(section.kind, own.iter().filter(is_option), &known)?;
        let before = recipe.batches.len();
        for level in COUNTS {
            let Some(asked) = named(if has_counts { &own } else { shared }, level) else {
                continue;
            };
            let (count, more) = self.demand(section.kind, asked)?;
            let mut options: Map<String, Value> = options.clone().into_iter().chain(more).collect();
            if level != "count" && options.insert("difficulty".into(), level.into()).is_some() {
                let message = format!("`{level}` gives a level, and so does `difficulty`");
                let error = self.error(table.written.span(), message);
                return Err(error.hint("use `count` with `difficulty`").into());
            }
            Options::validate(&options, section.kind.options(Verb::Generate), "this kind")
                .map_err(|it| self.blame(table.written.span(), it.into_error()))?;
            let place = self.error(table.written.span(), "");
            let section = recipe.book.sections.len();
            if count > 0 {
                recipe.batches.push(Batch { section, count, level, seed, options, place });
            }
        }
        if recipe.batches.len() == before {
            let error = self.error(table.written.span(), "this section asks for no puzzle");
            return Err(error
                .hint("give it `easy`, `medium`, `hard` or `count`, as in `easy = 4`")
                .into());
        }
        recipe.book.sections.push(section);
        Ok(())
    }

    /// A table is named for its kind; or, if it has a `kind`, for its heading.
    fn section(
        self,
        table: &Setting<'a>,
        own: &[Setting<'a>],
        find: Finder<'_>,
    ) -> Result<Section> {
        let name = table.written.get_ref();
        let stated = self.words(own, "kind", LONGEST_RULES)?;
        let span = named(own, "kind").map_or(table.written.span(), |it| it.value.span());
        let word = stated.as_deref().unwrap_or(name);
        let found = find(word).and_then(|kind| kind.offers(Verb::Generate).map(|()| kind));
        let kind = found.map_err(|error| self.blame(span, error))?;
        let stem = Path::new(word).file_stem().unwrap_or_default().to_string_lossy();
        let mut section =
            Section::new(kind, if kind.name() == Kind::RULES { &stem } else { kind.name() });
        if name.chars().count() > LONGEST_NAME && stated.is_some() {
            let message = format!("a heading may have at most {LONGEST_NAME} characters");
            return Err(self.error(table.written.span(), message).into());
        }
        if let Some(heading) = self.words(own, "heading", LONGEST_NAME)? {
            section.heading = heading;
        } else if stated.is_some() {
            section.heading = capitalised(name);
        }
        if let Some(rules) = self.words(own, "rules", LONGEST_RULES)? {
            section.rules = rules;
        }
        Ok(section)
    }

    /// A count, or a table of a count and options.
    fn demand(self, kind: &Kind, asked: &Setting<'a>) -> Result<(usize, Map<String, Value>)> {
        let Some(table) = asked.value.get_ref().as_table() else {
            let count = self.number(std::slice::from_ref(asked), &asked.name, 0, MOST_PUZZLES)?;
            return Ok((count.unwrap_or(0) as usize, Map::new()));
        };
        let settings = self.settings(table)?;
        let Some(count) = self.number(&settings, "count", 0, MOST_PUZZLES)? else {
            return self.refuse(asked, "a number, or have one as in `{ count = 4, size = 10 }`");
        };
        let options = settings.iter().filter(|it| it.name != "count");
        Ok((count as usize, self.options(kind, options, &["count"])?))
    }

    /// Options of `generate`, each checked where it stands. `others` are the names that may be there too.
    fn options<'s>(
        self,
        kind: &Kind,
        settings: impl Iterator<Item = &'s Setting<'a>>,
        others: &[&str],
    ) -> Result<Map<String, Value>>
    where
        'a: 's,
    {
        let specs = kind.options(Verb::Generate).filter(|it| it.name != "seed");
        let mut options = Map::new();
        for Setting { name, written, value } in settings {
            let Some(spec) = specs.clone().find(|it| it.name == *name) else {
                let message = format!("there is no setting {} here", quoted(written.get_ref()));
                let known = others.iter().copied().chain(specs.map(|it| it.name.as_str()));
                let hint = if OF_BOOK.contains(&name.as_str()) {
                    "the book's own settings go above the first section".into()
                } else {
                    suggest(name, known)
                };
                return Err(self.error(written.span(), message).hint(hint).into());
            };
            let option = Map::from_iter([(name.clone(), json(value.get_ref()))]);
            Options::validate(&option, std::iter::once(spec), "this kind")
                .map_err(|it| self.blame(value.span(), it.into_error()))?;
            options.extend(option);
        }
        Ok(options)
    }
}

/// What JSON has no value for stays text.
fn json(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Integer(number) => {
            let whole = i128::from_str_radix(number.as_str(), number.radix()).ok();
            let whole = whole.and_then(serde_json::Number::from_i128);
            whole.map_or_else(|| number.as_str().into(), Value::Number)
        }
        DeValue::Float(number) => {
            let real = number.as_str().parse().ok().and_then(serde_json::Number::from_f64);
            real.map_or_else(|| number.as_str().into(), Value::Number)
        }
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(items) => items.iter().map(|it| json(it.get_ref())).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(name, it)| (name.get_ref().to_string(), json(it.get_ref())))
            .collect(),
    }
}
