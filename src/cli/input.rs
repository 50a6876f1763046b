//! Where a puzzle or an answer comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::cli::diagnostic::{self, Document};
use crate::cli::exit::{Exit, Failure};
use crate::cli::interrupt;
use crate::text::Address;
use crate::{Error, MAX_TEXT_BYTES, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    File(PathBuf),
    Stdin,
    Inline(String),
}

impl Input {
    /// What a positional argument stands for. An address is a puzzle's text, and is never opened.
    pub fn from_argument(argument: &Path) -> Self {
        let is_address = |text: &str| text.contains("://") || Address::is_in(text);
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if is_address(text) && !argument.exists() => Self::Inline(text.into()),
            _ => Self::File(argument.into()),
        }
    }

    /// A folder stands for the files in it that are not hidden, by name.
    pub fn all_of(argument: &Path) -> Vec<Self> {
        let entries = std::fs::read_dir(argument).into_iter().flatten().flatten();
        let shown = entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        let files = itertools::sorted(shown.map(|it| it.path()).filter(|it| it.is_file()));
        let files: Vec<Self> = files.map(Self::File).collect();
        if files.is_empty() { vec![Self::from_argument(argument)] } else { files }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Inline(_) => "text".into(),
        }
    }

    /// The name, safe to print on a terminal.
    pub fn label(&self) -> String {
        self.name().replace(char::is_control, "\u{fffd}")
    }

    /// Shows an error in this input, whose text is `text`.
    pub fn blame(&self, error: &Error, text: Option<&str>) -> Failure {
        diagnostic::show(error, Some(Document { name: &self.label(), text }));
        Failure::Reported(Exit::BadInput)
    }

    /// The text, where the command cannot go on without it.
    pub fn load(&self, source: Source) -> Result<String, Failure> {
        self.read(source).map_err(|error| self.blame(&error, None))
    }

    pub fn read(&self, source: Source) -> Result<String, Error> {
        let name = self.label();
        let bytes = match self {
            Self::Inline(text) => return Ok(text.clone()),
            Self::Stdin => interrupt::while_reading(|| read_capped(io::stdin())),
            Self::File(path) => interrupt::while_reading(|| read_capped(File::open(path)?)),
        };
        let bytes = bytes.map_err(|why| {
            let error = Error::new(source, format!("cannot read {name}: {why}"));
            let flag = if source == Source::Answer { "--answer-text" } else { "--text" };
            match why.kind() {
                io::ErrorKind::NotFound if source != Source::Rules => {
                    error.hint(format!("to give the text itself, use {flag}"))
                }
                _ => error,
            }
        })?;
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Error::new(
                source,
                format!("{name} is larger than {} MiB", MAX_TEXT_BYTES >> 20),
            ));
        }
        String::from_utf8(bytes).map_err(|why| {
            let valid = String::from_utf8_lossy(&why.as_bytes()[..why.utf8_error().valid_up_to()]);
            let mut error = Error::new(source, format!("{name} is not UTF-8 text"));
            error.line = Some(valid.split('\n').count() as u32);
            error.column = valid.rsplit('\n').next().map(|line| line.chars().count() as u32 + 1);
            error.hint("save it again with the encoding UTF-8")
        })
    }
}

/// Reads at most one byte more than is allowed.
fn read_capped(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    reader.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
