//! Splits the body of a PSVN text into statements, which are rules and goals.
//!
//! Line breaks have no meaning in PSVN. They are used here only for error messages: when a token is missing or extra,
//! they show which of two neighbouring statements is wrong.

use std::sync::Arc;

use super::Domain;
use super::tokens::{ARROW, Token};
use crate::error::{Error, counted, quoted};

/// The tokens of one rule or goal.
pub(super) struct Statement<'a> {
    /// The name to use in messages, such as `rule 3`.
    pub name: String,
    pub line: usize,
    pub tests: &'a [Token<'a>],
    /// Empty for a goal.
    pub actions: &'a [Token<'a>],
    pub label: Option<&'a str>,
    pub cost: u32,
}

impl Statement<'_> {
    pub fn fault(&self, cause: impl AsRef<str>) -> Error {
        Error::at(self.line, format!("{}: {}", self.name, cause.as_ref()))
    }
}

/// The numbers of rules and goals that have been read so far.
#[derive(Default)]
pub(super) struct Counts {
    rules: usize,
    goals: usize,
}

pub(super) struct Statements<'a> {
    rest: &'a [Token<'a>],
    domains: &'a [Arc<Domain>],
    counts: &'a mut Counts,
}

impl<'a> Statements<'a> {
    pub fn new(rest: &'a [Token<'a>], domains: &'a [Arc<Domain>], counts: &'a mut Counts) -> Self {
        Self { rest, domains, counts }
    }

    /// Returns the number of tokens that have not been consumed.
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    pub fn next(&mut self) -> Result<Option<Statement<'a>>, Error> {
        let Some(first) = self.rest.first() else { return Ok(None) };
        let is_goal = first.is("goal") && !self.begins_rule(0);
        let (kind, count) = if is_goal {
            ("goal", &mut self.counts.goals)
        } else {
            ("rule", &mut self.counts.rules)
        };
        *count += 1;
        let name = format!("{kind} {count}");
        let mut statement =
            Statement { name, line: first.line, tests: &[], actions: &[], label: None, cost: 1 };
        if is_goal {
            self.rest = &self.rest[1..];
            statement.tests =
                self.last_side().map_err(|found| statement.fault(self.miscount(found, "value")))?;
            return Ok(Some(statement));
        }
        if !self.begins_rule(0) {
            let end = self.run();
            return Err(statement.fault(match self.rest.get(end) {
                Some(arrow) if arrow.is(ARROW) && end < 2 * self.domains.len() => {
                    self.miscount(end, "test")
                }
                _ if end == 0 => format!("it cannot begin with {}", quoted(first.text)),
                _ => format!(
                    "there must be a `=>`, with a space on each side, after its {}",
                    counted(self.domains.len(), "test")
                ),
            }));
        }
        (statement.tests, self.rest) =
            (&self.rest[..self.domains.len()], &self.rest[self.domains.len() + 1..]);
        statement.actions =
            self.last_side().map_err(|found| statement.fault(self.miscount(found, "action")))?;
        statement.label = self.option("label").map_err(|cause| statement.fault(cause))?;
        if let Some(cost) = self.option("cost").map_err(|cause| statement.fault(cause))? {
            let cause = || {
                format!(
                    "COST must be a whole number from 0 to {}, and not {}",
                    u32::MAX,
                    quoted(cost)
                )
            };
            statement.cost = cost.parse().map_err(|_| statement.fault(cause()))?;
            if self.option("label") != Ok(None) {
                return Err(statement.fault("LABEL must come before COST"));
            }
        }
        Ok(Some(statement))
    }

    /// Returns whether a full list of tests, followed by `=>`, begins at index `at`.
    fn begins_rule(&self, at: usize) -> bool {
        self.rest.get(at + self.domains.len()).is_some_and(|token| token.is(ARROW))
            && self.rest[at..]
                .iter()
                .zip(self.domains)
                .all(|(token, domain)| is_term(token, domain))
    }

    /// Returns the number of tokens before the next keyword.
    fn run(&self) -> usize {
        let domains = self.domains.iter().map(Some).chain(std::iter::repeat(None));
        let terms = self.rest.iter().zip(domains);
        terms
            .take_while(|(token, domain)| {
                domain.map_or(!token.is_keyword(), |domain| is_term(token, domain))
            })
            .count()
    }

    /// Consumes a rule's actions or a goal's values. If their number is wrong, returns the apparent number as the
    /// error.
    fn last_side(&mut self) -> Result<&'a [Token<'a>], usize> {
        let (positions, end) = (self.domains.len(), self.run());
        let begins_line = |at: usize| self.rest.get(at).is_some_and(|token| token.begins_line);
        let found = match self.rest.get(end) {
            _ if end >= positions && self.begins_rule(positions) => positions,
            // These tokens include the tests of the next rule. If that rule is complete and begins a line, the error is
            // in the current statement.
            Some(arrow) if arrow.is(ARROW) && !(end > positions && begins_line(positions)) => {
                let next = end.checked_sub(positions).filter(|&next| begins_line(next));
                next.or((1..end).rfind(|&at| begins_line(at)))
                    .unwrap_or(end.saturating_sub(positions))
            }
            _ if end > positions && begins_line(positions) => positions,
            _ => end,
        };
        if found == positions { self.rest.split_off(..positions).ok_or(found) } else { Err(found) }
    }

    /// If `keyword` comes next, consumes it and returns the word after it.
    fn option(&mut self, keyword: &str) -> Result<Option<&'a str>, String> {
        // A word that ends the keyword's line belongs to the keyword, even if the next rule is one test short and the
        // word would complete it.
        let ends_line =
            matches!(self.rest, [_, word, next, ..] if !word.begins_line && next.begins_line);
        match self.rest {
            [first, ..] if !first.is(keyword) || self.begins_rule(0) => Ok(None),
            [_, word, rest @ ..] if !word.is(ARROW) && (ends_line || !self.begins_rule(1)) => {
                self.rest = rest;
                match rest.first() {
                    Some(more)
                        if !more.begins_line && !more.is_keyword() && !self.begins_rule(0) =>
                    {
                        Err(format!(
                            "{} takes one word, and {} follows it",
                            keyword.to_uppercase(),
                            quoted(more.text)
                        ))
                    }
                    _ => Ok(Some(word.text)),
                }
            }
            [] => Ok(None),
            _ => Err(format!("nothing follows {}", keyword.to_uppercase())),
        }
    }

    fn miscount(&self, found: usize, noun: &str) -> String {
        format!(
            "it has {}, and a state has {}",
            counted(found, noun),
            counted(self.domains.len(), "position")
        )
    }
}

/// Returns whether `token` can be a test or an action. A keyword can, if `domain` has it as a value.
fn is_term(token: &Token, domain: &Domain) -> bool {
    !token.is_keyword() || domain.value(token.text).is_some()
}
