"""Marks and formats that many figures share.

A mark without a legend entry has in its `layers` the name of the entry that it belongs to.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.grid import Grid
from learnlab.core.losses import AbsolutePercentage, Expectile, Loss, Quantile, ZeroOne
from learnlab.core.wording import count as count
from learnlab.core.wording import number as number
from learnlab.ui.sheet import Axis, Mark, style

BEST: dict[str, Any] = {"symbol": "star", "size": 13}
EDGES = np.array([-np.inf, np.inf])
_EVEN_STRIDES = (0.7548776662, 0.5698402910)  # their multiples, modulo 1, fill a square evenly


def percent(share: float) -> str:
    return f"{share:.1%}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def left_out(rows: int, used: int, plotted: int) -> list[str]:
    """Notes on the rows that are not used, or not drawn."""
    said = []
    if used < rows:
        said.append(f"Left out: {count(rows - used, 'row')} with a blank in a column in use.")
    if plotted < used:
        said.append(f"All {used:,} rows are used; a random {plotted:,} are drawn.")
    return said


def is_share(loss: Loss) -> bool:
    return isinstance(loss, ZeroOne | AbsolutePercentage)


def risk_text(loss: Loss, risk: float) -> str:
    return percent(risk) if is_share(loss) else number(risk)


def loss_name(loss: Loss) -> str:
    tilt = f", τ = {loss.tau:g}" if isinstance(loss, Quantile | Expectile) else ""
    return f"{loss.name} loss{tilt}"


def from_zero(*values: ArrayLike) -> tuple[float, float]:
    """An axis range from just under 0 to a round number, which small changes leave alone."""
    highest = max(float(np.nanmax(np.asarray(each))) for each in values) or 1.0
    unit = 10 ** (np.ceil(np.log10(highest)) - 1)  # so that an axis for 100% ends just above that
    tops = (1.25, 1.6, 2.1, 2.6, 3.2, 4.2, 5.2, 6.5, 8.2)
    top = unit * next((n for n in tops if n * unit >= 1.03 * highest), 10.3)
    return -0.03 * top, top


def risk_axis(loss: Loss, *risks: ArrayLike) -> Axis:
    return Axis("risk", from_zero(*risks), percent=is_share(loss))


def bare(span: tuple[float, float]) -> Axis:
    return Axis("", span, ticks={})


def variable_axis(data: Dataset, variable: str, span: tuple[float, float]) -> Axis:
    levels, dates = data.levels.get(variable, ()), variable in data.dates
    return Axis(data.axis_name(variable), span, levels=levels, dates=dates)


def map_axes(data: Dataset, variables: Sequence[str], grid: Grid) -> tuple[Axis, Axis]:
    x, y = (variable_axis(data, variables[axis], grid.ranges[axis]) for axis in (0, 1))
    return x, y


def scattered(sample: Sample) -> Floats:
    """Where to draw the first two inputs. Examples that share a text value are spread across its
    band, each by an amount that depends only on its row, so that they do not hide each other."""
    places = sample.X[:, :2].copy()
    for axis, stride in enumerate(_EVEN_STRIDES):
        if axis in sample.text:
            places[:, axis] += 0.6 * (sample.rows * stride % 1 - 0.5)
    return places


def risk_line(kind: str, x: ArrayLike, risks: ArrayLike, name: str = "", **look: Any) -> Mark:
    """It answers to its `kind` too, whatever its `name`."""
    look["layers"] = (kind, *look.get("layers", ()))
    return Mark("line", x, risks, name=name or kind, **(style.RISKS[kind] | look))


def vertical(x: ArrayLike, colour: str = "ink", name: str = "", **look: Any) -> Mark:
    """A rule from bottom to top, at one x or at one for each step."""
    return Mark("line", np.stack([x, x], axis=-1), EDGES, colour, name, **look)


def horizontal(y: ArrayLike, colour: str = "ink", name: str = "", **look: Any) -> Mark:
    return Mark("line", EDGES, np.stack([y, y], axis=-1), colour, name, **look)


def bayes_level(risk: float) -> Mark:
    return horizontal(risk, name="Bayes risk", **style.RISKS["Bayes"])


def cursor(x: ArrayLike, **risks: ArrayLike) -> list[Mark]:
    """The slider's place on a chart: a rule, and a dot on each named kind of risk."""
    dots = [
        dot(x, values, style.RISKS[kind]["colour"], size=10, layers=(kind, "cursor"))
        for kind, values in risks.items()
    ]
    return [vertical(x, width=1, layers=("cursor",)), *dots]


def dot(x: ArrayLike, y: ArrayLike, colour: str = "ink", name: str = "", **look: Any) -> Mark:
    """One point, fixed or moving with the slider."""
    return Mark("points", np.asarray(x)[..., None], np.asarray(y)[..., None], colour, name, **look)


def band(
    x: Floats,
    low: Floats,
    high: Floats,
    colour: str,
    name: str = "",
    opacity: float = 0.16,
    layers: Sequence[str] = (),
) -> Mark:
    """A band in the colour of a kind of risk belongs to that risk's curve."""
    layers = (*layers, "band", *[colour] * (colour in style.RISKS))
    outline = np.concatenate([low, high[..., ::-1]], axis=-1)
    across = np.concatenate([x, x[::-1]])
    return Mark("area", across, outline, colour, name, opacity=opacity, layers=layers)


def joined(*coordinates: ArrayLike) -> Floats:
    """One coordinate of many small shapes, corner by corner, with a break after each shape."""
    corners = np.stack(np.broadcast_arrays(*map(np.asarray, coordinates), np.nan), axis=-1)
    return corners.reshape(*corners.shape[:-2], corners.shape[-2] * corners.shape[-1])


def outlines(boxes: ArrayLike) -> tuple[Floats, Floats]:
    """The x and y of closed rectangles, from rows of (left, right, bottom, top)."""
    left, right, bottom, top = np.moveaxis(np.asarray(boxes), -1, 0)
    return joined(left, right, right, left, left), joined(bottom, bottom, top, top, bottom)


def class_points(
    X: Floats, y: ArrayLike, classes: Sequence[str], named: bool = True, **look: Any
) -> list[Mark]:
    """One mark for each class, also for a class without points: it keeps its legend entry.

    Each answers to its class, to "points", and to the given `layers`. Without those, filled points
    answer to "training" and hollow ones to "validation".
    """
    marks, layers = [], look.get("layers", ["validation" if look.get("hollow") else "training"])
    for code, name in enumerate(classes):
        own = np.asarray(y) == code
        own_look = style.of_class(code) | look
        own_look |= {k: np.asarray(look[k])[..., own] for k in ("show", "text") if k in look}
        own_look["name"] = name if named else ""
        own_look["layers"] = (name, "points", *layers)
        own_look["series"] = f"{name} (held out)" if look.get("hollow") else name
        marks.append(Mark("points", X[..., own, 0], X[..., own, 1], **own_look))
    return marks


def key(name: str, **look: Any) -> Mark:
    """A legend entry without points of its own."""
    return Mark("points", [], [], name=name, **look)


def marker_size(n: int) -> float:
    return 8 if n <= 400 else 6 if n <= 1000 else 4.5


def staircase(edges: Floats, heights: ArrayLike) -> tuple[Floats, Floats]:
    """The outline of a histogram, or of one for each step."""
    tops = np.repeat(np.asarray(heights, dtype=float), 2, axis=-1)
    return np.repeat(edges, 2), np.pad(tops, [(0, 0)] * (tops.ndim - 1) + [(1, 1)])


def histogram(edges: Floats, heights: ArrayLike, colour: str, name: str, **look: Any) -> list[Mark]:
    outline = staircase(edges, heights)
    return [
        Mark("area", *outline, colour, opacity=0.2, layers=(name, *look.get("layers", ()))),
        Mark("line", *outline, colour, name, **look),
    ]


def half_plane(weights: Floats, centre: Floats, reach: float) -> tuple[Floats, Floats]:
    """The corners of the part of {β₀ + β·x ≥ 0} around `centre`, for each row of weights.
    The first two corners lie on its boundary. Weights without a direction give NaN."""
    length = np.linalg.norm(weights[..., 1:], axis=-1, keepdims=True)
    unit = weights / np.where(length == 0, np.nan, length)
    normal, inside = unit[..., 1:], unit[..., :1] + unit[..., 1:] @ centre[:, None]
    foot, along = centre - inside * normal, reach * normal[..., ::-1] * [-1, 1]
    deep = (np.abs(inside) + reach) * normal
    corners = np.stack(
        [foot - along, foot + along, foot + along + deep, foot - along + deep], axis=-1
    )
    return corners[..., 0, :], corners[..., 1, :]


def strands(x: ArrayLike, ys: Floats) -> tuple[Floats, Floats]:
    """Many curves over one x, of shape (..., curves, n), as one broken line."""
    broken = np.pad(ys, [(0, 0)] * (ys.ndim - 1) + [(0, 1)], constant_values=np.nan)
    return np.tile(np.append(x, np.nan), ys.shape[-2]), broken.reshape(*ys.shape[:-2], -1)


def bayes_boundary(segments: Floats) -> Mark:
    x, y = (joined(*segments[..., axis].T) for axis in (0, 1))
    return Mark("line", x, y, "ink", "Bayes boundary", width=1.5)
