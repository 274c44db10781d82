"""Races the Python package against plain Python and against other packages.

    pip install . networkx rustworkx astar py_search simpleai
    python benches/python/race.py

Speeds are median ratios to the plain solver, which is timed beside each run. The memory is the
growth of the peak resident size in a new process. The script needs Linux.
"""

import gc
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from domains import DOMAINS, Domain
from solvers import SOLVERS

#: Each solver gets about this many seconds on each problem, but at least three runs.
SECONDS = 1.5
#: These two packages search their frontiers as lists, so they get only the quickest problems.
SLOW_SOLVERS = ("py_search", "simpleai")
QUICK_SECONDS = 0.06


def timed(solver: str, domain: Domain) -> tuple[float, int]:
    gc.collect()
    began = time.perf_counter()
    answer = SOLVERS[solver](domain)
    return time.perf_counter() - began, answer


def speed(solver: str, domain: Domain) -> float:
    ratios: list[float] = []
    deadline = time.monotonic() + SECONDS
    while len(ratios) < 3 or time.monotonic() < deadline:
        (plain, expected), (seconds, answer) = timed("plain", domain), timed(solver, domain)
        assert answer == expected, solver
        ratios.append(plain / seconds)
    return statistics.median(ratios)


def peak_bytes() -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024


def main() -> None:
    if len(sys.argv) == 3:
        # A small search first loads the code, so that only the data of the real one is counted.
        SOLVERS[sys.argv[1]](DOMAINS[0])
        before = peak_bytes()
        SOLVERS[sys.argv[1]](DOMAINS[int(sys.argv[2])])
        print(f"{(peak_bytes() - before) / 1e6:.1f} MB")
        return
    for index, domain in enumerate(DOMAINS):
        seconds = min(timed("plain", domain)[0] for _ in range(3))
        print(f"{'A*' if domain.heuristic else 'BFS'}, {domain.name}: plain takes {seconds:.2g} s")
        for solver in SOLVERS:
            if solver not in SLOW_SOLVERS or seconds < QUICK_SECONDS:
                memory = subprocess.check_output([sys.executable, __file__, solver, str(index)])
                ratio = 1 if solver == "plain" else speed(solver, domain)
                print(f"  {solver:12}{ratio:8.3g}x {memory.decode().strip():>10}", flush=True)


if __name__ == "__main__":
    main()
