"""Marks a student's function. The cases and the diagnosis come from the crate `search-grade`."""

import copy
import functools
import html
import inspect
import json
import numbers
import reprlib
import types
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _inputs, _native, _watched
from ._page import frame

#: The parameters of each exercise's function.
_SIGNATURES = {
    "sliding": ["board"],
    "lock": ["deadends", "target"],
    "min-depth": ["root"],
    "bfs": ["start", "successors", "is_goal"],
}
#: The method of LeetCode's `class Solution` for each exercise.
METHODS = {"sliding": "slidingPuzzle", "lock": "openLock", "min-depth": "minDepth"}
_PRINTED_EXPANSIONS = 16


@dataclass(kw_only=True, repr=False)
class Grade:
    """The result of `grade`. It is true if the function passed."""

    passed: bool
    #: The smallest input on which the function failed, or None. It is the board, the pair
    #: `(deadends, target)`, the tree in level order, or a dictionary that describes the graph.
    counterexample: Any = None
    #: The right answer for that input.
    expected: int | None = None
    #: What the function returned or raised. It is None if the function had to be stopped.
    got: Any = None
    #: An explanation of the mistake, which says so if the mistake is unknown.
    diagnosis: str | None = None
    #: A short name for the mistake, such as "stack-for-queue", or None if it is unknown.
    mistake: str | None = None
    #: The report for people, one paragraph to a line.
    text: str
    #: For a failing "bfs", this page replays the student's search beside the right one.
    html: str | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        verdict, *rest = map(html.escape, self.text.split("\n"))
        colour = "#2e8540" if self.passed else "#d1392e"
        return (
            f'<div style="border-left: 4px solid {colour}; padding-left: 0.8em">'
            f"<p><b>{verdict}</b></p>{''.join(f'<p>{line}</p>' for line in rest)}</div>"
            + (frame(self.html, "Your search beside the right one", 560) if self.html else "")
        )


def grade(exercise: str, function: Callable[..., Any], *, time_limit: float = 5.0) -> Grade:
    """Run a function on many inputs, and name its mistake if it has one.

    | Exercise    | Function                                                            |
    |-------------|---------------------------------------------------------------------|
    | "sliding"   | LeetCode 773: `f(board)`                                            |
    | "lock"      | LeetCode 752: `f(deadends, target)`                                 |
    | "min-depth" | LeetCode 111: `f(root)`                                             |
    | "bfs"       | `f(start, successors, is_goal)`, which gives the fewest moves or -1 |

    `function` may also be LeetCode's `class Solution`. It has `time_limit` seconds for each input.
    """
    if exercise not in _SIGNATURES:
        raise ValueError(f"there is no exercise {exercise!r}; choose from {', '.join(_SIGNATURES)}")
    new_function = _factory(exercise, function)
    filename = getattr(getattr(inspect.unwrap(new_function()), "__code__", None), "co_filename", "")
    cases = json.loads(_native.cases(exercise))
    attempts, outcomes = [], []
    for case in cases:
        recording = _inputs.Recording()
        arguments = _inputs.arguments(case, recording)
        outcome = _watched.call(functools.partial(new_function(), *arguments), time_limit)
        is_cut = recording.expansions > case["maxExpansions"]
        ending = _ending(outcome, is_cut, filename, time_limit)
        attempts.append({"ending": ending, **vars(recording)})
        outcomes.append(outcome)
        if sum(bool(each.exceeded) for each in outcomes) == _native.MAX_UNFINISHED:
            break
    return _grade(json.loads(_native.mark(exercise, json.dumps(attempts))), cases, outcomes)


def _factory(exercise: str, function: Callable[..., Any]) -> Callable[[], Callable[..., Any]]:
    """Return a function that gives the function to call.

    As on LeetCode, a method runs on a new object for each input.
    """

    def factory() -> Any:
        if isinstance(function, type) and hasattr(function, METHODS.get(exercise, "")):
            return getattr(function(), METHODS[exercise])
        if inspect.ismethod(function):
            return types.MethodType(function.__func__, copy.deepcopy(function.__self__))
        return function

    parameters = _SIGNATURES[exercise]
    try:
        inspect.signature(factory()).bind(*parameters)
    except TypeError as error:
        message = f"the exercise {exercise!r} needs a function f({', '.join(parameters)})"
        raise TypeError(f"{message}: {error}") from None
    return factory


def _ending(outcome: _watched.Outcome, is_cut: bool, filename: str, seconds: float) -> Any:
    """Describe how a call ended, in the form that `search_grade::Ending` reads."""
    line = next((line for file, line in outcome.places if file == filename), None)
    if is_cut:
        return {"tooManyExpansions": {"line": line}}
    if outcome.exceeded == "time":
        return {"timedOut": {"seconds": seconds, "line": line}}
    if outcome.exceeded or isinstance(outcome.error, MemoryError):
        return {"outOfMemory": {"line": line}}
    if outcome.error is not None:
        message = f"{type(outcome.error).__name__}: {outcome.error}"
        return {"threw": {"message": message[:200], "line": line}}
    value = outcome.value
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if is_number and abs(value) < 1e300:
        return {"returned": float(value)}
    return {"returnedOther": reprlib.repr(value)}


def _shortened(text: str) -> str:
    return text if len(text) <= 300 else f"{text[:200]} … {text[-40:]}"


def _expansions(events: str) -> str:
    """List the states that a recorded search expanded."""
    parsed = map(json.loads, events.splitlines())
    states = [event["state"] for event in parsed if event.get("event") == "expand"]
    rest = ["…"] if len(states) > _PRINTED_EXPANSIONS else []
    return ", ".join(states[:_PRINTED_EXPANSIONS] + rest) or "nothing"


def _grade(marks: Any, cases: list[Any], outcomes: list[_watched.Outcome]) -> Grade:
    verdict, replay = marks["grade"], marks["replay"]
    if verdict["passed"]:
        lines = [f"✓ {verdict['summary']}", verdict["remark"]]
        return Grade(passed=True, text="\n".join(filter(None, lines)))
    failure = verdict["failure"]
    outcome = outcomes[failure["index"]]
    lines = [
        f"✗ {verdict['summary']}",
        f"The smallest input that fails is {_shortened(failure['input'])}. {failure['sentence']}",
        verdict["diagnosis"],
    ]
    if replay:
        own, right = map(_expansions, replay["events"])
        lines.append(f"Your search expanded {own}. BFS expands {right}.")
        if difference := replay["difference"]:
            lines.append(
                f"They first differ at step {difference['step']}. {difference['sentence']}"
            )
    if outcome.output:
        lines.append(f"On this input, your function printed:\n{outcome.output.rstrip()}")
    is_raised = isinstance(outcome.error, Exception)
    return Grade(
        passed=False,
        counterexample=_inputs.counterexample(cases[failure["index"]]),
        expected=int(marks["expected"]),
        got=outcome.error if is_raised else outcome.value,
        diagnosis=verdict["diagnosis"],
        mistake=verdict["mistake"],
        text="\n".join(lines),
        html=replay and replay["html"],
    )
