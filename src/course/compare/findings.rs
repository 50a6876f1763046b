//! Conclusions, each computed from the figures.

use super::{Comparison, Measured, expansions, heuristics, is_finished};
use crate::protocol::Reply;
use crate::wording::{counted, grouped, listed};

/// The geometric mean, which suits ratios.
fn mean(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let logs: Vec<f64> = ratios.map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

fn work(reply: &Reply) -> f64 {
    expansions(reply).max(1) as f64
}

pub(super) fn conclusions(comparison: &Comparison) -> Vec<String> {
    let names = heuristics();
    let mazes = &comparison.mazes;
    let searches: Vec<&Vec<Reply>> = mazes.iter().flat_map(|maze| &maze.runs).collect();
    let names: Vec<&str> = names.into_iter().map(|it| it.0).collect();
    let mut lines =
        of_searches(&names, &searches, "A case is a maze with or without diagonals.", "maze");
    let effort =
        |maze: &&Measured| maze.runs[0].iter().filter(|it| is_finished(it)).map(expansions).min();
    if let Some((most, maze)) =
        mazes.iter().filter_map(|it| Some((effort(&it)?, it))).max_by_key(|it| it.0)
    {
        lines.push(format!("Of the mazes that were settled without diagonals, the hardest is {}: even the best heuristic for it expanded {}.", maze.label(), counted(most, "state")));
    }
    lines
}

/// How some heuristics compare, the last of which is none. Each case has a reply for each. `cases` says
/// what a case is, and `puzzle` is the noun for one.
pub(super) fn of_searches(
    names: &[&str],
    searches: &[&Vec<Reply>],
    cases: &str,
    puzzle: &str,
) -> Vec<String> {
    let whole: Vec<&Vec<Reply>> =
        searches.iter().copied().filter(|runs| runs.iter().all(is_finished)).collect();
    let mut lines = vec![];

    let differs = |runs: &&&Vec<Reply>| {
        !itertools::Itertools::all_equal(
            &mut runs.iter().filter(|it| is_finished(it)).map(|it| &it.cost),
        )
    };
    lines.push(match searches.iter().filter(differs).count() {
        0 => "Wherever two heuristics both finished, they found the same cost, as admissible heuristics must.".into(),
        count => format!("The heuristics disagree on the cost in {}, so one of them is not admissible.", counted(count, "case")),
    });

    let blind = names.len() - 1;
    let gain =
        |number: usize| mean(whole.iter().map(|runs| work(&runs[blind]) / work(&runs[number])));
    let mut gains: Vec<(f64, &str)> =
        (0..blind).filter_map(|it| Some((gain(it)?, names[it]))).collect();
    gains.sort_by(|a, b| b.0.total_cmp(&a.0));
    if !gains.is_empty() {
        let ranked =
            listed(gains.iter().map(|(gain, name)| format!("{gain:.1} for {name}")), "and");
        lines.push(format!(
            "{cases} Over the {} in which every search finished, the search with no heuristic expanded this many times more states, as a geometric mean: {ranked}.",
            counted(whole.len(), "case")
        ));
        let total = |number: usize| whole.iter().map(|runs| runs[number].stats.ms).sum::<f64>();
        let wins = |number: usize| {
            whole
                .iter()
                .filter(|runs| runs.iter().all(|it| it.stats.ms >= runs[number].stats.ms))
                .count()
        };
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by(|&a, &b| total(a).total_cmp(&total(b)));
        let times = order.iter().map(|&it| {
            format!(
                "{} took {} ms and was the quickest in {}",
                names[it],
                milliseconds(total(it)),
                wins(it)
            )
        });
        lines.push(format!(
            "Over the same cases, {}. A stronger heuristic builds tables before it can save anything, so it need not be the quickest on a small {puzzle}.",
            times.collect::<Vec<_>>().join("; ")
        ));
    }

    let stopped =
        |number: usize| searches.iter().filter(|runs| !is_finished(&runs[number])).count();
    let stops: Vec<String> = (0..names.len())
        .filter(|&it| stopped(it) > 0)
        .map(|it| format!("{} in {}", names[it], counted(stopped(it), "case")))
        .collect();
    lines.push(match stops[..] {
        [] => "No search met a limit.".into(),
        _ => format!("Some searches met a limit: {}. Those cases are left out of the means and totals above.", listed(stops, "and")),
    });
    lines
}

pub(super) fn diagonals(mazes: &[Measured]) -> String {
    let costs =
        mazes.iter().filter_map(|maze| Some(maze.cost(true)? as f64 / maze.cost(false)? as f64));
    let both = mazes
        .iter()
        .map(|maze| [0, 1].map(|it| &maze.runs[it][0]))
        .filter(|pair| pair.iter().all(|it| is_finished(it)));
    let mut text =
        String::from("Diagonal moves add routes and take none away, so no cost can rise.");
    if let Some(ratio) = mean(costs.clone()) {
        let cheaper = costs.clone().filter(|&ratio| ratio < 1.0).count();
        text += &format!(
            " Of the {} won both ways, {cheaper} got cheaper, and the cost fell by {:.0}% on average.",
            counted(costs.count(), "maze"),
            100.0 * (1.0 - ratio)
        );
    }
    if let Some(ratio) = mean(both.map(|[plain, diagonal]| work(diagonal) / work(plain))) {
        text += &format!(
            " With {}, they multiplied the expansions by {ratio:.2}, as a geometric mean.",
            heuristics()[0].0
        );
    }
    let is_opened = |maze: &&Measured| {
        maze.result(false).is_some() && maze.cost(false).is_none() && maze.cost(true).is_some()
    };
    match &mazes.iter().filter(is_opened).map(Measured::label).collect::<Vec<_>>()[..] {
        [] => text,
        opened => {
            text + &format!(
                " Only with diagonals is there a route through {}.",
                listed(opened, "and")
            )
        }
    }
}

pub(super) fn milliseconds(ms: f64) -> String {
    if ms < 10.0 { format!("{ms:.2}") } else { grouped(ms.round()) }
}
