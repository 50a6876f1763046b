//! The built-in names about groups and lines. Where one fails, it notes what is wrong, and where.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use itertools::Itertools;

use super::{Datum, Groups, Interpreter, Trouble, sound};
use crate::board::{Point, Spot, SpotKind};
use crate::protocol::Result;
use crate::rules::syntax::{Connectivity, Expr, Span, Word};
use crate::rules::value::Sort;

/// By spot, those that it is linked to.
type Links = BTreeMap<Spot, BTreeSet<Spot>>;

/// What is wrong, in words that the first of its spots ends.
type Flaw = (&'static str, Vec<Spot>);

fn link(links: &mut Links, [a, b]: [Spot; 2]) {
    links.entry(a).or_default().insert(b);
    links.entry(b).or_default().insert(a);
}

/// The sets of spots that hang together, the largest first.
fn components(links: &Links) -> Vec<Vec<Spot>> {
    let mut seen = BTreeSet::new();
    let mut components = vec![];
    for &first in links.keys() {
        let mut component = vec![];
        let mut waiting = vec![first];
        while let Some(spot) = waiting.pop() {
            if seen.insert(spot) {
                component.push(spot);
                waiting.extend(&links[&spot]);
            }
        }
        if !component.is_empty() {
            component.sort_unstable();
            components.push(component);
        }
    }
    components.sort_by_key(|component| std::cmp::Reverse(component.len()));
    components
}

/// What is left when loose ends are cut off, again and again: the loops, and the ways between them.
fn loops(mut links: Links) -> Vec<Spot> {
    let mut waiting = links.keys().copied().collect_vec();
    while let Some(spot) = waiting.pop() {
        if links.get(&spot).is_some_and(|others| others.len() < 2) {
            for other in links.remove(&spot).into_iter().flatten() {
                links.entry(other).or_default().remove(&spot);
                waiting.push(other);
            }
        }
    }
    links.into_keys().collect()
}

impl Interpreter<'_> {
    pub fn layer_word(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Datum> {
        if let Word::Connectivity(connectivity) = word {
            return self.connectivity(connectivity, span, arguments);
        }
        if word == Word::Joins {
            let line = self.item_named(&arguments[0]).expect("it was checked");
            let ends = self.item_named(&arguments[1]).expect("it was checked");
            self.reserve(16 * self.instance.board().values().len(), span)?;
            let flaw = sound!(self.flaw_in_joins(line, ends));
            return Ok(self.verdict(flaw));
        }
        let (layer, other) = match (word, arguments) {
            (Word::Until, [other, layer]) | (_, [layer, other]) => (layer, other),
            _ => unreachable!("it was checked"),
        };
        let whole = self.argument(layer)?;
        let other = self.value(other)?;
        let Datum::Layer(layer) = whole else {
            self.reserve(8 * whole.len(), span)?;
            return Ok(self.group_among(sound!(whole.ones()), sound!(other.one()) as Spot));
        };
        Ok(match word {
            Word::Until => {
                let mut seen = vec![];
                for cell in other.items() {
                    if sound!(cell.one().and_then(|cell| self.has(layer, cell as Spot, None))) {
                        break;
                    }
                    seen.push(cell);
                }
                Datum::List(seen.into())
            }
            Word::Group => self.group(layer, sound!(other.one()) as Spot, span)?,
            _ => Datum::truth(sound!(self.is_inside(layer, sound!(other.one()) as Spot))),
        })
    }

    /// A layer's value at a spot, if it has the spot, without noting it as read. For a clue, the first.
    fn peek(&mut self, layer: usize, spot: Spot) -> Result<Option<i64>, Trouble> {
        let shape = self.instance.declared(layer);
        if self.program.is_clue(layer) {
            let is_mark = self.program.is_mark(layer);
            let clue = shape.clue_at(spot as i64);
            return Ok(if is_mark {
                Some(clue.is_some().into())
            } else {
                clue.and_then(|it| *it.values.first()?)
            });
        }
        self.looks += usize::from(shape.first_slot.is_some());
        let value = |place| self.instance.element(layer, place, self.slots).ok_or(Trouble::Unset);
        shape.indices[0].place(spot as i64).map(value).transpose()
    }

    /// Whether a layer has a value at a spot or, if none is given, has anything there.
    fn peek_for(&mut self, layer: usize, spot: Spot, wanted: Option<i64>) -> Result<bool, Trouble> {
        let shape = self.instance.declared(layer);
        Ok(match wanted {
            None if self.program.is_clue(layer) => shape.clue_at(spot as i64).is_some(),
            None => self.peek(layer, spot)?.is_some_and(|it| it != self.instance.nothing(layer)),
            wanted => self.peek(layer, spot)? == wanted,
        })
    }

    /// The same, with the spot noted as read.
    pub fn has(&mut self, layer: usize, spot: Spot, wanted: Option<i64>) -> Result<bool, Trouble> {
        if self.instance.declared(layer).first_slot.is_some() {
            self.blamed.push(spot);
        }
        self.peek_for(layer, spot, wanted)
    }

    fn group(&mut self, layer: usize, cell: Spot, span: Span) -> Result<Datum> {
        if !self.groups.contains_key(&layer) {
            self.reserve(8 * self.instance.board().values().len(), span)?;
            let groups = self.find_groups(layer);
            self.groups.insert(layer, groups);
        }
        let group = sound!(self.groups[&layer].as_ref().map_err(Trouble::clone))[cell].clone();
        self.spend(group.len() / 4, span)?;
        self.looks += 1;
        if self.blamed.len() < self.instance.board().values().len() {
            self.blamed
                .extend(group.iter().filter_map(|cell| cell.one().ok()).map(|cell| cell as Spot));
        }
        Ok(Datum::Group(group))
    }

    /// A cell, and those of a list that are joined to it through others of the list.
    fn group_among(&self, listed: Vec<i64>, home: Spot) -> Datum {
        let board = self.instance.board();
        let mut unreached: BTreeSet<Spot> = listed.into_iter().map(|it| it as Spot).collect();
        let mut group = BTreeSet::new();
        let mut waiting = vec![home];
        while let Some(cell) = waiting.pop() {
            group.insert(cell);
            let neighbours = board.neighbours(board.cell(cell)).map(|it| board.number(it));
            waiting.extend(neighbours.filter(|it| unreached.remove(it)));
        }
        Datum::Group(group.into_iter().map(Datum::spot).collect())
    }

    fn find_groups(&mut self, layer: usize) -> Result<Groups, Trouble> {
        let board = self.instance.board();
        let shape = self.instance.declared(layer);
        let is_division = self.program.variable(layer).is_some_and(|it| it.is_division);
        let mut links: Links =
            board.all(SpotKind::Cell).map(|cell| (cell, BTreeSet::new())).collect();
        for (edge, [a, b]) in board.links() {
            let is_joined = if board.kind(shape.indices[0].low as Spot) == SpotKind::Edge {
                self.peek_for(layer, edge, None)? != is_division
            } else if self.program.is_clue(layer) {
                let clue = |cell: Spot| {
                    shape.indices[0]
                        .place(cell as i64)
                        .map(|it| shape.clues[it].as_ref().map(|it| &it.values))
                };
                clue(a).is_some() && clue(a) == clue(b)
            } else {
                let value = self.peek(layer, a)?;
                value.is_some() && value == self.peek(layer, b)?
            };
            if is_joined {
                link(&mut links, [a, b]);
            }
        }
        let mut groups = vec![Rc::default(); links.len()];
        for cells in components(&links) {
            let group: Rc<[Datum]> = cells.iter().copied().map(Datum::spot).collect();
            for cell in cells {
                groups[cell] = group.clone();
            }
        }
        Ok(groups)
    }

    /// The edges where a division has a border inside one of its regions.
    pub fn idle_borders(&mut self, division: usize) -> Result<Vec<Spot>, Trouble> {
        let groups = self.find_groups(division)?;
        let mut idle = vec![];
        for (edge, [a, b]) in self.instance.board().links() {
            if self.peek_for(division, edge, None)? && Rc::ptr_eq(&groups[a], &groups[b]) {
                idle.push(edge);
            }
        }
        Ok(idle)
    }

    /// Whether the lines cross the way from a spot to the left border an odd number of times. If that way
    /// would run along the lines' own row, it is taken just above.
    fn is_inside(&mut self, layer: usize, spot: Spot) -> Result<bool, Trouble> {
        let board = self.instance.board();
        let Point { y, x } = board.point(spot);
        let mut is_inside = false;
        for line in self.instance.declared(layer).indices[0].values().map(|it| it as Spot) {
            let [top, bottom] = board.ends(line).expect("it is a line").map(|end| board.point(end));
            if top.x < x && top.y < y && y <= bottom.y {
                is_inside ^= self.peek_for(layer, line, None)?;
            }
        }
        Ok(is_inside)
    }

    fn connectivity(
        &mut self,
        connectivity: Connectivity,
        span: Span,
        arguments: &[Expr],
    ) -> Result<Datum> {
        let board = self.instance.board();
        self.reserve(16 * board.values().len(), span)?;
        let read = self.read.len();
        let mut members: Vec<Vec<i64>> = vec![];
        match self.argument(&arguments[0])? {
            Datum::Layer(layer) => {
                let wanted =
                    sound!(arguments.get(1).map(|it| self.one(it)).transpose()?.transpose());
                for spot in self.instance.declared(layer).indices[0].values() {
                    if sound!(self.peek_for(layer, spot as Spot, wanted)) {
                        members.push(vec![spot]);
                    }
                }
            }
            list => members = sound!(list.items().map(|member| member.ones()).collect()),
        }
        self.read.truncate(read);
        let mut links = Links::new();
        let mut cells = BTreeSet::new();
        for member in members {
            match member[..] {
                [a, b] if a != b => link(&mut links, [a as Spot, b as Spot]),
                [spot] => match board.ends(spot as Spot) {
                    Some(ends) => link(&mut links, ends),
                    None => _ = cells.insert(spot as Spot),
                },
                _ => return Ok(self.fault(span, "a line joins two places that differ")),
            }
        }
        for &cell in &cells {
            let neighbours = board.neighbours(board.cell(cell)).map(|it| board.number(it));
            links.insert(cell, neighbours.filter(|it| cells.contains(it)).collect());
        }
        Ok(self.verdict(find_flaw(connectivity, links)))
    }

    fn flaw_in_joins(&mut self, line: usize, ends: usize) -> Result<Option<Flaw>, Trouble> {
        let board = self.instance.board();
        let mut links = Links::new();
        for (edge, cells) in board.links() {
            if self.peek_for(line, edge, None)? {
                link(&mut links, cells);
            }
        }
        let mut values = BTreeMap::new();
        for cell in board.all(SpotKind::Cell) {
            if self.peek_for(ends, cell, None)? {
                values.insert(cell, self.peek(ends, cell)?);
            }
        }
        let (clued, bare): (Vec<Spot>, Vec<Spot>) =
            board.all(SpotKind::Cell).partition(|cell| values.contains_key(cell));
        let with = |cells: &[Spot], test: fn(usize) -> bool| {
            let degree = |cell: &Spot| links.get(cell).map_or(0, BTreeSet::len);
            cells.iter().copied().filter(|cell| test(degree(cell))).collect_vec()
        };
        let is_mixed =
            |line: &Vec<Spot>| !line.iter().filter_map(|it| *values.get(it)?).all_equal();
        let mixed = components(&links).into_iter().filter(is_mixed).flatten();
        let flaws = [
            ("no line reaches", with(&clued, |degree| degree == 0)),
            ("a line runs on through", with(&clued, |degree| degree > 1)),
            ("the line branches at", with(&bare, |degree| degree > 2)),
            ("the line stops at", with(&bare, |degree| degree == 1)),
            (
                "a line leads to a different clue from",
                mixed.filter(|it| values.contains_key(it)).collect(),
            ),
            ("a loop closes through", loops(links.clone())),
        ];
        Ok(flaws.into_iter().find(|(_, spots)| !spots.is_empty()))
    }

    fn verdict(&mut self, flaw: Option<Flaw>) -> Datum {
        let Some((flaw, spots)) = flaw else { return Datum::truth(true) };
        self.flaw = Some(match spots.first() {
            Some(&spot) => format!("{flaw} {}", self.instance.say(Sort::Spot, spot as i64)),
            None => flaw.to_owned(),
        });
        self.blamed.extend(spots);
        Datum::truth(false)
    }
}

fn find_flaw(connectivity: Connectivity, links: Links) -> Option<Flaw> {
    let with_degree = |test: fn(usize) -> bool| {
        links.iter().filter(|(_, others)| test(others.len())).map(|(&spot, _)| spot).collect_vec()
    };
    let branches = ("the line branches at", with_degree(|degree| degree > 2));
    let ends = ("the line stops at", with_degree(|degree| degree == 1));
    let strays =
        ("a part is cut off at", components(&links).into_iter().skip(1).flatten().collect());
    if links.is_empty() && matches!(connectivity, Connectivity::Loop | Connectivity::Path) {
        return Some(("there is no line", vec![]));
    }
    let closed = |links| ("a loop closes through", loops(links));
    let flaws = match connectivity {
        Connectivity::Connected => vec![strays],
        Connectivity::Loop => vec![branches, ends, strays],
        Connectivity::Path => vec![branches, strays, closed(links)],
        Connectivity::NoLoop => vec![closed(links)],
    };
    flaws.into_iter().find(|(_, spots)| !spots.is_empty())
}
