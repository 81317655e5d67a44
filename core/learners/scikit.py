"""scikit-learn takes a second to import, and the first page does without it. So learners import it
only inside their methods, after `load`."""

import threading
from importlib import import_module

_MODULES = (
    *("compose", "discriminant_analysis", "ensemble", "linear_model", "naive_bayes", "neighbors"),
    *("neural_network", "pipeline", "preprocessing", "svm", "tree"),
)
_importing = threading.Lock()


def load() -> None:
    """Its modules import one another, so two threads that first import them at once can fail."""
    with _importing:
        for module in _MODULES:
            import_module(f"sklearn.{module}")
