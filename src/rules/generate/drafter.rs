//! Drafts a rule file's puzzles: lays out the structure, draws an answer, and reads off the clues.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::answer_model::{AnswerModel, Attempt, Drawing, Solved, can_open, fixed_part};
use super::finish;
use super::plan::{Content, Plan};
use super::reading::Reader;
use super::structure::{Builder, Style, point_among};
use super::supplied::Supplied;
use crate::board::{Point, Spot};
use crate::budget::Budget;
use crate::framework::Order;
use crate::framework::setting::{Carving, Drafter, Pool, Trouble};
use crate::protocol::{Result, Stop};
use crate::rules::instance::{Instance, Layout};
use crate::rules::interpret::faults;
use crate::rules::syntax::{Force, Rule};
use crate::rules::unknowns::{Trust, values_of};

/// For each cell, the work that rules may take to state with their structural clues open, for that to be
/// tried first. It is in looks at the clock.
const WORK_TO_OPEN: u64 = 2;

/// After so many starts in a row that come to nothing, the clues are opened if they were not, or the reverse.
const FAILURES_TO_SWITCH: usize = 6;

/// The answer models that are kept: the draft's own, and the last one that was tried.
const KEPT_ANSWER_MODELS: usize = 2;

/// How many changes that keep the answer are tried at once. They need no solver.
const QUICK_TRIES: usize = 6;

/// When so many of those fail in a row, the answer is taken to leave the clues little choice.
const VAIN_TRIES: usize = 60;

#[derive(Clone)]
pub(super) struct Draft {
    pub layout: Layout,
    pub instance: Instance,
    /// By slot of that puzzle.
    pub answer: Vec<Option<i64>>,
    /// The clues of the layout whose numbers the puzzle will not show.
    pub hidden: BTreeSet<(usize, Spot)>,
    pub style: Rc<Style>,
    flaws: Vec<Point>,
}

impl Draft {
    pub fn solved(&self) -> Solved<'_> {
        Solved { layout: &self.layout, instance: &self.instance, answer: &self.answer }
    }
}

pub(super) struct RulesDrafter<'a, 'b> {
    plan: &'a Plan<'a>,
    supplied: &'a Supplied,
    trust: Trust,
    /// Whether the solver places the structural clues. It is decided at the first start.
    is_open: Option<bool>,
    can_open: bool,
    failures: usize,
    /// The changes that should keep the answer, and have failed since the last that did.
    vain_tries: usize,
    /// The clues of each draft since the last start, and those of them that are hidden.
    seen: BTreeSet<(Layout, BTreeSet<(usize, Spot)>)>,
    /// The last that was used is last.
    answer_models: Vec<AnswerModel<'b>>,
    budget: &'b Budget,
}

/// `None` for a fault that the rules meet, on a layout that their author had no thought of.
fn unless_faulty<T>(outcome: Result<T>, order: &mut Order<'_>) -> Result<Option<T>> {
    match outcome {
        Err(Stop::Error(error)) => {
            order.obstacle = Some(*error);
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

impl<'a, 'b> RulesDrafter<'a, 'b> {
    pub fn new(
        plan: &'a Plan<'a>,
        supplied: &'a Supplied,
        trust: Trust,
        budget: &'b Budget,
    ) -> Self {
        Self {
            plan,
            supplied,
            trust,
            is_open: None,
            can_open: can_open(plan),
            failures: 0,
            vain_tries: 0,
            seen: BTreeSet::new(),
            answer_models: vec![],
            budget,
        }
    }

    fn builder<'s>(&self, style: &'s Style) -> Builder<'s>
    where
        'a: 's,
    {
        Builder { plan: self.plan, supplied: self.supplied, style }
    }

    /// Makes the last answer model one for a layout.
    fn set_up(
        &mut self,
        layout: &Layout,
        style: &Style,
        is_open: bool,
    ) -> Result<&mut AnswerModel<'b>> {
        let fixed = fixed_part(self.plan, self.supplied, layout, is_open);
        let kept = self.answer_models.iter().position(|answer_model| answer_model.fixed == fixed);
        let answer_model = match kept {
            Some(at) => self.answer_models.remove(at),
            None => AnswerModel::new(self.builder(style), fixed, is_open, self.budget)?,
        };
        self.answer_models.push(answer_model);
        if self.answer_models.len() > KEPT_ANSWER_MODELS {
            self.answer_models.remove(0);
        }
        Ok(self.answer_models.last_mut().expect("it was just added"))
    }

    /// Whether the solver places the structural clues of a new draft.
    fn opens(&mut self, layout: &Layout, style: &Style) -> Result<bool> {
        let is_failing = self.failures > 0 && self.failures.is_multiple_of(FAILURES_TO_SWITCH);
        let wish = self.is_open.map(|is_open| is_open != is_failing);
        let mut is_open = self.can_open && wish != Some(false);
        if is_open {
            let cells = self.plan.board.values().len() as u64;
            let is_forced = wish.is_some() || self.supplied.picture.is_some();
            let work = if is_forced { u64::MAX } else { WORK_TO_OPEN * cells };
            let budget = self.budget;
            match budget.within(work, || self.set_up(layout, style, true).map(drop)) {
                Ok(built) => is_open = built.is_some(),
                Err(Stop::Error(_)) => {
                    self.can_open = false;
                    is_open = false;
                }
                Err(limit) => return Err(limit),
            }
        }
        self.is_open = Some(is_open);
        Ok(is_open)
    }

    fn try_start(&mut self, order: &mut Order<'_>) -> Result<Option<Draft>> {
        let plan = self.plan;
        let style = Rc::new(Style::new(plan, order));
        let builder = self.builder(&style);
        let Some(mut layout) = builder.regions(order)? else { return Ok(None) };
        // An answer model has the shares of its style.
        let has_structure = plan.structure().next().is_some();
        if has_structure {
            self.answer_models.clear();
        }
        let is_open = self.opens(&layout, &style)?;
        if !is_open {
            builder.scatter(&mut layout, order);
            let Some(repaired) = builder.repair(layout, order)? else { return Ok(None) };
            layout = repaired;
        }
        let is_only_layout = !plan.has_regions && !has_structure;
        let failures = self.failures;
        let answer_model = self.set_up(&layout, &style, is_open);
        let answer_model =
            if is_only_layout { Some(answer_model?) } else { unless_faulty(answer_model, order)? };
        let Some(answer_model) = answer_model else { return Ok(None) };
        // Where trials keep failing, the rules may just be hard to meet.
        let is_trial =
            !is_only_layout && !is_open && failures % FAILURES_TO_SWITCH < FAILURES_TO_SWITCH - 1;
        match answer_model.draw(plan, is_trial, order)? {
            Attempt::Drawn(drawing) => self.drawn(drawing, None, &style, order),
            Attempt::Impossible if is_only_layout => Err(order.no_solution().into()),
            _ if is_open => Ok(None),
            // The layout is then varied to suit the picture.
            _ => self.pictured(layout, &style, order),
        }
    }

    /// A draft whose answer is the setter's picture, whether or not that suits its layout.
    fn pictured(
        &self,
        layout: Layout,
        style: &Rc<Style>,
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let bare = &self.plan.bare;
        match &self.supplied.picture {
            Some(picture) if !picture.contains(&None) => {
                self.read(layout, bare, picture, style, usize::MAX, order)
            }
            _ => Ok(None),
        }
    }

    /// The draft for what the last answer model has drawn. It keeps what it can of an earlier one's clues.
    fn drawn(
        &self,
        drawing: Drawing,
        earlier: Option<&Layout>,
        style: &Rc<Style>,
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let Drawing { mut layout, values } = drawing;
        for stack in &self.plan.stacks {
            for part in &stack.parts {
                for (spot, values) in earlier.iter().flat_map(|it| it.of_layer(part.item)) {
                    let has_base = !stack.is_structural()
                        || layout.clues.contains_key(&(stack.base().item, spot));
                    let is_unread = layout
                        .clues
                        .get(&(part.item, spot))
                        .map_or(part.is_loose, |it| it.contains(&None));
                    if has_base && is_unread {
                        layout.clues.insert((part.item, spot), values.clone());
                    }
                }
            }
        }
        let answer_model = self.answer_models.last().expect("it has drawn");
        self.read(layout, &answer_model.instance, &values, style, usize::MAX, order)
    }

    /// Reads a layout's clues off the answer of another puzzle, unless that lacks some of its unknowns,
    /// or leaves more than `most_flaws`.
    fn read(
        &self,
        mut layout: Layout,
        other: &Instance,
        values: &[Option<i64>],
        style: &Rc<Style>,
        most_flaws: usize,
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let Self { plan, supplied, .. } = *self;
        let Some(mut instance) = unless_faulty(plan.instance(&layout, order.budget), order)? else {
            return Ok(None);
        };
        let answer = instance.carried_from(other, values);
        if answer.contains(&None) {
            return Ok(None);
        }
        let mut reader =
            Reader { plan, supplied, instance: &mut instance, layout: &mut layout, slots: &answer };
        let unread = reader.read_all(order)?;
        let enough = most_flaws.saturating_add(1);
        let mut wrong = faults(&instance, &self.demands(), &answer, enough, order.budget)?;
        wrong.extend(unread.into_iter().map(|spot| vec![spot]));
        let is_changed = |&slot: &u32| {
            instance.start[slot as usize].is_some_and(|it| Some(it) != answer[slot as usize])
        };
        for slot in instance.slots().filter(is_changed) {
            wrong.push(instance.spot_of(slot).into_iter().collect());
        }
        if wrong.len() > most_flaws {
            return Ok(None);
        }
        let flaws = wrong.iter().map(|spots| point_among(plan, &layout, spots, order)).collect();
        Ok(Some(Draft {
            layout,
            instance,
            answer,
            hidden: BTreeSet::new(),
            style: style.clone(),
            flaws,
        }))
    }

    /// A setter's own ideas need not be to the file's taste.
    fn demands(&self) -> Vec<&'a Rule> {
        let is_free = self.supplied.is_empty();
        self.plan.demands().filter(|rule| is_free || rule.force != Force::Wish).collect()
    }

    /// The percentage of changes that try to keep the answer. Open clues change with it anyway.
    fn odds_of_keeping(&self) -> usize {
        if self.vain_tries >= VAIN_TRIES {
            5
        } else if self.is_open == Some(true) {
            33
        } else {
            67
        }
    }

    /// A draft in which the number nearest to a point is hidden, or shown again, if the file allows that.
    fn with_hidden(&self, draft: &Draft, near: Point) -> Option<Draft> {
        let plan = self.plan;
        let hidden_share = |item| Some((item, plan.program.advice.hidden(item, plan.level)?));
        let (item, share) = plan.parts().find_map(|part| hidden_share(part.item))?;
        let spots = draft.layout.spots_of(item).collect_vec();
        let free = spots.iter().filter(|&&spot| !self.supplied.clues.contains_key(&(item, spot)));
        let nearest = (item, *free.min_by_key(|&&spot| plan.board.point(spot).distance(near))?);
        let mut varied = draft.clone();
        if !varied.hidden.remove(&nearest) {
            varied.hidden.insert(nearest);
        }
        (100 * varied.hidden.len() <= share * spots.len()).then_some(varied)
    }

    /// A draft that has the same answer, and other clues near a trouble of the puzzle that was `judged`.
    fn relaid(
        &self,
        draft: &Draft,
        trouble: &Trouble,
        judged: &Instance,
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let mut layout =
            match self.builder(&draft.style).vary(&draft.layout, trouble.point, order)? {
                Some(layout) if order.below(4) > 0 => layout,
                layout => layout.unwrap_or_else(|| draft.layout.clone()),
            };
        self.forget_choices(&mut layout, trouble.point, order);
        if layout == draft.layout {
            return Ok(None);
        }
        let varied = self.read(
            layout,
            &draft.instance,
            &draft.answer,
            &draft.style,
            draft.flaws.len(),
            order,
        )?;
        let Some(varied) = varied.filter(|it| it.layout != draft.layout) else {
            return Ok(None);
        };
        let Some(rival) = &trouble.rival else { return Ok(Some(varied)) };
        let rival = values_of(judged, rival).into_iter().map(Some).collect_vec();
        let rival = varied.instance.carried_from(judged, &rival);
        let rules = self.plan.program.rules_of(Force::Rule).collect_vec();
        let is_beaten = !faults(&varied.instance, &rules, &rival, 1, order.budget)?.is_empty();
        Ok(is_beaten.then_some(varied))
    }

    /// Now and then rubs out the nearest loose symbol that stands on another clue, as more than one may hold.
    fn forget_choices(&self, layout: &mut Layout, near: Point, order: &mut Order<'_>) {
        let uppers = self.plan.stacks.iter().flat_map(|stack| &stack.parts[1..]);
        for part in uppers.filter(|part| part.is_loose && part.content == Content::Symbol) {
            let spots = layout.spots_of(part.item);
            let nearest = spots
                .k_smallest_by_key(3, |&spot| self.plan.board.point(spot).distance(near))
                .collect_vec();
            if let Some(&spot) = nearest.get(order.below(6)) {
                layout.clues.remove(&(part.item, spot));
            }
        }
    }

    /// A draft whose answer differs near a point, and perhaps its layout too.
    fn redrawn(
        &mut self,
        draft: &Draft,
        point: Point,
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let is_open = self.is_open == Some(true);
        let builder = self.builder(&draft.style);
        let mut relaid = None;
        if (!is_open || self.plan.has_regions) && order.below(2) == 0 {
            relaid = builder.vary(&draft.layout, point, order)?;
        }
        if self.supplied.is_empty()
            && let Some(layout) = &relaid
            && builder.faults(layout, order)?.is_none_or(|it| !it.is_empty())
        {
            return Ok(None);
        }
        let layout = relaid.as_ref().unwrap_or(&draft.layout);
        let plan = self.plan;
        let Some(answer_model) = unless_faulty(self.set_up(layout, &draft.style, is_open), order)?
        else {
            return Ok(None);
        };
        let earlier = Solved { layout, ..draft.solved() };
        let must_differ = relaid.is_none();
        match answer_model.redraw(plan, earlier, point, must_differ, order)? {
            Some(drawing) => self.drawn(drawing, Some(layout), &draft.style, order),
            None => Ok(None),
        }
    }

    /// A draft that has the same answer, and other clues near as many troubles as a few tries can mend.
    fn relaid_at_each(
        &mut self,
        draft: &Draft,
        troubles: &[&Trouble],
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let mut varied: Option<Draft> = None;
        for trouble in troubles {
            for _ in 0..QUICK_TRIES {
                let last = varied.as_ref().unwrap_or(draft);
                if let Some(next) = self.relaid(last, trouble, &draft.instance, order)? {
                    varied = Some(next);
                    self.vain_tries = 0;
                    break;
                }
                self.vain_tries += 1;
            }
        }
        Ok(varied)
    }

    /// A draft that differs near some troubles, in any of those ways.
    fn changed(
        &mut self,
        draft: &Draft,
        troubles: &[&Trouble],
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let has_choices = self.plan.has_regions
            || self.plan.stacks.iter().any(|it| it.is_structural() || it.parts.len() > 1);
        let first = troubles[0];
        if first.rival.is_none()
            && draft.flaws.is_empty()
            && order.below(2) == 0
            && let Some(varied) = self.with_hidden(draft, first.point)
        {
            return Ok(Some(varied));
        }
        let mut varied = None;
        if has_choices && order.below(100) < self.odds_of_keeping() {
            varied = self.relaid_at_each(draft, troubles, order)?;
        }
        if varied.is_none() {
            varied = self.redrawn(draft, first.point, order)?;
        }
        if let Some(Draft { hidden, layout, .. }) = &mut varied {
            hidden.extend(draft.hidden.iter().filter(|clue| layout.clues.contains_key(clue)));
        }
        Ok(varied)
    }
}

impl Drafter for RulesDrafter<'_, '_> {
    type Draft = Draft;

    fn start(&mut self, order: &mut Order<'_>) -> Result<Option<Draft>> {
        order.note_draft();
        self.seen.clear();
        let draft = self.try_start(order)?;
        self.failures = if draft.is_some() { 0 } else { self.failures + 1 };
        Ok(draft)
    }

    fn vary(
        &mut self,
        draft: &Draft,
        troubles: &[&Trouble],
        order: &mut Order<'_>,
    ) -> Result<Option<Draft>> {
        let Some(varied) = self.changed(draft, troubles, order)? else { return Ok(None) };
        // No draft is judged twice. But where values are given, the same clues may come to another puzzle.
        let has_givens = !self.plan.givens.is_empty();
        let is_new = has_givens || self.seen.insert((varied.layout.clone(), varied.hidden.clone()));
        Ok(is_new.then_some(varied))
    }

    fn flaws(&self, draft: &Draft) -> Vec<Point> {
        draft.flaws.clone()
    }

    fn pool(&self, draft: &Draft, order: &mut Order<'_>) -> Result<Pool> {
        Ok(finish::pool(self.plan, self.supplied, draft, self.trust, order))
    }

    fn write(
        &self,
        draft: &Draft,
        carving: &Carving,
        order: &mut Order<'_>,
    ) -> Result<Option<String>> {
        let layout = finish::carved(self.plan, self.supplied, draft, carving);
        if order.is_unsolvable {
            finish::spoiled(self.builder(&draft.style), draft, layout, &carving.spoilers, order)
        } else {
            finish::text(self.plan, &layout, order).map(Some)
        }
    }
}
