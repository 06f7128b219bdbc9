"""Runs the cells that the host sends, one at a time, in one namespace."""

from __future__ import annotations

import builtins
import os
import sys
from _queue import SimpleQueue
from _thread import start_new_thread
from types import CoroutineType, ModuleType

from . import cell, interrupts, libraries, streams
from .channel import Channel
from .displays import display
from .encoding import TooLarge, pack
from .source import VALUE, compile_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() cannot be answered here. Put the value in the code, or read it from a file.")


def _describe(error: BaseException, name: str) -> dict[str, Any]:
    try:
        from .errors import describe

        return describe(error, name)
    except Exception:
        # A cell may have broken a module that we need, or memory may have run out.
        return {"name": type(error).__name__[:128], "message": "The error could not be described."}


class Kernel:
    def __init__(self, channel: Channel, namespace: dict[str, Any]) -> None:
        self._channel = channel
        self._namespace = namespace
        self._tools: dict[str, Any] = {}

    def run(self, request: dict[str, Any], payload: bytearray) -> None:
        name = f"<cell {request['number']}>"
        running = cell.Cell(self._channel, request["payloadBytes"])
        result: dict[str, Any] = {"type": "result"}
        value = b""
        try:
            try:
                self._define(request, payload)
                interrupts.allow()
                self._channel.send({"type": "started"})
                # Only now, or a thread of an earlier cell could send a display or a call out of turn.
                cell.running = running
                value = self._evaluate(request["code"], name, running, result)
            finally:
                interrupts.ignore()
        except BaseException as error:
            interrupts.ignore()
            if not isinstance(error, SystemExit) or error.code not in (0, None):
                result["error"] = _describe(error, name)
        streams.flush()
        if self._channel.forked:
            os._exit(int("error" in result))
        if "_hardwall.figures" in sys.modules:
            sys.modules["_hardwall.figures"].close_all()
        cell.running = None
        running.close()
        self._channel.send({**result, "displaysTruncated": running.displays_truncated}, value)

    def _define(self, request: dict[str, Any], payload: bytearray) -> None:
        namespace = self._namespace
        if "tools" in request:
            from hardwall import ToolError

            from .tools import build_all

            for key, tool in self._tools.items():
                if namespace.get(key) is tool:
                    del namespace[key]
            self._tools = {"ToolError": ToolError, **build_all(request["tools"])}
            namespace.update(self._tools)
        if payload:
            from .decoding import unpack

            namespace.update(zip(request["globals"], unpack(payload)))

    def _evaluate(self, code: str, name: str, running: cell.Cell, result: dict[str, Any]) -> bytes:
        """Runs the cell, shows its figures and its last expression, and gives the value of that if it is data."""
        try:
            self._execute(code, name)
        except (Exception, SystemExit):
            try:
                self._show_figures()
            except Exception:
                pass  # A figure that cannot be drawn must not hide the cell's own error.
            raise
        value = self._namespace.pop(VALUE, None)
        running.at_end()
        figures = self._show_figures()
        if value is None:
            return b""
        self._namespace["_"] = value
        if isinstance(value, CoroutineType):
            print(f"{value.__name__}() has not run. Put `await` before it.", file=sys.stderr)
        if not (figures and figures.is_shown(value)):
            display(value)
        try:
            return pack(value, running.payload_bytes)
        except TooLarge:
            result["valueTooLarge"] = True
        except Exception:
            pass  # It is not data, so it is only shown.
        return b""

    def _execute(self, code: str, name: str) -> None:
        self._namespace.pop(VALUE, None)
        for part, in_loop in compile_cell(code, name):
            if in_loop or "get_event_loop" in part.co_names or "_hardwall.loop" in sys.modules:
                from . import loop

                loop.make_current()
            if in_loop:
                loop.run(part, self._namespace)
            else:
                exec(part, self._namespace)

    @staticmethod
    def _show_figures() -> Any:
        figures = sys.modules.get("_hardwall.figures")
        if figures:
            figures.show()
        return figures


def _receive(channel: Channel, requests: SimpleQueue[tuple[dict[str, Any], bytearray]]) -> None:
    try:
        while True:
            header, payload = channel.receive()
            running = cell.running
            if header["type"] == "cell":
                requests.put((header, payload))
            elif running:
                running.calls.reply(header["call"], header.get("failure"), payload)
    finally:
        os._exit(1)


def serve() -> None:
    channel = Channel()
    interrupts.ignore()
    streams.install()
    libraries.install()
    os.environ.setdefault("MPLBACKEND", "module://_hardwall.figures")
    # The usual `exit` closes stdin, which later cells still need.
    vars(builtins).update(display=display, input=_no_input, exit=sys.exit, quit=sys.exit)
    # Pickle finds a cell's functions in this module, and the workspace's files can be imported.
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    sys.argv[:] = [""]
    # As in Jupyter, they come after the standard library, so a file named token.py does not break the interpreter.
    packages = (index for index, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(packages, len(sys.path)), "")

    requests: SimpleQueue[tuple[dict[str, Any], bytearray]] = SimpleQueue()
    start_new_thread(_receive, (channel, requests))
    kernel = Kernel(channel, vars(main))
    channel.send({"type": "ready"})
    while True:
        kernel.run(*requests.get())
