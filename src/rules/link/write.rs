//! Writes a puzzle as an address.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::codes::Coder;
use super::{codes, items, parts_of, places, setting};
use crate::board::{Board, Spot, SpotKind};
use crate::framework::Exported;
use crate::protocol::{Error, Result, Source, Stop};
use crate::rules::instance::{Instance, Layout};
use crate::rules::notation::settings;
use crate::rules::pencil;
use crate::rules::syntax::{Code, Content, Legend, Link, Span};
use crate::text::Address;
use crate::wording::{listed, quoted};

struct Writer<'a> {
    instance: &'a Instance,
    layout: &'a Layout,
    board: Board,
    /// Those that no section has written yet.
    tokens: BTreeMap<Spot, String>,
}

fn refusal(why: String) -> Stop {
    Error::new(Source::Puzzle, format!("this puzzle has no address: {why}")).into()
}

pub(in crate::rules) fn write(instance: &Instance) -> Result<Exported> {
    let link = link_for(instance)?;
    let layout = instance.layout();
    let board = layout.board();
    let tokens = tokens(instance, &layout, &board);
    let mut writer = Writer { instance, layout: &layout, board, tokens };
    let mut body = String::new();
    let mut needed = 0;
    let mut size = layout.size;
    for section in &link.sections {
        let unwritten = writer.tokens.len();
        body += &writer.section(&section.content)?;
        if !section.is_optional || writer.tokens.len() < unwritten {
            needed = body.len();
        }
        if matches!(section.content, Content::Sums) {
            let (height, width) = size;
            size = (height - 1, width - 1);
        }
    }
    if let Some((&spot, token)) = writer.tokens.first_key_value() {
        return Err(writer.cannot_write(spot, token));
    }
    Ok(Exported {
        text: Address::write(&link.names[0], size, &body[..needed]),
        loss: loss(instance, link),
    })
}

fn values(instance: &Instance, name: Span) -> &[i64] {
    &instance.declared(setting(&instance.program, name).expect("it was checked")).data
}

/// The first link whose fixed settings are the puzzle's.
fn link_for(instance: &Instance) -> Result<&Link> {
    let program = &instance.program;
    let misfit = |link: &Link| {
        link.sections.iter().find_map(|section| match section.content {
            Content::Fixed(name, value) if values(instance, name) != [value] => {
                Some(format!("`{}: {value}`", program.text(name)))
            }
            _ => None,
        })
    };
    program.links.iter().find(|link| misfit(link).is_none()).ok_or_else(|| {
        let known = listed(program.links.iter().filter_map(misfit), "or");
        refusal(format!("puzz.link has this type only with {known}"))
    })
}

/// Says which settings the address leaves out, of those that are not at their defaults.
fn loss(instance: &Instance, link: &Link) -> String {
    let program = &instance.program;
    let is_written = |item: usize| {
        link.sections.iter().any(|section| match section.content {
            Content::Setting(name) | Content::Fleet(name) | Content::Fixed(name, _) => {
                setting(program, name) == Some(item)
            }
            _ => false,
        })
    };
    let is_default = |item: usize| {
        let default = program.variable(item).and_then(|it| it.initial.as_ref());
        default.is_some_and(|it| {
            program.text(it.span).trim_matches(['[', ']']) == instance.setting(item)
        })
    };
    let lost = settings::settable(program).filter(|&item| !is_written(item) && !is_default(item));
    let names = lost.map(|item| quoted(program.name(item))).collect_vec();
    if names.is_empty() {
        return String::new();
    }
    let names = listed(names, "or");
    format!("puzz.link has no place for {names}, so the address's puzzle may have more solutions")
}

fn tokens(instance: &Instance, layout: &Layout, board: &Board) -> BTreeMap<Spot, String> {
    let program = &instance.program;
    if !program.is_pencil {
        let token = |(&(item, cell), values): (&(usize, Spot), &Vec<Option<i64>>)| {
            let layer = instance.layers.0.iter().find(|layer| layer.item == item)?;
            let value = values[0]?;
            Some((cell, if layer.is_lettered { value.to_string() } else { layer.symbol(value)? }))
        };
        return layout.clues.iter().filter_map(token).collect();
    }
    let kinds = parts_of(program).into_iter().filter(|&kind| kind != SpotKind::Region);
    let spots = kinds.flat_map(|kind| board.all(kind).map(move |spot| (spot, kind)));
    let tokens = spots.map(|(spot, kind)| (spot, pencil::token_at(program, layout, spot, kind)));
    tokens.filter(|(_, token)| token != ".").collect()
}

impl Writer<'_> {
    fn cannot_write(&self, spot: Spot, token: &str) -> Stop {
        let place = self.board.name(spot);
        refusal(match token {
            "" => format!("puzz.link needs a clue at {place}"),
            _ => format!("puzz.link has no form for the {} at {place}", quoted(token)),
        })
    }

    fn section(&mut self, content: &Content) -> Result<String> {
        match content {
            Content::Tokens(code, parts, legend) => {
                if parts.concat().contains(&SpotKind::Region) {
                    self.move_clues_to_first_cells();
                }
                self.take(&Coder::new(*code, legend), &places::of_parts(&self.board, parts))
            }
            Content::Borders(inner) => Ok(self.borders(inner)),
            Content::Dots => self.take(&Coder::dots(), &places::of_dots(&self.board)),
            Content::Lists => self.lists(),
            Content::Sums => self.sums(),
            &Content::Setting(name) => {
                Ok(format!("{}/", values(self.instance, name).iter().join("")))
            }
            &Content::Fleet(name) => fleet(values(self.instance, name)),
            Content::Fixed(..) => Ok(String::new()),
        }
    }

    /// Writes those tokens of some places that a code has a form for. The rest are left for other sections.
    fn take(&mut self, coder: &Coder<'_>, places: &[Spot]) -> Result<String> {
        let mut own = vec![];
        for &place in places {
            let token = self.tokens.get(&place).map_or("", String::as_str);
            if coder.can_write(token) {
                own.push(self.tokens.remove(&place).unwrap_or_default());
            } else if coder.can_write("") {
                own.push(String::new());
            } else {
                return Err(self.cannot_write(place, token));
            }
        }
        Ok(coder.write(&own.iter().map(String::as_str).collect_vec()).expect("each has a form"))
    }

    fn move_clues_to_first_cells(&mut self) {
        for region in self.board.all(SpotKind::Region) {
            let cells = self.board.cells_of(region);
            if let Ok(clued) = cells.iter().filter(|it| self.tokens.contains_key(it)).exactly_one()
            {
                let clued = *clued;
                if let Some(token) = self.tokens.remove(&clued) {
                    self.tokens.insert(cells[0], token);
                }
            }
        }
    }

    fn borders(&mut self, inner: &Legend) -> String {
        let mut written = String::new();
        for edges in places::edges(&self.board) {
            written += &codes::write_bits(edges.into_iter().map(|edge| {
                let [a, b] = self.board.ends(edge).expect("it is an edge");
                let is_given = inner.iter().any(|(token, _)| self.tokens.get(&edge) == Some(token));
                if is_given {
                    self.tokens.remove(&edge);
                }
                let has_block = places::has_block([a, b], &self.tokens);
                is_given || has_block || self.layout.regions[a] != self.layout.regions[b]
            }));
        }
        written
    }

    fn lists(&mut self) -> Result<String> {
        let mut numbers = vec![];
        for (margin, room) in places::of_lists(&self.board) {
            let list = self.tokens.remove(&margin).unwrap_or_default();
            let own = list.split_whitespace().rev().filter(|&it| it != "0").map(String::from);
            let own = own.pad_using(room, |_| String::new()).collect_vec();
            if list.is_empty() || own.len() > room {
                return Err(self.cannot_write(margin, &list));
            }
            numbers.extend(own);
        }
        let written =
            Coder::new(Code::Hex, &vec![]).write(&numbers.iter().map(String::as_str).collect_vec());
        written.ok_or_else(|| refusal("a number is too large".into()))
    }

    fn sums(&mut self) -> Result<String> {
        let (inner, headings) = places::of_sums(&self.board);
        if inner.is_empty() {
            return Err(refusal("it has no cells but those of its first row or column".into()));
        }
        let mut last = String::new();
        // The corner heads no run, and neither does it have a place of its own.
        for (heading, first) in headings.into_iter().chain([(0, 0)]) {
            let has_run = heading > 0 && !self.tokens.contains_key(&first);
            let token = self.tokens.remove(&heading).unwrap_or_default();
            let is_top = heading < self.board.width();
            let sums = items::sums_of(&token)
                .map(|(down, across)| if is_top { (down, across) } else { (across, down) });
            match sums {
                Some((sum, "")) if has_run => {
                    last +=
                        &items::write_sum(sum).ok_or_else(|| self.cannot_write(heading, &token))?;
                }
                Some(("", "")) => {}
                _ => return Err(self.cannot_write(heading, &token)),
            }
        }
        Ok(self.take(&Coder::blocks(), &inner)? + &last)
    }
}

fn fleet(lengths: &[i64]) -> Result<String> {
    let lengths =
        lengths.iter().map(|&it| it.try_into().unwrap_or(u32::MAX)).sorted().collect_vec();
    let usual =
        places::FLEETS.iter().find(|&&(_, longest)| places::usual_fleet(longest) == lengths);
    if let Some((letter, _)) = usual {
        return Ok(format!("//{letter}"));
    }
    let ship = |&length: &u32| {
        let width = items::digit(length, 36)?;
        Some(format!("/{width}1{}", codes::write_bits((0..length).map(|_| true))))
    };
    let ships: Option<String> = lengths.iter().map(ship).collect();
    Ok(format!("/{}{}", lengths.len(), ships.ok_or_else(|| refusal("a ship is too long".into()))?))
}
