"""What Firefox could do differently: the board, keys, the browser's storage and a saved page."""

import os

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from learnlab.ui.hosts.web_page import export
from tests import views
from tests.browser import firefox
from tests.browser.firefox import until
from tests.sample_tables import apples, as_csv

SENTENCE = (
    "document.querySelector('.sentence [role=status]')?.textContent.replaceAll('\u00a0', ' ')"
)
COLOURS = """((canvas) => new Set(new Uint32Array(canvas.getContext("2d")
  .getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size)(
    document.querySelector("[data-panel=map] .under canvas"))"""


@pytest.fixture
def driver():
    if not firefox.is_installed():
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("No firefox and geckodriver on PATH.")
    with firefox.running() as (running, errors):
        yield running
    # Firefox also reports a font that was still on its way when the page was left.
    assert not [error for error in errors if not error.startswith("downloadable font")]


def expect_view(driver, address):
    until(driver, f"{SENTENCE} === arguments[0]", views.visit(address).sentence)


def press(driver, label):
    script = (
        "[...document.querySelectorAll('button')].find((b) => b.innerText.includes(arguments[0]))"
    )
    until(driver, script, label).click()


def test_a_saved_page_the_clicker_and_a_kept_table(driver, url, tmp_path):
    """One test, since starting Firefox is the slow part."""
    export.save("/?k=9", saved := tmp_path / "view.html")
    driver.get(saved.as_uri())
    expect_view(driver, "/?k=9")
    driver.find_element(By.CSS_SELECTOR, "[type=range]").send_keys(Keys.ARROW_RIGHT)
    expect_view(driver, "/?k=10")
    assert driver.execute_script(f"return {COLOURS}") >= 3

    driver.get(f"{url}/?scene=memorise&present=1")
    until(driver, "document.querySelector('.nsewdrag')")  # Plotly has taken over the axes
    ActionChains(driver).send_keys(Keys.PAGE_DOWN * 3).perform()
    until(driver, "location.search.includes('stage=3')")
    press(driver, "New split")
    expect_view(driver, "/?scene=memorise&stage=3&seed=1")

    (table := tmp_path / "apples.csv").write_bytes(as_csv(apples()))
    driver.get(f"{url}/data")
    until(driver, "document.querySelector('input[type=file]')").send_keys(str(table))
    press(driver, "Open in the lab")
    until(
        driver,
        "location.search.includes('apples') && !document.querySelector('[data-draft=quiet]')",
    )
    said = until(driver, SENTENCE)
    driver.refresh()  # a new visit, which gets the table from the browser's storage
    until(driver, f"{SENTENCE} === arguments[0]", said)
    assert "gala" in driver.find_element(By.CSS_SELECTOR, "[data-panel=matrix]").text
