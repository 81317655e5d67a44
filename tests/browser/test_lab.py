import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.harness import settle
from benchmarks.stopwatch import point_along, select, visit
from learnlab.ui import course
from tests.browser.boards import drag, go_to, panel, pixels, query, ranges, reading, sentence, spot


def test_dragging_k_redraws_everything_without_asking_the_server(page, url):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit(page, url)
    slider = page.get_by_role("slider", name="K", exact=True)
    point_along(page, slider, 0.005)
    page.mouse.down()
    already, seen = len(sent), []
    for share in (0.1, 0.6, 0.8):
        point_along(page, slider, share)
        settle(page)
        assert f"K = {reading(page)}," in sentence(page)
        seen.append(
            [pixels(page, "map"), pixels(page, "risk", ".over"), panel(page, "matrix").inner_text()]
        )
    assert all(len(set(view)) == 3 for view in zip(*seen, strict=True))
    assert len(sent) == already > 0
    page.mouse.up()
    assert query(page) == {"k": reading(page)}


def test_keys_and_play(page, url):
    visit(page, url)
    for _ in range(4):
        page.get_by_role("slider", name="K", exact=True).press("ArrowRight")
    page.wait_for_url("**/?k=5")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('.board [type=range]').value > 8")
    page.get_by_role("button", name="Pause").click()
    assert query(page) == {"k": reading(page)}


def test_the_probe_follows_the_pointer_and_k(page, url):
    visit(page, url + "/?k=3")
    steps_back = page.evaluate("history.length")
    drag(page, spot(page, "map", 14, 3), spot(page, "map", 12, 2))
    np.testing.assert_allclose(
        [float(x) for x in query(page)["probe"].split(",")], [12, 2], atol=0.03
    )
    assert page.evaluate("history.length") == steps_back + 1
    expect(panel(page, "probe")).to_contain_text("cultivar 2 wins")
    neighbours = panel(page, "probe").locator("table").last.locator("tbody tr:visible")
    expect(neighbours).to_have_count(3)
    page.get_by_role("slider", name="K", exact=True).fill("12")
    expect(neighbours).to_have_count(12)


def test_zoom_holds_and_nothing_blinks(page, url):
    visit(page, url)
    whole = panel(page, "map").locator(".under canvas").bounding_box()
    panel(page, "map").hover()
    panel(page, "map").get_by_role("button", name="Drag a box").click()
    settle(page)
    drag(page, spot(page, "map", 12, 3), spot(page, "map", 14, 1))
    zoomed = ranges(page, "map")
    np.testing.assert_allclose(zoomed, [[12, 14], [1, 3]], atol=0.05)
    assert (
        panel(page, "map").locator(".under canvas").bounding_box()["width"] > 1.9 * whole["width"]
    )
    page.evaluate(
        """() => { const plot = document.querySelector("[data-panel=map] .plot");
          const watch = () => { window.blinked ||= !plot.checkVisibility(); requestAnimationFrame(watch); };
          watch(); }"""
    )
    before = pixels(page, "map")
    page.get_by_role("button", name="New split").click()
    page.get_by_role("slider", name="K", exact=True).press("ArrowRight")
    page.wait_for_url("**k=2**")
    assert query(page) == {"k": "2", "seed": "1"}
    assert pixels(page, "map") != before
    assert ranges(page, "map") == zoomed
    assert not page.evaluate("window.blinked")
    panel(page, "map").get_by_role("button", name="Reset").click()
    settle(page)
    assert panel(page, "map").locator(".under canvas").bounding_box() == whole


def test_settings_survive_page_changes_reloads_and_back(page, url):
    visit(page, url + "/?k=15")
    select(page, "Data set", "Iris")
    assert query(page) == {"k": "15", "data": "iris"}
    said = sentence(page)
    go_to(page, "Labs", "Regression lab")
    assert query(page) == {"data": "iris"}
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("Iris")
    expect(page.get_by_test_id("stSliderThumbValue")).to_have_text("50%")
    go_to(page, "Labs", "Classification lab")
    assert (reading(page), sentence(page)) == ("15", said)
    visit(page, page.url)
    assert sentence(page) == said
    for _ in range(3):
        page.go_back()
        settle(page)
    assert query(page) == {"k": "15"}
    expect(panel(page, "map")).to_contain_text("cultivar 1")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("Wine")
    page.go_forward()
    expect(panel(page, "map")).to_contain_text("setosa")


def test_a_deep_link_works_on_a_cold_server(page):
    with harness.serve() as server:
        visit(page, server.url + "/regression?k=9&loss=absolute")
        assert reading(page) == "9"
        expect(panel(page, "fit")).to_contain_text("median of the K nearest")


@pytest.mark.parametrize("address", ["/", "/regression"])
def test_the_board_fits_the_screen_and_follows_the_theme(page, url, address):
    def ink():
        return page.locator(".xtitle").first.evaluate("text => getComputedStyle(text).fill")

    visit(page, url + address)
    box, light = page.locator(".board").bounding_box(), ink()
    assert box["y"] + box["height"] <= 768
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".xtitle").first).not_to_have_css("fill", light)


def meaning_shown(term):
    return term.evaluate("term => getComputedStyle(term, '::after').content") != "none"


def test_the_first_screen_leads_to_the_explanation_its_terms_and_the_tour(browser, url):
    lab = course.pages()["lab"]
    with harness.new_page(browser, has_touch=True) as page:
        page.goto(url)
        expect(page.locator(".sentence [role=status]")).to_contain_text("Overfitting")
        read_on = page.get_by_role("link", name="Read the explanation")
        expect(read_on).to_be_in_viewport(ratio=1)
        settle(page)
        verdict = page.locator(".sentence").bounding_box()
        assert verdict["y"] + verdict["height"] <= read_on.bounding_box()["y"]
        read_on.click()
        first, second, third = (page.locator(".term").nth(place) for place in range(3))
        expect(first).to_be_in_viewport()
        assert not meaning_shown(first)
        first.tap()
        assert meaning_shown(first)
        page.keyboard.press("Tab")
        third.hover()
        assert list(map(meaning_shown, (first, second, third))) == [False, True, True]
        page.get_by_role("button", name=lab.opening.invitation).click()
        expect(page.locator(".scene")).to_contain_text(lab.scenes[0].name)
