//! Drafts a puzzle of moves with the file's `setup` moves.
//!
//! It climbs: it makes a setup move or two at random, and keeps the result unless that takes fewer moves to
//! win. Where a puzzle has few positions, the climb also goes to the one that is nearest the length wanted.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use crate::framework::Order;
use crate::protocol::{Error, Feature, FeatureHint, Result, Source, Stop};
use crate::rules::instance::Instance;
use crate::rules::moves::{Guide, MoveSpace, Sighting, Solver, Surveyor};
use crate::rules::notation::settings;
use crate::rules::syntax::{Program, Role};
use crate::rules::term::Slot;
use crate::search::{Cost, Successors};
use crate::text::Text;

/// A climb starts afresh after so many drafts in a row that are no longer.
const PATIENCE: usize = 120;

/// The most work to solve a draft, in looks at the clock.
const WORK_TO_SOLVE: u64 = 2000;

/// A climb stops using the solver once that has given up on so many drafts in a row.
const MOST_UNSOLVED: usize = 3;

type Position = Vec<Option<i64>>;

struct Climber<'o, 'a> {
    blank: &'o Instance,
    /// A space for each `setup`, so that each is as likely, however many cases it has.
    setups: Vec<MoveSpace<'o>>,
    settings: Map<String, Json>,
    /// The data of the last draft's `given`s, and the surveyor for those, if there can be one.
    surveyor: Option<(Vec<Vec<i64>>, Option<Surveyor<'a>>)>,
    /// How many drafts in a row the solver has given up on.
    unsolved: usize,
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
) -> Result<Option<String>> {
    let program = &blank.program;
    let move_space = |setup| MoveSpace::of_moves(blank, std::slice::from_ref(setup), order.budget);
    let setups = program.setups.iter().map(move_space).try_collect()?;
    let lengths = super::lengths(program, order)?;
    Climber { blank, setups, settings, surveyor: None, unsolved: 0, order }.climb(lengths)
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
            let mut draft = self.varied(&position, most)?;
            if self.order.is_unsolvable && length >= lengths.start {
                self.exchange_two(&mut draft);
            }
            stale += 1;
            self.order.note_draft();
            match self.judge(&draft, aim)? {
                Judged::Lost if self.order.is_unsolvable && length >= lengths.start => {
                    return Ok(Some(self.text(&draft)));
                }
                Judged::Takes(found, moves) if (length..=aim).contains(&moves) => {
                    if moves > length {
                        stale = 0;
                    }
                    position = found;
                    length = moves;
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
                    let (.., next) = ways[self.order.below(ways.len())];
                    state = next.to_vec();
                    break;
                }
            }
        }
        Ok(self.setups[0].values(&state))
    }

    /// Perhaps exchanges two values of a variable, since setups may never spoil a puzzle.
    fn exchange_two(&mut self, draft: &mut Position) {
        let item = |slot: usize| self.blank.item_of(slot as Slot);
        if let [a, b] = self.order.some(2, draft.len())[..]
            && item(a) == item(b)
            && draft[a] != self.blank.start[a]
            && draft[b] != self.blank.start[b]
        {
            draft.swap(a, b);
        }
    }

    /// `None` if it is not as the file expects. It is read from its text, since a `given` may follow from the start.
    fn read(&mut self, draft: &Position) -> Result<Option<Instance>> {
        let text = self.text(draft);
        let text = Text::whole(&text, Source::Puzzle);
        match Instance::read(&self.blank.program, text, &self.settings, self.order.budget) {
            Err(Stop::Error(error)) => {
                self.order.obstacle = Some(*error);
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    fn judge(&mut self, draft: &Position, aim: usize) -> Result<Judged> {
        let budget = self.order.budget;
        let Some(instance) = self.read(draft)? else { return Ok(Judged::Unfit) };
        if let Some(judged) = self.survey(&instance, aim)? {
            return Ok(judged);
        }
        if self.unsolved < MOST_UNSOLVED {
            let solve =
                || Solver::new(MoveSpace::new(&instance, budget)?, Guide::Auto, budget).cheapest();
            if let Some(verdict) = budget.attempt(WORK_TO_SOLVE, solve)? {
                self.unsolved = 0;
                return Ok(match verdict {
                    Ok((path, _)) => Judged::Takes(draft.clone(), path.moves.len()),
                    Err(_) => Judged::Lost,
                });
            }
            self.unsolved += 1;
        }
        // Where the solver is of no help, a wider survey may be.
        let is_wider = self
            .surveyor
            .as_mut()
            .and_then(|(_, surveyor)| surveyor.as_mut())
            .is_some_and(Surveyor::widen);
        let judged = if is_wider { self.survey(&instance, aim)? } else { None };
        Ok(judged.unwrap_or(Judged::Unfit))
    }

    /// `None` if the positions round a draft do not settle it.
    fn survey(&mut self, draft: &Instance, aim: usize) -> Result<Option<Judged>> {
        let budget = self.order.budget;
        let is_fit = |(data, surveyor): &(_, Option<Surveyor<'_>>)| {
            *data == givens(draft) && surveyor.as_ref().is_none_or(|it| it.knows(&draft.start))
        };
        if !self.surveyor.as_ref().is_some_and(is_fit) {
            self.surveyor =
                Some((givens(draft), Surveyor::new(&MoveSpace::new(draft, budget)?, budget)?));
        }
        let Some((_, Some(surveyor))) = &mut self.surveyor else { return Ok(None) };
        let most = Cost::try_from(aim).unwrap_or(Cost::MAX);
        Ok(match surveyor.farthest(&draft.start, most, |count| self.order.below(count))? {
            // Moves may lead to a position that would be no start, or that of another puzzle.
            Sighting::Winnable(found, moves) => {
                let is_alike = self.read(&found)?.is_some_and(|it| givens(&it) == givens(draft));
                is_alike.then_some(Judged::Takes(found, moves as usize))
            }
            Sighting::Lost => Some(Judged::Lost),
            Sighting::Unclear => None,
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

fn givens(instance: &Instance) -> Vec<Vec<i64>> {
    instance.program.variables().map(|(item, _)| instance.declared(item).data.clone()).collect()
}

/// What a size sets in a file that has no grid: the first `given` that an index of a state depends on.
pub(super) fn size_setting(program: &Program) -> Result<&str> {
    let states = program.variables().filter(|(_, variable)| variable.role == Role::State);
    let sizes = |&item: &usize| {
        states.clone().flat_map(|(_, state)| &state.indices).any(|it| it.names(item))
    };
    let refusal = || {
        Error::new(Source::Option, "these puzzles have no size").point_to(FeatureHint::new(
            "set their `given`s with ",
            Feature::Setting,
            "",
        ))
    };
    Ok(program.name(settings::settable(program).find(sizes).ok_or_else(refusal)?))
}
