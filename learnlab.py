"""LearnLab: watch supervised learning happen.

In a checkout, this file makes the folders beside it importable as `learnlab.core`, `learnlab.ui` and
`learnlab.pages`. In the wheel, it is the package's `__init__.py`.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parent
__path__ = [str(ROOT)]
