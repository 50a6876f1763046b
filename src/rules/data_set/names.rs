//! Tells a layer whose values are only names, as a Numberlink's are, from one whose values count.
//!
//! To take values for names wrongly makes a few more puzzles share a fingerprint, and leaks nothing.
//! So they count only where a rule plainly does more than match them.

use std::collections::HashSet;

use crate::rules::syntax::{Clause, Declared, Expr, Force, Form, Meaning, Operator, Program, Word};

/// The variables whose values some rule computes with, or compares with a fixed one.
pub(super) fn meaningful_layers(program: &Program) -> HashSet<usize> {
    let mut layers = HashSet::new();
    let mut lets = HashSet::new();
    // Each expression, and whether its value is only matched or passed on.
    let mut waiting: Vec<(&Expr, bool)> = vec![];
    for rule in program.rules_of(Force::Rule).chain(program.rules_of(Force::Goal)) {
        waiting.push((&rule.body, false));
        waiting.extend(rule.clauses.iter().map(of_clause));
    }
    while let Some((expr, is_matched)) = waiting.pop() {
        let passed_on = match &expr.form {
            Form::Index(name, _) => {
                if !is_matched {
                    layers.extend(name.item());
                }
                false
            }
            Form::Name(Meaning::Item(item)) => {
                if let Declared::Let(_, body) = &program.items[*item].form
                    && lets.insert(*item)
                {
                    waiting.push((body, true));
                }
                false
            }
            Form::Each(_, clauses) => {
                waiting.extend(clauses.iter().map(of_clause));
                is_matched
            }
            Form::List(_) => is_matched,
            Form::Call(name, _) => matches!(name.form, Form::Name(Meaning::Word(Word::Distinct))),
            Form::Chain(first, rest) => match &rest[..] {
                [(Operator::Equal | Operator::Unequal, second)] => {
                    may_be_name(first) && may_be_name(second)
                }
                [(Operator::Greater, Expr { form: Form::Number(0), .. })] => true,
                _ => false,
            },
            _ => false,
        };
        waiting.extend(expr.parts().into_iter().map(|part| (part, passed_on)));
    }
    layers
}

fn of_clause(clause: &Clause) -> (&Expr, bool) {
    (clause.expr(), matches!(clause, Clause::For(..)))
}

/// An element of a variable, a bound name, or the 0 that stands for none.
fn may_be_name(expr: &Expr) -> bool {
    matches!(expr.form, Form::Index(..) | Form::Name(Meaning::Local(_)) | Form::Number(0))
}
