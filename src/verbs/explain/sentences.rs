//! Puts deductions into words.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::constraint::{Clash, Deduction, Fact, Study};
use crate::kinds::ConstraintPuzzle;
use crate::protocol::{Reason, Step};
use crate::wording::{capitalised, counted, listed, some_of};

/// The most rules that a sentence quotes. A step's `because` has them all.
const MOST_QUOTED: usize = 2;

pub(super) struct Narrator<'a, 'b> {
    pub puzzle: &'a dyn ConstraintPuzzle,
    pub study: &'a Study<'b>,
}

impl Narrator<'_, '_> {
    fn fact(&self, fact: Fact) -> Reason {
        self.puzzle.fact(fact.unknown(), fact.value(), fact.holds())
    }

    /// Facts in one phrase, with what is ruled out for one subject run together.
    fn facts(&self, facts: &[Fact]) -> String {
        let mut subjects = IndexMap::<String, Vec<String>>::new();
        for text in facts.iter().map(|&fact| self.fact(fact).text) {
            match text.split_once(" is not ") {
                Some((subject, value)) => {
                    subjects.entry(format!("{subject} is not ")).or_default().push(value.into())
                }
                None => _ = subjects.entry(text).or_default(),
            }
        }
        let phrases: Vec<String> =
            subjects.into_iter().map(|(start, values)| start + &listed(values, "or")).collect();
        if phrases.len() > 2 && phrases.iter().any(|it| it.contains(", ")) {
            phrases.join("; ")
        } else {
            listed(phrases, "and")
        }
    }

    /// The clues that are more than a given value, as `clue 3 (…)`.
    fn relations(&self, rules: &[usize]) -> Vec<String> {
        let mut clues = IndexMap::<usize, Vec<String>>::new();
        for &rule in rules {
            if let Some(clue) = self.study.clue_of(rule).filter(|&it| !self.study.is_given(it)) {
                clues.entry(clue).or_default().push(self.study.quote(rule).text);
            }
        }
        let name = |(clue, words): (usize, Vec<String>)| match (
            self.study.place(clue),
            words.iter().unique().join("; "),
        ) {
            (place, words) if *place == words => format!("“{words}”"),
            (place, words) => format!("clue {place} ({words})"),
        };
        clues.into_iter().sorted().map(name).collect()
    }

    fn rules(&self, rules: &[usize]) -> String {
        let words: Vec<String> = rules
            .iter()
            .filter(|&&it| self.study.clue_of(it).is_none())
            .map(|&it| self.study.quote(it).text)
            .collect();
        match words.len().checked_sub(MOST_QUOTED + 1) {
            None if words.is_empty() => "no other value is left".into(),
            None => listed(words, "and"),
            Some(more) => format!(
                "{} (and {})",
                words[..MOST_QUOTED].join(", "),
                counted(more + 1, "more rule")
            ),
        }
    }

    pub fn step(&self, deduction: &Deduction) -> Step {
        let Deduction { facts, rules, grounds, supposed, .. } = deduction;
        let (relations, conclusion) = (self.relations(rules), self.facts(facts));
        let text = match supposed {
            None if relations.is_empty() => {
                format!("{}, so {conclusion}.", capitalised(&self.rules(rules)))
            }
            None if grounds.is_empty() || grounds.len() > 3 => {
                format!("By {}, {conclusion}.", listed(relations, "and"))
            }
            None => format!(
                "As {}, {} shows that {conclusion}.",
                self.facts(grounds),
                listed(relations, "with")
            ),
            Some((fact, placings)) => {
                let then = match placings.len() {
                    0 => String::new(),
                    1..=6 => format!(" Then {}.", self.facts(placings)),
                    count => format!(
                        " Then {}, and {} more follow.",
                        self.facts(&placings[..4]),
                        count - 4
                    ),
                };
                let failure = match (deduction.is_search, &relations[..]) {
                    (true, []) => "Every way of going on breaks a rule".into(),
                    (true, _) => {
                        format!("Every way of going on breaks {}", listed(&relations, "or"))
                    }
                    (false, []) => format!("That cannot be, as {}", self.rules(rules)),
                    (false, _) => format!("That cannot be, by {}", listed(&relations, "and")),
                };
                format!("Suppose that {}.{then} {failure}. So {conclusion}.", self.fact(*fact).text)
            }
        };
        let because = rules
            .iter()
            .map(|&rule| self.study.quote(rule))
            .chain(grounds.iter().map(|&it| self.fact(it)));
        Step {
            facts: facts.iter().map(|&it| self.fact(it)).collect(),
            because: because.collect(),
            action: Some(facts.iter().map(|&it| self.fact(it).text).join("\n")),
            ..Step::new(text)
        }
    }

    fn clash_of_structure(&self, clash: &Clash) -> Step {
        let rules = [self.study.rules_of(&clash.loose, false), clash.rules.clone()].concat();
        let quoted = rules.iter().map(|&rule| self.study.quote(rule)).collect_vec();
        let words = quoted.iter().map(|it| &it.text).unique().collect_vec();
        let text = format!(
            "No solution meets the rules at {}: {}.",
            some_of(&clash.places),
            some_of(&words)
        );
        let at_places = Reason::new("these clash").at(clash.places.iter().map(String::as_str));
        Step { because: [vec![at_places], quoted].concat(), ..Step::new(text) }
    }

    /// Why there is no solution.
    pub fn clash(&self, clash: &Clash) -> Step {
        if !clash.rules.is_empty() {
            return self.clash_of_structure(clash);
        }
        let clues = &clash.loose;
        let rules = self.study.rules_of(clues, true);
        let givens = clues
            .iter()
            .filter(|&&it| self.study.is_given(it))
            .map(|&it| self.study.place(it))
            .collect_vec();
        let givens =
            (!givens.is_empty()).then(|| format!("the given values at {}", some_of(&givens)));
        let text = match self.relations(&rules).into_iter().chain(givens).collect_vec() {
            none if none.is_empty() => "The rules cannot all hold, whatever the clues.".into(),
            parts => format!(
                "No solution meets {}. Without any one of those, the others could be met.",
                listed(parts, "and")
            ),
        };
        Step {
            because: rules.into_iter().map(|rule| self.study.quote(rule)).collect(),
            ..Step::new(text)
        }
    }
}
