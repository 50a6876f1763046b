//! What expressions come to, and the finite sets that types stand for.

use std::cell::OnceCell;
use std::rc::Rc;

use super::term::{Grouping, TRUE, Term};
use crate::board::Spot;
use crate::ordered::IndexSet;

/// How to read a term's number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Truth,
    Number,
    Spot,
    Symbol,
    /// A place among the labels that the grid has.
    Label,
}

#[derive(Clone)]
pub(super) enum Value {
    One(Sort, Term),
    /// The list of every value from one to another.
    Range(Sort, i64, i64),
    /// So many cells in a line: the first, and then each a step of so many cells in reading order further.
    Ray {
        first: u32,
        step: i32,
        len: u32,
    },
    List(Rc<[Entry]>),
    /// A list of cells.
    Group(Rc<Group>),
    /// A variable as a whole, which is only ever an argument.
    Layer(usize),
}

/// The group that holds a cell. Its entries are made only if something goes through them.
pub(super) struct Group {
    pub grouping: Rc<Grouping>,
    pub cell: Spot,
    entries: OnceCell<Vec<Entry>>,
}

impl Group {
    pub fn open(grouping: Rc<Grouping>, cell: Spot) -> Self {
        Self { grouping, cell, entries: OnceCell::new() }
    }

    pub fn known(grouping: Rc<Grouping>, cell: Spot, cells: Vec<Spot>) -> Self {
        let entries = cells.into_iter().map(|it| Entry { when: TRUE, value: Value::spot(it) });
        Self { grouping, cell, entries: OnceCell::from(entries.collect::<Vec<_>>()) }
    }

    /// The truth that a cell is in it.
    pub fn holds(&self, cell: Spot) -> Term {
        if self.grouping.is_known {
            return Term::truth(
                self.entries()
                    .iter()
                    .any(|it| it.value.clone().term().known() == Some(cell as i64)),
            );
        }
        Term::together(&self.grouping, self.cell, cell)
    }

    fn entries(&self) -> &[Entry] {
        let entry = |cell| Entry { when: self.holds(cell), value: Value::spot(cell) };
        self.entries.get_or_init(|| (0..self.grouping.colours.len()).map(entry).collect())
    }
}

/// An item that is in its list only when a term is true, as in `neighbours(player)`.
#[derive(Clone)]
pub(super) struct Entry {
    pub when: Term,
    pub value: Value,
}

impl Value {
    #[inline]
    pub fn known(sort: Sort, value: i64) -> Self {
        Self::One(sort, Term::Known(value))
    }

    pub fn spot(spot: Spot) -> Self {
        Self::known(Sort::Spot, spot as i64)
    }

    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::List(values.into_iter().map(|value| Entry { when: TRUE, value }).collect())
    }

    /// The term of a value that the type checker found to be no list.
    #[inline]
    pub fn term(self) -> Term {
        match self {
            Self::One(_, term) => term,
            _ => unreachable!("a list was taken for a value"),
        }
    }

    /// The items of a list. A fault in place of a list is met by whatever looks at its items.
    #[inline]
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> + Clone {
        (0..self.len()).map(|at| self.entry(at))
    }

    #[inline]
    fn entry(&self, at: usize) -> Entry {
        let listed = |sort, value| Entry { when: TRUE, value: Self::known(sort, value) };
        match self {
            Self::Range(sort, low, _) => listed(*sort, low.wrapping_add(at as i64)),
            Self::Ray { first, step, .. } => {
                listed(Sort::Spot, i64::from(*first) + i64::from(*step) * at as i64)
            }
            Self::List(entries) => entries[at].clone(),
            Self::Group(group) => group.entries()[at].clone(),
            Self::One(_, fault) => Entry { when: fault.clone(), value: self.clone() },
            Self::Layer(_) => unreachable!("a layer was taken for a list"),
        }
    }

    /// Whether a list has an item, if that is plain to see.
    pub fn plainly_has(&self, item: i64) -> Option<bool> {
        match self {
            Self::Range(_, low, high) => Some((*low..=*high).contains(&item)),
            Self::Ray { .. } | Self::List(_) => {
                for entry in self.entries() {
                    match (entry.when, entry.value) {
                        (Term::Known(1), Self::One(_, Term::Known(listed))) if listed == item => {
                            return Some(true);
                        }
                        (Term::Known(1), Self::One(_, Term::Known(_))) => {}
                        _ => return None,
                    }
                }
                Some(false)
            }
            _ => None,
        }
    }

    /// Whether it is a list that was written out or a ray, and has a spot.
    pub fn lists_spots(&self) -> bool {
        matches!(self, Self::Ray { .. } | Self::List(_))
            && self.entries().any(|it| matches!(it.value, Self::One(Sort::Spot, _)))
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Range(_, low, high) if low <= high => {
                (high.abs_diff(*low) as usize).saturating_add(1)
            }
            Self::Range(..) => 0,
            Self::Ray { len, .. } => *len as usize,
            Self::List(entries) => entries.len(),
            Self::Group(group) => {
                group.entries.get().map_or(group.grouping.colours.len(), Vec::len)
            }
            Self::One(..) | Self::Layer(_) => 1,
        }
    }
}

/// The values of a type, in order; at least one.
#[derive(Clone)]
pub(super) struct Domain {
    pub sort: Sort,
    pub low: i64,
    pub high: i64,
    /// The values, unless they are all of those from `low` up to `high`.
    listed: Option<Rc<IndexSet<i64>>>,
}

impl Domain {
    /// `None` if the list is empty, or is not wholly known.
    pub fn new(list: &Value) -> Option<Self> {
        if let Value::Range(sort, low, high) = *list {
            return (low <= high).then_some(Self { sort, low, high, listed: None });
        }
        let Value::One(sort, _) = list.entries().next()?.value else { return None };
        let values: IndexSet<i64> =
            list.entries().map(|it| it.value.term().known()).collect::<Option<_>>()?;
        let low = *values.iter().min()?;
        let high = *values.iter().max()?;
        let is_range = values.iter().copied().eq(low..=high);
        Some(Self { sort, low, high, listed: (!is_range).then(|| Rc::new(values)) })
    }

    /// No spots at all. Only an index may have this type.
    pub fn no_spots() -> Self {
        Self { sort: Sort::Spot, low: 0, high: -1, listed: Some(Rc::default()) }
    }

    /// The value that stands for nothing: `false`, 0, or the first.
    pub fn nothing(&self) -> i64 {
        if matches!(self.sort, Sort::Truth | Sort::Number) { 0 } else { self.get(0) }
    }

    pub fn len(&self) -> usize {
        self.listed
            .as_ref()
            .map_or((self.high.abs_diff(self.low) as usize).saturating_add(1), |it| it.len())
    }

    /// The values that are stored one by one: none for a range.
    pub fn listed_len(&self) -> usize {
        self.listed.as_ref().map_or(0, |it| it.len())
    }

    #[inline]
    pub fn get(&self, place: usize) -> i64 {
        self.listed.as_ref().map_or(self.low.wrapping_add(place as i64), |it| it[place])
    }

    #[inline]
    pub fn place(&self, value: i64) -> Option<usize> {
        match &self.listed {
            None => {
                (self.low..=self.high).contains(&value).then(|| value.abs_diff(self.low) as usize)
            }
            Some(values) => values.get_index_of(&value),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + Clone {
        (0..self.len()).map(|place| self.get(place))
    }

    pub fn as_list(&self) -> Value {
        match self.listed {
            None => Value::Range(self.sort, self.low, self.high),
            Some(_) => Value::list(self.values().map(|it| Value::known(self.sort, it))),
        }
    }
}
