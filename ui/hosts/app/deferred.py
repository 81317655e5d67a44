"""Elements that wait until the picture is ready.

A control knows its value from the link before its widget exists. So a page computes and sends
its picture first, and the browser has nothing else to do until it has drawn it.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Draw = Callable[[], object]
_queue: ContextVar[list[Draw]] = ContextVar("deferred")
_top: ContextVar[DeltaGenerator] = ContextVar("top")
_keeper: ContextVar[DeltaGenerator] = ContextVar("keeper")


def begin() -> None:
    """Reserve the top of the page."""
    _queue.set([])
    _top.set(st.container(gap=None))
    _keeper.set(st.container(key="keeper-slot"))


def keeper_slot() -> DeltaGenerator:
    """A place that is the same on every page, so that the component there stays mounted."""
    return _keeper.get()


def later(draw: Draw) -> None:
    _queue.get().append(draw)


@contextmanager
def inside(container: Callable[[], AbstractContextManager[object]]) -> Iterator[None]:
    """What is deferred within this block will be drawn in `container()`, if there is anything."""
    children: list[Draw] = []

    def draw() -> None:
        if children:
            with container():
                for child in children:
                    child()

    later(draw)
    token = _queue.set(children)
    try:
        yield
    finally:
        _queue.reset(token)


def flush() -> None:
    queue = _queue.get()
    with _top.get():
        while queue:
            queue.pop(0)()
