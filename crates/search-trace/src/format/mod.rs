//! Writes counts, sizes, times and tables for people to read. The command and the pages both use these functions, so
//! a figure looks the same everywhere.

mod table;

use std::time::Duration;

pub use table::{Align, Table, widest};

/// A list of units, one for each power of a thousand.
pub(crate) type Units = &'static [&'static str];

pub(crate) const COUNTS: Units = &["", "k", "M", "G", "T"];
pub(crate) const BYTES: Units = &[" B", " kB", " MB", " GB", " TB", " PB", " EB"];
pub(crate) const NANOSECONDS: Units = &[" ns", " µs", " ms", " s"];

/// Writes a count with commas between the thousands, such as `1,814,400`.
pub fn count(value: u64) -> String {
    let mut digits = value.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// Writes a count with its noun, such as `1 move` or `5 pushes`.
pub fn counted(value: u64, noun: &str) -> String {
    let ending = match value {
        1 => "",
        _ if ["s", "x", "sh", "ch"].iter().any(|ending| noun.ends_with(ending)) => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", count(value))
}

/// Writes a size to three significant figures, such as `64 MB`.
pub fn bytes(value: usize) -> String {
    rounded(value as f64, BYTES)
}

/// Writes a time to three significant figures, such as `1.25 ms`.
pub fn time(value: Duration) -> String {
    rounded(value.as_nanos() as f64, NANOSECONDS)
}

/// Writes `value` to three significant figures, with a unit. A value that rounds up to a thousand takes the next unit.
pub(crate) fn rounded(value: f64, units: Units) -> String {
    let power = (value.max(1.0).log10() as usize / 3).min(units.len() - 1);
    let value = value / 1000_f64.powi(power as i32);
    let precision = 10_f64.powi(2 - (value.max(1.0).log10() as i32).min(2));
    let value = (value * precision).round() / precision;
    match units.get(power + 1) {
        Some(next) if value >= 1000.0 => format!("1.0{next}"),
        _ => format!("{value}{}", units[power]),
    }
}

#[test]
fn a_value_that_rounds_up_to_a_thousand_takes_the_next_unit() {
    assert_eq!(rounded(999_600.0, COUNTS), "1.0M");
    assert_eq!(rounded(999_400.0, COUNTS), "999k");
    assert_eq!(rounded(999.7, BYTES), "1.0 kB");
    assert_eq!(rounded(999.7e9, NANOSECONDS), "1000 s");
}
