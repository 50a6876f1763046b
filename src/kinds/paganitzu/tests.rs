use std::collections::{BTreeMap, HashSet};

use super::check::Position;
use super::*;
use crate::protocol::Source;
use crate::testing::*;
use crate::{Request, Status, Verb, run};

/// A small maze in which stones and fire matter.
pub(super) fn random_maze(dice: &mut Dice) -> String {
    let height = dice.roll(3, 5);
    let width = dice.roll(4, 6);
    let pieces = dice.pick(&["AEKSO", "AEKKSOO", "AESSOO", "AEEKKKSO", "AEKSSOO", "AEKKS", "AEKO"]);
    dice.grid(height, width, "        %", pieces)
}

pub(super) fn read(text: &str, diagonal: bool) -> Paganitzu {
    let maze = maze::read(Text::new(text, Source::Puzzle).unwrap()).unwrap().grid;
    let mut puzzle = Paganitzu::new(maze).unwrap();
    puzzle.options.diagonal = diagonal;
    puzzle
}

fn puzzle(text: &str) -> Request {
    request(Verb::Solve, "paganitzu", text)
}

/// The least cost and the number of routes that have it, by trying the checker's moves.
fn brute_force(puzzle: &Paganitzu) -> Option<(u64, i64)> {
    let name = |game: &Position| (game.al, game.maze.write(|tile| tile.symbol()));
    let start = Some(Position::new(puzzle)).filter(|game| game.dodge().is_ok())?;
    let mut by_cost = BTreeMap::from([(0, BTreeMap::from([(name(&start), (start, 1))]))]);
    let mut seen = HashSet::new();
    while let Some((cost, games)) = by_cost.pop_first() {
        let wins =
            games.values().filter(|(game, _)| game.finish().is_ok()).map(|(_, ways)| ways).sum();
        if wins > 0 {
            return Some((cost, wins));
        }
        for (game, ways) in games.into_values().filter(|(game, _)| seen.insert(name(game))) {
            for to in DIRECTIONS.iter().filter_map(|&way| game.maze.step(game.al, way)) {
                let mut next = game.clone();
                if next.move_to(to).and_then(|()| next.dodge()).is_ok() {
                    by_cost
                        .entry(next.cost)
                        .or_default()
                        .entry(name(&next))
                        .or_insert((next, 0))
                        .1 += ways;
                }
            }
        }
    }
    None
}

#[test]
fn every_heuristic_finds_the_cost_and_count_of_brute_force() {
    let mut solvable = 0;
    for mut dice in cases(300) {
        let text = random_maze(&mut dice);
        let diagonal = dice.one_in(2);
        let truth = brute_force(&read(&text, diagonal));
        solvable += usize::from(truth.is_some());
        let request = puzzle(&text).option("diagonal", diagonal);
        for heuristic in ["shield", "key-tour", "farthest-key", "none"] {
            let guided = request.clone().option("heuristic", heuristic);
            assert_eq!(run(&guided).cost, truth.map(|it| (it.0 as i64).into()), "{guided:?}");
            assert_eq!(count(&guided), truth.map_or(0, |it| it.1), "{guided:?}");
        }
        let all = run(&request.clone().option("all", true).option("limit", 20));
        let routes = all.answers.unwrap();
        let ways = truth.map_or(0, |it| it.1 as usize);
        assert_eq!(
            (routes.iter().collect::<HashSet<_>>().len(), all.complete),
            (ways.min(20), Some(ways <= 20))
        );
        assert!(routes.iter().all(|route| check(&request, route).cost == all.cost), "{request:?}");
    }
    assert!((100..270).contains(&solvable), "{solvable} solvable mazes make a poor mix");
}

#[test]
fn the_fine_print_of_the_rules_holds() {
    for (maze, cost) in [
        ("A%%\n %S\nE%%", Some(4)),
        ("A%%\nE S", None),
        ("A%%\n ES\nK%%", None),
        ("A%%\nK S\nE%%", None),
        ("A%%\n KS\nE%%", None),
        ("A S\nE%%", None),
        ("AO  S\n%E%%%", Some(6)),
        ("AEK", None),
        ("AOE \n%%%%", None),
        ("AOK \n%E%%", None),
        ("E K A E", Some(8)),
        ("A\n\n  E", Some(8)),
    ] {
        assert_eq!(run(&puzzle(maze)).cost, cost.map(Into::into), "{maze}");
    }
    assert_eq!(run(&puzzle("A%\n%E").option("diagonal", true)).cost, Some(2.into()));
}

#[test]
fn many_keys_need_no_table_of_their_subsets() {
    let reply = run(&puzzle(&format!("A{}E", " K".repeat(70))).option("memory_limit", 1));
    assert_eq!(reply.cost, Some((2 * 141).into()), "{reply:?}");
}

#[test]
fn a_count_may_outgrow_every_machine_integer() {
    let room = format!("A\n{}{}E", "\n".repeat(79), " ".repeat(80));
    let count = run(&request(Verb::Count, "paganitzu", &room)).count.unwrap();
    assert_eq!(
        count.to_string(),
        "92045125813734238026462263037378063990076729140",
        "160 choose 80"
    );
}

#[test]
fn a_bad_maze_is_refused_at_its_fault() {
    for (text, at, says) in [
        ("% E", (1, 1), "no Al"),
        ("A K", (1, 1), "no exit"),
        ("Level 1\nA E\n  a", (3, 3), "second Al"),
        ("%%%%\nA\tE%", (2, 2), "`\\t` is not a cell"),
        ("#####\n#A E#\n#####", (1, 1), "% (wall)"),
        ("%%%%%\n%A  %\n\n%%%E%", (3, 1), "blank line"),
    ] {
        assert_refused(&puzzle(text), at, says);
    }
}

#[test]
fn check_reads_routes_as_they_are_written() {
    for answer in [
        "(0,0)->(0,1)->(0,2).",
        "AKE\n{(0,0) → (0,1) → (0,2)}",
        "The route is (0, 0), (0, 1),\n(0, 2)\n\nThat costs 4.",
        "1. (0,0)\n2. (0,1)\n3. (0,2)",
        "[[0,0],[0,1],[0,2]]",
    ] {
        assert_judged(&puzzle("AKE"), answer, Status::Correct, "cost 4, 2 moves");
    }
    for answer in [
        "right, right",
        "(0,0) (0,l) (0,1) (0,2)",
        "(0;0)\n(0,0) (0,1) (0,2)",
        "(0,0) (0,1)\nor else\n(0,2)",
    ] {
        assert_judged(&puzzle("AKE"), answer, Status::Malformed, "");
    }
}

#[test]
fn check_names_the_first_wrong_move() {
    let request = puzzle("EAO%\n K %\n   S");
    for (answer, says) in [
        ("(1,0)", "Al starts at (0,1)"),
        ("(0,1) (-1,1)", "move 1: `(-1,1)` is outside"),
        ("(0,1) (0,1)", "stays"),
        ("(0,1) (1,0)", "diagonal"),
        ("(0,1) (2,1)", "not neighbours"),
        ("(0,1) (0,0)", "closed, with 1 key"),
        ("(0,1) (0,2)", "blocked by a wall at (0,3)"),
        ("(0,1) (1,1) (1,2) (0,2)", "out of the maze"),
        ("(0,1) (1,1) (1,2) (1,3)", "move 3: Al walks into a wall"),
        ("(0,1) (1,1) (2,1)", "shot at (2,1) by the snake at (2,3)"),
        ("(0,1) (1,1)", "not an exit"),
        ("(0,1) (1,1) (1,0) (0,0) (0,1)", "already left"),
    ] {
        assert_judged(&request, answer, Status::Wrong, says);
    }
}
