"""A server on the loopback address and the system's Chromium, for benchmarks and browser tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from learnlab.ui import course

ROOT = Path(__file__).parent.parent
APP, BASELINE = ROOT / "app.py", ROOT / "benchmarks" / "baseline_app.py"
LAPTOP = {"width": 1366, "height": 768}
# Chromium reads only the last --disable-features, so this repeats those that Playwright turns off.
_FEATURES_OFF = """
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding
    SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
    AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin OptimizationHints
    NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
"""
# These build each new window's address bar as a web page, which takes a second of processor time.
_FEATURES_OFF += """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI WebUIReloadButton
    PreloadTopChromeWebUI
"""
_QUIET = [
    f"--disable-features={','.join(_FEATURES_OFF.split())}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch_options() -> dict[str, Any]:
    if (path := find_chromium()) is None:
        raise SystemExit("No Chromium on PATH. Install it, or set CHROMIUM to its location.")
    return {"executable_path": path, "args": _QUIET}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    base: str = ""  # the path that it serves under

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{self.base}"

    def megabytes(self, peak: bool = True) -> float:
        """The most memory that the server and its living child processes have each held so far,
        or what they hold now (Linux only)."""
        field, statuses = "VmHWM:" if peak else "VmRSS:", []
        for path in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):  # it has just ended
                statuses.append(path.read_text(encoding="utf-8"))
        ours = [text for text in statuses if re.search(rf"^P?Pid:\s+{self.pid}$", text, re.M)]
        return sum(int(text.split(field)[1].split()[0]) for text in ours if field in text) / 1024


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    script: Path = APP, *options: str, port: int = 0, command: Sequence[str] = (), base: str = ""
) -> Iterator[Server]:
    """`streamlit run script`, or `command`, from a folder whose settings cannot leak into it."""
    port = port or free_port()
    start = command or [sys.executable, "-m", "streamlit", "run", str(script)]
    private = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    options += (f"--server.baseUrlPath={base}",) * bool(base)
    process = subprocess.Popen(
        [*start, *private, f"--server.port={port}", "--server.headless=true", *options],
        cwd=ROOT / "docs",
        stdout=subprocess.DEVNULL,
    )
    try:
        await_answer(process, port)
        yield Server(port, process.pid, base)
    finally:
        process.kill()
        process.wait()


def await_answer(process: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        try:
            connection.request("GET", "/_stcore/health")
            connection.getresponse()
            return
        except ConnectionError:
            time.sleep(0.02)
        finally:
            connection.close()
    raise RuntimeError("The server did not start.")


# Streamlit's page says that it is running only once the server has answered.
_NOTE_REQUESTS = """{
  const send = WebSocket.prototype.send, answered = () => (window.unanswered = false);
  WebSocket.prototype.send = function (message) {
    window.unanswered = true;
    this.addEventListener("message", answered);
    send.call(this, message);
  };
  const fetch = window.fetch;
  window.fetching = 0;
  window.fetch = (...request) => (window.fetching++, fetch(...request).finally(() => window.fetching--));
}"""
_SETTLE = """async () => {
  const isBusy = () =>
    window.unanswered ||
    window.fetching ||
    (window.Plotly?.isPlain && document.querySelector(".board[data-sheet]")) ||
    document.querySelector("[data-testid=stSkeleton]") ||
    !document.querySelector("[data-testid=stApp][data-test-script-state=notRunning]");
  const deadline = performance.now() + 120000;
  // Frames count as well as time: a page that is too busy to draw is not at rest.
  for (let since = performance.now(), frames = 0; frames < 4 || performance.now() - since < 300; frames++) {
    await new Promise(requestAnimationFrame);
    if (isBusy()) [since, frames] = [performance.now(), 0];
    if (performance.now() > deadline) throw new Error("The app never came to rest.");
  }
}"""


def new_page(browser: Browser, **options: Any) -> Page:
    return watched(browser.new_page(**{"viewport": LAPTOP, **options}))


def watched(page: Page) -> Page:
    """Prepares a page for `settle`."""
    page.add_init_script(_NOTE_REQUESTS)
    return page


def settle(page: Page) -> None:
    """Wait until Streamlit has been idle for a moment, and has fetched the code of every element."""
    page.evaluate(_SETTLE)


def with_defaults(address: str) -> str:
    """The bare address of a lab shows its opening scene. This gives its defaults instead."""
    parts = urlsplit(address)
    page = course.pages().get(parts.path.strip("/") or course.HOME)
    if parts.query or page is None or page.group != "Labs":
        return address
    return parts._replace(query=urlencode(page.shortened({}))).geturl()


def views() -> list[str]:
    """The address of every page and tab that shows a board."""
    return [
        page.address({"tab": tab} if tab else {})
        for page in course.pages().values()
        for tab in page.views
    ]
