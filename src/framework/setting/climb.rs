//! Varies a draft where it is weakest, and keeps each change that leaves it no worse.

use std::rc::Rc;

use itertools::Itertools;

use super::carve::{Carver, Carving, Progress, Set, needs_no_clue};
use crate::board::Point;
use crate::constraint::{Deduction, EncodedModel, Fact, Oracle, Solution};
use crate::framework::{Explaining, Order};
use crate::protocol::{Error, Result, Stop};

/// A draft is given up after so many changes in a row that make it no better, and one more for each of
/// its cells.
const PATIENCE: usize = 60;

/// While a draft is ambiguous, it may be changed in one more place at once for so many open unknowns.
const OPEN_FOR_CHANGE: usize = 8;

/// One change in so many may make a draft a little worse.
const LENIENCY: usize = 12;

/// What is added to a score that is too high, in hundredths, to compare it with one that is too low.
const HANDICAP: usize = 50;

/// A score that is so many hundredths too low is far off.
const FAR_TOO_EASY: usize = 100;

/// The changes that may go to mending one that went too far.
const STEPS_BACK: usize = 8;

/// The conflicts that the solver may meet in looking for a second solution.
const CONFLICTS: u16 = 3000;

/// Of the steps of a puzzle that is too hard, so many of the costliest are worked on.
const COSTLIEST: usize = 4;

/// Makes a kind's drafts. A draft is an answer, with every clue that a puzzle might have for it.
pub(crate) trait Drafter {
    type Draft;

    fn start(&mut self, order: &mut Order<'_>) -> Result<Option<Self::Draft>>;

    /// A draft that differs from one near the first of some troubles, and perhaps near the others.
    fn vary(
        &mut self,
        draft: &Self::Draft,
        troubles: &[&Trouble],
        order: &mut Order<'_>,
    ) -> Result<Option<Self::Draft>>;

    /// The places where a draft is not yet a puzzle of the kind, or not the one that was asked for.
    fn flaws(&self, draft: &Self::Draft) -> Vec<Point>;

    /// A draft that has no flaws, as a puzzle.
    fn pool(&self, draft: &Self::Draft, order: &mut Order<'_>) -> Result<Pool>;

    /// The text of what is left of a draft.
    fn write(
        &self,
        draft: &Self::Draft,
        carving: &Carving,
        order: &mut Order<'_>,
    ) -> Result<Option<String>>;
}

/// A puzzle that has all its clues.
pub(crate) struct Pool {
    pub puzzle: Box<dyn Explaining>,
    /// By unknown, its value.
    pub answer: Vec<usize>,
    /// By unknown, where it is.
    pub points: Vec<Point>,
    /// The places of the clues that may be dropped, in sets that go together. The first goes first.
    pub spare: Vec<Vec<String>>,
    /// Whether a puzzle with no bound on its score should have no spare clue, however hard that makes it.
    pub wants_least: bool,
    /// Whether it has nothing but the clues that may be dropped.
    pub is_all_spare: bool,
}

/// Where a draft should change.
#[derive(Clone)]
pub(crate) struct Trouble {
    pub point: Point,
    /// A second solution that differs there.
    pub rival: Option<Rc<Solution>>,
}

/// What keeps a draft from being the puzzle, from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    /// In hundredths of a point.
    TooEasy(usize),
    TooHard(usize),
    /// The unknowns that the allowed steps leave open.
    Stuck(usize),
    /// The unknowns on which solutions differ.
    Ambiguous(usize),
    Flaws(usize),
    /// It could not be judged.
    Unknown,
}

struct Standing {
    lack: Lack,
    troubles: Vec<Trouble>,
}

enum Verdict {
    Done(String),
    Short(Standing),
}

impl Lack {
    /// A score that is too high may fall far with one change, so it counts as further off than it is.
    fn beats(self, other: Self) -> bool {
        let weighed = |lack| match lack {
            Self::TooHard(excess) => Self::TooEasy(excess + HANDICAP),
            other => other,
        };
        weighed(self) < weighed(other)
    }

    /// Small gains in a score that is far too low do not add up, so such a draft need not keep them.
    fn may_wander_to(self, other: Self) -> bool {
        matches!((self, other), (Self::TooEasy(FAR_TOO_EASY..), Self::TooEasy(_)))
    }

    /// The worst that a change may make of it. Now and then that is a little worse, to get out of a rut.
    fn allowance(self, order: &mut Order<'_>) -> Self {
        let is_lenient = order.below(LENIENCY) == 0;
        let widened = |amount: usize, more| amount + if is_lenient { more + amount / 8 } else { 0 };
        match self {
            Self::TooEasy(amount) => Self::TooEasy(widened(amount, 10)),
            Self::TooHard(amount) => Self::TooHard(widened(amount, 10)),
            Self::Stuck(amount) => Self::Stuck(widened(amount, 2)),
            Self::Ambiguous(amount) => Self::Ambiguous(widened(amount, 2)),
            other => other,
        }
    }
}

fn short(lack: Lack, points: impl IntoIterator<Item = Point>) -> Verdict {
    let troubles = points.into_iter().map(|point| Trouble { point, rival: None }).collect();
    Verdict::Short(Standing { lack, troubles })
}

/// The text of a puzzle that meets the order, unless the draft that it starts with leads to none.
pub(crate) fn climb<D: Drafter>(drafter: &mut D, order: &mut Order<'_>) -> Result<Option<String>> {
    let Some(mut draft) = drafter.start(order)? else { return Ok(None) };
    let mut standing = match judge(drafter, &draft, Lack::Unknown, order)? {
        Verdict::Done(text) => return Ok(Some(text)),
        Verdict::Short(standing) => standing,
    };
    let mut best = standing.lack;
    let mut idle = 0;
    while idle < PATIENCE + order.cells() && !standing.troubles.is_empty() && order.has_work_left()
    {
        idle += 1;
        let allowance = standing.lack.allowance(order);
        let Some((varied, verdict)) = step(drafter, &draft, &standing, allowance, order)? else {
            continue;
        };
        let (varied, verdict) = match standing.lack {
            Lack::TooEasy(_) => step_back(drafter, varied, verdict, order)?,
            _ => (varied, verdict),
        };
        let new = match verdict {
            Verdict::Done(text) => return Ok(Some(text)),
            Verdict::Short(new) => new,
        };
        if new.lack.beats(best) {
            best = new.lack;
            idle = 0;
        }
        if standing.lack.may_wander_to(new.lack) || !allowance.beats(new.lack) {
            draft = varied;
            standing = new;
        }
    }
    Ok(None)
}

/// Changes a draft near one of its troubles, or several, and judges that.
fn step<D: Drafter>(
    drafter: &mut D,
    draft: &D::Draft,
    standing: &Standing,
    allowance: Lack,
    order: &mut Order<'_>,
) -> Result<Option<(D::Draft, Verdict)>> {
    let at_once = match standing.lack {
        Lack::Ambiguous(open) => 1 + order.below(1 + open / OPEN_FOR_CHANGE),
        _ => 1,
    };
    let chosen = order.some(at_once, standing.troubles.len());
    let troubles = chosen.into_iter().map(|at| &standing.troubles[at]).collect_vec();
    let Some(varied) = drafter.vary(draft, &troubles, order)? else { return Ok(None) };
    let verdict = judge(drafter, &varied, allowance, order)?;
    Ok(Some((varied, verdict)))
}

/// A change to a draft that is too easy may go too far. A few more bring it back, and what is only just
/// solvable tends to be hard.
fn step_back<D: Drafter>(
    drafter: &mut D,
    mut draft: D::Draft,
    mut verdict: Verdict,
    order: &mut Order<'_>,
) -> Result<(D::Draft, Verdict)> {
    for _ in 0..STEPS_BACK {
        let Verdict::Short(standing) = &verdict else { break };
        if !matches!(standing.lack, Lack::TooHard(_) | Lack::Stuck(_) | Lack::Ambiguous(_)) {
            break;
        }
        match step(drafter, &draft, standing, standing.lack, order)? {
            Some((_, Verdict::Short(new))) if standing.lack.beats(new.lack) => {}
            Some(better) => (draft, verdict) = better,
            None => {}
        }
    }
    Ok((draft, verdict))
}

/// It stops as soon as the draft is seen to be worse than `allowance`.
fn judge<D: Drafter>(
    drafter: &D,
    draft: &D::Draft,
    allowance: Lack,
    order: &mut Order<'_>,
) -> Result<Verdict> {
    order.note_draft();
    let flaws = drafter.flaws(draft);
    if !flaws.is_empty() {
        return Ok(short(Lack::Flaws(flaws.len()), flaws));
    }
    let pool = drafter.pool(draft, order)?;
    let budget = order.budget;
    if let Some(verdict) = judge_whole(&pool, allowance, order)? {
        return Ok(verdict);
    }
    let model = match pool.puzzle.model(budget) {
        // The rules' author had no such puzzle in mind.
        Err(Stop::Error(error)) => return Ok(set_aside(*error, order)),
        model => model?.for_draft(),
    };
    let encoded = EncodedModel::new(model)?;
    let accepts = |_: &_| Ok(true);
    let mut oracle = Oracle::new(&encoded, &accepts)?;
    oracle.hurry(CONFLICTS);
    let search = || rivals(&pool, &encoded, &mut oracle, allowance);
    let Some(troubles) = budget.unless_given_up(search)? else {
        return Ok(short(Lack::Unknown, pool.points));
    };
    if !troubles.is_empty() {
        let lack = Lack::Ambiguous(troubles.len());
        return Ok(Verdict::Short(Standing { lack, troubles }));
    }
    judge_carved(drafter, draft, &pool, &encoded, &mut oracle, order)
}

/// Drops the spare clues of a pool that has one solution, and rates what is left.
fn judge_carved<D: Drafter>(
    drafter: &D,
    draft: &D::Draft,
    pool: &Pool,
    encoded: &EncodedModel<'_>,
    oracle: &mut Oracle<'_, '_>,
    order: &mut Order<'_>,
) -> Result<Verdict> {
    let clues_at =
        |places: &Vec<String>| places.iter().flat_map(|it| encoded.clue_at(it)).collect();
    let spare: Vec<Set> =
        pool.spare.iter().map(clues_at).filter(|set: &Set| !set.is_empty()).collect();
    let mut carver =
        Carver::thin(&*pool.puzzle, &pool.answer, encoded, oracle, spare, pool.wants_least, order)?;
    if pool.is_all_spare && carver.keeps_none() {
        return Err(needs_no_clue().into());
    }
    let rating = carver.ease(order.aim.low > 0.0, order)?;
    if let Some(verdict) = too_hard(&rating, pool, order).or_else(|| too_easy(&rating, pool, order))
    {
        return Ok(verdict);
    }
    // Patterns may tell a little more or less once the spare clues are gone, so the text is judged afresh.
    match drafter.write(draft, &carver.finish(encoded, order)?, order)? {
        Some(text) if order.accepts(&text)? => Ok(Verdict::Done(text)),
        _ => Ok(short(Lack::TooEasy(0), pool.points.iter().copied())),
    }
}

/// A draft is much like the last. If that one had one solution, this one is best rated at once, with all
/// its clues: mostly that shows it to fall short, and the solver is not needed.
fn judge_whole(pool: &Pool, allowance: Lack, order: &mut Order<'_>) -> Result<Option<Verdict>> {
    let is_worth_it = match allowance {
        Lack::Stuck(_) | Lack::TooHard(_) => true,
        Lack::TooEasy(_) => pool.spare.is_empty(),
        _ => false,
    };
    if !is_worth_it || order.aim.ceiling(pool.wants_least).is_none() {
        return Ok(None);
    }
    let must_rate = true;
    let rating = match Carver::whole(&*pool.puzzle, &pool.answer).ease(must_rate, order) {
        Err(Stop::Error(error)) => return Ok(Some(set_aside(*error, order))),
        rating => rating?,
    };
    // Only the solver can tell a puzzle that is very hard from one that is ambiguous.
    if matches!(rating, Progress::Stuck(_)) && order.aim.high.is_infinite() {
        return Ok(None);
    }
    let verdict = too_hard(&rating, pool, order);
    if verdict.is_none() && pool.spare.is_empty() {
        return Ok(too_easy(&rating, pool, order));
    }
    Ok(verdict)
}

fn too_hard(progress: &Progress, pool: &Pool, order: &Order<'_>) -> Option<Verdict> {
    match progress {
        Progress::Stuck(open) => {
            Some(short(Lack::Stuck(open.len()), open.iter().map(|&it| pool.points[it])))
        }
        Progress::Solved { steps, score, .. } => {
            let excess = usize::try_from(order.aim.miss(*score)).ok().filter(|&it| it > 0)?;
            Some(short(Lack::TooHard(excess), costliest(steps, &pool.points)))
        }
        Progress::Unrated => None,
    }
}

fn too_easy(progress: &Progress, pool: &Pool, order: &Order<'_>) -> Option<Verdict> {
    let Progress::Solved { score, has_technique, .. } = progress else { return None };
    let shortfall = order.aim.miss(*score).unsigned_abs() as usize;
    (shortfall > 0 || !has_technique).then(|| short(Lack::TooEasy(shortfall), pool.points.clone()))
}

fn set_aside(error: Error, order: &mut Order<'_>) -> Verdict {
    order.obstacle = Some(error);
    short(Lack::Unknown, [])
}

/// A trouble for each unknown on which some solution differs from the pool's answer.
fn rivals(
    pool: &Pool,
    encoded: &EncodedModel<'_>,
    oracle: &mut Oracle<'_, '_>,
    allowance: Lack,
) -> Result<Vec<Trouble>> {
    let clues = encoded.clues();
    let mut settled =
        encoded.unknowns().iter().map(|var| var.is(pool.answer[var.number()])).collect_vec();
    let mut troubles = vec![];
    oracle.lean(&pool.answer);
    while !settled.is_empty()
        && (troubles.is_empty() || Lack::Ambiguous(troubles.len()) <= allowance)
    {
        let Some(rival) = oracle.breaking(&clues, &settled)?.map(Rc::new) else { break };
        let differs = |fact: &mut Fact| rival.values()[fact.unknown()] != fact.value();
        for fact in settled.extract_if(.., differs) {
            troubles
                .push(Trouble { point: pool.points[fact.unknown()], rival: Some(rival.clone()) });
        }
    }
    Ok(troubles)
}

fn costliest(steps: &[Deduction], points: &[Point]) -> Vec<Point> {
    let by_cost = steps.iter().sorted_by(|a, b| b.cost().total_cmp(&a.cost()));
    let found = by_cost.flat_map(|step| step.facts.first()).flat_map(|it| points.get(it.unknown()));
    let mut found = found.copied().take(COSTLIEST).collect_vec();
    // A step may be hard for want of a clue far from it.
    found.extend(points.iter().step_by(points.len().div_ceil(COSTLIEST).max(1)));
    found
}
