//! A cost as the user would write it.

use std::fmt;

/// Digits, with a point if it is not whole. It keeps more of them than an `f64` could.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number(pub String);

impl Number {
    pub fn rounded(value: f64, decimals: i32) -> Self {
        let scale = 10_f64.powi(decimals);
        Self(((value * scale).round() / scale).to_string())
    }

    pub fn as_f64(&self) -> f64 {
        self.0.parse().unwrap_or(f64::NAN)
    }

    /// `5 moves` if it counts some `unit`, and else `cost 7.5`.
    pub fn in_words(&self, unit: Option<&str>) -> String {
        match unit.zip(self.as_u64()) {
            Some((unit, count)) => crate::terminal::counted(count, unit),
            None => format!("cost {self}"),
        }
    }

    pub fn as_u64(&self) -> Option<u64> {
        self.0.parse().ok()
    }
}

impl From<u64> for Number {
    fn from(value: u64) -> Self {
        Self(value.to_string())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
