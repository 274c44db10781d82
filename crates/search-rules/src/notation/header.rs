//! Parses the header of a PSVN text, which declares the domains and gives each position its domain.

use std::collections::HashMap;
use std::sync::Arc;

use super::tokens::{ARROW, Token, Tokens};
use super::{Domain, MAX_POSITIONS, MAX_VALUES};
use crate::error::{Error, quoted};

/// Takes the header from the front of `tokens`, and returns each position's domain.
pub(super) fn read(tokens: &mut Tokens) -> Result<Vec<Arc<Domain>>, Error> {
    let mut next = |what: &str| tokens.expect(what);
    let mut known = HashMap::new();
    let length = loop {
        let token = next("the number of positions")?;
        if !token.is("domain") {
            break token;
        }
        let name = next("a domain's name")?;
        let about = format!("domain {}", quoted(name.text));
        let mut domain = Domain::new(name.text);
        for _ in 0..count(next("a domain's size")?, &format!("the size of {about}"), MAX_VALUES)? {
            let value = next(&format!("a value of {about}"))?;
            if value.text == "-" || value.text == ARROW || value.text.starts_with('*') {
                return Err(Error::at(
                    value.line,
                    format!("{about}: {} cannot be a value", quoted(value.text)),
                ));
            } else if !domain.add(value.text) {
                return Err(Error::at(
                    value.line,
                    format!("{about} has the value {} twice", quoted(value.text)),
                ));
            }
        }
        if known.insert(name.text.to_lowercase(), Arc::new(domain)).is_some() {
            return Err(Error::at(name.line, format!("{about} is declared twice")));
        }
    };
    let advice =
        if known.is_empty() { "" } else { ", after as many values as the last domain's size," };
    let positions = count(length, &format!("the number of positions{advice}"), MAX_POSITIONS)?;
    let domain_of = |position: usize| {
        let what = format!("the domain of position {position} of {positions}");
        let token = next(&what)?;
        let name = token.text.to_lowercase();
        if let Some(domain) = known.get(&name) {
            return Ok(domain.clone());
        }
        let (size, first) = name.strip_suffix('n').map_or((&*name, 0), |size| (size, 1));
        if size.is_empty() || !size.bytes().all(|digit| digit.is_ascii_digit()) {
            let cause = format!(
                "{what} must be a declared name or a size, such as 4 or 4N, and not {}",
                quoted(token.text)
            );
            return Err(Error::at(token.line, cause));
        }
        let mut domain = Domain::new(token.text);
        let size =
            count(Token { text: size, ..token }, &format!("the size of {what}"), MAX_VALUES)?;
        (first..first + size).for_each(|value| _ = domain.add(&value.to_string()));
        Ok(known.entry(name).or_insert(domain.into()).clone())
    };
    (1..=positions).map(domain_of).collect()
}

/// Parses `token` as a number from 1 to `most`. `what` names the number in the error.
fn count(token: Token, what: &str, most: usize) -> Result<usize, Error> {
    let count = token.text.parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| {
        Error::at(
            token.line,
            format!("{what} must be from 1 to {most}, and not {}", quoted(token.text)),
        )
    })
}
