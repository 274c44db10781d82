"""A problem whose rules are Python functions."""

import inspect
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._results import State
from ._searchable import Job, Output, Searchable

#: The default of `start` and `goal`. It is not None, because None can be a state.
_MISSING: Any = object()


def _size(state: object, depth: int = 3) -> int:
    """Estimate the bytes that a state holds, for the memory limit."""
    is_shared = isinstance(state, int) and -5 <= state <= 256
    if depth < 3 and (is_shared or isinstance(state, str) and len(state) <= 1):
        return 0
    parts = (
        state if isinstance(state, tuple | frozenset) else getattr(state, "__dict__", {}).values()
    )
    inner = sum(_size(part, depth - 1) for part in parts) if depth > 0 else 0
    return min(sys.getsizeof(state) + inner, 2**32 - 1)


@dataclass
class Rules:
    """The checked arguments of a `Problem`. `problem.rs` reads these attributes."""

    starts: list[Any]
    form: str
    moves: Callable[..., Any]
    predecessors: Callable[..., Any] | None
    reversible: bool
    goals: list[Any]
    is_goal: Callable[..., Any] | None
    heuristic: Callable[..., Any] | None
    show: Callable[..., Any]
    size: Callable[[object], int] = _size


def _one_of(**is_given: bool) -> str:
    """Return the name of the only argument that was given."""
    names = [name for name, given in is_given.items() if given]
    if len(names) != 1:
        raise TypeError(f"Problem needs exactly one of these arguments: {', '.join(is_given)}")
    return names[0]


class Problem(Searchable[State]):
    """A search problem. A state is any hashable value, such as a string or a tuple.

    Give `start`, or several `starts`.

    Give one function that lists the moves from a state. It may return or yield them.

    - `successors` gives the next states. Each move costs 1.
    - `weighted` gives `(state, cost)` pairs, or a dictionary from states to costs.
    - `moves` gives `(action, state, cost)` triples.

    Give the `goal` state, or the test `is_goal`.

    The other arguments are optional.

    - `heuristic` estimates the cost from a state to a goal. It enables A* and its relatives.
    - `predecessors` lists the moves into a state, in the same form as the moves out of it.
    - `reversible` declares that every move can be undone at the same cost. With a `goal`, this or
      `predecessors` enables the bidirectional algorithms.
    - `show` turns a state into the text that traces display.
    """

    def __init__(
        self,
        *,
        start: State = _MISSING,
        starts: Iterable[State] | None = None,
        successors: Callable[[State], Iterable[State]] | None = None,
        weighted: Callable[[State], Iterable[Any]] | None = None,
        moves: Callable[[State], Iterable[tuple[Any, State, float]]] | None = None,
        goal: State = _MISSING,
        is_goal: Callable[[State], object] | None = None,
        heuristic: Callable[[State], float] | None = None,
        predecessors: Callable[[State], Iterable[Any]] | None = None,
        reversible: bool = False,
        show: Callable[[State], str] = str,
    ) -> None:
        forms: dict[str, Any] = {"successors": successors, "weighted": weighted, "moves": moves}
        form = _one_of(**{name: function is not None for name, function in forms.items()})
        _one_of(start=start is not _MISSING, starts=starts is not None)
        _one_of(goal=goal is not _MISSING, is_goal=is_goal is not None)
        others = {
            "is_goal": is_goal,
            "heuristic": heuristic,
            "predecessors": predecessors,
            "show": show,
        }
        for name, function in (forms | others).items():
            if function is not None and not callable(function):
                raise TypeError(f"{name} must be a function, but it is a {type(function).__name__}")
        if inspect.isroutine(goal) and not inspect.isroutine(start):
            raise TypeError("goal must be a state; to give a test, use is_goal")
        if isinstance(starts, str):
            raise TypeError("starts must be a list of states; for one state, use start")
        self._rules = Rules(
            starts=[start] if starts is None else list(starts),
            form=form,
            moves=forms[form],
            predecessors=predecessors,
            reversible=bool(reversible),
            goals=[] if goal is _MISSING else [goal],
            is_goal=is_goal,
            heuristic=heuristic,
            show=show,
        )
        if not self._rules.starts:
            raise ValueError("starts must have at least one state")
        for state in self._rules.starts + self._rules.goals:
            _native.check_state(state)

    def _run(self, job: Job) -> Output:
        texts, objects = _native.run_problem(self._rules, job)
        return Output(*texts, objects)

    def __repr__(self) -> str:
        return f"<Problem from {', '.join(map(repr, self._rules.starts[:3]))}>"
