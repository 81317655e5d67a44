import asyncio
import gc
import mmap
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

import pytest
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from learnlab.ui import cache
from learnlab.ui.hosts.app import memory, sweeper
from learnlab.ui.work.store import Store


def test_an_ended_visit_is_freed_and_an_open_one_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)
    (script := tmp_path / "empty.py").touch()

    async def alive_after_each_sweep():
        files = MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload")
        runtime = Runtime(RuntimeConfig(str(script), *files))
        await runtime.start()
        names, stores = [runtime.connect_session(MagicMock(), {}) for _ in range(2)], []
        for info in runtime._session_mgr.list_sessions():
            info.session.session_state["store"] = Store()
            stores.append(weakref.ref(info.session.session_state["store"]))
        gc.freeze()  # as happens to the first visits
        runtime.disconnect_session(names[0])
        absent, alive = set(), []
        for _ in range(2):
            absent = sweeper._sweep(runtime, absent)
            alive.append([store() is not None for store in stores])
        gc.unfreeze()
        runtime.stop()
        await runtime.stopped
        return alive

    with ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's event loop
        alive = pool.submit(asyncio.run, alive_after_each_sweep()).result()
    assert alive == [[True, True], [False, True]]


def test_results_that_nobody_asks_for_leave_the_cache(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(cache.time, "monotonic", lambda: now[0])
    for now[0], number in ((0, -1), (0, -2), (100, -1)):
        cache.cached(abs, number)
    now[0] = 200
    cache.clear(sweeper.RESULTS_LAST)
    assert [cache.holds(abs, -1), cache.holds(abs, -2)] == [True, False]


def test_memory_is_released_early_only_when_it_is_high_and_has_grown(monkeypatch):
    held, released, sparing, level = [0], [], [], 0
    monkeypatch.setattr(memory, "economise", sparing.append)
    monkeypatch.setattr(memory, "megabytes", lambda: held[0])
    monkeypatch.setattr(memory, "release", lambda: released.append(held[0]))
    for held[0] in (300, 450, 600, 620, 700, 520, 570, 400):
        level = sweeper._relieve(level)
    assert released == [600, 700, 570]
    assert sparing == [False, False, *[True] * 5, False]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux says what a process holds.")
def test_megabytes_follow_what_is_held():
    before = memory.megabytes()
    with mmap.mmap(-1, 50 * 2**20) as fresh:
        fresh[:: mmap.PAGESIZE] = bytes(len(fresh) // mmap.PAGESIZE)
        assert memory.megabytes() - before == pytest.approx(50, abs=10)
