//! Three pegs with their disks.

use kurbo::Rect;

use crate::picture::{Colour, Ink, Pen, Scene, Style, check_size};
use crate::protocol::Result;

const THICKNESS: f64 = 14.0;
const TINTS: [u32; 6] = [0xffe08a, 0xffc2a1, 0xf5b5c8, 0xcdbcf2, 0xa9d3f5, 0xb4e4bd];

/// On a terminal, the most columns by which a disk's half can be wider than the smallest's.
const MOST_COLUMNS: usize = 10;

/// `sizes` are all the disks, rising. Each stack is from the bottom up.
pub(super) fn scene(sizes: &[u64], stacks: &[Vec<u64>; 3]) -> Result<Scene> {
    let (count, pen) = (sizes.len(), Pen::new(9.5).centred());
    check_size(30 * count)?;
    let largest = sizes.last().map_or(String::new(), u64::to_string);
    let (narrowest, step) = (pen.width(&largest) + 18.0, (240.0 / count as f64).min(12.0));
    let pitch = narrowest + step * count as f64 + 4.0;
    let wing = |rank: usize| 1 + rank * MOST_COLUMNS.min(count) / count.max(1);
    let columns = largest.len().max(1) + 2 * wing(count.saturating_sub(1)) + 2;

    let mut scene = Scene::default();
    let Scene { drawing, screen } = &mut scene;
    let top = -THICKNESS * (count as f64 + 0.7);
    drawing.shape(
        Rect::new(0.0, 0.0, 3.0 * pitch, 5.0).to_rounded_rect(2.0),
        Style::fill(Colour(0x4b5563)),
    );
    for (peg, stack) in stacks.iter().enumerate() {
        let (x, place) = ((peg as f64 + 0.5) * pitch, format!("peg {}", peg + 1));
        let middle = peg * columns + (columns - 2 - largest.len().max(1)) / 2;
        drawing.line((x, top), (x, 0.0), Style::line(Colour(0x4b5563), 4.0));
        drawing.text(&(peg + 1).to_string(), pen.colour(Colour::GREY), (x, 14.0));
        (0..=count).for_each(|row| _ = screen.put(row, middle, "│", Ink::Faint));
        screen.put(count + 1, peg * columns, &"─".repeat(columns - 2), Ink::Faint);
        screen.tagged(&place, count + 1, middle, &(peg + 1).to_string(), Ink::Strong);
        for (height, size) in stack.iter().enumerate() {
            let rank = sizes.partition_point(|it| it < size);
            let disk = Rect::from_center_size(
                (x, -THICKNESS * (height as f64 + 0.5)),
                (narrowest + step * rank as f64, THICKNESS),
            );
            let tint = Colour(TINTS[rank % TINTS.len()]);
            drawing.shape(disk.to_rounded_rect(6.0), Style::fill(tint).edged(Colour::INK, 1.0));
            drawing.text(&size.to_string(), pen, disk.center());
            drawing.spot(format!("disk {size}"), disk);
            let (side, ink) =
                ("=".repeat(wing(rank)), [Ink::Gold, Ink::Blue, Ink::Green][rank % 3]);
            let bar = format!("{side}{size:=^0$}{side}", largest.len());
            screen.tagged(format!("disk {size}"), count - height, middle - side.len(), &bar, ink);
        }
        drawing.spot(place, Rect::new(x - pitch / 2.0, top - 5.0, x + pitch / 2.0, 22.0));
    }
    Ok(scene)
}
