//! Suggests clues for a rule file's puzzle that has several solutions.

use itertools::Itertools;

use super::answer_model::Solved;
use super::finish::{givable, token};
use super::plan::{Content, Plan, Stack};
use super::reading::Reader;
use super::supplied::Supplied;
use crate::board::Spot;
use crate::budget::Budget;
use crate::constraint::{Solution, Solutions};
use crate::framework::setting::{Aim, settle};
use crate::framework::{Order, Solving, Suggesting, Suggestion, suggest_facts};
use crate::protocol::{GenerateOptions, Options, Reason, Result, Stop};
use crate::rules::instance::{Instance, Layout};
use crate::rules::interpret::faults;
use crate::rules::syntax::Force;
use crate::rules::unknowns::{PuzzleOfUnknowns, Trust, values_of};

/// A structural clue is tried in so many spots.
const MOST_SPOTS: usize = 40;

struct Suggester<'a> {
    plan: &'a Plan<'a>,
    /// The puzzle's own clues.
    supplied: Supplied,
    layout: Layout,
    trust: Trust,
}

impl Suggesting for PuzzleOfUnknowns {
    fn suggest(
        &self,
        solution: &Solution,
        open: &[usize],
        may_be_several: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Suggestion>>> {
        if self.instance.has_grid() {
            suggest_on_grid(self, solution, open, may_be_several, budget)
        } else {
            suggest_facts(self, solution, open, may_be_several, budget)
        }
    }
}

/// Loose clues and givens that leave just this solution; failing that, with `may_be_several`, one structural
/// clue that leaves just one. `open` are the unknowns on which solutions differ.
fn suggest_on_grid(
    puzzle: &PuzzleOfUnknowns,
    solution: &Solution,
    open: &[usize],
    may_be_several: bool,
    budget: &Budget,
) -> Result<Option<Vec<Suggestion>>> {
    let instance = &puzzle.instance;
    let wanted = GenerateOptions::default();
    let options = Options::default().with("symmetry", "none");
    let accepts = |_: &str| Ok(true);
    let mut order = Order::new(&wanted, Aim::new(&wanted), &options, &accepts, budget)?;
    let layout = instance.layout();
    let plan = match Plan::new(&instance.program, layout.size, instance.settings(), "", &mut order)
    {
        Err(Stop::Error(_)) => return Ok(None),
        plan => plan?,
    };
    let supplied = Supplied::keeping(&layout);
    let suggester = Suggester { plan: &plan, supplied, layout, trust: puzzle.trust };
    let mut found = suggester.loose(instance, solution, may_be_several, &mut order)?;
    if may_be_several && found.as_ref().is_none_or(|it| it.len() > 1) {
        let spots = open.iter().filter_map(|&slot| instance.spot_of(slot as u32)).collect_vec();
        found = suggester.structural(&spots, &mut order)?.map(|it| vec![it]).or(found);
    }
    Ok(found)
}

impl Suggester<'_> {
    fn offer(&self, layout: &Layout, instance: &Instance, spot: Spot) -> Suggestion {
        let board = &self.plan.board;
        let token = token(layout, instance, spot);
        let place = board.place(spot);
        let edit = Some(format!("{place} = {token}"));
        Suggestion {
            clue: Reason::new(format!("`{token}` at {}", board.name(spot))).at([place]),
            edit,
        }
    }

    fn loose(
        &self,
        own: &Instance,
        solution: &Solution,
        may_be_several: bool,
        order: &mut Order<'_>,
    ) -> Result<Option<Vec<Suggestion>>> {
        let Self { plan, supplied, .. } = self;
        let mut layout = self.layout.clone();
        let mut instance = plan.instance(&layout, order.budget)?;
        let answer = values_of(own, solution).into_iter().map(Some).collect_vec();
        let mut reader =
            Reader { plan, supplied, instance: &mut instance, layout: &mut layout, slots: &answer };
        let mut spots = vec![];
        for stack in plan.stacks.iter().filter(|stack| stack.parts.iter().any(|it| it.is_loose)) {
            spots.extend(reader.read_bare_spots(stack, order)?);
        }
        for (slot, spot) in givable(
            plan,
            supplied,
            Solved { layout: &layout, instance: &instance, answer: &answer },
        ) {
            instance.start[slot as usize] = answer[slot as usize];
            layout.clues.insert((instance.item_of(slot), spot), vec![answer[slot as usize]]);
            spots.push(spot);
        }
        let offers =
            spots.into_iter().unique().map(|spot| self.offer(&layout, &instance, spot)).collect();
        let model = PuzzleOfUnknowns::draft(instance, self.trust).model(order.budget)?.for_draft();
        settle(model, solution.values(), offers, may_be_several, order.budget)
    }

    /// It is tried first nearest to the spots that are open.
    fn structural(&self, open: &[Spot], order: &mut Order<'_>) -> Result<Option<Suggestion>> {
        let board = &self.plan.board;
        let distance =
            |spot: Spot| open.iter().map(|&it| board.point(it).distance(board.point(spot))).min();
        let stacks = self
            .plan
            .structure()
            .filter(|it| !it.is_of_regions && self.plan.program.is_clue(it.base().item));
        let is_bare = |&spot: &Spot| !self.layout.has_clue_at(spot);
        let spots = stacks.flat_map(|stack| {
            stack.spots.iter().copied().filter(is_bare).map(move |spot| (stack, spot))
        });
        for (stack, spot) in
            spots.k_smallest_by_key(MOST_SPOTS, |&(_, spot)| (distance(spot), spot))
        {
            match self.with_clue(stack, spot, order) {
                Ok(None) | Err(Stop::Error(_)) => {}
                outcome => return outcome,
            }
        }
        Ok(None)
    }

    /// A structural clue at a spot, if that leaves one solution.
    fn with_clue(
        &self,
        stack: &Stack,
        spot: Spot,
        order: &mut Order<'_>,
    ) -> Result<Option<Suggestion>> {
        let Self { plan, supplied, .. } = self;
        let budget = order.budget;
        let solutions = |instance: &Instance| {
            Solutions::new(
                PuzzleOfUnknowns::draft(instance.clone(), self.trust).model(budget)?.for_draft(),
            )
        };
        let mut layout = self.layout.clone();
        for part in stack.parts.iter().filter(|part| !part.is_loose) {
            let values = match part.content {
                Content::Mark => vec![],
                Content::Numbers => vec![None],
                Content::Symbol => vec![Some(part.values.get(order.below(part.values.len())))],
            };
            layout.clues.insert((part.item, spot), values);
        }
        let mut instance = plan.instance(&layout, budget)?;
        let Some(solution) = solutions(&instance)?.next()? else { return Ok(None) };
        let answer = values_of(&instance, &solution).into_iter().map(Some).collect_vec();
        let mut reader =
            Reader { plan, supplied, instance: &mut instance, layout: &mut layout, slots: &answer };
        let expectations = plan.program.rules_of(Force::Expect).collect_vec();
        if !reader.read_spot(stack, spot, order)?
            || !faults(&instance, &expectations, &answer, 1, budget)?.is_empty()
        {
            return Ok(None);
        }
        let mut all = solutions(&instance)?;
        let is_settled = all.next()?.is_some() && all.next()?.is_none();
        Ok(is_settled.then(|| self.offer(&layout, &instance, spot)))
    }
}
