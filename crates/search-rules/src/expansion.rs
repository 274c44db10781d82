//! Decides whether a rule with unbound variables is run as one rule, or as one rule for each outcome.
//!
//! The rule `0 - => 1 X` may write any value for `X`, so it has one *outcome* for each value. Every part of the crate
//! can run such a rule as it is. However, move pruning and the invariants learn more from a rule that has a single
//! outcome. So if a puzzle has few outcomes in total, each outcome becomes a rule of its own when the puzzle is compiled.
//!
//! The names of saved tables include a checksum of these rules, so their order and the threshold must not change.

use crate::notation::Description;
use crate::rule::{Rule, Value};

/// Returns the rules to compile: one for each outcome if they fit the limit on rules, and otherwise the rules as written.
pub(crate) fn rules_to_compile(description: &Description) -> Vec<Rule> {
    let counts = description.rules.iter().map(|rule| outcome_count(description, rule));
    if counts.fold(description.goals.len(), usize::saturating_add) > description.max_statements() {
        return description.rules.clone();
    }
    let mut expanded = Vec::new();
    for rule in &description.rules {
        let unbound = rule.unbound_variables();
        for mut outcome in 0..outcome_count(description, rule) {
            let mut single = rule.clone();
            for (variable, positions) in unbound.iter().rev() {
                let size = description.domains[positions[0]].values.len();
                single.replace(*variable, Value((outcome % size) as u8));
                outcome /= size;
            }
            expanded.push(single);
        }
    }
    expanded
}

/// Returns the number of ways to give values to the unbound variables of `rule`, or `usize::MAX` if there are more.
fn outcome_count(description: &Description, rule: &Rule) -> usize {
    let sizes = rule
        .unbound_variables()
        .into_iter()
        .map(|(_, positions)| description.domains[positions[0]].values.len());
    sizes.fold(1, usize::saturating_mul)
}
