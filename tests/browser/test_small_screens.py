"""Phones, tablets and small projectors. `layout.js` measures what overlaps or is cut off.

`EVERY_VIEW=1` checks every page and tab, and not only a few of each shape.
"""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.harness import settle
from benchmarks.stopwatch import visit
from tests.browser.boards import EVERY_VIEW, panel, query, reading

FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
PHONE, TABLET, PROJECTOR, LAPTOP = (
    {"width": width, "height": height}
    for width, height in ((390, 844), (820, 1180), (1024, 768), (1280, 720))
)
SIDEBAR_HAS_GONE = "!document.querySelector('[data-testid=stMain]').getBoundingClientRect().left"
VIEWS = ["/?k=9", "/?scene=memorise", "/compare"]


@pytest.fixture
def phone(browser):
    with harness.new_page(browser, viewport=PHONE, has_touch=True, is_mobile=True) as page:
        yield page


def swipe(page, start, by, rest=0.0):
    """A real finger, which the browser may take for scrolling. It first rests for `rest` seconds.
    The events carry their own times, so a busy machine makes no difference."""
    session, began = page.context.new_cdp_session(page), time.time() - rest

    def touch(kind, seconds, *shares):
        points = [{"x": start[0] + s * by[0], "y": start[1] + s * by[1]} for s in shares]
        event = {"type": kind, "touchPoints": points, "timestamp": began + seconds}
        session.send("Input.dispatchTouchEvent", event)

    touch("touchStart", 0, 0)
    for share in (0.25, 0.5, 0.75, 1):
        touch("touchMove", rest + 0.1 * share, share)
    touch("touchEnd", rest + 0.3)
    settle(page)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def scrolled(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollTop")


def is_uncovered(locator):
    return locator.evaluate("""element => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [0.2, 0.8].every((share) =>
        element.contains(document.elementFromPoint(x + share * width, y + share * height)));
    }""")


@pytest.mark.parametrize("address", [*harness.views(), "/course", "/data"] if EVERY_VIEW else VIEWS)
def test_nothing_overlaps_or_is_cut_off(phone, url, address):
    phone.set_viewport_size(LAPTOP)
    phone.goto(url + address)
    phone.wait_for_selector(".board[data-sheet], .st-key-form")
    faults = {}

    def measure(name, viewport):
        phone.set_viewport_size(viewport)
        settle(phone)
        faults[name] = phone.evaluate(FAULTS, 12)

    measure("laptop", LAPTOP)
    measure("projector", PROJECTOR)
    if (closer := phone.get_by_test_id("stSidebarCollapseButton")).count():
        measure("tablet with controls", TABLET)
        closer.tap()
        phone.wait_for_function(SIDEBAR_HAS_GONE)
    measure("tablet", TABLET)
    measure("phone", PHONE)
    assert {name: found for name, found in faults.items() if found} == {}


def test_no_type_is_under_16_px_when_presenting(page, url):
    page.set_viewport_size(PROJECTOR)
    visit(page, url + "/?k=9&log=1&present=1")
    assert page.evaluate(FAULTS, 16) == []


def test_a_swipe_scrolls_and_other_touches_reach_the_map(phone, url):
    visit(phone, url + "/?k=9")
    stage = panel(phone, "map").locator(".stage")
    swipe(phone, middle(stage), (60, 0))
    sideways = query(phone)["probe"]
    swipe(phone, middle(stage), (0, -60), rest=0.5)
    held = query(phone)["probe"]
    x, y = middle(stage)
    phone.touchscreen.tap(x - 60, y + 40)
    assert len({sideways, held, query(phone)["probe"]}) == 3
    assert scrolled(phone) == 0

    before = query(phone)
    swipe(phone, middle(stage), (0, -200))
    assert scrolled(phone) > 100
    assert query(phone) == before


def test_the_slider_the_verdict_and_the_controls_stay_within_reach(phone, url):
    visit(phone, url + "/?k=9&loss=costs")
    phone.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 350)")
    settle(phone)
    opener = phone.get_by_test_id("stExpandSidebarButton")
    slider, play = phone.locator(".board [type=range]"), phone.get_by_role("button", name="Play")
    assert all(map(is_uncovered, (opener, slider, play, phone.locator(".sentence"))))
    swipe(phone, middle(slider), (60, 0))
    assert int(reading(phone)) > 50

    opener.tap()
    expect(phone.get_by_test_id("stSidebar")).to_have_css("transform", "none")
    boxes = [cell.bounding_box() for cell in phone.locator(".st-key-costs input").all()]
    assert [len({round(box[side]) for box in boxes}) for side in "xy"] == [3, 3]
    phone.get_by_test_id("stSidebarCollapseButton").tap()
    expect(opener).to_be_visible()


def test_a_finger_draws_in_any_direction(phone, url):
    visit(phone, url + "/?data=drawn")
    swipe(phone, middle(panel(phone, "map").locator(".stage")), (0, -80))
    assert "points" in query(phone)
    assert scrolled(phone) == 0
