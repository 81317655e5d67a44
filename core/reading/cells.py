"""What a column's text means: numbers, however they are written, or labels."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from learnlab.core.arrays import Array, Floats
from learnlab.core.reading.spreadsheets import ESCAPED

# Blanks in a column of numbers. Among labels, these words are labels.
MISSING = frozenset(
    [
        "",
        "?",
        "-",
        "--",
        "–",
        "—",
        ".",
        "..",
        "...",
        ":",
        "na",
        "n/a",
        "n.a.",
        "nan",
        "<na>",
        "null",
    ]
).union(
    ["none", "missing", "#n/a", "#nv", "#div/0!", "#value!", "#num!", "#null!", "#ref!", "#name?"]
)
OTHER_MARK = {".": ",", ",": "."}
_SPACES = " \u00a0\u202f'’"  # all used between thousands
_CURRENCY = "$¢-¥֏฿\u20a0-\u20c0﷼￠￡￥￦"
_SYMBOL = rf"(?:[A-Z]{{1,3}})?[{_CURRENCY}]|%|^(?:USD|EUR|GBP|CHF|JPY|CNY|INR|kr|Rs|Rp|Fr)\.?"
_LETTER = "A-Za-zµÀ-ɏͰ-ۿ\u3040-\u9fff가-힣°‰℃"
_UNIT = rf"([0-9])[{_SPACES}]?/?[{_LETTER}][{_LETTER}/²³·.]{{0,11}}(?:m[23])?$|([0-9]) ?m[23]$"
_BOUND = r"[<>≤≥]=? ?[0-9.,]+|[0-9]+ ?\+"  # such as 3+
_FEW = 10  # numbers that may be codes of classes


def _number(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:(?:[{thousands}][0-9]{{2}})*[{thousands}{_SPACES}][0-9]{{3}})+"
    plain = rf"(?:[0-9]+(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?"
    digits = rf"(?:{grouped}(?:[{decimal}][0-9]*)?|{plain})"
    return rf"[+−-]? ?(?:{digits}|[iI]nf(?:inity)?)|\({digits}\)|{digits}-"  # as accountants do


_NUMBER = {mark: _number(mark, other) for mark, other in OTHER_MARK.items()}
_ANY_NUMBER = re.compile("|".join(_NUMBER.values()))
_GENOTYPE = re.compile(r"(?:(\w)\1)+")  # AA, Aa and aa, in lower case
# A workbook's number cell 1.234 is written 1.234e0, so that its point cannot separate thousands.
_NUMBER_CELL = r"^(-?[0-9]+\.[0-9]{3})e0$"


def is_number(cell: str) -> bool:
    return bool(
        _ANY_NUMBER.fullmatch(cell) or _ANY_NUMBER.fullmatch(re.sub(_SYMBOL, "", cell).strip())
    )


def is_measure(cell: str) -> bool:
    """A number, with or without a unit."""
    return is_number(cell) or is_number(re.sub(_UNIT, r"\1\2", cell))


def is_word(cell: str) -> bool:
    return cell.strip().lower() not in MISSING and not is_number(cell)


def as_shown(cell: str) -> str:
    return re.sub(_NUMBER_CELL, r"\1", cell)


def fitting(cells: "pd.Series[str]", pattern: str) -> Array:
    """Which cells match in full. Arrow is quicker on many, but compiles the pattern every time."""
    engine = cells.astype(object) if len(cells) < 1000 else cells
    return engine.str.fullmatch(f"(?:{pattern})").to_numpy(bool)


def _floats(cells: "pd.Series[str]", decimal: str) -> Array:
    if cells.str.contains(f"[^0-9{decimal}-]|-$").any():
        cells = cells.str.replace(f"[{_SPACES}{OTHER_MARK[decimal]}]", "", regex=True)
        cells = cells.str.replace("−", "-").str.replace(r"^\(?(.+)[)-]$", r"-\1", regex=True)
    return np.asarray(cells.str.replace(decimal, ".").astype("float64"))


class TextColumn:
    """A column that pandas did not read as numbers. Each distinct cell is looked at once."""

    def __init__(self, column: pd.Series, missing: Collection[str] = ()) -> None:
        self.name, self._rows = str(column.name), column.index
        text = column.astype("str").fillna("")
        self.codes, distinct = pd.factorize(text)
        self._raw = pd.Series(distinct, dtype="str")
        self.counts = np.bincount(self.codes)
        self.text = self._raw.str.strip()
        if (wide := self.text.str.contains("[\uff10-\uff19]")).any():  # full-width digits
            self.text = self.text.mask(wide, self.text.str.normalize("NFKC"))
        self._declared = missing
        self.missing = self.text.str.lower().isin(MISSING).to_numpy()
        if missing:
            self.missing = self.missing | self.text.isin(missing).to_numpy()
        self._bare = self.text
        self._match_numbers()
        self._with_unit = np.zeros(len(distinct), dtype=bool)
        others = ~self._numeric & ~self.missing
        if others.any() and self.text[others].str.contains("[0-9]").any():
            self._bare = self.text.str.replace(_SYMBOL, "", regex=True).str.strip()
            self._bare = self._bare.str.replace(_UNIT, r"\1\2", regex=True)
            self._match_numbers()
            self._with_unit = self._numeric & others
        self.unit = self._settle_unit()
        self.odd = ~self._numeric & ~self.missing
        self.mostly_numbers = self.counts[self._numeric].sum() > self.counts[self.odd].sum()
        self.is_numeric = self.mostly_numbers and not self._holds_codes()

    def _match_numbers(self) -> None:
        cells = self._bare
        self._fits = {mark: fitting(cells, form) & ~self.missing for mark, form in _NUMBER.items()}
        self._numeric = self._fits["."] | self._fits[","]
        self._has = {mark: cells.str.contains(mark, regex=False).to_numpy() for mark in _NUMBER}

    def _settle_unit(self) -> str:
        """The column's usual unit. A cell in another unit stops counting as a number."""
        if not self._with_unit.any():
            return ""
        units = self.text[self._with_unit].str.replace(f"[0-9.,()+−{_SPACES}-]", "", regex=True)
        kinds = units.str.replace(r"^(.{3,})s$", r"\1", regex=True)  # 1 year, 2 years
        counts = pd.Series(self.counts[self._with_unit], units.index).groupby(kinds).sum()
        usual = kinds == counts.idxmax()
        unit = str(units[usual].iloc[0])
        plain = self.counts[self._numeric & ~self._with_unit].sum()
        if counts.max() < plain and not re.fullmatch(_SYMBOL, unit):
            usual[:], unit = False, ""
        self._numeric[usual.index[~usual]] = False
        return unit

    def _holds_codes(self) -> bool:
        """A few numbers that repeat, beside a label of equal standing: 1, 2 and 3+."""
        kinds = self._numeric.sum()
        if kinds > min(_FEW, self.counts[self._numeric].sum() / 2):
            return False
        common = self.counts >= max(2, len(self.codes) / 10)
        return bool((self.odd & (common | self.text.str.fullmatch(f"(?:{_BOUND})"))).any())

    def _with(self, mark: str) -> Array:
        cells: Array = self._numeric & self._has[mark]
        return cells

    def shows(self, mark: str, as_decimal: bool) -> bool:
        """Whether some cell is a number only if `mark` is (or is not) the decimal mark."""
        impossible = OTHER_MARK[mark] if as_decimal else mark
        return bool((self._with(mark) & ~self._fits[impossible]).any())

    def _own_decimal(self, mark: str) -> str | None:
        """The decimal mark for a cell such as 1.234, if other cells of the column settle it."""
        if self.shows(mark, as_decimal=True):
            return mark
        return OTHER_MARK[mark] if self.shows(mark, as_decimal=False) else None

    def doubt(self, mark: str) -> str | None:
        """A cell in which `mark` may be the decimal mark or may separate thousands."""
        either = self._with(mark) & self._fits["."] & self._fits[","]
        return (
            str(self.text[either].iloc[0]) if either.any() and not self._own_decimal(mark) else None
        )

    def looks_grouped(self) -> bool:
        """Nobody writes decimals as 12.401 beside 850, or as 1.200 beside 35."""
        whole = self._bare[self._bare.str.fullmatch("[1-9][0-9]{0,2}")]
        ends_in_zero = self._bare.str.fullmatch("[0-9]+[.,][0-9]{2}0").any()
        return len(whole) > 0 and bool(ends_in_zero or whole.str.len().max() == 3)

    def numbers(self, decimal: str) -> tuple[Floats, list[str]]:
        """The values, with `decimal` as the mark where there is doubt, and notes on units."""
        commas = ~self._fits["."]
        for mark in OTHER_MARK:
            if (self._own_decimal(mark) or decimal) == ",":
                commas |= self._with(mark) & self._fits[","]
        values = np.full(len(commas), np.nan)
        for mark, cells in ((",", self._numeric & commas), (".", self._numeric & ~commas)):
            if cells.any():
                values[cells] = _floats(self._bare[cells], mark)
        notes = [f"“{self.name}” is read as numbers, in {self.unit}."] * bool(self.unit)
        if self.unit == "%" and self._plain_numbers_are_fractions(values):
            values[self._with_unit] = (values[self._with_unit] / 100).round(14)
            notes = [f"“{self.name}” mixes fractions and percentages, so 10% is read as 0.1."]
        return values[self.codes], notes

    def _plain_numbers_are_fractions(self, values: Floats) -> bool:
        """Whether they are nearer in size to a hundredth of the percentages than to these."""
        known = np.isfinite(values) & (values != 0)
        plain, marked = (
            np.abs(values[known & side]) for side in (~self._with_unit, self._with_unit)
        )
        return bool(len(plain) and len(marked) and 10 * np.median(plain) < np.median(marked))

    @property
    def is_plain(self) -> bool:
        """Whether it holds nothing but numbers, blanks and the signs $, €, £ and %."""
        return not self.odd.any() and self.unit in ("", *"$€£%")

    def remarks(self) -> list[str]:
        """About a column of labels: why it is not numbers, or why rows may be missing."""
        if (broken := self._raw.str.contains("\n", regex=False)).any():
            row = self._rows[broken.to_numpy()[self.codes]][0]
            return [
                f"In row {row}, a cell of “{self.name}” spans several lines: "
                "check its quotation marks."
            ]
        if not self.mostly_numbers:
            return []
        label = self.text[self.odd].iloc[0]
        return [f"“{self.name}” is read as text, because it holds a few codes and “{label}”."]

    def labels(self, keep: frozenset["Merge"]) -> tuple["pd.Series[str]", list["Merge"]]:
        """The labels without stray spaces and stray capitals, and each merge that this took."""
        names = self.text.str.replace(ESCAPED, r"\1", regex=True)
        names = names.str.replace(_NUMBER_CELL, r"\1", regex=True)
        names = names.mask(names.isin(self._declared), "")
        merges: list[Merge] = []
        if len(names) <= 500:  # more than that is free text
            spellings: dict[str, dict[str, int]] = {}
            for code in np.argsort(-self.counts, kind="stable").tolist():
                name, count = " ".join(names[code].split()), int(self.counts[code])
                name = unicodedata.normalize("NFC", name)  # é may be stored as e and an accent
                alike = spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), {})
                if (
                    name
                    and alike
                    and (name in alike or _is_stray(name, count, max(alike.values())))
                ):
                    name = name if name in alike else next(iter(alike))
                    merges.append(Merge(self.name, self._raw[code], name, count))
                    if merges[-1] in keep:
                        name = f"“{self._raw[code]}”" if name == names[code] else names[code]
                else:
                    alike[name] = count
                names[code] = name
        names = names.mask((names == "") | names.isin(self._declared))
        return names.take(self.codes).set_axis(self._rows), merges


@dataclass(frozen=True)
class Merge:
    column: str
    written: str
    into: str
    rows: int


def _is_stray(name: str, count: int, usual_count: int) -> bool:
    """Case is meaning in genotypes, and may be in single letters; in words it is a slip."""
    if _GENOTYPE.fullmatch(name.casefold()):
        return False
    return len(name) > 1 or 4 * count <= usual_count
