//! Pegs with their disks.

use kurbo::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Colour, Ink, Pen, Scene, Style, check_size};
use crate::protocol::Result;

const THICKNESS: f64 = 14.0;

/// On a terminal, the most columns by which a disk's half can be wider than the smallest's.
const MOST_COLUMNS: usize = 10;

pub(crate) struct Peg {
    pub name: String,
    /// From the bottom up, each by its rank.
    pub disks: Vec<usize>,
}

/// `names` are those of the disks, from the smallest.
pub(crate) fn scene(names: &[String], pegs: &[Peg]) -> Result<Scene> {
    let count = names.len();
    let pen = Pen::new(9.5).centred();
    check_size(10 * count * pegs.len())?;
    let longest = names.iter().chain(pegs.iter().map(|it| &it.name)).max_by_key(|it| it.width());
    let largest = longest.cloned().unwrap_or_default();
    let narrowest = pen.width(&largest) + 18.0;
    let step = (240.0 / count as f64).min(12.0);
    let pitch = narrowest + step * count as f64 + 4.0;
    let wing = |rank: usize| 1 + rank * MOST_COLUMNS.min(count) / count.max(1);
    let columns = largest.width().max(1) + 2 * wing(count.saturating_sub(1)) + 2;

    let mut scene = Scene::default();
    let Scene { drawing, screen } = &mut scene;
    let top = -THICKNESS * (count as f64 + 0.7);
    drawing.shape(
        Rect::new(0.0, 0.0, pegs.len() as f64 * pitch, 5.0).to_rounded_rect(2.0),
        Style::fill(Colour(0x4b5563)),
    );
    for (peg, Peg { name, disks }) in pegs.iter().enumerate() {
        let x = (peg as f64 + 0.5) * pitch;
        let place = format!("peg {name}");
        let middle = peg * columns + (columns - 2 - largest.width().max(1)) / 2;
        drawing.line((x, top), (x, 0.0), Style::line(Colour(0x4b5563), 4.0));
        drawing.text(name, pen.colour(Colour::GREY), (x, 14.0));
        for row in 0..=count {
            screen.put(row, middle, "│", Ink::Faint);
        }
        screen.put(count + 1, peg * columns, &"─".repeat(columns - 2), Ink::Faint);
        screen.tagged(&place, count + 1, middle, name, Ink::Strong);
        for (height, &rank) in disks.iter().enumerate() {
            let size = &names[rank];
            let disk = Rect::from_center_size(
                (x, -THICKNESS * (height as f64 + 0.5)),
                (narrowest + step * rank as f64, THICKNESS),
            );
            let tint = Colour::tint(rank);
            drawing.shape(disk.to_rounded_rect(6.0), Style::fill(tint).edged(Colour::INK, 1.0));
            drawing.text(size, pen, disk.center());
            drawing.spot(format!("disk {size}"), disk);
            let side = "=".repeat(wing(rank));
            let ink = [Ink::Gold, Ink::Blue, Ink::Green][rank % 3];
            let bar = format!("{side}{size:=^0$}{side}", largest.width());
            screen.tagged(format!("disk {size}"), count - height, middle - side.len(), &bar, ink);
        }
        drawing.spot(place, Rect::new(x - pitch / 2.0, top - 5.0, x + pitch / 2.0, 22.0));
    }
    Ok(scene)
}
