"""What a Jupyter kernel knows about the cell that it is running."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Run:
    cell: str  # its id, or "" if the program that runs the notebook does not say
    request: str  # differs each time that the cell is run


def shell() -> Any:
    """None outside a kernel. IPython is no dependency: where it matters, it is already loaded."""
    found = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return found if hasattr(found, "kernel") else None


def current_run() -> Run | None:
    if (running := shell()) is None:
        return None
    message = getattr(running, "parent_header", None) or {}
    cell = message.get("metadata", {}).get("cellId", "")
    return Run(cell, message.get("header", {}).get("msg_id", ""))


def saved_cell_with(text: str) -> str:
    """The id of the first cell whose output has `text`, in the notebook as it was last saved."""
    try:
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        return next((cell["id"] for cell in cells if text in str(cell.get("outputs"))), "")
    except (KeyError, TypeError, OSError, ValueError):  # not Jupyter's server, or not a notebook
        return ""
