"""Describes a cell's exception, with a traceback of the user's frames alone."""

from __future__ import annotations

import errno
import linecache
import traceback
from typing import Any

from .encoding import is_instance

# These are the host's limits. It counts UTF-16 units, of which a character may take two.
MAX_TEXT, MAX_NAME, MAX_CAUSE_TEXT, MAX_CAUSES = 8000, 128, 500, 6


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length // 2 - 1]}…{text[-(length // 2) :]}"


def _summary(error: BaseException, length: int) -> dict[str, Any]:
    code = getattr(error, "code", None) if is_instance(error, "hardwall", "ToolError") else None
    if isinstance(error, OSError) and isinstance(error.errno, int):
        code = errno.errorcode.get(error.errno)
    try:
        message = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        message = "Its __str__ failed."
    summary = {"name": type(error).__name__[:MAX_NAME], "message": _cut(message, length)}
    return {**summary, "code": code} if isinstance(code, (str, int)) and len(str(code)) <= MAX_NAME else summary


def _causes(error: BaseException, depth: int) -> dict[str, Any]:
    cause = error.__cause__
    if not cause or depth == MAX_CAUSES:
        return {}
    return {"cause": {**_summary(cause, MAX_CAUSE_TEXT), **_causes(cause, depth + 1)}}


def _is_users(path: str) -> bool:
    return path.startswith(("<cell ", "/workspace/")) and "/site-packages/" not in path


def _keep_users_frames(report: traceback.TracebackException) -> None:
    pending = [report]
    while pending:
        each = pending.pop()
        each.stack[:] = [frame for frame in each.stack if _is_users(frame.filename)]
        # An error that a library raised and handled by itself tells the user nothing.
        if each.__context__ and not any(_is_users(frame.filename) for frame in each.__context__.stack):
            each.__context__ = None
        pending += filter(None, [each.__cause__, each.__context__, *(getattr(each, "exceptions", None) or [])])


def _position(error: BaseException, report: traceback.TracebackException, cell: str) -> dict[str, int]:
    """Gives the innermost place in this cell."""
    line = column = None
    frames = [frame for frame in report.stack if frame.filename == cell]
    if frames:
        line, offset = frames[-1].lineno, getattr(frames[-1], "colno", None)
        if line and offset is not None:
            column = len(linecache.getline(cell, line).encode()[:offset].decode(errors="ignore")) + 1
    elif isinstance(error, SyntaxError) and error.filename in (cell, None):
        line, column = error.lineno, error.offset
    return {key: value for key, value in (("line", line), ("column", column)) if isinstance(value, int) and value > 0}


def describe(error: BaseException, cell: str) -> dict[str, Any]:
    report = traceback.TracebackException.from_exception(error)
    _keep_users_frames(report)
    stack = _cut("".join(report.format()).rstrip(), MAX_TEXT)
    return {**_summary(error, MAX_TEXT), **_causes(error, 0), **_position(error, report, cell), "stack": stack}
