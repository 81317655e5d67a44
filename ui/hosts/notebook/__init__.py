"""The third host: `learnlab.explore` shows the lab for the user's own model, in a notebook."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from learnlab.core import exploring
from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import evaluate
from learnlab.core.learners.base import Flexible
from learnlab.core.losses import Loss
from learnlab.ui.course import Page
from learnlab.ui.hosts import web_page
from learnlab.ui.hosts.notebook import output, progress, sheet
from learnlab.ui.settings import Settings
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Shown, View


@dataclass(frozen=True, eq=False)
class Exploration:
    """What `explore` found. As the last line of a notebook's cell, it shows the board."""

    values: list[Any]  # of the parameter
    training: Floats  # the risk at each value
    validation: Floats
    baseline: float  # the validation risk of the training set's best constant
    best: Any  # the first value of least validation risk
    verdicts: tuple[str, ...]  # at each value, such as "overfitting"
    parts: tuple[Ints, Ints]  # the row numbers of the training set, and of the validation set
    classes: tuple[Any, ...]  # empty in regression
    confusion: Ints | None  # [value][predicted][true], on the validation set
    inputs: tuple[str, ...]  # on the chart's axes
    grid: Grid | None
    maps: Array | None  # [value][up][across]: positions in `classes`, or predicted numbers
    _title: str = field(repr=False)
    _shown: Shown = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the board as one HTML file, which needs neither Python nor a network.
        The file holds the examples that the board draws."""
        page = Page("explore", self._title, group="", place=0, question=self._title)
        Path(path).expanduser().write_text(web_page.html(page, self._shown), encoding="utf-8")

    def _repr_html_(self) -> str:
        return output.html(self._title, self._shown)

    def __repr__(self) -> str:
        return f"{self._title}. {output.summary(self._shown)}"


def explore(
    estimator: Any,
    X: Any,
    y: Any,
    param: str | None = None,
    values: Any = None,
    *,
    inputs: Any = None,
    loss: Loss | str | None = None,
    share: float = 0.5,
    seed: int = 0,
    stratify: bool = False,
    parts: Any = None,
    flexible: Flexible = None,
    **settings: Any,
) -> Exploration:
    """The live board for a model: its regions or fit, its risks, its mistakes and a verdict.

    >>> learnlab.explore(pipeline, X, y, param="tree__max_depth", values=range(1, 13))

    estimator: a scikit-learn classifier, regressor or pipeline, which is cloned and never changed;
        or the name of one of LearnLab's learners, such as "tree", whose `settings` are keywords.
    X, y: arrays, lists or pandas tables. X goes to the estimator as it is.
    param, values: the parameter that the slider moves, and its values. Without them: one model.
    inputs: the one or two inputs on the chart's axes, by name or position.
    loss: "zero-one", "squared", "absolute", "ape", or any loss from `learnlab.core.losses`.
    share, seed, stratify: the training set's share of the rows, the seed of the split and of any
        unset `random_state`, and whether to split each class in the same shares.
    parts: your own split, as two lists of row numbers.
    flexible: "first" or "last", the most flexible of the values. It lets the verdict speak of
        overfitting and underfitting, and is known for the common parameters.
    """
    how = exploring.Split(share, seed, stratify, parts)
    with progress.shown():
        problem = exploring.problem_of(estimator, X, y, loss, how, inputs)
        if isinstance(estimator, str):
            explored = exploring.of_learner(estimator, problem, param, values, settings)
        elif settings:
            raise InputError(
                f"explore has no option {next(iter(settings))!r}. Its options are param, values, "
                "inputs, loss, share, seed, stratify, parts and flexible."
            )
        else:
            explored = exploring.of_estimator(estimator, problem, param, values, flexible, seed)
        result = evaluate(explored.study)
    problem, answers = explored.problem, explored.study.answers
    assert answers is not None
    return Exploration(
        explored.values,
        result.training.risk,
        result.validation.risk,
        result.verdict.baseline,
        explored.values[result.verdict.best],
        result.verdict.words,
        problem.parts,
        problem.outputs.classes,
        result.validation.confusion,
        tuple(problem.inputs.names[place] for place in problem.shown),
        problem.plane.grid if problem.plane else None,
        answers.maps,
        explored.title,
        _opened_at(result.verdict.best, sheet.lab(explored, result)),
    )


def _opened_at(step: int, drawn: Sheet) -> Shown:
    link = {slider.key: str(slider.values[step]) for slider in drawn.every_slider}
    return Shown(Settings(link), View(lambda: drawn), drawn)
