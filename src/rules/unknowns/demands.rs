//! Encodes the cases of a bare model. Nobody will quote them, so each takes the form that is quickest to
//! write and to solve, and may lean on the others.

use itertools::Itertools;

use super::encode::Encoder;
use crate::constraint::{Fact, Formula, Var};
use crate::protocol::Result;
use crate::rules::syntax::Span;
use crate::rules::term::{Op, Pair, Parts, Slot, Term};

/// The most values of unknowns whose sum is stated by the sets of values that make it.
const MOST_DIGITS: usize = 10;

#[derive(Default)]
pub(super) struct Demands {
    /// By slot, the numbers of the lists of slots that have it and must all differ.
    differing: Vec<Vec<u32>>,
    lists: u32,
    /// The sums of slots. They wait until it is known which slots must differ.
    sums: Vec<SlotSum>,
}

struct SlotSum {
    slots: Vec<Slot>,
    total: i64,
    case: Term,
    span: Span,
}

fn slot_of(term: &Term) -> Option<Slot> {
    if let Some(Op::Slot(slot)) = term.op() { Some(*slot) } else { None }
}

/// A sum whose factors are all 1, and how it must compare with a number.
struct Comparison<'t> {
    parts: &'t [(i64, Term)],
    least: i64,
    most: i64,
}

impl<'t> Comparison<'t> {
    fn of(case: &'t Term) -> Option<Self> {
        let (case, holds) = match case.op()? {
            Op::Not(inner) => (inner, false),
            _ => (case, true),
        };
        let Op::Pair(pair, [a, b]) = case.op()? else { return None };
        let is_first = b.known().is_some();
        let (sum, number) = if is_first { (a, b.known()?) } else { (b, a.known()?) };
        let Op::Sum(constant, parts) = sum.op()? else { return None };
        let number = number.checked_sub(*constant)?;
        let (least, most) = match (pair, holds, is_first) {
            (Pair::Equal, true, _) => (number, number),
            (Pair::Less, true, true) => (i64::MIN, number.checked_sub(1)?),
            (Pair::Less, true, false) => (number.checked_add(1)?, i64::MAX),
            (Pair::Less, false, true) => (number, i64::MAX),
            (Pair::Less, false, false) => (i64::MIN, number),
            _ => return None,
        };
        parts.iter().all(|&(factor, _)| factor == 1).then_some(Self { parts, least, most })
    }

    fn is_count(&self) -> bool {
        self.most >= 0 && self.parts.iter().all(|(_, part)| part.bounds() == (0, 1))
    }
}

impl Demands {
    /// `span` is its rule's.
    pub fn add(&mut self, case: &Term, span: Span, encoder: &mut Encoder<'_, '_>) -> Result<()> {
        encoder.span = span;
        match (case.op(), Comparison::of(case)) {
            (Some(Op::All(parts)), _) => {
                return parts.iter().try_for_each(|it| self.add(it, span, encoder));
            }
            (Some(Op::Distinct(parts)), _) => self.note_differing(parts),
            (_, Some(count)) if count.is_count() => return add_count(&count, encoder),
            (_, Some(Comparison { parts, least: total, most }))
                if total == most && parts.len() > 2 =>
            {
                if let Some(slots) = parts.iter().map(|(_, part)| slot_of(part)).collect() {
                    self.sums.push(SlotSum { slots, total, case: case.clone(), span });
                    return Ok(());
                }
            }
            _ => {}
        }
        let formula = encoder.formula(case, true)?;
        encoder.model.define_one(formula)
    }

    fn note_differing(&mut self, parts: &[Term]) {
        for slot in parts.iter().filter_map(slot_of).map(|it| it as usize) {
            if self.differing.len() <= slot {
                self.differing.resize(slot + 1, vec![]);
            }
            self.differing[slot].push(self.lists);
        }
        self.lists += 1;
    }

    fn must_differ(&self, slots: &[Slot]) -> bool {
        let lists = |slot: Slot| self.differing.get(slot as usize).map_or(&[][..], |it| it);
        let has_all = |list| slots.iter().all(|&slot| lists(slot).binary_search(list).is_ok());
        lists(slots[0]).iter().any(has_all) && slots.iter().all_unique()
    }

    pub fn finish(self, encoder: &mut Encoder<'_, '_>) -> Result<()> {
        for SlotSum { slots, total, case, span } in &self.sums {
            encoder.span = *span;
            let domain = encoder.instance.domain(slots[0]);
            let is_alike = |&slot: &Slot| std::ptr::eq(encoder.instance.domain(slot), domain);
            let formula = if domain.len() <= MOST_DIGITS
                && slots.iter().all(is_alike)
                && self.must_differ(slots)
            {
                let vars = slots.iter().map(|&slot| encoder.unknowns[slot as usize]).collect_vec();
                by_sets(&vars, &domain.values().collect_vec(), *total, encoder)?
            } else {
                encoder.formula(case, true)?
            };
            encoder.model.define_one(formula)?;
        }
        Ok(())
    }
}

fn add_count(count: &Comparison<'_>, encoder: &mut Encoder<'_, '_>) -> Result<()> {
    encoder.budget.make_room(count.parts.len() * 3 * size_of::<Formula>())?;
    let mut facts = Vec::with_capacity(count.parts.len());
    // Each of a run of junctions that share a list implies those before it. Once they are more than the count
    // allows, the last is false, and so are any that follow.
    let mut last_list = std::ptr::null();
    let mut last_length = 0;
    let mut implied = 0;
    for (_, part) in count.parts {
        if let Some(Op::All(Parts::First(list, length))) = part.op() {
            let implies_last = last_list == list.as_ptr() && last_length <= *length;
            implied = if implies_last { implied + 1 } else { 0 };
            last_list = list.as_ptr();
            last_length = *length;
            if implied > count.most {
                continue;
            }
        }
        facts.push(encoder.fact(part)?);
    }
    if count.least > 0 {
        encoder.model.define_one(Formula::at_least(count.least as usize, facts.iter().copied()))?;
    }
    if count.most < facts.len() as i64 {
        encoder.model.define_one(Formula::at_most(count.most as usize, facts))?;
    }
    Ok(())
}

/// That some variables, which all differ and stand for the same digits, add up to a total: their digits are
/// one of the sets that do.
fn by_sets(
    vars: &[Var],
    digits: &[i64],
    total: i64,
    encoder: &mut Encoder<'_, '_>,
) -> Result<Formula> {
    encoder.budget.spend(64)?;
    let has = |set: u32, digit: usize| set >> digit & 1 == 1;
    let sum = |set| {
        (0..digits.len()).filter(|&it| has(set, it)).map(|it| i128::from(digits[it])).sum::<i128>()
    };
    let sets = (0..1u32 << digits.len()).filter(|set| set.count_ones() as usize == vars.len());
    let sets = sets.filter(|&set| sum(set) == total.into());
    let sets: Vec<(u32, Fact)> = sets.map(|set| (set, encoder.model.flag())).collect();
    let mut clauses = vec![Formula::any(sets.iter().map(|&(_, is_chosen)| is_chosen))];
    for digit in 0..digits.len() {
        let is_used = encoder.model.flag();
        let takers = vars.iter().map(|var| var.is(digit));
        clauses.extend(takers.clone().map(|taker| Formula::any([!taker, is_used])));
        clauses.push(Formula::any(takers.chain([!is_used])));
        for wanted in [true, false] {
            let fact = if wanted { is_used } else { !is_used };
            let fitting = sets.iter().filter(|&&(set, _)| has(set, digit) == wanted);
            let fitting = fitting.map(|&(_, is_chosen)| is_chosen);
            clauses.extend(fitting.clone().map(|set| Formula::any([!set, fact])));
            clauses.push(Formula::any(fitting.chain([!fact])));
        }
    }
    Ok(Formula::all(clauses))
}
