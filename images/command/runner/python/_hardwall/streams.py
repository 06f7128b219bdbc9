"""Keeps stdout and stderr in order. They are two pipes, shared with child processes and C code."""

from __future__ import annotations

import fcntl
import io
import sys
import termios
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _typeshed import ReadableBuffer

# A child that never stops writing to one pipe must not block the other.
MAX_WAIT_SECONDS = 1.0
NOTHING = bytes(4)


def _unread(descriptor: int) -> int:
    try:
        return int.from_bytes(fcntl.ioctl(descriptor, termios.FIONREAD, NOTHING), sys.byteorder)
    except OSError:
        return 0


def _wait_until_read(descriptor: int) -> None:
    unread = _unread(descriptor)
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    # The runner empties a pipe with each read, so any fall in the count means that it has caught up.
    while unread and _unread(descriptor) >= unread and time.monotonic() < deadline:
        time.sleep(0.0001)


def settle() -> None:
    """Waits until what has been written so far is certain to come before whatever is written next."""
    _wait_until_read(1)
    _wait_until_read(2)


def after_settling(start_process: Callable[..., Any]) -> Callable[..., Any]:
    def start(*arguments: Any, **keywords: Any) -> Any:
        settle()
        return start_process(*arguments, **keywords)

    return start


class _OrderedPipe(io.FileIO):
    def write(self, data: ReadableBuffer) -> int:
        _wait_until_read(3 - self.fileno())
        rest = memoryview(data).cast("B")
        length = len(rest)
        while rest:
            rest = rest[super().write(rest) :]
        return length


def _open(descriptor: int) -> io.TextIOWrapper:
    pipe = _OrderedPipe(descriptor, "w", closefd=False)
    return io.TextIOWrapper(pipe, "utf-8", "backslashreplace", write_through=True)


def install() -> None:
    """Replaces the two streams. It also mends one that a cell has closed."""
    stdout, stderr = _open(1), _open(2)
    # The second names also keep them open when a cell wraps their buffers in streams of its own.
    vars(sys).update(stdout=stdout, stderr=stderr, __stdout__=stdout, __stderr__=stderr)


def flush() -> None:
    """Flushes whatever a cell has put in their place."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except Exception:
            install()
