//! Hints that point to a feature, which each front end offers in its own way.

/// Something that a hint tells the user to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    ListOfKinds,
    /// Giving a value to a `given` of a rule file.
    Setting,
}

impl Feature {
    /// Words that suit any front end.
    pub fn in_general(self) -> &'static str {
        match self {
            Self::ListOfKinds => "the list of kinds has every name",
            Self::Setting => "option `set`",
        }
    }
}

/// A hint with a gap for the words about a feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FeatureHint {
    before: String,
    feature: Feature,
    after: String,
}

impl FeatureHint {
    /// A hint that is only the words about its feature.
    pub fn to_use(feature: Feature) -> Self {
        Self::new("", feature, "")
    }

    pub fn new(before: impl Into<String>, feature: Feature, after: impl Into<String>) -> Self {
        Self { before: before.into(), feature, after: after.into() }
    }

    pub fn in_words(&self, words_for: fn(Feature) -> &'static str) -> String {
        format!("{}{}{}", self.before, words_for(self.feature), self.after)
    }
}
