"""The bundled puzzles, the command, and the programs in the documentation."""

import doctest
import json
import re
import runpy
import signal
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import pytest

import statespace

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("statespace")


@pytest.mark.parametrize(
    "name, text, flags, answer",
    [
        ("sliding", "412503", {}, 5),
        ("sliding", [[1, 2, 3], [5, 4, 0]], {}, -1),
        ("sliding", "8 6 7/2 5 4/3 0 1", {}, 31),
        ("lock", "0202", {"deadends": ["0201", "0101", "0102", "1212", "2002"]}, 6),
        ("tree", [3, 9, 20, None, None, 15, 7], {}, 2),
        ("pancake", "3 1 2", {}, 2),
        ("hanoi", "", {"discs": 5}, 31),
        ("words", "cat\ncot\ndot\ndog", {"from_": "cat", "to": "dog"}, 3),
        ("grid", "S.#\n..#\n#.E", {}, 4),
        ("graph", "a,b,2\nb,c,3", {"from_": "c", "to": "a", "undirected": True}, 5),
        ("sokoban", "######\n#@ $.#\n######", {}, 1),
        ("psvn", "2\n2 2\nX Y => Y X\nGOAL 1 0", {"from_": (0, 1)}, 1),
    ],
)
def test_each_puzzle_gives_its_known_answer(name, text, flags, answer):
    puzzle = statespace.puzzle(name, text, **flags)
    assert puzzle.solve().answer == answer
    assert puzzle.trace(max_expansions=100).summaries


def test_a_report_has_every_field_that_the_command_prints():
    printed = subprocess.check_output([COMMAND, "solve", "sliding", "412503", "--json"])
    report = statespace.puzzle("sliding", "412503").solve()
    for name, value in json.loads(printed).items():
        assert name == "seconds" or getattr(report, name) == value, name


def test_a_puzzle_has_the_other_methods_too():
    puzzle = statespace.puzzle("sliding", "123450")
    assert (puzzle.explore().states, puzzle.explore().radius) == (360, 21)
    assert puzzle.check().passed
    assert {row["answer"] for row in puzzle.compare().rows if row["status"] == "solved"} == {0}


@pytest.mark.parametrize(
    "name, text, flags, message",
    [
        ("slidng", "412503", {}, "choose from sliding"),
        ("sliding", "412553", {}, "5"),
        ("sliding", "412503", {"gaol": "snail"}, 'no option "gaol"'),
        ("graph", "a,b", {"from_": "a"}, "goal with to"),
    ],
)
def test_bad_input_raises_value_error(name, text, flags, message):
    with pytest.raises(ValueError, match=message):
        statespace.puzzle(name, text, **flags)


def test_a_search_in_rust_releases_the_gil():
    puzzle = statespace.puzzle("hanoi", discs=30)
    search = threading.Thread(target=lambda: puzzle.solve("iddfs", time_limit=1))
    search.start()
    turns = 0
    while search.is_alive():
        search.join(0.001)
        turns += 1
    assert turns > 20


def test_the_command_serves_the_playground_and_handles_ctrl_c():
    with subprocess.Popen([COMMAND, "play", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline().decode())[0]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"statespace playground" in opener.open(address).read()
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 3
        finally:
            server.kill()


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/python/*.py")), ids=str)
def test_the_examples_run(example, capsys):
    runpy.run_path(str(example))
    assert capsys.readouterr().out


def test_the_manual_and_the_docstrings_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
    for module in (statespace, statespace._puzzle):
        results = doctest.testmod(module)
        assert results.attempted and not results.failed
