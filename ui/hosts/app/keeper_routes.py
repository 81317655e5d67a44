"""The addresses through which `keeper.js` reaches a visit's `Store`.

`app.py` imports this before the server starts, so it must not bring in the mathematics.
"""

from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from learnlab.core.reading.limits import MAX_BYTES
from learnlab.ui.work.store import Store

STORES: WeakValueDictionary[str, Store] = WeakValueDictionary()  # by each visit's secret
_PRIVATE = {"Cache-Control": "no-store"}


async def _exchange(request: Request) -> Response:
    visit = STORES.get(request.path_params["secret"])
    if visit is None:
        return Response(status_code=404)
    try:
        message = await request.json()
    except (ValueError, RecursionError):
        message = None
    match message:
        case {
            "entries": None | dict() as entries,
            "confirmed": int(upto),
            "refused": bool(refused),
        }:
            return JSONResponse(visit.exchange(entries, upto, refused), headers=_PRIVATE)
    return Response(status_code=400)


async def _file(request: Request) -> Response:
    visit, name = STORES.get(request.path_params["secret"]), request.path_params["name"]
    if visit is not None and request.method == "POST":
        visit.receive_file(name, await request.body())
        return Response(status_code=204)
    if visit is None or (content := visit.outgoing_file(name)) is None:
        return Response(status_code=404)
    return Response(content, 200, _PRIVATE, "application/octet-stream")


ROUTES = [
    Route("/{base:path}_kept/{secret}", _exchange, methods=["POST"], max_body_size=MAX_BYTES),
    Route(
        "/{base:path}_kept/{secret}/{name}", _file, methods=["GET", "POST"], max_body_size=MAX_BYTES
    ),
]
