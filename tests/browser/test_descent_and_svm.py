from playwright.sync_api import expect

from benchmarks.stopwatch import visit
from learnlab.ui import course
from tests.browser.boards import drag, panel, spot
from tests.views import mark


def test_dragging_the_start_of_descent_and_then_a_support_vector(page, url):
    said = page.locator(".sentence [role=status]")
    visit(page, url + "/descent?step=0")
    expect(said).to_contain_text("5.66")
    drag(page, spot(page, "contours", 0, 0), spot(page, "contours", 2.25, 0))
    expect(panel(page, "update")).to_contain_text("2.2")
    expect(said).not_to_contain_text("5.66")

    shown = course.show("/svm?C=100")
    rings = mark(shown.sheet.panels["plane"], "support vector")
    x, y = (float(along[rings.show[shown.step]][0]) for along in (rings.x, rings.y))
    visit(page, url + "/svm?C=100")
    drag(page, spot(page, "plane", x, y), spot(page, "plane", x / 3, y / 3))
    expect(said).to_contain_text("The boundary moved.")
