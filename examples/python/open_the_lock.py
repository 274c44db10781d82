"""LeetCode 752: turn four wheels from 0000 to a target, and avoid the dead ends."""

from collections.abc import Iterator

import statespace

DEAD_ENDS = {"0201", "0101", "0102", "1212", "2002"}


def turns(code: str) -> Iterator[str]:
    if code in DEAD_ENDS:
        return
    for wheel, digit in enumerate(code):
        for step in (1, -1):
            yield code[:wheel] + str((int(digit) + step) % 10) + code[wheel + 1 :]


report = statespace.Problem(start="0000", successors=turns, goal="0202").solve()
print(report)
assert report.answer == 6

# The bundled lock gives the same answer, and runs wholly in Rust.
assert statespace.puzzle("lock", "0202", deadends=DEAD_ENDS).solve().answer == 6
