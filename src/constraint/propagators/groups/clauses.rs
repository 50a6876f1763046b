//! The reference clauses for groups.
//!
//! Each group is a tree. A cell adds up each measure over the cells below it, and the root's sums are
//! the group's totals. The sizes grow towards the root, so there is no cycle. Every cell knows its
//! root's name and totals, so a group has just one root.

use super::{Amount, Groups};
use crate::constraint::propagators::bits::Bits;
use crate::constraint::{Fact, Formula, Model};
use crate::protocol::Result;

fn implies(premise: Fact, conclusion: Formula) -> Formula {
    Formula::any([(!premise).into(), conclusion])
}

pub(super) fn write(groups: &Groups, model: &mut Model<'_>) -> Result<Formula> {
    let cells = groups.cells();
    let mut clauses = vec![];
    // By cell: each cell that may be its child, with the fact that it is; and the facts of its parents.
    let mut children = vec![vec![]; cells];
    let mut parents = vec![vec![]; cells];
    for &([a, b], join) in &groups.joins {
        for (child, parent) in [(a, b), (b, a)] {
            let is_parent = model.flag();
            clauses.push(Formula::any([!is_parent, join]));
            children[parent].push((child, is_parent));
            parents[child].push(is_parent);
        }
    }
    let roots: Vec<Fact> = (0..cells).map(|_| model.flag()).collect();
    let names: Vec<Bits> = (0..cells).map(|_| Bits::free(model, cells as u64)).collect();
    for cell in 0..cells {
        model.make_room_for_clauses(256)?;
        let own_name = Bits::fixed(model, cell as u64, cells as u64);
        clauses.push(Formula::exactly(1, parents[cell].iter().copied().chain([roots[cell]])));
        clauses.push(implies(roots[cell], names[cell].equals(&own_name)));
        // The root is the group's first cell, which spares a solver from trying each.
        clauses.push(!own_name.is_below(&names[cell]));
    }
    for &([a, b], join) in &groups.joins {
        model.budget.look()?;
        let is_same = names[a].equals(&names[b]);
        clauses.extend(
            groups.division.map(|it| Formula::any([(!it).into(), join.into(), !is_same.clone()])),
        );
        clauses.push(implies(join, is_same));
    }
    for (measure, weights) in groups.measures.iter().enumerate() {
        let most = weights.iter().sum::<i64>();
        let fixed =
            |model: &mut Model<'_>, value: i64| Bits::fixed(model, value as u64, most as u64);
        let below: Vec<Bits> = (0..cells).map(|_| Bits::free(model, most as u64)).collect();
        let totals: Vec<Bits> = (0..cells).map(|_| Bits::free(model, most as u64)).collect();
        for cell in 0..cells {
            model.make_room_for_clauses(4096)?;
            let mut sum = fixed(model, weights[cell]);
            for &(child, is_child) in &children[cell] {
                sum = sum.plus(&below[child], is_child, model, &mut clauses);
            }
            clauses.push(sum.equals(&below[cell]));
            clauses.push(implies(roots[cell], totals[cell].equals(&below[cell])));
        }
        for &([a, b], join) in &groups.joins {
            model.budget.look()?;
            clauses.push(implies(join, totals[a].equals(&totals[b])));
        }
        for demand in groups.demands.iter().filter(|demand| demand.measure == measure) {
            let total = &totals[demand.cell];
            let mut is_between = |low: i64, high: i64| -> Result<Formula> {
                model.make_room_for_clauses(64)?;
                let low = low.max(0);
                let high = high.min(most);
                Ok(match low.cmp(&high) {
                    std::cmp::Ordering::Greater => (!model.always()).into(),
                    std::cmp::Ordering::Equal => total.equals(&fixed(model, low)),
                    std::cmp::Ordering::Less => !Formula::any([
                        total.is_below(&fixed(model, low)),
                        fixed(model, high).is_below(total),
                    ]),
                })
            };
            let is_met = match &demand.amount {
                Amount::Between(low, high) => is_between(*low, *high)?,
                Amount::Of(var, numbers) => {
                    let case =
                        |it: usize| Ok(implies(var.is(it), is_between(numbers[it], numbers[it])?));
                    Formula::all(var.values().map(case).collect::<Result<Vec<_>>>()?)
                }
            };
            clauses.push(implies(demand.guard, is_met));
        }
    }
    Ok(Formula::all(clauses))
}
