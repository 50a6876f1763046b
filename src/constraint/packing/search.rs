//! A depth-first search of a packing, which gives up after a fixed number of choices.

use smallvec::SmallVec;

use super::bits::{Bits, Word};
use super::{Count, NO_LIMIT, Packing};
use crate::budget::Budget;
use crate::constraint::cnf::Lit;
use crate::protocol::Result;

const MOST_CHOICES: usize = if cfg!(test) { 12 } else { 20_000 };

/// The ways to fill a count are listed once it has no more open members than this.
const MOST_FOR_WAYS: usize = 6;

/// A count that has been in no contradiction weighs as much as this many contradictions.
const FIRST_WEIGHT: u64 = 5;

#[derive(Clone)]
struct State {
    picked: Bits,
    open: Bits,
    /// What was open when the ways of the counts were last listed.
    open_at_ways: Bits,
    /// The counts that may still force something. They keep their order, in which those of one shape are
    /// together, so the processor can foresee the loops over their words.
    live: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Live<'p> {
    members: &'p [Word],
    count: Count,
    weight: u64,
}

struct Search<'p> {
    parts: &'p [&'p Packing],
    words: usize,
    counts: Vec<Live<'p>>,
    /// Listing ways pays only where a count needs several.
    lists_ways: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Broken,
    /// It can force nothing more.
    Met,
    Open,
}

/// Searches a packing that has some parts, and some literals that must hold. `take` is given each solution,
/// by literal, and says whether to go on. Gives whether it has seen them all.
pub(in crate::constraint) fn search(
    parts: &[&Packing],
    booleans: usize,
    units: impl Iterator<Item = Lit>,
    budget: &Budget,
    take: &mut dyn FnMut(&[bool]) -> Result<bool>,
) -> Result<bool> {
    let mut counts = Vec::with_capacity(parts.iter().map(|part| part.counts.len()).sum());
    for part in parts {
        let live = |(members, &count)| Live { members, count, weight: FIRST_WEIGHT };
        counts.extend(part.members.iter().zip(&part.counts).map(live));
    }
    let lists_ways = counts.iter().any(|it| it.count.least > 1);
    let mut search = Search { parts, words: booleans / 64 + 1, counts, lists_ways };
    let mut waiting = Vec::from_iter(search.start(booleans, units));
    let mut choices = 0;
    while let Some(mut state) = waiting.pop() {
        budget.spend(1 + state.live.len())?;
        if !search.propagate(&mut state) {
            continue;
        }
        let Some(choice) = search.choice(&state) else {
            if take(&by_literal(&state.picked, booleans))? {
                continue;
            }
            return Ok(false);
        };
        choices += 1;
        if choices > MOST_CHOICES {
            return Ok(false);
        }
        let mut without = state.clone();
        without.open.remove(choice);
        search.pick(&mut state, choice);
        waiting.extend([without, state]);
    }
    Ok(true)
}

fn by_literal(picked: &Bits, booleans: usize) -> Vec<bool> {
    let mut is_true = [false, true].repeat(booleans + 1);
    is_true[1] = false;
    picked.each_of(&Vec::from_iter(picked.words()), |boolean| {
        is_true.swap(2 * boolean, 2 * boolean + 1)
    });
    is_true
}

impl Search<'_> {
    /// `None` if the literals clash.
    fn start(&self, booleans: usize, units: impl Iterator<Item = Lit>) -> Option<State> {
        let mut open = Bits::EMPTY;
        open.0[..booleans / 64].fill(u64::MAX);
        open.0[booleans / 64] = u64::MAX >> (63 - booleans % 64);
        open.remove(0);
        let all = Bits([u64::MAX; _]);
        let mut state = State {
            picked: Bits::EMPTY,
            open,
            open_at_ways: all,
            live: (0..self.counts.len() as u32).collect(),
        };
        for lit in units {
            match (state.open.has(lit.var()), lit.is_positive()) {
                (true, true) => self.pick(&mut state, lit.var()),
                (true, false) => state.open.remove(lit.var()),
                (false, holds) if state.picked.has(lit.var()) != holds => return None,
                (false, _) => {}
            }
        }
        Some(state)
    }

    /// The Boolean must be open.
    #[inline]
    fn pick(&self, state: &mut State, boolean: usize) {
        state.picked.insert(boolean);
        state.open.remove(boolean);
        for part in self.parts {
            state.open.remove_all(part.excluded_by(boolean));
        }
    }

    #[inline]
    fn excluded_by(&self, boolean: usize) -> Bits {
        let mut excluded = Bits::EMPTY;
        for part in self.parts {
            excluded.add_all(part.excluded_by(boolean));
        }
        excluded
    }

    /// False if that ends in a contradiction.
    fn propagate(&mut self, state: &mut State) -> bool {
        loop {
            let before = state.open;
            let mut live = std::mem::take(&mut state.live);
            let mut kept = 0;
            for place in 0..live.len() {
                let count = live[place];
                let verdict = self.apply(&self.counts[count as usize], state);
                if verdict == Verdict::Broken {
                    return self.blame(count as usize);
                }
                live[kept] = count;
                kept += usize::from(verdict == Verdict::Open);
            }
            live.truncate(kept);
            state.live = live;
            if self.lists_ways && !self.apply_all_ways(state) {
                return false;
            }
            if state.open == before {
                return true;
            }
        }
    }

    fn blame(&mut self, count: usize) -> bool {
        self.counts[count].weight += 1;
        false
    }

    #[inline]
    fn apply(&self, &Live { members, count, .. }: &Live<'_>, state: &mut State) -> Verdict {
        let need = if let Count { least: 1, most: NO_LIMIT } = count {
            let is_met = state.picked.meets(members);
            if is_met | state.open.has_several(members) {
                return if is_met { Verdict::Met } else { Verdict::Open };
            }
            1
        } else {
            let picked = state.picked.count(members);
            let open = state.open.count(members);
            if picked > count.most {
                return Verdict::Broken;
            }
            if picked == count.most {
                state.open.remove_set(members);
                return if picked < count.least { Verdict::Broken } else { Verdict::Met };
            }
            if picked >= count.least && picked + open <= count.most {
                return Verdict::Met;
            }
            if picked + open > count.least {
                return Verdict::Open;
            }
            count.least - picked
        };
        // It needs all that are open.
        let mut taken = 0;
        while let Some(boolean) = state.open.first_of(members) {
            self.pick(state, boolean);
            taken += 1;
        }
        if taken == need && count.least <= count.most { Verdict::Met } else { Verdict::Broken }
    }

    /// Looks at the ways of the counts that have changed. False if one has no way.
    fn apply_all_ways(&mut self, state: &mut State) -> bool {
        let mut changed = std::mem::replace(&mut state.open_at_ways, state.open);
        changed.remove_all(&state.open.0);
        for place in 0..state.live.len() {
            let at = state.live[place] as usize;
            let live = &self.counts[at];
            if changed.meets(live.members) && !self.apply_ways(live, state) {
                return self.blame(at);
            }
        }
        true
    }

    /// Lists the ways to pick what a count still needs, and rules out what all of them exclude.
    fn apply_ways(&self, &Live { members, count, .. }: &Live<'_>, state: &mut State) -> bool {
        let need = count.least.saturating_sub(state.picked.count(members));
        if need == 0 || state.open.count(members) as usize > MOST_FOR_WAYS {
            return true;
        }
        let mut options = SmallVec::<[usize; MOST_FOR_WAYS]>::new();
        state.open.each_of(members, |boolean| options.push(boolean));
        let mut doomed = None;
        self.each_way(&options, need, &Bits::EMPTY, &mut doomed);
        if let Some(doomed) = &doomed {
            state.open.remove_all(&doomed.0[..self.words]);
        }
        doomed.is_some()
    }

    /// Narrows `doomed` to what each way excludes that picks `need` more of some options. The picks so far
    /// have `excluded` some.
    fn each_way(&self, options: &[usize], need: u32, excluded: &Bits, doomed: &mut Option<Bits>) {
        if need == 0 {
            let doomed = doomed.get_or_insert(*excluded);
            for (own, other) in doomed.0.iter_mut().zip(excluded.0) {
                *own &= other;
            }
            return;
        }
        let firsts = (options.len() + 1).saturating_sub(need as usize);
        for (at, &option) in
            options[..firsts].iter().enumerate().filter(|&(_, &option)| !excluded.has(option))
        {
            let mut more = *excluded;
            for part in self.parts {
                more.add_all(part.excluded_by(option));
            }
            self.each_way(&options[at + 1..], need - 1, &more, doomed);
        }
    }

    /// An open Boolean of the count that has the least room for its needs and its weight.
    fn choice(&self, state: &State) -> Option<usize> {
        let mut best: Option<(f32, &[Word])> = None;
        for &Live { members, count, weight } in
            state.live.iter().map(|&it| &self.counts[it as usize])
        {
            let need = count.least.saturating_sub(state.picked.count(members));
            if need == 0 {
                continue;
            }
            let spare = state.open.count(members) - need;
            let room = ((spare + 1) as f32 / need as f32).powi(2) / weight as f32;
            if best.is_none_or(|(least, _)| room < least) {
                best = Some((room, members));
            }
            if spare == 1 && !self.lists_ways {
                best = Some((room, members));
                break;
            }
        }
        let Some((_, members)) = best else { return state.open.first() };
        let mut options = SmallVec::<[usize; 16]>::new();
        state.open.each_of(members, |boolean| options.push(boolean));
        let effect = |&option: &usize| {
            let excluded =
                self.excluded_by(option).0.into_iter().zip(state.open.0).take(self.words);
            excluded.map(|(excluded, open)| (excluded & open).count_ones()).sum::<u32>()
        };
        options.into_iter().max_by_key(effect)
    }
}
