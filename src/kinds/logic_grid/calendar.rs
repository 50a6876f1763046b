//! Items that are times of day, weekdays, months or dates.

use itertools::Itertools;
use num_rational::BigRational;

use crate::text::{split_digits, words};

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// By month, the days of a common year that come before it.
const DAYS_BEFORE: [i64; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

const HOUR: i64 = 60;
const DAY: i64 = 24 * HOUR;

/// Dates are ordered as if each month had this many days.
const LONG_MONTH: i64 = 32;

/// What a difference between two times is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Span {
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Year,
}

impl Span {
    const NAMED: [(&str, Self); 6] = [
        ("minute", Self::Minute),
        ("hour", Self::Hour),
        ("day", Self::Day),
        ("week", Self::Week),
        ("month", Self::Month),
        ("year", Self::Year),
    ];

    /// The span that a word names, in the singular or the plural.
    pub fn called(word: &str) -> Option<Self> {
        let word = word.strip_suffix(['s', 'S']).unwrap_or(word);
        Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, span)| span)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    TimeOfDay,
    Weekday,
    Month,
    Date,
}

#[derive(Clone, Copy)]
struct Moment {
    sort: Sort,
    /// In minutes, days or months; for a date, in days of long months.
    at: i64,
    /// When the same name comes round again, unless it never does.
    period: Option<i64>,
}

/// A category whose items are all times of one sort.
pub(super) struct Timeline {
    sort: Sort,
    moments: Vec<i64>,
}

impl Timeline {
    pub fn of(items: &[String]) -> Option<Self> {
        let moments: Vec<Moment> = items.iter().map(|it| moment(it)).collect::<Option<_>>()?;
        let sort = moments.iter().map(|it| it.sort).all_equal_value().ok()?;
        let periods = moments.iter().map(|it| it.period).collect::<Option<Vec<_>>>();
        if periods.is_none() && moments.iter().any(|it| it.period.is_some()) {
            return None;
        }
        let mut moments = moments.iter().map(|it| it.at).collect_vec();
        if let Some(period) = periods.and_then(|it| it.into_iter().max()) {
            unwind(&mut moments, period);
        }
        Some(Self { sort, moments })
    }

    pub fn is_of_day(&self) -> bool {
        self.sort == Sort::TimeOfDay
    }

    /// For each item, a number that is greater if it is later.
    pub fn order(&self) -> Vec<BigRational> {
        self.moments.iter().map(|&it| ratio(it, 1)).collect()
    }

    /// For each item, so many spans from some fixed time. A date is in the month that it names.
    pub fn counted_in(&self, span: Span) -> Option<Vec<BigRational>> {
        let months = || self.moments.iter().map(|it| it / LONG_MONTH).collect();
        let counts = match (self.sort, span) {
            (Sort::TimeOfDay, Span::Minute | Span::Hour)
            | (Sort::Weekday, Span::Day)
            | (Sort::Month, Span::Month | Span::Year) => self.moments.clone(),
            (Sort::Date, Span::Day | Span::Week) => self.days()?,
            (Sort::Date, Span::Month | Span::Year) => months(),
            _ => return None,
        };
        let in_one = match span {
            Span::Hour => HOUR,
            Span::Week => 7,
            Span::Year => 12,
            Span::Minute | Span::Day | Span::Month => 1,
        };
        Some(counts.into_iter().map(|it| ratio(it, in_one)).collect())
    }

    /// `None` if the end of a February lies among the dates, since its length is in doubt.
    fn days(&self) -> Option<Vec<i64>> {
        let februaries_before = |at: &i64| (at / LONG_MONTH + 10) / 12;
        let day = |at: &i64| {
            let month = at / LONG_MONTH;
            month / 12 * 365 + DAYS_BEFORE[(month % 12) as usize] + at % LONG_MONTH
        };
        let is_certain = self.moments.iter().map(februaries_before).all_equal();
        is_certain.then(|| self.moments.iter().map(day).collect())
    }
}

fn ratio(count: i64, divisor: i64) -> BigRational {
    BigRational::new(count.into(), divisor.into())
}

/// Takes a list such as November, December, January to run on into the next round, if it is in order
/// that way and spans less.
fn unwind(moments: &mut [i64], period: i64) {
    let drops = (1..moments.len()).filter(|&at| moments[at] < moments[at - 1]);
    let Ok(drop) = drops.exactly_one() else { return };
    let unwound = moments[moments.len() - 1] + period - moments[0];
    if unwound < moments[drop - 1] - moments[drop] {
        for moment in &mut moments[drop..] {
            *moment += period;
        }
    }
}

fn position(names: &[&str], word: &str) -> Option<usize> {
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word))
}

/// The whole name of a month that is in lower case, and may be cut short.
pub(super) fn month_spelt_out(word: &str) -> Option<&'static str> {
    position(&MONTHS, word).map(|at| MONTHS[at])
}

/// The same, for a month or a weekday.
pub(super) fn spelt_out(word: &str) -> Option<&'static str> {
    month_spelt_out(word).or_else(|| position(&WEEKDAYS, word).map(|at| WEEKDAYS[at]))
}

fn moment(name: &str) -> Option<Moment> {
    let name = name.to_lowercase();
    if let Some(day) = position(&WEEKDAYS, name.trim_end_matches('.')) {
        return Some(Moment { sort: Sort::Weekday, at: day as i64, period: Some(7) });
    }
    time_of_day(&name).or_else(|| date(&name))
}

fn time_of_day(name: &str) -> Option<Moment> {
    let (hours, rest) = split_digits(name);
    let (minutes, rest) = rest.strip_prefix([':', '.']).map_or(("", rest), split_digits);
    let ending: String = words(rest).collect();
    let hours: i64 = if hours.is_empty() { 12 } else { hours.parse().ok()? };
    let has_digits = name.starts_with(|it: char| it.is_ascii_digit());
    let is_hour = has_digits && hours <= 24;
    let is_clock = is_hour && name.contains(':');
    let (hours, period) = match ending.as_str() {
        "noon" | "midday" if hours == 12 => (12, DAY),
        "midnight" if hours == 12 => (0, DAY),
        "am" if is_hour && hours <= 12 => (hours % 12, DAY),
        "pm" if is_hour && hours <= 12 => (hours % 12 + 12, DAY),
        "oclock" if is_hour => (hours, DAY / 2),
        "" if is_clock && (1..=12).contains(&hours) => (hours, DAY / 2),
        "" if is_clock => (hours, DAY),
        _ => return None,
    };
    let minutes = match minutes.len() {
        0 => 0,
        2 => minutes.parse().ok().filter(|&it| it < HOUR)?,
        _ => return None,
    };
    Some(Moment { sort: Sort::TimeOfDay, at: hours * HOUR + minutes, period: Some(period) })
}

/// A month, with a day or a year or both, in any order.
fn date(name: &str) -> Option<Moment> {
    let mut month = None;
    let mut day = None;
    let mut year = None;
    for word in words(name).filter(|word| !["of", "the"].contains(word)) {
        let (digits, ending) = split_digits(word);
        let (part, value) = match (digits.len(), ending) {
            (0, _) => (&mut month, position(&MONTHS, word)? as i64),
            (1 | 2, "" | "st" | "nd" | "rd" | "th") => {
                (&mut day, digits.parse().ok().filter(|it| (1..LONG_MONTH).contains(it))?)
            }
            (4, "") => (&mut year, digits.parse().ok()?),
            _ => return None,
        };
        if part.replace(value).is_some() {
            return None;
        }
    }
    let months = 12 * year.unwrap_or(0) + month?;
    let period = year.is_none().then_some(12);
    Some(match day {
        None => Moment { sort: Sort::Month, at: months, period },
        Some(day) => Moment {
            sort: Sort::Date,
            at: months * LONG_MONTH + day,
            period: period.map(|it| it * LONG_MONTH),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many spans each item is after the first.
    fn gaps(items: &str, span: Span) -> Option<String> {
        let items = items.split(", ").map(String::from).collect_vec();
        let counts = Timeline::of(&items)?.counted_in(span)?;
        Some(counts[1..].iter().map(|it| it - &counts[0]).join(" "))
    }

    #[test]
    fn times_are_counted_by_the_clock_and_the_calendar() {
        for (items, span, wanted) in [
            ("11:30 a.m., 12 noon, 1pm", Span::Hour, "1/2 3/2"),
            ("11:00, 12:00, 1:00", Span::Hour, "1 2"),
            ("23:00, 0:15", Span::Minute, "75"),
            ("11pm, midnight, 12:10am", Span::Minute, "60 70"),
            ("Sat, Sunday, Mon.", Span::Day, "1 2"),
            ("November, Dec, January", Span::Month, "1 2"),
            ("March, January, February", Span::Month, "-2 -1"),
            ("April 28th, 5 May", Span::Week, "1"),
            ("December 30, January 2", Span::Day, "3"),
            ("April 13th, June 2nd", Span::Month, "2"),
            ("May 1999, May 2001", Span::Year, "2"),
        ] {
            assert_eq!(gaps(items, span).as_deref(), Some(wanted), "{items}");
        }
    }

    #[test]
    fn what_is_in_doubt_is_not_counted() {
        assert_eq!(gaps("February 27, March 2", Span::Day), None);
        assert_eq!(gaps("May, June", Span::Day), None);
        assert_eq!(gaps("May, June 2020", Span::Month), None);
        assert_eq!(gaps("May, Monday", Span::Month), None);
        assert_eq!(gaps("9, 10", Span::Hour), None);
    }
}
