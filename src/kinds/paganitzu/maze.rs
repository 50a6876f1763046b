//! A Paganitzu maze, and its text.

use crate::grid::{Cell, Grid};
use crate::protocol::Result;
use crate::text::{Alphabet, Cut, Sheet, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Empty,
    Wall,
    Al,
    Snake,
    Stone,
    Key,
    Exit,
}

pub(crate) type Maze = Grid<Tile>;

/// The symbols are in the order of the tiles.
pub(crate) const ALPHABET: Alphabet<Tile> = Alphabet {
    symbols: &[
        (' ', Tile::Empty),
        ('%', Tile::Wall),
        ('A', Tile::Al),
        ('S', Tile::Snake),
        ('O', Tile::Stone),
        ('K', Tile::Key),
        ('E', Tile::Exit),
    ],
    legend: "a maze has % (wall), A (Al), S (snake), O (stone), K (key), E (exit) and spaces; \
             # starts a comment or a title",
};

impl Tile {
    pub fn symbol(self) -> char {
        ALPHABET.symbols[self as usize].0
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "an empty cell",
            Self::Wall => "a wall",
            Self::Al => "Al",
            Self::Snake => "a snake",
            Self::Stone => "a stone",
            Self::Key => "a key",
            Self::Exit => "an exit",
        }
    }
}

/// A blank line is a row of empty cells. One that would be the only breach in a wall round the
/// maze is more likely a slip, and is refused, unless the maze is too narrow to tell.
pub(crate) fn read(text: Text<'_>) -> Result<Sheet<'_, Tile>> {
    let sheet = ALPHABET.read(text)?;
    let maze = &sheet.grid;
    let is_blank = sheet.blank_rows();
    let Some(blank) = is_blank.iter().position(|&it| it) else { return Ok(sheet) };
    let on_border = |&cell: &Cell| maze.neighbours(cell).count() < 4 && !is_blank[cell.row];
    let is_wall = |cell: Cell| matches!(maze[cell], Tile::Wall | Tile::Exit);
    if maze.width() > 4 && maze.cells().filter(on_border).all(is_wall) {
        let error =
            sheet.error(Cell::new(blank, 0), "this blank line cuts through the maze's walls");
        return Err(error.hint("remove it").into());
    }
    Ok(sheet)
}

/// The mazes of a text: its blocks of rows, if each has an Al or a wall above and below it.
pub(crate) fn split(text: Text<'_>, is_picked: bool) -> Result<Vec<Text<'_>>> {
    let symbols = ALPHABET.characters();
    let blocks = symbols.reader(Cut::Usual).blocks(text);
    let has_al = |rows: &[&str]| rows.iter().any(|row| row.contains(['A', 'a']));
    let is_wall = |row: &str| row.trim().chars().all(|it| "%Ee".contains(it));
    let is_walled =
        |rows: &[&str]| matches!(rows, [top, _, .., bottom] if is_wall(top) && is_wall(bottom));
    let are_mazes = blocks.each().all(has_al) || blocks.each().all(is_walled);
    Ok(if are_mazes { blocks.apart() } else { blocks.grids(is_picked) })
}

pub(crate) fn only_al(text: Text<'_>, sheet: &Sheet<'_, Tile>) -> Result<Cell> {
    let mut als = sheet.grid.find(Tile::Al);
    match (als.next(), als.next()) {
        (Some(al), None) => Ok(al),
        (Some(first), Some(second)) => {
            let message = format!("this is a second Al; the first is at {first}");
            Err(sheet.error(second, message).hint("a maze has exactly one A").into())
        }
        (None, _) => {
            let hint = "write A where Al starts, or let `paganitzu-placement` place him";
            Err(text.fault("the maze has no Al").hint(hint).into())
        }
    }
}

pub(crate) fn need_exit(text: Text<'_>, maze: &Maze) -> Result<()> {
    match maze.find(Tile::Exit).next() {
        Some(_) => Ok(()),
        None => Err(text.fault("the maze has no exit").hint("write E where Al may leave").into()),
    }
}
