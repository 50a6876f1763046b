//! The `kinds` command.

use clap::{Arg, ArgMatches, Command};

use crate::cli::args::{describe, files_of, flag_name, flags_of, switch, value_name};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::kind::Named;
use crate::cli::output::Output;
use crate::{Kind, Monitor, OptionSpec, Verb, kinds};

const WIDTH: usize = 96;

pub fn command() -> Command {
    Command::new("kinds")
        .about("List the kinds of puzzle, with their rules, options and an example")
        .arg(Arg::new("kind").value_name("KIND").help("Show just this kind, or this .rules file"))
        .arg(switch("json", "Print a JSON object for each kind"))
        .arg(
            switch("source", "Print the kind's rule file, as a start for your own")
                .requires("kind")
                .conflicts_with("json"),
        )
        .after_help(
            "Examples:\n  quandary kinds logic-grid\n  quandary kinds sudoku --source > mine.rules",
        )
}

pub fn run(matches: &ArgMatches, _: &Monitor) -> Result<Exit> {
    let chosen = match matches.get_one::<String>("kind") {
        Some(word) => vec![Named::load(word)?],
        None => kinds().iter().map(|kind| Named { kind, name: kind.name().into() }).collect(),
    };
    let mut out = Output::stdout();
    for (number, Named { kind, name }) in chosen.iter().enumerate() {
        if matches.get_flag("source") {
            let written = kinds()
                .iter()
                .filter(|it| it.source().is_some())
                .map(Kind::name)
                .collect::<Vec<_>>()
                .join(", ");
            out.write(kind.source().ok_or_else(|| {
                Failure::usage(
                    format!("`{name}` is not written as a rule file"),
                    format!("these are: {written}"),
                )
            })?)?;
        } else if matches.get_flag("json") {
            out.json(kind)?;
        } else {
            out.write(if number > 0 { "\n" } else { "" })?;
            to_lines(kind, name).iter().try_for_each(|line| out.line(line.trim_end()))?;
        }
    }
    out.finish().map(|()| Exit::Yes)
}

fn to_lines(kind: &Kind, name: &str) -> Vec<String> {
    let verbs: Vec<&str> = kind.verbs().iter().map(|verb| verb.name()).collect();
    let options: Vec<String> = kind.own_options().iter().map(option_line).collect();
    let example = kind.example();
    let mut lines = vec![name.to_owned()];
    for (label, text) in [
        ("rules", kind.rules()),
        ("puzzle", kind.puzzle_format()),
        ("answer", kind.answer_format()),
        ("verbs", &verbs.join(", ")),
        (
            "options",
            &if options.is_empty() { "none of its own".into() } else { options.join("\n") },
        ),
        (
            "example",
            &format!("quandary solve {name}{}{}", files_of(kind, Verb::Solve), flags_of(&example)),
        ),
    ] {
        let label = format!("  {label:9}");
        let layout =
            textwrap::Options::new(WIDTH).initial_indent(&label).subsequent_indent("           ");
        lines.push(textwrap::fill(text, layout));
    }
    lines.extend(
        example.puzzle.iter().flat_map(|text| text.lines()).map(|line| format!("{:13}{line}", "")),
    );
    lines
}

fn option_line(spec: &OptionSpec) -> String {
    let value = value_name(spec).map(|name| format!(" {name}")).unwrap_or_default();
    format!("--{}{value}: {}", flag_name(&spec.name), describe(spec))
}
