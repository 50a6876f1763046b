//! Sets a puzzle of one grid on its board, with a brush for each symbol.

use super::{MOST_BRUSHES, value_name};
use crate::budget::Budget;
use crate::framework::{Brush, Frame, GridEditor};
use crate::protocol::{Error, Result, Source};
use crate::rules::drawing;
use crate::rules::instance::Instance;
use crate::rules::notation::settings;
use crate::rules::syntax::{Outline, Role};
use crate::rules::value::Sort;
use crate::text::Text;

/// Where the grid holds data, a setter paints that. Otherwise they paint clues, or the start.
pub(in crate::rules) fn grid_editor(
    instance: &Instance,
    text: Text<'_>,
    budget: &Budget,
) -> Result<GridEditor> {
    let program = &instance.program;
    let is_given = |item| program.variables().any(|it| it.0 == item && it.1.role == Role::Given);
    let has_data = instance.layers.0.iter().any(|it| is_given(it.item));
    let mut brushes =
        vec![Brush { symbol: ".".into(), name: "blank".into(), leaves: None, number: None }];
    let layers = instance.layers.0.iter();
    let painted = layers.filter(|it| is_given(it.item) || !has_data || program.has(Role::State));
    let has_labels = painted.clone().all(|layer| layer.values.sort == Sort::Label);
    for layer in painted {
        if layer.values.sort == Sort::Label {
            let palette = instance.labels.palette(MOST_BRUSHES);
            brushes[0].symbol.clone_from(&palette[0]);
            let brush =
                |name: String| Brush { symbol: name.clone(), name, leaves: None, number: None };
            brushes.extend(palette.into_iter().map(brush));
            continue;
        }
        brushes.extend(layer.values.values().take(MOST_BRUSHES).filter_map(|value| {
            let name = value_name(instance, layer.item, value);
            let symbol = layer.symbol(value).filter(|it| it != ".")?;
            Some(Brush { symbol, number: name.parse().ok(), name, leaves: None })
        }));
    }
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
        brushes,
        has_labels,
        frame,
        scene: drawing::scene(instance, &instance.start, drawing::Occasion::Shown, budget)?,
    })
}
