"""The course as data: `pages/text/` holds the order of the pages, and each page's words."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

PAGES = Path(__file__).parent.parent / "pages"


@dataclass(frozen=True)
class Page:
    name: str  # of its script and its text; also its address, except for the first page
    title: str
    question: str
    tabs: dict[str, str] = field(default_factory=dict)

    def prose(self, tab: str) -> str:
        """The part of the page's Markdown under the line `<!-- tab -->`; all of it without tabs."""
        text = (PAGES / "text" / f"{self.name}.md").read_text(encoding="utf-8")
        parts = re.split(r"^<!-- (\S+) -->$", text, flags=re.MULTILINE)
        return dict(zip(parts[1::2], parts[2::2], strict=True))[tab] if self.tabs else text


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((PAGES / "text" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def groups() -> dict[str, list[Page]]:
    return {
        group: [Page(name, **_read(name)) for name in names]
        for group, names in _read("contents").items()
    }


def pages() -> dict[str, Page]:
    return {page.name: page for group in groups().values() for page in group}
