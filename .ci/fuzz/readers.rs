//! Feeds one reader, which the variable `READER` names. An input is texts with a zero byte between
//! them. Besides a crash, it is a fault if a reply blames Quandary, if an error points outside its
//! text, or if a solution fails its own check.
#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use quandary::{Monitor, Reply, Request, Runner, Source, Status, Verb};

const TIME: Duration = Duration::from_millis(30);

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is set"));

fn run(request: &Request) -> Reply {
    let reply = Runner::new().time_cap(TIME).memory_cap(64 << 20).run(request);
    if let Some(error) = &reply.error {
        assert!(!error.message.contains("internal fault"), "{request:?}: {error}");
        let text = match error.source {
            Source::Puzzle => &request.puzzle,
            Source::Rules => &request.rules,
            _ => &None,
        };
        let lines = text.as_ref().map(|it| it.matches(['\n', '\r']).count() as u32 + 1);
        assert!(error.line.zip(lines).is_none_or(|(line, lines)| line <= lines), "{request:?}");
    }
    reply
}

fn exercise(mut request: Request, answer: &str) {
    let mut ask = |verb, answer: Option<&str>| {
        request.verb = verb;
        request.answer = answer.map(String::from);
        request.work = request.answer.clone();
        let reply = run(&request);
        (reply, format!("{request:?}"))
    };
    let (solved, _) = ask(Verb::Solve, None);
    if solved.status == Status::Error {
        return;
    } else if let Some(answer) = &solved.answer {
        let (checked, request) = ask(Verb::Check, Some(answer));
        assert!(
            !matches!(checked.status, Status::Wrong | Status::Malformed),
            "{request}: {}",
            checked.summary
        );
    }
    ask(Verb::Check, Some(answer));
    // One of the slower verbs for each input keeps the rate up.
    ask([Verb::Draw, Verb::Play, Verb::Explain][answer.len() % 3], Some(answer));
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut texts = input.split('\0');
    let mut next = || texts.next().unwrap_or_default();
    match READER.as_str() {
        "goals" => drop(quandary::query(input, 5, Some(TIME), Monitor::default())),
        "requests" => {
            let json = serde_json::from_str::<serde_json::Value>(input).ok();
            json.and_then(|it| Request::try_from(it).ok()).iter().for_each(|it| drop(run(it)));
        }
        "rules" => {
            exercise(Request::new(Verb::Solve, "rules").rules(next()).puzzle(next()), next())
        }
        _ => {
            if let Ok(kind) = quandary::Kind::named(next()) {
                exercise(kind.example().puzzle(next()), next());
            }
        }
    }
});
