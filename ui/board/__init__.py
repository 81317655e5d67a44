"""The board draws any sheet in a browser. `static/` is its code, and `packing` its input."""
