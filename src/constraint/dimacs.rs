//! A model's clauses, as SAT solvers read them.

use std::fmt::Write;

use super::Model;
use super::encode::Encoding;
use crate::protocol::Result;

/// `name` gives the words for whether an unknown, by its number, has a value.
pub(crate) fn dimacs(
    model: Model<'_>,
    name: impl Fn(usize, usize, bool) -> String,
) -> Result<String> {
    let model = &model.into_clauses()?;
    let encoding = Encoding::merged(model)?;
    let mut text = String::new();
    let mut lease = model.budget.lease();
    let cnf = encoding.cnf.clauses(0, |_| None)?;
    let mut names = vec![None; cnf.vars()];
    for (unknown, var) in model.unknowns.iter().enumerate() {
        for (value, lit) in var.values().map(|value| (value, encoding.lit(var.is(value)))) {
            if lit.is_positive() {
                names[lit.var() - 1] = Some((unknown, value));
            }
        }
    }
    let mut spend = |before: usize, text: &String| {
        lease.grow(2 * (text.len() - before)).and(model.budget.spend(8))
    };
    for (number, fact) in (1..).zip(names) {
        let before = text.len();
        let words = fact.map(|(unknown, value)| name(unknown, value, true));
        let words = words.unwrap_or("a helper of the encoding".into());
        writeln!(text, "c {number} {}", words.replace(char::is_control, " "))?;
        spend(before, &text)?;
    }
    writeln!(text, "p cnf {} {}", cnf.vars(), cnf.rows.len())?;
    for clause in cnf.rows.iter().map(|&row| cnf.lits(row)) {
        let before = text.len();
        clause.iter().try_for_each(|lit| write!(text, "{} ", lit.dimacs()))?;
        text += "0\n";
        spend(before, &text)?;
    }
    Ok(text)
}
