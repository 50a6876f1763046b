//! The maze with its lanes of fire, and a route through it.

use kurbo::Vec2;

use super::maze::{Maze, Tile};
use crate::grid::{Cell, Grid};
use crate::picture::{Board, CELL, Colour, Icon, Ink, Scene, Style};
use crate::protocol::Result;

const WALL: Colour = Colour(0x4b5563);
const EMBER: Colour = Colour(0xfde3dc);
const FIRE: Colour = Colour(0xe0573e);

const AL: Icon = &[
    ("M9 28C9 16 23 16 23 28Z", Style::fill(Colour::BLUE).edged(Colour::INK, 1.0)),
    (
        "M11.5 13A4.5 4.5 0 0 0 20.5 13V11H11.5Z",
        Style::fill(Colour(0xffe0bd)).edged(Colour::INK, 1.0),
    ),
    ("M7 11H25L21 9L20 4H12L11 9Z", Style::fill(Colour(0x8a5a2b)).edged(Colour::INK, 1.0)),
];
const SNAKE: Icon = &[
    ("M6 26C30 29 27 18 16 17C7 16 9 8 19 8", Style::line(Colour::INK, 5.6)),
    ("M6 26C30 29 27 18 16 17C7 16 9 8 19 8", Style::line(Colour(0x4caf66), 3.8)),
    ("M16.5 8A4.6 3.8 0 1 0 16.5 7.9Z", Style::fill(Colour(0x4caf66)).edged(Colour::INK, 1.0)),
    ("M22 7V7.1", Style::line(Colour::INK, 1.7)),
    ("M26 8.5H28L30 7M28 8.5L30 10", Style::line(FIRE, 1.0)),
];
pub(crate) const STONE: Icon = &[
    (
        "M5 18L8 9L16 5L24 8L27 16L24 25L16 27L8 25Z",
        Style::fill(Colour(0xb4b9c2)).edged(Colour::INK, 1.2),
    ),
    ("M10 13L12 10.5L16 9", Style::line(Colour::PAPER, 1.4)),
];
const KEY: Icon = &[
    ("M14 14.3H28V22H25V17.7H23V21H20V17.7H14Z", Style::fill(Colour::GOLD).edged(Colour::INK, 1.0)),
    ("M4 16A5.6 5.6 0 1 0 4 15.9Z", Style::fill(Colour::GOLD).edged(Colour::INK, 1.0)),
    ("M7.4 16A1.8 1.8 0 1 0 7.4 15.9Z", Style::fill(Colour::PAPER).edged(Colour::INK, 0.9)),
];
const EXIT: Icon = &[
    ("M7 29V13A9 9 0 0 1 25 13V29Z", Style::fill(Colour(0xd5f0dc)).edged(Colour::GREEN, 2.2)),
    ("M19.5 12H13V24H19.5M13 18H18.5", Style::line(Colour::INK, 1.8)),
];

/// What a walk did, to be drawn over the maze where it began.
#[derive(Default)]
pub(crate) struct Trail<'a> {
    pub cells: &'a [Cell],
    /// Whether each step was a push.
    pub pushes: &'a [bool],
    /// Where stones lie at the end.
    pub stones: Vec<Cell>,
}

/// `al` is where Al stands, if the maze does not say.
pub(crate) fn scene(maze: &Maze, al: Option<Cell>, trail: &Trail<'_>) -> Result<Scene> {
    let mut board = Board::new(maze, 1)?.with_rulers();
    let fire = fire(maze);
    for cell in fire.find(true) {
        board.fill(cell, EMBER);
    }
    board.rule();
    let half = Vec2::new(CELL / 2.0, 0.0);
    for cell in fire.find(true) {
        let middle = Board::centre(cell);
        board.scene.drawing.line(middle - half, middle + half, Style::line(FIRE, 1.4).dashed(4.0));
    }
    for cell in maze.find(Tile::Wall) {
        board.fill(cell, WALL);
    }
    for &cell in trail.stones.iter().filter(|&&cell| maze[cell] != Tile::Stone) {
        board.disc(cell, 11.0, Style::fill(Colour::MIST).edged(Colour::GREY, 1.2).dashed(2.5));
    }
    let mut on_top = vec![];
    for (cell, tile) in
        maze.cells().map(|cell| (cell, maze[cell])).chain(al.map(|cell| (cell, Tile::Al)))
    {
        let (icon, glyph, ink): (Icon, _, _) = match tile {
            Tile::Empty if fire[cell] => (&[], "~", Ink::Red),
            Tile::Empty => (&[], "·", Ink::Faint),
            Tile::Wall => (&[], "██", Ink::Faint),
            Tile::Al => (AL, "A", Ink::Strong),
            Tile::Snake => (SNAKE, "S", Ink::Red),
            Tile::Stone => (STONE, "O", Ink::Plain),
            Tile::Key => (KEY, "K", Ink::Gold),
            Tile::Exit => (EXIT, "E", Ink::Green),
        };
        if matches!(tile, Tile::Al | Tile::Key) {
            on_top.push((cell, icon))
        } else {
            board.icon(cell, icon)
        }
        board.glyph(cell, glyph, ink);
    }
    board.route(trail.cells, |step| trail.pushes[step]);
    for (cell, icon) in on_top {
        board.icon(cell, icon);
    }
    board.arrows(trail.cells, |cell| maze[cell] == Tile::Empty && Some(cell) != al);
    let keys =
        itertools::Itertools::unique(trail.cells.iter().filter(|&&cell| maze[cell] == Tile::Key));
    for (&cell, number) in keys.zip(1..) {
        board.badge(cell, &number.to_string());
    }
    Ok(board.finish())
}

/// The open cells that a snake can see.
fn fire(maze: &Maze) -> Grid<bool> {
    let mut fire = maze.map(|_| false);
    for (snake, side) in itertools::iproduct!(maze.find(Tile::Snake), [-1, 1]) {
        let row =
            std::iter::successors(maze.step(snake, (0, side)), |&cell| maze.step(cell, (0, side)));
        for cell in
            row.take_while(|&cell| matches!(maze[cell], Tile::Empty | Tile::Exit | Tile::Al))
        {
            fire[cell] = true;
        }
    }
    fire
}
