"""A sheet as bytes for the browser; `static/unpack.js` reads them.

The message is the length of a JSON description as a little-endian uint32, that description, and
the arrays that it points into. It is not compressed: a browser inflates only asynchronously, which
costs a frame or two, and rasters are small already as runs.
"""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from learnlab.ui.sheet import Axis, Chart, Lookup, Mark, Raster, Sheet, Table, style

_ARRAYS: dict[Any, tuple[str, ...]] = {
    Mark: ("x", "y", "show", "upto", "shades"),
    Lookup: ("index",),
    Raster: ("codes", "lengths"),
    Table: ("tint",),
}
_FOR_DOWNLOADS: dict[Any, str] = {Mark: "columns", Table: "values"}


def pack_sheet(sheet: Sheet, steps: Mapping[str, int] | None = None) -> bytes:
    """All that a board needs to draw `sheet`. Its facts are for Python, and stay behind."""
    look = {
        "colours": style.COLOURS,
        "symbols": style.SYMBOLS,
        "scale": style.SCALE,
        "levels": style.LEVELS,
    }
    return pack({"sheet": replace(sheet, facts={}), "style": look, "steps": steps or {}})


def pack(description: Any) -> bytes:
    arrays = bytearray()

    def store(values: Any) -> dict[str, Any]:
        array = _compact(np.asarray(values))
        arrays.extend(
            bytes(-len(arrays) % 8)
        )  # typed arrays must start at a multiple of their size
        reference = {"$array": array.dtype.name, "offset": len(arrays), "shape": array.shape}
        arrays.extend(array.tobytes())
        return reference

    def describe(value: Any) -> Any:
        if isinstance(value, np.generic | np.ndarray):
            return value.tolist()
        if not is_dataclass(value):
            return list(value)
        content = {field.name: getattr(value, field.name) for field in fields(value)}
        content.pop(_FOR_DOWNLOADS.get(type(value), ""), None)
        for name in _ARRAYS.get(type(value), ()):
            if content[name] is not None:
                content[name] = store(content[name])
        if isinstance(value, Axis) and value.ticks is not None:
            content["ticks"] = list(value.ticks.items())
        return content | {"type": "Chart"} if isinstance(value, Chart) else content

    text = json.dumps(description, default=describe, allow_nan=False, separators=(",", ":"))
    return len(text).to_bytes(4, "little") + text.encode("ascii") + arrays


def _compact(array: Any) -> Any:
    """Bytes for masks; single precision wherever the loss is far below a pixel, even zoomed in."""
    if array.dtype in (np.bool_, np.uint8):
        return array.astype(np.uint8)
    finite = array[np.isfinite(array)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    size = max(-low, high)
    coarse = size == 0 or (1e-30 < size < 1e30 and size < 30 * (high - low))
    return array.astype("<f4" if coarse else "<f8")
