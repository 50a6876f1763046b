//! What is said of a rule file's kind: its rules, and how its puzzles and answers are written.

use super::heading::Heading;
use super::notation::settings;
use super::syntax::{Force, Program, Role, Word};
use super::{pencil, syntax};
use crate::framework::About;
use crate::wording::listed;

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
            let names = settings::settable(program).map(|it| format!("`{}`", program.name(it)));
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
