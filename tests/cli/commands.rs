//! `solve`, `count`, `check` and `kinds`, as a user runs them.

use crate::common::{Folder, Outcome, finish};

const BOARD: &str = "..01\n..0.\n....\n.0.1\n";
const ANSWER: &str = "0001\n0101\n0111\n0001\n";

fn folder() -> Folder {
    let open = (".".repeat(30) + "\n").repeat(30);
    Folder::with(&[
        ("board", BOARD),
        ("none", "10\n01"),
        ("bad", "..\r\n.x"),
        ("open", &open),
        ("maze", "A E"),
    ])
}

#[test]
fn standard_output_holds_just_the_answer_which_check_reads_back() {
    let folder = folder();
    let wanted = Outcome { exit: 0, out: ANSWER.into(), err: "the only solution\n".into() };
    assert_eq!(folder.run("solve yin-yang board"), wanted);
    assert_eq!(folder.feed("solve yin-yang -", BOARD.as_bytes()), wanted);
    assert_eq!(folder.feed("solve yin-yang", BOARD.as_bytes()), wanted);
    assert_eq!(
        folder.run("solve --time-limit 9 yin-yang https://puzz.link/p?yinyang/4/4/1i901i"),
        wanted
    );
    assert_eq!(folder.run("solve yin-yang board -o out").out, "");
    assert_eq!(folder.read("out"), ANSWER);
    assert_eq!(folder.run("check yin-yang board out").out, "correct: every rule holds\n");
    assert_eq!(folder.run("count yin-yang --text -1-").out, "3\n");
    assert_eq!(folder.run("check yin-yang --text -1- --answer-text 010").exit, 1);
}

#[test]
fn the_exit_status_is_the_highest_of_the_puzzles() {
    let folder = folder();
    for (words, exit) in [
        ("solve yin-yang board", 0),
        ("count yin-yang none", 0),
        ("solve yin-yang none board", 1),
        ("solve yin-yang none bad board", 2),
        ("solve yin-yang missing", 2),
        ("solve yinyang board", 2),
        ("solve yin-yang board --diagonal", 2),
        ("solve yin-yang - -", 2),
        ("count yin-yang bad open --time-limit 0.05", 3),
    ] {
        assert_eq!(folder.run(words).exit, exit, "{words}");
    }
}

#[test]
fn many_puzzles_get_headers_or_ids_or_files() {
    let folder = folder();
    let wanted = format!("==> board <==\n{ANSWER}\n==> none <==\nno solution\n");
    assert_eq!(folder.run("solve yin-yang board none").out, wanted);

    let replies = folder.run("solve yin-yang board missing --json").json_lines();
    assert_eq!(
        [&replies[0]["id"], &replies[1]["id"], &replies[1]["status"]],
        ["board", "missing", "error"]
    );

    folder.run("solve yin-yang board none -o new/folder");
    assert_eq!(
        [folder.read("new/folder/board.answer"), folder.read("new/folder/none.answer")],
        [ANSWER, "no solution\n"]
    );
    folder.run("solve yin-yang board ./board -o twice").assert_fails(2, "both be written");
}

#[test]
fn a_failed_run_leaves_files_as_they_were() {
    let folder = folder();
    let before = folder.names();
    folder.run("solve yin-yang bad -o maze").assert_fails(2, "not a cell");
    folder.run("count yin-yang open --time-limit 0.05 -o maze").assert_fails(3, "time limit");
    folder.run("solve yin-yang board -o ./board").assert_fails(2, "is an input");
    folder.run("solve yin-yang board -o nowhere/out").assert_fails(2, "cannot write nowhere/out");
    assert_eq!(
        (folder.names(), &*folder.read("maze"), &*folder.read("board")),
        (before, "A E", BOARD)
    );
}

#[test]
fn a_bad_file_gets_its_line_a_mark_and_a_hint() {
    let folder = folder();
    let shown = folder.run("solve yin-yang bad").err;
    assert!(
        shown.contains("bad:2:2\n  |\n2 | .x\n  |  ^\n") && shown.contains("hint: write 1"),
        "{shown}"
    );
    std::fs::write(folder.path("latin"), b"..\n.\xe9").unwrap();
    folder.run("solve yin-yang latin").assert_fails(2, "not UTF-8 text\n--> latin:2:2");
    folder.run("solve paganitzu-placement maze --snakes -1").assert_fails(2, "0 or more");
}

#[test]
fn many_answers_get_a_row_each() {
    let files =
        [("maze", "A E"), ("=1+1", "(0,0) (0,1) (0,2)"), ("b,c", "(0,0) (0,2)"), ("prose", "east")];
    let folder = Folder::with(&files);
    let graded = folder.run("check paganitzu maze =1+1 b,c prose --best --csv");
    let rows: Vec<&str> = graded.out.lines().collect();
    assert_eq!(rows[..2], ["answer,status,cost,best_cost,reason", "'=1+1,correct,4,4,"]);
    assert_eq!(rows[2], r#""b,c",wrong,,4,"move 1: (0,0) and (0,2) are not neighbours""#);
    assert!(rows[3].starts_with("prose,malformed"));
    assert_eq!((graded.exit, &*graded.err), (1, "1 of 3 correct\n"));

    let with_missing = folder.run("check paganitzu maze missing =1+1");
    assert_eq!((with_missing.exit, with_missing.out.lines().count()), (2, 2));
    folder.run("check paganitzu prose b,c =1+1").assert_fails(2, "prose:1:4");
}

#[test]
fn help_and_kinds_come_from_each_kinds_own_options() {
    let folder = folder();
    let help = folder.run("solve paganitzu --help").out;
    assert!(
        ["--diagonal", "farthest-key: The", "key-tour: The", "--time-limit"]
            .iter()
            .all(|it| help.contains(it))
    );
    assert!(!folder.run("solve yin-yang --help").out.contains("--diagonal"));
    let listed = folder.run("kinds --json").json_lines();
    assert_eq!(listed.len(), quandary::kinds().len());
    for spec in quandary::kinds().iter().flat_map(|kind| kind.own_options()) {
        assert!(
            !spec.help.is_empty() && folder.run("kinds").out.contains(&format!("--{}", spec.name))
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = folder();
    let mut child = folder.command("solve yin-yang - --all").spawn().unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"....").unwrap();
    assert_eq!(finish(child), Outcome { exit: 141, out: String::new(), err: String::new() });
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_work_or_the_wait_for_input() {
    use std::io::Read;
    let folder = folder();
    for words in ["count yin-yang open open --time-limit 0", "count yin-yang board - open"] {
        let mut child = folder.command(words).spawn().unwrap();
        let _open_input = child.stdin.take();
        // The first header shows that the handler is set.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let signal = format!("kill -INT {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
        assert_eq!(finish(child).exit, 130);
    }
}

#[test]
fn huge_input_is_refused_in_a_few_lines() {
    let folder = Folder::with(&[
        ("long", &"1 ".repeat(2 << 20)),
        ("tall", &"1\n".repeat(2 << 20)),
        ("large", &" ".repeat(17 << 20)),
    ]);
    for (file, says) in [
        ("long", "at most 1,000,000 cells"),
        ("tall", "more than 1,048,576 lines"),
        ("large", "larger than 16 MiB"),
    ] {
        let refused = folder.run(&format!("solve yin-yang {file}"));
        refused.assert_fails(2, says);
        assert!(refused.err.len() < 1000, "{file}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    Folder::with(&[])
        .run("solve hanoi --text [[1],[],[]] -o /dev/full")
        .assert_fails(2, "No space left");
}

#[test]
fn a_folder_of_answers_is_graded() {
    let folder = Folder::with(&[
        ("towers", "[[1],[],[]]"),
        ("in/b", "12"),
        ("in/a", "13"),
        ("in/.hidden", ""),
    ]);
    let graded = folder.run("check hanoi towers in --csv");
    assert!(graded.out.contains("in/a,correct,1,,\nin/b,wrong,"), "{graded:?}");
    assert_eq!(graded.err, "1 of 2 correct\n");
}
