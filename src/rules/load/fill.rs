//! Gives a variable its data, its start or its clues.

use super::Written;
use super::settings::Settings;
use crate::board::SpotKind;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::rules::eval::Evaluator;
use crate::rules::instance::layers::Layer;
use crate::rules::instance::{Instance, Shape, labels};
use crate::rules::notation::sheet::{Clue, Sheet};
use crate::rules::syntax::{self, Expr, Program, Role, Variable};
use crate::rules::value::{Sort, Value};
use crate::wording::{counted, quoted};

/// A variable, and all that its values may come from.
pub(super) struct Filler<'a, 't> {
    pub item: usize,
    pub variable: &'a Variable,
    pub written: Written<'a, 't>,
    pub settings: &'a Settings<'a>,
    pub budget: &'a Budget,
}

impl Filler<'_, '_> {
    pub fn fill(&self, instance: &mut Instance, shape: &mut Shape) -> Result<()> {
        if self.variable.is_helper {
            return Ok(());
        }
        if self.variable.role == Role::Clue {
            shape.clues = self.clues(instance, shape)?;
            return Ok(());
        }
        if self.variable.is_list {
            shape.data = self.list(instance, shape)?;
            return Ok(());
        }
        if let Some(declaration) = self.grid_declaration(&instance.program) {
            let legend = self.legend(instance, declaration, shape)?;
            let mut layer = Layer::new(self.item, self.variable.role, shape, legend);
            layer.is_lettered = declaration.has_letters;
            instance.layers.push(layer);
        }
        let stated = self.values(instance, shape)?;
        // Where nothing is stated, an unknown stays open, and any other variable has its first value.
        let unstated =
            if self.variable.role == Role::Find { None } else { Some(shape.values.get(0)) };
        let values = stated.into_iter().cycle().take(shape.len()).map(|value| value.or(unstated));
        if self.variable.role == Role::Given {
            shape.data = values.flatten().collect();
        } else {
            shape.first_slot = Some(instance.add_slots(self.item, values));
        }
        Ok(())
    }

    /// What ties it to the one grid of a file that is no pencil puzzle.
    fn grid_declaration<'p>(&self, program: &'p Program) -> Option<&'p syntax::Layer> {
        if program.is_pencil {
            return None;
        }
        program.layers.iter().find(|layer| layer.variable.item() == Some(self.item))
    }

    /// Its default or its start. In a puzzle that is being made, the file's advice comes first.
    fn initial<'p>(&'p self, program: &'p Program) -> Option<&'p Expr> {
        match program.advice.value(self.item) {
            Some(advised) if self.written.is_layout() => Some(advised),
            _ => self.variable.initial.as_ref(),
        }
    }

    fn list(&self, instance: &Instance, shape: &Shape) -> Result<Vec<i64>> {
        if let Some(values) = self.settings.values(instance, self.item, shape)? {
            return Ok(values);
        }
        let Some(initial) = self.initial(&instance.program) else {
            return Err(self.settings.missing(&instance.program, self.item).into());
        };
        instance.flat(&instance.evaluator(self.budget).value(initial)?, initial)
    }

    /// The symbols of its layer, each with its value.
    fn legend(
        &self,
        instance: &Instance,
        declaration: &syntax::Layer,
        shape: &Shape,
    ) -> Result<Vec<(String, i64)>> {
        let page = self.written.page();
        let stated = || -> Result<Vec<(String, i64)>> {
            let mut legend = vec![];
            for (symbol, expr) in &declaration.legend {
                let value = instance.evaluator(self.budget).value(expr)?;
                legend.push((symbol.clone(), self.members(instance, value, expr, shape)?[0]));
            }
            Ok(legend)
        };
        if declaration.has_letters && !declaration.legend.is_empty() {
            Ok(labels::lettering_after(stated()?, page, &shape.values))
        } else if declaration.has_letters
            && let Some(page) = page
        {
            Ok(labels::lettering(page, &shape.values))
        } else if shape.values.sort == Sort::Label {
            Ok(instance.labels.legend())
        } else {
            stated()
        }
    }

    /// One value for all indices, or one for each. The board comes first, then a setting, and then the file.
    fn values(&self, instance: &Instance, shape: &mut Shape) -> Result<Vec<Option<i64>>> {
        let program = &instance.program;
        // A setting that cannot be read is an error even where it is not used.
        let setting = self.settings.values(instance, self.item, shape)?;
        let is_layer = self.grid_declaration(program).is_some();
        if is_layer && let Some(page) = self.written.page() {
            return Ok(instance.layers.values(self.item, page));
        }
        if program.face(self.item).is_some() || is_layer && self.written.is_layout() {
            let clues = self.clues(instance, shape)?;
            return Ok(clues.into_iter().map(|clue| *clue?.values.first()?).collect());
        }
        if let Some(setting) = setting {
            return Ok(setting.into_iter().map(Some).collect());
        }
        if let Some(initial) = self.initial(program) {
            return Ok(self.default(instance, initial, shape)?.into_iter().map(Some).collect());
        }
        if self.variable.role == Role::Given && !is_layer {
            return Err(self.settings.missing(program, self.item).into());
        }
        Ok(vec![None])
    }

    fn default(&self, instance: &Instance, initial: &Expr, shape: &mut Shape) -> Result<Vec<i64>> {
        let is_given = self.variable.role == Role::Given;
        // A default may read the start of a state that is declared above.
        let may_read_start = is_given && instance.program.has(Role::State);
        let start = if may_read_start { &instance.start[..] } else { &[] };
        let mut evaluator = Evaluator::at_position(instance, start, self.budget);
        let values = self.members(instance, evaluator.value(initial)?, initial, shape)?;
        shape.is_from_start = evaluator.has_read_slots();
        if is_given && let [only] = values[..] {
            self.settings.check_default(instance.program.name(self.item), only)?;
        }
        Ok(values)
    }

    /// One value of its type, or one for each index.
    fn members(
        &self,
        instance: &Instance,
        value: Value,
        expr: &Expr,
        shape: &Shape,
    ) -> Result<Vec<i64>> {
        let values = instance.flat(&value, expr)?;
        let name = instance.program.name(self.item);
        let refuse = |message: String| Err(instance.program.error(expr.span, message).into());
        if let Some(&stray) = values.iter().find(|&&it| shape.values.place(it).is_none()) {
            return refuse(instance.outside(name, &shape.values, stray));
        }
        if !matches!(value, Value::One(..)) && values.len() != shape.len() {
            let found = counted(values.len(), "value");
            return refuse(format!("this has {found}, but `{name}` needs {}", shape.len()));
        }
        Ok(values)
    }

    /// What the puzzle's parts or its layout say of it, in index order.
    fn clues(&self, instance: &Instance, shape: &Shape) -> Result<Vec<Option<Clue>>> {
        match self.written {
            Written::Layout(layout) => Ok(instance.laid_out(self.item, shape, layout)),
            Written::Parts(sheet) => self.clues_on(instance, sheet, shape),
            Written::Nothing | Written::Grid(_) => Ok(vec![None; shape.len()]),
        }
    }

    fn clues_on(
        &self,
        instance: &Instance,
        sheet: &Sheet<'_>,
        shape: &Shape,
    ) -> Result<Vec<Option<Clue>>> {
        let name = instance.program.name(self.item);
        let board = instance.board();
        let mut clues = vec![None; shape.len()];
        for entry in sheet.entries.iter().filter(|entry| entry.item == self.item) {
            let error = |message: String| sheet.text.error(entry.token, message);
            let Some(place) = shape.indices[0].place(entry.spot as i64) else {
                let message = format!("{} cannot have {}", board.place(entry.spot), quoted(name));
                return Err(error(message).into());
            };
            let values = &entry.clue.values;
            if let Some(&stray) =
                values.iter().flatten().find(|&&it| shape.values.place(it).is_none())
            {
                return Err(error(instance.outside(name, &shape.values, stray)).into());
            }
            if self.variable.role != Role::Clue && values.contains(&None) {
                return Err(error("only a clue's number can be hidden".into()).into());
            }
            if clues[place].is_some() {
                let message = format!("{} has a second {}", board.place(entry.spot), quoted(name));
                let hint = match board.kind(entry.spot) {
                    SpotKind::Region => "write a region's clue in just one of its cells",
                    _ => "give it just once",
                };
                return Err(error(message).hint(hint).into());
            }
            clues[place] = Some(entry.clue.clone());
        }
        Ok(clues)
    }
}
