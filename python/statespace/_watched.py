"""Calls a student's function, and stops it if it takes too much time or memory.

The function runs on a thread of its own, and is stopped by an exception that is raised in that
thread. This works on every platform and in a notebook. It is not a sandbox: the function can do
whatever the process can.
"""

import contextlib
import ctypes
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from . import _native

_POLL_SECONDS = 0.02
_MAX_BYTES = 1_000_000_000
_MAX_OUTPUT_CHARACTERS = 2000
#: A thread that ignores the exception for this long is left behind.
_STOP_SECONDS = 1.0


class _Stop(BaseException):
    """Ends the student's thread. `except Exception` does not catch it."""


class _Output(io.StringIO):
    """Keeps the beginning of what the function prints."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MAX_OUTPUT_CHARACTERS - self.tell())])
        return len(text)


@dataclass
class Outcome:
    """How a call ended."""

    value: Any = None
    error: BaseException | None = None
    #: "time" or "memory", if the call was stopped.
    exceeded: str | None = None
    #: The file and the line of each frame where the call failed or was stopped, innermost first.
    places: tuple[tuple[str, int], ...] = ()
    output: str = ""
    #: The thread may still be freeing memory after this is set, and must not be interrupted then.
    has_ended: bool = False


def _places(frame: FrameType | None) -> tuple[tuple[str, int], ...]:
    places = []
    while frame is not None:
        places.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return tuple(places)


def _stop(thread: threading.Thread, outcome: Outcome) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    while thread.is_alive() and time.monotonic() < deadline:
        if not outcome.has_ended:
            identifier = ctypes.c_ulong(thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(identifier, ctypes.py_object(_Stop))
        thread.join(_POLL_SECONDS)


def call(function: Callable[[], Any], seconds: float) -> Outcome:
    """Call a function within the limits."""
    outcome, output = Outcome(), _Output()

    def work() -> None:
        try:
            try:
                outcome.value = function()
            finally:
                outcome.has_ended = True
        except _Stop:
            pass
        except BaseException as error:  # noqa: BLE001 (every error of the student's is reported)
            frames = traceback.walk_tb(error.__traceback__)
            places = [(frame.f_code.co_filename, line) for frame, line in frames]
            # The traceback would keep the function's variables alive, and they may be very large.
            outcome.error, outcome.places = error.with_traceback(None), tuple(reversed(places))

    thread = threading.Thread(target=work, daemon=True)
    deadline, max_bytes = time.monotonic() + seconds, _native.resident_bytes() + _MAX_BYTES
    with contextlib.redirect_stdout(output):
        try:
            thread.start()
            while not outcome.exceeded:
                thread.join(_POLL_SECONDS)
                if not thread.is_alive():
                    break
                if _native.resident_bytes() > max_bytes:
                    outcome.exceeded = "memory"
                elif time.monotonic() > deadline:
                    outcome.exceeded = "time"
            if outcome.exceeded:
                outcome.places = _places(sys._current_frames().get(thread.ident or 0))
        finally:
            # This also stops the function after Ctrl-C.
            _stop(thread, outcome)
    outcome.output = output.getvalue()
    return outcome
