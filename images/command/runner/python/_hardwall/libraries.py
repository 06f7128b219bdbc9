"""Adjusts a few libraries as they are imported, so that they behave as they do in a notebook."""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder

from . import streams
from .displays import display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from typing import Any


def _show(value: object, *_: object, **__: object) -> None:
    display(value)


def _pyplot(module: Any) -> None:
    from . import figures

    # Code that was written for a server often chooses Agg, with which `show` would do nothing.
    module.show = figures.show


def _multiprocessing(module: Any) -> None:
    # Only a forked child has the cells' functions, and since Python 3.14 forking is not the default.
    module._default_context._default_context = module._concrete_contexts["fork"]


def _subprocess(module: Any) -> None:
    module.Popen._execute_child = streams.after_settling(module.Popen._execute_child)


PATCHES: dict[str, Callable[[Any], None]] = {
    "IPython.display": lambda module: setattr(module, "display", display),
    "PIL.Image": lambda module: setattr(module.Image, "show", _show),
    "matplotlib.pyplot": _pyplot,
    "multiprocessing.context": _multiprocessing,
    # Its default depends on the width of a terminal.
    "pandas": lambda module: module.set_option("display.max_columns", 20),
    "plotly.io": lambda module: setattr(module, "show", _show),
    "subprocess": _subprocess,
}


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name in PATCHES else None
        loader: Any = spec and spec.loader
        if not hasattr(loader, "path"):
            return None
        execute = loader.exec_module

        def exec_module(module: Any) -> None:
            execute(module)
            try:
                PATCHES[name](module)
            except (AttributeError, ImportError, KeyError):
                pass  # It is the user's own module of that name, or a version that has changed.

        loader.exec_module = exec_module
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder)
    os.system = streams.after_settling(os.system)
    os.register_at_fork(before=streams.settle)
    # A `.pth` file of the image may have imported one already.
    for name in PATCHES.keys() & sys.modules.keys():
        PATCHES[name](sys.modules[name])
