//! A rule file as a tree.

mod declarations;
mod expressions;
mod names;
mod tokens;

use crate::protocol::{Error, Result, Source};
use crate::text::Text;

const MAX_BYTES: usize = 1 << 20;
const MAX_ERRORS: usize = 10;

/// Bytes of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span(pub usize, pub usize);

impl Span {
    pub fn to(self, end: Self) -> Self {
        Self(self.0, end.1)
    }
}

pub(super) struct Expr {
    pub span: Span,
    pub form: Form,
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

/// A built-in name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    All,
    Any,
    Count,
    Sum,
    Min,
    Max,
    Distinct,
    Abs,
    Sqrt,
    Bool,
    Cells,
    Dir,
    Width,
    Height,
    Rows,
    Columns,
    Boxes,
    Windows,
    Row,
    Col,
    Cell,
    Neighbours,
    Touching,
    Step,
    Between,
    Connected,
    Label,
}

impl Word {
    #[rustfmt::skip]
    const NAMED: [(&str, Self); 28] = [
        ("all", Self::All), ("any", Self::Any), ("count", Self::Count), ("sum", Self::Sum),
        ("min", Self::Min), ("max", Self::Max), ("distinct", Self::Distinct), ("abs", Self::Abs),
        ("sqrt", Self::Sqrt), ("Bool", Self::Bool), ("Cell", Self::Cells), ("Dir", Self::Dir),
        ("width", Self::Width), ("height", Self::Height), ("rows", Self::Rows),
        ("columns", Self::Columns), ("boxes", Self::Boxes), ("windows", Self::Windows),
        ("row", Self::Row), ("col", Self::Col), ("cell", Self::Cell),
        ("neighbours", Self::Neighbours), ("neighbors", Self::Neighbours),
        ("touching", Self::Touching), ("step", Self::Step), ("between", Self::Between),
        ("connected", Self::Connected), ("Label", Self::Label),
    ];

    pub fn needs_grid(self) -> bool {
        self == Self::Cells || self as u8 >= Self::Width as u8
    }
}

/// The values of `Dir`, which are the first symbols of every file.
pub(super) const DIRECTIONS: [(&str, crate::grid::Direction); 4] =
    [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];

pub(super) enum Clause {
    For(Span, Expr),
    If(Expr),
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Given,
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
    pub words: Words,
    pub clauses: Vec<Clause>,
    pub body: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Force {
    Rule,
    Lemma,
    Goal,
    /// A `note`, which is kept as a rule that never holds, so that each of its cases has words.
    Note,
}

pub(super) struct Move {
    pub words: Words,
    pub clauses: Vec<Clause>,
    pub cost: Option<Expr>,
    pub effects: Vec<Effect>,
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

#[derive(Default)]
pub(super) struct Program {
    pub source: String,
    pub items: Vec<Item>,
    pub rules: Vec<Rule>,
    pub moves: Vec<Move>,
    pub layers: Vec<Layer>,
    pub size: Option<Size>,
    pub outline: Outline,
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
        let mut program = Self { source: source.to_owned(), ..Self::default() };
        let failures = tokens::declarations(source)
            .into_iter()
            .filter_map(|it| declarations::read(source, it, &mut program).err());
        Error::gather(failures.take(MAX_ERRORS).collect())?;
        let errors = names::resolve(&mut program);
        Ok((program, errors))
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source[span.0..span.1]
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Error {
        error(&self.source, span, message)
    }

    pub fn name(&self, item: usize) -> &str {
        self.text(self.items[item].name)
    }

    pub fn variable(&self, item: usize) -> Option<&Variable> {
        if let Declared::Variable(variable) = &self.items[item].form {
            Some(variable)
        } else {
            None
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

    pub fn is_on_grid(&self, item: usize) -> bool {
        self.layers.iter().any(|layer| layer.variable.item() == Some(item))
    }
}

impl Expr {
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
    Text::whole(source, Source::Rules).error(&source[span.0..span.1], message)
}

/// Keeps the first few errors in the order of the file, each once.
pub(super) fn report(mut errors: Vec<Error>) -> Result<()> {
    errors.sort_by_key(|it| (it.line, it.column));
    errors.dedup_by_key(|it| (it.line, it.column));
    errors.truncate(MAX_ERRORS);
    Error::gather(errors)
}
