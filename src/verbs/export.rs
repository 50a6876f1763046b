//! Writes a puzzle for another tool.

use crate::budget::Budget;
use crate::constraint;
use crate::framework::{Exported, Kind, Puzzle};
use crate::protocol::{Error, Export, ExportOptions, Reply, Result, Source, Status, caveat};
use crate::wording::listed;

pub(crate) fn export(
    kind: &Kind,
    puzzle: &Puzzle,
    options: &ExportOptions,
    budget: &Budget,
) -> Result<Reply> {
    let to = options.to.unwrap_or(kind.exports()[0]);
    let hint = format!("it can be exported to {}", listed(kind.exports(), "and"));
    let refuse = |why: &str| {
        Error::new(Source::Option, format!("`{}` cannot be exported to {to}{why}", kind.name()))
    };
    let text = match puzzle {
        Puzzle::Constraint(puzzle) if to == Export::Dimacs => {
            if let Some(rule) = puzzle.unstated_rule() {
                return Err(refuse(&format!(" with {rule}, which is no clause")).into());
            }
            let name = |unknown, value, holds| puzzle.fact_in_notation(unknown, value, holds);
            let model = puzzle.model(budget)?;
            let mut reply =
                model.conclude(|model| constraint::dimacs(model, name).map(exported))?;
            if let (Some(text), Some(caveat)) = (&mut reply.text, caveat(&reply.assumes)) {
                text.insert_str(0, &format!("c {caveat}\n"));
            }
            return Ok(reply);
        }
        Puzzle::Constraint(puzzle) => {
            let Exported { text, loss } =
                puzzle.export(to)?.ok_or_else(|| refuse("").hint(&hint))?;
            return Ok(Reply { summary: loss, ..exported(text) });
        }
        Puzzle::Moves(puzzle) if to == Export::Pddl => {
            let parts = puzzle.pddl(budget)?.ok_or_else(|| refuse("").hint(&hint))?;
            options.part.map_or_else(|| parts.join("\n"), |part| parts[part as usize].clone())
        }
        _ => return Err(refuse("").hint(hint).into()),
    };
    Ok(exported(text))
}

fn exported(mut text: String) -> Reply {
    text.truncate(text.trim_end().len());
    Reply { text: Some(text), ..Reply::new(Status::Exported, "") }
}
