//! Some variables have one of the listed combinations of values.

use itertools::Itertools;

use super::{Form, Found, Known, Propagator, Reach, Why};
use crate::constraint::{Fact, Formula, Model, Solution};
use crate::protocol::Result;

#[derive(Debug)]
pub(crate) struct Table {
    /// For each variable, a fact for each of its values. Just one of those holds.
    pub columns: Vec<Vec<Fact>>,
    /// The combinations, each with a value's number for each column.
    pub rows: Vec<Vec<usize>>,
}

impl Table {
    fn facts_of<'a>(&'a self, row: &'a [usize]) -> impl Iterator<Item = Fact> {
        self.columns.iter().zip(row).map(|(column, &value)| column[value])
    }

    /// For each of some rows, a known fact that rules it out. One fact may serve for several.
    fn against<'a>(&self, rows: impl Iterator<Item = &'a Vec<usize>>, known: &Known) -> Vec<Fact> {
        let mut grounds: Vec<Fact> = vec![];
        for row in rows {
            if !self.facts_of(row).any(|fact| grounds.contains(&!fact)) {
                grounds.extend(self.facts_of(row).map(|fact| !fact).find(|&it| known.is(it)));
            }
        }
        grounds
    }

    /// By column and value, the numbers of the rows that have it.
    fn supports(&self) -> Vec<Vec<Vec<usize>>> {
        let mut supports: Vec<_> = self.columns.iter().map(|it| vec![vec![]; it.len()]).collect();
        for (number, row) in self.rows.iter().enumerate() {
            for (column, &value) in row.iter().enumerate() {
                supports[column][value].push(number);
            }
        }
        supports
    }
}

impl Propagator for Table {
    fn facts(&self) -> Vec<Fact> {
        self.columns.concat()
    }

    fn infer(&self, known: &Known, _: Reach, found: &mut Found<'_>) {
        let why = if self.columns.len() == 2 { Why::NoPartner } else { Why::NoCombination };
        let is_left = |row: &&Vec<usize>| self.facts_of(row).all(|fact| !known.is(!fact));
        let mut is_used: Vec<_> = self.columns.iter().map(|it| vec![false; it.len()]).collect();
        let mut has_any = false;
        for row in self.rows.iter().filter(is_left) {
            for (column, &value) in row.iter().enumerate() {
                is_used[column][value] = true;
            }
            has_any = true;
        }
        if !has_any {
            return found.clash(why, || self.against(self.rows.iter(), known));
        }
        for (column, facts) in self.columns.iter().enumerate() {
            for (value, &fact) in
                facts.iter().enumerate().filter(|&(value, _)| !is_used[column][value])
            {
                let with_it = self.rows.iter().filter(|row| row[column] == value);
                found.add(!fact, why, || self.against(with_it, known));
            }
        }
    }

    fn holds(&self, solution: &Solution) -> bool {
        self.rows.iter().any(|row| self.facts_of(row).all(|fact| solution.has(fact)))
    }

    /// Each value needs a row that has it. With two columns, the other's value stands for the row.
    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        let entries = self.rows.len() * self.columns.len();
        model.budget.spend(entries)?;
        model.budget.make_room(entries * 4 * size_of::<Formula>())?;
        let mut clauses = vec![];
        let mut chosen = vec![];
        if self.columns.len() != 2 {
            for row in &self.rows {
                let is_chosen = model.flag();
                clauses.extend(self.facts_of(row).map(|fact| Formula::any([!is_chosen, fact])));
                chosen.push(is_chosen);
            }
            clauses.push(Formula::any(chosen.iter().copied()));
        }
        for (column, supports) in self.supports().into_iter().enumerate() {
            let stands_for = |row: usize| match &self.columns[..] {
                [_, _] => self.columns[1 - column][self.rows[row][1 - column]],
                _ => chosen[row],
            };
            for (&fact, rows) in self.columns[column].iter().zip(supports) {
                clauses.push(Formula::any(rows.into_iter().map(stands_for).chain([!fact])));
            }
        }
        Ok(Formula::all(clauses))
    }

    fn form(&self) -> Form {
        let [first, second] = &self.columns[..] else { return Form::Other };
        let equal = self.rows.iter().filter(|row| row[0] == row[1]).count();
        if equal == 0 && self.rows.iter().map(|row| row[0] < row[1]).all_equal() {
            Form::Order
        } else if [first.len(), second.len(), self.rows.len()] == [equal; 3] {
            Form::Equal
        } else {
            Form::Other
        }
    }

    fn is_best_as_clauses(&self) -> bool {
        true
    }
}
