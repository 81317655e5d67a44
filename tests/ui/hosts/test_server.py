import asyncio
import os
import runpy
import tempfile
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import pytest
from starlette.formparsers import MultiPartParser

from learnlab import ROOT
from learnlab.core.loops import THREADS, listening, report
from learnlab.core.reading.limits import MAX_BYTES
from learnlab.ui.hosts.app import turns


def test_the_defaults_are_private():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"


def test_the_largest_upload_never_touches_the_disk(monkeypatch):
    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    runpy.run_path(ROOT / "app.py")
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("written to disk"))

    async def body():
        yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="t.csv"\r\n\r\n'
        yield bytes(MAX_BYTES) + b"\r\n--b--\r\n"

    parser = MultiPartParser({"Content-Type": "multipart/form-data; boundary=b"}, body())
    with ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's event loop
        assert pool.submit(asyncio.run, parser.parse()).result()["f"].size == MAX_BYTES


def test_the_rest_of_a_page_waits_while_others_have_no_picture(monkeypatch):
    monkeypatch.setattr(turns, "_TURN", 60)
    monkeypatch.setattr(turns, "_LONGEST_WAIT", 60)
    with ThreadPoolExecutor(1) as pool, ExitStack() as others:
        for _ in range(THREADS):
            others.enter_context(turns.making_a_picture())
        rest = pool.submit(turns.let_pictures_pass)
        assert not wait([rest], 4 * turns._HEAD_START).done
        monkeypatch.setattr(turns, "_TURN", 0)  # now they count as slow, and hold up nobody
        rest.result(30)


def test_a_long_computation_gives_up_its_core_and_a_failed_one_frees_it(monkeypatch):
    monkeypatch.setattr(turns, "_cores", threading.Semaphore(1))
    monkeypatch.setattr(turns, "_TURN", 0)
    with pytest.raises(ZeroDivisionError), listening(lambda share: 1 / share), turns.take():
        report(0)
    with turns.take():
        assert not turns._cores.acquire(blocking=False)
        report(0.5)
        with listening(pytest.fail), turns.take():  # would be told of a wait
            pass
    assert turns._cores.acquire(blocking=False)
    assert not turns._cores.acquire(blocking=False)
