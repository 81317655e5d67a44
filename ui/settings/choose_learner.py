"""Choosing a learner from the registry, and its other settings.

A page with several learners gives each a `suffix`, which is added to its link keys.
"""

from dataclasses import fields, replace
from typing import Any

from learnlab.core.learners import LEARNERS
from learnlab.core.learners.base import Learner
from learnlab.core.losses import Loss
from learnlab.ui.settings import Settings, link

LEARNER = link.key("learner", follows=True)
_IN_VIEW = 2  # options; any further ones are folded away


def menu(
    ask: Settings, loss: Loss, default: str = "knn", suffix: str = "", label: str = "Learner"
) -> Learner:
    """The learner with its default settings."""
    every = {name: kind() for name, kind in LEARNERS.items()}
    titles = {name: title for name, each in every.items() if (title := each.title(loss))}
    wanted = ask.values.get(LEARNER + suffix, default)
    present = _keys(every[wanted if wanted in titles else default])
    # A tree's depth is no good guess for a forest's, so a key that both learners use starts afresh.
    implies = {
        name: {key + suffix: None for key in present & _keys(every[name])} for name in titles
    }
    name = ask.choice(LEARNER + suffix, label, titles, default, implies=implies)
    if wanted in every and wanted not in titles:
        ask.notes.append(
            f"{every[wanted].titles[1]} is only for classes, so this is {titles[name]}."
        )
    return every[name]


def options(
    ask: Settings, learner: Learner, loss: Loss, suffix: str = "", folded: bool | None = None
) -> Learner:
    """Asks for all of its options, or only for those that are, or are not, `folded` away."""
    place = 0
    while place < len(offered := learner.options(loss)):  # an answer may change the later ones
        option, place = offered[place], place + 1
        if folded in (None, option.folded or place > _IN_VIEW):
            values = {_in_link(value): value for value in option.choices}
            names = {text: option.choices[value] for text, value in values.items()}
            default = _in_link(getattr(type(learner)(), option.field))
            chosen = ask.choice(option.field + suffix, option.label, names, default)
            learner = replace(learner, **{option.field: values[chosen]})
    return learner


def _keys(learner: Learner) -> set[str]:
    return {learner.slider.key, *(field.name for field in fields(learner))}


def _in_link(value: Any) -> str:
    if value is None or value == ():
        return "none"
    if isinstance(value, tuple):
        return "-".join(map(_in_link, value))
    return value if isinstance(value, str) else f"{value:.10g}"
