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
use crate::protocol::{Error, Gesture, NEW_REGION, Result, Source, Stop, Stroke, Tool};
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

/// A value of a layer that goes by a name, with the key that writes it.
struct NamedValue {
    values: Values,
    name: String,
    key: String,
}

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

    fn named_values(&self, face: &Face) -> Vec<NamedValue> {
        if self.program().is_mark(face.item) {
            let name = self.program().name(face.item).replace('_', " ");
            let key = face.symbol(1).unwrap_or_default().into();
            return vec![NamedValue { values: vec![], name, key }];
        }
        let domain = &self.instance.declared(face.item).values;
        let with_symbols = face.legend.iter().filter(|(symbol, _)| symbol != ".");
        let mut named = vec![];
        for value in with_symbols.map(|&(_, value)| value).unique() {
            if domain.place(value).is_some() {
                let (name, key) = play::name_and_key(&self.instance, face.item, value);
                named.push(NamedValue { values: vec![Some(value)], name, key });
            }
        }
        if face.has_numbers && self.program().is_clue(face.item) {
            named.push(NamedValue { values: vec![None], name: HIDDEN.into(), key: HIDDEN.into() });
        }
        named
    }

    fn tool(&self, face: &Face) -> Tool {
        let board = self.instance.board();
        let gesture = if face.look == Look::Tube {
            Gesture::Region
        } else if self.program().is_list(face.item) {
            Gesture::WriteList
        } else {
            play::gesture(&self.instance, face.item)
        };
        let mut tool = Tool::new(self.program().name(face.item), gesture);
        tool.places = self.spots(face).iter().map(|&spot| board.place(spot).to_string()).collect();
        let named = self.named_values(face);
        for NamedValue { name, key, .. } in &named {
            tool.offer(name, key);
        }
        if face.has_numbers {
            let domain = &self.instance.declared(face.item).values;
            tool.offer_number(domain.low + i64::from(face.blank == Some(domain.low)));
            tool.offer_number(domain.high);
        }
        let number = |value: &Option<i64>| value.map_or(HIDDEN.into(), |it| it.to_string());
        for (spot, values) in self.layout.of_layer(face.item) {
            let held = match named.iter().find(|it| it.values == *values) {
                Some(named) => named.name.clone(),
                None if values.is_empty() => "0".into(),
                None => values.iter().map(number).join(" "),
            };
            tool.held.insert(board.place(spot).to_string(), held);
        }
        tool
    }

    /// What a tool's value stands for. In a cell, each digit of a list is an item.
    fn values(&self, face: &Face, spot: Spot, text: &str) -> Option<Values> {
        if let Some(named) = self.named_values(face).into_iter().find(|it| it.name == text) {
            return Some(named.values);
        }
        if face.look == Look::Tube {
            return self.tube_piece(face, spot, text);
        }
        if !face.has_numbers {
            return None;
        }
        let is_in_margin = self.instance.board().kind(spot).inward().is_some();
        let words = if !self.program().is_list(face.item) {
            vec![text]
        } else if text == "0" {
            vec![]
        } else if is_in_margin {
            text.split_whitespace().collect()
        } else {
            text.matches(|character| character != ' ').collect()
        };
        let number =
            |word: &str| if word == HIDDEN { Some(None) } else { word.parse().ok().map(Some) };
        words.into_iter().map(number).collect()
    }

    /// A tube starts with its bulb, and each later cell points back to the one that it joins.
    fn tube_piece(&self, face: &Face, cell: Spot, joined: &str) -> Option<Values> {
        let board = self.instance.board();
        let symbol = if joined == NEW_REGION {
            "o"
        } else {
            let joined = board.named(joined)?;
            let leads_there = |&way: &_| board.toward(cell, way, 2, SpotKind::Cell) == Some(joined);
            ["↑", "↓", "←", "→"][WAYS.iter().position(leads_there)?]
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
        for other in self.layout.spots_of(layer).filter(|&other| other != spot) {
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
                layout.clear_spot(spot);
                read_back(&mut layout).map_err(Stop::in_action)
            }
            outcome => outcome,
        }
    }

    /// The puzzle with a token, as its text has them, in place of all that is at a spot.
    fn with_token(&self, spot: Spot, token: &str, line: Text<'_>) -> Result<String> {
        let kind = self.instance.board().kind(spot);
        let notation = Notation::new(self.program(), kind);
        let said = if token.is_empty() {
            vec![]
        } else if kind.inward().is_some() {
            margins::meaning(&notation, line, token)?
        } else {
            notation.read(line, token)?
        };
        let mut layout = self.layout.clone();
        layout.clear_spot(spot);
        layout.clues.extend(said.into_iter().map(|(face, values)| ((face.item, spot), values)));
        Ok(self.write(&layout))
    }

    /// The puzzle with a cell, which the setter calls `place`, in a new region or in that of another cell.
    fn with_cell_in_region(
        &self,
        cell: Spot,
        place: &str,
        joined: &str,
        line: Text<'_>,
    ) -> Result<String> {
        let regions = &self.layout.regions;
        if cell >= regions.len() {
            return Err(no_place(line, place).into());
        }
        let region = if joined == NEW_REGION {
            self.layout.region_count()
        } else {
            let other = self.instance.board().named(joined);
            *other.and_then(|other| regions.get(other)).ok_or_else(|| no_place(line, joined))?
        };
        let mut layout = self.layout.clone();
        layout.regions[cell] = region;
        Ok(self.with_regions(layout))
    }

    /// Gives each piece of a region a number of its own, and leaves each region one clue of a layer.
    fn with_regions(&self, mut layout: Layout) -> String {
        layout.part_regions();
        let mut clued = HashSet::new();
        let of_regions = self.faces().into_iter().filter(|face| face.spots.has(SpotKind::Region));
        for face in of_regions {
            for spot in layout.spots_of(face.item).collect_vec() {
                let region = layout.regions.get(spot).copied();
                if region.is_some_and(|region| !clued.insert((face.item, region))) {
                    self.erase(&mut layout, face.item, spot);
                }
            }
        }
        self.write(&layout)
    }
}

fn no_place(line: Text<'_>, name: &str) -> Error {
    line.error(name, format!("this cannot go at {}", quoted(name)))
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
        let spot = board.named(place).ok_or_else(|| no_place(line, place))?;
        let Some(tool) = tool else { return self.with_token(spot, value, line) };
        // The tool after those of the layers draws regions.
        let Some(&face) = self.faces().get(tool) else {
            return self.with_cell_in_region(spot, place, value, line);
        };
        if !self.spots(face).contains(&spot) {
            return Err(no_place(line, place).into());
        }
        if value.is_empty() {
            let mut layout = self.layout.clone();
            self.erase(&mut layout, face.item, spot);
            return Ok(self.write(&layout));
        }
        let refusal = || {
            let message = format!("{} cannot be written at {}", quoted(value), board.name(spot));
            line.error(value, message)
        };
        let values = self.values(face, spot, value).ok_or_else(refusal)?;
        Ok(self.with_clue(face.item, spot, &values, budget)?.ok_or_else(refusal)?)
    }

    fn after_command(&self, command: Command) -> String {
        let old = self.instance.board();
        let (height, width) = command.resize(old.size());
        let new = Board::new(height, width);
        let moved = |spot: Spot| {
            let kind = old.kind(spot);
            if command == Command::Clear {
                None
            } else if kind.inward().is_some() {
                new.all(kind).nth(spot - old.all(kind).start)
            } else {
                new.at(kind, old.point(spot))
            }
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
        self.with_regions(Layout { size: new.size(), regions, clues: clues.collect() })
    }

    fn into_scene(self: Box<Self>, budget: &Budget) -> Result<Scene> {
        drawing::scene(&self.instance, &self.instance.start, drawing::Occasion::Shown, budget)
    }
}
