//! Makes a kind from a rule file.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::finds::{Finds, Trust};
use super::instance::Instance;
use super::moves::Moves;
use super::syntax::{self, Force, Program, Role, Word};
use super::{generate, pencil, play, split, types};
use crate::budget::Budget;
use crate::kinds::{About, Family, Kind, Puzzle, Reader};
use crate::protocol::{self, LemmaOptions, OptionSpec, Result};
use crate::wording::listed;

/// In a file's opening comment, the lines below this are an example.
const EXAMPLE_HEADING: &str = "Example:";

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Options {
    /// Sets a `given` of the rules
    pub set: Map<String, Value>,
    /// For `generate`: how many moves from the goal to scramble
    pub distance: Option<usize>,
}

pub(crate) fn compile(name: &str, source: &str, budget: &Budget) -> Result<Kind> {
    let (mut program, mut errors) = Program::parse(source)?;
    errors.extend(types::check(&mut program, budget)?);
    syntax::report(errors)?;

    let finds = program.has(Role::Find);
    let mut options = OptionSpec::of::<Options>();
    let givens = program
        .variables()
        .filter(|(item, it)| it.role == Role::Given && !program.is_on_grid(*item));
    let declaration = |(item, it): (usize, &syntax::Variable)| {
        format!(
            "`{}`",
            program
                .text(program.items[item].name.to(it.initial.as_ref().unwrap_or(&it.values).span))
        )
    };
    match givens.map(declaration).collect::<Vec<_>>() {
        none if none.is_empty() => options[0].help += ", which have none",
        givens => options[0].help += &format!(": {}", listed(givens, "or")),
    }
    let about = about(name, &program);
    let has_board = !program.layers.is_empty() || program.is_pencil;
    let needs_puzzle = has_board && program.size.is_none() || program.has_regions();
    let refusal = generate::refusal(&program);
    let example = about.example.clone();
    options.truncate(if refusal.is_none() && !finds { 2 } else { 1 });
    let is_shipped = name != Kind::RULES;
    let trust = move |options: &protocol::Options| -> Result<Trust> {
        Ok(match options.get::<LemmaOptions>()?.trust_lemmas {
            _ if is_shipped => Trust::Shipped,
            true => Trust::User,
            false => Trust::Nobody,
        })
    };
    let patterns = program.rules.iter().filter_map(|rule| rule.name.clone()).collect();
    let program = Arc::new(program);
    let (drafted, edited) = (program.clone(), program.clone());
    let reader: Reader = Box::new(move |text, options, budget| {
        let instance = Instance::read(&program, text, &options.get::<Options>()?.set, budget)?;
        Ok(if finds {
            Puzzle::Constraint(Box::new(Finds::new(instance, trust(options)?)))
        } else {
            Puzzle::Moves(Box::new(Moves(instance)))
        })
    });
    let family = if finds { Family::Constraint } else { Family::Moves };
    let mut kind = Kind::written(about, family, options, reader, source, needs_puzzle);
    if edited.is_pencil {
        kind = kind.with_settings(super::instance::settings::names(&edited));
        kind = kind.split_by(move |text, is_picked| Ok(pencil::split(&edited, text, is_picked)));
    } else if !edited.layers.is_empty() {
        let program = edited.clone();
        kind = kind.with_settings(super::instance::settings::names(&program));
        kind = kind.split_by(move |text, is_picked| split::split(&program, text, is_picked));
        kind = kind.edited_by(move |text, options, budget| {
            let set = options.get::<Options>()?.set;
            let (instance, _) = Instance::read_draft(&edited, text, &set, budget)?;
            play::stencil(&instance, text, budget)
        });
    }
    Ok(match refusal {
        Some(why) => kind.never_drafted(why),
        None => kind
            .drafted_by(move |order| {
                generate::draft(&drafted, &example, trust(order.options)?, order)
            })
            .set_on_board(finds)
            .with_patterns(patterns),
    })
}

/// The rules come from the opening comment or, failing that, from the rules' own words.
pub(super) fn about(name: &str, program: &Program) -> About<String> {
    let lines = program
        .source()
        .lines()
        .skip_while(|it| it.trim().is_empty())
        .map_while(|it| it.strip_prefix('#'));
    let comment: Vec<&str> = lines.map(|it| it.strip_prefix(' ').unwrap_or(it)).collect();
    let (prose, example) = comment.split_at(
        comment.iter().position(|it| it.trim() == EXAMPLE_HEADING).unwrap_or(comment.len()),
    );
    let mut rules = itertools::join(prose.iter().flat_map(|it| it.split_whitespace()), " ");
    if rules.is_empty() {
        let stated =
            program.rules.iter().filter(|it| matches!(it.force, Force::Rule | Force::Goal));
        rules = itertools::join(stated.map(|it| program.text(it.words.span)), "; ") + ".";
    }
    let (puzzle_format, answer_format) = match program.is_pencil {
        true => (pencil::puzzle_format(program), pencil::answer_format(program)),
        false => formats(program),
    };
    let example = example.get(1..).unwrap_or_default().join("\n");
    About {
        name: name.to_owned(),
        rules,
        puzzle_format,
        answer_format,
        example,
        example_options: &[],
    }
}

/// How a puzzle and an answer are written, for a file that has one grid or none.
fn formats(program: &Program) -> (String, String) {
    let cells = legend(program);
    let puzzle_format = match (&program.layers[..], &program.size) {
        ([], _) => "None is needed.".into(),
        (_, None) => format!(
            "Rows of cells, with spaces between them if any is wide: {cells}; `.` for none."
        ),
        (_, Some(_)) => {
            format!("None is needed. Rows of cells may give a start: {cells}; `.` for none.")
        }
    };
    let has_lines =
        program.variables().any(|(item, it)| it.role == Role::Find && !program.is_on_grid(item));
    let answer_format = match (program.has(Role::Find), program.layers.is_empty(), has_lines) {
        (false, ..) => format!(
            "One move a line, with values in place of any braces: {}.",
            listed(
                program.moves.iter().map(|it| format!("`{}`", program.text(it.words.span))),
                "or"
            )
        ),
        (true, true, _) => "A line for each unknown, as in `name[index] = value`.".into(),
        (true, false, false) => format!("The grid, filled in: {cells}."),
        (true, false, true) => format!(
            "The grid, filled in: {cells}. Then a line for each other unknown, as in `name[index] = value`."
        ),
    };
    (puzzle_format, answer_format)
}

/// What the symbols of the grid stand for.
pub(super) fn legend(program: &Program) -> String {
    let layer = |layer: &syntax::Layer| match &layer.legend[..] {
        [] if layer
            .variable
            .item()
            .and_then(|it| program.variable(it))
            .is_some_and(|it| it.values.mentions(Word::Label)) =>
        {
            format!("a number or a letter for `{}`", program.text(layer.variable.span))
        }
        [] => format!("a number for `{}`", program.text(layer.variable.span)),
        legend => listed(
            legend.iter().map(|(symbol, value)| match program.text(value.span) {
                "true" => format!("`{symbol}` for {}", program.text(layer.variable.span)),
                value => format!("`{symbol}` for {value}"),
            }),
            "or",
        ),
    };
    itertools::join(program.layers.iter().map(layer), "; ")
}
