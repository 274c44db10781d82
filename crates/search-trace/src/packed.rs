//! Encodes long lists of integers as short text for a page. `page/data.js` decodes them.

/// Each character holds one digit in this base, and a flag that tells whether another digit follows.
const BASE: u64 = 45;

/// A list of integers. The text needs no escaping in JSON or in a `<script>` element.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub(crate) struct Packed(String);

impl Packed {
    pub fn push(&mut self, mut number: u64) {
        loop {
            let (digit, rest) = (number % BASE, number / BASE);
            let mut code = b'#' + (digit + if rest > 0 { BASE } else { 0 }) as u8;
            code += u8::from(code >= b'<');
            code += u8::from(code >= b'\\');
            self.0.push(code.into());
            number = rest;
            if number == 0 {
                return;
            }
        }
    }

    /// Appends the difference `to - from`, with the sign in the lowest bit.
    pub fn push_difference(&mut self, from: usize, to: usize) {
        self.push(2 * from.abs_diff(to) as u64 + u64::from(to < from));
    }

    /// Appends 0 for `None`, and `n + 1` for `Some(n)`.
    pub fn push_optional(&mut self, number: Option<usize>) {
        self.push(number.map_or(0, |number| number as u64 + 1));
    }

    pub fn append(&mut self, other: &mut Self) {
        self.0.extend(other.0.drain(..));
    }
}
