"""The wheel, its command, and sharing with a class."""

import os
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from benchmarks import harness
from benchmarks.stopwatch import visit
from tests.browser.boards import panel, sentence

SHARE = "--server.address=0.0.0.0"
# Loaded by the server's Python. The server believes that it is shared, but listens on loopback.
# Whatever would leave the machine is written down and refused.
SEALED = """
import pathlib, socket, sys

def refuse(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event in ("socket.bind", "socket.connect", "socket.sendto"):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", "::1"):
        with pathlib.Path(__file__).with_name("refused").open("a") as log:
            print(host, file=log)
        raise OSError("refused by the test")

sys.addaudithook(refuse)
bind = socket.socket.bind
socket.socket.bind = lambda self, to: bind(self, (to[0].replace("0.0.0.0", "127.0.0.1"), *to[1:]))

import requests
requests.get = lambda url, **_: refuse("socket.getaddrinfo", [url])
"""


@pytest.fixture
def sealed(tmp_path, monkeypatch):
    """Seals every Python started from now on; gives the hosts that they have tried to reach."""

    def seal():
        (tmp_path / "sitecustomize.py").write_text(SEALED, encoding="utf-8")
        (tmp_path / "refused").touch()
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        return lambda: set((tmp_path / "refused").read_text(encoding="utf-8").split())

    return seal


def handshake_from_another_site(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    headers = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        "Origin": "http://elsewhere.invalid",
    }
    connection.request("GET", "/_stcore/stream", headers=headers)
    status = connection.getresponse().status
    connection.close()
    return status


def test_streamlit_run_asks_no_outside_host_when_shared(sealed):
    tried = sealed()
    with harness.serve(harness.APP, SHARE) as server:
        assert handshake_from_another_site(server) == 403
    assert not tried()


def test_the_installed_command_serves_a_class_and_asks_no_outside_host(browser, tmp_path, sealed):
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-compile", *offline]
    subprocess.run([*pip, "--target", tmp_path, harness.ROOT], check=True)  # builds the wheel
    notices = (tmp_path / "learnlab" / "datasets" / "NOTICES.md").read_text(encoding="utf-8")
    for data in (tmp_path / "learnlab" / "datasets").glob("*.csv"):
        assert f"`{data.name}`" in notices
    for file in (harness.ROOT / "ui").glob("**/static/*"):
        assert (tmp_path / "learnlab" / file.relative_to(harness.ROOT)).exists()
    tried = sealed()
    command = [os.fspath(tmp_path / "bin" / "learnlab")]
    with (
        harness.serve(harness.APP, SHARE, command=command) as server,
        harness.new_page(browser) as page,
    ):
        # To Chromium this name is loopback. To Streamlit it is unknown, like a teacher's machine.
        url = f"http://classroom.localhost:{server.port}"
        visit(page, url + "/?k=9")
        assert "K = 9" in sentence(page)
        colours = """canvas => new Set(new Uint32Array(canvas.getContext("2d")
            .getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""
        assert panel(page, "map").locator(".under canvas").evaluate(colours) >= 3
        page.goto(url + "/data")
        table = {"name": "t.csv", "mimeType": "text/csv", "buffer": b"girth,b\n1,2\n3,4\n5,7\n"}
        page.locator("input[type=file]").first.set_input_files(table)
        page.locator(".preview th", has_text="girth").wait_for()
        assert handshake_from_another_site(server) == 403
    assert not tried()
