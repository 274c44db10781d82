//! Shows a progress bar during long work, if standard error is a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use search_core::Limits;

/// Runs `work`, and shows the progress of the searches that use `limits`.
///
/// `total` is the number of states that will be expanded, if that is known.
pub fn showing<T>(limits: &Limits, total: Option<u64>, work: impl FnOnce() -> T) -> T {
    let (mut work, mut result) = (Some(work), None);
    run_with_bar(limits, total, &mut || result = work.take().map(|work| work()));
    result.expect("the work is done once")
}

/// This function is not generic, so the code of its thread is compiled only once.
fn run_with_bar(limits: &Limits, total: Option<u64>, work: &mut dyn FnMut()) {
    let Some(progress) = limits.progress.as_ref().filter(|_| std::io::stderr().is_terminal())
    else {
        return work();
    };
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut bar = None;
            while done.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                bar.get_or_insert_with(|| new_bar(total)).set_position(progress.expanded());
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        let _working = working;
        work()
    })
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent}%, {per_sec:0}, {eta} left"),
        None => (ProgressBar::no_length(), "{human_pos} expanded, {per_sec:0}, {elapsed}"),
    };
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}
