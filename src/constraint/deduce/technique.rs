//! The techniques, and the ladder on which they stand.

use crate::constraint::propagators::Why;

/// The sort of argument that a step makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Technique {
    /// It follows from what the facts mean, with no rule.
    SameAgain,
    /// One rule, with what is known.
    Direct,
    /// A count has all that it may.
    FullCount,
    /// A count needs every place that is left.
    LastPlaces,
    NoBranch,
    /// A line cannot stop, and has one way on.
    GoesOn,
    DeadEnd,
    /// A value has one place left among cells that differ. In a block, that is seen sooner than in a line.
    HiddenSingle {
        in_line: bool,
    },
    NakedSingle,
    /// A sum would be too large or too small.
    SumLimit,
    /// What all ways to fit the runs into a line share.
    Overlap,
    /// What all the ways to meet a rule share, where those are marks that are seen at a glance.
    EveryWay,
    /// What all of so many combinations of values share.
    Combinations(usize),
    ClosedLoop,
    /// A group is shut in.
    WholeGroup,
    /// A group would hold too much.
    FullGroup,
    SameRegion,
    OtherRegion,
    OnlyWayOut,
    EarlyLoop,
    /// A group has no room to spare.
    Room,
    CutOff,
    /// Several rules at once.
    Together,
    /// A value's places in a block all lie in another unit.
    Pointing,
    /// A value's places in a line all lie in another unit.
    Claiming,
    /// Two counts share places, and one needs all that the other allows.
    SharedCount,
    /// Each way to meet a rule puts some value into a unit.
    NeededValue,
    Bottleneck,
    OutOfReach,
    NakedSet(usize),
    HiddenSet(usize),
    Fish(usize),
    /// So many counts lie within as many others, and need all that those allow.
    CountSet(usize),
    /// A lemma, or a pattern of the rule file.
    Pattern {
        is_wide: bool,
    },
    /// A contradiction is met after so many steps.
    Supposition(usize),
    /// The solver has proved it, and no argument short enough to show was found.
    Search,
}

/// Where the deducer looks, in order. It takes a step from the first that has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Glance,
    Single,
    OneRule,
    /// What is known by heart is seen sooner than what must be traced over the board.
    Pattern,
    WholeBoard,
    TwoRules,
    Pairs,
    Sets,
    Supposition,
    Search,
}

impl Rank {
    /// Those whose steps are found without supposing anything.
    pub(super) const DIRECT: [Self; 8] = [
        Self::Glance,
        Self::Single,
        Self::OneRule,
        Self::Pattern,
        Self::WholeBoard,
        Self::TwoRules,
        Self::Pairs,
        Self::Sets,
    ];
}

/// The most ways that a person takes in at once, and the most that they would write down.
const FEW_WAYS: usize = 8;
const MANY_WAYS: usize = 40;

/// The most steps in a short supposition, before its contradiction.
const SHORT: usize = 4;

impl Technique {
    /// One for each name that steps go by, but for patterns.
    #[rustfmt::skip]
    pub const SAMPLES: [Self; 43] = {
        use Technique::*;
        [
            SameAgain, Direct, FullCount, LastPlaces, NoBranch, GoesOn, DeadEnd,
            HiddenSingle { in_line: true }, NakedSingle, SumLimit, Overlap, EveryWay,
            Combinations(FEW_WAYS), ClosedLoop, WholeGroup, FullGroup, SameRegion, OtherRegion,
            OnlyWayOut, EarlyLoop, Room, CutOff, Together, Pointing, Claiming, SharedCount,
            NeededValue, Bottleneck, OutOfReach, NakedSet(2), NakedSet(3), NakedSet(4), HiddenSet(2),
            HiddenSet(3), HiddenSet(4), Fish(2), Fish(3), Fish(4), CountSet(3), Supposition(1),
            Supposition(SHORT), Supposition(4 * SHORT), Search,
        ]
    };

    pub fn rank(self) -> Rank {
        use Technique::*;
        match self {
            Direct | FullCount | LastPlaces | NoBranch | GoesOn | DeadEnd => Rank::Glance,
            HiddenSingle { in_line: false } => Rank::Glance,
            HiddenSingle { in_line: true }
            | NakedSingle
            | SumLimit
            | SameAgain
            | Combinations(..=1) => Rank::Single,
            Overlap | EveryWay | Combinations(..=FEW_WAYS) | ClosedLoop => Rank::OneRule,
            WholeGroup | FullGroup | SameRegion | OtherRegion => Rank::OneRule,
            OnlyWayOut | EarlyLoop | Room | CutOff | Together | Combinations(..=MANY_WAYS) => {
                Rank::WholeBoard
            }
            Pointing | Claiming | SharedCount | NeededValue | Combinations(_) => Rank::TwoRules,
            Bottleneck | OutOfReach | NakedSet(2) | HiddenSet(2) | CountSet(2) => Rank::Pairs,
            NakedSet(_) | HiddenSet(_) | CountSet(_) | Fish(_) => Rank::Sets,
            Pattern { is_wide: false } => Rank::Pattern,
            Pattern { is_wide: true } => Rank::TwoRules,
            Supposition(_) => Rank::Supposition,
            Search => Rank::Search,
        }
    }

    /// Its rung on the ladder, from 1 to 5.
    pub fn rung(self) -> u8 {
        match self.rank() {
            Rank::Glance | Rank::Single | Rank::OneRule => 1,
            Rank::Pattern => 2,
            Rank::WholeBoard | Rank::TwoRules | Rank::Pairs | Rank::Sets => 3,
            Rank::Supposition if matches!(self, Self::Supposition(..=SHORT)) => 4,
            Rank::Supposition | Rank::Search => 5,
        }
    }

    /// The technique that a propagator's argument is.
    pub(in crate::constraint) fn of(why: Why) -> Self {
        match why {
            Why::TooMuch | Why::TooLittle => Self::SumLimit,
            Why::Taken | Why::LastPlace | Why::NoPartner | Why::LastLine => Self::Direct,
            Why::NoCombination => Self::EveryWay,
            Why::NoFit => Self::Overlap,
            Why::OnlyWayOut => Self::OnlyWayOut,
            Why::CutOff => Self::CutOff,
            Why::Bottleneck => Self::Bottleneck,
            Why::NoBranch => Self::NoBranch,
            Why::NoEnd => Self::GoesOn,
            Why::WouldClose => Self::EarlyLoop,
            Why::Closed => Self::ClosedLoop,
            Why::GroupTooLarge => Self::FullGroup,
            Why::GroupTooSmall => Self::Room,
            Why::GroupWhole => Self::WholeGroup,
            Why::OutOfReach => Self::OutOfReach,
            Why::SameRegion => Self::SameRegion,
            Why::OtherRegion => Self::OtherRegion,
        }
    }
}
