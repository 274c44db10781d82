//! Code shared by the fuzz targets that read files.

use std::str::FromStr;

use puzzles::Dialect;

/// Splits the input into a format and a dialect, which are chosen by its first two bytes, and the text of the file.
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
    let columns = ["", "", "2", "2,1", "a,b,3", "1,2,a", "1,2,3,4", "1,2,3,4,5"][choice(second, 4, 8)];
    dialect.columns = columns.split(',').flat_map(str::parse).collect();
    // If the top bit is set, the reader has to recognise the format itself.
    let format = formats.get(choice(first, 0, 8)).filter(|_| first < 128);
    (format.and_then(|name| name.parse().ok()), dialect, text)
}
