//! A request that is cancelled while its texts are read says so, and claims nothing.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quandary::{Limit, Monitor, Reply, Request, Runner, Verb, kinds, run};

/// Each pass over a line with so many spaces at its end asks whether to stop.
const SPACES: usize = 4200;

/// The passes over a puzzle and its answer are fewer than this.
const MOST_QUESTIONS: usize = 60;

fn with_a_long_line(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let middle = lines.len() / 2;
    if let Some(line) = lines.get_mut(middle) {
        *line += &" ".repeat(SPACES);
    }
    lines.join("\n")
}

/// `None` if the request is done before it has asked so often whether to stop.
fn cancelled_after(questions: usize, request: &Request) -> Option<Reply> {
    let asked = AtomicUsize::new(0);
    let monitor = Monitor::asking(move || asked.fetch_add(1, Relaxed) >= questions);
    let reply = Runner::new().monitor(monitor.clone()).run(request);
    monitor.is_cancelled().then_some(reply)
}

#[test]
fn a_text_that_is_cut_short_gets_no_verdict() {
    for kind in kinds() {
        let mut request = kind.example();
        request.answer = run(&request).answer.as_deref().map(with_a_long_line);
        request.puzzle = request.puzzle.as_deref().map(with_a_long_line);
        request.verb = Verb::Check;
        for questions in 0..MOST_QUESTIONS {
            let Some(reply) = cancelled_after(questions, &request) else { break };
            assert_eq!(reply.reason, Some(Limit::Cancelled), "{}: {reply:?}", kind.name());
        }
    }
}

#[test]
fn reading_a_long_text_asks_whether_to_stop() {
    for kind in kinds().iter().filter(|kind| kind.needs_puzzle()) {
        let request = kind.example().puzzle("§ ¶\n".repeat(10_000));
        let reply = cancelled_after(0, &request).unwrap_or_else(|| panic!("{}", kind.name()));
        assert_eq!(reply.reason, Some(Limit::Cancelled), "{}", kind.name());
    }
}
