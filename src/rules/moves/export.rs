//! A file's puzzle as a task for other planners.

use super::Machine;
use super::ground::{self, Grounded, Legend, Purpose};
use crate::budget::Budget;
use crate::planner::{self, Names, Value, Var};
use crate::protocol::{Error, Result, Source};
use crate::search::{Move, Space};

struct FileNames<'a> {
    machine: &'a Machine<'a>,
    legend: Legend,
}

pub(super) fn pddl(mut machine: Machine<'_>, budget: &Budget) -> Result<[String; 2]> {
    let grounded = budget.unless_given_up(|| ground::ground(&machine, Purpose::Export, budget))?;
    let Some(Grounded { mut task, legend }) = grounded.filter(|it| it.task.is_plain()) else {
        let error = Error::new(Source::Option, "these moves cannot be written as PDDL");
        return Err(error.hint(ground::LIMITS).into());
    };
    // A start that breaks a rule is lost.
    if machine.start().is_none() {
        task.goals.clear();
    }
    planner::pddl(&task, &FileNames { machine: &machine, legend }, budget)
}

impl Names for FileNames<'_> {
    fn variable(&self, var: Var) -> String {
        self.machine.instance().slot_name(self.legend.slot(var))
    }

    fn value(&self, var: Var, value: Value) -> String {
        let instance = self.machine.instance();
        let item = instance.locate(self.legend.slot(var)).0;
        instance.show_of(item, self.legend.meaning(var, value)).replace('-', "minus ")
    }

    fn action(&self, action: Move, known: &dyn Fn(Var) -> Option<Value>) -> String {
        let phrase = &self.machine.actions()[action as usize].phrase;
        phrase.partial_text(self.machine.instance(), &|slot| self.legend.held(slot, known))
    }
}
