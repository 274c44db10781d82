//! How a lock is drawn.

use search_trace::{Picture, Tone};

use super::code::Code;
use super::rules::Lock;

impl Lock {
    /// Draws the wheels, and highlights those that show their target digit.
    pub fn picture(&self, code: &Code) -> Picture {
        let wheel =
            |(digit, wanted)| (digit, if digit == wanted { Tone::Marked } else { Tone::Plain });
        Picture::grid(
            code.wheels(),
            code.to_string().chars().zip(self.target.to_string().chars()).map(wheel),
        )
    }
}
