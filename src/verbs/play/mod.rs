//! Takes one action, and says what can be done next. The position is all in the work's text.

mod controls;
mod edit;
#[cfg(test)]
mod edit_tests;
mod form;
mod moves;
mod splice;
#[cfg(test)]
mod tests;
mod tools;
mod values;
mod work;

pub(crate) use edit::edit;
pub(crate) use form::edit_form;

use crate::budget::Budget;
use crate::framework::{Puzzle, Turn};
use crate::protocol::{PlayOptions, Reply, Result, Status};
use crate::text::Text;

pub(crate) fn play(
    puzzle: &Puzzle,
    work: Text<'_>,
    action: Option<Text<'_>>,
    options: &PlayOptions,
    budget: &Budget,
) -> Result<Reply> {
    match puzzle {
        Puzzle::Constraint(puzzle) => values::play(&**puzzle, work, action, options, budget),
        Puzzle::Moves(puzzle) => moves::play(&**puzzle, work, action, budget),
        Puzzle::Expression(puzzle) => puzzle.play(work, action, budget),
    }?
    .into_reply(options, budget)
}

impl Turn {
    fn into_reply(self, options: &PlayOptions, budget: &Budget) -> Result<Reply> {
        let Self { mut reply, mut scene, mut controls } = self;
        if options.tools {
            reply.notes = scene.take_notes();
            scene.drawing.cover_places();
        }
        if options.axes {
            scene.number_axes();
        }
        if reply.status == Status::Won {
            reply.actions = Some(vec![]);
            controls.clear();
        }
        Ok(Reply {
            picture: Some(scene.render(options.format, budget)?),
            controls: Some(controls),
            ..reply
        })
    }
}
