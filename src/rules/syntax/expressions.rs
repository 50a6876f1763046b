//! Parses expressions, by the strength of their operators.

use super::Operator::{self, *};
use super::tokens::{is_name_symbol, tokens};
use super::{Clause, Expr, Form, Meaning, Span, error};
use crate::protocol::Error;
use crate::wording::quoted;

const MAX_DEPTH: usize = 60;

pub(super) const KEYWORDS: [&str; 11] =
    ["if", "then", "else", "implies", "or", "and", "not", "in", "for", "true", "false"];

/// The operators, from the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 7] = [
    &[("implies", Implies)],
    &[("or", Or)],
    &[("and", And)],
    &[
        ("=", Equal),
        ("!=", Unequal),
        ("<", Less),
        ("<=", AtMost),
        (">", Greater),
        (">=", AtLeast),
        ("in", In),
    ],
    &[("..", Range)],
    &[("+", Add), ("-", Subtract)],
    &[("*", Multiply), ("/", Divide), ("%", Remainder)],
];
const COMPARISONS: usize = 3;
const RANGES: usize = 4;

pub(super) type Parsed<T> = Result<T, Error>;

pub(super) struct Parser<'a> {
    pub source: &'a str,
    tokens: Vec<Span>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, span: Span) -> Parsed<Self> {
        Ok(Self { source, tokens: tokens(source, span)?, at: 0, depth: 0 })
    }

    pub fn span(&self) -> Span {
        self.tokens[self.at]
    }

    pub fn ahead(&self, more: usize) -> &'a str {
        self.tokens.get(self.at + more).map_or("", |span| span.of(self.source))
    }

    /// The next token; empty at the end.
    pub fn peek(&self) -> &'a str {
        self.ahead(0)
    }

    pub fn take(&mut self) -> Span {
        self.at += 1;
        self.tokens[self.at - 1]
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.take();
        }
        is_next
    }

    /// Takes two tokens, or neither.
    pub fn eat_both(&mut self, first: &str, second: &str) -> bool {
        let start = self.at;
        let has_both = self.eat(first) && self.eat(second);
        if !has_both {
            self.at = start;
        }
        has_both
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.peek() {
            "" => error(self.source, self.span(), format!("expected {what} here"))
                .hint("a declaration goes on only on lines that are indented"),
            token => {
                error(self.source, self.span(), format!("expected {what}, not {}", quoted(token)))
            }
        }
    }

    pub fn need(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&quoted(token))) }
    }

    pub fn name(&mut self) -> Parsed<Span> {
        match self.peek() {
            word if KEYWORDS.contains(&word) => {
                Err(self.expected("a name").hint(format!("`{word}` is a word of the language")))
            }
            word if word.starts_with(|it: char| is_name_symbol(it) && !it.is_ascii_digit()) => {
                Ok(self.take())
            }
            _ => Err(self.expected("a name")),
        }
    }

    pub fn reference(&mut self) -> Parsed<Expr> {
        Ok(Expr::new(self.name()?, Form::Name(Meaning::Unknown)))
    }

    /// Parts with a separator between them; at least one.
    pub fn several<T>(
        &mut self,
        separator: &str,
        mut part: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut parts = vec![part(self)?];
        while self.eat(separator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(error(
                self.source,
                self.span(),
                format!("expressions may nest {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses a form, and gives it the span of its tokens.
    fn node(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Form>) -> Parsed<Expr> {
        let start = self.span();
        let form = self.nested(parse)?;
        Ok(Expr::new(start.to(self.tokens[self.at - 1]), form))
    }

    pub fn expr(&mut self) -> Parsed<Expr> {
        self.level(0)
    }

    /// The expression after a token, if that comes next.
    pub fn expr_after(&mut self, token: &str) -> Parsed<Option<Expr>> {
        if self.eat(token) { self.expr().map(Some) } else { Ok(None) }
    }

    /// A type: `a | b | U`, or `1..5`.
    pub fn union(&mut self) -> Parsed<Expr> {
        self.node(|this| this.several("|", |this| this.level(RANGES)).map(Form::Union))
    }

    /// `for a in S, b in T if c with d = e`, or nothing.
    pub fn clauses(&mut self) -> Parsed<Vec<Clause>> {
        let mut clauses = vec![];
        loop {
            let goes_on = !clauses.is_empty() && self.peek() == "," && self.ahead(2) == "in";
            if clauses.len() == MAX_DEPTH {
                return Err(self.expected("fewer clauses"));
            }
            if self.eat("if") {
                clauses.push(Clause::If(self.expr()?));
            } else if self.eat("for") || goes_on && self.eat(",") {
                let name = self.name()?;
                self.need("in").map_err(|it| {
                    it.hint("give each name a list of its own: `for a in S, b in S`")
                })?;
                clauses.push(Clause::For(name, self.expr()?));
            } else if self.ahead(2) == "=" && self.eat("with") {
                let name = self.name()?;
                self.need("=")?;
                let value = self.expr()?;
                clauses.push(Clause::For(name, Expr::new(value.span, Form::List(vec![value]))));
            } else {
                return Ok(clauses);
            }
        }
    }

    fn level(&mut self, level: usize) -> Parsed<Expr> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        if level == COMPARISONS && self.peek() == "not" {
            return self.prefixed(Form::Not, |this| this.level(level));
        }
        let start = self.span();
        let first = self.level(level + 1)?;
        let mut rest = vec![];
        let is_denied = level == COMPARISONS && self.ahead(1) == "in" && self.eat("not");
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| *token == self.peek()) {
            if !rest.is_empty() && matches!(level, COMPARISONS | RANGES) {
                let hint = "write `a < b and b < c`, or add brackets";
                return Err(
                    error(self.source, self.span(), "these operators cannot be chained").hint(hint)
                );
            }
            self.take();
            // `a implies b implies c` groups from the right.
            let right =
                if operator == Implies { self.nested(Self::expr)? } else { self.level(level + 1)? };
            rest.push((operator, right));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let span = start.to(self.tokens[self.at - 1]);
        let chain = Expr::new(span, Form::Chain(Box::new(first), rest));
        Ok(if is_denied { Expr::new(span, Form::Not(Box::new(chain))) } else { chain })
    }

    fn prefixed(
        &mut self,
        form: fn(Box<Expr>) -> Form,
        inner: impl FnOnce(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        self.node(|this| {
            this.take();
            inner(this).map(Box::new).map(form)
        })
    }

    fn operand(&mut self) -> Parsed<Expr> {
        match self.peek() {
            "-" => self.prefixed(Form::Minus, Self::operand),
            "(" => self.nested(|this| {
                this.take();
                let inner = this.expr()?;
                this.need(")")?;
                Ok(inner)
            }),
            _ => self.node(Self::atom),
        }
    }

    fn atom(&mut self) -> Parsed<Form> {
        let token = self.peek();
        if token.starts_with(|it: char| it.is_ascii_digit()) {
            let span = self.take();
            return token
                .parse()
                .map(Form::Number)
                .map_err(|_| error(self.source, span, "this number is too large"));
        }
        if self.eat("true") || self.eat("false") {
            return Ok(Form::Truth(token == "true"));
        }
        if self.eat("if") {
            let condition = self.expr()?;
            self.need("then")?;
            let yes = self.expr()?;
            let hint = "for a rule that holds only sometimes, use `implies`";
            self.need("else").map_err(|it| it.hint(hint))?;
            let no = self.expr()?;
            return Ok(Form::If(Box::new([condition, yes, no])));
        }
        if self.eat("[") {
            let mut items = self.arguments("]")?;
            let is_alone = items.len() == 1;
            return Ok(items
                .pop_if(|it| is_alone && matches!(it.form, Form::Each(..)))
                .map_or(Form::List(items), |it| it.form));
        }
        if KEYWORDS.contains(&token) || !token.starts_with(is_name_symbol) {
            return Err(self.expected("a value"));
        }
        let name = self.reference()?;
        Ok(if self.eat("(") {
            Form::Call(Box::new(name), self.arguments(")")?)
        } else if self.eat("[") {
            Form::Index(Box::new(name), self.arguments("]")?)
        } else {
            name.form
        })
    }

    /// Expressions up to a closing bracket, or one with `for` clauses.
    fn arguments(&mut self, closer: &str) -> Parsed<Vec<Expr>> {
        if self.eat(closer) {
            return Ok(vec![]);
        }
        let mut items = self.several(",", Self::expr)?;
        if items.len() == 1 && self.peek() == "for" {
            let body = items.remove(0);
            let clauses = self.clauses()?;
            let span = body.span.to(self.tokens[self.at - 1]);
            items.push(Expr::new(span, Form::Each(Box::new(body), clauses)));
        }
        self.need(closer)?;
        Ok(items)
    }
}
