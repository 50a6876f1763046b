//! Reads terms as Prolog writes them: `[[1,2],[],[]]`, `['+',1,X]`, `eval([/,1,2],V)`.

use super::heading::check_title;
use super::{Text, end_of, offset, split_digits};
use crate::protocol::{Error, Result};
use crate::wording::{grouped, quoted};

/// The deepest that lists may nest, and the most terms in one text.
const MAX_DEPTH: usize = 300;
const MAX_TERMS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Term<'a> {
    pub form: Form<'a>,
    /// The whole term, as it was written.
    pub text: &'a str,
}

#[derive(Clone, Debug)]
pub(crate) enum Form<'a> {
    Integer,
    /// Without its quotes.
    Atom(&'a str),
    /// A word that starts with a capital or `_`.
    Variable,
    /// The items, and what follows a `|`.
    List(Vec<Term<'a>>, Option<Box<Term<'a>>>),
    Call(&'a str, Vec<Term<'a>>),
}

impl<'a> Term<'a> {
    /// Reads a text that is one term, with or without a full stop.
    pub fn read(text: Text<'a>) -> Result<Self> {
        let mut parser = Parser { text, rest: text.as_str(), terms: 0 };
        let term = parser.term(0)?;
        parser.eat('.');
        parser.skip_space();
        match parser.rest.trim_start_matches([',', ';']).trim() {
            "" => Ok(term),
            _ => Err(parser.expected("the end").into()),
        }
    }

    /// Reads a puzzle that is a list, below any title. `None` if no line starts a list.
    pub fn read_list(text: Text<'a>) -> Option<Result<Self>> {
        let first = text.content_lines().find(|line| line.starts_with('['))?;
        let (above, list) = text.as_str().split_at(offset(text.as_str(), first));
        let titles = text.narrow(above).content_lines().try_for_each(|it| check_title(text, it));
        Some(titles.and_then(|()| Self::read(text.narrow(list))))
    }

    /// The items, if this is a list that has no `|`.
    pub fn items(&self) -> Option<&[Self]> {
        match &self.form {
            Form::List(items, None) => Some(items),
            _ => None,
        }
    }

    /// The term's text, without quotes.
    pub fn word(&self) -> &'a str {
        match self.form {
            Form::Atom(name) => name,
            _ => self.text,
        }
    }
}

struct Parser<'a> {
    text: Text<'a>,
    rest: &'a str,
    terms: usize,
}

impl<'a> Parser<'a> {
    fn skip_space(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let Some(comment) = self.rest.strip_prefix(['#', '%']) else { return };
            self.rest = &comment[comment.find(['\n', '\r']).unwrap_or(comment.len())..];
        }
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.skip_space();
        let Some(rest) = self.rest.strip_prefix(symbol) else { return false };
        self.rest = rest;
        true
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn expected(&self, what: &str) -> Error {
        match self.rest.chars().next() {
            Some(next) => {
                let message = format!("expected {what}, not {}", quoted(next));
                self.text.error(&self.rest[..next.len_utf8()], message)
            }
            None => {
                let end = end_of(self.text.as_str().trim_end());
                self.text.error(end, format!("expected {what}, but the text ends"))
            }
        }
    }

    fn term(&mut self, depth: usize) -> Result<Term<'a>> {
        self.skip_space();
        let start = self.rest;
        self.terms += 1;
        if depth > MAX_DEPTH || self.terms > MAX_TERMS {
            let terms = grouped(MAX_TERMS);
            let message = format!("lists may nest {MAX_DEPTH} deep, and hold {terms} items in all");
            return Err(self.text.error(&start[..0], message).into());
        }
        let form = if self.eat('[') {
            let items = self.items(depth, ']')?;
            let tail = if self.eat('|') { Some(Box::new(self.term(depth + 1)?)) } else { None };
            self.close(']')?;
            Form::List(items, tail)
        } else {
            self.word(depth)?
        };
        Ok(Term { form, text: &start[..offset(start, self.rest)] })
    }

    fn word(&mut self, depth: usize) -> Result<Form<'a>> {
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let (digits, after_digits) = split_digits(unsigned);
        if !digits.is_empty() && !after_digits.starts_with(is_word) {
            self.rest = after_digits;
            return Ok(Form::Integer);
        }
        let name = match self.rest.chars().next() {
            Some(quote @ ('\'' | '"')) => {
                let length = self.rest[1..].find(quote).ok_or_else(|| {
                    self.text.error(&self.rest[..1], "this quote is never closed")
                })?;
                &self.take(length + 2)[1..=length]
            }
            Some(first) if is_word(first) => {
                let word = self.take(self.rest.find(|it| !is_word(it)).unwrap_or(self.rest.len()));
                if (first.is_uppercase() || first == '_') && !self.rest.starts_with('(') {
                    return Ok(Form::Variable);
                }
                word
            }
            Some(first) if "+-*/^×÷−".contains(first) => {
                let is_other = |it: char| !"+-*/^×÷−".contains(it);
                self.take(self.rest.find(is_other).unwrap_or(self.rest.len()))
            }
            _ => return Err(self.expected("a number, a name or a list").into()),
        };
        let Some(rest) = self.rest.strip_prefix('(') else { return Ok(Form::Atom(name)) };
        self.rest = rest;
        let arguments = self.items(depth, ')')?;
        self.close(')')?;
        Ok(Form::Call(name, arguments))
    }

    /// Terms with commas, semicolons or spaces between them.
    fn items(&mut self, depth: usize, closer: char) -> Result<Vec<Term<'a>>> {
        let mut items = vec![];
        loop {
            self.skip_space();
            if self.rest.is_empty() || self.rest.starts_with([closer, '|', ']', ')']) {
                return Ok(items);
            }
            items.push(self.term(depth + 1)?);
            if !self.eat(',') {
                self.eat(';');
            }
        }
    }

    fn close(&mut self, closer: char) -> Result<()> {
        if self.eat(closer) { Ok(()) } else { Err(self.expected(&quoted(closer)).into()) }
    }
}
