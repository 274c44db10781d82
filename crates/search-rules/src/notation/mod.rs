//! Parses PSVN (Holte, Arneson and Burch 2014), which `docs/psvn.md` describes.
//!
//! `tokens` splits the text into words, `header` reads the domains, and `statement` finds each rule and goal. `typos`
//! looks for mistyped values. This module then turns each statement into patterns.

mod domain;
mod header;
mod statement;
mod tokens;
mod typos;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use domain::{Domain, read as read_state};
use statement::{Counts, Statement, Statements};
use tokens::Tokens;
use typos::Strays;

use crate::error::Error;
use crate::rule::{Rule, Term, Value, Variable, anything};

const MAX_POSITIONS: usize = 1024;
const MAX_VALUES: usize = 256;
/// The most rules and goals together.
const MAX_RULES: usize = 100_000;
/// The limit on the number of rules and goals times the number of positions.
const MAX_TERMS: usize = 5_000_000;

/// The contents of a PSVN text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Description {
    /// The domain of each position. Positions with the same domain share one `Arc`.
    pub domains: Vec<Arc<Domain>>,
    /// The rules as they are written. They may have unbound variables.
    pub rules: Vec<Rule>,
    /// The label of each rule.
    pub labels: Vec<String>,
    /// The *promises* of each rule, as positions and values. A promise is written `*value`. It is the author's claim
    /// that the value is there, and the rule does not test it.
    pub promises: Vec<Vec<(usize, u8)>>,
    pub goals: Vec<Vec<Term>>,
}

/// Which tokens are accepted as variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variables {
    /// A token that is more likely a typing mistake is refused.
    Strict,
    /// Any token that is not a value is a variable, as in the reference toolkit.
    Loose,
}

pub(crate) fn read(text: &str, variables: Variables) -> Result<Description, Error> {
    let mut tokens = Tokens::new(text);
    let domains = header::read(&mut tokens)?;
    let mut description = Description { domains: domains.clone(), ..Description::default() };
    let mut strays = (variables == Variables::Strict).then(|| Strays::new(&domains));
    let mut counts = Counts::default();
    loop {
        // To find the end of a statement, the parser may need to look at the next two statements.
        let window = tokens.peek(8 * domains.len() + 64)?;
        let mut statements = Statements::new(window, &domains, &mut counts);
        let Some(statement) = statements.next()? else { break };
        if let Some(strays) = &mut strays {
            strays.check(&statement)?;
        }
        description.add(&statement)?;
        let used = window.len() - statements.remaining();
        tokens.advance(used);
    }
    if description.goals.is_empty() {
        return Err(Error::at(tokens.last_line(), "the text ends with no GOAL"));
    }
    Ok(description)
}

impl Description {
    /// Returns the values of `row`, spelled as in the text.
    pub fn words(&self, row: &[u8]) -> impl Iterator<Item = &str> {
        self.domains.iter().zip(row).map(|(domain, &value)| {
            domain.values.get(usize::from(value)).map_or("?", String::as_str)
        })
    }

    /// Returns the most rules and goals that a puzzle with this many positions may have.
    pub fn max_statements(&self) -> usize {
        MAX_RULES.min(MAX_TERMS / self.domains.len())
    }

    fn add(&mut self, statement: &Statement) -> Result<(), Error> {
        let (rule, promises) = self.rule(statement)?;
        let limit = self.max_statements();
        if self.rules.len() + self.goals.len() == limit {
            return Err(statement.fault(format!(
                "there are more than {limit} rules and goals, which is the limit"
            )));
        }
        if statement.actions.is_empty() {
            self.goals.push(rule.before);
            return Ok(());
        }
        self.rules.push(rule);
        self.labels.push(
            statement.label.map_or_else(|| format!("rule_{}", self.labels.len() + 1), String::from),
        );
        self.promises.push(promises);
        Ok(())
    }

    /// Converts a statement to a rule and the rule's promises. A goal becomes a rule that changes nothing.
    fn rule(&self, statement: &Statement) -> Result<(Rule, Vec<(usize, u8)>), Error> {
        let positions = self.domains.len();
        let (mut terms, mut promises) = (anything(positions), Vec::new());
        // The same name in two domains is two variables.
        let mut named = HashMap::new();
        terms.extend(anything(positions));
        for (place, token) in statement.tests.iter().chain(statement.actions).enumerate() {
            let (position, word) =
                (place % positions, token.text.strip_prefix('*').unwrap_or(token.text));
            let (domain, is_promise) =
                (&self.domains[position], place < positions && word != token.text);
            terms[place] = match (word, domain.value(word)) {
                ("", _) => {
                    return Err(statement.fault(format!(
                        "the `*` at position {} must touch its value",
                        position + 1
                    )));
                }
                ("-", _) => terms[position],
                (_, Some(value)) if is_promise => {
                    promises.push((position, value));
                    continue;
                }
                (_, Some(value)) => Value(value),
                // A starred variable is not tested, so it binds nothing.
                (_, None) if is_promise => continue,
                (_, None) => {
                    let key = (word.to_lowercase(), Arc::as_ptr(domain));
                    *named.entry(key).or_insert(Variable(place as u16))
                }
            };
        }
        let after = terms.split_off(positions);
        let after = if statement.actions.is_empty() { terms.clone() } else { after };
        let rule = Rule {
            before: terms,
            after,
            cost: statement.cost.into(),
            source: self.labels.len() as u32,
        };
        Ok((rule.split(|_| ()), promises))
    }
}
