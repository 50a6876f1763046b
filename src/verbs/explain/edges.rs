//! Speaks of many edges at once: as one span from island to island, or as the cells that they join.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use crate::constraint::EncodedModel;
use crate::framework::{ConstraintPuzzle, LinkingVerb};
use crate::grid::{Cell, rectangle};
use crate::wording::listed;

/// By unknown, the name of the straight span that it is part of, such as `r2c1–r2c5`. The rules give all
/// edges of a span one value.
pub(super) fn spans(
    puzzle: &dyn ConstraintPuzzle,
    encoded: &EncodedModel<'_>,
) -> HashMap<usize, String> {
    let ends = |unknown: usize| puzzle.claim(unknown, 0, true).edge;
    // By unknown, the one that goes straight on from it, down or to the right.
    let mut next = HashMap::new();
    for [a, b] in encoded.equal_unknowns() {
        for (before, after) in [(a, b), (b, a)] {
            if let (Some([start, middle]), Some([joint, end])) = (ends(before), ends(after))
                && middle == joint
                && (start.row == end.row || start.col == end.col)
            {
                next.insert(before, after);
            }
        }
    }
    let later: HashSet<usize> = next.values().copied().collect();
    let mut names = HashMap::new();
    for &first in next.keys().filter(|it| !later.contains(*it)) {
        let span = std::iter::successors(Some(first), |it| next.get(it).copied()).collect_vec();
        let cells = span.iter().flat_map(|&it| ends(it)).flatten().collect_vec();
        let name = format!("{}–{}", cells[0].name(), cells[cells.len() - 1].name());
        names.extend(span.into_iter().map(|unknown| (unknown, name.clone())));
    }
    names
}

/// Says of some edges whether each has a border. Those that have none are told by the cells that they join.
pub(super) fn clauses_of_borders(edges: &[(bool, [Cell; 2])]) -> Vec<String> {
    let with = |wanted: bool| {
        let alike = edges.iter().filter(|(has_border, _)| *has_border == wanted);
        alike.map(|&(_, edge)| edge).collect_vec()
    };
    let (pairs, larger): (Vec<_>, Vec<_>) =
        groups(&with(false)).into_iter().partition(|it| it.len() == 2);
    let mut clauses =
        larger.iter().map(|it| format!("{} are in one region", name_of_group(it))).collect_vec();
    let open = pairs.iter().map(|pair| pair.iter().map(|cell| cell.name()).join("–")).collect();
    for (subjects, object) in [(open, "no border"), (walls(&with(true)), "a border")] {
        if !subjects.is_empty() {
            let verb = LinkingVerb::Has.said_of(subjects.len(), true);
            clauses.push(format!("{} {verb} {object}", listed(subjects, "and")));
        }
    }
    clauses
}

/// The groups of cells that some edges join, each in reading order.
fn groups(edges: &[[Cell; 2]]) -> Vec<Vec<Cell>> {
    let both_ways = edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let mut neighbours = both_ways.into_group_map();
    let mut groups = vec![];
    for &[start, _] in edges {
        let mut group = vec![];
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            if let Some(beside) = neighbours.remove(&cell) {
                group.push(cell);
                waiting.extend(beside);
            }
        }
        if !group.is_empty() {
            group.sort();
            groups.push(group);
        }
    }
    groups
}

/// Some cells in reading order: by two corners, if they fill a rectangle.
fn name_of_group(cells: &[Cell]) -> String {
    match rectangle(cells) {
        Some((first, last)) => format!("{} to {}", first.name(), last.name()),
        None => listed(cells.iter().map(|cell| cell.name()), "and"),
    }
}

/// Edges that lie side by side, as one line: `the bottom of r1c1 to r1c5`.
fn walls(edges: &[[Cell; 2]]) -> Vec<String> {
    let is_level = |[a, b]: [Cell; 2]| a.col == b.col;
    // The line that an edge lies on, and its place along that.
    let place = |edge @ [Cell { row, col }, _]: [Cell; 2]| {
        if is_level(edge) { (true, row, col) } else { (false, col, row) }
    };
    let in_order = edges.iter().copied().sorted_by_key(|&edge| place(edge)).collect_vec();
    let is_next = |&a: &[Cell; 2], &b: &[Cell; 2]| {
        let (way, line, along) = place(a);
        place(b) == (way, line, along + 1)
    };
    let name = |wall: &[[Cell; 2]]| match *wall {
        [first, .., last] => {
            let side = if is_level(first) { "bottom" } else { "right" };
            format!("the {side} of {} to {}", first[0].name(), last[0].name())
        }
        _ => wall[0].map(Cell::name).join("–"),
    };
    in_order.chunk_by(is_next).map(name).collect()
}
