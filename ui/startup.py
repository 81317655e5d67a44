"""The server's background chores: slow imports before a class needs them, and tidying memory."""

import ctypes
import platform
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from .board_assets import compressed

_FIRST_PAGE = (
    "core.truth",
    "core.probe",
    "ui.choosers",
    "ui.sketching",
    "ui.figures.classification",
)
_LATER_PAGES = ("core.estimators", "core.linear", "core.unlabelled", "ui.uploading")
_TRIM_EVERY = 5.0  # seconds
_QUIET = 2.0  # seconds from the first picture until the other pages' imports

first_picture = threading.Event()


def _warm_up() -> None:
    for module in _FIRST_PAGE:
        import_module(module)
    compressed("plotly.js")
    first_picture.wait()
    time.sleep(_QUIET)
    for module in _LATER_PAGES:
        import_module(module)


def _return_free_memory() -> None:
    """glibc keeps what each thread has freed for that thread's own later use. With a thread for
    every run, that grows to many times the memory in use, unless it is asked to give it back."""
    if platform.libc_ver()[0] == "glibc":
        trim = ctypes.CDLL(None).malloc_trim
        while True:
            time.sleep(_TRIM_EVERY)
            trim(0)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    for chore in (_warm_up, _return_free_memory):
        threading.Thread(target=chore, daemon=True).start()
    yield
