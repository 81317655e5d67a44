"""Presenting: the clicker, what each stage shows, lectures, and the board's own switches."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from benchmarks.stopwatch import visit
from learnlab.ui import course
from tests.browser import scene_limits
from tests.browser.boards import EVERY_VIEW, panel, pixels, query, ranges, reading

LAB = course.pages()["lab"]
GROUPS = list(dict.fromkeys(page.group for page in course.lessons()))
WHOLE = course.current().lectures[""]
PLAN = course.current().lectures["overview"]
NO_ANSWERS = """{
  const listen = WebSocket.prototype.addEventListener;
  WebSocket.prototype.addEventListener = function (type, listener) {
    const unlessDeaf = (event) => window.isDeaf || listener(event);
    listen.call(this, type, type === "message" ? unlessDeaf : listener);
  };
}"""


def shown_panels(page):
    names = "panels => panels.map((panel) => panel.dataset.panel)"
    return set(page.locator(".board .panel:visible").evaluate_all(names))


def expect_stage(page, scene, number):
    expect(page.locator(".scene")).to_contain_text(scene.name)
    expect(page.locator(".caption .count")).to_have_text(f"{number + 1}/{len(scene.stages)}")


@pytest.mark.parametrize("group", GROUPS if EVERY_VIEW else GROUPS[:1])
def test_every_stage_of_every_scene_reads_from_the_back_of_a_hall(page, url, group):
    page.set_viewport_size(scene_limits.PROJECTOR)
    page.emulate_media(reduced_motion="reduce")
    stops = [stop for stop in WHOLE.stops if stop.page.group == group]
    visit(page, url + stops[0].page.address({"scene": stops[0].scene.id, "present": "1"}))
    faults = {}
    for stop in stops:
        for number, stage in enumerate(stop.scene.stages):
            expect_stage(page, stop.scene, number)
            if not number:
                expect(page.locator(f".board[data-scene={json.dumps(stop.name)}]")).to_be_visible()
                settle(page)
            assert shown_panels(page) == set(stage.panels)
            assert page.locator(".sentence > [role=status]").is_visible() == stage.verdict
            faults |= {(stop.name, fault): number for fault in scene_limits.faults(page)}
            page.keyboard.press("PageDown")
    assert not faults


def test_the_clicker_builds_a_scene_up_and_down_without_the_server(page, url):
    scene = LAB.scenes[0]
    page.add_init_script(NO_ANSWERS)
    page.emulate_media(reduced_motion="reduce")
    visit(page, f"{url}/?scene={scene.id}&present=1")
    page.evaluate("window.isDeaf = true")

    def look(number):
        expect_stage(page, scene, number)
        canvases = "all => all.map((each) => each.toDataURL()).join()"
        return reading(page), page.locator(".panel:visible canvas:visible").evaluate_all(canvases)

    looks = [look(0)]
    for number in range(1, len(scene.stages)):
        page.keyboard.press("PageDown")
        looks.append(look(number))
    assert len(set(looks)) >= len(looks) - 1  # a step may only reveal the verdict
    for number in reversed(range(len(scene.stages) - 1)):
        page.keyboard.press("PageUp")
        assert look(number) == looks[number]


def test_a_click_between_the_first_picture_and_the_buttons_counts_once(page, url):
    visit(page, f"{url}/?lecture=overview&present=1")
    row = page.locator(".st-key-presenting").element_handle()
    place = row.evaluate_handle("row => row.parentElement")
    row.evaluate("row => row.remove()")
    page.keyboard.press("PageDown")
    place.evaluate("(place, row) => place.append(row)", row)
    expect_stage(page, PLAN.stops[0].scene, 0)
    assert "stage" not in query(page)


def test_the_address_holds_the_stage_and_its_slider(page, url):
    lesson, scene, number = next(
        (lesson, scene, number)
        for lesson in course.lessons()
        for scene in lesson.scenes
        for number, stage in enumerate(scene.stages)
        if "k" in stage.moved
    )
    visit(page, url + lesson.address({"scene": scene.id}))
    for _ in range(number):
        page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".board output")).to_have_text(scene.stages[number].moved["k"])
    assert query(page) == {"scene": scene.id, "stage": str(number)}
    caption = page.locator(".captions .now").inner_text()
    visit(page, page.url)
    expect(page.locator(".captions .now")).to_have_text(caption)
    assert reading(page) == scene.stages[number].moved["k"]


def test_the_clicker_follows_a_lecture_and_the_overview_jumps_within_it(page, url):
    whole = WHOLE.stops
    stop, after = next(
        (stop, after)
        for stop, after in zip(PLAN.stops, PLAN.stops[1:], strict=False)
        if stop.page != after.page and whole.index(after) != whole.index(stop) + 1
    )
    page.set_viewport_size({"width": 1920, "height": 1080})
    visit(page, f"{url}/?lecture=overview&present=1")
    page.keyboard.press("PageDown")
    expect_stage(page, PLAN.stops[0].scene, 0)
    settle(page)
    box = page.locator(".board").bounding_box()
    assert 0.97 * 1080 < box["y"] + box["height"] <= 1080
    page.keyboard.press("o")
    page.get_by_role("button", name=stop.scene.name.partition(":")[0][:12]).first.click()
    expect_stage(page, stop.scene, 0)
    settle(page)
    for _ in stop.scene.stages:
        page.keyboard.press("PageDown")
    expect_stage(page, after.scene, 0)
    assert query(page) == {"present": "1", "lecture": "overview", "scene": after.scene.id}
    page.keyboard.press("PageUp")
    expect_stage(page, stop.scene, len(stop.scene.steps))
    page.get_by_role("button", name="Exit").click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_play_pin_and_zoom_do_not_carry_into_the_next_scene(page, url):
    first, second = next(
        (first, second)
        for first, second in zip(LAB.scenes, LAB.scenes[1:], strict=False)
        if "map" in first.stages[-1].panels and "map" in second.panels
    )
    visit(page, f"{url}/?scene={second.id}&present=1")
    clean = reading(page), ranges(page, "map")
    visit(page, f"{url}/?scene={first.id}&stage={len(first.steps)}&present=1")
    panel(page, "map").hover()
    for name in ("Zoom in", "Pin", "Play"):
        page.get_by_role("button", name=name).first.click()
    page.keyboard.press("PageDown")
    expect_stage(page, second, 0)
    settle(page)
    assert (reading(page), ranges(page, "map")) == clean
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.get_by_role("button", name="Unpin")).to_be_hidden()


def test_arrow_keys_a_legend_entry_and_enlarging_a_panel(page, url):
    visit(page, url + "/?k=9")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**/?k=10")
    whole = pixels(page, "risk", ".over >> nth=0")
    entry = panel(page, "risk").get_by_role("button", name="training", exact=True)
    for is_on in (False, True):
        entry.press("Enter")
        expect(entry).to_have_attribute("aria-pressed", str(is_on).lower())
        assert (pixels(page, "risk", ".over >> nth=0") == whole) == is_on
    for name in ("risk", "matrix"):
        panel(page, name).hover()
        panel(page, name).get_by_role("button", name="Enlarge").click()
        expect(panel(page, "map")).to_be_hidden()
        box = panel(page, name).bounding_box()
        assert box["width"] * box["height"] > 0.75 * 1366 * 768
        page.keyboard.press("Escape")
        expect(panel(page, "map")).to_be_visible()
