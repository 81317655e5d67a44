"""How a table is read and what is learned from it, in a form that fits in a link."""

from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass, field, replace
from typing import Any

import pandas as pd

from learnlab.core.data import tokens
from learnlab.core.errors import InputError
from learnlab.core.reading.cells import Merge
from learnlab.core.reading.layout import SEPARATORS
from learnlab.core.reading.roles import Roles, guess_roles
from learnlab.core.tables import Format

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}


@dataclass(frozen=True)
class Choices:
    """What is None is guessed. The inputs are given by `inputs` or by `unused`, whichever is the
    shorter list."""

    format: Format = field(default_factory=Format)
    target: str | None = None
    classify: bool | None = None
    inputs: tuple[str, ...] | None = None
    unused: tuple[str, ...] | None = None

    def with_roles(self, roles: Roles, columns: Iterable[str]) -> "Choices":
        used = {roles.target, *roles.inputs}
        unused = tuple(name for name in columns if name not in used)
        lists = (None, unused) if len(unused) <= len(roles.inputs) else (roles.inputs, None)
        return Choices(self.format, roles.target, roles.classify, *lists)

    def roles(self, frame: pd.DataFrame) -> Roles:
        """Roles that were chosen for other columns, as on another sheet, give way to a guess."""
        if self.target not in frame.columns:
            return guess_roles(frame)
        guess = guess_roles(frame, self.target)
        others = [name for name in frame.columns if name != self.target]
        if self.inputs is not None:
            guess = replace(guess, inputs=tuple(name for name in others if name in self.inputs))
        elif self.unused is not None:
            guess = replace(guess, inputs=tuple(name for name in others if name not in self.unused))
        return guess if self.classify is None else replace(guess, classify=self.classify)

    def encode(self) -> str:
        form = asdict(self.format) | {"keep": sorted(map(astuple, self.format.keep))}
        content = form | {name: value for name, value in vars(self).items() if name != "format"}
        defaults: dict[str, Any] = asdict(Format()) | {"keep": []}
        return tokens.encode({k: v for k, v in content.items() if v != defaults.get(k)})

    @classmethod
    def decode(cls, token: str) -> "Choices":
        """An empty token means no choices."""
        try:
            given = tokens.decode(token) if token else {}
            content = {name: _PARSERS[name](value) for name, value in dict(given).items()}
        except (KeyError, TypeError, ValueError):
            raise InputError(
                "The part of this link that says how to read its table is damaged, perhaps "
                "because the link was cut short."
            ) from None
        roles = {
            name: content.pop(name, None) for name in ("target", "classify", "inputs", "unused")
        }
        return cls(Format(**content), **roles)


def _one_of(options: Any) -> Any:
    return {option: option for option in options}.__getitem__


def _each(parse: Any) -> Any:
    return lambda values: tuple(map(parse, values))


def _count(value: Any) -> int:
    return abs(int(str(value)))


_PARSERS: dict[str, Any] = {
    "separator": _one_of(SEPARATORS),
    "decimal": _one_of(".,"),
    "header_line": _count,
    "encoding": _one_of(ENCODINGS),
    "sheet": str,
    "keep": lambda merges: frozenset(
        Merge(str(column), str(written), str(into), _count(rows))
        for column, written, into, rows in merges
    ),
    "leave_out": _each(_count),
    "missing": _each(str),
    "day_first": bool,
    "target": str,
    "classify": bool,
    "inputs": _each(str),
    "unused": _each(str),
}
