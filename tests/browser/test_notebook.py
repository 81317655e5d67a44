"""The example notebook: run in a kernel, exported as HTML, and opened without a network."""

from copy import deepcopy

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from learnlab import ROOT
from learnlab.ui.hosts.notebook.output import HAS_PLOTLY
from tests.browser.boards import panel, pixels

EXAMPLE = ROOT / "docs" / "explore.ipynb"
# Where each axis label of the risk chart is, along its axis.
TICKS = """(plot) => Object.fromEntries([...plot.querySelectorAll("text")].map((text) => {
  const [box, whole] = [text.getBoundingClientRect(), plot.getBoundingClientRect()];
  const isUp = text.textContent.endsWith("%");
  return [text.textContent, isUp ? box.y + box.height / 2 - whole.y : box.x + box.width / 2 - whole.x];
}))"""


def opened(page, notebook, file):
    file.write_text(HTMLExporter().from_notebook_node(notebook)[0], encoding="utf-8")
    page.goto(file.as_uri())
    return page.locator(".board[data-sheet]")


def assert_live(boards):
    """The slider of the board on trees moves that board, and no other."""
    trees, others = boards.nth(-2), boards.last.locator("output").inner_text()
    before = pixels(trees, "map")
    trees.get_by_role("slider").fill("1")
    expect(trees.locator("output")).to_have_text("1")
    expect(trees.locator(".sentence")).to_contain_text("Underfitting.")
    assert pixels(trees, "map") != before
    assert boards.last.locator("output").inner_text() == others


def test_the_example_stays_live_in_its_export_even_without_its_first_board(
    browser, tmp_path, monkeypatch
):
    notebook = nbformat.read(EXAMPLE, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    NotebookClient(notebook, startup_timeout=300).execute()
    [carrier] = [i for i, cell in enumerate(notebook.cells) if HAS_PLOTLY in str(cell)]
    cleared = deepcopy(notebook)
    cleared.cells[carrier].outputs = []

    faults = []
    with browser.new_page(offline=True) as page:
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.route("https://**", lambda route: route.abort())  # nbconvert's own scripts
        page.add_init_script("window.Plotly = 'theirs'")
        boards = opened(page, notebook, tmp_path / "whole.html")
        expect(boards).to_have_count(3)
        assert_live(boards)
        assert page.evaluate("window.Plotly") == "theirs"
        expect(panel(boards.nth(1), "risk").locator(".main-svg").first).to_be_attached()
        by_plotly = panel(boards.nth(1), "risk").locator(".plot").evaluate(TICKS)

        boards = opened(page, cleared, tmp_path / "cleared.html")
        expect(boards).to_have_count(2)
        assert_live(boards)
        plain = panel(boards.first, "risk").locator(".plot").evaluate(TICKS)
        for tick in "2", "8", "0%", "40%":
            assert plain[tick] == pytest.approx(by_plotly[tick], abs=3)
    assert not faults
