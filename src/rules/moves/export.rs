//! A file's puzzle as a task for other planners.

use super::MoveSpace;
use super::ground::{self, Grounded, Legend, Purpose};
use crate::budget::Budget;
use crate::planner::{self, Names, Value, Var};
use crate::protocol::{Error, Result, Source};
use crate::search::{Move, Space};

struct FileNames<'a> {
    move_space: &'a MoveSpace<'a>,
    legend: Legend,
}

pub(super) fn pddl(mut move_space: MoveSpace<'_>, budget: &Budget) -> Result<[String; 2]> {
    let is_lost = move_space.start().is_none();
    let written = budget.unless_given_up(|| {
        let Grounded { mut task, legend } = ground::ground(&move_space, Purpose::Export, budget)?;
        // A start that breaks a rule is lost.
        if is_lost {
            task.goals.clear();
        }
        let names = FileNames { move_space: &move_space, legend };
        if !task.is_plain() {
            return Ok(None);
        }
        planner::pddl(&task, &names, budget).map(Some)
    })?;
    let refusal =
        || Error::new(Source::Option, "these moves cannot be written as PDDL").hint(ground::LIMITS);
    Ok(written.flatten().ok_or_else(refusal)?)
}

impl Names for FileNames<'_> {
    fn variable(&self, var: Var) -> String {
        self.move_space.instance().slot_name(self.legend.slot(var))
    }

    fn value(&self, var: Var, value: Value) -> String {
        let instance = self.move_space.instance();
        let item = instance.item_of(self.legend.slot(var));
        instance.show_of(item, self.legend.meaning(var, value)).replace('-', "minus ")
    }

    fn action(&self, action: Move, known: &dyn Fn(Var) -> Option<Value>) -> String {
        let phrase = &self.move_space.actions()[action as usize].phrase;
        phrase.partial_text(self.move_space.instance(), &|slot| self.legend.held(slot, known))
    }
}
