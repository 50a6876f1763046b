//! Finds what each clue should say of an answer, from the rules alone.
//!
//! It writes a value in, and runs the cases that are about that clue. Where they fail, the numbers that they
//! compared are the next to be tried.

use itertools::Itertools;
use rand::seq::SliceRandom;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::plan::{Content, Part, Plan, Stack};
use super::supplied::Supplied;
use crate::board::{Spot, SpotKind};
use crate::framework::Order;
use crate::protocol::Result;
use crate::rules::instance::{Instance, Layout, Values};
use crate::rules::interpret::{Trial, faults, try_clues};
use crate::rules::syntax::{Force, Rule};

/// Where no number that was compared will do, so many of the lowest are tried.
const MOST_SCANNED: usize = 100;

/// A clue that may have only so many numbers is tried from any of them on.
const FEW_NUMBERS: usize = 16;

/// The most choices of symbols that are tried for one spot.
const MOST_CHOICES: usize = 64;

pub(super) struct Reader<'a> {
    pub plan: &'a Plan<'a>,
    pub supplied: &'a Supplied,
    /// Its clues are those of the layout, and change with them.
    pub instance: &'a mut Instance,
    pub layout: &'a mut Layout,
    pub slots: &'a [Option<i64>],
}

/// A stack, with the statements that go through its clues.
struct Target<'a> {
    stack: &'a Stack,
    layers: Vec<usize>,
    rules: Vec<&'a Rule>,
}

impl<'a> Reader<'a> {
    /// Gives each spot the clues that hold there. One that does already is kept. Gives the spots that need a
    /// clue, and can have none.
    pub fn read_all(&mut self, order: &mut Order<'_>) -> Result<Vec<Spot>> {
        let plan = self.plan;
        let mut unread = vec![];
        // A structural clue takes its spot before a loose one can.
        for stack in plan.stacks.iter().sorted_by_key(|stack| !stack.is_structural()) {
            if !plan.program.is_clue(stack.base().item) {
                continue;
            }
            let target = self.target(stack);
            let base = stack.base();
            let is_read = |rule: &&Rule| {
                rule.force == Force::Rule && rule.sources.values.contains(&base.item)
            };
            if stack.is_structural()
                && base.content == Content::Numbers
                && !target.rules.iter().any(is_read)
            {
                unread.extend(self.read_labels(base, order)?);
                continue;
            }
            for spot in self.spots(stack) {
                if !self.read(&target, spot, order)?
                    && (stack.is_structural() || self.supplied.has_clue(stack, spot))
                {
                    unread.push(spot);
                }
            }
            if !stack.is_structural() {
                self.keep_whole_orbits(stack);
            }
        }
        if plan.givens.is_empty() {
            let marked = self.supplied.marked().iter();
            unread.extend(marked.filter(|&&spot| !self.layout.has_clue_at(spot)));
        }
        Ok(unread)
    }

    fn target<'s>(&self, stack: &'s Stack) -> Target<'s>
    where
        'a: 's,
    {
        let layers = stack.parts.iter().map(|part| part.item).collect_vec();
        let is_own = |rule: &&Rule| rule.sources.loops.iter().any(|it| layers.contains(it));
        let rules = self.plan.demands().filter(is_own).collect_vec();
        Target { stack, layers, rules }
    }

    /// Gives one spot the clues of a stack that hold there. Gives whether there are any.
    pub fn read_spot(&mut self, stack: &Stack, spot: Spot, order: &mut Order<'_>) -> Result<bool> {
        self.read(&self.target(stack), spot, order)
    }

    /// Gives loose clues to the spots that have none of a stack. Gives the spots that get one.
    pub fn read_bare_spots(&mut self, stack: &Stack, order: &mut Order<'_>) -> Result<Vec<Spot>> {
        let target = self.target(stack);
        let has_loose = |layout: &Layout, spot: Spot| {
            stack.parts.iter().any(|it| it.is_loose && layout.clues.contains_key(&(it.item, spot)))
        };
        let mut read = vec![];
        for spot in self.spots(stack) {
            let is_hidden = self
                .layout
                .clues
                .get(&(stack.base().item, spot))
                .is_some_and(|it| it.contains(&None));
            if !has_loose(self.layout, spot)
                && !is_hidden
                && self.read(&target, spot, order)?
                && has_loose(self.layout, spot)
            {
                read.push(spot);
            }
        }
        Ok(read)
    }

    /// The spots where a stack has a clue, or may have one.
    fn spots(&mut self, stack: &Stack) -> Vec<Spot> {
        let base = stack.base().item;
        if stack.is_structural() {
            return self.layout.spots_of(base).collect();
        }
        if stack.is_of_regions {
            let board = self.instance.board();
            let written_at = |region| {
                let cells = board.cells_of(region);
                cells
                    .iter()
                    .copied()
                    .find(|&cell| self.supplied.has_clue(stack, cell))
                    .unwrap_or(cells[0])
            };
            return board.all(SpotKind::Region).map(written_at).collect();
        }
        let is_taken = |spot: Spot| {
            if self.plan.kept_for_givens.contains(&spot) {
                return true;
            }
            let others =
                self.plan.stacks.iter().filter(|it| it.base().item != base && !it.is_of_regions);
            let mut items = others.map(|it| it.base().item).chain(self.plan.givens.iter().copied());
            items.any(|item| self.layout.clues.contains_key(&(item, spot)))
        };
        let may_have = |&spot: &Spot| {
            self.supplied.has_clue(stack, spot)
                || !is_taken(spot) && self.supplied.pattern_at(self.plan, spot) != Some(false)
        };
        let (open, barred): (Vec<Spot>, Vec<Spot>) =
            stack.spots.iter().partition(|it| may_have(it));
        for spot in barred {
            self.rub_out(stack, spot);
        }
        open
    }

    fn write(&mut self, item: usize, spot: Spot, values: Option<Values>) {
        match &values {
            Some(values) => self.layout.clues.insert((item, spot), values.clone()),
            None => self.layout.clues.remove(&(item, spot)),
        };
        self.instance.set_clue(item, spot, values);
    }

    fn rub_out(&mut self, stack: &Stack, spot: Spot) {
        for part in stack.parts.iter() {
            self.write(part.item, spot, None);
        }
    }

    fn keep_whole_orbits(&mut self, stack: &Stack) {
        let base = stack.base().item;
        let lacks_image = |&spot: &Spot| {
            let orbit = self.plan.orbit(stack, spot);
            !self.supplied.has_clue(stack, spot)
                && orbit.iter().any(|&it| !self.layout.clues.contains_key(&(base, it)))
        };
        let lonely = self.layout.spots_of(base).filter(lacks_image).collect_vec();
        for spot in lonely {
            self.rub_out(stack, spot);
        }
    }

    fn try_spot(&self, target: &Target<'_>, spot: Spot, order: &Order<'_>) -> Result<Trial> {
        let about = self.instance.owner_of(target.layers[0], spot);
        try_clues(self.instance, &target.rules, &target.layers, about, self.slots, order.budget)
    }

    /// What the setter has written, unless it is left to be filled in.
    fn started(&self, part: &Part, spot: Spot) -> Option<&'a Values> {
        self.supplied.clues.get(&(part.item, spot)).filter(|values| !values.contains(&None))
    }

    /// Gives whether the spot has clues that hold.
    fn read(&mut self, target: &Target<'_>, spot: Spot, order: &mut Order<'_>) -> Result<bool> {
        let parts = &target.stack.parts;
        let is_written = |part: &Part| {
            self.layout.clues.get(&(part.item, spot)).is_some_and(|values| !values.contains(&None))
        };
        if parts.iter().all(is_written)
            && matches!(self.try_spot(target, spot, order)?, Trial::Holds)
        {
            return Ok(true);
        }
        let options = parts
            .iter()
            .map(|part| self.options(part, spot, part.item == parts[0].item, order))
            .collect_vec();
        for choice in options.into_iter().multi_cartesian_product().take(MOST_CHOICES) {
            for (part, values) in parts.iter().zip(choice) {
                self.write(part.item, spot, values);
            }
            if self.read_numbers(target, spot, order)? {
                return Ok(true);
            }
        }
        for part in parts.iter().filter(|part| part.is_loose) {
            self.write(part.item, spot, self.supplied.clues.get(&(part.item, spot)).cloned());
        }
        Ok(false)
    }

    /// What a layer may have at a spot, in the order to try. A number is hidden for now.
    fn options(
        &self,
        part: &Part,
        spot: Spot,
        is_base: bool,
        order: &mut Order<'_>,
    ) -> Vec<Option<Values>> {
        if let Some(started) = self.started(part, spot) {
            return vec![Some(started.clone())];
        }
        let mut options = match part.content {
            Content::Numbers => return vec![Some(vec![None])],
            _ if !part.is_loose => return vec![self.layout.clues.get(&(part.item, spot)).cloned()],
            Content::Mark => vec![Some(vec![])],
            Content::Symbol => part.values.values().map(|value| Some(vec![Some(value)])).collect(),
        };
        options.shuffle(&mut order.random);
        if !is_base {
            options.push(None);
        }
        options
    }

    /// Fills in the numbers that are hidden at a spot. Gives whether its clues then hold.
    fn read_numbers(&mut self, target: &Target<'_>, spot: Spot, order: &Order<'_>) -> Result<bool> {
        let parts = &target.stack.parts;
        let mut has_held = false;
        for part in parts.iter().filter(|part| part.content == Content::Numbers) {
            if self.started(part, spot).is_some() {
                continue;
            }
            has_held = self.read_number(target, part, spot, order)?;
            if !has_held && part.is_loose && part.item != parts[0].item {
                self.write(part.item, spot, None);
            } else if !has_held {
                self.write(part.item, spot, Some(vec![None]));
                return Ok(false);
            }
        }
        Ok(has_held || matches!(self.try_spot(target, spot, order)?, Trial::Holds))
    }

    /// Some bytes that differ from answer to answer.
    fn fingerprint(&self) -> Vec<u8> {
        self.slots.iter().map(|value| value.unwrap_or(0) as u8).collect()
    }

    fn read_number(
        &mut self,
        target: &Target<'_>,
        part: &Part,
        spot: Spot,
        order: &Order<'_>,
    ) -> Result<bool> {
        let is_list = self.plan.program.is_list(part.item);
        let fits =
            |&number: &i64| part.bounds.contains(&number) && part.values.place(number).is_some();
        let mut lowest = part.bounds.clone().take(MOST_SCANNED).filter(fits).collect_vec();
        // Where several numbers would do, as for a clue that lies, the least should not always be taken.
        if (1..=FEW_NUMBERS).contains(&lowest.len()) {
            let start = xxh3_64_with_seed(&self.fingerprint(), spot as u64) % lowest.len() as u64;
            lowest.rotate_left(start as usize);
        }
        let mut lowest = lowest.into_iter().map(|it| vec![it]);
        let Some(first) = lowest.next() else { return Ok(false) };
        let mut attempt = |numbers: &[i64]| {
            self.write(part.item, spot, Some(numbers.iter().copied().map(Some).collect()));
            self.try_spot(target, spot, order)
        };
        let compared = match attempt(&first)? {
            Trial::Holds => return Ok(true),
            Trial::Hopeless => return Ok(false),
            Trial::Fails(compared) => compared,
        };
        let is_possible =
            |numbers: &Vec<i64>| (is_list || numbers.len() == 1) && numbers.iter().all(fits);
        let likely = compared.iter().rev().filter(|it| is_possible(it)).cloned();
        let mut is_only_compared = false;
        let scanned = lowest.map(|numbers| (numbers, true));
        let candidates = likely.map(|numbers| (numbers, false)).chain(scanned);
        for (numbers, is_scanned) in candidates
            .filter(|(numbers, _)| *numbers != first)
            .unique_by(|(numbers, _)| numbers.clone())
        {
            if is_scanned && is_only_compared {
                break;
            }
            match attempt(&numbers)? {
                Trial::Holds => return Ok(true),
                Trial::Hopeless => return Ok(false),
                Trial::Fails(again) => {
                    // If nothing has changed but the number itself, it goes into no arithmetic.
                    let mut changes =
                        compared.iter().zip(&again).filter(|(was, is)| was != is).peekable();
                    is_only_compared = again.len() == compared.len()
                        && changes.peek().is_some()
                        && changes.all(|(was, is)| *was == first && *is == numbers);
                }
            }
        }
        Ok(false)
    }

    /// Numbers that no case of their own reads, as those that `joins` pairs off, only tell clues apart. Each
    /// is a new one if the rules allow that. Gives the spots for which they allow none.
    fn read_labels(&mut self, part: &Part, order: &Order<'_>) -> Result<Vec<Spot>> {
        let rules = self.plan.program.rules_of(Force::Rule);
        let reads_all = |rule: &&Rule| rule.sources.layers.contains(&part.item);
        let is_about_values =
            |rule: &&Rule| rule.sources.values.contains(&part.item) || rule.clauses.is_empty();
        let rules = rules.filter(reads_all).filter(is_about_values).collect_vec();
        let spots = self.layout.spots_of(part.item);
        let (started, spots): (Vec<Spot>, Vec<Spot>) =
            spots.partition(|&it| self.started(part, it).is_some());
        for &spot in spots.iter() {
            self.write(part.item, spot, Some(vec![None]));
        }
        let written = started.iter().filter_map(|&spot| self.started(part, spot));
        let mut used = written.flatten().flatten().copied().collect_vec();
        let mut unread = vec![];
        'spots: for spot in spots {
            let new =
                ((*part.bounds.start()).max(1)..=*part.bounds.end()).find(|it| !used.contains(it));
            let counts = used.iter().copied().counts();
            let old = used.iter().rev().copied().unique().sorted_by_key(|it| counts[it]);
            for number in new.into_iter().chain(old).collect_vec() {
                self.write(part.item, spot, Some(vec![Some(number)]));
                if faults(self.instance, &rules, self.slots, 1, order.budget)?.is_empty() {
                    used.push(number);
                    continue 'spots;
                }
            }
            self.write(part.item, spot, Some(vec![None]));
            unread.push(spot);
        }
        Ok(unread)
    }
}
