//! What goes in and what comes out: requests, options, replies and errors.

mod assuming;
mod control;
mod difficulty;
mod error;
mod feature;
mod form;
mod integer;
mod options;
mod reason;
mod reply;
mod request;
mod schema;
mod tool;

pub(crate) use assuming::{Assuming, caveat};
pub use control::Control;
pub use difficulty::Difficulty;
pub(crate) use difficulty::{LEVEL_BOUNDS, Score};
pub use error::{Error, Limit, Source};
pub(crate) use error::{Result, Stop};
pub(crate) use feature::{Feature, FeatureHint};
pub(crate) use form::{FormField, FormList, FormRow};
pub use integer::Integer;
pub(crate) use options::{
    BoardOptions, CheckOptions, DocumentFormat, DrawOptions, ExplainOptions, Export, ExportOptions,
    Format, GenerateOptions, HasteOption, LemmaOptions, LevelOption, Limits, NoOptions, Options,
    Paper, PlayOptions, SolveOptions, Stage, Symmetry, TechniqueOption, TrialOption,
};
pub(crate) use reason::Place;
pub use reason::{Reading, Reason, Step};
pub use reply::{Reply, Stats, Status};
pub use request::{MAX_TEXT_BYTES, Request, Verb};
pub use schema::{Choice, OptionSpec, OptionType, schema};
pub(crate) use tool::{Gesture, NEW_REGION, Stroke, Tool};
