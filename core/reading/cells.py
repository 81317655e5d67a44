"""What a column's text means: numbers, however they are written, or labels."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from .spreadsheets import ESCAPED

# Blanks in a column of numbers. Among labels, these words are labels.
MISSING = frozenset(
    ["", "?", "-", "--", "–", "—", ".", "..", "na", "n/a", "n.a.", "nan", "<na>", "null", "none"]
) | {"missing", "#n/a", "#nv", "#div/0!", "#value!", "#num!", "#null!", "#ref!", "#name?"}
_DECORATION = re.compile("[$€£%]")
_SPACES = " \u00a0\u202f'’"  # all used between thousands


def _number(decimal: str, thousands: str) -> str:
    whole = rf"(?:[1-9][0-9]{{0,2}}(?:[{thousands}{_SPACES}][0-9]{{3}})+|[0-9]+)"
    digits = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?"
    return rf"[+−-]?(?:{digits}|[iI]nf(?:inity)?)|\({digits}\)|{digits}-"  # as accountants write −


_NUMBER = {".": _number(".", ","), ",": _number(",", ".")}
_ANY_NUMBER = re.compile("|".join(_NUMBER.values()))
_GENOTYPE = re.compile(r"(?:(\w)\1)+")  # AA, Aa and aa, in lower case


def is_number(cell: str) -> bool:
    return bool(_ANY_NUMBER.fullmatch(_DECORATION.sub("", cell).strip()))


def is_word(cell: str) -> bool:
    return cell.strip().lower() not in MISSING and not is_number(cell)


class TextColumn:
    """A column that pandas did not read as numbers. Each distinct cell is looked at once."""

    def __init__(self, name: str, column: "pd.Series[str]") -> None:
        self.name = name
        self._codes, distinct = pd.factorize(column.astype("str").fillna(""))
        self._raw = pd.Series(distinct, dtype="str")
        self._counts = np.bincount(self._codes)
        self._bare = self._raw.str.replace(_DECORATION.pattern, "", regex=True).str.strip()
        self._missing = self._raw.str.strip().str.lower().isin(MISSING)
        self._fits = {
            mark: self._bare.str.fullmatch(f"(?:{form})") for mark, form in _NUMBER.items()
        }
        self._numeric = self._fits["."] | self._fits[","]
        # The decimal marks under which the whole column is numbers.
        self.marks = [
            mark for mark, fits in self._fits.items() if fits.any() and (fits | self._missing).all()
        ]

    def ambiguity(self) -> InputError | None:
        """Whether a comma in it could be a decimal mark or could part the thousands."""
        with_comma = self._bare[self._bare.str.contains(",", regex=False)]
        if len(self.marks) < 2 or with_comma.empty:
            return None
        return InputError(
            f"In column “{self.name}”, the comma in {with_comma.iloc[0]} could be a decimal mark "
            "or could separate thousands. Choose the decimal mark."
        )

    def numbers(self, decimal: str) -> np.ndarray:
        mark = decimal if decimal in self.marks else self.marks[0]
        thousands = "," if mark == "." else "."
        text = self._bare.str.replace(f"[{thousands}{_SPACES}]", "", regex=True)
        text = text.str.replace(",", ".").str.replace("−", "-")
        text = text.str.replace(r"^\(?(.+)[)-]$", r"-\1", regex=True).mask(self._missing, "nan")
        return np.asarray(text.astype("float64"))[self._codes]

    def obstacle(self) -> str | None:
        """Why a column that is mostly numbers has to be text, or why rows may be missing."""
        if (broken := self._raw.str.contains("\n", regex=False)).any():
            row = int(np.argmax(broken.to_numpy()[self._codes])) + 1
            return (
                f"In row {row}, a cell of “{self.name}” spans several "
                "lines: check its quotation marks."
            )
        if self._counts[self._numeric].sum() <= self._counts[~self._missing].sum() / 2:
            return None
        usual = max(self._fits.values(), key=lambda fits: fits.sum())
        odd = int(np.argmax(~usual & ~self._missing))
        row = int(np.argmax(self._codes == odd)) + 1
        return f"Column “{self.name}” is read as text, because row {row} holds “{self._raw[odd]}”."

    def labels(self, keep: frozenset["Merge"]) -> tuple["pd.Series[str]", list["Merge"]]:
        """The labels without stray spaces and stray capitals, and each merge that this took."""
        names = self._raw.str.strip().str.replace(ESCAPED, r"\1", regex=True)
        merges: list[Merge] = []
        if len(names) <= 500:  # more than that is free text
            spellings: dict[str, dict[str, int]] = {}
            for code in np.argsort(-self._counts, kind="stable").tolist():
                name, count = " ".join(names[code].split()), int(self._counts[code])
                alike = spellings.setdefault(name.casefold(), {})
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
        return names.mask(names == "").take(self._codes).reset_index(drop=True), merges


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
