//! Makes a kind from a rule file.

use std::sync::Arc;

use itertools::Itertools;

use super::about::about;
use super::heading::Heading;
use super::instance::Instance;
use super::moves::{Guide, PuzzleOfMoves};
use super::notation::{parts, settings, split};
use super::options::Options;
use super::syntax::{Program, Role, Variable};
use super::unknowns::{PuzzleOfUnknowns, Trust};
use super::{generate, link, play, syntax, types};
use crate::budget::Budget;
use crate::framework::{Family, Kind, Puzzle, Reader};
use crate::protocol;
use crate::protocol::{Export, LemmaOptions, OptionSpec, Result, Stop};
use crate::text::{Address, Text};
use crate::wording::listed;

pub(crate) fn compile(name: &str, source: &str, budget: &Budget) -> Result<Kind> {
    let (mut program, mut errors) = Program::parse(source)?;
    errors.extend(types::check(&mut program, budget)?);
    syntax::report(errors)?;
    syntax::report(link::check(&program))?;
    let program = Arc::new(program);

    let is_shipped = name != Kind::RULES;
    let about = about(name, &program);
    let example = about.example.clone();
    let family = if program.has(Role::Find) { Family::Constraint } else { Family::Moves };
    let has_board = !program.layers.is_empty() || program.is_pencil;
    let needs_puzzle = has_board && program.size.is_none() || program.has_regions();
    let reader = reader(program.clone(), is_shipped);
    let other_names = Heading::of(program.source()).other_names;

    let kind = Kind::written(about, family, options(&program), reader, source, needs_puzzle)
        .also_called(other_names.into_iter().map(String::from).collect());
    let kind = with_exports(kind, &program);
    let kind = with_splitter(kind, program.clone());
    let kind = with_editor(kind, program.clone());
    Ok(with_generator(kind, program, example, is_shipped))
}

fn options(program: &Program) -> Vec<OptionSpec> {
    let [mut set, distance] =
        OptionSpec::of::<Options>().try_into().expect("the struct has two options");
    let givens = program.variables().filter(|(item, _)| settings::settable(program).contains(item));
    let declaration = |(item, given): (usize, &Variable)| {
        let end = given.initial.as_ref().unwrap_or(&given.values).span;
        format!("`{}`", program.text(program.items[item].name.to(end)))
    };
    let declarations = givens.map(declaration).collect_vec();
    if declarations.is_empty() {
        set.help += ", which have none";
    } else {
        set.help += &format!(": {}", listed(declarations, "or"));
    }
    if program.has(Role::Find) {
        vec![set]
    } else if generate::refusal(program).is_some() {
        vec![set, Guide::option(program)]
    } else {
        vec![set, distance, Guide::option(program)]
    }
}

fn trust(is_shipped: bool, options: &protocol::Options) -> Result<Trust> {
    let LemmaOptions { trust_lemmas, .. } = options.get()?;
    Ok(if is_shipped {
        Trust::Shipped
    } else if trust_lemmas {
        Trust::User
    } else {
        Trust::Nobody
    })
}

fn reader(program: Arc<Program>, is_shipped: bool) -> Reader {
    Box::new(move |text, options, budget| {
        let set = options.get::<Options>()?.set;
        let read = |text: Text<'_>| Instance::read(&program, text, &set, budget);
        let instance = link::read_through(&program, text, read)?;
        if program.has(Role::Find) {
            let trust = trust(is_shipped, options)?;
            Ok(Puzzle::Constraint(Box::new(PuzzleOfUnknowns::new(instance, trust))))
        } else {
            let guide = Guide::picked(&program, options)?;
            Ok(Puzzle::Moves(Box::new(PuzzleOfMoves { instance, guide })))
        }
    })
}

fn with_exports(mut kind: Kind, program: &Program) -> Kind {
    if !program.has(Role::Find) {
        kind = kind.exported_to(&[Export::Pddl]);
    }
    if !program.links.is_empty() {
        let names = program.links.iter().flat_map(|link| &link.names);
        kind = kind.linked_as(names.filter(|name| !name.contains('/')).cloned().collect());
        kind = kind.exported_to(&[Export::Dimacs, Export::Url]);
    }
    kind
}

/// Lets the kind find its puzzles in a text of many.
fn with_splitter(kind: Kind, program: Arc<Program>) -> Kind {
    if program.is_pencil || !program.layers.is_empty() {
        kind.with_settings(settings::names(&program)).split_by(move |text, is_picked| {
            if link::is_address(&program, text) {
                Ok(Address::split(text))
            } else if program.is_pencil {
                Ok(parts::split(&program, text, is_picked))
            } else {
                split::split(&program, text, is_picked)
            }
        })
    } else if !program.setups.is_empty() {
        kind.split_by(move |text, _| Ok(split::split_settings(&program, text)))
    } else {
        kind
    }
}

/// Lets a setter work on the board.
fn with_editor(kind: Kind, program: Arc<Program>) -> Kind {
    if program.is_pencil {
        kind.edited_by(move |text, options, budget| {
            let set = options.get::<Options>()?.set;
            let read = |text: Text<'_>| play::Unfinished::read(&program, text, &set, budget);
            link::read_through(&program, text, read)
        })
    } else if !program.layers.is_empty() {
        kind.edited_by(move |text, options, budget| {
            let set = options.get::<Options>()?.set;
            link::read_through(&program, text, |text| {
                let instance = match Instance::read_draft(&program, text, &set, budget) {
                    // A piece that is half painted is not as the file expects.
                    Err(fault @ Stop::Error(_)) => {
                        Instance::read_unchecked(&program, text, &set, budget).map_err(|_| fault)?
                    }
                    Err(limit) => return Err(limit),
                    Ok((instance, _)) => instance,
                };
                play::grid_editor(&instance, text, budget)
            })
        })
    } else {
        kind
    }
}

fn with_generator(kind: Kind, program: Arc<Program>, example: String, is_shipped: bool) -> Kind {
    if let Some(why) = generate::refusal(&program) {
        return kind.never_drafted(why);
    }
    let patterns = program.rules.iter().filter_map(|rule| rule.name.clone()).collect();
    let has_unknowns = program.has(Role::Find);
    kind.sized_as(generate::size_help(&program))
        .drafted_by(move |order| {
            generate::draft(&program, &example, trust(is_shipped, order.options)?, order)
        })
        .set_on_board(has_unknowns)
        .with_patterns(patterns)
}
