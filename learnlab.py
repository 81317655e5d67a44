"""LearnLab: watch supervised learning happen.

In a checkout, this file makes the folders beside it importable as `learnlab.core`, `learnlab.ui` and
`learnlab.pages`. In the wheel, it is the package's `__init__.py`.
"""

from pathlib import Path
from typing import TYPE_CHECKING

__all__ = ["ROOT", "explore"]

ROOT = Path(__file__).resolve().parent
__path__ = [str(ROOT)]

if TYPE_CHECKING:
    from learnlab.ui.hosts.notebook import explore
else:

    def __getattr__(name):
        """`explore` needs NumPy, pandas and scikit-learn, so it is loaded only when asked for."""
        if name != "explore":
            raise AttributeError(f"module 'learnlab' has no attribute {name!r}")
        from learnlab.ui.hosts.notebook import explore

        return explore

    def __dir__():
        return sorted({*globals(), *__all__})
