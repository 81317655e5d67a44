import io
import os
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import ROOT, new_page, settle
from benchmarks.stopwatch import unfold, visit
from learnlab.ui import course
from tests.browser.boards import EVERY_VIEW, go_to, panel, pixels, query, reading, sentence

AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
OURS = ".board, .scene, .preview, [role=note], .st-key-prose .stMarkdown, .st-key-form .stMarkdown"


def test_pin_and_copy_link(page, url):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, url + "/?scene=memorise&stage=3&present=1")
    bare = pixels(page, "map", ".over >> nth=0")
    page.get_by_role("button", name="Pin").click()
    page.get_by_role("button", name="New split").click()
    settle(page)
    expect(panel(page, "risk").locator(".legend")).to_contain_text("pinned at K = 1")
    ghosted = pixels(page, "map", ".over >> nth=0")
    page.get_by_role("button", name="Unpin").click()
    expect(panel(page, "map").locator(".legend")).not_to_contain_text("pinned")
    assert len({bare, ghosted, pixels(page, "map", ".over >> nth=0")}) == 3
    page.get_by_role("slider", name="K", exact=True).fill("12")
    settle(page)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    said = sentence(page)
    visit(page, page.evaluate("navigator.clipboard.readText()"))
    assert (reading(page), sentence(page)) == ("12", said)
    assert "present" not in query(page)


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def test_charts_download_with_their_regions_and_legend(page, url):
    visit(page, url + "/?k=9")
    chart = panel(page, "map")
    chart.hover()
    svg = ElementTree.fromstring(saved(page, chart.get_by_role("button", name="SVG:")))
    assert {"cultivar 3", "validation mistake", "alcohol (% vol)"} <= set(svg.itertext())
    assert svg.find(".//{*}image") is not None
    png = Image.open(io.BytesIO(saved(page, chart.get_by_role("button", name="PNG:")))).convert(
        "RGB"
    )
    bottom = 24 + 2 * chart.bounding_box()["height"]  # the slider's value comes below
    exported = png.crop((24, 24, png.width - 24, bottom)).resize((40, 40))
    on_screen = Image.open(io.BytesIO(chart.screenshot())).convert("RGB").resize((40, 40))
    assert np.abs(np.array(exported, int) - np.array(on_screen)).mean() < 3
    unfold(page, "Download the numbers")
    assert b"validation,9.0," in saved(page, page.get_by_role("button", name="Risk against K"))


def test_a_question_sets_the_board_and_progress_is_saved(page, url):
    visit(page, url)
    unfold(page, "Predict, then see")
    page.get_by_text("One class wins everywhere.").click()
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".board output")).to_have_text("89")
    expect(page.locator(".board output")).to_be_in_viewport()
    page.get_by_role("link", name="Course").click()
    content = saved(page, page.get_by_role("button", name="Save my progress"))
    page.get_by_role("button", name="Forget everything").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Yes, forget it all").click()
    expect(page.get_by_text("Your progress: 0 of")).to_be_visible()
    page.locator("input[type=file]").set_input_files(
        {"name": "p.json", "mimeType": "application/json", "buffer": content}
    )
    expect(page.get_by_text("Your progress: 1 of")).to_be_visible()


def test_the_probe_works_by_keyboard(page, url):
    visit(page, url)
    panel(page, "map").locator(".stage").focus()
    for key in ["ArrowLeft"] * 8 + ["Enter"]:
        page.keyboard.press(key)
    expect(panel(page, "probe")).to_contain_text("cultivar 2 wins")


def test_on_a_phone_panels_stack_and_the_slider_takes_touch(browser, url):
    with new_page(
        browser, viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True
    ) as page:
        visit(page, url)
        boxes = [panel(page, name).bounding_box() for name in ("map", "risk", "matrix")]
        assert all(0 <= box["x"] < 30 and 340 < box["width"] <= 390 for box in boxes)
        assert boxes[0]["y"] + 250 < boxes[1]["y"] < boxes[2]["y"] - 250
        page.get_by_role("slider", name="K", exact=True).tap()
        page.wait_for_url("**k=4**")


@pytest.mark.parametrize("group", course.groups())
def test_axe_finds_nothing_serious_in_our_markup(page, url, group):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Run `npm install --prefix .ci` for axe-core."
        )
    pages = course.groups()[group][: None if EVERY_VIEW or group == "Labs" else 2]
    page.goto(url + pages[0].address({}))
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for number, lesson in enumerate(pages):
        if number:
            go_to(page, group, lesson.title)
        tabs = list(lesson.tabs.values()) or [None]
        for turn, tab in enumerate(tabs if EVERY_VIEW or group == "Labs" else [None]):
            page.emulate_media(color_scheme=["light", "dark"][(number + turn) % 2])
            if tab:
                page.get_by_role("tab", name=tab).click()
            settle(page)
            found = page.evaluate("ours => axe.run({include: [ours + ', h1']})", OURS)
            serious = [
                (v["id"], v["nodes"][0]["html"])
                for v in found["violations"]
                if v["impact"] in ("serious", "critical")
            ]
            assert found["passes"]
            assert not serious, (lesson.name, tab)
            for element in page.locator(".board .stage").all():
                assert len(element.get_attribute("aria-label")) > 20
