"""The event loop that all cells share. It runs only while a cell awaits, so `asyncio.run` works outside it."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from types import CodeType
from typing import Any

from . import interrupts

_loop = asyncio.new_event_loop()


def make_current() -> asyncio.AbstractEventLoop:
    """`asyncio.run` leaves the thread with no loop, and a cell may have closed ours."""
    global _loop
    if _loop.is_closed():
        _loop = asyncio.new_event_loop()
    asyncio.set_event_loop(_loop)
    return _loop


async def _evaluate(code: CodeType, namespace: dict[str, Any]) -> None:
    awaitable = eval(code, namespace)
    if awaitable is not None:
        await awaitable


def run(code: CodeType, namespace: dict[str, Any]) -> None:
    loop = make_current()
    task = None
    try:
        with interrupts.deferred:
            task = loop.create_task(_evaluate(code, namespace))
        loop.run_until_complete(task)
    except BaseException as error:
        if not task:
            raise
        # After an interrupt the cell is still suspended, and must not go on during a later one.
        if task.cancel():
            try:
                loop.run_until_complete(task)
            except asyncio.CancelledError as cancelled:
                # Before Python 3.11, the error that passed through the cell is only the context of this one.
                raise error.with_traceback((cancelled.__context__ or cancelled).__traceback__) from None
        elif isinstance(error, KeyboardInterrupt):
            # The task's end may have queued a stop, which would cut the next cell short.
            loop.stop()
            loop.run_forever()
        with suppress(asyncio.CancelledError):
            task.exception()
        raise
