//! What a file's declarations and advice come to, for puzzles of one size.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use crate::board::{Board, Mirrors, Spot, SpotKind};
use crate::budget::Budget;
use crate::framework::Order;
use crate::protocol::{Error, Feature, FeatureHint, Result, Source, Symmetry};
use crate::rules::instance::{Instance, Layout};
use crate::rules::interpret::first_breach;
use crate::rules::notation::{settings, tokens};
use crate::rules::syntax::{Force, Look, Outline, Program, Role, Rule, Variable};
use crate::rules::value::{Domain, Sort};
use crate::text::Text;

/// What a layer's clues have besides a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Mark,
    Symbol,
    /// A number, or a list of them.
    Numbers,
}

/// A layer of the puzzle: a `clue`, or a `given` on the grid.
pub(super) struct Part {
    pub item: usize,
    pub content: Content,
    pub is_loose: bool,
    /// The values that it may be given. For a `given`, the one that a blank stands for is not among them.
    pub values: Domain,
    pub bounds: RangeInclusive<i64>,
}

/// A layer, and those that stand `on` it. They are written at the same spots.
pub(super) struct Stack {
    /// The lowest is first.
    pub parts: Vec<Part>,
    /// For the clue of a region, each cell.
    pub spots: Vec<Spot>,
    pub is_of_regions: bool,
    /// Whether it is a `given` that has a number in each cell.
    pub is_everywhere: bool,
}

impl Stack {
    pub fn base(&self) -> &Part {
        &self.parts[0]
    }

    /// Whether the rules would be others without its clues.
    pub fn is_structural(&self) -> bool {
        !self.base().is_loose
    }

    pub fn has_spot(&self, spot: Spot) -> bool {
        self.spots.binary_search(&spot).is_ok()
    }
}

pub(super) struct Plan<'p> {
    pub program: &'p Arc<Program>,
    pub settings: Map<String, Json>,
    /// The puzzle that has no clues, and one region if it has any.
    pub bare: Instance,
    pub board: Board,
    pub mirrors: Mirrors,
    pub stacks: Vec<Stack>,
    /// The layers that are found, and of which a puzzle may give some values.
    pub givens: Vec<usize>,
    /// The cells that must have a structural clue: with sums over diagonals, the top row and the left column.
    pub headings: Vec<Spot>,
    /// Where cells could have either a loose clue or a given, the cells that are kept for givens.
    pub kept_for_givens: Vec<Spot>,
    /// The level to aim at, from 0 for easy.
    pub level: usize,
    pub has_regions: bool,
    pub region_sizes: Option<RangeInclusive<usize>>,
}

fn refuse<T>(message: impl Into<String>, hint: &str) -> Result<T> {
    Err(Error::new(Source::Option, message).hint(hint).into())
}

impl<'p> Plan<'p> {
    pub fn new(
        program: &'p Arc<Program>,
        size: (usize, usize),
        mut settings: Map<String, Json>,
        example: &str,
        order: &mut Order<'_>,
    ) -> Result<Self> {
        let (height, width) = size;
        if program.outline == Outline::Square && height != width {
            return refuse("this kind's board is square", "give one number as the size");
        }
        settings_from_example(program, example, &mut settings);
        check_settings(program, &settings)?;
        let has_regions = program.has_regions() || program.has_labels;
        let regions = vec![0; if has_regions { height * width } else { 0 }];
        let layout = Layout { size, regions, ..Layout::default() };
        let bare = Instance::of_layout(program, &layout, &settings, order.budget)?;
        check_size_suits(&bare, order.budget)?;
        let board = Board::new(height, width);
        let stacks = stacks(&bare, order)?;
        if stacks.is_empty() && !has_regions {
            super::blank(program, size, &bare.settings(), order)?;
        }
        let givens = givens(&bare, &stacks);
        if stacks.is_empty() && givens.is_empty() && !has_regions {
            return refuse("these rules have no clues to give", "declare a `clue`, or regions");
        }
        let symmetry = order.symmetry(program.advice.symmetry, &board)?;
        let can_mirror = |stack: &Stack| !stack.is_of_regions && !stack.is_everywhere;
        if symmetry != Symmetry::None && givens.is_empty() && !stacks.iter().any(can_mirror) {
            let message = "this kind has no clues that could be laid out with a symmetry";
            return refuse(message, "regions, and the clues in them, have none");
        }
        let mut mirrors = Mirrors::new(symmetry, &board);
        let mut headings = vec![];
        if program.faces.iter().any(|face| face.look == Look::DownSum) {
            mirrors = mirrors.inside_headings();
            let is_heading = |&cell: &Spot| cell < width || cell % width == 0;
            headings.extend(board.all(SpotKind::Cell).filter(is_heading));
        }
        let mut kept_for_givens = vec![];
        let is_in_cells =
            |stack: &Stack| !stack.is_structural() && !stack.is_of_regions && stack.has_spot(0);
        if !givens.is_empty() && stacks.iter().any(is_in_cells) {
            kept_for_givens = half_of_the_cells(&board, mirrors, order);
        }
        let region_sizes = match &program.advice.regions {
            Some(sizes) => {
                let (least, most) = bare.bounds(sizes, order.budget)?.into_inner();
                Some(least.max(1) as usize..=most.max(1) as usize)
            }
            None => None,
        };
        Ok(Self {
            program,
            settings,
            bare,
            board,
            mirrors,
            stacks,
            givens,
            headings,
            kept_for_givens,
            level: order.level(),
            has_regions,
            region_sizes,
        })
    }

    pub fn instance(&self, layout: &Layout, budget: &Budget) -> Result<Instance> {
        Instance::of_layout(self.program, layout, &self.settings, budget)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.stacks.iter().flat_map(|stack| &stack.parts)
    }

    pub fn structure(&self) -> impl Iterator<Item = &Stack> + Clone {
        self.stacks.iter().filter(|stack| stack.is_structural())
    }

    /// The spots of a stack that have a clue if one does.
    pub fn orbit(&self, stack: &Stack, spot: Spot) -> Vec<Spot> {
        if stack.is_of_regions || stack.is_everywhere {
            return vec![spot];
        }
        let mut orbit = self.mirrors.orbit(&self.board, spot);
        orbit.retain(|&image| stack.has_spot(image));
        orbit
    }

    /// All that a finished puzzle and its answer must meet.
    pub fn demands(&self) -> impl Iterator<Item = &'p Rule> + Clone {
        let forces = [Force::Rule, Force::Expect, Force::Wish];
        let level = self.level;
        let is_for_level =
            move |rule: &&Rule| rule.levels.is_empty() || rule.levels.contains(&level);
        self.program
            .rules
            .iter()
            .filter(move |rule| forces.contains(&rule.force))
            .filter(is_for_level)
    }

    /// The expectations and the wishes that can be judged before any clue is read off an answer.
    pub fn early_wishes(&self) -> impl Iterator<Item = &'p Rule> + Clone {
        let is_read_later = |part: &Part, rule: &Rule| {
            if part.is_loose {
                rule.sources.layers.contains(&part.item)
            } else {
                let is_hidden = part.content == Content::Numbers && self.program.is_clue(part.item);
                is_hidden && rule.sources.values.contains(&part.item)
            }
        };
        self.demands()
            .filter(|rule| rule.force != Force::Rule)
            .filter(move |rule| !self.parts().any(|part| is_read_later(part, rule)))
    }

    /// The percentage of a loose layer's clues that a puzzle keeps at least.
    pub fn least_kept(&self, part: &Part) -> usize {
        let mut expectations = self.program.rules_of(Force::Expect);
        if !part.is_loose || expectations.any(|it| it.sources.layers.contains(&part.item)) {
            return 100;
        }
        self.program.advice.share(part.item, self.level).unwrap_or(0)
    }
}

/// About half of the cells, at random, each with its images.
fn half_of_the_cells(board: &Board, mirrors: Mirrors, order: &mut Order<'_>) -> Vec<Spot> {
    let mut cells = vec![];
    for cell in board.all(SpotKind::Cell) {
        let orbit = mirrors.orbit(board, cell);
        let is_first = orbit.iter().all(|&image| image >= orbit[0]);
        if is_first && order.below(2) == 0 {
            cells.extend(orbit);
        }
    }
    cells
}

/// Fails if an expectation or a wish that is about the board alone does not hold of it.
fn check_size_suits(bare: &Instance, budget: &Budget) -> Result<()> {
    let is_about_board = |rule: &&Rule| {
        matches!(rule.force, Force::Expect | Force::Wish)
            && rule.levels.is_empty()
            && rule.sources.layers.is_empty()
            && !rule.sources.reads_layout
    };
    match first_breach(bare, bare.program.rules.iter().filter(is_about_board), budget)? {
        Some((words, _)) => refuse(
            format!("the rules do not fit this size: they need that {words}"),
            "choose another size",
        ),
        None => Ok(()),
    }
}

/// A `given` that has no value otherwise takes the example's.
fn settings_from_example(program: &Program, example: &str, settings: &mut Map<String, Json>) {
    let stated =
        settings::stated(program, Text::whole(example, Source::Puzzle)).unwrap_or_default();
    for setting in stated {
        let has_default = program.variable(setting.item).is_some_and(|it| it.initial.is_some());
        if !has_default && program.advice.value(setting.item).is_none() {
            settings.entry(program.name(setting.item)).or_insert(setting.value.into());
        }
    }
}

fn check_settings(program: &Program, settings: &Map<String, Json>) -> Result<()> {
    let is_side = |item: usize| {
        program.size.iter().flat_map(|it| &it.sides).any(|it| it.item() == Some(item))
    };
    let has_value = |&item: &usize| {
        program.variable(item).is_some_and(|it| it.initial.is_some())
            || program.advice.value(item).is_some()
            || settings.contains_key(program.name(item))
            || is_side(item)
    };
    let Some(name) =
        settings::settable(program).find(|it| !has_value(it)).map(|it| program.name(it))
    else {
        return Ok(());
    };
    let other_way = format!(", or add a line `generate {name} = …` to the rules");
    let hint = FeatureHint::new("give it one with ", Feature::Setting, other_way);
    Err(Error::new(Source::Option, format!("`{name}` has no value")).point_to(hint).into())
}

fn stacks(bare: &Instance, order: &Order<'_>) -> Result<Vec<Stack>> {
    let program = &bare.program;
    let is_part = |&(item, variable): &(usize, &Variable)| match variable.role {
        Role::Clue => !program.advice.is_unused(item),
        Role::Given => program.is_on_grid(item) && bare.declared(item).values.sort != Sort::Label,
        _ => false,
    };
    let items = program.variables().filter(is_part).map(|(item, _)| item).collect_vec();
    let base_of = |item: usize| program.base_of(item);
    let mut stacks = vec![];
    for &base in items.iter().filter(|&&item| base_of(item).is_none()) {
        let mut layers = vec![base];
        let mut done = 0;
        while let Some(&lower) = layers.get(done) {
            layers.extend(items.iter().filter(|&&item| base_of(item) == Some(lower)));
            done += 1;
        }
        let parts: Vec<Part> =
            layers.into_iter().map(|item| part(bare, item, order)).try_collect()?;
        let is_of_regions = program.face(base).is_some_and(|it| it.spots.has(SpotKind::Region));
        let spots = if is_of_regions {
            bare.board().all(SpotKind::Cell).collect()
        } else {
            bare.declared(base).indices[0].values().map(|it| it as Spot).sorted().collect()
        };
        let is_everywhere = !program.is_clue(base) && parts[0].content == Content::Numbers;
        stacks.push(Stack { parts, spots, is_of_regions, is_everywhere });
    }
    Ok(stacks)
}

fn part(bare: &Instance, item: usize, order: &Order<'_>) -> Result<Part> {
    let program = &bare.program;
    let values = bare.declared(item).values.clone();
    let content = if program.is_mark(item) {
        Content::Mark
    } else if values.sort == Sort::Number {
        Content::Numbers
    } else {
        Content::Symbol
    };
    let longest_side = bare.board().height().max(bare.board().width()) as i64;
    // A setter's own ideas may call for any number.
    let is_free = !order.is_finishing() || !program.is_clue(item);
    let bounds = if is_free && let Some(advised) = program.advice.within(item) {
        bare.bounds(advised, order.budget)?
    } else if !program.is_clue(item) && content == Content::Numbers {
        values.low..=values.low.saturating_add(longest_side - 1)
    } else {
        values.low..=values.high
    };
    let bounds = values.low.max(*bounds.start())..=values.high.min(*bounds.end());
    if bounds.is_empty() {
        let message =
            format!("`{}` has no value within the bounds that are advised", program.name(item));
        return refuse(message, "mend the file's `generate` line");
    }
    Ok(Part { item, content, is_loose: program.loose.contains(&item), values, bounds })
}

/// Beside other clues, only numbers are given.
fn givens(bare: &Instance, stacks: &[Stack]) -> Vec<usize> {
    let program = &bare.program;
    let is_hidden_by_data = program.has_labels || stacks.iter().any(|stack| stack.is_everywhere);
    if program.advice.has_no_givens || is_hidden_by_data {
        return vec![];
    }
    let found = program
        .variables()
        .filter(|(_, variable)| variable.role == Role::Find)
        .map(|(item, _)| item);
    let can_be_written = |&item: &usize| {
        if program.is_pencil {
            tokens::takes_givens(program, item)
        } else {
            program.is_on_grid(item)
        }
    };
    let is_custom =
        |&item: &usize| stacks.is_empty() || bare.declared(item).values.sort == Sort::Number;
    found.filter(can_be_written).filter(is_custom).collect()
}
