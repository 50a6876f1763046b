//! What a kind supplies so that a person can set its puzzles on a board.

use std::hash::Hash;

use itertools::Itertools;

use crate::budget::Budget;
use crate::picture::Scene;
use crate::protocol::{Control, Result, Stroke, Tool};
use crate::text::Text;

/// A puzzle that is being set, and need not be whole yet. An edit gives the new puzzle's text.
pub(crate) trait Editable {
    /// The puzzle as an edit would write it, with no title.
    fn text(&self) -> String;

    fn tools(&self) -> Vec<Tool>;

    /// A control for each value at each place, if they are few enough to list.
    fn controls(&self) -> Result<Option<Vec<Control>>> {
        Ok(None)
    }

    fn commands(&self) -> Vec<Command>;

    /// The puzzle as a start for `generate`, if a region of it is yet to be cut up: with that one's cells in none.
    fn start(&self) -> Option<String>;

    /// `line` is where the stroke is written.
    fn after_stroke(&self, stroke: Stroke<'_>, line: Text<'_>, budget: &Budget) -> Result<String>;

    fn after_command(&self, command: Command) -> String;

    fn into_scene(self: Box<Self>, budget: &Budget) -> Result<Scene>;
}

/// Of the regions of all cells, one that covers most of the board. A setter has not drawn that one yet.
pub(crate) fn undrawn_region<R: Eq + Hash>(regions: &[R]) -> Option<&R> {
    let sizes = regions.iter().counts();
    sizes.into_iter().find(|&(_, size)| 2 * size > regions.len()).map(|(region, _)| region)
}

/// An edit of a whole board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    AddRow,
    RemoveRow,
    AddColumn,
    RemoveColumn,
    /// A row and a column, for a board that must be square.
    Enlarge,
    Shrink,
    Clear,
}

impl Command {
    /// Those that leave a board at least `least` cells each way.
    pub fn for_board((height, width): (usize, usize), least: usize, is_square: bool) -> Vec<Self> {
        let mut commands = if is_square {
            vec![Self::Enlarge, Self::Shrink]
        } else {
            vec![Self::AddRow, Self::RemoveRow, Self::AddColumn, Self::RemoveColumn]
        };
        commands.retain(|command| match command {
            Self::RemoveRow | Self::Shrink => height > least,
            Self::RemoveColumn => width > least,
            _ => true,
        });
        commands.push(Self::Clear);
        commands
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::AddRow => "add a row",
            Self::RemoveRow => "remove a row",
            Self::AddColumn => "add a column",
            Self::RemoveColumn => "remove a column",
            Self::Enlarge => "enlarge",
            Self::Shrink => "shrink",
            Self::Clear => "clear",
        }
    }

    /// The size that it gives a board.
    pub fn resize(self, (height, width): (usize, usize)) -> (usize, usize) {
        match self {
            Self::AddRow => (height + 1, width),
            Self::RemoveRow => (height - 1, width),
            Self::AddColumn => (height, width + 1),
            Self::RemoveColumn => (height, width - 1),
            Self::Enlarge => (height + 1, width + 1),
            Self::Shrink => (height - 1, width - 1),
            Self::Clear => (height, width),
        }
    }
}
