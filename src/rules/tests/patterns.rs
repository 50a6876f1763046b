//! A pattern is used only where the solver has proved it.

use super::*;
use crate::Kind;

const LOOP: &str = "clue number[Cell]: 0..4\nfind line[Side]: Bool\nrule \"one loop\": loop(line)
rule \"{c} has {number[c]}\" for c in number: count(line[s] for s in sides(c)) = number[c]\n";

/// Its solution has a line between the 3s, and no rule gives a first step by itself.
const BOARD: &str = ". . . . 3 3\n. . 2 2 . .\n1 . 1 . 3 .\n. 2 1 . . .\n. 2 . . 2 .\n1 . 2 3 . .";

fn outcome(pattern: &str) -> (Vec<String>, Vec<String>) {
    let request = file(&format!("{LOOP}{pattern}"), BOARD);
    let [explained, audited] =
        [Verb::Explain, Verb::Audit].map(|verb| run(&with_verb(&request, verb)));
    assert_eq!((explained.status, audited.status), (Status::Solved, Status::Unique));
    assert_eq!(explained.score, audited.score);
    (
        explained.techniques.unwrap(),
        audited.reasons.into_iter().flatten().map(|it| it.text).collect(),
    )
}

#[test]
fn a_right_pattern_is_used_and_one_that_is_right_by_luck_is_not() {
    let threes = "pattern \"threes\" \"{a} and {b} are 3s\" for a in number, b in number
    if a < b and b in neighbours(a) and row(a) = row(b) and number[a] = 3 and number[b] = 3";
    let (techniques, reasons) = outcome(&format!("{threes}: line[side(a, left)]"));
    assert!(
        techniques.contains(&"threes".into()) && reasons.is_empty(),
        "{techniques:?} {reasons:?}"
    );
    // A loop round just the two cells has no line between them.
    let (techniques, reasons) = outcome(&format!("{threes}: line[side(a, right)]"));
    assert!(!techniques.contains(&"threes".into()), "{techniques:?}");
    assert_eq!(
        reasons,
        [
            "the pattern “threes” does not follow from the rules and the clues that it names: r1c5 and r1c6 are 3s"
        ]
    );
}

#[test]
fn a_false_or_faulty_pattern_misleads_nobody() {
    let (techniques, reasons) = outcome(
        "pattern \"boxed\" \"{c} is boxed\" for c in number: all(line[s] for s in sides(c))",
    );
    assert!(
        !techniques.contains(&"boxed".into()) && reasons.len() == 1,
        "{techniques:?} {reasons:?}"
    );
    let (_, reasons) =
        outcome("pattern \"far\" \"{c}\" for c in number: line[side(step(c, up), up)]");
    assert!(reasons[0].starts_with("a pattern cannot be used, at line 5"), "{reasons:?}");
}

#[test]
fn a_pattern_needs_a_name_and_a_sentence() {
    assert_refused(&file("find x: Bool\npattern \"so\": x", ""), (2, 13), "its words in quotes");
    assert_refused(&file("find x: Bool\npattern \"{x}\" \"so\": x", ""), (2, 10), "no braces");
}

#[test]
fn the_shipped_patterns_hold_all_over_their_examples() {
    let has_patterns = |kind: &&Kind| kind.source().is_some_and(|it| it.contains("\npattern "));
    let faults = crate::kinds().iter().filter(has_patterns).filter_map(|kind| {
        let copy = file(kind.source().unwrap(), &kind.example().puzzle.unwrap());
        Some((kind.name(), run(&with_verb(&copy, Verb::Audit)).reasons?))
    });
    assert_eq!(faults.collect::<Vec<_>>(), []);
}

#[test]
fn with_names_a_value_and_a_list_keeps_all_its_items() {
    let rules = "find x: 1..9\nrule \"r\" for a in 1..3 with b = 2 * a if b > 2: x != b";
    assert_eq!(count(&file(rules, "")), 7);
    let rules =
        "find x: 1..9\nrule \"r\" for some in [[1, 2], [n for n in 3..4]], n in some: x != n";
    assert_eq!(count(&file(rules, "")), 5);
}
