//! Option `heuristic` of a file of moves.

use serde::Deserialize;

use crate::planner::Derived;
use crate::protocol::{Choice, OptionSpec, OptionType, Options, Result};
use crate::rules::syntax::{BUILT_IN_HEURISTICS, Program};

/// What guides the search.
#[derive(Clone, Copy)]
pub(in crate::rules) enum Guide {
    Auto,
    Derived(Derived),
    None,
    /// One of the file's estimates.
    Own(usize),
}

/// The help and the guide of each of [`BUILT_IN_HEURISTICS`].
const BUILT_IN: [(&str, Guide); BUILT_IN_HEURISTICS.len()] = [
    ("Whichever bounds and search do best on the puzzle", Guide::Auto),
    ("A* with tables of the true costs of parts of the puzzle", Guide::Derived(Derived::Patterns)),
    (
        "A* with the costs of sets of moves of which every plan has one",
        Guide::Derived(Derived::Landmarks),
    ),
    ("No heuristic, which makes A* a uniform-cost search", Guide::None),
];

#[derive(Deserialize)]
struct Picked {
    heuristic: Option<String>,
}

impl Guide {
    pub fn option(program: &Program) -> OptionSpec {
        let own = program.estimates.iter().map(|it| {
            let help = it
                .words
                .clone()
                .unwrap_or_else(|| "A* with this estimate of the rule file's".into());
            Choice { name: it.name.clone(), help }
        });
        let built_in = BUILT_IN_HEURISTICS
            .into_iter()
            .zip(BUILT_IN)
            .map(|(name, (help, _))| Choice { name: name.into(), help: help.into() });
        OptionSpec {
            name: "heuristic".into(),
            help: "What guides the search".into(),
            values: OptionType::Choice { choices: own.chain(built_in).collect() },
            default: BUILT_IN_HEURISTICS[0].into(),
            required: false,
        }
    }

    pub fn picked(program: &Program, options: &Options) -> Result<Self> {
        let Some(name) = options.get::<Picked>()?.heuristic else { return Ok(Self::Auto) };
        let own = program.estimates.iter().position(|it| it.name == name).map(Self::Own);
        let mut built_in = BUILT_IN_HEURISTICS.into_iter().zip(BUILT_IN);
        let built_in = built_in.find(|(it, _)| *it == name).map(|(_, (_, guide))| guide);
        Ok(own.or(built_in).unwrap_or(Self::Auto))
    }
}
