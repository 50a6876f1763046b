//! Drafts a puzzle of moves with the file's `setup` moves.
//!
//! It climbs: it makes a setup move or two at random, and keeps the result unless that takes fewer moves to
//! win. Where a puzzle has few positions, the climb also goes to the one that is nearest the length wanted.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use crate::kinds::{Draft, Order};
use crate::protocol::{Error, Result, Source, Stop};
use crate::rules::instance::{Instance, settings};
use crate::rules::moves::{Guide, Machine, Sighting, Solver, Surveyor};
use crate::rules::syntax::Role;
use crate::search::{Cost, Successors};
use crate::text::Text;

/// A climb starts afresh after so many drafts in a row that are no longer.
const PATIENCE: usize = 120;

/// The most work to solve a draft, in looks at the clock.
const WORK_TO_SOLVE: u64 = 2000;

type Position = Vec<Option<i64>>;

struct Climber<'o, 'a> {
    blank: &'o Instance,
    /// A machine for each `setup`, so that each is as likely, however many cases it has.
    setups: Vec<Machine<'o>>,
    settings: Map<String, Json>,
    /// The data of the last draft's `given`s, and the surveyor for those, if there can be one.
    surveyor: Option<(Vec<Vec<i64>>, Option<Surveyor<'a>>)>,
    order: &'o mut Order<'a>,
}

/// What is known of a draft.
enum Judged {
    /// This position takes so many moves. It is the draft's, or one that its moves lead to.
    Takes(Position, usize),
    Lost,
    /// It is not as the file expects, or took too much work.
    Unfit,
}

pub(super) fn compose(
    blank: &Instance,
    settings: Map<String, Json>,
    order: &mut Order<'_>,
) -> Result<Option<Draft>> {
    let program = &blank.program;
    let machine = |setup| Machine::of_moves(blank, std::slice::from_ref(setup), order.budget);
    let setups = program.setups.iter().map(machine).try_collect()?;
    let lengths = super::lengths(program, order)?;
    let text = Climber { blank, setups, settings, surveyor: None, order }.climb(lengths)?;
    Ok(text.map(Draft::Finished))
}

impl Climber<'_, '_> {
    /// It aims at the end of `lengths`, and makes do with any of them once it is stuck.
    fn climb(&mut self, lengths: Range<usize>) -> Result<Option<String>> {
        let aim = lengths.end - 1;
        let mut position = self.blank.start.clone();
        let mut length = 0;
        let mut stale = 0;
        while stale < PATIENCE && (length < aim || self.order.is_unsolvable) {
            // The first draft is far from the blank, so that seeds differ in more than their last steps.
            let most = if length == 0 { position.len() } else { 2 };
            let draft = self.varied(&position, most)?;
            stale += 1;
            match self.judge(&draft, aim)? {
                Judged::Lost if self.order.is_unsolvable && length >= lengths.start => {
                    return Ok(Some(self.text(&draft)));
                }
                Judged::Takes(found, moves) if (length..=aim).contains(&moves) => {
                    stale = if moves > length { 0 } else { stale };
                    (position, length) = (found, moves);
                }
                _ => {}
            }
        }
        Ok(lengths.contains(&length).then(|| self.text(&position)))
    }

    /// A position after at most so many setup moves.
    fn varied(&mut self, position: &Position, most: usize) -> Result<Position> {
        let mut state = self.setups[0].state(position);
        let mut successors = Successors::default();
        for _ in 0..=self.order.below(most) {
            for setup in self.order.some(self.setups.len(), self.setups.len()) {
                let ways = successors.fill(&mut self.setups[setup], &state)?.collect_vec();
                if !ways.is_empty() {
                    state = ways[self.order.below(ways.len())].2.to_vec();
                    break;
                }
            }
        }
        Ok(self.setups[0].values(&state))
    }

    /// A draft is read from its text, since a `given` may follow from the start.
    fn judge(&mut self, draft: &Position, aim: usize) -> Result<Judged> {
        let budget = self.order.budget;
        let text = self.text(draft);
        let instance = match Instance::read(
            &self.blank.program,
            Text::whole(&text, Source::Puzzle),
            &self.settings,
            budget,
        ) {
            Err(Stop::Error(error)) => {
                self.order.obstacle = Some(*error);
                return Ok(Judged::Unfit);
            }
            read => read?,
        };
        let data = |(item, _)| instance.declared(item).data.clone();
        let givens: Vec<Vec<i64>> = instance.program.variables().map(data).collect();
        let is_fit = |(data, surveyor): &(_, Option<Surveyor<'_>>)| {
            *data == givens && surveyor.as_ref().is_none_or(|it| it.knows(draft))
        };
        if !self.surveyor.as_ref().is_some_and(is_fit) {
            self.surveyor =
                Some((givens, Surveyor::new(&Machine::new(&instance, budget)?, budget)?));
        }
        if let Some((_, Some(surveyor))) = &mut self.surveyor {
            let most = Cost::try_from(aim).unwrap_or(Cost::MAX);
            match surveyor.farthest(draft, most, |count| self.order.below(count))? {
                Sighting::Winnable(found, cost) => return Ok(Judged::Takes(found, cost as usize)),
                Sighting::Lost => return Ok(Judged::Lost),
                Sighting::Unclear => {}
            }
        }
        let solve =
            || Solver::new(Machine::new(&instance, budget)?, Guide::Auto, budget).cheapest();
        Ok(match budget.attempt(WORK_TO_SOLVE, solve)? {
            Some(Ok((path, _))) => Judged::Takes(draft.clone(), path.moves.len()),
            Some(Err(_)) => Judged::Lost,
            None => Judged::Unfit,
        })
    }

    /// A puzzle's text: a line for each `given` that was set and each state that is on no grid, and the grid.
    fn text(&self, position: &Position) -> String {
        let instance = self.blank;
        let program = &instance.program;
        let is_state = |item| program.variable(item).is_some_and(|it| it.role == Role::State);
        let is_stated = |&item: &usize| {
            is_state(item)
                || program.layers.is_empty()
                || self.settings.contains_key(program.name(item))
        };
        let line = |item: usize| {
            let places = 0..instance.declared(item).len();
            let values = places.filter_map(|place| instance.element(item, place, position));
            let sort = instance.declared(item).values.sort;
            format!(
                "{}: {}",
                program.name(item),
                values.map(|it| instance.show(sort, it)).join(" ")
            )
        };
        let lines =
            settings::settable(program).filter(|&item| !instance.declared(item).is_from_start);
        let grid = instance.symbols(position).map(|symbols| symbols.write_words());
        lines.filter(is_stated).map(line).chain(grid).join("\n")
    }
}

/// The error for a size, where a file has no board.
pub(super) fn has_no_size() -> Error {
    Error::new(Source::Option, "these puzzles have no board, and so no size")
        .hint("set their `given`s with option `set`")
}
