//! What the targets for files share.

use std::str::FromStr;

use puzzles::Dialect;

/// A format and a dialect, which the first two bytes choose, and the file.
pub fn split<'a, F: FromStr>(input: &'a [u8], formats: &[&str]) -> (Option<F>, Dialect, &'a [u8]) {
    let mut dialect = Dialect::default();
    let Some((&[first, second], text)) = input.split_first_chunk() else {
        return (None, dialect, input);
    };
    let choice = |byte: u8, shift: u8, count: u8| usize::from((byte >> shift) % count);
    dialect.delimiter = ["", ",", "space", ":"][choice(first, 3, 4)].parse().ok();
    dialect.encoding = ["", "", "windows-1252", "utf-16le"][choice(first, 5, 4)].parse().ok();
    dialect.header = [None, None, Some(true), Some(false)][choice(second, 0, 4)];
    dialect.comments = [None, None, Some(true), Some(false)][choice(second, 2, 4)];
    let columns = ["", "2", "2,1", "a,b,3"][choice(second, 4, 4)];
    dialect.columns = columns.split(',').flat_map(str::parse).collect();
    (formats.get(choice(first, 0, 8)).and_then(|name| name.parse().ok()), dialect, text)
}
