import ast
import asyncio
import os
import runpy
import subprocess
import sys
import tempfile
import threading
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import resolve_name

import numpy as np
import pytest
from starlette.formparsers import MultiPartParser

from benchmarks.harness import ROOT
from learnlab.core.data.grid import Grid
from learnlab.core.loops import listening, report
from learnlab.core.reading.limits import MAX_BYTES
from learnlab.ui import cache
from learnlab.ui.hosts.app import turns
from learnlab.ui.sheet import Raster
from tests.apps import frame


def imports_of(source, package):
    """What a module of `package` imports, in full. A relative import is given as `root.…`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), f"root.{package}")
            yield from (f"{module}.{alias.name}" for alias in node.names)


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


FORBIDDEN = {
    "core": ["streamlit", "plotly", "ui", "pages", "core", "learnlab"],
    "ui": ["pages", "learnlab", "sklearn", "scipy"],
    "ui/figures": ["streamlit", "ui"],
    "pages": ["pages", "root", "learnlab", "sklearn", "scipy"],
}


def faults(source, package, folder):
    """Forbidden imports, and relative ones that leave the folder."""
    own = f"root.{folder.replace('/', '.')}"
    return [
        name
        for name in imports_of(source, package)
        if within(name, *FORBIDDEN[folder]) or (within(name, "root") and not within(name, own))
    ]


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_point_one_way(folder):
    paths = list((ROOT / folder).rglob("*.py"))
    assert paths
    for path in paths:
        package = ".".join(path.relative_to(ROOT).parts[:-1])
        assert not faults(path.read_text(encoding="utf-8"), package, folder), path


@pytest.mark.parametrize(
    ("folder", "allowed", "refused"),
    [
        ("core", "from . import lab", "from ..ui import link"),
        ("core", "from .lab import evaluate", "from learnlab.core import lab"),
        ("ui", "from .figures import marks", "from .. import pages"),
        ("ui/figures", "from .sheet import Mark", "from .. import controls"),
        ("ui/figures", "from core import lab", "import ui.link"),
        ("pages", "from ui import link", "from . import lab"),
    ],
)
def test_an_import_that_points_the_wrong_way_is_found(folder, allowed, refused):
    package = folder.replace("/", ".")
    assert not faults(allowed, package, folder)
    assert faults(refused, package, folder)


def test_the_first_page_needs_no_scikit_learn():
    code = "import sys, tests.apps; tests.apps.open_page(); sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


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


def test_a_result_is_computed_once_however_many_ask():
    calls, together = [], threading.Barrier(8)

    def slow(x):
        calls.append(x)
        time.sleep(0.05)
        return x + 1

    def ask(_):
        together.wait()
        return cache.cached(slow, 1)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(8))) == [2] * 8
    assert calls == [1]


def test_functions_of_one_name_do_not_share_a_result():
    def closure(n):
        def add(x):
            return x + n

        return add

    def with_default(n):
        def add(x, n=n):
            return x + n

        return add

    def apply(function, x):
        return function(x)

    for make in (closure, with_default, lambda n: partial(closure(n))):
        assert [cache.cached(make(n), 1) for n in range(20)] == list(range(1, 21))
        assert [cache.cached(apply, make(n), 1) for n in range(20)] == list(range(1, 21))
    assert [cache.cached(each, 3) for each in (lambda x: x + 1, lambda x: x * 2)] == [4, 6]
    assert cache.holds(with_default(2), 1)  # as when a page defines its view anew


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


def test_the_cache_forgets_its_oldest_results(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 250_000)
    calls = []

    def large(x):
        calls.append(x)
        return np.zeros(100_000, dtype=np.uint8)

    for x in (1, 2, 1, 3, 1, 2):
        cache.cached(large, x)
    assert calls == [1, 2, 3, 2]


@pytest.mark.parametrize(("n_frames", "cells"), [(1, 1), (3, 16), (25, 300)])
def test_a_raster_s_runs_expand_to_its_frames(n_frames, cells):
    changes = np.random.default_rng(cells).random(n_frames * cells**2) < 0.004
    frames = (changes.cumsum() % 3).reshape(n_frames, -1)  # runs go on from frame to frame
    raster = Raster.of(frames, Grid(((0, 1), (0, 1)), cells))
    assert len(raster.first_runs) == n_frames + 1
    for step, expected in enumerate(frames):
        assert np.array_equal(frame(vars(raster), step).ravel(), expected)
