"""Model selection in five steps: split, fit and score, choose, refit, and test once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import ndtri, stdtrit

from learnlab.core.arrays import Array, Bools, Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.distributions import Mixture
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation import budget
from learnlab.core.evaluation.candidates import USUAL, VALUES, learner
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.model import Model
from learnlab.core.evaluation.refits import Baseline, Fitted, Refits, refit
from learnlab.core.evaluation.verdict import LEVEL, far_above, paired_p
from learnlab.core.learners.base import Values
from learnlab.core.loops import chunks, each
from learnlab.core.losses import ClassLoss, Loss, ZeroOne
from learnlab.core.neighbors.search import METRICS
from learnlab.core.risk import first_minimum, leaders, standard_error

MIN_ROWS = 12
MAX_SVM_ROWS = 5000  # its cost grows faster than the square of the rows


@dataclass(frozen=True)
class Candidate:
    family: str
    value: float

    @property
    def id(self) -> str:
        return f"{self.family}-{self.value:g}"

    def name(self, loss: Loss) -> str:
        kind = learner(self.family)
        return f"{kind.title(loss)}, {kind.slider.label(self.value)}"


@dataclass(frozen=True)
class Plan:
    """A quarter of the rows is the test set. The rest is two thirds training and one third
    validation or, with `folds` > 1, cross-validated."""

    data: Dataset
    variables: tuple[str, ...]
    loss: Loss
    target: str | None = None
    families: tuple[str, ...] = USUAL
    folds: int = 1
    seed: int = 0

    @cached_property
    def experiment(self) -> Experiment:
        """What all candidates share. A plan divides its sample in its own way."""
        return Experiment(self.data, self.variables, self.loss, self.target, seed=self.seed)

    def fit(self, family: str, values: Values, training: Sample) -> Model:
        return replace(self.experiment, learner=learner(family)).fit(training, values)

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        """The rows to work with, and the test set. The split never looks at any value."""
        sample = self.experiment.sample.shuffled(self.seed)
        if len(sample) < (needed := max(MIN_ROWS, 2 * self.folds)):
            raise InputError(
                f"Splitting into training, validation and test sets needs at least {needed} "
                f"examples here, and there are {len(sample)}."
            )
        cut = len(sample) - len(sample) // 4
        return sample.take(slice(cut)), sample.take(slice(cut, None))

    @cached_property
    def splits(self) -> list[tuple[Ints, Ints]]:
        """Positions of the training and validation rows, among those to work with."""
        rows = np.arange(len(self.parts[0]))
        held_out = (
            np.array_split(rows, self.folds) if self.folds > 1 else np.array_split(rows, 3)[-1:]
        )
        return [(np.delete(rows, fold), fold) for fold in held_out]

    @cached_property
    def shortlist(self) -> dict[str, Values]:
        """Each family's values, without those that this many rows or columns rule out."""
        smallest = min(len(training) for training, _ in self.splits)
        width = self.experiment.job(smallest).width
        found: dict[str, Values] = {
            name: [value for value in VALUES[name] if value in learner(name).stops(smallest, width)]
            for name in self.families
            if name != "svm" or len(self.parts[0]) <= MAX_SVM_ROWS
        }
        if not found:
            raise InputError(
                "There is no candidate to choose from. Switch one on (SVMs "
                f"stop at {MAX_SVM_ROWS:,} rows)."
            )
        return found

    @cached_property
    def candidates(self) -> list[Candidate]:
        return [Candidate(name, value) for name in self.shortlist for value in self.shortlist[name]]


@dataclass(frozen=True, eq=False)
class Choice:
    training: Floats  # for each candidate, the mean over the splits
    validation: Floats
    winner: int  # among equals, the first
    ties: Bools  # the candidates that differ from the winner by no more than chance, and itself
    unclear: int  # how many are far worse in regression, though the test cannot confirm it
    baseline: tuple[float, float]  # the training and validation risk of the best constant
    beats_baseline: bool  # the winner does, by more than chance
    never_predicted: tuple[int, ...]  # classes among the validation rows that the winner ignores
    warnings: tuple[str, ...]  # for each candidate, if a fit failed or did not converge

    @property
    def ranking(self) -> list[int]:
        """The candidates by validation risk, the winner first."""
        order = np.argsort(self.validation, kind="stable").tolist()
        return [self.winner, *(place for place in order if place != self.winner)]


def require_feasible(plan: Plan) -> None:
    """Counts every fold of every candidate, and the winner's refit, as if the dearest one won."""
    n, n_test = map(len, plan.parts)
    job = plan.experiment.job(n)

    def seconds(family: str, rows: int, queries: int) -> float:
        sized = replace(job, rows=rows, queries=queries)
        return learner(family).seconds(sized, plan.shortlist[family])

    costs = {name: seconds(name, len(plan.splits[0][0]), n) for name in plan.shortlist}
    final = max(seconds(name, n, n_test) for name in plan.shortlist)
    remedies = ["use fewer variables"] * (job.width > 2) + ["use fewer rows"]
    budget.require_room(n, job.width, remedies)
    if len(costs) > 1:
        dearest = learner(max(costs, key=costs.__getitem__)).title(plan.loss)
        remedies.insert(0, f"switch off {dearest} under Candidates")
    remedies[:0] = ["validate on one set instead of folds"] * (plan.folds > 1)
    budget.require_quick(len(plan.splits) * sum(costs.values()) + final, remedies)


def choose(plan: Plan) -> Choice:
    """Steps 2 and 3."""
    require_feasible(plan)
    rows, loss = plan.parts[0], plan.loss
    fits: list[Callable[[Sample], Fitted]] = [
        *(partial(plan.fit, family, values) for family, values in plan.shortlist.items()),
        partial(Baseline.fit, loss),
    ]

    def divide(split: tuple[Ints, Ints]) -> tuple[Sample, Sample]:
        return rows.take(split[0]), rows.take(split[1])

    def score(fit: Callable[[Sample], Fitted]) -> Refits:
        return refit(fit, loss, divide, plan.splits, score_training=True, keep_predictions=True)

    # Each of these has a place for every candidate, and a last one for the baseline.
    runs = each(score, fits)
    training = np.hstack([run.training for run in runs]).mean(axis=0)
    validation = np.hstack([run.validation for run in runs]).mean(axis=0)
    held_out = np.vstack([np.hstack(run.predictions) for run in runs])
    winner = first_minimum(validation[:-1])
    truth = rows.y[np.concatenate([fold for _, fold in plan.splits])]
    losses = loss(held_out, truth)
    worse = (paired_p(losses, losses[winner]) < LEVEL) & (validation > validation[winner])
    far = far_above(validation, validation[winner]) & (plan.target is not None)
    ignored = np.setdiff1d(truth, held_out[winner]).tolist() if plan.target is None else []
    return Choice(
        training[:-1],
        validation[:-1],
        winner,
        ~(worse | far)[:-1],
        int(np.count_nonzero(~worse[:-1] & far[:-1])),
        (training[-1], validation[-1]),
        bool(worse[-1]),
        tuple(ignored),
        tuple(warning for run in runs[:-1] for warning in run.warnings),
    )


def fit_candidate(plan: Plan, place: int, refit: bool) -> Model:
    """On training and validation rows together, or as it was first fitted."""
    rows = plan.parts[0] if refit else plan.parts[0].take(plan.splits[0][0])
    candidate = plan.candidates[place]
    return plan.fit(candidate.family, [candidate.value], rows)


def fit_winner(plan: Plan, choice: Choice, refit: bool = True) -> Model:
    """Step 4."""
    return fit_candidate(plan, choice.winner, refit)


def picture_grid(plan: Plan) -> Grid:
    return Grid(plan.experiment.spans, 500 if len(plan.variables) == 1 else 140)


def candidate_map(plan: Plan, place: int, refit: bool) -> Array:
    return fit_candidate(plan, place, refit).map(picture_grid(plan))


def final_losses(plan: Plan, choice: Choice) -> Floats:
    """Step 5, and the only use of the test set."""
    test = plan.parts[1]
    return plan.loss(fit_winner(plan, choice).predict(test.X)[0], test.y)


def interval(losses: Floats, ceiling: float | None, looks: int = 1) -> tuple[float, float]:
    """A 95% interval for the risk, widened (Bonferroni) to hold for all `looks` at once.

    Losses between 0 and a `ceiling` get Wilson's interval, which stays honest with no errors at
    all; unbounded ones get Student's.
    """
    n, mean, level = len(losses), float(losses.mean()), 1 - 0.025 / looks
    if ceiling is None:
        reach = float(stdtrit(n - 1, level) * standard_error(losses))
        return max(0.0, mean - reach), mean + reach
    share, z = mean / (ceiling or 1), float(ndtri(level))
    centre, reach = share + z**2 / (2 * n), z * (share * (1 - share) / n + z**2 / (4 * n**2)) ** 0.5
    low, high = (ceiling * (centre + side * reach) / (1 + z**2 / n) for side in (-1, 1))
    return max(0.0, low), high


def ceiling(plan: Plan) -> float | None:
    loss = plan.loss
    return float(loss.matrix(len(plan.data.classes)).max()) if isinstance(loss, ClassLoss) else None


@dataclass(frozen=True)
class Revealed:
    risk: float
    interval: tuple[float, float]
    looks: int  # at a test risk on this data, so far
    widened: tuple[float, float]  # the interval that allows for them


def reveal(plan: Plan, choice: Choice, looks: int) -> Revealed:
    losses, most = final_losses(plan, choice), ceiling(plan)
    return Revealed(losses.mean(), interval(losses, most), looks, interval(losses, most, looks))


def winners_curse(truth: Mixture, n_validation: int, runs: int, seed: int) -> Floats:
    """Shape (2, runs, 60): the validation and test risk of the best of the first M candidates.

    They are K-nn for 20 odd K and three distances, learned on 60 examples, in a random order.
    """
    rng = np.random.default_rng(seed)

    def some_runs(part: slice) -> list[Floats]:
        drawn = [
            (*truth.draw(60 + 2 * n_validation, rng), rng.permutation(60))
            for _ in range(runs)[part]
        ]
        X, y, orders = map(np.array, zip(*drawn, strict=True))
        # The runs are tiny, so they vote together. No distances tie in a continuous distribution.
        apart = [[cdist(x[60:], x[:60], name) for x in X] for _, name in METRICS.values()]  # type: ignore[call-overload]
        # With its class in the last byte of each distance, a plain sort lists the votes in order.
        keys = np.array(apart).view(np.int64) & -256 | y[:, None, :60]
        keys.sort()
        votes = keys[..., :39].astype(np.uint8)  # metric, run, query, neighbour
        paths = ZeroOne().running_best(votes.reshape(-1, 39).T.copy())[::2]
        wrong = paths.reshape(20, *votes.shape[:-1]) != y[:, 60:]
        risks = wrong.reshape(*wrong.shape[:-1], 2, -1).mean(axis=-1).T.reshape(2, len(y), 60)
        shuffled = np.take_along_axis(risks, orders[None], axis=2).swapaxes(0, 1)
        return [run[:, leaders(run[0])] for run in shuffled]

    return np.stack(list(chain(*each(some_runs, chunks(runs, 1000 // n_validation)))), axis=1)
