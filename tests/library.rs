//! Takes every shipped kind through every verb that it offers, and through its text and its address.
//! `ONLY_KIND=name` takes just one.

use std::thread;

use quandary::{Family, Kind, Reply, Request, Status, Verb, kinds, run};
use serde_json::json;

/// A verb, and what it must do with a kind's example.
type Trial = (Verb, fn(&Kind));

const TRIALS: [Trial; 9] = [
    (Verb::Solve, solves),
    (Verb::Count, counts),
    (Verb::Check, checks),
    (Verb::Audit, audits),
    (Verb::Explain, explains),
    (Verb::Generate, generates),
    (Verb::Draw, draws),
    (Verb::Play, plays),
    (Verb::Export, exports),
];

fn about(kind: &Kind, verb: Verb) -> Request {
    let mut request = kind.example();
    request.verb = verb;
    request
}

#[track_caller]
fn reply(request: &Request, status: Status) -> Reply {
    let reply = run(request);
    assert_eq!(reply.status, status, "{request:?}\n{reply:?}");
    reply
}

fn solved(kind: &Kind) -> Reply {
    reply(&kind.example(), Status::Solved)
}

/// Whether it has an example of its own, with clues.
fn has_clues(kind: &Kind) -> bool {
    kind.family() == Family::Constraint && kind.needs_puzzle()
}

fn solves(kind: &Kind) {
    assert!(solved(kind).unique == Some(true) || !has_clues(kind));
}

fn counts(kind: &Kind) {
    let count = reply(&about(kind, Verb::Count), Status::Counted).count.unwrap();
    assert!(count.to_i64() == Some(1) || !has_clues(kind) && count.to_i64() > Some(0));
}

fn checks(kind: &Kind) {
    let answer = solved(kind).answer.unwrap();
    reply(&about(kind, Verb::Check).answer(&answer), Status::Correct);
    // The puzzle has one answer, so the same with two rows exchanged is none.
    let mut rows: Vec<&str> = answer.lines().collect();
    if let Some(other) = rows.iter().rposition(|row| *row != rows[0]).filter(|_| has_clues(kind)) {
        rows.swap(0, other);
        assert_ne!(run(&about(kind, Verb::Check).answer(rows.join("\n"))).status, Status::Correct);
    }
}

fn audits(kind: &Kind) {
    reply(
        &about(kind, Verb::Audit),
        if has_clues(kind) { Status::Unique } else { Status::Ambiguous },
    );
}

fn explains(kind: &Kind) {
    let steps = run(&about(kind, Verb::Explain)).steps.unwrap();
    if has_clues(kind) {
        let actions: Vec<&str> = steps.iter().filter_map(|step| step.action.as_deref()).collect();
        reply(&about(kind, Verb::Play).work(actions.join("\n")), Status::Won);
    }
}

/// The new puzzle's text reads back as the puzzle that was made.
fn generates(kind: &Kind) {
    let made = reply(&kind.request(Verb::Generate).option("seed", 1), Status::Generated);
    let read_back = reply(&kind.request(Verb::Solve).puzzle(made.puzzle.unwrap()), Status::Solved);
    assert_eq!((read_back.unique, read_back.cost), (made.unique, made.cost));
    if kind.family() == Family::Constraint {
        assert_eq!((read_back.unique, read_back.answer), (Some(true), made.answer));
    }
}

fn draws(kind: &Kind) {
    for format in ["text", "svg"] {
        let blank = about(kind, Verb::Draw).option("format", format);
        let filled = blank.clone().option("solved", true);
        assert_ne!(reply(&blank, Status::Drawn).picture, reply(&filled, Status::Drawn).picture);
    }
}

fn plays(kind: &Kind) {
    let first = reply(&about(kind, Verb::Play), Status::Playing).actions.unwrap().remove(0);
    assert!(!run(&about(kind, Verb::Play).action(first)).work.unwrap().is_empty());
    reply(&about(kind, Verb::Play).work(solved(kind).answer.unwrap()), Status::Won);
}

fn exports(kind: &Kind) {
    let heading = if kind.family() == Family::Moves { "(define (domain" } else { "p cnf" };
    assert!(reply(&about(kind, Verb::Export), Status::Exported).text.unwrap().contains(heading));
    if json!(kind)["link_names"] == json!([]) {
        return;
    }
    let as_address =
        |request: Request| reply(&request.option("to", "url"), Status::Exported).text.unwrap();
    let address = as_address(about(kind, Verb::Export));
    assert_eq!(Kind::of_address(&address).unwrap().map(Kind::name), Some(kind.name()));
    assert_eq!(as_address(about(kind, Verb::Export).puzzle(&address)), address);
    let read_back = reply(&kind.example().puzzle(&address), Status::Solved);
    // An answer may show the labels of regions, which an address does not keep.
    let has_labels = kind.source().is_some_and(|source| source.contains("Label"));
    let marks = |reply: Reply| {
        reply.answer.unwrap().replace(|it: char| has_labels && it.is_alphanumeric(), ".")
    };
    assert_eq!(
        (read_back.unique, marks(read_back)),
        (Some(true), marks(solved(kind))),
        "{address}"
    );
}

#[test]
fn every_shipped_kind_gets_every_verb_that_it_offers() {
    assert_eq!(TRIALS.map(|(verb, _)| verb), Verb::ALL);
    let mut shipped: Vec<&Kind> = kinds().iter().filter(|kind| kind.source().is_some()).collect();
    assert!(shipped.len() >= 110);
    if let Ok(name) = std::env::var("ONLY_KIND") {
        shipped.retain(|kind| kind.name() == name);
        assert!(!shipped.is_empty(), "no shipped rule file is called {name}");
    }
    let mut failures = vec![];
    for kind in shipped {
        for (verb, trial) in TRIALS.into_iter().filter(|(verb, _)| kind.verbs().contains(verb)) {
            // A thread keeps one failure from hiding the rest.
            if thread::spawn(move || trial(kind)).join().is_err() {
                failures.push(format!("{verb} {}", kind.name()));
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn each_other_name_leads_to_its_kind() {
    for kind in kinds() {
        let described = json!(kind);
        for name in described["other_names"].as_array().unwrap() {
            let typed = name.as_str().unwrap().to_lowercase().replace(' ', "-");
            assert_eq!(Kind::named(&typed).unwrap().name(), kind.name(), "{name}");
        }
        for name in described["link_names"].as_array().unwrap() {
            let address = format!("https://puzz.link/p?{}/5/5/", name.as_str().unwrap());
            assert_eq!(Kind::of_address(&address).unwrap().unwrap().name(), kind.name());
        }
    }
}
