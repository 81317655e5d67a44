"""Files to take home."""

import csv
import io
from collections.abc import Iterable, Sequence

from core.reading.spreadsheets import escape


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which Excel recognises UTF-8."""
    text = io.StringIO()
    cells = ([escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig")
