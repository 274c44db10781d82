//! The declared types, objects, predicates and functions.

use indexmap::{IndexMap, IndexSet};

use super::tree::Node;
use crate::error::{Error, Place};

/// The alternatives of a type, each with its place. There are several only after `either`.
pub(super) type TypeNames<'a> = Vec<(&'a str, Place)>;

#[derive(Default)]
pub(super) struct Names {
    /// Each type, with the types that are declared directly below it and the objects that are declared with it.
    types: IndexMap<String, (Vec<usize>, Vec<u32>)>,
    pub objects: IndexSet<String>,
    pub predicates: IndexMap<String, usize>,
    pub functions: IndexMap<String, usize>,
    /// The objects of each set of types that a parameter has.
    pub ranges: IndexMap<Vec<usize>, Vec<u32>>,
}

/// Reads a list such as `a b - block c`. An item without a type has an empty list of types.
pub(super) fn typed_list(nodes: &[Node]) -> Result<Vec<(&Node, TypeNames<'_>)>, Error> {
    let (mut items, mut typed) = (Vec::new(), 0);
    let mut nodes = nodes.iter();
    while let Some(node) = nodes.next() {
        let types = match node.as_word().and_then(|word| word.strip_prefix('-')) {
            None => {
                items.push((node, Vec::new()));
                continue;
            }
            Some("") => type_names(
                nodes.next().ok_or_else(|| node.place.error("a type must follow this dash"))?,
            )?,
            Some(name) => vec![(name, node.place)],
        };
        items[typed..].iter_mut().for_each(|item| item.1.clone_from(&types));
        typed = items.len();
    }
    Ok(items)
}

fn type_names(node: &Node) -> Result<TypeNames<'_>, Error> {
    match node.as_word() {
        Some(name) => Ok(vec![(name, node.place)]),
        None => match node.form("a type")? {
            ("either", names) => {
                names.iter().map(|name| Ok((name.word("a type")?, name.place))).collect()
            }
            _ => Err(node.place.error("expected a type, or (either …)")),
        },
    }
}

impl Names {
    fn add_type(&mut self, name: &str) -> usize {
        let entry = self.types.entry(name.into());
        let index = entry.index();
        entry.or_default();
        index
    }

    /// Declares types. A type that is named only as a parent is declared too.
    pub fn declare_types(&mut self, nodes: &[Node]) -> Result<(), Error> {
        for (node, parents) in typed_list(nodes)? {
            let child = self.add_type(node.word("a type")?);
            for (parent, _) in parents {
                let parent = self.add_type(parent);
                self.types[parent].0.push(child);
            }
        }
        Ok(())
    }

    /// Returns the indices of the types, or an empty list if every object belongs to them.
    fn type_indices(&self, names: &TypeNames<'_>) -> Result<Vec<usize>, Error> {
        if names.iter().any(|(name, _)| *name == "object") {
            return Ok(Vec::new());
        }
        let index = |&(name, place): &(&str, Place)| {
            self.types
                .get_index_of(name)
                .ok_or_else(|| place.error(format!("the type {name:?} is not declared")))
        };
        names.iter().map(index).collect()
    }

    /// Declares objects or constants. An object that is declared twice has both types.
    pub fn declare_objects(&mut self, nodes: &[Node]) -> Result<(), Error> {
        for (node, types) in typed_list(nodes)? {
            let name = node.word("an object")?;
            if name.starts_with(['?', ':']) {
                return Err(node.place.error(format!("expected an object, but found {name:?}")));
            }
            let object = self.objects.insert_full(name.into()).0 as u32;
            self.type_indices(&types)?
                .into_iter()
                .for_each(|index| self.types[index].1.push(object));
        }
        Ok(())
    }

    pub fn declare_predicates(&mut self, nodes: &[Node]) -> Result<(), Error> {
        nodes.iter().try_for_each(|node| declare_symbol(&mut self.predicates, node))
    }

    pub fn declare_functions(&mut self, nodes: &[Node]) -> Result<(), Error> {
        typed_list(nodes)?.into_iter().try_for_each(|(node, types)| match types[..] {
            [] | [("number", _)] => declare_symbol(&mut self.functions, node),
            _ => Err(node.place.unsupported("object fluents")),
        })
    }

    /// Returns the index of the range of a parameter. Call this only after all objects have been declared.
    pub fn range(&mut self, names: &TypeNames<'_>) -> Result<usize, Error> {
        let roots = self.type_indices(names)?;
        if let Some(known) = self.ranges.get_index_of(&roots) {
            return Ok(known);
        }
        let mut below = IndexSet::<usize>::from_iter(roots.iter().copied());
        let mut objects =
            Vec::from_iter((0..self.objects.len() as u32).take_while(|_| roots.is_empty()));
        let mut done = 0;
        while let Some(&index) = below.get_index(done) {
            below.extend(&self.types[index].0);
            objects.extend(&self.types[index].1);
            done += 1;
        }
        objects.sort_unstable();
        objects.dedup();
        Ok(self.ranges.insert_full(roots, objects).0)
    }
}

fn declare_symbol(symbols: &mut IndexMap<String, usize>, node: &Node) -> Result<(), Error> {
    let (name, parameters) = node.form("a name with its parameters")?;
    let arity = typed_list(parameters)?.len();
    match symbols.insert(name.into(), arity) {
        Some(earlier) if earlier != arity => Err(node
            .place
            .error(format!("{name} is declared twice, with different numbers of parameters"))),
        _ => Ok(()),
    }
}
