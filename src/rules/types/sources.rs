//! Finds out which clues are loose, and what each rule's cases take from the puzzle.
//!
//! A layer is loose if rules read it only in cases of the form `for c in layer`, and only at `c`. To drop
//! one of its clues is then to drop some cases, and nothing more. Any other layer is structural.

use hashbrown::HashSet;
use itertools::Itertools;

use crate::board::SpotKind;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::rules::syntax::{
    Clause, Declared, Expr, Force, Form, Meaning, Operator, Program, Role, Rule, Sources, Word,
};

/// What a bound name is known to stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bound {
    /// The name that the rule's own clauses bind, by its number.
    Subject(usize),
    Layer(usize),
    Other,
}

/// Gathers the layers that some expressions read.
struct Walker<'p> {
    program: &'p Program,
    /// Each layer of data that is read, with the rule's name at which it is, if it is just one.
    reads: Vec<(usize, Option<usize>)>,
    /// The layers of which a value is read.
    values: Vec<usize>,
    reads_regions: bool,
    calls: HashSet<(usize, Vec<Bound>)>,
    budget: &'p Budget,
}

/// What a rule reads, and each of its names that goes through a layer's clues or through the regions.
struct Reading {
    reads: Vec<(usize, Option<usize>)>,
    values: Vec<usize>,
    reads_regions: bool,
    loops: Vec<(usize, Option<usize>)>,
}

pub(super) fn work_out(program: &mut Program, budget: &Budget) -> Result<()> {
    if !program.has_regions() && !program.variables().any(|(item, _)| is_data(program, item)) {
        return Ok(());
    }
    let walker = || Walker {
        program,
        reads: vec![],
        values: vec![],
        reads_regions: false,
        calls: HashSet::new(),
        budget,
    };
    let readings =
        program.rules.iter().map(|rule| walker().rule(rule)).collect::<Result<Vec<_>>>()?;
    let mut in_types = walker();
    for item in &program.items {
        match &item.form {
            Declared::Type(values) => in_types.expr(values, &mut vec![])?,
            Declared::Variable(it) => it
                .indices
                .iter()
                .chain([&it.values])
                .chain(&it.initial)
                .try_for_each(|it| in_types.expr(it, &mut vec![]))?,
            Declared::Let(..) => {}
        }
    }
    let mut is_loose: Vec<bool> =
        (0..program.items.len()).map(|item| program.is_clue(item)).collect();
    in_types.reads.iter().for_each(|read| is_loose[read.0] = false);
    loop {
        let before = is_loose.clone();
        for (_, reading) in
            program.rules.iter().zip(&readings).filter(|it| it.0.force == Force::Rule)
        {
            budget.spend(1 + reading.reads.len())?;
            let own = reading.loose(&before).map(|it| it.0);
            reading
                .reads
                .iter()
                .filter(|read| own.is_none() || read.1 != own)
                .for_each(|read| is_loose[read.0] = false);
        }
        // A clue cannot be dropped from under one that must stay.
        for (_, variable) in program.variables().filter(|it| !before[it.0]) {
            variable.on.iter().flat_map(Expr::item).for_each(|base| is_loose[base] = false);
        }
        if is_loose == before {
            break;
        }
    }
    program.read_by_types = in_types.reads.iter().map(|read| read.0).unique().collect();
    program.loose = is_loose.iter().positions(|&it| it).collect();
    for (rule, reading) in program.rules.iter_mut().zip(readings) {
        rule.sources = reading.sources(&is_loose);
    }
    Ok(())
}

pub(super) fn is_data(program: &Program, item: usize) -> bool {
    program.variable(item).is_some_and(|it| {
        it.role == Role::Clue || it.role == Role::Given && program.is_on_grid(item)
    })
}

impl Reading {
    /// The first name that goes through a loose layer, and that layer.
    fn loose(&self, is_loose: &[bool]) -> Option<(usize, usize)> {
        self.loops.iter().find_map(|&(name, layer)| Some((name, layer.filter(|&it| is_loose[it])?)))
    }

    fn sources(&self, is_loose: &[bool]) -> Sources {
        let structural = self.reads.iter().filter(|read| !is_loose[read.0]);
        let at_names = structural.clone().filter_map(|&(layer, name)| Some((name?, Some(layer))));
        let regions = self.loops.iter().copied().filter(|it| it.1.is_none());
        Sources {
            loose: self.loose(is_loose),
            structural: at_names.chain(regions).collect(),
            reads_layout: self.reads_regions || structural.count() > 0,
            layers: self.reads.iter().map(|read| read.0).unique().collect(),
            values: self.values.iter().copied().unique().collect(),
            loops: self.loops.iter().filter_map(|it| it.1).collect(),
            is_shared: false,
        }
    }
}

impl Walker<'_> {
    fn rule(mut self, rule: &Rule) -> Result<Reading> {
        let mut names = vec![];
        let mut loops = vec![];
        for clause in &rule.clauses {
            let Clause::For(_, list) = clause else {
                self.expr(clause.expr(), &mut names)?;
                continue;
            };
            let name = names.len();
            match (self.bound(list, &names), &list.form) {
                (Bound::Layer(layer), _) => {
                    self.read(layer, Bound::Subject(name));
                    loops.push((name, Some(layer)));
                }
                (_, Form::Name(Meaning::Word(Word::Label | Word::Spots(SpotKind::Region)))) => {
                    self.reads_regions = true;
                    loops.push((name, None));
                }
                _ => self.expr(list, &mut names)?,
            }
            names.push(Bound::Subject(name));
        }
        self.expr(&rule.body, &mut names)?;
        Ok(Reading {
            reads: self.reads,
            values: self.values,
            reads_regions: self.reads_regions,
            loops,
        })
    }

    fn bound(&self, expr: &Expr, names: &[Bound]) -> Bound {
        match expr.form {
            Form::Name(Meaning::Local(place)) => names[place],
            Form::Name(Meaning::Item(item)) if self.program.variable(item).is_some() => {
                Bound::Layer(item)
            }
            _ => Bound::Other,
        }
    }

    fn read(&mut self, layer: usize, at: Bound) {
        let read = (layer, if let Bound::Subject(name) = at { Some(name) } else { None });
        if is_data(self.program, layer) && !self.reads.contains(&read) {
            self.reads.push(read);
        }
    }

    fn expr(&mut self, expr: &Expr, names: &mut Vec<Bound>) -> Result<()> {
        self.budget.spend(1)?;
        let lookup = match &expr.form {
            Form::Index(layer, indices) if indices.len() == 1 => Some((&**layer, &indices[0])),
            Form::Chain(item, rest) if rest[0].0 == Operator::In => Some((&rest[0].1, &**item)),
            _ => None,
        };
        if let Some((layer, index)) = lookup
            && let Bound::Layer(layer) = self.bound(layer, names)
        {
            self.read(layer, self.bound(index, names));
            if matches!(expr.form, Form::Index(..)) {
                self.values.push(layer);
            }
            return self.expr(index, names);
        }
        match (&expr.form, self.bound(expr, names)) {
            (_, Bound::Layer(layer)) => self.read(layer, Bound::Other),
            (Form::Name(Meaning::Word(word)), _) => self.reads_regions |= word.needs_regions(),
            (Form::Name(Meaning::Item(item)), _) => self.call(*item, &[], names)?,
            (Form::Call(name, arguments), _) if name.item().is_some() => {
                name.item().into_iter().try_for_each(|item| self.call(item, arguments, names))?;
            }
            (Form::Each(body, clauses), _) => {
                let outer = names.len();
                for clause in clauses {
                    self.expr(clause.expr(), names)?;
                    names.extend(matches!(clause, Clause::For(..)).then_some(Bound::Other));
                }
                self.expr(body, names)?;
                names.truncate(outer);
            }
            _ => expr.parts().into_iter().try_for_each(|part| self.expr(part, names))?,
        }
        Ok(())
    }

    fn call(&mut self, item: usize, arguments: &[Expr], names: &mut Vec<Bound>) -> Result<()> {
        let mut parameters = vec![];
        for argument in arguments {
            parameters.push(self.bound(argument, names));
            if parameters.last() == Some(&Bound::Other) {
                self.expr(argument, names)?;
            }
        }
        match &self.program.items[item].form {
            Declared::Let(_, body) if self.calls.insert((item, parameters.clone())) => {
                self.expr(body, &mut parameters)
            }
            _ => Ok(()),
        }
    }
}
