//! Finds a table that is written as JSON: `{"House 1": {"Name": "Ann", …}, …}`, or a list of rows.

use serde_json::{Deserializer, Map, Value};

use super::names::MAX_SIZE;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::text::Text;

/// The most places at which JSON may start and turn out to be none.
const MOST_FALSE_STARTS: usize = 200;

/// What parsed JSON may take, for each byte of its text.
const BYTES_PER_BYTE: usize = 48;

/// Rows that all have the same keys.
pub(super) struct Keyed {
    /// An empty one heads the column of the rows' own keys.
    pub keys: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The last table in a text, which may be the value of `solution`.
pub(super) fn last_table(text: Text<'_>, budget: &Budget) -> Result<Option<Keyed>> {
    if !text.as_str().contains('{') {
        return Ok(None);
    }
    budget.make_room(BYTES_PER_BYTE * text.as_str().len())?;
    // Models put raw line ends in their strings, which JSON does not allow.
    let flat = text.as_str().replace(['\n', '\r', '\t'], " ");
    let mut last = None;
    let mut cut_short = None;
    let mut false_starts = 0;
    let mut start = 0;
    while false_starts < MOST_FALSE_STARTS
        && let Some(found) = flat[start..].find(['{', '['])
    {
        start += found;
        let opening = if flat[start..].starts_with('{') { '"' } else { '{' };
        if !flat[start + 1..].trim_start().starts_with(opening) {
            start += 1;
            continue;
        }
        let mut values = Deserializer::from_str(&flat[start..]).into_iter::<Value>();
        let length = match values.next() {
            Some(Ok(json)) => {
                if let Some(table) = table(json.get("solution").unwrap_or(&json)) {
                    last = Some(table);
                    cut_short = None;
                }
                values.byte_offset()
            }
            failure => {
                if failure.is_some_and(|it| it.is_err_and(|why| why.is_eof())) {
                    cut_short = cut_short.or(Some(start));
                }
                false_starts += 1;
                budget.spend((flat.len() - start) / 16)?;
                1
            }
        };
        budget.spend(length / 16)?;
        start += length;
    }
    match cut_short {
        Some(start) => {
            Err(text.error(&text.as_str()[start..=start], "this JSON is cut short").into())
        }
        None if false_starts == MOST_FALSE_STARTS => Ok(None),
        None => Ok(last),
    }
}

fn table(json: &Value) -> Option<Keyed> {
    let rows: Vec<(Option<&String>, &Value)> = match json {
        Value::Object(rows) => rows.iter().map(|(key, row)| (Some(key), row)).collect(),
        Value::Array(rows) => rows.iter().map(|row| (None, row)).collect(),
        _ => return None,
    };
    if rows.len() > MAX_SIZE {
        return None;
    }
    let (own_key, first) = rows.first()?;
    let names: Vec<&String> = first.as_object().filter(|it| it.len() <= MAX_SIZE)?.keys().collect();
    let cells = |(key, row): &(Option<&String>, &Value)| {
        let row = row.as_object()?;
        let cells = names.iter().map(|name| cell(row, name));
        Some(key.cloned().into_iter().chain(cells).collect())
    };
    let keys = own_key.map(|_| String::new()).into_iter().chain(names.iter().copied().cloned());
    Some(Keyed { keys: keys.collect(), rows: rows.iter().map(cells).collect::<Option<_>>()? })
}

/// What a row has under a key, in either letter case; nothing if it lacks the key.
fn cell(row: &Map<String, Value>, key: &str) -> String {
    let in_any_case =
        || row.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value);
    match row.get(key).or_else(in_any_case) {
        Some(Value::String(text)) => text.clone(),
        other => other.map(Value::to_string).unwrap_or_default(),
    }
}
