//! A program that builds and passes against release 276fe7e. Add to it, and change nothing.
//!
//! It spells out the types, since `.ci/check-semver` does not see a type change.

use std::fmt::Write;
use std::time::Duration;

use quandary::{
    Choice, Control, Difficulty, Error, Family, Integer, Kind, Limit, MAX_TEXT_BYTES, Monitor,
    OptionSpec, OptionType, Reason, Reply, Request, Runner, Source, Stats, Status, Step, Verb,
    kinds, run, schema,
};
use serde_json::{Map, Value, json};

/// Builds only if each field has that very type.
macro_rules! fields {
    ($owner:ty { $($name:ident: $type:ty),* $(,)? }) => {
        $(const _: fn(&$owner) -> *const $type = |owner| &raw const owner.$name;)*
    };
}

fields!(Request {
    id: Option<Value>, verb: Verb, kind: String, puzzle: Option<String>, answer: Option<String>,
    work: Option<String>, action: Option<String>, rules: Option<String>,
    options: Map<String, Value>,
});
fields!(Reply {
    id: Option<Value>, status: Status, answer: Option<String>, answer_omitted: bool,
    unique: Option<bool>, other: Option<String>, count: Option<Integer>, cost: Option<Integer>,
    moves: Option<Integer>, optimal: Option<bool>, best_cost: Option<Integer>,
    nearest: Option<Integer>, answers: Option<Vec<String>>, complete: Option<bool>,
    reasons: Option<Vec<Reason>>, redundant: Option<Vec<String>>, open: Option<Vec<String>>,
    conflict: Option<Vec<String>>, steps: Option<Vec<Step>>, difficulty: Option<Difficulty>,
    score: Option<f64>, puzzle: Option<String>, seed: Option<u64>, generator: Option<u32>,
    mistake: bool, work: Option<String>, actions: Option<Vec<String>>,
    controls: Option<Vec<Control>>, picture: Option<String>, text: Option<String>,
    reason: Option<Limit>, error: Option<Error>, summary: String, stats: Stats,
});
fields!(Error {
    message: String, source: Source, line: Option<u32>, column: Option<u32>, length: Option<u32>,
    hint: Option<String>, more: Vec<Error>,
});
fields!(Control {
    action: String, places: Vec<String>, label: Option<String>, key: Option<String>, on: bool,
});
fields!(Step { text: String, facts: Vec<Reason>, because: Vec<Reason>, action: Option<String> });
fields!(Reason { text: String, places: Vec<String> });
fields!(Stats { ms: f64, expansions: Option<u64> });
fields!(OptionSpec {
    name: String,
    help: String,
    values: OptionType,
    default: Value,
    required: bool
});
fields!(Choice { name: String, help: String });

const _: usize = MAX_TEXT_BYTES;
const _: &[Verb] = Verb::ALL;
const _: fn() -> &'static [Kind] = kinds;
const _: fn() -> Value = schema;
const _: fn(&Request) -> Reply = run;
const _: fn(&str) -> Option<Verb> = Verb::named;
const _: fn(Verb) -> &'static str = Verb::name;
const _: fn(&Integer) -> Option<i64> = Integer::to_i64;
const _: fn(&str) -> Result<&'static Kind, Error> = Kind::named;
const _: fn(&str) -> Result<Kind, Error> = Kind::from_rules;
const _: [fn(&Kind) -> &str; 4] =
    [Kind::name, Kind::rules, Kind::puzzle_format, Kind::answer_format];
const _: fn(&Kind) -> Option<&str> = Kind::source;
const _: fn(&Kind) -> bool = Kind::needs_puzzle;
const _: fn(&Kind) -> Vec<Verb> = Kind::verbs;
const _: fn(&Kind) -> &[OptionSpec] = Kind::own_options;
const _: fn(Runner, usize) -> Runner = Runner::memory_cap;
const _: fn(&mut Runner, &Request, &mut dyn Write) -> Reply = Runner::stream;
const _: [fn(&Monitor) -> u64; 2] = [Monitor::expansions, Monitor::solutions];

fn hanoi(verb: Verb) -> Request {
    Request::new(verb, "hanoi").puzzle("[[1,2],[],[]]")
}

#[test]
fn requests_are_built_and_answered() {
    let solved = run(&hanoi(Verb::Solve));
    assert_eq!(solved.cost, Some(Integer::from(3)));
    assert_eq!(serde_json::to_value(&solved).unwrap()["status"], "solved");
    assert_eq!(run(&hanoi(Verb::Check).answer(solved.answer.unwrap())).status, Status::Correct);
    assert_eq!(run(&hanoi(Verb::Play).work("12 13").action("23")).status, Status::Won);

    let order = Request::new(Verb::Generate, "hanoi").option("difficulty", "easy");
    assert_eq!(run(&order.option("seed", 7)).difficulty, Some(Difficulty::Easy));

    let sent = json!({"verb": "solve", "kind": "hanoi", "puzzle": "[[1,2],[],[]]"});
    assert_eq!(Request::try_from(sent), Ok(hanoi(Verb::Solve)));
}

#[test]
fn kinds_are_described_and_made_from_rules() {
    let kind = Kind::named("sokoban").unwrap();
    assert_eq!(kind.family(), Family::Moves);
    assert_eq!(run(&kind.example()).status, Status::Solved);
    let minimize = kind.options(Verb::Solve).find(|option| option.name == "minimize").unwrap();
    let OptionType::Choice { choices, .. } = &minimize.values else { panic!("{minimize:?}") };
    assert!(choices.iter().any(|choice| choice.name == "pushes"));

    let rules = "find x: 1..9\nfind y: 1..9\nrule \"they make twelve\": x * y = 12";
    let request = Kind::from_rules(rules).unwrap().request(Verb::Count);
    assert_eq!(request, Request::new(Verb::Count, "rules").rules(rules));
    assert_eq!(run(&request).count.unwrap().to_string(), "4");
}

#[test]
fn errors_and_limits_are_replies() {
    let count = |board: &str| Request::new(Verb::Count, "yin-yang").puzzle(board);
    let error = run(&count("1.\n.x")).error.unwrap();
    assert_eq!(error.source, Source::Puzzle);
    let error: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(error.to_string().starts_with("line 2, column 2: "));
    assert_eq!(Reply::from(Error::new(Source::Request, "no").hint("yes")).status, Status::Error);

    let endless = count(&(".".repeat(30) + "\n").repeat(30));
    let mut hurried = Runner::new().time_cap(Duration::from_millis(10));
    assert_eq!(hurried.run(&endless).reason, Some(Limit::Time));

    let cancelled = Monitor::default();
    cancelled.cancel();
    assert!(cancelled.is_cancelled());
    for monitor in [cancelled, Monitor::asking(|| true)] {
        assert_eq!(Runner::new().monitor(monitor).run(&endless).reason, Some(Limit::Cancelled));
    }
}
