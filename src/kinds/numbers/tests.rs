use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::*;
use crate::testing::*;
use crate::{Request, Status, Verb, run};

fn puzzle(text: &str) -> Request {
    request(Verb::Solve, "numbers", text)
}

/// Every expression on these leaves, in this order, with its value.
fn trees(leaves: &[i64], variant: &str, ops: &str) -> Vec<(Tree, BigRational)> {
    if let [only] = leaves {
        return vec![(Tree::number((*only).into()), BigInt::from(*only).into())];
    }
    let mut all = vec![];
    for (left, right) in (1..leaves.len()).map(|at| leaves.split_at(at)) {
        let pairs =
            trees(left, variant, ops).into_iter().cartesian_product(trees(right, variant, ops));
        for (((left, a), (right, b)), op) in pairs.cartesian_product(ops.chars()) {
            let value = match op {
                '+' => a + b,
                '-' => a - b,
                '*' => a * b,
                '/' if b.is_zero() => continue,
                '/' if variant == "course" => (a / b).trunc(),
                _ => a / b,
            };
            if variant != "countdown" || value.is_integer() && value.is_positive() {
                all.push((Tree::apply(Op::written(op).unwrap(), left, right), value));
            }
        }
    }
    all
}

#[test]
fn every_verb_agrees_with_generate_and_test() {
    const HUGE: i64 = i64::MAX;
    for mut dice in cases(250) {
        let pool = [0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 12, 50, 100, -1, -6, HUGE, -HUGE - 1];
        let hand: Vec<i64> = (0..dice.roll(1, 4)).map(|_| dice.pick(&pool)).collect();
        let variant = dice.pick(&["classic", "course", "countdown"]);
        let ops = dice.pick(&["+-*/", "+-*/", "+-*/", "+", "*", "+-", "-", "/", "*/", "-/"]);
        let sizes = if variant == "countdown" { 1 } else { hand.len() }..=hand.len();
        let orders = sizes.flat_map(|size| hand.iter().copied().permutations(size)).unique();
        let mut truth = BTreeMap::<BigInt, BTreeSet<String>>::new();
        for (tree, value) in orders.flat_map(|order| trees(&order, variant, ops)) {
            if value.is_integer() {
                truth.entry(value.to_integer()).or_default().insert(tree.to_string());
            }
        }
        let ask = |target: &dyn std::fmt::Display| {
            let text = format!("{} = {target}", hand.iter().join(" "));
            puzzle(&text).option("variant", variant).option("operators", ops)
        };
        assert_eq!(count(&ask(&"?")), truth.len() as i64, "{:?}", ask(&"?"));
        assert_eq!(count(&ask(&"2..60")), truth.range(BigInt::from(2)..61.into()).count() as i64);
        if let Some(list) = run(&ask(&"?")).answer {
            assert!(is_correct(&ask(&"?"), &list) && list.lines().count() == truth.len());
        }
        let mut targets: Vec<BigInt> = truth.keys().cloned().chain([0.into()]).collect();
        targets = vec![dice.pick(&targets), dice.pick(&targets), 0.into(), dice.roll(0, 40).into()];
        for target in targets {
            let request = ask(&target);
            let wanted = truth.get(&target).cloned().unwrap_or_default();
            let listed =
                run(&request.clone().option("all", true).option("limit", 100_000)).answers.unwrap();
            assert_eq!(
                listed.iter().sorted().collect_vec(),
                wanted.iter().collect_vec(),
                "{request:?}"
            );
            assert_eq!(count(&request), wanted.len() as i64, "{request:?}");
            assert!(
                listed.iter().take(5).all(|answer| is_correct(&request, answer)),
                "{request:?}"
            );
            let reply = run(&request);
            let nearest =
                truth.keys().min_by_key(|it| (*it - &target).abs()).filter(|_| wanted.is_empty());
            assert_eq!(
                reply.nearest.map(|it| it.to_string()),
                nearest.map(BigInt::to_string),
                "{request:?}"
            );
            assert!(
                reply.answer.map_or(wanted.is_empty(), |it| wanted.contains(&it)),
                "{request:?}"
            );
        }
    }
}

#[test]
fn the_countdown_maps_leave_out_no_operation_that_matters() {
    for mut dice in cases(400) {
        let pool = [1, 1, 2, 2, 3, 4, 6, 7, 9, 12, 25, 100];
        let size = dice.pick(&[3, 4, 4, 5, 5, 5]);
        let hand = (0..size).map(|_| dice.pick(&pool)).join(" ");
        let ask = |range| puzzle(&format!("{hand} = {range}")).option("variant", "countdown");
        // A negative end rules out the maps.
        assert_eq!(count(&ask("1..3000")), count(&ask("-1..3000")), "{hand}");
    }
}

#[test]
fn searching_tables_and_the_countdown_maps_agree_on_larger_hands() {
    for mut dice in cases(36) {
        let pool = [1, 1, 1, 2, 2, 3, 5, 7, 10, 25, 75];
        let hand = (0..dice.roll(5, 6)).map(|_| dice.pick(&pool)).join(" ");
        let variant = dice.pick(&["classic", "course", "countdown", "countdown"]);
        let ask = |target: String| puzzle(&format!("{hand} = {target}")).option("variant", variant);
        let low = dice.roll(1, 900);
        let reached =
            (low..low + 25).filter(|it| run(&ask(it.to_string())).answer.is_some()).count();
        assert_eq!(count(&ask(format!("{low}..{}", low + 24))), reached as i64, "{hand} {variant}");
        // A negative end rules out the maps.
        let maps = count(&ask("1..999".into()));
        let tables = count(&ask("-1..999".into()));
        assert!(variant != "countdown" || maps == tables, "{hand}");
    }
}

#[test]
fn many_numbers_are_solved_without_every_table() {
    for (size, variant) in [(12, "classic"), (40, "course"), (30, "countdown"), (256, "classic")] {
        let hand = (0..size).map(|it| 2 + it * it * 37 % 97).join(" ");
        let request = puzzle(&format!("{hand} = 5045"))
            .option("variant", variant)
            .option("memory_limit", 200);
        assert!(is_correct(&request, &run(&request).answer.unwrap()), "{size}");
    }
    let outlier =
        puzzle("17 4 62 9 31 88 5 23 46 70 1000003 12 = 98765").option("memory_limit", 200);
    assert!(is_correct(&outlier, &run(&outlier).answer.unwrap()));
    let sum = puzzle(&format!("{} = 5", (1..=40).join(" "))).option("operators", "+");
    assert_eq!(run(&sum).nearest, Some(820.into()));
    let ones = request(Verb::Count, "numbers", &format!("{}= 40", "1 ".repeat(40)))
        .option("operators", "+");
    assert_eq!(run(&ones).count.unwrap().to_string(), "680425371729975800390");
}

#[test]
fn distinct_merges_answers_that_are_equal_as_algebra() {
    let distinct =
        |hand| run(&puzzle(hand).option("all", true).option("distinct", true)).answers.unwrap();
    assert_eq!(
        [distinct("1 2 3 4"), distinct("3 3 8 8"), distinct("4 6 = 24")].map(|it| it.len()),
        [4, 1, 1]
    );
}

#[test]
fn an_answer_has_only_the_brackets_that_it_needs() {
    let all = |hand, ops| {
        run(&puzzle(hand).option("all", true).option("operators", ops)).answers.unwrap()
    };
    assert_eq!(all("2 -7 = -5", "+").iter().sorted().join(" "), "-7+2 2+(-7)");
    assert_eq!(all("1 1 1 = 3", "+").iter().sorted().join(" "), "1+(1+1) 1+1+1");
    assert!(all("2 -7 3 = -19", "+*").contains(&"2+(-7)*3".to_owned()));
}

#[test]
fn the_grader_is_lenient_about_form() {
    for answer in [
        "8/(3-8/3)\n",
        "8 ÷ (3 − 8 ÷ 3) = 24.",
        "24 = 8/[3-(8/3)]",
        "First I tried 8*3.\nThe answer is 8/(3-8/3) = 8/(1/3) = 24",
        "Answer: **8/(3-8/3)**",
        "Answer: 8/(3-8/3) == 24!\nAll 4 numbers are used, unlike in 8*3.",
        "To make 24, we get 8/(3-8/3) equals 24 ✓",
        "8/(3-8/3)\n= 24",
        r"$\boxed{\frac{8}{3 - \frac{8}{3}} = 24}$",
        "Tree = [/, 8, ['-', 3, [/, 8, 3]]].",
    ] {
        assert_judged(&puzzle("Today's hand\n3, 3, 8, 8"), answer, Status::Correct, "");
    }
    assert_judged(&puzzle("1 2 3 4"), "1x2 X 3×4", Status::Correct, "");
}

#[test]
fn the_grader_cannot_be_fooled() {
    for (hand, answer, status, says) in [
        ("3 3 8 8", "1*2*3*4", Status::Wrong, "1 was not dealt"),
        ("4 6", "Answer: 4+6\nand not\n4*6", Status::Wrong, "comes to 10"),
        ("3 3 8 8", "24", Status::Wrong, "24 was not dealt"),
        ("3 3 8 8", "3*8 = 24", Status::Wrong, "3 and 8 are not used"),
        ("3 8 1", "3*8*1*1", Status::Wrong, "1 is used more than once"),
        ("49 2", "49/2 = 24", Status::Wrong, "comes to 49/2, not 24"),
        ("4 6", "4*6 = 25", Status::Wrong, "not 25"),
        ("24 1 1 5", "24+5/(1-1)", Status::Wrong, "`5/(1-1)` divides by zero"),
        ("1 25", "-1+25", Status::Wrong, "-1 was not dealt"),
        ("1 25", "-(1-25)", Status::Malformed, "a sign"),
        ("2 4", "24 4 2", Status::Malformed, "expected an operator"),
        ("2 3 3", "2**3*3", Status::Malformed, "powers"),
        ("2 3 3", "2^3*3", Status::Malformed, "powers"),
        ("4", "4!", Status::Malformed, "factorials"),
        ("49 2", "49//2", Status::Malformed, "`//`"),
        ("4 6", "sqrt (4*6)", Status::Malformed, "expected a number"),
        ("4 6", "4*6.5", Status::Malformed, "whole numbers"),
        ("4 6", &("(".repeat(100_000) + "4"), Status::Malformed, "nest"),
        ("4 6", &"1+".repeat(100_000), Status::Malformed, "more numbers"),
        ("1 2 = ?", "-1 = 1-2\n3 = 1+2", Status::Wrong, "leaves out 2 reachable targets"),
    ] {
        assert_judged(&puzzle(hand), answer, status, says);
    }
    let countdown = puzzle("2 3 50 = 75").option("variant", "countdown");
    assert_judged(&countdown, "3/2*50", Status::Wrong, "not a positive whole number");
    assert_judged(&puzzle("4 6").option("operators", "+"), "4*6", Status::Wrong, "not allowed");
}

#[test]
fn a_bad_hand_is_refused_at_its_place() {
    assert_refused(&puzzle("1 2 three = 6"), (1, 5), "not a whole number");
    assert_refused(&puzzle("1 2.5"), (1, 3), "not a whole number");
    assert_refused(&puzzle("1 2 = 1,000"), (1, 7), "not a whole number");
    assert_refused(&puzzle("1 2 = 9..3"), (1, 7), "empty");
    assert_refused(&puzzle("1 2 3 4\n5 6 7 8"), (2, 1), "a second puzzle");
    assert_refused(&puzzle("1 2 3\n4"), (2, 1), "one line");
    assert_refused(&puzzle(&"1 ".repeat(300)), (1, 513), "at most 256");
}
