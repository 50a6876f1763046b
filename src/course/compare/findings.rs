//! Conclusions, each computed from the figures.

use itertools::Itertools;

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
    let mazes = &comparison.mazes;
    let names: Vec<&str> = heuristics().into_iter().map(|(name, _)| name).collect();
    let searches: Vec<&Vec<Reply>> = mazes.iter().flat_map(|maze| &maze.runs).collect();
    let mut lines =
        of_searches(&names, &searches, "A case is a maze with or without diagonals.", "maze");
    let effort = |maze: &Measured| {
        let [without_diagonals, _] = &maze.runs;
        without_diagonals.iter().filter(|it| is_finished(it)).map(expansions).min()
    };
    let settled = mazes.iter().filter_map(|maze| Some((effort(maze)?, maze)));
    if let Some((most, maze)) = settled.max_by_key(|(effort, _)| *effort) {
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
    let mut lines = vec![on_costs(searches)];
    if !whole.is_empty() && names.len() > 1 {
        lines.push(format!("{cases} {}", on_expansions(names, &whole)));
        lines.push(on_times(names, &whole, puzzle));
    }
    lines.push(on_limits(names, searches));
    lines
}

fn on_costs(searches: &[&Vec<Reply>]) -> String {
    let agree =
        |runs: &[Reply]| runs.iter().filter(|it| is_finished(it)).map(|it| &it.cost).all_equal();
    match searches.iter().filter(|runs| !agree(runs)).count() {
0 => "Wherever two heuristics both finished, they found the same cost, as admissible heuristics must.".into(),
count => format!("The heuristics disagree on the cost in {}, so one of them is not admissible.", counted(count, "case")),
}
}

/// `whole` has the cases in which every search finished.
fn on_expansions(names: &[&str], whole: &[&Vec<Reply>]) -> String {
    let blind = names.len() - 1;
    let gain =
        |number: usize| mean(whole.iter().map(|runs| work(&runs[blind]) / work(&runs[number])));
    let mut gains: Vec<(f64, &str)> =
        (0..blind).filter_map(|it| Some((gain(it)?, names[it]))).collect();
    gains.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let ranked = listed(gains.iter().map(|(gain, name)| format!("{gain:.1} for {name}")), "and");
    format!(
        "Over the {} in which every search finished, the search with no heuristic expanded this many times more states, as a geometric mean: {ranked}.",
        counted(whole.len(), "case")
    )
}

fn on_times(names: &[&str], whole: &[&Vec<Reply>], puzzle: &str) -> String {
    let total = |number: usize| whole.iter().map(|runs| runs[number].stats.ms).sum::<f64>();
    let mut times = vec![];
    for number in (0..names.len()).sorted_by(|&a, &b| total(a).total_cmp(&total(b))) {
        let is_quickest =
            |runs: &[Reply]| runs.iter().all(|it| it.stats.ms >= runs[number].stats.ms);
        let wins = whole.iter().filter(|runs| is_quickest(runs)).count();
        let ms = milliseconds(total(number));
        times.push(format!("{} took {ms} ms and was the quickest in {wins}", names[number]));
    }
    format!(
        "Over the same cases, {}. A stronger heuristic builds tables before it can save anything, so it need not be the quickest on a small {puzzle}.",
        times.join("; ")
    )
}

fn on_limits(names: &[&str], searches: &[&Vec<Reply>]) -> String {
    let mut stops = vec![];
    for (number, name) in names.iter().enumerate() {
        let stopped = searches.iter().filter(|runs| !is_finished(&runs[number])).count();
        if stopped > 0 {
            stops.push(format!("{name} in {}", counted(stopped, "case")));
        }
    }
    if stops.is_empty() {
        return "No search met a limit.".into();
    }
    format!(
        "Some searches met a limit: {}. Those cases are left out of the means and totals above.",
        listed(stops, "and")
    )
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
        let (strongest, _) = heuristics()[0];
        text += &format!(
            " With {strongest}, they multiplied the expansions by {ratio:.2}, as a geometric mean."
        );
    }
    let is_opened = |maze: &&Measured| {
        maze.result(false).is_some() && maze.cost(false).is_none() && maze.cost(true).is_some()
    };
    let opened = mazes.iter().filter(is_opened).map(Measured::label).collect_vec();
    if !opened.is_empty() {
        text +=
            &format!(" Only with diagonals is there a route through {}.", listed(opened, "and"));
    }
    text
}

pub(super) fn milliseconds(ms: f64) -> String {
    if ms < 10.0 { format!("{ms:.2}") } else { grouped(ms.round()) }
}
