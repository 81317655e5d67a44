"""Every page and tab in Chromium: its first picture, one control of each kind, and dragging."""

from collections.abc import Callable
from functools import partial
from statistics import median

from playwright.sync_api import Page

from learnlab.ui import course

from . import report, stopwatch
from .harness import chromium, new_page, serve, settle, views
from .report import duration


def _timed(page: Page, act: Callable[[], object]) -> float:
    return stopwatch.to_picture(page, stopwatch.BOARD, act)


def _arrive(page: Page, address: str) -> float:
    """As a user gets there: by its tab, or through the menu. The server has not seen it before."""
    name, _, tab = address[1:].partition("?tab=")
    lesson = course.pages()[name or "lab"]
    group = next(group for group, pages in course.groups().items() if lesson in pages)
    opens_on_it = tab in ("", next(iter(lesson.tabs), ""))
    if opens_on_it or not page.title().startswith(lesson.title):
        menus = page.locator(".st-key-menus")
        target = menus.get_by_role("link", name=group)
        if len(course.groups()[group]) > 1:
            menus.get_by_role("button", name=group).click()
            target = page.get_by_test_id("stPopoverBody").get_by_role("link", name=lesson.title)
        if opens_on_it:
            return _timed(page, partial(stopwatch.press, page, target))
        target.click()
    return _timed(
        page, partial(stopwatch.press, page, page.get_by_role("tab", name=lesson.tabs[tab]))
    )


def _controls(page: Page) -> dict[str, Callable[[], object]]:
    """The first control of each kind that this view has."""
    sidebar = page.get_by_test_id("stSidebar")

    def choose() -> None:
        sidebar.get_by_role("combobox").first.click()
        option = page.locator("[role=option][aria-selected=false]").first
        option.scroll_into_view_if_needed()
        stopwatch.press(page, option)

    def slide() -> None:
        slider = sidebar.locator("[data-testid=stSlider]:visible").first
        share = slider.locator("input").evaluate("i => (i.value - i.min) / (i.max - i.min)")
        name = slider.locator("label").first.inner_text()
        stopwatch.drag_widget(page, name, 0.68 if share < 0.45 else 0.1)

    buttons = {
        "seed": sidebar.locator("[class*=st-key-seed] [data-testid=stButton] button"),
        "switch": sidebar.locator(
            "[role=radio][aria-checked=false]:visible, [data-testid=stCheckbox]:visible label"
        ).first,
    }
    found: dict[str, Callable[[], object]] = {}
    if sidebar.locator("[data-testid=stSlider]:visible").count():
        found["slider"] = slide  # first, since a switch may take it away
    for kind, button in buttons.items():
        if button.count():
            found[kind] = partial(stopwatch.press, page, button)
    return found | ({"menu": choose} if sidebar.get_by_role("combobox").count() else {})


def _move_one_of_ten(page: Page, url: str) -> float:
    others = ",".join(f"{(i - 4) / 6:.2f},{(i * i % 7 - 3) / 4}" for i in range(9))
    stopwatch.visit(page, f"{url}/vc?at=0.85,0,{others}")
    plot, along = page.locator("[data-panel=points] .nsewdrag"), 0.5 + 0.85 / 2.04
    stopwatch.point_along(page, plot, along)
    box, moves = plot.bounding_box(), []
    assert box is not None
    for turn in range(1, 8):
        page.mouse.down()
        page.wait_for_timeout(400)
        x, y = box["x"] + along * box["width"], box["y"] + box["height"] / 2 + 12 * turn
        moves.append(_timed(page, partial(page.mouse.move, x, y)))
    return median(moves)


def _drag_four(page: Page, url: str) -> None:
    report.heading("Dragging with four learners side by side (target: 95%)", "Link", *"ABCD")
    for query in ("", "&disagree=1", "&disagree=1&data=moons&size=2000", "&disagree=1&data=sine"):
        stopwatch.visit(page, f"{url}/compare?count=4{query}")
        rates = (stopwatch.drag_rate(page, slider) for slider in range(4))
        report.row(f"`count=4{query}`", *(f"{drawn / display:.0%}" for drawn, display in rates))


def run() -> None:
    kinds = ("seed", "switch", "slider", "menu")
    with chromium() as browser, serve() as server, new_page(browser) as page:
        stopwatch.visit(page, f"{server.url}/?seed=100")
        page.wait_for_timeout(5000)
        unit = median(_timed(page, _controls(page)["seed"]) for _ in range(9))
        page.goto(f"{server.url}/course")
        settle(page)
        page.wait_for_timeout(2000)  # a reader takes longer
        arrivals = {address: _arrive(page, address) for address in views()}
        columns = (
            "First picture",
            "In new seeds (target: 3)",
            *map(str.capitalize, kinds),
            "Dragging",
        )
        report.heading(f"Every view (a new seed in the lab: {duration(unit)})", "View", *columns)
        for address, arrival in arrivals.items():
            stopwatch.visit(page, server.url + address)
            rate = "–"
            if page.locator(".board [type=range]").first.is_visible():
                pictures, display = stopwatch.drag_rate(page)
                rate = f"{pictures / display:.0%}"
            times = {kind: duration(_timed(page, act)) for kind, act in _controls(page).items()}
            cells = (times.get(kind, "–") for kind in kinds)
            report.row(f"`{address}`", duration(arrival), f"{arrival / unit:.1f}", *cells, rate)

        _drag_four(page, server.url)
        moved = _move_one_of_ten(page, server.url)
        print(f"\nMoving one of ten points on `/vc` redraws the gallery in {duration(moved)}.")
