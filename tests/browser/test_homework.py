"""A student does the example's homework in the app, another on the site, and both are marked."""

import csv
import sys

from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.harness import settle
from learnlab.ui.hosts import grading, site
from tests.ui.homework.test_homework import assignment, right_answers


def do_homework(page, student, source, folder):
    in_app = source == "app"
    right = right_answers(assignment().seed(student, source))

    def go_to(question):
        page.get_by_role("radio" if in_app else "link", name=question, exact=True).click()
        if in_app:
            settle(page)

    page.get_by_role("textbox", name="Your student id").fill(f" {student.upper()}")
    page.get_by_role("button", name="Start").click()
    page.get_by_text("The validation risk.").click()
    go_to("2")
    expect(page.locator("[data-panel=matrix]")).to_be_visible()
    page.get_by_role("spinbutton", name="Your answer").fill(str(right["recall"]))
    go_to("3")
    expect(page.locator(".board output")).to_have_text("100")
    # At once, before the slider has reported.
    page.get_by_role("button", name="Use this board").evaluate(
        """(button, k) => {
          const slider = Object.assign(document.querySelector(".board [type=range]"), { value: k });
          for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
          button.click();
        }""",
        right["best"]["k"],
    )
    expect(page.get_by_text("This board is your answer.")).to_be_visible()
    go_to("Hand in")
    expect(page.get_by_text("have no answer yet: 4.")).to_be_visible()
    go_to("4")
    page.get_by_role("textbox", name="Your answer").fill("It <b>memorises</b>.")
    go_to("Hand in")
    expect(page.get_by_text("Every question has an answer.")).to_be_visible()
    if in_app:
        settle(page)
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the file to hand in").click()
    download.value.save_as(folder / download.value.suggested_filename)


def test_homework_from_the_app_and_from_a_site_is_marked_alike(teacher, page, browser, tmp_path):
    command = "from learnlab.ui.hosts.command import main; main()"
    start = [sys.executable, "-c", f"import sys; sys.path[0] = {str(harness.ROOT)!r}; {command}"]
    with harness.serve(command=[*start, "--course", str(teacher.path)]) as server:
        page.goto(f"{server.url}/homework-1")
        do_homework(page, "ann", "app", tmp_path / "in")
    site.build(tmp_path / "site", ["homework-1"])
    with browser.new_page() as offline:
        offline.goto(f"{(tmp_path / 'site' / 'index.html').as_uri()}#/homework-1")
        do_homework(offline, "bo.2", "site", tmp_path / "in")
    grading.grade(tmp_path / "in", tmp_path / "marks.csv")
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(r["student"], r["points so far"], r["why: answer"], r["notes"]) for r in rows] == [
        (student, "5", "It <b>memorises</b>.", "") for student in ("ann", "bo.2")
    ]
