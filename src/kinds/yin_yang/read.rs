//! Reads a Yin-Yang board from a grid, a puzz.link address or a pzprv3 file.

use itertools::Itertools;

use super::Board;
use super::Colour::{self, Black, White};
use crate::grid::Grid;
use crate::protocol::Result;
use crate::text::heading::check_title;
use crate::text::{
    Address, Alphabet, Contents, Text, VARIANT, after, check_size, collection, end_of, symbols,
};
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

pub(super) const LINK_NAME: &str = "yinyang";

/// What the digits 0, 1 and 2 mean in both of puzz.link's formats.
const PZPR_CELLS: [Option<Colour>; 3] = [None, Some(White), Some(Black)];

fn is_file_header(line: &str) -> bool {
    after("pzprv3", line).is_some_and(|rest| rest.len() <= ".1".len())
}

/// Whether a text ends in a grid. An address above one is its title, and says where it came from.
fn has_grid(text: Text<'_>) -> bool {
    text.content_lines().last().is_some_and(|last| ALPHABET.read(text.narrow(last)).is_ok())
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
    } else if Address::all_in(text).next().is_some() && !has_grid(text) {
        Ok(Address::split(text))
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
    let address = if has_grid(text) { None } else { Address::only_one_in(text)? };
    let Some(address) = address else { return Ok(ALPHABET.read(text)?.grid) };
    text.content_lines().try_for_each(|line| check_title(text, line))?;
    match address.query.split_once('/') {
        Some((header, file)) if is_file_header(header) => pzprv3(text, file.split('/')),
        _ => link(text, address),
    }
}

/// Decodes `yinyang/WIDTH/HEIGHT/BODY`, in which each base-27 digit of the body holds three cells.
fn link(text: Text<'_>, address: Address<'_>) -> Result<Board> {
    const HINT: &str = "an address looks like https://puzz.link/p?yinyang/6/6/002210340i20";
    check_name(text, address.type_name())?;
    let Contents { flags, width: columns, height: rows, body } = address.contents()?;
    if !flags.is_empty() {
        return Err(text.error(flags, "expected the width here").hint(HINT).into());
    }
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
    Address::write(LINK_NAME, board.size(), &body)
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
    let (height, stated) = size("the height")?;
    let (width, _) = size("the width")?;
    check_size(text, stated, height, width)?;
    let mut cells = vec![];
    for _ in 0..height {
        let row = next("its last row")?;
        let before = cells.len();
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
    if after(LINK_NAME, name).is_some_and(|mode| modes.contains(&mode)) {
        return Ok(());
    }
    Err(text.error(name, format!("this is a {} puzzle, not `yinyang`", quoted(name))).into())
}
