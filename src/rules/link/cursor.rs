//! Goes through an address's body, a character at a time.

use crate::protocol::{Result, Stop};
use crate::text::{Text, end_of, symbols};
use crate::wording::quoted;

pub(super) struct Cursor<'a> {
    text: Text<'a>,
    pub rest: &'a str,
    /// The character that was taken last.
    last: &'a str,
    /// What is being read, as in `the regions`.
    pub subject: String,
}

impl<'a> Cursor<'a> {
    pub fn new(text: Text<'a>, body: &'a str) -> Self {
        Self { text, rest: body, last: &body[..0], subject: String::new() }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn take(&mut self) -> Result<char> {
        let Some((symbol, slice)) = symbols(self.rest).next() else {
            let message = format!("the address is cut off in {}", self.subject);
            return Err(self
                .text
                .error(end_of(self.rest), message)
                .hint("copy the whole of it")
                .into());
        };
        self.last = slice;
        self.rest = &self.rest[slice.len()..];
        Ok(symbol)
    }

    pub fn eat(&mut self, symbol: char) -> bool {
        self.peek() == Some(symbol) && self.take().is_ok()
    }

    pub fn need(&mut self, symbol: char) -> Result<()> {
        if self.take()? == symbol { Ok(()) } else { Err(self.stray()) }
    }

    pub fn digit(&mut self, base: u32) -> Result<u32> {
        self.take()?.to_digit(base).ok_or_else(|| self.stray())
    }

    /// A number that has so many digits.
    pub fn number(&mut self, base: u32, digits: usize) -> Result<u32> {
        (0..digits).try_fold(0, |number, _| Ok(number * base + self.digit(base)?))
    }

    /// A decimal number, which ends at a slash or with the body.
    pub fn field(&mut self) -> Result<u32> {
        let mut number = self.digit(10)?;
        while !self.rest.is_empty() && !self.eat('/') {
            number = number.saturating_mul(10).saturating_add(self.digit(10)?);
        }
        Ok(number)
    }

    /// The error for a last character that has no meaning there.
    pub fn stray(&self) -> Stop {
        let message = format!("{} cannot be part of {} here", quoted(self.last), self.subject);
        let hint = "the address is damaged, or has a sort of clue that these rules lack";
        self.text.error(self.last, message).hint(hint).into()
    }

    pub fn overrun(&self) -> Stop {
        let message = format!("the address goes on past the end of {}", self.subject);
        let hint = "its size may be wrong, or it has a sort of clue that these rules lack";
        self.text.error(self.last, message).hint(hint).into()
    }

    /// Fails unless all has been read.
    pub fn finish(mut self) -> Result<()> {
        self.last = self.rest;
        if self.rest.is_empty() { Ok(()) } else { Err(self.overrun()) }
    }
}
