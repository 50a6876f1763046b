//! A logic grid's rules and clues as constraints. Each item's unknown is its row of the answer.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::clue::{Claim, Statement};
use super::names::{Item, Names};
use super::play::Ticks;
use super::{LogicGrid, work};
use crate::budget::Budget;
use crate::constraint::propagators::{AllDifferent, Propagator};
use crate::constraint::{Constraint, Formula, Model, Note, Solution, Var};
use crate::framework::{Mark, Partner};
use crate::protocol::Result;

pub(super) fn build<'b>(puzzle: &LogicGrid, budget: &'b Budget) -> Result<Model<'b>> {
    let teaches = false;
    Ok(Builder::new(puzzle, teaches, budget)?.model)
}

/// The model to teach from. It knows all that a player's grid shows, and keeps to their ticks and crosses.
pub(super) fn lesson<'b>(
    puzzle: &LogicGrid,
    marks: &[Mark],
    budget: &'b Budget,
) -> Result<Model<'b>> {
    let teaches = true;
    let Builder { mut model, names, rows, ranks, .. } = Builder::new(puzzle, teaches, budget)?;
    for mark in marks {
        if let Partner::Unknown(other) = mark.partner {
            let is_kept =
                Formula::related(rows[mark.unknown], rows[other], |x, y| (x == y) == mark.holds);
            model.rule(format!("you have marked that {}", mark.words.text), [is_kept])?;
            model.note(Note { places: mark.words.places.clone(), ..Note::default() });
        }
    }
    let ticks = Ticks::new(names, marks, budget)?;
    if marks.is_empty() {
        return Ok(model);
    }
    let ranks = ranks.into_iter().map(|((item, category), rank)| (item, category, rank));
    let in_rows = names.items().map(|item| (item, 0, rows[names.number(item)]));
    for (item, category, var) in in_rows.chain(ranks) {
        for index in var.values() {
            if let Some(holds) = ticks.at(item, Item { category, index }) {
                model.tell(var.number(), index, holds);
            }
        }
    }
    Ok(model)
}

/// A solution's rows, each with its item of every category.
pub(super) fn rows(names: &Names, solution: &Solution) -> Vec<Vec<Item>> {
    let mut rows = vec![vec![]; names.size()];
    for (item, &row) in names.items().zip(solution.values()) {
        rows[row].push(item);
    }
    rows
}

struct Builder<'n, 'b> {
    model: Model<'b>,
    names: &'n Names,
    rows: Vec<Var>,
    ranks: IndexMap<(Item, usize), Var>,
    /// What joins two categories in a rule. An age can hardly be said to have a breed.
    verb: &'static str,
    /// Whether the model is one to teach from.
    teaches: bool,
}

impl<'n, 'b> Builder<'n, 'b> {
    fn new(puzzle: &'n LogicGrid, teaches: bool, budget: &'b Budget) -> Result<Self> {
        let names = &puzzle.names;
        let mut model = Model::new(budget);
        let rows: Vec<Var> = names.items().map(|_| model.unknown(names.size())).collect();
        let in_order = rows[..names.size()].iter().enumerate().map(|(row, var)| var.is(row));
        // The rows are in the order of the first category.
        model.define(in_order.map(Into::into).collect())?;
        let verb = if puzzle.story.is_empty() { "has" } else { "goes with" };
        let mut this = Self { model, names, rows, ranks: IndexMap::new(), verb, teaches };
        (1..names.categories.len()).try_for_each(|category| this.add_category(category))?;
        for clue in &puzzle.clues {
            for statement in &clue.statements {
                let formula = this.formula(statement)?;
                this.model.clue(clue.number.as_str(), statement.words.clone(), [formula])?;
            }
        }
        Ok(this)
    }

    fn add_category(&mut self, category: usize) -> Result<()> {
        let Names { categories, .. } = self.names;
        let size = self.names.size();
        let items: Vec<Var> = (0..size).map(|index| self.row(Item { category, index })).collect();
        let words =
            format!("each {} {} one {}", categories[0].name, self.verb, categories[category].name);
        if !self.teaches {
            let has_one = |row| Formula::exactly(1, items.iter().map(|var| var.is(row)));
            return self.model.rule(words, (0..size).map(has_one));
        }
        let choices =
            |var: &Var| var.values().map(|row| (row as i64, var.is(row))).collect::<Vec<_>>();
        let choices: Vec<_> = items.iter().map(choices).collect();
        let all_different = Arc::new(AllDifferent::new(choices.iter().map(Vec::as_slice)));
        let clauses = all_different.clauses(&mut self.model)?;
        self.model.rule(words, [clauses.into(), Constraint::stated(all_different)])
    }

    fn row(&self, item: Item) -> Var {
        self.rows[self.names.number(item)]
    }

    /// An item's rank in a category. In the first category, that is its row.
    fn rank(&mut self, item: Item, category: usize) -> Result<Var> {
        let row = self.row(item);
        if category == 0 {
            return Ok(row);
        }
        if let Some(&rank) = self.ranks.get(&(item, category)) {
            return Ok(rank);
        }
        let rank = self.model.helper(self.names.size());
        self.ranks.insert((item, category), rank);
        let partners: Vec<Var> =
            rank.values().map(|index| self.row(Item { category, index })).collect();
        let links = partners.iter().enumerate().flat_map(|(index, partner)| {
            row.values().flat_map(move |at| {
                // Any two of these give the third.
                let a = row.is(at);
                let b = partner.is(at);
                let c = rank.is(index);
                [[!a, !b, c], [!a, b, !c], [a, !b, !c]].map(Formula::any)
            })
        });
        let words =
            format!("items that go together have the same {}", self.names.categories[0].name);
        self.model.rule(words, links)?;
        if !self.teaches {
            return Ok(rank);
        }
        for (index, holds) in rank.values().cartesian_product([true, false]) {
            let fact = if holds { rank.is(index) } else { !rank.is(index) };
            let mark = work::mark(self.names, item, Item { category, index }, holds);
            self.model.speak_of(fact, mark.words)?;
        }
        Ok(rank)
    }

    fn formula(&mut self, statement: &Statement) -> Result<Formula> {
        let Statement { ref claim, negated, by, .. } = *statement;
        let last = self.names.size() - 1;
        let mut ranks =
            |items: &[Item]| items.iter().map(|&it| self.rank(it, by)).collect::<Result<Vec<_>>>();
        let two = |vars: Vec<Var>, holds: &dyn Fn(usize, usize) -> bool| {
            Formula::related(vars[0], vars[1], |x, y| holds(x, y) != negated)
        };
        let three = |vars: Vec<Var>, holds: &dyn Fn(usize, usize, usize) -> bool| {
            related_three([vars[0], vars[1], vars[2]], |x, y, z| holds(x, y, z) != negated)
        };
        Ok(match *claim {
            Claim::Before(a, b) => two(ranks(&[a, b])?, &|x, y| x < y),
            Claim::PlacesBefore(a, b, gap) => two(ranks(&[a, b])?, &|x, y| x + gap == y),
            Claim::PlacesApart(a, b, gap) => two(ranks(&[a, b])?, &|x, y| x.abs_diff(y) == gap),
            Claim::Exceeds { a, b, ref numbers } => {
                two(ranks(&[a, b])?, &|x, y| numbers[x] > numbers[y])
            }
            Claim::If(ref conditions, ref then) => {
                let mut ways = vec![self.formula(then)?];
                for condition in conditions {
                    ways.push(self.denial(condition)?);
                }
                Formula::any(ways)
            }
            Claim::More { a, b, ref amount, ref numbers, .. } => {
                let raised: Vec<_> = numbers.iter().map(|number| number + amount).collect();
                two(ranks(&[a, b])?, &|x, y| numbers[x] == raised[y])
            }
            Claim::DirectlyBetween(a, b, c) => {
                three(ranks(&[a, b, c])?, &|x, y, z| x.abs_diff(y) == 1 && y + z == 2 * x)
            }
            Claim::SomewhereBetween(a, b, c) => {
                three(ranks(&[a, b, c])?, &|x, y, z| y.min(z) < x && x < y.max(z))
            }
            Claim::AtEnd(a) => {
                Formula::implies_one(&[], ranks(&[a])?[0], |x| (x == 0 || x == last) != negated)
            }
            Claim::Same(a, b) => two(vec![self.row(a), self.row(b)], &|x, y| x == y),
            Claim::Either(a, b, c) if negated => {
                let [a, b, c] = [a, b, c].map(|item| self.row(item));
                let both_or_neither =
                    |at| Formula::any([(!a.is(at)).into(), Formula::iff(b.is(at), c.is(at))]);
                Formula::all(a.values().map(both_or_neither))
            }
            Claim::Either(a, b, c) => {
                Formula::all([self.among(a, [b, c]), self.different(&[b, c])])
            }
            Claim::Different(ref items) => self.different(items),
            Claim::Pairs(first, second) => {
                let forward = first.map(|item| self.among(item, second));
                let back = second.map(|item| self.among(item, first));
                Formula::all(
                    [forward, back, [self.different(&first), self.different(&second)]].concat(),
                )
            }
        })
    }

    fn denial(&mut self, statement: &Statement) -> Result<Formula> {
        if statement.claim.can_be_denied() {
            self.formula(&statement.clone().denied_if(true))
        } else {
            Ok(!self.formula(statement)?)
        }
    }

    /// `item` shares its row with one of `others`.
    fn among(&self, item: Item, others: [Item; 2]) -> Formula {
        let row = self.row(item);
        let [b, c] = others.map(|other| self.row(other));
        Formula::all(row.values().map(|at| Formula::any([!row.is(at), b.is(at), c.is(at)])))
    }

    fn different(&self, items: &[Item]) -> Formula {
        let at_most_one = |at| Formula::at_most(1, items.iter().map(|&item| self.row(item).is(at)));
        Formula::all((0..self.names.size()).map(at_most_one))
    }
}

/// Each pair of values of the first two variables names the values left for the third.
fn related_three([a, b, c]: [Var; 3], allowed: impl Fn(usize, usize, usize) -> bool) -> Formula {
    let pairs = a.values().flat_map(|x| b.values().map(move |y| (x, y)));
    let thirds =
        pairs.map(|(x, y)| Formula::implies_one(&[a.is(x), b.is(y)], c, |z| allowed(x, y, z)));
    // What any two must meet, whatever the third is, rules values out before either is known.
    let twos = [
        Formula::related(a, b, |x, y| c.values().any(|z| allowed(x, y, z))),
        Formula::related(a, c, |x, z| b.values().any(|y| allowed(x, y, z))),
    ];
    Formula::all(thirds.chain(twos))
}
