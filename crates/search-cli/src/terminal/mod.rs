//! Text for people: numbers, colour and drawings.

pub mod drawing;
#[cfg(not(target_family = "wasm"))]
pub mod progress;
pub mod style;

use std::io::Write;

use search_core::Stats;
use search_trace::format;

use crate::sandbox;

/// Tells the user something on standard error, if that is open.
pub fn note(message: impl std::fmt::Display) {
    if sandbox::is_on() {
        return sandbox::note(message.to_string());
    }
    let _ = writeln!(
        anstream::stderr(),
        "{} {}",
        style::faint("note:"),
        search_trace::terminal(&message.to_string())
    );
}

/// Returns the counts, the memory and the time of a search as one phrase.
pub fn work(stats: &Stats) -> String {
    let (expanded, generated) = (format::count(stats.expanded), format::count(stats.generated));
    let (bytes, time) = (format::bytes(stats.peak_bytes), format::time(stats.elapsed));
    format!("{expanded} expanded, {generated} generated, {bytes}, {time}")
}
