//! How a tree is drawn.

use search_trace::{Picture, Tone};

use super::binary::BinaryTree;

impl BinaryTree {
    /// Draws up to five levels of the tree around a node, and highlights that node.
    pub fn picture(&self, &current: &usize) -> Picture {
        const LEVELS: usize = 5;
        let ancestors = std::iter::successors(Some(current), |&node| self.parent(node));
        let top = ancestors.take(LEVELS).last().unwrap_or(current);
        // Each entry holds a node, its level, its horizontal position and the index of its parent in this list.
        let mut nodes = vec![(top, 0, 1_usize << LEVELS, None)];
        let mut next = 0;
        while let Some(&(node, level, place, _)) =
            nodes.get(next).filter(|entry| entry.1 + 1 < LEVELS)
        {
            let offset = 1 << (LEVELS - 1 - level);
            let children = self.children(node).into_iter().zip([place - offset, place + offset]);
            nodes.extend(
                children.filter_map(|(child, place)| Some((child?, level + 1, place, Some(next)))),
            );
            next += 1;
        }
        let cell = |index: usize| {
            let (_, level, place, _) = nodes[index];
            level * nodes.len() + nodes.iter().filter(|other| other.2 < place).count()
        };
        let mut cells =
            vec![(String::new(), Tone::Hidden); nodes.len() * (nodes[nodes.len() - 1].1 + 1)];
        for (index, &(node, ..)) in nodes.iter().enumerate() {
            cells[cell(index)] = (
                self.value(node).unwrap_or_default().to_string(),
                if node == current { Tone::Marked } else { Tone::Plain },
            );
        }
        let links = nodes
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((cell(entry.3?), cell(index))));
        links.fold(Picture::grid(nodes.len(), cells), |picture, (from, to)| picture.link(from, to))
    }
}
