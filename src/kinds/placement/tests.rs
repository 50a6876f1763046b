use std::collections::HashSet;

use itertools::Itertools;

use super::*;
use crate::protocol::Source;
use crate::testing::*;
use crate::{Request, Status, Verb, run};

const MAZE: &str = "%%%%%%\n%  O %\n%K   E\n% %  %\n%%%%%%";

fn puzzle(text: &str, snakes: usize) -> Request {
    request(Verb::Solve, "paganitzu-placement", text).option("snakes", snakes)
}

#[test]
fn the_solver_finds_the_placements_that_the_checker_accepts() {
    let mut unplayable = 0;
    for mut dice in cases(200) {
        let height = dice.roll(1, 4);
        let width = dice.roll(2, 4);
        let snakes = dice.roll(0, 3);
        let text = dice.grid(height, width, "      %OK", "E");
        let maze = maze::read(Text::new(&text, Source::Puzzle).unwrap()).unwrap().grid;
        let empty = maze.find(Tile::Empty).collect_vec();
        let mut truth = vec![];
        for (&al, cells) in empty.iter().cartesian_product(empty.iter().combinations(snakes)) {
            let mut filled = maze.clone();
            for &cell in cells {
                filled[cell] = Tile::Snake;
            }
            filled[al] = Tile::Al;
            if check::faults(&maze, snakes, &filled).is_empty() {
                truth.push(filled.write(|tile| tile.symbol()));
            }
        }
        assert_solutions(&puzzle(&text, snakes), truth.clone());

        let is_won =
            |maze: &String| run(&request(Verb::Solve, "paganitzu", maze)).status == Status::Solved;
        let (won, lost): (Vec<_>, Vec<_>) = truth.into_iter().partition(is_won);
        let playable = puzzle(&text, snakes).option("playable", true);
        assert!(
            won.iter().all(|it| is_correct(&playable, it))
                && !lost.iter().any(|it| is_correct(&playable, it))
        );
        unplayable += lost.len();
        assert_solutions(&playable.option("seed", 1), won);
    }
    assert!(unplayable > 100);
}

#[test]
fn seeds_repeat_and_reach_every_placement() {
    let answer = |seed: u64| run(&puzzle(MAZE, 2).option("seed", seed)).answer.unwrap();
    assert_eq!(answer(5), answer(5));
    assert_eq!((0..600).map(answer).collect::<HashSet<_>>().len() as i64, count(&puzzle(MAZE, 2)));
}

#[test]
fn one_snake_too_many_is_refuted() {
    let hall = (" ".repeat(60) + "%\n").repeat(60);
    assert_eq!(run(&puzzle(&hall, 59)).status, Status::Solved);
    assert_eq!(run(&puzzle(&hall, 60)).status, Status::Unsolvable);
    assert_eq!(run(&puzzle(&hall, usize::MAX)).status, Status::Unsolvable);
    assert_eq!(count(&puzzle(&hall, usize::MAX)), 0);
}

#[test]
fn a_maze_that_is_not_bare_is_refused() {
    assert_refused(&puzzle("%%%\n% s", 1), (2, 3), "already has a snake");
    assert_refused(&puzzle("% %", 0).option("playable", true), (1, 1), "no exit");
}

#[test]
fn check_names_what_is_wrong() {
    let request = puzzle("%   %\n%  O%\n%   %", 2);
    for (answer, status, says) in [
        ("Answer: %A  %\n% SO%\n%  S%.", Status::Correct, ""),
        ("%A  %\n% SO%", Status::Wrong, "2×5, but the maze is 3×5"),
        ("%A  %\n%  S%\n%  S%", Status::Wrong, "(1,3) has a snake, where the maze has a stone"),
        ("%AA %\n% SO%\n%  S%", Status::Wrong, "one Al, not 2"),
        ("%A  %\n%  O%\n%  S%", Status::Wrong, "2 snakes, not 1"),
        ("%A  %\n%  O%\n% SS%", Status::Wrong, "share a row"),
        ("%A S%\n%  O%\n%  S%", Status::Wrong, "shares a row with Al"),
        ("%A  %\n%S O%\n%  S%", Status::Wrong, "shares a column with Al"),
    ] {
        assert_judged(&request, answer, status, says);
    }
}
