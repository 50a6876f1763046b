use std::collections::{HashMap, HashSet};

use crate::testing::*;
use crate::{Request, Status, Verb, run};

fn puzzle(text: &str) -> Request {
    request(Verb::Solve, "river", text)
}

/// The fewest crossings and the number of ways, breadth first over every crew.
fn brute_force(
    size: usize,
    start: (usize, bool),
    seats: u32,
    rowers: usize,
    bans: &[[usize; 3]],
) -> Option<(i64, i64)> {
    let has = |group: usize, one: usize| one < size && group >> one & 1 == 1;
    let is_safe =
        |group| bans.iter().all(|&[a, b, c]| !has(group, a) || !has(group, b) || has(group, c));
    let mut layer = HashMap::from([(start, 1)]);
    let mut seen = HashSet::new();
    for cost in 0..100 {
        layer.retain(|&state, _| is_safe(state.0) && is_safe(!state.0) && seen.insert(state));
        let wins = layer.iter().filter(|(state, _)| state.0 + 1 == 1 << size).map(|it| it.1).sum();
        if wins > 0 {
            return Some((cost, wins));
        }
        let mut next = HashMap::new();
        for ((right, boat), ways) in layer {
            let here = if boat { right } else { !right };
            for crew in (0..1usize << size).filter(|crew| crew & !here == 0 && crew & rowers != 0) {
                if crew.count_ones() <= seats && is_safe(crew) {
                    *next.entry((right ^ crew, !boat)).or_default() += ways;
                }
            }
        }
        layer = next;
    }
    None
}

#[test]
fn any_cast_agrees_with_brute_force() {
    let mut solvable = 0;
    for mut dice in cases(400) {
        let size = dice.roll(3, 6);
        let all = (1 << size) - 1;
        let right = dice.roll(0, all) & dice.roll(0, all);
        let boat = dice.one_in(4);
        let seats = dice.roll(1, 3);
        let rowers = dice.roll(1, all);
        let list = |party: usize| {
            (0..size)
                .filter(|it| party >> it & 1 == 1)
                .map(|it| format!("p{it} "))
                .collect::<String>()
        };
        let side = if boat { "right" } else { "left" };
        let mut text = format!(
            "left: {}\nright: {}\nseats: {seats}\nrowers: {}\nboat: {side}",
            list(!right),
            list(right),
            list(rowers)
        );
        let bans = (0..dice.roll(0, 3)).map(|_| [0; 3].map(|_| dice.roll(0, size)));
        let bans: Vec<_> =
            bans.filter(|&[a, b, c]| a != b && b != c && a != c && a.max(b) < size).collect();
        for &[a, b, c] in &bans {
            let unless = if c < size { format!(" unless p{c}") } else { String::new() };
            text += &format!("\nnever p{a} with p{b}{unless}");
        }
        let truth = brute_force(size, (right, boat), seats as u32, rowers, &bans);
        solvable += usize::from(truth.is_some());
        assert_plans(&puzzle(&text), truth);
    }
    assert!(solvable > 100);
}

#[test]
fn a_large_cast_of_twins_is_solved() {
    let soldiers: Vec<String> = (0..60).map(|it| format!("s{it}")).collect();
    let river = puzzle(&format!("left: {}\nseats: 31", soldiers.join(", ")));
    assert_eq!(run(&river).cost, Some(3.into()));
}

#[test]
fn crossings_are_read_and_judged() {
    let river = puzzle(
        "A title\nLEFT: Old_Man, cat, left-hand\nSeats: 3\nrowers: old_man\nNever cat with left-hand unless old_man.",
    );
    for (answer, status, says) in [
        ("Old_Man_takes_cat_and_left-hand_right", Status::Correct, "1 crossing"),
        ("1. cat takes left-hand and old_man right.", Status::Correct, "1 crossing"),
        ("[old_man_takes_cat_right, old_man_goes_left]", Status::Wrong, "Old_Man and left-hand on"),
        ("old_man_goes_right", Status::Wrong, "cat is with left-hand on the left bank, without"),
        ("old_man_goes_left", Status::Wrong, "already at the left"),
        (
            "The old_man takes the cat and left-hand to the right bank.",
            Status::Correct,
            "1 crossing",
        ),
        (
            "old_man_takes_cat_and_left-hand_right\nHe goes back",
            Status::Malformed,
            "not a crossing",
        ),
        ("cat_goes_right", Status::Wrong, "can row"),
        ("old_man_takes_cat_and_cat_right", Status::Wrong, "twice"),
        ("old_man_takes_dog_right", Status::Wrong, "no one called `dog`"),
        ("old_man_goes_cat_right", Status::Malformed, "not a crossing"),
        ("old_man_takes_right", Status::Malformed, "not a crossing"),
    ] {
        assert_judged(&river, answer, status, says);
    }
}

#[test]
fn a_bad_puzzle_is_refused_at_its_place() {
    for (text, at, says) in [
        ("left: a, old man\nseats: 2", (1, 10), "old_man"),
        ("left: a b\nright: A\nseats: 2", (2, 8), "twice"),
        ("left: a b\nseats: 0", (2, 8), "1 or more"),
        ("left: a b", (1, 1), "`seats:`"),
        ("rigth: c\nleft: a b\nseats: 2", (1, 1), "did you mean `right:`?"),
        ("left: ann bob\nseats: 2\nnever ann with bobb", (3, 16), "did you mean `bob`?"),
        ("left: a b\nseats: 2\nnever a and b", (3, 7), "cannot be read"),
        ("[[mudder,alien],[spam]]", (1, 1), "`spampede` is on neither bank"),
    ] {
        assert_refused(&puzzle(text), at, says);
    }
}
