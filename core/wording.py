"""Numbers as they are written on screen."""


def number(value: float, digits: int = 3) -> str:
    """To `digits` significant digits, without an exponent in everyday sizes."""
    if 10**digits - 0.5 <= abs(value) < 1e9:
        return f"{value:,.0f}".replace("-", "−")
    return f"{value + 0.0:.{digits}g}".replace("-", "−")
