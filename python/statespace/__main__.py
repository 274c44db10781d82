"""The `statespace` command. `grade` is written here, and Rust runs every other subcommand."""

import argparse
import json
import signal
import sys
from pathlib import Path
from typing import Any

from . import _native, _watched
from ._grade import METHODS, grade
from ._inputs import TreeNode

#: A solution on LeetCode may use these names without importing them.
_LEETCODE_IMPORTS = """
import bisect, collections, copy, functools, heapq, itertools, math, operator, re, string, sys
from bisect import *
from collections import *
from copy import *
from functools import *
from heapq import *
from itertools import *
from math import *
from typing import *
from builtins import pow
from collections import Counter, OrderedDict
"""
_LOAD_SECONDS = 5.0


def _load(path: Path) -> dict[str, Any]:
    """Run a student's file, and return the names that it defines."""
    names: dict[str, Any] = {"__name__": "solution", "TreeNode": TreeNode}
    exec(_LEETCODE_IMPORTS, names)
    code = compile(path.read_bytes(), path, "exec")
    outcome = _watched.call(lambda: exec(code, names), _LOAD_SECONDS)
    line = next((line for file, line in outcome.places if file == str(path)), "?")
    if outcome.exceeded:
        raise ValueError(
            f"line {line}: the file ran out of {outcome.exceeded} before it was loaded"
        )
    if outcome.error is not None:
        raise ValueError(f"line {line}: {type(outcome.error).__name__}: {outcome.error}")
    return names


def _grade_file(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="statespace grade", description="Mark a Python solution from LeetCode"
    )
    parser.add_argument("file", type=Path, help="a file that holds `class Solution`")
    parser.add_argument("--json", action="store_true", help="print one JSON object per exercise")
    options = parser.parse_args(arguments)
    try:
        solution: Any = _load(options.file).get("Solution")
        exercises = [name for name, method in METHODS.items() if hasattr(solution, method)]
        if not exercises:
            methods = " or ".join(METHODS.values())
            raise ValueError(
                f"there is no class Solution with a method {methods}. To mark a plain function, "
                "call statespace.grade(exercise, function) in Python"
            )
        grades = {exercise: grade(exercise, solution) for exercise in exercises}
    except (OSError, SyntaxError, TypeError, ValueError) as error:
        print(f"error: {options.file}: {error}", file=sys.stderr)
        return 1 if isinstance(error, OSError) else 2
    for exercise, result in grades.items():
        fields = ["passed", "counterexample", "expected", "got", "diagnosis", "mistake"]
        values = {"exercise": exercise} | {name: getattr(result, name) for name in fields}
        print(
            json.dumps(values, default=repr) if options.json else f"{METHODS[exercise]}: {result}"
        )
    return 0 if all(grades.values()) else 1


def main() -> None:
    """Run the command on the process's arguments, and exit."""
    if sys.argv[1:2] == ["grade"]:
        try:
            sys.exit(_grade_file(sys.argv[2:]))
        except KeyboardInterrupt:
            sys.exit(3)
    # The Rust code handles Ctrl-C itself, but only if no other handler is installed.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["statespace", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
