import numpy as np
from playwright.sync_api import Locator, expect

from benchmarks import harness
from benchmarks.harness import settle
from benchmarks.stopwatch import select, unfold, visit
from learnlab.core.drawing import Drawing
from learnlab.core.tables import read_table
from tests.browser.boards import (
    drag,
    go_to,
    open_in_lab,
    panel,
    pixels,
    query,
    reading,
    sentence,
    spot,
    upload,
)

NAMES = ["<img src=//a.invalid/x>", "![a](http://a.invalid/y) $x$", "=**b** :smile: www.a.invalid"]
ROWS = [f"{i % 7},5;{i % 5 + i % 2};{NAMES[1 + i % 2]}" for i in range(40)]
TABLE = "\n".join([f"{NAMES[0]};$$y$$;class", *ROWS]).encode()


def test_an_upload_reaches_every_lab_as_plain_text_and_stays_private(page, url, browser):
    page.goto(url + "/data")
    upload(page, "mine.csv", TABLE)
    expect(page.locator(".preview th").first).to_have_text(NAMES[0])
    open_in_lab(page)
    expect(panel(page, "map").locator(".xtitle")).to_have_text(NAMES[0])
    expect(panel(page, "map").locator(".legend")).to_contain_text(NAMES[1])
    page.get_by_role("radio", name="Cost matrix").click()
    page.get_by_role("slider", name="K", exact=True).fill("15")
    page.wait_for_url("**k=15**")
    settle(page)
    assert NAMES[2] in page.locator(".st-key-costs").inner_text().replace("\u2060", "")
    assert not page.locator("[data-testid=stSidebar] :is(img, a, .katex)").count()
    said, address = sentence(page), page.url

    go_to(page, "Labs", "Regression lab")
    expect(panel(page, "fit").locator(".ytitle")).to_have_text("$$y$$")
    go_to(page, "Labs", "Data")
    upload(page, "empty.csv", b"")
    expect(page.get_by_test_id("stAlert")).to_contain_text("empty")
    go_to(page, "Labs", "Classification lab")
    assert (reading(page), sentence(page)) == ("15", said)

    with harness.new_page(browser) as other:
        other.goto(address)
        expect(other.get_by_test_id("stAlert")).to_contain_text("made on the table “mine")
        assert not other.locator(".board").count()
        other.get_by_role("link", name="Go to the Data page").click()
        upload(other, "mine.csv", TABLE)
        open_in_lab(other)
        assert sentence(other) == said


def test_pasted_cells_and_overruling_the_reader(page, url):
    page.goto(url + "/data")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("textbox", name="paste cells").click()
    cells = "x\tc\n1,234\tRed\n2,500\tred\n3,100\tred\n4,750\tblue"
    page.evaluate("cells => navigator.clipboard.writeText(cells)", cells)
    page.keyboard.press("ControlOrMeta+v")
    expect(page.get_by_test_id("stAlert")).to_contain_text("decimal mark")
    select(page, "Decimal mark", "comma (1,5)")
    expect(page.locator(".preview tbody tr").first).to_have_text("1.234red")
    page.get_by_text("is read as").click()
    expect(page.locator(".preview tbody tr").first).to_have_text("1.234Red")
    open_in_lab(page)
    expect(panel(page, "matrix").locator("tbody tr")).to_have_count(3)
    go_to(page, "Labs", "Data")
    expect(page.locator(".preview")).to_be_visible()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("No tables yet")).to_be_visible()
    expect(page.locator(".preview")).to_be_hidden()


def drawn(page):
    return Drawing.decode(query(page)["points"]) if "points" in query(page) else None


def use(page, tool):
    page.get_by_role("radio", name=tool).click()
    settle(page)


def test_drawing_classes(page, url):
    visit(page, url + "/?data=drawn")
    for x in (2, 3, 4):
        page.mouse.click(*spot(page, "map", x, 2))
        settle(page)
    np.testing.assert_allclose(drawn(page).xy, [[2, 2], [3, 2], [4, 2]], atol=0.06)
    select(page, "Class to draw", "B")
    use(page, "Spray")
    drag(page, spot(page, "map", 3, 8), spot(page, "map", 7, 8))
    sprayed, regions = drawn(page), pixels(page, "map")
    assert [point[3] for point in sprayed.points[3:]] == [1] * (len(sprayed.points) - 3) != []
    use(page, "Move")
    drag(page, spot(page, "map", 2, 2), spot(page, "map", 9, 5))
    np.testing.assert_allclose(drawn(page).xy[0], [9, 5], atol=0.1)
    use(page, "Erase")
    drag(page, spot(page, "map", 2.5, 2), spot(page, "map", 5, 2))
    assert len(drawn(page).points) == len(sprayed.points) - 2
    assert pixels(page, "map") != regions
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
        settle(page)
    assert drawn(page) == sprayed
    with page.expect_download() as download:
        page.get_by_test_id("stSidebar").get_by_role("button", name="CSV").click()
    assert (
        read_table(download.value.path().read_bytes(), "d.csv")[["x1", "x2"]] == sprayed.xy
    ).all(axis=None)
    visit(page, page.url)
    assert pixels(page, "map") == regions


def test_planting_an_outlier_by_touch(browser, url):
    with harness.new_page(browser, has_touch=True) as page:
        visit(page, url + "/regression?k=5")
        unfold(page, "More", Locator.tap)
        page.get_by_role("button", name="Draw on a copy").tap()
        expect(panel(page, "fit")).to_contain_text("Click to add")
        settle(page)
        said = sentence(page)
        page.touchscreen.tap(*spot(page, "fit", 1, 4.5))
        np.testing.assert_allclose(drawn(page).xy[-1], [1, 4.5], atol=0.05)
        assert len(drawn(page).points) == 179
        assert sentence(page) != said
