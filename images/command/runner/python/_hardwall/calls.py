"""Carries a cell's tool calls to the host, from any thread and any event loop."""

from __future__ import annotations

from collections import deque

from . import interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .channel import Channel

    Settle = Callable[[Any, bytearray], None]

# These are the host's limits on the calls in flight. Further calls wait here.
MAX_IN_FLIGHT = 128
PAYLOADS_IN_FLIGHT = 2
ENDED = {"name": "AbortError", "message": "The cell ended before the call was answered. Await a call in its own cell."}


class Calls:
    """The calls of one cell. Each is settled with a failure, or with None and the payload of its value."""

    _last_id = 0

    def __init__(self, channel: Channel, payload_bytes: int) -> None:
        self._channel = channel
        self._room = PAYLOADS_IN_FLIGHT * payload_bytes
        self._waiting: deque[tuple[str, bytes, Settle]] = deque()
        self._in_flight: dict[int, tuple[int, Settle]] = {}
        self._open = True

    def start(self, name: str, payload: bytes, settle: Settle) -> None:
        with interrupts.deferred, self._channel.lock:
            self._waiting.append((name, payload, settle))
            if self._open:
                self._send_waiting()
            else:
                self.close()

    def reply(self, call: int, failure: Any, payload: bytearray) -> None:
        with self._channel.lock:
            if call not in self._in_flight:
                return
            size, settle = self._in_flight.pop(call)
            self._room += size
            settle(failure, payload)
            self._send_waiting()

    def close(self) -> None:
        with self._channel.lock:
            self._open = False
            for settle in [call[1] for call in self._in_flight.values()] + [call[2] for call in self._waiting]:
                settle(ENDED, bytearray())
            self._in_flight.clear()
            self._waiting.clear()

    def _send_waiting(self) -> None:
        while self._waiting and len(self._in_flight) < MAX_IN_FLIGHT:
            if self._in_flight and len(self._waiting[0][1]) > self._room:
                return
            name, payload, settle = self._waiting.popleft()
            Calls._last_id += 1
            self._in_flight[Calls._last_id] = (len(payload), settle)
            self._room -= len(payload)
            self._channel.send({"type": "call", "call": Calls._last_id, "name": name}, payload)
