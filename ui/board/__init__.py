"""The board draws any sheet in a browser. `static/` is its code, and `packing` its input."""

from importlib.resources import files
from pathlib import Path

STATIC = Path(__file__).parent / "static"
PLOTLY = files("plotly") / "package_data" / "plotly.min.js"
