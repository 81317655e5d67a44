"""The second host: a view as one HTML file, which needs neither Python nor a network."""

from html import escape

from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.course import Page
from learnlab.ui.hosts.web_page import about, embedding
from learnlab.ui.sheet.standalone import standalone
from learnlab.ui.view import Shown

HOLDS_YOUR_POINTS = (
    "The saved file will contain the points of your data that it shows, and their names. "
    "Anyone who has the file can read them."
)
_NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src data: blob:; base-uri 'none'; form-action 'none'"
)


def html(page: Page, shown: Shown, chart: str | None = None) -> str:
    """The whole board, or the one `chart` of that name. `shown` must hold the whole sheet."""
    model = pack_sheet(standalone(shown.sheet, shown.overlay, chart), shown.steps)
    title = escape(about.title(page, shown))
    return f"""<!doctype html>
<html lang="en" class="board-theme">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_NO_NETWORK}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · LearnLab</title>
{embedding.styles(embedding.STATIC / "page.css")}
</head>
<body>
<h1>{title}</h1>
<main><noscript>This figure needs JavaScript.</noscript></main>
{about.footer(shown)}
{embedding.compressed("model", model)}
{embedding.scripts()}
</body>
</html>
"""
