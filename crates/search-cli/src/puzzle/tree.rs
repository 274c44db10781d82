use std::path::PathBuf;

use puzzles::tree::BinaryTree;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::{Observer, checker, lineup};
use search_trace::{Picture, Tone};

use super::{Generator, Puzzle};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Batch, Layout, Reading};
use crate::instance::{Instances, each};
use crate::model::{Model, Setup};
use crate::number::Number;

#[derive(clap::Args)]
pub struct Arguments {
    /// The nodes level by level, with null for a missing child: [3,9,20,null,null,15,7]
    list: Vec<String>,
    /// Read one list a line from this file, or from standard input with -
    #[arg(long, conflicts_with = "list")]
    file: Option<PathBuf>,
    /// The number of nodes (for generate)
    #[arg(long, value_name = "NODES", conflicts_with_all = ["list", "file"], value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    size: Option<u32>,
    #[command(flatten)]
    table: input::Table,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "tree";
    const ABOUT: &'static str = "Find the leaf nearest to the root of a binary tree";
    const EXAMPLE: &'static [&'static str] = &["3,9,20,null,null,15,7"];
    const HEURISTICS: &'static [Guide] = &[];

    fn instances(self, reading: &Reading) -> Result<Instances, Failure> {
        super::whole_size(self.size, false, "list")?;
        let trees = Batch {
            name: "list",
            words: &self.list,
            file: self.file.as_deref(),
            table: &self.table,
            layout: Layout::Line,
        }
        .read(reading, str::parse)?;
        Ok(each(trees, |tree| Ok(Box::new(Tree { tree }))))
    }

    fn generator(self) -> Result<Generator, Failure> {
        let size = super::required_size(self.size)?;
        Ok(Box::new(move |random| {
            // The last open place for a child is never left empty while nodes remain.
            let (mut items, mut open) = (vec!["1".to_owned()], 2);
            for value in 2..=size {
                while open > 1 && random.u8(..3) == 0 {
                    items.push("null".into());
                    open -= 1;
                }
                items.push(value.to_string());
                open += 1;
            }
            Ok(format!("[{}]", items.join(",")))
        }))
    }
}

struct Tree {
    tree: BinaryTree,
}

impl Model for Tree {
    type Space = BinaryTree;

    fn space(&self) -> &BinaryTree {
        &self.tree
    }

    fn start(&self) -> Option<usize> {
        self.tree.root()
    }

    fn title(&self) -> String {
        self.tree.value(0).map_or("[]".into(), |root| format!("root {root}"))
    }

    fn lineup<O: Observer<BinaryTree>>(&self, _: &Setup) -> Lineup<'_, BinaryTree, O> {
        lineup!(&self.tree, observer: O)
    }

    fn identity(&self) -> String {
        let mut shape = crc32fast::Hasher::new();
        for node in (0..).take_while(|&node| self.tree.value(node).is_some()) {
            shape.update(&self.tree.children(node).map(|child| child.is_some().into()));
        }
        format!("tree of shape {:08x}", shape.finalize())
    }

    fn checker(&self) -> Checker<'_, BinaryTree> {
        checker!(&self.tree, self.start())
    }

    fn best_algorithm(&self, _: bool) -> &'static str {
        "bfs"
    }

    fn state_text(&self, &node: &usize) -> String {
        self.tree.value(node).unwrap_or_default().to_string()
    }

    /// Five levels about the node, which is marked: the whole tree, if it is that shallow.
    fn picture(&self, &current: &usize) -> Option<Picture> {
        const LEVELS: usize = 5;
        let ancestors = std::iter::successors(Some(current), |&node| self.tree.parent(node));
        let top = ancestors.take(LEVELS).last().unwrap_or(current);
        // Each node with its level, its place from left to right, and its parent's index here.
        let mut nodes = vec![(top, 0, 1_usize << LEVELS, None)];
        let mut next = 0;
        while let Some(&(node, level, place, _)) =
            nodes.get(next).filter(|entry| entry.1 + 1 < LEVELS)
        {
            let offset = 1 << (LEVELS - 1 - level);
            let children =
                self.tree.children(node).into_iter().zip([place - offset, place + offset]);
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
            cells[cell(index)] =
                (self.state_text(&node), if node == current { Tone::Marked } else { Tone::Plain });
        }
        let links = nodes
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((cell(entry.3?), cell(index))));
        Some(
            links.fold(Picture::grid(nodes.len(), cells), |picture, (from, to)| {
                picture.link(from, to)
            }),
        )
    }

    fn action_text(&self, &child: &usize) -> String {
        if child == 0 { "left" } else { "right" }.into()
    }

    fn answer(&self, cost: u64) -> Number {
        (cost + 1).into()
    }

    fn unit(&self) -> Option<&'static str> {
        Some("node")
    }
}
