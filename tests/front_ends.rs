//! What a front end is given to show: moves in words, reasons for refusals, notes, sizes and hints.

use std::fs;
use std::path::{Path, PathBuf};

use quandary::{Control, Family, Kind, Reply, Request, Source, Status, Verb, kinds, run};

fn example(kind: &str, verb: Verb) -> Request {
    let mut request = Kind::named(kind).unwrap().example();
    request.verb = verb;
    request
}

fn play(kind: &str, puzzle: &str) -> Request {
    Request::new(Verb::Play, kind).puzzle(puzzle)
}

fn control(turn: &Reply, places: &[&str]) -> Control {
    let found = turn.controls.iter().flatten().find(|it| it.places == places);
    found.unwrap_or_else(|| panic!("nothing is offered for {places:?}")).clone()
}

/// Picks some places, after the work of a turn.
fn pick(game: &Request, turn: &Reply, places: &[&str]) -> Reply {
    run(&game.clone().work(turn.work.clone().unwrap()).action(control(turn, places).action))
}

#[track_caller]
fn assert_refused(game: &Request, places: &[&str], says: &str) {
    let start = run(game);
    assert!(!start.actions.as_ref().unwrap().contains(&control(&start, places).action));
    let error = pick(game, &start, places).error.unwrap();
    assert!(error.source == Source::Action && error.message.contains(says), "{error:?}");
}

#[test]
fn a_crossing_against_the_rules_is_offered_and_refused() {
    let game = play("river", "left: ann, bob, cat\nright: dog\nseats: 2\nrowers: ann");
    assert_refused(&game, &["ann", "bob", "cat", "boat"], "3 are aboard, but the boat has 2 seats");
    assert_refused(&game, &["bob", "boat"], "no one aboard can row");
    assert_refused(&game, &["ann", "dog", "boat"], "dog is on the right bank");
    assert_refused(&game, &["boat"], "cannot cross with no one aboard");
    assert_eq!(run(&game).actions.unwrap().len(), 3);
}

#[test]
fn a_crowd_has_a_bounded_number_of_controls() {
    let names = |bank: &str| (0..30).map(|it| format!("{bank}{it}")).collect::<Vec<_>>().join(", ");
    let crowd = format!("left: {}\nright: {}\nseats: 1\nrowers: a0", names("a"), names("b"));
    let start = run(&play("river", &crowd));
    assert_eq!(start.actions.unwrap(), ["a0_goes_right"]);
    assert!(start.controls.unwrap().len() < 1100);
}

#[test]
fn a_step_against_the_rules_is_offered_and_refused() {
    let classic = play("numbers", "8 0 3 = 24");
    assert_refused(&classic, &["card 1", "/", "card 2"], "nothing can be divided by zero");
    let countdown = play("numbers", "8 3 = 24").option("variant", "countdown");
    assert_refused(&countdown, &["card 1", "/", "card 2"], "must be a whole number");
    assert_refused(&countdown, &["card 2", "-", "card 1"], "must be above zero");
}

#[test]
fn other_moves_against_the_rules_are_offered_and_refused() {
    let towers = play("hanoi", "[[1],[2],[]]");
    assert_refused(&towers, &["peg 3", "peg 1"], "peg 3 is empty");
    assert_refused(&towers, &["peg 2", "peg 1"], "the smaller disk");
    assert_refused(&play("sokoban", "#####\n#@$.#\n#####"), &["(1,0)"], "a wall");
}

/// The size of a picture, and the shape of each card's place.
fn table(turn: &Reply) -> (String, Vec<String>) {
    let picture = turn.picture.as_ref().unwrap();
    let tags = picture.split('<').filter(|tag| tag.contains("data-place=\"card"));
    let size = picture.split("viewBox=").nth(1).unwrap().split('"').nth(1).unwrap();
    (size.into(), tags.map(String::from).collect())
}

#[test]
fn cards_stay_where_they_are() {
    let game = play("numbers", "3 3 8 8 100 100 = 24");
    let mut turn = run(&game);
    let (size, places) = table(&turn);
    let mut left = vec![1, 2, 3, 4, 5, 6];
    for (first, op, second) in [(4, "+", 2), (3, "+", 1), (6, "*", 5), (6, "/", 3), (4, "-", 6)] {
        turn = pick(&game, &turn, &[&format!("card {first}"), op, &format!("card {second}")]);
        left.retain(|&card| card != second);
        let expected = left.iter().map(|card| places[card - 1].clone()).collect();
        assert_eq!(table(&turn), (size.clone(), expected), "{:?}", turn.work);
        assert_eq!(run(&game.clone().work(turn.work.clone().unwrap())).picture, turn.picture);
    }
}

#[test]
fn work_that_names_its_cards_gets_hints_and_is_an_answer() {
    let game = play("numbers", "3 3 8 8 = 24");
    let mut turn = pick(&game, &run(&game), &["card 4", "/", "card 2"]);
    assert_eq!(turn.work.as_deref(), Some("8/3 # cards 4 2"));
    while turn.status == Status::Playing {
        let work = turn.work.unwrap();
        let hint = run(&example("numbers", Verb::Explain).work(&work));
        let action = hint.steps.unwrap().remove(0).action.unwrap();
        turn = run(&game.clone().work(work).action(action));
    }
    let work = turn.work.unwrap();
    assert_eq!(run(&game.work(&work)).picture, turn.picture);
    assert_eq!(run(&example("numbers", Verb::Check).answer(work)).status, Status::Correct);
}

#[test]
fn moves_are_given_in_words() {
    let words = |game, places| control(&run(&game), places).words.unwrap();
    assert_eq!(words(play("hanoi", "[[1],[],[]]"), &["peg 1", "peg 3"]), "peg 1 to peg 3");
    assert_eq!(words(play("sokoban", "#####\n#@$.#\n#####"), &["(1,2)"]), "push right");
    assert_eq!(words(play("paganitzu", "A E"), &["(0,1)"]), "step right");
    assert_eq!(words(play("lights-out", "11\n01"), &["(1,0)"]), "press row 2, column 1");
    let crew = ["farmer", "goat", "boat"];
    assert_eq!(words(example("river", Verb::Play), &crew), "farmer takes goat right");
    for kind in kinds().iter().filter(|kind| kind.family() == Family::Moves) {
        for control in run(&example(kind.name(), Verb::Play)).controls.unwrap() {
            assert_ne!(control.words.as_ref(), Some(&control.action));
            assert!(control.words.unwrap_or(control.action).contains(' '), "{kind:?}");
        }
    }
}

#[test]
fn a_picture_shows_the_options_that_a_player_needs() {
    for verb in [Verb::Draw, Verb::Play] {
        let of = |kind| example(kind, verb);
        for (request, says) in [
            (of("paganitzu-placement"), "Place Al and 2 snakes."),
            (of("paganitzu-placement").option("playable", true), "Al can win"),
            (of("paganitzu").option("diagonal", true), "diagonally"),
            (of("sokoban").option("minimize", "moves"), "Every step counts"),
            (of("numbers").option("variant", "countdown"), "may be left over"),
            (of("numbers").option("operators", "+*"), "Use only + and ×."),
            (of("star-battle"), "stars: "),
        ] {
            let picture = run(&request.option("format", "text")).picture.unwrap();
            assert!(picture.contains(says), "{picture}");
        }
    }
}

fn size_help(kind: &Kind) -> Option<&str> {
    let size = kind.options(Verb::Generate).find(|it| it.name == "size");
    size.filter(|_| kind.verbs().contains(&Verb::Generate)).map(|it| it.help.as_str())
}

#[test]
fn each_kind_says_what_its_size_is() {
    for kind in kinds() {
        let Some(help) = size_help(kind) else { continue };
        let mut order = kind.request(Verb::Generate).option("time_limit", 5);
        order.options.extend(kind.example().options);
        let Some((_, most)) = help.split_once("; up to ") else {
            let error = run(&order.option("size", 3)).error.unwrap();
            assert_eq!(error.message, help.to_lowercase(), "{kind:?}");
            continue;
        };
        assert!(help.contains(", as ") && help.len() < 70, "{help}");
        let too_large = most.parse::<usize>().unwrap() + 1;
        let error = run(&order.option("size", too_large)).error.unwrap();
        assert!(error.to_string().contains(most), "{kind:?}: {help}: {error}");
    }
    let own = "board square\nfind x[Cell]: 1..2\ngrid x\ngenerate size 4 up to 7";
    let own = Kind::from_rules(own).unwrap();
    assert_eq!(size_help(&own), Some("The side of the square board, as 4; up to 7"));
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn is_advice_for_a_shell(text: &str) -> bool {
    let is_flag =
        |word: &str| word.strip_prefix("--").is_some_and(|it| it.starts_with(char::is_alphabetic));
    text.split([' ', '`', '"', '(']).any(is_flag)
        || text.contains("quandary ")
        || text.contains("command line")
        || text.contains("command-line")
}

#[test]
fn the_library_gives_no_advice_for_the_command_line() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let front_ends = ["cli", "book", "course", "dataset"].map(|it| root.join(it));
    for path in files_under(&root) {
        let is_rust = path.extension().is_some_and(|it| it == "rs");
        let Ok(source) = fs::read_to_string(&path) else { continue };
        if front_ends.iter().any(|it| path.starts_with(it)) {
            continue;
        }
        // A rule file's comments are shown, and Rust's are not.
        for line in source.lines().filter(|line| !(is_rust && line.trim().starts_with("//"))) {
            assert!(!is_advice_for_a_shell(line), "{}: {line}", path.display());
        }
    }
    // The help of options comes from doc comments.
    let described = serde_json::to_string(kinds()).unwrap();
    assert_eq!(described.split(',').find(|it| is_advice_for_a_shell(it)), None);
}
