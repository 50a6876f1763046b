//! Reads an expression as people and language models write it. Nothing is ever run as code.

use super::read::{MAX_NUMBERS, integer};
use super::{Op, Tree};
use crate::protocol::{Error, Result};
use crate::text::answer::entries;
use crate::text::term::{Form, Term};
use crate::text::{Text, before_comment, offset, split_digits};
use crate::wording::quoted;

const MAX_DEPTH: usize = 300;

const HINT: &str =
    "write an expression of the numbers with + - * / and brackets, such as (3+5-2)*4";

/// LaTeX and Markdown that say nothing about the value.
const DECORATION: [&str; 9] =
    ["\\left", "\\right", "\\boxed", "\\(", "\\)", "\\[", "\\]", "\\,", "$"];
const LATEX: [(&str, Op); 4] = [
    ("\\*", Op::Multiply),
    ("\\times", Op::Multiply),
    ("\\cdot", Op::Multiply),
    ("\\div", Op::Divide),
];

const LEAD_INS: [&str; 8] = ["so", "thus", "therefore", "hence", "then", "have", "use", "finally"];

/// Expressions with `=` between them.
pub(super) struct Equation {
    pub sides: Vec<Tree>,
}

impl Equation {
    /// The first side that is more than a number. The others are claims about it.
    pub fn expression(&self) -> &Tree {
        self.sides.iter().find(|side| matches!(side, Tree::Apply(..))).unwrap_or(&self.sides[0])
    }
}

/// The lines of an answer that hold a digit.
pub(super) fn lines(text: Text<'_>) -> impl Iterator<Item = &str> {
    // A list's bullet cannot be told from a minus sign, so only numbers are taken off.
    let lines = text.lines().zip(entries(text));
    let lines = lines.map(|(line, entry)| if entry.number.is_some() { entry.text } else { line });
    lines.map(before_comment).filter(|line| line.contains(|it: char| it.is_ascii_digit()))
}

/// The line after a label, or else the last that is an expression: what stands above it is working.
pub(super) fn last(text: Text<'_>) -> Result<Equation> {
    let whole = text.as_str().trim();
    let has_operator = |line: &&str| {
        line.contains(|it: char| {
            !it.is_alphabetic() && Op::written(it).is_some() || "\\^!".contains(it)
        }) || line.contains(" x ")
    };
    let line = if is_list(whole) {
        Some(whole)
    } else if text.follows_label() {
        lines(text).next()
    } else {
        lines(text).filter(has_operator).last().or(lines(text).last())
    };
    read(text, line.ok_or_else(|| text.fault("there is no expression here").hint(HINT))?)
}

pub(super) fn read<'a>(text: Text<'a>, line: &'a str) -> Result<Equation> {
    let line = without_lead_in(line.trim());
    let start = line
        .find(|it: char| {
            !it.is_alphabetic() && Op::written(it).is_some_and(|_| it != '*')
                || "([{\\=".contains(it)
        })
        .unwrap_or(line.len());
    let label_end =
        [":", " is ", " get "].iter().filter_map(|end| Some(line[..start].rfind(end)? + end.len()));
    let line =
        line[label_end.max().unwrap_or(0)..].trim_matches([' ', '\t', '.', ';', '✓', '✔', '✅']);
    // After a value that is claimed, an exclamation mark is no factorial.
    let line = line
        .strip_suffix('!')
        .filter(|it| {
            it.contains('=')
                && it.rsplit('=').next().is_some_and(|it| it.trim().parse::<i64>().is_ok())
        })
        .unwrap_or(line);
    let line = line.trim_matches('`');
    let line = line.strip_prefix("**").and_then(|it| it.strip_suffix("**")).unwrap_or(line);
    let line = without_name(line);
    if is_list(line) {
        return Ok(Equation {
            sides: vec![Tree::from_list(text, &Term::read(text.narrow(line))?)?],
        });
    }
    let mut parser = Parser { text, rest: line, leaves: 0 };
    let sides = parser.equation(0)?;
    match parser.peek() {
        None => Ok(Equation { sides }),
        Some(_) => Err(parser.unexpected("an operator").into()),
    }
}

/// The value in a line such as Prolog's `X = 1+2`.
fn without_name(line: &str) -> &str {
    match line.split_once('=') {
        Some((name, value)) if name.trim().chars().all(char::is_alphabetic) => {
            if name.trim().is_empty() && !is_list(value) { line } else { value }
        }
        _ => line,
    }
}

/// A line without opening words such as `So,` or `Thus we have`. Others, such as `twice`, may matter.
fn without_lead_in(line: &str) -> &str {
    let rest = line.trim_start_matches(|it: char| it.is_alphabetic() || " ,'’".contains(it));
    let words = line[..offset(line, rest)].trim_end();
    let last = words.rsplit(' ').next().unwrap_or_default();
    let is_lead_in = last.ends_with(',') || LEAD_INS.iter().any(|it| it.eq_ignore_ascii_case(last));
    if is_lead_in && !rest.starts_with([':', '=']) { rest } else { line }
}

impl Tree {
    /// Reads the list form, such as `[*,[+,1,2],8]`.
    pub fn from_list(text: Text<'_>, term: &Term<'_>) -> Result<Self> {
        Parser { text, rest: term.text, leaves: 0 }.list(term)
    }
}

/// Whether a text starts as `[*,` does.
fn is_list(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[').and_then(|it| it.split_once(','));
    let op = inside.map(|(op, _)| op.trim().trim_matches(['\'', '"']));
    op.is_some_and(|op| op.chars().count() <= 2 && !op.contains(|it: char| it.is_ascii_digit()))
}

struct Parser<'a> {
    text: Text<'a>,
    rest: &'a str,
    leaves: usize,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            match DECORATION.iter().find_map(|it| self.rest.strip_prefix(it)) {
                Some(rest) => self.rest = rest,
                None => return self.rest.chars().next(),
            }
        }
    }

    fn eat(&mut self, symbols: &str) -> Option<char> {
        let symbol = self.peek().filter(|&it| symbols.contains(it))?;
        self.rest = &self.rest[symbol.len_utf8()..];
        Some(symbol)
    }

    fn unexpected(&mut self, wanted: &str) -> Error {
        let Some(symbol) = self.peek() else {
            return self
                .text
                .error(self.rest, format!("the expression ends, but needs {wanted}"))
                .hint(HINT);
        };
        let message = match symbol {
            '^' | '²' | '³' => "powers are not allowed".into(),
            '!' => "factorials are not allowed".into(),
            '.' => "only whole numbers are dealt".into(),
            '-' | '−' | '+' => {
                "a sign may stand only before a number that was dealt with it".into()
            }
            _ => format!("expected {wanted}, not {}", quoted(symbol)),
        };
        self.text.error(&self.rest[..symbol.len_utf8()], message).hint(HINT)
    }

    /// An equation may stand in braces, as in `\boxed{4*6 = 24}`.
    fn equation(&mut self, depth: usize) -> Result<Vec<Tree>> {
        self.peek();
        let inside = self.rest.strip_prefix('{').filter(|rest| {
            let mut open = 1i32;
            let closed = rest.chars().take_while(|it| {
                open += i32::from(*it == '{') - i32::from(*it == '}');
                open > 0
            });
            depth == 0 && { closed }.any(|it| it == '=')
        });
        if let Some(inside) = inside {
            self.rest = inside;
            let sides = self.equation(1)?;
            return self.eat("}").map(|_| sides).ok_or_else(|| self.unexpected("`}`").into());
        }
        let mut sides = vec![self.chain(false, depth)?];
        while let Some(rest) = self
            .peek()
            .and_then(|_| ["==", "=", "equals"].iter().find_map(|it| self.rest.strip_prefix(it)))
        {
            self.rest = rest;
            sides.push(self.sum(depth)?);
        }
        Ok(sides)
    }

    fn sum(&mut self, depth: usize) -> Result<Tree> {
        self.chain(false, depth)
    }

    fn product(&mut self, depth: usize) -> Result<Tree> {
        self.chain(true, depth)
    }

    /// A sum of products or, if `is_tight`, a product of operands.
    fn chain(&mut self, is_tight: bool, depth: usize) -> Result<Tree> {
        let part =
            |this: &mut Self| if is_tight { this.operand(depth) } else { this.product(depth) };
        let mut tree = part(self)?;
        let mut last = None;
        loop {
            let op = match self.operator(is_tight)? {
                Some(op) => op,
                None if is_tight && self.has_unwritten_product(last)? => Op::Multiply,
                None => return Ok(tree),
            };
            tree = Tree::apply(op, tree, part(self)?);
            last = Some(op);
        }
    }

    /// Whether a factor follows with no sign, as in `3(1+2)` or `(1+2)3`. `last` is the sign before.
    fn has_unwritten_product(&mut self, last: Option<Op>) -> Result<bool> {
        let Some(next) = self.peek() else { return Ok(false) };
        let whole = self.text.as_str();
        let follows_bracket = whole[..offset(whole, self.rest)].ends_with(')');
        let is_product = next == '(' || next.is_ascii_digit() && follows_bracket;
        if is_product && last == Some(Op::Divide) {
            let message = "after a division, a product with no sign can be read in two ways";
            return Err(self.text.error(&self.rest[..1], message).hint("write the `*`").into());
        }
        Ok(is_product)
    }

    fn operator(&mut self, is_tight: bool) -> Result<Option<Op>> {
        let Some(symbol) = self.peek() else { return Ok(None) };
        for (doubled, name) in [("**", "powers are"), ("//", "`//` is")] {
            if self.rest.starts_with(doubled) {
                return Err(self
                    .text
                    .error(&self.rest[..2], format!("{name} not allowed"))
                    .hint(HINT)
                    .into());
            }
        }
        let latex = LATEX.iter().find(|(name, _)| self.rest.starts_with(name));
        let found = latex
            .map(|&(name, op)| (name.len(), op))
            .or(Op::written(symbol).map(|op| (symbol.len_utf8(), op)));
        let Some((length, op)) = found.filter(|(_, op)| op.binds_tightly() == is_tight) else {
            return Ok(None);
        };
        self.rest = &self.rest[length..];
        Ok(Some(op))
    }

    fn operand(&mut self, depth: usize) -> Result<Tree> {
        self.peek();
        let start = self.rest;
        if depth > MAX_DEPTH {
            return Err(self
                .text
                .error(&start[..0], format!("brackets may nest {MAX_DEPTH} deep"))
                .into());
        }
        if let Some(rest) = start.strip_prefix("\\frac").or(start.strip_prefix("\\dfrac")) {
            self.rest = rest;
            return Ok(Tree::apply(Op::Divide, self.operand(depth + 1)?, self.operand(depth + 1)?));
        }
        if let Some(opener) = self.eat("([{") {
            let closer = match opener {
                '(' => ")",
                '[' => "]",
                _ => "}",
            };
            let tree = self.sum(depth + 1)?;
            return self
                .eat(closer)
                .map(|_| tree)
                .ok_or_else(|| self.unexpected(&format!("an operator or `{closer}`")).into());
        }
        let (digits, rest) = split_digits(start.strip_prefix(['-', '−', '–']).unwrap_or(start));
        if digits.is_empty() {
            return Err(self.unexpected("a number").into());
        }
        self.rest = rest;
        self.leaf(&start[..offset(start, rest)])
    }

    fn leaf(&mut self, written: &str) -> Result<Tree> {
        self.leaves += 1;
        if self.leaves > 2 * MAX_NUMBERS {
            return Err(self.text.error(written, "this is more numbers than any hand has").into());
        }
        integer(self.text, written).map(Tree::number)
    }

    fn list(&mut self, term: &Term<'_>) -> Result<Tree> {
        let op = |op: &Term<'_>| op.word().parse().ok().and_then(Op::written);
        match (&term.form, term.items()) {
            (Form::Integer, _) => self.leaf(term.text),
            (_, Some([name, left, right])) => {
                let unknown = || {
                    self.text
                        .error(name.text, format!("{} is not an operator", quoted(name.word())))
                };
                Ok(Tree::apply(op(name).ok_or_else(unknown)?, self.list(left)?, self.list(right)?))
            }
            _ => Err(self
                .text
                .error(term.text, "expected a number or [operator, left, right]")
                .into()),
        }
    }
}
