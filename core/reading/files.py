"""What kind of file some bytes are, and their text."""

import html
import io
import re

import pandas as pd
from charset_normalizer import from_bytes

from learnlab.core.errors import InputError

_NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp(hei|avif)"
    rb"|<svg": "an image",
    rb"%PDF-": "a PDF document",
    rb"....ftyp|RIFF....(WAVE|AVI)|ID3[\2-\4]|OggS\0": "a sound or a video",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"PAR1\x15|\$FL[23]@|<stata_dta>|SQLite format 3\0|\x93NUMPY": "another program's data file",
    rb"{\\rtf": "a text document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)": "a web page or an XML document",
    rb'\s*(\[\s*[{\[]|{\s*"[^"]*"\s*:)': "a JSON document",
}


def not_a_table(kind: str) -> InputError:
    return InputError(
        f"This is {kind}, not a table that LearnLab can read. Save the table as CSV or as a "
        "workbook, or paste its cells."
    )


def decode(content: bytes, name: str, encoding: str | None) -> tuple[str, str]:
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, content[:200], re.DOTALL):
            raise not_a_table(kind)
    encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    readings = from_bytes(content, cp_isolation=encodings, threshold=10, enable_fallback=False)
    # Almost any bytes fit cp1252, so it is the last choice.
    best = min(readings, key=lambda each: each.encoding == "cp1252", default=None)
    if best is None or "\0" in (text := str(best)):
        raise InputError(
            f"{name} cannot be read as text. If it is a table, choose another encoding, or save "
            "it as CSV or as a workbook."
        )
    return text, best.encoding


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?i)(?:\s*+%.*+)*+\s*@relation\b", text))


def arff_as_csv(text: str) -> str:
    from scipy.io import arff  # slow to import, and seldom needed

    # SciPy keeps labels as ASCII.
    escaped = text.replace("&", "&amp;").encode("ascii", "xmlcharrefreplace").decode()
    try:
        records, _ = arff.loadarff(io.StringIO(escaped, newline=None))
    except (arff.ArffError, ValueError, NotImplementedError, IndexError, StopIteration) as error:
        raise InputError(
            "This ARFF file cannot be read. It is damaged, or it has string attributes or sparse "
            "rows, which are not supported. Save it as CSV."
        ) from error
    frame = pd.DataFrame(records)
    for name in frame.columns:
        if records.dtype[name].kind == "S":
            labels = frame[name].map(lambda label: html.unescape(label.decode()).strip("'"))
            frame[name] = labels.mask(labels == "?")
    return frame.rename(columns=html.unescape).to_csv(index=False)
