//! The `course` commands. Those that need the real clingo are ignored here, and run by `.ci/run`.

use crate::common::{Folder, finish};

const BARE: &str = "%%%%%%\n%  O %\n%K   E\n% %  %\n%%%%%%\n";

#[test]
fn place_writes_a_legal_maze_or_nothing() {
    let folder = Folder::with(&[("m", BARE)]);
    let none = folder.run("course place m 3");
    assert_eq!((none.exit, folder.names()), (1, vec!["m".into()]));
    assert!(none.out.starts_with("no solution"));
    assert_eq!(folder.run("course place m 2").exit, 0);
    assert_eq!(folder.run("check paganitzu-placement m m.output --snakes 2").exit, 0);
}

#[test]
fn astar_writes_two_files_that_check_reads_back() {
    let folder = Folder::with(&[("m", "Level 1\r\nAK\r\n%E\r\n"), ("shut", "A%E"), ("bad", "A?E")]);
    assert_eq!(folder.run("course astar m key-tour").exit, 0);
    assert_eq!(folder.read("m.output"), "AK\n%E\n{(0,0) → (0,1) → (1,1)}\n");
    assert!(
        folder
            .read("m.statistics")
            .ends_with("\nTotal cost: 4\nStep length: 2\nNumber of expansions: 2\n")
    );
    assert_eq!(folder.run("check paganitzu m m.output").exit, 0);

    assert_eq!(folder.run("course astar shut none").out, "no solution\n");
    assert_eq!(folder.run("check paganitzu shut shut.output").exit, 0);
    folder.run("course astar bad none").assert_fails(2, "bad:1:2");
    folder.run("course astar m keytour").assert_fails(2, "did you mean `key-tour`?");
    assert!(!folder.path("bad.output").exists());
}

#[test]
fn query_says_false_and_where_it_stopped() {
    let folder = Folder::with(&[]);
    let none = folder.run("course query eval(1,2)");
    let some = folder.run("course query hanoi([[1],[],[]],M) --limit 1");
    assert_eq!((none.exit, none.out.as_str()), (1, "false\n"));
    assert_eq!((some.exit, some.out.as_str()), (0, "M = [13]\n"));
    assert!(some.err.contains("stopped at 1"));
}

#[test]
fn decode_without_clingo_says_how_to_get_it() {
    let folder = Folder::with(&[("kb", ""), ("dom", "")]);
    let child =
        folder.command("course decode kb dom sol").env("PATH", folder.path("")).spawn().unwrap();
    finish(child).assert_fails(2, "`quandary solve yin-yang` needs nothing");
    assert_eq!(folder.names(), ["dom", "kb"]);
}

fn decode(folder: &Folder, board: &str, kb: &str) -> crate::common::Outcome {
    std::fs::write(folder.path("board"), board).unwrap();
    std::fs::write(folder.path("1"), kb).unwrap();
    assert_eq!(folder.run("course encode board dom.lp").exit, 0);
    folder.run("course decode 1 dom.lp sol --time-limit 20")
}

#[test]
#[ignore = "needs clingo"]
fn clingo_finds_what_quandary_does_whatever_the_program_shows() {
    let folder = Folder::with(&[]);
    let kb = folder.run("course kb").out;
    let hiding = kb
        .replace("#show gridsize/1.", "#show.")
        .replace("#show _drawcircle/3.", "#show has/2. #show 7.");
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/yin-yang"));
    let examples = examples.unwrap().map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    for board in examples.chain(["0".into(), "10\n01".into(), "1.1\n1.1\n1.1".into()]) {
        for kb in [&kb, &hiding] {
            let decoded = decode(&folder, &board, kb);
            assert_eq!(
                folder.feed("check yin-yang board -", decoded.out.as_bytes()).exit,
                0,
                "{decoded:?}"
            );
            assert!(
                decoded.err.is_empty() && (decoded.exit == 1 || folder.read("sol") == decoded.out)
            );
        }
    }
}

#[test]
#[ignore = "needs clingo"]
fn the_program_has_as_many_answer_sets_as_the_board_has_solutions() {
    let folder = Folder::with(&[]);
    let kb = folder.run("course kb").out;
    for (height, width) in (1..=5).flat_map(|height| (1..=5).map(move |width| (height, width))) {
        std::fs::write(folder.path("all.lp"), format!("{kb} size({height},{width}).")).unwrap();
        let mut clingo = std::process::Command::new("clingo");
        let report = clingo
            .args(["0", "-q", "--outf=2"])
            .arg(folder.path("all.lp"))
            .output()
            .unwrap()
            .stdout;
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        let board = format!("{}\n", ".".repeat(width)).repeat(height);
        let count = folder.feed("count yin-yang", board.as_bytes()).out;
        assert_eq!(report["Models"]["Number"].to_string(), count.trim(), "{height}×{width}");
    }
}

#[test]
#[ignore = "needs clingo"]
fn what_a_script_prints_is_passed_over() {
    let folder = Folder::with(&[]);
    let script = "#script (lua)\nfunction main(prg)\n print('Answer: 7')\n prg:ground({{'base', {}}})\n \
                  print('{ grounded')\n prg:solve()\n print('done')\nend\n#end.\n";
    let kb = folder.run("course kb").out;
    assert_eq!(decode(&folder, "1.\n.0", &format!("{kb}{script}")).out.len(), 6);
    assert_eq!(folder.run("check yin-yang board sol").exit, 0);
}

#[test]
#[ignore = "needs clingo"]
fn display_draws_the_board() {
    let folder = Folder::with(&[]);
    assert_eq!(
        decode(&folder, "1.\n00", &(folder.run("course kb").out + ":- has((0,1),white).")).exit,
        0
    );
    assert_eq!(folder.run("course display 1 dom.lp draw.lp").out, "● ●\n○ ○\n");
    assert_eq!(folder.run("course display 1 dom.lp -o board.svg").exit, 0);
    assert!(folder.read("board.svg").starts_with("<svg"));
}

#[test]
#[ignore = "needs clingo"]
fn a_broken_program_shows_clingos_error_and_keeps_the_old_file() {
    let folder = Folder::with(&[("sol", "old")]);
    decode(&folder, "1", "a :- b c.").assert_fails(2, "syntax error");
    decode(&folder, "1", "a.").assert_fails(2, "(0,0) no colour");
    std::fs::write(folder.path("1"), "n(0). n(X+1) :- n(X).").unwrap();
    folder.run("course decode 1 dom.lp sol --time-limit 0.2").assert_fails(3, "time limit");
    assert_eq!(folder.read("sol"), "old");
}
