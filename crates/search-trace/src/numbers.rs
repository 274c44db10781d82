//! Numbers as people read them.

/// A unit for each power of a thousand.
pub(crate) type Units = &'static [&'static str];

pub(crate) const COUNTS: Units = &["", "k", "M", "G", "T"];
pub(crate) const BYTES: Units = &[" B", " kB", " MB", " GB", " TB"];
pub(crate) const NANOSECONDS: Units = &[" ns", " µs", " ms", " s"];

/// To three figures, with a unit.
pub(crate) fn rounded(value: f64, units: Units) -> String {
    let power = (value.max(1.0).log10() as usize / 3).min(units.len() - 1);
    let value = value / 1000_f64.powi(power as i32);
    let precision = 10_f64.powi(2 - (value.max(1.0).log10() as i32).min(2));
    format!("{}{}", (value * precision).round() / precision, units[power])
}

/// `1,814,400`
pub(crate) fn grouped(value: u64) -> String {
    let mut digits = value.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}
