import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from learnlab.ui import cache
from learnlab.ui.hosts.app import sweeper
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
