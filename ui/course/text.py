"""Markdown with numbers and names filled in. Users' names stay plain text."""

import re
import string
from typing import Any

from learnlab.ui.sheet.marks import number, percent

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def plain(text: str) -> str:
    # Escaping is not enough: links, emoji codes and arrows are found after Markdown is parsed.
    # Invisible word joiners around each sign keep them from forming.
    return _PUNCTUATION.sub(lambda sign: f"\u2060\\{sign[0]}\u2060", " ".join(text.split()))


def fill(prose: str, facts: dict[str, Any]) -> str:
    """Replace each [[name]], [[name:%]] or [[name:format]] by the fact of that name."""

    def text(found: re.Match[str]) -> str:
        fact, form = facts[found[1]], found[2]
        if isinstance(fact, str):
            return plain(fact)
        return percent(fact) if form == "%" else format(fact, form) if form else number(fact)

    return re.sub(r"\[\[(\w+)(?::([^\]]+))?\]\]", text, prose)
