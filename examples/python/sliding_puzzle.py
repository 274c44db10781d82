"""LeetCode 773: slide the tiles of a 2x3 board into order."""

from collections.abc import Iterator

import statespace

# A state lists the cells row by row, with 0 for the blank. These are each cell's neighbours.
NEIGHBOURS = [(1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4)]


def slides(board: str) -> Iterator[str]:
    for cell in NEIGHBOURS[board.index("0")]:
        tile = board[cell]
        yield board.translate(str.maketrans("0" + tile, tile + "0"))


def misplaced(board: str) -> int:
    """Each misplaced tile needs at least one move, so this never overestimates."""
    return sum(tile not in ("0", home) for tile, home in zip(board, "123450", strict=True))


problem = statespace.Problem(
    start="412503", successors=slides, goal="123450", heuristic=misplaced, reversible=True
)
report = problem.solve()
print(report)
print(problem.compare(["bfs", "bidirectional-bfs", "astar", "idastar"]))
assert report.answer == 5
assert problem.check().passed
assert problem.explore().states == 360
