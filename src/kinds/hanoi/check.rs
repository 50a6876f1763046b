//! Plays an answer through on three stacks, by the rule sheet.

use super::Hanoi;
use crate::budget::Budget;
use crate::framework::{Game, MovePuzzle, Outcome};
use crate::picture::{Scene, towers};
use crate::protocol::{Reason, Result};
use crate::text::steps::Notation;
use crate::text::{Text, after, split_digits};
use crate::wording::{counted, quoted};

/// A move as it was written. Pegs are digits or the letters A to C.
struct Written<'a> {
    disk: Option<&'a str>,
    from: &'a str,
    to: &'a str,
    /// Whether it is `[disk, from, to]`, in which pegs may be counted from 0.
    is_triple: bool,
}

impl<'a> Written<'a> {
    fn new(from: &'a str, to: &'a str) -> Self {
        Self { disk: None, from, to, is_triple: false }
    }
}

pub(super) struct Table<'a> {
    /// The sizes on each peg, from the bottom up.
    stacks: [Vec<u64>; 3],
    sizes: &'a [u64],
    moves: Vec<Written<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(puzzle: &'a Hanoi, answer: Option<Text<'a>>, budget: &Budget) -> Result<Self> {
        let hint = "write 12 or 1->2 for a move from peg 1 to peg 2";
        let notation = Notation { noun: "move", hint, verbs: &[], parse: any_form };
        let mut moves = notation.read(answer, budget)?;
        let stacks = puzzle.stacks().map(|stack| stack.into_iter().rev().collect());
        if counts_from_zero(&moves, &stacks) {
            for written in &mut moves {
                written.from = next_peg(written.from);
                written.to = next_peg(written.to);
            }
        }
        Ok(Self { stacks, sizes: &puzzle.sizes, moves })
    }
}

impl Game for Table<'_> {
    fn moves(&self) -> usize {
        self.moves.len()
    }

    fn advance(&mut self, number: usize) -> Outcome<u64> {
        let Written { disk: named, from, to, .. } = self.moves[number];
        let from = peg(from)?;
        let to = peg(to)?;
        let foul = |text: String, pegs: &[usize]| {
            Err(Reason::new(text).at(pegs.iter().map(|peg| format!("peg {}", peg + 1))).into())
        };
        let Some(&disk) = self.stacks[from].last() else {
            return foul(format!("peg {} is empty", from + 1), &[from]);
        };
        if let Some(named) = named.filter(|named| named.parse() != Ok(disk)) {
            let named = quoted(named);
            return foul(
                format!("disk {disk} is on top of peg {}, not {named}", from + 1),
                &[from],
            );
        }
        if from == to {
            return foul(format!("disk {disk} stays on peg {}, but must move", from + 1), &[from]);
        }
        if let Some(under) = self.stacks[to].last().filter(|&&under| under < disk) {
            let text =
                format!("disk {disk} cannot go on the smaller disk {under}, on peg {}", to + 1);
            return foul(text, &[from, to]);
        }
        self.stacks[from].pop();
        self.stacks[to].push(disk);
        Ok(1)
    }

    fn rest(&self) -> Box<dyn MovePuzzle> {
        let disks = self
            .stacks
            .iter()
            .zip(0..)
            .flat_map(|(stack, peg)| stack.iter().map(move |&size| (size, peg)));
        let (sizes, pegs) = itertools::sorted(disks).unzip();
        Box::new(Hanoi { sizes, pegs })
    }

    fn words(&self, number: usize) -> String {
        format!("peg {} to peg {}", self.moves[number].from, self.moves[number].to)
    }

    fn scene(&self) -> Result<Scene> {
        let rank = |size: &u64| self.sizes.partition_point(|it| it < size);
        let peg = |(stack, number): (&Vec<u64>, u8)| towers::Peg {
            name: number.to_string(),
            disks: stack.iter().map(rank).collect(),
        };
        let names: Vec<String> = self.sizes.iter().map(u64::to_string).collect();
        towers::scene(&names, &self.stacks.iter().zip(1..).map(peg).collect::<Vec<_>>())
    }

    fn finish(&self) -> Outcome {
        let [first, second, _] = &self.stacks;
        let left: Vec<&u64> = first.iter().chain(second).collect();
        if left.is_empty() {
            return Ok(());
        }
        let text = format!("the moves end with {} not on peg 3", counted(left.len(), "disk"));
        Err(Reason::new(text).at(left.iter().map(|disk| format!("disk {disk}"))).into())
    }
}

fn peg(name: &str) -> Result<usize, Reason> {
    let is = |peg: &[&str; 2]| peg.iter().any(|it| it.eq_ignore_ascii_case(name));
    let peg = [["1", "A"], ["2", "B"], ["3", "C"]].iter().position(is);
    peg.ok_or_else(|| Reason::new(format!("there is no peg {}; they are 1, 2 and 3", quoted(name))))
}

/// Whether a list of triples calls its pegs 0, 1 and 2. If it names neither a peg 0 nor a peg 3, its
/// first disk shows that.
fn counts_from_zero(moves: &[Written<'_>], stacks: &[Vec<u64>; 3]) -> bool {
    let names = |peg| moves.iter().any(|it| it.from == peg || it.to == peg);
    let is_on_top = |first: &Written<'_>| {
        let top = first.from.parse().ok().and_then(|peg: usize| stacks.get(peg)?.last());
        top.is_some_and(|&top| first.disk.is_some_and(|it| it.parse() == Ok(top)))
    };
    moves.iter().all(|it| it.is_triple)
        && !names("3")
        && (names("0") || moves.first().is_some_and(is_on_top))
}

fn next_peg(name: &str) -> &str {
    match name {
        "0" => "1",
        "1" => "2",
        "2" => "3",
        other => other,
    }
}

fn any_form(text: &str) -> Option<(Written<'_>, &str)> {
    let arguments = after("move", text).filter(|it| it.starts_with('(')).unwrap_or(text);
    sentence(text).or_else(|| triple(arguments)).or_else(|| pair(arguments))
}

/// `[1, 0, 2]` or `(1, "A", "C")`: a disk, the peg that it leaves and the peg that it goes to.
fn triple<'a>(text: &'a str) -> Option<(Written<'a>, &'a str)> {
    let after_comma = |text: &'a str| {
        let text = text.trim_start().strip_prefix(',')?.trim_start();
        quoted_peg(text).filter(|(name, _)| name.len() == 1)
    };
    let (disk, rest) = split_digits(text.strip_prefix(['(', '['])?.trim_start());
    let (from, rest) = after_comma(rest)?;
    let (to, rest) = after_comma(rest)?;
    let rest = rest.trim_start().strip_prefix([')', ']'])?;
    (!disk.is_empty()).then_some((Written { disk: Some(disk), from, to, is_triple: true }, rest))
}

/// Digits, a letter that stands alone or is joined to a word as in `PegA`, or a word such as `left`.
fn peg_name(text: &str) -> Option<(&str, &str)> {
    const PLACES: [(&str, &str); 5] =
        [("left", "A"), ("middle", "B"), ("center", "B"), ("centre", "B"), ("right", "C")];
    let placed = PLACES.into_iter().find_map(|(word, peg)| Some((peg, after(word, text)?)));
    if let Some(found) = placed.filter(|(_, rest)| !rest.starts_with(char::is_alphanumeric)) {
        return Some(found);
    }
    let joined = ["peg", "rod", "tower"].into_iter().find_map(|word| after(word, text));
    let text = match joined {
        Some(name) if !name.starts_with('s') => name.trim_start_matches('_'),
        _ => text,
    };
    let (name, rest) =
        text.split_at(text.find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len()));
    let is_letter = name.len() == 1 && name.starts_with(|it: char| it.is_ascii_alphabetic());
    let is_number = !name.is_empty() && name.bytes().all(|it| it.is_ascii_digit());
    (is_letter || is_number).then_some((name, rest))
}

/// A peg's name, which may be in quotes.
fn quoted_peg(text: &str) -> Option<(&str, &str)> {
    const QUOTES: [char; 2] = ['"', '\''];
    let (name, rest) = peg_name(text.trim_start_matches(QUOTES))?;
    Some((name, rest.trim_start_matches(QUOTES)))
}

/// `12`, `1->2`, `A → C` or `(1,2)`.
fn pair(text: &str) -> Option<(Written<'_>, &str)> {
    let inside = text.strip_prefix(['(', '[']);
    let read_peg = if inside.is_some() { quoted_peg } else { peg_name };
    let (from, rest) = read_peg(inside.unwrap_or(text))?;
    let links: &[&str] =
        if inside.is_some() { &[",", "->", "→"] } else { &["->", "→", "=>", "to ", "-", ">"] };
    let linked = links.iter().find_map(|link| after(link, rest.trim_start()));
    let second = linked.and_then(|rest| read_peg(rest.trim_start()));
    if from.len() == 1 {
        let (to, mut rest) = second?;
        if inside.is_some() {
            rest = rest.strip_prefix([')', ']'])?;
        }
        return Some((Written::new(from, to), rest));
    }
    if from.len() == 2 && inside.is_none() {
        let (from, to) = from.split_at(1);
        return Some((Written::new(from, to), rest));
    }
    None
}

/// `Move disk 1 from peg 1 to peg 2`, in which only `from` and `to` must be there.
fn sentence<'a>(text: &'a str) -> Option<(Written<'a>, &'a str)> {
    let skip = |words: &[&str], text: &'a str| {
        let mut rest = text.trim_start();
        for word in words {
            rest = after(word, rest).map_or(rest, str::trim_start);
        }
        rest
    };
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    let (disk, rest) = split_digits(skip(&["move ", "the ", "a ", "top ", "disk ", "disc "], text));
    let disk = Some(disk).filter(|it| !it.is_empty());
    let rest = rest.trim_start_matches('*');
    if disk.is_some()
        && let Some(after_colon) = rest.strip_prefix(':')
        && let Some((pegs, rest)) = pair(after_colon.trim_start())
    {
        return Some((Written { disk, ..pegs }, rest));
    }
    let peg_after = |word, text: &'a str| {
        peg_name(skip(&["peg ", "rod ", "tower "], after(word, text.trim_start())?))
    };
    let (from, rest) = peg_after("from ", rest)?;
    let (to, rest) = peg_after("to ", rest)?;
    Some((Written { disk, ..Written::new(from, to) }, rest))
}
