"""Decides when the host's SIGINT becomes a KeyboardInterrupt: only in a cell, and never in the middle of a frame."""

from __future__ import annotations

import signal
from _thread import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

EVENT_LOOP_MODULES = {"asyncio", "selectors", "weakref", "_weakrefset", "_hardwall"}


class _Deferred:
    """Holds an interrupt back until the main thread has left the block."""

    def __init__(self) -> None:
        self.depth = 0
        self.pending = False
        self._main = get_ident()

    def __enter__(self) -> None:
        if get_ident() == self._main:
            self.depth += 1

    def __exit__(self, *_: object) -> None:
        if get_ident() != self._main:
            return
        self.depth -= 1
        if self.pending and self.depth == 0:
            self.pending = False
            raise KeyboardInterrupt


deferred = _Deferred()


def _loop_between_tasks(frame: FrameType | None) -> Any:
    """Gives the event loop, if it is doing its own work and not running the code of a task."""
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in EVENT_LOOP_MODULES:
        if frame.f_code.co_name == "run_forever":
            return frame.f_locals["self"]
        frame = frame.f_back
    return None


def _raise_if_pending() -> None:
    with deferred:
        pass


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    deferred.pending = True
    loop = _loop_between_tasks(frame)
    if loop:
        # An exception in the middle of the loop's own work can lose a task, or leave the loop unusable.
        loop.call_soon_threadsafe(_raise_if_pending)
    else:
        _raise_if_pending()


def allow() -> None:
    signal.signal(signal.SIGINT, _interrupt)


def ignore() -> None:
    # SIG_IGN would be inherited by a program that a background thread starts.
    signal.signal(signal.SIGINT, lambda *_: None)
    deferred.pending = False
