//! The request and the reply, through the library's public face.

use std::fmt;

use quandary::{Kind, Limit, Monitor, Reply, Request, Runner, Source, Status, Verb, kinds, run};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// No search for it ends: the key is under fire, and six stones roam a room far from it.
const ENDLESS_MAZE: &str = "A\n O O O\n\n O O O\n\n\n%%%%%%%%% E\n%%%%%%%%% %\n%%%%%%%%SK%";

fn endless_count() -> Request {
    Request::new(Verb::Count, "yin-yang").puzzle((".".repeat(30) + "\n").repeat(30))
}

fn endless_search() -> Request {
    Request::new(Verb::Solve, "paganitzu").puzzle(ENDLESS_MAZE).option("heuristic", "none")
}

fn as_check(request: &Request, answer: &str) -> Request {
    let mut check = request.clone().answer(answer);
    check.verb = Verb::Check;
    check
}

fn without_stats(reply: &Reply) -> Value {
    let mut json = json!(reply);
    json.as_object_mut().unwrap().remove("stats");
    json
}

#[test]
fn each_kind_solves_its_example_and_accepts_the_answer() {
    for example in kinds().iter().map(Kind::example) {
        let reply = run(&example);
        let answer = format!("Thinking…\n<answer>\n{}\n</answer>", reply.answer.as_ref().unwrap());
        assert_eq!(run(&as_check(&example, &answer)).status, Status::Correct, "{example:?}");
        assert_eq!(run(&as_check(&example, "no solution")).status, Status::Wrong, "{example:?}");
        assert_eq!(
            run(&as_check(&example, "I do not know")).status,
            Status::Malformed,
            "{example:?}"
        );
        assert_eq!(without_stats(&run(&example)), without_stats(&reply));
    }
}

#[test]
fn a_reply_has_just_the_fields_that_apply() {
    let request =
        json!({"id": [1], "verb": "solve", "kind": "paganitzu", "puzzle": "AE", "answer": null});
    let wanted = json!({
        "id": [1], "status": "solved", "answer": "(0,0) → (0,1)", "cost": 2, "moves": 1,
        "optimal": true, "summary": "cheapest route: cost 2, 1 move",
    });
    let reply = run(&Request::try_from(request).unwrap());
    assert_eq!((without_stats(&reply), reply.stats.expansions), (wanted, Some(1)));
}

#[test]
fn a_bad_request_gets_the_nearest_right_word() {
    let refusal =
        |json: Value| Request::try_from(json).map_or_else(Some, |it| run(&it).error).unwrap();
    let with =
        |options| json!({"verb": "solve", "kind": "paganitzu", "puzzle": "AE", "options": options});
    for (request, source, says) in [
        (json!([]), Source::Request, "JSON object"),
        (json!({"kind": "paganitzu"}), Source::Request, "no `verb`"),
        (json!({"verb": "fly", "kind": "paganitzu"}), Source::Request, "solve, count"),
        (json!({"verb": "solve", "kind": "yinyang"}), Source::Request, "did you mean `yin-yang`?"),
        (
            json!({"verb": "solve", "kind": "yin-yang", "puzle": "."}),
            Source::Request,
            "did you mean `puzzle`?",
        ),
        (
            json!({"verb": "solve", "kind": "yin-yang", "puzzle": 1}),
            Source::Request,
            "must be a string",
        ),
        (json!({"verb": "solve", "kind": "yin-yang"}), Source::Request, "no `puzzle`"),
        (
            json!({"verb": "check", "kind": "yin-yang", "puzzle": "."}),
            Source::Request,
            "no `answer`",
        ),
        (
            json!({"verb": "count", "kind": "paganitzu-placement"}),
            Source::Option,
            "needs option `snakes`",
        ),
        (with(json!({"time-limit": 1})), Source::Option, "did you mean `time_limit`?"),
        (with(json!({"best": true})), Source::Option, "no option `best`"),
        (with(json!({"heuristic": "keytour"})), Source::Option, "did you mean `key-tour`?"),
        (with(json!({"time_limit": -1})), Source::Option, "0 or more"),
        (with(json!({"limit": 0})), Source::Option, "1 or more"),
        (with(json!({"limit": 1.5})), Source::Option, "whole number"),
        (with(json!({"diagonal": "yes"})), Source::Option, "true or false"),
    ] {
        let error = refusal(request);
        assert!(error.source == source && error.to_string().contains(says), "{error:?}");
    }
}

#[test]
fn a_limit_gives_unknown_and_never_a_claim() {
    for request in [endless_count(), endless_search(), as_check(&endless_search(), "no solution")] {
        for (option, value, limit) in
            [("time_limit", 0.05, Limit::Time), ("memory_limit", 1.0, Limit::Memory)]
        {
            let reply = run(&request.clone().option(option, value));
            assert_eq!((reply.status, reply.reason), (Status::Unknown, Some(limit)), "{reply:?}");
        }
        assert_eq!(Runner::new().memory_cap(1 << 20).run(&request).reason, Some(Limit::Memory));
    }
}

#[test]
fn a_monitor_sees_progress_and_cancels() {
    for request in [endless_count(), endless_search()] {
        let monitor = Monitor::default();
        let mut runner = Runner::new().monitor(monitor.clone());
        let running = std::thread::spawn(move || runner.run(&request));
        while monitor.solutions() + monitor.expansions() == 0 && !running.is_finished() {
            std::thread::yield_now();
        }
        monitor.cancel();
        assert_eq!(running.join().unwrap().reason, Some(Limit::Cancelled));
    }
}

#[test]
fn an_answer_whose_proof_is_cut_short_claims_nothing() {
    // The one solution is found at once. Any other would put 20 pigeons in 19 holes.
    let rules = "find hole[1..20]: 0..19
rule \"all stay out, or none does\" for p in 2..20: (hole[p] = 0) = (hole[1] = 0)
rule \"hole {h} has one at most\" for h in 1..19: count(hole[p] = h for p in 1..20) <= 1";
    let monitor = Monitor::default();
    let mut runner = Runner::new().monitor(monitor.clone());
    let running =
        std::thread::spawn(move || runner.run(&Request::new(Verb::Solve, "rules").rules(rules)));
    while monitor.solutions() == 0 && !running.is_finished() {
        std::thread::yield_now();
    }
    monitor.cancel();
    let reply = running.join().unwrap();
    assert_eq!((reply.status, reply.unique), (Status::Solved, None));
    assert_eq!(reply.reason, Some(Limit::Cancelled));
}

#[test]
fn all_says_whether_its_list_is_complete() {
    let all = |limit: u64| {
        let reply = run(&Request::new(Verb::Solve, "yin-yang")
            .puzzle("..")
            .option("all", true)
            .option("limit", limit));
        (reply.answers.unwrap().len(), reply.complete.unwrap(), reply.unique.unwrap())
    };
    assert_eq!(
        [1, 3, 4, 5].map(all),
        [(1, false, false), (3, false, false), (4, true, false), (4, true, false)]
    );
}

#[test]
fn check_compares_with_the_best_and_solves_once() {
    let maze = Request::new(Verb::Check, "paganitzu").puzzle("A E").option("best", true);
    let direct = "(0,0) (0,1) (0,2)";
    let detour = "(0,0) (0,1) (0,0) (0,1) (0,2)";
    let mut runner = Runner::new();
    let mut judge = |request: &Request, answer| {
        let reply = runner.run(&as_check(request, answer));
        (
            reply.status,
            reply.optimal,
            reply.best_cost.and_then(|it| it.to_i64()),
            reply.stats.expansions.is_some(),
        )
    };
    assert_eq!(judge(&maze, detour), (Status::Correct, Some(false), Some(4), true));
    assert_eq!(judge(&maze, direct), (Status::Correct, Some(true), Some(4), false));
    assert_eq!(judge(&maze.clone().puzzle("AE"), direct), (Status::Wrong, None, Some(2), true));
    let strict = maze.clone().option("require_optimal", true);
    assert_eq!(judge(&strict, detour).0, Status::Wrong);
    assert_eq!(judge(&strict, direct).0, Status::Correct);

    let hall = maze.puzzle(format!("AE{}%", " ".repeat(9999))).option("memory_limit", 0.1);
    assert_eq!(judge(&hall, "(0,0) (0,1)"), (Status::Correct, None, None, false));
    assert_eq!(judge(&hall.option("require_optimal", true), "(0,0) (0,1)").0, Status::Unknown);
}

#[test]
fn a_sink_takes_the_answer_and_can_refuse_it() {
    struct Full;
    impl fmt::Write for Full {
        fn write_str(&mut self, _: &str) -> fmt::Result {
            Err(fmt::Error)
        }
    }
    let request = Request::new(Verb::Solve, "paganitzu").puzzle("AE");
    let mut text = String::new();
    assert_eq!(Runner::new().stream(&request, &mut text).answer, None);
    assert_eq!(text, "(0,0) → (0,1)");
    assert_eq!(Runner::new().stream(&request, &mut Full).reason, Some(Limit::Cancelled));
}

/// Inserts, deletes and copies pieces of text at random.
fn mangle(text: &str, random: &mut ChaCha8Rng) -> String {
    const PIECES: &str = "\n¦\r¦ ¦\t¦,¦;¦:¦.¦#¦\"¦“¦|¦(¦)¦[¦]¦-¦0¦1.¦99999999999999999999¦é¦●¦İ¦\u{feff}¦\0¦```¦<answer>¦\
                          </answer>¦Answer:¦ by ¦ and ¦ is ¦p?yinyang/¦pzprv3\n";
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    let mut symbols: Vec<char> = text.chars().collect();
    for _ in 0..random.random_range(1..5) {
        let start = random.random_range(0..=symbols.len());
        let end = symbols.len().min(start + random.random_range(0..12));
        match random.random_range(0..4) {
            0 => drop(symbols.drain(start..end)),
            1 => drop(symbols.splice(start..start, symbols[start..end].to_vec())),
            _ => drop(
                symbols.splice(start..start, pieces[random.random_range(0..pieces.len())].chars()),
            ),
        }
    }
    symbols.into_iter().collect()
}

#[test]
fn mangled_text_gets_a_verdict_or_an_error_with_a_place() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for kind in kinds() {
        let example = kind.example();
        let puzzle = example.puzzle.clone().unwrap();
        let answer = run(&example).answer.unwrap();
        // The rule files share one reader.
        let rounds = if kind.source().is_some() { 60 } else { 600 };
        for round in 0..rounds {
            let request = match round % 3 {
                0 => example.clone().puzzle(mangle(&puzzle, &mut random)),
                _ => as_check(&example, &mangle(&answer, &mut random)),
            };
            let error = run(&request.clone().option("memory_limit", 0.2)).error;
            assert!(
                error.as_ref().is_none_or(|it| it.line.and(it.column).is_some()),
                "{request:?}: {error:?}"
            );
        }
    }
}

#[test]
fn grids_are_read_as_they_are_often_set_out() {
    let sudoku = "1 2 | 3 4\n3 4 | 1 2\n----+----\n2 1 | 4 3\n4 3 | 2 1";
    for (kind, puzzle, answer) in [
        ("sudoku", &*sudoku.replace('1', "."), sudoku),
        ("sudoku", "1...\n....\n....\n....", r#"["1234", "3412", "2143", "4321"]"#),
        ("yin-yang", "1.\n..", "['11', '10']"),
        ("yin-yang", "1.\n..", "`11\n10`"),
        ("yin-yang", "1..", r#"["1", "1", "0"]"#),
    ] {
        let reply = run(&Request::new(Verb::Check, kind).puzzle(puzzle).answer(answer));
        assert_eq!(reply.status, Status::Correct, "{answer}: {reply:?}");
    }
}
