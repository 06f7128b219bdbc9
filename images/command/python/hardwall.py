"""Calls the tools that this command was given. They run outside the sandbox; results come as JSON.

from hardwall import tools
tools.add(2, 3)
tools.github.listIssues(repo="acme/site")   # keywords become one object
tools["name-with-hyphens"]()
"""

import json
import os
import socket
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ToolError", "tools"]

_INTERPRETER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "runner", "python")
_MAX_CALL_BYTES = 8 * 1024 * 1024


class ToolError(Exception):
    """A tool failed, was refused, or does not exist."""

    def __init__(self, message: str, name: str = "Error", code: "str | int | None" = None) -> None:
        super().__init__(message)
        self.message = message
        self.name = name
        self.code = code


def _request(path: "list[str]", args: "list[Any]") -> str:
    try:
        return json.dumps({"path": path, "args": args}, allow_nan=False, separators=(",", ":"))
    except TypeError:
        pass
    if _INTERPRETER not in sys.path:
        sys.path.append(_INTERPRETER)
    from base64 import b64encode

    from _hardwall.encoding import encode

    # Dates, bytes and the values of numpy and pandas go in the form that a cell's arguments do.
    text, buffers = encode(args, _MAX_CALL_BYTES)
    return json.dumps({"path": path, "encoded": {"text": text.decode(), "bytes": b64encode(buffers).decode()}})


def _call(path: "list[str]", args: "list[Any]") -> "Any":
    address = os.environ.get("HARDWALL_TOOLS")
    if not address:
        raise ToolError("This command was given no tools.")
    request = _request(path, args)
    # Each call opens its own connection, so threads and forked processes need no lock.
    with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM) as connection:
        connection.settimeout(None)
        connection.connect("\0" + address)
        connection.sendall(request.encode() + b"\n")
        with connection.makefile("rb") as reader:
            line = reader.readline()
    if not line:
        raise ToolError("The call was cut off: too many were waiting at once.")
    answer = json.loads(line.decode())
    if "error" in answer:
        error = answer["error"]
        raise ToolError(error["message"], error["name"], error.get("code"))
    return answer.get("value")


class _Tools:
    # Without this, Python would iterate forever by calling __getitem__ with 0, 1, 2 and so on.
    __iter__ = None

    def __init__(self, path: "list[str]") -> None:
        self.__path = path

    def __getattr__(self, name: str) -> "_Tools":
        if name.startswith(("__", "_Tools__")):
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, name: str) -> "_Tools":
        return _Tools(self.__path + [name])

    def __call__(*args: "Any", **keywords: "Any") -> "Any":
        # `self` is taken from args, so that a tool can have a field of that name.
        return _call(args[0].__path, list(args[1:]) + ([keywords] if keywords else []))

    def __repr__(self) -> str:
        return ".".join(["tools"] + self.__path)


tools = _Tools([])
