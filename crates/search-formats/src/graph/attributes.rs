//! Finds the cost among the named attributes of an edge, for NetworkX, DOT and GraphML.
//!
//! The cost is the attribute `weight`, unless the user names another. An edge without it costs 1, as it does in
//! NetworkX. If such an edge has another numeric attribute, the user is asked whether that is the cost.

use compact_str::CompactString;

use super::builder::{Builder, Travel};
use super::costs::Costs;
use super::fault::{Error, Fault};
use super::file::GraphFile;
use super::headings::{self, Role};
use super::syntax::Locate;
use crate::text::{counted, is_numeric};
use crate::{Column, Dialect, excerpt};

const DEFAULT_NAME: &str = "weight";

/// The attributes of one edge that matter for its cost.
#[derive(Clone, Default)]
pub(super) struct EdgeCost {
    /// The value of the cost attribute. An empty value cancels a default.
    value: Option<CompactString>,
    /// The name of another numeric attribute, which the user may have meant as the cost.
    alternative: Option<CompactString>,
}

impl EdgeCost {
    /// Fills in what this edge does not set from `defaults`.
    pub fn or(self, defaults: &Self) -> Self {
        Self {
            value: self.value.or_else(|| defaults.value.clone()),
            alternative: self.alternative.or_else(|| defaults.alternative.clone()),
        }
    }
}

/// The attribute that holds the costs of a file.
pub(super) struct CostAttribute {
    /// `None` if the user asked for no costs.
    name: Option<String>,
    is_chosen_by_user: bool,
    /// The number of edges that do not have the attribute.
    missing: usize,
}

impl CostAttribute {
    pub fn new(dialect: &Dialect) -> Result<Self, Fault> {
        let is_end = |column: &Column, number: usize, headings: [&str; 2]| match column {
            Column::Number(given) => given.get() == number,
            Column::Heading(given) => headings.contains(&&*given.to_lowercase()),
        };
        let name = match &dialect.columns[..] {
            [] => Some(DEFAULT_NAME.into()),
            [from, to, ..]
                if !is_end(from, 1, ["from", "source"]) || !is_end(to, 2, ["to", "target"]) =>
            {
                return Err(Fault::WrongAttributeColumns);
            }
            [_, _] => None,
            [_, _, Column::Heading(name)] => Some(name.clone()),
            _ => return Err(Fault::WrongAttributeColumns),
        };
        Ok(Self { name, is_chosen_by_user: !dialect.columns.is_empty(), missing: 0 })
    }

    /// Returns whether `name` is the name of the cost attribute.
    pub fn is(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|cost| cost.eq_ignore_ascii_case(name))
    }

    /// Records one attribute of an edge in `cost`.
    pub fn observe(&self, cost: &mut EdgeCost, name: &str, value: &str) {
        if self.is(name) {
            cost.value = Some(value.trim().into());
        } else if !self.is_chosen_by_user && cost.value.is_none() && is_numeric(value.trim()) {
            // Diagrams often show the cost of an edge as its label.
            let role = if name.to_lowercase().ends_with("label") {
                Role::Unknown
            } else {
                headings::role(name)
            };
            let is_likelier = |other: &CompactString| role > headings::role(other);
            if role != Role::Label && cost.alternative.as_ref().is_none_or(is_likelier) {
                cost.alternative = Some(name.into());
            }
        }
    }

    /// Adds an edge to `graph`.
    pub fn add_edge(
        &mut self,
        graph: &mut Builder,
        ends: [&str; 2],
        cost: &EdgeCost,
        travel: Travel,
        place: &impl Locate,
    ) -> Result<(), Error> {
        let value = cost.value.as_deref().filter(|value| !value.is_empty());
        if let (None, Some(name)) = (value, &cost.alternative) {
            return Err(place.locate(None, Fault::AmbiguousCostAttribute(excerpt(name))));
        }
        self.missing += usize::from(value.is_none());
        graph.add(ends, Some(value.unwrap_or("1")), travel, place)
    }

    /// Finishes `graph`. It has no costs if none of its edges had the attribute.
    pub fn finish(self, mut graph: Builder) -> Result<GraphFile, Error> {
        match self.name.as_deref().map(excerpt) {
            Some(name) if self.missing < graph.edge_count() => {
                if self.missing > 0 {
                    let edges = counted(self.missing, "edge");
                    graph.notes.push(format!("the attribute {name:?} is missing from {edges}, so the cost 1 is used there"));
                }
                graph.cost_source = Some(format!("the attribute {name:?}"));
            }
            Some(name) if !self.is(DEFAULT_NAME) => {
                return Err(Fault::UnknownAttribute(name).into());
            }
            _ => graph.costs = Costs::default(),
        }
        graph.finish()
    }
}
