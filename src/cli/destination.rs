//! Where the results of some puzzles go.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::Verb;
use crate::cli::args::{Format, Job, extension};
use crate::cli::exit::{Failure, Result};
use crate::cli::input::Input;
use crate::cli::picture::DOCUMENTS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination<'j> {
    /// One after another, in a file or on standard output.
    Together(Option<&'j Path>),
    /// A page each.
    Pdf(&'j Path),
    /// A file each.
    Folder(&'j Path),
}

impl<'j> Destination<'j> {
    /// `is_many` says whether the job has more than one puzzle.
    pub fn of(job: &'j Job, is_many: bool) -> Self {
        let Some(path) = job.output.as_deref() else { return Self::Together(None) };
        let format = job.request.options.get("format").and_then(|it| it.as_str());
        let is_picture = job.request.verb == Verb::Draw && job.format == Format::Plain;
        let is_pdf =
            extension(path) == "pdf" && format.is_none_or(|it| it.eq_ignore_ascii_case("pdf"));
        // Many answers to one file of puzzles make one file, which `check` reads back.
        let needs_files = job.inputs.len() > 1
            || path.extension().is_none()
            || is_picture
            || job.request.verb == Verb::Export;
        if path.is_dir() || path.to_string_lossy().ends_with(['/', MAIN_SEPARATOR]) {
            Self::Folder(path)
        } else if is_many && is_picture && is_pdf {
            Self::Pdf(path)
        } else if is_many && needs_files {
            Self::Folder(path)
        } else {
            Self::Together(Some(path))
        }
    }
}

/// The file for the result of an input or, if it has many puzzles, of one of those.
pub fn file_in(folder: &Path, job: &Job, input: &Input, number: Option<usize>) -> PathBuf {
    let mut name: OsString =
        input.path().and_then(Path::file_name).map_or(input.name().into(), ToOwned::to_owned);
    if let Some(number) = number {
        name.push(format!(".{number}"));
    }
    name.push(format!(".{}", ending(job)));
    folder.join(name)
}

/// Fails if two inputs have one name.
pub fn check_names(folder: &Path, job: &Job) -> Result<()> {
    let mut taken = HashSet::new();
    job.inputs.iter().try_for_each(|input| claim(&mut taken, &file_in(folder, job, input, None)))
}

/// Fails if a file is already `taken` for another result.
pub fn claim(taken: &mut HashSet<PathBuf>, path: &Path) -> Result<()> {
    if taken.insert(path.into()) {
        return Ok(());
    }
    let message = format!("two puzzles would both be written to {}", path.display());
    Err(Failure::usage(message, "rename one, or solve them in separate runs"))
}

/// How the name of a result's file ends.
fn ending(job: &Job) -> &str {
    let option = |name| job.request.options.get(name).and_then(|it| it.as_str());
    if job.format == Format::Json {
        return "json";
    }
    match job.request.verb {
        Verb::Draw => {
            option("format").filter(|it| ["svg", "png", "pdf"].contains(it)).unwrap_or("txt")
        }
        Verb::Explain => option("format").filter(|it| DOCUMENTS.contains(it)).unwrap_or("answer"),
        Verb::Export => {
            option("to").filter(|it| it.chars().all(char::is_alphabetic)).unwrap_or("export")
        }
        _ => "answer",
    }
}
