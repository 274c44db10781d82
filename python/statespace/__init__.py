"""State-space search: describe a problem once, and run every algorithm that fits it.

>>> import statespace
>>> reach = statespace.Problem(start=1, successors=lambda n: [n + 1, n * 2], goal=10)
>>> reach.solve().states
[1, 2, 4, 5, 10]
>>> statespace.puzzle("sliding", "412503").solve().answer
5
"""

from ._grade import Grade, grade
from ._inputs import TreeNode
from ._native import VERSION
from ._problem import Problem
from ._puzzle import Puzzle, puzzle
from ._results import Comparison, Exploration, Findings, Report, Trace

__version__ = VERSION

__all__ = [
    "Comparison",
    "Exploration",
    "Findings",
    "Grade",
    "Problem",
    "Puzzle",
    "Report",
    "Trace",
    "TreeNode",
    "grade",
    "puzzle",
]
