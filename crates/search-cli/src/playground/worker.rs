//! The entry point of the WebAssembly build. Its host, `page/worker.js`, calls `main` once for each question.

use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use search_core::Cancel;

use super::Playground;
use crate::puzzle::Puzzle;

#[allow(unsafe_code, reason = "there is no other way to call the host")]
#[link(wasm_import_module = "playground")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn question_length() -> usize;
    /// Returns the next byte of the question.
    safe fn question_byte() -> u8;
    /// Passes the answer to the host, which reads the bytes but does not change or keep them.
    safe fn answer(bytes: *const u8, length: usize);
}

/// Answers the host's question.
pub fn run(_: clap::Command, puzzles: impl IntoIterator<Item = Puzzle>) -> ExitCode {
    static PUZZLES: OnceLock<Vec<Puzzle>> = OnceLock::new();
    search_core::set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    let puzzles = PUZZLES.get_or_init(|| Vec::from_iter(puzzles));
    let question = Vec::from_iter((0..question_length()).map(|_| question_byte()));
    let reply = Playground { puzzles, ..Playground::default() }.answer(&question, Cancel::new());
    answer(reply.as_ptr(), reply.len());
    ExitCode::SUCCESS
}
