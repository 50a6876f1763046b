//! A Markdown page with a picture of each kind's example.

use std::path::Path;

use itertools::Itertools;

use crate::catalogue::{Entry, by_genre};
use crate::cli::exit::{Failure, Result};
use crate::cli::output::{Output, make_folder};
use crate::wording::capitalised;
use crate::{Family, Kind, Verb, run};

const OPENING: &str = "\
`quandary kinds --gallery FOLDER` made this page. Each picture shows a kind's example: with its answer or,
for a move puzzle, at its start. `quandary kinds KIND` gives the example's text, and `--source` the rule file.";

/// In pixels.
const PICTURE_WIDTH: usize = 220;

/// Writes `README.md` and an SVG file for each kind.
pub fn write(entries: &[&Entry], folder: &Path) -> Result<()> {
    let save = |name: &str, text: &str| Output::open(Some(&folder.join(name)), &[])?.whole(text);
    make_folder(folder)?;
    for entry in entries {
        save(&format!("{}.svg", entry.name()), &picture(entry.kind())?)?;
    }
    save("README.md", &page(entries))
}

fn picture(kind: &Kind) -> Result<String> {
    let mut request = kind.example().option("format", "svg");
    request.verb = Verb::Draw;
    let reply = run(&request.option("solved", kind.family() != Family::Moves));
    let fault = || Failure::usage(format!("{} is not drawn", kind.name()), reply.summary.clone());
    reply.picture.clone().ok_or_else(fault)
}

fn page(entries: &[&Entry]) -> String {
    let mut contents = vec![];
    let mut sections = vec![];
    for (genre, own) in by_genre(entries) {
        let heading = capitalised(genre.name());
        contents.push(format!("- [{heading}](#{}): {} kinds", genre.name(), own.len()));
        let rows = own.iter().map(|entry| row(entry.kind())).join("\n");
        sections.push(format!("## {heading}\n\n| Example | Kind |\n|---|---|\n{rows}"));
    }
    format!("# Gallery\n\n{OPENING}\n\n{}\n\n{}\n", contents.join("\n"), sections.join("\n\n"))
}

fn row(kind: &Kind) -> String {
    let name = kind.name();
    let mut about = format!("**{name}**");
    if !kind.other_names().is_empty() {
        about += &format!(" ({})", kind.other_names().join(", "));
    }
    about += &format!("<br>{}", kind.rules());
    if let Some(link) = kind.link_names().first() {
        about += &format!("<br>On puzz.link: `{link}`");
    }
    let image = format!(r#"<img src="{name}.svg" width="{PICTURE_WIDTH}" alt="{name}">"#);
    format!("| {image} | {} |", about.replace('|', r"\|"))
}
