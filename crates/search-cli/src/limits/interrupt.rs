//! Handles Ctrl-C.
//!
//! The first Ctrl-C stops the search, which then reports what it has learned. A second one ends the program. If the
//! subcommand has nothing to report, the first one ends the program.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use search_core::Cancel;

/// Programs such as `timeout` send the signal twice in a row. Signals within this time count as one.
const REPEAT_WINDOW: Duration = Duration::from_millis(250);

/// The flag that Ctrl-C raises.
pub static INTERRUPT: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static IS_WATCHED: AtomicBool = AtomicBool::new(true);

/// Installs the handler for Ctrl-C.
#[cfg(not(target_family = "wasm"))]
pub fn listen() {
    let mut first = None;
    // If the signal is being ignored, this call leaves it so. If the call fails, Ctrl-C still ends the program, but
    // without a report.
    let _ = ctrlc::try_set_handler(move || {
        INTERRUPT.cancel();
        if !IS_WATCHED.load(SeqCst)
            || first.get_or_insert_with(Instant::now).elapsed() > REPEAT_WINDOW
        {
            std::process::exit(3);
        }
    });
}

/// Makes Ctrl-C end the program immediately from now on. Call this in a subcommand that has nothing to report.
pub fn stop_watching() {
    IS_WATCHED.store(false, SeqCst);
    if INTERRUPT.is_cancelled() {
        std::process::exit(3);
    }
}
