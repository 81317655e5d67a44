"""The visitor's drawings. The link's `points` holds the one on show, or names it if it is large.

The browser keeps two trails of versions, one of drawings with classes and one of curves. The last
version in a trail is the drawing to come back to, and Undo walks back through the others.
"""

import time
from hashlib import blake2b

from learnlab.core.drawing import Drawing
from learnlab.core.errors import InputError
from learnlab.ui.work.store import Store

DRAWN = "drawn"  # the value of the link's `data`
MAX_LINKED = 4000  # characters of a drawing in a link; web servers refuse much longer addresses
UNDO_DEPTH = 50
_LARGE = "large-"


def _token(code: str) -> str:
    if len(code) <= MAX_LINKED:
        return code
    return _LARGE + blake2b(code.encode(), digest_size=6).hexdigest()


def fits_in_link(token: str) -> bool:
    return not token.startswith(_LARGE)


def _prefix(with_classes: bool) -> str:
    return "drawing/classes/" if with_classes else "drawing/curve/"


def _trail(store: Store, with_classes: bool) -> list[tuple[str, str]]:
    """The key and the encoded drawing of each version, oldest first."""
    prefix = _prefix(with_classes)
    return sorted((prefix + when, code) for when, code in store.under(prefix).items())


def _seen(store: Store) -> dict[bool, str]:
    """The last drawing with classes and the last curve that this visit has shown, latest last.
    They may have come from a link, or be in the middle of a stroke, and so be in no trail."""
    seen: dict[bool, str] = store.session.setdefault("drawings", {})
    return seen


def show(store: Store, drawing: Drawing, token: str = "") -> str:
    """The `points` setting that shows `drawing`. That is `token`, however long, if it holds it."""
    kind, code = bool(drawing.classes), drawing.encode()
    _seen(store).pop(kind, None)
    _seen(store)[kind] = code
    holds_it = token and fits_in_link(token) and Drawing.decode(token) == drawing
    return token if holds_it else _token(code)


def latest(store: Store, with_classes: bool) -> Drawing | None:
    codes = [code for _, code in _trail(store, with_classes)[-1:]]
    code = _seen(store).get(with_classes) or next(iter(codes), None)
    return Drawing.decode(code) if code else None


def linked(store: Store, token: str | None, with_classes: bool | None) -> Drawing:
    """The link's drawing. If it has none that suits, the visitor's own, or else a blank one.
    Regression can use any drawing, and `with_classes` is None where both kinds are as good."""
    if token:
        drawing = Drawing.decode(token if fits_in_link(token) else _large(store, token))
        if drawing.classes or not with_classes:
            return drawing
    kinds = {True: [True], False: [False, True], None: [*reversed(_seen(store)), True, False]}
    own = (latest(store, kind) for kind in kinds[with_classes])
    return next(filter(None, own), Drawing.blank(with_classes is not False))


def _large(store: Store, token: str) -> str:
    for code in (*_seen(store).values(), *store.under("drawing/").values()):
        if _token(code) == token:
            return str(code)
    raise InputError(
        "This address names a large drawing that this browser does not keep. To share a large "
        "drawing, use Copy link, which gives a file to send with the link."
    )


def save(store: Store, drawing: Drawing, before: Drawing | None = None) -> None:
    """Add a version. `before` is the drawing that was edited; without it, this is a new one."""
    kind = bool(drawing.classes)
    trail = _trail(store, kind)
    if before is None and trail and not Drawing.decode(trail[-1][1]).points:
        store.put(trail.pop()[0], None)  # an empty plane is not worth undoing a new drawing for
    for code in (version.encode() for version in (before, drawing) if version):
        if not trail or trail[-1][1] != code:
            last = int(trail[-1][0].removeprefix(_prefix(kind))) if trail else 0
            trail.append((f"{_prefix(kind)}{max(last + 1, time.time_ns() // 10**6):015d}", code))
            store.put(*trail[-1])
    for key, _ in trail[: -UNDO_DEPTH - 1]:
        store.put(key, None)


def can_undo(store: Store, drawing: Drawing) -> bool:
    return drawing.encode() in [code for _, code in _trail(store, bool(drawing.classes))[1:]]


def undo(store: Store, drawing: Drawing) -> Drawing:
    """The version before `drawing`, which leaves the trail."""
    trail, code = _trail(store, bool(drawing.classes)), drawing.encode()
    for place in range(len(trail) - 1, 0, -1):
        if trail[place][1] == code:
            store.put(trail[place][0], None)
            return Drawing.decode(trail[place - 1][1])
    return drawing
