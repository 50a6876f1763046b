//! Statements about variables.

use std::ops::Not;

/// A variable of a model. Its values are `0..size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Var {
    pub(super) index: u32,
    pub(super) size: u32,
}

impl Var {
    pub fn is(self, value: usize) -> Fact {
        assert!(value < self.size as usize);
        Fact { var: self.index, value: value as u32, holds: true }
    }

    /// Its number in the model.
    pub fn number(self) -> usize {
        self.index as usize
    }

    pub fn values(self) -> std::ops::Range<usize> {
        0..self.size as usize
    }
}

/// That a variable has a value, or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fact {
    pub(super) var: u32,
    pub(super) value: u32,
    pub(super) holds: bool,
}

impl Fact {
    /// The variable's number. A model's unknowns come first.
    pub fn unknown(self) -> usize {
        self.var as usize
    }

    pub fn value(self) -> usize {
        self.value as usize
    }

    pub fn holds(self) -> bool {
        self.holds
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

/// A statement built from facts. Negation is pushed down to them.
#[derive(Clone, Debug)]
pub(crate) enum Formula {
    Fact(Fact),
    All(Box<[Formula]>),
    Any(Box<[Formula]>),
    AtMost(u32, Box<[Formula]>),
}

fn collect(parts: impl IntoIterator<Item = impl Into<Formula>>) -> Box<[Formula]> {
    parts.into_iter().map(Into::into).collect()
}

impl Formula {
    pub fn all(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::All(collect(parts))
    }

    pub fn any(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Any(collect(parts))
    }

    pub fn at_most(most: usize, parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let parts = collect(parts);
        Self::AtMost(most.min(parts.len()) as u32, parts)
    }

    pub fn at_least(least: usize, parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let parts = collect(parts);
        match parts.len().checked_sub(least) {
            Some(most_false) => Self::at_most(most_false, parts.into_iter().map(Not::not)),
            None => Self::Any(Box::default()),
        }
    }

    pub fn exactly(count: usize, parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let parts = collect(parts);
        Self::all([Self::at_least(count, parts.clone()), Self::at_most(count, parts)])
    }

    /// Both facts hold, or neither does.
    pub fn iff(a: Fact, b: Fact) -> Self {
        Self::all([Self::any([!a, b]), Self::any([a, !b])])
    }

    /// The values of `a` and `b` are a pair that `allowed` accepts.
    ///
    /// Each value of each variable names its supports in the other, so that unit propagation
    /// rules out every value that has none left.
    pub fn related(a: Var, b: Var, allowed: impl Fn(usize, usize) -> bool) -> Self {
        let forward = a.values().map(|x| Self::implies_one(&[a.is(x)], b, |y| allowed(x, y)));
        let back = b.values().map(|y| Self::implies_one(&[b.is(y)], a, |x| allowed(x, y)));
        Self::all(forward.chain(back))
    }

    /// If every premise holds, `var` has a value that `allowed` accepts.
    pub fn implies_one(premises: &[Fact], var: Var, allowed: impl Fn(usize) -> bool) -> Self {
        let unless = premises.iter().map(|&premise| !premise);
        let mut refused = var.values().filter(|&value| !allowed(value));
        let Some(first) = refused.next() else { return Self::All(Box::default()) };
        if premises.is_empty() {
            return Self::all(var.values().filter(|&v| !allowed(v)).map(|v| !var.is(v)));
        }
        match refused.next() {
            None => Self::any(unless.chain([!var.is(first)])),
            Some(_) => {
                Self::any(unless.chain(var.values().filter(|&v| allowed(v)).map(|v| var.is(v))))
            }
        }
    }

    /// Evaluates the formula, given which facts are true.
    pub(super) fn holds(&self, is_true: &impl Fn(Fact) -> bool) -> bool {
        match self {
            Self::Fact(fact) => is_true(*fact),
            Self::All(parts) => parts.iter().all(|part| part.holds(is_true)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(is_true)),
            Self::AtMost(most, parts) => {
                parts.iter().filter(|part| part.holds(is_true)).count() <= *most as usize
            }
        }
    }

    /// The number of nodes in the formula's tree.
    pub(super) fn nodes(&self) -> usize {
        match self {
            Self::Fact(_) => 1,
            Self::All(parts) | Self::Any(parts) | Self::AtMost(_, parts) => {
                1 + parts.iter().map(Self::nodes).sum::<usize>()
            }
        }
    }
}

impl From<Fact> for Formula {
    fn from(fact: Fact) -> Self {
        Self::Fact(fact)
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Fact(fact) => Self::Fact(!fact),
            Self::All(parts) => Self::any(parts.into_iter().map(Not::not)),
            Self::Any(parts) => Self::all(parts.into_iter().map(Not::not)),
            Self::AtMost(most, parts) => Self::at_least(most as usize + 1, parts),
        }
    }
}
