//! Text for people: numbers, colour and drawings.

pub mod drawing;
#[cfg(not(target_family = "wasm"))]
pub mod progress;
pub mod style;

use std::io::Write;
use std::time::Duration;

use bytesize::ByteSize;
use search_core::Stats;
pub use search_trace::terminal as plain;

use crate::sandbox;

/// Tells the user something on standard error, if that is open.
pub fn note(message: impl std::fmt::Display) {
    if sandbox::is_on() {
        return sandbox::note(message.to_string());
    }
    let _ =
        writeln!(anstream::stderr(), "{} {}", style::faint("note:"), plain(&message.to_string()));
}

/// `1,814,400`
pub fn number(value: u64) -> String {
    let mut digits = value.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// `1 move`, `5 moves`
pub fn counted(value: u64, unit: &str) -> String {
    let plural = if unit.ends_with(['s', 'x']) || unit.ends_with("sh") || unit.ends_with("ch") {
        "es"
    } else {
        "s"
    };
    format!("{} {unit}{}", number(value), if value == 1 { "" } else { plural })
}

pub fn bytes(value: usize) -> String {
    ByteSize(value as u64).display().si().to_string()
}

pub fn time(value: Duration) -> String {
    format!("{value:.1?}")
}

pub fn work(stats: &Stats) -> String {
    let (expanded, generated) = (number(stats.expanded), number(stats.generated));
    format!(
        "{expanded} expanded, {generated} generated, {}, {}",
        bytes(stats.peak_bytes),
        time(stats.elapsed)
    )
}
