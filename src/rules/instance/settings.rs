//! Option `set`, which gives values to a file's `given`s.

use serde_json::{Map, Value as Json};

use super::{Instance, Shape};
use crate::protocol::{Error, Result, Source};
use crate::rules::syntax::{Program, Role};
use crate::wording::{counted, quoted, suggest};

pub(super) fn check_names(program: &Program, settings: &Map<String, Json>) -> Result<()> {
    let is_open = |(item, role): &(usize, Role)| *role == Role::Given && !program.is_on_grid(*item);
    let givens = program.variables().map(|(item, it)| (item, it.role)).filter(is_open);
    let names: Vec<&str> = givens.map(|(item, _)| program.name(item)).collect();
    let Some(stray) = settings.keys().find(|it| !names.contains(&it.as_str())) else {
        return Ok(());
    };
    let hint = if names.is_empty() {
        "the rules have no `given` that can be set".into()
    } else {
        suggest(stray, names)
    };
    Err(Error::new(Source::Option, format!("there is no {} to set", quoted(stray)))
        .hint(hint)
        .into())
}

pub(super) fn missing(program: &Program, item: usize) -> Error {
    let name = program.name(item);
    Error::new(Source::Option, format!("`{name}` has no value"))
        .hint(format!("set it, as in --set {name}=…, or give it a default"))
}

/// One value for every index, or one for each: as JSON, or as text with commas.
pub(super) fn read(
    instance: &Instance,
    item: usize,
    shape: &Shape,
    setting: &Json,
) -> Result<Vec<i64>> {
    let (name, text) = (instance.program.name(item), setting.to_string());
    let refuse = |message: String| Error::new(Source::Option, message);
    let words = text
        .split(|it: char| it.is_whitespace() || "[]\"".contains(it))
        .flat_map(crate::rules::layers::split_list);
    let value = |word: &str| {
        let value = instance.parse(shape.values.sort, word);
        let value = value.ok_or_else(|| {
            refuse(format!("`{name}` cannot be {}", quoted(word)))
                .hint(format!("it takes {}", instance.choices(&shape.values)))
        })?;
        shape
            .values
            .place(value)
            .map(|_| value)
            .ok_or_else(|| refuse(instance.outside(name, &shape.values, value)))
    };
    let values = words.map(value).collect::<Result<Vec<_>, _>>()?;
    if values.len() != 1 && values.len() != shape.len() {
        return Err(refuse(format!(
            "`{name}` needs {}, not {}",
            counted(shape.len(), "value"),
            values.len()
        ))
        .into());
    }
    Ok(values)
}
