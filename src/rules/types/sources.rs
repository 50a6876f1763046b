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

/// A layer of data that is read, with the rule's name at which it is, if it is just one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Read {
    layer: usize,
    name: Option<usize>,
}

/// Gathers the layers that some expressions read.
struct Walker<'p> {
    program: &'p Program,
    reads: Vec<Read>,
    /// The layers of which a value is read.
    values: Vec<usize>,
    reads_regions: bool,
    calls: HashSet<(usize, Vec<Bound>)>,
    budget: &'p Budget,
}

/// What a rule reads, and each of its names that goes through a layer's clues or through the regions.
struct Reading {
    reads: Vec<Read>,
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
            Declared::Variable(it) => {
                for expr in it.indices.iter().chain([&it.values]).chain(&it.initial) {
                    in_types.expr(expr, &mut vec![])?;
                }
            }
            Declared::Let(..) => {}
        }
    }
    let read_by_types = in_types.reads.iter().map(|read| read.layer).unique().collect_vec();
    let is_loose = loose_layers(program, &readings, &read_by_types, budget)?;
    program.read_by_types = read_by_types;
    program.loose = is_loose.iter().positions(|&it| it).collect();
    for (rule, reading) in program.rules.iter_mut().zip(readings) {
        rule.sources = reading.sources(&is_loose);
    }
    Ok(())
}

/// By item, whether it is loose. One layer that is not may make others so, hence the rounds.
fn loose_layers(
    program: &Program,
    readings: &[Reading],
    read_by_types: &[usize],
    budget: &Budget,
) -> Result<Vec<bool>> {
    let mut is_loose: Vec<bool> =
        (0..program.items.len()).map(|item| program.is_clue(item)).collect();
    for &layer in read_by_types {
        is_loose[layer] = false;
    }
    loop {
        let before = is_loose.clone();
        for (rule, reading) in program.rules.iter().zip(readings) {
            if rule.force != Force::Rule {
                continue;
            }
            budget.spend(1 + reading.reads.len())?;
            let own_name = reading.loose(&before).map(|(name, _)| name);
            for read in &reading.reads {
                if own_name.is_none() || read.name != own_name {
                    is_loose[read.layer] = false;
                }
            }
        }
        // A clue cannot be dropped from under one that must stay.
        for (item, _) in program.variables() {
            if !before[item]
                && let Some(base) = program.base_of(item)
            {
                is_loose[base] = false;
            }
        }
        if is_loose == before {
            return Ok(is_loose);
        }
    }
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
        let structural = self.reads.iter().filter(|read| !is_loose[read.layer]);
        let at_names = structural.clone().filter_map(|read| Some((read.name?, Some(read.layer))));
        let regions = self.loops.iter().copied().filter(|(_, layer)| layer.is_none());
        Sources {
            loose: self.loose(is_loose),
            structural: at_names.chain(regions).collect(),
            reads_layout: self.reads_regions || structural.count() > 0,
            layers: self.reads.iter().map(|read| read.layer).unique().collect(),
            values: self.values.iter().copied().unique().collect(),
            loops: self.loops.iter().filter_map(|&(_, layer)| layer).collect(),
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
        let name = if let Bound::Subject(name) = at { Some(name) } else { None };
        let read = Read { layer, name };
        if is_data(self.program, layer) && !self.reads.contains(&read) {
            self.reads.push(read);
        }
    }

    fn expr(&mut self, expr: &Expr, names: &mut Vec<Bound>) -> Result<()> {
        self.budget.spend(1)?;
        let lookup = match &expr.form {
            Form::Index(layer, indices) if indices.len() == 1 => Some((&**layer, &indices[0])),
            Form::Chain(item, rest) => match &rest[0] {
                (Operator::In, layer) => Some((layer, &**item)),
                _ => None,
            },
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
        if let Form::Call(name, arguments) = &expr.form
            && let Some(item) = name.item()
        {
            return self.call(item, arguments, names);
        }
        match (&expr.form, self.bound(expr, names)) {
            (_, Bound::Layer(layer)) => self.read(layer, Bound::Other),
            (Form::Name(Meaning::Word(word)), _) => self.reads_regions |= word.needs_regions(),
            (Form::Name(Meaning::Item(item)), _) => self.call(*item, &[], names)?,

            (Form::Each(body, clauses), _) => {
                let outer = names.len();
                for clause in clauses {
                    self.expr(clause.expr(), names)?;
                    if let Clause::For(..) = clause {
                        names.push(Bound::Other);
                    }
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
