//! A cost or an answer, without its type.

use std::fmt;

/// It displays in the form that people are to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// The value in decimal digits. It keeps more of them than an `f64` could.
    pub digits: String,
    /// The puzzle's own form for it, if [`show_cost`](crate::Model::show_cost) gave one.
    pub text: Option<String>,
}

impl Number {
    /// Shortens the digits for people to read.
    pub fn rounded(self, decimals: i32) -> Self {
        let (value, scale) = (self.as_f64(), 10_f64.powi(decimals));
        if !(1.0..1e9).contains(&value) {
            return self;
        }
        Self { digits: ((value * scale).round() / scale).to_string(), ..self }
    }

    pub fn as_f64(&self) -> f64 {
        self.digits.parse().unwrap_or(f64::NAN)
    }

    /// `5 moves` if it counts some `unit`, and otherwise `cost 7.5`.
    pub fn in_words(&self, unit: Option<&str>) -> String {
        match unit.zip(self.as_u64()).filter(|_| self.text.is_none()) {
            Some((unit, count)) => crate::terminal::counted(count, unit),
            None => format!("cost {self}"),
        }
    }

    pub fn as_u64(&self) -> Option<u64> {
        self.digits.parse().ok()
    }
}

impl From<u64> for Number {
    fn from(value: u64) -> Self {
        Self { digits: value.to_string(), text: None }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::terminal::plain(self.text.as_ref().unwrap_or(&self.digits)))
    }
}
