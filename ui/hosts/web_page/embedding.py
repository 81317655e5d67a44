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


def styles(host: Path = STATIC / "page.css") -> str:
    sheets = *sorted(board.STATIC.glob("*.css")), host
    return f"<style>{''.join(path.read_text(encoding='utf-8') for path in sheets)}</style>"


@cache
def scripts() -> str:
    return f"{compressed('plotly', board.PLOTLY.read_bytes())}\n{modules(STATIC / 'page.js')}"


def modules(entry: Path) -> str:
    """Runs `entry` on the very modules that the app serves. An import map stands in for their
    folders."""
    import_map = json.dumps({"imports": {_name(path): _as_url(path) for path in _needed(entry)}})
    return (
        f'<script type="importmap">{import_map}</script>\n'
        f'<script type="module">import "{_name(entry)}";</script>'
    )


def _needed(entry: Path) -> list[Path]:
    found = [entry.resolve()]
    for module in found:  # it grows meanwhile
        paths = _IMPORTED.findall(module.read_text(encoding="utf-8"))
        found += sorted({(module.parent / path).resolve() for path in paths}.difference(found))
    return found


def _name(module: Path) -> str:
    return module.resolve().relative_to(board.STATIC.resolve().parent.parent).as_posix()


def _as_url(module: Path) -> str:
    """No path can be relative to a data URL, so imports get their names in the import map."""
    code = module.read_text(encoding="utf-8")
    code = _IMPORTED.sub(lambda path: _name(module.parent / path[0]), code)
    return f"data:text/javascript;base64,{b64encode(code.encode()).decode()}"
