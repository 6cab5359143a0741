//! Picks one field out of a record, and builds nothing of the rest.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::fault::Cause;

/// The most keys that a message lists, and the most bytes that it quotes.
const MOST_KEYS: usize = 12;
const MOST_QUOTED: usize = 200;

pub(super) fn text_of<'l>(line: &'l str, field: &str) -> Result<Cow<'l, str>, Cause> {
    find(line, field).or_else(|cause| match without_python_numbers(line, ["0.0", "0.000000", "-0.000000"]) {
        Some(line) => Ok(find(&line, field)?.into_owned().into()),
        None => Err(cause),
    })
}

/// The object in `line`, less the field with this path. Values are copied, so that no number loses digits.
pub(super) fn others(line: &str, field: &str) -> String {
    let mended = || without(&without_python_numbers(line, ["null"; 3])?, field);
    without(line, field).or_else(mended).unwrap_or_else(|| "{}".into())
}

fn without(object: &str, path: &str) -> Option<String> {
    let (mut rest, mut members) = (object.trim_start(), Vec::new());
    while let Some(member) = rest.strip_prefix(['{', ',']).filter(|it| !it.trim_start().starts_with('}')) {
        let (written, after) = first_value(member)?;
        let (value, after) = first_value(after.strip_prefix(':')?)?;
        let Text(key) = serde_json::from_str(written).ok()?;
        match path.strip_prefix(&*key).map(|rest| (rest.is_empty(), rest.strip_prefix('.'))) {
            Some((true, _)) => {}
            Some((_, Some(inner))) => members.push(format!("{written}:{}", without(value, inner)?)),
            _ => members.push(format!("{written}:{value}")),
        }
        rest = after;
    }
    Some(format!("{{{}}}", members.join(",")))
}

/// The JSON value at the start of `text`, and what follows it.
fn first_value(text: &str) -> Option<(&str, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let (value, rest) = text.split_at(values.byte_offset());
    Some((value.trim_start(), rest.trim_start()))
}

fn find<'l>(line: &'l str, field: &str) -> Result<Cow<'l, str>, Cause> {
    let (mut json, mut keys) = (serde_json::Deserializer::from_str(line), Vec::new());
    let found =
        Field { path: field, keys: &mut keys }.deserialize(&mut json).and_then(|it| json.end().map(|()| it));
    let found = found.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let kind = if error.is_data() { "" } else { "this line is not JSON: " };
        // The message may quote a whole string, which it has escaped.
        Cause::Malformed(format!("{kind}{} at column {}", shortened(cause), error.column()))
    })?;
    found.ok_or_else(|| Cause::Missing(field.into(), keys.iter().map(|key| shortened(key).into()).collect()))
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_QUOTED)]
}

/// The line with these for `NaN` and the infinities, which Python writes and JSON lacks. `None` if it has none.
fn without_python_numbers(line: &str, [nan, infinity, negative]: [&str; 3]) -> Option<String> {
    let (mut is_outside, mut is_escaped) = (false, false);
    let stretches = line.split_inclusive(|mark| {
        let is_quote = mark == '"' && !is_escaped;
        is_escaped = mark == '\\' && !is_escaped;
        is_quote
    });
    let mended = String::from_iter(stretches.map(|stretch| {
        is_outside = !is_outside;
        if is_outside {
            stretch.replace("NaN", nan).replace("-Infinity", negative).replace("Infinity", infinity)
        } else {
            stretch.into()
        }
    }));
    (mended != line).then_some(mended)
}

struct Field<'f, 'de> {
    path: &'f str,
    /// The first keys that are passed over.
    keys: &'f mut Vec<Cow<'de, str>>,
}

impl<'de> DeserializeSeed<'de> for Field<'_, 'de> {
    type Value = Option<Cow<'de, str>>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Field<'_, 'de> {
    type Value = Option<Cow<'de, str>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        while let Some(Text(key)) = object.next_key()? {
            match self.path.strip_prefix(&*key).map(|rest| (rest.is_empty(), rest.strip_prefix('.'))) {
                Some((true, _)) => found = Some(object.next_value::<Text<'de>>()?.0),
                Some((_, Some(path))) => {
                    let mut keys = Vec::new();
                    found = found.or(object.next_value_seed(Field { path, keys: &mut keys })?);
                    self.keys.extend(keys.iter().map(|inner| format!("{key}.{inner}").into()));
                }
                _ => {
                    object.next_value::<IgnoredAny>()?;
                    self.keys.extend((self.keys.len() < MOST_KEYS).then_some(key));
                }
            }
        }
        Ok(found)
    }
}

/// A string, which is borrowed if it has no escapes. Half of a surrogate pair, as a text cut short in JavaScript has,
/// is U+FFFD.
struct Text<'de>(Cow<'de, str>);

impl<'de> Deserialize<'de> for Text<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        // Only as bytes does serde_json let such a half through.
        json.deserialize_bytes(Text(Cow::Borrowed("")))
    }
}

impl<'de> Visitor<'de> for Text<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self, E> {
        Ok(Self(without_halves(bytes)))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(without_halves(bytes).into_owned().into()))
    }
}

fn without_halves(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        // Each half is three bad bytes, of which the first is this one.
        let pieces = bytes
            .utf8_chunks()
            .flat_map(|it| [it.valid(), if it.invalid() == [0xED] { "\u{FFFD}" } else { "" }]);
        String::from_iter(pieces).into()
    })
}
