"""The visitor's upload and drawings. They live in their session, and the link names them."""

from collections.abc import Mapping
from hashlib import blake2b

import streamlit as st

from core.data import Dataset
from core.drawing import Drawing
from core.errors import InputError

from . import lesson, link

UPLOAD, DRAWN = "upload", "drawn"
MAX_LINKED = 4000  # characters of a drawing in a link; web servers refuse much longer addresses
UNDO_DEPTH = 50
_TOO_LARGE = "large-"


class MissingDataError(InputError):
    """The link needs a file that only an upload can bring."""


def uploaded() -> Dataset | None:
    data: Dataset | None = st.session_state.get("uploaded")
    return data


def upload_settings(data: Dataset) -> dict[str, str]:
    """What a link says about an upload: enough to ask for the file, and to recognise it."""
    role = "label" if data.label else "predicts"
    return {
        "data": UPLOAD,
        "file": data.title,
        role: data.label or data.target,
        "check": data.fingerprint[:8],
    }


def linked_upload() -> Dataset:
    data, values = uploaded(), link.current().values
    if data is None or values.get("file", data.title) != data.title:
        name = f"the file “{values['file']}”" if "file" in values else "a file"
        raise MissingDataError(
            f"This link was made on {name}, which is not stored here. Upload it on the Data "
            "page, or choose another data set."
        )
    if not data.fingerprint.startswith(values.get("check", "")):
        lesson.note(f"Your {data.title} differs from the one that this link was made on.")
    return data


def _history() -> dict[str, Drawing]:
    history: dict[str, Drawing] = st.session_state.setdefault("drawings", {})
    return history


def _trail() -> list[str | None]:
    """The `points` settings that Undo goes back through."""
    trail: list[str | None] = st.session_state.setdefault("undo", [])
    return trail


def linked_drawing(with_classes: bool | None) -> Drawing:
    """The link's drawing; a blank one if it has none, or lacks the classes that are needed."""
    token = link.current().values.get("points")
    if token in _history():
        drawing = _history()[token]
    elif not token:
        return Drawing.blank(with_classes is not False)
    elif token.startswith(_TOO_LARGE):
        raise MissingDataError(
            "This link was made on a drawing too large to fit in it. Upload the drawing's CSV "
            "file on the Data page, or choose another data set."
        )
    else:
        try:
            drawing = Drawing.decode(token)
        except InputError as error:
            lesson.note(str(error))
            return Drawing.blank(with_classes is not False)
    return Drawing.blank(True) if with_classes and not drawing.classes else drawing


def drawing_settings(drawing: Drawing) -> dict[str, str]:
    """Remembers the drawing, and says how a link shows it."""
    token, history = drawing.encode(), _history()
    if len(token) > MAX_LINKED:
        token = _TOO_LARGE + blake2b(token.encode(), digest_size=6).hexdigest()
        history[token] = history.pop(token, drawing)
        for old in [each for each in history if each not in _trail()][:-UNDO_DEPTH]:
            del history[old]
    return {"data": DRAWN, "points": token}


def fits_in_link(settings: Mapping[str, str]) -> bool:
    return not settings.get("points", "").startswith(_TOO_LARGE)


def checkpoint() -> None:
    _trail().append(link.current().values.get("points"))
    del _trail()[:-UNDO_DEPTH]


def can_undo() -> bool:
    return bool(_trail())


def undo() -> None:
    link.current().set({"points": _trail().pop()} if _trail() else {})
