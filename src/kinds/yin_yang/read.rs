//! Reads a Yin-Yang board from a grid, a puzz.link address or a pzprv3 file.

use itertools::Itertools;

use super::Board;
use super::Colour::{self, Black, White};
use crate::grid::Grid;
use crate::protocol::Result;
use crate::text::heading::check_title;
use crate::text::{Alphabet, Text, after, check_size, collection, end_of, symbols};
use crate::wording::{counted, quoted};

pub(super) const ALPHABET: Alphabet<Option<Colour>> = Alphabet {
    symbols: &[
        ('.', None),
        ('1', Some(Black)),
        ('0', Some(White)),
        ('b', Some(Black)),
        ('w', Some(White)),
        ('●', Some(Black)),
        ('○', Some(White)),
        ('-', None),
        ('_', None),
    ],
    legend: "write 1 for black, 0 for white and . for an open cell",
};

/// What the digits 0, 1 and 2 mean in both of puzz.link's formats.
const PZPR_CELLS: [Option<Colour>; 3] = [None, Some(White), Some(Black)];

const VARIANT: &str = "`v:` marks a variant, whose extra rules are not given";

fn is_file_header(line: &str) -> bool {
    after("pzprv3", line).is_some_and(|rest| rest.len() <= ".1".len())
}

fn addresses(text: Text<'_>) -> impl Iterator<Item = &str> {
    text.content_lines().flat_map(str::split_whitespace).filter_map(query)
}

/// Whether a text ends in a grid. An address above one is its title, and says where it came from.
fn has_grid(text: Text<'_>) -> bool {
    let last = text.content_lines().last().unwrap_or_default();
    ALPHABET.read(text.narrow(last)).is_ok()
}

/// The boards of a text: its pzprv3 files, its grids or its addresses.
pub(super) fn split(text: Text<'_>, is_picked: bool) -> Result<Vec<Text<'_>>> {
    let lines = text.content_lines();
    if lines.clone().any(is_file_header) {
        let files = lines.clone().skip_while(|line| !is_file_header(line));
        let ends = files.tuple_windows().filter(|(line, next)| {
            after("v:", line).is_none() && (is_file_header(next) || after("v:", next).is_some())
        });
        Ok(collection::cut_after(text, ends.map(|(line, _)| line).chain(lines.last())))
    } else if addresses(text).next().is_some() && !has_grid(text) {
        Ok(collection::cut_after(
            text,
            lines.filter(|it| addresses(text.narrow(it)).next().is_some()),
        ))
    } else {
        Ok(ALPHABET.split(text, is_picked))
    }
}

pub(super) fn board(text: Text<'_>) -> Result<Board> {
    let mut lines = text.content_lines();
    if lines.any(is_file_header) {
        let mut above = text.content_lines().take_while(|line| !is_file_header(line));
        if let Some(mark) = above.find(|line| after("v:", line).is_some()) {
            let hint = "if the usual rules do apply, remove this line";
            return Err(text.error(mark, VARIANT).hint(hint).into());
        }
        return pzprv3(text, lines);
    }
    let mut addresses = addresses(text);
    let Some(address) = addresses.next().filter(|_| !has_grid(text)) else {
        return Ok(ALPHABET.read(text)?.grid);
    };
    if let Some(second) = addresses.next() {
        let message = "this is a second address";
        return Err(text.error(second, message).hint("give each a line of its own").into());
    }
    text.content_lines().try_for_each(|line| check_title(text, line))?;
    match address.split_once('/') {
        Some((header, file)) if is_file_header(header) => pzprv3(text, file.split('/')),
        _ => link(text, address),
    }
}

/// What follows `p?` or `p.html?` in an address, without settings such as `type=editor&`.
fn query(word: &str) -> Option<&str> {
    let (page, query) = word.split_once('?')?;
    let page = page.rsplit('/').next()?;
    let puzzle = query.split('&').find(|part| !part.contains('=')).unwrap_or(query);
    ["p", "p.html"].iter().any(|name| page.eq_ignore_ascii_case(name)).then_some(puzzle)
}

/// Decodes `yinyang/WIDTH/HEIGHT/BODY`, in which each base-27 digit of the body holds three cells.
fn link(text: Text<'_>, query: &str) -> Result<Board> {
    const HINT: &str = "an address looks like https://puzz.link/p?yinyang/6/6/002210340i20";
    let mut parts = query.trim_end_matches('/').splitn(4, '/');
    let mut next = || parts.next().unwrap_or(end_of(query));
    check_name(text, next())?;
    let (width, height, body) = (next(), next(), next());
    if after("v:", width).is_some() {
        let hint = "if the usual rules do apply, remove `v:/` from the address";
        return Err(text.error(width, VARIANT).hint(hint).into());
    }
    let size = |part: &str, what| {
        part.parse().map_err(|_| text.error(part, format!("expected the {what} here")).hint(HINT))
    };
    let (columns, rows) = (size(width, "width")?, size(height, "height")?);
    check_size(text, width, rows, columns)?;
    let mut cells = vec![None; (rows * columns).next_multiple_of(3)];
    let mut triples = cells.chunks_mut(3);
    for (symbol, slice) in symbols(body) {
        let digit = symbol.to_digit(27).ok_or_else(|| {
            let message = format!("{} cannot be part of the address", quoted(symbol));
            text.error(slice, message).hint("the cells are written with 0-9 and a-q")
        })?;
        let triple = triples.next().ok_or_else(|| {
            text.error(slice, format!("the address goes on past its {rows}×{columns} cells"))
                .hint(HINT)
        })?;
        triple.copy_from_slice(&[9, 3, 1].map(|unit| PZPR_CELLS[(digit / unit % 3) as usize]));
    }
    cells.truncate(rows * columns);
    Ok(Grid::new(columns, cells))
}

/// The address that [`link`] reads.
pub(super) fn address(board: &Board) -> String {
    let digit =
        |cell: &Option<Colour>| PZPR_CELLS.iter().position(|it| it == cell).unwrap_or(0) as u32;
    let triple = |cells: &[Option<Colour>]| {
        cells.iter().zip([9, 3, 1]).map(|(cell, unit)| digit(cell) * unit).sum()
    };
    let body: String =
        board.values().chunks(3).filter_map(|it| char::from_digit(triple(it), 27)).collect();
    format!("https://puzz.link/p?yinyang/{}/{}/{body}", board.width(), board.height())
}

/// Reads what follows a file's `pzprv3` line. Rows after the board's are a player's work.
fn pzprv3<'a>(text: Text<'a>, mut lines: impl Iterator<Item = &'a str>) -> Result<Board> {
    const HINT: &str = "a pzprv3 file has the lines pzprv3, yinyang, height, width, then the rows";
    let mut next = |what: &str| {
        let end = end_of(text.as_str().trim_end());
        lines
            .next()
            .ok_or_else(|| text.error(end, format!("the file ends before {what}")).hint(HINT))
    };
    check_name(text, next("the puzzle's name")?)?;
    let mut size = |what: &str| {
        let line = next(what)?;
        let refuse = |_| text.error(line, format!("expected {what} here")).hint(HINT);
        line.parse::<usize>().map(|size| (size, line)).map_err(refuse)
    };
    let ((height, stated), (width, _)) = (size("the height")?, size("the width")?);
    check_size(text, stated, height, width)?;
    let mut cells = vec![];
    for _ in 0..height {
        let (row, before) = (next("its last row")?, cells.len());
        let words = row.split("%20").flat_map(|it| it.split([' ', '\t', ',', '_']));
        for word in words.filter(|word| !word.is_empty()).take(width + 1) {
            let digit = [".", "1", "2"].iter().position(|&it| it == word).ok_or_else(|| {
                text.error(word, format!("{} is not a cell", quoted(word))).hint(
                    "a pzprv3 row has . for open, 1 for white and 2 for black, with spaces between",
                )
            })?;
            cells.push(PZPR_CELLS[digit]);
        }
        if cells.len() - before != width {
            let message = format!("this row should have {}", counted(width, "cell"));
            return Err(text.error(row, message).hint(HINT).into());
        }
    }
    Ok(Grid::new(width, cells))
}

fn check_name(text: Text<'_>, name: &str) -> Result<()> {
    let modes = ["", "_edit", "_play"];
    if after("yinyang", name).is_some_and(|mode| modes.contains(&mode)) {
        return Ok(());
    }
    Err(text.error(name, format!("this is a {} puzzle, not `yinyang`", quoted(name))).into())
}
