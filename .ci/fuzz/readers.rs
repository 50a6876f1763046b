//! Feeds one reader, which the variable `READER` names. An input is texts with a zero byte between
//! them. Besides a crash, it is a fault if a reply blames Quandary, if an error points outside its
//! text, or if a solution fails its own check.
#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use quandary::{Error, Kind, Monitor, Reply, Request, Runner, Source, Status, Verb};

const TIME: Duration = Duration::from_millis(30);

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is set"));

/// Fails if an error blames Quandary, or points below the end of the text that it is about.
fn check_error(error: &Error, text: Option<&str>) {
    assert!(!error.message.contains("internal fault"), "{error}");
    if let (Some(line), Some(text)) = (error.line, text) {
        assert!(line as usize <= text.matches(['\n', '\r']).count() + 1, "{error}");
    }
}

fn runner() -> Runner {
    Runner::new().time_cap(TIME).memory_cap(64 << 20)
}

fn run(request: &Request) -> Reply {
    let reply = runner().run(request);
    if let Some(error) = &reply.error {
        let text = match error.source {
            Source::Puzzle => request.puzzle.as_deref(),
            Source::Rules => request.rules.as_deref(),
            _ => None,
        };
        check_error(error, text);
    }
    reply
}

fn ask(request: &Request, verb: Verb, answer: &str) -> Reply {
    let mut request = request.clone();
    request.verb = verb;
    request.answer = Some(answer.into());
    request.work = Some(answer.into());
    run(&request)
}

fn exercise(request: &Request, answer: &str) {
    let solved = run(request);
    if solved.status == Status::Error {
        return;
    }
    if let Some(solution) = &solved.answer {
        let checked = ask(request, Verb::Check, solution);
        assert!(
            !matches!(checked.status, Status::Wrong | Status::Malformed),
            "{}",
            checked.summary
        );
    }
    ask(request, Verb::Check, answer);
    // One of the slower verbs for each input keeps the rate up.
    ask(request, [Verb::Draw, Verb::Play, Verb::Explain][answer.len() % 3], answer);
}

/// Fails if Quandary cannot read the address that it writes for a puzzle.
fn export_and_read(request: &Request) {
    let mut export = request.clone().option("to", "url");
    export.verb = Verb::Export;
    if let Some(address) = run(&export).text {
        let read_back = run(&request.clone().puzzle(&address));
        assert!(read_back.status != Status::Error, "{address}: {}", read_back.summary);
    }
}

/// A kind's name, a puzzle, an answer, and perhaps which level of a collection.
fn feed_puzzle<'a>(mut next: impl FnMut() -> &'a str) {
    let Ok(kind) = Kind::named(next()) else { return };
    let mut request = kind.example().puzzle(next());
    let answer = next();
    if let Ok(level) = next().parse::<u32>() {
        request = request.option("level", level);
    }
    exercise(&request, answer);
    if *READER == "links" {
        export_and_read(&request);
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut texts = input.split('\0');
    let mut next = || texts.next().unwrap_or_default();
    match READER.as_str() {
        "goals" => drop(quandary::query(input, 5, Some(TIME), Monitor::default())),
        "requests" => {
            if let Ok(json) = serde_json::from_str::<serde_json::Value>(input)
                && let Ok(request) = Request::try_from(json)
            {
                run(&request);
            }
        }
        "rules" => {
            exercise(&Request::new(Verb::Solve, "rules").rules(next()).puzzle(next()), next())
        }
        "themes" => {
            let request = Request::new(Verb::Generate, "logic-grid").option("size", "3x3");
            run(&request.option("theme", input).option("seed", input.len()));
        }
        "recipes" => {
            if let Some(error) = quandary::fuzzing::recipe_error(input) {
                check_error(&error, Some(input));
            }
        }
        "recognise" => quandary::fuzzing::recognise(input, runner(), TIME),
        _ => feed_puzzle(next),
    }
});
