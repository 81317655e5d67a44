from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.stopwatch import unfold, visit
from learnlab.ui import course
from tests.browser.boards import go_to, panel, query, reading, sentence


def test_a_reload_restores_the_view_after_a_restart_under_a_sub_path(page):
    port, base = harness.free_port(), "--server.baseUrlPath=teach/learnlab"
    with harness.serve(harness.APP, base, port=port) as server:
        visit(page, f"{server.url}/teach/learnlab/?data=iris")
        go_to(page, "Labs", "Regression lab")
        page.get_by_role("button", name="New split").click()
        page.get_by_role("slider", name="K", exact=True).fill("11")
        page.wait_for_url("**/teach/learnlab/regression?**k=11**")
        assert query(page) == {"data": "iris", "seed": "1", "k": "11"}
        said = sentence(page)
    with harness.serve(harness.APP, base, port=port):
        visit(page, page.url)
        assert (reading(page), sentence(page)) == ("11", said)


def test_a_long_simulation_shows_progress_keeps_the_picture_and_can_be_left(page, url):
    visit(page, url + "/regression?data=sine&size=5000&share=90&loss=expectile")
    unfold(page, "More")
    page.get_by_text("Repeat over 200 splits").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(panel(page, "fit")).to_be_visible()
    page.get_by_text("Repeat over 200 splits").click()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert "repeat" not in query(page)
    assert "splits" not in sentence(page)


def test_styles_come_with_the_page_even_if_the_browser_holds_streamlits_own(page, url):
    page.set_extra_http_headers({"If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT"})
    page.route("**/static/js/Html*", lambda _: None)  # the code of `st.html` never arrives
    page.goto(url + "/course")
    expect(page.get_by_test_id("stCaptionContainer").first).to_have_css("opacity", "1")


def test_dark_mode_is_one_choice_for_the_whole_app(page, url):
    page.goto(url + "/course")
    page.get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")
    page.goto(url + "/data")
    expect(page.get_by_role("tab").first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")


def test_the_keyboard_walks_through_the_tabs_and_checks_an_answer(page, url):
    visit(page, url + "/losses")
    tabs = page.get_by_role("tab")
    tabs.first.focus()
    for place in (1, 2):
        page.keyboard.press("ArrowRight")
        assert query(page)["tab"] == list(course.pages()["losses"].tabs)[place]
        expect(tabs.nth(place)).to_be_focused()

    visit(page, url + "/erm")
    unfold(page, "Your task")
    answer = page.get_by_role("spinbutton", name="Your answer")
    answer.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_have_text("Type a number first.")
    answer.fill("-77")
    answer.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Not yet.")
