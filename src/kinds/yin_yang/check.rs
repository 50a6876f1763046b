//! Judges a Yin-Yang answer by the rule sheet.

use super::{Board, COLOURS};
use crate::grid::Cell;
use crate::protocol::Reason;
use crate::wording::counted;

/// One reason for each rule that is broken, naming its first breach.
pub(super) fn faults(puzzle: &Board, answer: &Board) -> Vec<Reason> {
    if answer.size() != puzzle.size() {
        let size = |board: &Board| format!("{}×{}", board.height(), board.width());
        return vec![Reason::new(format!(
            "the answer is {}, but the board is {}",
            size(answer),
            size(puzzle)
        ))];
    }
    let open: Vec<Cell> = answer.find(None).collect();
    if let Some(first) = open.first() {
        let text = format!("{} has no colour{}", first.name(), and_more(open.len()));
        return vec![Reason::new(text).at(open)];
    }
    let mut faults = vec![];

    let is_changed = |&cell: &Cell| puzzle[cell].is_some() && puzzle[cell] != answer[cell];
    let changed: Vec<Cell> = puzzle.cells().filter(is_changed).collect();
    if let Some(&first) = changed.first()
        && let Some(given) = puzzle[first]
    {
        let text = format!(
            "{} is given as {given} and was changed{}",
            first.name(),
            and_more(changed.len())
        );
        faults.push(Reason::new(text).at(changed));
    }
    for colour in COLOURS {
        let is_solid = |block: &[Cell; 4]| block.iter().all(|&cell| answer[cell] == Some(colour));
        let solid: Vec<[Cell; 4]> = answer.blocks().filter(is_solid).collect();
        if let Some([first, ..]) = solid.first() {
            let text = format!(
                "the 2×2 block at {} is all {colour}{}",
                first.name(),
                and_more(solid.len())
            );
            let cells: std::collections::BTreeSet<Cell> = solid.into_iter().flatten().collect();
            faults.push(Reason::new(text).at(cells));
        }
    }
    for colour in COLOURS {
        let groups = answer.groups(Some(colour));
        if let [largest, strays @ ..] = &groups[..]
            && let Some(stray) = strays.first()
        {
            let count = counted(groups.len(), "group");
            let text = format!(
                "the {colour} cells form {count}: {} is cut off from {}",
                stray[0].name(),
                largest[0].name()
            );
            faults.push(Reason::new(text).at(strays.concat()));
        }
    }
    faults
}

fn and_more(breaches: usize) -> String {
    if breaches > 1 { format!(" (and {} more)", breaches - 1) } else { String::new() }
}
