from playwright.sync_api import expect

from benchmarks.harness import settle
from benchmarks.stopwatch import visit
from learnlab.ui import course
from learnlab.ui.hosts import web_page
from tests import views
from tests.browser.boards import panel, pixels, query, sentence, spot

LINK = "/compare?data=rings&count=4&disagree=1"
# Moves a slider, and reads the board once the very next frame has been drawn.
IN_ONE_FRAME = """async (input) => {
  const pictures = () => ["[data-panel=D] .under canvas", "[data-panel=risks] canvas:last-of-type"]
    .map((css) => [...document.querySelectorAll(css)].at(-1).toDataURL());
  const before = pictures();
  input.value = input.max;
  input.dispatchEvent(new Event("input"));
  await new Promise(requestAnimationFrame);
  const changed = pictures().map((picture, i) => picture !== before[i]);
  return [changed, document.querySelector(".sentence [role=status]").textContent];
}"""


def test_each_slider_redraws_the_answer_in_the_app_and_in_a_saved_page(page, url):
    expected = views.visit(f"{LINK}&k1=100")
    assert expected.sentence != views.visit(LINK).sentence
    visit(page, url + LINK)
    page.get_by_role("slider", name="depth of C: Tree").press("ArrowRight")
    expect(panel(page, "C").locator("output")).to_have_text("4")
    page.wait_for_url("**depth3=4*")
    page.get_by_role("slider", name="depth of C: Tree").press("ArrowLeft")
    page.wait_for_url(lambda address: "depth3" not in address)
    saved = web_page.html(course.pages()["compare"], course.show(LINK))
    for content in (None, saved):
        if content:
            page.goto("about:blank")
            page.set_content(content)
            page.wait_for_selector(".board[data-sheet]")
        slider = page.get_by_role("slider", name="K of A: K-nn")
        # The stripes on the map of D follow A.
        assert slider.evaluate(IN_ONE_FRAME) == [[True, True], expected.sentence]
        cells = panel(page, "answers").locator("tbody tr").first.locator("td")
        assert cells.all_inner_texts()[2:] == [expected.facts[f"A_against_{x}"] for x in "BCD"]


def test_a_tile_leads_to_the_lab_and_back(page, url):
    visit(page, url + "/compare?tab=gallery&task=number")
    expect(page.locator(".sentence [role=status]")).to_contain_text("Each setting was chosen")
    settle(page)
    page.mouse.click(*spot(page, "gallery", 0.5, 1.6))
    page.wait_for_url("**/regression?*")
    expect(panel(page, "fit")).to_be_visible()
    best = course.show("/regression?data=engel").facts["best_k"]
    assert query(page) == {"data": "engel", "learner": "knn", "k": str(best)}
    page.go_back()
    expect(panel(page, "gallery")).to_be_visible()


def test_a_row_of_the_leaderboard_shows_its_model_by_mouse_and_keyboard(page, url):
    visit(page, url + "/selection")
    winner, said = pixels(page, "model"), sentence(page)
    page.get_by_role("cell", name="Tree, depth = 1").click()
    expect(panel(page, "model")).to_contain_text("Tree, depth = 1")
    assert query(page) == {"model": "tree-1"}
    assert pixels(page, "model") != winner
    page.locator(".card [aria-pressed=true]").press("Enter")
    expect(panel(page, "model")).not_to_contain_text("Tree")
    assert (query(page), pixels(page, "model"), sentence(page)) == ({}, winner, said)
    expect(page.locator(".card button:focus")).to_have_count(1)
