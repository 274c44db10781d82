//! What the nodes of a graph are called.

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use super::Fault;
use crate::text::{self, Names};
use search_formats::excerpt;

pub(super) enum Naming {
    /// This many, from 1.
    Numbers(usize),
    Listed(Names),
}

impl Naming {
    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(nodes) => *nodes,
            Self::Listed(names) => names.len(),
        }
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        match self {
            Self::Numbers(nodes) => {
                name.parse::<u32>().ok()?.checked_sub(1).filter(|&at| (at as usize) < *nodes)
            }
            Self::Listed(names) => names.find(name),
        }
    }

    /// Appends to `positions` those of the `nodes` of a file, where a listed name may be new.
    pub fn add(&mut self, nodes: &[CompactString], positions: &mut Vec<u32>) -> Result<(), Fault> {
        match self {
            Self::Listed(names) => names.add(nodes, positions).ok_or(Fault::TooLarge),
            Self::Numbers(_) => nodes.iter().try_for_each(|name| {
                self.find(name).map(|node| positions.push(node)).ok_or_else(|| self.unknown(name))
            }),
        }
    }

    /// The position of a node that a user names.
    pub fn number(&self, name: &str) -> Result<u32, Fault> {
        let name = text::tidy(name);
        self.find(&name).ok_or_else(|| self.unknown(&name))
    }

    pub fn name(&self, node: u32) -> String {
        match self {
            Self::Listed(names) if let Some(name) = names.get(node) => name.into(),
            _ => (node + 1).to_string(),
        }
    }

    fn unknown(&self, name: &str) -> Fault {
        match self {
            Self::Numbers(nodes) => Fault::NotANodeNumber { name: excerpt(name), nodes: *nodes },
            Self::Listed(names) => Fault::UnknownNode {
                name: excerpt(name),
                nearest: text::suggestion(name, names.iter()),
            },
        }
    }

    /// Two of the first million names that may be one: they differ only in case, spacing, punctuation at
    /// the end or the width of letters, or they are one number, as `2` and `2.0` are.
    pub fn lookalikes(&self) -> Option<[String; 2]> {
        let Self::Listed(names) = self else { return None };
        let (mut seen, mut firsts) = (Names::default(), Vec::new());
        let mut likenesses = names.iter().take(1_000_000).map(likeness).peekable();
        while likenesses.peek().is_some() {
            seen.add(&Vec::from_iter(likenesses.by_ref().take(Names::BATCH)), &mut firsts)?;
        }
        let (second, first) = (0..).zip(firsts).find(|(number, first)| first < number)?;
        Some([names.get(first)?, names.get(second)?].map(excerpt))
    }
}

fn likeness(name: &str) -> CompactString {
    let (whole, fraction) = name.split_once('.').unwrap_or((name, ""));
    if text::is_whole(whole) && fraction.bytes().all(|digit| digit == b'0') {
        return whole.trim_start_matches('0').into();
    }
    let letters = name.trim_end_matches(['.', ',', ';', ':']).nfkc();
    letters.filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase).collect()
}
