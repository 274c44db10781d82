//! The DOT language of Graphviz.
//!
//! The `graphviz-rust` crate parses the text. This module walks the syntax tree and expands it into single edges.

mod tokens;

use std::collections::{BTreeSet, HashMap};

use graphviz_rust::dot_structures::{
    Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Subgraph, Vertex,
};

use super::attributes::{CostAttribute, EdgeCost};
use super::builder::{Builder, Travel};
use super::fault::{Error, Fault};
use super::file::{Direction, GraphFile};
use super::syntax::{Offset, Source, is_one_of, whole_text};
use crate::text::{Line, counted, tidy};
use crate::{Dialect, TextFault, excerpt};
use tokens::{Lexer, Token, bad_dot};

/// The largest number of edges. A short statement that joins two subgraphs can stand for very many.
const MAX_EDGES: usize = 10_000_000;

/// The attributes that only affect the drawing, but whose values look like numbers.
const DRAWING_ATTRIBUTES: [&str; 21] = [
    "arrowsize",
    "color",
    "constraint",
    "decorate",
    "fillcolor",
    "fontcolor",
    "fontsize",
    "head_lp",
    "headclip",
    "labelangle",
    "labeldistance",
    "labelfontsize",
    "lp",
    "minlen",
    "penwidth",
    "pos",
    "samehead",
    "sametail",
    "tail_lp",
    "tailclip",
    "xlp",
];

/// Returns whether the file starts with `graph {`, `digraph NAME {` or the like, or with a block comment.
pub(super) fn has_signature(sample: &[Line]) -> bool {
    let text = String::from_iter(sample.iter().flat_map(|line| [&line.text, "\n"]));
    let tokens = Lexer::new(&text).map_while(Result::ok).take(4);
    let symbols = Vec::from_iter(tokens.map(|token| token.symbol()));
    let symbols = symbols.strip_prefix(&["strict"]).unwrap_or(&symbols);
    matches!(symbols, ["graph" | "digraph", "{", ..] | ["graph" | "digraph", "", "{", ..])
        || text.trim_start().starts_with("/*")
}

pub(super) fn read(lines: Source<'_>, dialect: &Dialect) -> Result<GraphFile, Error> {
    let text = &whole_text(lines)?;
    let tokens = &tokens::tokenise(text)?;
    let tree = graphviz_rust::parse(&tokens::rewrite(text, tokens)?)
        .map_err(|message| tokens::syntax_error(text, tokens, &message))?;
    let (is_directed, is_strict, statements) = match &tree {
        Graph::DiGraph { strict, stmts, .. } => (true, *strict, stmts),
        Graph::Graph { strict, stmts, .. } => (false, *strict, stmts),
    };
    let mut walker = Walker {
        text,
        tokens,
        is_directed,
        is_strict,
        cost_attribute: CostAttribute::new(dialect)?,
        graph: Builder::named("DOT", Direction::Directed),
        edges: Vec::new(),
        edge_indices: HashMap::new(),
        scopes: vec![Scope::default()],
        named_scopes: HashMap::new(),
        open_scopes: vec![0],
    };
    walker.statements(statements)?;
    walker.finish()
}

/// The attributes of an edge that matter for a route.
#[derive(Clone, Default)]
struct Attributes {
    cost: EdgeCost,
    travel: Option<Travel>,
    is_invisible: Option<bool>,
}

impl Attributes {
    /// Fills in the attributes that are not set from `defaults`.
    fn or(self, defaults: &Self) -> Self {
        Self {
            cost: self.cost.or(&defaults.cost),
            travel: self.travel.or(defaults.travel),
            is_invisible: self.is_invisible.or(defaults.is_invisible),
        }
    }
}

struct Edge {
    ends: [u32; 2],
    attributes: Attributes,
    /// The byte offset of the statement that last set the attributes.
    offset: usize,
}

/// The whole graph or a subgraph.
#[derive(Default)]
struct Scope {
    nodes: BTreeSet<u32>,
    /// The attributes that `edge [...]` statements have set in this scope.
    defaults: Attributes,
}

/// Walks the syntax tree. The depth of its recursion is bounded by the check in [`tokens::rewrite`].
struct Walker<'a> {
    text: &'a str,
    tokens: &'a [Token],
    is_directed: bool,
    is_strict: bool,
    cost_attribute: CostAttribute,
    graph: Builder,
    edges: Vec<Edge>,
    /// In a strict graph, the index of the only edge between two nodes.
    edge_indices: HashMap<[u32; 2], usize>,
    scopes: Vec<Scope>,
    /// The index of each named subgraph, by its parent and its name. Using the name again reopens the subgraph.
    named_scopes: HashMap<(usize, &'a str), usize>,
    /// The scopes that enclose the current statement, outermost first.
    open_scopes: Vec<usize>,
}

impl<'a> Walker<'a> {
    /// Returns the token that `id` stands for, or `None` for a placeholder or a missing name.
    fn token(&self, id: &Id) -> Option<&'a Token> {
        let Id::Plain(index) = id else { return None };
        self.tokens.get(index.parse::<usize>().ok()?)
    }

    fn text_of(&self, id: &Id) -> &'a str {
        self.token(id).map_or("", Token::text)
    }

    fn current_scope(&self) -> usize {
        self.open_scopes[self.open_scopes.len() - 1]
    }

    fn statements(&mut self, statements: &[Stmt]) -> Result<(), Error> {
        for statement in statements {
            match statement {
                Stmt::Node(node) => {
                    self.node(&node.id.0)?;
                    for Attribute(name, value) in &node.attributes {
                        // A backslash starts an escape such as `\N`, which only Graphviz can expand.
                        let label = self.text_of(value);
                        if self.text_of(name) == "label" && !label.contains('\\') {
                            self.graph.labels.push((tidy(self.text_of(&node.id.0)), tidy(label)));
                        }
                    }
                }
                Stmt::Edge(edge) => match &edge.ty {
                    EdgeTy::Pair(from, to) => self.chain([from, to], &edge.attributes)?,
                    EdgeTy::Chain(vertices) => self.chain(vertices, &edge.attributes)?,
                },
                Stmt::Subgraph(subgraph) => drop(self.subgraph(subgraph)?),
                Stmt::GAttribute(GraphAttributes::Edge(list)) => {
                    let (attributes, scope) = (self.attributes(list)?, self.current_scope());
                    self.scopes[scope].defaults = attributes.or(&self.scopes[scope].defaults);
                }
                // The attributes of graphs and the defaults for nodes only affect the drawing.
                Stmt::GAttribute(_) | Stmt::Attribute(_) => {}
            }
        }
        Ok(())
    }

    /// Adds a node to the graph and to the enclosing subgraphs. Returns its index, or `None` for a placeholder.
    fn node(&mut self, id: &Id) -> Result<Option<u32>, Error> {
        let Some(token) = self.token(id) else { return Ok(None) };
        let (name, place) = (tidy(token.text()), Offset(self.text, token.offset));
        if name.contains('\u{fffd}') {
            return Err(place.error(TextFault::NotText));
        }
        self.graph.add_nodes(std::slice::from_ref(&name)).map_err(|fault| place.error(fault))?;
        let index = self.graph.nodes()?.find(&name);
        for &scope in &self.open_scopes[1..] {
            self.scopes[scope].nodes.extend(index);
        }
        Ok(index)
    }

    /// Walks a subgraph, and returns the index of its scope.
    fn subgraph(&mut self, subgraph: &Subgraph) -> Result<usize, Error> {
        let (parent, unused) = (self.current_scope(), self.scopes.len());
        let scope = match self.token(&subgraph.id) {
            Some(name) => *self.named_scopes.entry((parent, name.text())).or_insert(unused),
            None => unused,
        };
        if scope == unused {
            self.scopes.push(Scope::default());
        }
        self.open_scopes.push(scope);
        self.statements(&subgraph.stmts)?;
        self.open_scopes.pop();
        Ok(scope)
    }

    /// Adds the edges of a statement such as `a -> {b c} -> d`.
    fn chain<'v>(
        &mut self,
        vertices: impl IntoIterator<Item = &'v Vertex>,
        list: &[Attribute],
    ) -> Result<(), Error> {
        let mut offset =
            list.first().and_then(|first| self.token(&first.0)).map(|token| token.offset);
        let mut groups = Vec::<Vec<u32>>::new();
        for vertex in vertices {
            groups.push(match vertex {
                Vertex::N(node) => {
                    offset = offset.or(self.token(&node.0).map(|token| token.offset));
                    Vec::from_iter(self.node(&node.0)?)
                }
                Vertex::S(subgraph) => {
                    let scope = self.subgraph(subgraph)?;
                    Vec::from_iter(self.scopes[scope].nodes.iter().copied())
                }
            });
        }
        let (attributes, offset) = (self.attributes(list)?, offset.unwrap_or(0));
        let scopes = self.open_scopes.iter().rev().map(|&scope| &self.scopes[scope].defaults);
        let defaults = scopes.fold(Attributes::default(), Attributes::or);
        for pair in groups.windows(2) {
            if self.edges.len().saturating_add(pair[0].len().saturating_mul(pair[1].len()))
                > MAX_EDGES
            {
                let limit = counted(MAX_EDGES, "edge");
                return Err(bad_dot(self.text, offset, format!("it has more than {limit}")));
            }
            for &from in &pair[0] {
                for &to in &pair[1] {
                    self.edge(
                        Edge { ends: [from, to], attributes: attributes.clone(), offset },
                        &defaults,
                    );
                }
            }
        }
        Ok(())
    }

    /// Adds an edge. In a strict graph, repeating an edge only changes the attributes that the statement sets.
    fn edge(&mut self, mut edge: Edge, defaults: &Attributes) {
        let [from, to] = edge.ends;
        let key = if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] };
        if let Some(&index) = self.edge_indices.get(&key) {
            let first = &mut self.edges[index];
            first.attributes = edge.attributes.or(&first.attributes);
            first.offset = edge.offset;
            return;
        }
        if self.is_strict {
            self.edge_indices.insert(key, self.edges.len());
        }
        edge.attributes = edge.attributes.or(defaults);
        self.edges.push(edge);
    }

    fn attributes(&self, list: &[Attribute]) -> Result<Attributes, Error> {
        let mut attributes = Attributes::default();
        for Attribute(name, id) in list {
            match (self.text_of(name), self.text_of(id)) {
                ("dir", value) => {
                    attributes.travel = Some(match value {
                        "" => self.default_travel(),
                        "forward" => Travel::Forward,
                        "back" => Travel::Backward,
                        "both" | "none" => Travel::Both,
                        _ => {
                            let expected = "forward, back, both or none";
                            let fault = Fault::NotADirection { value: excerpt(value), expected };
                            let offset = self.token(id).map_or(0, |token| token.offset);
                            return Err(Offset(self.text, offset).error(fault));
                        }
                    });
                }
                ("style", value) => attributes.is_invisible = Some(value.contains("invis")),
                (name, _)
                    if is_one_of(name, &DRAWING_ATTRIBUTES) && !self.cost_attribute.is(name) => {}
                (name, value) => self.cost_attribute.observe(&mut attributes.cost, name, value),
            }
        }
        Ok(attributes)
    }

    fn default_travel(&self) -> Travel {
        if self.is_directed { Travel::Forward } else { Travel::Both }
    }

    fn finish(mut self) -> Result<GraphFile, Error> {
        let mut invisible = 0;
        for Edge { ends, attributes, offset } in &self.edges {
            let travel = attributes.travel.unwrap_or(self.default_travel());
            let nodes = self.graph.nodes()?;
            let [from, to] = ends.map(|node| nodes.name(node));
            let place = Offset(self.text, *offset);
            self.cost_attribute.add_edge(
                &mut self.graph,
                [&from, &to],
                &attributes.cost,
                travel,
                &place,
            )?;
            invisible += usize::from(attributes.is_invisible == Some(true));
        }
        if invisible > 0 {
            let edges = counted(invisible, "invisible edge");
            self.graph.notes.push(format!("the graph has {edges}, which routes can use"));
        }
        self.cost_attribute.finish(self.graph)
    }
}
