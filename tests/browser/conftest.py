import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.boards import started

expect.set_options(timeout=30_000)  # a busy machine is slow, not wrong


@pytest.fixture(scope="session")
def browser():
    if harness.find_chromium() is None:
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("No Chromium on PATH: install it, or set CHROMIUM to its location.")
    with harness.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def url(browser):
    with harness.serve() as server:
        yield server.url


@pytest.fixture(scope="session")
def returning(browser, tmp_path_factory):
    """A browser that keeps the scripts that it has compiled, which saves a second on each visit."""
    with started(browser, tmp_path_factory.mktemp("profile")) as context:
        yield context


@pytest.fixture
def page(returning):
    """A page with empty storage. It fails its test on a script error, or on any request to another
    host."""
    faults, origins = [], set()

    def check(request):
        if request.url.startswith("http://127.0.0.1:"):
            origins.add(f"http://{urlsplit(request.url).netloc}")
        elif not request.url.startswith(("ws://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    with harness.watched(returning.new_page()) as opened:
        opened.on("pageerror", lambda error: faults.append(error.stack))
        opened.on("request", check)
        opened.on("websocket", check)
        yield opened
        exceptions = opened.get_by_test_id("stException").count()
    devtools = returning.new_cdp_session(returning.pages[0])  # the blank tab that it started with
    for origin in origins:
        kinds = "cookies,indexeddb,local_storage"
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds})
    returning.clear_permissions()
    assert not exceptions
    assert not faults
