//! Finds tokens that would be read as variables, but are more likely typing mistakes.
//!
//! In PSVN any token that is not a value is a variable, so a mistyped value would silently change the puzzle.

use std::collections::HashSet;
use std::sync::Arc;

use super::Domain;
use super::statement::Statement;
use crate::error::{Error, quoted};

/// A variable's name in lower case, and its domain.
type Name = (String, *const Domain);

/// Checks the variables of each statement for likely typing mistakes.
pub(super) struct Strays<'a> {
    /// The domain of each position.
    domains: &'a [Arc<Domain>],
    /// The names that have already passed [`suspicion`](Self::suspicion).
    accepted: HashSet<Name>,
}

impl<'a> Strays<'a> {
    pub fn new(domains: &'a [Arc<Domain>]) -> Self {
        Self { domains, accepted: HashSet::new() }
    }

    /// Returns an error for the first token of `statement` that looks like a typing mistake.
    pub fn check(&mut self, statement: &Statement) -> Result<(), Error> {
        let mut tested = HashSet::new();
        for (side, is_action) in [(statement.tests, false), (statement.actions, true)] {
            for (position, (token, domain)) in side.iter().zip(self.domains).enumerate() {
                let word = token.text.strip_prefix('*').unwrap_or(token.text);
                if word == "-" || word.is_empty() || domain.value(word).is_some() {
                    continue;
                }
                let name = (word.to_lowercase(), Arc::as_ptr(domain));
                let mut cause = None;
                if !self.accepted.contains(&name) {
                    cause = self.suspicion(&name.0, domain, statement);
                }
                if is_action && !tested.contains(&name) {
                    cause = cause.or_else(|| unbound_suspicion(&name.0, domain, &self.accepted));
                }
                if let Some(cause) = cause {
                    let message = format!(
                        "{}: {} is not a value of position {} ({}); {cause}",
                        statement.name,
                        quoted(word),
                        position + 1,
                        domain.listing()
                    );
                    return Err(Error::stray(token.line, message));
                }
                if !is_action {
                    tested.insert(name.clone());
                }
                self.accepted.insert(name);
            }
        }
        Ok(())
    }

    /// Returns the reason why `word`, which is not a value of `domain`, is probably not meant as a variable.
    fn suspicion(&self, word: &str, domain: &Domain, statement: &Statement) -> Option<String> {
        if let Some((before, _)) = word.split_once(['#', ';']) {
            return Some(format!(
                "did you mean {}? A comment mark needs a space before it",
                quoted(before)
            ));
        }
        let bare = word.trim_matches(|mark: char| !mark.is_alphanumeric());
        if let Some(value) = domain.value(bare) {
            return Some(suggest(&domain.values[usize::from(value)]));
        }
        if bare.is_empty() {
            return Some(suggest("-"));
        }
        if bare.starts_with(|first: char| first.is_numeric()) {
            return Some(
                nearest_number(word, domain).map_or("it looks like a number".into(), suggest),
            );
        }
        // A name of two letters, such as RD beside RED, is close to many values. It is a variable if it is used as one.
        let tokens = statement.tests.iter().chain(statement.actions);
        let is_short_variable = word.chars().count() <= 2
            && tokens.filter(|token| token.text.eq_ignore_ascii_case(word)).count() > 1;
        if !is_short_variable
            && let Some(value) =
                domain.values.iter().find(|value| is_near_miss(word, &value.to_lowercase()))
        {
            return Some(suggest(value));
        }
        let other = self.domains.iter().find(|other| other.value(word).is_some())?;
        Some(format!("it is a value of the domain {}", quoted(&other.name)))
    }
}

/// Returns a suggestion if the unbound variable `word` is a letter that looks like a digit of `domain`.
fn unbound_suspicion(word: &str, domain: &Domain, accepted: &HashSet<Name>) -> Option<String> {
    let (digit, letter_before) = match word {
        "o" => ("0", "n"),
        "l" => ("1", "k"),
        "i" => ("1", "h"),
        _ => return None,
    };
    // A file that names its variables in alphabetical order reaches these letters on purpose.
    if accepted.iter().any(|(name, _)| name == letter_before) {
        return None;
    }
    domain.value(digit).map(|_| suggest(digit))
}

fn suggest(value: &str) -> String {
    format!("did you mean {}?", quoted(value))
}

fn nearest_number<'d>(word: &str, domain: &'d Domain) -> Option<&'d str> {
    let number: f64 = word.parse().ok()?;
    let distances = domain.values.iter().filter_map(|value| {
        let distance = (value.parse::<f64>().ok()? - number).abs();
        Some((distance, value.as_str()))
    });
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, value)| value)
}

/// Returns whether `word` is within one or two typing mistakes of `value`. Very short names, and names such as `x10`
/// and `b10`, are always close to each other, so they never count.
fn is_near_miss(word: &str, value: &str) -> bool {
    if value.chars().filter(|letter| letter.is_alphabetic()).count() < 2 {
        return false;
    }
    let lengths = [word, value].map(|text| text.chars().count());
    let allowed = match lengths[0].max(lengths[1]) {
        0..=2 => return false,
        3..=5 => 1,
        _ => 2,
    };
    lengths[0].abs_diff(lengths[1]) <= allowed && strsim::osa_distance(word, value) <= allowed
}
