//! Writes a logic grid's answer as a table, and reads tables as people write them.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::json::{self, Keyed};
use super::names::{Category, Item, MAX_NAME, MAX_SIZE, Names};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::text::answer::{Entry, entries};
use crate::text::term::{Form, Term};
use crate::text::{Text, offset};
use crate::wording::counted;

/// What may stand between cells, in the order of preference.
const SEPARATORS: [char; 5] = ['|', '\t', ',', ';', ' '];

/// The most pieces that a line is cut into; a line with more is no row.
const MAX_PIECES: usize = 50 * MAX_SIZE;

const HINT: &str = "write a row for each group of items, with | or commas between its cells";

const TOO_WIDE: &str = "the table has more columns than the puzzle has categories";

fn widths(names: &Names) -> Vec<usize> {
    let width =
        |it: &Category| it.items.iter().map(|item| item.width()).fold(it.name.width(), usize::max);
    names.categories.iter().map(width).collect()
}

pub(super) fn write(names: &Names, rows: &[Vec<Item>]) -> String {
    let header = names.categories.iter().map(|category| category.name.as_str()).collect();
    let body = rows.iter().map(|row| row.iter().map(|&item| names.name(item)).collect());
    let lines: Vec<Vec<&str>> = std::iter::once(header).chain(body).collect();
    let widths = widths(names);
    let padded =
        |(cell, width): (&&str, &usize)| format!("{cell}{}", " ".repeat(width - cell.width()));
    let line = |cells: &Vec<&str>| {
        cells.iter().zip(&widths).map(padded).collect::<Vec<_>>().join(" | ").trim_end().to_owned()
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Cells as they were written, which need not name items.
pub(super) struct Table<'a> {
    /// The category of each column; none twice.
    pub columns: Vec<usize>,
    pub rows: Vec<Vec<&'a str>>,
}

/// Takes rows and columns in any order, with or without a header, and with categories across or
/// down. Lines that are mostly not names are prose, and are passed over.
pub(super) fn read<'a>(names: &'a Names, text: Text<'a>, budget: &Budget) -> Result<Table<'a>> {
    let reader = Reader { names, budget };
    if let Some(rows) = own_rows(names, text) {
        return Ok(Table { columns: (0..names.categories.len()).collect(), rows });
    }
    if let Some(keyed) = json::last_table(text, budget)? {
        return reader.keyed(text, &keyed);
    }
    if let Some(table) = reader.nested_lists(text) {
        return Ok(table);
    }
    let mut lines = vec![];
    let mut most_known = 0;
    for separator in SEPARATORS.into_iter().filter(|&it| it == '|' || text.as_str().contains(it)) {
        let split = reader.lines(text, separator)?;
        let known = split.iter().flatten().filter(|cell| reader.knows(cell)).count();
        if known > most_known {
            most_known = known;
            lines = split;
        }
        if known >= names.categories.len() * (names.size() + 1) {
            break;
        }
    }
    let Some(width) = lines.last().map(Vec::len) else {
        return Err(text.fault("there is no table of this puzzle's items here").hint(HINT).into());
    };
    if let Some(odd) = lines.iter().find(|line| line.len() != width) {
        let message =
            format!("this row has {}, but the last has {width}", counted(odd.len(), "cell"));
        return Err(text.error(odd[0], message).hint(HINT).into());
    }
    let is_category = |cell: &&str| names.category_called(cell).is_some();
    if !lines[0].iter().all(is_category) && lines.iter().all(|line| is_category(&line[0])) {
        lines = (0..width).map(|i| lines.iter().map(|line| line[i]).collect()).collect();
    }
    if let Some(extra) = lines[0].get(names.categories.len()) {
        return Err(text.error(extra, TOO_WIDE).hint(HINT).into());
    }
    let is_item = |cell: &&str| !names.items_called(cell).is_empty();
    let has_header = lines[0].iter().any(is_category)
        && (lines.len() > names.size() || !lines[0].iter().any(is_item));
    let label = |cell: &str| reader.label_before(text, cell);
    let header = if has_header {
        lines.remove(0)
    } else {
        let name = |category: usize| names.categories[category].name.as_str();
        lines[0].iter().map(|cell| label(cell).map_or("", name)).collect()
    };
    let columns = reader.columns(&header, &lines);
    for row in &mut lines {
        put_under_labels(row, &columns, label);
    }
    Ok(Table { columns, rows: lines })
}

/// Moves each cell that names its category into that category's column.
fn put_under_labels(row: &mut [&str], columns: &[usize], label: impl Fn(&str) -> Option<usize>) {
    let mut labels: Vec<Option<usize>> = row.iter().map(|cell| label(cell)).collect();
    for (column, &category) in columns.iter().enumerate() {
        if labels[column] != Some(category)
            && let Some(found) = labels.iter().position(|&it| it == Some(category))
        {
            row.swap(column, found);
            labels.swap(column, found);
        }
    }
}

/// The rows of a table that is laid out just as [`write()`] does it. Its columns' widths say where each
/// name ends, even one that looks like a separator.
fn own_rows<'a>(names: &Names, text: Text<'a>) -> Option<Vec<Vec<&'a str>>> {
    let mut lines = text.lines().filter(|line| !line.is_empty());
    let widths = widths(names);
    let row = |mut rest: &'a str, is_header: bool| {
        let mut cells = vec![];
        for (at, (category, width)) in names.categories.iter().zip(&widths).enumerate() {
            let after = |name: &String| match rest.strip_prefix(name.as_str())? {
                tail if at + 1 == widths.len() => tail.is_empty().then_some(tail),
                tail => (0..width - name.width())
                    .try_fold(tail, |it, _| it.strip_prefix(' '))?
                    .strip_prefix(" | "),
            };
            let choices =
                if is_header { std::slice::from_ref(&category.name) } else { &category.items };
            let (name, tail) = choices.iter().find_map(|name| Some((name, after(name)?)))?;
            cells.push(&rest[..name.len()]);
            rest = tail;
        }
        Some(cells)
    };
    row(lines.next()?, true)?;
    let rows: Vec<_> =
        lines.take(names.size() + 1).map(|line| row(line, false)).collect::<Option<_>>()?;
    (rows.len() == names.size()).then_some(rows)
}

/// Finds a column's category among those that no column has yet.
type Choose<'c> = &'c dyn Fn(usize, &[usize]) -> Option<usize>;

struct Reader<'n, 'b> {
    names: &'n Names,
    budget: &'b Budget,
}

impl<'n> Reader<'n, '_> {
    /// A table whose keys say which category each cell is of.
    fn keyed(&self, text: Text<'n>, Keyed { keys, rows }: &Keyed) -> Result<Table<'n>> {
        let whole = text.as_str();
        let written = |cell: &String| match self.names.items_called(self.bare(cell)) {
            [item, ..] => self.names.name(*item),
            [] => whole.find(cell).map_or("?", |at| &whole[at..at + cell.len()]),
        };
        // A row's own key may just repeat one of its cells, or count the rows.
        let spare = usize::from(keys[0].is_empty() && keys.len() > self.names.categories.len());
        if keys.len() - spare > self.names.categories.len() {
            return Err(text.fault(TOO_WIDE).hint(HINT).into());
        }
        let mut cells = vec![];
        for row in rows {
            self.budget.spend(whole.len() / 64)?;
            cells.push(row[spare..].iter().map(written).collect());
        }
        let header: Vec<&str> = keys[spare..].iter().map(String::as_str).collect();
        Ok(self.with_first_column(self.columns(&header, &cells), cells))
    }

    /// Rows as Prolog prints them: `[[ann,cat],[bo,dog]]` or `[house(ann,cat),house(bo,dog)]`.
    fn nested_lists(&self, text: Text<'n>) -> Option<Table<'n>> {
        let list =
            Term::read(Some(text).filter(|it| it.as_str().trim_start().starts_with('['))?).ok()?;
        let cells = |row: &Term<'n>| match &row.form {
            Form::List(cells, None) | Form::Call(_, cells) => {
                Some(cells.iter().map(Term::word).collect())
            }
            _ => None,
        };
        let rows: Vec<Vec<&str>> = list.items()?.iter().map(cells).collect::<Option<_>>()?;
        let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
        let has_items = rows.iter().flatten().all(|cell| !self.names.items_called(cell).is_empty());
        let fits = has_items && (1..=self.names.categories.len()).contains(&width);
        fits.then(|| self.with_first_column(self.columns(&[], &rows), rows))
    }

    /// A list of rows need not name the first category's items, which its order gives.
    fn with_first_column(&self, mut columns: Vec<usize>, mut rows: Vec<Vec<&'n str>>) -> Table<'n> {
        if !columns.contains(&0) && rows.len() == self.names.size() {
            columns.push(0);
            let first = &self.names.categories[0];
            for (row, item) in rows.iter_mut().zip(&first.items) {
                row.push(item);
            }
        }
        Table { columns, rows }
    }

    fn knows(&self, name: &str) -> bool {
        !self.names.items_called(name).is_empty() || self.names.category_called(name).is_some()
    }

    /// The lines that are rows of the table, cut at `separator`.
    fn lines<'a>(&self, text: Text<'a>, separator: char) -> Result<Vec<Vec<&'a str>>> {
        let width = self.names.categories.len();
        let mut lines = vec![];
        // A name may look like a list marker, so a line that is whole without help is left alone.
        for (line, Entry { number, text: rest }) in text.lines().zip(entries(text)) {
            let mut cells = self.cells(line, separator)?;
            if rest.len() < line.len() && !cells.iter().all(|cell| self.knows(cell)) {
                cells = self.cells(rest, separator)?;
                // In `2. Bo, dog` the list's number may be the row's first item.
                if let Some(number) = number.filter(|it| cells.len() + 1 == width && self.knows(it))
                {
                    cells.insert(0, number);
                }
            }
            let known = cells.iter().filter(|cell| self.knows(cell)).count();
            let is_row = match cells.len() {
                1 => width == 1 && known == 1,
                count if count == width && separator == '|' && !lines.is_empty() => {
                    line.contains(char::is_alphanumeric)
                }
                count if count == width && separator != ' ' => known > 0,
                count => 2 * known > count,
            };
            if is_row && lines.len() <= 2 * MAX_SIZE {
                lines.push(cells);
            }
        }
        Ok(lines)
    }

    /// Cuts a line at each separator that is not inside a name.
    fn cells<'a>(&self, line: &'a str, separator: char) -> Result<Vec<&'a str>> {
        self.budget.spend(1 + line.len().min(MAX_PIECES))?;
        let pieces = line.split(separator).map(str::trim).filter(|piece| !piece.is_empty());
        let pieces: Vec<&str> = pieces.take(MAX_PIECES).collect();
        let apart: Vec<&str> = pieces.iter().map(|piece| self.bare(piece)).collect();
        if apart.len() == self.names.categories.len() && apart.iter().all(|cell| self.knows(cell)) {
            return Ok(apart);
        }
        let mut cells = vec![];
        let mut at = 0;
        while at < pieces.len() {
            let start = offset(line, pieces[at]);
            let joined =
                |last: usize| &line[start..offset(line, pieces[last]) + pieces[last].len()];
            let lasts = (at + 1..pieces.len())
                .take_while(|&it| joined(it).len() <= 2 * self.names.longest + 8);
            let last =
                lasts.filter(|&last| self.knows(self.bare(joined(last)))).last().unwrap_or(at);
            self.budget.spend(self.names.longest)?;
            cells.push(self.bare(joined(last)));
            at = last + 1;
        }
        Ok(cells)
    }

    /// A cell without the emphasis, quotes, full stop or category that is not part of its name.
    fn bare<'a>(&self, cell: &'a str) -> &'a str {
        let plain = |text: &'a str| {
            text.trim_matches(|it: char| it.is_whitespace() || "*`\"“”".contains(it))
        };
        let unstopped = cell.strip_suffix(['.', ':']).unwrap_or(cell);
        let qualified =
            cell.split_once(':').or(cell.rsplit_once(' ')).filter(|(category, name)| {
                let category = self.names.category_called(plain(category));
                category.is_some_and(|category| self.names.item_in(category, plain(name)).is_some())
            });
        let guesses = [
            cell,
            plain(cell),
            unstopped,
            plain(unstopped),
            qualified.map_or(cell, |(_, name)| plain(name)),
        ];
        guesses.into_iter().find(|guess| self.knows(guess)).unwrap_or(cell)
    }

    /// The category that is written just before a cell of the text, as in `pet: cat`.
    fn label_before(&self, text: Text<'_>, cell: &str) -> Option<usize> {
        let whole = text.as_str();
        let before = whole[..offset(whole, cell)].trim_end_matches([' ', ':', '*', '"', '`']);
        let label = before.rsplit(['|', '\t', ',', ';', ':', '\n', '\r']).next()?;
        let category = self.names.category_called(label.trim_matches([' ', '-', '*', '"', '`']))?;
        self.names.item_in(category, cell).map(|_| category)
    }

    /// Each column's category: the one that heads it, or else the one that has most of its cells.
    fn columns(&self, header: &[&str], rows: &[Vec<&str>]) -> Vec<usize> {
        let names = self.names;
        let mut columns = vec![None; rows.first().map_or(header.len(), Vec::len)];
        let named = |column: usize, unused: &[usize]| {
            names.category_called(header.get(column)?).filter(|it| unused.contains(it))
        };
        let nearly_named = |column: usize, unused: &[usize]| {
            let heading = header.get(column)?;
            let is_like =
                |category: &&usize| is_described_by(&names.categories[**category].name, heading);
            unused.iter().filter(is_like).exactly_one().ok().copied()
        };
        let fitting = |column: usize, unused: &[usize]| {
            let items = rows.iter().flat_map(|row| names.items_called(row[column]));
            let fit = items.counts_by(|item| item.category);
            unused.iter().rev().max_by_key(|&category| fit.get(category)).copied()
        };
        let mut unused: Vec<usize> = (0..names.categories.len()).collect();
        let ways: [Choose<'_>; 3] = [&named, &nearly_named, &fitting];
        for choose in ways {
            for (column, category) in
                columns.iter_mut().enumerate().filter(|(_, category)| category.is_none())
            {
                *category = choose(column, &unused);
                unused.retain(|&it| Some(it) != *category);
            }
        }
        columns.into_iter().flatten().collect()
    }
}

/// Whether each word of a heading is in a category's name, as `Children` is in `child` and `HairColor`
/// in `hair color`.
fn is_described_by(name: &str, heading: &str) -> bool {
    let is_like =
        |a: &str, b: &str| a.len().min(b.len()) >= 3 && (a.starts_with(b) || b.starts_with(a));
    let name = words(name);
    let heading = words(heading);
    !heading.is_empty() && heading.iter().all(|word| name.iter().any(|it| is_like(it, word)))
}

/// The words of `hair color`, `hair_color` or `HairColor`, in lower case.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().take(MAX_NAME).collect();
    let runs = letters.split(|it| !it.is_alphabetic());
    let words = runs.flat_map(|run| run.chunk_by(|a, b| !(a.is_lowercase() && b.is_uppercase())));
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}
