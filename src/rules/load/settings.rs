//! Values for a file's `given`s: from option `set`, or from lines of the puzzle such as `stars: 2`.

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use crate::protocol::{Error, Feature, FeatureHint, Result, Source};
use crate::rules::instance::{Instance, Shape};
use crate::rules::notation::settings::{Stated, settable, split_list, stated};
use crate::rules::syntax::Program;
use crate::text::heading::is_description;
use crate::text::{Text, words};
use crate::wording::{counted, quoted, suggest};

#[derive(Clone)]
pub(super) struct Settings<'a> {
    options: Map<String, Json>,
    stated: Vec<Stated<'a>>,
    text: Text<'a>,
}

impl<'a> Settings<'a> {
    pub fn new(program: &Program, text: Text<'a>, options: &Map<String, Json>) -> Result<Self> {
        let names: Vec<&str> = settable(program).map(|item| program.name(item)).collect();
        if let Some(stray) = options.keys().find(|it| !names.contains(&it.as_str())) {
            let hint = if names.is_empty() {
                "the rules have no `given` that can be set".into()
            } else {
                suggest(stray, names)
            };
            let message = format!("there is no {} to set", quoted(stray));
            return Err(Error::new(Source::Option, message).hint(hint).into());
        }
        Ok(Self { options: options.clone(), stated: stated(program, text)?, text })
    }

    pub fn text(&self) -> Text<'a> {
        self.text
    }

    /// The lines of the puzzle that give settings.
    pub fn lines(&self) -> Vec<&'a str> {
        self.stated.iter().map(|it| it.line).collect()
    }

    pub fn missing(&self, program: &Program, item: usize) -> Error {
        let name = program.name(item);
        let message = format!("`{name}` has no value");
        if program.is_pencil {
            let start = format!("add a line `{name}: …` to the puzzle, or give it one with ");
            return self.text.fault(message).point_to(FeatureHint::new(
                start,
                Feature::Setting,
                "",
            ));
        }
        let hint =
            FeatureHint::new("give it one with ", Feature::Setting, ", or a default in the rules");
        Error::new(Source::Option, message).point_to(hint)
    }

    pub fn set_unless_set(&mut self, name: &str, value: usize) {
        self.options.entry(name).or_insert(value.into());
    }

    /// Fails if a title such as `2 stars` is at odds with the default of `name`. It may be a rating.
    pub fn check_default(&self, name: &str, default: i64) -> Result<()> {
        let is_name =
            |word: &str| name.len() > 1 && singular(word).eq_ignore_ascii_case(singular(name));
        for line in self.text.content_lines().filter(|line| !is_description(line)) {
            for (number, _) in words(line).tuple_windows().filter(|(_, word)| is_name(word)) {
                if number.parse::<i64>().is_ok_and(|it| it != default) {
                    let message = format!("this may set `{name}`, which is {default} by default");
                    let hint = format!("write a line `{name}: {number}`, or reword the title");
                    return Err(self.text.error(number, message).hint(hint).into());
                }
            }
        }
        Ok(())
    }

    /// A variable's values, if they are set.
    pub fn values(
        &self,
        instance: &Instance,
        item: usize,
        shape: &Shape,
    ) -> Result<Option<Vec<i64>>> {
        let name = instance.program.name(item);
        let option = self.options.get(name).map(|it| read(instance, item, shape, &it.to_string()));
        let option = option.transpose()?;
        let Some(stated) = self.stated.iter().find(|it| it.item == item) else { return Ok(option) };
        let values = read(instance, item, shape, stated.value)
            .map_err(|it| self.text.error(stated.value, &it.message).with_hint_of(&it))?;
        if option.is_some_and(|it| it != values) {
            let message =
                format!("`{name}` has another value, from an option or from the grid's size");
            let error = self.text.error(stated.line.trim(), message);
            return Err(error.hint("give it just once").into());
        }
        Ok(Some(values))
    }
}

fn singular(word: &str) -> &str {
    word.strip_suffix(['s', 'S']).unwrap_or(word)
}

/// One value for every index, or one for each: as JSON, or as text with commas.
fn read(instance: &Instance, item: usize, shape: &Shape, text: &str) -> Result<Vec<i64>, Error> {
    let name = instance.program.name(item);
    let refuse = |message: String| Error::new(Source::Option, message);
    let words =
        text.split(|it: char| it.is_whitespace() || "[]\"".contains(it)).flat_map(split_list);
    let value = |word: &str| {
        let Some(value) = instance.parse(shape.values.sort, word) else {
            let hint = format!("it takes {}", instance.choices(&shape.values));
            return Err(refuse(format!("`{name}` cannot be {}", quoted(word))).hint(hint));
        };
        if shape.values.place(value).is_none() {
            return Err(refuse(instance.outside(name, &shape.values, value)));
        }
        Ok(value)
    };
    let values = words.map(value).collect::<Result<Vec<_>, _>>()?;
    let is_list = instance.program.is_list(item);
    if !is_list && values.len() != 1 && values.len() != shape.len() {
        return Err(refuse(format!(
            "`{name}` needs {}, not {}",
            counted(shape.len(), "value"),
            values.len()
        )));
    }
    Ok(values)
}
