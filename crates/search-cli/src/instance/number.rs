//! A cost or an answer whose Rust type is hidden.

use std::fmt;

use search_trace::format;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A cost or an answer. It displays in the form that people read, and serializes as its exact value.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Number {
    pub value: Value,
    /// The puzzle's own text for the value, from [`show_cost`](crate::Model::show_cost).
    #[serde(skip)]
    pub text: Option<String>,
}

/// The exact value of a [`Number`].
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Whole(u64),
    /// Any other number. `exact` may have more digits than an `f64` can hold.
    Decimal {
        approximate: f64,
        exact: Box<RawValue>,
    },
    /// A cost that is not a single finite number, such as a pair.
    Other(String),
}

impl Value {
    /// Converts a cost as its type writes it. A cost may have any type, so its text is the only common form.
    pub(crate) fn parse(text: String) -> Self {
        let Ok(number) = text.parse::<serde_json::Number>() else { return Self::Other(text) };
        match (number.as_u64(), number.as_f64(), RawValue::from_string(text.clone())) {
            (Some(whole), ..) => Self::Whole(whole),
            (_, Some(approximate), Ok(exact)) => Self::Decimal { approximate, exact },
            _ => Self::Other(text),
        }
    }
}

impl Number {
    /// Rounds a number from 1 to a billion to this many decimal places. Any other number is returned unchanged.
    pub(crate) fn rounded(self, decimals: i32) -> Self {
        let Value::Decimal { approximate: value @ 1.0..1e9, .. } = self.value else { return self };
        let scale = 10_f64.powi(decimals);
        Self { value: Value::parse(((value * scale).round() / scale).to_string()), ..self }
    }

    /// Returns the nearest `f64`, or NaN if the value is not a number.
    pub(crate) fn as_f64(&self) -> f64 {
        match self.value {
            Value::Whole(whole) => whole as f64,
            Value::Decimal { approximate, .. } => approximate,
            Value::Other(_) => f64::NAN,
        }
    }

    /// Returns a phrase such as `5 moves` if the number counts a `unit`, and otherwise one such as `cost 7.5`.
    pub(crate) fn in_words(&self, unit: Option<&str>) -> String {
        match (&self.value, unit, &self.text) {
            (&Value::Whole(count), Some(unit), None) => format::counted(count, unit),
            _ => format!("cost {self}"),
        }
    }
}

impl From<u64> for Number {
    fn from(value: u64) -> Self {
        Self { value: Value::Whole(value), text: None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Decimal { exact, .. } => f.write_str(exact.get()),
            Self::Other(text) => f.write_str(text),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.text.clone().unwrap_or_else(|| self.value.to_string());
        f.write_str(&search_trace::terminal(&text))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Whole(whole) => whole.serialize(serializer),
            Self::Decimal { exact, .. } => exact.serialize(serializer),
            Self::Other(text) => text.serialize(serializer),
        }
    }
}

#[test]
fn json_keeps_every_digit() {
    for (cost, json) in [
        ("7", "7"),
        ("7.0", "7.0"),
        ("9007199254740993.000000001", "9007199254740993.000000001"),
        ("340282366920938463463374607431768211455", "340282366920938463463374607431768211455"),
        ("(1, 2)", "\"(1, 2)\""),
        ("inf", "\"inf\""),
    ] {
        let number = Number { value: Value::parse(cost.into()), text: Some("for people".into()) };
        assert_eq!(serde_json::to_string(&number).unwrap(), json);
    }
}
