"""The results of searches. Their attributes are the fields of the command's JSON output."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ._page import Page

State = TypeVar("State")

#: A report shows at most this many states of its path when it is printed.
_PRINTED_STATES = 12


@dataclass(kw_only=True, repr=False)
class Report(Generic[State]):
    """The result of `solve`."""

    #: "solved", "unsolvable" (which is a proof) or "stopped".
    status: str
    #: The number that a judge expects: the cost, -1 if there is no path, or None if stopped.
    answer: int | float | None
    #: The cost of the path. A stopped anytime search may have a path too.
    cost: int | float | None = None
    #: Whether the path is a cheapest one, provided that the heuristic never overestimates.
    optimal: bool = False
    #: The states of the path, from the start to the goal. It is empty if there is no path.
    states: list[State] = field(default_factory=list)
    #: The action of each move. An action is None if the problem does not name its moves.
    actions: list[Any] = field(default_factory=list)
    algorithm: str
    heuristic: str | None = None
    guarantee: str | None = None
    #: Why the search was stopped.
    reason: str | None = None
    #: What to try after a stop, or why there is no solution.
    advice: str | None = None
    #: After a stop, no solution costs less than this.
    lower_bound: int | float | None = None
    expanded: int
    generated: int
    peak_bytes: int
    seconds: float
    store: str
    table_seconds: float = 0.0
    better_paths: list[dict[str, Any]] = field(default_factory=list)
    cost_text: str | None = None
    lower_bound_text: str | None = None

    def __repr__(self) -> str:
        outcome = {
            "solved": f"solved with the answer {self.answer} ({self.guarantee})",
            "stopped": f"stopped: {self.reason}",
        }.get(self.status, self.status)
        path = [repr(state) for state in self.states[:_PRINTED_STATES]]
        if len(self.states) > _PRINTED_STATES:
            path[-2:] = ["…", repr(self.states[-1])]
        work = f"{self.algorithm} expanded {self.expanded:,} states in {self.seconds:.2g} s"
        return "\n".join(filter(None, [outcome, " → ".join(path), self.advice, work]))


@dataclass(kw_only=True, repr=False)
class Comparison(Page):
    """The result of `compare`. It prints as a table, and shows as a page in a notebook."""

    #: One dictionary for each algorithm. `pandas.DataFrame(rows)` accepts the list.
    rows: list[dict[str, Any]]
    #: This is None unless one algorithm's path refutes another's claim to be optimal.
    disagreement: str | None
    text: str
    html: str

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.disagreement, self.text.rstrip()]))


@dataclass(kw_only=True)
class Exploration(Page):
    """The result of `explore`. It shows as a chart in a notebook."""

    #: "complete" or "stopped".
    status: str
    #: The number of reachable states.
    states: int
    #: The greatest depth, or None if the exploration was stopped.
    radius: int | None
    #: The number of states at each depth.
    layers: list[int]
    reason: str | None = field(default=None, repr=False)
    advice: str | None = field(default=None, repr=False)
    expanded: int = field(repr=False)
    generated: int = field(repr=False)
    peak_bytes: int = field(repr=False)
    seconds: float = field(repr=False)
    store: str = field(repr=False)
    html: str = field(repr=False)


@dataclass(kw_only=True, repr=False)
class Findings:
    """The result of `check`."""

    #: "passed", "failed" or "stopped".
    status: str
    #: The number of states that were checked.
    states: int
    #: Whether those were all of the reachable states.
    exhaustive: bool
    #: Each has a `fault`, a `message`, and the `path` to the state at fault.
    counterexamples: list[dict[str, Any]]
    reason: str | None = None
    advice: str | None = None
    text: str

    @property
    def passed(self) -> bool:
        """Whether the check finished and found no mistake."""
        return self.status == "passed"

    def __repr__(self) -> str:
        return self.text


@dataclass(kw_only=True, repr=False)
class Trace(Page):
    """The result of `trace`. It plays in a notebook, and `print` writes it as a worked example."""

    #: For each search, a sentence that says how it ended.
    summaries: list[str]
    text: str
    html: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Trace: {' '.join(self.summaries)}>"
