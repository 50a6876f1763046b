//! Expressions that read no unknown and make no list, in a form that is quick to work out.
//!
//! Filters and indices are mostly of this sort, and they run far more often than anything else.

use super::{Declared, Expr, Form, Geometry, Meaning, Operator, Program, Role, Word};

/// The most nodes of one, with its `let`s written out.
const MOST_NODES: usize = 96;

#[derive(Clone)]
pub(in crate::rules) enum Plain {
    /// A number or a truth.
    Number(i64),
    Symbol(i64),
    Local(usize),
    /// A `let` that has no parameters, and whose body is not plain.
    Constant(usize),
    /// A `given` that has no index.
    Setting(usize),
    /// A `given` or a clue, at an index.
    Given(usize, Box<Plain>),
    Clue(usize, Box<Plain>),
    /// Whether a mark is at a spot.
    Mark(usize, Box<Plain>),
    Width,
    Height,
    /// A word about the board that gives one number or one spot. It may have a second argument.
    Geometry(Geometry, Box<(Plain, Option<Plain>)>),
    In(Box<Plain>, Among),
    Not(Box<Plain>),
    Abs(Box<Plain>),
    And(Box<[Plain; 2]>),
    Or(Box<[Plain; 2]>),
    Equal(Box<[Plain; 2]>),
    Less(Box<[Plain; 2]>),
    Arithmetic(Operator, Box<[Plain; 2]>),
    If(Box<[Plain; 3]>),
}

/// What something may be `in`.
#[derive(Clone, Copy)]
pub(in crate::rules) enum Among {
    Spots(Word),
    Clues(usize),
    Type(usize),
    Local(usize),
}

impl Expr {
    #[inline]
    pub fn plain(&self, program: &Program) -> Option<&Plain> {
        let lower = || Lowering { program, nodes: 0 }.lower(self, None).map(Box::new);
        self.plain.get_or_init(lower).as_deref()
    }
}

/// Inside a `let`, the expressions that its parameters stand for, and the scope that those are in.
struct Scope<'a> {
    arguments: &'a [Expr],
    outer: Option<&'a Scope<'a>>,
}

struct Lowering<'p> {
    program: &'p Program,
    nodes: usize,
}

/// The expression that one stands for, past any parameters, with its scope.
fn resolved<'a>(expr: &'a Expr, scope: Option<&'a Scope<'a>>) -> (&'a Expr, Option<&'a Scope<'a>>) {
    match (&expr.form, scope) {
        (Form::Name(Meaning::Local(place)), Some(it)) => resolved(&it.arguments[*place], it.outer),
        _ => (expr, scope),
    }
}

impl Lowering<'_> {
    fn lower(&mut self, expr: &Expr, scope: Option<&Scope<'_>>) -> Option<Plain> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return None;
        }
        let (expr, scope) = resolved(expr, scope);
        Some(match &expr.form {
            Form::Number(number) => Plain::Number(*number),
            Form::Truth(truth) => Plain::Number((*truth).into()),
            Form::Name(Meaning::Symbol(symbol)) => Plain::Symbol(*symbol as i64),
            Form::Name(Meaning::Local(place)) => Plain::Local(*place),
            Form::Name(meaning) => self.call(*meaning, &[], scope)?,
            Form::Index(name, arguments) | Form::Call(name, arguments) => {
                let Form::Name(meaning) = resolved(name, scope).0.form else { return None };
                self.call(meaning, arguments, scope)?
            }
            Form::Not(inner) => Plain::Not(Box::new(self.lower(inner, scope)?)),
            Form::Minus(inner) => Plain::Arithmetic(
                Operator::Subtract,
                Box::new([Plain::Number(0), self.lower(inner, scope)?]),
            ),
            Form::If(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|it| self.lower(it, scope));
                Plain::If(Box::new([condition?, yes?, no?]))
            }
            Form::Chain(first, rest) => {
                let mut left = self.lower(first, scope)?;
                if rest[0].0 == Operator::Implies {
                    left = Plain::Not(Box::new(left));
                }
                for (operator, right) in rest {
                    left = self.apply(*operator, left, right, scope)?;
                }
                left
            }
            Form::List(_) | Form::Each(..) | Form::Union(_) => return None,
        })
    }

    fn apply(
        &mut self,
        operator: Operator,
        left: Plain,
        right: &Expr,
        scope: Option<&Scope<'_>>,
    ) -> Option<Plain> {
        use Operator::*;
        if operator == In {
            return Some(Plain::In(Box::new(left), self.among(right, scope)?));
        }
        let mut sides = Box::new([left, self.lower(right, scope)?]);
        if matches!(operator, Greater | AtMost) {
            sides.reverse();
        }
        Some(match operator {
            And => Plain::And(sides),
            Or | Implies => Plain::Or(sides),
            Equal => Plain::Equal(sides),
            Unequal => Plain::Not(Box::new(Plain::Equal(sides))),
            Less | Greater => Plain::Less(sides),
            AtMost | AtLeast => Plain::Not(Box::new(Plain::Less(sides))),
            Add | Subtract | Multiply | Divide | Remainder => Plain::Arithmetic(operator, sides),
            In | Range => return None,
        })
    }

    fn among(&self, list: &Expr, scope: Option<&Scope<'_>>) -> Option<Among> {
        match resolved(list, scope).0.form {
            Form::Name(Meaning::Word(word @ (Word::Spots(_) | Word::Margin))) => {
                Some(Among::Spots(word))
            }
            Form::Name(Meaning::Local(place)) => Some(Among::Local(place)),
            Form::Name(Meaning::Item(item)) if self.program.is_clue(item) => {
                Some(Among::Clues(item))
            }
            Form::Name(Meaning::Item(item)) => {
                matches!(self.program.items[item].form, Declared::Type(_))
                    .then_some(Among::Type(item))
            }
            _ => None,
        }
    }

    fn call(
        &mut self,
        name: Meaning,
        arguments: &[Expr],
        scope: Option<&Scope<'_>>,
    ) -> Option<Plain> {
        Some(match (name, arguments) {
            (Meaning::Item(item), _) => self.item(item, arguments, scope)?,
            (Meaning::Word(Word::Width), _) => Plain::Width,
            (Meaning::Word(Word::Height), _) => Plain::Height,
            (Meaning::Word(Word::Abs), [number]) => {
                Plain::Abs(Box::new(self.lower(number, scope)?))
            }
            (Meaning::Word(Word::Geometry(word)), [first, rest @ ..]) if word.gives_one() => {
                let second = match rest {
                    [] => None,
                    [second, ..] => Some(self.lower(second, scope)?),
                };
                Plain::Geometry(word, Box::new((self.lower(first, scope)?, second)))
            }
            _ => return None,
        })
    }

    fn item(
        &mut self,
        item: usize,
        arguments: &[Expr],
        scope: Option<&Scope<'_>>,
    ) -> Option<Plain> {
        let variable = match &self.program.items[item].form {
            Declared::Let(_, body) => {
                let body = self.lower(body, Some(&Scope { arguments, outer: scope }));
                return body.or(arguments.is_empty().then_some(Plain::Constant(item)));
            }
            Declared::Variable(variable) if !variable.is_list => variable,
            _ => return None,
        };
        let mut index = |index| self.lower(index, scope).map(Box::new);
        Some(match (variable.role, arguments) {
            (Role::Given, []) if variable.indices.is_empty() => Plain::Setting(item),
            (Role::Given, [at]) => Plain::Given(item, index(at)?),
            (Role::Clue, [at]) if variable.is_mark => Plain::Mark(item, index(at)?),
            (Role::Clue, [at]) => Plain::Clue(item, index(at)?),
            _ => return None,
        })
    }
}
