//! Puzzles and answers as people really write them.

mod answers;
mod collections;
mod grids;
mod links;
mod pencil;
mod rule_files;

use quandary::{Reply, Request, Verb, run};

const SUDOKU: &str = "1..4\n.4..\n..4.\n4.2.";
const SOLVED_SUDOKU: &str = "1234\n3412\n2143\n4321";

fn solve(kind: &str, puzzle: &str) -> Request {
    Request::new(Verb::Solve, kind).puzzle(puzzle)
}

fn verdict(reply: Reply) -> impl PartialEq + std::fmt::Debug {
    (reply.status, reply.answer, reply.summary, reply.error)
}

#[track_caller]
fn assert_alike(written: &Request, clean: &Request) {
    let wanted = run(clean);
    assert_eq!(wanted.error, None);
    assert_eq!(verdict(run(written)), verdict(wanted), "{:?}", written.puzzle);
}

#[track_caller]
fn assert_refused(request: &Request, line: u32, says: &str) {
    let reply = run(request);
    let error = reply.error.as_ref().unwrap_or_else(|| panic!("{:?}: {reply:?}", request.puzzle));
    assert!(error.message.contains(says) && error.line == Some(line), "{error:?}");
}
