"""Races `statespace solve pddl` against Fast Downward on the published planning tasks.

    pip install up-fast-downward
    python benches/python/planning.py target/release/statespace DATA/pddl

Each run has one thread and 10 seconds, including parsing and translation. Two runs go at once.
A task's three runs follow each other. The script needs Linux.
"""

import csv
import importlib.util
import re
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SECONDS = 10
PEERS = {"lmcut": "astar(lmcut())", "ipdb": "astar(ipdb(max_time=5))"}


@dataclass
class Run:
    #: The cost of the plan, or None if no plan was found in time.
    cost: int | None
    seconds: float
    megabytes: float


def measure(script: str) -> Run:
    """Run a shell script. This needs a process of its own, in order to measure the peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        command = ["timeout", "--signal=KILL", str(SECONDS), "sh", "-c", script]
        output = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
        seconds = time.perf_counter() - began
    cost = re.search(rb'Plan cost: (\d+)|"status":"solved","answer":(\d+)', output)
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    return Run(cost and int(cost[1] or cost[2]), seconds, megabytes)


def scripts(command: Path, files: list[Path]) -> dict[str, str]:
    task = shlex.join(map(str, files))
    package = importlib.util.find_spec("up_fast_downward")
    assert package and package.origin, "install up-fast-downward"
    downward = Path(package.origin).with_name("downward") / "builds/release/bin/downward"
    translate = f"{sys.executable} -m fast_downward.translate {task} --sas-file task >/dev/null"
    peers = {
        name: f"{translate} && {downward} --search '{search}' <task"
        for name, search in PEERS.items()
    }
    return {"statespace": f"{command} solve pddl {task} --threads 1 --json --no-path"} | peers


def main() -> None:
    command, folder = (Path(argument).resolve() for argument in sys.argv[1:])
    rows = csv.DictReader((folder / "tasks.tsv").read_text().splitlines(), delimiter="\t")
    tasks = {
        row["problem"]: scripts(command, [folder / row["domain"], folder / row["problem"]])
        for row in rows
        if row["kind"] == "strips"
    }
    solved = dict.fromkeys(["statespace", *PEERS, "either peer"], 0)
    speeds, memories = [], []
    with ProcessPoolExecutor(2, max_tasks_per_child=1) as pool:
        pending = {
            task: {name: pool.submit(measure, script) for name, script in each.items()}
            for task, each in tasks.items()
        }
        for task, futures in pending.items():
            runs = {name: future.result() for name, future in futures.items()}
            print(
                task,
                *(
                    f"{name} {run.cost} {run.seconds:.2f} s {run.megabytes:.0f} MB;"
                    for name, run in runs.items()
                ),
                flush=True,
            )
            assert len({run.cost for run in runs.values()} - {None}) <= 1, "the costs differ"
            for name, run in runs.items():
                solved[name] += run.cost is not None
            ours, peers = (
                runs["statespace"],
                [runs[name] for name in PEERS if runs[name].cost is not None],
            )
            solved["either peer"] += bool(peers)
            if peers and (best := min(peers, key=lambda run: run.seconds)).seconds >= 0.5:
                speeds.append(best.seconds / ours.seconds)
                memories.append(ours.megabytes / best.megabytes)
    print("solved:", solved)
    print(
        f"On the {len(speeds)} tasks where the quicker peer needs 0.5 s or more, by geometric mean:"
    )
    print(
        f"{statistics.geometric_mean(speeds):.2f}x its speed, in {statistics.geometric_mean(memories):.2f}x its memory"
    )


if __name__ == "__main__":
    main()
