//! Shell completions and man pages, made from the grammar.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::{Flags, value};
use super::exit::{Exit, Failure, Result};
use super::output::{Output, make_folder};
use crate::{Kind, Monitor, Verb, kinds};

pub fn completions_command() -> Command {
    Command::new("completions")
        .about("Print a shell's script for completing commands, kinds and flags")
        .arg(
            Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell)),
        )
        .after_help("Example:\n  source <(quandary completions bash)")
}

pub fn completions(matches: &ArgMatches, _: &Monitor) -> Result<Exit> {
    let names: Vec<&str> = kinds().iter().map(Kind::name).collect();
    let with_kinds = |verb: Command| {
        verb.mut_args(|arg| {
            if arg.get_id() == "kind" { arg.value_parser(names.clone()) } else { arg.hide(false) }
        })
    };
    let mut command = super::command(Flags::OfAll);
    for verb in Verb::ALL {
        command = command.mut_subcommand(verb.name(), with_kinds);
    }
    let mut script = vec![];
    clap_complete::generate(
        value::<Shell>(matches, "shell"),
        &mut command,
        "quandary",
        &mut script,
    );
    Output::stdout().whole(script).map(|()| Exit::Yes)
}

pub fn man_command() -> Command {
    let folder = Arg::new("output").short('o').long("output").value_name("FOLDER");
    Command::new("man")
        .about("Print the man page")
        .arg(
            folder
                .value_parser(value_parser!(PathBuf))
                .help("Write it to this folder, with a page for each command"),
        )
        .after_help("Example:\n  quandary man -o ~/.local/share/man/man1")
}

pub fn man(matches: &ArgMatches, _: &Monitor) -> Result<Exit> {
    let mut command = super::command(Flags::OfAll).disable_help_subcommand(true);
    let folder = matches.get_one::<PathBuf>("output");
    if let Some(folder) = folder {
        make_folder(folder)?;
    }
    command.build();
    let mut waiting = vec![&command];
    while let Some(command) = waiting.pop() {
        let page = Man::new(command.clone());
        let mut text = vec![];
        page.render(&mut text).map_err(|why| Failure::writing("the page", &why))?;
        Output::open(folder.map(|it| it.join(page.get_filename())).as_deref(), &[])?.whole(text)?;
        if folder.is_some() {
            waiting.extend(command.get_subcommands());
        }
    }
    Ok(Exit::Yes)
}
