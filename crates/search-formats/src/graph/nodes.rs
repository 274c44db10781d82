//! The names of a graph's nodes.

use std::fmt;

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use super::fault::Fault;
use crate::excerpt;
use crate::text::{self, Names};

/// The names of a graph's nodes. Nodes are indexed from 0, in the order in which the file first mentions them. In a
/// format that numbers its nodes, they are in numerical order.
pub struct NodeNames(Kind);

enum Kind {
    /// The names are the numbers from 1 to this count.
    Numbered(usize),
    Named(Names),
    /// Each node is shown by its label, and can be found by its label or its id.
    Labelled {
        ids: Names,
        labels: Names,
    },
}

impl NodeNames {
    pub(super) fn numbered(count: usize) -> Self {
        Self(Kind::Numbered(count))
    }

    pub(super) fn named() -> Self {
        Self(Kind::Named(Names::default()))
    }

    pub(super) fn is_numbered(&self) -> bool {
        matches!(self.0, Kind::Numbered(_))
    }

    /// Returns the number of nodes.
    pub fn count(&self) -> usize {
        match &self.0 {
            Kind::Numbered(count) => *count,
            Kind::Named(names) | Kind::Labelled { labels: names, .. } => names.len(),
        }
    }

    /// Returns the index of the node with this name. Letter case matters, but surrounding spaces do not.
    ///
    /// # Errors
    /// There is no such node. The error suggests the most similar name.
    pub fn index(&self, name: &str) -> Result<u32, Fault> {
        let name = text::tidy(name);
        self.find(&name).ok_or_else(|| self.unknown(&name))
    }

    /// Returns the name of the node with this index.
    pub fn name(&self, index: u32) -> String {
        match self.names().and_then(|names| names.get(index)) {
            Some(name) => name.into(),
            None => (u64::from(index) + 1).to_string(),
        }
    }

    /// Returns two names that may be the same name typed in two ways, if the first million names include such a pair.
    ///
    /// The two differ only in letter case, spacing, final punctuation or character width, or they are the same number,
    /// such as `2` and `2.0`.
    pub fn similar_pair(&self) -> Option<[String; 2]> {
        let names = self.names()?;
        let (mut seen, mut first_indices) = (Names::default(), Vec::new());
        let mut simplified = names.iter().take(1_000_000).map(simplify).peekable();
        while simplified.peek().is_some() {
            let batch = Vec::from_iter(simplified.by_ref().take(Names::BATCH));
            seen.add(&batch, &mut first_indices)?;
        }
        let (second, first) = (0..).zip(first_indices).find(|(index, first)| first < index)?;
        Some([names.get(first)?, names.get(second)?].map(excerpt))
    }

    #[inline]
    pub(super) fn find(&self, name: &str) -> Option<u32> {
        match &self.0 {
            Kind::Numbered(count) => {
                name.parse::<u32>().ok()?.checked_sub(1).filter(|&index| (index as usize) < *count)
            }
            Kind::Named(names) => names.find(name),
            Kind::Labelled { ids, labels } => labels.find(name).or_else(|| ids.find(name)),
        }
    }

    /// Appends the index of each of `names` to `indices`. A new name becomes a node, unless the nodes are numbered.
    pub(super) fn add(
        &mut self,
        names: &[CompactString],
        indices: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        if let Kind::Named(known) = &mut self.0 {
            return known.add(names, indices).ok_or(Fault::TooLarge);
        }
        for name in names {
            indices.push(self.find(name).ok_or_else(|| self.unknown(name))?);
        }
        Ok(())
    }

    /// Shows the nodes by their labels, if all their ids are serial numbers such as `7` or `n7`. Drawing programs
    /// generate such ids, and their users know only the labels. `labelled` holds pairs of an id and its label.
    ///
    /// Returns a note for the user if the labels cannot be used because they do not identify the nodes.
    pub(super) fn use_labels(
        &mut self,
        labelled: &[(CompactString, CompactString)],
    ) -> Option<String> {
        let Kind::Named(ids) = &mut self.0 else { return None };
        let is_serial =
            |id: &str| id.split("::").all(|part| text::is_whole(part.trim_start_matches('n')));
        if labelled.is_empty() || !ids.iter().all(is_serial) {
            return None;
        }
        let mut shown = Vec::from_iter(ids.iter().map(CompactString::from));
        for (id, label) in labelled.iter().filter(|(_, label)| !label.is_empty()) {
            shown[ids.find(id)? as usize] = label.clone();
        }
        let (mut labels, mut indices) = (Names::default(), Vec::new());
        labels.add(&shown, &mut indices)?;
        for (index, label) in (0..).zip(&shown) {
            if indices[index as usize] != index || ids.find(label).is_some_and(|id| id != index) {
                return Some(format!(
                    "nodes are named by their ids, because the label {:?} could mean more than one node",
                    excerpt(label)
                ));
            }
        }
        self.0 = Kind::Labelled { ids: std::mem::take(ids), labels };
        None
    }

    fn names(&self) -> Option<&Names> {
        match &self.0 {
            Kind::Numbered(_) => None,
            Kind::Named(names) | Kind::Labelled { labels: names, .. } => Some(names),
        }
    }

    /// Returns the fault for a name that is not a node.
    pub(super) fn unknown(&self, name: &str) -> Fault {
        match self.names() {
            None => Fault::NotANodeNumber { name: excerpt(name), nodes: self.count() },
            Some(names) => Fault::UnknownNode {
                name: excerpt(name),
                nearest: text::suggestion(name, names.iter()),
            },
        }
    }
}

impl fmt::Debug for NodeNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NodeNames").field("count", &self.count()).finish_non_exhaustive()
    }
}

/// Removes the differences that [`NodeNames::similar_pair`] ignores.
fn simplify(name: &str) -> CompactString {
    let (whole, fraction) = name.split_once('.').unwrap_or((name, ""));
    if text::is_whole(whole) && fraction.bytes().all(|digit| digit == b'0') {
        return whole.trim_start_matches('0').into();
    }
    let letters = name.trim_end_matches(['.', ',', ';', ':']).nfkc();
    letters.filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase).collect()
}
