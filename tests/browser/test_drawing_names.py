"""Axes of text and dates, long names, saved pictures and copying, on the real board."""

from datetime import date, datetime, timedelta
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.harness import settle
from benchmarks.stopwatch import unfold, visit
from learnlab.core.data import Dataset
from learnlab.core.evaluation import experiment as lab
from learnlab.core.losses import ZeroOne
from learnlab.ui.figures.labs import classification
from learnlab.ui.hosts.app.board import Prepared
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider
from tests.browser.boards import drag, panel, pixels, ranges

DEPARTMENTS = [f"<b>Department</b> of Applied Science, {i} North Building" for i in range(50)]
COMPLAINTS = [f"Customer complaint about the delivery of parcel kind {i:02}" for i in range(20)]
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 768}
_SHOW = """async (bytes) => {
  const folder = document.getElementById("plotly").src;
  const [{ Board }, { unpack }] = await Promise.all(
    ["board.js", "unpack.js"].map((name) => import(new URL(`board/static/${name}`, folder))));
  const old = document.querySelector(".board"), top = old.getBoundingClientRect().top;
  window.gestures = [];
  const board = new Board(old.parentElement, {
    onGesture: (gesture) => window.gestures.push(gesture),
    room: () => Math.floor(innerHeight - top - 6),
  });
  old.remove();
  board.show(unpack(new Uint8Array(bytes)), { steps: {} });
}"""


def show(page, sheet):
    """Puts a board with this sheet in place of the page's own."""
    page.evaluate(_SHOW, list(Prepared.of(sheet).payload[16:]))
    settle(page)


def one_chart(x, y, *marks, slider=None):
    chart = Chart("Chart", x, y, marks, pointer="Click.")
    return Sheet({"chart": chart}, ["chart"], slider, [("Lead.", "Reasons.")])


def text_axis(levels):
    return Axis("department", (-0.5, len(levels) - 0.5), levels=levels)


def legible_ticks(page, axis):
    """The names on an axis, none of which leaves the chart or meets another, or a title."""
    stage = panel(page, "chart").locator(".stage")
    found = stage.locator(f".{axis}tick text")
    script = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    boxes = found.or_(stage.locator(f".{axis}title")).evaluate_all(script)
    (whole,) = stage.evaluate_all(script)
    for box in boxes:
        assert whole["left"] - 1 <= box["left"] and box["right"] <= whole["right"] + 1
        assert whole["top"] - 1 <= box["top"] and box["bottom"] <= whole["bottom"] + 1
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 1
    names = found.all_text_contents()
    assert len(set(names)) == len(names) > 1
    return names


def saved_svg(page, name):
    with page.expect_download() as download:
        panel(page, name).get_by_role("button", name="SVG").click()
    return download.value.path().read_text(encoding="utf-8")


def test_the_names_on_a_text_axis_are_legible(page, url):
    visit(page, url)
    for viewport in (LAPTOP, PHONE):
        page.set_viewport_size(viewport)
        for levels in (["no", "yes"], DEPARTMENTS[:6], DEPARTMENTS):
            show(page, one_chart(text_axis(levels), text_axis(levels), Mark("points", [1], [0])))
            for axis in "xy":
                names = legible_ticks(page, axis)
                assert len(names) == len(levels) or len(names) > 9
                assert names[0].startswith(levels[0][:3])
    for _ in range(3):
        panel(page, "chart").get_by_role("button", name="Zoom in").click()
        settle(page)
    for axis in "xy":
        names = legible_ticks(page, axis)
        assert len(names) == 6
        assert all(str(level) in name for level, name in enumerate(names, 22))


def test_a_date_axis_zooms_reports_and_saves_in_any_time_zone(browser, url):
    def days(text):
        return (datetime.fromisoformat(text) - datetime(1970, 1, 1)) / timedelta(days=1)

    day = (date(2024, 2, 29) - date(1970, 1, 1)).days
    with harness.new_page(browser, timezone_id="Pacific/Auckland") as page:
        visit(page, url)
        dates = Axis("joined", (day - 100, day + 100), dates=True)
        point = Mark("points", [day], [0.8], name="member")
        show(page, one_chart(dates, text_axis(["east", "north", "west"]), point))
        assert list(map(days, ranges(page, "chart")[0])) == [day - 100, day + 100]
        assert "Mar 2024" in legible_ticks(page, "x")
        box = panel(page, "chart").locator(".nsewdrag").bounding_box()

        def at(across, up):
            return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

        page.mouse.move(*at(0.5, 1.3 / 3))
        expect(panel(page, "chart").locator(".tip")).to_have_text("member (2024-02-29, north)")
        panel(page, "chart").get_by_role("button", name="Drag a box").click()
        settle(page)
        drag(page, at(0.48, 0.1), at(0.54, 0.9))
        assert list(map(days, ranges(page, "chart")[0])) == pytest.approx(
            [day - 4, day + 8], abs=0.3
        )
        assert "Mar 2" in " ".join(legible_ticks(page, "x"))
        page.mouse.click(*at(0.5, 0.5))
        assert page.evaluate("gestures[0].path[0][0]") == pytest.approx(day + 2, abs=0.3)
        picture = saved_svg(page, "chart")
        assert "Mar 2" in picture and "north" in picture


def twenty_classes():
    values, codes = np.random.default_rng(0).normal(size=(200, 2)), np.arange(200) % 20
    data = Dataset("t.csv", ("a", "b"), values, label="c", classes=tuple(COMPLAINTS), codes=codes)
    experiment = lab.Experiment(data, ("a", "b"), ZeroOne())
    return classification.lab(experiment, lab.evaluate(experiment), None, None, False, "validation")


def test_twenty_long_class_names_leave_the_map_its_room_and_stay_distinct(page, url):
    visit(page, url)
    usual = panel(page, "map").locator(".stage").bounding_box()["height"]
    show(page, twenty_classes())
    assert panel(page, "map").locator(".stage").bounding_box()["height"] > 0.75 * usual
    legend = panel(page, "map").locator(".legend [title^=Customer]")
    headings = panel(page, "matrix").locator("[scope=row]")
    for labels in (legend, headings):
        assert [name[-2:] for name in labels.all_inner_texts()] == [
            name[-2:] for name in COMPLAINTS
        ]
        assert labels.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_pin_keeps_moving_points_but_no_reference_line(page, url):
    visit(page, url)
    axis, slider = Axis("x", (0, 1)), Slider("k", "K", [1, 2], 1)
    diagonal = Mark("line", [0, 1], [0, 1], name="perfect", pin=False)
    cloud = Mark("points", [0.2, 0.8], [[0.7, 0.3], [0.5, 0.5]])
    show(page, one_chart(axis, axis, diagonal, slider=slider))
    expect(page.get_by_role("button", name="Pin")).to_be_hidden()  # it would keep nothing
    show(page, one_chart(axis, axis, diagonal, cloud, slider=slider))
    before = pixels(page, "chart", ".over >> nth=0")
    page.get_by_role("button", name="Pin").click()
    expect(panel(page, "chart")).to_contain_text("pinned at K = 1")
    assert pixels(page, "chart", ".over >> nth=0") != before


def test_pinned_curves_stay_on_a_log_scale_but_not_under_another_loss(page, url):
    visit(page, url + "/?k=9")
    page.get_by_role("button", name="Pin").click()
    unfold(page, "More")
    page.get_by_text("K on a log scale").click()
    expect(panel(page, "risk").locator(".xtitle")).to_have_text("K (log scale)")
    expect(panel(page, "risk")).to_contain_text("pinned at K = 9")
    page.get_by_role("radio", name="Cost matrix").click()
    expect(panel(page, "risk")).not_to_contain_text("pinned")


def test_a_picture_states_its_k_and_code_is_copied_without_the_clipboard_api(page, url):
    page.context.grant_permissions(["clipboard-read"])
    page.add_init_script("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    visit(page, url + "/?k=9")
    assert ">K = 9<" in saved_svg(page, "map")
    unfold(page, "Python for this view")
    code = page.get_by_test_id("stCode")
    code.hover()
    code.get_by_role("button").click()
    copied = page.evaluate("real.readText()")
    assert "import" in copied
    assert copied.strip() == code.locator("code").text_content().strip()
