//! Blocks in stacks on a table, and beside them the stacks that are wanted.

use kurbo::Rect;
use unicode_width::UnicodeWidthStr;

use super::Shown;
use crate::picture::{Colour, Ink, Pen, Scene, Style};

const SIDE: f64 = 26.0;
const PITCH: f64 = 34.0;

const TABLE: &str = "table";

/// Each stack from the bottom up. A block that stands on no other is on the table, and so is one that
/// would otherwise be left out: the second on one block, or one of a ring.
fn stacks(on: Shown<'_>) -> Vec<Vec<usize>> {
    let index = on.index().expect("it was checked");
    let under: Vec<Option<usize>> = on.values().into_iter().map(|it| index.place(it)).collect();
    let mut over = vec![None; under.len()];
    for (block, &under) in under.iter().enumerate() {
        if let Some(under) = under {
            over[under] = Some(block);
        }
    }
    let mut is_drawn = vec![false; under.len()];
    let mut stacks = vec![];
    for bottom in (0..under.len()).filter(|&it| under[it].is_none()).chain(0..under.len()) {
        let mut stack = vec![];
        let mut next = Some(bottom);
        while let Some(block) = next
            && !is_drawn[block]
        {
            is_drawn[block] = true;
            stack.push(block);
            next = over[block];
        }
        if !stack.is_empty() {
            stacks.push(stack);
        }
    }
    stacks
}

/// The block, and then where it is put.
pub(super) fn gesture(on: Shown<'_>, block: usize, onto: i64) -> Vec<String> {
    let place = |block| on.instance.element_name(on.item, block);
    let onto = on.index().and_then(|index| index.place(onto));
    vec![place(block), onto.map_or(TABLE.into(), place)]
}

pub(super) fn scene(on: Shown<'_>, wanted: Option<Shown<'_>>) -> Scene {
    let tables: Vec<_> =
        [Some(on), wanted].into_iter().flatten().map(|it| (it, stacks(it))).collect();
    let rows = tables.iter().flat_map(|(_, stacks)| stacks).map(Vec::len).max().unwrap_or(0);
    let pen = Pen::new(13.0).centred();
    let mut scene = Scene::default();
    let Scene { drawing, screen } = &mut scene;
    let mut left = 0.0;
    let mut column = 0;
    for (number, (shown, stacks)) in tables.iter().enumerate() {
        let names = shown.names();
        let widest = names.iter().map(|it| it.width()).max().unwrap_or(1);
        let is_goal = number > 0;
        for (place, stack) in stacks.iter().enumerate() {
            for (height, &block) in stack.iter().enumerate() {
                let name = &names[block];
                let corner = (left + 8.0 + place as f64 * PITCH, -SIDE * (height + 1) as f64);
                let area = Rect::from_origin_size(corner, (SIDE, SIDE));
                let edge = if is_goal { Colour::GREY } else { Colour::INK };
                drawing.shape(
                    area.to_rounded_rect(3.0),
                    Style::fill(Colour::tint(block)).edged(edge, 1.2),
                );
                drawing.text(name, pen.fitted(name, SIDE - 4.0), area.center());
                let tag = shown.instance.element_name(shown.item, block);
                drawing.spot(&tag, area);
                let text = format!("[{name:>widest$}]");
                screen.tagged(
                    &tag,
                    rows - 1 - height,
                    column + place * (widest + 3),
                    &text,
                    Ink::Strong,
                );
            }
        }
        // The table has room for one more stack.
        let places = stacks.len() + usize::from(!is_goal);
        let top = Rect::new(left, 0.0, left + 8.0 + places as f64 * PITCH, 5.0);
        drawing.shape(top.to_rounded_rect(2.0), Style::fill(Colour(0x4b5563)));
        screen.put(rows, column, &"─".repeat(places * (widest + 3) - 1), Ink::Faint);
        if is_goal {
            drawing.text("goal", pen.colour(Colour::GREY), (top.center().x, 16.0));
            screen.put(rows + 1, column, "goal", Ink::Faint);
        } else {
            drawing.spot(TABLE, Rect::new(top.x1 - PITCH, -SIDE, top.x1, top.y1));
            drawing.spot(TABLE, Rect::new(top.x0, 0.0, top.x1, 24.0));
        }
        left = top.x1 + 28.0;
        column += places * (widest + 3) + 3;
    }
    scene
}
