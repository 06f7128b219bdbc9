"""Decides when the host's SIGINT becomes a KeyboardInterrupt: only in a cell, and never in the middle of a frame."""

from __future__ import annotations

import signal
from _thread import get_ident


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


def _interrupt(*_: object) -> None:
    if deferred.depth == 0:
        raise KeyboardInterrupt
    deferred.pending = True


def allow() -> None:
    signal.signal(signal.SIGINT, _interrupt)


def ignore() -> None:
    # SIG_IGN would be inherited by a program that a background thread starts.
    signal.signal(signal.SIGINT, lambda *_: None)
