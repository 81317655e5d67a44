"""The built-in data: real sets from `datasets/`, and generators with a known distribution."""

import csv
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset
from learnlab.core.data.distributions import Curve, Distribution, Mixture
from learnlab.core.errors import InputError

_FOLDER = Path(__file__).parent.parent / "datasets"
REAL = tomllib.loads((_FOLDER / "catalogue.toml").read_text(encoding="utf-8"))


@cache
def load(name: str) -> Dataset:
    """One of the real data sets in `REAL`."""
    if name not in REAL:
        raise InputError(f"There is no data set {name!r}: choose {', '.join(REAL)}.")
    entry = REAL[name] | {"pair": tuple(REAL[name].get("pair", ()))}
    # These files are known to be clean. `core.tables` would make the first page wait for pandas.
    with (_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        cells = {column[0]: column[1:] for column in zip(*csv.reader(file), strict=True)}
    if "label" in entry:
        classes, codes = np.unique(cells.pop(entry["label"]), return_inverse=True)
        entry |= {"classes": tuple(classes.tolist()), "codes": codes}
    values = np.array([[float(cell or "nan") for cell in column] for column in cells.values()]).T
    values.flags.writeable = False  # every caller shares this array
    recipe = f"from learnlab.core.catalogue import load\n\ndata = load({name!r})"
    return Dataset(columns=tuple(cells), values=values, recipe=recipe, **entry)


@dataclass(frozen=True)
class Generator:
    """`distribution(noise)` is the truth; noise 1 is the usual amount."""

    title: str
    story: str
    distribution: Callable[[float], Distribution]

    @cached_property
    def has_classes(self) -> bool:
        return isinstance(self.distribution(1), Mixture)


def _arc(radius: float, turn: float, x: float = 0, y: float = 0) -> tuple[tuple[float, float], ...]:
    """Centres along an arc of `turn` half-turns, close enough to blur into a band."""
    angles: Floats = np.pi * turn * (np.arange(96) + 0.5) / 96
    xs, ys = x + radius * np.cos(angles), y + radius * np.sin(angles)
    return tuple(zip(xs.tolist(), ys.tolist(), strict=True))


def _spiral(side: int) -> tuple[tuple[float, float], ...]:
    """Centres along one and a half turns, from near the origin outwards. The length of a spiral
    grows as the square of its angle, so the square root spaces them evenly."""
    angles: Floats = 3 * np.pi * np.sqrt((np.arange(192) + 2) / 193)
    radii = side * angles / np.pi
    xs, ys = radii * np.cos(angles), radii * np.sin(angles)
    return tuple(zip(xs.tolist(), ys.tolist(), strict=True))


GENERATORS = {
    "gaussians": Generator(
        "Gaussians",
        "Two equally likely Gaussian clouds with means 2 apart: the best boundary is straight.",
        lambda noise: Mixture((((-1, 0),), ((1, 0),)), noise),
    ),
    "moons": Generator(
        "Moons",
        "Two interlocking crescents: no straight line parts them well.",
        lambda noise: Mixture((_arc(1, 1), _arc(1, -1, 1, 0.5)), 0.3 * noise),
    ),
    "rings": Generator(
        "Rings",
        "One class surrounds the other, so both have the same mean.",
        lambda noise: Mixture((_arc(1, 2), _arc(2, 2)), 0.4 * noise),
    ),
    "xor": Generator(
        "XOR",
        "Opposite corners share a class: neither variable alone says anything.",
        lambda noise: Mixture((((-1, -1), (1, 1)), ((-1, 1), (1, -1))), 0.6 * noise),
    ),
    "spirals": Generator(
        "Spirals",
        "Two arms wind around each other: the boundary must bend many times.",
        lambda noise: Mixture((_spiral(1), _spiral(-1)), 0.2 * noise),
    ),
    "sine": Generator(
        "Sine",
        "One period of a sine, with Gaussian noise.",
        lambda noise: Curve("sine", 0.3 * noise),
    ),
    "growing": Generator(
        "Line, growing noise",
        "A straight line whose noise fans out: the quantiles are not parallel.",
        lambda noise: Curve("line", 0.6 * noise, "growing"),
    ),
    "skewed": Generator(
        "Line, skewed noise",
        "A straight line with rare large excesses: the median lies below the mean.",
        lambda noise: Curve("line", 0.8 * noise, "skewed"),
    ),
}


PURE_NOISE = Mixture((((0, 0),), ((0, 0),)), 1)  # the input says nothing about the class


def mixture(name: str, noise: float) -> Mixture:
    truth = GENERATORS[name].distribution(noise)
    assert isinstance(truth, Mixture)
    return truth


@lru_cache(maxsize=32)
def generate(name: str, size: int = 200, noise: float = 1.0, seed: int = 0) -> Dataset:
    """`size` independent examples from one of `GENERATORS`; `.truth` is their distribution."""
    if name not in GENERATORS:
        raise InputError(f"There is no generator {name!r}: choose {', '.join(GENERATORS)}.")
    if size < 1 or not noise > 0:
        raise InputError("The size and the noise must be positive.")
    generator = GENERATORS[name]
    truth = generator.distribution(noise)
    # A stream of its own, so that the data is independent of a split made with the same seed.
    X, y = truth.draw(size, np.random.default_rng([seed, 1]))
    if isinstance(truth, Mixture):
        data = Dataset(generator.title, ("x1", "x2"), X, "class", ("A", "B"), y, ("x1", "x2"))
    else:
        data = Dataset(generator.title, ("x", "y"), np.column_stack([X, y]), input="x", target="y")
    call = f"generate({name!r}, size={size}, noise={noise}, seed={seed})"
    recipe = f"from learnlab.core.catalogue import generate\n\ndata = {call}"
    return replace(data, story=generator.story, recipe=recipe, truth=truth)
