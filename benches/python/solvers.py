"""The solvers of the Python benchmark. Each finds a path, and returns its number of moves."""

import heapq
from collections import deque
from collections.abc import Callable
from typing import Any

import astar
import networkx
import py_search.base
import py_search.informed
import py_search.uninformed
import rustworkx
import simpleai.search
from domains import Domain

import statespace


def _length(parents: dict[Any, Any], state: Any) -> int:
    path = [state]
    while (state := parents[state]) is not None:
        path.append(state)
    return len(path) - 1


def plain(domain: Domain) -> int:
    """BFS with a deque, or A* with heapq. A* breaks ties by the lower estimate, as ours does."""
    start, goal, successors, heuristic = (
        domain.start,
        domain.goal,
        domain.successors,
        domain.heuristic,
    )
    parents: dict[Any, Any] = {start: None}
    if heuristic is None:
        queue = deque([start])
        while queue:
            state = queue.popleft()
            for child in successors(state):
                if child not in parents:
                    parents[child] = state
                    if child == goal:
                        return _length(parents, child)
                    queue.append(child)
        return -1
    costs, heap = {start: 0}, [(0, 0, 0, start)]
    while heap:
        _, _, cost, state = heapq.heappop(heap)
        if state == goal:
            return _length(parents, state)
        if cost > costs[state]:
            continue
        cost += 1
        for child in successors(state):
            if cost < costs.get(child, cost + 1):
                costs[child], parents[child] = cost, state
                estimate = heuristic(child)
                heapq.heappush(heap, (cost + estimate, estimate, cost, child))
    return -1


def ours(domain: Domain) -> int:
    problem = statespace.Problem(
        start=domain.start,
        successors=domain.successors,
        goal=domain.goal,
        heuristic=domain.heuristic,
    )
    return len(problem.solve().actions)


def bundled(domain: Domain) -> int:
    """The time includes reading the puzzle, and the algorithm is the same as the others'."""
    report = statespace.puzzle(*domain.bundled).solve("astar" if domain.heuristic else "bfs")
    return len(report.actions)


def bundled_default(domain: Domain) -> int:
    """The puzzle chooses its own algorithm."""
    return len(statespace.puzzle(*domain.bundled).solve().actions)


def _edges(domain: Domain) -> list[tuple[Any, Any]]:
    """List the whole graph, which the graph libraries need before they can search."""
    seen, states, edges = {domain.start}, [domain.start], []
    for state in states:
        for child in domain.successors(state):
            edges.append((state, child))
            if child not in seen:
                seen.add(child)
                states.append(child)
    return edges


def with_networkx(domain: Domain) -> int:
    graph, ends, heuristic = (
        networkx.DiGraph(_edges(domain)),
        (domain.start, domain.goal),
        domain.heuristic,
    )
    if heuristic is None:
        return len(networkx.shortest_path(graph, *ends)) - 1
    return len(networkx.astar_path(graph, *ends, lambda state, _: heuristic(state))) - 1


def with_rustworkx(domain: Domain) -> int:
    indices = {domain.start: 0}
    edges = [(indices[a], indices.setdefault(b, len(indices))) for a, b in _edges(domain)]
    graph: Any = rustworkx.PyDiGraph()
    graph.add_nodes_from(list(indices))
    graph.add_edges_from_no_data(edges)
    heuristic = domain.heuristic or (lambda _: 0)
    path = rustworkx.astar_shortest_path(
        graph, 0, lambda s: s == domain.goal, lambda _: 1, heuristic
    )
    return len(path) - 1


def with_astar(domain: Domain) -> int:
    heuristic = domain.heuristic or (lambda _: 0)
    path = astar.find_path(
        domain.start,
        domain.goal,
        domain.successors,
        heuristic_cost_estimate_fnct=lambda s, _: heuristic(s),
    )
    return len(list(path or ())) - 1


def with_simpleai(domain: Domain) -> int:
    problem = simpleai.search.SearchProblem(domain.start)
    problem.actions, problem.result = domain.successors, lambda _, child: child
    problem.is_goal, problem.heuristic = lambda state: state == domain.goal, domain.heuristic
    search = simpleai.search.astar if domain.heuristic else simpleai.search.breadth_first
    return len(search(problem, graph_search=True).path()) - 1


def with_py_search(domain: Domain) -> int:
    problem, node = py_search.base.Problem(domain.start, domain.goal), py_search.base.Node
    problem.successors = lambda parent: (
        node(child, parent, None, parent.cost() + 1) for child in domain.successors(parent.state)
    )
    if (heuristic := domain.heuristic) is None:
        return len(next(py_search.uninformed.breadth_first_search(problem)).path())
    problem.node_value = lambda each: each.cost() + heuristic(each.state)
    return len(next(py_search.informed.best_first_search(problem)).path())


SOLVERS: dict[str, Callable[[Domain], int]] = {
    "plain": plain,
    "statespace": ours,
    "bundled": bundled,
    "default": bundled_default,
    "networkx": with_networkx,
    "rustworkx": with_rustworkx,
    "astar": with_astar,
    "py_search": with_py_search,
    "simpleai": with_simpleai,
}
