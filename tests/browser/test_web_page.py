"""Saved pages in a browser: from disk, in a sandboxed frame, and from the app's button."""

import pytest
from playwright.sync_api import expect

from benchmarks.stopwatch import unfold, visit
from learnlab.ui import course
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.hosts.web_page import export
from tests.browser.boards import panel, pixels, ranges, reading
from tests.ui.hosts.test_web_page import NASTY, awkward_upload, model_of

OVERFLOWS = """() => [...document.querySelectorAll("html, .board h2, .card, .legend, .slider")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2)
  .map((e) => e.className)"""


@pytest.fixture
def offline(browser):
    faults = []
    with browser.new_page(viewport={"width": 820, "height": 520}, offline=True) as page:
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield page
    assert not faults


def open_saved(page, folder, link, **options):
    export.save(link, file := folder / "view.html", **options)
    page.goto(file.as_uri())
    page.wait_for_selector(".board[data-sheet]")


def test_two_boards_share_a_page_and_each_works_alone(offline, tmp_path):
    open_saved(offline, tmp_path, "/?k=9")
    offline.evaluate(
        """async (bytes) => (await import("board/static/board.js")).render(
          { model: new Uint8Array(bytes), el: document.querySelector("main") })""",
        list(pack_sheet(course.show("/regression").sheet, {"k": 2})),
    )
    outputs = offline.locator(".board output")
    expect(outputs).to_have_text(["9", "3"])
    ids = offline.eval_on_selector_all(".board [id]", "all => all.map((each) => each.id)")
    assert len(ids) == len(set(ids))
    before, (first, second) = pixels(offline, "map"), offline.get_by_role("slider", name="K").all()
    second.fill("20")
    expect(outputs).to_have_text(["9", "20"])
    assert pixels(offline, "map") == before
    first.fill("40")
    expect(outputs).to_have_text(["40", "20"])
    assert pixels(offline, "map") != before


def test_a_sandboxed_frame_shows_all_of_it_and_plays(offline, tmp_path):
    export.save("/?k=9", tmp_path / "view.html")
    (slide := tmp_path / "slide.html").write_text(
        '<iframe src="view.html" sandbox="allow-scripts" width="800" height="500"></iframe>'
    )
    offline.goto(slide.as_uri())
    frame = offline.query_selector("iframe").content_frame()
    frame.wait_for_selector(".board[data-sheet]")
    assert not frame.evaluate(OVERFLOWS)
    assert not frame.locator("button:text-matches('Copy|PNG'), [role=application]").count()
    frame.get_by_role("button", name="Pin").click()
    expect(panel(frame, "map")).to_contain_text("pinned at K = 9")
    before = ranges(frame, "map")
    panel(frame, "map").get_by_role("button", name="Zoom in").click()
    expect(panel(frame, "map").get_by_role("button", name="Reset")).to_be_visible()
    assert ranges(frame, "map") != before
    frame.get_by_role("button", name="Play").click()
    expect(frame.locator("output")).not_to_have_text("9")


def test_one_chart_of_an_upload_fits_a_phone_and_keeps_names_as_text(offline, tmp_path):
    file, link = awkward_upload(tmp_path)
    offline.set_viewport_size({"width": 390, "height": 664})
    open_saved(offline, tmp_path, link, table=file, chart="map")
    assert not offline.evaluate(OVERFLOWS)
    assert not offline.locator("img, b").count()
    with offline.expect_download():
        offline.get_by_role("button", name="PNG").click()
    offline.get_by_role("button", name="Settings and licences").click()
    expect(offline.get_by_role("listitem").filter(has_text=f"Up: y{NASTY}")).to_be_visible()


def test_the_app_saves_the_view_that_it_shows(page, url):
    visit(page, f"{url}/?k=7")
    assert reading(page) == "7"
    unfold(page, "Save as a web page")
    with page.expect_download() as saved:
        page.get_by_role("button", name="One chart: Examples and decision regions").click()
    model = model_of(saved.value.path().read_text(encoding="utf-8"))
    assert (list(model["sheet"]["panels"]), model["steps"]) == (["map"], {"k": 6})
