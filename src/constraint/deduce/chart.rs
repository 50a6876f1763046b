//! What each literal and each row of a model means to a person. None of it changes while solving.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::Technique;
use crate::constraint::cnf::{Lit, NO_RULE};
use crate::constraint::model::Role;
use crate::constraint::propagators::{Form, Global};
use crate::constraint::{Constraint, EncodedModel, Fact, Formula};
use crate::protocol::Result;

/// What the chart and the deducer's tables take for each Boolean and for each row.
const BYTES_PER_VAR: usize = 160;
const BYTES_PER_ROW: usize = 16;

/// What a row says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    /// What some helpers mean.
    Definition,
    /// A variable has some value.
    SomeValue,
    /// A variable has no second value.
    OneValue,
    /// Some cell of a unit has a value.
    SomeCell,
    /// No second cell of a unit has a value.
    OneCell,
    AtLeast,
    AtMost,
    /// Two variables have the same value.
    Equal,
    NoBranch,
    NoEnd,
    Other,
}

impl Sense {
    /// Whether a person draws its consequences without a word, as they keep their pencil marks.
    pub fn is_silent(self) -> bool {
        matches!(self, Self::OneValue | Self::OneCell | Self::Equal)
    }
}

/// A constraint that is stated as rows.
pub(super) struct Piece<'s> {
    pub rule: usize,
    pub formula: &'s Formula,
    pub rows: Range<u32>,
    /// The propagator that says the same, if there is one.
    pub propagator: Option<&'s Global>,
    pub form: Form,
}

pub(super) struct Chart<'s> {
    pub encoded: &'s EncodedModel<'s>,
    /// By literal, what it says of a variable of the model.
    pub facts: Vec<Option<Fact>>,
    /// By literal, whether there are words for that.
    is_spoken: Vec<bool>,
    /// By literal, whether it draws a piece of a loop or a path.
    pub draws: Vec<bool>,
    /// By row.
    pub senses: Vec<Sense>,
    pub pieces: Vec<Piece<'s>>,
}

impl<'s> Chart<'s> {
    pub fn new(encoded: &'s EncodedModel<'s>) -> Result<Self> {
        let EncodedModel { model, encoding, .. } = encoded;
        let vars = encoding.cnf.vars();
        let rows = encoding.cnf.rows.len();
        model.budget.make_room(vars * BYTES_PER_VAR + rows * BYTES_PER_ROW)?;
        model.budget.spend(vars + rows)?;
        let lits = 2 * vars + 2;
        let mut this = Self {
            encoded,
            facts: vec![None; lits],
            is_spoken: vec![false; lits],
            draws: vec![false; lits],
            senses: vec![Sense::Other; rows],
            pieces: vec![],
        };
        for var in &model.vars {
            // Of two values, to deny one is to affirm the other.
            let values = || var.values().map(|value| var.is(value));
            for fact in values().map(|it| !it).chain(values()) {
                let lit = encoding.lit(fact).index();
                this.facts[lit] = Some(fact);
                this.is_spoken[lit] = encoded.is_of_unknown(fact) || encoded.spoken(fact).is_some();
            }
        }
        for row in
            (0..rows as u32).take_while(|&row| encoding.cnf.rows[row as usize].owner == NO_RULE)
        {
            let is_demand = this.lits(row).iter().all(|lit| lit.is_positive());
            this.senses[row as usize] = if is_demand { Sense::SomeValue } else { Sense::OneValue };
        }
        this.add_pieces();
        Ok(this)
    }

    fn add_pieces(&mut self) {
        let EncodedModel { model, encoding, .. } = self.encoded;
        let lines = model.unstated().filter(|it| it.propagator.form() == Form::Line);
        let lines: HashMap<Fact, &Global> = lines.filter_map(|it| Some((it.guard?, it))).collect();
        let mut spans = encoding.first_rows.windows(2).map(|it| it[0]..it[1]);
        for (number, rule) in model.rules.iter().enumerate() {
            for (at, (constraint, rows)) in rule.constraints.iter().zip(&mut spans).enumerate() {
                let Constraint::Holds(formula) = constraint else { continue };
                if matches!(rule.role, Role::Definition) {
                    self.senses[rows.start as usize..rows.end as usize].fill(Sense::Definition);
                    continue;
                }
                let propagator = match (rule.constraints.get(at + 1), formula) {
                    (Some(Constraint::Global(global)), _) if global.is_stated => Some(&**global),
                    (_, Formula::All(parts)) => match parts.last() {
                        Some(Formula::Fact(guard)) => lines.get(guard).copied(),
                        _ => None,
                    },
                    _ => None,
                };
                let form = propagator.map_or(Form::Other, |it| it.propagator.form());
                let piece = Piece { rule: number, formula, rows, propagator, form };
                if !rule.role.is_derived() {
                    self.make_sense_of(&piece);
                }
                self.pieces.push(piece);
            }
        }
    }

    fn make_sense_of(&mut self, piece: &Piece<'_>) {
        let Some(global) = piece.propagator else { return };
        let counted = match &piece.form {
            Form::Count(facts) => facts.clone(),
            Form::AllDifferent | Form::Line => global.propagator.facts(),
            _ => vec![],
        };
        // Of two values, it cannot be told whether a row is about one or the other.
        let is_plain_unit = counted
            .iter()
            .all(|&fact| self.encoded.size_of(fact) > 2 && self.spoken(self.lit(fact)).is_some());
        let counted: HashSet<Lit> = counted.into_iter().map(|fact| self.lit(fact)).collect();
        if piece.form == Form::Line {
            for lit in &counted {
                self.draws[lit.index()] = true;
            }
        }
        for row in piece.rows.clone() {
            let lits = self.lits(row);
            let denials = lits.iter().filter(|&&lit| counted.contains(&!lit)).count();
            self.senses[row as usize] = match piece.form {
                Form::AllDifferent if !is_plain_unit => Sense::Other,
                Form::AllDifferent if denials == 0 => Sense::SomeCell,
                Form::AllDifferent => Sense::OneCell,
                Form::Count(_) if denials == 0 => Sense::AtLeast,
                Form::Count(_) => Sense::AtMost,
                Form::Equal if lits.len() == 2 => Sense::Equal,
                Form::Line if denials == 1 => Sense::NoEnd,
                Form::Line if denials > 1 => Sense::NoBranch,
                _ => Sense::Other,
            };
        }
    }

    #[inline]
    pub fn lit(&self, fact: Fact) -> Lit {
        self.encoded.encoding.lit(fact)
    }

    #[inline]
    pub fn lits(&self, row: u32) -> &'s [Lit] {
        let cnf = &self.encoded.encoding.cnf;
        cnf.lits(cnf.rows[row as usize])
    }

    #[inline]
    pub fn sense(&self, row: u32) -> Sense {
        self.senses[row as usize]
    }

    /// What a literal says, if a step may state it.
    #[inline]
    pub fn spoken(&self, lit: Lit) -> Option<Fact> {
        if self.is_spoken[lit.index()] { self.facts[lit.index()] } else { None }
    }

    /// Whether there are words for each of a row's literals, whichever way it goes.
    pub fn is_all_spoken(&self, row: u32) -> bool {
        self.lits(row)
            .iter()
            .all(|&lit| self.is_spoken[lit.index()] && self.is_spoken[(!lit).index()])
    }

    #[inline]
    pub fn owner(&self, row: u32) -> u32 {
        self.encoded.encoding.cnf.rows[row as usize].owner
    }

    /// The rule that has a number, unless it goes without saying.
    pub fn quotable(&self, rule: u32) -> Option<usize> {
        let role = &self.encoded.model.rules.get(rule as usize)?.role;
        (!matches!(role, Role::Definition)).then_some(rule as usize)
    }

    pub fn is_derived(&self, rule: usize) -> bool {
        self.encoded.model.rules[rule].role.is_derived()
    }

    /// Whether a rule is about so few places that a person takes in all that it says at once.
    pub fn is_local(&self, rule: usize) -> bool {
        let has_test = self.encoded.note(rule).is_some_and(|note| note.test.is_some());
        has_test || self.encoded.clue_of(rule).is_some()
    }

    /// Whether a row's rule is about cells that are known not to lie in one line.
    pub fn is_of_block(&self, row: u32) -> bool {
        let note = self.quotable(self.owner(row)).and_then(|rule| self.encoded.note(rule));
        note.and_then(|it| it.unit.as_ref()).is_some_and(|unit| !unit.is_line)
    }

    /// The technique by which a row gives a literal, or is broken.
    pub fn technique(&self, row: u32, lit: Option<Lit>) -> Technique {
        match self.sense(row) {
            Sense::Definition | Sense::OneValue => Technique::SameAgain,
            Sense::SomeValue => Technique::NakedSingle,
            Sense::SomeCell => Technique::HiddenSingle { in_line: !self.is_of_block(row) },
            Sense::AtLeast => Technique::LastPlaces,
            Sense::AtMost => Technique::FullCount,
            Sense::NoBranch => Technique::NoBranch,
            Sense::NoEnd if lit.is_some_and(|lit| self.draws[(!lit).index()]) => Technique::DeadEnd,
            Sense::NoEnd => Technique::GoesOn,
            Sense::OneCell | Sense::Equal | Sense::Other => Technique::Direct,
        }
    }
}
