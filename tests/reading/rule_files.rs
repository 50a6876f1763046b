use quandary::{Request, Source, Status, Verb, run};
use serde_json::json;

use crate::{assert_alike, assert_refused, solve};

const REGIONS: &str = "1 1 2 2\n1 3 3 2\n1 3 4 4\n3 3 4 4";

fn own(verb: Verb, rules: &str) -> Request {
    Request::new(verb, "rules").rules(rules)
}

fn relabelled(labels: [&str; 4]) -> String {
    let label = |it: char| it.to_digit(10).map_or(it.into(), |n| labels[n as usize - 1].to_owned());
    REGIONS.chars().map(label).collect()
}

#[test]
fn regions_may_have_any_labels() {
    for labels in [["0", "1", "2", "3"], ["7", "2", "40", "0"], ["A", "b", "Z", "d"]] {
        let solving = solve("star-battle", &relabelled(labels));
        let reply = run(&solving);
        assert_eq!(reply.unique, Some(true));
        for answer in [reply.answer.unwrap(), "..*.\n*...\n...*\n.*..".into()] {
            let mut check = solving.clone().answer(answer);
            check.verb = Verb::Check;
            assert_eq!(run(&check).status, Status::Correct, "{check:?}");
        }
    }
    let five_regions = REGIONS.replacen('1', "5", 1);
    assert_eq!(run(&solve("star-battle", &five_regions)).status, Status::Unsolvable);
    assert_refused(&solve("star-battle", &REGIONS.replacen('4', ".", 1)), 3, "has no label");
}

#[test]
fn a_line_of_the_puzzle_sets_a_given() {
    let with_line = solve("star-battle", &format!("Stars: 2\n{REGIONS}"));
    assert_eq!(run(&with_line).status, Status::Unsolvable);
    assert_refused(&with_line.option("set", json!({"stars": 1})), 1, "another value");
    assert_refused(&solve("star-battle", &format!("stars: many\n{REGIONS}")), 1, "cannot be");
    let option = json!({"holds": [4, 9], "target": 6});
    assert_alike(
        &solve("jugs", "holds = 4, 9\ntarget = 6"),
        &solve("jugs", "").option("set", option),
    );
}

#[test]
fn sudoku_and_binairo_have_their_other_sizes() {
    let count = |kind, puzzle: &str| run(&Request::new(Verb::Count, kind).puzzle(puzzle)).count;
    let six = "123456\n456123\n231564\n564231\n312645\n64531.";
    assert_eq!(count("sudoku", six), Some(1.into()));
    assert_eq!(count("sudoku", "123456\n2.....\n......\n......\n......\n......"), Some(0.into()));
    // Each line has two of one bit and one of the other, and no two lines are alike.
    let is_fair = |lines: [u32; 3]| {
        lines.iter().all(|it| (1..=2).contains(&it.count_ones()))
            && (0..3).all(|at| lines[at] != lines[(at + 1) % 3])
    };
    let is_solution = |bits: &u32| {
        is_fair([0, 3, 6].map(|at| bits >> at & 0o7))
            && is_fair([0, 1, 2].map(|at| bits >> at & 0o111))
    };
    let solutions = (0..512).filter(is_solution).count() as i64;
    assert_eq!(count("binairo", "...\n...\n..."), Some(solutions.into()));
}

#[test]
fn a_lettered_grid_is_answered_in_its_own_letters() {
    for symbols in ["0123456789ABCDEF", "123456789ABCDEFG", "ABCDEFGHIJKLMNOP"] {
        let symbol = |row: usize, col: usize| &symbols[(row % 4 * 4 + row / 4 + col) % 16..][..1];
        let grid = |cell: &dyn Fn(usize, usize) -> &'static str| {
            let row = |row| (0..16).map(|col| cell(row, col)).collect::<String>();
            (0..16).map(row).collect::<Vec<_>>().join("\n")
        };
        let puzzle = grid(&|row, col| if row == col { "." } else { symbol(row, col) });
        let reply = run(&solve("sudoku", &puzzle));
        assert_eq!(reply.answer.map(|it| it.replace(' ', "")), Some(grid(&symbol)));
        let answer = grid(&symbol).to_lowercase();
        let check = Request::new(Verb::Check, "sudoku").answer(answer);
        assert_eq!(run(&check.clone().puzzle(puzzle.replace('0', "."))).status, Status::Correct);
        assert_eq!(run(&check.puzzle(puzzle)).status, Status::Correct);
    }
}

#[test]
fn layers_that_share_a_symbol_are_refused() {
    let rules = "given least[Cell]: 0..3\nfind n[Cell]: 1..3\ngrid least\ngrid n\n\
                 rule \"{c} beats its clue\" for c in Cell: n[c] > least[c]";
    assert_refused(&own(Verb::Solve, rules).puzzle("1 2"), 4, "are both written `1`");
    let apart = rules.replace("grid least", "grid least: \"a\" 1, \"b\" 2, \"c\" 3");
    assert_eq!(run(&own(Verb::Count, &apart).puzzle("a b")).count, Some(2.into()));
}

#[test]
fn a_column_of_numbers_is_not_cut_into_digits() {
    let rules = "find n[Cell]: 10..12\ngrid n\nrule \"all differ\": distinct(n[c] for c in Cell)";
    assert_eq!(run(&own(Verb::Solve, rules).puzzle("12\n.\n10")).answer.unwrap(), "12\n11\n10");
}

#[test]
fn a_grid_without_clues_is_not_offered_as_a_puzzle() {
    let rules = "given lamps[1..2]: 0..2 = [2, 0]\nboard 2 by 2\nfind lit[Cell]: 0..1\ngrid lit\n\
                 rule \"row {r}\" for r in 1..2: sum(lit[c] for c in Cell if row(c) = r - 1) = lamps[r]";
    let error = run(&own(Verb::Generate, rules)).error.unwrap();
    assert!(error.source == Source::Option && error.message.contains("no puzzle to make"));
}

#[test]
fn a_note_is_in_the_picture_where_it_applies() {
    let picture = |side: usize| {
        let blank = (".".repeat(side) + "\n").repeat(side);
        run(&Request::new(Verb::Draw, "sudoku").puzzle(blank)).picture.unwrap()
    };
    assert!(picture(6).contains("2 cells high") && !picture(4).contains("cells high"));
}

#[test]
fn control_characters_in_a_rules_words_stay_out_of_its_picture() {
    let rules =
        "find n[Cell]: 1..2\ngrid n\nrule \"a\u{1}b\u{1b}c\u{ffff} {c}\" for c in Cell: n[c] = 1";
    let picture = run(&own(Verb::Draw, rules).puzzle(".").answer("2")).picture.unwrap();
    assert!(picture.contains("(0,0)") && !picture.contains(['\u{1}', '\u{1b}', '\u{ffff}']));
}
