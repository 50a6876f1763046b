//! How a row of tokens is written in an address. An empty token is a place that has nothing.

use super::cursor::Cursor;
use super::items::{self, digit, listed, number, number_listed, token};
use crate::protocol::Result;
use crate::rules::syntax::{Code, Legend};

/// Gaps are written with the last digits of this base.
const BASE: u32 = 36;

/// A code of the commonest sort. A digit from `first_gap` up stands for one empty place or more. Anything
/// else starts an item, which is a token and perhaps some empty places after it.
pub(super) struct Runs<'a> {
    first_gap: u32,
    /// The most empty places that an item can take in.
    most_taken_in: usize,
    read: ReadItem<'a>,
    /// It is told how many to take in.
    write: WriteItem<'a>,
}

type ReadItem<'a> = Box<dyn Fn(&mut Cursor<'_>) -> Result<(String, usize)> + 'a>;
type WriteItem<'a> = Box<dyn Fn(&str, u32) -> Option<String> + 'a>;

pub(super) enum Coder<'a> {
    Runs(Runs<'a>),
    /// Each character holds so many places, each a digit of a base.
    Packed {
        legend: &'a Legend,
        base: u32,
        places: usize,
    },
    /// Each place has a digit of a base, or `-` and two.
    Dense {
        legend: &'a Legend,
        base: u32,
    },
}

impl<'a> Coder<'a> {
    pub fn new(code: Code, legend: &'a Legend) -> Self {
        let named = move |number| listed(legend, Some(number));
        let number_of = move |token: &str| number_listed(legend, token)?;
        match code {
            Code::Bits => Self::Packed { legend, base: 2, places: 5 },
            Code::Triples => Self::Packed { legend, base: 3, places: 3 },
            Code::Base(base) => Self::Dense { legend, base },
            Code::Hex => Self::runs(
                16,
                |cursor| Ok(token(legend, items::read_hex(cursor)?)),
                |token| items::write_hex(number(legend, token)?),
            ),
            Code::Decimal => Self::runs(
                10,
                |cursor| {
                    let number = if cursor.eat('.') { None } else { Some(cursor.digit(10)?) };
                    Ok(token(legend, number))
                },
                |token| number(legend, token)?.map_or(Some(".".into()), |it| digit(it, 10)),
            ),
            Code::Symbols => {
                let after_last =
                    legend.iter().filter_map(|&(_, number)| number).max().map_or(0, |it| it + 1);
                Self::runs(
                    number_of(".").unwrap_or(after_last).min(BASE - 1),
                    move |cursor| named(cursor.digit(BASE)?).ok_or_else(|| cursor.stray()),
                    move |token| digit(number_of(token)?, BASE),
                )
            }
            Code::Arrows => Self::runs(10, items::read_arrow, items::write_arrow),
            Code::Walls => Self::runs(10, items::read_wall, items::write_wall),
            Code::Circled => Self::runs(16, items::read_circled, items::write_circled),
            Code::Rings => Self::runs(16, items::read_ring, items::write_ring),
            Code::Small => Self::small(legend),
            Code::Marks => Self::Runs(Runs {
                first_gap: 18,
                most_taken_in: 17,
                read: Box::new(move |cursor| {
                    let empty = cursor.digit(18)? as usize;
                    Ok((named(1).ok_or_else(|| cursor.stray())?, empty))
                }),
                write: Box::new(move |token, empty| number_of(token).and(digit(empty, 18))),
            }),
        }
    }

    fn runs(
        first_gap: u32,
        read: impl Fn(&mut Cursor<'_>) -> Result<String> + 'a,
        write: impl Fn(&str) -> Option<String> + 'a,
    ) -> Self {
        Self::Runs(Runs {
            first_gap,
            most_taken_in: 0,
            read: Box::new(move |cursor| Ok((read(cursor)?, 0))),
            write: Box::new(move |token, _| write(token)),
        })
    }

    /// A number up to 4, and five more for each empty place after it. A hidden one takes in none.
    fn small(legend: &'a Legend) -> Self {
        let read = move |cursor: &mut Cursor<'_>| {
            if cursor.eat('.') {
                return Ok((token(legend, None), 0));
            }
            let both = cursor.digit(15)?;
            Ok((token(legend, Some(both % 5)), both as usize / 5))
        };
        let write = move |token: &str, empty| match number(legend, token)? {
            None => (empty == 0).then(|| ".".into()),
            Some(number @ ..5) => digit(number + 5 * empty, 15),
            Some(_) => None,
        };
        Self::Runs(Runs {
            first_gap: 16,
            most_taken_in: 2,
            read: Box::new(read),
            write: Box::new(write),
        })
    }

    /// A circle: twice the empty places after it, and one more if it is black. The rules know no colours.
    pub fn dots() -> Self {
        Self::Runs(Runs {
            first_gap: 16,
            most_taken_in: 7,
            read: Box::new(|cursor| Ok(("o".into(), cursor.digit(16)? as usize / 2))),
            write: Box::new(|token, empty| digit(2 * empty, 16).filter(|_| token == "o")),
        })
    }

    pub fn blocks() -> Self {
        Self::runs(20, items::read_block, items::write_block)
    }

    pub fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>> {
        let mut tokens = vec![];
        while tokens.len() < count {
            match self {
                Self::Runs(runs) => runs.read_next(cursor, &mut tokens, count)?,
                &Self::Packed { legend, base, places } => {
                    let packed = cursor.digit(base.pow(places as u32))?;
                    let empty = value_of_empty(legend);
                    for place in (0..places as u32).rev() {
                        tokens.push(match packed / base.pow(place) % base {
                            value if value == empty => String::new(),
                            value => listed(legend, Some(value)).ok_or_else(|| cursor.stray())?,
                        });
                    }
                }
                Self::Dense { .. } if cursor.eat('.') => tokens.push(String::new()),
                &Self::Dense { legend, base } => {
                    let digits = if cursor.eat('-') { 2 } else { 1 };
                    tokens.push(token(legend, Some(cursor.number(base, digits)?)));
                }
            }
        }
        tokens.truncate(count);
        Ok(tokens)
    }

    /// Whether it has a form for a token, or for an empty place.
    pub fn can_write(&self, token: &str) -> bool {
        self.write(&[token]).is_some()
    }

    pub fn write(&self, tokens: &[&str]) -> Option<String> {
        match self {
            Self::Runs(runs) => runs.write_all(tokens),
            &Self::Packed { legend, base, places } => {
                let value = |token: &str| match token {
                    "" => Some(value_of_empty(legend)),
                    _ => number_listed(legend, token)?.filter(|&value| value < base),
                };
                let pack = |some: &[&str]| {
                    let packed =
                        some.iter().try_fold(0, |sum, token| Some(sum * base + value(token)?))?;
                    digit(packed * base.pow((places - some.len()) as u32), BASE)
                };
                tokens.chunks(places).map(pack).collect()
            }
            &Self::Dense { legend, base } => {
                let write = |&token: &&str| {
                    // The types that use the greater bases have a number in every place.
                    if token.is_empty() {
                        return (base == 16).then(|| ".".into());
                    }
                    let number = number(legend, token)??;
                    digit(number, base)
                        .or_else(|| Some(format!("-{}", items::digits(number, base, 2)?)))
                };
                tokens.iter().map(write).collect()
            }
        }
    }
}

/// In a packed code, an empty place is 0, unless the legend has a token for that.
fn value_of_empty(legend: &Legend) -> u32 {
    listed(legend, Some(0)).is_some().into()
}

pub(super) fn read_bits(cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<bool>> {
    let tokens = Coder::new(Code::Bits, &vec![("1".into(), Some(1))]).read(cursor, count)?;
    Ok(tokens.iter().map(|token| !token.is_empty()).collect())
}

pub(super) fn write_bits(bits: impl Iterator<Item = bool>) -> String {
    let tokens: Vec<&str> = bits.map(|is_set| if is_set { "1" } else { "" }).collect();
    Coder::new(Code::Bits, &vec![("1".into(), Some(1))]).write(&tokens).expect("each has a form")
}

impl Runs<'_> {
    fn read_next(
        &self,
        cursor: &mut Cursor<'_>,
        tokens: &mut Vec<String>,
        count: usize,
    ) -> Result<()> {
        let gap =
            cursor.peek().filter(|it| !it.is_ascii_uppercase()).and_then(|it| it.to_digit(BASE));
        let empty = match gap.and_then(|digit| digit.checked_sub(self.first_gap)) {
            Some(more) => {
                cursor.take()?;
                if tokens.len() + more as usize >= count {
                    return Err(cursor.overrun());
                }
                more as usize + 1
            }
            None => {
                let (token, empty) = (self.read)(cursor)?;
                tokens.push(token);
                empty
            }
        };
        tokens.resize(tokens.len() + empty, String::new());
        Ok(())
    }

    fn write_all(&self, mut tokens: &[&str]) -> Option<String> {
        let empty_at_start = |tokens: &[&str], most: usize| {
            tokens.iter().take(most).take_while(|token| token.is_empty()).count()
        };
        let mut written = String::new();
        while let Some((&token, rest)) = tokens.split_first() {
            let taken = if token.is_empty() {
                let gap = empty_at_start(tokens, (BASE - self.first_gap) as usize);
                written += &digit(self.first_gap + gap as u32 - 1, BASE)?;
                gap
            } else {
                let most = empty_at_start(rest, self.most_taken_in);
                let with = |empty: usize| Some(((self.write)(token, empty as u32)?, empty));
                let (item, empty) = with(most).or_else(|| with(0))?;
                written += &item;
                1 + empty
            };
            tokens = &tokens[taken..];
        }
        Some(written)
    }
}
