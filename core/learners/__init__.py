"""The learning algorithms. `base.py` says what a learner is; each has one file, and a line here."""

from learnlab.core.learners.base import Learner
from learnlab.core.learners.discriminant import Discriminant
from learnlab.core.learners.knn import Knn
from learnlab.core.learners.linear import Linear
from learnlab.core.learners.svm import Svm
from learnlab.core.learners.tree import Tree

# By the name that links and scripts use. Called without arguments, each has its default settings.
LEARNERS: dict[str, type[Learner]] = {
    "knn": Knn,
    "linear": Linear,
    "discriminant": Discriminant,
    "tree": Tree,
    "svm": Svm,
}
