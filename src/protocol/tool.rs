//! What a person draws or writes on a board with.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::grid::Cell;

/// A way to mark one layer of a board. Its actions are `NAME at PLACE = VALUE`. One with no value erases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Tool {
    /// What its actions start with.
    pub name: String,
    /// How it is used.
    pub gesture: Gesture,
    /// Where it can be used.
    pub places: Vec<String>,
    /// The values that go by a name, the most usual first.
    pub values: Vec<NamedValue>,
    /// The least and the greatest number, if it writes numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<[i64; 2]>,
    /// The value at each place that has one.
    pub held: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct NamedValue {
    /// What an action calls it.
    pub name: String,
    /// The character that stands for it, in lower case.
    pub key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gesture {
    /// Choose a value, and pick places or drag over them.
    Paint,
    /// Pick a place, and type a value.
    Write,
    /// Pick a place, and type numbers with spaces between them.
    WriteList,
    /// Pick a place, and switch values on and off. They have commas between them.
    Pencil,
    /// Drag from the middle of a cell to the next. The place lies halfway.
    CellToCell,
    /// Drag along the grid lines. The place lies halfway between two corners.
    CornerToCorner,
    /// Drag over cells. The value is `new`, or a cell whose region or tube the place joins.
    Region,
}

impl Gesture {
    /// Numbers and letters are typed, and other values are painted.
    pub fn for_values<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let is_typed = |name: &str| name.parse::<i64>().is_ok() || name.chars().count() == 1;
        if names.into_iter().any(is_typed) { Self::Write } else { Self::Paint }
    }
}

/// The value with which a region tool starts a region.
pub(crate) const NEW_REGION: &str = "new";

impl Tool {
    pub fn new(name: &str, gesture: Gesture) -> Self {
        let name = name.replace('_', " ");
        Self { name, gesture, places: vec![], values: vec![], numbers: None, held: BTreeMap::new() }
    }

    pub fn for_regions(cells: impl Iterator<Item = Cell>) -> Self {
        let places = cells.map(|cell| cell.to_string()).collect();
        Self { places, ..Self::new("regions", Gesture::Region) }
    }

    pub fn offer_number(&mut self, number: i64) {
        let [least, greatest] = self.numbers.unwrap_or([number; 2]);
        self.numbers = Some([least.min(number), greatest.max(number)]);
    }

    pub fn offer(&mut self, name: &str, key: &str) {
        if self.values.iter().all(|it| it.name != name) {
            self.values.push(NamedValue { name: name.into(), key: key.to_lowercase() });
        }
    }
}

/// One line of an action that puts a value at a place.
#[derive(Clone, Copy)]
pub(crate) struct Stroke<'a> {
    /// The number of its tool, if it names one.
    pub tool: Option<usize>,
    pub place: &'a str,
    /// Empty, to erase.
    pub value: &'a str,
}

impl<'a> Stroke<'a> {
    /// Reads `TOOL at PLACE = VALUE` or `PLACE = VALUE`.
    pub fn read(line: &'a str, tools: &[Tool]) -> Option<Self> {
        let (target, value) = match line.strip_suffix(" =") {
            Some(target) if !target.ends_with(" =") => (target, ""),
            _ => line.rsplit_once(" = ")?,
        };
        let place_after = |tool: &Tool| target.strip_prefix(&tool.name)?.strip_prefix(" at ");
        let named = tools.iter().enumerate().find_map(|(at, tool)| Some((at, place_after(tool)?)));
        Some(match named {
            Some((tool, place)) => Self { tool: Some(tool), place, value },
            None => Self { tool: None, place: target, value },
        })
    }
}
