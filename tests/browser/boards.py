"""Reading and driving the board as a user does."""

import os
from urllib.parse import parse_qsl, urlsplit

from benchmarks.harness import LAPTOP, launch_options, settle
from benchmarks.stopwatch import BOARD
from learnlab.ui.course.scenes import NO_SCENE

# Going through every scene and tab takes some ten minutes, so by default the tests take a sample.
EVERY_VIEW = bool(os.environ.get("EVERY_VIEW"))


def started(browser, profile):
    """A browser of its own, which keeps its data in `profile`."""
    options = launch_options() | {"viewport": LAPTOP}
    return browser.browser_type.launch_persistent_context(profile, **options)


def query(page):
    """Empty at the defaults."""
    settle(page)
    found = dict(parse_qsl(urlsplit(page.url).query))
    return {} if found == {"scene": NO_SCENE} else found


def panel(page, name):
    return page.locator(f"[data-panel={name}]")


def reading(page):
    return page.locator(".board output").inner_text()


def sentence(page):
    return page.locator(".sentence [role=status]").inner_text().replace("\u00a0", " ")


def pixels(page, name, layer=".under canvas"):
    return panel(page, name).locator(layer).last.evaluate("canvas => canvas.toDataURL()")


def ranges(page, name):
    script = "plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]"
    return panel(page, name).locator(".plot").evaluate(script)


def spot(page, name, x, y):
    """Where the point (x, y) of a chart is on the screen, going by Plotly's own axes."""
    (left, right), (bottom, top) = ranges(page, name)
    box = panel(page, name).locator(".nsewdrag").bounding_box()
    across, down = (x - left) / (right - left), (top - y) / (top - bottom)
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()
    settle(page)


def go_to(page, group, title):
    page.locator(".st-key-menus").get_by_role("button", name=group).click()
    page.get_by_test_id("stPopoverBody").get_by_role("link", name=title).click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title)
    settle(page)


def upload(page, name, content):
    choose_file(page, {"name": name, "mimeType": "text/csv", "buffer": content})


def choose_file(page, file):
    picker = page.locator("input[type=file]").element_handle()
    picker.set_input_files(file)
    page.wait_for_function("picker => !picker.isConnected", arg=picker)  # a fresh one replaces it
    settle(page)


def open_in_lab(page):
    page.get_by_role("button", name="Open in the lab").click()
    page.wait_for_function(BOARD)
    settle(page)
