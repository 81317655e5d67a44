"""Our styles and scripts, plotly.js and data, as elements of one HTML file."""

import gzip
import json
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from learnlab.ui import board

STATIC = Path(__file__).parent / "static"
_IMPORTED = re.compile(r'(?<=from ")\.[^"]+(?=";$)', re.MULTILINE)


def encoded(content: bytes) -> str:
    """For inflate.js. Base64 cannot end an element or a string, whatever the content."""
    return b64encode(gzip.compress(content, 6, mtime=0)).decode()


def compressed(name: str, content: bytes) -> str:
    return f'<script type="application/gzip" id="{name}">{encoded(content)}</script>'


def styles(*hosts: Path) -> str:
    sheets = *sorted(board.STATIC.glob("*.css")), *hosts
    return f"<style>{''.join(path.read_text(encoding='utf-8') for path in sheets)}</style>"


@cache
def scripts() -> str:
    return f"{compressed('plotly', board.PLOTLY.read_bytes())}\n{modules(STATIC / 'page.js')}"


def modules(entry: Path) -> str:
    """Runs `entry` on the very modules that the app serves. An import map stands in for their
    folders."""
    import_map = json.dumps(
        {"imports": {name: _as_url(code) for name, code in sources(entry).items()}}
    )
    return (
        f'<script type="importmap">{import_map}</script>\n'
        f'<script type="module">import "{_name(entry)}";</script>'
    )


def sources(entry: Path) -> dict[str, str]:
    """The code of `entry` and of all that it imports, by name; each comes after its imports.
    No path can be relative to a data URL, so the imports in the code go by those names too."""
    found: dict[str, str] = {}

    def add(module: Path) -> str:
        if (name := _name(module)) not in found:
            code = module.read_text(encoding="utf-8")
            found[name] = _IMPORTED.sub(lambda path: add(module.parent / path[0]), code)
        return name

    add(entry)
    return found


def _name(module: Path) -> str:
    return module.resolve().relative_to(board.STATIC.resolve().parent.parent).as_posix()


def _as_url(code: str) -> str:
    return f"data:text/javascript;base64,{b64encode(code.encode()).decode()}"
