"""Markdown with numbers and names filled in. Users' names stay plain text."""

import re
import string
from collections.abc import Mapping
from typing import Any

from learnlab.core.errors import InputError, unknown
from learnlab.core.wording import number, tex_number
from learnlab.ui.sheet.marks import percent

FORMULA = r"\$\$.+?\$\$|\$[^$]+\$"
BLANK = r"\[\[(\w+)(?::([^\]]+))?\]\]"
# Relative, as in [the ROC curve](thresholds?scene=roc), so that it holds under any sub-path.
LESSON_LINK = r"\[(?P<words>[^\[\]]+)\]\((?P<page>[\w-]+)(?P<query>(?:\?[^)\s]*)?)\)"
_HARMLESS = r"[,?']|(?<=[^\W_])-(?=[^\W_])|:(?= )"  # in Markdown, these never mean anything
_PUNCTUATION = re.compile(f"(?!{_HARMLESS})[{re.escape(string.punctuation)}]")
_DECIMAL_FORMAT = re.compile(r"(?P<plus>\+?)(?:\.(?P<digits>\d+))?(?P<kind>[fg])")


def plain(text: str) -> str:
    # Escaping is not enough: links, emoji codes and arrows are found after Markdown is parsed.
    # Invisible word joiners around each sign keep them from forming.
    return _PUNCTUATION.sub(lambda sign: f"\u2060\\{sign[0]}\u2060", " ".join(text.split()))


def without_pictures(markdown: str) -> str:
    """A picture, or a diagram that holds one, would be fetched from whatever address it names."""
    return re.sub(r"!(?=\[)|(?i:m(?=ermaid))", "\\g<0>\u2060", markdown)


def fill(prose: str, facts: Mapping[str, Any]) -> str:
    """Replace each [[name]] or [[name:format]] by the fact of that name.

    The format is one of Python's, or "%", or "risk". A risk is written as the board writes it: as a
    percentage if the fact `in_percent` is true.
    """

    def filled(part: str, in_formula: bool) -> str:
        return re.sub(BLANK, lambda blank: _checked(facts, blank, in_formula), part)

    parts = re.split(f"({FORMULA})", prose, flags=re.DOTALL)
    return "".join(filled(part, place % 2 == 1) for place, part in enumerate(parts))


def fill_plain(text: str, facts: Mapping[str, Any]) -> str:
    """As `fill`, for text that is not Markdown."""

    def written(blank: re.Match[str]) -> str:
        return fact if isinstance(fact := facts.get(blank[1]), str) else fill(blank[0], facts)

    return re.sub(BLANK, written, text)


def _checked(facts: Mapping[str, Any], blank: re.Match[str], in_formula: bool) -> str:
    if blank[1] not in facts:
        raise unknown("fact", blank[1], facts)
    try:
        if re.search(r"\d{3}", blank[2] or ""):
            raise ValueError("too many digits")
        return _written(facts, blank[1], blank[2], in_formula)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{blank[0]} cannot be written in that format.") from error


def _written(facts: Mapping[str, Any], name: str, form: str | None, in_formula: bool) -> str:
    fact, write = facts[name], tex_number if in_formula else number
    if isinstance(fact, str):
        return plain(fact)
    if form == "risk":
        form = "%" if facts["in_percent"] else None
    if not form:
        return write(fact)
    decimal = _DECIMAL_FORMAT.fullmatch(form)
    # Python's own formats would give 2.751e+07, or a long number with needless decimals.
    if decimal and (decimal["kind"] == "g" or abs(fact) >= 1000):
        digits = int(decimal["digits"] or 6) if decimal["kind"] == "g" else 4
        return decimal["plus"] * bool(fact >= 0) + write(fact, digits)
    text = percent(fact) if form == "%" else format(fact, form)
    return text.replace("%", r"\%").replace(",", "{,}") if in_formula else text.replace("-", "−")
