//! Lays out what `draw` shows on pages of a given size.

use super::draw::{Findings, sketch, title};
use crate::budget::Budget;
use crate::framework::{Game, Halt, MovePuzzle, Puzzle};
use crate::picture::document::Panel;
use crate::picture::{Drawing, Pages};
use crate::protocol::{DrawOptions, Error, Paper, Reason, Reply, Result, Source};
use crate::text::Text;
use crate::wording::{capitalised, counted, grouped};

/// Over all the positions.
const MOST_SHAPES: usize = 400_000;

/// On a panel, on its page, and in the file.
const BYTES_PER_SHAPE: usize = 1024;

/// The reply without its picture, and the pages.
pub(super) fn print(
    puzzle: &Puzzle,
    given: Option<Text<'_>>,
    options: &DrawOptions,
    paper: Paper,
    budget: &Budget,
) -> Result<(Reply, Vec<Drawing>)> {
    let mut pages = Pages::new(paper.body());
    if let Some(title) = title(options)? {
        pages.title(title, &[]);
    }
    let shows_answer =
        (given.is_some() || options.solved) && options.step.is_none() && !options.audit;
    let reply = match puzzle {
        Puzzle::Moves(moves) if shows_answer => {
            let findings = Findings::new(puzzle, given, options, budget)?;
            print_plan(&**moves, &findings, &mut pages, budget)?;
            findings.into_reply()
        }
        _ => {
            let (reply, scene) = sketch(puzzle, given, options, budget)?;
            pages.fill(&scene.drawing.for_print());
            reply
        }
    };
    Ok((reply, pages.finish()))
}

/// The puzzle, the list of the moves, and the position after each.
fn print_plan(
    puzzle: &dyn MovePuzzle,
    findings: &Findings<'_>,
    pages: &mut Pages,
    budget: &Budget,
) -> Result<()> {
    let mut game = puzzle.game(findings.answer()?, budget)?;
    let start = game.scene()?;
    let noun = puzzle.nouns().step;
    let positions = positions(&mut *game, noun, findings.faults(), budget)?;
    pages.picture(&start.drawing.for_print());
    for note in puzzle.notes() {
        pages.paragraph(&note);
    }
    for (remark, _) in findings.remarks() {
        pages.paragraph(&capitalised(&remark));
    }
    if positions.is_empty() {
        return Ok(());
    }
    let line = |at: usize| format!("{}. {}", grouped(at + 1), game.words(at));
    pages.heading(&counted(positions.len(), noun));
    pages.columns(&(0..positions.len()).map(line).collect::<Vec<_>>());
    pages.heading(&format!("After each {noun}"));
    pages.positions(&positions, budget)
}

/// Plays the game as far as it is legal, and gives a panel for each move. The last has the faults marked.
fn positions(
    game: &mut dyn Game,
    noun: &str,
    faults: &[Reason],
    budget: &Budget,
) -> Result<Vec<Panel>> {
    let mut lease = budget.lease();
    let mut panels = vec![];
    let mut shapes = 0;
    let mut is_over = Halt::into_fault(game.begin())?.is_some() || game.moves() == 0;
    while !is_over {
        budget.poll()?;
        let number = panels.len();
        is_over = Halt::into_fault(game.advance(number))?.is_some() || number + 1 == game.moves();
        let mut scene = game.scene()?;
        if is_over {
            scene.mark(faults.iter().flat_map(|it| &it.places));
        }
        let title = format!("{} {}", capitalised(noun), grouped(number + 1));
        let panel = Panel::new(title, &game.words(number), scene.drawing.for_print());
        shapes += panel.shapes();
        if shapes > MOST_SHAPES {
            let message = format!("{} are too many to print", counted(game.moves(), noun));
            let most = grouped(MOST_SHAPES);
            let hint = format!("a print has at most {most} shapes; take the answer as text");
            return Err(Error::new(Source::Option, message).hint(hint).into());
        }
        lease.grow(panel.shapes() * BYTES_PER_SHAPE)?;
        panels.push(panel);
    }
    Ok(panels)
}

#[cfg(test)]
mod tests;
