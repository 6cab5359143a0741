//! `spec.schema.json` allows just the keys, and the sorts of value, that the reader takes.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::analyse;

fn classic_with(changes: &str) -> String {
    format!("format = 2\nextends = 'classic'\n{changes}")
}

/// A value of each JSON type, as TOML.
const SAMPLES: [(&str, &str); 5] =
    [("string", "'x'"), ("array", "[]"), ("boolean", "true"), ("object", "{}"), ("integer", "1")];

/// The choices that a diagnostic offers in place of an unknown name.
fn choices(text: &str) -> BTreeSet<String> {
    let faults = analyse(text).faults;
    let list = faults.list.iter().find_map(|fault| fault.cure.as_ref()?.strip_prefix("use one of "));
    list.unwrap_or_else(|| panic!("{faults}")).split(", ").map(|name| name.trim_matches('`').into()).collect()
}

fn strings<'a>(values: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    values.into_iter().map(|value| value.as_str().unwrap().into()).collect()
}

/// `place` makes a spec that has a value where `schema` applies.
fn compare(schema: &Value, place: &dyn Fn(&str) -> String) {
    let types = schema["type"].as_array().map_or_else(|| strings([&schema["type"]]), strings);
    for (name, sample) in SAMPLES {
        let faults = analyse(&place(sample)).faults;
        let is_refused = faults.list.iter().any(|fault| fault.message.contains(", found "));
        assert_eq!(types.contains(name), !is_refused, "{}", place(sample));
    }
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(schema["additionalProperties"], false);
        assert_eq!(choices(&place("{ qqqq = 1 }")), properties.keys().cloned().collect());
        let required = schema["required"].as_array().map(strings).unwrap_or_default();
        let faults = analyse(&place("{}")).faults.list.into_iter().map(|fault| fault.message);
        let missing = faults.filter_map(|it| Some(it.strip_prefix("missing key ")?.trim_matches('`').into()));
        assert_eq!(missing.collect::<BTreeSet<String>>(), required, "{}", place("{}"));
        for (key, schema) in properties {
            assert!(schema["description"].is_string(), "{key}");
            compare(schema, &|value| place(&format!("{{ {key} = {value} }}")));
        }
    } else if types.contains("object") {
        compare(&schema["additionalProperties"], &|value| place(&format!("{{ x = {value} }}")));
    } else if types.contains("array") {
        compare(&schema["items"], &|value| place(&format!("[{value}]")));
    }
}

#[test]
fn the_schema_and_the_reader_agree() {
    let schema: Value = serde_json::from_str(include_str!("../../spec.schema.json")).unwrap();
    let keys = schema["properties"].as_object().unwrap();
    assert_eq!(choices("format = 2\nqqqq = 1"), keys.keys().cloned().collect());
    assert!(keys.values().all(|schema| schema["description"].is_string()));
    compare(&keys["extends"], &|value| format!("format = 2\nextends = {value}"));
    for (key, schema) in keys.iter().filter(|(key, _)| !["format", "extends"].contains(&key.as_str())) {
        compare(schema, &|value| classic_with(&format!("{key} = {value}")));
    }
    let actions = keys["rule"]["items"]["properties"]["then"]["enum"].as_array().unwrap();
    assert_eq!(
        choices(&classic_with("rule = [{ name = 'stop', amend = true, then = 'qqqq' }]")),
        strings(actions)
    );
}
