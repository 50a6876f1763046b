//! Matches values against the patterns that `patterns.py` describes.

use serde_json::{Map, Value, json};

/// Each way in which a value breaks a pattern.
pub fn compare(pattern: &Value, value: &Value) -> Vec<String> {
    match (pattern, value) {
        (Value::Object(parts), Value::Array(items)) if is_open_list(parts) => {
            compare_open_list(parts, items)
        }
        (Value::Object(parts), Value::Object(fields)) if !is_open_list(parts) => {
            compare_fields(parts, fields)
        }
        (Value::Array(parts), Value::Array(items)) if parts.len() == items.len() => {
            parts.iter().zip(items).flat_map(|(part, item)| compare(part, item)).collect()
        }
        _ if pattern == value || type_of(value).is_some_and(|name| pattern == name) => vec![],
        _ => vec![format!("was {pattern}, is {value}")],
    }
}

fn is_open_list(parts: &Map<String, Value>) -> bool {
    parts.contains_key("<every>") || parts.contains_key("<some>")
}

fn compare_open_list(parts: &Map<String, Value>, items: &[Value]) -> Vec<String> {
    let mut faults = vec![];
    if let Some(every) = parts.get("<every>") {
        faults.extend(items.iter().flat_map(|item| compare(every, item)));
    }
    if let Some(Value::Array(wanted)) = parts.get("<some>") {
        for part in wanted {
            if !items.iter().any(|item| compare(part, item).is_empty()) {
                faults.push(format!("has no item like {part}"));
            }
        }
    }
    faults
}

fn compare_fields(parts: &Map<String, Value>, fields: &Map<String, Value>) -> Vec<String> {
    let mut faults = vec![];
    for (name, part) in parts {
        match fields.get(name) {
            Some(field) => {
                faults.extend(compare(part, field).iter().map(|fault| format!("`{name}` {fault}")));
            }
            None => faults.push(format!("`{name}` is gone")),
        }
    }
    faults
}

fn type_of(value: &Value) -> Option<&'static str> {
    match value {
        Value::String(_) => Some("<string>"),
        Value::Bool(_) => Some("<boolean>"),
        Value::Number(number) if number.is_f64() => Some("<float>"),
        Value::Number(_) => Some("<integer>"),
        _ => None,
    }
}

#[test]
fn a_value_may_gain_but_may_not_lose_or_change() {
    let steps = json!({"<every>": {"text": "<string>"}, "<some>": [{"on": true}]});
    let pattern = json!({"cost": 7, "moves": "<integer>", "open": ["a"], "steps": steps});
    let steps = json!([{"text": "a"}, {"text": "b", "on": true}]);
    let kept = json!({"cost": 7, "moves": 3, "open": ["a"], "steps": steps, "new": 1});
    assert_eq!(compare(&pattern, &kept), [""; 0]);
    for (name, changed) in [
        ("cost", json!(8)),
        ("moves", json!(3.0)),
        ("moves", json!("3")),
        ("open", json!(["b"])),
        ("open", json!(["a", "b"])),
        ("steps", json!({})),
        ("steps", json!([{"text": "a"}])),
        ("steps", json!([{"on": true}])),
    ] {
        let mut broken = kept.clone();
        broken[name] = changed;
        assert_eq!(compare(&pattern, &broken).len(), 1, "{broken}");
    }
}
