"""Problems that are written in Python."""

import gc
import itertools
import math
import random
import signal
import sys
import threading
import traceback
import tracemalloc
import weakref

import networkx
import pandas
import pytest

import statespace
from statespace import Problem

OPTIMAL = ["dijkstra", "bidirectional-dijkstra", "astar", "idastar", "branch-and-bound", "fringe"]


def reach(**more):
    return Problem(**{"start": 1, "successors": lambda n: [n + 1, n * 2], "goal": 10} | more)


def line(*costs, **more):
    """A path from 0 whose moves have these costs."""
    moves = {n: [(n + 1, cost)] for n, cost in enumerate(costs)}
    return Problem(start=0, weighted=lambda n: moves.get(n, []), goal=len(costs), **more)


def test_a_report_has_the_users_own_states_and_actions():
    left, right = object(), object()
    problem = Problem(
        start=(0,), moves=lambda s: [(left, (s[0] - 1,), 1), (right, (s[0] + 1,), 2)], goal=(2,)
    )
    report = problem.solve()
    assert (report.status, report.answer, report.cost, report.optimal) == ("solved", 4, 4, True)
    assert (report.states, report.actions) == ([(0,), (1,), (2,)], [right, right])
    assert "solved with the answer 4" in str(report)


@pytest.mark.parametrize("seed", range(60))
def test_every_optimal_algorithm_agrees_with_networkx(seed):
    chance = random.Random(seed)
    graph = networkx.gnm_random_graph(9, 16, seed, directed=True)
    costs = [[0, 1, 2, 7], [0.25, 1.5, 3.0], [1, 2.5, 0.5, 4]][seed % 3]
    for edge in graph.edges.values():
        edge["weight"] = chance.choice(costs)
    remaining = networkx.shortest_path_length(graph, target=8, weight="weight")
    # These estimates are admissible, but they are not consistent.
    estimates = {n: remaining.get(n, math.inf) * chance.uniform(0.1, 1) for n in graph}
    weighted = Problem(
        start=0,
        weighted=lambda n: {to: edge["weight"] for to, edge in graph[n].items()},
        predecessors=lambda n: [(to, edge["weight"]) for to, edge in graph.pred[n].items()],
        goal=8,
        heuristic=estimates.get,
    )
    for algorithm in OPTIMAL:
        assert weighted.solve(algorithm).answer == remaining.get(0, -1), algorithm
    counted = Problem(start=0, successors=graph.successors, predecessors=graph.predecessors, goal=8)
    for algorithm in ["bfs", "bidirectional-bfs", "iddfs", "dijkstra"]:
        expected = networkx.shortest_path_length(graph, target=8).get(0, -1)
        assert counted.solve(algorithm).answer == expected, algorithm


def test_integer_costs_stay_exact():
    assert line(2**53, 1).solve().cost == 2**53 + 1
    assert line(10**30, 1, heuristic=lambda n: 0.0).solve().cost == 10**30 + 1
    assert [type(line(1, cost).solve().cost) for cost in (2, 2.0)] == [int, float]
    two_ways = {0: [(1, 2**60 + 1), (2, 2**60)], 1: [(3, 0)], 2: [(3, 0)], 3: []}
    assert Problem(start=0, weighted=two_ways.get, goal=3).solve().states == [0, 2, 3]
    with pytest.raises(OverflowError):
        line(2**200).solve()


def test_unusual_costs():
    assert line(math.inf).solve().status == "unsolvable"
    assert [line(cost).solve().status for cost in (-1, math.nan)] == ["stopped", "stopped"]


def test_states_are_compared_with_equality_and_not_by_hash():
    class Colliding(int):
        def __hash__(self):
            return 7

    moves = lambda n: [Colliding(n + 1), Colliding(n * 2)]
    assert reach(start=Colliding(1), successors=moves, goal=Colliding(10)).solve().answer == 4
    assert Problem(start=-1, successors=lambda n: [n - 1], goal=-2).solve().answer == 1
    assert Problem(start=None, successors=lambda _: [1], goal=1.0).solve().states == [None, 1]


@pytest.mark.parametrize(
    "arguments", [{"start": [1]}, {"goal": ([1], 2)}, {"successors": lambda n: [[n]]}]
)
def test_a_list_as_a_state_suggests_a_tuple(arguments):
    with pytest.raises(TypeError, match="tuple"):
        reach(**arguments).solve()


@pytest.mark.parametrize("method", ["solve", "compare", "explore", "check", "trace"])
@pytest.mark.parametrize("place", ["successors", "is_goal", "heuristic", "__eq__", "__hash__"])
def test_an_exception_comes_back_unchanged(place, method):
    error, calls = TypeError("mine"), []

    def fail_here(name, n):
        assert not calls, "the search went on after the exception"
        if name == place and n > 3:
            calls.append(n)
            raise error

    class State(int):
        def __eq__(self, other):
            return fail_here("__eq__", self) or int(self) == int(other)

        def __hash__(self):
            return fail_here("__hash__", self) or int(self)

    problem = Problem(
        start=State(1),
        successors=lambda n: fail_here("successors", n) or [State(min(n + k, 30)) for k in (1, 2)],
        is_goal=lambda n: fail_here("is_goal", n) or n > 20,
        heuristic=lambda n: fail_here("heuristic", n) or 0,
    )
    if method == "explore" and place in ("is_goal", "heuristic"):
        assert problem.explore().states == 30
        return
    with pytest.raises(TypeError) as raised:
        getattr(problem, method)(*["astar"] * (method == "trace"))
    assert raised.value is error
    assert traceback.extract_tb(raised.tb)[-1].name == "fail_here"


@pytest.mark.parametrize(
    "call, kind, message",
    [
        (lambda: reach(successors=lambda n: None).solve(), TypeError, "returned None"),
        (lambda: reach(successors={1: [2]}), TypeError, "must be a function"),
        (lambda: reach(is_goal=bool), TypeError, "exactly one of these arguments: goal, is_goal"),
        (lambda: reach(successors=None, weighted=lambda n: [n]).solve(), TypeError, "state, cost"),
        (lambda: line("far").solve(), TypeError, "a cost must be an int or a float"),
        (lambda: reach(heuristic=lambda n: -1).solve(), ValueError, "zero or greater"),
        (lambda: reach().solve("bsf"), ValueError, "choose from bfs"),
        (lambda: reach().solve("astar"), ValueError, "needs a heuristic"),
        (lambda: reach().solve(time_limit=-1), ValueError, "time_limit"),
        (lambda: reach().solve(memory_limit="lots"), ValueError, "memory_limit"),
        (lambda: reach(reversible=True).solve(), RuntimeError, "NotReversible.* 2"),
        (lambda: reach(goal=lambda n: n == 10), TypeError, "use is_goal"),
    ],
)
def test_mistakes_are_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


@pytest.mark.parametrize(
    "limit", [{"time_limit": 0.05}, {"max_expansions": 1e3}, {"memory_limit": "1MB"}]
)
def test_a_limit_stops_an_endless_search(limit):
    report = reach(goal=0).solve(**limit)
    assert (report.status, report.answer, report.states) == ("stopped", None, [])
    assert f" {next(iter(limit))}" in report.advice


def test_the_memory_limit_counts_the_states_themselves():
    problem = Problem(start="", successors=lambda s: [str(hash(s)) * 5000], goal=None)
    assert problem.solve(memory_limit=20_000_000).expanded < 1000


@pytest.mark.parametrize("kind", ["python", "built-in", "bundled"])
def test_ctrl_c_interrupts_a_search(kind):
    problem = {
        "python": reach(goal=0),
        # `range` runs no Python code, so the search itself must look for signals.
        "built-in": Problem(start=60, successors=range, goal=-1),
        "bundled": statespace.puzzle("hanoi", discs=30),
    }[kind]
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        problem.solve("iddfs", time_limit=60)
    assert reach().solve().answer == 4


def test_a_search_may_run_inside_a_heuristic():
    def remaining(n):
        return reach(start=n).solve(max_expansions=50).cost or 0

    assert reach(heuristic=remaining).solve().answer == 4


def test_nothing_leaks():
    class Token:
        def __call__(self, n):
            return [n + 1, n * 2]

    start = (1, 2)

    def work():
        for algorithm, limit in itertools.product(["bfs", "astar", "dfs"], [3, 100]):
            moves = lambda s: [(start, (s[0] + 1, 2), 1.5), (start, start, 1)]
            problem = Problem(start=start, moves=moves, goal=(9, 2), heuristic=len)
            problem.solve(algorithm.replace("bfs", "dijkstra"), max_expansions=limit)
        with pytest.raises(ZeroDivisionError):
            reach(successors=lambda n: [str(n), 1 / 0]).solve()

    work()
    gc.collect()
    references = sys.getrefcount(start)
    tracemalloc.start()
    for _ in range(300):
        work()
    gc.collect()
    assert tracemalloc.get_traced_memory()[0] < 30_000
    tracemalloc.stop()
    assert sys.getrefcount(start) == references

    token = Token()
    token.problem = reach(successors=token)
    assert token.problem.solve().answer == 4
    alive = weakref.ref(token)
    del token
    gc.collect()
    assert alive() is None


def test_compare_gives_rows_for_pandas_and_notices_a_bad_heuristic():
    table = pandas.DataFrame(reach().compare(["bfs", "dijkstra", "astar"]).rows)
    assert dict(zip(table.algorithm, table.status, strict=True)) == {
        "bfs": "solved",
        "dijkstra": "solved",
        "astar": "skipped",
    }
    misleading = reach(heuristic=lambda n: 50 * (n == 5))
    comparison = misleading.compare(["bfs", "astar"])
    assert comparison.disagreement in str(comparison)
    assert misleading.check(max_states=500).counterexamples[0]["fault"] == "Overestimate"


def test_explore_counts_from_several_starts():
    ring = Problem(starts=[0, 5], successors=lambda n: [(n + 1) % 10], goal=7)
    assert (ring.explore().layers, ring.explore().radius, ring.solve().states) == (
        [2] * 5,
        4,
        [5, 6, 7],
    )


def test_a_trace_keeps_the_users_text_as_text(tmp_path):
    trace = reach(show=lambda n: f'</script>"<b>{n}').trace(["bfs"], "iddfs", max_expansions=500)
    trace.save(tmp_path / "page.html")
    assert "<b>1" not in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert trace._repr_html_().count("<") == 2
    assert "<b>10" in str(trace)
