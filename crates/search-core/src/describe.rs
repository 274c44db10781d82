//! Shows a state in an error message.
//!
//! A state does not have to implement `Debug`, but it does implement `Hash`. The values that it feeds to a hasher are
//! normally its fields in order, which is enough for its author to recognise it.

use std::hash::{Hash, Hasher};

/// A description is cut after this many values.
const MAX_VALUES: usize = 40;

/// Returns the fields of `state` as text, such as `5` or `(3, 1)`.
#[inline(never)]
pub(crate) fn describe(state: &impl Hash) -> String {
    let mut fields = Fields::default();
    state.hash(&mut fields);
    fields.into_text()
}

#[derive(Default)]
struct Fields {
    values: Vec<String>,
    /// The last value, if it was a `usize`. A slice writes its length just before its bytes.
    length: Option<usize>,
    /// Whether the last value was a string, which is followed by a terminator byte.
    after_string: bool,
}

impl Fields {
    fn push(&mut self, value: impl ToString) {
        self.values.push(value.to_string());
        self.length = None;
        self.after_string = false;
    }

    fn into_text(mut self) -> String {
        if self.values.len() > MAX_VALUES {
            self.values.splice(MAX_VALUES.., ["…".to_owned()]);
        }
        match &self.values[..] {
            [only] => only.clone(),
            values => format!("({})", values.join(", ")),
        }
    }
}

macro_rules! write_numbers {
    ($($method:ident: $number:ty),*) => {$(
        fn $method(&mut self, number: $number) {
            self.push(number);
        }
    )*};
}

impl Hasher for Fields {
    write_numbers!(write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);
    write_numbers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_i128: i128);
    write_numbers!(write_isize: isize);

    fn write_u8(&mut self, number: u8) {
        if !std::mem::take(&mut self.after_string) {
            self.push(number);
        }
    }

    fn write_usize(&mut self, number: usize) {
        self.push(number);
        self.length = Some(number);
    }

    fn write(&mut self, bytes: &[u8]) {
        let width = self.length.and_then(|length| bytes.len().checked_div(length));
        let Some(width @ 1..=16) = width else {
            self.push(format!("{:?}", String::from_utf8_lossy(bytes)));
            self.after_string = true;
            return;
        };
        self.values.pop();
        for item in bytes.chunks(width).take(MAX_VALUES + 1) {
            self.push(item.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte)));
        }
    }

    fn finish(&self) -> u64 {
        0
    }
}

#[test]
fn common_states_are_shown_as_their_fields() {
    assert_eq!(describe(&5_u32), "5");
    assert_eq!(describe(&(3_i8, -1_i64)), "(3, -1)");
    assert_eq!(describe(&[1_u16, 300, 2]), "(1, 300, 2)");
    assert_eq!(describe(&("cold", 7_u8)), r#"("cold", 7)"#);
}
