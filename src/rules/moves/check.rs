//! Plays an answer through by interpreting the file afresh in each position.

use super::space::{checked_cost, outside, same_words, two_values};
use super::{Guide, PuzzleOfMoves};
use crate::budget::{Budget, Lease};
use crate::framework::{Game, MovePuzzle, Outcome};
use crate::picture::Scene;
use crate::protocol::{Reason, Result};
use crate::rules::instance::Instance;
use crate::rules::interpret::Made;
use crate::rules::syntax::{Force, Words};
use crate::rules::{drawing, interpret};
use crate::text::Text;
use crate::text::answer::entries;
use crate::text::steps::says_no_moves;
use crate::wording::{listed, quoted};

const MOST_LISTED: usize = 8;

/// A move that its conditions allow, and where it leads.
pub(super) struct Step {
    pub words: String,
    cost: u64,
    pub values: Vec<i64>,
}

/// Where a line ends and the next move starts depends on the position, so the moves are made as they
/// are read.
pub(super) struct Replay<'a> {
    instance: &'a Instance,
    guide: Guide,
    start: Vec<i64>,
    steps: Vec<Step>,
    /// What follows the steps, if it looks like a move and is not possible.
    impossible: Option<(&'a str, Reason)>,
    made: usize,
    budget: &'a Budget,
    lease: Lease<'a>,
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;.[]{}`*\"'→".contains(symbol)
}

impl<'a> Replay<'a> {
    pub fn new(
        puzzle: &'a PuzzleOfMoves,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let instance = &puzzle.instance;
        let start = instance.start.iter().flatten().copied().collect();
        let mut this = Self {
            instance,
            guide: puzzle.guide,
            start,
            steps: vec![],
            impossible: None,
            made: 0,
            budget,
            lease: budget.lease(),
        };
        answer.map_or(Ok(()), |answer| this.read(answer)).map(|()| this)
    }

    fn values(&self, made: usize) -> &[i64] {
        self.steps[..made.min(self.steps.len())].last().map_or(&self.start, |it| &it.values)
    }

    fn slots(&self, made: usize) -> Vec<Option<i64>> {
        self.values(made).iter().copied().map(Some).collect()
    }

    fn broken(&self, force: Force, made: usize) -> Result<Vec<Reason>> {
        interpret::broken(
            self.instance,
            self.instance.program.rules_of(force),
            &self.slots(made),
            self.budget,
        )
    }

    fn read(&mut self, text: Text<'a>) -> Result<()> {
        let program = &self.instance.program;
        let hint = format!(
            "write one move a line: {}",
            listed(program.moves.iter().map(|it| quoted(program.text(it.words.span))), "or")
        );
        let refuse = |at: &str, what: &str| {
            Err(text.error(at, format!("{} {what}", quoted(at))).hint(&hint).into())
        };
        let mut prose = None;
        let mut options = self.options()?;
        for line in entries(text).map(|it| it.text.trim()).filter(|it| !says_no_moves(it)) {
            let mut rest = line;
            while !rest.trim_start_matches(is_separator).is_empty() {
                self.budget.spend(options.len() + rest.len() / 64)?;
                let starts = [rest.trim_start(), rest.trim_start_matches(is_separator)];
                let fits = options.iter().enumerate().filter_map(|(at, it)| {
                    Some((starts.iter().find_map(|start| after_words(&it.words, start))?, at))
                });
                let Some((tail, at)) = fits.min_by_key(|(tail, _)| tail.len()) else { break };
                if let Some(prose) = prose.take().filter(|_| !self.steps.is_empty()) {
                    return refuse(prose, "breaks the list of moves");
                }
                self.lease.grow(128 + size_of_val(&self.start[..]))?;
                self.steps.push(options.swap_remove(at));
                // A broken rule ends the game, and what follows may not make sense.
                if !self.broken(Force::Rule, usize::MAX)?.is_empty() {
                    return Ok(());
                }
                rest = tail;
                options = self.options()?;
            }
            let stray = rest.trim_matches(is_separator);
            if stray.is_empty() || stray.starts_with('#') {
                continue;
            } else if !stray.ends_with(':')
                && program.moves.iter().any(|it| looks_like(&it.words, stray))
            {
                let known =
                    listed(options.iter().take(MOST_LISTED).map(|it| quoted(&it.words)), "and");
                let others = if options.is_empty() {
                    "no move is".into()
                } else {
                    format!("the moves here include {known}")
                };
                self.impossible = Some((
                    stray,
                    Reason::new(format!("{} is not possible; {others}", quoted(stray))),
                ));
                return Ok(());
            } else if rest.len() < line.len()
                || program.moves.iter().any(|it| starts_like(&it.words, stray))
            {
                return refuse(stray, "is not a move");
            }
            prose = prose.or(Some(stray));
        }
        prose
            .filter(|_| self.steps.is_empty())
            .map_or(Ok(()), |prose| refuse(prose, "is not a move"))
    }

    /// The moves from the last position whose conditions hold.
    pub fn options(&self) -> Result<Vec<Step>> {
        let instance = self.instance;
        let values = self.values(usize::MAX);
        let mut steps: Vec<Step> = vec![];
        for action in interpret::moves(instance, &self.slots(usize::MAX), self.budget)? {
            self.budget.spend(steps.len() + values.len() / 8)?;
            let step = make(instance, &action, values)?;
            if steps.iter().any(|it| {
                it.words == step.words && (it.cost, &it.values) != (step.cost, &step.values)
            }) {
                return Err(same_words(instance, action.span, &step.words).into());
            }
            steps.push(step);
        }
        Ok(steps)
    }
}

fn make(instance: &Instance, action: &Made, before: &[i64]) -> Result<Step> {
    let mut values = before.to_vec();
    let mut is_set = vec![false; before.len()];
    let cost = checked_cost(instance, action.span, action.cost)?.into();
    for &(slot, value, span) in &action.assignments {
        if instance.domain(slot).place(value).is_none() {
            return Err(outside(instance, slot, value, span));
        } else if std::mem::replace(&mut is_set[slot as usize], true)
            && values[slot as usize] != value
        {
            return Err(two_values(instance, slot, span));
        }
        values[slot as usize] = value;
    }
    Ok(Step { words: action.words.clone(), cost, values })
}

/// What follows some words at the start of a text, whatever the letter case and the spacing.
fn after_words<'t>(words: &str, mut text: &'t str) -> Option<&'t str> {
    let mut last = ' ';
    for wanted in words.trim().chars() {
        if !(last.is_alphanumeric() && wanted.is_alphanumeric()) {
            text = text.trim_start();
        }
        if !wanted.is_whitespace() {
            text = text.strip_prefix(|it: char| it.to_lowercase().eq(wanted.to_lowercase()))?;
        }
        last = wanted;
    }
    let runs_on =
        last.is_alphanumeric() && text.starts_with(|it: char| it.is_alphanumeric() || it == '_');
    (!runs_on && last != ' ').then_some(text)
}

/// Whether a line has a move's own words, in order, whatever fills their gaps.
fn looks_like(words: &Words, line: &str) -> bool {
    let line = line.to_lowercase();
    let mut pieces = words.pieces.iter().map(|(text, _)| text.trim().to_lowercase());
    let first = pieces.next().and_then(|first| line.strip_prefix(&first));
    let is_short = line.split_whitespace().count()
        <= words.pieces.iter().map(|it| it.0.split_whitespace().count() + 1).sum();
    let has_words = words.pieces.iter().any(|it| !it.0.trim().is_empty());
    (has_words || is_short)
        && first
            .and_then(|first| {
                pieces.try_fold(first, |rest, piece| Some(rest.split_once(&piece)?.1))
            })
            .is_some()
}

fn starts_like(words: &Words, line: &str) -> bool {
    let first = |text: &str| text.split([' ', '_']).next().unwrap_or_default().to_lowercase();
    !line.ends_with(':')
        && strsim::damerau_levenshtein(
            &first(&words.pieces[0].0),
            &first(line).chars().take(100).collect::<String>(),
        ) <= usize::from(words.pieces[0].0.len() > 3)
}

impl Replay<'_> {
    fn judge(&self, force: Force) -> Outcome {
        self.broken(force, self.made)?.into_iter().next().map_or(Ok(()), |it| Err(it.into()))
    }
}

impl Game for Replay<'_> {
    fn moves(&self) -> usize {
        self.steps.len() + usize::from(self.impossible.is_some())
    }

    fn begin(&mut self) -> Outcome {
        self.judge(Force::Rule)
    }

    fn advance(&mut self, number: usize) -> Outcome<u64> {
        self.made = number + 1;
        match (self.steps.get(number), &self.impossible) {
            (None, Some((_, reason))) => Err(reason.clone().into()),
            (step, _) => self.judge(Force::Rule).map(|()| step.map_or(0, |it| it.cost)),
        }
    }

    fn finish(&self) -> Outcome {
        self.judge(Force::Goal)
    }

    fn rest(&self) -> Box<dyn MovePuzzle> {
        let mut instance = self.instance.clone();
        instance.start = self.slots(self.made);
        Box::new(PuzzleOfMoves { instance, guide: self.guide })
    }

    fn words(&self, number: usize) -> String {
        self.steps
            .get(number)
            .map(|it| it.words.as_str())
            .or(self.impossible.as_ref().map(|it| it.0))
            .unwrap_or_default()
            .into()
    }

    fn scene(&self) -> Result<Scene> {
        drawing::scene(self.instance, &self.slots(self.made), drawing::Occasion::Shown, self.budget)
    }
}
