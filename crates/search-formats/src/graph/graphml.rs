//! GraphML, parsed with the `quick-xml` crate.
//!
//! A `<key>` element declares an attribute, and a `<data>` element gives its value for one node or edge. The nodes and
//! edges of nested graphs become part of the outer graph.

use std::collections::HashMap;

use compact_str::CompactString;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::attributes::{CostAttribute, EdgeCost};
use super::builder::{Builder, Travel};
use super::fault::{Error, Fault};
use super::file::{Direction, GraphFile};
use super::syntax::{Offset, Source, is_one_of, whole_text};
use crate::text::{Line, counted, tidy};
use crate::{Dialect, TextFault, excerpt};

/// Returns whether the file is XML with a `<graphml>` element near its start.
pub(super) fn has_signature(sample: &[Line]) -> bool {
    sample.first().is_some_and(|line| line.text.trim_start().starts_with('<'))
        && sample
            .iter()
            .any(|line| line.text.contains("<graphml") || line.text.contains(":graphml"))
}

pub(super) fn read(lines: Source<'_>, dialect: &Dialect) -> Result<GraphFile, Error> {
    let text = &whole_text(lines)?;
    let mut xml = Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let mut document = Document {
        graph: Builder::named("GraphML", Direction::Directed),
        cost_attribute: CostAttribute::new(dialect)?,
        key_names: HashMap::new(),
        default_cost: EdgeCost::default(),
        open: Vec::new(),
        content: String::new(),
        edge_defaults: Vec::new(),
        has_graph: false,
        misleading_arrows: 0,
    };
    loop {
        let place = Offset(text, xml.buffer_position() as usize);
        let malformed = |cause: &dyn ToString| place.error(bad(cause.to_string()));
        match xml.read_event().map_err(|error| malformed(&error))? {
            Event::Start(tag) => {
                document.start(&tag, place.1).map_err(|fault| place.error(fault))?
            }
            Event::End(_) => document.end(text)?,
            Event::Text(part) => document.content.push_str(&part),
            Event::CData(part) => document.content.push_str(&part),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let value =
                    quick_xml::escape::unescape(&reference).map_err(|error| malformed(&error))?;
                document.content.push_str(&value);
            }
            Event::Eof if document.open.is_empty() => return document.finish(),
            Event::Eof => {
                return Err(malformed(&"the file ends before all its elements are closed"));
            }
            _ => {}
        }
    }
}

/// An element whose end tag has not been read yet.
enum Element {
    Key {
        name: CompactString,
        is_for_edges: bool,
    },
    Default,
    Graph,
    Node {
        id: CompactString,
    },
    Edge(Box<Edge>),
    Data {
        name: CompactString,
    },
    /// An element inside `<data>`, such as the graphics that yEd stores. It has the index of the `<data>` element.
    Extension {
        data: usize,
        is_label: bool,
    },
    Other,
}

struct Edge {
    ends: [CompactString; 2],
    cost: EdgeCost,
    travel: Travel,
    /// The byte offset of the start tag.
    offset: usize,
}

struct Document {
    graph: Builder,
    cost_attribute: CostAttribute,
    /// The name of the attribute that each key declares, by the key's id.
    key_names: HashMap<CompactString, CompactString>,
    default_cost: EdgeCost,
    /// The open elements, outermost first.
    open: Vec<Element>,
    /// The text of the innermost open element.
    content: String,
    /// The `edgedefault` of each open graph, if it has one.
    edge_defaults: Vec<Option<Travel>>,
    has_graph: bool,
    /// The number of directed edges that yEd draws without a single arrowhead at the target.
    misleading_arrows: usize,
}

impl Document {
    fn start(&mut self, tag: &BytesStart<'_>, offset: usize) -> Result<(), Fault> {
        let name = tag.local_name().into_inner();
        let data = match self.open.last() {
            Some(Element::Data { .. }) => Some(self.open.len() - 1),
            Some(Element::Extension { data, .. }) => Some(*data),
            _ => None,
        };
        let element = match (data, name) {
            (Some(data), _) => self.start_extension(tag, data)?,
            (_, "key") => {
                let id = required(tag, "id")?;
                let name = attribute(tag, "attr.name")?.unwrap_or_else(|| id.clone());
                let is_for_edges =
                    attribute(tag, "for")?.is_none_or(|kind| kind == "edge" || kind == "all");
                self.key_names.insert(id, name.clone());
                Element::Key { name, is_for_edges }
            }
            (_, "default") => Element::Default,
            (_, "graph") => self.start_graph(tag)?,
            (_, "node") => {
                let id = node_id(tag, "id")?;
                self.graph.add_nodes(std::slice::from_ref(&id))?;
                Element::Node { id }
            }
            (_, "edge") => self.start_edge(tag, offset)?,
            (_, "data") => {
                let key = required(tag, "key")?;
                Element::Data { name: self.key_names.get(&key).cloned().unwrap_or(key) }
            }
            (_, "hyperedge" | "locator") => return Err(bad(format!("<{name}> is not supported"))),
            _ => Element::Other,
        };
        // yEd puts layout elements inside a label, after its text. They must not clear that text.
        if !matches!(element, Element::Extension { is_label: false, .. }) {
            self.content.clear();
        }
        self.open.push(element);
        Ok(())
    }

    fn start_graph(&mut self, tag: &BytesStart<'_>) -> Result<Element, Fault> {
        if self.edge_defaults.is_empty() && std::mem::replace(&mut self.has_graph, true) {
            return Err(bad("it holds more than one graph; save each graph in its own file"));
        }
        self.edge_defaults.push(match attribute(tag, "edgedefault")?.as_deref() {
            None => self.edge_defaults.last().copied().flatten(),
            Some("directed") => Some(Travel::Forward),
            Some("undirected") => Some(Travel::Both),
            Some(other) => return Err(not_a_direction(other, "directed or undirected")),
        });
        Ok(Element::Graph)
    }

    fn start_edge(&mut self, tag: &BytesStart<'_>, offset: usize) -> Result<Element, Fault> {
        let stated = match attribute(tag, "directed")?.as_deref() {
            None => self.edge_defaults.last().copied().flatten(),
            Some(value) if is_one_of(value, &["true", "1"]) => Some(Travel::Forward),
            Some(value) if is_one_of(value, &["false", "0"]) => Some(Travel::Both),
            Some(other) => return Err(not_a_direction(other, "true or false")),
        };
        if stated.is_none() {
            self.graph.direction = Direction::Unstated;
        }
        let ends = [node_id(tag, "source")?, node_id(tag, "target")?];
        let travel = stated.unwrap_or(Travel::Forward);
        Ok(Element::Edge(Box::new(Edge { ends, cost: EdgeCost::default(), travel, offset })))
    }

    fn start_extension(&mut self, tag: &BytesStart<'_>, data: usize) -> Result<Element, Fault> {
        let name = tag.local_name().into_inner();
        // yEd declares every graph as directed, even one that is drawn without arrowheads.
        if name == "Arrows"
            && matches!(self.open[..data].last(), Some(Element::Edge(edge)) if edge.travel == Travel::Forward)
        {
            let has_head =
                |end| attribute(tag, end).map(|head| head.is_some_and(|head| head != "none"));
            if has_head("source")? || !has_head("target")? {
                self.misleading_arrows += 1;
                self.graph.direction = Direction::Unstated;
            }
        }
        Ok(Element::Extension { data, is_label: matches!(name, "NodeLabel" | "EdgeLabel") })
    }

    fn end(&mut self, text: &str) -> Result<(), Error> {
        match self.open.pop() {
            Some(Element::Default) => {
                if let Some(Element::Key { name, is_for_edges: true }) = self.open.last() {
                    self.cost_attribute.observe(&mut self.default_cost, name, &self.content);
                }
            }
            Some(Element::Graph) => drop(self.edge_defaults.pop()),
            Some(Element::Edge(edge)) => {
                let Edge { ends: [from, to], cost, travel, offset } = *edge;
                let (cost, place) = (cost.or(&self.default_cost), Offset(text, offset));
                self.cost_attribute.add_edge(
                    &mut self.graph,
                    [&from, &to],
                    &cost,
                    travel,
                    &place,
                )?;
            }
            Some(Element::Data { name }) => self.set_attribute(self.open.len(), &name),
            Some(Element::Extension { data, is_label: true }) => self.set_attribute(data, "label"),
            _ => {}
        }
        Ok(())
    }

    /// Gives the current text to the node or edge that contains the `<data>` element with the index `data`.
    fn set_attribute(&mut self, data: usize, name: &str) {
        let value = tidy(&self.content);
        self.content.clear();
        match self.open[..data].last_mut() {
            _ if value.is_empty() => {}
            Some(Element::Edge(edge)) => self.cost_attribute.observe(&mut edge.cost, name, &value),
            Some(Element::Node { id }) if is_one_of(name, &["label", "name"]) => {
                self.graph.labels.push((id.clone(), value));
            }
            _ => {}
        }
    }

    fn finish(mut self) -> Result<GraphFile, Error> {
        if !self.has_graph {
            return Err(bad("it has no <graph> element").into());
        } else if self.misleading_arrows > 0 {
            self.graph.notes.push(format!(
                "the arrowheads of {} do not match the declared direction, which is used; give --undirected if edges go both ways",
                counted(self.misleading_arrows, "edge")
            ));
        }
        self.cost_attribute.finish(self.graph)
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<Option<CompactString>, Fault> {
    let found = tag.try_get_attribute(name).map_err(|error| bad(error.to_string()))?;
    let Some(found) = found else { return Ok(None) };
    let value =
        found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| bad(error.to_string()))?;
    Ok(Some(tidy(&value)))
}

fn required(tag: &BytesStart<'_>, name: &str) -> Result<CompactString, Fault> {
    attribute(tag, name)?
        .ok_or_else(|| bad(format!("<{}> needs the attribute {name:?}", tag.local_name())))
}

/// Returns a required attribute that names a node. Undecodable bytes are refused, since they could merge two names.
fn node_id(tag: &BytesStart<'_>, name: &str) -> Result<CompactString, Fault> {
    let id = required(tag, name)?;
    if id.contains('\u{fffd}') { Err(TextFault::NotText.into()) } else { Ok(id) }
}

fn not_a_direction(value: &str, expected: &'static str) -> Fault {
    Fault::NotADirection { value: excerpt(value), expected }
}

fn bad(cause: impl Into<String>) -> Fault {
    Fault::BadGraphMl(cause.into())
}
