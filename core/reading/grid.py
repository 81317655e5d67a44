"""A table's cells in rows and named columns, before their meaning is worked out."""

import io
import re
from functools import cached_property

import numpy as np
import pandas as pd

from learnlab.core.errors import InputError
from learnlab.core.reading import limits
from learnlab.core.reading.layout import Layout

_SHEET_ROWS = 2**20  # Excel may write out a whole sheet of empty rows


class Grid:
    """The rows that are not empty, numbered from 1. Columns are numbered from 0."""

    def __init__(self, text: str, layout: Layout) -> None:
        self.layout, self._text = layout, text
        self.cells = self._parse(None, as_text=False)
        limits.require_at_most(len(self.cells), limits.MAX_ROWS, "rows", slack=100)
        self.captions = len(self._parse(layout.data_start, as_text=True))

    @cached_property
    def written(self) -> pd.DataFrame:
        """As `cells`, but with numbers as they were written."""
        return self._parse(None, as_text=True)

    def _parse(self, end: int | None, as_text: bool) -> pd.DataFrame:
        """The rows from below the header up to the character `end`."""
        layout = self.layout
        content = self._text[layout.start : end].encode()
        if not content or content.isspace():
            return pd.DataFrame()
        lines = max(content.count(b"\n"), content.count(b"\r"))
        cells = lines * len(layout.names)
        limits.require_at_most(cells, limits.MAX_CELLS, "cells, counting empty ones")
        try:
            frame = pd.read_csv(
                io.BytesIO(content),
                sep=r"\s+" if layout.separator == " " else layout.separator,
                names=list(range(len(layout.names))),
                dtype="str" if as_text else None,
                keep_default_na=False,
                na_values=[""],
                skipinitialspace=layout.padded_quotes,
                low_memory=False,
                nrows=_SHEET_ROWS + 1,
            )
        except pd.errors.ParserError as error:
            if long := re.search(r"in line (\d+)", str(error)):
                raise _uneven(f"Line {int(long[1]) + layout.header_line}", "more") from error
            raise InputError("A quotation mark opens a cell that never closes.") from error
        slack = _SHEET_ROWS - limits.MAX_ROWS
        limits.require_at_most(len(frame), limits.MAX_ROWS, "rows", slack=slack)
        if frame[0].hasnans:
            frame = frame.dropna(how="all")
        # A copy joins the columns of each type, which makes work on a wide table much faster.
        return frame.copy().set_axis(pd.RangeIndex(1, len(frame) + 1))

    def table(self, left_out: list[int]) -> tuple[pd.DataFrame, dict[str, int], list[int]]:
        """The other rows under distinct names, each name's column, and the columns of side notes.

        Side notes stand to the right of an empty column, and fill less than half of the rows.
        """
        frame, layout = self.cells.drop(left_out) if left_out else self.cells, self.layout
        if frame.empty:
            raise InputError("The table has no rows of data.")
        filled = frame.notna().to_numpy()
        counts = filled.sum(axis=0)
        used = [field for field, name in enumerate(layout.names) if name or counts[field]]
        aside: list[int] = []
        for place in range(2, len(used)):
            if used[place] > used[place - 1] + 1 and 2 * counts[used[place] :].max() < len(frame):
                used, aside = used[:place], used[place:]
                break
        surplus = np.asarray(
            filled[:, [field for field in used if field >= layout.width]].any(axis=1)
        )
        if surplus.any():
            raise _uneven(f"Row {frame.index[surplus][0]} of the data", "more")
        if layout.separator == " " and not (last := filled[:, layout.width - 1]).all():
            raise _uneven(f"Row {frame.index[~last][0]} of the data", "fewer")
        fields: dict[str, int] = {}
        for place, field in enumerate(used):
            name = base = " ".join(layout.names[field].split()) or f"column {place + 1}"
            copies = 1
            while name in fields:
                name = f"{base} ({(copies := copies + 1)})"
            fields[name] = field
        return frame[np.array(used)].set_axis(list(fields), axis=1), fields, aside


def _uneven(where: str, how: str) -> InputError:
    return InputError(
        f"{where} has {how} cells than the other rows, so it is unclear which column each belongs "
        "to. Look there for a stray separator or a missing value."
    )
