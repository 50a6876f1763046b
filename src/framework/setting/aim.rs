//! How hard a new puzzle must be.

use crate::constraint::{Deducer, Deduction, EncodedModel, Rank, Technique};
use crate::protocol::{Difficulty, Error, GenerateOptions, LEVEL_BOUNDS, Result, Score, Source};

/// Scores have two decimals.
const LEAST_STEP: f64 = 0.01;

/// Unless a higher score is asked for, a puzzle should need no technique that goes with one.
const HARDEST_FOR_PLEASURE: f64 = 8.5;

/// From this score on, a puzzle needs more than single suppositions.
const SEARCH_SCORE: f64 = 11.0;

#[derive(Clone)]
pub(crate) struct Aim {
    /// The least and the greatest score.
    pub low: f64,
    pub high: f64,
    pub needed: Option<Needed>,
}

/// A technique that a puzzle's explanation must have.
#[derive(Clone)]
pub(crate) struct Needed {
    pub name: String,
    pub technique: Technique,
    /// Gives the name of a step's technique.
    pub name_of: fn(&Deduction, &EncodedModel<'_>) -> String,
}

/// The hardest steps that a puzzle may need.
#[derive(Clone, Copy)]
pub(super) struct Ceiling {
    rank: Rank,
    /// The most steps in a supposition.
    longest: usize,
}

impl Aim {
    pub fn new(wanted: &GenerateOptions) -> Self {
        let [medium, hard] = LEVEL_BOUNDS;
        let (low, high) = match wanted.difficulty {
            None => (0.0, f64::INFINITY),
            Some(Difficulty::Easy) => (0.0, medium - LEAST_STEP),
            Some(Difficulty::Medium) => (medium, hard - LEAST_STEP),
            Some(Difficulty::Hard) => (hard, f64::INFINITY),
        };
        Self {
            low: wanted.min_score.map_or(low, |least| least.max(low)),
            high: wanted.max_score.map_or(high, |most| most.min(high)),
            needed: None,
        }
    }

    /// Fails if no score fits, or none that goes with the technique.
    pub fn check(&self) -> Result<()> {
        let message = if self.low > self.high {
            "no score is within both the difficulty and the bounds".into()
        } else if let Some(Needed { name, technique, .. }) = &self.needed
            && technique.least_score() > self.high + 1.0
        {
            format!("a puzzle that needs “{name}” has a higher score than is asked for")
        } else {
            return Ok(());
        };
        let [medium, hard] = LEVEL_BOUNDS;
        let hint = format!("medium starts at {medium}, and hard at {hard}");
        Err(Error::new(Source::Option, message).hint(hint).into())
    }

    /// How far a score is from those that will do, in hundredths. It is negative for one that is too low.
    pub(super) fn miss(&self, score: Score) -> i64 {
        let score = f64::from(score);
        ((score - score.clamp(self.low, self.high)) / LEAST_STEP).round() as i64
    }

    pub fn is_met_by(&self, steps: &[Deduction], encoded: &EncodedModel<'_>) -> bool {
        let Some(Needed { name, name_of, .. }) = &self.needed else { return true };
        steps.iter().any(|step| name_of(step, encoded) == *name)
    }

    /// `None` if any steps will do. With `is_any_fair`, those need not be a pleasure to find.
    pub(super) fn ceiling(&self, is_any_fair: bool) -> Option<Ceiling> {
        let needed = self.needed.as_ref().map(|it| it.technique);
        let highest = if self.high.is_finite() {
            self.high
        } else if let Some(technique) = needed
            && technique.least_score() >= self.low - 1.0
        {
            technique.least_score()
        } else if needed.is_none() && is_any_fair {
            return None;
        } else {
            HARDEST_FOR_PLEASURE.max(self.low + 1.0)
        };
        if highest >= SEARCH_SCORE {
            return None;
        }
        let suppositions = (1..).map(Technique::Supposition);
        let fits = |technique: &Technique| technique.least_score() <= highest;
        let longest = suppositions.take_while(fits).count();
        let direct = Technique::SAMPLES.into_iter().filter(fits).chain(needed).map(Technique::rank);
        let rank = direct.max().unwrap_or(Rank::Single);
        Some(Ceiling { rank, longest })
    }
}

impl Ceiling {
    /// Any single supposition that can be shown.
    pub const SUPPOSITIONS: Self = Self { rank: Rank::Supposition, longest: usize::MAX };

    /// Takes every step that is not too hard.
    pub fn go_on(self, deducer: &mut Deducer<'_>) -> Result<()> {
        deducer.suppose_at_most(self.longest);
        deducer.go_on(self.rank)
    }
}
