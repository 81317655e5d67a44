import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from benchmarks.stopwatch import visit
from learnlab.ui import course
from tests.browser.boards import drag, panel, query, ranges, reading, sentence, spot
from tests.browser.scene_limits import PROJECTOR
from tests.views import mark


def test_dragging_an_outlier_and_changing_tabs(page, url):
    visit(page, url + "/losses?sample=symmetric")
    largest = float(
        mark(course.show("/losses?sample=symmetric").sheet.panels["sample"], "sample").x.max()
    )
    drag(page, spot(page, "sample", largest, 0), spot(page, "sample", 19, 0))
    legend = panel(page, "risk").locator(".legend")
    expect(legend).to_contain_text("mean 6.")
    expect(legend).to_contain_text("median 6best")
    page.get_by_role("tab", name="Quantile regression").click()
    expect(panel(page, "scores")).to_be_visible()
    assert reading(page) == "0.50"
    assert query(page)["tab"] == "lines"
    page.go_back()
    expect(panel(page, "sample")).to_be_visible()


def test_dragging_along_the_risk_curve_moves_the_prediction_and_does_not_zoom(page, url):
    visit(page, url + "/losses?scene=mean&stage=2")
    before = ranges(page, "risk")
    drag(page, spot(page, "risk", 9, 60), spot(page, "risk", 3, 20))
    assert float(reading(page)) == pytest.approx(3, abs=0.15)
    assert ranges(page, "risk") == before


@pytest.mark.parametrize("scene", ["four", "line"])
def test_a_presented_chart_holds_still_while_a_point_is_dragged(page, url, scene):
    page.set_viewport_size(PROJECTOR)
    address = f"/vc?scene={scene}&stage=3&present=1"
    points = mark(course.show(address).sheet.panels["points"], "+1")
    visit(page, url + address)
    stage = panel(page, "points").locator(".stage")
    before, canvas = stage.bounding_box(), stage.locator(".over").last.element_handle()
    picture = canvas.evaluate("canvas => canvas.toDataURL()")
    page.mouse.move(*spot(page, "points", float(points.x[0]), float(points.y[0])))
    page.mouse.down()
    page.mouse.move(*spot(page, "points", 0.7, -0.7), steps=4)
    page.wait_for_function("([canvas, old]) => canvas.toDataURL() !== old", arg=[canvas, picture])
    settle(page)
    assert stage.bounding_box() == before
    page.mouse.up()
    assert "at" in query(page)


def test_dragging_a_point_across_stops_the_perceptron_settling(page, url):
    plane = course.show("/perceptron").sheet.panels["plane"]
    negative, positive = mark(plane, "A (−1)"), mark(plane, "B (+1)")
    visit(page, url + "/perceptron")
    start = spot(page, "plane", float(negative.x[0]), float(negative.y[0]))
    drag(page, start, spot(page, "plane", float(positive.x.mean()), float(positive.y.mean())))
    assert "never finish" in sentence(page)
    page.get_by_role("button", name="Put the points back").click()
    settle(page)
    assert "Still learning" in sentence(page)


def test_flipping_moving_and_adding_points_to_shatter(page, url):
    visit(page, url + "/vc?at=-0.5,-0.5,0.5,0.5,0.5,-0.5&labeling=1")
    page.mouse.click(*spot(page, "points", 0.5, 0.5))
    assert query(page)["labeling"] == "3"
    page.mouse.click(*spot(page, "points", -0.5, 0.5))
    expect(panel(page, "gallery")).to_contain_text("All 16")
    assert sentence(page).startswith("This labeling is impossible")
    drag(page, spot(page, "points", -0.5, 0.5), spot(page, "points", 0.8, -0.2))
    assert sentence(page).startswith("This labeling is possible")
    panel(page, "gallery").locator(".stage").press("Enter")
    assert query(page)["labeling"] != "3"
