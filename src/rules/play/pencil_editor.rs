//! Sets a pencil puzzle on its board, with a tool for each layer that a puzzle can give.

use std::sync::Arc;

use hashbrown::HashSet;
use itertools::Itertools;
use serde_json::{Map, Value as Json};

use crate::board::{Board, Spot, SpotKind};
use crate::budget::Budget;
use crate::framework::{Command, Editable, undrawn_region};
use crate::grid::Cell;
use crate::picture::Scene;
use crate::protocol::{Gesture, NEW_REGION, Result, Source, Stop, Stroke, Tool};
use crate::rules::instance::{Instance, Layout, Values};
use crate::rules::notation::pieces::WAYS;
use crate::rules::notation::sheet::Sheet;
use crate::rules::notation::tokens::Notation;
use crate::rules::notation::{margins, parts, settings};
use crate::rules::pencil::puzzle_text;
use crate::rules::pencil::text::start_text;
use crate::rules::syntax::{Face, Look, Outline, Program};
use crate::rules::{drawing, play};
use crate::text::Text;
use crate::wording::quoted;

const HIDDEN: &str = "?";

pub(in crate::rules) struct Unfinished {
    instance: Instance,
    layout: Layout,
    /// The lines that set `given`s, and the option that does.
    settings: Vec<String>,
    options: Map<String, Json>,
}

impl Unfinished {
    pub fn read(
        program: &Arc<Program>,
        text: Text<'_>,
        options: &Map<String, Json>,
        budget: &Budget,
    ) -> Result<Self> {
        let lines = settings::stated(program, text)?.iter().map(|it| it.line).collect_vec();
        let sheet = Sheet::read(program, text, &lines)?;
        let instance = Instance::of_unfinished(program, sheet.as_ref(), text, options, budget)?;
        let entries = sheet.into_iter().flat_map(|sheet| sheet.entries);
        let clues = entries.map(|it| ((it.item, it.clue.written_at), it.clue.values)).collect();
        let layout = Layout { clues, ..Layout::of_board(instance.board()) };
        let settings = lines.iter().map(|line| line.trim().to_owned()).collect();
        Ok(Self { instance, layout, settings, options: options.clone() })
    }

    fn program(&self) -> &Program {
        &self.instance.program
    }

    fn write(&self, layout: &Layout) -> String {
        puzzle_text(self.program(), layout, self.settings.clone())
    }

    /// The layers that a puzzle's text can give, in the order of their tools.
    fn faces(&self) -> Vec<&Face> {
        let parts = parts::of(self.program()).into_iter();
        let faces = parts.flat_map(|kind| Notation::new(self.program(), kind).faces);
        faces.unique_by(|face| face.item).collect()
    }

    /// Where a layer can be written. A region's clue stands in any of its cells.
    fn spots(&self, face: &Face) -> Vec<Spot> {
        let board = self.instance.board();
        let spots = self.instance.declared(face.item).indices[0].values().map(|it| it as Spot);
        let written_at = |spot: Spot| match board.kind(spot) {
            SpotKind::Region => board.cells_of(spot),
            SpotKind::Side => vec![],
            _ => vec![spot],
        };
        spots.flat_map(written_at).sorted().collect()
    }

    /// The values of a layer that go by a name, each with its name and its key.
    fn named_values(&self, face: &Face) -> Vec<(Values, String, String)> {
        if self.program().is_mark(face.item) {
            let name = self.program().name(face.item).replace('_', " ");
            return vec![(vec![], name, face.symbol(1).unwrap_or_default().into())];
        }
        let domain = &self.instance.declared(face.item).values;
        let values = face.legend.iter().filter(|it| it.0 != ".").map(|it| it.1).unique();
        let named = values.filter(|&value| domain.place(value).is_some()).map(|value| {
            let (name, key) = play::name_and_key(&self.instance, face.item, value);
            (vec![Some(value)], name, key)
        });
        let may_hide = face.has_numbers && self.program().is_clue(face.item);
        named.chain(may_hide.then(|| (vec![None], HIDDEN.into(), HIDDEN.into()))).collect()
    }

    fn tool(&self, face: &Face) -> Tool {
        let board = self.instance.board();
        let gesture = match self.program().is_list(face.item) {
            _ if face.look == Look::Tube => Gesture::Region,
            true => Gesture::WriteList,
            false => play::gesture(&self.instance, face.item),
        };
        let mut tool = Tool::new(self.program().name(face.item), gesture);
        tool.places = self.spots(face).iter().map(|&spot| board.place(spot).to_string()).collect();
        let named = self.named_values(face);
        named.iter().for_each(|(_, name, key)| tool.offer(name, key));
        if face.has_numbers {
            let domain = &self.instance.declared(face.item).values;
            tool.offer_number(domain.low + i64::from(face.blank == Some(domain.low)));
            tool.offer_number(domain.high);
        }
        let number = |value: &Option<i64>| value.map_or(HIDDEN.into(), |it| it.to_string());
        for (spot, values) in self.layout.of_layer(face.item) {
            let held = match named.iter().find(|it| it.0 == *values) {
                Some((_, name, _)) => name.clone(),
                None if values.is_empty() => "0".into(),
                None => values.iter().map(number).join(" "),
            };
            tool.held.insert(board.place(spot).to_string(), held);
        }
        tool
    }

    /// What a tool's value stands for. In a cell, each digit of a list is an item.
    fn values(&self, face: &Face, spot: Spot, text: &str) -> Option<Values> {
        if let Some((values, ..)) = self.named_values(face).into_iter().find(|it| it.1 == text) {
            return Some(values);
        } else if face.look == Look::Tube {
            return self.tube_piece(face, spot, text);
        }
        let is_in_margin = self.instance.board().kind(spot).inward().is_some();
        let words = match self.program().is_list(face.item) {
            true if text == "0" => vec![],
            true if is_in_margin => text.split_whitespace().collect(),
            true => text.split_inclusive(|_| true).filter(|it| *it != " ").collect(),
            false => vec![text],
        };
        let number =
            |word: &str| if word == HIDDEN { Some(None) } else { word.parse().ok().map(Some) };
        words.into_iter().map(number).collect::<Option<_>>().filter(|_| face.has_numbers)
    }

    /// A tube starts with its bulb, and each later cell points back to the one that it joins.
    fn tube_piece(&self, face: &Face, cell: Spot, joined: &str) -> Option<Values> {
        let board = self.instance.board();
        let symbol = match board.named(joined) {
            None if joined == NEW_REGION => "o",
            other => {
                let leads_there = |&way: &_| {
                    other.is_some() && board.toward(cell, way, 2, SpotKind::Cell) == other
                };
                ["↑", "↓", "←", "→"][WAYS.iter().position(leads_there)?]
            }
        };
        Some(vec![Some(face.value(symbol)?)])
    }

    /// Rubs out a clue, and those that stand on it.
    fn erase(&self, layout: &mut Layout, layer: usize, spot: Spot) {
        layout.clues.remove(&(layer, spot));
        for (upper, _) in self.program().variables() {
            if self.program().base_of(upper) == Some(layer) {
                self.erase(layout, upper, spot);
            }
        }
    }

    /// The puzzle with a clue added to what is at its spot or, if it cannot stand with that, in its place.
    fn with_clue(
        &self,
        layer: usize,
        spot: Spot,
        values: &Values,
        budget: &Budget,
    ) -> Result<Option<String>> {
        let mut layout = self.layout.clone();
        let owner = self.instance.owner_of(layer, spot);
        for (other, _) in self.layout.of_layer(layer).filter(|it| it.0 != spot) {
            if self.instance.owner_of(layer, other) == owner {
                self.erase(&mut layout, layer, other);
            }
        }
        let read_back = |layout: &mut Layout| -> Result<Option<String>> {
            layout.clues.insert((layer, spot), values.clone());
            let text = self.write(layout);
            let whole = Text::whole(&text, Source::Puzzle);
            let read = Self::read(&self.instance.program, whole, &self.options, budget)?;
            let is_kept = |(key, values): (_, &Values)| read.layout.clues.get(key) == Some(values);
            Ok(layout.clues.iter().all(is_kept).then_some(text))
        };
        match read_back(&mut layout) {
            Ok(None) | Err(Stop::Error(_)) => {
                layout.clues.retain(|key, _| key.1 != spot);
                read_back(&mut layout).map_err(Stop::in_action)
            }
            outcome => outcome,
        }
    }

    /// The puzzle with a token, as its text has them, in place of all that is at a spot.
    fn with_token(&self, spot: Spot, token: &str, line: Text<'_>) -> Result<String> {
        let kind = self.instance.board().kind(spot);
        let notation = Notation::new(self.program(), kind);
        let said = match kind.inward() {
            _ if token.is_empty() => vec![],
            Some(_) => margins::meaning(&notation, line, token)?,
            None => notation.read(line, token)?,
        };
        let mut layout = self.layout.clone();
        layout.clues.retain(|key, _| key.1 != spot);
        layout.clues.extend(said.into_iter().map(|(face, values)| ((face.item, spot), values)));
        Ok(self.write(&layout))
    }

    /// Gives each piece of a region a number of its own, and leaves each region one clue of a layer.
    fn with_regions(&self, mut layout: Layout) -> String {
        layout.part_regions();
        let mut clued = HashSet::new();
        let of_regions = self.faces().into_iter().filter(|face| face.spots.has(SpotKind::Region));
        for face in of_regions {
            for spot in layout.of_layer(face.item).map(|it| it.0).collect_vec() {
                let region = layout.regions.get(spot).copied();
                if region.is_some_and(|region| !clued.insert((face.item, region))) {
                    self.erase(&mut layout, face.item, spot);
                }
            }
        }
        self.write(&layout)
    }
}

impl Editable for Unfinished {
    fn text(&self) -> String {
        self.write(&self.layout)
    }

    fn tools(&self) -> Vec<Tool> {
        let mut tools = self.faces().into_iter().map(|face| self.tool(face)).collect_vec();
        if self.program().has_regions() {
            tools.push(Tool::for_regions(self.instance.board().cells()));
        }
        tools
    }

    fn commands(&self) -> Vec<Command> {
        Command::for_board(self.layout.size, 1, self.program().outline == Outline::Square)
    }

    fn start(&self) -> Option<String> {
        let open = *undrawn_region(&self.layout.regions)?;
        Some(start_text(self.program(), &self.layout, self.settings.clone(), Some(open)))
    }

    fn after_stroke(&self, stroke: Stroke<'_>, line: Text<'_>, budget: &Budget) -> Result<String> {
        let Stroke { tool, place, value } = stroke;
        let board = self.instance.board();
        let no_place = |name: &str| line.error(name, format!("this cannot go at {}", quoted(name)));
        let spot = board.named(place).ok_or_else(|| no_place(place))?;
        let Some(tool) = tool else { return self.with_token(spot, value, line) };
        let mut layout = self.layout.clone();
        let Some(&face) = self.faces().get(tool) else {
            let region_at = |name: &str| {
                let region = board.named(name).and_then(|cell| self.layout.regions.get(cell));
                region.copied().ok_or_else(|| no_place(name))
            };
            region_at(place)?;
            layout.regions[spot] =
                if value == NEW_REGION { layout.region_count() } else { region_at(value)? };
            return Ok(self.with_regions(layout));
        };
        if !self.spots(face).contains(&spot) {
            return Err(no_place(place).into());
        } else if value.is_empty() {
            self.erase(&mut layout, face.item, spot);
            return Ok(self.write(&layout));
        }
        let refusal = || {
            line.error(
                value,
                format!("{} cannot be written at {}", quoted(value), board.name(spot)),
            )
        };
        let values = self.values(face, spot, value).ok_or_else(refusal)?;
        Ok(self.with_clue(face.item, spot, &values, budget)?.ok_or_else(refusal)?)
    }

    fn after_command(&self, command: Command) -> String {
        let old = self.instance.board();
        let size = command.resize(old.size());
        let new = Board::new(size.0, size.1);
        let moved = |spot: Spot| match old.kind(spot) {
            _ if command == Command::Clear => None,
            kind if kind.inward().is_some() => new.all(kind).nth(spot - old.all(kind).start),
            kind => new.at(kind, old.point(spot)),
        };
        let clues = self.layout.clues.iter();
        let clues =
            clues.filter_map(|(&(layer, spot), it)| Some(((layer, moved(spot)?), it.clone())));
        // A new cell joins the region beside it.
        let region = |cell: Cell| {
            let nearest = Cell::new(cell.row.min(old.height() - 1), cell.col.min(old.width() - 1));
            let region = *self.layout.regions.get(old.number(nearest))?;
            Some(if command == Command::Clear { 0 } else { region })
        };
        let regions = new.cells().filter_map(region).collect();
        self.with_regions(Layout { size, regions, clues: clues.collect() })
    }

    fn into_scene(self: Box<Self>, budget: &Budget) -> Result<Scene> {
        drawing::scene(&self.instance, &self.instance.start, drawing::Occasion::Shown, budget)
    }
}
