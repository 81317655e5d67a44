"""Rows that are not examples: units, repeated names, remarks and summaries, in any language."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from learnlab.core.arrays import Array, Floats
from learnlab.core.reading.cells import as_shown, is_measure, is_number, is_word
from learnlab.core.reading.grid import Grid

LAST = 10  # the rows at the end, among which remarks and summaries are looked for
_COMPARED = 30  # columns


def not_data(grid: Grid) -> dict[int, str]:
    """The numbers of the rows that their form gives away, each with the reason."""
    found = dict.fromkeys(range(1, grid.captions + 1), "above the first values")
    found |= dict.fromkeys(_repeats_of_the_names(grid), "the column names again")
    for row in grid.cells.index[:0:-1][:LAST]:
        if not _is_remark(grid, row):
            break
        found[row] = "a remark below the table"
    return found


def _repeats_of_the_names(grid: Grid) -> list[int]:
    """Files that were joined end to end each bring their own."""
    repeats = np.full(len(grid.cells), any(grid.layout.names))
    for field, name in enumerate(grid.layout.names):
        if name and repeats.any():
            cells = grid.cells[field][repeats]
            is_text = cells.dtype.kind not in "iufb"
            repeats[repeats] = is_text and cells.astype("str").str.strip("\ufeff ") == name
    return list(grid.cells.index[repeats])


def _is_remark(grid: Grid, row: int) -> bool:
    """A row that starts with new words where the rows above start, and has no row's form."""
    cells, above = grid.cells.loc[row].dropna(), grid.cells.iloc[: row - 1].head(50)
    text, first = cells.iloc[0], cells.index[0]
    usual = above.notna().sum(axis=1).median()
    if not isinstance(text, str) or not is_word(text) or is_measure(text) or usual < 2:
        return False
    column = above[first].dropna().astype("str")
    if first > above.notna().any().argmax() or (grid.cells[first] == text).sum() > 1:
        return False
    among_numbers = 2 * sum(map(is_number, column)) > len(column)
    announces = r"^#(?: |$)|\w ?:(?: |$)"  # "Source: ..."
    if re.search(announces, text) and not column.head(1).str.contains(announces).any():
        return (
            among_numbers
            or len(cells) != usual
            or (usual == 2 and not column.str.contains(":").any())
        )
    no_values = not any(is_measure(str(cell)) for cell in cells)
    return len(cells) == 1 or (among_numbers and len(cells) < usual and (no_values or row > 3))


def summaries(cells: pd.DataFrame, frame: pd.DataFrame) -> tuple[dict[int, str], list[str]]:
    """The last rows that hold totals, means and the like, and notes on those that only may.

    Such a block has a row of sums or means of the rows above it. Since an example can match
    these too, the match must be unlikely to be chance. `frame` is what was read from `cells`.
    """
    frame = frame.iloc[:, :_COMPARED]
    values = frame.select_dtypes("number").to_numpy(float)
    dated = frame.select_dtypes(["datetime", "datetimetz"]).tail(LAST).notna().any(axis=1)
    start = len(frame)
    while start > max(2, len(frame) - LAST) and _may_summarise(cells, frame.index[start - 1]):
        if dated[frame.index[start - 1]]:
            break
        start -= 1
    if start == len(frame) or not values.size:
        return {}, []
    # The count, the sum and the sum of squares of the rows above each of the last rows.
    powers = [~np.isnan(values), (known := np.nan_to_num(values)), known**2]
    moments = [each[: start - 1].sum(axis=0) + each[start - 1 :].cumsum(axis=0) for each in powers]
    gaps = (
        frame.iloc[start:].isna().to_numpy() & frame.iloc[:start].head(50).notna().all().to_numpy()
    )
    labelled = [bool(_words(cells, row)) for row in frame.index[start:]] | gaps.any(axis=1)
    doubts: list[str] = []
    for first in range(start, len(frame)):
        block, numbers = values[first:], list(frame.index[first:])
        chances = _chances(
            block, [each[first - start] for each in moments], labelled[first - start :]
        )
        chances[gaps[first - start :].any(axis=1) & (chances < 1)] /= 10
        if chances.min() == 1:
            # Minima, maxima or medians alone are too often an example's own values to be left out.
            several = np.isfinite(block[0]).sum() > 1  # one number alone matches by chance
            could_be = len(block) <= 3 and several and labelled[first - start :].all()
            if could_be and not doubts and _share_matched(block[:1], values[:first])[0] == 1:
                whole = _share_matched(block, values[:first]) == 1
                doubts = _pointed_out(cells, list(frame.index[first:][whole]))
            continue
        matched, anchor = _share_matched(block, values[:first]), int(np.argmax(chances < 1))
        if (matched[:anchor] < 1).any() or not labelled[first - start :][:anchor].all():
            continue
        is_summary = (matched >= 0.5) | (chances < 1)
        # Further rows, such as maxima, are evidence too, unless a single number made them match.
        support = np.count_nonzero((matched == 1) & (chances == 1)) * (block.shape[1] > 1)
        if chances.min() / 10**support < (0.01 if is_summary.all() else 1e-4):
            found = dict.fromkeys(frame.index[first:][is_summary], "a summary of the rows above")
            return found, _pointed_out(cells, list(frame.index[first:][~is_summary]))
        if is_summary.mean() >= 0.5:
            doubts = doubts or _pointed_out(cells, numbers)
    return {}, doubts


def _words(cells: pd.DataFrame, row: int) -> dict[int, str]:
    written = enumerate(cells.iloc[row - 1, :_COMPARED])
    return {f: c for f, c in written if isinstance(c, str) and is_word(c) and not is_measure(c)}


def _may_summarise(cells: pd.DataFrame, row: int) -> bool:
    """A word that also labels other rows, such as "average", is a label."""
    words = _words(cells, row).items()
    return all((cells[field] == word).sum() == 1 for field, word in words)


def _steps(block: Floats) -> Floats:
    """The place of each number's last digit: 0.1 for 24.9."""
    digits = np.full(block.shape, 9)
    for count in range(8, -1, -1):
        digits[block == block.round(count)] = count
    steps: Floats = np.maximum(10.0**-digits, 1e-9 * np.abs(block))
    return steps


def _chances(block: Floats, moments: list[Floats], labelled: Array) -> Floats:
    """For each row, roughly the probability that an example would be as near the sums or means.

    It is 1 unless at least half of the row's numbers match to their last digit, and most come
    near. A row without a label must match the sums throughout, and of four rows or more: in a table
    of y = 2x, the third row is the sum of the first two.
    """
    count, total, squares = moments
    steps, numbers = _steps(block), np.isfinite(block).sum(axis=1)
    with np.errstate(all="ignore"):  # constant and empty columns give NaN, and match nothing
        mean = total / count
        spread = np.sqrt(squares / count - mean**2)
        density = np.exp(-(((block - mean) / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi))
        off_total = np.where(squares < total**2, np.abs(block - total), np.inf)
        off = np.minimum(off_total, np.where(labelled[:, None], np.abs(block - mean), np.inf))
        exact = off <= 0.501 * steps
        chance = np.maximum(2 * off, steps) * density
        telling = (exact | (off < 0.02 * spread)) & (chance < 0.1)
    needed = np.maximum(1, np.where(labelled, numbers / 2, np.maximum(numbers, 2)))
    enough = ((exact & telling).sum(axis=1) >= needed) & (labelled | (count.max() >= 4))
    together = np.where(telling, chance, 1).prod(axis=1)
    most_agree = 2 * (exact | telling).sum(axis=1) > numbers
    return np.where(enough & (most_agree | (together < 1e-6)), together, 1.0)


def _share_matched(block: Floats, above: Floats) -> Floats:
    """For each row, the largest share of its numbers that are one statistic of the rows above."""
    body = pd.DataFrame(above)
    statistics = np.vstack(
        [body.describe(), body.sum(), body.std(ddof=0), body.var(), body.var(ddof=0), body.sem()]
    )
    matches = np.abs(block - statistics[:, None]) <= 0.501 * _steps(block)
    shares: Floats = matches.sum(axis=2).max(axis=0) / np.isfinite(block).sum(axis=1).clip(1)
    return shares


def _pointed_out(cells: pd.DataFrame, numbers: list[int]) -> list[str]:
    return [
        f"Row {row} ({text}) may be a summary of the rows above. If it is, leave it out."
        for row, text in texts(cells, numbers).items()
    ]


def texts(cells: pd.DataFrame, numbers: list[int]) -> dict[int, str]:
    """A short text of each row's cells."""

    def text(row: Array) -> str:
        known = row[~pd.isna(row)][:20]
        whole = ", ".join(f"{c:.10g}" if isinstance(c, float) else as_shown(str(c)) for c in known)
        whole = whole.lstrip("\ufeff")
        return whole if len(whole) <= 60 else f"{whole[:59]}…"

    return dict(zip(numbers, map(text, cells.loc[numbers].to_numpy(object)), strict=True))


def notes(cells: pd.DataFrame, reasons: dict[int, str]) -> list[str]:
    said = []
    for reason in dict.fromkeys(reasons.values()):
        numbers = sorted(row for row in reasons if reasons[row] == reason)
        shown = [f"{row} ({text})" for row, text in texts(cells, numbers[:5]).items()]
        said.append(left_out("Row", [*shown, *numbers[5:]], reason))
    return said


def left_out(what: str, items: Sequence[object], reason: str) -> str:
    subject = f"{what} {items[0]} is" if len(items) == 1 else f"{what}s {listed(items)} are"
    return f"{subject} left out{f': {reason}' if reason else ''}."


def listed(items: Sequence[object], most: int = 5) -> str:
    shown = [*map(str, items[:most]), *[f"{len(items) - most:,} more"] * (len(items) > most)]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
