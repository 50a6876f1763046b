//! Reads moves in LURD: letters, runs such as `3R` and `2(du)`, or the directions' names.

use itertools::Itertools;

use super::LETTERS;
use crate::budget::{Budget, Lease};
use crate::grid::Cell;
use crate::protocol::Result;
use crate::text::steps::Notation;
use crate::text::{Text, after, split_digits, symbols};

pub(super) const NAMES: [&str; 4] = ["up", "left", "right", "down"];

const ARROWS: [char; 4] = ['↑', '←', '→', '↓'];

const HINT: &str = "write the letters l, u, r and d, as in rrDl";

/// What a replay keeps for each move.
const BYTES_PER_MOVE: usize = 2 + size_of::<Cell>();

/// A letter or a bracket, and the number before it.
enum Token {
    Run { way: u8, times: usize },
    Open { times: usize },
    Close,
}

/// `None` stands for what is no token.
fn tokens(mut word: &str) -> impl Iterator<Item = Option<Token>> {
    if let Some(name) = NAMES.iter().find(|name| name.eq_ignore_ascii_case(word)) {
        word = &name[..1];
    }
    word.split_inclusive(|it: char| !it.is_ascii_digit()).map(|run| {
        let (digits, symbol) = split_digits(run);
        let times = if digits.is_empty() { 1 } else { digits.parse::<u16>().ok()?.into() };
        match symbol.chars().next()?.to_ascii_lowercase() {
            '(' => Some(Token::Open { times }),
            ')' => digits.is_empty().then_some(Token::Close),
            letter => {
                let way = LETTERS.iter().position(|&it| it == letter)? as u8;
                Some(Token::Run { way, times })
            }
        }
    })
}

/// Whether a word is all tokens, has a letter, and closes each bracket.
fn is_moves(word: &str) -> bool {
    let depth = tokens(word).try_fold(0usize, |depth, token| match token? {
        Token::Run { .. } => Some(depth),
        Token::Open { .. } => Some(depth + 1),
        Token::Close => depth.checked_sub(1),
    });
    depth == Some(0) && word.contains(char::is_alphabetic)
}

/// The word of moves that a text starts with, and what follows it.
fn word(text: &str) -> Option<(&str, &str)> {
    let text = ["move ", "push ", "go "].iter().find_map(|verb| after(verb, text)).unwrap_or(text);
    let up_to = |is_end: fn(char) -> bool| text.split_at(text.find(is_end).unwrap_or(text.len()));
    let (plain, after_plain) = up_to(|it| !it.is_alphanumeric());
    // A bracket with no number before it says nothing, and more likely holds a remark.
    let has_group = after_plain.starts_with('(') && plain.ends_with(|it: char| it.is_ascii_digit());
    let (word, rest) = if has_group {
        up_to(|it| !it.is_alphanumeric() && !"()".contains(it))
    } else {
        (plain, after_plain)
    };
    is_moves(word).then_some((word, rest))
}

/// Whether a line of prose may be moves with a slip among them.
fn is_nearly_moves(line: &str) -> bool {
    let letters = line.chars().filter(|it| LETTERS.contains(&it.to_ascii_lowercase())).count();
    line.len() > 3 && 4 * letters >= 3 * line.len() && word(line).is_none() && !line.contains(' ')
}

fn check_no_slip(text: Text<'_>) -> Result<()> {
    let nearly = text.content_lines().find(|it| is_nearly_moves(it.trim_end_matches('.')));
    let is_letter = |it: char| LETTERS.contains(&it.to_ascii_lowercase());
    match nearly.map(|line| line.trim_start_matches(is_letter)) {
        Some(slip) if slip.starts_with(char::is_alphabetic) => {
            Err(text.error(slip, "this letter is not a move").hint(HINT).into())
        }
        _ => Ok(()),
    }
}

/// The directions of an answer that is all arrows. Among letters, an arrow only parts two moves.
fn arrows(text: Text<'_>, lease: &mut Lease<'_>) -> Result<Option<Vec<u8>>> {
    let way = |symbol: char| ARROWS.iter().position(|&it| it == symbol).map(|way| way as u8);
    let written = text.as_str();
    if written.contains(ARROWS) && !written.contains(char::is_alphanumeric) {
        lease.grow(written.matches(ARROWS).count() * BYTES_PER_MOVE)?;
        return Ok(Some(written.chars().filter_map(way).collect()));
    }
    let is_prose = |line: &str| {
        line.split(|it: char| !it.is_alphabetic()).any(|it| !it.is_empty() && !is_moves(it))
    };
    let lines = text.content_lines().filter(|line| line.contains(ARROWS) && !is_prose(line));
    let visible = lines.flat_map(symbols).filter(|(symbol, _)| !" ,".contains(*symbol));
    match visible.tuple_windows().find(|&((a, _), (b, _))| way(a).is_some() && way(b).is_some()) {
        Some(((_, arrow), _)) => {
            let message = "arrows cannot be moves in an answer that has letters";
            Err(text.error(arrow, message).hint(HINT).into())
        }
        None => Ok(None),
    }
}

/// The direction of each move. `lease` grows by what replaying them needs.
pub(super) fn read(
    answer: Option<Text<'_>>,
    lease: &mut Lease<'_>,
    budget: &Budget,
) -> Result<Vec<u8>> {
    if let Some(text) = answer {
        check_no_slip(text)?;
        if let Some(ways) = arrows(text, lease)? {
            return Ok(ways);
        }
    }
    let words =
        Notation { noun: "move", hint: HINT, verbs: &[], parse: word }.read(answer, budget)?;
    let mut ways = vec![];
    let mut open = vec![];
    for token in words.into_iter().flat_map(tokens).flatten() {
        let (start, times) = match token {
            Token::Open { times } => {
                budget.make_room_in(&open, 1)?;
                open.push((ways.len(), times));
                continue;
            }
            Token::Close => open.pop().expect("each bracket was opened"),
            Token::Run { way, times } => {
                lease.grow(BYTES_PER_MOVE)?;
                ways.push(way);
                (ways.len() - 1, times)
            }
        };
        let run = start..ways.len();
        let added = run.len().saturating_mul(times.saturating_sub(1));
        budget.spend(1 + times / 64 + added / 64)?;
        lease.grow(added.saturating_mul(BYTES_PER_MOVE))?;
        for _ in 1..times {
            ways.extend_from_within(run.clone());
        }
        ways.truncate(start + run.len() * times);
    }
    Ok(ways)
}
