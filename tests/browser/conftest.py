import os

import pytest
from playwright.sync_api import expect

from benchmarks import harness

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


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, or on any request to another host."""
    faults = []

    def check(request):
        if not request.url.startswith(("http://127.0.0.1:", "ws://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    with harness.new_page(browser) as opened:
        opened.set_default_timeout(30_000)
        opened.on("pageerror", lambda error: faults.append(error.stack))
        opened.on("request", check)
        opened.on("websocket", check)
        yield opened
        assert not opened.get_by_test_id("stException").count()
    assert not faults
