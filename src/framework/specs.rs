//! The options that kinds share. Each list is derived from its struct once, at its first use.

use std::sync::LazyLock;

use crate::protocol::{
    BoardOptions, CheckOptions, DrawOptions, ExplainOptions, ExportOptions, GenerateOptions,
    HasteOption, LemmaOptions, LevelOption, Limits, OptionSpec, PlayOptions, SolveOptions,
    TechniqueOption, TrialOption,
};

type Specs = LazyLock<Vec<OptionSpec>>;

pub(super) static SOLVE: Specs = LazyLock::new(OptionSpec::of::<SolveOptions>);
pub(super) static HASTE: Specs = LazyLock::new(OptionSpec::of::<HasteOption>);
pub(super) static TRIAL: Specs = LazyLock::new(OptionSpec::of::<TrialOption>);
pub(super) static CHECK: Specs = LazyLock::new(OptionSpec::of::<CheckOptions>);
pub(super) static DRAW: Specs = LazyLock::new(OptionSpec::of::<DrawOptions>);
pub(super) static EXPLAIN: Specs = LazyLock::new(OptionSpec::of::<ExplainOptions>);
pub(super) static EXPORT: Specs = LazyLock::new(OptionSpec::of::<ExportOptions>);
pub(super) static GENERATE: Specs = LazyLock::new(OptionSpec::of::<GenerateOptions>);
pub(super) static TECHNIQUE: Specs = LazyLock::new(OptionSpec::of::<TechniqueOption>);
pub(super) static BOARD: Specs = LazyLock::new(OptionSpec::of::<BoardOptions>);
pub(super) static PLAY: Specs = LazyLock::new(OptionSpec::of::<PlayOptions>);
pub(super) static LEMMAS: Specs = LazyLock::new(OptionSpec::of::<LemmaOptions>);
pub(super) static LEVEL: Specs = LazyLock::new(OptionSpec::of::<LevelOption>);
pub(super) static LIMITS: Specs = LazyLock::new(OptionSpec::of::<Limits>);
