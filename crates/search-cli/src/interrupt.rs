//! Ctrl-C. The first stops a search, which then says what it learned. A second ends the program,
//! and so does the first where there is nothing to say.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use search_core::Cancel;

/// Programs such as `timeout` signal twice at once.
const ECHO: Duration = Duration::from_millis(250);

pub static INTERRUPT: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static IS_WATCHED: AtomicBool = AtomicBool::new(false);

#[cfg(not(target_family = "wasm"))]
pub fn listen() {
    let mut first = None;
    // This leaves an ignored signal ignored. Without a handler Ctrl-C still works; it only prints less.
    let _ = ctrlc::try_set_handler(move || {
        if !IS_WATCHED.load(Relaxed) || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(3);
        }
        INTERRUPT.cancel();
    });
}

/// Says whether the work from now on looks at [`INTERRUPT`].
pub fn set_watched(is_watched: bool) {
    IS_WATCHED.store(is_watched, Relaxed);
}
