//! Facts and rules as parts of a sentence.

use hashbrown::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;

use super::edges;
use crate::constraint::{EncodedModel, Fact};
use crate::framework::{Claim, ConstraintPuzzle, LinkingVerb};
use crate::protocol::Reason;
use crate::wording::listed;

/// With more cases of one statement than this, the later ones are named by their subjects.
const MOST_CASES: usize = 2;

pub(super) struct Narrator<'a, 'b> {
    pub puzzle: &'a dyn ConstraintPuzzle,
    pub encoded: &'a EncodedModel<'b>,
    /// By unknown, the name of the span of edges that it is part of.
    spans: HashMap<usize, String>,
}

impl<'a, 'b> Narrator<'a, 'b> {
    pub fn new(puzzle: &'a dyn ConstraintPuzzle, encoded: &'a EncodedModel<'b>) -> Self {
        Self { puzzle, encoded, spans: edges::spans(puzzle, encoded) }
    }

    /// Whether one subject names both facts' unknowns.
    pub fn share_span(&self, a: Fact, b: Fact) -> bool {
        self.span(a).is_some() && self.span(a) == self.span(b)
    }

    fn span(&self, fact: Fact) -> Option<&String> {
        self.spans.get(&fact.unknown())
    }

    /// A fact about a helper has words, but no parts.
    fn claim(&self, fact: Fact) -> Option<Claim> {
        let is_of_unknown = self.encoded.is_of_unknown(fact);
        is_of_unknown.then(|| self.puzzle.claim(fact.unknown(), fact.value(), fact.holds()))
    }

    pub fn fact(&self, fact: Fact) -> Reason {
        let claimed = self.claim(fact).map(|claim| claim.reason());
        claimed
            .or_else(|| self.encoded.spoken(fact).cloned())
            .expect("a step has only facts that have words")
    }

    /// What a fact is about, such as `r4c7`. An edge goes by its span.
    pub fn subject(&self, fact: Fact) -> String {
        self.span(fact).cloned().unwrap_or_else(|| self.own_subject(fact))
    }

    fn own_subject(&self, fact: Fact) -> String {
        self.claim(fact).map(|claim| claim.subject).unwrap_or_else(|| {
            let Reason { text, places } = self.fact(fact);
            places.first().map_or(text, |place| self.puzzle.name_of(place))
        })
    }

    pub fn subjects<'f>(&self, facts: impl IntoIterator<Item = &'f Fact>, last: &str) -> String {
        let facts = facts.into_iter().copied().unique_by(|fact| fact.unknown()).collect_vec();
        // Two edges of one span still count as two.
        let spans_differ = facts.iter().flat_map(|&fact| self.span(fact)).all_unique();
        let name = if spans_differ { Self::subject } else { Self::own_subject };
        listed(facts.into_iter().map(|fact| name(self, fact)).unique(), last)
    }

    /// What follows the verb when a fact is affirmed, such as `2` or `at stall 2`.
    pub fn object(&self, fact: Fact) -> String {
        let affirmed = if fact.holds() { fact } else { !fact };
        self.claim(affirmed)
            .map_or_else(|| format!("“{}”", self.fact(affirmed).text), |claim| claim.object)
    }

    /// The value that a fact affirms or denies, such as `2` or `stall 2`.
    pub fn value(&self, fact: Fact) -> String {
        self.claim(fact).and_then(|claim| claim.value).unwrap_or_else(|| self.object(fact))
    }

    pub fn values<'f>(&self, facts: impl IntoIterator<Item = &'f Fact>, last: &str) -> String {
        let in_order = facts.into_iter().sorted_by_key(|fact| fact.value());
        listed(in_order.map(|&fact| self.value(fact)).unique(), last)
    }

    /// The objects of some facts about one unknown, as choices: `at stall 2 or stall 5`.
    fn choices(&self, facts: &[Fact]) -> String {
        let mut in_order = facts.iter().copied().unique().sorted_by_key(|fact| fact.value());
        let first = in_order.next().map(|fact| self.object(fact));
        listed(first.into_iter().chain(in_order.map(|fact| self.value(fact))).unique(), "or")
    }

    /// All that some facts say of one unknown. Where most values are ruled out, it names those that are left.
    fn joint_claim(&self, facts: &[Fact]) -> Option<Claim> {
        let fact = facts.iter().find(|fact| fact.holds()).unwrap_or(&facts[0]);
        let claim = self.claim(*fact)?;
        if fact.holds() {
            return Some(claim);
        }
        let is_left = |&value: &usize| facts.iter().all(|fact| fact.value() != value);
        let left = (0..self.encoded.size_of(*fact)).filter(is_left).collect_vec();
        let is_shorter =
            left.len() < facts.len() || claim.verb == LinkingVerb::Has && left.len() <= 3;
        if left.is_empty() || !is_shorter {
            return Some(Claim { holds: false, object: self.choices(facts), ..claim });
        }
        let claims = left
            .into_iter()
            .map(|value| self.puzzle.claim(fact.unknown(), value, true))
            .collect_vec();
        let first = &claims[0].object;
        let last = &claims[claims.len() - 1].object;
        let is_count = claims.len() > 1
            && claim.verb == LinkingVerb::Has
            && last.starts_with(|it: char| it.is_ascii_digit());
        let object = match facts.iter().map(|fact| fact.value()).minmax().into_option() {
            Some((_, most)) if is_count && most + 1 == facts.len() => format!("at least {first}"),
            Some((least, _)) if is_count && least == claims.len() => format!("at most {last}"),
            _ => {
                let others = claims[1..].iter().map(|it| it.value.as_ref().unwrap_or(&it.object));
                listed([first].into_iter().chain(others), "or")
            }
        };
        Some(Claim { object, ..claims[0].clone() })
    }

    /// Facts as clauses. Subjects of which the same is said share one.
    pub fn clauses(&self, facts: &[Fact]) -> Vec<String> {
        let mut by_unknown = IndexMap::<usize, Vec<Fact>>::new();
        for &fact in facts {
            by_unknown.entry(fact.unknown()).or_default().push(fact);
        }
        let mut by_predicate = IndexMap::<(LinkingVerb, bool, String), Vec<String>>::new();
        let mut others = vec![];
        let mut of_borders = vec![];
        for (_, facts) in by_unknown.into_iter().sorted_by_key(|(unknown, _)| *unknown) {
            match self.joint_claim(&facts) {
                Some(Claim { edge: Some(edge), has_border: Some(has_border), .. }) => {
                    of_borders.push((has_border, edge))
                }
                Some(Claim { subject, verb, holds, object, .. }) => {
                    let subject = self.span(facts[0]).cloned().unwrap_or(subject);
                    by_predicate.entry((verb, holds, object)).or_default().push(subject)
                }
                None => others.extend(facts.iter().map(|&fact| self.fact(fact).text)),
            }
        }
        let mut clauses = vec![];
        for ((verb, holds, object), subjects) in by_predicate {
            let subjects = subjects.into_iter().unique().collect_vec();
            let verb = verb.said_of(subjects.len(), holds);
            clauses.push(format!("{} {verb} {object}", listed(&subjects, "and")));
        }
        clauses.extend(edges::clauses_of_borders(&of_borders));
        clauses.extend(others);
        clauses
    }

    pub fn facts(&self, facts: &[Fact]) -> String {
        let clauses = self.clauses(facts);
        let has_lists = clauses.len() < facts.len();
        match clauses.split_last() {
            Some((last, rest)) if has_lists && rest.len() == 1 => {
                format!("{}, and {last}", rest[0])
            }
            Some((last, rest)) if has_lists && rest.len() > 1 => {
                format!("{}; and {last}", rest.join("; "))
            }
            _ => listed(clauses, "and"),
        }
    }

    /// Such as `r1c1 and r1c2 have a star`, to follow "at least 2 of".
    pub fn among(&self, facts: &[Fact], amount: usize) -> String {
        let predicate = |&fact: &Fact| self.claim(fact).map(|it| (it.verb, it.holds, it.object));
        match facts.iter().map(predicate).all_equal_value() {
            Ok(Some((verb, holds, object))) => {
                format!("{} {} {object}", self.subjects(facts, "and"), verb.said_of(amount, holds))
            }
            _ => {
                let quotes = facts.iter().map(|&fact| format!("“{}”", self.fact(fact).text));
                format!("{} {} so", listed(quotes, "and"), LinkingVerb::Is.said_of(amount, true))
            }
        }
    }

    /// A rule in quotes, after its number if it is a clue that has one.
    pub fn rule(&self, rule: usize) -> String {
        let words = self.encoded.quote(rule).text;
        let place = self.encoded.clue_of(rule).map(|clue| self.encoded.place(clue));
        let is_of_statement = self.encoded.note(rule).is_some_and(|note| note.statement.is_some());
        match place {
            Some(place) if !is_of_statement && *place != words => {
                format!("clue {}, “{words}”", self.puzzle.name_of(place))
            }
            _ => format!("“{words}”"),
        }
    }

    /// Every one of some rules.
    pub fn rules(&self, rules: &[usize]) -> String {
        let mut by_statement = IndexMap::<Result<usize, usize>, Vec<usize>>::new();
        for &rule in rules {
            let statement = self.encoded.note(rule).and_then(|note| note.statement);
            by_statement.entry(statement.ok_or(rule)).or_default().push(rule);
        }
        let mut quotes = vec![];
        for cases in by_statement.values() {
            let subject = |&rule: &usize| self.encoded.note(rule)?.subject.as_ref();
            let subjects: Option<Vec<&String>> = cases.iter().map(subject).collect();
            match subjects.filter(|it| it.len() > MOST_CASES && it.iter().all_unique()) {
                Some(subjects) => quotes.push(format!(
                    "{} (likewise {})",
                    self.rule(cases[0]),
                    listed(&subjects[1..], "and")
                )),
                None => quotes.extend(cases.iter().map(|&rule| self.rule(rule))),
            }
        }
        listed(quotes.into_iter().unique(), "and")
    }

    /// The name of the cells that a rule is about.
    pub fn unit(&self, rule: Option<usize>) -> Option<&str> {
        Some(&self.encoded.note(rule?)?.unit.as_ref()?.name)
    }
}
