"""Work outlasts the tab, the browser and the server, and a link brings its table's reading."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.harness import settle
from benchmarks.stopwatch import select, unfold, visit
from learnlab.ui import course
from tests.browser.boards import (
    choose_file,
    drag,
    go_to,
    open_in_lab,
    pixels,
    query,
    sentence,
    spot,
    started,
    upload,
)
from tests.sample_tables import apples, as_csv, as_workbook

QUESTION = course.pages()["pac"].questions[0]
WRONG = next(text for n, (text, _) in enumerate(QUESTION.options, 1) if n != QUESTION.right)


@contextmanager
def page_of(browser, profile):
    with started(browser, profile) as context:
        yield harness.watched(context.new_page())


def task_text(page):
    return page.locator(".st-key-task").get_by_test_id("stMarkdown").first.inner_text()


def spray_until_too_large(page):
    page.get_by_role("radio", name="Spray").click()
    settle(page)
    page.mouse.move(*spot(page, "map", 1, 1))
    page.mouse.down()
    for row in range(1, 19):
        page.mouse.move(*spot(page, "map", 1 + 8 * (row % 2), row / 2))
    page.mouse.up()
    assert query(page)["points"].startswith("large-")


def copied_link(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def offered_file(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    return download.value.path().read_bytes()


def opened_with(page, link, name, content):
    page.goto(link)
    page.get_by_role("link", name="Go to the Data page").click()
    upload(page, name, content)
    open_in_lab(page)


def test_work_outlasts_the_browser_and_the_server(browser, tmp_path):
    port = harness.free_port()
    with harness.serve(port=port) as server, page_of(browser, tmp_path) as page:
        page.goto(server.url + "/data")
        upload(page, "pears.csv", as_csv(apples(40)))
        upload(page, "apples.xlsx", as_workbook(a=apples(30), b=apples(50)))
        select(page, "Sheet", "b")
        expect(page.get_by_text("apples.xlsx: 50 rows")).to_be_visible()
        open_in_lab(page)
        table = page.url, sentence(page)
        visit(page, server.url + "/?data=drawn")
        spray_until_too_large(page)
        drawing = query(page)["points"], pixels(page, "map", ".over >> nth=0")
        visit(page, server.url + "/pac")
        unfold(page, "Predict, then see")
        page.get_by_text(WRONG, exact=True).click()
        unfold(page, "Your task")
        task = task_text(page)
        settle(page)

    with page_of(browser, tmp_path) as page:
        with harness.serve(port=port) as server:
            visit(page, table[0])
            assert sentence(page) == table[1]
            select(page, "Data set", "pears.csv (uploaded)")
            page.wait_for_url("**file=pears.csv**")
            visit(page, server.url + "/?data=drawn")
            page.wait_for_url(f"**{drawing[0]}")
            settle(page)
            assert pixels(page, "map", ".over >> nth=0") == drawing[1]
            visit(page, server.url + "/pac")
            unfold(page, "Predict, then see")
            expect(page.get_by_role("radio", name=WRONG, exact=True)).to_be_checked()
            unfold(page, "Your task")
            assert task_text(page) == task
        # The page stays open while the server restarts, and its first click counts.
        app = page.get_by_test_id("stApp")
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        with harness.serve(port=port):
            expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
            settle(page)
            page.get_by_role("button", name="New samples").click()
            page.wait_for_url("**seed=1**")
            assert task_text(page) == task
            expect(page.get_by_role("radio", name=WRONG, exact=True)).to_be_checked()


def test_tables_are_listed_and_removed_and_everything_can_be_forgotten(browser, url):
    with browser.new_context() as context:
        page, other_tab = (harness.watched(context.new_page()) for _ in range(2))
        other_tab.goto(url + "/data")
        page.goto(url + "/data")
        upload(page, "first.csv", as_csv(apples(30)))
        upload(page, "second.csv", as_csv(apples(40)))
        page.get_by_role("button", name="Remove", exact=True).first.click()
        for tab in (page, other_tab):
            expect(tab.locator(".st-key-kept")).to_contain_text("30 rows")
            expect(tab.get_by_role("button", name="Remove", exact=True)).to_have_count(1)
        page.get_by_role("button", name="Forget everything").click()
        page.get_by_role("button", name="Yes, forget it all").click()
        for tab in (page, other_tab):
            expect(tab.get_by_text("No tables yet")).to_be_visible()
        [database] = context.storage_state(indexed_db=True)["origins"][0]["indexedDB"]
        assert [shelf["records"] for shelf in database["stores"]] == [[], []]


@pytest.mark.parametrize("refused", ["IDBFactory.prototype.open", "IDBObjectStore.prototype.put"])
def test_a_browser_that_refuses_storage_says_so_and_works(page, url, refused):
    page.add_init_script(f"{refused} = () => {{ throw new DOMException('refused'); }}")
    page.goto(url + "/data")
    upload(page, "first.csv", as_csv(apples(30)))
    expect(page.get_by_role("note")).to_contain_text("refuses to store")
    upload(page, "second.csv", as_csv(apples(40)))
    open_in_lab(page)
    select(page, "Data set", "first.csv (uploaded)")
    page.wait_for_function(
        """() => [...document.querySelectorAll("[data-panel=matrix] tbody td")]
          .reduce((sum, cell) => sum + parseInt(cell.textContent), 0) === 15"""
    )  # half of that table's rows


def test_copy_link_has_what_was_just_typed_and_offers_the_table(page, url, browser):
    page.goto(url + "/data")
    upload(page, "apples.xlsx", as_workbook(a=apples(30), b=apples()))
    select(page, "Sheet", "b")
    expect(page.get_by_text("apples.xlsx: 60 rows")).to_be_visible()
    open_in_lab(page)
    go_to(page, "Evaluation", "Model selection")
    page.get_by_role("spinbutton", name="Seed").fill("42")
    link = copied_link(page)
    assert "seed=42" in link
    expect(page.locator(".share")).to_contain_text("Send the file apples.xlsx")
    settle(page)
    with harness.new_page(browser) as student:
        opened_with(student, link, "apples (1).xlsx", offered_file(page))
        assert sentence(student) == sentence(page)
        assert not student.get_by_role("note").count()


def test_a_large_drawing_is_shared_as_a_file_and_a_curve_is_kept_apart(page, url, browser):
    visit(page, url + "/regression?data=drawn")
    page.get_by_role("radio", name="Spray").click()
    settle(page)
    drag(page, spot(page, "fit", 2, 2), spot(page, "fit", 8, 8))
    curve = query(page)["points"]
    go_to(page, "Labs", "Classification lab")
    spray_until_too_large(page)
    page.get_by_role("radio", name="Cost matrix").click()
    link = copied_link(page)
    with harness.new_page(browser) as student:
        opened_with(student, link, "drawing.csv", offered_file(page))
        assert sentence(student) == sentence(page)
    go_to(page, "Labs", "Regression lab")
    assert query(page)["points"] == curve


def test_a_file_over_the_limit_gets_a_sentence(page, url, tmp_path):
    page.goto(url + "/data")
    settle(page)
    (huge := tmp_path / "huge.csv").write_bytes(bytes(24 * 2**20))
    choose_file(page, huge)
    said = page.get_by_test_id("stAlert").inner_text().replace("\u2060", "")
    assert said == "huge.csv is 24.0 MB; the limit is 20 MB."


def test_a_file_chosen_before_the_browsers_entries_arrive_is_not_lost(page, url):
    exchanges, uploads = [], []
    page.route(
        "**/_kept/*", lambda route: route.continue_() if exchanges else exchanges.append(route)
    )
    page.route("**/upload_file/**", lambda route: uploads.append(route))
    page.goto(url + "/course")
    content = b'{"learnlab_progress": 2, "seed": 1, "done": ["lab/task"]}'
    with page.expect_request("**/upload_file/**"):
        page.locator("input[type=file]").set_input_files(
            {"name": "p.json", "mimeType": "application/json", "buffer": content}
        )
    expect(page.get_by_text("Your progress: 0 of")).to_be_visible()
    with page.expect_request(lambda request: "_kept/" in request.url):  # it confirms the seed
        exchanges[0].continue_()
    settle(page)
    uploads[0].continue_()
    expect(page.get_by_text("Your progress: 1 of")).to_be_visible()
