//! Holding JSON to the schema of the type it is meant for, with messages that a map maker can act on.
//!
//! It covers what `schemars` derives from a settings struct. Whatever slips past is still refused by `serde`.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map as JsonObject, Value};

use crate::EditError;

/// A schema with no references, so that any part of it can be read alone.
pub(crate) fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// Checks `value`, and mends what is unambiguous: the letter case of keys and names, and `3.0` for `3`.
pub(crate) fn conform(schema: &Value, value: &mut Value, path: &str) -> Result<(), EditError> {
    if !accepts_type(schema, value) {
        let mut found = value.to_string();
        if found.chars().count() > 40 {
            found = found.chars().take(40).chain("…".chars()).collect();
        }
        return Err(refusal(path, &format!("must be {}, not {found}", expectation(schema))));
    }
    if let (Some(names), Value::String(name)) = (names(schema), &mut *value) {
        let known = names.iter().find(|known| known.eq_ignore_ascii_case(name));
        *name = known.ok_or_else(|| EditError::unknown(path, name, names.iter().copied()))?.to_string();
        return Ok(());
    }
    let mut refusals = Vec::new();
    for branch in branches(schema).filter(|branch| accepts_type(branch, value)).collect::<Vec<_>>() {
        match conform(branch, value, path) {
            Ok(()) => return Ok(()),
            Err(error) => refusals.push(error),
        }
    }
    if let Some(error) = refusals.into_iter().next() {
        return Err(error);
    }
    match value {
        Value::Number(_) => conform_number(schema, value, path),
        Value::String(text) => match schema["maxLength"].as_u64() {
            Some(most) if text.chars().count() as u64 > most => {
                Err(refusal(path, &format!("is longer than the limit of {most} characters")))
            }
            _ => Ok(()),
        },
        Value::Array(items) => conform_array(schema, items, path),
        Value::Object(entries) => conform_object(schema, entries, path),
        _ => Ok(()),
    }
}

fn refusal(path: &str, cause: &str) -> EditError {
    EditError::Invalid(format!("{} {cause}", if path.is_empty() { "an action" } else { path }))
}

fn branches(schema: &Value) -> impl Iterator<Item = &Value> {
    ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten()
}

fn types(schema: &Value) -> Vec<&str> {
    let own = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    own.iter().filter_map(Value::as_str).chain(branches(schema).flat_map(types)).collect()
}

/// The names that a text value must be one of, if it is a choice.
fn names(schema: &Value) -> Option<Vec<&str>> {
    let mut names: Vec<_> =
        schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    names.extend(schema["const"].as_str());
    for branch in branches(schema).filter(|branch| types(branch).contains(&"string")) {
        names.extend(self::names(branch)?);
    }
    (!names.is_empty()).then_some(names)
}

fn accepts_type(schema: &Value, value: &Value) -> bool {
    let types = types(schema);
    types.is_empty()
        || types.into_iter().any(|name| match name {
            "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
            "number" => value.is_number(),
            "string" => value.is_string(),
            "boolean" => value.is_boolean(),
            "array" => value.is_array(),
            "object" => value.is_object(),
            _ => value.is_null(),
        })
}

fn expectation(schema: &Value) -> String {
    let mut words: Vec<_> = types(schema)
        .into_iter()
        .filter_map(|name| match name {
            "integer" => Some("a whole number"),
            "number" => Some("a number"),
            "string" => Some("text in quotes"),
            "boolean" => Some("true or false"),
            "array" => Some("a list in [ ]"),
            "object" => Some("an object in { }"),
            _ => None,
        })
        .collect();
    words.dedup();
    words.join(" or ")
}

fn conform_number(schema: &Value, value: &mut Value, path: &str) -> Result<(), EditError> {
    let number = value.as_f64().unwrap_or_default();
    let [low, high] = ["minimum", "maximum"].map(|key| schema[key].as_f64());
    if low.is_some_and(|low| number < low) || high.is_some_and(|high| number > high) {
        let range = match (low, high) {
            (Some(low), Some(high)) => format!("from {low} to {high}"),
            (Some(low), None) => format!("at least {low}"),
            _ => format!("at most {}", high.unwrap_or_default()),
        };
        return Err(refusal(path, &format!("is {value}; it must be {range}")));
    }
    if value.is_f64() && types(schema).contains(&"integer") && !types(schema).contains(&"number") {
        if number.abs() > (1u64 << 53) as f64 {
            return Err(refusal(path, &format!("is {value}, which is too large")));
        }
        *value = (number as i64).into();
    }
    Ok(())
}

fn conform_array(schema: &Value, items: &mut [Value], path: &str) -> Result<(), EditError> {
    let count = items.len() as u64;
    let [fewest, most] = ["minItems", "maxItems"].map(|key| schema[key].as_u64());
    if let Some(wanted) = fewest.filter(|&fewest| count < fewest).or(most.filter(|&most| count > most)) {
        let bound = match () {
            () if fewest == most => "",
            () if count < wanted => "at least ",
            () => "at most ",
        };
        return Err(refusal(path, &format!("must have {bound}{wanted} entries, not {count}")));
    }
    items.iter_mut().enumerate().try_for_each(|(index, item)| {
        conform(
            schema["prefixItems"].get(index).unwrap_or(&schema["items"]),
            item,
            &format!("{path}[{index}]"),
        )
    })
}

fn conform_object(
    schema: &Value,
    entries: &mut JsonObject<String, Value>,
    path: &str,
) -> Result<(), EditError> {
    let no_properties = JsonObject::new();
    let properties = match schema["properties"].as_object() {
        Some(properties) => properties,
        None if schema["additionalProperties"] == false => &no_properties,
        None => return Ok(()),
    };
    for (key, mut value) in std::mem::take(entries) {
        let Some((key, property)) = properties.iter().find(|(known, _)| known.eq_ignore_ascii_case(&key))
        else {
            let what = match path {
                "" => "key".into(),
                "settings" => "setting".into(),
                _ => format!("{path} key"),
            };
            return Err(EditError::unknown(&what, &key, properties.keys().map(String::as_str)));
        };
        conform(property, &mut value, format!("{path}.{key}").trim_start_matches('.'))?;
        if entries.insert(key.clone(), value).is_some() {
            return Err(refusal(path, &format!("has the key {key:?} twice")));
        }
    }
    let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match required.find(|key| !entries.contains_key(*key)) {
        Some(key) => Err(refusal(path, &format!("needs the key {key:?}"))),
        None => Ok(()),
    }
}
