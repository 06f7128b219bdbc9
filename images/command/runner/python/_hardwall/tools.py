"""Makes the caller's tools into async functions, and their namespaces into objects."""

from __future__ import annotations

from hardwall import ToolError

from . import cell
from .encoding import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


async def _call(name: str, arguments: list[Any]) -> Any:
    import asyncio

    from .decoding import unpack

    running = cell.current()
    if not running:
        raise ToolError("A tool can be awaited only while a cell runs. In a child process, use `hardwall.tools`.")
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[tuple[Any, bytearray]] = loop.create_future()

    def deliver(failure: Any, payload: bytearray) -> None:
        if not answer.done():
            answer.set_result((failure, payload))

    def settle(failure: Any, payload: bytearray) -> None:
        try:
            loop.call_soon_threadsafe(deliver, failure, payload)
        except RuntimeError:
            pass  # The loop has closed, so nothing waits for the answer.

    running.calls.start(name, pack(arguments, running.payload_bytes), settle)
    failure, payload = await answer
    if failure:
        raise ToolError(failure["message"], failure["name"], failure.get("code"))
    return unpack(payload)[0]


class Namespace:
    # Without this, Python would iterate by calling __getitem__ with 0, 1, 2 and so on.
    __iter__ = None

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def __repr__(self) -> str:
        return f"<tools: {', '.join(vars(self))}>"


def _build(node: dict[str, Any]) -> Any:
    if "members" in node:
        namespace = Namespace()
        vars(namespace).update(build_all(node["members"]))
        return namespace

    async def tool(*arguments: Any, **keywords: Any) -> Any:
        return await _call(node["name"], [*arguments, keywords] if keywords else list(arguments))

    tool.__name__ = tool.__qualname__ = node["name"]
    return tool


def build_all(manifest: list[dict[str, Any]]) -> dict[str, Any]:
    built = [(node["keys"], _build(node)) for node in manifest]
    return {key: member for keys, member in built for key in keys}
