//! A short way to search routes that are well set.
//!
//! Routes are *taut* if no line can be cut short, and no corner of one can be flipped up into an empty
//! cell. Taut routes are few, and quick to search. Any routes become taut by such changes, none of which
//! uses more cells. So if no taut routes leave a cell empty, then no routes do. No change is then ever
//! possible, since a flip needs an empty cell and a short cut leaves one: all routes are taut and full.

use itertools::{Itertools, iproduct};

use super::{End, Routes};
use crate::budget::Budget;
use crate::constraint::{Fact, Formula, Model, Solutions};
use crate::grid::{Cell, DIRECTIONS, Direction, Grid};
use crate::protocol::Result;

/// The most empty cells that a short cut is looked for across. Fewer only make more routes count as taut.
const LONGEST_CUT: usize = 18;

impl Routes {
    /// That the routes are taut and use every cell.
    pub(in crate::constraint) fn taut_and_full(&self, model: &mut Model<'_>) -> Result<Formula> {
        model.make_room_for_clauses(24 * self.ends.values().len())?;
        let always = model.always();
        let is_full = self.ends.cells().map(|cell| Formula::any(self.exits(cell)));
        Ok(Formula::all(is_full.chain(self.corner_rules(&self.ends.map(|_| always)))))
    }

    /// Whether all routes between these ends are taut and use every cell.
    pub(in crate::constraint) fn are_tight(&self, budget: &Budget) -> Result<bool> {
        let mut model = Model::new(budget);
        let drawn = self.lines().map(|_| model.flag()).collect_vec();
        let routes = Self::new(self.ends.clone(), &drawn);
        let used = self.ends.map(|_| model.flag());
        let is_used = |cell| {
            let exits = routes.exits(cell);
            let only_if = Formula::any(exits.clone().chain([!used[cell]]));
            exits.map(|line| Formula::any([!line, used[cell]])).chain([only_if]).collect_vec()
        };
        model.rule("a cell with a line is used", self.ends.cells().flat_map(is_used))?;
        model.rule("a cell is empty", [Formula::any(used.values().iter().map(|&it| !it))])?;
        model.rule("lines run from end to end", [routes.degrees()])?;
        routes.join_like_ends(&mut model)?;
        model.rule("corners are taut", routes.corner_rules(&used))?;
        for cell in self.ends.cells() {
            model.rule("no line goes round empty cells", routes.detour_rules(cell, &used))?;
        }
        Ok(!Solutions::new(model)?.has_any()?)
    }

    /// Each line carries a colour. In binary, the proof takes a fraction of the time.
    fn join_like_ends(&self, model: &mut Model<'_>) -> Result<()> {
        let width = self.colours().next_power_of_two().ilog2();
        let code = self.ends.map(|_| (0..width).map(|_| model.flag()).collect_vec());
        for cell in self.ends.cells() {
            let mut rules: Vec<Formula> = vec![];
            for (place, &bit) in code[cell].iter().enumerate() {
                let given = self.ends[cell].colour().map(|colour| colour >> place & 1 == 1);
                rules.extend(given.map(|is_set| if is_set { bit } else { !bit }.into()));
                let others = self.exits[cell].iter().map(|&(next, line)| (line, code[next][place]));
                rules.extend(others.map(|(line, other)| Formula::any([!line, !bit, other])));
            }
            model.rule("a line keeps its colour", rules)?;
        }
        Ok(())
    }

    /// No line takes three sides of a square. So where a corner has a used cell inside it, that is an end
    /// or turns in the same way. If that cell is above the corner, it cannot be empty either.
    fn corner_rules(&self, used: &Grid<Fact>) -> Vec<Formula> {
        let mut rules = vec![];
        for (cell, &(down, right)) in iproduct!(self.ends.cells(), &DIRECTIONS[4..]) {
            let Some(inside) = self.ends.step(cell, (down, right)) else { continue };
            let arms = [(down, 0), (0, right)];
            let no_corner = arms.into_iter().filter_map(|way| self.goes(cell, way)).map(|it| !it);
            let closings = arms.into_iter().filter_map(|(y, x)| self.goes(inside, (-y, -x)));
            rules.extend(closings.map(|line| Formula::any(no_corner.clone().chain([!line]))));
            if self.ends[cell] == End::No && self.ends[inside] == End::No {
                let unless = no_corner.chain((down > 0).then(|| !used[inside]));
                let turns =
                    arms.map(|way| Formula::any(unless.clone().chain(self.goes(inside, way))));
                rules.extend(turns);
            }
        }
        rules
    }

    /// No line comes from the side into a cell, runs straight on beside empty cells, and goes back to
    /// that side.
    fn detour_rules(&self, first: Cell, used: &Grid<Fact>) -> Vec<Formula> {
        let mut rules = vec![];
        for (along, sign) in iproduct!([(0, 1), (1, 0)], [-1, 1]) {
            let (down, right) = along;
            let aside = (sign * right, sign * down);
            let Some(turn) = self.goes(first, aside) else { continue };
            let mut cell = first;
            let mut unless = vec![!turn];
            for empties in 0..=LONGEST_CUT {
                let Some(next) = self.ends.step(cell, along) else { break };
                let Some(beside) = self.ends.step(next, aside) else { break };
                unless.extend(self.line(cell, next).map(|line| !line));
                if empties > 0 {
                    let back = self.line(next, beside).map(|line| !line);
                    rules.push(Formula::any(unless.iter().copied().chain(back)));
                }
                if self.ends[next] != End::No || self.ends[beside] != End::No {
                    break;
                }
                unless.push(used[beside]);
                cell = next;
            }
        }
        rules
    }

    fn goes(&self, from: Cell, way: Direction) -> Option<Fact> {
        self.line(from, self.ends.step(from, way)?)
    }
}
