//! Reads a puzzle's parts: its board, its regions and its clues.

use itertools::Itertools;

use super::faces::is_found;
use super::parts::{Part, is_blank, label};
use super::tokens::{BLANKS, Notation, Said, in_own_case, label_symbols};
use super::{margins, parts};
use crate::board::{Board, Spot, SpotKind};
use crate::grid::Grid;
use crate::ordered::IndexMap;
use crate::protocol::{Error, Result};
use crate::rules::syntax::{Outline, Program};
use crate::text::{Cut, Text, before_comment, cells, check_size, is_separator};
use crate::wording::{counted, listed, quoted};

/// With fewer labels than the alphabet has letters, `a` and `A` may be a slip for one label.
const LETTERS: usize = 26;

/// What a token says of one layer.
pub(in crate::rules) struct Entry<'a> {
    pub item: usize,
    pub spot: Spot,
    pub token: &'a str,
    pub clue: Clue,
}

/// A puzzle as it was written.
pub(in crate::rules) struct Sheet<'a> {
    pub text: Text<'a>,
    pub board: Board,
    pub entries: Vec<Entry<'a>>,
    /// By cell, its clue as it was written, in its legend's letter case; empty for none.
    pub tokens: Vec<String>,
    /// By cell, its region's label as it was written.
    labels: Vec<&'a str>,
    /// By cell, its region's label, in a puzzle that is not finished.
    pub started_regions: Vec<Option<&'a str>>,
}

/// A part, cut into its tokens.
enum Content<'a> {
    Rows(Grid<&'a str>),
    Margin(Vec<&'a str>),
    Edges,
}

/// Fails at a `#` that has only cells after it. As a comment, it would take them away unseen.
fn check_comments(notation: &Notation<'_>, part: &Part<'_>) -> Result<()> {
    let characters = notation.characters();
    if characters.contains('#') {
        return Ok(());
    }
    for line in part.body.raw_lines() {
        let Some((before, after)) = line.split_once('#') else { continue };
        let is_cells =
            after.chars().all(|it| it == '#' || is_separator(it) || characters.contains(it));
        let is_in_row =
            !is_blank(before) || after.contains('.') || margins::words(after).count() > 2;
        if is_cells && is_in_row && !parts::is_prose(line) {
            let error =
                part.body.error(&line[before.len()..=before.len()], "`#` is no clue of this kind");
            return Err(error
                .hint(format!("{}; or, for a comment, put words after it", notation.hint()))
                .into());
        }
    }
    Ok(())
}

fn cut<'a>(program: &Program, part: &Part<'a>, settings: &[&str]) -> Result<Option<Content<'a>>> {
    let notation = Notation::new(program, part.kind);
    let is_pasted = part.body.as_str().contains(['\t', ',', ';']) && part.kind == SpotKind::Cell;
    if !is_pasted && part.body.raw_lines().all(|line| is_blank(line) || settings.contains(&line)) {
        return Ok(None);
    }
    let symbols = match part.kind {
        SpotKind::Edge => return Ok(Some(Content::Edges)),
        kind if kind.inward().is_some() => {
            return Ok(Some(Content::Margin(margins::entries(&notation, part, settings)?)));
        }
        SpotKind::Region if !part.label.is_empty() => {
            label_symbols(part.body.as_str().chars().filter(|it| it.is_alphabetic()))
        }
        _ => notation.symbols(part.body),
    };
    check_comments(&notation, part)?;
    let body = part.body.as_str().as_bytes().as_ptr_range();
    let taken = settings.iter().copied().filter(|line| body.contains(&line.as_ptr())).collect_vec();
    let mut rows = symbols.reader(Cut::Usual).read(part.body, &taken)?;
    let side = rows.width().isqrt();
    if program.outline == Outline::Square && rows.height() == 1 && side * side == rows.width() {
        rows = Grid::new(side, rows.values().to_vec());
    }
    Ok(Some(Content::Rows(rows)))
}

/// The board's sides, as far as the parts so far give them.
struct Sides<'a> {
    text: Text<'a>,
    is_square: bool,
    height: Option<usize>,
    width: Option<usize>,
}

impl Sides<'_> {
    fn take_rows(&mut self, part: &Part<'_>, rows: &Grid<&str>) -> Result<()> {
        let extra = usize::from(part.kind == SpotKind::Corner);
        let height = *self.height.get_or_insert(rows.height() - extra) + extra;
        let width = *self.width.get_or_insert(rows.width() - extra) + extra;
        let refuse = |wanted: &str, hint: &str| {
            let name = quoted(label(part.kind));
            let message =
                format!("{name} is {}×{}, but must be {wanted}", rows.height(), rows.width());
            Err(self.text.error(rows.values()[0], message).hint(hint).into())
        };
        if rows.size() != (height, width) {
            let hint =
                "`grid` and `regions` have one size, and `corners` has a row and a column more";
            return refuse(&format!("{height}×{width}"), hint);
        }
        if self.is_square && height != width {
            return refuse("square", "give it as many rows as columns");
        }
        Ok(())
    }

    fn take_margin(&mut self, part: &Part<'_>, entries: &[&str]) -> Result<()> {
        let is_across = matches!(part.kind, SpotKind::Top | SpotKind::Bottom);
        let noun = if is_across { "column" } else { "row" };
        let other = if is_across { self.height } else { self.width };
        let own = if is_across { &mut self.width } else { &mut self.height };
        let implied = if self.is_square { other } else { None };
        let wanted = *own.get_or_insert(implied.unwrap_or(entries.len()));
        if entries.len() == wanted {
            return Ok(());
        }
        let name = quoted(label(part.kind));
        let count = match entries.len() {
            1 => "1 entry".into(),
            count => format!("{count} entries"),
        };
        let message = format!("{name} has {count}, but the board has {}", counted(wanted, noun));
        let hint = format!(
            "give an entry for each {noun}, with `.` for no clue, and `/` between entries of several numbers"
        );
        let place = entries.get(wanted).unwrap_or(&part.label);
        Err(self.text.error(place, message).hint(hint).into())
    }

    fn both(&self) -> Option<(usize, usize)> {
        if self.is_square {
            self.height.or(self.width).zip(self.width.or(self.height))
        } else {
            self.height.zip(self.width)
        }
    }

    /// Whether a part would give a side that is not known.
    fn needs(&self, kind: SpotKind) -> bool {
        match kind {
            SpotKind::Top | SpotKind::Bottom => self.width.is_none(),
            SpotKind::Left | SpotKind::Right => self.height.is_none(),
            _ => kind != SpotKind::Edge,
        }
    }
}

/// The board's height and width. A grid says more than a margin, so it is believed first.
fn size(
    program: &Program,
    text: Text<'_>,
    parts: &[(Part<'_>, Content<'_>)],
) -> Result<(usize, usize)> {
    let is_square = program.outline == Outline::Square;
    let mut sides = Sides { text, is_square, height: None, width: None };
    let grids_first =
        parts.iter().sorted_by_key(|(_, content)| !matches!(content, Content::Rows(_)));
    for (part, content) in grids_first {
        match content {
            Content::Edges => {}
            Content::Rows(rows) => sides.take_rows(part, rows)?,
            Content::Margin(entries) => sides.take_margin(part, entries)?,
        }
    }
    let Some((height, width)) = sides.both() else {
        let is_absent = |kind| parts.iter().all(|(part, _)| part.kind != kind);
        let wanted =
            parts::of(program).into_iter().filter(|&kind| sides.needs(kind) && is_absent(kind));
        let hint = format!("add {}", listed(wanted.map(|it| format!("`{}:`", label(it))), "or"));
        let error = text.fault("nothing here gives the board's height and width");
        return Err(error.hint(hint).into());
    };
    let first = text.lines().find(|line| !line.is_empty()).unwrap_or(text.as_str());
    check_size(text, first, height, width)?;
    Ok((height, width))
}

/// How much of a puzzle a text must hold.
#[derive(PartialEq)]
enum Extent {
    Whole,
    Start,
}

impl<'a> Sheet<'a> {
    /// `None` if the puzzle has no parts, and needs none. `settings` are the lines that give some.
    pub fn read(program: &Program, text: Text<'a>, settings: &[&str]) -> Result<Option<Self>> {
        Self::read_parts(program, text, settings, Extent::Whole)
    }

    /// Part of a puzzle: some cells, or all, may be in no region yet. Its board has none.
    pub fn read_start(
        program: &Program,
        text: Text<'a>,
        settings: &[&str],
    ) -> Result<Option<Self>> {
        Self::read_parts(program, text, settings, Extent::Start)
    }

    fn read_parts(
        program: &Program,
        text: Text<'a>,
        settings: &[&str],
        extent: Extent,
    ) -> Result<Option<Self>> {
        let is_whole = extent == Extent::Whole;
        let needs_regions = program.has_regions() && is_whole;
        let mut parts = vec![];
        let no_regions = || {
            let hint = "add a line `regions:`, and below it a label for each cell";
            Err(text.fault("the puzzle has no regions").hint(hint).into())
        };
        let written = parts::read(program, text, settings)?;
        if needs_regions && written.iter().all(|it| it.kind != SpotKind::Region) {
            return no_regions();
        }
        for part in written {
            if let Some(content) = cut(program, &part, settings)? {
                parts.push((part, content));
            }
        }
        if parts.is_empty() && program.size.is_some() && !program.has_regions() {
            return Ok(None);
        }
        let (height, width) = size(program, text, &parts)?;
        let board = Board::new(height, width);
        let tokens = vec![String::new(); height * width];
        let mut sheet =
            Self { text, board, entries: vec![], tokens, labels: vec![], started_regions: vec![] };
        match parts.iter().find(|(part, _)| part.kind == SpotKind::Region) {
            Some((_, Content::Rows(labels))) if is_whole => sheet.read_regions(labels)?,
            Some((_, Content::Rows(labels))) => {
                let label = |&label: &&'a str| Some(label).filter(|it| !BLANKS.contains(it));
                sheet.started_regions = labels.values().iter().map(label).collect();
            }
            _ if needs_regions => return no_regions(),
            _ => {}
        }
        for (part, content) in parts.iter().filter(|(part, _)| part.kind != SpotKind::Region) {
            let notation = Notation::new(program, part.kind);
            let spots = sheet.board.all(part.kind);
            match content {
                Content::Rows(rows) => {
                    for (spot, &token) in spots.zip(rows.values()) {
                        text.spend_on(token)?;
                        sheet.add(program, spot, token, notation.read(text, token)?);
                    }
                }
                Content::Margin(entries) => {
                    for (spot, &entry) in spots.zip(entries) {
                        sheet.add(program, spot, entry, margins::meaning(&notation, text, entry)?);
                    }
                }
                Content::Edges => sheet.read_edges(program, part.body, settings)?,
            }
        }
        Ok(Some(sheet))
    }

    fn add(&mut self, program: &Program, written_at: Spot, token: &'a str, said: Vec<Said<'_>>) {
        let spelled = in_own_case(token, &said);
        for (face, mut values) in said {
            if program.is_mark(face.item) {
                values.clear();
            }
            let is_cell = self.board.kind(written_at) == SpotKind::Cell;
            if is_cell && !is_found(program, face) {
                spelled.clone_into(&mut self.tokens[written_at]);
            }
            let is_of_region = is_cell && face.spots.has(SpotKind::Region);
            let region = if is_of_region { self.board.region(written_at) } else { None };
            let clue = Clue { values, written_at };
            self.entries.push(Entry {
                item: face.item,
                spot: region.unwrap_or(written_at),
                token,
                clue,
            });
        }
    }

    fn read_regions(&mut self, labels: &Grid<&'a str>) -> Result<()> {
        self.labels = labels.values().to_vec();
        let mut regions = IndexMap::<&str, Vec<Spot>>::default();
        for (cell, &label) in self.labels.iter().enumerate() {
            if BLANKS.contains(&label) {
                return Err(self
                    .text
                    .error(label, "this cell is in no region")
                    .hint("give every cell a label")
                    .into());
            }
            self.text.spend_on(label)?;
            regions.entry(label).or_default().push(cell);
        }
        for (&label, cells) in &regions {
            self.text.spend_on(label)?;
            let lower = label.to_lowercase();
            if lower != label && regions.len() <= LETTERS && regions.contains_key(lower.as_str()) {
                let message =
                    format!("{} and {} may be one region, or two", quoted(label), quoted(lower));
                return Err(self
                    .text
                    .error(label, message)
                    .hint("write them alike, or give one another letter")
                    .into());
            }
            let pieces = self.board.parts(cells);
            if pieces.len() > 1
                && let Some(stray) = pieces.iter().rev().min_by_key(|piece| piece.len())
            {
                let message = format!("region {} is in {} pieces", quoted(label), pieces.len());
                let hint = "a region's cells are joined by their sides; give each piece a label of its own";
                return Err(self.text.error(self.labels[stray[0]], message).hint(hint).into());
            }
        }
        self.board.set_regions(
            regions.into_iter().map(|(label, cells)| (label.to_owned(), cells)).collect(),
        );
        Ok(())
    }

    fn read_edges(&mut self, program: &Program, body: Text<'a>, settings: &[&str]) -> Result<()> {
        let notation = Notation::new(program, SpotKind::Edge);
        let is_comment = |line: &str| before_comment(line).trim().is_empty();
        for line in body.raw_lines().filter(|line| !settings.contains(line) && !is_comment(line)) {
            let mut rest = line.trim_start_matches(|it| it != '[' && is_separator(it));
            while !is_blank(before_comment(rest)) {
                let (first, after) = self.cell_at(rest)?;
                let (between, after) =
                    after.split_at(after.find(['(', '[']).unwrap_or(after.len()));
                let token =
                    between.trim_matches(|it: char| it.is_whitespace() || ",;\"".contains(it));
                let (second, after) = self.cell_at(after)?;
                let Some(edge) = self.board.edge_between(first, second) else {
                    let error = self.text.error(
                        &rest[..rest.len() - after.len()],
                        "these cells do not share a side",
                    );
                    return Err(error.hint("write each as (row,column), counted from 0").into());
                };
                // A sign is kept as it reads from the earlier cell.
                let meant = match token {
                    "<" if second < first => ">",
                    ">" if second < first => "<",
                    _ => token,
                };
                let said = notation.meaning(meant).filter(|_| !token.is_empty());
                self.add(program, edge, token, said.ok_or_else(|| notation.stray(body, token))?);
                rest = after.trim_start_matches([' ', '\t', ',', ';', '"']);
            }
        }
        Ok(())
    }

    /// The cell that starts a text, and what follows.
    fn cell_at(&self, text: &'a str) -> Result<(Spot, &'a str)> {
        let Some((written, rest)) = cells::cell(text) else {
            let hint = "write two cells with a token between them, as in `(0,0) < (0,1)`";
            return Err(self.text.error(text, "a cell is needed here").hint(hint).into());
        };
        let (height, width) = self.board.size();
        let cell = written.cell.filter(|&cell| self.board.contains(cell)).ok_or_else(|| {
            let message = format!("{} is off the {height}×{width} board", written.text);
            self.text.error(written.text, message).hint("rows and columns count from 0")
        })?;
        Ok((self.board.number(cell), rest))
    }

    /// An error that marks where the first of some spots is written.
    pub fn error(&self, spots: &[Spot], message: String) -> Error {
        let written = |&spot: &Spot| {
            let clue =
                self.entries.iter().find(|entry| entry.spot == spot).map(|entry| entry.token);
            clue.or_else(|| self.labels.get(*self.board.cells_of(spot).first()?).copied())
        };
        match spots.iter().find_map(written) {
            Some(token) => self.text.error(token, message),
            None => self.text.fault(message),
        }
    }
}

#[derive(Clone, Hash)]
pub(in crate::rules) struct Clue {
    /// One value, or a list's, or none for a mark. `None` is a number that is hidden.
    pub values: Vec<Option<i64>>,
    /// Where it stands. For a region's, that is a cell.
    pub written_at: Spot,
}
