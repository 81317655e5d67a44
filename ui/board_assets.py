"""The board's scripts, and plotly.js from the installed wheel, served by the app itself."""

import gzip
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_PLOTLY = find_spec("plotly")
assert _PLOTLY and _PLOTLY.origin, "plotly is not installed"
FILES = {
    path.name: path for path in sorted((Path(__file__).parent / "board" / "static").iterdir())
} | {"plotly.js": Path(_PLOTLY.origin).parent / "package_data" / "plotly.min.js"}
# The address changes with the contents, so browsers may keep the files for good.
_VERSION = blake2b(b"".join(map(Path.read_bytes, FILES.values())), digest_size=6).hexdigest()

# Relative to the page, so that it also works under a sub-path.
LOADER = f"""
const file = (name) => new URL(`_board/{_VERSION}/${{name}}`, document.baseURI).href;
const load = (tag, properties) => new Promise((onload, onerror) =>
  document.head.append(Object.assign(document.createElement(tag), properties, {{ onload, onerror }})));
const ready = Promise.all([
  import(file("main.js")),
  load("script", {{ src: file("plotly.js") }}),
  load("link", {{ rel: "stylesheet", href: file("board.css") }}),
]);
export default async (component) => (await ready)[0].mount(component);
"""


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), 3)


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    media_type = "text/css" if name.endswith(".css") else "text/javascript"
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(FILES[name].read_bytes(), 200, headers, media_type)
    return Response(compressed(name), 200, headers | {"Content-Encoding": "gzip"}, media_type)


ROUTES = [Route("/{base:path}_board/{version}/{name}", _serve)]
