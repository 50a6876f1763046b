//! Chooses a picture's format, and writes it out.

use std::io::{IsTerminal, stdout};

use anstream::{AutoStream, ColorChoice};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::Request;
use crate::cli::args::{Format, Job, extension};
use crate::cli::exit::{Failure, Result};
use crate::cli::output::Output;

const BINARY: [&str; 2] = ["png", "pdf"];

/// The format that was asked for, or else the one that suits where the picture goes.
pub fn format(job: &Job, is_folder: bool, is_many: bool) -> Result<String> {
    let file = job.output.as_deref();
    let format = match (job.request.options.get("format").and_then(|it| it.as_str()), file) {
        (Some(asked), _) => asked.to_ascii_lowercase(),
        _ if is_folder || job.format == Format::Json => "svg".into(),
        (None, Some(file)) => match extension(file).as_str() {
            "txt" => "text".into(),
            known @ ("svg" | "png" | "pdf") => known.into(),
            _ => {
                return Err(Failure::usage(
                    "the picture's format is not known",
                    "end its name in .svg, .png, .pdf or .txt, or give --format",
                ));
            }
        },
        (None, None) if AutoStream::choice(&stdout()) == ColorChoice::Never => "text".into(),
        (None, None) => "ansi".into(),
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

pub fn write(request: &Request, picture: &str, out: &mut Output) -> Result<()> {
    if BINARY.iter().any(|format| request.options.get("format").is_some_and(|it| it == format)) {
        out.bytes(&BASE64_STANDARD.decode(picture).expect("the library writes base64"))
    } else {
        out.line(picture)
    }
}
