//! The command line's grammar. A kind's flags come from its options, so none is named here.

mod flags;
mod job;
mod verbs;

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

pub use flags::{THEME, describe, flag, flag_name, flags_of, names_file, typed_value, value_name};
pub use job::{Format, Job, job};
pub use verbs::{Flags, files_of, verb_command};

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

/// `--NAME VALUE`, where `value` is what stands for the value in help.
pub fn with_value(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

/// The value of an argument that is required, or has a default.
pub fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    matches.get_one::<T>(name).expect("it always has a value").clone()
}

pub fn jobs_flag() -> Arg {
    let jobs = Arg::new("jobs").short('j').long("jobs").value_name("N");
    jobs.value_parser(value_parser!(u16).range(1..=1024))
        .help("Use this many threads [default: one for each core]")
}

/// The number of threads, which from now on binds a hard proof's too.
pub fn jobs(matches: &ArgMatches) -> usize {
    let jobs =
        matches.get_one::<u16>("jobs").map_or_else(crate::cores::available, |&jobs| jobs.into());
    crate::cores::limit_to(jobs);
    jobs
}

/// A file name's ending, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
