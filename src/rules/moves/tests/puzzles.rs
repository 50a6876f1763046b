//! Puzzles of moves as users meet them.

use serde_json::json;

use crate::testing::*;
use crate::{Limit, Reply, Request, Status, Verb, run};

const ESTIMATES: &str = include_str!("../../../../examples/rules/estimates.rules");
const ENGLISH_BOARD: &str = "..ooo..\n..ooo..\nooooooo\nooo_ooo\nooooooo\n..ooo..\n..ooo..";

fn solving(kind: &str, puzzle: &str) -> Request {
    request(Verb::Solve, kind, puzzle)
}

fn file(rules: &str, puzzle: &str) -> Request {
    solving("rules", puzzle).rules(rules)
}

/// Tiles in order, but for the first so many, which are reversed.
fn reversed_tiles(side: usize, count: usize) -> String {
    let tiles: Vec<_> = (1..=count).rev().chain(count + 1..side * side).chain([0]).collect();
    tiles.chunks(side).map(|row| itertools::join(row, " ") + "\n").collect()
}

#[track_caller]
fn assert_cheapest(request: &Request, cost: i64) -> Reply {
    let reply = run(request);
    assert_eq!((&reply.cost, reply.optimal), (&Some(cost.into()), Some(true)), "{reply:?}");
    let mut plain = request.clone();
    plain.options.remove("any");
    assert_eq!(check(&plain, reply.answer.as_ref().unwrap()).cost, reply.cost);
    reply
}

#[track_caller]
fn assert_lost(request: &Request, says: &str) {
    let reply = run(request);
    assert!(reply.status == Status::Unsolvable && reply.summary.contains(says), "{reply:?}");
    let explained = run(&with_verb(request, Verb::Explain));
    assert!(explained.steps.unwrap()[0].text.contains(says));
    assert_eq!(count(request), 0);
}

#[test]
fn puzzles_beyond_blind_search_get_their_known_costs() {
    assert_cheapest(&solving("hanoi-four-pegs", "disks: 10"), 49);
    assert_cheapest(&solving("klotski", "BAAC\nBAAC\nDEEF\nDGHF\nI..J"), 116);
    let pegs = assert_cheapest(&solving("peg-solitaire", ENGLISH_BOARD), 31);
    assert!(
        pegs.summary
            .ends_with("is peg must fall from 32 to 1, and no move lowers it by more than 1")
    );
    // Every block is on the wrong one, and can go straight to its place.
    let tower = (0..14).collect::<Vec<_>>();
    let upside_down = (2..=14).chain([0]).collect::<Vec<_>>();
    let blocks = json!({"n": 14, "on": tower, "wanted": upside_down});
    assert_cheapest(&solving("blocks", "").option("set", blocks), 14);
}

#[test]
fn the_planner_counts_the_plans_that_blind_search_does() {
    for request in [solving("sliding", "867\n254\n3.1"), solving("hanoi-four-pegs", "disks: 6")] {
        let blind = request.clone().option("heuristic", "none");
        let cost = run(&blind).cost.unwrap().to_i64().unwrap();
        assert_plans(&request, Some((cost, count(&blind))));
        for heuristic in ["patterns", "landmarks"] {
            assert_cheapest(&request.clone().option("heuristic", heuristic), cost);
        }
    }
}

#[test]
fn no_solution_comes_with_an_argument() {
    let parity = "1 point for each two values of `tile` that are out of order; and 1 point for each of (0,1), (0,3), \
                  (1,0), (1,2), (2,1), (2,3), (3,0) and (3,2) where `tile` is 0. Every move changes the \
                  score by an even number. It is even at the start, but not at the goal";
    assert_lost(&solving("sliding", &reversed_tiles(4, 2)), parity);
    let french_board =
        ENGLISH_BOARD.replace("\n..ooo..\nooooooo\nooo_", "\n.ooooo.\nooooooo\nooo_");
    let french_board = french_board.replace("o\n..ooo..\n", "o\n.ooooo.\n");
    assert_lost(&solving("peg-solitaire", &french_board), "differs from the start in one of");
    let heaps = "state heap[1..12]: 0..5 = 2
move \"{a} to {b}\" for a in 1..12, b in 1..12 if a != b and heap[a] > 0 and heap[b] < 5:
    heap[a] := heap[a] - 1; heap[b] := heap[b] + 1
goal \"all are high\": all(heap[a] > 2 for a in 1..12)";
    assert_lost(&file(heaps, ""), "sum of `heap` must rise from 24 to 36, and no move raises it");
}

#[test]
fn a_fault_far_from_the_start_is_still_an_error() {
    let rules = "state a[1..6]: 0..9 = 0\nstate b: 0..1 = 1
move \"add to {i}\" for i in 1..6 if a[i] < 9: a[i] := a[i] + 1
move \"overflow\" if a[1] = 9: b := b + 1
goal \"all are full\": all(a[i] = 9 for i in 1..6)";
    assert_refused(&file(rules, ""), (4, 30), "`b` cannot be 2");
}

/// Sixteen lamps, which are too many for blind search to be quick.
fn lamps(more: &str) -> Request {
    file(
        &format!(
            "state lamp[1..16]: Bool = false\nstate n: 0..20 = 0\nlet half = all(lamp[i] = (i <= 8) for i in 1..16)\n{more}"
        ),
        "",
    )
}

#[test]
fn a_fault_counts_just_if_it_is_nearer_than_the_goal() {
    let far = lamps(
        "move \"flip {i}\" for i in 1..16: lamp[i] := not lamp[i]; n := n + 1\ngoal \"g\": half",
    );
    assert_cheapest(&far, 8);
    assert_eq!(count(&far), 40320);
    let near = "move \"flip {i}\" for i in 1..16: lamp[i] := not lamp[i]\nmove \"end\" if half: n := 21\ngoal \"g\": n > 0";
    assert_refused(&lamps(near), (5, 21), "`n` cannot be 21");
    let with_way = format!("{near}\nmove \"dear\" cost 50: n := 1");
    assert_refused(&lamps(&with_way), (5, 21), "`n` cannot be 21");
}

#[test]
fn a_counts_words_are_true_of_the_file() {
    let flips = "move \"flip {i}\" for i in 1..16: lamp[i] := not lamp[i]";
    let dear = lamps(&format!(
        "{flips}\nmove \"all\" cost 20: lamp[i] := true for i in 1..16\ngoal \"g\": all(lamp[i] for i in 1..16)"
    ));
    assert!(
        assert_cheapest(&dear, 16).summary.ends_with("by more than 1 for each 1 that it costs")
    );
    let mirrored = lamps(&format!(
        "state copy[1..16]: Bool = false\n{flips}; copy[i] := not lamp[i]\ngoal \"g\": half"
    ));
    let summary = assert_cheapest(&mirrored, 8).summary;
    assert!(summary.ends_with("by more than 1"), "{summary}");
    assert_lost(&lamps(&format!("{flips}\ngoal \"g\": n = 3")), "needs `n` to be 3");
}

#[test]
fn a_setup_keeps_to_what_is_expected_and_counts_moves() {
    for cost in [1, 3] {
        let rules = format!(
            "state x: 0..30 = 0\nmove \"{{k}}\" for k in [1, -1] if x + k in 0..30 cost {cost}: x := x + k
goal \"g\": x = 0\nexpect \"x is even\": x % 2 = 0\nsetup \"s\" if x < 29: x := x + 2"
        );
        let order = Request::new(Verb::Generate, "rules").rules(rules).option("seed", 1);
        assert_eq!(run(&order.clone().option("distance", 6)).puzzle.unwrap(), "x: 6");
        assert!(run(&order.option("distance", 5)).error.unwrap().message.contains("was found"));
    }
}

#[test]
fn a_reply_is_the_same_whether_or_not_its_tables_are_at_hand() {
    let request = solving("sliding", "7 2 11 5\n0 9 10 1\n4 8 3 6");
    let [first, second] = [0; 2].map(|_| run(&request));
    assert_eq!(first.optimal, Some(true), "{first:?}");
    assert_eq!((first.answer, first.stats.expansions), (second.answer, second.stats.expansions));
}

#[test]
fn iterative_deepening_takes_over_when_memory_is_short() {
    let request = solving("sliding", &reversed_tiles(4, 4));
    let roomy = run(&request).cost.unwrap().to_i64().unwrap();
    assert_cheapest(&request.clone().option("memory_limit", 3), roomy);
    let blind = run(&request.option("memory_limit", 3).option("heuristic", "none"));
    assert_eq!(blind.reason, Some(Limit::Memory));
}

#[test]
fn hints_and_checks_use_the_planner_within_the_requests_limits() {
    let request = solving("sliding", &reversed_tiles(4, 4));
    let solved = run(&request);
    let hint = run(&with_verb(&request, Verb::Explain).work("slide 15"));
    assert!(hint.steps.unwrap()[0].action.is_some());
    let checked =
        run(&with_verb(&request, Verb::Check).answer(solved.answer.unwrap()).option("best", true));
    assert_eq!(checked.optimal, Some(true));
    let hard = solving("sliding", &reversed_tiles(6, 33)).option("time_limit", 0.05);
    for verb in [Verb::Solve, Verb::Count, Verb::Explain] {
        assert_eq!(run(&with_verb(&hard, verb)).reason, Some(Limit::Time));
    }
}

#[test]
fn any_gives_a_plan_and_calls_it_cheapest_only_if_it_is() {
    for kind in crate::kinds().iter().filter(|it| it.family() == crate::Family::Moves) {
        let least = run(&kind.example()).cost.unwrap().to_i64().unwrap();
        assert_cheapest(&kind.example().option("any", true), least);
    }
    // Two towers are to be shuffled into one, as two halves of a pack are.
    let on = (1..=20).map(|block| if block % 10 == 0 { 0 } else { block + 1 }).collect::<Vec<_>>();
    let wanted = (11..=20).chain(2..=10).chain([0]).collect::<Vec<_>>();
    let towers = solving("blocks", "").option("set", json!({"n": 20, "on": on, "wanted": wanted}));
    assert!(is_correct(&towers, &run(&towers.clone().option("any", true)).answer.unwrap()));
    let hard = solving("sliding", &reversed_tiles(5, 21));
    let reply = run(&hard.clone().option("any", true));
    assert_eq!((reply.optimal, reply.reason), (None, Some(Limit::Work)), "{reply:?}");
    assert_eq!(check(&hard, &reply.answer.unwrap()).cost, reply.cost);
    assert_eq!(
        run(&solving("sliding", &reversed_tiles(5, 2)).option("any", true)).status,
        Status::Unsolvable
    );
    assert!(run(&hard.option("any", true).option("all", true)).error.is_some());
}

#[test]
fn a_users_estimate_gives_optimal_only_after_a_whole_test() {
    let with = |puzzle, name: &str| file(ESTIMATES, puzzle).option("heuristic", name);
    let tested = |puzzle, name| run(&with(puzzle, name).option("test_heuristic", true));
    let small = "450\n123";
    let untested = run(&with(small, "Manhattan"));
    assert_eq!((untested.status, untested.optimal), (Status::Solved, None));
    let sound = tested(small, "manhattan");
    assert_eq!((sound.optimal, sound.cost), (Some(true), untested.cost));
    assert!(sound.summary.ends_with("none of the puzzle's 360 positions"), "{}", sound.summary);

    let unsound = tested(small, "with-gap");
    assert_eq!(unsound.status, Status::Wrong);
    assert!(unsound.summary.ends_with("it says 2, and the cheapest way to win costs 1"));
    assert!(["1 2 0\n4 5 3", "1 2 3\n4 0 5"].contains(&unsound.picture.unwrap().trim_end()));

    let counter =
        "state x: 0..3 = 0\nmove \"up\": x := x + 1\ngoal \"g\": x = 3\nestimate \"left\": 3 - x";
    let counter = file(counter, "").option("heuristic", "left").option("test_heuristic", true);
    assert_eq!(run(&counter).optimal, Some(true));

    let expansions = |name| run(&with("867\n254\n3.1", name)).stats.expansions.unwrap();
    assert!(expansions("manhattan") < expansions("misplaced"));
    // Other verbs make claims, so they do not rely on it.
    let wild = format!("{ESTIMATES}estimate \"wild\": 9 * tile[cell(0, 0)]");
    let wild = file(&wild, small).option("heuristic", "wild");
    assert_eq!(count(&wild), count(&solving("sliding", small)));
}

#[test]
fn what_goes_with_moves_is_checked() {
    let sliding = |more: &str| file(&format!("extends sliding\n{more}"), "12\n30");
    assert_refused(&sliding("estimate \"none\": 1"), (2, 11), "called `none` already");
    assert_refused(&sliding("estimate \"a\": true"), (2, 15), "a number");
    assert_refused(&sliding("show home as towers"), (2, 6), "must name a `state`");
    assert_refused(&sliding("show tile as stacks"), (2, 6), "what each block is on");
    assert_refused(&sliding("show tile as tower"), (2, 14), "did you mean `towers`?");
    assert_refused(&file("find x: 1..2\nestimate \"a\": 1", ""), (2, 11), "needs a `state`");
    assert!(run(&solving("sliding", "12\n30").option("test_heuristic", true)).error.is_some());
}

#[test]
fn rush_hour_reads_the_usual_letters() {
    let cost = |puzzle| run(&solving("rush-hour", puzzle)).answer;
    assert_eq!(cost("..B.\nAAB.\n....\n....").unwrap(), "slide B down 2\nslide A right 2");
    assert_eq!(cost("..A.\nXXA.\n....\n....").unwrap(), "slide A down 2\nslide X right 2");
    assert_eq!(cost("..o.\nxxo.\n....\n....").unwrap(), "slide O down 2\nslide X right 2");
    assert_eq!(cost("ooBoAABoooooxooo").unwrap(), "slide B down 2\nslide A right 2");
    assert_eq!(cost("..B.\nAAB.\n..x.\n...."), None);
    assert_refused(
        &solving("rush-hour", "..BB\nAAB.\n....\n...."),
        (1, 3),
        "car B is a straight line",
    );
}

#[test]
fn lines_that_set_a_start_may_have_a_title() {
    assert_cheapest(
        &solving("blocks", "Three blocks\r\n\r\nN = 3\r\non: 0, 0, 1  # the start\r\n"),
        3,
    );
    assert_refused(&solving("blocks", "n: 3\nonn: 0 0 1"), (2, 1), "sets nothing");
    assert_refused(&solving("blocks", "onn: 0 0 1\nn: 3"), (1, 1), "sets nothing");
}

#[test]
fn a_start_that_is_no_puzzle_is_refused() {
    for (kind, puzzle, says) in [
        ("blocks", "n: 3\non: 2 1 0", "stands on the table"),
        ("blocks", "n: 3\non: 0 1 1", "one block at most is on 1"),
        ("klotski", "AAB.\nAABB\n....", "block B is one rectangle"),
        ("klotski", "AABB\n....", "larger than the others"),
        ("rush-hour", "A..\nA..\n...", "lies across"),
    ] {
        assert!(run(&solving(kind, puzzle)).error.unwrap().message.contains(says), "{puzzle}");
    }
}

#[test]
fn setups_make_puzzles_of_the_level_asked_for() {
    for (kind, level, least) in
        [("blocks", "hard", 8), ("hanoi-four-pegs", "medium", 12), ("peg-solitaire", "medium", 9)]
    {
        let order = Request::new(Verb::Generate, kind).option("difficulty", level);
        let made = [1, 2].map(|seed| run(&order.clone().option("seed", seed)));
        assert_ne!(made[0].puzzle, made[1].puzzle);
        for reply in made {
            let cost = reply.cost.unwrap().to_i64().unwrap();
            assert!(cost >= least);
            assert_cheapest(&solving(kind, &reply.puzzle.unwrap()), cost);
        }
    }
    let sized = run(&Request::new(Verb::Generate, "blocks").option("size", 5).option("seed", 1));
    assert!(sized.puzzle.unwrap().starts_with("n: 5\non: "));
    let order = Request::new(Verb::Generate, "rush-hour").option("size", 5).option("seed", 1);
    let lost = run(&order.option("unsolvable", true).option("difficulty", "easy")).puzzle.unwrap();
    assert_eq!(run(&solving("rush-hour", &lost)).status, Status::Unsolvable);
}

#[test]
fn a_look_gives_each_move_a_gesture() {
    for (kind, puzzle, action, places) in [
        ("rush-hour", "..B.\nAAB.\n....\n....", "slide B down 2", ["(0,2)", "(3,2)"]),
        ("hanoi-four-pegs", "disks: 2", "disk 1 to peg 3", ["peg 1", "peg 3"]),
        ("blocks", "n: 2\non: 0 1\nwanted: 0 0", "put 2 on the table", ["on[2]", "table"]),
    ] {
        let reply = run(&request(Verb::Play, kind, puzzle));
        let controls = reply.controls.unwrap();
        assert!(
            controls.iter().any(|it| it.action == action && it.places == places),
            "{controls:?}"
        );
        assert!(places.iter().all(|place| reply.picture.as_ref().unwrap().contains(place)));
    }
}
