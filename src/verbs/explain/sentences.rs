//! Puts deductions into words.

use itertools::Itertools;

use super::phrases::Narrator;
use crate::constraint::{Clash, Deduction, Detail, Fact, Rank, Tally, Technique};
use crate::protocol::{Reason, Step};
use crate::wording::{capitalised, listed, some_of};

/// A step spells out its grounds up to this many clauses. With more, it names their places.
const MOST_CLAUSES: usize = 12;

const INDENT: &str = "  ";

impl Narrator<'_, '_> {
    /// A sentence for each run of deductions that are alike.
    fn sentences(&self, deductions: &[Deduction]) -> String {
        let mut text = String::new();
        for alike in deductions.chunk_by(|a, b| a.is_like(b, self.encoded)) {
            if alike[0].technique == Technique::SameAgain && !text.is_empty() {
                text += &format!(" Thus {}.", self.facts(&alike[0].facts));
            } else {
                text += if text.is_empty() { "" } else { "\n" };
                text += &self.sentence(&alike[0]);
            }
            if alike.len() > 1 {
                text += &self.likewise(&alike[1..]);
            }
            let is_said = |&fact: &Fact| {
                alike.iter().flat_map(|it| &it.facts).any(|&said| self.share_span(said, fact))
            };
            let carried = alike.iter().flat_map(|it| &it.carried).filter(|it| !is_said(it));
            let carried = carried.map(|&fact| self.subject(fact)).unique().collect_vec();
            if !carried.is_empty() {
                text += &format!(" The same goes for {}.", listed(carried, "and"));
            }
        }
        text
    }

    /// One step from deductions that are alike, or of which the last needs the others.
    pub fn step(&self, deductions: &[Deduction]) -> Step {
        let text = self.sentences(deductions);
        let facts = deductions.iter().flat_map(Deduction::all_facts).collect_vec();
        let grounds = deductions.iter().flat_map(|it| &it.support.facts).unique();
        let grounds =
            grounds.filter(|it| !facts.contains(it)).map(|&it| self.fact(it)).collect_vec();
        let stated = facts.iter().map(|&fact| self.fact(fact)).collect_vec();
        let rules = deductions.iter().flat_map(|it| &it.support.rules).unique();
        let mut because = rules.map(|&rule| self.cite(rule, deductions, &grounds)).collect_vec();
        // A rule about the whole board is lit where it bites.
        for rule in because.iter_mut().filter(|rule| rule.places.is_empty()) {
            rule.places = stated.iter().flat_map(|it| &it.places).unique().cloned().collect();
        }
        because.extend(grounds);
        let marks =
            facts.iter().zip(&stated).filter(|(fact, _)| self.encoded.is_of_unknown(**fact));
        let action = marks.map(|(_, words)| &words.text).join("\n");
        let hardest = deductions
            .iter()
            .max_by_key(|it| (it.technique != Technique::SameAgain, it.technique.rank()));
        Step {
            technique: hardest.map(|it| self.technique(it)),
            facts: stated,
            because,
            action: Some(action).filter(|it| !it.is_empty()),
            ..Step::new(text)
        }
    }

    /// A rule as a reason. One that only rules pencil marks out is lit at just the values that do so.
    fn cite(&self, rule: usize, deductions: &[Deduction], grounds: &[Reason]) -> Reason {
        let mut reason = self.encoded.quote(rule);
        let is_ground = |place: &String| grounds.iter().any(|it| it.places.contains(place));
        if !deductions.iter().any(|it| it.applies(rule))
            && self.encoded.clue_of(rule).is_none()
            && reason.places.iter().any(is_ground)
        {
            reason.places.retain(is_ground);
        }
        reason
    }

    /// What other cases of a rule give. They are named, unless the facts name them.
    fn likewise(&self, others: &[Deduction]) -> String {
        let facts = others.iter().flat_map(|it| &it.facts).copied().collect_vec();
        let subjects = others.iter().map(|it| self.encoded.note(it.rules[0])?.subject.clone());
        let is_telling = |subjects: &Vec<String>| {
            let mut known = facts.iter().chain(&others[0].grounds).map(|&fact| self.subject(fact));
            subjects.iter().all_unique() && !known.any(|it| subjects.contains(&it))
        };
        match subjects.collect::<Option<Vec<_>>>().filter(is_telling) {
            Some(subjects) => {
                format!(" Likewise for {}: {}.", listed(subjects, "and"), self.facts(&facts))
            }
            None => format!(" Likewise, {}.", self.facts(&facts)),
        }
    }

    fn sentence(&self, step: &Deduction) -> String {
        let name = capitalised(&self.technique(step));
        let facts = self.facts(&step.facts);
        if let Detail::Supposition(supposed, links) = &step.detail {
            let supposed = self.facts(&[*supposed]);
            let chain = self.chain(links);
            return format!(
                "{name}: suppose that {supposed}.\n{INDENT}{chain}\n{INDENT}So {facts}."
            );
        }
        if step.technique == Technique::Search {
            return format!(
                "{name}: no argument short enough to show was found. The solver has tried every other case, and each breaks a rule, so {facts}."
            );
        }
        if let Some(sentence) = self.of_units(step) {
            return format!("{name}: {sentence}.");
        }
        let argument =
            self.combinations(step).or_else(|| self.shares(step)).or_else(|| self.argument(step));
        let grounds = self.grounds(step);
        let rules = self.rules_to_quote(step);
        let is_long = step.grounds.len() > 2;
        let reasoning = match (&grounds, argument) {
            (Some(grounds), Some(argument)) if is_long => {
                format!("{grounds}. {}, so {facts}", capitalised(&argument))
            }
            (Some(grounds), Some(argument)) => format!("{grounds}, and {argument}, so {facts}"),
            (Some(grounds), None) => format!("{grounds}, so {facts}"),
            (None, Some(argument)) => format!("{argument}, so {facts}"),
            (None, None) if rules.is_some() => format!("so {facts}"),
            (None, None) => facts,
        };
        match rules {
            Some(rules) if grounds.is_some() => format!("{name}: {rules}. Here {reasoning}."),
            Some(rules) => format!("{name}: {rules}. {}.", capitalised(&reasoning)),
            None => format!("{name}: {reasoning}."),
        }
    }

    /// What follows from a supposition, a line for each link. All lines but the first are indented.
    fn chain(&self, links: &[Deduction]) -> String {
        let mut sentences = vec![];
        for (at, link) in links.iter().enumerate() {
            if link.facts.is_empty() {
                sentences.push(self.contradiction(link));
            } else if !self.only_repeats(link, &links[..at]) {
                sentences.push(self.sentence(link));
            }
        }
        sentences.join("\n").replace('\n', &format!("\n{INDENT}"))
    }

    /// `None` if a step has no rules, or its argument says all that they would.
    fn rules_to_quote(&self, step: &Deduction) -> Option<String> {
        match (step.technique, &step.rules[..]) {
            (_, [])
            | (Technique::NoBranch | Technique::GoesOn | Technique::DeadEnd, [_])
            | (Technique::SharedCount | Technique::CountSet(_), _) => None,
            (Technique::Pattern { .. }, &[pattern]) => Some(self.encoded.quote(pattern).text),
            (_, rules) => Some(self.rules(rules)),
        }
    }

    /// Whether a link gives just values that an earlier one has named, in ruling out all their others.
    fn only_repeats(&self, link: &Deduction, earlier: &[Deduction]) -> bool {
        let is_named = |&fact: &Fact| {
            let denies = |it: &&Fact| it.unknown() == fact.unknown() && !it.holds();
            let others = self.encoded.size_of(fact) - 1;
            fact.holds()
                && earlier.iter().any(|it| it.facts.iter().filter(denies).count() == others)
        };
        link.facts.iter().all(is_named)
    }

    /// What a step reads off the board, if that is to be spelt out. The shape of a group or of a line is
    /// plainer on the board than in words.
    fn grounds(&self, step: &Deduction) -> Option<String> {
        let is_of_shape = matches!(
            step.technique,
            Technique::ClosedLoop
                | Technique::EarlyLoop
                | Technique::CutOff
                | Technique::Bottleneck
                | Technique::OnlyWayOut
                | Technique::OutOfReach
                | Technique::Room
                | Technique::WholeGroup
        );
        let is_of_counts =
            matches!(step.technique, Technique::SharedCount | Technique::CountSet(_));
        if step.grounds.is_empty() || is_of_counts || is_of_shape {
            None
        } else if self.clauses(&step.grounds).len() > MOST_CLAUSES {
            Some(format!("the marks at {} leave no choice", self.subjects(&step.grounds, "and")))
        } else {
            Some(self.facts(&step.grounds))
        }
    }

    fn combinations(&self, step: &Deduction) -> Option<String> {
        let Detail::Combinations { unknowns, values, is_ordered } = &step.detail else {
            return None;
        };
        if *is_ordered && values.len() == 1 {
            return Some("just one way to fill the cells is left".into());
        }
        if unknowns.iter().any(|&it| it >= self.encoded.unknowns().len()) {
            // A helper's values have no short names to list.
            return Some("few ways to meet that are left".into());
        }
        let facts = |values: &[usize]| {
            unknowns
                .iter()
                .zip(values)
                .map(|(&it, &value)| self.encoded.fact(it, value))
                .collect_vec()
        };
        let spelt =
            |values: &Vec<usize>| facts(values).into_iter().map(|it| self.value(it)).join(" ");
        let order = if *is_ordered { "in that order" } else { "in any order" };
        let cells = self.subjects(&facts(&values[0]), "and");
        Some(format!(
            "the values of {cells} can only be {}, {order}",
            listed(values.iter().map(spelt), "or")
        ))
    }

    /// What some counts still need, and what others still allow.
    fn shares(&self, step: &Deduction) -> Option<String> {
        let Detail::Counts { needs, allows } = &step.detail else { return None };
        let amount: usize = needs.iter().map(|it| it.amount).sum();
        let is_covered = |fact: &Fact| allows.iter().any(|it| it.open.contains(fact));
        let of = |tallies: &[Tally]| tallies.iter().map(|it| it.rule).collect::<Option<Vec<_>>>();
        if let (Some(needing), Some(allowing)) = (of(needs), of(allows))
            && needs.iter().flat_map(|it| &it.open).all(is_covered)
            && needing != allowing
        {
            let open = needs.iter().flat_map(|it| &it.open).copied().collect_vec();
            return Some(format!(
                "by {}, {amount} of {}. That is all that {} can still take",
                self.rules(&needing),
                self.among(&open, amount),
                self.rules(&allowing),
            ));
        }
        let by = |tallies: &[Tally]| {
            of(tallies).map_or(String::new(), |rules| format!("by {}, ", self.rules(&rules)))
        };
        let bound = |tallies: &[Tally], word: &str| {
            let facts: Vec<Fact> = tallies.iter().flat_map(|it| &it.open).copied().collect();
            let amount: usize = tallies.iter().map(|it| it.amount).sum();
            format!("{}at {word} {amount} of {}", by(tallies), self.among(&facts, amount))
        };
        Some(format!(
            "{}. {}. That leaves nothing to spare",
            bound(needs, "least"),
            capitalised(&bound(allows, "most"))
        ))
    }

    fn contradiction(&self, step: &Deduction) -> String {
        if let Some(failure) = self.failure_of_units(step) {
            return format!("But then {failure}.");
        }
        let rules = self.rules(&step.rules);
        let failure = match (self.failure(step), step.technique) {
            (Some(failure), Technique::NoBranch | Technique::GoesOn | Technique::DeadEnd) => {
                failure
            }
            (Some(failure), _) if step.rules.is_empty() => failure,
            (Some(failure), _) => format!("{failure}, against {rules}"),
            (None, _) if step.rules.is_empty() => "the marks are at odds".into(),
            (None, _) => format!("{rules} cannot hold"),
        };
        match self.grounds(step) {
            Some(grounds) => format!("But then {failure}: {grounds}."),
            None => format!("But then {failure}."),
        }
    }

    /// A hint that only says where to look and, if asked, for what.
    pub fn pointer(&self, step: &Deduction, names_technique: bool) -> Step {
        let focus = self.rule_in_focus(step).unwrap_or_else(|| self.fact_in_focus(step));
        let mut text = format!("Look at {}.", focus.text);
        let technique = names_technique.then(|| self.technique(step));
        if let Some(technique) = &technique {
            text += &format!(" The technique is “{technique}”.");
        }
        Step { technique, because: vec![focus], ..Step::new(text) }
    }

    /// The name and the places of a step's first rule, if it has places and the step supposes nothing.
    fn rule_in_focus(&self, step: &Deduction) -> Option<Reason> {
        let rule = *step.rules.first()?;
        let places = self.encoded.quote(rule).places;
        if places.is_empty() || step.technique.rank() >= Rank::Supposition {
            return None;
        }
        let subject = self.encoded.note(rule).and_then(|note| note.subject.as_deref());
        let name = self.unit(Some(rule)).or(subject);
        Some(Reason { text: name.map_or_else(|| self.rule(rule), String::from), places })
    }

    fn fact_in_focus(&self, step: &Deduction) -> Reason {
        let found = step.facts[0];
        // To name the one that can have the value would give the step away.
        if matches!(step.technique, Technique::HiddenSingle { .. }) && !step.grounds.is_empty() {
            let places = step.grounds.iter().flat_map(|&fact| self.fact(fact).places.pop());
            return Reason { text: self.value(found), places: places.collect() };
        }
        let mut places = self.fact(found).places;
        places.truncate(1);
        Reason { text: self.subject(found), places }
    }

    /// Why there is no solution.
    pub fn clash(&self, clash: &Clash) -> Step {
        let has_structure = !clash.rules.is_empty();
        let rules =
            [self.encoded.rules_of(&clash.loose, !has_structure), clash.rules.clone()].concat();
        let givens = rules.iter().flat_map(|&rule| self.encoded.given_by(rule)).collect_vec();
        let is_quoted = |&rule: &usize| {
            self.encoded.given_by(rule).is_none()
                && (has_structure || self.encoded.clue_of(rule).is_some())
        };
        let quotes = rules
            .iter()
            .copied()
            .filter(is_quoted)
            .map(|rule| format!("“{}”", self.encoded.quote(rule).text));
        let quotes = quotes
            .chain(givens.iter().map(|&fact| format!("the given “{}”", self.fact(fact).text)))
            .unique()
            .collect_vec();
        let names = clash.places.iter().map(|place| self.puzzle.name_of(place)).collect_vec();
        let text = if has_structure {
            format!("No solution meets the rules at {}: {}.", some_of(&names), some_of(&quotes))
        } else if quotes.is_empty() {
            "The rules cannot all hold, whatever the clues.".into()
        } else {
            format!(
                "No solution meets the rules together with {}. Without any one of those clues, the others could be met.",
                listed(quotes, "and")
            )
        };
        let cite = |rule: usize| {
            self.encoded.given_by(rule).map_or_else(|| self.encoded.quote(rule), |it| self.fact(it))
        };
        let mut because = vec![];
        if has_structure {
            because.push(Reason::new("these clash").at(clash.places.iter().map(String::as_str)));
        }
        because.extend(rules.into_iter().map(cite));
        Step { because, ..Step::new(text) }
    }
}
