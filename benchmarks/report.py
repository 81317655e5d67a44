"""Markdown tables, printed row by row."""

import statistics
import time
from collections.abc import Callable


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.0f} ms" if seconds >= 0.01 else f"{1000 * seconds:.2g} ms"


def compare(work: str, ours: float, theirs: float, target: str = "") -> None:
    ratio = theirs / ours
    row(
        work,
        duration(ours),
        duration(theirs),
        f"{ratio:,.{0 if ratio >= 20 else 1 if ratio >= 1 else 2}f}×",
        target,
    )


def timed(work: Callable[[], object], budget: float = 1.0) -> float:
    """The median of up to seven runs; slow work runs fewer times."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
