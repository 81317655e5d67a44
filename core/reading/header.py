"""Which of a table's first rows holds the column names, judged by where the numbers are."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from statistics import median_high

from learnlab.core.errors import InputError
from learnlab.core.reading.cells import is_measure, is_number, is_word

_PREAMBLE = 15  # rows of titles and the like that may look like data


@dataclass(frozen=True)
class Row:
    cells: list[str]  # without surrounding spaces
    line: int  # from 1
    end: int  # in characters
    is_prose: bool = False  # a space follows each separator, or it starts like "Author:"
    gaps_above: int = 0  # empty lines, which part a title from the table

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def holds(self, field: int) -> bool:
        return field < len(self.cells) and bool(self.cells[field])


def usual_width(rows: list[Row]) -> int:
    return max(Counter(len(row.cells) for row in rows).items(), key=lambda kind: kind[::-1])[0]


class _Body:
    """What the later rows look like, since those are surely data."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.width, self.full = usual_width(rows), median_high(len(r.filled) for r in rows)
        columns = [[row.cells[f] for row in rows if row.holds(f)] for f in range(self.width)]
        self.numeric = [
            field
            for field, cells in enumerate(columns)
            if sum(map(is_number, cells)) > sum(map(is_word, cells))
        ]
        self.narrowest = min(self.width, *(len(row.cells) for row in rows if self.is_wide(row)))
        measured = [row for row in rows if any(map(is_number, self.measures(row)))]
        self.labels = Counter(cell for row in measured for cell in row.cells if is_word(cell))

    def measures(self, row: Row) -> list[str]:
        return [row.cells[field] for field in self.numeric if row.holds(field)]

    def is_wide(self, row: Row) -> bool:
        beside_row_names = len(row.cells) == self.full == 2 and not row.holds(0)
        return 2 * len(row.filled) > self.full or beside_row_names

    def has_label(self, row: Row) -> bool:
        return any(cell in self.labels for cell in row.cells)

    def has_names(self, row: Row) -> bool:
        if len(row.cells) == self.width - 1 and all(map(is_word, row.cells)):
            return self.is_wide(row) or self.width == 2
        words, numbers = (sum(map(test, self.measures(row))) for test in (is_word, is_number))
        return self.is_wide(row) and words > numbers and not self.has_label(row)

    def is_caption(self, row: Row, following: Row, follows_one: bool) -> bool:
        """Whether a row below the names describes the columns, as units or types do."""
        measures = self.measures(row)
        if any(map(is_number, measures)) or self.has_label(row):
            return False
        has_names = max(self.labels.values(), default=0) == 1 and 0 not in self.numeric
        one_word = len(set(measures)) == 1 < len(set(row.filled)) and row.holds(0)
        is_example = has_names and one_word and self.is_data(following)  # "Ann, absent, absent"
        return follows_one or (any(map(is_word, measures)) and not is_example)

    def is_data(self, row: Row) -> bool:
        fits = self.is_wide(row) and len(row.cells) >= self.narrowest and not self.has_names(row)
        return fits and (any(map(is_number, self.measures(row))) or self.has_label(row))

    def numbers_are_names(self, row: Row) -> bool:
        """0, 1, 2 or 2019, 2020 or 400, 450, "class", above rows that are nothing like them."""
        cells = self.measures(row)
        if len(cells) < 2 or not all(cell.isascii() and cell.isdigit() for cell in cells):
            return False
        first, *_ = values = list(map(int, cells))
        counts_up = values == list(range(first, first + len(values)))
        from_zero = first == 0 and (len(values) > 2 or not row.holds(0))
        if counts_up and (from_zero or 1800 < first < 2200):
            return True
        rises = values == sorted(set(values))
        lone_label = any(map(is_word, row.cells)) and not self.has_label(row)
        labels_recur = max(self.labels.values(), default=0) > 2
        fractions = sum(
            not cell.lstrip("-").isdigit() for each in self.rows for cell in self.measures(each)
        )
        mostly_fractions = 2 * fractions > len(self.rows) * len(self.numeric)
        return (
            rises
            and mostly_fractions
            and ((lone_label and labels_recur) or values[:3] == [1, 2, 3])
        )


def find(rows: list[Row], line: int | None) -> tuple[Row | None, int]:
    """The row of names (on `line`, if given), and the place of the first row of data."""
    body = _Body(rows[len(rows) // 2 :])
    header, first = _guess(rows, body)
    if line is not None and line != (header.line if header else 0):
        header = next((row for row in rows if row.line == line), None)
        if line and not header:
            raise InputError(f"Line {line} is empty or too far down to hold the column names.")
        first = rows.index(header) + 1 if header else 0
    below = first
    while header and first < len(rows) - 1:
        if not body.is_caption(rows[first], rows[first + 1], first > below):
            break
        first += 1
    return header, first


def rival_line(rows: list[Row], header: Row, first: int) -> int:
    """With two columns, "Author, Bob" above the names looks just like the names above "cm, kg"."""
    last = rows[first - 1]
    return last.line if last != header and len(header.filled) == len(set(last.filled)) == 2 else 0


def with_groups(header: Row, above: Row) -> list[str]:
    """Names that repeat or are missing, completed from a row of group names such as "Leaf"."""
    names = header.cells
    distinct = len(set(names)) == len(names) and names[-1]
    if distinct or len(above.cells) != len(names) or len(above.filled) < 2:
        return names
    groups = list(above.cells)
    for field in range(1, len(groups)):
        groups[field] = groups[field] or groups[field - 1]
    return [
        f"{group} {name}" if name and group != name else own or name
        for group, own, name in zip(groups, above.cells, names, strict=True)
    ]


def _guess(rows: list[Row], body: _Body) -> tuple[Row | None, int]:
    if not body.numeric:
        first = next(place for place, row in enumerate(rows) if body.is_wide(row))
        measures = [list(map(is_measure, row.cells)) for row in (rows[first], rows[-1])]
        if any(measures[0]) and measures[0] == measures[1]:
            return None, first
        return rows[first], first + 1
    first = next((place for place, row in enumerate(rows) if body.is_data(row)), 0)
    if not any(map(body.has_names, rows[:first])):
        # "Year, 2024" looks like data, but not if a full row of names follows it.
        for place, row in enumerate(rows[: min(_PREAMBLE, len(rows) - 1)]):
            if (
                body.has_names(row)
                and len(set(row.filled)) >= body.full
                and all(map(is_word, row.filled))
            ):
                first = place + 1
                break
    if named := [place for place in range(first) if body.has_names(rows[place])]:
        return _among(rows, named, body)
    partly_named = any(map(is_word, body.measures(rows[first]))) and not body.has_label(rows[first])
    if partly_named or (len(rows) > first + 1 and body.numbers_are_names(rows[first])):
        return rows[first], first + 1
    if first and len(rows[first - 1].cells) > 1 and all(map(is_word, rows[first - 1].cells)):
        return rows[first - 1], first  # too few names, which `layout` will say
    sparse = (
        place
        for place, row in enumerate(rows[:first])
        if len(row.cells) >= body.narrowest and not any(map(is_word, row.cells))
    )
    return None, next(sparse, first)


def _among(rows: list[Row], named: list[int], body: _Body) -> tuple[Row, int]:
    """The first full row of names. Titles and group names come above it, and units below."""

    def merit(place: int) -> tuple[bool, bool, int, int, int]:
        row, width = rows[place], body.width
        names = sum(bool(name) for name, _ in groupby(row.cells))
        names += not row.holds(0) or len(row.cells) == width - 1 > 1  # none above row names
        fits = len(row.cells) in (width, width - 1)
        order = place if row.is_prose else -place  # of several sentences, the last names columns
        is_title = row.is_prose and not body.rows[0].is_prose
        return fits, not is_title, min(names, width), row.gaps_above, order

    best = max(named, key=merit)
    return rows[best], best + 1
