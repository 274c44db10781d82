//! Output for people: notes, colours, drawings and the progress bar.

pub mod drawing;
#[cfg(not(target_family = "wasm"))]
pub mod progress;
pub mod style;

use std::io::Write;

use search_core::Stats;
use search_trace::format;

use crate::sandbox;

/// Prints a note on standard error. In the playground, the note goes to the page instead.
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
