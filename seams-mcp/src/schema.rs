//! Schemas that every client can use: one level of plain types, with no references, unions or formats.

use std::sync::Arc;

use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

pub(crate) fn of<T: JsonSchema>() -> Arc<JsonObject> {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema =
        settings.with_transform(RecursiveTransform(simplify)).into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.remove("$defs");
    Arc::new(schema.as_object().cloned().unwrap_or_default())
}

fn simplify(schema: &mut Schema) {
    // Validators warn of Rust's `uint` and `int64`.
    schema.remove("format");
    // A query may hold queries, which only a reference could say.
    if schema.remove("oneOf").is_some() {
        schema.insert("type".to_owned(), json!("object"));
    }
    // Google's choices can only be strings.
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(Value::is_string);
        schema.insert("type".to_owned(), json!("string"));
    }
}
