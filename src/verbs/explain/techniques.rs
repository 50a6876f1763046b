//! What each technique is called, and how its argument is put.

use super::phrases::Narrator;
use crate::constraint::{Deduction, EncodedModel, Technique};

const MIXED_FISH: &str = "mixed fish";

fn name(technique: Technique) -> &'static str {
    let sized = |names: [&'static str; 3], size: usize| names[size.clamp(2, 4) - 2];
    match technique {
        Technique::SameAgain => "plain consequence",
        Technique::Direct => "direct rule",
        Technique::FullCount => "full count",
        Technique::LastPlaces => "last places",
        Technique::NoBranch => "no branch",
        Technique::GoesOn => "only way on",
        Technique::DeadEnd => "dead end",
        Technique::HiddenSingle { .. } => "hidden single",
        Technique::NakedSingle => "naked single",
        Technique::SumLimit => "sum limit",
        Technique::Overlap => "overlap",
        Technique::Combinations(_) => "combinations",
        Technique::EveryWay => "every way",
        Technique::ClosedLoop => "closed loop",
        Technique::WholeGroup => "whole group",
        Technique::FullGroup => "full group",
        Technique::SameRegion => "same region",
        Technique::OtherRegion => "different regions",
        Technique::OnlyWayOut => "only way out",
        Technique::EarlyLoop => "closing loop",
        Technique::Room => "no room to spare",
        Technique::CutOff => "cut off",
        Technique::Together => "rules together",
        Technique::Pointing => "pointing",
        Technique::Claiming => "claiming",
        Technique::SharedCount => "shared count",
        Technique::NeededValue => "needed value",
        Technique::Bottleneck => "bottleneck",
        Technique::OutOfReach => "out of reach",
        Technique::NakedSet(size) => sized(["naked pair", "naked triple", "naked quad"], size),
        Technique::HiddenSet(size) => sized(["hidden pair", "hidden triple", "hidden quad"], size),
        Technique::Fish(size) => sized(["X-wing", "swordfish", "jellyfish"], size),
        Technique::CountSet(_) => "matching counts",
        Technique::Pattern { .. } => "lemma",
        Technique::Supposition(_) if technique.rung() == 4 => "short supposition",
        Technique::Supposition(_) => "long supposition",
        Technique::Search => "search",
    }
}

/// The name of a step's technique.
pub(crate) fn technique_of(step: &Deduction, encoded: &EncodedModel<'_>) -> String {
    let is_line = |&rule: &usize| {
        encoded.note(rule).and_then(|note| note.unit.as_ref()).is_some_and(|unit| unit.is_line)
    };
    let own_name = match step.technique {
        Technique::Fish(_) if !step.rules.iter().all(is_line) => Some(MIXED_FISH),
        Technique::Pattern { .. } => {
            encoded.note(step.rules[0]).and_then(|it| it.technique.as_deref())
        }
        _ => None,
    };
    own_name.unwrap_or(name(step.technique)).to_owned()
}

/// The techniques that every puzzle of clues may need, by their names.
pub(crate) fn techniques() -> impl Iterator<Item = (&'static str, Technique)> + Clone {
    let named = Technique::SAMPLES.into_iter().map(|technique| (name(technique), technique));
    named.chain([(MIXED_FISH, Technique::Fish(2))])
}

impl Narrator<'_, '_> {
    pub fn technique(&self, step: &Deduction) -> String {
        technique_of(step, self.encoded)
    }

    /// The subject of one of a step's first grounds, which the rules about connectivity put first.
    fn anchor(&self, step: &Deduction, number: usize) -> String {
        step.grounds.get(number).map_or("the rest".into(), |&fact| self.subject(fact))
    }

    /// Whether a step's rule is about all of a layer, and so does not say which group is meant.
    fn is_of_whole_layer(&self, step: &Deduction) -> bool {
        let note = step.rules.first().and_then(|&rule| self.encoded.note(rule));
        note.is_none_or(|it| it.subject.is_none()) && !step.grounds.is_empty()
    }

    /// Why a step's grounds give its facts, where the rule alone does not make that plain.
    pub fn argument(&self, step: &Deduction) -> Option<String> {
        let group = || {
            if self.is_of_whole_layer(step) {
                format!("the group of {}", self.anchor(step, 0))
            } else {
                "the group".into()
            }
        };
        Some(match step.technique {
            Technique::FullCount => "the count can take no more".into(),
            Technique::LastPlaces => "the count needs every place that is left".into(),
            Technique::NoBranch => "the line cannot branch".into(),
            Technique::GoesOn => "the line cannot stop".into(),
            Technique::DeadEnd => "a line could not go on from there".into(),
            Technique::SumLimit => "anything else would give too much or too little".into(),
            Technique::Overlap => "all ways to fit the runs in agree".into(),
            Technique::Combinations(_) => "all ways to fill the cells agree".into(),
            Technique::EveryWay => "all ways to meet that agree".into(),
            Technique::ClosedLoop => "the loop is complete".into(),
            Technique::WholeGroup => "the group is shut in".into(),
            Technique::FullGroup => "the group cannot take in so much".into(),
            Technique::SameRegion => "the cells are joined another way".into(),
            Technique::OtherRegion => "a border parts the two regions already".into(),
            Technique::OnlyWayOut => format!("{} has just one way out", group()),
            Technique::EarlyLoop => "anything else would close a loop there".into(),
            Technique::Room => "the group has no room to spare".into(),
            Technique::CutOff if self.is_of_whole_layer(step) => {
                format!("no way leads from there to {}", self.anchor(step, 0))
            }
            Technique::CutOff => "there is no way to get there".into(),
            Technique::Bottleneck => format!(
                "there is no other way from {} to {}",
                self.anchor(step, 0),
                self.anchor(step, 1)
            ),
            Technique::OutOfReach => "no group can stretch so far".into(),
            Technique::Together => "nothing else meets them all".into(),
            _ => return None,
        })
    }

    /// What has gone wrong, at the end of a supposition.
    pub fn failure(&self, step: &Deduction) -> Option<String> {
        Some(match step.technique {
            Technique::FullCount => "there are too many".into(),
            Technique::LastPlaces => "too few places are left".into(),
            Technique::NoBranch => "the line branches".into(),
            Technique::GoesOn | Technique::DeadEnd => "the line comes to a dead end".into(),
            Technique::Overlap => "the runs do not fit".into(),
            Technique::Combinations(_) => "there is no way to fill the cells".into(),
            Technique::ClosedLoop | Technique::EarlyLoop => {
                "a loop closes where it must not".into()
            }
            Technique::FullGroup => "a group takes in too much".into(),
            Technique::Room | Technique::WholeGroup => "a group has too little room".into(),
            Technique::OnlyWayOut | Technique::CutOff | Technique::Bottleneck
                if self.is_of_whole_layer(step) =>
            {
                format!("{} is cut off from some of the rest", self.anchor(step, 0))
            }
            Technique::OutOfReach => "a cell is out of reach".into(),
            Technique::SameRegion | Technique::OtherRegion => {
                "a border has one region on both sides".into()
            }
            _ => return None,
        })
    }
}
