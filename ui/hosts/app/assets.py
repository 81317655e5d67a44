"""The files that the app serves itself: its styles, the board's scripts, and plotly.js from the
installed wheel. The HTML page names them, so the browser has them before the first element."""

import gzip
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from learnlab.ui import board

_IF_CHANGED = (b"if-none-match", b"if-modified-since")
# Scripts that run with a board or without.
_ON_EVERY_PAGE = ("clicker", "dark-mode", "focus", "history", "top-bar", "typing")
_HERE = Path(__file__).parent
ICON = (_HERE / "static" / "icon.svg").read_text(encoding="utf-8")
_OURS = [
    *sorted(board.STATIC.iterdir()),
    *sorted((_HERE / "static").glob("*.js")),
    _HERE / "static" / "board-host.css",
    _HERE / "static" / "shell.css",
    _HERE / "static" / "draft.css",
    _HERE / "static" / "footer.css",
    _HERE.parent.parent / "course" / "glossary.css",
]
# Served as they lie in ui/, so that the scripts' relative imports hold.
FILES = {path.relative_to(board.STATIC.parent.parent).as_posix(): path for path in _OURS} | {
    "plotly.js": board.PLOTLY
}
# The address changes with the contents, so browsers may keep the files for good. It is relative to
# the page, so it also works under a sub-path.
_VERSION = blake2b(b"".join(file.read_bytes() for file in FILES.values()), digest_size=6)
_FOLDER = f"_board/{_VERSION.hexdigest()}"


def _component(module: str) -> str:
    return f"""
const ready = import(new URL("{_FOLDER}/hosts/app/static/{module}", document.baseURI).href);
export default async (component) => (await ready).mount(component);
"""


LOADER, KEEPER = _component("main.js"), _component("keeper.js")


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), 1)


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    media_type = "text/css" if name.endswith(".css") else "text/javascript"
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(FILES[name].read_bytes(), 200, headers, media_type)
    return Response(_compressed(name), 200, headers | {"Content-Encoding": "gzip"}, media_type)


ROUTES = [Route("/{base:path}_board/{version}/{name:path}", _serve)]


def _tag(name: str) -> str:
    if name == "plotly.js":
        return f'<link rel="preload" as="script" fetchpriority="low" href="{_FOLDER}/{name}">'
    if Path(name).stem in _ON_EVERY_PAGE:
        return f'<script type="module" src="{_FOLDER}/{name}"></script>'
    relation = "stylesheet" if name.endswith(".css") else "modulepreload"
    return f'<link rel="{relation}" href="{_FOLDER}/{name}">'


@cache
def _page() -> str:
    """Streamlit's page with our files. Our scripts run before Streamlit's own, and our styles come
    after its styles."""
    page = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    first = [name for name in FILES if Path(name).stem in _ON_EVERY_PAGE]
    rest = [name for name in FILES if name not in first]
    page = page.replace("<script", "".join(map(_tag, first)) + "<script", 1)
    return page.replace("<body>", "<body>" + "".join(map(_tag, rest)))


def with_our_files(app: ASGIApp) -> ASGIApp:
    """Middleware: wherever Streamlit answers with its HTML page, answer with ours."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        is_page = False

        async def swap(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start" and message["status"] == 200:
                answer = Headers(scope=message)
                is_html = answer.get("content-type", "").startswith("text/html")
                is_page = is_html and "content-disposition" not in answer  # a download has one
            if not is_page:
                await send(message)

        # A browser may hold the plain page of another Streamlit app that had this address.
        headers = [pair for pair in scope["headers"] if pair[0] not in _IF_CHANGED]
        await app({**scope, "headers": headers}, receive, swap)
        if is_page:
            await HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})(scope, receive, send)

    return handle
