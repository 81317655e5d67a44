"""Users who are quicker than the server or the network."""

import pytest

from benchmarks.stopwatch import unfold, visit
from tests.browser.boards import pixels, query, sentence

SLOW_ANSWERS = """{
  const listen = WebSocket.prototype.addEventListener;
  WebSocket.prototype.addEventListener = function (type, listener) {
    const late = (event) => setTimeout(() => listener(event), window.delay ?? 0);
    listen.call(this, type, type === "message" ? late : listener);
  };
}"""


def test_fast_changes_end_on_the_last_value(page, url):
    visit(page, url + "/?seed=500")
    unfold(page, "More")
    for _ in range(3):
        page.get_by_text("K on a log scale").click()
        page.get_by_role("button", name="New split").click()
        page.get_by_role("button", name="One step up").click()
    assert query(page) == {"seed": "503", "logk": "1", "k": "4"}
    shown = sentence(page), pixels(page, "map")
    visit(page, page.url)
    assert (sentence(page), pixels(page, "map")) == shown


@pytest.mark.parametrize(
    ("address", "first", "second", "expected"),
    [
        ("/?", "New split", "One step up", {"seed": "1", "k": "2"}),
        ("/?", "New split", "New split", {"seed": "2"}),
        (
            "/?scene=scale&stage=2",
            "Next",
            "New split",
            {"loss": "costs", "standardise": None, "seed": "1"},
        ),
        ("/regression?scene=tour", "Previous", "One step up", {"scene": "luck", "k": None}),
    ],
)
def test_a_click_before_the_last_answer_undoes_nothing(page, url, address, first, second, expected):
    """The second request still carries the controls' old values."""
    page.add_init_script(SLOW_ANSWERS)
    visit(page, url + address)
    page.evaluate("window.delay = 1500")
    for name in (first, second):
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_timeout(600)
    page.wait_for_timeout(1500)
    assert {key: query(page).get(key) for key in expected} == expected
    shown = sentence(page), pixels(page, "risk", ".over")
    visit(page, page.url)
    assert (sentence(page), pixels(page, "risk", ".over")) == shown


def test_returning_to_a_picture_before_the_answers_arrive(page, url):
    """The server only refers to a sheet that the browser had when it asked."""
    page.add_init_script(SLOW_ANSWERS)
    visit(page, url)
    unfold(page, "More")
    first = pixels(page, "risk", ".over")
    page.evaluate("window.delay = 5000")
    for name in ("Training", "Cost matrix", "Validation", "0-1"):
        page.get_by_role("radio", name=name).click()
        page.wait_for_timeout(700)
    page.wait_for_timeout(5000)
    page.evaluate("window.delay = 0")
    assert query(page) == {}
    assert pixels(page, "risk", ".over") == first
