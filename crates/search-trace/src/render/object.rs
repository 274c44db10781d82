//! A JSON object whose numbers keep every digit, which those of a `serde_json::Value` do not.

use std::fmt;

use indexmap::IndexMap;
use serde_json::{Number, Value};

use super::escape;

/// Fields in the order in which they were first set. It displays as one line of JSON.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Object(IndexMap<String, Field>);

#[derive(Clone, Debug)]
pub(crate) enum Field {
    Value(Value),
    /// Text that is JSON already.
    Json(String),
}

impl Object {
    /// With the fields of `fields` too.
    pub fn with(mut self, fields: Value) -> Self {
        if let Value::Object(fields) = fields {
            self.0.extend(fields.into_iter().map(|(key, value)| (key, Field::Value(value))));
        }
        self
    }

    /// With a field that is the number in `text`, or else that text, or else null.
    pub fn with_number(mut self, key: &str, text: Option<&str>) -> Self {
        self.0.insert(key.into(), Field::number(text));
        self
    }

    /// With a field that is a list of objects.
    pub fn with_objects(mut self, key: &str, objects: impl Iterator<Item = Self>) -> Self {
        let items = Vec::from_iter(objects.map(|object| object.to_string()));
        self.0.insert(key.into(), Field::Json(format!("[{}]", items.join(","))));
        self
    }

    pub(crate) fn fields(&self) -> &IndexMap<String, Field> {
        &self.0
    }
}

impl Field {
    /// The number in `text`, or else that text, or else null.
    pub fn number(text: Option<&str>) -> Self {
        match text {
            Some(digits) if digits.trim() == digits && digits.parse::<Number>().is_ok() => {
                Self::Json(digits.into())
            }
            other => Self::Value(other.into()),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => f.write_str(&escape::json(&value.to_string())),
            Self::Json(digits) => f.write_str(digits),
        }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        for (index, (key, field)) in self.0.iter().enumerate() {
            write!(f, "{}\"{key}\":{field}", if index == 0 { "" } else { "," })?;
        }
        f.write_str("}")
    }
}
