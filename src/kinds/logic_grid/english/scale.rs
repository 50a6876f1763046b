//! What a category measures, as far as its name and its items show.

use hashbrown::HashSet;
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::super::amount::number_in;
use super::super::calendar::Timeline;
use super::super::names::Category;
use super::units::{Quantity, Unit};
use super::vocabulary::multiplier;
use super::words::{Sort, Word, whole, words};
use crate::english::WordList;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Money,
    Age,
    /// A year, a month, a weekday or a date.
    Date,
    TimeOfDay,
    Duration,
    Length,
    Height,
    Width,
    Depth,
    Distance,
    /// One of the last five, but nothing says which.
    Extent,
    Weight,
    Size,
    Speed,
    Heat,
    Loudness,
    Brightness,
    Power,
    Score,
    /// A number of anything else.
    Count,
    /// A standing, where first is best.
    Rank,
    /// A place in a sequence, such as a chapter.
    Turn,
    Floor,
    /// A place in a row, such as a seat.
    Row,
    /// Nothing: its items have only the order of their list.
    Listed,
}

use Measure::{
    Age, Brightness, Count, Date, Depth, Distance, Duration, Extent, Floor, Heat, Height, Length,
    Listed, Loudness, Money, Power, Rank, Row, Score, Size, Speed, TimeOfDay, Turn, Weight, Width,
};

/// The roots of the nouns, verbs and adjectives that belong to each measure.
static WORDS: [(Measure, WordList); 19] = [
    (
        Money,
        WordList::new(
            "allow bid bill bonus budget charg cost deposit donat earn fare fee gross incom money pay payment \
         price rent salari sell spend tip valu wage worth",
        ),
    ),
    (Age, WordList::new("age born old")),
    (Duration, WordList::new("durat time")),
    (Length, WordList::new("length long")),
    (Height, WordList::new("altitud elev height tall")),
    (Width, WordList::new("diamet thick wide width wingspan")),
    (Depth, WordList::new("deep depth")),
    (Distance, WordList::new("distanc mileag rang")),
    (Weight, WordList::new("mass weigh weight")),
    (Size, WordList::new("area capac size volum")),
    (Speed, WordList::new("speed veloc")),
    (Heat, WordList::new("heat scovill temperatur")),
    (Loudness, WordList::new("db decibel loud nois")),
    (Brightness, WordList::new("bright lumen")),
    (Power, WordList::new("horsepow hp power strength volt voltag watt wattag")),
    (Score, WordList::new("mark point pts rate score stroke")),
    (Rank, WordList::new("come finish place rank seed stand")),
    (Turn, WordList::new("act chapter episod order posit round slot track turn")),
    (Floor, WordList::new("deck floor grade level shelf storey stori")),
];

static ROWS: WordList = WordList::new(
    "address aisl apart bay berth booth cabin chair cottag desk door flat gate hous lane locker lot \
     offic pen platform plot room seat space spot stall tabl tent",
);

/// The roots of some words, and those of the names of categories that they are the opposite of.
static OPPOSITES: [(WordList, WordList); 3] = [
    (WordList::new("conced lose"), WordList::new("goal place point rank run score victori win")),
    (WordList::new("win"), WordList::new("defeat loss")),
    (
        WordList::new("discount earn leav refund save"),
        WordList::new("bill cost fare fee price rent"),
    ),
];

const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "extra large", "huge"];

impl Measure {
    pub fn of_word(root: &str) -> Option<Self> {
        let found = WORDS.iter().find(|(_, words)| words.has(root)).map(|&(measure, _)| measure);
        found.or(ROWS.has(root).then_some(Row))
    }

    fn of_quantity(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Money => Money,
            Quantity::Time => Duration,
            Quantity::Length => Extent,
            Quantity::Weight => Weight,
            Quantity::Size => Size,
            Quantity::Speed => Speed,
            Quantity::Heat => Heat,
            Quantity::Share => Score,
        }
    }

    pub fn is_counted_in(self, quantity: Quantity) -> bool {
        self == Self::of_quantity(quantity)
            || match quantity {
                Quantity::Time => matches!(self, Age | Date | Length),
                Quantity::Length => {
                    matches!(self, Length | Height | Width | Depth | Distance | Size)
                }
                Quantity::Weight => self == Size,
                _ => false,
            }
    }

    /// Whether its numbers may count things that its name does not mention, such as people or goals.
    pub fn is_tally(self) -> bool {
        matches!(self, Count | Score | Size)
    }

    /// Whether its items are places, which nobody has more or less of.
    pub fn is_place(self) -> bool {
        matches!(self, Rank | Turn | Floor | Row | Listed)
    }
}

/// The numbers in a category's items, and the words round them.
struct Numbers {
    values: Vec<BigRational>,
    /// The same in each item, such as `$`, `million` or `chapter`.
    label: Vec<Word<'static>>,
}

pub(super) struct Scale {
    pub measure: Measure,
    /// What its name says that it measures, whether or not its items can be compared.
    pub named: Option<Measure>,
    /// For each item, a number that is greater if it is more or later.
    pub values: Option<Vec<BigRational>>,
    pub timeline: Option<Timeline>,
    /// Whether each item holds its value in digits.
    pub has_digits: bool,
    /// Whether those count back, as years BCE do.
    pub counts_back: bool,
    pub unit: Option<&'static Unit>,
    /// What an item's `million` multiplies its number by.
    pub factor: BigRational,
    /// The roots of the words of its name, and of those that all of its items share.
    pub roots: HashSet<String>,
    /// Those of its name alone.
    pub name: HashSet<String>,
}

impl Scale {
    pub fn new(category: &Category) -> Self {
        let name = words(&category.name).filter(|it| !it.is_closed()).collect_vec();
        let named = name.iter().rev().find_map(|it| Measure::of_word(&it.root));
        let mut scale = Self {
            measure: Listed,
            named,
            values: None,
            timeline: Timeline::of(&category.items),
            has_digits: false,
            counts_back: false,
            unit: None,
            factor: BigRational::one(),
            roots: name.iter().map(|it| it.root.clone()).collect(),
            name: name.iter().map(|it| it.root.clone()).collect(),
        };
        if let Some(timeline) = &scale.timeline {
            scale.measure = if timeline.is_of_day() { TimeOfDay } else { Date };
            scale.values = Some(timeline.order());
        } else if let Some(ranks) = ranks(&category.items) {
            let is_prize = scale.name.contains("prize")
                || category.items[0].to_lowercase().ends_with(" place");
            scale.measure =
                named.filter(|it| it.is_place()).unwrap_or(if is_prize { Rank } else { Turn });
            scale.values = Some(ranks);
        } else if let Some(numbers) = numbers(&category.items) {
            scale.take_numbers(numbers, &name, named);
        } else if let Some(sizes) = sizes(&category.items) {
            scale.measure = Size;
            scale.values = Some(sizes);
        } else if let Some(place @ (Row | Turn)) = named.filter(|_| is_lettered(&category.items)) {
            scale.measure = place;
        }
        scale
    }

    fn take_numbers(&mut self, numbers: Numbers, name: &[Word<'_>], named: Option<Measure>) {
        let Numbers { mut values, label } = numbers;
        let named = named.or(label.iter().find_map(|it| Measure::of_word(&it.root)));
        let own_unit = label.iter().find_map(Word::unit);
        self.unit = own_unit.or(name.iter().find_map(Word::unit));
        self.counts_back = label.iter().any(|it| it.is_any(&["bc", "bce", "ago"]));
        let is_year = |it: &BigRational| {
            it.is_integer() && it.to_i64().is_some_and(|year| (1000..3000).contains(&year))
        };
        let may_be_years = label.is_empty() && self.unit.is_none_or(|it| it.name() == "year");
        let has_era = self.counts_back || label.iter().any(|it| it.is_any(&["ad", "ce"]));
        self.measure = match (named, self.unit) {
            _ if has_era => Date,
            (Some(named), Some(unit)) if named.is_counted_in(unit.quantity) => match named {
                Length if unit.quantity == Quantity::Time => Duration,
                _ => named,
            },
            (None, _) if may_be_years && values.iter().all(is_year) => Date,
            (Some(named), _) if own_unit.is_none() => named,
            (_, Some(unit)) => Measure::of_quantity(unit.quantity),
            (_, None) => Count,
        };
        if matches!(self.measure, Age | Date) {
            self.unit = self.unit.or(Unit::called("year"));
        }
        if self.counts_back {
            for value in &mut values {
                *value = -&*value;
            }
        }
        let factor = label.iter().find_map(|it| multiplier(&it.key)).unwrap_or(1);
        self.factor = BigRational::from_integer(factor.into());
        let telling = label
            .into_iter()
            .filter(|it| it.is_open() && it.unit().is_none() && multiplier(&it.key).is_none());
        self.roots.extend(telling.map(|it| it.root));
        self.values = Some(values);
        self.has_digits = true;
    }

    /// Whether its values rise or fall along its list. `None` if they do neither.
    pub fn rises(&self) -> Option<bool> {
        match &self.values {
            None => Some(true),
            Some(values) if values.is_sorted_by(|a, b| a < b) => Some(true),
            Some(values) if values.is_sorted_by(|a, b| a > b) => Some(false),
            Some(_) => None,
        }
    }

    pub fn is_ordered(&self) -> bool {
        self.measure != Listed
    }

    pub fn is_named_by(&self, word: &Word<'_>) -> bool {
        !word.is_item() && self.roots.contains(&word.root)
    }

    /// Whether a word names it, or belongs to its measure, or is its unit.
    pub fn is_meant_by(&self, word: &Word<'_>) -> bool {
        self.is_named_by(word)
            || Measure::of_word(&word.root).is_some_and(|it| it == self.measure && it != Row)
            || word.unit().zip(self.unit).is_some_and(|(a, b)| a.is_same_as(b))
    }

    /// Whether a word speaks of its opposite, as `lost` does of wins.
    pub fn is_opposed_by(&self, word: &Word<'_>) -> bool {
        let is_opposite = |(words, names): &(WordList, WordList)| {
            words.has(&word.root) && self.name.iter().any(|it| names.has(it))
        };
        !self.is_named_by(word) && OPPOSITES.iter().any(is_opposite)
    }

    /// Whether its items are 1, 2, 3 and so on, as places are numbered.
    pub fn is_numbering(&self) -> bool {
        self.values
            .as_ref()
            .is_some_and(|values| (1..).zip(values).all(|(at, it)| *it == whole(at)))
    }

    /// Whether one of its numbers may have this unit after it.
    pub fn may_be_in(&self, unit: &Unit) -> bool {
        match self.unit {
            Some(own) => unit.is_same_as(own),
            None => self.measure == Count || self.measure.is_counted_in(unit.quantity),
        }
    }
}

/// Those of items such as `first` and `2nd place`.
fn ranks(items: &[String]) -> Option<Vec<BigRational>> {
    let rank = |item: &String| match words(item).next()?.sort {
        Sort::Ordinal(rank) => Some(whole(rank)),
        _ => None,
    };
    items.iter().map(rank).collect()
}

fn sizes(items: &[String]) -> Option<Vec<BigRational>> {
    let rank = |item: &String| SIZES.iter().position(|it| it.eq_ignore_ascii_case(item));
    items.iter().map(|it| rank(it).map(whole)).collect()
}

fn is_lettered(items: &[String]) -> bool {
    items.iter().all(|it| it.rsplit(' ').next().is_some_and(|last| last.chars().count() == 1))
}

fn numbers(items: &[String]) -> Option<Numbers> {
    let values =
        items.iter().map(|it| number_in(it).map(|(value, _)| value)).collect::<Option<Vec<_>>>()?;
    let label = |item: &String| {
        let is_label = |word: &Word<'_>| {
            word.sort == Sort::Plain && !word.key.starts_with(|it: char| it.is_ascii_digit())
        };
        let label = words(item).filter(|it| is_label(it) || it.is("second"));
        label
            .map(|Word { key, root, sort, .. }| Word { written: "", key, root, sort })
            .collect_vec()
    };
    let roots = |item| {
        label(item)
            .into_iter()
            .map(|it| it.unit().map_or(it.root, |it| it.name().into()))
            .collect_vec()
    };
    items.iter().map(roots).all_equal().then(|| Numbers { values, label: label(&items[0]) })
}
