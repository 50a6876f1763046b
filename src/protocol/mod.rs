//! What goes in and what comes out: requests, options, replies and errors.

mod control;
mod error;
mod integer;
mod options;
mod reply;
mod request;
mod schema;

pub use control::Control;
pub use error::{Error, Limit, Source};
pub(crate) use error::{Result, Stop};
pub use integer::Integer;
pub(crate) use options::{
    CheckOptions, DrawOptions, Export, ExportOptions, Format, GenerateOptions, Limits, NoOptions,
    Options, PlayOptions, SolveOptions,
};
pub(crate) use reply::Place;
pub use reply::{Difficulty, Reason, Reply, Stats, Status, Step};
pub use request::{MAX_TEXT_BYTES, Request, Verb};
pub use schema::{Choice, OptionSpec, OptionType, schema};
