//! Deals out a solution and a pool of true clues, carves a puzzle from them, and tells it in a theme's words.

use std::sync::Arc;

use itertools::Itertools;

use super::clue::{Claim, Clue, Statement};
use super::names::{Category, Item, Names};
use super::theme::{Phrases, Theme};
use super::{LogicGrid, StoryOptions, Wording, plain, read, theme};
use crate::framework::setting::Carving;
use crate::framework::{Order, setting};
use crate::protocol::{Error, Result, Source};
use crate::text::Text;

/// The most items in a category, and the most categories.
pub(super) const MOST: usize = 8;

pub(super) fn size_help() -> String {
    format!("Items and categories, as 5x4; up to {MOST}")
}

/// Clues in the pool for each item, beyond those that say where it is.
const CLUES_PER_ITEM: usize = 2;

/// The random picks that are allowed for each clue of the pool. Most do not suit their form.
const TRIES_PER_CLUE: usize = 60;

#[derive(Clone, Copy)]
enum Form {
    Is,
    IsNot,
    IsNeither,
    Either,
    Neither,
    Pairs,
    Before,
    JustBefore,
    GapBefore,
    GapEitherWay,
    NextTo,
    NotNextTo,
    DirectlyBetween,
    SomewhereBetween,
    AtEnd,
}

/// The forms that a theme has words for. One that is listed twice is drawn twice as often.
fn forms(order: &Phrases) -> Vec<Form> {
    let has = |lists: &[&Vec<String>]| lists.iter().any(|it| !it.is_empty());
    let of_order = [
        (Form::Before, has(&[&order.before, &order.after])),
        (Form::Before, has(&[&order.before, &order.after])),
        (Form::JustBefore, has(&[&order.just_before, &order.just_after])),
        (Form::GapBefore, has(&[&order.gap_before, &order.gap_after])),
        (Form::GapBefore, has(&[&order.gap_before, &order.gap_after])),
        (Form::GapEitherWay, has(&[&order.gap_either_way])),
        (Form::NextTo, has(&[&order.next_to])),
        (Form::NotNextTo, has(&[&order.not_next_to])),
        (Form::DirectlyBetween, has(&[&order.directly_between])),
        (Form::SomewhereBetween, has(&[&order.somewhere_between])),
        (Form::AtEnd, !order.at_end.is_empty() && !order.not_at_end.is_empty()),
    ];
    let mut forms =
        vec![Form::Is, Form::IsNot, Form::IsNeither, Form::Either, Form::Neither, Form::Pairs];
    for (form, has_words) in of_order {
        if has_words {
            forms.push(form);
        }
    }
    forms
}

pub(super) fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let StoryOptions { theme, wording } = order.options.get()?;
    let theme: Arc<Theme> = match theme {
        Some(option) => theme::named_or_written(&option)?,
        None => theme::shipped()[order.below(theme::shipped().len())].1.clone(),
    };
    let deal = Deal::new(&theme, order)?;
    let pool = deal.pool(&theme, order);
    let Some(carving) = setting::carve_pool(&pool, order)? else { return Ok(None) };
    let text = keeping(&pool, &carving, order.below(1 << 30));
    let carved = read::puzzle(Text::new(&text, Source::Puzzle)?)?;
    let (english, puzzle) = theme::told(&theme, &carved, &mut |end| order.below(end))?;
    // The plain forms are those of the English, so that a seed gives one puzzle, with one score, in both.
    Ok(Some(match wording {
        Wording::English => english,
        Wording::Plain => plain::puzzle(&puzzle),
    }))
}

/// A puzzle's categories, and its solution.
struct Deal {
    names: Names,
    /// By category, the index of the item in each row.
    rows: Vec<Vec<usize>>,
}

/// An item, and its row.
#[derive(Clone, Copy)]
struct Card {
    item: Item,
    row: usize,
}

impl Deal {
    fn new(theme: &Theme, order: &mut Order<'_>) -> Result<Self> {
        let topics = &theme.topics;
        let (size, count) = order.sides((theme.size().min(5), topics.len().min(4)), 2..=MOST)?;
        if size > theme.size() || count > topics.len() {
            let message = format!(
                "this theme has at most {} items in {} categories",
                theme.size(),
                topics.len()
            );
            return Err(Error::new(Source::Option, message).into());
        }
        let first =
            Category { name: topics[0].name.clone(), items: topics[0].items[..size].to_vec() };
        let mut categories = vec![first];
        let mut rows = vec![(0..size).collect_vec()];
        let others = order.some(count - 2, topics.len() - 2).into_iter().sorted().map(|it| it + 2);
        for topic in [1].into_iter().chain(others).map(|it| &topics[it]) {
            let picked = order.some(size, topic.items.len()).into_iter().sorted();
            let items = picked.map(|it| topic.items[it].clone()).collect();
            categories.push(Category { name: topic.name.clone(), items });
            rows.push(order.some(size, size));
        }
        Ok(Self { names: Names::new(categories), rows })
    }

    /// The puzzle with many true clues.
    fn pool(self, theme: &Theme, order: &mut Order<'_>) -> LogicGrid {
        let size = self.names.size();
        let forms = forms(&theme.order);
        let wanted = CLUES_PER_ITEM * size * (self.rows.len() - 1);
        let mut clues: Vec<Vec<Statement>> = vec![];
        for _ in 0..TRIES_PER_CLUE * wanted {
            let form = forms[order.below(forms.len())];
            clues.extend(self.clue(form, order).filter(|it| !clues.contains(it)));
            if clues.len() == wanted {
                break;
            }
        }
        // These come last, so they are dropped first, and stay only where the others are not enough.
        for (category, row) in (1..self.rows.len()).cartesian_product(1..size) {
            clues.push(vec![same(self.card(category, row), self.card(0, row))]);
        }
        let clue = |(number, statements): (usize, Vec<Statement>)| Clue {
            number: number.to_string(),
            text: String::new(),
            is_english: false,
            statements,
        };
        LogicGrid::new(self.names, (1..).zip(clues).map(clue).collect())
    }

    fn card(&self, category: usize, row: usize) -> Card {
        Card { item: Item { category, index: self.rows[category][row] }, row }
    }

    /// A random item of a category from `least` on, in a row if one is given.
    fn draw(&self, least: usize, row: Option<usize>, order: &mut Order<'_>) -> Card {
        let category = least + order.below(self.rows.len() - least);
        self.card(category, row.unwrap_or_else(|| order.below(self.names.size())))
    }

    /// A true clue of a form, if random items happen to suit it.
    fn clue(&self, form: Form, order: &mut Order<'_>) -> Option<Vec<Statement>> {
        let a = self.draw(0, None, order);
        let b = self.draw(0, None, order);
        let c = self.draw(0, None, order);
        let with_a = self.draw(0, Some(a.row), order);
        let with_b = self.draw(0, Some(b.row), order);
        let differ = |x: Card, y: Card| x.item.category != y.item.category;
        let are_apart = [a.row, b.row, c.row].iter().all_unique();
        let [x, y] = if order.below(2) == 0 { [with_a, with_b] } else { [with_b, with_a] };
        let claim = match form {
            Form::Is if differ(a, with_a) => Claim::Same(a.item, with_a.item),
            Form::IsNot if differ(a, b) && a.row != b.row => {
                return Some(vec![same(a, b).denied_if(true)]);
            }
            // With few items, to deny two is to give the last away.
            Form::IsNeither
                if are_apart
                    && differ(a, b)
                    && !differ(b, c)
                    && b.item.index < c.item.index
                    && self.names.size() > 3 =>
            {
                return Some([b, c].map(|it| same(a, it).denied_if(true)).into());
            }
            Form::Either if a.row != b.row && differ(a, x) && differ(a, y) => {
                let [x, y] = in_listed_order(x, y);
                Claim::Either(a.item, x, y)
            }
            Form::Neither if are_apart && differ(a, c) && differ(b, c) => {
                Claim::Different(vec![a.item, b.item, c.item])
            }
            Form::Pairs
                if a.row != b.row
                    && [a, b].into_iter().all(|it| differ(it, x) && differ(it, y)) =>
            {
                Claim::Pairs([a.item, b.item], [x.item, y.item])
            }
            Form::Is
            | Form::IsNot
            | Form::IsNeither
            | Form::Either
            | Form::Neither
            | Form::Pairs => return None,
            _ => return self.clue_of_order(form, order).map(|it| vec![it]),
        };
        Some(vec![Statement::new(claim, 0)])
    }

    /// It has no item of the first category, of which order says nothing new.
    fn clue_of_order(&self, form: Form, order: &mut Order<'_>) -> Option<Statement> {
        let size = self.names.size();
        let a = self.draw(1, None, order);
        let next = self.draw(1, Some((a.row + 1) % size), order);
        let previous = self.draw(1, Some((a.row + size - 1) % size), order);
        let b = self.draw(1, None, order);
        let c = self.draw(1, None, order);
        let gap = a.row.abs_diff(b.row);
        let [first, last] = if a.row < b.row { [a.item, b.item] } else { [b.item, a.item] };
        let is_inside = a.row > 0 && a.row + 1 < size;
        let [x, y] = if order.below(2) == 0 { [previous, next] } else { [next, previous] };
        let claim = match form {
            Form::Before if gap > 0 => Claim::Before(first, last),
            Form::JustBefore if a.row + 1 < size => Claim::PlacesBefore(a.item, next.item, 1),
            Form::GapBefore if gap > 1 => Claim::PlacesBefore(first, last, gap),
            Form::GapEitherWay if gap > 1 => Claim::PlacesApart(a.item, b.item, gap),
            Form::NextTo if gap == 1 => Claim::PlacesApart(a.item, b.item, 1),
            Form::NotNextTo if gap > 1 && order.below(3) == 0 => {
                return Some(
                    Statement::new(Claim::PlacesApart(a.item, b.item, 1), 0).denied_if(true),
                );
            }
            Form::DirectlyBetween if is_inside && order.below(2) == 0 => {
                Claim::DirectlyBetween(a.item, x.item, y.item)
            }
            Form::SomewhereBetween if b.row.min(c.row) < a.row && a.row < b.row.max(c.row) => {
                Claim::SomewhereBetween(a.item, b.item, c.item)
            }
            Form::AtEnd if size > 2 => {
                return Some(Statement::new(Claim::AtEnd(a.item), 0).denied_if(is_inside));
            }
            _ => return None,
        };
        Some(Statement::new(claim, 0))
    }
}

fn same(a: Card, b: Card) -> Statement {
    Statement::same(a.item, b.item)
}

/// Two items of one category as it lists them, as in "stall 2 or stall 5". Others stay as they are.
fn in_listed_order(a: Card, b: Card) -> [Item; 2] {
    let is_turned = a.item.category == b.item.category && a.item.index > b.item.index;
    if is_turned { [b.item, a.item] } else { [a.item, b.item] }
}

/// The puzzle with the clues that carving left, in the plain forms. A spoiler becomes one more clue, at a
/// place that `salt` picks.
fn keeping(puzzle: &LogicGrid, carving: &Carving, salt: usize) -> String {
    let names = &puzzle.names;
    let kept = puzzle.clues.iter().filter(|clue| carving.kept.contains(&clue.number));
    let mut clues = kept.map(|clue| plain::clue(names, &clue.statements)).collect_vec();
    if let Some(&(unknown, index)) = carving.spoilers.first() {
        clues.insert(salt % (clues.len() + 1), plain::fact(names, unknown, index));
    }
    let lines = clues.iter().zip(1..).map(|(clue, number)| format!("{number}. {clue}")).join("\n");
    format!("{}\n{lines}", plain::categories(names))
}
