//! What is said of a rule file's kind: its rules, and how its puzzles and answers are written.

use super::heading::Heading;
use super::notation::settings;
use super::syntax::{Force, Form, Layer, Program, Role, Word};
use super::{pencil, syntax};
use crate::framework::About;
use crate::wording::listed;

/// The opening comments of the files that one extends, and then its own.
pub(crate) fn rules_in_words(source: &str) -> String {
    let (bases, _) = syntax::bases(source).unwrap_or_default();
    let sources = bases.iter().map(|base| base.source()).chain([source]);
    itertools::join(sources.map(|source| Heading::of(source).rules), " ").trim().to_owned()
}

pub(super) fn about(name: &str, program: &Program) -> About<String> {
    About {
        name: name.to_owned(),
        rules: rules(program),
        puzzle_format: puzzle_format(program),
        answer_format: answer_format(program),
        example: Heading::of(program.source()).example,
        example_options: &[],
    }
}

/// The rules come from the opening comment or, failing that, from the rules' own words.
fn rules(program: &Program) -> String {
    let comments = rules_in_words(program.source());
    if !Heading::of(program.source()).rules.is_empty() {
        return comments;
    }
    let stated = program.rules.iter().filter(|it| matches!(it.force, Force::Rule | Force::Goal));
    let own = stated.map(|it| it.words.span).filter(|&span| !program.is_inherited(span));
    let words = itertools::join(own.map(|span| program.text(span)), "; ");
    if words.is_empty() && !comments.is_empty() {
        return comments;
    }
    format!("{comments} {words}.").trim_start().to_owned()
}

fn puzzle_format(program: &Program) -> String {
    if program.is_pencil {
        return pencil::puzzle_format(program);
    }
    if program.layers.is_empty() {
        if program.setups.is_empty() {
            return "None is needed.".into();
        }
        let names = settings::settable(program).map(|it| format!("`{}`", program.name(it)));
        return format!(
            "None is needed. Lines such as `name: 1 2 3` may set {}.",
            listed(names, "and")
        );
    }
    let cells = legend(program);
    if program.size.is_some() {
        format!("None is needed. Rows of cells may give a start: {cells}; `.` for none.")
    } else {
        format!("Rows of cells, with spaces between them if any is wide: {cells}; `.` for none.")
    }
}

fn answer_format(program: &Program) -> String {
    if program.is_pencil {
        return pencil::answer_format(program);
    }
    if !program.has(Role::Find) {
        let moves = program.moves.iter().map(|it| format!("`{}`", program.text(it.words.span)));
        let moves = listed(moves, "or");
        return format!("One move a line, with values in place of any braces: {moves}.");
    }
    if program.layers.is_empty() {
        return "A line for each unknown, as in `name[index] = value`.".into();
    }
    let mut format = format!("The grid, filled in: {}.", legend(program));
    if program.variables().any(|(item, it)| it.role == Role::Find && !program.is_on_grid(item)) {
        format += " Then a line for each other unknown, as in `name[index] = value`.";
    }
    format
}

/// What the symbols of the grid stand for.
pub(super) fn legend(program: &Program) -> String {
    itertools::join(program.layers.iter().map(|layer| layer_legend(program, layer)), "; ")
}

fn layer_legend(program: &Program, layer: &Layer) -> String {
    let name = program.text(layer.variable.span);
    if layer.legend.is_empty() {
        let variable = layer.variable.item().and_then(|item| program.variable(item));
        let has_labels = variable.is_some_and(|it| it.values.mentions(Word::Label));
        let symbol = if has_labels { "a number or a letter" } else { "a number" };
        return format!("{symbol} for `{name}`");
    }
    if layer.has_letters {
        let others = layer.legend.iter().map(|(symbol, _)| format!("`{symbol}`"));
        return format!("a letter for `{name}`, or {}", listed(others, "or"));
    }
    let entries = layer.legend.iter().map(|(symbol, value)| {
        let is_true = matches!(value.form, Form::Truth(true));
        let meaning = if is_true { name } else { program.text(value.span) };
        format!("`{symbol}` for {meaning}")
    });
    listed(entries, "or")
}
