//! How the command ends.

use std::io;

use crate::cli::diagnostic;
use crate::{Error, Source, Status};

/// An exit status. Of several, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    /// What a shell reports for a program that Ctrl-C has ended.
    Interrupted = 130,
    /// What a shell reports for a program whose reader has gone.
    PipeClosed = 141,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Unsolvable | Status::Ambiguous | Status::Wrong | Status::Malformed => Self::No,
            Status::Error => Self::BadInput,
            Status::Unknown => Self::Limit,
            _ => Self::Yes,
        }
    }
}

/// What ends the command early.
#[derive(Debug)]
pub enum Failure {
    Error(Box<Error>),
    /// The cause has been shown already.
    Reported(Exit),
    PipeClosed,
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn usage(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Error::new(Source::Request, message).hint(hint).into()
    }

    pub fn writing(name: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Error::new(Source::Request, format!("cannot write {name}: {error}")).into(),
        }
    }

    /// For a caller that has no terminal to report to.
    pub fn into_error(self) -> Error {
        match self {
            Self::Error(error) => *error,
            _ => Error::new(Source::Request, "the output was closed"),
        }
    }

    pub fn report(self) -> Exit {
        match self {
            Self::Error(error) => {
                diagnostic::show(&error, None);
                Exit::BadInput
            }
            Self::Reported(exit) => exit,
            Self::PipeClosed => Exit::PipeClosed,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(Box::new(error))
    }
}
