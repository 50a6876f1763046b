//! What clues say.

use itertools::Itertools;
use num_rational::BigRational;

use super::calendar::Span;
use super::names::Item;

/// The most conditions of an `if`.
pub(super) const MOST_CONDITIONS: usize = 20;

/// Statements under one number.
pub(super) struct Clue {
    pub number: String,
    /// As it was written.
    pub text: String,
    /// Whether any of it is in no plain form.
    pub is_english: bool,
    pub statements: Vec<Statement>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Statement {
    pub claim: Claim,
    /// Whether the statement says that the claim is false.
    pub negated: bool,
    /// The category whose order or numbers the claim goes by.
    pub by: usize,
    /// The statement as it was written.
    pub words: String,
}

/// An item's rank is the position, in the category that the statement goes by, of the item that it
/// goes with.
#[derive(Clone, PartialEq)]
pub(super) enum Claim {
    Same(Item, Item),
    /// The first goes with exactly one of the other two.
    Either(Item, Item, Item),
    /// No two go together. It is never negated.
    Different(Vec<Item>),
    /// Two different items go with two others, either way round. It is never negated.
    Pairs([Item; 2], [Item; 2]),
    /// The first has the lower rank.
    Before(Item, Item),
    /// The first's rank is this much lower.
    PlacesBefore(Item, Item, usize),
    /// The ranks differ by this much.
    PlacesApart(Item, Item, usize),
    /// The first's number is greater by `amount`, where `numbers` gives each rank's number.
    More {
        a: Item,
        b: Item,
        amount: BigRational,
        numbers: Vec<BigRational>,
        /// What they count, if they are read off a clock or a calendar.
        span: Option<Span>,
    },
    /// The first's number is greater, or its time is later.
    Exceeds {
        a: Item,
        b: Item,
        numbers: Vec<BigRational>,
    },
    /// The first is next to both others, which are on opposite sides of it.
    DirectlyBetween(Item, Item, Item),
    SomewhereBetween(Item, Item, Item),
    AtEnd(Item),
    /// If all of the first hold, so does the second. It is never negated.
    If(Vec<Statement>, Box<Statement>),
}

impl Statement {
    /// One that has no words yet.
    pub fn new(claim: Claim, by: usize) -> Self {
        Self { claim, negated: false, by, words: String::new() }
    }

    /// That two items go together.
    pub fn same(a: Item, b: Item) -> Self {
        Self::new(Claim::Same(a, b), 0)
    }

    pub fn denied_if(self, is_denied: bool) -> Self {
        Self { negated: self.negated != is_denied, ..self }
    }
}

impl Claim {
    /// Whether its plain form can take `not`.
    pub fn can_be_denied(&self) -> bool {
        !matches!(self, Self::Different(_) | Self::Pairs(..) | Self::If(..))
    }

    pub fn items(&self) -> Vec<Item> {
        match *self {
            Self::AtEnd(a) => vec![a],
            Self::Same(a, b)
            | Self::Before(a, b)
            | Self::PlacesBefore(a, b, _)
            | Self::PlacesApart(a, b, _)
            | Self::More { a, b, .. }
            | Self::Exceeds { a, b, .. } => vec![a, b],
            Self::Either(a, b, c)
            | Self::DirectlyBetween(a, b, c)
            | Self::SomewhereBetween(a, b, c) => {
                vec![a, b, c]
            }
            Self::Pairs(first, second) => [first, second].concat(),
            Self::Different(ref items) => items.clone(),
            Self::If(ref conditions, ref then) => {
                let parts = conditions.iter().chain([&**then]);
                parts.flat_map(|it| it.claim.items()).unique().collect()
            }
        }
    }
}
