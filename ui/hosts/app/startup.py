"""What the server does as it starts: slow imports in the background, before a class needs them."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from learnlab.ui.hosts.app import memory, sweeper

_LATER_PAGES = (
    "pages.losses",
    "pages.compare",
    "pages.beyond",
    "ui.hosts.app.uploading",
)
_QUIET = 2.0  # seconds from the first picture until the other pages' imports

first_picture = threading.Event()


def _warm_up() -> None:
    import_module("learnlab.ui.hosts.app.showing").prepare_opening()
    first_picture.wait()
    time.sleep(_QUIET)
    import_module("learnlab.core.learners.scikit").load()
    for module in _LATER_PAGES:
        import_module(f"learnlab.{module}")
    memory.collect_less()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, daemon=True).start()
    sweeping = asyncio.create_task(sweeper.run())
    yield
    sweeping.cancel()
    import_module("learnlab.ui.hosts.app.long_views").stop()
