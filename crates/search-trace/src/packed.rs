//! Whole numbers as short text, for the long lists of a page. `page/data.js` reads them.

/// A character is a digit of this base, and says whether another follows.
const BASE: u64 = 45;

/// Its text needs no escapes in JSON or in a script.
#[derive(Clone, Debug, Default)]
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

    /// The step from one number to another, with the sign in its lowest bit.
    pub fn push_step(&mut self, from: usize, to: usize) {
        self.push(2 * from.abs_diff(to) as u64 + u64::from(to < from));
    }

    /// 0 for `None`, and else one more than the number.
    pub fn push_optional(&mut self, number: Option<usize>) {
        self.push(number.map_or(0, |number| number as u64 + 1));
    }

    pub fn append(&mut self, other: &mut Self) {
        self.0.extend(other.0.drain(..));
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
