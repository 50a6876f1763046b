//! A Sokoban level, and its XSB text.

use super::collection;
use crate::grid::{Cell, Grid};
use crate::protocol::Result;
use crate::text::{Text, check_size, end_of, symbols};
use crate::wording::quoted;

const LEGEND: &str = "a level has # (wall), @ (the player), + (the player on a goal), $ (box), \
                      * (box on a goal), . (goal) and spaces; ; starts a comment";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tile {
    pub is_wall: bool,
    pub is_goal: bool,
    pub has_box: bool,
}

#[derive(Clone)]
pub(super) struct Level {
    pub tiles: Grid<Tile>,
    pub player: Cell,
}

impl Level {
    pub fn symbol(&self, cell: Cell) -> char {
        match self.tiles[cell] {
            Tile { is_wall: true, .. } => '#',
            Tile { has_box: true, is_goal: true, .. } => '*',
            Tile { has_box: true, .. } => '$',
            Tile { is_goal: true, .. } if cell == self.player => '+',
            Tile { is_goal: true, .. } => '.',
            _ if cell == self.player => '@',
            _ => ' ',
        }
    }

    pub fn symbols(&self) -> Grid<char> {
        Grid::new(self.tiles.width(), self.tiles.cells().map(|cell| self.symbol(cell)).collect())
    }

    pub fn write(&self) -> String {
        self.symbols().write(|&symbol| symbol)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        !self.tiles[cell].is_wall && !self.tiles[cell].has_box
    }

    /// The cells that the player can walk to, the nearest first.
    pub fn reach(&self) -> Vec<Cell> {
        let mut seen = self.tiles.map(|_| false);
        let mut cells = vec![];
        let mut queue = std::collections::VecDeque::from([self.player]);
        while let Some(cell) = queue.pop_front() {
            if self.is_free(cell) && !std::mem::replace(&mut seen[cell], true) {
                cells.push(cell);
                queue.extend(self.tiles.neighbours(cell));
            }
        }
        cells
    }

    /// The cells that the player could walk to if there were no boxes, in reading order.
    pub fn inside(&self) -> Vec<Cell> {
        let rooms = self.tiles.map(|tile| tile.is_wall).groups(false);
        let mut room = rooms.into_iter().find(|it| it.contains(&self.player)).unwrap_or_default();
        room.sort_unstable();
        room
    }
}

/// Some collections write `p` and `b` for the player and a box, in capitals if on a goal.
fn is_symbol(symbol: char) -> bool {
    collection::is_plain_symbol(symbol) || "pPbB".contains(symbol)
}

/// The rows that a line stands for, with its runs written out. Each cell is the slice that gave it.
fn expand<'a>(text: Text<'a>, line: &'a str, rows: &mut Vec<Vec<&'a str>>) -> Result<()> {
    for row in line.trim_end_matches('|').split('|') {
        let mut cells = vec![];
        let mut open = vec![];
        let mut run = None::<usize>;
        for (symbol, slice) in symbols(row) {
            let (start, times) = match symbol {
                '0'..='9' => {
                    let digit = symbol as usize - '0' as usize;
                    run = Some(run.unwrap_or(0).saturating_mul(10).saturating_add(digit));
                    continue;
                }
                '(' => {
                    open.push((cells.len(), run.take().unwrap_or(1)));
                    continue;
                }
                ')' if run.is_none() && !open.is_empty() => open.pop().unwrap_or_default(),
                _ if is_symbol(symbol) => {
                    cells.push(slice);
                    (cells.len() - 1, run.take().unwrap_or(1))
                }
                _ => {
                    let message = format!("{} is not a cell", quoted(slice));
                    return Err(text.error(slice, message).hint(LEGEND).into());
                }
            };
            let width = (cells.len() - start).saturating_mul(times).saturating_add(start);
            check_size(text, slice, rows.len() + 1, width.max(1))?;
            let group = cells.split_off(start);
            cells.extend(group.iter().cycle().take(width - start));
        }
        if run.is_some() || !open.is_empty() {
            return Err(text.error(end_of(row), "this run is not finished").hint(LEGEND).into());
        }
        check_size(text, row, rows.len() + 1, cells.len().max(1))?;
        rows.push(cells);
    }
    Ok(())
}

pub(super) fn read(text: Text<'_>) -> Result<Level> {
    let (level, first_line) = read_unfinished(text)?;
    let count = |has: fn(&&Tile) -> bool| level.tiles.values().iter().filter(has).count();
    let boxes = count(|it| it.has_box);
    let goals = count(|it| it.is_goal);
    if boxes != goals {
        let message = format!("boxes and goals differ in number: {boxes} and {goals}");
        return Err(text.error(first_line, message).hint("give each box a goal").into());
    }
    Ok(level)
}

/// A level with any number of boxes and goals, and its first line.
pub(super) fn read_unfinished(text: Text<'_>) -> Result<(Level, &str)> {
    let lines = collection::rows(text)?;
    if lines.is_empty() {
        return Err(text.fault("there is no level here").hint(LEGEND).into());
    }
    let mut rows = vec![];
    for line in &lines {
        expand(text, line, &mut rows)?;
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    check_size(text, lines[0], rows.len(), width)?;
    let filled =
        rows.into_iter().flat_map(|row| row.into_iter().chain([""].repeat(width)).take(width));
    let written = Grid::new(width, filled.collect());

    let mut players =
        written.cells().filter(|&cell| matches!(written[cell], "@" | "+" | "p" | "P"));
    let no_player = || text.error(lines[0], "the level has no player").hint(LEGEND);
    let player = players.next().ok_or_else(no_player)?;
    if let Some(second) = players.next() {
        let message = format!("this is a second player; the first is at {player}");
        return Err(text
            .error(written[second], message)
            .hint("part levels with a blank line")
            .into());
    }
    let tiles = written.map(|&symbol| Tile {
        is_wall: symbol == "#",
        is_goal: matches!(symbol, "." | "*" | "+" | "P" | "B"),
        has_box: matches!(symbol, "$" | "*" | "b" | "B"),
    });
    Ok((Level { tiles, player }, lines[0]))
}
