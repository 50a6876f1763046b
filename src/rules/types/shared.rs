//! Finds the statements that come out the same for every puzzle of one size and one setting.

use crate::board::SpotKind;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::rules::syntax::{Clause, Declared, Expr, Form, Geometry, Meaning, Program, Word};

use super::sources::is_data;

pub(super) fn work_out(program: &mut Program, budget: &Budget) -> Result<()> {
    // By item, whether it differs from puzzle to puzzle.
    let mut varies: Vec<bool> =
        (0..program.items.len()).map(|item| is_data(program, item)).collect();
    loop {
        let before = varies.clone();
        for (number, item) in program.items.iter().enumerate() {
            budget.spend(8)?;
            varies[number] |= match &item.form {
                Declared::Type(body) | Declared::Let(_, body) => reads_puzzle(body, &varies),
                // What makes borders a division goes to the propagator of groups.
                Declared::Variable(it) => {
                    it.is_division
                        || it.indices.iter().chain([&it.values]).any(|it| reads_puzzle(it, &varies))
                }
            };
        }
        if varies == before {
            break;
        }
    }
    for rule in &mut program.rules {
        let mut parts = rule.clauses.iter().map(Clause::expr).chain([&rule.body]);
        rule.sources.is_shared = !parts.any(|it| reads_puzzle(it, &varies));
    }
    Ok(())
}

fn reads_puzzle(expr: &Expr, varies: &[bool]) -> bool {
    let reads_itself = match &expr.form {
        Form::Name(Meaning::Item(item)) => varies[*item],
        Form::Name(Meaning::Word(word)) => is_of_one_puzzle(*word),
        Form::Each(_, clauses) => clauses.iter().any(|it| reads_puzzle(it.expr(), varies)),
        _ => false,
    };
    reads_itself || expr.parts().into_iter().any(|part| reads_puzzle(part, varies))
}

/// Regions and labels are the puzzle's own, and so are the numbers of shapes. All that is demanded of groups
/// goes to one propagator, and routes bring a hunch, so those cannot be shared either.
fn is_of_one_puzzle(word: Word) -> bool {
    use Word::*;
    match word {
        Label | Shape | Shapes | Group | Joins => true,
        Spots(kind) => kind == SpotKind::Region,
        Geometry(geometry) => geometry == self::Geometry::Region,
        All | Any | Count | Sum | Product | Min | Max | Distinct | Streak | Runs => false,
        First | Last | Before | Abs | Sqrt | Bool | Dir | Division | Margin => false,
        Width | Height | Rows | Columns | Boxes | Windows | Parts | Pieces => false,
        Until | RunsAround | Inside | Connectivity(_) => false,
    }
}
