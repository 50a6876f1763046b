//! The limits of `docs/limits.md`, each tried at its edge under a system cap of 1 GB.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::common::{Folder, Outcome, finish};

/// Runs a command under the cap, in a folder where `text` is the file that it calls `in.*`, and its input.
fn capped(words: &str, text: &str) -> Outcome {
    let file = words.split(' ').find(|word| word.starts_with("in.")).unwrap_or("in");
    let folder = Folder::with(&[(file, text), ("towers", "[[1],[],[]]"), ("hand", "1 2 = 3")]);
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 976562 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_quandary")]);
    command.args(words.split(' ')).current_dir(folder.path("")).env("NO_COLOR", "1");
    command
        .stdin(File::open(folder.path(file)).unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    finish(command.spawn().unwrap())
}

#[track_caller]
fn assert_taken(words: &str, text: &str, refusal: &str) {
    let taken = capped(&format!("{words} --memory-limit 400 --time-limit 1"), text);
    let is_refused = taken.out.contains(refusal) || taken.err.contains(refusal);
    assert!([0, 1, 3].contains(&taken.exit) && !is_refused, "{words}: {}", taken.err);
}

#[track_caller]
fn assert_refused(words: &str, text: &str, refusal: &str) {
    let refused = capped(words, text);
    let said = refused.out + &refused.err;
    // An answer that is past a limit is malformed, and any other input is an error.
    let exit = if words.starts_with("check") { 1 } else { 2 };
    assert!(refused.exit == exit && said.contains(refusal), "{words}: {said:.1000}");
}

/// The text of size `most` is taken, and the next is refused.
#[track_caller]
fn assert_limit(words: &str, most: usize, refusal: &str, text: impl Fn(usize) -> String) {
    assert_taken(words, &text(most), refusal);
    assert_refused(words, &text(most + 1), refusal);
}

fn joined(count: usize, gap: &str, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect::<Vec<_>>().join(gap)
}

fn names(prefix: &str, count: usize) -> String {
    joined(count, ", ", |n| format!("{prefix}{n}"))
}

fn nested(depth: usize, inner: &str) -> String {
    format!("{}{inner}{}", "(".repeat(depth), ")".repeat(depth))
}

/// A text that a comment brings to so many bytes.
fn padded(text: &str, bytes: usize) -> String {
    format!("{text}\n#{}", "x".repeat(bytes - text.len() - 2))
}

fn tower(disks: usize) -> String {
    format!("[[{}],[],[]]", names("", disks))
}

const PETS: &str = "floor: 1, 2\nname: Ann, Bo\npet: cat, dog\n\n";

#[test]
fn of_any_text() {
    let solve = "solve yin-yang in.txt";
    assert_limit(solve, 16 << 20, "larger than 16 MiB", |n| padded("10\n11", n));
    assert_limit(solve, 1 << 20, "1,048,576 lines", |n| format!("10\n11{}", "\n".repeat(n - 2)));
    assert_limit(solve, 1000, "1,000,000 cells", |n| joined(n, "\n", |_| ".".repeat(1000)));
}

#[test]
fn of_brackets() {
    assert_limit("check numbers hand in.txt", 300, "300", |n| nested(n, "1+2"));
    let lists = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    assert_refused("solve hanoi in.txt", &lists(301), "300");
    assert_refused("solve hanoi in.txt", &format!("[{}1]", "1,".repeat(1_000_000)), "1,000,000");
}

#[test]
fn of_a_logic_grid() {
    let solve = "solve logic-grid in.txt";
    let categories = |count, items| {
        joined(count, "\n", |c| format!("c{c}: {}", names(&format!("c{c}i"), items)))
    };
    assert_limit(solve, 100, "at most 100 categories", |n| categories(n, 100));
    assert_limit(solve, 100, "at most 100 items", |n| categories(2, n));
    assert_limit(solve, 100, "100 characters", |n| format!("a: 1, 2\nb: y, {}", "x".repeat(n)));
    assert_limit(solve, 201, "at most 100 categories", |n| "A title\n".repeat(n - 3) + PETS);
    assert_limit(solve, 10_000, "10,000 statements", |count| {
        PETS.to_owned() + &joined(count, "\n", |n| format!("{n}. Ann is cat"))
    });
    assert_limit(solve, 20, "20 conditions", |n| {
        format!("{PETS}1. if {} then Bo is 1", joined(n, " and ", |_| "Ann is cat".into()))
    });
}

#[test]
fn of_english() {
    let solve = "solve logic-grid in.txt";
    assert_limit(solve, 300, "300 words", |n| {
        format!("{PETS}1. Ann keeps the {}cat", "fluffy ".repeat(n - 4))
    });
    let clue = "Ann keeps the little fluffy cat.";
    assert_limit(solve, (64 << 10) / clue.len(), "64 KiB of clues", |count| {
        PETS.to_owned() + &joined(count, "\n", |n| format!("{n}. {clue}"))
    });
    let theme = include_str!("../../src/kinds/logic_grid/theme/shipped/flats.toml");
    let generate = "generate logic-grid --seed 1 --size 3x3 --theme in.toml";
    assert_limit(generate, 64 << 10, "64 KiB", |n| padded(theme, n));
}

#[test]
fn of_numbers_disks_and_travellers() {
    let long = "9".repeat(1000);
    let solve = "solve numbers in.txt";
    assert_limit(solve, 256, "256 numbers", |n| joined(n, " ", |_| long.clone()) + " = 7");
    assert_limit(solve, 1000, "1,000 digits", |n| "9".repeat(n) + " 1 = 7");
    assert_limit("count hanoi in.txt", 100_000, "100,000 disks", tower);
    let solve = "solve river in.txt";
    assert_limit(solve, 63, "63 travellers", |n| format!("left: {}\nseats: 4", names("t", n)));
    assert_limit(solve, 100, "100 letters", |n| format!("left: a, {}\nseats: 2", "b".repeat(n)));
    assert_limit(solve, 10_000, "10,000 rules", |n| {
        "left: a, b, c\nseats: 2\n".to_owned() + &"never a with b unless c\n".repeat(n)
    });
}

#[test]
fn of_a_rule_files_text() {
    let solve = "solve in.rules";
    let rule = |body: &str| format!("find x: 1..9\nrule \"r\": {body}");
    assert_limit(solve, 1 << 20, "1 MiB", |n| padded(&rule("x = 1"), n));
    assert_limit(solve, 59, "deep", |n| rule(&nested(n, "x = 1")));
    assert_limit(solve, 7, "1 to 7 cells", |n| {
        "board 8 by 8\n".to_owned() + &rule(&format!("x < count(shapes({n}))"))
    });
    let chain = |count| {
        let lets = joined(count, "\n", |n| format!("let f{n}(a) = f{}(a)", n - 1));
        format!("let f0(a) = a\n{lets}\n{}", rule(&format!("f{count}(x) = 1")))
    };
    assert_taken(solve, &chain(140), "too deep");
    assert_refused(solve, &chain(150), "too deep");
}

#[test]
fn of_a_rule_files_values() {
    let solve = "solve in.rules";
    assert_limit(solve, 2_000_000, "2,000,000 values", |n| {
        format!(
            "given g[1..1000000]: 0..1 = 0\ngiven h[1..{}]: 0..1 = 0\nfind x: Bool",
            n - 1_000_001
        )
    });
    assert_limit(solve, 4000, "4,000,000 possible", |n| format!("find x[1..{n}]: 1..1000"));
    assert_limit(solve, 1024, "too many possible values", |n| {
        format!("find x: 1..1024\nfind y: 1..{n}\nrule \"r\": x * y = 1517")
    });
}

#[test]
fn of_explanations_and_pictures() {
    let counter = |n| {
        format!("state x: 0..{n} = 0\nmove \"up\" if x < {n}: x := x + 1\ngoal \"top\": x = {n}")
    };
    assert_limit("explain in.rules", 10_000, "10,000 steps", counter);
    assert_limit("explain in.rules -o out.html", 2000, "2,000 steps", counter);
    let board = |rows| joined(rows, "\n", |_| ".".repeat(250));
    for format in ["svg", "png", "pdf"] {
        assert_limit(&format!("draw yin-yang in.txt -o out.{format}"), 400, "100,000 cells", board);
    }
    assert_limit("play yin-yang in.txt", 200, "100,000 choices", board);
    let titled = |length| format!("draw hanoi towers -o out.svg --title {}", "x".repeat(length));
    assert_taken(&titled(200), "", "200 characters");
    assert_refused(&titled(201), "", "200 characters");
}

#[test]
fn of_documents() {
    let print = "draw hanoi in.txt --solved --paper a4 -o out.pdf";
    assert_limit(print, 13, "400,000 shapes", tower);
    let lights = |side| joined(side, "\n", |_| "1".repeat(side));
    assert_refused("explain lights-out in.txt -o out.pdf", &lights(40), "500,000 shapes");
    let hands = |count| "1 2 = 3\n".repeat(count);
    assert_limit("draw numbers in.txt -o out.pdf", 2000, "2,000 puzzles", hands);
}

#[test]
fn of_a_recipe() {
    let book = "book in.toml -o out.pdf";
    let section = "[hanoi]\neasy = 1";
    let x = |count| "x".repeat(count);
    let title = |n| format!("title = \"{}\"\n{section}", x(n));
    let rules = |n: usize| format!("{section}\nrules = \"{}\"", "x ".repeat(n / 2) + &x(n % 2));
    for (taken, refused, refusal) in [
        (padded(section, 1 << 20), padded(section, (1 << 20) + 1), "1 MiB"),
        (title(120), title(121), "120 characters"),
        (rules(5000), rules(5001), "5,000 characters"),
    ] {
        assert_eq!(capped(book, &taken).exit, 0, "{refusal}");
        assert_refused(book, &refused, refusal);
    }
    assert_refused(book, "[hanoi]\neasy = 2001", "2,000");
}

#[test]
fn of_a_requests_brackets() {
    let refusal = |depth: usize| {
        let id = "[".repeat(depth - 1) + &"]".repeat(depth - 1);
        let request = format!(r#"{{"id": {id}, "verb": "solve", "kind": "jugs"}}"#);
        capped("batch", &request).json_lines()[0]["error"]["message"].to_string()
    };
    assert_eq!(refusal(127), "null");
    assert!(refusal(128).contains("recursion limit"));
}

#[test]
fn a_longer_logic_grid_has_no_form() {
    let has_form = |lines: usize| {
        let puzzle = PETS.to_owned() + &joined(lines - 4, "\n", |n| format!("{n}. Ann is cat"));
        let reply = capped("play logic-grid in.txt --edit --json", &puzzle).json_lines().remove(0);
        reply.get("form").is_some()
    };
    assert!(has_form(2000));
    assert!(!has_form(2001));
}

#[test]
fn of_a_grid_in_each_form() {
    let refusal = "1,000,000 cells";
    assert_limit("count yin-yang in.txt", 1000, refusal, |rows| {
        format!("https://puzz.link/p?yinyang/1000/{rows}/{}", "0".repeat((1000 * rows).div_ceil(3)))
    });
    assert_limit("solve sokoban in.slc", 1000, refusal, |rows| {
        let wall = "<L>1000#</L>\n";
        format!("<Level>{wall}<L>#@$.995-#</L>\n{}</Level>", wall.repeat(rows - 2))
    });
    let grid = joined(1001, "\n", |_| ".".repeat(1000));
    let parts = format!("top: {}\nleft: {}\ngrid:\n{grid}", "0 ".repeat(1000), "0 ".repeat(1001));
    assert_refused("count tents in.txt", &parts, refusal);
}

#[test]
fn of_grounding() {
    assert_limit("export in.rules -o out.pddl", 100_000, "100,000 cases", |cases| {
        format!("state x: 0..1 = 0\nmove \"m{{a}}\" for a in 1..{cases}: x := 1\ngoal \"g\": x = 1")
    });
}
