//! Finds a kind: by its name, or from its rule file.

use std::sync::LazyLock;

use crate::budget::Budget;
use crate::kinds::{Kind, built_in};
use crate::protocol::{Error, Source, Stop};
use crate::rules;
use crate::wording::{quoted, suggest};

/// Every kind that has a name.
pub fn kinds() -> &'static [Kind] {
    static KINDS: LazyLock<Vec<Kind>> =
        LazyLock::new(|| built_in().into_iter().chain(rules::shipped()).collect());
    &KINDS
}

impl Kind {
    /// The built-in kind that has this name, in either letter case.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        kinds().iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::new(Source::Request, format!("there is no kind {}", quoted(name)))
                .hint(suggest(name, kinds().iter().map(Self::name)))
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
