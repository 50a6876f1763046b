//! Checks that a file's advice for `generate` is about what it can be.

use super::{Checker, Type};
use crate::rules::syntax::{Face, Role, Tip};

impl Checker<'_> {
    pub fn advice(&mut self, faces: &[Face]) {
        let program = self.program;
        let numbers = Type::Number.list();
        if let Some(sizes) = &program.advice.regions {
            if !self.fixed(sizes, &Type::Any).item().is_like(&Type::Number) {
                self.fail(
                    sizes.span,
                    "the sizes of regions are numbers",
                    "write `regions of 2..5`",
                );
            }
            if !program.has_regions() && !program.has_labels {
                self.fail(sizes.span, "these rules have no regions", "");
            }
        }
        for (name, tip) in &program.advice.tips {
            let Some(item) = name.item().filter(|&item| program.variable(item).is_some()) else {
                self.fail(name.span, "advice is about a `clue`, a `find` or a `given`", "");
                continue;
            };
            let values = self.declared[item].values.clone();
            let is_on_board = program.is_on_grid(item) || faces.iter().any(|it| it.item == item);
            let is_setting =
                !is_on_board && program.variable(item).is_some_and(|it| it.role == Role::Given);
            match tip {
                Tip::Value(value) if is_setting => {
                    let found = self.fixed(value, &Type::Any);
                    self.must_fit(value.span, &found.item(), &values.item(), name.span);
                }
                Tip::Value(_) => {
                    self.fail(name.span, "only a `given` that is on no grid can be set", "");
                }
                _ if !is_on_board => {
                    self.fail(name.span, "this is not on the board", "");
                }
                Tip::Within(_) if values != Type::Number => {
                    self.fail(name.span, "only numbers can be kept within bounds", "");
                }
                Tip::Within(range) => _ = self.fixed(range, &numbers),
                Tip::Hidden(_) if values != Type::Number || !program.is_clue(item) => {
                    self.fail(name.span, "only the number of a `clue` can be hidden", "");
                }
                Tip::Unused if !program.is_clue(item) => {
                    self.fail(
                        name.span,
                        "only a `clue` can be left out",
                        "for values, write `no givens`",
                    );
                }
                Tip::Share(_) | Tip::Hidden(_) | Tip::Unused => {}
            }
        }
    }
}
