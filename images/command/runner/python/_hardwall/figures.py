"""The matplotlib backend. It draws with Agg, and shows each figure once."""

from __future__ import annotations

import io
from typing import Any
from weakref import WeakKeyDictionary

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .displays import display

# The picture that each figure was last shown as.
_shown: WeakKeyDictionary[Any, bytes] = WeakKeyDictionary()


def _draw(figure: Any) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", bbox_inches="tight", dpi="figure")
    # Any later change makes the figure stale again, and so worth showing again.
    figure.stale = False
    return picture.getvalue()


def render(figure: Any) -> bytes:
    picture = _shown[figure] = _draw(figure)
    return picture


def is_shown(value: Any) -> bool:
    if not isinstance(value, Figure) or value not in _shown:
        return False
    # Saving a figure makes it stale too, without changing it.
    if value.stale and _draw(value) != _shown[value]:
        del _shown[value]
    return value in _shown


def close_all() -> None:
    Gcf.destroy_all()
    _shown.clear()


def show(*_: object, **__: object) -> None:
    """Shows the open figures, whichever backend made them, and closes them."""
    try:
        for manager in sorted(Gcf.get_all_fig_managers(), key=lambda manager: int(manager.num)):
            figure = manager.canvas.figure
            if len(figure.get_children()) > 1 and not is_shown(figure):
                display(figure)
    finally:
        Gcf.destroy_all()


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        if not is_shown(self.canvas.figure):
            display(self.canvas.figure)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
