//! Random rule files, solved and judged by brute force.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::*;

/// Makes expressions over `x[1..2]: -1..2`, `p: Cell` and `g[Cell]: Bool`, on a board of 1×3.
pub(in crate::rules) struct Maker(pub Dice);

impl Maker {
    fn fill(&mut self, forms: &[&str], depth: usize) -> String {
        let form = self.0.pick(forms);
        let part = |symbol: char| match symbol {
            'N' => self.number(depth - 1),
            'T' => self.truth(depth - 1),
            'P' => self.0.pick(&["p", "p", "cell(0, 1)", "step(p, right)"]).into(),
            _ => symbol.to_string(),
        };
        format!("({})", form.chars().map(part).collect::<String>())
    }

    pub fn number(&mut self, depth: usize) -> String {
        let plain = ["x[1]", "x[2]", "x[1]", "x[2]", "col(p)", "0", "1", "2", "-1", "5"];
        #[rustfmt::skip]
        let forms = [
            "N + N", "N - N", "N + N - 3 * N", "37 * N + 11 * N - 23 * N", "N * N", "N / N", "N % 3", "N / 2", "abs(N)", "min(N, N)", "max([N, N, N])",
            "if T then N else N", "count([T, T, T])", "x[N]", "sum(i * N for i in 1..x[1])", "count(g[c] for c in neighbours(P))",
            "max(col(c) + N for c in between(P, cell(0, 0)))",
        ];
        let is_plain = depth == 0 || self.0.one_in(3);
        self.fill(if is_plain { &plain } else { &forms }, depth.max(1))
    }

    pub fn truth(&mut self, depth: usize) -> String {
        let plain = [
            "g[P]",
            "g[cell(0, 0)]",
            "g[cell(0, 2)]",
            "x[1] = 1",
            "x[1] < x[2]",
            "connected(g, true)",
        ];
        #[rustfmt::skip]
        let forms = [
            "N = N", "N != N", "N < N", "N >= N", "N = N", "N <= N", "not T", "T and T", "T or T", "T implies T", "T = T", "distinct(N, N, N)",
            "N in [N, 1]", "N in 0..N", "if T then T else T", "any(g[c] and T for c in neighbours(P))", "[N, N] = [N, N]",
            "step(P, left) in [cell(0, 0), p]",
        ];
        self.fill(if depth == 0 { &plain } else { &forms }, depth.max(1))
    }
}

#[test]
fn the_solver_counts_what_the_direct_evaluator_accepts() {
    let mut counted = 0;
    let mut refused = 0;
    for dice in cases(400) {
        let mut maker = Maker(dice);
        let rules = (0..2)
            .map(|_| {
                format!("rule \"r\": {}\n", {
                    let depth = maker.0.roll(1, 3);
                    maker.truth(depth)
                })
            })
            .join("");
        let request = file(
            &format!(
                "board 1 by 3\nfind x[1..2]: -1..2\nfind p: Cell\nfind g[Cell]: Bool\n{rules}"
            ),
            "",
        );
        let mut runner = crate::Runner::new();
        let answers = itertools::iproduct!(-1..=2, -1..=2, 0..3, 0..8).map(|(a, b, p, g)| {
            let cells =
                (0..3).map(|col| format!("g[(0,{col})] = {}", g >> col & 1 == 1)).join("\n");
            runner
                .run(
                    &with_verb(&request, Verb::Check)
                        .answer(format!("x[1] = {a}, x[2] = {b}, p = (0,{p})\n{cells}")),
                )
                .status
        });
        let verdicts = answers.collect_vec();
        let reply = run(&with_verb(&request, Verb::Count));
        let correct = verdicts.iter().filter(|&&it| it == Status::Correct).count();
        match reply.error {
            // A rule that can only fail is refused at once, even where no answer reaches it.
            Some(error) => {
                assert!(
                    error.line.is_some() && (verdicts.contains(&Status::Error) || correct == 0),
                    "{rules}{error}"
                );
                refused += 1;
            }
            None => {
                assert!(!verdicts.contains(&Status::Error), "{rules}");
                assert_eq!(reply.count, Some((correct as i64).into()), "{rules}");
                crate::verbs::assert_explained(&request);
                counted += usize::from(correct > 0);
            }
        }
    }
    assert!(counted > 120 && refused > 20, "{counted} {refused}");
}

#[test]
fn compiled_moves_agree_with_the_direct_evaluator() {
    let mut solved = 0;
    for dice in cases(150) {
        let mut maker = Maker(dice);
        let rules = format!(
            "board 1 by 3\nstate x[1..2]: -1..2 = 0\nstate p: Cell = cell(0, 0)\nstate g[Cell]: Bool = false
move \"go {{d}}\" for d in [left, right]: p := step(p, d)
move \"flip\" if {}: g[c] := not g[c] for c in neighbours(p)
move \"set {{i}}\" for i in 1..2 if {}: x[i] := ({} + x[i] + 2) % 4 - 1
rule \"r\": x[1] = 0 or {}\ngoal \"g\": x[2] != 0 and {}",
            maker.truth(1), maker.truth(1), maker.number(1), maker.truth(1), maker.truth(1),
        );
        let request = file(&rules, "");
        // Breadth first over plans. A picture names the position that a plan reaches.
        let mut layer = HashMap::from([(String::new(), (String::new(), 1))]);
        let mut seen = HashSet::new();
        let mut truth = None;
        let mut is_faulty = false;
        for cost in 0..5 {
            let mut next = HashMap::<String, (String, i64)>::new();
            for (plan, ways) in layer.into_values() {
                let reply = check(&request, &plan);
                is_faulty |= reply.status == Status::Error;
                if reply.status == Status::Correct {
                    truth = Some((cost, truth.map_or(0, |(_, ways)| ways) + ways));
                }
                for plan in ["go left", "go right", "flip", "set 1", "set 2"]
                    .map(|it| format!("{plan}{it}\n"))
                {
                    let draw = with_verb(&request, Verb::Draw)
                        .answer(&plan)
                        .option("format", "text")
                        .option("step", cost + 1);
                    let reply = run(&draw);
                    is_faulty |= reply.status == Status::Error;
                    if reply
                        .reasons
                        .is_some_and(|it| it.iter().all(|it| it.text.starts_with("the goal")))
                    {
                        let position =
                            reply.picture.unwrap().lines().take(6).join("").replace([' ', '!'], "");
                        next.entry(position).or_insert((plan, 0)).1 += ways;
                    }
                }
            }
            next.retain(|position, _| seen.insert(position.clone()));
            layer = next;
            if truth.is_some() {
                break;
            }
        }
        if truth.is_some() && !is_faulty && run(&with_verb(&request, Verb::Count)).error.is_none() {
            assert_plans(&request, truth);
            solved += 1;
        } else if !is_faulty {
            assert!(
                truth.is_some() || run(&request).cost.is_none_or(|it| it > 4.into()),
                "{rules}"
            );
        }
    }
    assert!(solved > 20, "{solved}");
}
