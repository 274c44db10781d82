"""The bundled puzzles, which are searched wholly in Rust."""

import json
import os
import warnings
from pathlib import Path
from typing import Any

from . import _native
from ._searchable import Job, Output, Searchable


class Puzzle(Searchable[str]):
    """An instance of a bundled puzzle. `puzzle` creates one. Its states and actions are strings."""

    def __init__(self, name: str, instance: _native.Bundled) -> None:
        self._name = name
        self._instance = instance

    def _run(self, job: Job) -> Output:
        return Output(*self._instance.run(job))

    def __repr__(self) -> str:
        return f"<Puzzle {self._name}>"


def _flag_value(value: object) -> str:
    if isinstance(value, list | tuple | set | frozenset):
        return ",".join(map(str, value))
    return "true" if value is True else str(value)


def puzzle(name: str, text: str | os.PathLike[str] | list[Any] = "", **flags: object) -> Puzzle:
    """Read an instance of a bundled puzzle. `statespace list` shows their names.

    `text` is the command's argument, or the contents of the file that the command would read.
    It may also be the `Path` of a UTF-8 file, or a list such as `[[4, 1, 2], [5, 0, 3]]`.

    Each keyword is one of the command's flags. Write `cut_corners=True` for `--cut-corners`, and
    `from_` for `--from`.

    >>> puzzle("lock", "0202", deadends=["0201", "0101", "0102", "1212", "2002"]).solve().answer
    6
    """
    if isinstance(text, os.PathLike):
        text = Path(text).read_text(encoding="utf-8")
    elif not isinstance(text, str):
        text = json.dumps(text)
    given = {
        flag.rstrip("_").replace("_", "-"): _flag_value(value)
        for flag, value in flags.items()
        if value is not None and value is not False
    }
    instance = _native.Bundled(name, text, given)
    for note in instance.notes:
        warnings.warn(_native.as_keywords(note), stacklevel=2)
    return Puzzle(name, instance)
