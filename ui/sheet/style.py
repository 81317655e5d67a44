"""One colour, marker and line style for each thing, on every page."""

from typing import Any

from learnlab.ui.sheet import Dash

# (on the light theme, on the dark theme). The first six classes are Okabe and Ito's colours.
_CLASSES = [
    ("#0072b2", "#4aa8e8"),  # blue
    ("#d98200", "#f0a830"),  # orange
    ("#009468", "#2fc496"),  # green
    ("#c2599a", "#e38dc1"),  # pink
    ("#3aa6dd", "#a5dbf7"),  # sky
    ("#a39300", "#f0e442"),  # yellow
    ("#8a5a2b", "#c4976a"),  # brown
    ("#6a4fc4", "#a893f0"),  # violet
    ("#66707a", "#aab3bc"),  # grey
    ("#c4451c", "#ff8660"),  # red
    ("#20307a", "#7f8fe0"),  # navy
    ("#5fa800", "#a6e05a"),  # lime
    ("#a0008c", "#f060dc"),  # magenta
    ("#007c85", "#3fd0da"),  # teal
    ("#7a1230", "#d9788f"),  # wine
    ("#55601a", "#b5c06a"),  # olive
    ("#e0786e", "#ffb8b0"),  # salmon
    ("#9c88d8", "#d8ccff"),  # lilac
    ("#222222", "#f0f0f0"),  # black
    ("#b8a078", "#e6d4b0"),  # sand
]
COLOURS = {
    "training": ("#5f6b7a", "#a9b4c2"),
    "validation": ("#d11f4c", "#ff6b8e"),
    "test": ("#7a3fc4", "#bf9bff"),
    "model": ("#0072b2", "#4aa8e8"),
    "rival": ("#c97400", "#f0a830"),
    "good": ("#009468", "#2fc496"),
    "bad": ("#d11f4c", "#ff6b8e"),
    "muted": ("#7d8794", "#8b95a3"),
    # "ink" and "paper" come from the page's theme.
    **{f"class{code}": colours for code, colours in enumerate(_CLASSES)},
}
SCALE = ("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")  # viridis
LEVELS = 48

_SYMBOLS = (
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "triangle-down",
    "cross",
    "star",
    "pentagon",
    "x",
    "hexagon",
)
SYMBOLS = (*_SYMBOLS, *_SYMBOLS[1:], _SYMBOLS[0])

SIGNS = ("−1", "+1")  # the names of two classes in the theory lessons

# Validation points in regression. Not a circle: a ring in that colour marks an error.
HELD_OUT: dict[str, Any] = {"symbol": "diamond", "hollow": True}

RISKS: dict[str, dict[str, Any]] = {
    "training": {"colour": "training", "dash": "dash"},
    "validation": {"colour": "validation", "width": 2.5},
    "test": {"colour": "test", "dash": "dashdot", "width": 2.5},
    "true": {"colour": "ink"},
    "Bayes": {"colour": "ink", "dash": "dot"},
}
# For competing models or algorithms.
MODELS: list[tuple[str, Dash]] = [
    ("rival", "dash"),
    ("class3", "dashdot"),
    ("model", "solid"),
    ("good", "dot"),
]


def of_class(code: int) -> dict[str, Any]:
    return {"colour": f"class{code}", "symbol": SYMBOLS[code]}
