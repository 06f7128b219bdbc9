"""Turns objects into displays, by the conventions that Jupyter follows."""

from __future__ import annotations

import json
import sys

from . import cell
from .encoding import is_instance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_TEXT = 65_536
METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "application/pdf": "_repr_pdf_",
    "application/json": "_repr_json_",
    "application/javascript": "_repr_javascript_",
}
PLAIN_TYPES = (bool, int, float, str, bytes, list, tuple, dict, set)


def _text(value: object) -> str:
    text = repr(value)
    if len(text) <= MAX_TEXT:
        return text
    return f"{text[: MAX_TEXT // 2]}\n… {len(text) - MAX_TEXT} characters cut …\n{text[-MAX_TEXT // 2 :]}"


def _ask(value: object, method: str, **keywords: Any) -> Any:
    """Calls a method of the conventions, if the class has it. A mock or a proxy would claim to have them all."""
    if not callable(getattr(type(value), method, None)):
        return None
    try:
        answer = getattr(value, method)(**keywords)
    except NotImplementedError:
        return None
    except Exception as error:
        print(f"{type(value).__name__}.{method} failed: {error!r}", file=sys.stderr)
        return None
    # The second item of a pair is metadata for a notebook.
    return answer[0] if isinstance(answer, tuple) and len(answer) == 2 else answer


def _normalised(mime: str, data: Any) -> Any:
    """Gives JSON as data, a picture as bytes and the rest as text, or None if the data does not fit its type."""
    if mime.endswith(("/json", "+json")):
        return json.loads(data if isinstance(data, str) else json.dumps(data, default=str))
    if mime == "application/pdf" or (mime.startswith("image/") and mime != "image/svg+xml"):
        import binascii

        return binascii.a2b_base64(data) if isinstance(data, str) else bytes(memoryview(data))
    return data if isinstance(data, str) else str(data, "utf-8")


def _bundle(value: Any) -> dict[str, Any]:
    if type(value) in PLAIN_TYPES:
        return {}
    if is_instance(value, "matplotlib.figure", "Figure"):
        from .figures import render

        return {"image/png": render(value)}
    if is_instance(value, "plotly.basedatatypes", "BaseFigure"):
        return {"application/vnd.plotly.v1+json": value.to_json(), "text/plain": "<Plotly figure>"}
    bundle = dict(_ask(value, "_repr_mimebundle_", include=None, exclude=None) or {})
    for mime, method in METHODS.items():
        if mime not in bundle:
            bundle[mime] = _ask(value, method)
    return bundle


def publish(bundle: dict[str, Any]) -> None:
    running = cell.current()
    if not running:
        return print(bundle.get("text/plain", ""))
    checked = {}
    for mime, data in bundle.items():
        try:
            if data is not None:
                checked[mime] = _normalised(mime, data)
        except (AttributeError, TypeError, ValueError) as error:
            print(f"The {mime} of a display was left out: {error}", file=sys.stderr)
    running.show(checked)


def display(*values: Any, raw: bool = False, **_: object) -> None:
    """Shows each object among the cell's displays. With `raw`, each is a dict from MIME type to data."""
    running = cell.current()
    for value in values:
        if running and not running.has_room:
            running.displays_truncated = True
        elif raw:
            publish(value)
        elif hasattr(type(value), "_ipython_display_") and not is_instance(value, "plotly.basedatatypes", "BaseFigure"):
            value._ipython_display_()
        else:
            bundle = _bundle(value)
            publish(bundle if "text/plain" in bundle else {**bundle, "text/plain": _text(value)})
