//! A puzzle's categories and items, and finding them by name.

use hashbrown::{HashMap, HashSet};

/// The most categories, and the most items in one.
pub(super) const MAX_SIZE: usize = 100;

/// The most characters in a name.
pub(super) const MAX_NAME: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Item {
    pub category: usize,
    pub index: usize,
}

pub(super) struct Category {
    pub name: String,
    pub items: Vec<String>,
}

/// At least one category, all of one size.
pub(super) struct Names {
    pub categories: Vec<Category>,
    items_by_key: HashMap<String, Vec<Item>>,
    categories_by_key: HashMap<String, usize>,
    shared: HashSet<Item>,
    /// The length in bytes of the longest key.
    pub longest: usize,
}

/// A name without what does not tell names apart: letter case, runs of spaces, curly apostrophes.
pub(super) fn key(name: &str) -> String {
    let mut key = tidy(name);
    if key.is_ascii() {
        key.make_ascii_lowercase();
        return key;
    }
    key.to_lowercase().replace('’', "'")
}

/// A name with single spaces between its words.
pub(super) fn tidy(name: &str) -> String {
    let mut tidy = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !tidy.is_empty() {
            tidy.push(' ');
        }
        tidy.push_str(word);
    }
    tidy
}

impl Names {
    pub fn new(categories: Vec<Category>) -> Self {
        let mut items_by_key = HashMap::<_, Vec<Item>>::new();
        let mut categories_by_key = HashMap::new();
        for (category, Category { name, items }) in categories.iter().enumerate() {
            categories_by_key.insert(key(name), category);
            for (index, name) in items.iter().enumerate() {
                items_by_key.entry(key(name)).or_default().push(Item { category, index });
            }
        }
        let keys = items_by_key.keys().chain(categories_by_key.keys());
        let longest = keys.map(String::len).max().unwrap_or(0);
        let shared = items_by_key.values().filter(|it| it.len() > 1).flatten().copied().collect();
        Self { categories, items_by_key, categories_by_key, shared, longest }
    }

    /// The number of items in each category.
    pub fn size(&self) -> usize {
        self.categories[0].items.len()
    }

    /// Every item, category by category.
    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        let size = self.size();
        let of = move |category| (0..size).map(move |index| Item { category, index });
        (0..self.categories.len()).flat_map(of)
    }

    /// An item's position in [`Self::items`].
    pub fn number(&self, item: Item) -> usize {
        item.category * self.size() + item.index
    }

    /// The item at a position in [`Self::items`].
    pub fn item(&self, number: usize) -> Item {
        Item { category: number / self.size(), index: number % self.size() }
    }

    pub fn name(&self, item: Item) -> &str {
        &self.categories[item.category].items[item.index]
    }

    /// Whether another category has an item of the same name.
    pub fn is_shared(&self, item: Item) -> bool {
        self.shared.contains(&item)
    }

    /// An item's name, with its category's in front if another item shares it.
    pub fn full_name(&self, item: Item) -> String {
        if self.is_shared(item) {
            format!("{}:{}", self.categories[item.category].name, self.name(item))
        } else {
            self.name(item).to_owned()
        }
    }

    /// A name that reads well in a sentence: a bare number has its category's name in front.
    pub fn row_name(&self, item: Item) -> String {
        match self.name(item) {
            number if number.bytes().all(|it| it.is_ascii_digit()) => {
                format!("{} {number}", self.categories[item.category].name)
            }
            _ => self.full_name(item),
        }
    }

    /// An item as a place. A bare number would be taken for a clue's.
    pub fn place(&self, item: Item) -> String {
        match self.name(item) {
            number if number.bytes().all(|it| it.is_ascii_digit()) => {
                format!("{}:{number}", self.categories[item.category].name)
            }
            _ => self.full_name(item),
        }
    }

    pub fn items_called(&self, name: &str) -> &[Item] {
        self.items_by_key.get(&key(name)).map_or(&[], Vec::as_slice)
    }

    pub fn item_in(&self, category: usize, name: &str) -> Option<Item> {
        self.items_called(name).iter().copied().find(|item| item.category == category)
    }

    pub fn category_called(&self, name: &str) -> Option<usize> {
        self.categories_by_key.get(&key(name)).copied()
    }
}
