//! The hand as cards, and an answer as a tree that shows each partial result.

use kurbo::{Point, Rect, Size};

use super::piles::Pile;
use super::{Numbers, Op, Target, Tree, Value, Variant};
use crate::picture::{Colour, Drawing, Ink, Pen, Scene, Screen, Style};
use crate::wording::listed;

const NUMBER: Pen = Pen::new(18.0).bold().centred();
const VALUE: Pen = Pen::new(11.0).centred().colour(Colour::BLUE);
const LEVEL: f64 = 60.0;
const GAP: f64 = 10.0;
const CARDS_IN_A_ROW: usize = 12;

/// A place in play. It has one size whatever lies there, so that no card moves.
const PLACE: Size = Size::new(68.0, 56.0);
const PLACES_IN_A_ROW: usize = 6;

/// The lines beneath a place, for the expression of its pile.
const CAPTION_LINES: usize = 2;

/// A longer number is shown by its ends.
const MOST_DIGITS: usize = 31;

pub(super) fn scene(puzzle: &Numbers, answer: Option<&Tree>) -> Scene {
    let mut scene = Scene::default();
    let Scene { drawing, screen } = &mut scene;
    let mut x = 0.0;
    let mut y = 0.0;
    let mut row = 0;
    let mut column = 0;
    for (count, number) in puzzle.numbers.iter().enumerate() {
        if count > 0 && count % CARDS_IN_A_ROW == 0 {
            x = 0.0;
            y += LEVEL;
            row += 1;
            column = 0;
        }
        let text = short(number);
        let card = card(drawing, number, Point::new(x + card_width(&text) / 2.0, y), 50.0);
        x = card.x1 + GAP;
        column = screen.tagged(number, row, column, &format!("[{text}]"), Ink::Strong).end + 1;
    }
    let target = match &puzzle.target {
        Target::One(target) => format!("= {}", short(target)),
        Target::Many(None) => "= ?".into(),
        Target::Many(Some((low, high))) => format!("= {} to {}", short(low), short(high)),
    };
    drawing.text(&target, Pen::new(22.0).bold().colour(Colour::BLUE), (x, y));
    screen.put(row, column, &target, Ink::Blue);
    if let Some(tree) = answer {
        let node = Node::new(tree, puzzle.rules.variant);
        let left = (drawing.bounds().width() - node.width).max(0.0) / 2.0;
        node.draw(drawing, left, y + LEVEL + GAP);
        screen.put(screen.height(), 0, "", Ink::Plain);
        node.print(screen, "", "");
        scene.skip();
        scene.note(&format!("{tree} = {}", node.result), Ink::Plain, None);
    }
    note_rules(puzzle, &mut scene);
    scene
}

pub(super) fn pile_place(number: usize) -> String {
    format!("card {}", number + 1)
}

/// A game in play: the target, each place with its pile, and the operators.
pub(super) fn table(puzzle: &Numbers, places: &[Option<Pile>], target: &impl ToString) -> Scene {
    let mut scene = Scene::default();
    let Scene { drawing, screen } = &mut scene;
    let goal = format!("Make {}", short(target));
    drawing.text(&goal, NUMBER.colour(Colour::BLUE), (0.0, -52.0));
    screen.put(0, 0, &goal, Ink::Blue);
    let mut y = 0.0;
    for (row, places) in places.chunks(PLACES_IN_A_ROW).enumerate() {
        for (column, pile) in places.iter().enumerate() {
            let x = (column as f64 - (places.len() - 1) as f64 / 2.0) * (PLACE.width + GAP);
            let area = Rect::from_center_size((x, y), PLACE);
            drawing.cover(area.inflate(GAP / 2.0, 0.0));
            let line = 1 + row * PLACES_IN_A_ROW + column;
            let Some(pile) = pile else {
                drawing
                    .shape(area.to_rounded_rect(5.0), Style::line(Colour::FAINT, 1.0).dashed(4.0));
                screen.put(line, 0, "[ ]", Ink::Faint);
                continue;
            };
            let caption = if pile.is_card() { String::new() } else { short(&pile.tree) };
            draw_pile(drawing, pile, &caption, area);
            screen.put(line, 0, &format!("[{}] {caption}", short(&pile.value)), Ink::Strong);
        }
        y += PLACE.height + CAPTION_LINES as f64 * VALUE.leading() + GAP / 2.0;
    }
    for (at, op) in puzzle.rules.ops.iter().enumerate() {
        let x = (at as f64 - (puzzle.rules.ops.len() - 1) as f64 / 2.0) * 54.0;
        let key = Rect::from_center_size((x, y - 4.0), (44.0, 38.0));
        drawing.shape(key.to_rounded_rect(12.0), Style::fill(Colour::SKY).edged(Colour::BLUE, 1.0));
        drawing.text(op.sign(), NUMBER, key.center());
        drawing.spot(op.symbol(), key);
    }
    note_rules(puzzle, &mut scene);
    scene
}

fn draw_pile(drawing: &mut Drawing, pile: &Pile, caption: &str, area: Rect) {
    let value = short(&pile.value);
    drawing.shape(area.to_rounded_rect(5.0), Style::fill(Colour::PAPER).edged(Colour::INK, 1.4));
    drawing.text(&value, NUMBER.fitted(&value, area.width() - 6.0), area.center());
    let room = area.width() + GAP / 2.0;
    let lines = if VALUE.width(caption) > room { halves(caption) } else { [caption, ""] };
    let pen = VALUE.fitted(lines[0], room).fitted(lines[1], room);
    for (line, number) in lines.into_iter().filter(|it| !it.is_empty()).zip(0..) {
        let y = area.y1 + 2.0 + (f64::from(number) + 0.5) * pen.leading();
        drawing.text(line, pen, (area.center().x, y));
    }
    drawing.spot(pile_place(pile.place()), area);
}

/// An expression, cut before the operator that is nearest to its middle.
fn halves(expression: &str) -> [&str; CAPTION_LINES] {
    let operators = expression.match_indices(['+', '-', '*', '/']).map(|(at, _)| at);
    let cut = operators.min_by_key(|at| at.abs_diff(expression.len() / 2));
    expression.split_at(cut.unwrap_or(expression.len())).into()
}

/// Says how the options change the usual rules.
fn note_rules(puzzle: &Numbers, scene: &mut Scene) {
    let mut notes = vec![];
    match puzzle.rules.variant {
        Variant::Classic => {}
        Variant::Course => notes.push("Division drops the remainder.".to_owned()),
        Variant::Countdown => notes.push(
            "Numbers may be left over. Every result must be a whole number above zero.".to_owned(),
        ),
    }
    if (1..Op::ALL.len()).contains(&puzzle.rules.ops.len()) {
        let signs = puzzle.rules.ops.iter().map(|op| op.sign());
        notes.push(format!("Use only {}.", listed(signs, "and")));
    }
    if !notes.is_empty() {
        scene.skip();
        scene.note(&notes.join(" "), Ink::Plain, None);
    }
}

fn short(number: &impl ToString) -> String {
    match number.to_string() {
        text if text.len() <= MOST_DIGITS => text,
        text => format!("{}…{}", &text[..MOST_DIGITS / 2], &text[text.len() - MOST_DIGITS / 2..]),
    }
}

fn card_width(text: &str) -> f64 {
    (NUMBER.width(text) + 16.0).max(38.0)
}

fn card(drawing: &mut Drawing, number: &impl ToString, centre: Point, height: f64) -> Rect {
    let text = short(number);
    let card = Rect::from_center_size(centre, (card_width(&text), height));
    drawing.shape(card.to_rounded_rect(5.0), Style::fill(Colour::PAPER).edged(Colour::INK, 1.4));
    drawing.text(&text, NUMBER, centre);
    drawing.spot(number.to_string(), card);
    card
}

/// A tree with its values, and the room that it needs.
struct Node<'t> {
    tree: &'t Tree,
    value: Option<Value>,
    result: String,
    sides: Vec<Node<'t>>,
    width: f64,
}

impl<'t> Node<'t> {
    fn new(tree: &'t Tree, variant: Variant) -> Self {
        let (value, sides) = match tree {
            Tree::Number(number) => (Some(Value::from(&**number)), vec![]),
            Tree::Apply(op, sides) => {
                let sides: Vec<Self> = sides.iter().map(|side| Self::new(side, variant)).collect();
                let value = sides[0].value.as_ref().zip(sides[1].value.as_ref()).and_then(
                    |(a, b)| match (op, variant) {
                        (Op::Divide, Variant::Course) => Value::quotient(a, b),
                        _ => Value::exact(*op, a, b),
                    },
                );
                (value, sides)
            }
        };
        let result = value.as_ref().map_or("undefined".into(), short);
        let own = if sides.is_empty() {
            card_width(&result)
        } else {
            (VALUE.width(&result) + 16.0).max(38.0)
        };
        let width = sides.iter().map(|side| side.width).sum::<f64>().max(own + GAP);
        Self { tree, value, result, sides, width }
    }

    /// Gives the middle of the node's top edge.
    fn draw(&self, drawing: &mut Drawing, left: f64, y: f64) -> Point {
        let Tree::Apply(op, _) = self.tree else {
            let card = card(drawing, self.tree, Point::new(left + self.width / 2.0, y), 36.0);
            return Point::new(card.center().x, card.y0);
        };
        let start = left + (self.width - self.sides[0].width - self.sides[1].width) / 2.0;
        let ends = [
            self.sides[0].draw(drawing, start, y + LEVEL),
            self.sides[1].draw(drawing, start + self.sides[0].width, y + LEVEL),
        ];
        let half = (VALUE.width(&self.result) / 2.0 + 8.0).max(19.0);
        let x = ends[0].midpoint(ends[1]).x.max(left + half).min(left + self.width - half);
        let node = Rect::new(x - half, y - 19.0, x + half, y + 19.0);
        for end in ends {
            drawing.line((x, node.y1), end, Style::line(Colour::GREY, 1.3));
        }
        drawing
            .shape(node.to_rounded_rect(12.0), Style::fill(Colour::SKY).edged(Colour::BLUE, 1.0));
        drawing.text(op.sign(), NUMBER, (x, y - 7.0));
        drawing.text(&self.result, VALUE, (x, y + 9.0));
        drawing.spot(self.tree, node);
        Point::new(x, node.y0)
    }

    fn print(&self, screen: &mut Screen, branch: &str, trunk: &str) {
        let row = screen.height();
        let start = screen.put(row, 0, branch, Ink::Faint).end;
        let Tree::Apply(op, _) = self.tree else {
            screen.tagged(self.tree, row, start, &self.result, Ink::Strong);
            return;
        };
        screen.tagged(
            self.tree,
            row,
            start,
            &format!("{} gives {}", op.sign(), self.result),
            Ink::Blue,
        );
        self.sides[0].print(screen, &format!("{trunk}├─ "), &format!("{trunk}│  "));
        self.sides[1].print(screen, &format!("{trunk}└─ "), &format!("{trunk}   "));
    }
}
