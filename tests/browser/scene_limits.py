"""What a scene must keep to on a small projector."""

PROJECTOR = {"width": 1024, "height": 768}

_MEASURE = """() => {
  const sizes = [];
  const main = document.querySelector("[data-testid=stMain]");
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest("style, [data-testid=stIconMaterial]")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (size > 0) sizes.push([size, text.data]);
  }
  const grid = document.querySelector(".board .grid").getBoundingClientRect();
  const shown = [...document.querySelectorAll(".board .panel:not([hidden])")];
  const isCut = (node) => node.scrollWidth > node.clientWidth + 1;
  return {
    small: sizes.filter(([size]) => size < 15.95).slice(0, 3),
    share: (grid.width * grid.height) / (innerWidth * innerHeight),
    bottom: document.querySelector(".board").getBoundingClientRect().bottom - innerHeight,
    panels: shown.length,
    cut: shown.map((panel) => panel.querySelector("h2")).filter(isCut).map((h) => h.textContent),
  };
}"""


def faults(page):
    found = page.evaluate(_MEASURE)
    checks = {
        f"type under 16 px: {found['small']}": found["small"],
        f"the panels take only {found['share']:.1%} of the screen": found["share"] < 2 / 3,
        f"the board ends {found['bottom']:.0f} px below the screen": found["bottom"] > 0,
        f"{found['panels']} panels": found["panels"] > 2,
        f"titles are cut: {found['cut']}": found["cut"],
    }
    return [fault for fault, is_so in checks.items() if is_so]
