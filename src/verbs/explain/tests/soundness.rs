//! Each step follows from just what it cites.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::*;
use crate::Family;
use crate::budget::Budget;
use crate::constraint::{Deducer, Deduction, EncodedModel, Fact, Oracle};
use crate::framework::{Answers, Puzzle};
use crate::protocol::{Options, Source};
use crate::text::Text;
use crate::verbs::explain::phrases::Narrator;

/// Asserts of a puzzle that has a solution: that each step's facts hold in every solution of just what it
/// cites, and so for each link of a supposition; that it cites only facts that were given or established
/// before; that all its reasons have places; and that the steps find all that the solutions share.
#[track_caller]
pub(crate) fn assert_explained(request: &Request) {
    let reply = run(&with_verb(request, Verb::Explain));
    let text = request.puzzle.as_deref().unwrap_or_default();
    let case = format!("{}\n{text}", request.rules.as_ref().unwrap_or(&request.kind));
    if reply.status == Status::Unsolvable {
        return;
    }
    let steps = reply.steps.as_ref().unwrap_or_else(|| panic!("{case}\n{reply:?}"));
    let written = request.rules.as_deref().map(|rules| Kind::from_rules(rules).unwrap());
    let kind = written.as_ref().unwrap_or_else(|| Kind::named(&request.kind).unwrap());
    let budget = Budget::unlimited();
    let options =
        Options::validate(&request.options, kind.options(Verb::Explain), "a test").unwrap();
    let Ok(Puzzle::Constraint(puzzle)) =
        kind.read(Text::whole(text, Source::Puzzle), &options, &budget)
    else {
        panic!("{case}")
    };
    let lesson = || puzzle.lesson(&[], &budget).unwrap();
    let encoded = EncodedModel::new(lesson()).unwrap();
    let narrator = Narrator::new(&*puzzle, &encoded);
    let switched = EncodedModel::new(lesson().with_each_rule_a_clue()).unwrap();
    let mut oracle = Oracle::new(&switched, &|_| Ok(true)).unwrap();
    let mut follows = |rules: &[usize], grounds: &[Fact], facts: &[Fact]| {
        let clues = rules.iter().flat_map(|&rule| switched.clue_of(rule)).collect_vec();
        let denials = facts.iter().map(|&fact| vec![!fact]).chain(facts.is_empty().then(Vec::new));
        denials
            .into_iter()
            .all(|denial| oracle.solve(&clues, &[grounds, &denial].concat()).unwrap().is_none())
    };

    let all_facts = lesson().spoken_facts().collect_vec();
    let named: HashMap<String, Fact> =
        all_facts.iter().map(|&it| (narrator.fact(it).text, it)).collect();
    let all_rules = 0..encoded.rule_count();
    let by_words = all_rules.clone().into_group_map_by(|&rule| encoded.quote(rule).text);
    let givens = all_rules.flat_map(|rule| encoded.given_by(rule));
    let mut established: HashSet<String> = givens.map(|fact| narrator.fact(fact).text).collect();
    let has_hidden_rule = puzzle.unstated_rule().is_some();
    for step in steps.iter().filter(|step| !step.facts.is_empty() && !has_hidden_rule) {
        let is_ground = |it: &&crate::Reason| established.contains(&it.text);
        let (grounds, rules): (Vec<_>, Vec<_>) = step.because.iter().partition(is_ground);
        assert!(rules.iter().all(|it| by_words.contains_key(&it.text)), "{case}\n{step:?}");
        let rules = step
            .because
            .iter()
            .flat_map(|it| by_words.get(&it.text))
            .flatten()
            .copied()
            .collect_vec();
        let grounds = grounds.iter().map(|it| named[&it.text]).collect_vec();
        let facts = step.facts.iter().map(|it| named[&it.text]).collect_vec();
        assert!(follows(&rules, &grounds, &facts), "{case}\n{step:?}");
        assert!(step.technique.is_some() && !step.text.contains("more rule"), "{case}\n{step:?}");
        let is_placed =
            |it: &crate::Reason| !it.places.is_empty() || request.kind == "paganitzu-placement";
        assert!(step.because.iter().all(is_placed), "{case}\n{step:?}");
        established.extend(step.facts.iter().map(|it| it.text.clone()));
    }

    let solution = Answers::new(&*puzzle, &budget).unwrap().for_draft().next().unwrap().unwrap();
    let plain = EncodedModel::new(puzzle.model(&budget).unwrap().for_draft()).unwrap();
    let accepts = |solution: &_| puzzle.accepts(solution, &budget);
    let mut answer = encoded.answer(&solution);
    if reply.status == Status::Ambiguous {
        let open = Oracle::new(&plain, &accepts).unwrap().open(&solution).unwrap();
        open.into_iter().for_each(|unknown| answer[unknown] = None);
    }
    let (deductions, _) =
        Deducer::new(&encoded, &encoded.clues(), &answer).unwrap().solve().unwrap();
    let mut links: Vec<&Deduction> = deductions.iter().flat_map(Deduction::links).collect();
    while let Some(link) = links.pop() {
        assert!(follows(&link.support.rules, &link.support.facts, &link.facts), "{case}\n{link:?}");
        links.extend(link.links());
    }
    let found = established.iter().map(|text| named[text]).collect_vec();
    for (unknown, value) in answer.iter().enumerate().filter(|_| !has_hidden_rule) {
        let is_found =
            value.is_none_or(|value| follows(&[], &found, &[encoded.fact(unknown, value)]));
        assert!(is_found, "{case}\nunknown {unknown} is left open");
    }
}

#[test]
fn in_every_shipped_kind() {
    let kinds = crate::kinds().iter().filter(|kind| kind.family() == Family::Constraint);
    kinds.for_each(|kind| assert_explained(&kind.example()));
}

#[test]
fn in_generated_puzzles() {
    assert_explained(&request(Verb::Explain, "logic-grid", TRAIN));
    let market = include_str!("../../../../examples/logic-grid/market.txt");
    assert_explained(&request(Verb::Explain, "logic-grid", market));
    for (kind, size) in
        [("logic-grid", "5x4"), ("yin-yang", "7x8"), ("sudoku", "9"), ("binairo", "6")]
    {
        for (seed, level) in [(1, "easy"), (2, "medium"), (3, "hard")] {
            let order =
                Request::new(Verb::Generate, kind).option("size", size).option("seed", seed);
            let made = run(&order.option("difficulty", level));
            let puzzle = made.puzzle.as_ref().unwrap_or_else(|| panic!("{kind} {made:?}"));
            assert_explained(&request(Verb::Explain, kind, puzzle));
        }
    }
}
