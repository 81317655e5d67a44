"""The static site in a browser, from a file and from a server's sub-folder."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from learnlab.ui import course
from learnlab.ui.hosts import site
from tests.browser.boards import sentence
from tests.views import visit

LESSONS = [course.pages()[name] for name in ("perceptron", "vc")]
FIRST, SECOND = LESSONS


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "my course"
    site.build(folder, [page.name for page in LESSONS])
    return folder


@pytest.fixture
def opened(browser):
    """A page, and the addresses that it has asked for."""
    asked, faults = [], []
    with browser.new_page(reduced_motion="reduce") as page:
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        yield page, asked
    assert not faults


def test_the_site_from_a_file(built, opened):
    """One test, since building the site is the slow part."""
    page, asked = opened
    index = (built / "index.html").as_uri()
    page.goto(index)
    assert not [url for url in asked if "/data/" in url]
    page.get_by_role("link", name=FIRST.title, exact=True).click()
    check_picture(page, f"/{FIRST.name}")
    assert len([url for url in asked if "/data/" in url]) == 2  # the lesson, and one sheet
    expect(page.locator(".nsewdrag").first).to_be_attached()  # Plotly has taken over the axes
    check_controls_and_slider(page)
    check_questions(page)
    check_presenting(page, index)
    assert all(url.startswith((built.as_uri(), "data:", "blob:")) for url in asked)
    check_under_a_servers_folder(page, built)


def check_picture(page, address):
    here = visit(address)
    expect(page.locator(".sentence [role=status]")).to_have_text(here.sentence)
    return here


def check_controls_and_slider(page):
    page.locator("#controls button").click()
    here = check_picture(page, f"/{FIRST.name}?seed=1")
    assert here.sheet.slider.default != 5
    page.locator(".board [type=range]").fill("5")
    page.wait_for_url(f"**{here.sheet.slider.key}=*")
    check_picture(page, f"/{FIRST.name}?seed=1&{here.sheet.slider.key}=5")
    said, prose = sentence(page), page.locator("#explanation").inner_text()
    page.reload()
    expect(page.locator(".sentence [role=status]")).to_have_text(said)
    assert page.locator("#explanation").inner_text() == prose
    assert all(page.locator("[data-blank]").all_text_contents())


def check_questions(page):
    question = FIRST.questions[0]
    box = page.locator("fieldset").first
    for number in sorted(range(1, len(question.options) + 1), key=question.right.__eq__):
        box.get_by_role("radio").nth(number - 1).check()
        expect(box.locator("p:visible")).to_contain_text(
            "Right." if number == question.right else "Not right."
        )
    box.get_by_role("link", name="Show me").click()
    check_picture(page, FIRST.address(question.settings))
    page.get_by_role("link", name="LearnLab", exact=True).click()
    page.reload()
    expect(page.locator("#progress")).to_contain_text("1 of 6")


def check_presenting(page, index):
    """The clicker passes through every stage of every scene, and on into the next lesson."""
    page.goto(f"{index}#/?present=1")
    expect(page.get_by_role("button", name="Exit")).to_be_visible()
    stops = [
        (lesson, scene, stage)
        for lesson in LESSONS
        for scene in lesson.scenes
        for stage in range(len(scene.stages))
    ]
    for key, way in [("PageDown", stops), ("PageUp", stops[-2::-1])]:
        for lesson, scene, stage in way:
            page.keyboard.press(key)
            expect(page.locator("h1")).to_have_text(scene.name)
            expect(page.locator(".caption .count")).to_have_text(f"{stage + 1}/{len(scene.stages)}")
            assert re.search(rf"#/{lesson.name}\?.*scene={scene.id}", page.url)
    page.keyboard.press("o")
    page.get_by_role("link", name=SECOND.scenes[1].name).click()
    expect(page.locator("h1")).to_have_text(SECOND.scenes[1].name)
    assert "present=1" in page.url


def check_under_a_servers_folder(page, built):
    handler = partial(SimpleHTTPRequestHandler, directory=built.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/my%20course/"
        page.goto(f"{root}#/{SECOND.name}?scene=nothing&stage=x")
        check_picture(page, f"/{SECOND.name}")
        page.route("**/data/*", lambda request: request.abort())
        page.goto(f"{root}#/{FIRST.name}")
        expect(page.get_by_role("alert")).to_contain_text("could not be read")
        server.shutdown()
