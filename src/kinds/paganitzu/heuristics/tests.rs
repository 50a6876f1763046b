use std::collections::HashMap;

use super::super::space::Steps;
use super::super::tests::{random_maze, read};
use super::*;
use crate::search::{Space, Successors};
use crate::testing::cases;

/// Every state that can be reached, with its true cost to go.
fn true_costs(space: &mut Steps<'_>) -> Vec<(Vec<u64>, Cost)> {
    let mut states: Vec<Vec<u64>> = space.start().into_iter().collect();
    let mut numbers: HashMap<Vec<u64>, usize> = states.iter().cloned().zip(0..).collect();
    let mut edges = vec![];
    let mut costs = vec![];
    let mut successors = Successors::default();
    while let Some(state) = states.get(costs.len()).cloned() {
        let is_goal = space.is_goal(&state);
        for (_, cost, next) in successors.fill(space, &state).unwrap() {
            if is_goal {
                break;
            }
            let to = *numbers.entry(next.to_vec()).or_insert_with(|| {
                states.push(next.to_vec());
                states.len() - 1
            });
            edges.push((costs.len(), to, cost));
        }
        costs.push(if is_goal { 0 } else { FAR });
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &(from, to, cost) in edges.iter().rev() {
            has_changed |= costs[to].saturating_add(cost) < costs[from];
            costs[from] = costs[from].min(costs[to].saturating_add(cost));
        }
    }
    states.into_iter().zip(costs).collect()
}

#[test]
fn no_heuristic_overestimates_in_any_state() {
    let budget = Budget::unlimited();
    for diagonal in [false, true] {
        let mut totals = [0; 4];
        for mut dice in cases(400) {
            let text = random_maze(&mut dice);
            let floor =
                Rc::new(Floor::new(&read(&text, diagonal).maze, diagonal, &budget).unwrap());
            let reach = Reach::new(&floor, &budget).unwrap();
            let walks = || Walks::new(floor.clone(), &reach.al, &budget).unwrap();
            let spanning = SpanningTour::new(walks());
            let mut shields = Shields::new(ExactTour::new(walks()).unwrap(), reach).unwrap();
            shields.bounds_before_tables = 0;
            let mut heuristics = [
                HeuristicName::FarthestKey.build(floor.clone(), &budget).unwrap(),
                HeuristicName::KeyTour.build(floor.clone(), &budget).unwrap(),
                Box::new(shields),
                Box::new(spanning),
            ];
            for (state, truth) in
                true_costs(&mut Steps::new(floor)).into_iter().filter(|it| it.1 != FAR)
            {
                let bounds =
                    heuristics.each_mut().map(|it| it.bound(&state).unwrap().unwrap_or(FAR));
                assert!(
                    bounds.iter().all(|&bound| bound <= truth),
                    "{bounds:?} > {truth} in\n{text}"
                );
                assert!(bounds[..3].is_sorted(), "{bounds:?} do not grow stronger in\n{text}");
                for (total, bound) in totals.iter_mut().zip(bounds) {
                    *total += bound;
                }
            }
        }
        assert!(0 < totals[0] && totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
    }
}
