"""The problems of the Python benchmark. Every solver is given these same functions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

Board = tuple[int, ...]


@dataclass
class Domain:
    name: str
    start: Any
    goal: Any
    successors: Callable[[Any], Iterable[Any]]
    #: The name and the text of the same problem as a bundled puzzle.
    bundled: tuple[str, str]
    #: If there is a heuristic, the solvers run A*. Otherwise they run BFS.
    heuristic: Callable[[Any], int] | None = None


def turns(code: str) -> Iterator[str]:
    for wheel, digit in enumerate(code):
        for step in (1, -1):
            yield code[:wheel] + str((int(digit) + step) % 10) + code[wheel + 1 :]


def sliding(rows: int, columns: int) -> Callable[[Board], Iterator[Board]]:
    places = [divmod(cell, columns) for cell in range(rows * columns)]
    neighbours = [
        [cell for cell, (r, c) in enumerate(places) if abs(r - row) + abs(c - column) == 1]
        for row, column in places
    ]

    def slides(board: Board) -> Iterator[Board]:
        blank = board.index(0)
        for cell in neighbours[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield tuple(tiles)

    return slides


DISTANCES = [
    [
        tile and abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3)
        for tile in range(9)
    ]
    for cell in range(9)
]


def manhattan(board: Board) -> int:
    return sum(map(list.__getitem__, DISTANCES, board))


SIDE = 200
WALLS = {(x, y) for x in range(10, SIDE, 20) for y in range(SIDE) if (y + 5 * x) % SIDE > 3}


def steps(cell: tuple[int, int]) -> Iterator[tuple[int, int]]:
    x, y = cell
    for place in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= place[0] < SIDE and 0 <= place[1] < SIDE and place not in WALLS:
            yield place


def to_corner(cell: tuple[int, int]) -> int:
    return 2 * SIDE - 2 - cell[0] - cell[1]


ROWS = ["".join(".#"[(x, y) in WALLS] for x in range(SIDE)) for y in range(SIDE)]
MAZE = ("grid", "S" + "\n".join(ROWS)[1:-1] + "E")
CORNER = (SIDE - 1, SIDE - 1)
HARD, SOLVED = (8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)
DOMAINS = [
    Domain(
        "2x3, 21 moves",
        (4, 5, 0, 1, 2, 3),
        (1, 2, 3, 4, 5, 0),
        sliding(2, 3),
        ("sliding", "450123"),
    ),
    Domain("lock, 5555", "0000", "5555", turns, ("lock", "5555")),
    Domain("8-puzzle, 31 moves", HARD, SOLVED, sliding(3, 3), ("sliding", "867254301")),
    Domain("200x200 maze", (0, 0), CORNER, steps, MAZE),
    Domain("8-puzzle, 31 moves", HARD, SOLVED, sliding(3, 3), ("sliding", "867254301"), manhattan),
    Domain("200x200 maze", (0, 0), CORNER, steps, MAZE, to_corner),
]
