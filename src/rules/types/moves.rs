//! Checks what goes with a file's moves: its estimates, and how its states are shown.

use super::{Checker, Signature, Type};
use crate::board::SpotKind;
use crate::rules::syntax::{
    BUILT_IN_HEURISTICS, Display, Expr, Form, Meaning, Role, Span, StateLook,
};
use crate::wording::quoted;

impl Checker<'_> {
    /// Where the file first has something that only a file of moves may have.
    pub(super) fn first_aid_to_moves(&self) -> Option<Span> {
        let program = self.program;
        let setups = program.setups.iter().map(|it| it.words.span);
        let estimates = program.estimates.iter().map(|it| it.span);
        setups.chain(estimates).chain(program.displays.iter().map(|it| it.subjects[0].span)).next()
    }

    pub(super) fn estimates(&mut self) {
        let mut names: Vec<&str> = BUILT_IN_HEURISTICS.to_vec();
        for estimate in &self.program.estimates {
            let name = estimate.name.as_str();
            if name.trim().is_empty() {
                self.fail(estimate.span, "an estimate needs a name", "");
            } else if names.iter().any(|it| it.eq_ignore_ascii_case(name)) {
                let message = format!("there is a heuristic called {} already", quoted(name));
                self.fail(estimate.span, message, "give this one another name");
            }
            names.push(name);
            self.want(&estimate.body, &Type::Number);
        }
    }

    pub(super) fn display(&mut self, display: &Display) {
        let Display { subjects, look, with } = display;
        let is_river = matches!(look, StateLook::River | StateLook::Footbridge);
        if !is_river && let Some(second) = subjects.get(1) {
            self.fail(second.span, "this look shows just one thing", "");
        }
        for subject in subjects {
            if *look == StateLook::Target && self.program.layers.is_empty() {
                self.fail(subject.span, "a target is drawn on a `grid`, and the file has none", "");
            } else if *look == StateLook::Target {
                self.want(subject, &Type::spot(SpotKind::Cell).list());
            } else {
                self.subject(subject, *look);
            }
        }
        let Some(with) = with else { return };
        match look {
            StateLook::Blocks => _ = self.expr(with),
            StateLook::Stacks | StateLook::Jugs | StateLook::River | StateLook::Footbridge => {
                if self
                    .whole_variable(with)
                    .is_none_or(|item| self.declared[item].indices.len() != 1)
                {
                    self.fail(with.span, "this must name a variable that has one index", "");
                }
            }
            _ => _ = self.fail(with.span, "this look takes no `with`", ""),
        }
    }

    fn whole_variable(&self, expr: &Expr) -> Option<usize> {
        let Form::Name(Meaning::Item(item)) = expr.form else { return None };
        self.program.variable(item).map(|_| item)
    }

    fn subject(&mut self, subject: &Expr, look: StateLook) {
        let is_state =
            |&item: &usize| self.program.variable(item).is_some_and(|it| it.role == Role::State);
        let Some(item) = self.whole_variable(subject).filter(is_state) else {
            self.fail(subject.span, "this must name a `state`", "");
            return;
        };
        let Signature { indices, values } = &self.declared[item];
        let (fits, form) = match look {
            look if look.is_on_board() => {
                (self.program.is_on_grid(item), "a `state` that is on a `grid`")
            }
            StateLook::Towers => {
                (indices.len() == 1, "a peg for each disk, as in `peg[1..5]: 1..3`")
            }
            StateLook::Stacks => (
                indices.len() == 1 && indices[0].is_like(values),
                "what each block is on, as in `on[1..5]: 0..5`",
            ),
            StateLook::Jugs => (
                indices.len() == 1 && values.is_like(&Type::Number),
                "a number for each jug, as in `water[Jug]: 0..9`",
            ),
            _ => {
                (indices.len() <= 1, "a side, a side for each traveller, or a number for each side")
            }
        };
        if !fits {
            self.fail(subject.span, format!("this look shows {form}"), "");
        }
    }
}
