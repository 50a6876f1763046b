//! Checks a file's types before anything runs. A `let` is checked afresh for each sort of argument.

mod advice;
mod connectivity;
mod expressions;
mod faces;
mod moves;
mod shared;
mod sources;
mod words;

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use hashbrown::HashMap;

use super::syntax::{
    Declared, Effect, Expr, Face, Force, Form, Move, Program, Role, Rule, Span, Variable, Words,
};
use crate::board::{SpotKind, SpotKinds};
use crate::budget::Budget;
use crate::protocol::{Error, Result, Stop};
use crate::wording::quoted;

const MOST_ERRORS: usize = 40;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Type {
    /// It fits anywhere: an error was reported, or it is the item of an empty list.
    Any,
    Truth,
    Number,
    Spot(SpotKinds),
    Label,
    /// A variable as a whole, which can only be passed on or given an index.
    Layer(usize),
    Symbol(Rc<BTreeSet<usize>>),
    List(Rc<Type>),
}

impl Type {
    fn spot(kind: SpotKind) -> Self {
        Self::Spot(kind.into())
    }

    /// The kinds of spot that it may be.
    fn spots(&self) -> SpotKinds {
        if let Self::Spot(kinds) = self { *kinds } else { SpotKinds::default() }
    }

    fn list(self) -> Self {
        Self::List(Rc::new(self))
    }

    /// Whether the two are of one sort.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any, _) | (_, Self::Any) | (Self::Symbol(_), Self::Symbol(_)) => true,
            (Self::Spot(_), Self::Spot(_)) => true,
            (Self::List(a), Self::List(b)) => a.is_like(b),
            _ => self == other,
        }
    }

    /// Takes in the values of a type that is like it. Gives how many named values that copied.
    fn widen(&mut self, other: &Self) -> usize {
        match (&mut *self, other) {
            (Self::Any, _) => {
                *self = other.clone();
                0
            }
            (Self::Symbol(own), Self::Symbol(more)) if !more.is_subset(own) => {
                let shared = if Rc::strong_count(own) > 1 { own.len() } else { 0 };
                Rc::make_mut(own).extend(more.iter());
                shared + more.len()
            }
            (Self::Spot(own), Self::Spot(more)) => {
                *own = own.with(*more);
                0
            }
            (Self::List(own), Self::List(more)) => Rc::make_mut(own).widen(more),
            _ => 0,
        }
    }

    /// The type itself or, for a list, that of its items.
    fn item(&self) -> Self {
        if let Self::List(item) = self { (**item).clone() } else { self.clone() }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |of: &Self| match of {
            Self::Any => ["a value", "values"],
            Self::Truth => ["true or false", "truths"],
            Self::Number => ["a number", "numbers"],
            Self::Spot(kinds) if kinds.is_within(SpotKinds::of(SpotKind::MARGINS)) => {
                ["a margin", "margins"]
            }
            Self::Spot(kinds) => match kinds.kinds().collect::<Vec<_>>()[..] {
                [SpotKind::Cell] => ["a cell", "cells"],
                [SpotKind::Edge] => ["an edge", "edges"],
                [SpotKind::Side] => ["a side", "sides"],
                [SpotKind::Corner] => ["a corner", "corners"],
                [SpotKind::Region] => ["a region", "regions"],
                [SpotKind::Cell, SpotKind::Corner] => ["a cell or a corner", "cells or corners"],
                [SpotKind::Cell, SpotKind::Side] => ["a cell or a side", "cells or sides"],
                _ => ["a place of several kinds", "places of several kinds"],
            },
            Self::Layer(_) => ["a whole variable", "variables"],
            Self::Label => ["a label", "labels"],
            Self::Symbol(_) => ["a named value", "named values"],
            Self::List(_) => ["a list", "lists"],
        };
        if let Self::List(item) = self {
            let [_, plural] = names(item);
            return write!(out, "a list of {plural}");
        }
        let [singular, _] = names(self);
        out.write_str(singular)
    }
}

/// A type, and whether the value depends on a `find` or a `state`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Typed {
    of: Type,
    varies: bool,
}

/// The types of an item's indices and of its values.
#[derive(Clone)]
struct Signature {
    indices: Vec<Type>,
    values: Type,
}

struct Checker<'p> {
    program: &'p Program,
    /// By item, so far. That of a `let` says nothing.
    declared: Vec<Signature>,
    locals: Vec<Typed>,
    /// The `let`s being expanded, each with where it was used.
    calls: Vec<(usize, Span)>,
    known_calls: HashMap<(usize, Vec<Typed>), Typed>,
    /// Whether an `if` filter may read a `find` here.
    may_filter: bool,
    depth: usize,
    steps: usize,
    errors: Vec<Error>,
    budget: &'p Budget,
    /// Once the budget has run out, nothing more is looked at.
    stop: Option<Stop>,
}

/// Checks a file. If it is sound, also works out its layers' faces and what its rules rest on.
pub(super) fn check(program: &mut Program, budget: &Budget) -> Result<Vec<Error>> {
    let (faces, errors) = check_types(program, budget)?;
    program.faces = faces;
    if errors.is_empty() && program.has(Role::Find) {
        sources::work_out(program, budget)?;
        shared::work_out(program, budget)?;
    }
    Ok(errors)
}

fn check_types(program: &Program, budget: &Budget) -> Result<(Vec<Face>, Vec<Error>)> {
    let mut this = Checker {
        program,
        declared: vec![],
        locals: vec![],
        calls: vec![],
        known_calls: HashMap::new(),
        may_filter: false,
        depth: 0,
        steps: 0,
        errors: vec![],
        budget,
        stop: None,
    };
    this.declarations();
    this.lets();
    this.layers();
    for rule in &program.rules {
        this.rule(rule);
    }
    for action in program.moves.iter().chain(&program.setups) {
        this.action(action);
    }
    this.estimates();
    for display in program.displays.iter() {
        this.display(display);
    }
    this.whole();
    let faces = if this.errors.is_empty() { this.faces() } else { vec![] };
    if this.errors.is_empty() {
        this.advice(&faces);
    }
    match this.stop {
        Some(stop) => Err(stop),
        None => Ok((faces, this.errors)),
    }
}

impl Checker<'_> {
    /// Whether the budget allows another step, which may go through every name of the file.
    fn may_go_on(&mut self) -> bool {
        let names = self.program.symbols.len() + self.program.items.len();
        if self.stop.is_none() {
            self.stop = self.budget.spend(1 + names / 4).err();
        }
        self.stop.is_none()
    }

    fn fail(&mut self, span: Span, message: impl Into<String>, hint: &str) -> Typed {
        let program = self.program;
        // A fault in the prelude is that of the file's own call.
        if program.is_in_prelude(span)
            && let Some(&(item, at)) =
                self.calls.iter().rfind(|&&(_, at)| !program.is_in_prelude(at))
        {
            let Declared::Let(_, body) = &program.items[item].form else {
                unreachable!("it was called")
            };
            let name = program.items[item].name;
            let hint = format!("it is defined as {}", self.whole_text(name.to(body.span)));
            let message =
                format!("{} cannot take these arguments: {}", self.quote(at), message.into());
            return self.fail(at, message, &hint);
        }
        if self.errors.len() < MOST_ERRORS {
            let hint = if hint.is_empty() { self.outermost_use() } else { Some(hint.to_owned()) };
            self.errors.push(Error { hint, ..program.error(span, message) });
        }
        Typed { of: Type::Any, varies: false }
    }

    /// Where the `let` that is being expanded is used, unless it is being checked by itself.
    fn outermost_use(&self) -> Option<String> {
        let &(item, at) = self.calls.first()?;
        if at == self.program.items[item].name {
            return None;
        }
        let line = self.program.error(at, "").line.unwrap_or(0);
        Some(format!("that is so where line {line} uses `{}`", self.program.name(item)))
    }

    fn whole_text(&self, span: Span) -> String {
        format!("`{}`", itertools::join(self.program.text(span).split_whitespace(), " "))
    }

    fn quote(&self, span: Span) -> String {
        quoted(itertools::join(self.program.text(span).split_whitespace(), " "))
    }

    /// Checks a value that must be known before the search starts.
    fn fixed(&mut self, expr: &Expr, wanted: &Type) -> Type {
        let found = self.want(expr, wanted);
        if found.varies {
            self.fail(
                expr.span,
                "this must not depend on a `find` or a `state`",
                "use numbers, types and `given` values",
            );
        }
        found.of
    }

    /// Checks the types, the variables and the board's size, in the file's order.
    fn declarations(&mut self) {
        let items = &self.program.items;
        for (number, item) in items.iter().enumerate() {
            self.size_after(number);
            let signature = match &item.form {
                Declared::Type(values) => {
                    Signature { indices: vec![], values: self.fixed(values, &Type::Any).item() }
                }
                Declared::Variable(variable) => self.variable(number, variable),
                Declared::Let(..) => Signature { indices: vec![], values: Type::Any },
            };
            self.declared.push(signature);
        }
        self.size_after(items.len());
    }

    /// Checks the board's size, if the file declares it below so many items.
    fn size_after(&mut self, items: usize) {
        if let Some(size) = &self.program.size
            && size.after == items
        {
            for side in &size.sides {
                self.fixed(side, &Type::Number);
            }
        }
    }

    /// Checks each of the file's own `let`s, used or not, with arguments that may be anything.
    fn lets(&mut self) {
        for (number, item) in self.program.items.iter().enumerate() {
            if let Declared::Let(parameters, _) = &item.form
                && !self.program.is_in_prelude(item.name)
            {
                let arguments = vec![Typed { of: Type::Any, varies: false }; parameters.len()];
                self.expand(number, arguments, item.name);
            }
        }
    }

    fn rule(&mut self, rule: &Rule) {
        self.within(&rule.clauses, |this| {
            this.words(&rule.words);
            if rule.force == Force::Expect && !this.program.has(Role::State) {
                this.fixed(&rule.body, &Type::Truth);
            }
            this.want(&rule.body, &Type::Truth)
        });
    }

    fn variable(&mut self, number: usize, variable: &Variable) -> Signature {
        let indices: Vec<Type> =
            variable.indices.iter().map(|it| self.fixed(it, &Type::Any).item()).collect();
        let mut values = self.fixed(&variable.values, &Type::Any).item();
        let name = self.program.items[number].name;
        if variable.is_list {
            let is_data =
                variable.role == Role::Clue || variable.role == Role::Given && indices.is_empty();
            if !is_data || !values.is_like(&Type::Number) {
                self.fail(
                    name,
                    "only a `clue`, or a `given` with no index, can be a list, and only of numbers",
                    "",
                );
            }
            values = values.list();
        }
        if variable.role == Role::Clue && !matches!(indices[..], [Type::Spot(_) | Type::Any]) {
            let hint = "write `clue x[Cell]`, or use `Edge`, `Corner`, `Margin` or `Region`; for a setting, use `given`";
            self.fail(name, "a clue needs one index, which says where it may stand", hint);
        }
        if let Some(initial) = &variable.initial {
            // A default may read the start of a state that is declared above.
            let mut found = if variable.role == Role::Given && self.program.has(Role::State) {
                self.expr(initial).of
            } else {
                self.fixed(initial, &Type::Any)
            };
            for _ in &indices {
                found = found.item();
            }
            self.must_fit(initial.span, &found, &values, name);
        } else if variable.role == Role::State && !self.program.is_on_grid(number) {
            self.fail(
                name,
                format!("{} has no start", self.quote(name)),
                "add `= value`, or read it from a `grid`",
            );
        }
        Signature { indices, values }
    }

    /// Reports a value that can never be one of a variable's values, or one of its indices.
    fn must_fit(&mut self, span: Span, found: &Type, wanted: &Type, variable: Span) {
        let value = self.quote(span);
        let name = self.quote(variable);
        match (found, wanted) {
            // In a `let`, such a value may stand in a branch that is never taken.
            (Type::Symbol(found), Type::Symbol(wanted))
                if found.is_disjoint(wanted) && self.calls.is_empty() =>
            {
                let names = wanted.iter().take(12).map(|&it| quoted(&self.program.symbols[it]));
                let hint = format!("it takes {}", crate::wording::listed(names, "or"));
                self.fail(span, format!("{value} does not fit {name}"), &hint);
            }
            _ if !found.is_like(wanted)
                || matches!((found, wanted), (Type::Spot(a), Type::Spot(b)) if !a.meets(*b)) =>
            {
                let hint = if *wanted == Type::spot(SpotKind::Edge) {
                    "`edge(c, d)` is a cell's edge; `b in group(x, a)` says that two cells are joined"
                } else {
                    ""
                };
                self.fail(
                    span,
                    format!("{value} is {found}, but {name} takes {wanted} here"),
                    hint,
                );
            }
            _ => {}
        }
    }

    fn layers(&mut self) {
        let mut seen = BTreeSet::new();
        for layer in &self.program.layers {
            let span = layer.variable.span;
            let item = layer.variable.item().filter(|&it| self.program.variable(it).is_some());
            let Some(item) =
                item.filter(|&it| self.declared[it].indices == [Type::spot(SpotKind::Cell)])
            else {
                self.fail(
                    span,
                    "a grid shows a variable that has a value for each cell",
                    "declare it as in `find x[Cell]: 1..9`",
                );
                continue;
            };
            let values = self.declared[item].values.clone();
            if !seen.insert(item) {
                self.fail(
                    span,
                    format!("{} is on the grid twice", self.quote(span)),
                    "give it one legend",
                );
            } else if layer.has_letters && !values.is_like(&Type::Number) {
                self.fail(span, "only numbers can be written with letters", "");
            } else if layer.legend.is_empty()
                && !matches!(values, Type::Number | Type::Label | Type::Any)
            {
                self.fail(
                    span,
                    "only numbers and labels need no legend",
                    "say how to write a value, as in `grid paint: \"#\" shaded`",
                );
            }
            let mut symbols = BTreeSet::new();
            for (symbol, value) in &layer.legend {
                let found = self.fixed(value, &Type::Any);
                self.must_fit(value.span, &found, &values, span);
                if !symbols.insert(symbol) {
                    self.fail(value.span, format!("{} stands for two values", quoted(symbol)), "");
                }
            }
        }
    }

    fn words(&mut self, words: &Words) {
        for hole in words.pieces.iter().flat_map(|(_, hole)| hole) {
            self.expr(hole);
        }
    }

    fn action(&mut self, action: &Move) {
        self.within(&action.clauses, |this| {
            this.words(&action.words);
            if let Some(cost) = &action.cost {
                this.want(cost, &Type::Number);
            }
            for effect in &action.effects {
                this.within(&effect.clauses, |this| this.effect(effect));
            }
            Typed { of: Type::Any, varies: false }
        });
    }

    fn effect(&mut self, effect: &Effect) -> Typed {
        let target = self.expr(&effect.target);
        let value = self.expr(&effect.value);
        let variable = effect.target.item().and_then(|item| self.program.variable(item));
        let is_state = variable.is_some_and(|it| it.role == Role::State);
        let is_reported =
            target.of == Type::Any && matches!(effect.target.form, Form::Name(_) | Form::Index(..));
        if !is_state && !is_reported {
            return self.fail(effect.target.span, "a move can change only a `state`", "");
        }
        self.must_fit(effect.value.span, &value.of, &target.of, effect.target.span);
        value
    }

    /// A file finds or moves, and not both.
    fn whole(&mut self) {
        let program = self.program;
        let first = |role| {
            program
                .variables()
                .find(|(_, it)| it.role == role)
                .map(|(item, _)| program.items[item].name)
        };
        let goal = program.rules.iter().find(|it| it.force == Force::Goal).map(|it| it.words.span);
        let action = program.moves.first().map(|it| it.words.span);
        let (span, message, hint) = match (first(Role::Find), first(Role::State)) {
            (None, None) => (
                Span(0, 0),
                "the file has no `find` and no `state`",
                "declare what to find, as in `find x: 1..9`, or what changes, as in `state x: 0..9 = 0`",
            ),
            (Some(_), Some(state)) => (
                state,
                "a file has `find` or `state`, but not both",
                "for a value that is fixed, use `given`",
            ),
            (Some(_), None) => match goal.or(action).or(self.first_aid_to_moves()) {
                Some(span) => (
                    span,
                    "a goal or a move, and what goes with them, needs a `state`",
                    "in a file with `find`, use `rule`",
                ),
                None => return,
            },
            (None, Some(state)) if program.is_pencil => (
                state,
                "a file with `state` has no clues, looks or regions",
                "read its board with `given` and `grid`",
            ),
            (None, Some(state)) if action.is_none() => (
                state,
                "nothing changes this state",
                "add a move, as in `move \"add one\": x := x + 1`",
            ),
            (None, Some(state)) if goal.is_none() => {
                (state, "the file has no goal", "add one, as in `goal \"x is 9\": x = 9`")
            }
            (None, Some(_)) => return,
        };
        self.fail(span, message, hint);
    }
}
