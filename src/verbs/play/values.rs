//! Plays a constraint puzzle. The work is statements, a line each. So is an action, or else tools' strokes.

use itertools::Itertools;

use super::controls;
use super::tools::Toolbox;
use super::work::Work;
use crate::budget::Budget;
use crate::framework::{ConstraintPuzzle, Field, Pick, Turn};
use crate::picture::DOT;
use crate::protocol::{PlayOptions, Reply, Result, Source, Status};
use crate::text::Text;

/// With its controls, in the reply too.
const BYTES_PER_PICK: usize = 1024;

/// With no more values than these, each pencil mark has a room of its own in the cell.
const MOST_IN_KEYPAD: usize = 16;

/// With so many rooms, a lone pencil mark does not look like a value.
const FEWEST_ROOMS: usize = 5;

pub(super) fn play(
    puzzle: &dyn ConstraintPuzzle,
    work: Text<'_>,
    action: Option<Text<'_>>,
    options: &PlayOptions,
    budget: &Budget,
) -> Result<Turn> {
    let mut work = Work::read(puzzle, work, budget)?;
    let fields = puzzle.fields(budget)?;
    let mut lease = budget.lease();
    lease.grow(fields.iter().map(|it| it.picks.len()).sum::<usize>() * BYTES_PER_PICK)?;
    let toolbox = Toolbox::new(&fields);
    for line in action.iter().flat_map(|text| text.lines().map(|line| text.narrow(line.trim()))) {
        budget.spend(fields.len())?;
        toolbox.take(line, &mut work)?;
    }
    budget.poll()?;

    let (mut scene, answer) = puzzle.filled(work.marks(), budget)?;
    let answer_text = answer.as_deref().map(|it| Text::whole(it, Source::Answer));
    let faults = answer_text.map(|it| puzzle.check(it, budget)).transpose()?;
    if faults.as_ref().is_some_and(Vec::is_empty) {
        if options.tools {
            // The crosses have done their job.
            scene = puzzle.scene(answer_text, budget)?;
        }
        let won = Reply::new(Status::Won, "every rule holds");
        let reply = Reply { work: answer.clone(), answer, ..won };
        return Ok(Turn { reply, scene, controls: vec![] });
    }

    budget.look()?;
    scene.pencil(&fields.iter().filter_map(|field| small_words(field, &work)).collect_vec());
    // Ticks alone fill a logic grid, whose crosses need not be made.
    let is_full = fields.iter().all(|it| work.chosen(it).is_some()) || work.has_all_values();
    let reasons = if is_full { faults } else { None };
    let first = reasons.as_deref().and_then(<[_]>::first);
    let summary = first.map_or(String::new(), |it| it.text.clone());
    let reply = Reply { work: Some(work.write()), reasons, ..Reply::new(Status::Playing, summary) };
    if options.tools {
        let reply = Reply { tools: toolbox.into_tools(&work), ..reply };
        return Ok(Turn { reply, scene, controls: vec![] });
    }
    let controls = controls::of(&fields, &work, budget)?;
    let actions = Some(controls.iter().map(|it| it.action.clone()).unique().collect());
    Ok(Turn { reply: Reply { actions, ..reply }, scene, controls })
}

/// A field's place, and what is to be pencilled in there.
fn small_words(field: &Field, work: &Work<'_>) -> Option<(String, Vec<String>)> {
    let words = match work.chosen(field) {
        // A dot in the corner leaves the middle to whatever the cell shows.
        Some(chosen) if field.picks[chosen].is_unseen => {
            [DOT, "", "", "", ""].map(String::from).into()
        }
        Some(_) => return None,
        None => {
            let word = |(pick, is_shown): (&Pick, bool)| {
                if is_shown { pick.name.clone() } else { String::new() }
            };
            let mut words = field.picks.iter().zip(work.candidates(field)).map(word).collect_vec();
            if words.len() > MOST_IN_KEYPAD {
                words.retain(|it| !it.is_empty());
            }

            words.resize(words.len().max(FEWEST_ROOMS), String::new());
            words
        }
    };
    words.iter().any(|it| !it.is_empty()).then(|| (field.place.clone(), words))
}
