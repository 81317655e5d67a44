"""Users' names stay plain text wherever Streamlit reads Markdown."""

import re
import string

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def plain(text: str) -> str:
    # Escaping is not enough: links, emoji codes and arrows are found after Markdown is parsed.
    # Invisible word joiners around each sign keep them from forming.
    return _PUNCTUATION.sub(lambda sign: f"\u2060\\{sign[0]}\u2060", " ".join(text.split()))
