//! Finds a kind: by its name, from a puzz.link address, or from its rule file.
//!
//! A shipped file is compiled only when its kind is asked for, so start-up does not grow with the library.

use std::sync::{LazyLock, OnceLock};

use crate::budget::Budget;
use crate::framework::{Genre, Kind};
use crate::kinds::built_in;
use crate::protocol::{Error, Feature, FeatureHint, Request, Source, Stop};
use crate::rules::{self, Heading, ShippedFile, shipped_files};
use crate::text::{Address, Text};
use crate::wording::{nearest, quoted};

/// A name that is at least so like a kind's is taken for a slip.
const LIKENESS_OF_SLIP: f64 = 0.5;

/// A kind that has a name. Only [`Self::kind`] compiles it.
pub(crate) enum Entry {
    BuiltIn(Kind),
    Shipped(&'static ShippedFile, OnceLock<Kind>),
}

pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let shipped = shipped_files().iter().map(|file| Entry::Shipped(file, OnceLock::new()));
        built_in().into_iter().map(Entry::BuiltIn).chain(shipped).collect()
    });
    &ENTRIES
}

/// Some entries by family, each family's in the order of their names. An empty family is left out.
#[cfg(feature = "cli")]
pub(crate) fn by_genre<'a>(entries: &[&'a Entry]) -> Vec<(Genre, Vec<&'a Entry>)> {
    let family = |genre| {
        let mut own: Vec<_> = entries.iter().copied().filter(|it| it.genre() == genre).collect();
        own.sort_by_key(|it| it.name());
        (genre, own)
    };
    Genre::ALL.into_iter().map(family).filter(|(_, own)| !own.is_empty()).collect()
}

/// Every kind that has a name.
pub fn kinds() -> &'static [Kind] {
    static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
        built_in().into_iter().chain(shipped_files().iter().map(compile_shipped)).collect()
    });
    &KINDS
}

fn compile_shipped(file: &ShippedFile) -> Kind {
    let kind = rules::compile(&file.name, file.source(), &Budget::unlimited());
    kind.expect("the shipped rules are sound").of_genre(file.genre)
}

/// A name without its capitals, spaces and hyphens.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Entry {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(kind) => kind.name(),
            Self::Shipped(file, _) => &file.name,
        }
    }

    pub fn genre(&self) -> Genre {
        match self {
            Self::BuiltIn(kind) => kind.genre().expect("a built-in kind has a genre"),
            Self::Shipped(file, _) => file.genre,
        }
    }

    pub fn rules(&self) -> String {
        match self {
            Self::BuiltIn(kind) => kind.rules().into(),
            Self::Shipped(file, _) => rules::rules_in_words(file.source()),
        }
    }

    pub fn other_names(&self) -> Vec<&str> {
        match self {
            Self::BuiltIn(_) => vec![],
            Self::Shipped(file, _) => Heading::of(file.source()).other_names,
        }
    }

    /// Whether puzz.link calls it so.
    fn has_link(&self, name: &str) -> bool {
        match self {
            Self::BuiltIn(kind) => kind.link_names().iter().any(|it| it == name),
            Self::Shipped(file, _) => rules::declares_link(file.source(), name),
        }
    }

    pub fn kind(&self) -> &Kind {
        match self {
            Self::BuiltIn(kind) => kind,
            Self::Shipped(file, kind) => kind.get_or_init(|| compile_shipped(file)),
        }
    }
}

fn no_such_kind(name: &str) -> Error {
    let error = Error::new(Source::Request, format!("there is no kind {}", quoted(name)));
    match nearest(name, entries().iter().map(Entry::name)) {
        Some((near, likeness)) if likeness >= LIKENESS_OF_SLIP => {
            error.hint(format!("did you mean {}?", quoted(near)))
        }
        _ => error.point_to(FeatureHint::to_use(Feature::ListOfKinds)),
    }
}

impl Kind {
    /// The built-in kind that has this name, in either letter case, or that is also called so.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let is_named = |entry: &&Entry| entry.name().eq_ignore_ascii_case(name);
        let is_also_called =
            |entry: &&Entry| entry.other_names().into_iter().any(|it| plain(it) == plain(name));
        let found =
            entries().iter().find(is_named).or_else(|| entries().iter().find(is_also_called));
        found.map(Entry::kind).ok_or_else(|| no_such_kind(name))
    }

    /// The kind of the first puzz.link address in a puzzle's text, if it has one. It is an error if no
    /// kind reads that type.
    pub fn of_address(puzzle: &str) -> Result<Option<&'static Self>, Error> {
        let text = Text::whole(puzzle.trim_start_matches('\u{feff}'), Source::Puzzle);
        let Some(address) = Address::all_in(text).next() else { return Ok(None) };
        let name = address.type_name();
        match entries().iter().find(|entry| entry.has_link(&name.to_ascii_lowercase())) {
            Some(entry) => Ok(Some(entry.kind())),
            None => {
                let message = format!("no kind reads puzz.link's type {}", quoted(name));
                let hint = "a rule file of your own can, with a `link` line";
                Err(text.error(name, message).hint(hint))
            }
        }
    }

    /// The built-in kind that a request names or, if it names none, that its address picks.
    pub(crate) fn of_request(request: &Request) -> Result<&'static Self, Error> {
        if !request.kind.is_empty() {
            return Self::named(&request.kind);
        }
        let picked = Self::of_address(request.puzzle.as_deref().unwrap_or_default())?;
        picked.ok_or_else(|| {
            Error::new(Source::Request, "the request has no `kind`")
                .hint("only a puzz.link address needs none")
        })
    }

    /// The kind that a rule file states. Its name is `rules`, and requests for it carry the text.
    pub fn from_rules(text: &str) -> Result<Self, Error> {
        Self::compile(text, &Budget::unlimited()).map_err(Stop::into_error)
    }

    /// [`Self::from_rules`], within a budget.
    pub(crate) fn compile(text: &str, budget: &Budget) -> Result<Self, Stop> {
        let compiled = budget.aside(u64::MAX, || rules::compile(Self::RULES, text, budget))?;
        Ok(compiled.expect("its work has no bound"))
    }
}
