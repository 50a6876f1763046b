//! Makes a kind from a rule file.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::heading::Heading;
use super::instance::Instance;
use super::moves::{Guide, PuzzleOfMoves};
use super::syntax::{self, Force, Program, Role, Word};
use super::unknowns::{PuzzleOfUnknowns, Trust};
use super::{generate, link, pencil, play, split, types};
use crate::budget::Budget;
use crate::framework::{About, Family, Kind, Puzzle, Reader};
use crate::protocol::{self, Export, LemmaOptions, OptionSpec, Result, Stop};
use crate::text::{Address, Text};
use crate::wording::listed;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Options {
    /// Sets a `given` of the rules
    pub set: Map<String, Value>,
    /// For `generate`: how many moves the puzzle is to take
    pub distance: Option<usize>,
}

pub(crate) fn compile(name: &str, source: &str, budget: &Budget) -> Result<Kind> {
    let (mut program, mut errors) = Program::parse(source)?;
    errors.extend(types::check(&mut program, budget)?);
    syntax::report(errors)?;
    syntax::report(link::check(&program))?;

    let finds = program.has(Role::Find);
    let mut options = OptionSpec::of::<Options>();
    let is_settable = |item| super::instance::settings::settable(&program).any(|it| it == item);
    let givens = program.variables().filter(|(item, _)| is_settable(*item));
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
    options.extend((!finds).then(|| Guide::option(&program)));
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
    let drafted = program.clone();
    let edited = program.clone();
    let reader: Reader = Box::new(move |text, options, budget| {
        let set = options.get::<Options>()?.set;
        let read = |text: Text<'_>| Instance::read(&program, text, &set, budget);
        let instance = link::read_through(&program, text, read)?;
        Ok(if finds {
            Puzzle::Constraint(Box::new(PuzzleOfUnknowns::new(instance, trust(options)?)))
        } else {
            Puzzle::Moves(Box::new(PuzzleOfMoves {
                instance,
                guide: Guide::picked(&program, options)?,
            }))
        })
    });
    let family = if finds { Family::Constraint } else { Family::Moves };
    let mut kind = Kind::written(about, family, options, reader, source, needs_puzzle);
    let other_names = Heading::of(edited.source()).other_names;
    kind = kind.also_called(other_names.into_iter().map(String::from).collect());
    if !finds {
        kind = kind.exported_to(&[Export::Pddl]);
    }
    if !edited.links.is_empty() {
        let names = edited.links.iter().flat_map(|link| &link.names);
        kind = kind.linked_as(names.filter(|name| !name.contains('/')).cloned().collect());
        kind = kind.exported_to(&[Export::Dimacs, Export::Url]);
    }
    if edited.is_pencil {
        kind = kind.with_settings(super::instance::settings::names(&edited));
        let program = edited.clone();
        kind = kind.split_by(move |text, is_picked| match link::is_address(&program, text) {
            true => Ok(Address::split(text)),
            false => Ok(pencil::split(&program, text, is_picked)),
        });
        kind = kind.edited_by(move |text, options, budget| {
            let set = options.get::<Options>()?.set;
            let read = |text: Text<'_>| pencil::Unfinished::read(&edited, text, &set, budget);
            link::read_through(&edited, text, read)
        });
    } else if !edited.layers.is_empty() {
        let program = edited.clone();
        kind = kind.with_settings(super::instance::settings::names(&program));
        kind = kind.split_by(move |text, is_picked| match link::is_address(&program, text) {
            true => Ok(Address::split(text)),
            false => split::split(&program, text, is_picked),
        });
        kind = kind.edited_by(move |text, options, budget| {
            let set = options.get::<Options>()?.set;
            link::read_through(&edited, text, |text| {
                let instance = match Instance::read_draft(&edited, text, &set, budget) {
                    // A piece that is half painted is not as the file expects.
                    Err(fault @ Stop::Error(_)) => {
                        Instance::read_unchecked(&edited, text, &set, budget).map_err(|_| fault)?
                    }
                    outcome => outcome?.0,
                };
                play::grid_editor(&instance, text, budget)
            })
        });
    } else if !edited.setups.is_empty() {
        kind = kind.split_by(move |text, _| Ok(split::split_settings(&edited, text)));
    }
    Ok(match refusal {
        Some(why) => kind.never_drafted(why),
        None => kind
            .sized_as(generate::size_help(&drafted))
            .drafted_by(move |order| {
                generate::draft(&drafted, &example, trust(order.options)?, order)
            })
            .set_on_board(finds)
            .with_patterns(patterns),
    })
}

/// The opening comments of the files that one extends, and then its own.
pub(crate) fn rules_in_words(source: &str) -> String {
    let (bases, _) = syntax::bases(source).unwrap_or_default();
    let sources = bases.iter().map(|base| base.source()).chain([source]);
    itertools::join(sources.map(|source| Heading::of(source).rules), " ").trim().to_owned()
}

/// The rules come from the opening comment or, failing that, from the rules' own words.
pub(super) fn about(name: &str, program: &Program) -> About<String> {
    let Heading { rules: own_rules, example, .. } = Heading::of(program.source());
    let mut rules = rules_in_words(program.source());
    if own_rules.is_empty() {
        let stated =
            program.rules.iter().filter(|it| matches!(it.force, Force::Rule | Force::Goal));
        let own = stated.map(|it| it.words.span).filter(|&span| !program.is_inherited(span));
        let words = itertools::join(own.map(|span| program.text(span)), "; ");
        if rules.is_empty() || !words.is_empty() {
            rules = format!("{rules} {words}.").trim_start().to_owned();
        }
    }
    let (puzzle_format, answer_format) = match program.is_pencil {
        true => (pencil::puzzle_format(program), pencil::answer_format(program)),
        false => formats(program),
    };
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
        ([], _) if !program.setups.is_empty() => {
            let names = super::instance::settings::settable(program)
                .map(|it| format!("`{}`", program.name(it)));
            format!("None is needed. Lines such as `name: 1 2 3` may set {}.", listed(names, "and"))
        }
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
        legend if layer.has_letters => {
            let others = legend.iter().map(|(symbol, _)| format!("`{symbol}`"));
            format!(
                "a letter for `{}`, or {}",
                program.text(layer.variable.span),
                listed(others, "or")
            )
        }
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
