//! A `generate` declaration: how a kind's puzzles look by custom.

use super::expressions::{Parsed, Parser};
use super::{Expr, Span, error};
use crate::protocol::Symmetry;
use crate::wording::{quoted, suggest};

const FORMS: &str = "write `size 10`, `symmetry half-turn`, `regions of 2..5`, `rectangles of 1..9`, `no givens`, `moves 5 12 20`, \
                     `every LAYER`, `no LAYER`, `LAYER 20%`, `LAYER in 1..9` or `GIVEN = value`, with commas between";

/// The longest side of a board that is generated.
pub(in crate::rules) const LONGEST_SIDE: usize = 100;

const MOST_MOVES: usize = 10_000;

#[derive(Default)]
pub(in crate::rules) struct Advice {
    /// The usual height and width.
    pub size: Option<(usize, usize)>,
    pub longest_side: Option<usize>,
    pub symmetry: Option<Symmetry>,
    /// The sizes of regions.
    pub regions: Option<Expr>,
    pub has_rectangles: bool,
    pub has_no_givens: bool,
    /// The fewest moves of an easy, a medium and a hard puzzle.
    pub moves: Option<[usize; 3]>,
    /// Whether the file says that its puzzles cannot be generated.
    pub is_never: bool,
    /// Each with the name of its variable.
    pub tips: Vec<(Expr, Tip)>,
}

pub(in crate::rules) enum Tip {
    /// The percentage of its places that have something: in an easy puzzle, and in a hard one.
    Share([usize; 2]),
    /// The percentage of its numbers that may be hidden, likewise.
    Hidden([usize; 2]),
    /// The numbers to use.
    Within(Expr),
    /// For a `given`.
    Value(Expr),
    /// A clue that new puzzles do not have.
    Unused,
}

impl Advice {
    /// The last comes first, so that a file's advice overrules that of the one that it extends.
    fn tips_for(&self, item: usize) -> impl Iterator<Item = &Tip> {
        self.tips
            .iter()
            .rev()
            .filter(move |(name, _)| name.item() == Some(item))
            .map(|(_, tip)| tip)
    }

    /// At a level from 0, which is easy, to 2.
    pub fn share(&self, item: usize, level: usize) -> Option<usize> {
        self.tips_for(item).find_map(|tip| match tip {
            Tip::Share(shares) => Some(at_level(*shares, level)),
            _ => None,
        })
    }

    pub fn hidden(&self, item: usize, level: usize) -> Option<usize> {
        self.tips_for(item).find_map(|tip| match tip {
            Tip::Hidden(shares) => Some(at_level(*shares, level)),
            _ => None,
        })
    }

    pub fn within(&self, item: usize) -> Option<&Expr> {
        self.tips_for(item)
            .find_map(|it| if let Tip::Within(range) = it { Some(range) } else { None })
    }

    pub fn value(&self, item: usize) -> Option<&Expr> {
        self.tips_for(item)
            .find_map(|it| if let Tip::Value(value) = it { Some(value) } else { None })
    }

    pub fn is_unused(&self, item: usize) -> bool {
        self.tips_for(item).any(|tip| matches!(tip, Tip::Unused))
    }

    pub(super) fn exprs(&mut self) -> impl Iterator<Item = &mut Expr> {
        let of_tips = self.tips.iter_mut().flat_map(|(name, tip)| match tip {
            Tip::Share(_) | Tip::Hidden(_) | Tip::Unused => vec![name],
            Tip::Within(expr) | Tip::Value(expr) => vec![name, expr],
        });
        of_tips.chain(&mut self.regions)
    }

    /// Adds one of the parts that commas stand between.
    pub(super) fn read(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let name = parser.reference().map_err(|it| it.hint(FORMS))?;
        let word = name.span.of(parser.source);
        if let Some(tip) = tip(parser)? {
            self.tips.push((name, tip));
            return Ok(());
        }
        match word {
            "size" => self.read_size(parser)?,
            "moves" => {
                let easy = number(parser, 1..=MOST_MOVES, "a number of moves")?;
                let medium =
                    number(parser, easy + 1..=MOST_MOVES.max(easy + 1), "a number of moves")?;
                let hard =
                    number(parser, medium + 1..=MOST_MOVES.max(medium + 1), "a number of moves")?;
                self.moves = Some([easy, medium, hard]);
            }
            "symmetry" => self.symmetry = Some(symmetry(parser)?),
            "regions" | "rectangles" if parser.eat("of") => {
                self.regions = Some(parser.expr()?);
                self.has_rectangles = word == "rectangles";
            }
            "no" if parser.eat("givens") => self.has_no_givens = true,
            "no" => self.tips.push((parser.reference()?, Tip::Unused)),
            "never" => self.is_never = true,
            "every" => self.tips.push((parser.reference()?, Tip::Share([100; 2]))),
            _ => {
                let message = format!("{} is no advice for `generate` as it stands", quoted(word));
                return Err(error(parser.source, name.span, message).hint(FORMS));
            }
        }
        Ok(())
    }

    /// `10`, `8 by 12` or `10 up to 30`.
    fn read_size(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let height = number(parser, 1..=LONGEST_SIDE, "a side")?;
        let width =
            if parser.eat("by") { number(parser, 1..=LONGEST_SIDE, "a side")? } else { height };
        self.size = Some((height, width));
        if parser.eat_both("up", "to") {
            self.longest_side = Some(number(parser, height.max(width)..=LONGEST_SIDE, "a side")?);
        }
        Ok(())
    }
}

/// What follows a variable's name, if a tip does.
fn tip(parser: &mut Parser<'_>) -> Parsed<Option<Tip>> {
    if parser.eat("in") {
        return Ok(Some(Tip::Within(parser.expr()?)));
    }
    if parser.eat("=") {
        return Ok(Some(Tip::Value(parser.expr()?)));
    }
    if parser.ahead(1) != "%" {
        return Ok(None);
    }
    let easy = percentage(parser)?;
    let hard = if parser.eat("to") { percentage(parser)? } else { easy };
    let shares = [easy, hard];
    Ok(Some(if parser.eat("hidden") { Tip::Hidden(shares) } else { Tip::Share(shares) }))
}

fn at_level([easy, hard]: [usize; 2], level: usize) -> usize {
    (easy * (2 - level) + hard * level) / 2
}

fn number(
    parser: &mut Parser<'_>,
    range: std::ops::RangeInclusive<usize>,
    what: &str,
) -> Parsed<usize> {
    let number = parser.peek().parse().ok().filter(|it| range.contains(it));
    let wanted = format!("{what} from {} to {}", range.start(), range.end());
    let number = number.ok_or_else(|| parser.expected(&wanted))?;
    parser.take();
    Ok(number)
}

fn percentage(parser: &mut Parser<'_>) -> Parsed<usize> {
    let percentage = number(parser, 0..=100, "a percentage")?;
    parser.need("%")?;
    Ok(percentage)
}

fn symmetry(parser: &mut Parser<'_>) -> Parsed<Symmetry> {
    let names = Symmetry::NAMED.map(|(name, _)| name);
    let mut span: Span = parser.name().map_err(|it| it.hint(suggest("", names)))?;
    if parser.eat("-") {
        span = span.to(parser.name()?);
    }
    let word = span.of(parser.source);
    let named =
        Symmetry::NAMED.iter().find(|(name, _)| *name == word).map(|&(_, symmetry)| symmetry);
    named.ok_or_else(|| {
        error(parser.source, span, format!("{} is not a symmetry", quoted(word)))
            .hint(suggest(word, names))
    })
}
