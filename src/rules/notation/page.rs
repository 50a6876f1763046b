//! A rule file's text grid, as it was written.

use hashbrown::HashMap;
use itertools::Itertools;

use super::settings::settable;
use crate::grid::{Cell, Grid};
use crate::protocol::{Error, Feature, FeatureHint, Result};
use crate::rules::syntax::{Expr, Outline, Program, Role};
use crate::text::heading::{is_one_word, is_setting};
use crate::text::{
    Cut, DELIMITERS, Symbols, Text, before_comment, counts_up, is_separator, offset, tidy,
};
use crate::wording::{listed, quoted};

/// Symbols that say nothing of any layer, unless a legend has them.
pub(in crate::rules) const BLANKS: [&str; 5] = [".", "-", "_", "0", ""];

/// The fewest cells of one line that are taken for a square, where a board need not be one.
pub(in crate::rules) const LEAST_FOLDED: usize = 9;

/// The fewest numbers in order that are taken for the labels of columns.
const LEAST_NUMBERED: usize = 4;

pub(in crate::rules) struct Page<'a> {
    pub cells: Grid<&'a str>,
    text: Text<'a>,
}

impl<'a> Page<'a> {
    /// `None` if the puzzle has no grid, and needs none. `settings` are the lines that give some.
    pub fn of_puzzle(
        program: &Program,
        text: Text<'a>,
        settings: &[&str],
        cut: Cut,
    ) -> Result<Option<Self>> {
        if program.layers.is_empty() {
            check_only_settings(program, text, settings)?;
        }
        let is_blank = text.lines().filter(|it| !it.is_empty()).nth(settings.len()).is_none();
        let is_pasted = text.as_str().contains('\t') && text.raw_lines().nth(1).is_some();
        if program.layers.is_empty() || program.size.is_some() && is_blank && !is_pasted {
            return Ok(None);
        }
        let cells = match tidy_cells(program, text).filter(|_| cut == Cut::Usual) {
            Some(cells) => cells,
            None => symbols(program, text).reader(cut).read(text, settings)?,
        };
        let mut page = Self { cells, text };
        page.remove_column_numbers(program)?;
        let (height, width) = page.cells.size();
        let may_fold = match program.outline {
            Outline::Any => false,
            Outline::UsuallySquare => width >= LEAST_FOLDED,
            Outline::Square => true,
        };
        if may_fold && height == 1 && width.isqrt().pow(2) == width {
            page.cells = Grid::new(width.isqrt(), page.cells.values().to_vec());
        } else if program.outline == Outline::Square && height != width {
            let message = format!("the grid is {height}×{width}, but must be square");
            return Err(page.error(Cell::new(0, 0), message).into());
        }
        Ok(Some(page))
    }

    /// A spreadsheet may number the columns of a square. Where the board need not be one, that line
    /// could also be a row; and among tiles that move, it is likely to be.
    fn remove_column_numbers(&mut self, program: &Program) -> Result<()> {
        let (height, width) = self.cells.size();
        if height != width + 1 || width < LEAST_NUMBERED || program.has(Role::State) {
            return Ok(());
        }
        let (top, below) = self.cells.values().split_at(width);
        let whole = self.text.as_str();
        let is_delimited =
            || whole[offset(whole, top[0])..offset(whole, top[1])].contains(DELIMITERS);
        if !counts_up(top) || !is_delimited() {
            return Ok(());
        }
        if program.outline != Outline::Square {
            let message = "this line may number the columns, or be a row";
            let hint = "remove it or, if it is a row, put spaces between its cells";
            return Err(self.error(Cell::new(0, 0), message.into()).hint(hint).into());
        }
        self.cells = Grid::new(width, below.to_vec());
        Ok(())
    }

    /// `own` are the characters of the puzzle's layers.
    pub fn of_answer(
        program: &Program,
        own: impl Iterator<Item = char>,
        text: Text<'a>,
        size: (usize, usize),
    ) -> Result<Self> {
        let symbols = symbols(program, text).with_exactly(own);
        Ok(Self { cells: symbols.reader(Cut::Usual).read_answer(text, size)?, text })
    }

    pub fn error(&self, cell: Cell, message: String) -> Error {
        self.text.error(self.cells[cell], message)
    }

    /// Whether it is a square whose cells are run together in groups of one length, as in `53. .7. ...`.
    pub fn is_grouped(&self) -> bool {
        let start = |cell: &str| offset(self.text.as_str(), cell);
        let groups = self.cells.values().chunk_by(|a, b| start(a) + a.len() == start(b));
        let length = groups.map(<[&str]>::len).all_equal_value();
        self.cells.height() == self.cells.width() && length.is_ok_and(|it| it > 1)
    }
}

fn has_numbers(program: &Program) -> bool {
    let is_number = |(_, value): &(String, Expr)| program.text(value.span).parse::<i64>().is_ok();
    program.layers.iter().any(|it| it.legend.iter().all(is_number))
}

/// The cells of a text that is plainly one grid of numbers, if the file has such grids.
pub(in crate::rules) fn tidy_cells<'a>(program: &Program, text: Text<'a>) -> Option<Grid<&'a str>> {
    let mut written = program.layers.iter().flat_map(|it| &it.legend);
    let spaces_are_cells = written.any(|(symbol, _)| symbol.contains(' '));
    if has_numbers(program) && !spaces_are_cells { tidy(text) } else { None }
}

/// The characters that a puzzle's cells may be written with.
pub(in crate::rules) fn symbols(program: &Program, text: Text<'_>) -> Symbols {
    let written = || program.layers.iter().flat_map(|it| &it.legend).map(|(symbol, _)| symbol);
    let has_numbers = has_numbers(program);
    let others = if has_numbers { ".-_0123456789" } else { ".-_0" };
    let mut names = written().unique().filter(|it| *it != ".").map(quoted).collect_vec();
    if has_numbers {
        names.push("a number".into());
    }
    if program.has_labels || program.has_lettered_pieces() {
        names.push("a letter".into());
    }
    names.push("`.`".into());
    let legend = format!("a cell is {}", listed(names, "or"));
    let symbols = Symbols::new(written().flat_map(|it| it.chars()).chain(others.chars()), legend);
    let has_letters = program.has_labels || program.layers.iter().any(|it| it.has_letters);
    let letters = if has_letters { letters_in_rows(text) } else { vec![] };
    symbols.with_exactly(letters).with_words()
}

/// For a file with no grid: fails unless a text is just lines that set values, perhaps under a title.
fn check_only_settings(program: &Program, text: Text<'_>, settings: &[&str]) -> Result<()> {
    let sets = |line: &&str| settings.iter().any(|it| it.contains(line.trim()));
    let is_title = |line: &&str| !sets(line) && !is_setting(line);
    if settings.is_empty() && text.content_lines().next().is_some() {
        let hint = FeatureHint::new("give them their data with ", Feature::Setting, "");
        return Err(text.fault("these rules read no puzzle").point_to(hint).into());
    }
    let Some(stray) = text.content_lines().skip_while(is_title).find(|line| !sets(line)) else {
        return Ok(());
    };
    let names = settable(program).map(|item| quoted(program.name(item)));
    let hint = format!("a line may set {}", listed(names, "or"));
    Err(text.error(stray.trim(), "this line sets nothing").hint(hint).into())
}

/// Where any letter may be a cell, a title could not be told from a row. So the only letters that
/// count are those of the lines that have the commonest layout.
pub(in crate::rules) fn letters_in_rows(text: Text<'_>) -> Vec<char> {
    if !text.as_str().contains(char::is_alphabetic) {
        return vec![];
    }
    // The length of a line's words, which must be one; and their number, unless each is a cell.
    let layout = |line: &str| {
        let lengths = line.split(is_separator).map(|it| it.chars().count()).filter(|&it| it > 0);
        let length = lengths.clone().all_equal_value().ok()?;
        Some((length, if length == 1 { 0 } else { lengths.count() }))
    };
    let lines =
        text.lines().map(before_comment).filter(|it| !it.contains(':') && !it.contains("--"));
    let is_alone_among_digits = text.as_str().contains(|it: char| it.is_ascii_digit())
        && lines.clone().filter(|it| it.contains(char::is_alphabetic)).count() == 1;
    let is_title = |line: &&str| {
        let is_capitalised = line.trim().chars().positions(char::is_uppercase).eq([0]);
        is_one_word(line) && (is_capitalised || is_alone_among_digits)
    };
    let lines = lines.filter(|line| !is_title(line));
    let mut weights = HashMap::<_, usize>::new();
    for line in lines.clone() {
        *weights.entry(layout(line)).or_default() += line.len();
    }
    weights.remove(&None);
    let Some((usual, _)) = weights.into_iter().max_by_key(|&(layout, weight)| (weight, layout))
    else {
        return vec![];
    };
    let rows = lines.filter(|line| layout(line) == usual);
    rows.flat_map(str::chars).filter(char::is_ascii_alphabetic).unique().collect()
}
