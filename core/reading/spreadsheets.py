"""A leading apostrophe keeps a spreadsheet from running text as a formula."""

import re

ESCAPED = r"^'('*[=+@-](?:.*[^'])?)$"  # but '-1' is a label in quotes


def escape(text: str) -> str:
    is_number = re.fullmatch(r"-[0-9.]+", text)
    return f"'{text}" if re.match(r"'*[=+@\t\r-]", text) and not is_number else text


def unescape(text: str) -> str:
    return re.sub(ESCAPED, r"\1", text)
