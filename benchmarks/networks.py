"""The lessons on networks and trees: `python -m benchmarks.networks`."""

import time
from dataclasses import replace
from functools import partial
from statistics import median

from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons.networks import Run
from learnlab.core.losses import ZeroOne
from learnlab.core.splits import Scaling
from learnlab.ui import course
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.figures.networks.training import MAP_CELLS

from . import report, stopwatch
from .harness import chromium, new_page, serve

_EPOCHS = 1000
_LARGEST = "hidden=4&" + "&".join(f"units{n}=16" for n in range(1, 5))
_DRAGGED = (
    "/networks",
    "/networks?data=spirals&size=600&units1=8&units2=8&length=1000",
    f"/networks?{_LARGEST}",
    "/trees",
    "/trees?tab=forest",
    "/trees?tab=forest&data=sine",
    "/trees?tab=boosting",
    "/trees?tab=boosting&data=moons",
)


def _address(layers: tuple[int, int]) -> str:
    """250 training points, in batches of 10."""
    units = f"units1={layers[0]}&units2={layers[1]}"
    return f"/networks?size=1000&share=25&batch_size=10&length={_EPOCHS}&{units}"


def _packed(address: str) -> bytes:
    return pack_sheet(course.show(address).sheet)


def _loop_seconds(layers: tuple[int, int]) -> float:
    """The same run with `partial_fit`, and a map as fine as the lesson's at each kept epoch."""
    experiment = Experiment(catalogue.generate("moons", 1000), ("x1", "x2"), ZeroOne(), share=0.25)
    training, grid = experiment.parts[0], replace(experiment.grid, cells=MAP_CELLS)
    scale, kept = Scaling.fit(training.X), Run(length=_EPOCHS).values(len(training))
    X, cells = scale(training.X), scale(grid.points())
    model = MLPClassifier(layers, "tanh", alpha=0, batch_size=10, learning_rate_init=0.03)
    start = time.perf_counter()
    for epoch in range(1, _EPOCHS + 1):
        model.partial_fit(X, training.y, classes=[0, 1])
        if epoch in kept:
            model.predict_proba(cells)
    return time.perf_counter() - start


def run() -> None:
    with chromium() as browser, serve() as server, new_page(browser) as page:
        columns = "Python alone", "From the click (target 500)", "`partial_fit`", "Ratio"
        report.heading("Epochs a second, on 250 points in batches of 10", "Layers", *columns)
        for layers in ((4, 2), (8, 8)):
            with threadpool_limits(1):  # as in the app
                loop = _loop_seconds(layers)
                python = report.timed(partial(_packed, _address(layers)))
            stopwatch.visit(page, server.url + _address(layers))
            press = partial(stopwatch.press, page, page.get_by_role("button", name="New split"))
            click = median(stopwatch.to_picture(page, stopwatch.BOARD, press) for _ in range(3))
            rates = (f"{_EPOCHS / seconds:,.0f}" for seconds in (python, click, loop))
            report.row(f"{layers[0]}, {layers[1]}", *rates, f"{loop / click:.1f}×")

        report.heading("Networks and trees", "Address", "Sheet", "Dragging (target 95%)")
        for address in _DRAGGED:
            stopwatch.visit(page, server.url + address)
            pictures, display = stopwatch.drag_rate(page)
            size = f"{len(_packed(address)) / 1e6:.1f} MB"
            report.row(f"`{address}`", size, f"{pictures / display:.0%}")


if __name__ == "__main__":
    run()
