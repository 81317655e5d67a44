"""Numbers as they are written on screen."""

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """To `digits` significant digits. Only very large and very small numbers get a power of 10."""
    leading, power = _parts(value, digits)
    return (leading + f"×10{power.translate(_RAISED)}" * bool(power)).replace("-", "−")


def tex_number(value: float, digits: int = 3) -> str:
    """The same, for a formula."""
    leading, power = _parts(value, digits)
    return leading.replace(",", "{,}") + rf" \times 10^{{{power}}}" * bool(power)


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def _parts(value: float, digits: int) -> tuple[str, str]:
    if 10**digits - 0.5 <= abs(value) < 1e9:
        return f"{value:,.0f}", ""
    leading, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    return leading, power and str(int(power))
