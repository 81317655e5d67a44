"""A large class arrives at once, with empty browser caches, behind the nginx of docs/serving.md."""

import asyncio
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from . import report, stopwatch
from .harness import APP, ROOT, Server, await_answer, chromium, free_port, new_page, serve
from .load import p95, warm
from .visitor import visitor

VISITORS, BASE = 120, "/learnlab"


@contextmanager
def nginx(servers: Sequence[Server]) -> Iterator[Server]:
    """With the documented configuration, but on the loopback address and in a scratch folder."""
    if (program := shutil.which("nginx")) is None:
        raise SystemExit("No nginx on PATH.")
    port, text = free_port(), (ROOT / "docs" / "nginx.conf").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # its workers may run as another user
        text = text.replace("listen 80;", f"listen 127.0.0.1:{port};")
        text = text.replace("/var/log/nginx", folder).replace("/var/lib/nginx", folder)
        for documented, server in enumerate(servers, start=8501):
            text = text.replace(f"127.0.0.1:{documented};", f"127.0.0.1:{server.port};")
        # The first line holds Debian's defaults.
        whole = "worker_processes auto; events { worker_connections 768; }"
        whole += f" daemon off; pid {folder}/pid; http {{ {text} }}"
        (config := Path(folder) / "nginx.conf").write_text(whole, encoding="utf-8")
        with subprocess.Popen([program, "-e", "stderr", "-c", config]) as process:
            try:
                await_answer(process, port)
                yield Server(port, process.pid, BASE)
            finally:
                process.terminate()


def _files(front: Server) -> list[str]:
    """All that a browser fetches to show the lab."""
    with chromium() as browser, new_page(browser) as page:
        stopwatch.visit(page, f"{front.url}/")
        names = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    paths = dict.fromkeys(urlsplit(name).path for name in names if name.startswith(front.url))
    return [f"{BASE}/", *(path for path in paths if "/_kept/" not in path)]


def _fetch(front: Server, paths: list[str]) -> int:
    """The number of failures."""
    with closing(HTTPConnection("127.0.0.1", front.port, timeout=120)) as connection:
        failures = 0
        for path in paths:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            answer = connection.getresponse()
            answer.read()
            failures += answer.status != 200
        return failures


async def _arrive(front: Server, files: list[str], addresses: list[str]) -> list[str]:
    start, loop = time.perf_counter(), asyncio.get_running_loop()
    everyone = asyncio.Barrier(len(addresses))  # all stay connected until the last has the page

    async def student(address: str) -> tuple[float, float, int]:
        failures = await loop.run_in_executor(pool, _fetch, front, files)
        async with visitor(front) as one:
            before = time.perf_counter() - start
            whole = await one.open(address)
            await everyone.wait()
        return before + one.to_picture[0], before + whole, failures + one.errors

    with ThreadPoolExecutor(len(addresses)) as pool:
        *waits, errors = zip(*await asyncio.gather(*map(student, addresses)), strict=True)
    spreads = (f"{report.duration(median(each))}, {report.duration(p95(each))}" for each in waits)
    return [*spreads, str(sum(errors))]


def run() -> None:
    columns = "First picture: median, p95", "Whole page: median, p95", "Errors"
    report.heading(f"{VISITORS} visitors at once, on four processes behind nginx", "Case", *columns)
    with ExitStack() as stack:
        servers = [stack.enter_context(serve(APP, base=BASE)) for _ in range(4)]
        front = stack.enter_context(nginx(servers))
        for server in servers:
            warm(server)
        files, seeds = _files(front), [f"/?seed={seed}" for seed in range(1, 1 + VISITORS)]
        for case, fetched, addresses in (
            (f"A first visit: {len(files)} files, then the opening scene", files, ["/"] * VISITORS),
            ("Each asks for a new seed", [], seeds),
        ):
            report.row(case, *asyncio.run(_arrive(front, fetched, addresses)))
        print(f"\nPeak memory of the four: {sum(each.megabytes() for each in servers):,.0f} MB.")
