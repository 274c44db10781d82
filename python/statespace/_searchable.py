"""The methods that every problem has."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from . import _native
from ._results import Comparison, Exploration, Findings, Report, State, Trace


@dataclass
class Job:
    """One call. `job.rs` reads these attributes."""

    name: str
    algorithms: Sequence[str] = ()
    size: int = 0
    time_limit: float | None = None
    max_expansions: int | None = None
    memory_limit: int | str | None = None
    heuristic: str | None = None
    weight: float | None = None
    width: int | None = None

    def __post_init__(self) -> None:
        for name in ("time_limit", "max_expansions", "width"):
            value = getattr(self, name)
            if value is not None and not value >= 0:
                raise ValueError(f"{name} must not be negative, but it is {value!r}")
        if self.max_expansions is not None:
            # This lets 1e6 stand for a million.
            self.max_expansions = int(min(self.max_expansions, 2**63))
        if self.memory_limit is not None:
            self.memory_limit = str(self.memory_limit)


class Output(NamedTuple):
    """What the Rust code returns for a job."""

    json: str
    text: str
    html: str
    #: If this is not None, each state and action in the JSON is a position in this list.
    objects: list[Any] | None = None

    def fields(self) -> Any:
        fields = json.loads(self.json)
        if fields.get("advice"):
            fields["advice"] = _native.as_keywords(fields["advice"])
        return fields


def _names(*groups: Iterable[str] | str) -> list[str]:
    """Return the algorithms' names, whether they were given in lists or one by one."""
    return [name for group in groups for name in ([group] if isinstance(group, str) else group)]


class Searchable(ABC, Generic[State]):
    """A problem with a start.

    The methods take these limits. A search that reaches one returns with the status "stopped".

    - `time_limit` is in seconds.
    - `max_expansions` is the number of states whose successors may be listed.
    - `memory_limit` is a number of bytes, or a text such as "512MB". The default is three
      quarters of the free memory.
    """

    @abstractmethod
    def _run(self, job: Job) -> Output: ...

    def solve(
        self,
        algorithm: str | None = None,
        *,
        time_limit: float | None = None,
        max_expansions: int | None = None,
        memory_limit: int | str | None = None,
        heuristic: str | None = None,
        weight: float | None = None,
        width: int | None = None,
    ) -> Report[State]:
        """Find a path to a goal. By default, this uses the best algorithm that is optimal.

        `algorithm` is a name such as "bfs", "dijkstra" or "astar". `heuristic` names one of a
        bundled puzzle's heuristics. `weight` is for "weighted-astar", and `width` is for "beam".
        """
        algorithms = [] if algorithm is None else [algorithm]
        limits = (time_limit, max_expansions, memory_limit)
        output = self._run(Job("solve", algorithms, 0, *limits, heuristic, weight, width))
        report: Report[Any] = Report(**output.fields())
        if output.objects is not None:
            report.states = [output.objects[int(position)] for position in report.states]
            report.actions = [output.objects[int(position)] for position in report.actions]
        return report

    def compare(
        self,
        algorithms: Iterable[str] | str | None = None,
        *more: str,
        time_limit: float | None = 2.0,
        max_expansions: int | None = None,
        memory_limit: int | str | None = None,
        heuristic: str | None = None,
    ) -> Comparison:
        """Run the named algorithms, or all of them. The limits apply to each algorithm."""
        limits = (time_limit, max_expansions, memory_limit)
        output = self._run(Job("compare", _names(algorithms or (), *more), 0, *limits, heuristic))
        return Comparison(**output.fields(), text=output.text, html=output.html)

    def explore(
        self,
        *,
        time_limit: float | None = None,
        max_expansions: int | None = None,
        memory_limit: int | str | None = None,
    ) -> Exploration:
        """Count the states that can be reached from the start, at each depth."""
        output = self._run(Job("explore", (), 0, time_limit, max_expansions, memory_limit))
        return Exploration(**output.fields(), html=output.html)

    def trace(
        self,
        *algorithms: Iterable[str] | str,
        max_events: int = 5000,
        time_limit: float | None = None,
        max_expansions: int | None = None,
        memory_limit: int | str | None = None,
        heuristic: str | None = None,
    ) -> Trace:
        """Record a search with each algorithm, to be replayed side by side.

        The default is "bfs", or "dijkstra" if moves have costs. The first `max_events` steps of
        each search are recorded.
        """
        limits = (time_limit, max_expansions, memory_limit)
        output = self._run(Job("trace", _names(*algorithms), max_events, *limits, heuristic))
        return Trace(summaries=json.loads(output.json), text=output.text, html=output.html)

    def check(
        self,
        *,
        max_states: int = 100_000,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
    ) -> Findings:
        """Look for mistakes in the problem, such as a heuristic that overestimates."""
        output = self._run(Job("check", (), max_states, time_limit, None, memory_limit))
        return Findings(**output.fields(), text=output.text)
