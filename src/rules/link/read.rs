//! Spells an address out as a puzzle's text.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::codes::Coder;
use super::cursor::Cursor;
use super::{codes, items, parts_of, places};
use crate::board::{Board, Spot, SpotKind};
use crate::constraint::Graph;
use crate::protocol::Result;
use crate::rules::notation::parts::label;
use crate::rules::syntax::{Code, Content, Legend, Link, Program};
use crate::text::{Address, Contents, Text, check_size};
use crate::wording::{listed, quoted};

struct Reader<'a> {
    program: &'a Program,
    cursor: Cursor<'a>,
    board: Board,
    tokens: BTreeMap<Spot, String>,
    borders: BTreeSet<Spot>,
    /// The lines that set `given`s.
    settings: Vec<String>,
}

/// The other lines of the text stay above the puzzle, as they may be settings.
pub(super) fn puzzle_text(
    program: &Program,
    text: Text<'_>,
    address: Address<'_>,
) -> Result<String> {
    let link = link_named(program, text, address.type_name())?;
    let Contents { flags, width, height, body } = address.contents()?;
    let is_allowed = |name: &String| name.split_once('/').is_some_and(|(_, own)| own == flags);
    if !flags.is_empty() && !link.names.iter().any(is_allowed) {
        let message = format!("{} marks a variant, which these rules are not for", quoted(flags));
        let hint = format!("if the usual rules do apply, remove `{flags}/` from the address");
        return Err(text.error(flags, message).hint(hint).into());
    }
    let extra = usize::from(link.sections.iter().any(|it| matches!(it.content, Content::Sums)));
    check_size(text, address.query, height + extra, width + extra)?;
    let mut reader = Reader {
        program,
        cursor: Cursor::new(text, body),
        board: Board::new(height + extra, width + extra),
        tokens: BTreeMap::new(),
        borders: BTreeSet::new(),
        settings: vec![],
    };
    for section in &link.sections {
        if !(section.is_optional && reader.cursor.rest.is_empty()) {
            reader.section(&section.content)?;
        }
    }
    for section in &link.sections {
        if let Content::Borders(legend) = &section.content
            && let Err(edge) = reader.mark_inner_borders(legend)
        {
            let place = reader.board.name(edge);
            let message = format!(
                "the border at {place} is inside a region, which these rules have no place for"
            );
            return Err(text.error(body, message).into());
        }
    }
    let others = text.content_lines().filter(|line| !Address::is_in(line));
    let parts = parts_of(program).into_iter().map(|kind| reader.part(kind)).collect_vec();
    reader.cursor.finish()?;
    Ok(others.map(String::from).chain(reader.settings).chain(parts).join("\n"))
}

fn link_named<'p>(program: &'p Program, text: Text<'_>, name: &str) -> Result<&'p Link> {
    let has_name = |link: &&Link| link.names.iter().any(|it| it.eq_ignore_ascii_case(name));
    program.links.iter().find(has_name).ok_or_else(|| {
        let own = listed(program.links.iter().map(|link| quoted(&link.names[0])), "or");
        let message = if program.links.is_empty() {
            format!("this is a {} puzzle, and these rules have no `link`", quoted(name))
        } else {
            format!("this is a {} puzzle, not {own}", quoted(name))
        };
        text.error(name, message).hint("leave out the kind, and an address picks its own").into()
    })
}

impl Reader<'_> {
    fn section(&mut self, content: &Content) -> Result<()> {
        self.cursor.subject = match content {
            Content::Borders(_) => "its regions",
            Content::Setting(_) | Content::Fixed(..) => "its settings",
            Content::Fleet(_) => "its fleet",
            _ => "its clues",
        }
        .into();
        match content {
            Content::Tokens(code, parts, legend) => {
                self.fill(&Coder::new(*code, legend), &places::of_parts(&self.board, parts))
            }
            Content::Borders(_) => self.borders(),
            Content::Dots => self.fill(&Coder::dots(), &places::of_dots(&self.board)),
            Content::Lists => self.lists(),
            Content::Sums => self.sums(),
            &Content::Setting(name) => {
                let value = self.cursor.field()?;
                self.settings.push(format!("{}: {value}", self.program.text(name)));
                Ok(())
            }
            &Content::Fleet(name) => {
                let lengths = self.fleet()?.iter().sorted().rev().join(" ");
                self.settings.push(format!("{}: {lengths}", self.program.text(name)));
                Ok(())
            }
            &Content::Fixed(name, value) => {
                self.settings.push(format!("{}: {value}", self.program.text(name)));
                Ok(())
            }
        }
    }

    fn fill(&mut self, coder: &Coder<'_>, places: &[Spot]) -> Result<()> {
        let tokens = coder.read(&mut self.cursor, places.len())?;
        for (&place, token) in places.iter().zip(tokens).filter(|(_, token)| !token.is_empty()) {
            *self.tokens.entry(place).or_default() += &token;
        }
        Ok(())
    }

    fn borders(&mut self) -> Result<()> {
        for edges in places::edges(&self.board) {
            let bits = codes::read_bits(&mut self.cursor, edges.len())?;
            for (edge, is_border) in edges.into_iter().zip(bits) {
                if is_border {
                    self.borders.insert(edge);
                }
            }
        }
        self.find_regions();
        Ok(())
    }

    /// A block, once it has been read, is a region by itself.
    fn find_regions(&mut self) {
        let is_open = |&(edge, ends): &(Spot, [Spot; 2])| {
            !self.borders.contains(&edge) && !places::has_block(ends, &self.tokens)
        };
        let joins = self.board.links().filter(is_open).map(|(_, [a, b])| (a, b)).collect_vec();
        let groups = Graph::new(self.board.values().len(), joins).groups(|_| true);
        let regions =
            groups.into_iter().map(|cells| cells.into_iter().sorted().collect_vec()).sorted();
        let mut board = Board::new(self.board.height(), self.board.width());
        board.set_regions((1..).map(|it: usize| it.to_string()).zip(regions).collect());
        self.board = board;
    }

    /// Gives each border that has one region on both sides a token. `Err` is one that can have none.
    fn mark_inner_borders(&mut self, legend: &Legend) -> Result<(), Spot> {
        self.find_regions();
        for (edge, [a, b]) in self.board.links().filter(|(edge, _)| self.borders.contains(edge)) {
            if self.board.region(a) == self.board.region(b) {
                let (token, _) = legend.first().ok_or(edge)?;
                self.tokens.insert(edge, token.clone());
            }
        }
        Ok(())
    }

    /// A list starts with the number that is nearest to the grid.
    fn lists(&mut self) -> Result<()> {
        let margins = places::of_lists(&self.board);
        let count = margins.iter().map(|(_, room)| room).sum();
        let mut numbers = Coder::new(Code::Hex, &vec![]).read(&mut self.cursor, count)?.into_iter();
        for (margin, room) in margins {
            let own =
                numbers.by_ref().take(room).filter(|it| !it.is_empty() && it != "0").collect_vec();
            let list = if own.is_empty() { "0".into() } else { own.iter().rev().join(" ") };
            self.tokens.insert(margin, list);
        }
        Ok(())
    }

    fn sums(&mut self) -> Result<()> {
        let (inner, headings) = places::of_sums(&self.board);
        self.fill(&Coder::blocks(), &inner)?;
        self.tokens.insert(0, "#".into());
        for (heading, first) in headings {
            let has_run = !self.tokens.contains_key(&first);
            let sum = if has_run { items::read_sum(&mut self.cursor)? } else { String::new() };
            let is_top = heading < self.board.width();
            let block = if is_top { items::block(&sum, "") } else { items::block("", &sum) };
            self.tokens.insert(heading, block);
        }
        Ok(())
    }

    /// `//` and a letter; or `/`, the number of ships, and the width, the height and the cells of each.
    fn fleet(&mut self) -> Result<Vec<u32>> {
        let cursor = &mut self.cursor;
        cursor.need('/')?;
        if cursor.eat('/') {
            let letter = cursor.take()?;
            let usual = places::FLEETS.iter().find(|&&(own, _)| own == letter);
            let &(_, longest) = usual.ok_or_else(|| cursor.stray())?;
            return Ok(places::usual_fleet(longest));
        }
        let mut lengths = vec![];
        for _ in 0..cursor.field()? {
            let width = cursor.digit(36)?;
            let height = cursor.digit(36)?;
            let cells = codes::read_bits(cursor, (width * height) as usize)?;
            if width.min(height) != 1 || cells.contains(&false) {
                return Err(cursor.stray());
            }
            lengths.push(width * height);
            cursor.eat('/');
        }
        Ok(lengths)
    }

    fn part(&self, kind: SpotKind) -> String {
        let board = &self.board;
        let token = |spot: Spot| self.tokens.get(&spot).map_or(".", String::as_str);
        let rows = |tokens: Vec<String>, width: usize| {
            tokens.chunks(width).map(|row| row.join(" ")).join("\n")
        };
        let tokens = || board.all(kind).map(|spot| token(spot).to_owned()).collect_vec();
        let body = match kind {
            SpotKind::Cell => rows(tokens(), board.width()),
            SpotKind::Corner => rows(tokens(), board.width() + 1),
            SpotKind::Region => {
                let first = board.all(SpotKind::Region).start;
                let number = |cell| board.region(cell).map_or(0, |it| it - first + 1).to_string();
                rows(board.all(SpotKind::Cell).map(number).collect(), board.width())
            }
            SpotKind::Edge => {
                let clued = board.links().filter(|(edge, _)| self.tokens.contains_key(edge));
                let line = |(edge, [a, b]): (Spot, [Spot; 2])| {
                    format!("{} {} {}", board.cell(a), token(edge), board.cell(b))
                };
                clued.map(line).join("\n")
            }
            _ => return format!("{}: {}", label(kind), tokens().join(" / ")),
        };
        format!("{}:\n{body}", label(kind))
    }
}
