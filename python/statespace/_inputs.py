"""Turns the cases of an exercise into the arguments of a student's function."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any


class TreeNode:
    """A node of a binary tree, as LeetCode defines it."""

    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


class TooManyExpansions(BaseException):
    """Stops a function. `except Exception` does not catch it."""


@dataclass
class Recording:
    """The calls that a function has made on one case."""

    calls: list[tuple[str, int]] = field(default_factory=list)
    expansions: int = 0


def arguments(case: dict[str, Any], recording: Recording) -> tuple[Any, ...]:
    """Return new arguments, which the function may change as it likes."""
    [(kind, given)] = case["input"].items()
    if kind == "board":
        return ([list(row) for row in given],)
    if kind == "lock":
        return list(given["deadends"]), given["target"]
    if kind == "tree":
        return (_tree(given),)
    return _search_arguments(case, recording)


def counterexample(case: dict[str, Any]) -> Any:
    """Return the input of a case as plain data."""
    [(kind, given)] = case["input"].items()
    if kind == "lock":
        return given["deadends"], given["target"]
    if kind != "graph":
        return given
    names = given["states"]
    moves = [[names[move["to"]] for move in moves] for moves in given["moves"]]
    goals = [names[goal] for goal in given["goals"]]
    return {"start": names[0], "successors": dict(zip(names, moves, strict=True)), "goals": goals}


def _tree(items: Iterable[int | None]) -> TreeNode | None:
    nodes = [None if value is None else TreeNode(value) for value in items]
    children = iter(nodes[1:])
    for node in filter(None, nodes):
        node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def _search_arguments(case: dict[str, Any], recording: Recording) -> tuple[Any, ...]:
    graph = counterexample(case)
    indices = {name: index for index, name in enumerate(graph["successors"])}

    def record(kind: str, state: str) -> None:
        if len(recording.calls) < case["maxRecorded"]:
            recording.calls.append((kind, indices[state]))

    def require_state(state: object, callback: str) -> None:
        if not isinstance(state, str) or state not in indices:
            raise TypeError(f"{callback} was given {state!r}, which is not a state")

    def successors(state: str) -> list[str]:
        require_state(state, "successors")
        recording.expansions += 1
        if recording.expansions > case["maxExpansions"]:
            raise TooManyExpansions
        record("s", state)
        return list(graph["successors"][state])

    def is_goal(state: str) -> bool:
        require_state(state, "is_goal")
        if state in graph["goals"]:
            record("g", state)
        return state in graph["goals"]

    return graph["start"], successors, is_goal
