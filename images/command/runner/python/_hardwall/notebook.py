"""Stands in for `IPython.display` in an image that has no IPython."""

from __future__ import annotations

from typing import Any

from .displays import display

__all__ = ["HTML", "JSON", "SVG", "Image", "Latex", "Markdown", "Math", "clear_output", "display"]


class _Shown:
    mime = "text/plain"

    def __init__(self, data: Any = None, *, filename: str | None = None, **_: object) -> None:
        if filename is not None:
            with open(filename, "rb") as file:
                data = file.read()
        self.data = data

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {self.mime: self.data, "text/plain": f"<{type(self).__name__}>"}


class HTML(_Shown):
    mime = "text/html"


class Markdown(_Shown):
    mime = "text/markdown"


class Latex(_Shown):
    mime = "text/latex"


class Math(Latex):
    def __init__(self, data: str) -> None:
        super().__init__(f"$\\displaystyle {data.strip('$')}$")


class JSON(_Shown):
    mime = "application/json"


class SVG(_Shown):
    mime = "image/svg+xml"

    def __init__(self, data: Any = None, *, filename: str | None = None, **_: object) -> None:
        is_name = isinstance(data, str) and "<" not in data
        super().__init__(data, filename=data if is_name else filename)


class Image(_Shown):
    def __init__(self, data: Any = None, *, filename: str | None = None, **_: object) -> None:
        super().__init__(data, filename=filename if data is None or isinstance(data, bytes) else data)
        self.mime = {b"\xff\xd8": "image/jpeg", b"GI": "image/gif"}.get(self.data[:2], "image/png")


def clear_output(wait: bool = False) -> None:
    """Does nothing, since what has been shown has gone to the caller."""
