//! An explanation as a document, with a picture for each step.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hashbrown::HashSet;
use itertools::Itertools;

use crate::budget::{Budget, Lease};
use crate::framework::{
    ConstraintPuzzle, ExpressionPuzzle, Field, Halt, Kind, Mark, MovePuzzle, Partner, Pick, Puzzle,
};
use crate::picture::document::{Block, Document, Panel};
use crate::picture::{Drawing, Light, Scene};
use crate::protocol::{
    DocumentFormat, DrawOptions, Error, Reason, Reply, Result, Source, Step, Stop,
};
use crate::text::Text;
use crate::verbs;
use crate::verbs::statements::Statements;
use crate::wording::{capitalised, grouped};

const MOST_STEPS: usize = 2000;

/// Over all the pictures.
const MOST_SHAPES: usize = 500_000;

/// On a panel, on its page, and in the file.
const BYTES_PER_SHAPE: usize = 1024;

/// Pencil marks that are one dot in a corner.
const DOT: [&str; 5] = ["●", "", "", "", ""];

const DOT_KEY: &str = "A dot in a corner marks a cell that is known to stay as it is.";
const PENCIL_KEY: &str = "A small ×2 marks a value that a step has ruled out.";

/// The document for what `explain` gave, without work. A PDF is in base64.
pub(crate) fn walk_through(
    kind: &Kind,
    puzzle: &Puzzle,
    reply: &Reply,
    format: DocumentFormat,
    budget: &Budget,
) -> Result<String> {
    let steps = reply.steps.as_deref().unwrap_or_default();
    if steps.len() > MOST_STEPS {
        let limit = grouped(MOST_STEPS);
        return Err(too_large(format!("{limit} steps, and this has {}", grouped(steps.len()))));
    }
    let mut album = Album::new(budget);
    match puzzle {
        Puzzle::Constraint(puzzle) => album.add_deductions(&**puzzle, steps)?,
        Puzzle::Moves(puzzle) => album.add_moves(&**puzzle, steps)?,
        Puzzle::Expression(puzzle) => album.add_operations(&**puzzle, steps)?,
    }
    let start = verbs::scene(puzzle, None, &[], &DrawOptions::default(), budget)?;
    let mut blocks = vec![Block::Paragraph(kind.rules().into())];
    blocks.push(Block::Picture(printed(start)));
    blocks.extend(album.key());
    blocks.push(Block::Panels(album.panels));
    let name = if kind.name() == Kind::RULES { "a puzzle" } else { kind.name() };
    let document = Document {
        title: format!("{}, step by step", capitalised(&name.replace('-', " "))),
        subtitles: vec![capitalised(&reply.qualified_summary())],
        cover: None,
        blocks,
    };
    match format {
        DocumentFormat::Html => document.html(budget),
        DocumentFormat::Pdf => Ok(BASE64_STANDARD.encode(document.pdf(budget)?)),
    }
}

fn too_large(limit: String) -> Stop {
    Error::new(Source::Puzzle, format!("a walk-through has at most {limit}"))
        .hint("ask for the steps as text")
        .into()
}

/// A board as the document shows it: with the numbers that the sentences use.
fn printed(mut scene: Scene) -> Drawing {
    scene.number_axes();
    scene.drawing
}

/// The steps' panels, and what their key must explain.
struct Album<'b> {
    panels: Vec<Panel>,
    shapes: usize,
    shows_facts: bool,
    shows_grounds: bool,
    shows_pencil: bool,
    shows_dots: bool,
    budget: &'b Budget,
    lease: Lease<'b>,
}

impl<'b> Album<'b> {
    fn new(budget: &'b Budget) -> Self {
        Self {
            panels: vec![],
            shapes: 0,
            shows_facts: false,
            shows_grounds: false,
            shows_pencil: false,
            shows_dots: false,
            budget,
            lease: budget.lease(),
        }
    }

    fn add(&mut self, step: &Step, text: &str, scene: Scene) -> Result<()> {
        fn places(reasons: &[Reason]) -> impl Iterator<Item = &[String]> {
            reasons.iter().map(|reason| &reason.places[..])
        }
        let mut picture = printed(scene);
        self.shows_grounds |= picture.light(places(&step.because), Light::Soft);
        self.shows_facts |= picture.light(places(&step.facts), Light::Strong);
        let panel = Panel::new(format!("Step {}", self.panels.len() + 1), text, picture);
        self.shapes += panel.shapes();
        if self.shapes > MOST_SHAPES {
            return Err(too_large(format!("{} shapes in its pictures", grouped(MOST_SHAPES))));
        }
        self.lease.grow(panel.shapes() * BYTES_PER_SHAPE)?;
        self.panels.push(panel);
        self.budget.poll()
    }

    fn add_deductions(&mut self, puzzle: &dyn ConstraintPuzzle, steps: &[Step]) -> Result<()> {
        let statements = Statements::new(puzzle, self.budget)?;
        let fields = puzzle.fields(self.budget)?;
        let mut marks: Vec<Mark> = vec![];
        let mut held = HashSet::new();
        for step in steps {
            if let Some(action) = &step.action {
                let stated = statements.read(Text::whole(action, Source::Action))?;
                marks.extend(stated.into_iter().filter(|mark| held.insert(mark.claim())));
            }
            let (mut scene, _) = puzzle.filled(&marks, self.budget)?;
            let notes = fields.iter().filter_map(|field| pencilled(field, &held)).collect_vec();
            self.shows_pencil |= notes.iter().any(|(_, words)| words[..] != DOT);
            self.shows_dots |= notes.iter().any(|(_, words)| words[..] == DOT);
            scene.pencil(&notes);
            self.add(step, &step.text, scene)?;
        }
        Ok(())
    }

    fn add_moves(&mut self, puzzle: &dyn MovePuzzle, steps: &[Step]) -> Result<()> {
        let opening = Some(puzzle.opening()).filter(|it| !it.is_empty());
        let moves = steps.iter().filter_map(|step| step.action.as_ref());
        let plan = opening.iter().chain(moves).join(puzzle.nouns().joint);
        let answer = (!plan.is_empty()).then(|| Text::whole(&plan, Source::Answer));
        let mut game = puzzle.game(answer, self.budget)?;
        Halt::into_fault(game.begin())?;
        for (number, step) in steps.iter().enumerate() {
            let mut text = step.text.clone();
            if step.action.is_some() {
                Halt::into_fault(game.advance(number))?;
                // The step's own text goes on to draw the position in characters.
                text = capitalised(&game.words(number)) + ".";
            }
            self.add(step, &text, game.scene()?)?;
        }
        Ok(())
    }

    fn add_operations(&mut self, puzzle: &dyn ExpressionPuzzle, steps: &[Step]) -> Result<()> {
        for step in steps {
            // A step's place is the expression that it completes.
            let made = step.facts.iter().flat_map(|fact| &fact.places).next();
            let made = made.map(|it| Text::whole(it, Source::Answer));
            self.add(step, &step.text, puzzle.scene(made, self.budget)?)?;
        }
        Ok(())
    }

    fn key(&self) -> Vec<Block> {
        let mut lights = vec![];
        if self.shows_facts {
            lights.push((Light::Strong, "What the step finds"));
        }
        if self.shows_grounds {
            lights.push((Light::Soft, "The clues, rules and earlier findings that it uses"));
        }
        let mut blocks = vec![];
        if !lights.is_empty() {
            blocks.push(Block::Picture(Drawing::key(&lights)));
        }
        if self.shows_pencil {
            blocks.push(Block::Paragraph(PENCIL_KEY.into()));
        }
        if self.shows_dots {
            blocks.push(Block::Paragraph(DOT_KEY.into()));
        }
        blocks
    }
}

/// What a player would have pencilled in at a place, if anything.
fn pencilled(
    Field { place, picks, .. }: &Field,
    held: &HashSet<(usize, Partner, bool)>,
) -> Option<(String, Vec<String>)> {
    let is_held = |mark: &Mark| held.contains(&mark.claim());
    if let Some(chosen) = picks.iter().find(|pick| pick.marks.iter().all(is_held)) {
        return chosen.is_unseen.then(|| (place.clone(), DOT.map(String::from).into()));
    }
    let out = |pick: &Pick| match &pick.marks[..] {
        [mark] if held.contains(&(mark.unknown, mark.partner, false)) => format!("×{}", pick.label),
        _ => String::new(),
    };
    let words = picks.iter().map(out).collect_vec();
    (picks.len() > 2 && words.iter().any(|it| !it.is_empty())).then(|| (place.clone(), words))
}
