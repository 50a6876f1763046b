//! The `kinds` command.

use quandary::{Kind, OptionSpec, kinds};
use serde_json::{Map, Value, json};

use crate::args::{describe, flag_name, flags_of, value_name};
use crate::exit::{Exit, Result};
use crate::output::Output;

const WIDTH: usize = 96;

pub fn print(name: Option<&str>, as_json: bool) -> Result<Exit> {
    let chosen = name.map_or(Ok(kinds()), |name| Kind::named(name).map(std::slice::from_ref))?;
    let mut out = Output::stdout();
    for (number, kind) in chosen.iter().enumerate() {
        if as_json {
            out.json(&to_json(kind))?;
        } else {
            out.write(if number > 0 { "\n" } else { "" })?;
            to_lines(kind).iter().try_for_each(|line| out.line(line.trim_end()))?;
        }
    }
    out.finish().map(|()| Exit::Yes)
}

fn to_json(kind: &Kind) -> Value {
    let options_of = |&verb| (format!("{verb}"), json!(kind.options(verb).collect::<Vec<_>>()));
    let example = kind.example();
    json!({
        "name": kind.name(),
        "family": kind.family(),
        "rules": kind.rules(),
        "puzzle_format": kind.puzzle_format(),
        "answer_format": kind.answer_format(),
        "verbs": kind.verbs().iter().map(|verb| verb.name()).collect::<Vec<_>>(),
        "options": kind.verbs().iter().map(options_of).collect::<Map<_, _>>(),
        "example": { "puzzle": example.puzzle, "options": example.options },
    })
}

fn to_lines(kind: &Kind) -> Vec<String> {
    let verbs: Vec<&str> = kind.verbs().iter().map(|verb| verb.name()).collect();
    let options: Vec<String> = kind.own_options().iter().map(option_line).collect();
    let example = kind.example();
    let mut lines = vec![kind.name().to_owned()];
    for (label, text) in [
        ("rules", kind.rules()),
        ("puzzle", kind.puzzle_format()),
        ("answer", kind.answer_format()),
        ("verbs", &verbs.join(", ")),
        (
            "options",
            &if options.is_empty() { "none of its own".into() } else { options.join("\n") },
        ),
        ("example", &format!("quandary solve {} puzzle.txt{}", kind.name(), flags_of(&example))),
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
