//! Text for people: numbers, colour and drawings.

pub mod drawing;
#[cfg(not(target_family = "wasm"))]
pub mod progress;
pub mod style;

use std::io::Write;

use search_core::Stats;
pub use search_trace::format::{bytes, count as number, counted, time};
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

pub fn work(stats: &Stats) -> String {
    let (expanded, generated) = (number(stats.expanded), number(stats.generated));
    format!(
        "{expanded} expanded, {generated} generated, {}, {}",
        bytes(stats.peak_bytes),
        time(stats.elapsed)
    )
}
