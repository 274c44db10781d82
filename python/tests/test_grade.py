"""The marking of students' functions."""

import json
import subprocess
import sys
import threading

import pytest

import statespace

BFS = """
from collections import deque
def f(start, successors, is_goal):
    if is_goal(start):
        return 0
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        state, moves = queue.popleft()
        for child in successors(state):
            if child not in seen:
                if is_goal(child):
                    return moves + 1
                seen.add(child)
                queue.append((child, moves + 1))
    return -1
"""
SLIDING = """
def f(board):
    level = {tuple(board[0] + board[1])}
    seen, moves = set(level), 0
    while level:
        if (1, 2, 3, 4, 5, 0) in level:
            return moves
        following = set()
        for state in level:
            row, column = divmod(state.index(0), 3)
            for r, c in (1 - row, column), (row, column - 1), (row, column + 1):
                if 0 <= c < 3:
                    cells = [list(state[:3]), list(state[3:])]
                    cells[row][column], cells[r][c] = cells[r][c], 0
                    following.add(tuple(cells[0] + cells[1]))
        level = following - seen
        seen |= level
        moves += 1
    return -1
"""
LOCK = """
def f(deadends, target):
    if "0000" in deadends:
        return -1
    seen, queue = {"0000", *deadends}, [("0000", 0)]
    for code, turns in queue:
        if code == target:
            return turns
        for i in range(4):
            for step in (1, -1):
                child = code[:i] + str((int(code[i]) + step) % 10) + code[i + 1 :]
                if child not in seen:
                    seen.add(child)
                    queue.append((child, turns + 1))
    return -1
"""
DEPTH = """
def f(root):
    if root is None:
        return 0
    return 1 + min([f(child) for child in (root.left, root.right) if child] or [0])
"""
SOURCES = {"bfs": BFS, "sliding": SLIDING, "lock": LOCK, "min-depth": DEPTH}
MARK_ON_DEQUEUE = [
    ("seen.add(child)", "pass"),
    ("for child in", "seen.add(state)\n        for child in"),
]


def grade(exercise, *edits, **options):
    source, names = SOURCES[exercise], {}
    for before, after in edits:
        assert before in source
        source = source.replace(before, after)
    exec(compile(source, "student.py", "exec"), names)
    return statespace.grade(exercise, names["f"], **options)


@pytest.mark.parametrize("exercise", SOURCES)
def test_right_solutions_pass(exercise):
    result = grade(exercise)
    assert result.passed and result.counterexample is None and result.diagnosis is None


def test_all_720_boards_are_tried():
    assert "all 720 inputs" in str(grade("sliding"))


def test_another_order_within_a_level_passes():
    assert grade("bfs", ("in successors(state)", "in sorted(successors(state), reverse=True)"))


@pytest.mark.parametrize(
    "exercise, edits, mistake",
    [
        ("bfs", [("popleft", "pop")], "stack-for-queue"),
        ("bfs", [("child not in seen", "True")], "no-visited-set"),
        ("bfs", MARK_ON_DEQUEUE, "marks-on-dequeue"),
        ("bfs", [("(start, 0)", "(start, 1)")], "counts-states"),
        ("bfs", [("if is_goal(start)", "if False")], "untested-start"),
        ("bfs", [("return -1", "pass")], "wrong-without-path"),
        ("bfs", [("return moves + 1", "return True")], "not-a-number"),
        ("sliding", [("0 <= c < 3", "c < 3")], "wraps-round-row"),
        ("lock", [('"0000" in deadends', "False")], "untested-dead-start"),
        ("lock", [('"0000" in deadends', "False"), ("return -1", "pass")], "untested-dead-start"),
        ("bfs", [("seen.add(child)", "pass")], "no-visited-set"),
        ("min-depth", [(" if child]", "]")], "one-child-as-leaf"),
        ("min-depth", [("1 + min", "3 * min")], None),
    ],
)
def test_mistakes_are_named(exercise, edits, mistake):
    result = grade(exercise, *edits)
    assert (result.passed, result.mistake) == (False, mistake)
    assert result.diagnosis in str(result)


def test_a_failure_has_the_smallest_input_and_both_answers():
    result = grade("lock", ('"0000" in deadends', "False"))
    assert (result.counterexample, result.expected, result.got) == ((["0000"], "0001"), -1, 1)
    result = grade("min-depth", (" if child]", "]"))
    assert (result.counterexample, result.expected, result.got) == ([1, 2], 2, 1)


def test_a_failing_search_is_shown_beside_the_right_one():
    result = grade("bfs", ("popleft", "pop"))
    assert "Your search expanded A, C, D. BFS expands A, B." in str(result)
    assert "<iframe" in result._repr_html_()


def test_an_error_has_its_line_and_the_output():
    result = grade("bfs", ("        return 0", "        print('<here>'); exit_now"))
    assert isinstance(result.got, NameError)
    assert "at line 5" in str(result)
    assert "&lt;here&gt;" in result._repr_html_()


@pytest.mark.parametrize(
    "statement, message",
    [
        ("while True: pass", "still running"),
        (
            "while True:\n        try: sum(range(99))\n        except Exception: pass",
            "still running",
        ),
        ("kept = []\n    while True: kept.append([0] * 10**6)", "more memory"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_function_that_never_returns_is_stopped(statement, message):
    threads = threading.active_count()
    limit = 60 if message == "more memory" else 0.2
    result = grade("min-depth", ("if root is None:", f"{statement}\n    if 0:"), time_limit=limit)
    assert not result.passed and message in str(result)
    assert threading.active_count() == threads


def test_each_input_gets_a_new_object():
    class Solution:
        best = 99

        def minDepth(self, root, depth=1):
            if root and not root.left and not root.right:
                self.best = min(self.best, depth)
            for child in filter(None, (root.left, root.right) if root else ()):
                self.minDepth(child, depth + 1)
            return self.best if root else 0

    assert statespace.grade("min-depth", Solution)
    assert statespace.grade("min-depth", Solution().minDepth)


def test_a_function_with_the_wrong_parameters_is_refused():
    with pytest.raises(TypeError, match=r"f\(deadends, target\)"):
        statespace.grade("lock", lambda target: 0)


SOLUTION = """
class Solution:
    def minDepth(self, root: Optional[TreeNode]) -> int:
        queue = deque([(root, 1)] if root else [])
        while queue:
            node, depth = queue.popleft()
            if not node.left and not node.right:
                return depth
            queue.extend((child, depth + 1) for child in (node.left, node.right) if child)
        return 0
"""


@pytest.mark.parametrize(
    "source, code, text",
    [
        (SOLUTION, 0, "minDepth: ✓"),
        (SOLUTION.replace(" and ", " or "), 1, "one child for a leaf"),
        (SOLUTION.replace("while queue:", "while queue"), 2, "line 5"),
        ("def minDepth(root): pass", 2, "no class Solution"),
    ],
)
def test_the_command_marks_a_file_from_leetcode(source, code, text, tmp_path):
    path = tmp_path / "solution.py"
    path.write_text(source, encoding="utf-8-sig", newline="\r\n")
    command = [sys.executable, "-m", "statespace", "grade", path]
    done = subprocess.run(command, capture_output=True, check=False, encoding="utf-8")
    assert done.returncode == code and text in done.stdout + done.stderr
    if code < 2:
        printed = subprocess.run([*command, "--json"], capture_output=True, check=False).stdout
        assert json.loads(printed)["passed"] == (code == 0)
