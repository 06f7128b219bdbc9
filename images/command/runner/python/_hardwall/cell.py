"""What the cell that is running may still send to the host."""

from __future__ import annotations

from . import interrupts
from .calls import Calls
from .encoding import TooLarge, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .channel import Channel

# The host counts each display as at least this much, so that a flood of small ones is bounded too.
MIN_DISPLAY_BYTES = 1024


class Cell:
    def __init__(self, channel: Channel, payload_bytes: int) -> None:
        self.channel = channel
        self.payload_bytes = payload_bytes
        self.calls = Calls(channel, payload_bytes)
        self.displays_truncated = False
        self.at_end: Callable[[], object] = lambda: None
        self._room = payload_bytes

    @property
    def has_room(self) -> bool:
        return self._room >= MIN_DISPLAY_BYTES

    def show(self, bundle: dict[str, Any]) -> None:
        """Sends a display. One that does not fit is sent as its text alone, if that fits."""
        with interrupts.deferred, self.channel.lock:
            for candidate in (bundle, {"text/plain": bundle.get("text/plain", "")}):
                try:
                    payload = pack(candidate, self._room - 8) if self.has_room else None
                except (TypeError, TooLarge):
                    payload = None
                if payload:
                    self._room -= max(len(payload), MIN_DISPLAY_BYTES)
                    return self.channel.send({"type": "display"}, payload)
                self.displays_truncated = True

    def close(self) -> None:
        with self.channel.lock:
            self._room = 0
            self.calls.close()


running: Cell | None = None


def current() -> Cell | None:
    """Gives nothing between cells, and in a process that a cell has forked."""
    cell = running
    return cell if cell and not cell.channel.forked else None
