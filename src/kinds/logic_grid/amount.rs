//! The number inside a name such as `$4.50`, `12 kg` or `14,210`, exactly.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::names::MAX_NAME;
use crate::text::split_digits;

/// The one number in `name`, and the text on either side of it. `None` if it has none, or several.
pub(super) fn number_in(name: &str) -> Option<(BigRational, [&str; 2])> {
    if name.len() > 4 * MAX_NAME {
        return None;
    }
    let start = name.find(|it: char| it.is_ascii_digit())?;
    let mut before = &name[..start];
    // A point or a hyphen that follows a letter is punctuation, as in `No.5` or `GX-13`.
    let ends_freely = |text: &str, marks: &[char]| {
        text.strip_suffix(marks).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
    };
    if ends_freely(before, &['.']) {
        before = before.strip_suffix('.')?;
    }
    let (whole, mut rest) = split_digits(&name[before.len()..]);
    let mut digits = whole.to_owned();
    while let Some((group, tail)) = rest.strip_prefix(',').map(split_digits)
        && group.len() == 3
    {
        digits.push_str(group);
        rest = tail;
    }
    let (decimals, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    if rest.contains(|it: char| it.is_ascii_digit()) {
        return None;
    }
    let scaled: BigInt = (digits + decimals).parse().ok()?;
    let number = BigRational::new(scaled, BigInt::from(10).pow(decimals.len() as u32));
    let is_negative = ends_freely(before.trim_end_matches(['$', '€', '£', '¥']), &['-', '−']);
    Some((if is_negative { -number } else { number }, [before, rest]))
}

/// A number that is not negative, in digits. One that was read from digits comes out exactly.
pub(super) fn decimal(number: &BigRational) -> String {
    let ten = BigRational::from_integer(10.into());
    let mut scaled = number.clone();
    let mut places = 0;
    while !scaled.is_integer() && places < 4 * MAX_NAME {
        scaled *= &ten;
        places += 1;
    }
    let mut digits = format!("{:0>width$}", scaled.to_integer().to_string(), width = places + 1);
    if places > 0 {
        digits.insert(digits.len() - places, '.');
    }
    digits
}

/// A difference as so many places, if the numbers rise or fall evenly.
pub(super) fn places_for(amount: &BigRational, numbers: &[BigRational]) -> Option<i64> {
    let step = numbers.iter().tuple_windows().map(|(a, b)| b - a).all_equal_value().ok()?;
    let places = (!step.is_zero()).then(|| amount / step)?;
    if places.is_integer() { places.to_i64() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_their_one_number() {
        let number = |name| number_in(name).map(|(number, _)| number.to_string());
        for (name, wanted) in [
            ("1984", "1984"),
            ("$4.50", "9/2"),
            ("153 ft.", "153"),
            ("1,234,567 km", "1234567"),
            ("-3°C", "-3"),
            ("-$5", "-5"),
            ("GX-13", "13"),
            ("No.5", "5"),
            (".5 l", "1/2"),
        ] {
            assert_eq!(number(name).as_deref(), Some(wanted), "{name}");
        }
        for name in ["noon", "8:30am", "4,50", "1.2.3", "5 ft 6"] {
            assert_eq!(number(name), None, "{name}");
        }
    }
}
