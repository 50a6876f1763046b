//! Comparatives and superlatives: which measures each can be about, and which way it points.

use super::scale::Measure::{self, *};

/// What is compared, named for its greater end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    Much,
    Old,
    Late,
    /// After, in a race or a queue.
    Behind,
    Long,
    /// Long or tall: the opposite of short.
    Extended,
    Tall,
    High,
    Wide,
    Deep,
    Far,
    Heavy,
    Large,
    Fast,
    Dear,
    Warm,
    Loud,
    Bright,
    Strong,
    Good,
    Right,
    /// Along a row or in time, either way.
    Along,
    /// Along any order that an amount's unit names, either way.
    Any,
}

/// A sense, and whether its greater end is meant.
#[derive(Clone, Copy)]
pub(super) struct Degree {
    pub sense: Sense,
    pub is_greater: bool,
}

/// How well a sense suits a measure, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// As older suits ages.
    Own,
    /// As older suits years.
    Borrowed,
    /// As before suits seats: only with a verb such as `sits`.
    IfPlaced,
    /// As more suits scores: only if other words point to the category.
    IfNamed,
}

/// An adjective, its comparative and its superlative; its sense, and whether it means the greater end.
type Adjective = (&'static str, &'static str, &'static str, Sense, bool);

/// A long adjective has no forms of its own, and takes `more` and `most`.
#[rustfmt::skip]
const ADJECTIVES: [Adjective; 59] = [
    ("", "more", "most", Sense::Much, true),
    ("", "less", "least", Sense::Much, false),
    ("", "fewer", "fewest", Sense::Much, false),
    ("", "greater", "greatest", Sense::Much, true),
    ("old", "older", "oldest", Sense::Old, true),
    ("old", "elder", "eldest", Sense::Old, true),
    ("young", "younger", "youngest", Sense::Old, false),
    ("new", "newer", "newest", Sense::Old, false),
    ("recent", "", "", Sense::Late, true),
    ("recently", "", "", Sense::Late, true),
    ("late", "later", "latest", Sense::Late, true),
    ("early", "earlier", "earliest", Sense::Late, false),
    ("soon", "sooner", "soonest", Sense::Late, false),
    ("long", "longer", "longest", Sense::Long, true),
    ("short", "shorter", "shortest", Sense::Extended, false),
    ("tall", "taller", "tallest", Sense::Tall, true),
    ("high", "higher", "highest", Sense::High, true),
    ("low", "lower", "lowest", Sense::High, false),
    ("wide", "wider", "widest", Sense::Wide, true),
    ("narrow", "narrower", "narrowest", Sense::Wide, false),
    ("deep", "deeper", "deepest", Sense::Deep, true),
    ("shallow", "shallower", "shallowest", Sense::Deep, false),
    ("distant", "farther", "farthest", Sense::Far, true),
    ("distant", "further", "furthest", Sense::Far, true),
    ("", "closer", "closest", Sense::Far, false),
    ("", "nearer", "nearest", Sense::Far, false),
    ("heavy", "heavier", "heaviest", Sense::Heavy, true),
    ("", "lighter", "lightest", Sense::Heavy, false),
    ("large", "larger", "largest", Sense::Large, true),
    ("big", "bigger", "biggest", Sense::Large, true),
    ("small", "smaller", "smallest", Sense::Large, false),
    ("quickly", "faster", "fastest", Sense::Fast, true),
    ("quick", "quicker", "quickest", Sense::Fast, true),
    ("slowly", "slower", "slowest", Sense::Fast, false),
    ("expensive", "dearer", "dearest", Sense::Dear, true),
    ("valuable", "pricier", "priciest", Sense::Dear, true),
    ("costly", "costlier", "costliest", Sense::Dear, true),
    ("cheap", "cheaper", "cheapest", Sense::Dear, false),
    ("warm", "warmer", "warmest", Sense::Warm, true),
    ("hot", "hotter", "hottest", Sense::Warm, true),
    ("cold", "colder", "coldest", Sense::Warm, false),
    ("cool", "cooler", "coolest", Sense::Warm, false),
    ("spicy", "spicier", "spiciest", Sense::Warm, true),
    ("mild", "milder", "mildest", Sense::Warm, false),
    ("loud", "louder", "loudest", Sense::Loud, true),
    ("noisy", "noisier", "noisiest", Sense::Loud, true),
    ("quiet", "quieter", "quietest", Sense::Loud, false),
    ("bright", "brighter", "brightest", Sense::Bright, true),
    ("dim", "dimmer", "dimmest", Sense::Bright, false),
    ("powerful", "stronger", "strongest", Sense::Strong, true),
    ("weak", "weaker", "weakest", Sense::Strong, false),
    ("thick", "thicker", "thickest", Sense::Wide, true),
    ("thin", "thinner", "thinnest", Sense::Wide, false),
    ("rich", "richer", "richest", Sense::Dear, true),
    ("poor", "poorer", "poorest", Sense::Dear, false),
    ("massive", "", "", Sense::Heavy, true),
    ("spacious", "roomier", "roomiest", Sense::Large, true),
    ("", "better", "best", Sense::Good, true),
    ("", "worse", "worst", Sense::Good, false),
];

impl Degree {
    pub const fn new(sense: Sense, is_greater: bool) -> Self {
        Self { sense, is_greater }
    }

    fn find(word: &str, form: fn(&Adjective) -> &'static str) -> Option<Self> {
        let &(.., sense, is_greater) =
            ADJECTIVES.iter().find(|it| !word.is_empty() && form(it) == word)?;
        Some(Self::new(sense, is_greater))
    }

    pub fn of_adjective(word: &str) -> Option<Self> {
        Self::find(word, |&(adjective, ..)| adjective)
    }

    pub fn of_comparative(word: &str) -> Option<Self> {
        Self::find(word, |&(_, comparative, ..)| comparative)
    }

    pub fn of_superlative(word: &str) -> Option<Self> {
        Self::find(word, |&(_, _, superlative, ..)| superlative)
    }

    /// What `more` or `less` makes of an adjective.
    pub fn applied_to(self, adjective: Self) -> Self {
        Self::new(adjective.sense, adjective.is_greater == self.is_greater)
    }
}

impl Sense {
    /// Whether it is about a place in an order, and not about an amount.
    pub fn is_of_order(self) -> bool {
        matches!(self, Self::Late | Self::Behind | Self::Right | Self::Along)
    }

    /// Whether it suits any amount, and so before a noun is about that noun, whatever the verb: to rent the
    /// smallest flat is not to pay the least rent.
    pub fn is_of_size(self) -> bool {
        matches!(self, Self::High | Self::Large)
    }

    /// How well it suits a measure, and whether more of it is a greater value there.
    pub fn fit(self, measure: Measure) -> Option<(Fit, bool)> {
        use Fit::{Borrowed, IfNamed, IfPlaced, Own};
        let is_amount = !measure.is_place() && !matches!(measure, Date | TimeOfDay);
        Some(match (self, measure) {
            (Self::Old, Age)
            | (Self::Late | Self::Behind, Date | TimeOfDay | Turn | Rank)
            | (Self::Long | Self::Extended, Length | Duration | Distance | Extent)
            | (Self::Tall | Self::Extended | Self::High, Height | Extent)
            | (Self::High, Floor)
            | (Self::Wide, Width | Extent)
            | (Self::Deep, Depth | Extent)
            | (Self::Far, Distance | Extent)
            | (Self::Heavy, Weight)
            | (Self::Large, Size)
            | (Self::Fast, Speed)
            | (Self::Dear, Money)
            | (Self::Warm, Heat)
            | (Self::Loud, Loudness)
            | (Self::Bright, Brightness)
            | (Self::Strong, Power)
            | (Self::Right, Row)
            | (Self::Along, Row | Floor | Turn | Rank | Date | TimeOfDay) => (Own, true),
            (Self::High, Rank | Depth) | (Self::Fast, Duration) | (Self::Good, Rank) => {
                (Own, false)
            }
            (Self::Late | Self::Behind, Duration)
            | (Self::Far, Length | Depth)
            | (Self::Extended, Width)
            | (Self::Long, Width)
            | (Self::Large, Length | Height | Width | Extent | Weight)
            | (Self::Right, Turn | Rank | Count | Listed)
            | (Self::Along, Count | Listed) => (Borrowed, true),
            (Self::Old, Date) | (Self::Fast, Rank | TimeOfDay) => (Borrowed, false),
            (Self::Late | Self::Behind, Row | Count | Listed) => (IfPlaced, true),
            (Self::Along | Self::Any, _) => (IfNamed, true),
            (Self::Much | Self::High | Self::Large, _) if is_amount => (IfNamed, true),
            _ => return None,
        })
    }
}
