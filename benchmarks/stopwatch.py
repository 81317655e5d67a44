"""Timing in the page itself, from the user's action to the frame that shows its result."""

from collections.abc import Callable

from playwright.sync_api import Locator, Page

from .harness import settle, with_defaults

# What each app is showing; null while it has no whole picture.
BOARD = """() => {
  const board = document.querySelector(".board[data-sheet]");
  return board && board.dataset.sheet + board.querySelector("output").textContent;
}"""
PLOTLY = """() => {
  const titles = [...document.querySelectorAll(".gtitle")].map((title) => title.textContent);
  return titles.length === 3 && new Set(titles).size === 1 ? titles[0] : null;
}"""

_ARM = """() => {
  const showing = %s, before = showing();
  const sheet = () => document.querySelector(".board")?.dataset.sheet, oldSheet = sheet();
  let acted;
  const note = (event) => (acted = event.timeStamp);
  for (const type of ["pointerdown", "pointermove", "pointerup"]) addEventListener(type, note, true);
  window.stopwatch = new Promise((resolve, reject) => {
    const watcher = new MutationObserver(() => {
      if (!showing() || showing() === before) return;
      watcher.disconnect();
      // A task queued during a frame runs once that frame has been painted.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve((performance.now() - acted) / 1000);
      const inFrame = sheet() && sheet() === oldSheet; // how the board draws a step of its slider
      if (inFrame) channel.port2.postMessage(0);
      else requestAnimationFrame(() => channel.port2.postMessage(0));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-sheet"] });
    setTimeout(() => reject(new Error("The picture never changed.")), 120000);
  });
}"""

DRAG_RATE = """async (slider, root = document) => {
  const input = root.querySelectorAll(".board [type=range]")[slider ?? 0];
  const output = root.querySelectorAll(".board output")[slider ?? 0];
  const frames = async (each) => {
    const start = await new Promise(requestAnimationFrame);
    let now = start, count = 0;
    for (; now - start < 1500; now = await new Promise(requestAnimationFrame)) count += each();
    return (1000 * count) / (now - start);
  };
  const display = (window.displayRate ??= await frames(() => 1));
  input.dispatchEvent(new PointerEvent("pointerdown"));
  const steps = input.max - input.min + 1;
  let shown = output.textContent, turn = input.value - input.min;
  const pictures = await frames(() => {
    const changed = output.textContent !== shown;
    shown = output.textContent;
    input.value = Number(input.min) + (++turn % steps);
    input.dispatchEvent(new Event("input"));
    return changed;
  });
  input.dispatchEvent(new PointerEvent("pointerup"));
  return [pictures, display];
}"""


def to_picture(page: Page, showing: str, act: Callable[[], object]) -> float:
    """Seconds from the last use of the mouse in `act` until a new picture is painted."""
    page.evaluate(_ARM % showing)
    act()
    seconds = float(page.evaluate("window.stopwatch"))
    page.mouse.up()
    settle(page)
    return seconds


def visit(page: Page, url: str, showing: str = BOARD) -> None:
    page.goto(with_defaults(url))
    page.wait_for_function(showing, timeout=120_000)
    settle(page)


def drag_rate(page: Page, slider: int = 0) -> tuple[float, float]:
    """Pictures a second while a slider moves on every frame, and the display's own rate."""
    pictures, display = page.evaluate(DRAG_RATE, slider)
    settle(page)
    return pictures, display


def point_along(page: Page, track: Locator, share: float) -> None:
    box = track.bounding_box()
    assert box is not None
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)


def drag_widget(page: Page, name: str, share: float) -> None:
    """Drag a Streamlit slider's handle to `share` of its length, and let go."""
    slider = page.get_by_test_id("stSlider").filter(has=page.get_by_text(name, exact=True))
    handle = slider.get_by_test_id("stSliderThumbValue").locator("..")
    box, track = handle.bounding_box(), slider.bounding_box()
    assert box is not None and track is not None
    point_along(page, handle, 0.5)
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(100)
    page.mouse.up()


def select(page: Page, label: str, option: str) -> None:
    page.get_by_role("combobox", name=label).click()
    press(page, page.get_by_role("option", name=option, exact=True))


def unfold(page: Page, label: str, act: Callable[[Locator], None] = Locator.click) -> None:
    """Open an expander. Until it has stopped sliding, a click on its contents can miss."""
    act(page.get_by_text(label, exact=True))
    at_rest = page.locator("details[open]:not([style*=overflow]) > summary")
    at_rest.get_by_text(label, exact=True).wait_for()


def press(page: Page, target: Locator) -> None:
    """A bare click: Playwright's own keeps checking the page, which slows what is being timed."""
    point_along(page, target, 0.5)
    page.wait_for_timeout(250)
    page.mouse.down()
    page.wait_for_timeout(60)
    page.mouse.up()
