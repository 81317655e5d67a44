"""A progress bar for long work, in a notebook or a terminal. Quick work shows none."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any

from learnlab.core.loops import listening
from learnlab.ui.hosts.notebook import kernel

PACE = 0.5  # seconds before the bar appears, and between its updates
_WIDTH = 30  # characters
Bar = Callable[[float | None], None]  # takes the share that is done; None removes the bar


@contextmanager
def shown() -> Iterator[None]:
    """A thread draws the bar, so that it also appears during one long fit."""
    bar = _in_a_cell() if kernel.shell() else _in_a_terminal
    done, share = threading.Event(), 0.0

    def listen(reported: float) -> None:
        nonlocal share
        share = max(share, reported)

    def draw() -> None:
        drawn = None
        while not done.wait(PACE):
            if share != drawn:
                bar(drawn := share)
        if drawn is not None:
            bar(None)

    # The context tells the kernel to which cell the thread's output belongs.
    thread = threading.Thread(target=copy_context().run, args=(draw,), daemon=True)
    thread.start()
    try:
        with listening(listen):
            yield
    finally:
        done.set()
        thread.join()


def _in_a_cell() -> Bar:
    display, handle = sys.modules["IPython.display"].display, None

    def bar(share: float | None) -> None:
        nonlocal handle
        content: dict[str, Any] = {"text/plain": "" if share is None else _text(share)}
        if share is not None:
            value = f' value="{share:.3f}"' if share else ""  # without one, the bar keeps moving
            content["text/html"] = (
                f"<label>Fitting <progress{value}></progress> {share:.0%}</label>"
            )
        if handle is None:
            handle = display(content, raw=True, display_id=True)
        else:
            handle.update(content, raw=True)

    return bar


def _in_a_terminal(share: float | None) -> None:
    line = " " * len(_text(1)) + "\r" if share is None else _text(share)
    print(f"\r{line}", end="", file=sys.stderr, flush=True)


def _text(share: float) -> str:
    return f"Fitting [{'#' * round(_WIDTH * share):<{_WIDTH}}] {share:4.0%}"
