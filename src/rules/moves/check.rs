//! Plays an answer through by interpreting the file afresh in each position.

use super::space::{checked_cost, outside, same_words, two_values};
use super::{Guide, PuzzleOfMoves};
use crate::budget::{Budget, Lease};
use crate::framework::{Game, MovePuzzle, Outcome};
use crate::picture::Scene;
use crate::protocol::{Reason, Result, Stop};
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
        if let Some(answer) = answer {
            this.read(answer)?;
        }
        Ok(this)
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
        let moves = &self.instance.program.moves;
        // The first line that is no move, since the last that was.
        let mut prose = None;
        let mut options = self.options()?;
        for line in entries(text).map(|it| it.text.trim()).filter(|it| !says_no_moves(it)) {
            let mut rest = line;
            while !rest.trim_start_matches(is_separator).is_empty() {
                self.budget.spend(options.len() + rest.len() / 64)?;
                let Some((chosen, tail)) = longest_fit(&options, rest) else { break };
                if let Some(prose) = prose.take()
                    && !self.steps.is_empty()
                {
                    return Err(self.refusal(text, prose, "breaks the list of moves"));
                }
                self.lease.grow(128 + size_of_val(&self.start[..]))?;
                self.steps.push(options.swap_remove(chosen));
                // A broken rule ends the game, and what follows may not make sense.
                if !self.broken(Force::Rule, self.steps.len())?.is_empty() {
                    return Ok(());
                }
                rest = tail;
                options = self.options()?;
            }
            let stray = rest.trim_matches(is_separator);
            if stray.is_empty() || stray.starts_with('#') {
                continue;
            }
            if !stray.ends_with(':') && moves.iter().any(|it| looks_like(&it.words, stray)) {
                self.impossible = Some((stray, not_possible(stray, &options)));
                return Ok(());
            }
            let follows_a_move = rest.len() < line.len();
            if follows_a_move || moves.iter().any(|it| starts_like(&it.words, stray)) {
                return Err(self.refusal(text, stray, "is not a move"));
            }
            prose = prose.or(Some(stray));
        }
        match prose {
            Some(prose) if self.steps.is_empty() => Err(self.refusal(text, prose, "is not a move")),
            _ => Ok(()),
        }
    }

    fn refusal(&self, text: Text<'_>, part: &str, what: &str) -> Stop {
        let program = &self.instance.program;
        let moves = program.moves.iter().map(|it| quoted(program.text(it.words.span)));
        let hint = format!("write one move a line: {}", listed(moves, "or"));
        text.error(part, format!("{} {what}", quoted(part))).hint(hint).into()
    }

    /// The moves from the last position whose conditions hold.
    pub fn options(&self) -> Result<Vec<Step>> {
        let instance = self.instance;
        let values = self.values(self.steps.len());
        let mut steps: Vec<Step> = vec![];
        for action in interpret::moves(instance, &self.slots(self.steps.len()), self.budget)? {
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

/// The move whose words take up the most of a text's start, and what follows them.
fn longest_fit<'t>(options: &[Step], text: &'t str) -> Option<(usize, &'t str)> {
    let starts = [text.trim_start(), text.trim_start_matches(is_separator)];
    let tail = |step: &Step| starts.iter().find_map(|start| after_words(&step.words, start));
    let fits = options.iter().enumerate().filter_map(|(at, step)| Some((at, tail(step)?)));
    fits.min_by_key(|(_, tail)| tail.len())
}

fn not_possible(words: &str, options: &[Step]) -> Reason {
    let others = if options.is_empty() {
        "no move is".into()
    } else {
        let known = options.iter().take(MOST_LISTED).map(|it| quoted(&it.words));
        format!("the moves here include {}", listed(known, "and"))
    };
    Reason::new(format!("{} is not possible; {others}", quoted(words)))
}

fn make(instance: &Instance, action: &Made, before: &[i64]) -> Result<Step> {
    let mut values = before.to_vec();
    let mut is_set = vec![false; before.len()];
    let cost = checked_cost(instance, action.span, action.cost)?.into();
    for &(slot, value, span) in &action.assignments {
        if instance.domain(slot).place(value).is_none() {
            return Err(outside(instance, slot, value, span));
        }
        if is_set[slot as usize] && values[slot as usize] != value {
            return Err(two_values(instance, slot, span));
        }
        is_set[slot as usize] = true;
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
    let pieces: Vec<String> =
        words.pieces.iter().map(|(text, _)| text.trim().to_lowercase()).collect();
    // A move that is all gaps would match any line, so there the line must be as short as it.
    if pieces.iter().all(String::is_empty) && line.split_whitespace().count() > pieces.len() {
        return false;
    }
    let Some((first, later)) = pieces.split_first() else { return false };
    let Some(mut rest) = line.strip_prefix(first) else { return false };
    for piece in later {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    true
}

/// Whether a line starts with a move's first word, or with a slip of it if that is long enough to tell.
fn starts_like(words: &Words, line: &str) -> bool {
    if line.ends_with(':') {
        return false;
    }
    let first_word = |text: &str| text.split([' ', '_']).next().unwrap_or_default().to_lowercase();
    let (opening, _) = &words.pieces[0];
    let written: String = first_word(line).chars().take(100).collect();
    let most_slips = if opening.len() > 3 { 1 } else { 0 };
    strsim::damerau_levenshtein(&first_word(opening), &written) <= most_slips
}

impl Replay<'_> {
    fn judge(&self, force: Force) -> Outcome {
        match self.broken(force, self.made)?.into_iter().next() {
            Some(reason) => Err(reason.into()),
            None => Ok(()),
        }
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
        let step = self.steps.get(number);
        if step.is_none()
            && let Some((_, reason)) = &self.impossible
        {
            return Err(reason.clone().into());
        }
        self.judge(Force::Rule)?;
        Ok(step.map_or(0, |step| step.cost))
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
        match (self.steps.get(number), &self.impossible) {
            (Some(step), _) => step.words.clone(),
            (None, Some((words, _))) => words.to_string(),
            (None, None) => String::new(),
        }
    }

    fn scene(&self) -> Result<Scene> {
        drawing::scene(self.instance, &self.slots(self.made), drawing::Occasion::Shown, self.budget)
    }
}
