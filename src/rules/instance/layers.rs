//! The variables that are tied to a rule file's text grid, and their symbols.

use std::borrow::Cow;

use hashbrown::HashMap;
use itertools::Itertools;

use super::{Instance, Shape};
use crate::budget::Budget;
use crate::grid::{Cell, Grid};
use crate::ordered::IndexMap;
use crate::protocol::{Error, Result};
use crate::rules::notation::page::{BLANKS, Page};
use crate::rules::syntax::{Program, Role};
use crate::rules::value::{Domain, Sort};
use crate::wording::{listed, quoted};

/// A function of symbols that works each short one out just once, since a grid has few and repeats them.
fn remembering<T: Copy>(meaning: impl Fn(&str) -> T) -> impl FnMut(&str) -> T {
    let mut last: [Option<([u8; 2], T)>; 32] = [None; 32];
    move |symbol| {
        let key = match *symbol.as_bytes() {
            [only] => [u8::MAX, only],
            [first, second] => [first, second],
            _ => return meaning(symbol),
        };
        let place = &mut last[(10 * usize::from(key[0]) + usize::from(key[1])) % 32];
        if let Some((known, result)) = *place
            && known == key
        {
            return result;
        }
        let result = meaning(symbol);
        *place = Some((key, result));
        result
    }
}

#[derive(Clone)]
pub(in crate::rules) struct Layer {
    pub item: usize,
    pub cells: Domain,
    pub values: Domain,
    /// Whether its legend is letters that stand for numbers.
    pub is_lettered: bool,
    /// What a cell has if it has no symbol of this layer. For a `find`, that leaves it open.
    default: Option<i64>,
    legend: IndexMap<String, i64>,
    in_lower_case: HashMap<String, i64>,
    /// The first symbol that the legend has for each value.
    symbol_of: HashMap<i64, String>,
}

/// From the bottom up.
#[derive(Clone, Default)]
pub(in crate::rules) struct Layers(pub Vec<Layer>);

/// What a layer shows at a cell.
pub(in crate::rules) struct Showing<'a> {
    pub layer: &'a Layer,
    pub value: i64,
    pub symbol: String,
}

impl Layer {
    pub fn new(item: usize, role: Role, shape: &Shape, legend: Vec<(String, i64)>) -> Self {
        // Of two entries that clash, the first is put in last.
        let last_first = || legend.iter().rev();
        Self {
            item,
            cells: shape.indices[0].clone(),
            values: shape.values.clone(),
            is_lettered: false,
            default: (role != Role::Find).then(|| shape.values.get(0)),
            in_lower_case: last_first()
                .map(|(it, value)| (it.to_ascii_lowercase(), *value))
                .collect(),
            symbol_of: last_first().map(|(it, value)| (*value, it.clone())).collect(),
            legend: legend.into_iter().collect(),
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.legend.keys().map(String::as_str)
    }

    fn number(&self, symbol: &str) -> Option<i64> {
        let is_value =
            |&it: &i64| self.values.sort == Sort::Number && self.values.place(it).is_some();
        symbol.parse().ok().filter(is_value)
    }

    /// The value that this layer writes with a symbol. A short row is filled with spaces.
    fn own(&self, symbol: &str) -> Option<i64> {
        let symbol = if symbol.is_empty() || symbol == "\u{a0}" { " " } else { symbol };
        let number = || self.number(symbol).filter(|it| !self.symbol_of.contains_key(it));
        self.legend.get(symbol).copied().or_else(number)
    }

    /// The value that a symbol may also mean: in another case, or as a number that has a symbol.
    fn alias(&self, symbol: &str) -> Option<i64> {
        let has_letters = symbol.bytes().any(|it| it.is_ascii_alphabetic());
        let lowered =
            if has_letters { Cow::Owned(symbol.to_ascii_lowercase()) } else { symbol.into() };
        self.in_lower_case.get(&*lowered).copied().or_else(|| self.number(symbol))
    }

    pub fn symbol(&self, value: i64) -> Option<String> {
        let listed = self.symbol_of.get(&value).cloned();
        listed.or_else(|| (self.values.sort == Sort::Number).then(|| value.to_string()))
    }

    /// Whether a value's symbol only says that the layer has nothing here.
    pub fn is_backdrop(&self, value: i64) -> bool {
        let is_blank = |symbol: &String| [".", " ", "-", "_"].contains(&symbol.as_str());
        self.default == Some(value) && self.symbol_of.get(&value).is_some_and(is_blank)
    }

    /// The value that has no symbol, if there is just one.
    pub fn unwritten(&self) -> Option<i64> {
        if self.values.sort == Sort::Number {
            return None;
        }
        // Of so many values, two at least have no symbol, so there is no need to look further.
        let values = self.values.values().take(self.legend.len() + 2);
        values.filter(|&it| self.symbol(it).is_none()).exactly_one().ok()
    }
}

impl Layers {
    pub fn push(&mut self, layer: Layer) {
        self.0.push(layer);
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Layer> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A variable's layer, if it has one.
    pub fn of(&self, item: usize) -> Option<&Layer> {
        self.iter().find(|layer| layer.item == item)
    }

    /// Puts the layers in the order of the `grid` declarations.
    pub fn sort(&mut self, program: &Program) {
        self.0.sort_by_key(|layer| {
            program.layers.iter().position(|it| it.variable.item() == Some(layer.item))
        });
    }

    /// What a symbol says of a layer. It is an alias only if no layer has it for its own.
    pub fn value(&self, layer: &Layer, symbol: &str) -> Option<i64> {
        if let Some(value) = layer.own(symbol) {
            return Some(value);
        }
        let alias = layer.alias(symbol)?;
        let is_owned = self.iter().any(|it| it.own(symbol).is_some());
        (!is_owned).then_some(alias)
    }

    pub fn knows(&self, symbol: &str) -> bool {
        BLANKS.contains(&symbol)
            || self.iter().any(|it| it.own(symbol).or(it.alias(symbol)).is_some())
    }

    /// Fails if two layers have a symbol that could mean either. One may well mean both, as `*` does a
    /// box on a goal, if each layer has some other way to give its value.
    pub fn check_apart(&self, program: &Program, budget: &Budget) -> Result<()> {
        for (lower, upper) in self.iter().tuple_combinations() {
            let listed = lower.symbols().chain(upper.symbols()).map(String::from);
            let numbers = common_numbers(lower, upper).map(|number| number.to_string());
            for symbol in listed.chain(numbers) {
                budget.look()?;
                let Some(below) = lower.own(&symbol) else { continue };
                let Some(above) = upper.own(&symbol) else { continue };
                if !self.has_other_way(lower, below) || !self.has_other_way(upper, above) {
                    return Err(ambiguity(program, lower, upper, &symbol).into());
                }
            }
        }
        Ok(())
    }

    /// Whether a layer has a value by default, or by a symbol that is its alone.
    fn has_other_way(&self, layer: &Layer, value: i64) -> bool {
        let is_its_alone =
            |symbol: &str| self.iter().filter(|it| it.own(symbol).is_some()).count() == 1;
        layer.default == Some(value)
            || layer.legend.iter().any(|(symbol, &it)| it == value && is_its_alone(symbol))
    }

    /// What a page says of a variable, in index order.
    pub fn values(&self, item: usize, page: &Page<'_>) -> Vec<Option<i64>> {
        let layers = self.iter().filter(|it| it.item == item);
        layers.map(|layer| self.values_in(layer, &page.cells)).concat()
    }

    /// What some symbols say of a layer, in index order.
    pub fn values_in(&self, layer: &Layer, symbols: &Grid<impl AsRef<str>>) -> Vec<Option<i64>> {
        let mut value = remembering(|symbol| self.value(layer, symbol));
        layer.cells.values().map(|cell| value(symbols.values()[cell as usize].as_ref())).collect()
    }

    pub fn check_symbols(&self, page: &Page<'_>) -> Result<()> {
        let mut knows = remembering(|symbol| self.knows(symbol));
        let Some(cell) = page.cells.cells().find(|&cell| !knows(page.cells[cell])) else {
            return Ok(());
        };
        let hint = format!(
            "a cell is {}; put spaces between all the cells of a row, or none",
            self.choices()
        );
        let message = format!("{} is not a cell", quoted(page.cells[cell]));
        Err(page.error(cell, message).hint(hint).into())
    }

    /// What a cell may have, in words.
    fn choices(&self) -> String {
        let mut choices = vec![];
        for Layer { values, .. } in self.iter().filter(|it| it.values.sort == Sort::Number) {
            choices.push(format!("a number from {} to {}", values.low, values.high));
        }
        if self.iter().any(|it| it.values.sort == Sort::Label) {
            choices.push("a number or a letter".into());
        }
        let with_legends = self.iter().filter(|it| it.values.sort != Sort::Label);
        choices.extend(with_legends.flat_map(Layer::symbols).map(quoted));
        choices.push("`.`".into());
        listed(choices.into_iter().unique(), "or")
    }
}

/// Some numbers, among which are all that both layers can have.
fn common_numbers<'a>(a: &'a Layer, b: &'a Layer) -> Box<dyn Iterator<Item = i64> + 'a> {
    if a.values.sort != Sort::Number || b.values.sort != Sort::Number {
        return Box::new(std::iter::empty());
    }
    match [a, b].into_iter().find(|layer| layer.values.listed_len() > 0) {
        Some(listed) => Box::new(listed.values.values()),
        None => Box::new(a.values.low.max(b.values.low)..=a.values.high.min(b.values.high)),
    }
}

/// The error for a symbol that could mean either of two layers.
fn ambiguity(program: &Program, lower: &Layer, upper: &Layer, symbol: &str) -> Error {
    let lower_name = program.name(lower.item);
    let upper_name = program.name(upper.item);
    let symbol = quoted(symbol);
    let message = format!(
        "`{lower_name}` and `{upper_name}` are both written {symbol}, so a grid could mean either"
    );
    let hint = format!("give one symbols of its own, as in `grid {upper_name}: \"a\" 1, \"b\" 2`");
    let declaration = program.layers.iter().find(|it| it.variable.item() == Some(upper.item));
    let span = declaration.map_or(program.items[upper.item].name, |it| it.variable.span);
    program.error(span, message).hint(hint)
}

impl Instance {
    /// The layers that have a symbol at a cell, from the top down. A backdrop hides nothing, so it comes last.
    pub fn shown_at<'a>(
        &'a self,
        cell: Cell,
        slots: &'a [Option<i64>],
    ) -> impl Iterator<Item = Showing<'a>> {
        let number = self.board.as_ref().map_or(0, |it| it.number(cell));
        let values = self.values_at(number, slots);
        let fronts = values.clone().filter(|&(layer, value)| !layer.is_backdrop(value));
        let backdrops = values.filter(|&(layer, value)| layer.is_backdrop(value));
        fronts.chain(backdrops).filter_map(|(layer, value)| {
            Some(Showing { layer, value, symbol: layer.symbol(value)? })
        })
    }

    /// The layers that have a value at a cell, from the top down.
    fn values_at<'a>(
        &'a self,
        cell: usize,
        slots: &'a [Option<i64>],
    ) -> impl Iterator<Item = (&'a Layer, i64)> + Clone {
        self.layers.iter().rev().filter_map(move |layer| {
            let place = layer.cells.place(cell as i64)?;
            Some((layer, self.element(layer.item, place, slots)?))
        })
    }

    /// Each cell's topmost symbol, if there is a grid.
    pub fn symbols(&self, slots: &[Option<i64>]) -> Option<Grid<String>> {
        if self.layers.is_empty() {
            return None;
        }
        let board = self.board.as_ref()?;
        let top = |cell: usize| {
            let mut backdrop = None;
            for (layer, value) in self.values_at(cell, slots) {
                if layer.is_backdrop(value) {
                    backdrop = backdrop.or_else(|| layer.symbol(value));
                } else if let Some(symbol) = layer.symbol(value) {
                    return symbol;
                }
            }
            backdrop.unwrap_or_else(|| ".".into())
        };
        Some(Grid::new(board.width(), (0..board.values().len()).map(top).collect()))
    }
}
