"""Users' names stay plain text wherever Streamlit reads Markdown."""

import re
import string

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def plain(text: str) -> str:
    # Escaping is not enough: links, emoji codes and arrows are found after Markdown is parsed.
    # An invisible word joiner after each sign keeps them from forming.
    return _PUNCTUATION.sub(lambda sign: f"\\{sign[0]}\u2060", " ".join(text.split()))
