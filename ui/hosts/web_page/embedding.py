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


def compressed(name: str, content: bytes) -> str:
    """For `inflate` in page.js. Base64 cannot end the element, whatever the content."""
    text = b64encode(gzip.compress(content, mtime=0)).decode()
    return f'<script type="application/gzip" id="{name}">{text}</script>'


def styles() -> str:
    sheets = *sorted(board.STATIC.glob("*.css")), STATIC / "page.css"
    return f"<style>{''.join(path.read_text(encoding='utf-8') for path in sheets)}</style>"


@cache
def scripts() -> str:
    """The very modules that the app serves. An import map stands in for their folders."""
    modules = [*sorted(board.STATIC.glob("*.js")), STATIC / "page.js"]
    import_map = json.dumps({"imports": {_name(path): _as_url(path) for path in modules}})
    return (
        f"{compressed('plotly', board.PLOTLY.read_bytes())}\n"
        f'<script type="importmap">{import_map}</script>\n'
        f'<script type="module">import "{_name(STATIC / "page.js")}";</script>'
    )


def _name(module: Path) -> str:
    return module.resolve().relative_to(board.STATIC.resolve().parent.parent).as_posix()


def _as_url(module: Path) -> str:
    """No path can be relative to a data URL, so imports get their names in the import map."""
    code = module.read_text(encoding="utf-8")
    code = _IMPORTED.sub(lambda path: _name(module.parent / path[0]), code)
    return f"data:text/javascript;base64,{b64encode(code.encode()).decode()}"
