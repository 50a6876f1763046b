//! Works out plain expressions, with no terms. Wherever something is open, hidden or at fault, it gives
//! up, and the expression is run in the usual way.

use super::Evaluator;
use crate::rules::geometry;
use crate::rules::syntax::{Among, Expr, Operator, Plain};
use crate::rules::term::{Pair, Term};
use crate::rules::value::{Sort, Value};

/// To look through a longer list is work that the budget must see.
const LONGEST_SCAN: usize = 64;

impl Evaluator<'_> {
    /// An expression's value, if it is plain and that is known.
    #[inline]
    pub(super) fn plain(&self, expr: &Expr) -> Option<i64> {
        self.work_out(expr.plain(self.program)?)
    }

    /// The same with its sort, unless only the usual way tells that.
    #[inline]
    pub(super) fn plain_value(&self, expr: &Expr) -> Option<Value> {
        let plain = expr.plain(self.program)?;
        let sort = match plain {
            Plain::Number(_) | Plain::If(_) => return None,
            _ => self.sort_of(plain)?,
        };
        Some(Value::known(sort, self.work_out(plain)?))
    }

    #[inline(always)]
    pub(super) fn work_out(&self, plain: &Plain) -> Option<i64> {
        match *plain {
            Plain::Number(number) | Plain::Symbol(number) => Some(number),
            Plain::Local(place) => match *self.stack.get(self.base + place)? {
                Value::One(_, Term::Known(value)) => Some(value),
                _ => None,
            },
            _ => self.work_out_compound(plain),
        }
    }

    fn work_out_compound(&self, plain: &Plain) -> Option<i64> {
        let declared = |item: &usize| self.instance.declared(*item);
        Some(match plain {
            Plain::Number(_) | Plain::Symbol(_) | Plain::Local(_) => return self.work_out(plain),
            Plain::Constant(item) => self.constants.get(*item).copied()??.1,
            Plain::Setting(item) => *declared(item).data.first()?,
            Plain::Given(item, index) => {
                let given = declared(item);
                *given.data.get(given.indices[0].place(self.work_out(index)?)?)?
            }
            Plain::Clue(item, _) | Plain::Mark(item, _) if self.is_open_clue(*item) => return None,
            Plain::Clue(item, spot) => declared(item).clue_at(self.work_out(spot)?)?.values[0]?,
            Plain::Mark(item, spot) => {
                declared(item).clue_at(self.work_out(spot)?).is_some().into()
            }
            Plain::Width => self.instance.board.as_ref()?.width() as i64,
            Plain::Height => self.instance.board.as_ref()?.height() as i64,
            Plain::Geometry(..) => self.on_board(plain)??,
            Plain::In(item, list) => self.is_in(item, *list)?.into(),
            Plain::Not(inner) => 1 - self.work_out(inner)?,
            Plain::Abs(inner) => self.work_out(inner)?.abs(),
            Plain::And(sides) if self.work_out(&sides[0])? == 0 => 0,
            Plain::Or(sides) if self.work_out(&sides[0])? == 1 => 1,
            Plain::And(sides) | Plain::Or(sides) => self.work_out(&sides[1])?,
            Plain::Equal(sides) => (self.work_out(&sides[0])? == self.work_out(&sides[1])?).into(),
            Plain::Less(sides) => (self.rank_of(&sides[0])? < self.rank_of(&sides[1])?).into(),
            Plain::Arithmetic(operator, sides) => {
                arithmetic(*operator, self.work_out(&sides[0])?, self.work_out(&sides[1])?)?
            }
            Plain::If(parts) => self.work_out(self.branch(parts)?)?,
        })
    }

    /// The branch that an `if` takes.
    #[inline(always)]
    fn branch<'p>(&self, [test, yes, no]: &'p [Plain; 3]) -> Option<&'p Plain> {
        Some(if self.work_out(test)? == 1 { yes } else { no })
    }

    /// The value, or else `None` inside for a step that goes off the board.
    #[inline]
    fn on_board(&self, plain: &Plain) -> Option<Option<i64>> {
        let Plain::Geometry(word, arguments) = plain else { return self.work_out(plain).map(Some) };
        let (first, second) = &**arguments;
        let second = second.as_ref().map_or(Some(0), |it| self.work_out(it))?;
        geometry::one(self.instance.board.as_ref()?, *word, self.work_out(first)?, second)
    }

    fn is_in(&self, item: &Plain, list: Among) -> Option<bool> {
        let item = self.on_board(item)?;
        let has_clue = |layer: usize| {
            let is_known = self.program.is_clue(layer) && !self.is_open_clue(layer);
            is_known
                .then(|| item.is_some_and(|it| self.instance.declared(layer).clue_at(it).is_some()))
        };
        match list {
            Among::Spots(word) => {
                let all = geometry::spots_of(self.instance.board.as_ref()?, word);
                Some(item.is_some_and(|it| all.contains(&(it as usize))))
            }
            Among::Clues(layer) => has_clue(layer),
            Among::Type(number) => Some(
                item.is_some_and(|it| self.instance.declared(number).values.place(it).is_some()),
            ),
            Among::Local(place) => match self.stack.get(self.base + place)? {
                Value::Layer(layer) => has_clue(*layer),
                list if list.len() <= LONGEST_SCAN => list.plainly_has(item?),
                _ => None,
            },
        }
    }

    /// A number that orders values.
    #[inline(always)]
    fn rank_of(&self, mut plain: &Plain) -> Option<i64> {
        // The value and the sort would each work out a condition, and so double the work at each depth.
        while let Plain::If(parts) = plain {
            plain = self.branch(parts)?;
        }
        let value = self.work_out(plain)?;
        match (self.sort_of(plain)?, &self.program.ranks) {
            (Sort::Symbol, Some(ranks)) => Some(ranks[value as usize]),
            _ => Some(value),
        }
    }

    /// A literal truth passes for a number.
    #[inline(always)]
    pub(super) fn sort_of(&self, plain: &Plain) -> Option<Sort> {
        match plain {
            Plain::Local(place) => match *self.stack.get(self.base + place)? {
                Value::One(sort, _) => Some(sort),
                _ => None,
            },
            _ => self.sort_of_compound(plain),
        }
    }

    fn sort_of_compound(&self, plain: &Plain) -> Option<Sort> {
        use Plain::*;
        Some(match plain {
            Local(_) => return self.sort_of(plain),
            If(parts) => return self.sort_of(self.branch(parts)?),
            Constant(item) => self.constants.get(*item).copied()??.0,
            Setting(item) | Given(item, _) | Clue(item, _) => {
                self.instance.declared(*item).values.sort
            }
            Symbol(_) => Sort::Symbol,
            Geometry(word, _) if word.gives_spot() => Sort::Spot,
            Number(_) | Width | Height | Geometry(..) | Abs(_) | Arithmetic(..) => Sort::Number,
            Mark(..) | In(..) | Not(_) | And(_) | Or(_) | Equal(_) | Less(_) => Sort::Truth,
        })
    }
}

fn arithmetic(operator: Operator, a: i64, b: i64) -> Option<i64> {
    let result = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide if b != 0 => Some(Pair::Divide.apply(a, b)),
        Operator::Remainder if b != 0 => Some(Pair::Remainder.apply(a, b)),
        _ => None,
    };
    result.filter(|&it| it != i64::MIN)
}
