//! Chooses the format of a picture or a walk-through, and writes it out.

use std::io::{IsTerminal, stdout};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::Request;
use crate::cli::args::{Format, Job, extension};
use crate::cli::destination::Destination;
use crate::cli::exit::{Failure, Result};
use crate::cli::output::Output;

const BINARY: [&str; 2] = ["png", "pdf"];
pub const DOCUMENTS: [&str; 2] = ["html", "pdf"];

/// The format that was asked for, or else the one that suits where the picture goes.
pub fn format(job: &Job, is_folder: bool, is_many: bool) -> Result<String> {
    let file = job.output.as_deref();
    let format = match job.request.options.get("format").and_then(|it| it.as_str()) {
        Some(asked) => asked.to_ascii_lowercase(),
        None if is_folder || job.format == Format::Json => "svg".into(),
        None => format_for(file)?,
    };
    let is_bare = job.format != Format::Json && file.is_none() && BINARY.contains(&format.as_str());
    if is_bare && (stdout().is_terminal() || is_many) {
        return Err(Failure::usage(
            format!("a {format} picture needs a file of its own"),
            "give -o",
        ));
    }
    Ok(format)
}

/// The format that suits a file, or else standard output.
fn format_for(file: Option<&Path>) -> Result<String> {
    let Some(file) = file else {
        let has_colours = AutoStream::choice(&stdout()) != ColorChoice::Never;
        return Ok(if has_colours { "ansi".into() } else { "text".into() });
    };
    match extension(file).as_str() {
        "txt" => Ok("text".into()),
        known @ ("svg" | "png" | "pdf") => Ok(known.into()),
        _ => Err(Failure::usage(
            "the picture's format is not known",
            "end its name in .svg, .png, .pdf or .txt, or give --format",
        )),
    }
}

/// The format of a walk-through, if an option or the name of the file asks for one.
pub fn document_format(job: &Job, is_many: bool) -> Result<Option<String>> {
    let asked = job.request.options.get("format").and_then(|it| it.as_str());
    let asked = asked.map(str::to_ascii_lowercase);
    if job.format == Format::Json {
        return Ok(asked);
    }
    let named = match Destination::of(job, false) {
        Destination::Together(Some(file)) => Some(extension(file)),
        _ => None,
    };
    let named = named.filter(|it| DOCUMENTS.contains(&it.as_str()));
    let is_folder = matches!(Destination::of(job, is_many), Destination::Folder(_));
    if is_many && (named.is_some() || asked.is_some() && !is_folder) {
        return Err(Failure::usage(
            "each walk-through needs a file of its own",
            "give -o a folder, with --format pdf or --format html",
        ));
    }
    if asked.as_deref() == Some("pdf") && job.output.is_none() && stdout().is_terminal() {
        return Err(Failure::usage("a PDF needs a file of its own", "give -o"));
    }
    Ok(asked.or(named))
}

pub fn write(request: &Request, picture: &str, out: &mut Output) -> Result<()> {
    if BINARY.iter().any(|format| request.options.get("format").is_some_and(|it| it == format)) {
        out.bytes(&BASE64_STANDARD.decode(picture).expect("the library writes base64"))
    } else {
        out.line(picture)
    }
}
