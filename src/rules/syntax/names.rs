//! Looks up each name: the nearest `for` or parameter, then the file's own, then the built-in ones.

use hashbrown::HashMap;

use super::{Clause, DIRECTIONS, Declared, Expr, Form, Meaning, Program, Span, Word, Words, error};
use crate::protocol::Error;
use crate::wording::{nearest, quoted};

/// Each costs a search for the nearest name.
const MOST_ERRORS: usize = 20;

struct Resolver<'a> {
    source: &'a str,
    globals: HashMap<&'a str, Meaning>,
    /// Which items take arguments.
    is_function: Vec<bool>,
    locals: Vec<&'a str>,
    has_labels: bool,
    errors: Vec<Error>,
}

pub(super) fn resolve(program: &mut Program) -> Vec<Error> {
    let Program { source, items, rules, moves, layers, size, symbols, .. } = program;
    let is_function = items
        .iter()
        .map(|it| matches!(&it.form, Declared::Let(parameters, _) if !parameters.is_empty()))
        .collect();
    let mut this = Resolver {
        source,
        globals: HashMap::new(),
        is_function,
        locals: vec![],
        has_labels: false,
        errors: vec![],
    };
    for (number, item) in items.iter().enumerate() {
        let name = this.text(item.name);
        if this.globals.insert(name, Meaning::Item(number)).is_some() {
            this.fail(item.name, format!("{} is declared twice", quoted(name)), None);
        } else if matches!(item.form, Declared::Type(_)) && name.starts_with(char::is_lowercase) {
            this.fail(item.name, "a type's name starts with a capital".into(), None);
        }
    }
    symbols.extend(DIRECTIONS.map(|(name, _)| name.to_owned()));
    for item in items.iter() {
        types_of(&item.form).for_each(|union| this.declare_symbols(union, symbols));
    }
    for (number, (name, _)) in DIRECTIONS.iter().enumerate() {
        this.globals.entry(name).or_insert(Meaning::Symbol(number));
    }
    for (name, word) in Word::NAMED {
        this.globals.entry(name).or_insert(Meaning::Word(word));
    }

    for item in items {
        match &mut item.form {
            Declared::Type(values) => this.expr(values),
            Declared::Let(parameters, body) => {
                this.locals = parameters.iter().map(|&it| this.text(it)).collect();
                this.expr(body);
                this.locals.clear();
            }
            Declared::Variable(it) => it
                .indices
                .iter_mut()
                .chain([&mut it.values])
                .chain(&mut it.initial)
                .for_each(|it| this.expr(it)),
        }
    }
    size.iter_mut().flat_map(|it| &mut it.sides).for_each(|it| this.expr(it));
    for layer in layers {
        layer
            .legend
            .iter_mut()
            .map(|(_, value)| value)
            .chain([&mut layer.variable])
            .for_each(|it| this.expr(it));
    }
    for rule in rules {
        this.within(&mut rule.clauses, |this| {
            holes(&mut rule.words).chain([&mut rule.body]).for_each(|it| this.expr(it))
        });
    }
    for action in moves {
        this.within(&mut action.clauses, |this| {
            holes(&mut action.words).chain(&mut action.cost).for_each(|it| this.expr(it));
            for effect in &mut action.effects {
                this.within(&mut effect.clauses, |this| {
                    [&mut effect.target, &mut effect.value].into_iter().for_each(|it| this.expr(it))
                });
            }
        });
    }
    let Resolver { has_labels, errors, .. } = { this };
    program.has_labels = has_labels;
    program.ranks = ranks(program);
    errors
}

fn holes(words: &mut Words) -> impl Iterator<Item = &mut Expr> {
    words.pieces.iter_mut().flat_map(|(_, hole)| hole)
}

fn types_of(form: &Declared) -> impl Iterator<Item = &Expr> {
    let (indices, values): (&[Expr], _) = match form {
        Declared::Type(values) => (&[], Some(values)),
        Declared::Variable(variable) => (&variable.indices, Some(&variable.values)),
        Declared::Let(..) => (&[], None),
    };
    indices.iter().chain(values)
}

fn parts(union: &Expr) -> &[Expr] {
    if let Form::Union(parts) = &union.form { parts } else { &[] }
}

impl<'a> Resolver<'a> {
    fn text(&self, span: Span) -> &'a str {
        &self.source[span.0..span.1]
    }

    fn fail(&mut self, span: Span, message: String, hint: Option<String>) {
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(Error { hint, ..error(self.source, span, message) });
        }
    }

    /// A lower-case name in a type is a value, unless it is an item. One that stands alone, as in
    /// `find x: int`, is more likely a slip.
    fn declare_symbols(&mut self, union: &Expr, symbols: &mut Vec<String>) {
        for part in parts(union).iter().filter(|part| matches!(part.form, Form::Name(_))) {
            let name = self.text(part.span);
            if name.starts_with(char::is_uppercase) || self.globals.contains_key(name) {
                continue;
            } else if parts(union).len() == 1 {
                let hint = "a type is a name with a capital, such as `Bool`; a range, such as `1..9`; or values, such as `on | off`";
                self.fail(part.span, format!("{} is not a type", quoted(name)), Some(hint.into()));
            }
            let number = DIRECTIONS.iter().position(|it| it.0 == name).unwrap_or(symbols.len());
            symbols.extend((number == symbols.len()).then(|| name.to_owned()));
            self.globals.insert(name, Meaning::Symbol(number));
        }
    }

    fn within(&mut self, clauses: &mut [Clause], inside: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        for clause in clauses {
            match clause {
                Clause::If(condition) => self.expr(condition),
                Clause::For(name, list) => {
                    self.expr(list);
                    self.locals.push(self.text(*name));
                }
            }
        }
        inside(self);
        self.locals.truncate(outer);
    }

    fn meaning(&mut self, span: Span) -> Meaning {
        let name = self.text(span);
        let local = self.locals.iter().rposition(|&it| it == name).map(Meaning::Local);
        local.or(self.globals.get(name).copied()).unwrap_or_else(|| {
            if self.errors.len() < MOST_ERRORS {
                let known = self.locals.iter().copied().chain(itertools::sorted(self.globals.keys().copied()));
                let hint = match nearest(name, known).filter(|(_, likeness)| *likeness >= 0.5) {
                    Some((near, _)) => format!("did you mean {}?", quoted(near)),
                    None => "declare it with `given`, `find`, `state` or `let`, list it in a `type`, or bind it with `for`".into(),
                };
                self.fail(span, format!("{} is not declared", quoted(name)), Some(hint));
            }
            Meaning::Unknown
        })
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.form {
            Form::Number(_) | Form::Truth(_) => {}
            Form::Name(meaning) => {
                *meaning = self.meaning(expr.span);
                self.has_labels |= *meaning == Meaning::Word(Word::Label);
            }
            Form::Call(name, arguments) => {
                // A value that is called `row` does not hide `row(c)`, as it cannot be called.
                let is_own = matches!(self.globals.get(self.text(name.span)), Some(&Meaning::Item(it)) if self.is_function[it]);
                match Word::NAMED.iter().find(|it| it.0 == self.text(name.span)).filter(|_| !is_own)
                {
                    Some(&(_, word)) => name.form = Form::Name(Meaning::Word(word)),
                    None => self.expr(name),
                }
                arguments.iter_mut().for_each(|it| self.expr(it));
            }
            Form::Index(name, indices) => {
                indices.iter_mut().chain([&mut **name]).for_each(|it| self.expr(it))
            }
            Form::List(parts) | Form::Union(parts) => parts.iter_mut().for_each(|it| self.expr(it)),
            Form::Each(body, clauses) => self.within(clauses, |this| this.expr(body)),
            Form::Not(inner) | Form::Minus(inner) => self.expr(inner),
            Form::Chain(first, rest) => {
                rest.iter_mut().map(|(_, it)| it).chain([&mut **first]).for_each(|it| self.expr(it))
            }
            Form::If(parts) => parts.iter_mut().for_each(|it| self.expr(it)),
        }
    }
}

/// Sorts the symbols so that each type lists its own in rising order.
fn ranks(program: &Program) -> Option<Vec<i64>> {
    let (count, mut ends) = (program.symbols.len(), vec![None; program.items.len()]);
    let mut later = vec![vec![]; count];
    for (number, item) in program.items.iter().enumerate() {
        for union in types_of(&item.form) {
            let ends_of = |part: &Expr| match part.form {
                Form::Name(Meaning::Symbol(symbol)) => Some((symbol, symbol)),
                Form::Name(Meaning::Item(other)) => ends[other],
                _ => None,
            };
            let spans: Vec<(usize, usize)> = parts(union).iter().filter_map(ends_of).collect();
            spans.windows(2).for_each(|pair| later[pair[0].1].push(pair[1].0));
            ends[number] = spans.first().zip(spans.last()).map(|(first, last)| (first.0, last.1));
        }
    }
    let mut waits = vec![0; count];
    later.iter().flatten().for_each(|&symbol| waits[symbol] += 1);
    let mut ready: std::collections::BTreeSet<usize> =
        (0..count).filter(|&it| waits[it] == 0).collect();
    let (mut ranks, mut placed) = (vec![0; count], 0);
    while let Some(symbol) = ready.pop_first() {
        (ranks[symbol], placed) = (placed as i64, placed + 1);
        for &next in &later[symbol] {
            waits[next] -= 1;
            ready.extend((waits[next] == 0).then_some(next));
        }
    }
    (placed == count).then_some(ranks)
}
