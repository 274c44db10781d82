//! Ctrl-C. The first stops a search, which then says what it learned. A second ends the program,
//! and so does the first where there is nothing to say.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use search_core::Cancel;

/// Programs such as `timeout` signal twice at once.
const ECHO: Duration = Duration::from_millis(250);

pub static INTERRUPT: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static IS_WATCHED: AtomicBool = AtomicBool::new(true);

#[cfg(not(target_family = "wasm"))]
pub fn listen() {
    let mut first = None;
    // This leaves an ignored signal ignored. Without a handler Ctrl-C still works; it only prints less.
    let _ = ctrlc::try_set_handler(move || {
        INTERRUPT.cancel();
        if !IS_WATCHED.load(SeqCst) || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(3);
        }
    });
}

/// Has Ctrl-C end the program at once from now on, for a command that has nothing to report.
pub fn stop_watching() {
    IS_WATCHED.store(false, SeqCst);
    if INTERRUPT.is_cancelled() {
        std::process::exit(3);
    }
}
