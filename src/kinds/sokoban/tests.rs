use std::collections::{BTreeSet, HashMap};

use crate::testing::*;
use crate::{Request, Status, Verb, run};

const LEVEL: &str = "######\n#+$  #\n#    #\n######";

fn level(text: &str) -> Request {
    request(Verb::Solve, "sokoban", text)
}

type At = (i32, i32);

/// The least cost and the number of ways, by breadth-first search with no pruning at all.
fn brute_force(text: &str, counts_moves: bool) -> Option<(i64, i64)> {
    let find = |symbols: &str| -> BTreeSet<At> {
        let cells = text
            .lines()
            .zip(0..)
            .flat_map(|(row, r)| row.chars().zip(0..).map(move |(it, c)| (it, (r, c))));
        cells.filter(|it| symbols.contains(it.0)).map(|it| it.1).collect()
    };
    let floor = find("-@+$*.");
    let goals = find("+*.");
    let step = |at: At, way: At| (at.0 + way.0, at.1 + way.1);
    let mut layer = HashMap::from([((*find("@+").first().unwrap(), find("$*")), 1)]);
    let mut seen = layer.clone();
    for cost in 0.. {
        let ways: i64 = layer.iter().filter(|(state, _)| state.1 == goals).map(|it| it.1).sum();
        if ways > 0 || layer.is_empty() {
            return (ways > 0).then_some((cost, ways));
        }
        let mut next = HashMap::new();
        for ((player, boxes), ways) in layer {
            let mut stands = vec![player];
            let mut done = 0;
            while let Some(&at) = stands.get(done) {
                done += 1;
                for way in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                    let to = step(at, way);
                    let mut boxes = boxes.clone();
                    let is_push = boxes.remove(&to);
                    if !floor.contains(&to)
                        || is_push
                            && !(floor.contains(&step(to, way)) && boxes.insert(step(to, way)))
                    {
                        continue;
                    }
                    if is_push || counts_moves {
                        *next.entry((to, boxes)).or_default() += ways;
                    } else if !stands.contains(&to) {
                        stands.push(to);
                    }
                }
            }
        }
        next.retain(|state, _| seen.insert(state.clone(), 0).is_none());
        layer = next;
    }
    None
}

#[test]
fn solving_and_counting_agree_with_brute_force() {
    let mut solvable = 0;
    for mut dice in cases(700) {
        let pieces = dice.pick(&["@$.", "+$", "@$.*", "@$$..", "+$*", "@$.**", "@$$..*"]);
        let height = dice.roll(3, 5);
        let width = dice.roll(4, 5);
        let text = dice.grid(height, width, "-------#", pieces);
        let counts_moves = dice.one_in(3);
        let truth = brute_force(&text, counts_moves);
        solvable += usize::from(truth.is_some());
        assert_plans(
            &level(&text).option("minimize", if counts_moves { "moves" } else { "pushes" }),
            truth,
        );
    }
    assert!(solvable > 50, "{solvable}");
}

#[test]
fn crowded_levels_keep_their_least_cost() {
    for seed in 0..40 {
        let order =
            Request::new(Verb::Generate, "sokoban").option("size", "7x7").option("seed", seed);
        let text = run(&order.option("unsolvable", seed % 4 == 0)).puzzle.unwrap();
        assert_plans(&level(&text), brute_force(&text.replace(' ', "-"), false));
    }
}

#[test]
fn a_level_may_be_written_in_many_ways() {
    for text in [
        "6#|#+$2-#|#4_#|6#|",
        "3(2#)\n#+$2 #\n#2(--)#\n6#",
        "\u{feff}; set\r\n\r\nLevel 12\r\n######\r\n#+$  # ; here\r\n#    #\r\n######\r\nAuthor: A. N.\r\n",
        "1\n\n######\n\n#+$  #\n\n#    #\n\n######\n\n-----\n",
    ] {
        assert_eq!(run(&level(text)).answer.as_deref(), Some("drruL"), "{text}");
    }
    let two = format!("#@$.#\nTitle: two\n{LEVEL}");
    assert_eq!(run(&level(&two).option("level", 2)).moves, Some(5.into()));
    assert_refused(&level(&two), (3, 1), "option `level`");
    assert!(run(&level(&two).option("level", 3)).error.unwrap().message.contains("2 puzzles"));
    assert_refused(&level("#####\n#@$x.#"), (2, 4), "`x` is not a cell");
    assert_refused(&level("#@$$.#"), (1, 1), "goal");
    assert_refused(&level("#@$.@#"), (1, 5), "second player");
    assert_refused(&level("#@$.#|9999(9999#)"), (1, 17), "at most");
}

#[test]
fn check_names_the_first_fault() {
    let level = level(LEVEL);
    for answer in ["drruL", "DRRUL", "d2ruL.", "Answer: down, right, right, up, left", "dr\nru\nL"]
    {
        assert_judged(&level, answer, Status::Correct, "cost 1, 5 moves");
    }
    assert_judged(&level, "u", Status::Wrong, "move 1: the player walks into a wall at (0,1)");
    assert_judged(&level, "RRR", Status::Wrong, "move 3: the box at (1,4) is blocked by a wall");
    assert_judged(&level, "drru", Status::Wrong, "the box at (1,2) is not on a goal");
    assert_judged(&level, "drruL\nlrxu", Status::Malformed, "line 2, column 3");
}
