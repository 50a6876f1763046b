//! Draws a puzzle, its solution, or someone's answer with what is wrong with it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::print::print;
use super::{Optimum, audit, check, solve};
use crate::budget::Budget;
use crate::framework::{Game, Halt, MovePuzzle, Puzzle};
use crate::picture::{Drawing, Ink, Scene, check_size, pdf_on_paper};
use crate::protocol::{
    CheckOptions, DrawOptions, Error, Format, Reason, Reply, Result, SolveOptions, Source, Status,
};
use crate::text::{Text, answer};
use crate::wording::{counted, grouped};

/// The most moves that a strip shows.
const LONGEST_STRIP: usize = 64;

/// Of a longer one, so many positions are shown before the last.
const START_OF_LONG_STRIP: usize = 4;

/// The most faults that are spelt out. All are marked.
const MOST_NOTES: usize = 5;

/// In characters.
const LONGEST_TITLE: usize = 200;

pub(crate) fn draw(
    puzzle: &Puzzle,
    given: Option<Text<'_>>,
    options: &DrawOptions,
    budget: &Budget,
) -> Result<Reply> {
    let Some(paper) = options.paper else {
        let (reply, scene) = titled_sketch(puzzle, given, options, budget)?;
        return Ok(Reply { picture: Some(scene.render(options.format, budget)?), ..reply });
    };
    if !matches!(options.format, Format::Pdf) {
        let error = Error::new(Source::Option, "option `paper` is for a PDF");
        return Err(error.hint("ask for the format `pdf`, or leave the paper out").into());
    }
    let (reply, pages) = print(puzzle, given, options, paper, budget)?;
    let pdf = pdf_on_paper(title(options)?.unwrap_or_default(), paper, &pages, budget)?;
    Ok(Reply { picture: Some(BASE64_STANDARD.encode(pdf)), ..reply })
}

/// The reply without its picture, and that as pages of a PDF.
pub(crate) fn draw_pages(
    puzzle: &Puzzle,
    given: Option<Text<'_>>,
    options: &DrawOptions,
    budget: &Budget,
) -> Result<(Reply, Vec<Drawing>)> {
    if let Some(paper) = options.paper {
        return print(puzzle, given, options, paper, budget);
    }
    let (reply, scene) = titled_sketch(puzzle, given, options, budget)?;
    Ok((reply, vec![scene.drawing]))
}

/// The title, unless it is blank.
pub(super) fn title(options: &DrawOptions) -> Result<Option<&str>> {
    let title = options.title.as_deref().map(str::trim).filter(|it| !it.is_empty());
    if title.is_some_and(|it| it.chars().count() > LONGEST_TITLE) {
        let message = format!("a title may have at most {LONGEST_TITLE} characters");
        return Err(Error::new(Source::Option, message).into());
    }
    Ok(title)
}

fn titled_sketch(
    puzzle: &Puzzle,
    given: Option<Text<'_>>,
    options: &DrawOptions,
    budget: &Budget,
) -> Result<(Reply, Scene)> {
    let title = title(options)?;
    let (reply, mut scene) = sketch(puzzle, given, options, budget)?;
    if let Some(title) = title {
        scene.entitle(title);
    }
    Ok((reply, scene))
}

/// The reply without its picture, and the scene for that.
pub(super) fn sketch(
    puzzle: &Puzzle,
    given: Option<Text<'_>>,
    options: &DrawOptions,
    budget: &Budget,
) -> Result<(Reply, Scene)> {
    if options.audit {
        return audit_sketch(puzzle, options, budget);
    }
    let findings = Findings::new(puzzle, given, options, budget)?;
    let mut scene = scene(puzzle, findings.answer()?, findings.faults(), options, budget)?;
    let remarks = findings.remarks();
    if !remarks.is_empty() {
        scene.skip();
    }
    for (remark, ink) in remarks {
        scene.note(&remark, ink, None);
    }
    Ok((findings.into_reply(), scene))
}

/// Marks what an audit found, and writes its summary below.
fn audit_sketch(puzzle: &Puzzle, options: &DrawOptions, budget: &Budget) -> Result<(Reply, Scene)> {
    let Puzzle::Constraint(clued) = puzzle else {
        return Err(Error::new(Source::Option, "only a puzzle of clues has an audit").into());
    };
    let found = audit(&**clued, budget)?;
    let lists = [&found.redundant, &found.open, &found.conflict].into_iter().flatten();
    let places = lists.flatten().map(String::as_str);
    let mut scene = scene(puzzle, None, &[Reason::new("").at(places)], options, budget)?;
    scene.skip();
    scene.note(&found.qualified_summary(), Ink::Plain, None);
    Ok((Reply { status: Status::Drawn, is_summary_drawn: true, ..found }, scene))
}

/// What solving the puzzle, or checking the answer that was given, has found.
pub(super) struct Findings<'a> {
    found: Reply,
    given: Option<Text<'a>>,
}

impl<'a> Findings<'a> {
    pub fn new(
        puzzle: &Puzzle,
        given: Option<Text<'a>>,
        options: &DrawOptions,
        budget: &Budget,
    ) -> Result<Self> {
        let refuse = |message| Err(Error::new(Source::Option, message).into());
        let found = match (given, options.solved) {
            (Some(_), true) => return refuse("give an answer or option `solved`, not both"),
            (Some(text), false) => {
                check(puzzle, text, &CheckOptions::default(), &Optimum::default(), budget)?
            }
            (None, true) => solve(puzzle, &SolveOptions::default(), budget, None)?,
            (None, false) => Reply::new(Status::Drawn, ""),
        };
        if let Some(error) = found.error {
            return Err(error.into());
        }
        if found.answer_omitted {
            return refuse("a solution of over a million moves cannot be drawn");
        }
        Ok(Self { found, given })
    }

    /// The answer to show.
    pub fn answer(&self) -> Result<Option<Text<'_>>> {
        let solution = self.found.answer.as_deref().map(|it| Text::new(it, Source::Answer));
        let given = self.given.map(answer::find).filter(|&it| !answer::claims_no_solution(it));
        Ok(solution.transpose()?.or(given))
    }

    pub fn faults(&self) -> &[Reason] {
        self.found.reasons.as_deref().unwrap_or_default()
    }

    /// Whether the answer on show is less than the whole truth.
    fn has_caveat(&self) -> bool {
        let found = &self.found;
        found.unique == Some(false)
            || found.reason.is_some()
            || found.status == Status::Unsolvable
            || !found.assumes.is_empty()
    }

    /// What must be said beside the picture.
    pub fn remarks(&self) -> Vec<(String, Ink)> {
        let mut remarks = vec![];
        if self.has_caveat() {
            remarks.push((self.found.qualified_summary(), Ink::Plain));
        }
        let faults = self.faults();
        remarks.extend(faults.iter().take(MOST_NOTES).map(|it| (it.text.clone(), Ink::Alert)));
        if faults.len() > MOST_NOTES {
            let more = faults.len() - MOST_NOTES;
            remarks.push((format!("and {more} more"), Ink::Alert));
        }
        remarks
    }

    pub fn into_reply(self) -> Reply {
        let is_wrong = !self.faults().is_empty();
        let is_summary_drawn = self.has_caveat() && !is_wrong;
        let Reply { summary, reasons, reason, assumes, .. } = self.found;
        let summary = if is_wrong { "the answer is wrong".into() } else { summary };
        Reply { reasons, reason, assumes, is_summary_drawn, ..Reply::new(Status::Drawn, summary) }
    }
}

/// The puzzle with an answer on it, and the places of `marks` marked.
pub(crate) fn scene(
    puzzle: &Puzzle,
    answer: Option<Text<'_>>,
    marks: &[Reason],
    options: &DrawOptions,
    budget: &Budget,
) -> Result<Scene> {
    let mut scene = match puzzle {
        Puzzle::Constraint(puzzle) => puzzle.scene(answer, budget)?,
        Puzzle::Expression(puzzle) => puzzle.scene(answer, budget)?,
        Puzzle::Moves(puzzle) => return plan(&**puzzle, answer, marks, options, budget),
    };
    scene.mark(marks.iter().flat_map(|it| &it.places));
    if options.axes {
        scene.number_axes();
    }
    Ok(scene)
}

fn plan(
    puzzle: &dyn MovePuzzle,
    answer: Option<Text<'_>>,
    marks: &[Reason],
    options: &DrawOptions,
    budget: &Budget,
) -> Result<Scene> {
    let mut game = puzzle.game(answer, budget)?;
    let moves = game.moves();
    let noun = puzzle.nouns().step;
    if let Some(step) = options.step.filter(|&step| step > moves) {
        let message =
            format!("there is no step {step}, as the answer has {}", counted(moves, noun));
        let mut error = Error::new(Source::Option, message);
        if answer.is_none() {
            error = error.hint("give an answer, or option `solved`");
        }
        return Err(error.into());
    }
    let is_strip = options.step.is_none() && moves > 0 && (options.strip || !puzzle.has_overview());
    let last = options.step.unwrap_or(moves);
    let caption = |game: &dyn Game, made: usize| match made {
        0 => "start".to_owned(),
        _ => format!("{}. {}", grouped(made), game.words(made - 1)),
    };
    let mut frames = vec![];
    let mut made = 0;
    let mut area = 0;
    let mut fault = Halt::into_fault(game.begin())?;
    while fault.is_none() && made < last {
        budget.spend(1)?;
        if is_strip && (last <= LONGEST_STRIP || made < START_OF_LONG_STRIP) {
            let frame = game.scene()?;
            area += frame.screen.width() * frame.screen.height() / 2;
            check_size(area)?;
            frames.push((caption(&*game, made), frame));
        }
        fault = Halt::into_fault(game.advance(made))?;
        made += 1;
    }
    let mut scene =
        if is_strip || options.step.is_some() { game.scene()? } else { game.overview()? };
    if fault.is_some() || made == moves {
        scene.mark(marks.iter().flat_map(|it| &it.places));
    }
    if is_strip {
        let left_out = made - frames.len();
        frames.push((caption(&*game, made), scene));
        scene = Scene::strip(frames);
        if left_out > 0 {
            scene.skip();
            scene.note(
                &format!("{} are left out before the last", counted(left_out, "position")),
                Ink::Plain,
                None,
            );
        }
    } else if options.step.is_some() {
        scene.note(&caption(&*game, made), Ink::Plain, None);
    }
    add_notes(puzzle, &mut scene, budget)?;
    Ok(scene)
}

/// Adds what the picture needs to be a whole puzzle.
pub(super) fn add_notes(puzzle: &dyn MovePuzzle, scene: &mut Scene, budget: &Budget) -> Result<()> {
    let notes = puzzle.notes();
    if !notes.is_empty() {
        scene.skip();
    }
    for note in &notes {
        budget.spend(16 * note.len())?;
        scene.note(note, Ink::Plain, None);
    }
    Ok(())
}
