use std::cell::RefCell;
use std::rc::Rc;

use puzzles::tree::{BinaryTree, Fault, NearestLeaf, minimum_depth};
use search_core::lineup;
use search_core::prelude::*;

use super::assert_answer;

#[test]
fn the_leetcode_answers_on_every_engine() {
    let chain = format!("[1{}]", ",null,1".repeat(999_999));
    for (list, depth) in [
        ("[]", 0_u32),
        ("[null]", 0),
        ("[1]", 1),
        ("[1,2]", 2),
        ("[3,9,20,null,null,15,7]", 2),
        ("root = [3, 9, -20, None, NIL, 15, 7]", 2),
        ("[2,null,3,null,4,null,5,null,6]", 5),
        ("2,3,null,4,null,5,null,6", 5),
        ("[7,7,7,7,null,null,7]", 3),
        (&chain, 1_000_000),
    ] {
        assert_eq!(minimum_depth(list), Ok(depth));
        let problem = list.parse::<BinaryTree>().unwrap();
        assert_answer(
            lineup!(&problem).compare(&Search::from_starts(&problem, problem.root())),
            depth.checked_sub(1),
        );
    }
}

#[test]
fn a_null_has_no_children() {
    assert_eq!(
        minimum_depth("[1,null,null,2]").unwrap_err().fault,
        Fault::ChildOfNull { value: 2, position: 4 }
    );
    assert_eq!(
        minimum_depth("[null,1]").unwrap_err().fault,
        Fault::ChildOfNull { value: 1, position: 2 }
    );
}

#[test]
fn a_users_own_shared_nodes() {
    type Link = Option<Rc<RefCell<TreeNode>>>;
    struct TreeNode(Link, Link);
    let node = |left, right| Some(Rc::new(RefCell::new(TreeNode(left, right))));
    let root = node(node(node(None, None), None), node(None, None));
    let problem = NearestLeaf::new(root, |node| [node.borrow().0.clone(), node.borrow().1.clone()]);
    assert_answer(
        lineup!(&problem).compare(&Search::from_starts(&problem, problem.root())),
        Some(1),
    );
}
