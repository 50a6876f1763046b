//! Judges a table by reading each clue against it.

use super::LogicGrid;
use super::clue::{Claim, Statement};
use super::names::{Item, Names};
use super::table::Table;
use crate::protocol::Reason;
use crate::wording::{counted, listed, quoted};

pub(super) fn faults(puzzle: &LogicGrid, table: &Table<'_>) -> Vec<Reason> {
    let names = &puzzle.names;
    let matching = match Matching::new(names, table) {
        Ok(matching) => matching,
        Err(reason) => return vec![reason],
    };
    let mut faults = vec![];
    for clue in &puzzle.clues {
        for statement in clue.statements.iter().filter(|it| !matching.satisfies(it)) {
            let items = statement.claim.items();
            let whereabouts =
                items.iter().filter(|item| item.category != statement.by).map(|&item| {
                    let partner =
                        Item { category: statement.by, index: matching.rank(item, statement.by) };
                    format!("{} with {}", names.full_name(item), names.full_name(partner))
                });
            let mut text = format!("clue {} is broken: {}", clue.number, statement.words);
            if let has @ [_, ..] = &whereabouts.collect::<Vec<_>>()[..] {
                text += &format!(", but the table has {}", listed(has, "and"));
            }
            let items: Vec<String> = items.into_iter().map(|item| names.place(item)).collect();
            faults.push(Reason::new(text).at([&*clue.number]).at(items.iter().map(String::as_str)));
        }
    }
    faults
}

/// A table that uses every item once.
struct Matching<'n> {
    names: &'n Names,
    /// By item, its row.
    row_of: Vec<usize>,
    /// By row, then by category, the index of the item there.
    rows: Vec<Vec<usize>>,
}

impl<'n> Matching<'n> {
    fn new(names: &'n Names, table: &Table<'_>) -> Result<Self, Reason> {
        let categories = &names.categories;
        if let Some(missing) = (0..categories.len()).find(|it| !table.columns.contains(it)) {
            let name = quoted(&categories[missing].name);
            return Err(Reason::new(format!("the table has no column for {name}")));
        }
        if table.rows.len() != names.size() {
            let rows = counted(table.rows.len(), "row");
            let wanted = names.size();
            return Err(Reason::new(format!("the table has {rows}, not {wanted}")));
        }
        let mut row_of = vec![usize::MAX; categories.len() * names.size()];
        let mut rows = vec![vec![0; categories.len()]; names.size()];
        for (row, cells) in table.rows.iter().enumerate() {
            for (&category, cell) in table.columns.iter().zip(cells) {
                let item = names.item_in(category, cell).ok_or_else(|| {
                    let name = quoted(&categories[category].name);
                    Reason::new(format!("{} is not an item of {name}", quoted(cell)))
                })?;
                if std::mem::replace(&mut row_of[names.number(item)], row) != usize::MAX {
                    let name = names.full_name(item);
                    return Err(Reason::new(format!("{} is used twice", quoted(&name)))
                        .at([names.place(item)]));
                }
                rows[row][category] = item.index;
            }
        }
        Ok(Self { names, row_of, rows })
    }

    fn rank(&self, item: Item, category: usize) -> usize {
        self.rows[self.row_of[self.names.number(item)]][category]
    }

    fn satisfies(&self, statement: &Statement) -> bool {
        let rank = |item| self.rank(item, statement.by) as i64;
        let together = |a, b| rank(a) == rank(b);
        let holds = match statement.claim {
            Claim::Same(a, b) => together(a, b),
            Claim::Either(a, b, c) => together(a, b) != together(a, c),
            Claim::Different(ref items) => {
                let mut seen = vec![false; self.rows.len()];
                items.iter().all(|&item| !std::mem::replace(&mut seen[rank(item) as usize], true))
            }
            Claim::Pairs([a, b], [c, d]) => {
                !together(a, b)
                    && (together(a, c) && together(b, d) || together(a, d) && together(b, c))
            }
            Claim::Before(a, b) => rank(a) < rank(b),
            Claim::PlacesBefore(a, b, gap) => rank(b) - rank(a) == gap as i64,
            Claim::PlacesApart(a, b, gap) => (rank(b) - rank(a)).abs() == gap as i64,
            Claim::Exceeds { a, b, ref numbers } => {
                numbers[rank(a) as usize] > numbers[rank(b) as usize]
            }
            Claim::If(ref conditions, ref then) => {
                self.satisfies(then) || !conditions.iter().all(|it| self.satisfies(it))
            }
            Claim::More { a, b, ref amount, ref numbers, .. } => {
                &numbers[rank(a) as usize] - &numbers[rank(b) as usize] == *amount
            }
            Claim::DirectlyBetween(a, b, c) => (rank(b) - rank(a)) * (rank(c) - rank(a)) == -1,
            Claim::SomewhereBetween(a, b, c) => (rank(b) - rank(a)) * (rank(c) - rank(a)) < 0,
            Claim::AtEnd(a) => rank(a) == 0 || rank(a) + 1 == self.rows.len() as i64,
        };
        holds != statement.negated
    }
}
