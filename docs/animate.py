"""`python -m docs.animate` makes the README's animation: K is dragged in the running app."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from benchmarks import harness, stopwatch

OUTPUT = Path(__file__).with_name("lab.gif")
LINK = "/?x=alcohol&y=proanthocyanins&logk=1"
# Overfitting, the best K, and underfitting. The animation rests on each.
RESTS = (1, 16, 85)
_BETWEEN = (2, 3, 4, 5, 7, 9, 11, 13, 20, 25, 31, 38, 46, 55, 65, 75)
_REST_MS, _STEP_MS = 1800, 140


def _frame(page: Page, k: int) -> Image.Image:
    page.get_by_role("slider", name="K", exact=True).fill(str(k))
    expect(page.locator(".board output")).to_have_text(str(k))
    page.get_by_role("slider", name="K", exact=True).blur()
    harness.settle(page)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    values = sorted(RESTS + _BETWEEN)
    with (
        harness.serve() as server,
        harness.chromium() as browser,
        harness.new_page(browser) as page,
    ):
        stopwatch.visit(page, server.url + LINK)
        first, *rest = [_frame(page, k) for k in values]
    durations = [_REST_MS if k in RESTS else _STEP_MS for k in values]
    first.save(OUTPUT, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
