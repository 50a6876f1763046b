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
    let is_lost = machine.start().is_none();
    let written = budget.unless_given_up(|| {
        let Grounded { mut task, legend } = ground::ground(&machine, Purpose::Export, budget)?;
        // A start that breaks a rule is lost.
        if is_lost {
            task.goals.clear();
        }
        let names = FileNames { machine: &machine, legend };
        task.is_plain().then(|| planner::pddl(&task, &names, budget)).transpose()
    })?;
    let refusal =
        || Error::new(Source::Option, "these moves cannot be written as PDDL").hint(ground::LIMITS);
    Ok(written.flatten().ok_or_else(refusal)?)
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
