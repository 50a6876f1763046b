//! Draws a section's puzzles, their answers and the kind's example.

use super::Section;
use crate::budget::Budget;
use crate::framework::{Kind, Puzzle};
use crate::picture::Drawing;
use crate::protocol::{
    Difficulty, DrawOptions, Options, Reply, Result, SolveOptions, Source, Status, Stop, Verb,
};
use crate::text::Text;
use crate::verbs;

/// The work that solving an example may take, in looks at the clock.
const MOST_FOR_AN_EXAMPLE: u64 = 20_000;

/// A section, drawn.
pub(super) struct Chapter<'b> {
    pub section: &'b Section,
    pub example: Option<Example>,
    pub entries: Vec<Entry>,
}

pub(super) struct Example {
    pub puzzle: Drawing,
    pub solution: Drawing,
}

/// A puzzle of the book.
pub(super) struct Entry {
    pub number: usize,
    pub level: Option<Difficulty>,
    pub picture: Drawing,
    /// The picture with its answer, if that shows it.
    pub solution: Option<Drawing>,
    /// What of the answer needs words.
    pub words: String,
}

pub(super) fn draw_all<'b>(sections: &'b [Section], budget: &Budget) -> Result<Vec<Chapter<'b>>> {
    let mut chapters = vec![];
    let mut numbers = 1..;
    for section in sections {
        let mut entries = vec![];
        for ((options, reply), number) in section.puzzles.iter().zip(&mut numbers) {
            budget.poll()?;
            entries.push(entry(section.kind, options, reply, number, budget)?);
        }
        // A user's example may be unsound, and the book does as well without it.
        let example = match budget.within(MOST_FOR_AN_EXAMPLE, || example(section, budget)) {
            Err(Stop::Error(_)) => None,
            outcome => outcome?.flatten(),
        };
        chapters.push(Chapter { section, example, entries });
    }
    Ok(chapters)
}

pub(super) fn read(kind: &Kind, text: &str, options: &Options, budget: &Budget) -> Result<Puzzle> {
    kind.read(Text::new(text, Source::Puzzle)?, options, budget)
}

/// The kind's own example. `None` if it has none.
pub(super) fn read_example(kind: &Kind, budget: &Budget) -> Result<Option<Puzzle>> {
    let request = kind.example();
    let options = Options::validate(&request.options, kind.options(Verb::Solve), "an example")?;
    let text = request.puzzle.filter(|it| !it.trim().is_empty());
    text.map(|text| read(kind, &text, &options, budget)).transpose()
}

fn picture(puzzle: &Puzzle, answer: Option<&str>, budget: &Budget) -> Result<Drawing> {
    let answer = answer.map(|it| Text::new(it, Source::Answer)).transpose()?;
    Ok(verbs::scene(puzzle, answer, &[], &DrawOptions::default(), budget)?.drawing.for_print())
}

/// Whether one small picture can show a solution, given that of the puzzle.
fn has_solved_picture(puzzle: &Puzzle, unsolved: &Drawing) -> bool {
    match puzzle {
        Puzzle::Constraint(_) => unsolved.has_board(),
        Puzzle::Moves(puzzle) => puzzle.has_overview(),
        Puzzle::Expression(_) => false,
    }
}

fn entry(
    kind: &Kind,
    options: &Options,
    reply: &Reply,
    number: usize,
    budget: &Budget,
) -> Result<Entry> {
    let puzzle = read(kind, reply.puzzle.as_deref().unwrap_or_default(), options, budget)?;
    let unsolved = picture(&puzzle, None, budget)?;
    let is_drawn = reply.difficulty.is_some() && has_solved_picture(&puzzle, &unsolved);
    let solution = match &reply.answer {
        Some(answer) if is_drawn => Some(picture(&puzzle, Some(answer), budget)?),
        _ => None,
    };
    let words = match (&puzzle, &solution) {
        (Puzzle::Constraint(_), Some(_)) => "",
        _ => reply.answer.as_deref().unwrap_or("too long to print"),
    };
    Ok(Entry { number, level: reply.difficulty, picture: unsolved, solution, words: words.into() })
}

fn example(section: &Section, budget: &Budget) -> Result<Option<Example>> {
    if changes_the_rules(section)? {
        return Ok(None);
    }
    let Some(puzzle) = read_example(section.kind, budget)? else { return Ok(None) };
    let unsolved = picture(&puzzle, None, budget)?;
    if !has_solved_picture(&puzzle, &unsolved) {
        return Ok(None);
    }
    let reply = verbs::solve(&puzzle, &SolveOptions::default(), budget, None)?;
    if reply.status == Status::Unsolvable {
        return Ok(None);
    }
    let Some(answer) = reply.answer else { return Ok(None) };
    Ok(Some(Example { puzzle: unsolved, solution: picture(&puzzle, Some(&answer), budget)? }))
}

/// Whether a puzzle was made with an option of the kind's own, which its example may not follow.
fn changes_the_rules(section: &Section) -> Result<bool> {
    for (options, _) in &section.puzzles {
        let given: serde_json::Map<String, serde_json::Value> = options.get()?;
        if section.kind.own_options().iter().any(|it| given.contains_key(&it.name)) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Chapter<'_> {
    /// Such as `7–12`.
    pub fn numbers(&self) -> String {
        match &self.entries[..] {
            [] => String::new(),
            [only] => format!("Puzzle {}", only.number),
            [first, .., last] => format!("Puzzles {}–{}", first.number, last.number),
        }
    }

    /// A picture that stands for it, and gives no answer away.
    pub fn emblem(&self) -> Option<&Drawing> {
        let first = self.entries.first().map(|it| &it.picture);
        self.example.as_ref().map(|it| &it.solution).or(first)
    }
}
