"""The sheets of the lessons that take a data set, built without a page."""

import numpy as np

from learnlab.core import selection
from learnlab.core.data.describe import explained_share
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import elicitation, perceptron, unlabelled
from learnlab.ui.figures import perceptron as perceptron_figures
from learnlab.ui.figures.beyond import unlabelled as unlabelled_figures
from learnlab.ui.figures.labs import explore
from learnlab.ui.figures.losses import constants, lines, tails
from learnlab.ui.figures.selection import steps as selection_figures


def constant(data, column, loss):
    y, span = elicitation.column_sample(data, column)
    return constants.best_constant(y, column, loss, span, elicitation.constants(y, loss, span))


def best_lines(data, x, target, chosen="quantile"):
    sample = data.sample([x], target)
    return lines.swept(data, x, target, sample, elicitation.lines(sample), chosen)


def rivals(data, x, target, loss, seed=0):
    experiment = Experiment(data, (x,), loss, target, seed=seed)
    return tails.compared(experiment, elicitation.rivals(experiment), experiment.predict_grid())


def updates(data, pair, standardise=True, batch=False, seed=0):
    problem = perceptron.Problem(data, pair, data.classes[:2], standardise, seed)
    X, y = problem.points, problem.sample.y
    run = perceptron.train(X, y, batch=batch, max_updates=40)
    margin = perceptron.best_margin(X, y, problem.sample.X)
    return perceptron_figures.updates(problem, X, run, margin, 1, not batch)


def five_steps(plan):
    choice = selection.choose(plan)
    losses = selection.final_losses(plan, choice)
    interval = selection.interval(losses, selection.ceiling(plan))
    test = selection_figures.Revealed(losses.mean(), interval, 1, interval)
    return selection_figures.five_steps(plan, choice, selection.picture_grid(plan), None, test)


def clusters(data, pair, k=2, seed=0):
    sample, grid = unlabelled.examples(data, pair, 12)
    found = unlabelled.k_means(sample, k, grid, np.random.default_rng(seed))
    density = unlabelled.density(sample, grid)
    return unlabelled_figures.clusters(data, pair, sample, grid, found, *density)


def spreading(data, pair, seed=0):
    sample, grid = unlabelled.examples(data, pair, 12)
    found = unlabelled.few_labels(sample, grid, 2, seed)
    return unlabelled_figures.spreading(data, pair, sample, grid, found)


def look(data, x, y):
    sample = data.sample([x, y]) if data.classes else data.sample([x], y)
    return explore.overview(data, x, y, sample, explained_share(data, None if data.classes else y))


def mark(chart, name):
    return next(each for each in chart.marks if each.name == name)
