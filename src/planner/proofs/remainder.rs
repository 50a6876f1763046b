//! Scores whose remainder no move changes, such as a parity or a colouring.
//!
//! A score gives each fact some points. That an operator keeps its remainder is a set of linear equations
//! in those points, so all such scores are found by elimination. Where moves shuffle pieces, one more
//! unknown stands for whether their order is odd.

use itertools::Itertools;

use crate::budget::Budget;
use crate::planner::pieces::Pieces;
use crate::planner::task::{Effect, Needs, Task, Value, Var, allowed, need, only};
use crate::protocol::{Limit, Result};

const DIVISORS: [u8; 4] = [2, 3, 5, 7];
const MOST_FACTS: usize = 4096;

/// A score that leaves the same remainder in every state that can be reached.
pub(crate) struct Remainder {
    pub divisor: u8,
    /// The facts that score, with their points.
    pub points: Vec<(Var, Value, u8)>,
    /// The families in which each two values that are out of order score a point.
    pub disorders: Vec<usize>,
    pub at_start: u8,
}

/// A sum of unknowns, each with its factor.
type Form = Vec<(usize, i64)>;

/// Scores that between them tell the start from every goal, if there are such.
pub(in crate::planner) fn remainders(
    task: &Task,
    pieces: &[Pieces],
    budget: &Budget,
) -> Result<Option<Vec<Remainder>>> {
    let whole: Vec<&Pieces> =
        pieces.iter().filter(|it| it.unique.len() == it.places.len()).collect();
    let firsts = task.first_facts();
    if firsts[task.variables.len()] > MOST_FACTS {
        return Err(Limit::Work.into());
    }
    let mut open: Vec<&Needs> = task.goals.iter().collect();
    let mut found = vec![];
    for divisor in DIVISORS {
        let orders = if divisor == 2 { &whole[..] } else { &[] };
        let unknowns = Unknowns { task, firsts: &firsts, orders, budget };
        let kept = unknowns.kept_by_moves(divisor)?;
        let mut left = vec![];
        while let Some(goal) = open.pop() {
            let Some(score) = unknowns.separating(kept.clone(), goal)? else {
                left.push(goal);
                continue;
            };
            budget.spend(open.len() * score.len() / 8)?;
            open.retain(|goal| !unknowns.separates(&score, divisor, goal));
            found.push(unknowns.remainder(&score, divisor));
        }
        open = left;
        if open.is_empty() {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The points of each fact, and then those of an odd order of each family of pieces.
struct Unknowns<'a> {
    task: &'a Task,
    firsts: &'a [usize],
    orders: &'a [&'a Pieces],
    budget: &'a Budget,
}

impl Unknowns<'_> {
    fn facts(&self) -> usize {
        self.firsts[self.task.variables.len()]
    }

    fn kept_by_moves(&self, divisor: u8) -> Result<Scores> {
        let mut scores = Scores::all(self.facts() + self.orders.len(), divisor, self.budget)?;
        for (number, operator) in self.task.operators.iter().enumerate() {
            // The change where each variable has its first allowed value. Others must do no differently.
            let mut change: Form = vec![];
            for (target, effect) in &operator.effects {
                if let Effect::Set(value) = effect {
                    change.push((self.firsts[*target] + value, 1));
                }
            }
            for var in operator.involved() {
                let part = |value: Value, sign: i64| {
                    let gained = operator.followers(var);
                    let gained =
                        gained.map(move |(to, table)| (self.firsts[to] + table[value], sign));
                    gained.chain(operator.effect(var).map(|_| (self.firsts[var] + value, -sign)))
                };
                let mut values = allowed(&operator.needs, var, self.task.variables[var].size());
                let first = values.next().expect("no need is empty");
                change.extend(part(first, 1));
                for value in values {
                    scores.require_zero(
                        &part(value, 1).chain(part(first, -1)).collect(),
                        self.budget,
                    )?;
                }
            }
            for (at, pieces) in self.orders.iter().enumerate() {
                change.push((self.facts() + at, disorder(&pieces.shuffles[number])));
            }
            scores.require_zero(&change, self.budget)?;
        }
        Ok(scores)
    }

    fn score_of(&self, values: &[Value], sign: i64) -> Form {
        let facts = values.iter().zip(self.firsts).map(|(value, first)| (first + value, sign));
        let orders = self.orders.iter().enumerate().map(|(at, pieces)| {
            let held = pieces.places.iter().map(|&it| self.task.variables[it].meanings[values[it]]);
            (self.facts() + at, sign * disorder(&held.collect_vec()))
        });
        facts.chain(orders).collect()
    }

    /// The score of one state that meets a goal, less the start's; and how such states differ.
    fn differences(&self, goal: &Needs) -> (Form, Vec<Form>) {
        let mut within = vec![];
        let mut some_state = vec![];
        for (var, variable) in self.task.variables.iter().enumerate() {
            let mut values = allowed(goal, var, variable.size());
            let first = values.next().unwrap_or(0);
            let fact = |value| self.firsts[var] + value;
            within.extend(values.map(|value| vec![(fact(value), 1), (fact(first), -1)]));
            some_state.push(first);
        }
        for (at, pieces) in self.orders.iter().enumerate() {
            if pieces.places.iter().any(|&var| need(goal, var).and_then(only).is_none()) {
                within.push(vec![(self.facts() + at, 1)]);
            }
        }
        ([self.score_of(&some_state, 1), self.score_of(&self.task.start, -1)].concat(), within)
    }

    fn separates(&self, score: &[u8], divisor: u8, goal: &Needs) -> bool {
        let (from_start, within) = self.differences(goal);
        let is_zero = |form| total(score, form, divisor) == 0;
        !is_zero(&from_start) && within.iter().all(is_zero)
    }

    /// A score among `scores`, with few points, that tells a goal from the start.
    fn separating(&self, mut scores: Scores, goal: &Needs) -> Result<Option<Vec<u8>>> {
        let (from_start, within) = self.differences(goal);
        self.budget.spend(self.facts() * (8 + scores.count) / 256)?;
        within.iter().try_for_each(|form| scores.require_zero(form, self.budget))?;
        let Some(mut score) = scores.require_zero_but_one(&from_start, self.budget)? else {
            return Ok(None);
        };
        // What is left is alike at the start and at the goal, so adding it does no harm.
        let harmless = (0..scores.count).map(|it| scores.score(it)).collect_vec();
        let weight = |score: &[u8]| score.iter().filter(|&&points| points != 0).count();
        self.level(&mut score, scores.divisor);
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for (other, times) in harmless.iter().cartesian_product(1..scores.divisor) {
                self.budget.spend(score.len() / 4)?;
                let sum = score.iter().zip(other).map(|(a, b)| (a + times * b) % scores.divisor);
                let mut sum = sum.collect_vec();
                self.level(&mut sum, scores.divisor);
                if weight(&sum) < weight(&score) {
                    score = sum;
                    has_shrunk = true;
                }
            }
        }
        Ok(Some(score))
    }

    /// Shifts each variable's points so that as many as can be are 0. That adds a constant to the score.
    fn level(&self, score: &mut [u8], divisor: u8) {
        for (&first, &end) in self.firsts.iter().tuple_windows() {
            let points = &mut score[first..end];
            let count = |wanted: &u8| points.iter().filter(|&it| it == wanted).count();
            let usual = (0..divisor).map(|it| (points[0] + it) % divisor).rev().max_by_key(count);
            let shift = divisor - usual.expect("there are remainders");
            for point in points.iter_mut() {
                *point = (*point + shift) % divisor;
            }
        }
    }

    fn remainder(&self, score: &[u8], divisor: u8) -> Remainder {
        let mut points = vec![];
        for (var, variable) in self.task.variables.iter().enumerate() {
            let all =
                (0..variable.size()).map(|value| (var, value, score[self.firsts[var] + value]));
            points.extend(all.filter(|&(_, _, points)| points != 0));
        }
        let scored =
            self.orders.iter().zip(&score[self.facts()..]).filter(|&(_, &points)| points != 0);
        let disorders = scored.map(|(it, _)| self.task.variables[it.places[0]].family).collect();
        let at_start = total(score, &self.score_of(&self.task.start, 1), divisor);
        Remainder { divisor, points, disorders, at_start }
    }
}

fn total(score: &[u8], form: &Form, divisor: u8) -> u8 {
    let total: i64 = form.iter().map(|&(unknown, factor)| factor * i64::from(score[unknown])).sum();
    total.rem_euclid(divisor.into()) as u8
}

/// 1 if an odd number of pairs are out of order, and otherwise 0.
fn disorder(items: &[impl Ord]) -> i64 {
    (items.iter().tuple_combinations().filter(|(a, b)| a > b).count() % 2) as i64
}

/// A basis of the scores that meet the equations so far.
#[derive(Clone)]
struct Scores {
    divisor: u8,
    count: usize,
    /// By unknown, its points in each score.
    points: Vec<Vec<u8>>,
}

impl Scores {
    fn all(unknowns: usize, divisor: u8, budget: &Budget) -> Result<Self> {
        budget.make_room(2 * unknowns * unknowns)?;
        let mut points = vec![vec![0; unknowns]; unknowns];
        for (at, row) in points.iter_mut().enumerate() {
            row[at] = 1;
        }
        Ok(Self { divisor, count: unknowns, points })
    }

    fn score(&self, number: usize) -> Vec<u8> {
        self.points.iter().map(|row| row[number]).collect()
    }

    fn require_zero(&mut self, form: &Form, budget: &Budget) -> Result<()> {
        self.require_zero_but_one(form, budget).map(drop)
    }

    /// Keeps the scores for which a form is 0. Gives one for which it is not, if there was any.
    fn require_zero_but_one(&mut self, form: &Form, budget: &Budget) -> Result<Option<Vec<u8>>> {
        budget.spend(4 + form.len() * self.count / 128)?;
        let divisor = u32::from(self.divisor);
        let mut totals = vec![0u32; self.count];
        for &(unknown, factor) in form {
            let factor = factor.rem_euclid(divisor.into()) as u32;
            let points = &self.points[unknown];
            for (total, &it) in totals.iter_mut().zip(points) {
                *total += factor * u32::from(it);
            }
        }
        let totals = totals.into_iter().enumerate().filter(|&(_, total)| total != 0);
        let mut failing = totals
            .map(|(at, it)| (at, it % divisor))
            .filter(|&(_, remainder)| remainder != 0)
            .collect_vec();
        let Some((pivot, pivot_total)) = failing.pop() else { return Ok(None) };
        let inverse = (1..divisor).find(|it| it * pivot_total % divisor == 1).expect("it is prime");
        let dropped = self.score(pivot);
        budget.spend(dropped.len() / 8)?;
        for row in &mut self.points {
            if row[pivot] != 0 {
                budget.spend(failing.len() / 4)?;
                let times = (divisor - u32::from(row[pivot])) * inverse;
                for &(at, total) in &failing {
                    row[at] = ((u32::from(row[at]) + times * total) % divisor) as u8;
                }
            }
            row.swap_remove(pivot);
        }
        self.count -= 1;
        Ok(Some(dropped))
    }
}
