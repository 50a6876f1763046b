//! Each export, run through the real tool. Those tests are ignored here, and run by `.ci/run`.

use std::process::Command;

use crate::common::Folder;
use serde_json::Value;

const GRID: &str = "seat: 1, 2, 3\nname: a, b, c\n1. a is directly after b\n2. c is not 1\n";

/// Exports a puzzle to the file `out`, and gives Quandary's own reply.
fn export(folder: &Folder, kind: &str, puzzle: &str, how: &str) -> Value {
    let exported = folder.feed(&format!("export {kind} {how}"), puzzle.as_bytes());
    assert_eq!(exported.exit, 0, "{exported:?}");
    folder.feed(&format!("solve {kind} --json"), puzzle.as_bytes()).json_lines().remove(0)
}

fn output(folder: &Folder, command: &mut Command) -> String {
    String::from_utf8(command.current_dir(folder.path("")).output().unwrap().stdout).unwrap()
}

fn example(path: &str) -> String {
    std::fs::read_to_string(format!("{}/examples/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn an_export_that_would_drop_a_rule_is_refused() {
    let folder = Folder::with(&[("board", "1.\n.."), ("maze", "% %\nK E")]);
    folder.run("export paganitzu-placement maze --snakes 1 --playable").assert_fails(2, "playable");
    folder.run("export yin-yang board --to pddl").assert_fails(2, "asp and url");
    folder.run("export hanoi board").assert_fails(2, "solve, count, check");
}

#[test]
fn an_address_reads_back() {
    let folder = Folder::with(&[]);
    let board = example("yin-yang/10x10.txt");
    let reply = export(&folder, "yin-yang", &board, "--to url -o out");
    assert_eq!(folder.run("solve yin-yang out").out.trim(), reply["answer"]);
}

#[test]
#[ignore = "needs cadical"]
fn cadical_gives_the_same_verdict_and_the_names_give_the_answer() {
    let folder = Folder::with(&[]);
    let maze = example("paganitzu-placement/hall.map");
    for (kind, puzzle) in [
        ("paganitzu-placement --snakes 3", maze.clone()),
        ("paganitzu-placement --snakes 4", maze),
        ("logic-grid", example("logic-grid/zebra.txt")),
        ("logic-grid", example("logic-grid/market.txt") + "9. Kofi is 4"),
        ("logic-grid", GRID.into()),
        ("yin-yang", example("yin-yang/6x6.txt")),
        ("yin-yang", "1.0\n...\n0.1".into()),
    ] {
        let reply = export(&folder, kind, &puzzle, "--to dimacs -o out");
        let said = output(&folder, Command::new("cadical").args(["-q", "out"]));
        let verdict = if reply["status"] == "solved" { "s SATISFIABLE" } else { "s UNSATISFIABLE" };
        assert!(said.starts_with(verdict), "{kind}: {said}");
        if puzzle == GRID {
            let cnf = folder.read("out");
            let is_true = |number| said.split_whitespace().any(|it| it == number);
            let names = cnf.lines().filter_map(|line| line.strip_prefix("c ")?.split_once(' '));
            let held: Vec<&str> =
                names.filter(|(number, _)| is_true(*number)).map(|it| it.1).collect();
            assert!(held.ends_with(&["a is seat 2", "b is seat 1", "c is seat 3"]), "{held:?}");
        }
    }
}

/// Puzzles with no solution. In most, every local rule can be met, and a loop or a group is at fault.
#[rustfmt::skip]
const BROKEN: [(&str, &str); 24] = [
    ("slitherlink", "4 . . 4"),
    ("masyu", "b . . . . . b\n. . . . . . .\n. . b . b . ."),
    ("yajilin", ". . ?→ . .\n. . ?→ . ."),
    ("hashi", "1 . 1\n. . .\n1 . 1"),
    ("numberlink", "1 . 2\n. . .\n2 . 1"),
    ("nurikabe", "1 . 1 . 1"),
    ("fillomino", "2 . 2 1"),
    ("shikaku", "3 . .\n. 2 ."),
    ("galaxies", "o . .\n. . o"),
    ("heyawake", "grid:\n2 . .\n. . .\nregions:\na a b\na a b"),
    ("lits", "regions:\na a a a\nb b b b"),
    ("akari", "0 . 0"),
    ("kuromasu", "2 . . 1"),
    ("tapa", ". 11 ."),
    ("nonogram", "top: 1 / 0 / 1\nleft: 2 / 0"),
    ("tents", "T . T"),
    ("battleships", "ships: 3 2\ngrid:\n. . .\n. . ."),
    ("slant", "corners:\n. . .\n. 0 .\n. . ."),
    ("kakuro", "# 3\\ 4\\\n\\3 . .\n\\5 . ."),
    ("killer-sudoku", "grid:\n9 . . .\n. . . .\n. . . .\n. . . .\nregions:\na a b b\na a b b\nc c d d\nc c d d"),
    ("jigsaw-sudoku", "grid:\n. 1 .\n1 . .\n. . .\nregions:\na a b\na b b\nc c c"),
    ("calcudoku", "grid:\n7x . .\n. . .\n. . .\nregions:\na a a\nb b b\nc c c"),
    ("skyscrapers", "top: 3 3 ."),
    ("futoshiki", "grid:\n. .\n. .\nedges:\n(0,0) < (0,1)\n(1,0) < (1,1)"),
];

#[test]
#[ignore = "needs cadical"]
fn cadical_finds_each_classic_s_one_solution_and_none_for_a_broken_puzzle() {
    let folder = Folder::with(&[]);
    let cadical = || output(&folder, Command::new("cadical").args(["-q", "out"]));
    for (kind, broken) in BROKEN {
        assert_eq!(
            export(&folder, kind, broken, "--to dimacs -o out")["status"],
            "unsolvable",
            "{kind}"
        );
        assert_eq!(cadical().trim(), "s UNSATISFIABLE", "{kind}");

        let example = quandary::Kind::named(kind).unwrap().example().puzzle.unwrap();
        export(&folder, kind, &example, "--to dimacs -o out");
        let said = cadical();
        assert!(said.starts_with("s SATISFIABLE"), "{kind}");
        std::fs::write(folder.path("out"), without_solution(&folder.read("out"), &said)).unwrap();
        assert_eq!(cadical().trim(), "s UNSATISFIABLE", "{kind} has a second solution");
    }
}

/// Adds a clause that some named variable differs from what a solver said.
fn without_solution(cnf: &str, said: &str) -> String {
    let names = cnf.lines().filter_map(|line| line.strip_prefix("c ")?.split_once(' '));
    let named: Vec<i64> =
        names.filter(|it| !it.1.contains("helper")).map(|it| it.0.parse().unwrap()).collect();
    let values = said.split_whitespace().filter_map(|it| it.parse::<i64>().ok());
    let clause: String =
        values.filter(|it| named.contains(&it.abs())).map(|it| format!("{} ", -it)).collect();
    let header = cnf.lines().find(|line| line.starts_with("p cnf")).unwrap();
    let (start, clauses) = header.rsplit_once(' ').unwrap();
    let longer = format!("{start} {}", clauses.parse::<usize>().unwrap() + 1);
    format!("{}\n{clause}0\n", cnf.replace(header, &longer))
}

#[test]
#[ignore = "needs clingo"]
fn clingo_gives_the_same_verdict() {
    let folder = Folder::with(&[]);
    for board in [&*example("yin-yang/10x10.txt"), "1.0.1\n0...0", "1..\n..0", "10\n01"] {
        let reply = export(&folder, "yin-yang", board, "--to asp -o out");
        let said: Value = serde_json::from_str(&output(
            &folder,
            Command::new("clingo").args(["2", "--outf=2", "out"]),
        ))
        .unwrap();
        assert_eq!(
            said["Models"]["Number"],
            reply["unique"].as_bool().map_or(0, |it| if it { 1 } else { 2 }),
            "{board}"
        );
    }
}

/// Asserts that Fast Downward's verdict on a puzzle's export is Quandary's, and gives that status.
fn assert_planner_agrees(folder: &Folder, kind: &str, puzzle: &str) -> String {
    let planner = std::env::var("FAST_DOWNWARD").expect("FAST_DOWNWARD is set");
    export(folder, kind, puzzle, "--part domain -o domain");
    let reply = export(folder, kind, puzzle, "--to pddl --part problem -o problem");
    let arguments = [&planner, "domain", "problem", "--search", "astar(blind())"];
    let said = output(folder, Command::new("python3").args(arguments));
    let wanted = reply["cost"]
        .as_u64()
        .map_or("search exit code: 11".into(), |cost| format!("Plan cost: {cost}\n"));
    assert!(said.contains(&wanted), "{kind}\n{puzzle}\n{said}");
    reply["status"].to_string()
}

#[test]
#[ignore = "needs Fast Downward, whose fast-downward.py is named by FAST_DOWNWARD"]
fn fast_downward_gives_a_rule_files_cost() {
    let pancakes = "state size[1..6]: 1..6 = [3, 6, 1, 5, 2, 4]
move \"flip) {k} ; (\" for k in 2..6: size[i] := size[k + 1 - i] for i in 1..k
goal \"sorted\": all(size[i] = i for i in 1..6)";
    let forbidden = "state n: -2..2 = 0\nmove \"up\" if n < 2: n := n + 1\nrule \"r\": n != 0\ngoal \"g\": n = 2";
    let still = "state n: 0..1 = 0\nmove \"stay\": n := n\ngoal \"g\": n = 0";
    let folder = Folder::with(&[
        ("pancakes.rules", pancakes),
        ("forbidden.rules", forbidden),
        ("still.rules", still),
    ]);
    for (kind, puzzle, status) in [
        ("sliding", "413\n7.5\n826", "solved"),
        ("sliding", "213\n45.", "unsolvable"),
        ("jugs --set holds=4,9 --set target=6", "", "solved"),
        ("jugs --set holds=4,8 --set target=6", "", "unsolvable"),
        ("bridge", "", "solved"),
        ("missionaries", "", "solved"),
        ("missionaries --set n=4", "", "unsolvable"),
        ("blocks --text=on:0,0,6,0,3,4", "", "solved"),
        ("hanoi-four-pegs --set disks=5", "", "solved"),
        ("peg-solitaire", "oo_o\n__o_\n__o_", "solved"),
        ("peg-solitaire", "ooo\no_o\nooo", "unsolvable"),
        ("rush-hour", ".B..C.\n.B..C.\nDAAEC.\nD.FEGG\nD.FH..\nIIIH..", "solved"),
        ("klotski", "AAB.\nAAB.\nCD..", "solved"),
        ("pancakes.rules", "", "solved"),
        ("forbidden.rules", "", "unsolvable"),
        ("still.rules", "", "solved"),
    ] {
        assert_eq!(assert_planner_agrees(&folder, kind, puzzle), format!("{status:?}"), "{kind}");
    }
}

#[test]
#[ignore = "needs Fast Downward, whose fast-downward.py is named by FAST_DOWNWARD"]
fn fast_downward_gives_the_same_cost() {
    let folder = Folder::with(&[]);
    let mazes =
        ["paganitzu/porch.map", "paganitzu/cellar.map", "course/04-alcove.map"].map(example);
    let odd = ["S A\n%%E", "E A K%E", "A O  \nS K S\n%%E%%", "SKA K\n%%%%E", "AO E", "SOA E"]
        .map(String::from);
    let mut verdicts = std::collections::HashSet::new();
    for (maze, kind) in mazes
        .iter()
        .chain(&odd)
        .flat_map(|it| ["paganitzu", "paganitzu --diagonal"].map(|kind| (it, kind)))
    {
        verdicts.insert(assert_planner_agrees(&folder, kind, maze));
    }
    assert_eq!(verdicts.len(), 2);
}
