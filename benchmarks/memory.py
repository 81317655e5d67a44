"""What ten large uploads cost the server, while their visitors stay and after they leave."""

import time
from contextlib import ExitStack

import numpy as np

from . import own_data, report
from .harness import chromium, new_page, serve
from .load import warm

VISITORS = 10


def run() -> None:
    rng = np.random.default_rng(2027)
    report.heading(f"{VISITORS} visitors each upload 18 MB and open the lab", "When", "Memory")
    with serve() as server:
        warm(server)
        report.row("Before", f"{server.megabytes(peak=False):.0f} MB")
        with chromium() as browser, ExitStack() as pages:
            for _ in range(VISITORS):
                page = pages.enter_context(new_page(browser))
                page.set_default_timeout(120_000)
                own_data.open_upload(page, server.url, own_data.table(50_000, 50, rng))
            report.row("All connected", f"{server.megabytes(peak=False):.0f} MB")
        report.row("At the peak", f"{server.megabytes():.0f} MB")
        for minutes, label in ((1, "One minute"), (3, "Four minutes")):
            time.sleep(60 * minutes)
            report.row(f"{label} after they leave", f"{server.megabytes(peak=False):.0f} MB")
