//! The cards on the table in play, and the work that records them.
//!
//! Each card of the hand has a place, and a pile lies where its first card did. The work has a line for each
//! pile. A number stands for the first free card that has it, unless a comment names others: `3+8 # cards 2 4`.

use itertools::Itertools;

use super::{Numbers, Op, Tree, Value, check, expression};
use crate::budget::Budget;
use crate::framework::Halt;
use crate::protocol::Result;
use crate::text::{Text, offset};
use crate::wording::quoted;

const CARDS: &str = "# cards";

/// A card, or what some cards have been made into.
pub(super) struct Pile {
    pub tree: Tree,
    pub value: Value,
    /// The place in the hand of each number of the tree, from left to right.
    cards: Vec<usize>,
}

impl Pile {
    pub fn is_card(&self) -> bool {
        self.cards.len() == 1
    }

    pub fn place(&self) -> usize {
        self.cards[0]
    }

    pub fn join(&self, op: Op, other: &Self, value: Value) -> Self {
        let tree = Tree::apply(op, self.tree.clone(), other.tree.clone());
        Self { tree, value, cards: [&self.cards[..], &other.cards].concat() }
    }
}

/// What lies at each place.
pub(super) struct Piles(Vec<Option<Pile>>);

impl Piles {
    /// The hand, after some work.
    pub fn after(puzzle: &Numbers, work: Text<'_>, budget: &Budget) -> Result<Self> {
        let card = |(place, number): (usize, &num_bigint::BigInt)| {
            let tree = Tree::number(number.clone());
            Some(Pile { tree, value: number.into(), cards: vec![place] })
        };
        let mut piles = Self(puzzle.numbers.iter().enumerate().map(card).collect());
        for line in expression::lines(work) {
            let (tree, value) = judged(puzzle, work, line, budget)?;
            // Two lines may be alike, so a line builds on an earlier one only if it must.
            match piles.free_cards(&tree, &cards_named(work, line)) {
                Some(cards) => piles.put(Pile { tree, value, cards }),
                None => piles.lay(puzzle, work, line, budget)?,
            }
        }
        Ok(piles)
    }

    pub fn places(&self) -> &[Option<Pile>] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pile> + Clone {
        self.0.iter().flatten()
    }

    /// Puts down a pile, and clears the places of its other cards.
    pub fn put(&mut self, pile: Pile) {
        for &card in &pile.cards {
            self.0[card] = None;
        }
        let place = pile.place();
        self.0[place] = Some(pile);
    }

    /// Makes the piles that a line uses into one.
    pub fn lay<'a>(
        &mut self,
        puzzle: &Numbers,
        text: Text<'a>,
        line: &'a str,
        budget: &Budget,
    ) -> Result<()> {
        let (tree, value) = judged(puzzle, text, line, budget)?;
        let missing = |number| text.error(line, format!("there is no {} left", quoted(number)));
        let pile = self.take(&tree).map_err(missing)?;
        self.put(Pile { value, ..pile });
        Ok(())
    }

    /// Picks up the piles that a tree is made of, and gives them as one whose value is yet to be set; or
    /// gives the number that is missing.
    fn take<'t>(&mut self, tree: &'t Tree) -> Result<Pile, &'t Tree> {
        let written = tree.to_string();
        if let Some(same) = self.pick_up(|pile| pile.tree.to_string() == written) {
            return Ok(same);
        }
        match tree {
            Tree::Number(number) => self.pick_up(|it| it.value == (&**number).into()).ok_or(tree),
            Tree::Apply(op, sides) => {
                let left = self.take(&sides[0])?;
                Ok(left.join(*op, &self.take(&sides[1])?, Value::ZERO))
            }
        }
    }

    fn pick_up(&mut self, is_wanted: impl Fn(&Pile) -> bool) -> Option<Pile> {
        self.0.iter_mut().find_map(|place| place.take_if(|pile| is_wanted(pile)))
    }

    /// An unused card for each number of a tree, if there are such: the one that is `named`, or the first.
    fn free_cards(&self, tree: &Tree, named: &[usize]) -> Option<Vec<usize>> {
        let mut cards = vec![];
        for (at, number) in tree.leaves().into_iter().enumerate() {
            let fits = |it: &&Pile| it.is_card() && it.value == number.into();
            let free = self.iter().filter(fits).map(Pile::place).filter(|it| !cards.contains(it));
            cards.push(free.find_or_first(|it| named.get(at) == Some(it))?);
        }
        Some(cards)
    }

    /// The work that leads here. The pile that has `won` comes last, where an answer is looked for.
    pub fn work(&self, puzzle: &Numbers, won: Option<&Pile>) -> String {
        if let Some(card) = won.filter(|it| it.is_card()) {
            return card.tree.to_string();
        }
        let is_other =
            |it: &&Pile| !it.is_card() && won.is_none_or(|won| won.place() != it.place());
        let mut free = vec![true; self.0.len()];
        let mut lines = vec![];
        for pile in self.iter().filter(is_other).chain(won) {
            let mut has_first_cards = true;
            for &card in &pile.cards {
                let is_free_twin =
                    |it: usize| free[it] && puzzle.numbers[it] == puzzle.numbers[card];
                has_first_cards &= !(0..card).any(is_free_twin);
                free[card] = false;
            }
            let line = pile.tree.to_string();
            lines.push(if has_first_cards { line } else { naming_cards(&line, &pile.cards) });
        }
        lines.join("\n")
    }
}

/// A line's expression and its value, unless it breaks a rule.
fn judged<'a>(
    puzzle: &Numbers,
    text: Text<'a>,
    line: &'a str,
    budget: &Budget,
) -> Result<(Tree, Value)> {
    let part = expression::read(text, line)?;
    let value = Halt::settle(check::value(puzzle, None, &part, budget))?;
    let value = value.map_err(|fault| text.error(line, fault.text))?;
    Ok((part.expression().clone(), value.into()))
}

/// A line, with a comment that names some places.
pub(super) fn naming_cards(line: &str, places: &[usize]) -> String {
    format!("{line} {CARDS} {}", places.iter().map(|it| it + 1).join(" "))
}

/// The places that the comment after a line names.
pub(super) fn cards_named(text: Text<'_>, line: &str) -> Vec<usize> {
    let rest = &text.as_str()[offset(text.as_str(), line) + line.len()..];
    let comment = rest.lines().next().unwrap_or_default().trim_start();
    let numbers = comment.strip_prefix(CARDS).unwrap_or_default().split_whitespace();
    numbers.map_while(|it| it.parse::<usize>().ok()?.checked_sub(1)).collect()
}
