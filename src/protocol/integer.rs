//! Whole numbers of any size, as replies carry them.

use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

/// The largest integer that every JSON reader holds exactly.
const JSON_SAFE: u64 = (1 << 53) - 1;

/// An exact whole number. In JSON it is an integer up to 2^53 − 1, and a decimal string beyond.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(BigInt);

impl Integer {
    pub(crate) fn new(value: impl Into<BigInt>) -> Self {
        Self(value.into())
    }

    /// The value, if it fits. Any value can be had as text, through `Display`.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }
}

impl From<i64> for Integer {
    fn from(value: i64) -> Self {
        Self::new(value)
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.to_i64() {
            Some(small) if small.unsigned_abs() <= JSON_SAFE => out.serialize_i64(small),
            _ => out.collect_str(self),
        }
    }
}

impl JsonSchema for Integer {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Integer".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["integer", "string"], "pattern": "^-?[0-9]+$"})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_turns_to_strings_where_doubles_lose_digits() {
        let json = |value: u64| serde_json::to_string(&Integer::new(value)).unwrap();
        assert_eq!(json(JSON_SAFE), "9007199254740991");
        assert_eq!(json(JSON_SAFE + 1), "\"9007199254740992\"");
    }
}
