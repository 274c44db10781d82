//! The parts of JSON output that traces and studies share.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::escape;

/// A cost or an answer. It is serialized as a JSON number with exactly these digits, because an `f64` would round them.
/// Text that is not a number, such as a tuple, is serialized as a string.
#[derive(Clone, Copy)]
pub(crate) struct Exact<'a>(pub &'a str);

impl Exact<'_> {
    pub fn is_number(self) -> bool {
        self.0.trim() == self.0 && self.0.parse::<serde_json::Number>().is_ok()
    }
}

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.is_number() {
            return serializer.serialize_str(self.0);
        }
        let digits: &RawValue = serde_json::from_str(self.0).map_err(serde::ser::Error::custom)?;
        digits.serialize(serializer)
    }
}

/// A value that is serialized as the string that its `Display` implementation writes.
pub(crate) struct Displayed<T>(pub T);

impl<T: Display> Serialize for Displayed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Appends `value` to `lines` as one line of JSON that is safe to print on a terminal.
pub(crate) fn push_line(lines: &mut String, value: &impl Serialize) {
    let line = serde_json::to_string(value).expect("a struct with named fields is valid JSON");
    // JSON has escaped every ASCII control character except DEL, so most lines need no further work.
    if line.is_ascii() && !line.contains('\x7f') {
        lines.push_str(&line);
    } else {
        lines.push_str(&escape::json(&line));
    }
    lines.push('\n');
}
