"""LeetCode 111: find the leaf that is nearest to the root of a binary tree."""

import statespace
from statespace import TreeNode


def children(node: TreeNode) -> list[TreeNode]:
    return [child for child in (node.left, node.right) if child]


def minimum_depth(root: TreeNode | None) -> int:
    if root is None:
        return 0
    # A node is compared by its identity, so two nodes with the same value are different states.
    problem = statespace.Problem(
        start=root, successors=children, is_goal=lambda node: not children(node)
    )
    # The depth counts the nodes on the path, and not its moves.
    return len(problem.solve().states)


assert minimum_depth(TreeNode(3, TreeNode(9), TreeNode(20, TreeNode(15), TreeNode(7)))) == 2

result = statespace.grade("min-depth", minimum_depth)
print(result)
assert result.passed
