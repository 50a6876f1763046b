//! Units of measure, and how to change one into another.

use std::sync::LazyLock;

use hashbrown::HashMap;
use num_rational::BigRational;

/// What a unit measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quantity {
    Money,
    Time,
    Length,
    Weight,
    Size,
    Speed,
    Heat,
    Share,
}

pub(super) struct Unit {
    /// The usual one first.
    spellings: &'static str,
    pub quantity: Quantity,
    /// The smallest unit of those that it can be changed into exactly.
    base: &'static str,
    /// How many of those it is.
    size: u64,
}

const fn unit(spellings: &'static str, quantity: Quantity, size: u64, base: &'static str) -> Unit {
    Unit { spellings, quantity, base, size }
}

use Quantity::{Heat, Length, Money, Share, Size, Speed, Time, Weight};

#[rustfmt::skip]
static UNITS: [Unit; 42] = [
    unit("dollar dollars $ buck bucks", Money, 100, "cent"),
    unit("euro euros €", Money, 100, "cent"),
    unit("cent cents ¢", Money, 1, "cent"),
    unit("£ quid", Money, 100, "penny"),
    unit("penny pence", Money, 1, "penny"),
    unit("yen ¥", Money, 1, "yen"),
    unit("second seconds sec secs", Time, 1, "second"),
    unit("minute minutes min mins", Time, 60, "second"),
    unit("hour hours hr hrs", Time, 3600, "second"),
    unit("day days night nights", Time, 86_400, "second"),
    unit("week weeks", Time, 604_800, "second"),
    unit("fortnight fortnights", Time, 1_209_600, "second"),
    unit("month months", Time, 1, "month"),
    unit("year years yr yrs", Time, 12, "month"),
    unit("decade decades", Time, 120, "month"),
    unit("century centuries", Time, 1200, "month"),
    unit("inch inches", Length, 1, "inch"),
    unit("foot feet ft", Length, 12, "inch"),
    unit("yard yards yd yds", Length, 36, "inch"),
    unit("mile miles mi", Length, 63_360, "inch"),
    unit("lightyear lightyears ly", Length, 1, "lightyear"),
    unit("millimeter millimeters millimetre millimetres mm", Length, 1, "mm"),
    unit("centimeter centimeters centimetre centimetres cm", Length, 10, "mm"),
    unit("meter meters metre metres m", Length, 1000, "mm"),
    unit("kilometer kilometers kilometre kilometres km", Length, 1_000_000, "mm"),
    unit("ounce ounces oz", Weight, 1, "ounce"),
    unit("pound pounds lb lbs", Weight, 16, "ounce"),
    unit("milligram milligrams mg", Weight, 1, "mg"),
    unit("gram grams g gm", Weight, 1000, "mg"),
    unit("kilogram kilograms kilo kilos kg kgs", Weight, 1_000_000, "mg"),
    unit("ton tons tonne tonnes", Weight, 1, "ton"),
    unit("carat carats ct", Weight, 1, "carat"),
    unit("milliliter milliliters millilitre millilitres ml", Size, 1, "ml"),
    unit("liter liters litre litres", Size, 1000, "ml"),
    unit("gallon gallons gal", Size, 1, "gallon"),
    unit("acre acres", Size, 1, "acre"),
    unit("square sq", Size, 1, "square"),
    unit("mph", Speed, 1, "mph"),
    unit("kph kmh", Speed, 1, "kph"),
    unit("knot knots", Speed, 1, "knot"),
    unit("degree degrees °", Heat, 1, "degree"),
    unit("percent % percentage", Share, 1, "percent"),
];

impl Unit {
    pub fn called(word: &str) -> Option<&'static Self> {
        static BY_SPELLING: LazyLock<HashMap<&str, &Unit>> = LazyLock::new(|| {
            let spellings =
                |unit: &'static Unit| unit.spellings.split(' ').map(move |it| (it, unit));
            UNITS.iter().flat_map(spellings).collect()
        });
        BY_SPELLING.get(word).copied()
    }

    pub fn name(&self) -> &'static str {
        self.spellings.split(' ').next().unwrap_or(self.spellings)
    }

    /// Whether it is `other`. Beside prices in `£`, a pound is money.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.name() == other.name() || self.name() == "pound" && other.name() == "£"
    }

    /// How many of `other` one of it is. A dollar and a euro have cents in common, and no more.
    pub fn worth(&self, other: &Self) -> Option<BigRational> {
        if self.is_same_as(other) {
            return Some(BigRational::from_integer(1.into()));
        }
        let is_convertible = self.base == other.base && self.size != other.size;
        is_convertible.then(|| BigRational::new(self.size.into(), other.size.into()))
    }
}
