use std::path::PathBuf;

use puzzles::tree::{BinaryProblem, BinaryTree, Node};
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::{Observer, checker, lineup};

use super::Puzzle;
use crate::failure::Failure;
use crate::input;
use crate::instance::{Instance, Instances, Model};

#[derive(clap::Args)]
pub struct Arguments {
    /// The nodes level by level, with null for a missing child: [3,9,20,null,null,15,7]
    #[arg(allow_negative_numbers = true)]
    list: Vec<String>,
    /// Read one list a line from this file, or from standard input with -
    #[arg(long, conflicts_with = "list")]
    file: Option<PathBuf>,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "tree";
    const ABOUT: &'static str = "Find the leaf nearest to the root of a binary tree";
    const EXAMPLE: &'static [&'static str] = &["3,9,20,null,null,15,7"];
    const HEURISTICS: &'static [&'static str] = &[];

    fn instances(self, _: bool) -> Result<Instances, Failure> {
        let pose = |tree: BinaryTree| {
            Box::new(Posed { problem: tree.clone().into_problem(), tree }) as Box<dyn Instance>
        };
        let trees = input::read("list", &self.list, self.file.as_deref(), str::parse)?;
        Ok(Box::new(trees.map(move |tree| tree.map(pose))))
    }
}

struct Posed {
    tree: BinaryTree,
    problem: BinaryProblem,
}

impl Model for Posed {
    type Space = BinaryProblem;

    fn space(&self) -> &BinaryProblem {
        &self.problem
    }

    fn start(&self) -> Option<Node<usize>> {
        self.problem.root()
    }

    fn title(&self) -> String {
        self.tree
            .value(0)
            .map_or("the empty tree".into(), |root| format!("the tree with root {root}"))
    }

    fn lineup<O: Observer<BinaryProblem>>(&self, _: Option<&str>) -> Lineup<'_, BinaryProblem, O> {
        lineup!(&self.problem, observer: O)
    }

    fn checker(&self) -> Checker<'_, BinaryProblem> {
        checker!(&self.problem, self.start())
    }

    fn best_method(&self) -> (&'static str, Option<&'static str>) {
        ("bfs", None)
    }

    fn state_text(&self, node: &Node<usize>) -> String {
        self.tree.value(node.0).unwrap_or_default().to_string()
    }

    fn action_text(&self, &child: &usize) -> String {
        if child == 0 { "left" } else { "right" }.into()
    }

    fn answer(&self, cost: u32) -> (u32, &'static str) {
        (cost + 1, "node")
    }
}
