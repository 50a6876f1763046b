use itertools::Itertools;

use super::*;
use crate::budget::Budget;
use crate::testing::{Dice, cases};

/// Node 0 is the start. A move is the number of its edge.
#[derive(Clone)]
struct Graph {
    edges: Vec<(u64, u64, Cost)>,
    goals: Vec<u64>,
}

impl Space for Graph {
    fn start(&mut self) -> Option<Vec<u64>> {
        Some(vec![7, 0])
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.goals.contains(&state[1])
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        for (action, &(_, to, cost)) in
            (0..).zip(&self.edges).filter(|(_, edge)| edge.0 == state[1])
        {
            out.add(state, action, cost)[1] = to;
        }
        Ok(())
    }
}

impl Graph {
    /// Every path from a node to a goal that visits no node twice.
    fn paths(&self, at: u64, seen: u64) -> Vec<Path> {
        if self.goals.contains(&at) {
            return vec![Path { moves: vec![], cost: 0 }];
        }
        let mut paths = vec![];
        for (action, &(from, to, step)) in (0..).zip(&self.edges) {
            if from == at && (seen | 1 << at) >> to & 1 == 0 {
                let longer = |it: Path| Path {
                    moves: [vec![action], it.moves].concat(),
                    cost: it.cost + step,
                };
                paths.extend(self.paths(to, seen | 1 << at).into_iter().map(longer));
            }
        }
        paths
    }
}

#[derive(Clone)]
struct Table(Vec<Option<Cost>>);

impl Heuristic for Table {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        Ok(self.0[state[1] as usize])
    }
}

/// Admissible, and seldom consistent.
fn erratic_heuristic(dice: &mut Dice, graph: &Graph) -> Table {
    let bound = |node| match graph.paths(node, 0).iter().map(|path| path.cost).min() {
        Some(cost) => Some(dice.pick(&[0, cost / 2, cost])),
        None => dice.pick(&[None, Some(3)]),
    };
    Table((0..9).map(bound).collect())
}

#[test]
fn cheapest_paths_are_those_of_brute_force() {
    let budget = Budget::unlimited();
    let mut with_several = 0;
    for mut dice in cases(3000) {
        let edge =
            |_| (dice.roll(0, 8) as u64, dice.roll(0, 8) as u64, dice.pick(&[1, 1, 1, 2, 3]));
        let graph =
            Graph { edges: (0..24).map(edge).collect(), goals: vec![8, dice.roll(0, 30) as u64] };
        let table = erratic_heuristic(&mut dice, &graph);
        let problem =
            || Problem { space: Box::new(graph.clone()), heuristic: Box::new(table.clone()) };
        let truth = graph.paths(0, 0).into_iter().min_set_by_key(|path| path.cost);

        let found = cheapest(problem(), &budget).unwrap();
        assert!(found.map_or(truth.is_empty(), |path| truth.contains(&path)));
        let Some(mut paths) = Paths::new(problem(), &budget).unwrap() else {
            assert!(truth.is_empty());
            continue;
        };
        assert_eq!(paths.count(), truth.len().into());
        assert_eq!(std::iter::from_fn(|| paths.next().unwrap()).collect_vec(), truth);
        with_several += usize::from(truth.len() > 1);
    }
    assert!(with_several > 300);
}

#[test]
fn fields_keep_their_values_across_words() {
    let mut layout = Layout::default();
    let widths = [0, 3, 60, 5, 64, 0, 1];
    let fields = widths.map(|bits| layout.bits(bits));
    let most = widths.map(|bits| ((1u128 << bits) - 1) as u64);
    let mut state = layout.blank();
    for (field, value) in fields.iter().zip(most) {
        field.set(&mut state, value);
    }
    fields[2].set(&mut state, 9);
    assert_eq!(fields.map(|field| field.get(&state)), [0, 7, 9, 31, u64::MAX, 0, 1]);
    assert_eq!(state.len(), 4);
}
