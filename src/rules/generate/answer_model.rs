//! States a file's rules for a canvas, without the clues that will be read off its answer.
//!
//! The structural clues are either fixed beforehand, or *open*: the solver then places them as it draws.

use itertools::Itertools;

use super::plan::{Content, Plan, Stack};
use super::structure::Builder;
use super::supplied::Supplied;
use crate::board::{Point, Spot};
use crate::budget::Budget;
use crate::constraint::{Fact, Formula, Model, Sample, Solution};
use crate::framework::Order;
use crate::framework::setting::{Canvas, Layer};
use crate::protocol::Result;
use crate::rules::instance::{Instance, Layout};
use crate::rules::syntax::{Force, Look, Role, Variable};
use crate::rules::term::Slot;
use crate::rules::unknowns::{loose_model, values_of};
use crate::rules::value::Sort;

/// Numbers are drawn from this many of the lowest, unless the board has a longer side.
const USUAL_NUMBERS: usize = 9;

/// A layout, its puzzle, and the values that an answer gives to that puzzle's slots.
#[derive(Clone, Copy)]
pub(super) struct Solved<'a> {
    pub layout: &'a Layout,
    pub instance: &'a Instance,
    pub answer: &'a [Option<i64>],
}

/// An answer, and the structural clues that it was drawn for.
pub(super) struct Drawing {
    pub layout: Layout,
    /// By slot of the answer model's puzzle.
    pub values: Vec<Option<i64>>,
}

pub(super) enum Attempt {
    Drawn(Drawing),
    /// It is proved that there is no answer.
    Impossible,
    GivenUp,
}

pub(super) struct AnswerModel<'b> {
    /// What is fixed of the layout.
    pub fixed: Layout,
    pub instance: Instance,
    canvas: Canvas<'b>,
}

/// Whether a file's structural clues could be left to the solver.
pub(super) fn can_open(plan: &Plan<'_>) -> bool {
    let program = plan.program;
    let is_plain = |stack: &Stack| {
        let base = stack.base();
        let is_list = program.is_list(base.item);
        let is_truth = base.content == Content::Symbol && base.values.sort == Sort::Truth;
        let is_odd = stack.is_of_regions || is_list || is_truth && program.is_clue(base.item);
        !is_odd
            && !program.read_by_types.contains(&base.item)
            && stack.parts[1..].iter().all(|part| part.is_loose)
    };
    plan.structure().next().is_some() && plan.structure().all(is_plain)
}

/// What an answer must fit of a layout: the setter's clues, the regions and, unless those are open, the
/// structural clues with their numbers hidden.
pub(super) fn fixed_part(
    plan: &Plan<'_>,
    supplied: &Supplied,
    layout: &Layout,
    is_open: bool,
) -> Layout {
    let mut clues = supplied.clues.clone();
    clues.retain(|&(item, _), values| {
        !plan.program.loose.contains(&item) || !values.contains(&None)
    });
    // What stands on a number that is yet to be filled in must wait for it.
    for (item, spot) in supplied.clues.keys().copied() {
        let base = plan.program.base_of(item);
        if base.is_some_and(|base| !clues.contains_key(&(base, spot))) {
            clues.remove(&(item, spot));
        }
    }
    if is_open {
        return Layout { size: layout.size, regions: layout.regions.clone(), clues };
    }
    for part in plan.parts().filter(|part| !part.is_loose) {
        let is_hidden = part.content == Content::Numbers && plan.program.is_clue(part.item);
        for (spot, values) in layout.of_layer(part.item) {
            clues
                .entry((part.item, spot))
                .or_insert_with(|| if is_hidden { vec![None] } else { values.clone() });
        }
    }
    Layout { size: layout.size, regions: layout.regions.clone(), clues }
}

impl<'b> AnswerModel<'b> {
    pub fn new(
        Builder { plan, supplied, style }: Builder<'_>,
        fixed: Layout,
        is_open: bool,
        budget: &'b Budget,
    ) -> Result<Self> {
        let program = plan.program;
        let mut instance = plan.instance(&fixed, budget)?;
        let is_found =
            |&(item, it): &(usize, &Variable)| it.role == Role::Find && program.is_on_grid(item);
        let found = program.variables().filter(is_found).map(|(item, _)| item).collect_vec();
        let is_free = supplied.picture.is_none() && supplied.clues.is_empty();
        for &item in &found {
            if is_free && let Some(advised) = program.advice.within(item) {
                instance.narrow(item, &plan.bare.bounds(advised, budget)?);
            }
        }
        let numbers =
            plan.parts().filter(|part| !part.is_loose && part.content == Content::Numbers);
        instance.greatest_hidden = numbers.map(|part| *part.bounds.end()).max();
        let open = if is_open { style.structure(plan).collect_vec() } else { vec![] };
        for (stack, _) in &open {
            if stack.is_everywhere && is_free {
                instance.narrow(stack.base().item, &stack.base().bounds);
            }
            instance.open_layer(stack.base().item);
        }
        if let Some(picture) = &supplied.picture {
            let shown = instance.carried_from(&plan.bare, picture);
            for (start, shown) in instance.start.iter_mut().zip(shown) {
                *start = start.or(shown);
            }
        }
        let rules = program.rules_of(Force::Rule);
        // A setter's picture need not be to the file's taste.
        let wishes = plan
            .early_wishes()
            .filter(|it| it.force == Force::Expect || supplied.picture.is_none());
        let mut model = loose_model(&instance, &rules.chain(wishes).collect_vec(), budget)?;
        let mut layers = found
            .iter()
            .map(|&item| layer_to_find(&instance, &model, item, plan.level))
            .collect_vec();
        for &(stack, share) in &open {
            tie_clues(plan, supplied, stack, &instance, &mut model)?;
            let share = (!stack.is_everywhere).then_some((0, share));
            let layer = layer(&instance, &model, stack.base().item);
            // The clues come first: what is to be found then has to suit them.
            layers.insert(0, Layer { share, is_even: share.is_some(), ..layer });
        }
        Ok(Self { fixed, instance, canvas: Canvas::new(model, layers, plan.mirrors)? })
    }

    pub fn draw(
        &mut self,
        plan: &Plan<'_>,
        is_trial: bool,
        order: &mut Order<'_>,
    ) -> Result<Attempt> {
        Ok(match self.canvas.draw(is_trial, order)? {
            Sample::Found(answer) => Attempt::Drawn(self.drawing(plan, &answer)),
            Sample::Barred(_) => Attempt::Impossible,
            Sample::GivenUp => Attempt::GivenUp,
        })
    }

    /// An answer that is like an earlier one but near a point.
    pub fn redraw(
        &mut self,
        plan: &Plan<'_>,
        earlier: Solved<'_>,
        centre: Point,
        must_differ: bool,
        order: &mut Order<'_>,
    ) -> Result<Option<Drawing>> {
        let own = &self.instance;
        let carried = own.carried_from(earlier.instance, earlier.answer);
        let choice = |slot: Slot| {
            let item = own.item_of(slot);
            let role = own.program.variable(item)?.role;
            if role == Role::Find {
                return own.domain(slot).place(carried[slot as usize]?);
            }
            let Some(clue) = earlier.layout.clues.get(&(item, own.spot_of(slot)?)) else {
                return Some(0);
            };
            let value = if role == Role::Given {
                clue[0]?
            } else {
                let is_it = |&symbol: &i64| clue.first() == Some(&Some(symbol));
                1 + own.declared(item).symbols.iter().position(is_it).unwrap_or(0) as i64
            };
            own.domain(slot).place(value)
        };
        let choices = own.all_slots().map(choice).collect_vec();
        let answer = self.canvas.redraw(&choices, centre, must_differ, order)?;
        Ok(answer.map(|answer| self.drawing(plan, &answer)))
    }

    fn drawing(&self, plan: &Plan<'_>, answer: &Solution) -> Drawing {
        let instance = &self.instance;
        let values = values_of(instance, answer);
        let mut layout = self.fixed.clone();
        for stack in plan.structure() {
            let base = stack.base();
            for &spot in &stack.spots {
                let Some(slot) = instance.slot_at(base.item, spot) else { continue };
                let value = values[slot as usize];
                let is_bare = answer.values()[slot as usize] == 0 && !stack.is_everywhere;
                if is_bare {
                    continue;
                }
                let written = if plan.program.is_clue(base.item) {
                    match base.content {
                        Content::Mark => vec![],
                        Content::Numbers => vec![None],
                        Content::Symbol => {
                            vec![Some(instance.declared(base.item).symbols[value as usize - 1])]
                        }
                    }
                } else {
                    vec![Some(value)]
                };
                layout.clues.entry((base.item, spot)).or_insert(written);
            }
        }
        Drawing { layout, values: values.into_iter().map(Some).collect() }
    }
}

fn layer(instance: &Instance, model: &Model<'_>, item: usize) -> Layer {
    let shape = instance.declared(item);
    let place = |spot: i64| {
        let slot = instance.slot_at(item, spot as Spot)?;
        Some((model.vars()[slot as usize], instance.board().point(spot as Spot)))
    };
    let places = shape.indices[0].values().filter_map(place).collect();
    Layer { places, values: 0..shape.values.len(), share: None, is_even: false }
}

/// Unless the file advises otherwise, a layer is as thick as is usual for its look.
fn layer_to_find(instance: &Instance, model: &Model<'_>, item: usize, level: usize) -> Layer {
    let program = &instance.program;
    let values = &instance.declared(item).values;
    let advised = program.advice.share(item, level);
    let usual = match program.face(item).map(|face| face.look) {
        Some(Look::Line) => Some(47),
        Some(Look::Shade) => Some(50),
        _ => None,
    };
    let is_mark = values.sort == Sort::Truth;
    let share = advised.or(usual).or(is_mark.then_some(35));
    let longest_side = instance.board().height().max(instance.board().width());
    let count = match program.advice.within(item) {
        None if values.sort == Sort::Number => {
            values.len().min(USUAL_NUMBERS.max(longest_side + 1))
        }
        _ => values.len(),
    };
    let share = values.place(instance.nothing(item)).zip(share);
    Layer {
        values: 0..count,
        share,
        is_even: advised.or(usual).is_some(),
        ..layer(instance, model, item)
    }
}

/// Demands of a stack that is open its symmetry, what the setter gives, and one clue at most in a spot.
fn tie_clues(
    plan: &Plan<'_>,
    supplied: &Supplied,
    stack: &Stack,
    instance: &Instance,
    model: &mut Model<'_>,
) -> Result<()> {
    let vars = model.vars().to_vec();
    let var_at = |item: usize, spot: Spot| Some(vars[instance.slot_at(item, spot)? as usize]);
    let is_empty = |item: usize, spot: Spot| -> Option<Fact> { Some(var_at(item, spot)?.is(0)) };
    let item = stack.base().item;
    let shape = instance.declared(item);
    let mut ties: Vec<Formula> = vec![];
    for &spot in &stack.spots {
        let Some(var) = var_at(item, spot) else { continue };
        let written = supplied.clues.get(&(item, spot)).and_then(|values| *values.first()?);
        let choice = written.and_then(|value| {
            if plan.program.is_clue(item) {
                Some(1 + shape.symbols.iter().position(|&symbol| symbol == value)?)
            } else {
                shape.values.place(value)
            }
        });
        ties.extend(choice.map(|choice| var.is(choice).into()));
        if stack.is_everywhere {
            continue;
        }
        let demand = supplied.demand(plan, stack, spot);
        ties.extend(demand.map(|has_clue| if has_clue { !var.is(0) } else { var.is(0) }.into()));
        let images = plan.orbit(stack, spot).into_iter().filter(|&image| image > spot);
        ties.extend(
            images.filter_map(|image| Some(Formula::iff(var.is(0), is_empty(item, image)?))),
        );
        let others =
            plan.structure().filter(|other| other.base().item < item && !other.is_everywhere);
        ties.extend(others.filter_map(|other| {
            Some(Formula::any([var.is(0), is_empty(other.base().item, spot)?]))
        }));
    }
    model.rule("", ties)
}
