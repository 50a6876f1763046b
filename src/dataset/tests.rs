use serde_json::json;

use super::*;
use crate::budget::Budget;
use crate::protocol::Options;
use crate::testing::varied_kinds;
use crate::text::Text;
use crate::{Kind, Monitor, Runner, Source, Verb, run};

fn recipe(kind: &str, options: Value) -> Recipe {
    let part = Part {
        kind: kind.into(),
        rules: None,
        options: options.as_object().unwrap().clone(),
        weight: 1.0,
    };
    Recipe { parts: vec![part], seed: 1, unsolvable: 0.0, test: 0.25, steps: true, chat: false }
}

fn items(recipe: &Recipe, count: usize, block: u64, threads: usize) -> Vec<Item> {
    let maker = Maker::new(recipe.clone(), &Monitor::default()).unwrap();
    let mut sieve = Sieve::default();
    let mut supply =
        |start, _| maker.candidates(start..start + block, threads, &Monitor::default());
    std::iter::from_fn(|| sieve.next(count, &mut supply).unwrap()).collect()
}

fn judged(task: &Task, text: &str) -> (f64, Verdict) {
    let score = score(task, text, &mut Runner::new()).unwrap();
    (score.value, score.verdict)
}

#[test]
fn every_kind_gives_items_whose_answers_score_and_whose_seeds_make_them_again() {
    for kind in varied_kinds().filter(|kind| kind.verbs().contains(&Verb::Generate)) {
        let mut options = kind.example().options;
        // Small boards are quick to make.
        if kind.source().is_some_and(|source| source.contains("\ngenerate ")) {
            options.insert("size".into(), if kind.name() == "sudoku" { 4 } else { 5 }.into());
        }
        let unsolvable = if kind.name() == "hanoi" { 0.0 } else { 0.4 };
        let made =
            items(&Recipe { unsolvable, ..recipe(kind.name(), options.clone().into()) }, 4, 2, 2);
        assert_eq!(made.len(), 4, "{kind:?}");
        for Item { task, answer, prompt, steps, seed, .. } in made {
            let is_unsolvable = task.proved == "unsolvable";
            assert_eq!(
                judged(&task, &format!("So:\n<answer>\n{answer}\n</answer>")),
                (1.0, Verdict::Correct)
            );
            assert_eq!(
                judged(&task, "no solution").1 == Verdict::Correct,
                is_unsolvable,
                "{task:?}"
            );
            assert_eq!([judged(&task, &prompt).0, judged(&task, "").0], [0.0; 2], "{task:?}");
            assert!(
                prompt.contains(task.puzzle.trim_end())
                    && !prompt.contains("--")
                    && !steps.is_empty(),
                "{prompt}"
            );
            let mut again = kind
                .request(Verb::Generate)
                .option("seed", seed)
                .option("unsolvable", is_unsolvable);
            again.options.extend(options.clone());
            assert_eq!(run(&again).puzzle, Some(task.puzzle));
        }
    }
}

#[test]
fn items_do_not_depend_on_threads_or_blocks_and_a_split_not_on_the_seed() {
    let hands = recipe("numbers", json!({}));
    let first = items(&hands, 300, 7, 1);
    assert_eq!(first, items(&hands, 300, 64, 3));
    assert!((50..100).contains(&first.iter().filter(|it| it.split == "test").count()));
    let other = items(&Recipe { seed: 2, ..hands }, 300, 64, 1);
    let shared: Vec<_> = itertools::iproduct!(&first, &other)
        .filter(|(a, b)| a.task.puzzle == b.task.puzzle)
        .collect();
    assert!(shared.len() > 20 && shared.iter().all(|(a, b)| a.split == b.split));
}

#[test]
fn the_test_share_holds_for_a_kind_with_many_symmetries() {
    let made = items(&recipe("lights-out", json!({})), 400, 64, 1);
    assert!((75..125).contains(&made.iter().filter(|it| it.split == "test").count()));
}

#[test]
fn a_prompt_and_its_steps_are_true_of_their_own_puzzle() {
    assert!(items(&recipe("queens", json!({"size": 6})), 1, 1, 1)[0].prompt.contains("Here n: 6."));
    let lost = &items(
        &Recipe { unsolvable: 1.0, ..recipe("sliding", json!({"size": "2x3", "distance": 5})) },
        1,
        1,
        1,
    )[0];
    assert!(lost.steps[0].contains("(360 in all)"), "{lost:?}");
}

#[test]
fn a_small_kind_runs_out_at_its_number_of_classes() {
    // Of the 27 positions one is won, and the others pair up as the first two pegs are exchanged.
    assert_eq!(items(&recipe("hanoi", json!({"size": 3})), 100, 50, 1).len(), 13);
}

#[test]
fn a_recipe_that_cannot_be_made_is_refused_at_once() {
    let refusal = |recipe| Maker::new(recipe, &Monitor::default()).unwrap_err().to_string();
    assert!(refusal(recipe("hanoi", json!({"seed": 3}))).contains("no option `seed`"));
    assert!(refusal(recipe("jugs", json!({}))).contains("no verb `generate`"));
    assert!(
        refusal(Recipe { unsolvable: 0.5, ..recipe("hanoi", json!({})) }).contains("no unsolvable")
    );
    assert!(refusal(Recipe { test: 20.0, ..recipe("hanoi", json!({})) }).contains("from 0 to 1"));
}

#[test]
fn a_score_tells_its_verdicts_apart() {
    let task: Task =
        serde_json::from_value(json!({"kind": "hanoi", "puzzle": "[[1],[],[]]"})).unwrap();
    for task in [Task { proved: "optimal".into(), cost: 1, ..task.clone() }, task] {
        assert_eq!(judged(&task, "13"), (1.0, Verdict::Correct));
        assert_eq!(judged(&task, "<answer>$\\boxed{13}$</answer>\n```\n[[],[],[1]]\n```").0, 1.0);
        assert_eq!(judged(&task, "<answer>13</answer> is between <answer> and </answer>.").0, 1.0);
        assert_eq!(judged(&task, "12 23"), (0.25, Verdict::Suboptimal));
        assert_eq!(
            judged(&task, "<answer>13</answer> or <answer>12</answer>"),
            (0.0, Verdict::Wrong)
        );
        assert_eq!(judged(&task, "__import__('os')"), (0.0, Verdict::Malformed));
    }
}

#[test]
fn an_item_scores_whichever_options_of_generate_made_it() {
    let wishes = [
        json!({"size": 4, "min_score": 0.5, "max_score": 9}),
        json!({"size": 4, "symmetry": "half-turn"}),
        json!({"size": 4, "technique": "hidden single"}),
        json!({"start": "1...\n....\n....\n...."}),
    ];
    let rules = Kind::named("sudoku").unwrap().source().map(String::from);
    for options in wishes {
        let shipped = recipe("sudoku", options.clone());
        let mut written = recipe("rules", options);
        written.parts[0].rules = rules.clone();
        for recipe in [shipped, written] {
            let item = &items(&recipe, 1, 1, 1)[0];
            assert_eq!(judged(&item.task, &item.answer), (1.0, Verdict::Correct));
        }
    }
}

#[test]
fn an_option_that_no_verb_takes_is_the_items_fault() {
    let task = json!({"kind": "hanoi", "puzzle": "[[1],[],[]]", "options": r#"{"sise": 3}"#});
    let task = serde_json::from_value(task).unwrap();
    assert!(score(&task, "13", &mut Runner::new()).unwrap_err().message.contains("`sise`"));
}

#[test]
fn a_fingerprint_ignores_symmetry_and_names_but_not_substance() {
    let logic = "seat: 1, 2, 3\nname: a, b, c\npet: x, y, z\n1. a is before x\n2. b is 1 more than y\n3. c is 1";
    let renamed = "deck: 10, 15, 20\nfood: k, l, m\nwho: r, q, p\n1. r is 20\n2. q is directly before l\n3. k is before p";
    let river = "left: a, b, c, d\nseats: 2\nrowers: a\nnever b with c unless a";
    let sudoku = "12..\n..1.\n3...\n....";
    for (kind, first, alike, other) in [
        ("yin-yang", "1..\n.0.", "..\n1.\n.0", "1..\n.1."),
        ("logic-grid", logic, renamed, &logic.replace("a is before", "a is after")),
        ("paganitzu", "A K\nS E", "E S\nK A", "AS\n\nKE"),
        ("numbers", "1 2 3 4", "4 3 2 1 = 24", "1 2 3 4 = 25"),
        ("lights-out", "110\n000", "01\n01\n00", "001\n111"),
        ("hanoi", "[[1],[2],[3]]", "[[7],[5],[9]]", "[[3],[2],[1]]"),
        (
            "river",
            river,
            "left: w, x, y, z\nseats: 2\nrowers: z\nnever y with w unless z",
            &river.replace("unless a", "unless d"),
        ),
        (
            "sokoban",
            "######\n#@ $.#\n######",
            "###\n#.#\n#$#\n#@#\n# #\n###\n###",
            "######\n#@$ .#\n######",
        ),
        ("sudoku", sudoku, "...4\n43..\n....\n2...", "12..\n..2.\n.3.4\n...."),
        ("sliding", "123\n456\n7.8", "123\n45.\n786", "123\n456\n.78"),
    ] {
        let print = |text: &str| {
            let text = Text::whole(text, Source::Puzzle);
            let budget = Budget::unlimited();
            let puzzle =
                Kind::named(kind).unwrap().read(text, &Options::default(), &budget).unwrap();
            puzzle.for_data_set().fingerprint(&budget).unwrap()
        };
        assert_eq!(print(first), print(alike), "{kind}");
        assert_ne!(print(first), print(other), "{kind}");
    }
}

#[test]
fn a_stored_item_s_puzzle_still_has_its_id_and_its_prompt() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/stored/clues");
    let shard =
        |number| std::fs::read_to_string(format!("{folder}/train-0000{number}.jsonl")).unwrap();
    let mut seen = std::collections::HashSet::new();
    for line in [shard(0), shard(1)].concat().lines() {
        let item: Value = serde_json::from_str(line).unwrap();
        let field = |name: &str| item[name].as_str().unwrap();
        let kind = Kind::named(field("kind")).unwrap();
        let budget = Budget::unlimited();
        let text = Text::whole(field("puzzle"), Source::Puzzle);
        let puzzle = kind.read(text, &Options::default(), &budget).unwrap();
        let key = crate::symmetry::hash([puzzle.for_data_set().fingerprint(&budget).unwrap()]);
        assert_eq!(format!("{key:016x}"), field("id"), "{kind:?}");
        assert_eq!(
            field("prompt").split("\n\n```").next().unwrap(),
            puzzle.for_data_set().rules_for_prompt(&Budget::unlimited())
        );
        seen.insert(kind.name());
    }
    assert_eq!(seen.len(), 6);
}
