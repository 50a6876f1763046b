//! Characters in rows and columns, for a terminal. Colour only ever repeats what they say.

use std::collections::HashSet;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::axes::ScreenAxes;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ink {
    #[default]
    Plain,
    Faint,
    Strong,
    Blue,
    Gold,
    Green,
    Red,
    /// Something is wrong here.
    Alert,
}

impl Ink {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Blue => AnsiColor::Cyan.on_default(),
            Self::Gold => AnsiColor::Yellow.on_default(),
            Self::Green => AnsiColor::Green.on_default(),
            Self::Red => AnsiColor::Red.on_default(),
            Self::Alert => AnsiColor::Red.on_default().bold(),
        }
    }
}

/// What starts in a column: a character with its accents, or nothing behind a wide one.
#[derive(Clone)]
struct Slot {
    text: String,
    ink: Ink,
}

impl Slot {
    fn blank() -> Self {
        Self { text: " ".into(), ink: Ink::Plain }
    }
}

#[derive(Default)]
pub(crate) struct Screen {
    rows: Vec<Vec<Slot>>,
    /// Places, each with its row and its columns. The column after them is free for a mark.
    spots: Vec<(String, usize, Range<usize>)>,
    /// Its board, while that has no numbers.
    pub(super) axes: Option<ScreenAxes>,
}

impl Screen {
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Writes over what is there, and gives the columns taken.
    pub fn put(&mut self, row: usize, start: usize, text: &str, ink: Ink) -> Range<usize> {
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let line = &mut self.rows[row];
        let mut end = start;
        let mut last = start;
        for symbol in text.chars().map(|it| if it.is_control() { ' ' } else { it }) {
            let width = symbol.width().unwrap_or(0).max(usize::from(end == start));
            line.resize(line.len().max(end + width), Slot::blank());
            if width > 0 {
                line[end..end + width].fill(Slot { text: String::new(), ink });
                last = end;
            }
            line[last].text.push(symbol);
            end += width;
        }
        start..end
    }

    /// Writes text that shows a place.
    pub fn tagged(
        &mut self,
        place: impl ToString,
        row: usize,
        start: usize,
        text: &str,
        ink: Ink,
    ) -> Range<usize> {
        let columns = self.put(row, start, text, ink);
        self.spots.push((place.to_string(), row, columns.clone()));
        columns
    }

    pub(super) fn line_spot(&mut self, place: &str, row: usize) {
        self.spots.push((place.to_owned(), row, 0..self.rows[row].len() + 1));
    }

    /// Adds lines at the bottom.
    pub fn paragraph(&mut self, text: &str, ink: Ink, room: usize) {
        let mut row = self.height();
        let mut used = 0;
        self.put(row, 0, "", ink);
        for word in text.split_whitespace() {
            if used > 0 && used + word.width() > room {
                row += 1;
                used = 0;
            }
            used = self.put(row, used, word, ink).end + 1;
        }
    }

    pub(super) fn insert(&mut self, other: &Self, top: usize, left: usize) {
        for (row, line) in other.rows.iter().enumerate() {
            self.put(top + row, 0, "", Ink::Plain);
            self.rows[top + row].resize(left, Slot::blank());
            self.rows[top + row].extend_from_slice(line);
        }
    }

    /// Moves the first `indented` rows to the right, and all of them down.
    pub(super) fn shift(&mut self, indented: usize, down: usize, right: usize) {
        for line in &mut self.rows[..indented] {
            line.splice(..0, vec![Slot::blank(); right]);
        }
        self.rows.splice(..0, vec![vec![]; down]);
        for (_, row, columns) in &mut self.spots {
            if *row < indented {
                *columns = columns.start + right..columns.end + right;
            }
            *row += down;
        }
    }

    pub(super) fn mark(&mut self, places: &HashSet<&str>) {
        for (place, row, columns) in std::mem::take(&mut self.spots) {
            if places.contains(place.as_str()) {
                self.put(row, columns.end, "!", Ink::Alert);
                for slot in &mut self.rows[row][columns] {
                    slot.ink = Ink::Alert;
                }
            }
        }
    }

    pub(super) fn write(&self, has_colour: bool) -> String {
        let line = |slots: &Vec<Slot>| {
            let end = slots.iter().rposition(|slot| slot.text != " ").map_or(0, |last| last + 1);
            let run = |run: &[Slot]| {
                let text = run.iter().map(|slot| &*slot.text).collect::<String>();
                let style = run[0].ink.style();
                if has_colour { format!("{style}{text}{style:#}") } else { text }
            };
            slots[..end].chunk_by(|a, b| a.ink == b.ink).map(run).collect::<String>()
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }
}
