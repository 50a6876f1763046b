//! What an expression comes to when every unknown has a value.

use std::rc::Rc;

use crate::board::Spot;
use crate::rules::term::{Fault, Term};
use crate::rules::value::{Sort, Value};

#[derive(Clone)]
pub(super) enum Datum {
    One(Sort, i64),
    Range(Sort, i64, i64),
    List(Rc<[Datum]>),
    /// Cells in reading order. It equals a list that has them in any order.
    Group(Rc<[Datum]>),
    Layer(usize),
    /// It counts only where something needs the value.
    Trouble(Trouble),
    /// In a list, an item for which it could not be told whether it belongs.
    Doubt(Trouble),
}

#[derive(Clone)]
pub(super) enum Trouble {
    Fault(Rc<Fault>),
    /// A slot has no value yet.
    Unset,
}

impl Datum {
    pub fn truth(holds: bool) -> Self {
        Self::One(Sort::Truth, holds.into())
    }

    pub fn number(number: i64) -> Self {
        Self::One(Sort::Number, number)
    }

    pub fn spot(spot: Spot) -> Self {
        Self::One(Sort::Spot, spot as i64)
    }

    pub fn spots(spots: impl IntoIterator<Item = Spot>) -> Self {
        Self::List(spots.into_iter().map(Self::spot).collect())
    }

    /// The number of a value that is no list.
    pub fn one(&self) -> Result<i64, Trouble> {
        match self {
            Self::One(_, value) => Ok(*value),
            Self::Trouble(trouble) | Self::Doubt(trouble) => Err(trouble.clone()),
            _ => unreachable!("a list was taken for a value"),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Range(_, low, high) if low <= high => {
                (high.abs_diff(*low) as usize).saturating_add(1)
            }
            Self::Range(..) => 0,
            Self::List(items) | Self::Group(items) => items.len(),
            _ => 1,
        }
    }

    /// The items of a list. Trouble in place of a list is met by whatever looks at its items.
    pub fn items(&self) -> impl Iterator<Item = Self> + Clone {
        (0..self.len()).map(move |at| match self {
            Self::Range(sort, low, _) => Self::One(*sort, low.wrapping_add(at as i64)),
            Self::List(items) | Self::Group(items) => items[at].clone(),
            Self::Trouble(trouble) | Self::Doubt(trouble) => Self::Doubt(trouble.clone()),
            one => one.clone(),
        })
    }

    /// The numbers of a list's items.
    pub fn ones(&self) -> Result<Vec<i64>, Trouble> {
        self.items().map(|item| item.one()).collect()
    }

    /// The same in the form that is put into words, down to some depth of lists.
    pub fn for_words(&self, depth: usize) -> Value {
        match self {
            Self::One(sort, value) => Value::known(*sort, *value),
            Self::Range(sort, low, high) => Value::Range(*sort, *low, *high),
            Self::List(_) | Self::Group(_) if depth == 0 => Value::list([]),
            Self::List(items) | Self::Group(items) => {
                Value::list(items.iter().map(|item| item.for_words(depth - 1)))
            }
            _ => Value::One(Sort::Number, Term::slot(0, (0, 1))),
        }
    }
}

impl From<Result<Self, Trouble>> for Datum {
    fn from(outcome: Result<Self, Trouble>) -> Self {
        outcome.unwrap_or_else(Self::Trouble)
    }
}
