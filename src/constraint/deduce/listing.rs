//! Finds the rules whose ways are few enough to list, and lists them.

use hashbrown::HashMap;
use itertools::Itertools;

use super::chart::{Piece, Sense};
use super::deduction::add_new;
use super::knowledge::{Knowledge, Source};
use super::ways::Ways;
use crate::constraint::model::Basis;
use crate::constraint::propagators::Form;
use crate::constraint::{Fact, Formula, Test, Var};
use crate::ordered::IndexMap;
use crate::protocol::Result;

/// The most partial combinations that one listing may go through.
const MOST_TRIES: usize = 20_000;

/// The most combinations of values with which a listing is begun: for any rule, for a clue, and for a
/// clue among cells that must differ or that form a line.
const MOST_FOR_RULE: f64 = 256.0;
const MOST_FOR_CLUE: f64 = 4096.0;
const MOST_WITH_BACKGROUND: f64 = 1e6;

/// The most values among which a sum's sets are listed.
const MOST_DIGITS: usize = 12;

/// A clue or a rule whose ways are not listed yet.
pub(super) struct Unlisted {
    rules: Vec<usize>,
    pieces: Vec<usize>,
    scope: Vec<Var>,
    /// The rows about units and lines that values of its scope could break.
    background: Vec<u32>,
    /// It is tried when it has no more combinations than this.
    most: f64,
}

/// One listing under way.
struct Listing<'k> {
    scope: &'k [Var],
    domains: Vec<Vec<usize>>,
    /// By place in the scope, the tests that can be made once it has a value.
    tests: Vec<Vec<&'k Test>>,
    /// By place in the scope and by value, the background rows in which that makes a literal fail.
    failures: Vec<Vec<Vec<usize>>>,
    /// By background row, how many more literals may fail, and whether it has ruled anything out.
    slack: Vec<i32>,
    is_used: Vec<bool>,
    values: &'k mut [usize],
    found: Vec<Vec<usize>>,
    tries: usize,
}

impl Listing<'_> {
    fn extend(&mut self, depth: usize) {
        let Some(var) = self.scope.get(depth) else {
            return self
                .found
                .push(self.scope.iter().map(|var| self.values[var.number()]).collect());
        };
        for at in 0..self.domains[depth].len() {
            let value = self.domains[depth][at];
            self.values[var.number()] = value;
            let mut fits = self.tries < MOST_TRIES;
            for &row in &self.failures[depth][value] {
                self.slack[row] -= 1;
                self.is_used[row] |= self.slack[row] < 0;
                fits &= self.slack[row] >= 0;
            }
            self.tries += usize::from(fits);
            if fits && self.tests[depth].iter().all(|test| (test.holds)(self.values)) {
                self.extend(depth + 1);
            }
            for &row in &self.failures[depth][value] {
                self.slack[row] += 1;
            }
        }
    }
}

impl<'s> Knowledge<'s> {
    /// Lists the ways that need no search. Gives the rules that are worth one.
    pub fn survey_ways(&mut self) -> Result<Vec<Unlisted>> {
        let encoded = self.chart.encoded;
        let mut groups = IndexMap::<Result<usize, usize>, Vec<usize>>::default();
        for at in 0..self.chart.pieces.len() {
            let rule = self.chart.pieces[at].rule;
            self.list_alternatives(at)?;
            let is_sum = self.chart.pieces[at].propagator.is_some() && self.has_source(at);
            if self.test_of(rule).is_some()
                && !self.is_clear(at)
                && (is_sum || !self.chart.is_derived(rule))
            {
                groups.entry(encoded.clue_of(rule).ok_or(rule)).or_default().push(at);
            }
        }
        let mut unlisted = vec![];
        for pieces in groups.into_values().flat_map(|pieces| self.overlapping(pieces)).collect_vec()
        {
            let rules = pieces.iter().map(|&at| self.chart.pieces[at].rule).dedup().collect_vec();
            let tests = rules.iter().flat_map(|&rule| self.test_of(rule));
            let scope = tests
                .flat_map(|it| it.scope.iter().copied())
                .unique_by(|var| var.number())
                .collect_vec();
            let background = self.background_of(&scope);
            let is_clue = encoded.clue_of(rules[0]).is_some()
                || matches!(encoded.model.rules[rules[0]].basis, Basis::Clues(_));
            let is_plain = |&at: &usize| self.has_source(at) || self.is_one_clause(at);
            if background.is_empty() && pieces.iter().all(is_plain)
                || matches!(pieces[..], [only] if self.is_one_clause(only))
            {
                continue;
            }
            let has_numbers = scope.iter().any(|var| var.values().len() > 2);
            let most = match (is_clue || has_numbers, background.is_empty()) {
                (false, _) => MOST_FOR_RULE,
                (true, true) => MOST_FOR_CLUE,
                (true, false) => MOST_WITH_BACKGROUND,
            };
            let mut group = Unlisted { rules, pieces, scope, background, most };
            // A general rule about many marks has too many cases to come back to.
            if !self.list(&mut group, false)? && (is_clue || has_numbers) {
                self.list_sets(&group)?;
                unlisted.push(group);
            }
        }
        self.retire_definitions();
        Ok(unlisted)
    }

    /// Parts the pieces of a clue into sets whose rules share variables.
    fn overlapping(&self, pieces: Vec<usize>) -> Vec<Vec<usize>> {
        let scope = |piece: usize| {
            self.test_of(self.chart.pieces[piece].rule).map_or(&[][..], |it| &it.scope)
        };
        let meets = |a: usize, b: usize| scope(a).iter().any(|var| scope(b).contains(var));
        let mut sets: Vec<Vec<usize>> = vec![];
        for piece in pieces {
            let joined = sets.extract_if(.., |set| set.iter().any(|&other| meets(piece, other)));
            let set = joined.flatten().chain([piece]).sorted().collect();
            sets.push(set);
        }
        sets
    }

    fn is_one_clause(&self, piece: usize) -> bool {
        let rows = &self.chart.pieces[piece].rows;
        rows.len() == 1 && self.chart.is_all_spoken(rows.start)
    }

    fn test_of(&self, rule: usize) -> Option<&'s Test> {
        self.chart.encoded.note(rule)?.test.as_ref()
    }

    /// Whether a piece's rows give all that follows from it.
    fn is_clear(&self, piece: usize) -> bool {
        let Piece { form, rows, .. } = &self.chart.pieces[piece];
        match form {
            Form::AllDifferent | Form::Equal | Form::Runs => true,
            Form::Count(_) => rows.clone().all(|row| self.chart.is_all_spoken(row)),
            _ => rows
                .clone()
                .all(|row| self.chart.lits(row).len() == 1 && self.chart.is_all_spoken(row)),
        }
    }

    fn has_source(&self, piece: usize) -> bool {
        self.chart.pieces[piece].rows.clone().all(|row| self.is_replaced[row as usize])
    }

    fn background_of(&self, scope: &[Var]) -> Vec<u32> {
        let mut hits = IndexMap::<u32, usize>::default();
        for var in scope {
            let lits = self.chart.encoded.encoding.numbering.lits_about(var.is(0));
            for &row in
                lits.flat_map(|(lit, _)| [lit, !lit]).flat_map(|it| self.propagation.rows_of(it))
            {
                if matches!(self.chart.sense(row), Sense::OneCell | Sense::NoBranch | Sense::NoEnd)
                {
                    *hits.entry(row).or_default() += 1;
                }
            }
        }
        let is_general =
            |row: u32| self.chart.encoded.clue_of(self.chart.owner(row) as usize).is_none();
        hits.into_iter()
            .filter(|&(row, hits)| hits > self.first_slack(row) && is_general(row))
            .map(|(row, _)| row)
            .collect()
    }

    fn first_slack(&self, row: u32) -> usize {
        let need = self.chart.encoded.encoding.cnf.rows[row as usize].need as usize;
        self.chart.lits(row).len().saturating_sub(need)
    }

    fn add_ways(&mut self, ways: Ways) -> Result<()> {
        self.spend(64 * ways.work())?;
        let reads = ways.reads(&self.chart);
        self.add_source(Source::Ways(ways), reads);
        Ok(())
    }

    /// A rule of the form "these facts, or those" has its ways written out already.
    fn list_alternatives(&mut self, piece: usize) -> Result<()> {
        let Piece { rule, formula: Formula::Any(parts), ref rows, .. } = self.chart.pieces[piece]
        else {
            return Ok(());
        };
        let mut ways = vec![];
        for part in parts {
            let mut facts = vec![];
            if !self.gather(part, &mut facts) {
                return Ok(());
            }
            ways.push(facts);
        }
        if ways.iter().all(|facts| facts.len() < 2) || self.chart.encoded.model.always.is_none() {
            return Ok(());
        }
        let sizes = ways.iter().flatten().map(|&fact| self.chart.encoded.size_of(fact));
        self.budget
            .make_room(sizes.sum::<usize>().min(self.chart.facts.len()) * (64 + ways.len() / 8))?;
        for row in rows.clone() {
            self.is_replaced[row as usize] = true;
        }
        let mut ways = Ways::new(&self.chart, &ways);
        ways.rules.push(rule);
        self.add_ways(ways)
    }

    /// Adds a formula's facts, if it only demands them all and they have words.
    fn gather(&self, formula: &Formula, facts: &mut Vec<Fact>) -> bool {
        match formula {
            &Formula::Fact(fact) => {
                let lit = self.chart.lit(fact);
                facts.extend(self.chart.spoken(lit));
                self.chart.spoken(lit).is_some() && self.chart.spoken(!lit).is_some()
            }
            Formula::All(parts) => parts.iter().all(|part| self.gather(part, facts)),
            Formula::Any(_) | Formula::AtMost(..) => false,
        }
    }

    /// Goes through the combinations of a group's values: all of them, or else those that are left.
    /// Gives whether they were few enough.
    pub fn list(&mut self, group: &mut Unlisted, is_narrowed: bool) -> Result<bool> {
        let Unlisted { rules, scope, background, .. } = &*group;
        let is_left = |var: Var, value| !is_narrowed || !self.holds(!var.is(value));
        let left = |var: Var| var.values().filter(move |&value| is_left(var, value));
        let combinations: f64 = scope.iter().map(|&var| left(var).count() as f64).product();
        if combinations > group.most || is_narrowed && combinations <= 1.0 {
            return Ok(combinations <= 1.0);
        }
        let mut tests = vec![vec![]; scope.len()];
        for test in rules.iter().flat_map(|&rule| self.test_of(rule)) {
            tests[scope.iter().rposition(|var| test.scope.contains(var)).unwrap_or(0)].push(test);
        }
        let mut values = std::mem::take(&mut self.scratch);
        let is_left = |var: Var, value| !is_narrowed || !self.holds(!var.is(value));
        let mut listing = Listing {
            scope,
            domains: scope
                .iter()
                .map(|&var| var.values().filter(|&it| is_left(var, it)).collect())
                .collect(),
            tests,
            failures: self.failures_in(background, scope),
            slack: background.iter().map(|&row| self.first_slack(row) as i32).collect(),
            is_used: vec![false; background.len()],
            values: &mut values,
            found: vec![],
            tries: 0,
        };
        listing.extend(0);
        let Listing { found, tries, is_used, .. } = listing;
        self.scratch = values;
        self.spend(4 * tries)?;
        if tries >= MOST_TRIES {
            group.most = combinations / 8.0;
            return Ok(false);
        }
        self.budget.make_room(found.len() * scope.len() * 32)?;
        let facts =
            |values: &Vec<usize>| scope.iter().zip(values).map(|(var, &it)| var.is(it)).collect();
        let mut ways = Ways::new(&self.chart, &found.iter().map(facts).collect_vec());
        ways.rules.clone_from(rules);
        ways.is_listed = true;
        let used = background.iter().zip(is_used).filter(|&(_, is_used)| is_used);
        add_new(&mut ways.background, used.map(|(&row, _)| self.chart.owner(row) as usize));
        if is_narrowed {
            for &var in scope {
                let facts = || var.values().map(|value| var.is(value));
                let value = facts().find(|&fact| self.holds(fact));
                let denials = facts().map(|it| !it).filter(|&it| value.is_none() && self.holds(it));
                ways.premises.extend(value.into_iter().chain(denials));
            }
        }
        if scope.iter().all(|var| var.values().len() > 2) {
            ways.unknowns.clone_from(scope);
            ways.values = found;
            ways.is_ordered = true;
            self.replace(&group.pieces);
        }
        self.add_ways(ways).map(|()| true)
    }

    /// Leaves some pieces to their list of ways, unless they say more plainly all that it does.
    fn replace(&mut self, pieces: &[usize]) {
        for &at in pieces {
            let piece = &self.chart.pieces[at];
            if matches!(piece.form, Form::Order | Form::AllDifferent) {
                continue;
            }
            for row in piece.rows.clone() {
                self.is_replaced[row as usize] = true;
            }
            let Some(global) = piece.propagator else { continue };
            for &reader in global.facts().first().map_or(&[][..], |it| &self.readers[it.unknown()])
            {
                let source = &mut self.sources[reader as usize];
                if matches!(source, Source::Local(_, it) if std::ptr::eq(*it, global)) {
                    *source = Source::Retired;
                }
            }
        }
    }

    fn failures_in(&self, rows: &[u32], scope: &[Var]) -> Vec<Vec<Vec<usize>>> {
        let place_of: HashMap<usize, usize> =
            scope.iter().map(|var| var.number()).zip(0..).collect();
        let mut failures = scope.iter().map(|var| vec![vec![]; var.values().len()]).collect_vec();
        for (number, &row) in rows.iter().enumerate() {
            for fact in self.chart.lits(row).iter().flat_map(|lit| self.chart.facts[lit.index()]) {
                let Some(&place) = place_of.get(&fact.unknown()) else { continue };
                for value in
                    scope[place].values().filter(|&it| (it == fact.value()) != fact.holds())
                {
                    failures[place][value].push(number);
                }
            }
        }
        failures
    }

    /// A sum of cells that all differ has few sets of values, though it may have many combinations.
    fn list_sets(&mut self, group: &Unlisted) -> Result<()> {
        let Unlisted { rules, pieces, scope, background, .. } = group;
        let [piece] = pieces[..] else { return Ok(()) };
        let Form::Sum(total, parts) = &self.chart.pieces[piece].form else { return Ok(()) };
        let amounts = |part: &Vec<(i128, Fact)>| {
            part.iter().map(|&(amount, fact)| (amount, fact.value())).collect_vec()
        };
        let digits = parts.first().map(amounts).unwrap_or_default();
        let is_plain = |part: &Vec<(i128, Fact)>| {
            amounts(part) == digits
                && scope
                    .iter()
                    .any(|var| part.iter().all(|&(_, fact)| fact == var.is(fact.value())))
        };
        if digits.len() > MOST_DIGITS
            || parts.len() != scope.len()
            || scope.iter().any(|var| var.values().len() != digits.len())
            || !parts.iter().all(is_plain)
        {
            return Ok(());
        }
        let parts_all = |value: usize, row: u32| {
            scope.iter().all(|var| self.chart.lits(row).contains(&self.chart.lit(!var.is(value))))
        };
        let unit_of = |value| {
            background
                .iter()
                .find(|&&row| self.chart.sense(row) == Sense::OneCell && parts_all(value, row))
        };
        let Some(units) = (0..digits.len()).map(unit_of).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        let sets = digits
            .iter()
            .combinations(scope.len())
            .filter(|set| set.iter().map(|&&(amount, _)| amount).sum::<i128>() == *total);
        let values =
            sets.map(|set| set.iter().map(|&&(_, value)| value).collect_vec()).collect_vec();
        let denials = |set: &Vec<usize>| {
            let others = (0..digits.len()).filter(|value| !set.contains(value));
            others.flat_map(|value| scope.iter().map(move |var| !var.is(value))).collect()
        };
        let mut ways = Ways::new(&self.chart, &values.iter().map(denials).collect_vec());
        ways.rules.clone_from(rules);
        add_new(&mut ways.background, units.into_iter().map(|&row| self.chart.owner(row) as usize));
        ways.unknowns.clone_from(scope);
        ways.values = values;
        self.add_ways(ways)
    }
}
