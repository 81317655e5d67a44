"""Dates, however they are written. Each form is rewritten as ISO 8601, which pandas reads fast."""

import pandas as pd

from learnlab.core.reading.cells import TextColumn, fitting

# How each month's name starts in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = [
    "j[aä]n|ene|gen",
    "f[eé][bv]",
    "m[aä]r|mr[zt]",
    "a[pbv]r",
    "ma[yig]|mei",
    "jui?n|giu",
    "jui?l|lug",
    "aug|ao[uû]|ago",
    "se[pt]",
    "o[cktu]t",
    "nov",
    "d[eéi][cz]",
]
_NAME = rf"({'|'.join(_MONTHS)})[a-zç]*\.?"
_TIME = r"(?:,? |t)([0-9]{1,2}:[0-9]{2}[0-9:.]*(?:z|[+-][0-9:]{2,5})?)(?: ?[ap]m| utc)?"
_END = rf"(?:{_TIME})?$"
_PART, _YEAR = "([0-9]{1,2})", "([0-9]{4}|[0-9]{2})"
_EITHER = rf"^{_PART}[/-]{_PART}[/-]{_YEAR}{_END}"  # 01/02/2024
_FORMS = {
    rf"^([0-9]{{4}})[-/.年]{_PART}[-/.月]{_PART}日?{_END}": r"\1-\2-\3 \4",
    rf"^{_PART}\. ?{_PART}\. ?([0-9]{{4}}){_END}": r"\3-\2-\1 \4",
    rf"^([0-9]{{2}})\.([0-9]{{2}})\.([0-9]{{2}}){_END}": r"\3-\2-\1 \4",
    rf"^{_PART}\.?[ -]?{_NAME}[ -]?{_YEAR}{_END}": r"\3-\2-\1 \4",
    rf"^{_NAME} {_PART},? {_YEAR}{_END}": r"\3-\1-\2 \4",
    rf"^{_NAME}[ -]([0-9]{{4}})$": r"\2-\1-1",
    r"^([12][0-9]{3})-([0-9]{2})$": r"\1-\2-1",
}


def readings(column: TextColumn) -> dict[bool, pd.Series]:
    """The distinct cells as dates, by whether the day comes first.

    It holds the order that gives more dates, or both; and none unless most cells are dates.
    """
    text = column.text.str.lower()
    half = column.counts[~column.missing].sum() / 2
    dated = fitting(text, "|".join([_EITHER, *_FORMS])) & ~column.missing
    if column.counts[dated].sum() <= half:
        return {}
    text = text.where(dated, "")
    found = {True: _parse(text, r"\3-\2-\1 \4")}
    found[False] = _parse(text, r"\3-\1-\2 \4") if text.str.match(_EITHER).any() else found[True]
    counts = {order: column.counts[dates.notna()].sum() for order, dates in found.items()}
    most = max(counts.values())
    seasons = most < column.counts[dated].sum() and text.str.len().max() == len("2012-13")
    return {o: found[o] for o in found if counts[o] == most > half and not seasons}


def _parse(text: "pd.Series[str]", either: str) -> pd.Series:
    iso = text
    for form, rewritten in {_EITHER: either, **_FORMS}.items():
        iso = iso.mask(text.str.match(form), text.str.replace(form, rewritten, regex=True))
    if iso.str.contains("-[a-z]").any():
        for number, month in enumerate(_MONTHS, 1):
            iso = iso.str.replace(f"-(?:{month})-", f"-{number}-", regex=True)
    iso = iso.str.replace(r"^(69|[7-9][0-9])-", r"19\1-", regex=True)  # as strptime does
    iso = iso.str.replace(r"^([0-9]{2})-", r"20\1-", regex=True).str.strip().str.upper()
    dates = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None)
    hours = 12 * (text.str.endswith("pm") & (dates.dt.hour < 12))
    hours -= 12 * (text.str.endswith("am") & (dates.dt.hour == 12))
    return dates.dt.as_unit("us") + pd.to_timedelta(hours, unit="h")
