//! Domains, which are the sets of values that positions can hold, and the parser for a single state.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::{Error, counted, quoted};

#[derive(Debug)]
pub(crate) struct Domain {
    pub name: String,
    /// The values, spelled as in the text.
    pub values: Vec<String>,
    by_lower_case: HashMap<String, u8>,
}

impl Domain {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), values: Vec::new(), by_lower_case: HashMap::new() }
    }

    /// Adds a value, and returns whether it is new.
    pub fn add(&mut self, word: &str) -> bool {
        self.values.push(word.into());
        self.by_lower_case.insert(word.to_lowercase(), (self.values.len() - 1) as u8).is_none()
    }

    /// Returns the index of the value `word`, ignoring letter case.
    pub fn value(&self, word: &str) -> Option<u8> {
        self.by_lower_case
            .get(word)
            .or_else(|| self.by_lower_case.get(&word.to_lowercase()))
            .copied()
    }

    /// Lists the values for an error message. A long list is abbreviated.
    pub fn listing(&self) -> String {
        match &self.values[..] {
            [first, second, _, _, _, _, _, _, .., last] => format!("{first}, {second}, … {last}"),
            values => values.join(", "),
        }
    }
}

/// Parses a state as a user types it. Returns the value at each position, or `None` for a `-`.
pub(crate) fn read(domains: &[Arc<Domain>], text: &str) -> Result<Vec<Option<u8>>, Error> {
    let by = |is_gap: &dyn Fn(char) -> bool| {
        let words = || text.split(is_gap).filter(|word| !word.is_empty());
        if words().count() != domains.len() {
            let (given, needed) = (counted(words().count(), "value"), domains.len());
            return Err(Error::new(format!(
                "it has {given}, and a state has {needed}, separated by spaces or commas"
            )));
        }
        let value =
            |((word, domain), position): ((&str, &Arc<Domain>), usize)| match domain.value(word) {
                None if word != "-" => Err(Error::new(format!(
                    "position {position} cannot hold {}: its values are {}",
                    quoted(word),
                    domain.listing()
                ))),
                value => Ok(value),
            };
        words().zip(domains).zip(1..).map(value).collect()
    };
    // A punctuation character separates values, unless some value contains that character.
    let is_in_value = |mark: char| {
        domains.iter().any(|domain| domain.values.iter().any(|value| value.contains(mark)))
    };
    by(&char::is_whitespace).or_else(|_| {
        let marks = String::from_iter(
            ",;/[]()\"'".chars().filter(|&mark| text.contains(mark) && !is_in_value(mark)),
        );
        by(&|mark| mark.is_whitespace() || marks.contains(mark))
    })
}
