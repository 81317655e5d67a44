"""Distributions that we know exactly, so that true risks can be computed rather than estimated."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.special import exp1, ndtr

from learnlab.core.arrays import Array, Floats
from learnlab.core.data.grid import Grid
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Loss, Quantile, Squared


@dataclass(frozen=True)
class Mixture:
    """Classes in the plane. An example is one of its class's centres, plus Gaussian noise."""

    centres: tuple[tuple[tuple[float, float], ...], ...]  # [class][centre]
    sigma: float
    priors: tuple[float, ...] = (0.5, 0.5)

    @cached_property
    def _centres(self) -> Floats:
        return np.array(self.centres)

    def draw(self, n: int, rng: np.random.Generator) -> tuple[Floats, Array]:
        """n independent examples: inputs (n, 2) and classes (n,)."""
        y = rng.choice(len(self.priors), size=n, p=self.priors)
        centre = self._centres[y, rng.integers(self._centres.shape[1], size=n)]
        return centre + self.sigma * rng.standard_normal((n, 2)), y

    def shifted(self, dx: float, dy: float) -> "Mixture":
        moved = tuple(tuple((x + dx, y + dy) for x, y in each) for each in self.centres)
        return replace(self, centres=moved)

    def with_axes_swapped(self) -> "Mixture":
        return replace(self, centres=tuple(tuple((y, x) for x, y in each) for each in self.centres))

    def corners(self, sigmas: float = 3.5) -> Floats:
        """Two corners of a box that holds nearly all the probability."""
        centres, margin = self._centres.reshape(-1, 2), sigmas * self.sigma
        return np.array([centres.min(axis=0) - margin, centres.max(axis=0) + margin])

    def density(self, grid: Grid) -> Floats:
        """Shape (C, rows, columns): the joint density of class and input at the cells' centres."""
        along = [
            np.exp(-0.5 * ((grid.centres(axis) - self._centres[..., axis, None]) / self.sigma) ** 2)
            for axis in (0, 1)
        ]
        return self._mix(*along) / (2 * np.pi * self.sigma**2)

    def mass(self, grid: Grid) -> Floats:
        """Shape (C, rows, columns): the exact probability of each class and cell.

        The outermost cells reach to infinity, so the whole sums to 1.
        """
        along = []
        for axis in (0, 1):
            edges = np.concatenate([[-np.inf], grid.edges(axis)[1:-1], [np.inf]])
            along.append(np.diff(ndtr((edges - self._centres[..., axis, None]) / self.sigma)))
        return self._mix(*along)

    def _mix(self, along_x: Floats, along_y: Floats) -> Floats:
        """Round Gaussians factor into x and y, so summing over centres is a matrix product."""
        weight = np.array(self.priors)[:, None, None] / self._centres.shape[1]
        return np.asarray(weight * (along_y.transpose(0, 2, 1) @ along_x))


@dataclass(frozen=True)
class Curve:
    """y = mean(x) + spread(x)·ε, with x uniform on [0, 1]; ε has mean 0 and variance 1."""

    shape: Literal["sine", "line"]
    sigma: float
    noise: Literal["gaussian", "growing", "skewed"] = "gaussian"

    def mean(self, x: Floats) -> Floats:
        return np.sin(2 * np.pi * x) if self.shape == "sine" else 2 + 3 * x

    def spread(self, x: Floats) -> Floats:
        return self.sigma * (0.1 + 1.8 * x if self.noise == "growing" else np.ones_like(x))

    def draw(self, n: int, rng: np.random.Generator) -> tuple[Floats, Array]:
        """n independent examples: inputs (n, 1) and outputs (n,)."""
        x = rng.random(n)
        noise = rng.exponential(size=n) - 1 if self.noise == "skewed" else rng.standard_normal(n)
        return x[:, None], self.mean(x) + self.spread(x) * noise

    def has_finite_risk(self, loss: Loss) -> bool:
        """APE has no finite mean wherever the target has density at 0."""
        if not isinstance(loss, AbsolutePercentage):
            return True
        return self.noise == "skewed" and self.shape == "line" and self.sigma < 2

    def conditional_risk(self, loss: Loss, prediction: Floats, x: Floats) -> Floats:
        """E[l(prediction, y) | x], in closed form."""
        if not self.has_finite_risk(loss):
            return np.full(np.broadcast(prediction, x).shape, np.inf)
        mean, spread = self.mean(x), self.spread(x)
        z = (prediction - mean) / spread
        above, above_squared = self._excess(z)
        # What lies below z follows from E[ε - z] = -z and E[(ε - z)²] = 1 + z².
        below, below_squared = above + z, 1 + z**2 - above_squared
        match loss:
            case Squared():
                risk = spread**2 * (1 + z**2)
            case Absolute():
                risk = spread * (above + below)
            case Quantile(tau=tau):
                risk = spread * (tau * above + (1 - tau) * below)
            case Expectile(tau=tau):
                risk = spread**2 * (tau * above_squared + (1 - tau) * below_squared)
            case AbsolutePercentage():
                # y = floor + spread·Exp(1), so E[1/y; y > t] = e^(floor/spread) E₁(t/spread)/spread.
                floor, cut = (
                    (mean - spread) / spread,
                    np.maximum(prediction, mean - spread) / spread,
                )
                scale = prediction / spread * np.exp(floor)
                risk = scale * (exp1(floor) - 2 * exp1(cut)) + 2 * np.exp(floor - cut) - 1
            case _:
                raise NotImplementedError(f"No closed form for the {loss.name} loss.")
        return np.asarray(risk)

    def _excess(self, z: Floats) -> tuple[Floats, Floats]:
        """E[(ε - z)₊] and E[(ε - z)₊²]."""
        if self.noise == "skewed":
            tail = np.exp(-np.maximum(z + 1, 0))
            return np.where(z < -1, -z, tail), np.where(z < -1, 1 + z**2, 2 * tail)
        density, tail = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), ndtr(-z)
        return density - z * tail, (1 + z**2) * tail - z * density


Distribution = Mixture | Curve
