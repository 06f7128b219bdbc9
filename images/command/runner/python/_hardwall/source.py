"""Compiles a cell, and keeps its text for tracebacks while any of its functions is alive."""

from __future__ import annotations
import __future__

import ast
import linecache
import weakref
from itertools import groupby
from types import CodeType

# The value of the last expression is left in the global of this name.
VALUE = "<value>"
COROUTINE = 0x80
FUTURES = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names) & ~0x10
# A statement with one of these names needs a running event loop, as a notebook would give it.
NEEDS_LOOP = {"create_task", "get_running_loop"}

_future_flags = 0


class _Text:
    """Keeps a cell's lines where tracebacks and `inspect` look for them, for as long as this object lives."""

    def __init__(self, name: str, text: str) -> None:
        linecache.cache[name] = (len(text), None, [f"{line}\n" for line in text.split("\n")], name)
        weakref.finalize(self, linecache.cache.pop, name, None)

    def live_with(self, code: CodeType) -> None:
        weakref.finalize(code, id, self)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self.live_with(constant)


def _parse(text: str, name: str) -> tuple[ast.Module, str, str]:
    """Gives the tree, the Python that it was made from, and the text to show in a traceback."""
    try:
        return ast.parse(text, name), text, text
    except SyntaxError:
        from textwrap import dedent

        from . import fences, magics

    shown = fences.extract(text)
    # As in Jupyter, the whole cell may be indented.
    shown = dedent(shown) if shown.lstrip("\n")[:1].isspace() else shown
    python = magics.translate(shown)
    return ast.parse(python, name), python, shown


def _keep_value(tree: ast.Module, text: str) -> None:
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or not last.end_lineno:
        return
    rest = text.split("\n")[last.end_lineno - 1].encode()[last.end_col_offset :]
    if not rest.lstrip().startswith(b";"):
        target = ast.copy_location(ast.Name(VALUE, ast.Store()), last)
        tree.body[-1] = ast.copy_location(ast.Assign([target], last.value), last)


def _replace_ipython(tree: ast.Module) -> None:
    from importlib.util import find_spec

    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "IPython.display" and not find_spec("IPython"):
            node.module = "_hardwall.notebook"


def _compile(statements: list[ast.stmt], name: str) -> CodeType:
    global _future_flags
    flags = _future_flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module(statements, []), name, "exec", flags, dont_inherit=True)
    _future_flags |= code.co_flags & FUTURES
    return code


def _runs_own_loop(code: CodeType) -> bool:
    names = set(code.co_names)
    return not code.co_flags & COROUTINE and ("run_until_complete" in names or {"asyncio", "run"} <= names)


def compile_cell(given: str, name: str) -> list[tuple[CodeType, bool]]:
    """Gives the cell's parts in order, each with whether it must run in the event loop."""
    tree, python, shown = _parse(given.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), name)
    text = _Text(name, shown)
    _keep_value(tree, python)
    if "IPython" in python:
        _replace_ipython(tree)
    whole = _compile(tree.body, name)
    parts = [(whole, bool(whole.co_flags & COROUTINE or NEEDS_LOOP.intersection(whole.co_names)))]
    if parts[0][1] and {"run", "run_until_complete"}.intersection(whole.co_names):
        # One event loop cannot run inside another, so the statements that start their own are taken out of ours.
        groups = groupby(tree.body, lambda statement: not _runs_own_loop(_compile([statement], name)))
        parts = [(_compile(list(statements), name), in_loop) for in_loop, statements in groups]
    for code, _ in parts:
        text.live_with(code)
    return parts
