//! Sets a puzzle of one grid on its board, with a brush for each symbol.

use super::{MOST_BRUSHES, value_name};
use crate::budget::Budget;
use crate::framework::{Brush, Frame, GridEditor};
use crate::protocol::{Error, Result, Source};
use crate::rules::drawing;
use crate::rules::instance::Instance;
use crate::rules::instance::layers::Layer;
use crate::rules::notation::settings;
use crate::rules::syntax::{Outline, Role};
use crate::rules::value::Sort;
use crate::text::Text;

pub(in crate::rules) fn grid_editor(
    instance: &Instance,
    text: Text<'_>,
    budget: &Budget,
) -> Result<GridEditor> {
    let program = &instance.program;
    let painted = painted_layers(instance);
    let cells = instance
        .symbols(&instance.start)
        .ok_or_else(|| Error::new(Source::Rules, "the rules have no grid"))?;
    let frame = if program.outline == Outline::Square { Frame::Square } else { Frame::Open };
    let heading =
        settings::stated(program, text)?.iter().map(|it| format!("{}\n", it.line.trim())).collect();
    Ok(GridEditor {
        heading,
        row_element: None,
        cells,
        brushes: brushes(instance, &painted),
        has_labels: painted.iter().all(|layer| layer.values.sort == Sort::Label),
        frame,
        scene: drawing::scene(instance, &instance.start, drawing::Occasion::Shown, budget)?,
    })
}

/// Where the grid holds data, a setter paints that. Otherwise they paint clues, or the start.
fn painted_layers(instance: &Instance) -> Vec<&Layer> {
    let program = &instance.program;
    let is_given =
        |layer: &Layer| program.variable(layer.item).is_some_and(|it| it.role == Role::Given);
    let paints_all = program.has(Role::State) || !instance.layers.iter().any(is_given);
    instance.layers.iter().filter(|layer| paints_all || is_given(layer)).collect()
}

/// The first leaves a cell blank. Among labels, that gives it the first label.
fn brushes(instance: &Instance, layers: &[&Layer]) -> Vec<Brush> {
    let mut blank = Brush { symbol: ".".into(), name: "blank".into(), leaves: None, number: None };
    let mut brushes = vec![];
    for layer in layers {
        if layer.values.sort == Sort::Label {
            let palette = instance.labels.palette(MOST_BRUSHES);
            blank.symbol.clone_from(&palette[0]);
            for name in palette {
                brushes.push(Brush { symbol: name.clone(), name, leaves: None, number: None });
            }
            continue;
        }
        for value in layer.values.values().take(MOST_BRUSHES) {
            let Some(symbol) = layer.symbol(value).filter(|it| it != ".") else { continue };
            let name = value_name(instance, layer.item, value);
            brushes.push(Brush { symbol, number: name.parse().ok(), name, leaves: None });
        }
    }
    brushes.insert(0, blank);
    brushes
}
