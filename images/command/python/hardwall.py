"""Calls the tools that this command was given. They run outside the sandbox; values travel as JSON.

    from hardwall import tools
    tools.add(2, 3)
    tools.github.listIssues(repo="acme/site")   # keywords become one object
    tools["name-with-hyphens"]()
"""

import json
import os
import socket

__all__ = ["ToolError", "tools"]


class ToolError(Exception):
    """A tool failed, was refused, or does not exist."""

    def __init__(self, message, name="Error", code=None):
        super().__init__(message)
        self.message = message
        self.name = name
        self.code = code


def _call(path, args):
    address = os.environ.get("HARDWALL_TOOLS")
    if not address:
        raise ToolError("This command was given no tools.")
    request = json.dumps({"path": path, "args": args}, allow_nan=False, separators=(",", ":"))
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

    def __init__(self, path):
        self.__path = path

    def __getattr__(self, name):
        if name.startswith(("__", "_Tools__")):
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, name):
        return _Tools(self.__path + [name])

    def __call__(*args, **keywords):
        # `self` is taken from args, so that a tool can have a field of that name.
        return _call(args[0].__path, list(args[1:]) + ([keywords] if keywords else []))

    def __repr__(self):
        return ".".join(["tools"] + self.__path)


tools = _Tools([])
