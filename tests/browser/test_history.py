"""Back and Forward stop at the views that the user saw, and at no others."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from benchmarks.stopwatch import visit
from tests.browser.boards import go_to, panel, query, reading

# As on a busy machine, the page gets no time to draw between the parts of an answer.
ANSWERS_IN_ONE_PIECE = """{
  const listen = WebSocket.prototype.addEventListener;
  WebSocket.prototype.addEventListener = function (type, listener) {
    let held = [], timer;
    const hold = (event) => {
      held.push(event);
      clearTimeout(timer);
      timer = setTimeout(() => held.splice(0).forEach(listener), 200);
    };
    listen.call(this, type, type === "message" ? hold : listener);
  };
}"""


def paths(page):
    settle(page)
    return [urlsplit(stop).path for stop in page.evaluate("navigation.entries().map(e => e.url)")]


@pytest.mark.parametrize("busy", [False, True])
def test_a_page_change_is_one_step_back_whatever_the_address_holds(page, url, busy):
    if busy:
        page.add_init_script(ANSWERS_IN_ONE_PIECE)
    visit(page, url + "/?x=OD280/OD315&y=malic%20acid&probe=2,3")
    go_to(page, "Labs", "Regression lab")
    go_to(page, "Labs", "Classification lab")
    for move, shown in ((page.go_back, "fit"), (page.go_back, "map"), (page.go_forward, "fit")):
        move()
        expect(panel(page, shown)).to_be_visible()
    assert paths(page) == ["/", "/regression", "/"]
    assert query(page) == {"x": "OD280/OD315", "y": "malic acid"}


@pytest.mark.parametrize(
    ("start", "button", "end"),
    [("/?scene=luck&stage=2", "Next", "/regression"), ("/data?tab=draw", "Draw classes", "/")],
)
def test_a_button_that_leads_to_another_page_is_one_step_back(page, url, start, button, end):
    page.goto(url + start)
    page.get_by_role("button", name=button, exact=True).click()
    page.wait_for_url(lambda address: urlsplit(address).path == end)
    assert paths(page) == [urlsplit(start).path, end]
    page.go_back()
    expect(page.get_by_role("button", name=button, exact=True)).to_be_visible()
    settle(page)
    assert page.url == url + start


def test_each_change_by_mouse_or_keyboard_is_a_step_of_its_own(page, url):
    visit(page, url)
    page.get_by_role("button", name="New split").click()
    page.wait_for_url("**/?seed=1")
    page.locator(".board input[type=range]").press("ArrowRight")
    page.wait_for_url("**/?seed=1&k=2")
    page.go_back()
    expect(page.locator(".board output")).to_have_text("1")
    assert query(page) == {"seed": "1"}
    page.go_back()
    assert (query(page), reading(page)) == ({}, "1")


def test_quick_steps_back_leave_the_history_as_it_was(page, url):
    page.add_init_script(ANSWERS_IN_ONE_PIECE)
    visit(page, url)
    for seed in range(1, 6):
        page.get_by_role("button", name="New split").click()
        page.wait_for_url(f"**/?seed={seed}")
    before = page.evaluate("navigation.entries().map(e => e.url)")
    for _ in range(4):
        page.evaluate("history.back()")
        page.wait_for_timeout(120)
    assert query(page) == {"seed": "1"}
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("1")
    assert page.evaluate("navigation.entries().map(e => e.url)") == before
