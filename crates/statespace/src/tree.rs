//! The minimum depth of a tree on the command line.

use puzzles::tree::BinaryTree;
use search_cli::prelude::*;

#[derive(clap::Args)]
struct Flags {
    /// The number of nodes (for generate)
    #[arg(long, value_name = "NODES", conflicts_with_all = ["list", "file"], value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    size: Option<u32>,
}

const LIST: &str =
    "The nodes level by level, with null for a missing child: [3,9,20,null,null,15,7]";

pub fn puzzle() -> Puzzle {
    Puzzle::with_flags("tree", read)
        .about("Find the leaf nearest to the root of a binary tree")
        .instance("list", LIST)
        .example("3,9,20,null,null,15,7")
        .playground("tree", "", "[3,9,20,null,null,15,7]")
        .layout(Layout::List)
        .generator(|flags: &Flags, random| {
            Ok(BinaryTree::random_list(crate::required(flags.size)?, random))
        })
}

fn read(text: &str, _: &Flags) -> Result<Instance, Error> {
    let tree: BinaryTree = text.parse().map_err(Error::placed)?;
    let (root, title) =
        (tree.root(), tree.value(0).map_or("[]".into(), |root| format!("root {root}")));
    let model = instance!(tree, starts: root)
        .title(title)
        .identity(|tree| {
            let nodes = (0..).take_while(|&node| tree.value(node).is_some());
            let shape =
                nodes.flat_map(|node| tree.children(node).map(|child| child.is_some().into()));
            format!("tree of shape {:08x}", crc32fast::hash(&Vec::from_iter(shape)))
        })
        .answer_unit("node", 1)
        .name_answer("depth")
        .show(|tree, &node| tree.value(node).unwrap_or_default().to_string())
        .show_action(|_, &child| ["left", "right"][child].into())
        .draw(BinaryTree::picture);
    Ok(model.into())
}
