//! A rule file as a tree.

mod advice;
mod base;
mod declarations;
mod displays;
mod expressions;
mod faces;
mod links;
mod names;
mod plain;
mod prelude;
mod tokens;
#[cfg(feature = "cli")]
pub(crate) mod vocabulary;
mod words;

use std::sync::OnceLock;

use crate::protocol::{Error, Result, Source};
use crate::text::Text;
pub(super) use advice::{Advice, LONGEST_SIDE, Tip};
pub(super) use base::bases;
pub(super) use displays::{Display, StateLook};
pub(super) use faces::{Face, Look, Outlines, Sources, Styling};
pub(crate) use links::declares_link;
pub(super) use links::{Code, Content, Legend, Link, PART_LABELS, Section};
pub(super) use plain::{Among, Plain};
pub(super) use words::{BUILT_IN_HEURISTICS, Connectivity, Geometry, Word};

const MAX_BYTES: usize = 1 << 20;
const MAX_ERRORS: usize = 10;

/// Bytes of the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span(pub usize, pub usize);

impl Span {
    pub fn to(self, end: Self) -> Self {
        Self(self.0, end.1)
    }

    fn of(self, source: &str) -> &str {
        &source[self.0..self.1]
    }
}

pub(super) struct Expr {
    pub span: Span,
    pub form: Form,
    /// Its plain form, once that has been asked for.
    plain: OnceLock<Option<Box<Plain>>>,
}

pub(super) enum Form {
    Number(i64),
    Truth(bool),
    Name(Meaning),
    Index(Box<Expr>, Vec<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    List(Vec<Expr>),
    /// `expr for …`
    Each(Box<Expr>, Vec<Clause>),
    Not(Box<Expr>),
    Minus(Box<Expr>),
    /// Operators of one strength, applied from the left.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    If(Box<[Expr; 3]>),
    /// A type, as `a | b | U`.
    Union(Vec<Expr>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Names have not been looked up yet.
    Unknown,
    /// A place among the names that `for` and `let` have bound, from the outermost.
    Local(usize),
    Item(usize),
    Symbol(usize),
    Word(Word),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Implies,
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// The values of `Dir`, which are the first symbols of every file.
pub(super) const DIRECTIONS: [(&str, crate::grid::Direction); 4] =
    [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];

pub(super) enum Clause {
    For(Span, Expr),
    If(Expr),
}

impl Clause {
    pub fn expr(&self) -> &Expr {
        let (Self::For(_, expr) | Self::If(expr)) = self;
        expr
    }
}

/// A declaration that has a name.
pub(super) struct Item {
    pub name: Span,
    pub form: Declared,
}

pub(super) enum Declared {
    Type(Expr),
    Let(Vec<Span>, Expr),
    Variable(Variable),
}

pub(super) struct Variable {
    pub role: Role,
    pub indices: Vec<Expr>,
    pub values: Expr,
    /// A default, or a start.
    pub initial: Option<Expr>,
    /// A `find` that is not shown, and does not tell solutions apart.
    pub is_helper: bool,
    /// Whether each value is a list.
    pub is_list: bool,
    /// A clue that has no value: it is there, or it is not.
    pub is_mark: bool,
    /// Whether it is borders on the edges that part the board into regions.
    pub is_division: bool,
    /// The clue that is wherever this one is.
    pub on: Option<Expr>,
    pub styling: Option<Styling>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Given,
    /// Data that some of the board's spots have.
    Clue,
    Find,
    State,
}

/// Text, with expressions in braces.
pub(super) struct Words {
    pub span: Span,
    /// Each stretch of text, and the expression after it.
    pub pieces: Vec<(String, Option<Expr>)>,
}

pub(super) struct Rule {
    pub force: Force,
    /// The name of a pattern's technique, or a lemma's.
    pub name: Option<String>,
    /// For a wish, the levels that it is for, from 0 for easy. If it names none, it is for all.
    pub levels: Vec<usize>,
    pub words: Words,
    pub clauses: Vec<Clause>,
    pub body: Expr,
    pub sources: Sources,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Force {
    Rule,
    Lemma,
    /// Like a lemma, but only for explaining. Each case is checked when it is used.
    Pattern,
    Goal,
    /// A `note`, which is kept as a rule that never holds, so that each of its cases has words.
    Note,
    /// What a puzzle must be like to be read at all.
    Expect,
    /// What a new puzzle and its answer must be like.
    Wish,
}

pub(super) struct Move {
    pub words: Words,
    pub clauses: Vec<Clause>,
    pub cost: Option<Expr>,
    pub effects: Vec<Effect>,
}

/// A guess at the cost from a state to the goal.
pub(super) struct Estimate {
    pub name: String,
    pub span: Span,
    /// What it is, for help.
    pub words: Option<String>,
    pub body: Expr,
}

/// `target := value for …`
pub(super) struct Effect {
    pub target: Expr,
    pub value: Expr,
    pub clauses: Vec<Clause>,
}

/// A `grid` declaration.
pub(super) struct Layer {
    pub variable: Expr,
    pub legend: Vec<(String, Expr)>,
    /// Whether it says `with letters`.
    pub has_letters: bool,
}

/// What a `board` declaration says of a grid's outline.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Outline {
    #[default]
    Any,
    UsuallySquare,
    Square,
}

/// A `board H by W` declaration, which gives the size when no grid does.
pub(super) struct Size {
    pub sides: [Expr; 2],
    /// The number of items declared above it.
    pub after: usize,
}

/// Which bytes of a program's text come from where.
#[derive(Clone, Copy, Default)]
struct Origins {
    own_end: usize,
    prelude_start: usize,
    /// Where the file names the one that it extends.
    base_name: Span,
}

impl Origins {
    fn is_inherited(self, span: Span) -> bool {
        span.0 > self.own_end && span.0 < self.prelude_start
    }

    /// The place in the file itself that a fault at a span is blamed on.
    fn blame(self, span: Span) -> Span {
        if span.0 > self.own_end { self.base_name } else { span }
    }
}

#[derive(Default)]
pub(super) struct Program {
    /// What the bases of its models are kept under.
    pub owner: crate::constraint::Owner,
    /// The file, then those that it extends, and then the prelude.
    text: String,
    origins: Origins,
    /// Those of the files that it extends, its own, and then those of the prelude that it uses.
    pub items: Vec<Item>,
    pub outlines: Vec<Outlines>,
    /// Whether its puzzles are written in labelled parts, and its layers have faces.
    pub is_pencil: bool,
    pub faces: Vec<Face>,
    /// The built-in names that it uses.
    pub words: Vec<Word>,
    pub rules: Vec<Rule>,
    pub moves: Vec<Move>,
    /// The moves by which `generate` builds a start.
    pub setups: Vec<Move>,
    pub estimates: Vec<Estimate>,
    pub displays: Vec<Display>,
    pub layers: Vec<Layer>,
    pub size: Option<Size>,
    pub outline: Outline,
    pub advice: Advice,
    pub links: Vec<Link>,
    /// The layers of clues that are loose.
    pub loose: Vec<usize>,
    /// The layers of the puzzle that types depend on.
    pub read_by_types: Vec<usize>,
    /// Whether it uses the type `Label`.
    pub has_labels: bool,
    pub symbols: Vec<String>,
    /// Each symbol's place in an order that agrees with every type, if there is such an order.
    pub ranks: Option<Vec<i64>>,
}

impl Program {
    /// Parses a file, and looks up its names. Those that are not found stay unknown.
    pub fn parse(source: &str) -> Result<(Self, Vec<Error>)> {
        if source.len() > MAX_BYTES {
            return Err(Error::new(Source::Rules, "a rule file may have at most 1 MiB").into());
        }
        let source = source.trim_start_matches('\u{feff}');
        let (bases, base_name) = bases(source)?;
        let mut text = format!("{source}\n");
        let mut program = Self::default();
        for base in bases {
            let start = text.len();
            text += base.source();
            for Span(from, to) in tokens::declarations(base.source()) {
                declarations::read(&text, Span(start + from, start + to), &mut program)?;
            }
        }
        // An address of the base's type would stand for a puzzle without this file's rules.
        program.links.clear();
        program.origins = Origins { own_end: source.len(), prelude_start: text.len(), base_name };
        program.text = text + prelude::SOURCE;
        let failures = tokens::declarations(source)
            .into_iter()
            .filter_map(|it| declarations::read(source, it, &mut program).err());
        Error::gather(failures.take(MAX_ERRORS).collect())?;
        let errors = names::resolve(&mut program);
        Ok((program, errors))
    }

    pub fn text(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// The file as it was written.
    pub fn source(&self) -> &str {
        &self.text[..self.origins.own_end]
    }

    pub fn is_in_prelude(&self, span: Span) -> bool {
        span.0 >= self.origins.prelude_start
    }

    pub fn is_inherited(&self, span: Span) -> bool {
        self.origins.is_inherited(span)
    }

    pub fn uses(&self, word: Word) -> bool {
        self.words.contains(&word)
    }

    pub fn has_regions(&self) -> bool {
        self.words.iter().any(|word| word.needs_regions())
    }

    pub fn has_board(&self) -> bool {
        self.is_pencil || !self.layers.is_empty() || self.size.is_some()
    }

    pub fn is_clue(&self, item: usize) -> bool {
        self.variable(item).is_some_and(|it| it.role == Role::Clue)
    }

    /// Whether it is a clue that has no value.
    pub fn is_mark(&self, item: usize) -> bool {
        self.variable(item).is_some_and(|it| it.is_mark)
    }

    pub fn is_list(&self, item: usize) -> bool {
        self.variable(item).is_some_and(|it| it.is_list)
    }

    /// The layer that a clue stands `on`.
    pub fn base_of(&self, item: usize) -> Option<usize> {
        self.variable(item)?.on.as_ref()?.item()
    }

    pub fn face(&self, item: usize) -> Option<&Face> {
        self.faces.iter().find(|face| face.item == item)
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Error {
        error(self.source(), self.origins.blame(span), message)
    }

    pub fn name(&self, item: usize) -> &str {
        self.text(self.items[item].name)
    }

    pub fn variable(&self, item: usize) -> Option<&Variable> {
        match &self.items[item].form {
            Declared::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = (usize, &Variable)> + Clone {
        (0..self.items.len()).filter_map(|item| Some((item, self.variable(item)?)))
    }

    pub fn rules_of(&self, force: Force) -> impl Iterator<Item = &Rule> + Clone {
        self.rules.iter().filter(move |it| it.force == force)
    }

    /// A rule's words as they are written, with their braces.
    pub fn words_of(&self, rule: &Rule) -> String {
        declarations::unescaped(self.text(rule.words.span))
    }

    pub fn has(&self, role: Role) -> bool {
        self.variables().any(|(_, it)| it.role == role)
    }

    /// Whether a variable is pieces that go by letters.
    pub fn is_lettered_pieces(&self, item: usize) -> bool {
        self.layers
            .iter()
            .any(|it| it.variable.item() == Some(item) && it.has_letters && !it.legend.is_empty())
    }

    pub fn has_lettered_pieces(&self) -> bool {
        (0..self.items.len()).any(|item| self.is_lettered_pieces(item))
    }

    pub fn is_on_grid(&self, item: usize) -> bool {
        self.layers.iter().any(|layer| layer.variable.item() == Some(item))
            || self.face(item).is_some()
    }
}

impl Expr {
    pub fn new(span: Span, form: Form) -> Self {
        Self { span, form, plain: OnceLock::new() }
    }

    /// Whether a type or a sum has a built-in name in it.
    pub fn mentions(&self, word: Word) -> bool {
        match &self.form {
            Form::Name(meaning) => *meaning == Meaning::Word(word),
            Form::Union(parts) => parts.iter().any(|it| it.mentions(word)),
            Form::Chain(first, rest) => {
                first.mentions(word) || rest.iter().any(|(_, it)| it.mentions(word))
            }
            _ => false,
        }
    }

    /// Whether it has an item's name in it, outside any clauses.
    pub fn names(&self, item: usize) -> bool {
        self.item() == Some(item) || self.parts().iter().any(|part| part.names(item))
    }

    /// The expressions that it is made of, but for those in clauses.
    pub fn parts(&self) -> Vec<&Expr> {
        match &self.form {
            Form::Number(_) | Form::Truth(_) | Form::Name(_) => vec![],
            Form::Index(name, parts) | Form::Call(name, parts) => {
                [&**name].into_iter().chain(parts).collect()
            }
            Form::List(parts) | Form::Union(parts) => parts.iter().collect(),
            Form::Each(inner, _) | Form::Not(inner) | Form::Minus(inner) => vec![inner],
            Form::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect()
            }
            Form::If(parts) => parts.iter().collect(),
        }
    }

    /// Whether it uses one of the first `count` bound names.
    pub fn uses_outer(&self, count: usize) -> bool {
        let is_in_clauses = match &self.form {
            Form::Name(Meaning::Local(place)) => *place < count,
            Form::Each(_, clauses) => clauses.iter().any(|it| it.expr().uses_outer(count)),
            _ => false,
        };
        is_in_clauses || self.parts().iter().any(|part| part.uses_outer(count))
    }

    /// The item that this names, or takes an element of.
    pub fn item(&self) -> Option<usize> {
        match &self.form {
            Form::Name(Meaning::Item(item)) => Some(*item),
            Form::Index(name, _) => name.item(),
            _ => None,
        }
    }
}

fn error(source: &str, span: Span, message: impl Into<String>) -> Error {
    Text::whole(source, Source::Rules).error(span.of(source), message)
}

/// Keeps the first few errors in the order of the file, each once.
pub(super) fn report(mut errors: Vec<Error>) -> Result<()> {
    errors.sort_by_key(|it| (it.line, it.column));
    errors.dedup_by_key(|it| (it.line, it.column));
    errors.truncate(MAX_ERRORS);
    Error::gather(errors)
}
