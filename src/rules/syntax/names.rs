//! Looks up each name: the nearest `for` or parameter, then the file's own, then those of the file that it
//! extends, then the prelude's and the built-in ones.

use std::ops::Range;

use hashbrown::HashMap;
use itertools::Itertools;

use super::{
    Clause, DIRECTIONS, Declared, Expr, Form, Item, Meaning, Move, Operator, Origins, Program,
    Role, Span, Variable, Word, Words, declarations, error, prelude,
};
use crate::board::SpotKind;
use crate::ordered::IndexSet;
use crate::protocol::Error;
use crate::wording::{nearest, quoted};

/// Each costs a search for the nearest name.
const MOST_ERRORS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Value,
    Call,
}

struct Resolver<'a> {
    source: &'a str,
    origins: Origins,
    globals: HashMap<&'a str, Meaning>,
    /// What the declarations of the file that is extended can see.
    inherited: HashMap<&'a str, Meaning>,
    /// Which items take arguments.
    is_function: Vec<bool>,
    locals: Vec<&'a str>,
    /// The prelude's entries that are used, by their numbers. Their items follow the file's own.
    borrowed: IndexSet<usize>,
    own_items: usize,
    words: Vec<Word>,
    errors: Vec<Error>,
}

pub(super) fn resolve(program: &mut Program) -> Vec<Error> {
    let Program {
        text: source,
        origins,
        items,
        rules,
        moves,
        setups,
        estimates,
        displays,
        layers,
        size,
        symbols,
        outlines,
        advice,
        ..
    } = program;
    let is_function = items
        .iter()
        .map(|it| matches!(&it.form, Declared::Let(parameters, _) if !parameters.is_empty()))
        .collect();
    let mut this = Resolver {
        source,
        origins: *origins,
        globals: HashMap::new(),
        inherited: HashMap::new(),
        is_function,
        locals: vec![],
        borrowed: IndexSet::default(),
        own_items: items.len(),
        words: vec![],
        errors: vec![],
    };
    symbols.extend(DIRECTIONS.map(|(name, _)| name.to_owned()));
    let inherited = items.iter().take_while(|item| origins.is_inherited(item.name)).count();
    if origins.base_name != Span::default() {
        this.declare(items, 0..inherited, symbols);
        let declared = this.globals.clone();
        this.declare_built_in();
        this.inherited = std::mem::replace(&mut this.globals, declared);
    }
    this.declare(items, inherited..items.len(), symbols);
    this.declare_built_in();
    for item in items.iter_mut() {
        this.item(item);
    }
    this.each(outlines.iter_mut().map(|it| &mut it.areas));
    this.each(advice.exprs());
    if let Some(size) = size {
        this.each(&mut size.sides);
    }
    for layer in layers {
        this.each(layer.legend.iter_mut().map(|(_, value)| value));
        this.expr(&mut layer.variable);
    }
    for rule in rules {
        this.within(&mut rule.clauses, |this| {
            this.each(holes(&mut rule.words));
            this.expr(&mut rule.body);
        });
    }
    this.each(estimates.iter_mut().map(|it| &mut it.body));
    for display in displays {
        this.each(&mut display.subjects);
        this.each(&mut display.with);
    }
    for action in moves.iter_mut().chain(setups) {
        this.action(action);
    }
    this.borrow_prelude(origins.prelude_start, items);
    let Resolver { words, errors, .. } = { this };
    program.has_labels = words.contains(&Word::Label);
    program.words = words;
    program.is_pencil = is_pencil(program);
    program.ranks = ranks(program);
    errors
}

/// Whether a file has anything that a plain grid of cells cannot show.
fn is_pencil(program: &Program) -> bool {
    let beyond_cells =
        SpotKind::ALL[1..].iter().map(|&kind| Word::Spots(kind)).chain([Word::Margin]);
    let is_beyond_cells = |it: &Variable| {
        !it.is_helper
            && it.indices.iter().any(|index| beyond_cells.clone().any(|word| index.mentions(word)))
    };
    let has_face = |it: &Variable| it.role == Role::Clue || it.styling.is_some();
    program.has_regions()
        || !program.outlines.is_empty()
        || program
            .variables()
            .any(|(_, it)| has_face(it) || it.role == Role::Find && is_beyond_cells(it))
}

/// `find x: Division` is short for a truth on each edge, which says whether it is a border.
fn spell_out_division(variable: &mut Variable) {
    if variable.indices.is_empty()
        && variable.role == Role::Find
        && variable.values.mentions(Word::Division)
    {
        let span = variable.values.span;
        let just = |word| {
            Expr::new(span, Form::Union(vec![Expr::new(span, Form::Name(Meaning::Word(word)))]))
        };
        variable.indices = vec![just(Word::Spots(SpotKind::Edge))];
        variable.values = just(Word::Bool);
        variable.is_division = true;
    }
}

/// Makes `runs(x) = lengths` one call, whose last argument is the lengths.
fn join_runs(expr: &mut Expr) {
    // A call that has its lengths already is a truth like any other.
    let is_runs = |it: &Expr| match &it.form {
        Form::Call(name, arguments) => match name.form {
            Form::Name(Meaning::Word(Word::Runs)) => arguments.len() == 1,
            Form::Name(Meaning::Word(Word::RunsAround)) => arguments.len() == 2,
            _ => false,
        },
        _ => false,
    };
    let Form::Chain(first, rest) = &mut expr.form else { return };
    let [(operator @ (Operator::Equal | Operator::Unequal), second)] = &mut rest[..] else {
        return;
    };
    let is_denied = *operator == Operator::Unequal;
    let (call, lengths) = match (is_runs(first), is_runs(second)) {
        (true, false) => (&mut **first, second),
        (false, true) => (second, &mut **first),
        _ => return,
    };
    let take =
        |it: &mut Expr| Expr::new(it.span, std::mem::replace(&mut it.form, Form::Truth(false)));
    let mut call = take(call);
    if let Form::Call(_, arguments) = &mut call.form {
        arguments.push(take(lengths));
    }
    expr.form = if is_denied { Form::Not(Box::new(call)) } else { call.form };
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
        span.of(self.source)
    }

    fn fail(&mut self, span: Span, message: String, hint: Option<String>) {
        if self.errors.len() < MOST_ERRORS {
            self.errors
                .push(Error { hint, ..error(self.source, self.origins.blame(span), message) });
        }
    }

    /// What a name means where it stands, unless that is bound or is the prelude's.
    fn global(&self, span: Span) -> Option<Meaning> {
        let names = if self.origins.is_inherited(span) { &self.inherited } else { &self.globals };
        names.get(self.text(span)).copied()
    }

    /// Declares the items of one file, and the values of their types.
    fn declare(&mut self, items: &[Item], own: Range<usize>, symbols: &mut Vec<String>) {
        for number in own.clone() {
            let Item { name: span, form } = &items[number];
            let name = self.text(*span);
            let message = match self.globals.insert(name, Meaning::Item(number)) {
                Some(Meaning::Item(other)) if own.contains(&other) => {
                    format!("{} is declared twice", quoted(name))
                }
                Some(Meaning::Item(other)) if !matches!(items[other].form, Declared::Let(..)) => {
                    format!("the file that this extends declares {} already", quoted(name))
                }
                _ if matches!(form, Declared::Type(_)) && name.starts_with(char::is_lowercase) => {
                    "a type's name starts with a capital".into()
                }
                _ => continue,
            };
            self.fail(*span, message, None);
        }
        for item in &items[own] {
            for union in types_of(&item.form) {
                self.declare_symbols(union, symbols);
            }
        }
    }

    /// A lower-case name in a type is a value, unless it is an item. One that stands alone, as in
    /// `find x: int`, is more likely a slip.
    fn declare_symbols(&mut self, union: &Expr, symbols: &mut Vec<String>) {
        for part in parts(union).iter().filter(|part| matches!(part.form, Form::Name(_))) {
            let name = self.text(part.span);
            if name.starts_with(char::is_uppercase) || self.globals.contains_key(name) {
                continue;
            }
            if parts(union).len() == 1 {
                let hint = "a type is a name with a capital, such as `Bool`; a range, such as `1..9`; or values, such as `on | off`";
                self.fail(part.span, format!("{} is not a type", quoted(name)), Some(hint.into()));
            }
            let direction = DIRECTIONS.iter().position(|&(own, _)| own == name);
            let number = direction.unwrap_or(symbols.len());
            if direction.is_none() {
                symbols.push(name.to_owned());
            }
            self.globals.insert(name, Meaning::Symbol(number));
        }
    }

    /// Parses what is used of the prelude, which starts at `offset`, and which sees none of the file's names.
    fn borrow_prelude(&mut self, offset: usize, items: &mut Vec<Item>) {
        if self.borrowed.is_empty() {
            return;
        }
        self.globals.clear();
        self.declare_built_in();
        while let Some(&entry) = self.borrowed.get_index(items.len() - self.own_items) {
            let Span(start, end) = prelude::entries()[entry].span;
            let mut holder = Program::default();
            declarations::read(self.source, Span(offset + start, offset + end), &mut holder)
                .expect("the prelude is sound");
            for item in &mut holder.items {
                self.item(item);
            }
            items.append(&mut holder.items);
        }
    }

    fn declare_built_in(&mut self) {
        for (number, (name, _)) in DIRECTIONS.iter().enumerate() {
            self.globals.entry(name).or_insert(Meaning::Symbol(number));
        }
        for (name, word) in Word::NAMED {
            self.globals.entry(name).or_insert(Meaning::Word(word));
        }
    }

    fn item(&mut self, item: &mut Item) {
        match &mut item.form {
            Declared::Type(values) => self.expr(values),
            Declared::Let(parameters, body) => {
                self.locals = parameters.iter().map(|&it| self.text(it)).collect();
                self.expr(body);
                self.locals.clear();
            }
            Declared::Variable(variable) => {
                self.each(&mut variable.indices);
                self.expr(&mut variable.values);
                self.each(&mut variable.initial);
                self.each(&mut variable.on);
                if let Some(styling) = &mut variable.styling {
                    self.each(styling.legend.iter_mut().map(|(_, value)| value));
                }
                spell_out_division(variable);
            }
        }
    }

    fn action(&mut self, action: &mut Move) {
        self.within(&mut action.clauses, |this| {
            this.each(holes(&mut action.words));
            this.each(&mut action.cost);
            for effect in &mut action.effects {
                this.within(&mut effect.clauses, |this| {
                    this.expr(&mut effect.target);
                    this.expr(&mut effect.value);
                });
            }
        });
    }

    /// The prelude's item of a name. For a call, it must take arguments.
    fn borrow(&mut self, name: &str, used_as: Use) -> Option<Meaning> {
        let mut entries = prelude::entries().iter();
        let entry = entries
            .position(|it| it.name == name && (it.takes_arguments || used_as == Use::Value))?;
        Some(Meaning::Item(self.own_items + self.borrowed.insert_full(entry).0))
    }

    fn note(&mut self, meaning: Meaning) -> Meaning {
        if let Meaning::Word(word) = meaning
            && !self.words.contains(&word)
        {
            self.words.push(word);
        }
        meaning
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
        let found = local.or(self.global(span)).or_else(|| self.borrow(name, Use::Value));
        if found.is_none() && self.errors.len() < MOST_ERRORS {
            let hint = self.hint_for_unknown(name);
            self.fail(span, format!("{} is not declared", quoted(name)), Some(hint));
        }
        found.unwrap_or(Meaning::Unknown)
    }

    fn hint_for_unknown(&self, name: &str) -> String {
        let globals = itertools::sorted(self.globals.keys().copied());
        let of_prelude = prelude::entries().iter().map(|it| it.name);
        let known = self.locals.iter().copied().chain(globals).chain(of_prelude);
        if let Some((near, likeness)) = nearest(name, known)
            && likeness >= 0.5
        {
            format!("did you mean {}?", quoted(near))
        } else if name.starts_with(char::is_uppercase) {
            "a name with a capital is a `type`'s; write its values in lower case".into()
        } else {
            "declare it with `given`, `find`, `state` or `let`, list it in a `type`, or bind it with `for`".into()
        }
    }

    fn each<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        for expr in exprs {
            self.expr(expr);
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.form {
            Form::Number(_) | Form::Truth(_) => {}
            Form::Name(meaning) => {
                let found = self.meaning(expr.span);
                *meaning = self.note(found);
            }
            Form::Call(name, arguments) => {
                // A value that is called `row` does not hide `row(c)`, as it cannot be called.
                let is_own = matches!(self.global(name.span), Some(Meaning::Item(it)) if self.is_function[it]);
                let text = self.text(name.span);
                let word = Word::NAMED
                    .iter()
                    .find(|&&(own, _)| own == text)
                    .map(|&(_, word)| Meaning::Word(word));
                let built_in =
                    if is_own { None } else { word.or_else(|| self.borrow(text, Use::Call)) };
                match built_in {
                    Some(meaning) => name.form = Form::Name(self.note(meaning)),
                    None => self.expr(name),
                }
                self.each(arguments);
            }
            Form::Index(name, indices) => {
                self.each(indices);
                self.expr(name);
            }
            Form::List(parts) | Form::Union(parts) => self.each(parts),
            Form::Each(body, clauses) => self.within(clauses, |this| this.expr(body)),
            Form::Not(inner) | Form::Minus(inner) => self.expr(inner),
            Form::Chain(first, rest) => {
                self.each(rest.iter_mut().map(|(_, operand)| operand));
                self.expr(first);
                join_runs(expr);
            }
            Form::If(parts) => self.each(parts.iter_mut()),
        }
    }
}

/// Sorts the symbols so that each type lists its own in rising order.
fn ranks(program: &Program) -> Option<Vec<i64>> {
    let count = program.symbols.len();
    let mut ends = vec![None; program.items.len()];
    let mut later = vec![vec![]; count];
    for (number, item) in program.items.iter().enumerate() {
        for union in types_of(&item.form) {
            let ends_of = |part: &Expr| match part.form {
                Form::Name(Meaning::Symbol(symbol)) => Some((symbol, symbol)),
                Form::Name(Meaning::Item(other)) => ends[other],
                _ => None,
            };
            let spans: Vec<(usize, usize)> = parts(union).iter().filter_map(ends_of).collect();
            for (&(_, last), &(next, _)) in spans.iter().tuple_windows() {
                later[last].push(next);
            }
            ends[number] =
                spans.first().zip(spans.last()).map(|(&(first, _), &(_, last))| (first, last));
        }
    }
    let mut waits = vec![0; count];
    for &symbol in later.iter().flatten() {
        waits[symbol] += 1;
    }
    let mut ready: std::collections::BTreeSet<usize> =
        (0..count).filter(|&it| waits[it] == 0).collect();
    let mut ranks = vec![0; count];
    let mut placed = 0;
    while let Some(symbol) = ready.pop_first() {
        ranks[symbol] = placed as i64;
        placed += 1;
        for &next in &later[symbol] {
            waits[next] -= 1;
            if waits[next] == 0 {
                ready.insert(next);
            }
        }
    }
    (placed == count).then_some(ranks)
}
