"""The connection to the host. Frames come on what was stdin, and go out on a pipe of their own."""

from __future__ import annotations

import fcntl
import json
import os
import struct
from _thread import RLock

from . import interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OUTPUT = 4
# The low numbers are left to the cells, as they would be to a script.
FIRST_PRIVATE = 100
LENGTHS = struct.Struct(">II")


def _take_over(descriptor: int) -> int:
    private = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, FIRST_PRIVATE)
    os.close(descriptor)
    return private


class Channel:
    def __init__(self) -> None:
        self._input = _take_over(0)
        os.set_inheritable(os.open(os.devnull, os.O_RDONLY), True)
        self._output = _take_over(OUTPUT)
        self._pid = os.getpid()
        # Holding this lock also keeps other threads from sending.
        self.lock = RLock()

    @property
    def forked(self) -> bool:
        """Whether this process is a child of the interpreter, and so must not use the channel."""
        return os.getpid() != self._pid

    def receive(self) -> tuple[dict[str, Any], bytearray]:
        header_length, payload_length = LENGTHS.unpack(self._read(LENGTHS.size))
        return json.loads(self._read(header_length)), self._read(payload_length)

    def send(self, header: dict[str, Any], payload: bytes = b"") -> None:
        text = json.dumps(header).encode()
        with interrupts.deferred, self.lock:
            rest = memoryview(LENGTHS.pack(len(text), len(payload)) + text + payload)
            while rest:
                rest = rest[os.write(self._output, rest) :]

    def _read(self, length: int) -> bytearray:
        data = bytearray(length)
        rest = memoryview(data)
        while rest:
            count = os.readv(self._input, [rest])
            if count == 0:
                raise EOFError
            rest = rest[count:]
        return data
