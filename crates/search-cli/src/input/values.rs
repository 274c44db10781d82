//! Parses a list of values, however it is punctuated.

use std::fmt::Display;
use std::str::FromStr;

use crate::error::Error;

/// Parses the values in `text`, such as `1 2`, `(1, 2)` or `[1,2]`. Spaces, commas, semicolons, slashes and brackets all
/// separate values.
///
/// # Errors
/// Returns an error if a value cannot be parsed as a `T`.
pub fn values<T: FromStr<Err: Display>>(text: &str) -> Result<Vec<T>, Error> {
    let words = text.split(|mark: char| mark.is_whitespace() || ",;/[]()\"".contains(mark));
    let read = |word: &str| {
        word.parse().map_err(|cause| {
            let before = &text[..word.as_ptr().addr() - text.as_ptr().addr()];
            let column = before.chars().rev().take_while(|&mark| mark != '\n').count() + 1;
            let word = String::from_iter(word.chars().take(40));
            Error::at(
                before.matches('\n').count() + 1,
                column,
                format!("cannot read {word:?}: {cause}"),
            )
        })
    };
    words.filter(|word| !word.is_empty()).map(read).collect()
}

/// Parses exactly `N` values, in the same way as [`values`].
///
/// # Errors
/// Returns an error if a value cannot be parsed as a `T`, or if the number of values is not `N`.
pub fn array<T: FromStr<Err: Display>, const N: usize>(text: &str) -> Result<[T; N], Error> {
    values(text)?
        .try_into()
        .map_err(|all: Vec<T>| format!("expected {N} values, but found {}", all.len()).into())
}
