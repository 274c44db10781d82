//! Numbers as people read them.

/// A unit for each power of a thousand.
pub(crate) type Units = &'static [&'static str];

pub(crate) const COUNTS: Units = &["", "k", "M", "G", "T"];
pub(crate) const BYTES: Units = &[" B", " kB", " MB", " GB", " TB"];
pub(crate) const NANOSECONDS: Units = &[" ns", " µs", " ms", " s"];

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

/// `1,814,400`
pub(crate) fn grouped(value: u64) -> String {
    let mut digits = value.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

#[test]
fn a_value_that_rounds_up_to_a_thousand_takes_the_next_unit() {
    assert_eq!(rounded(999_600.0, COUNTS), "1.0M");
    assert_eq!(rounded(999_400.0, COUNTS), "999k");
    assert_eq!(rounded(999.7, BYTES), "1.0 kB");
    assert_eq!(rounded(999.7e9, NANOSECONDS), "1000 s");
}
