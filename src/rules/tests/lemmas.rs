//! A lemma never changes a verdict.

use itertools::{Itertools, iproduct};

use super::random::Maker;
use super::*;
use crate::{Reply, Runner};

const FALSE_LEMMA: &str = "find x: 1..3\nrule \"big\": x >= 2\nlemma \"x is one\": x = 1";

/// Every answer to a file whose unknowns are `x[1..2]: -1..2`, `p: Cell` and `g[Cell]: Bool`.
fn all_answers() -> impl Iterator<Item = String> {
    iproduct!(-1..=2, -1..=2, 0..3, 0..8).map(|(a, b, p, g)| {
        let cells = (0..3).map(|col| format!("g[(0,{col})] = {}", g >> col & 1 == 1)).join("\n");
        format!("x[1] = {a}\nx[2] = {b}\np = (0,{p})\n{cells}")
    })
}

/// The answers that `check` accepts, unless some meets a fault.
fn by_brute_force(request: &Request, answers: impl Iterator<Item = String>) -> Option<Vec<String>> {
    let mut runner = Runner::new();
    let mut truth = vec![];
    for answer in answers {
        match runner.run(&with_verb(request, Verb::Check).answer(&answer)).status {
            Status::Correct => truth.push(answer),
            Status::Error => return None,
            _ => {}
        }
    }
    Some(truth)
}

/// Whether some clauses in DIMACS form have a solution, by trying each value of each variable.
fn is_satisfiable(clauses: &[Vec<i64>]) -> bool {
    let Some(shortest) = clauses.iter().min_by_key(|it| it.len()) else { return true };
    let Some(&lit) = shortest.first() else { return false };
    let with = |lit: i64| {
        let open = clauses.iter().filter(|it| !it.contains(&lit));
        open.map(|it| it.iter().copied().filter(|&it| it != -lit).collect_vec()).collect_vec()
    };
    is_satisfiable(&with(lit)) || is_satisfiable(&with(-lit))
}

fn assert_every_verb_agrees(request: &Request, truth: Vec<String>) {
    let ask = |verb| run(&with_verb(request, verb));
    let by_count = |statuses: [Status; 3]| statuses[truth.len().min(2)];
    let audit = ask(Verb::Audit);
    let explained = ask(Verb::Explain);
    let audited = by_count([Status::Unsolvable, Status::Unique, Status::Ambiguous]);
    assert_eq!(audit.status, audited, "{request:?}");
    let status = by_count([Status::Unsolvable, Status::Solved, Status::Ambiguous]);
    assert_eq!(explained.status, status, "{request:?}");
    assert_eq!(is_correct(request, "no solution"), truth.is_empty(), "{request:?}");

    let drawn = run(&with_verb(request, Verb::Draw).option("solved", true));
    let says = ["no solution", "the only solution", "several solutions"][truth.len().min(2)];
    assert!(drawn.summary.contains(says), "{request:?}: {}", drawn.summary);

    if let Some(dimacs) = ask(Verb::Export).text {
        let clause = |line: &str| {
            line.split(' ').map(|it| it.parse().unwrap()).filter(|&it| it != 0).collect_vec()
        };
        let clauses = dimacs.lines().filter(|it| !it.starts_with(['c', 'p'])).map(clause);
        assert_eq!(is_satisfiable(&clauses.collect_vec()), !truth.is_empty(), "{request:?}");
    }
    assert_solutions(request, truth);
}

#[test]
fn every_verb_agrees_with_brute_force_whatever_the_lemmas() {
    let mut with_false = 0;
    let mut all_true = 0;
    for dice in cases(150) {
        let mut maker = Maker(dice);
        let first = maker.truth(2);
        let second = maker.truth(1);
        // Pinning most of the unknowns makes puzzles of one solution common.
        let pin = "x[1] = 1 and p = cell(0, 0) and all(g[c] for c in Cell) and x[2] > 0";
        let pin = if maker.0.one_in(2) { pin } else { "true" };
        let mut text = format!(
            "board 1 by 3\nfind x[1..2]: -1..2\nfind p: Cell\nfind g[Cell]: Bool
rule \"a\": {first}\nrule \"b\": {second}\nrule \"c\": {pin}\n"
        );
        let plain = file(&text, "");
        let Some(truth) = by_brute_force(&plain, all_answers()) else { continue };
        if run(&plain).status == Status::Error {
            continue;
        }
        for _ in 0..maker.0.roll(1, 2) {
            let guess = maker.truth(1);
            let lemma = if maker.0.one_in(2) { guess } else { format!("{second} or {guess}") };
            text += &format!("lemma \"l\": {lemma}\n");
        }
        let request = file(&text, "");
        let has_false = run(&with_verb(&request, Verb::Audit)).reasons.is_some();
        with_false += usize::from(has_false);
        all_true += usize::from(!has_false && !truth.is_empty());
        assert_every_verb_agrees(&request, truth);
    }
    assert!(with_false > 10 && all_true > 10, "{with_false} {all_true}");
}

#[test]
fn where_the_rules_are_clues_a_lemma_makes_none_of_them_spare() {
    let forms = ["x < y", "x + y = 4", "x != 2", "y > 1", "x * y > 2", "y != 3", "x = 1"];
    for mut dice in cases(120) {
        let rules = (0..3).map(|at| format!("rule \"r{at}\": {}\n", dice.pick(&forms))).join("");
        let text = format!("find x: 1..3\nfind y: 1..3\n{rules}");
        let lemmas = (0..2).map(|_| format!("lemma \"l\": {}\n", dice.pick(&forms))).join("");
        let plain = file(&text, "");
        let request = file(&(text.clone() + &lemmas), "");
        let answers = iproduct!(1..=3, 1..=3).map(|(x, y)| format!("x = {x}\ny = {y}"));
        assert_every_verb_agrees(&request, by_brute_force(&plain, answers).unwrap());
        let spare = |request| run(&with_verb(request, Verb::Audit)).redundant;
        assert_eq!(spare(&request), spare(&plain), "{text}{lemmas}");
    }
}

#[test]
fn generated_puzzles_are_what_they_claim_whatever_the_lemmas() {
    let rules = "find n[Cell]: 1..3\ngrid n
rule \"{line} has no repeats\" for kind in [rows, columns], line in kind: distinct(n[c] for c in line)\n";
    let lemmas = [
        "n[cell(0, 0)] = 1",
        "n[cell(0, 0)] < n[cell(0, 1)]",
        "n[cell(1, 1)] != 2",
        "sum(n[c] for c in Cell) = 18",
    ];
    let grids = || (0..9).map(|_| 1..=3).multi_cartesian_product().map(|it| it.iter().join(""));
    let latin = by_brute_force(&file(rules, "...\n...\n..."), grids()).unwrap();
    for (seed, mut dice) in cases(40).enumerate() {
        let text = format!("{rules}lemma \"l\": {}", dice.pick(&lemmas));
        let is_unsolvable = dice.one_in(3);
        let order = Request::new(Verb::Generate, "rules").rules(&text).option("size", 3);
        let made = run(&order.option("seed", seed).option("unsolvable", is_unsolvable));
        let clues = made.puzzle.unwrap().replace('\n', "");
        let fits =
            |grid: &&String| grid.chars().zip(clues.chars()).all(|(a, b)| a == b || b == '.');
        assert_eq!(latin.iter().filter(fits).count(), usize::from(!is_unsolvable), "{text}");
    }
}

#[test]
fn a_result_that_rests_on_trust_says_so_in_every_verb() {
    let trusting = |verb| with_verb(&file(FALSE_LEMMA, ""), verb).option("trust_lemmas", true);
    let assert_says = |reply: Reply| {
        assert_eq!(reply.assumes, ["x is one"], "{reply:?}");
        assert!(reply.summary.ends_with("assuming the lemma “x is one”"), "{reply:?}");
        reply
    };
    for verb in [Verb::Solve, Verb::Count, Verb::Audit, Verb::Explain] {
        assert_says(run(&trusting(verb)));
    }
    assert_says(run(&trusting(Verb::Check).answer("no solution")));
    assert!(run(&trusting(Verb::Check).answer("x = 2")).assumes.is_empty());
    assert!(assert_says(run(&trusting(Verb::Export))).text.unwrap().starts_with("c assuming"));
    let drawn = assert_says(run(&trusting(Verb::Draw).option("solved", true)));
    assert!(drawn.picture.unwrap().contains("assuming"));
    let grid =
        "find x[Cell]: 1..2\ngrid x\nrule \"r\": true\nlemma \"x is one\": x[cell(0, 0)] = 1";
    assert_says(run(&trusting(Verb::Generate).rules(grid).option("size", 2)));
}

#[test]
fn a_proved_lemma_is_used_and_assumes_nothing() {
    let text =
        "find x[1..3]: 1..5\nrule \"r\": x[1] < x[2] and x[2] < x[3]\nlemma \"l\": x[1] < x[3]";
    let clauses = |text| run(&with_verb(&file(text, ""), Verb::Export));
    let with = clauses(text);
    let without = clauses(text.rsplit_once('\n').unwrap().0);
    assert!(with.assumes.is_empty() && with.text != without.text);
}

#[test]
fn a_proof_holds_only_for_its_size_and_data() {
    let text = "given most: 1..3\nfind n[Cell]: 1..3\ngrid n
rule \"small\": sum(n[c] for c in Cell) <= most + 1\nlemma \"ones\" for c in Cell: n[c] = 1";
    for (most, board, solutions) in [(1, "..", 1), (1, ".", 2), (2, "..", 3)] {
        let request = file(text, board).option("set", serde_json::json!({"most": most}));
        assert_eq!(count(&request), solutions);
    }
}

#[test]
fn audit_names_a_lemma_that_is_false_or_faulty() {
    let audit = |text: &str| run(&with_verb(&file(text, ""), Verb::Audit)).summary;
    assert!(audit(FALSE_LEMMA).ends_with("a lemma does not follow: x is one"));
    let faulty = audit("find x: 0..1\nrule \"r\": x < 2\nlemma \"l\": 1 / x = 1");
    assert!(faulty.contains("a lemma cannot be used: l"), "{faulty}");
}

#[test]
fn each_shipped_lemma_has_a_proof_and_follows_on_small_boards() {
    let has_lemma = |kind: &&crate::Kind| kind.source().is_some_and(|it| it.contains("\nlemma "));
    let mut audited = 0;
    for kind in crate::kinds().iter().filter(has_lemma) {
        let source = kind.source().unwrap();
        assert_eq!(source.matches("\nlemma ").count(), source.matches("\n# Proof: ").count());
        let symbols: String = kind.example().puzzle.unwrap().split_whitespace().collect();
        for mut dice in cases(100) {
            let height = dice.roll(1, 5);
            let width = dice.roll(2, 5);
            // As a user's copy, the file must prove its lemmas.
            let copy = file(source, &dice.grid(height, width, &symbols, ""));
            let audit = run(&with_verb(&copy, Verb::Audit));
            assert!(!audit.summary.contains("lemma"), "{copy:?}: {}", audit.summary);
            audited += usize::from(audit.status != Status::Error);
        }
    }
    assert!(audited >= 100);
}
