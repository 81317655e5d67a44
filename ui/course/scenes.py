"""Scenes and questions: named settings of a page, with claims that the tests check.

A scene builds up. Its first picture and each of its steps make one *stage*, and the board is sent
all of them with the sheet, so a click needs no server.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import parse_qsl

from learnlab.ui.course.text import BLANK, fill_plain
from learnlab.ui.settings import SEED, link
from learnlab.ui.settings.link import without_place
from learnlab.ui.view import Shown

OPENING = "opening"  # the id of the scene at a page's bare address
NO_SCENE = "none"  # `scene=none` is the address of that page's defaults


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Settings of a page, and something that is true of them."""

    id: str
    link: str = ""  # an address of this page, or only what follows its "?"
    check: str = ""  # what the tests must find true of the computed facts

    @property
    def settings(self) -> dict[str, str]:
        return without_place(dict(parse_qsl(self.link.rpartition("?")[2])))


@dataclass(frozen=True, kw_only=True)
class Question(Claim):
    ask: str
    options: list[list[str]]  # each an answer and its feedback
    right: int  # counted from 1

    def feedback(self, option: int) -> str:
        """Markdown, for an option counted from 1."""
        lead = "Right." if option == self.right else "Not right."
        return f"**{lead}** {self.options[option - 1][1]}"


@dataclass(frozen=True, kw_only=True)
class Step:
    """What one click changes."""

    say: str
    panels: Sequence[str] = ()
    add: Sequence[str] = ()  # marks, by name or layer, which were hidden until now
    hide: Sequence[str] = ()
    move: str = ""  # a query with new values for the board's sliders
    verdict: bool = False
    check: str = ""


@dataclass(frozen=True)
class Stage:
    """A scene after some of its steps."""

    caption: str
    panels: Sequence[str]  # none means the whole sheet
    hidden: frozenset[str]
    moved: Mapping[str, str]  # the sliders that steps have moved so far, as in a link
    verdict: bool
    check: str


@dataclass(frozen=True, kw_only=True)
class Scene(Claim):
    name: str
    watch: str  # the first caption
    controls: Sequence[str] = ()  # link keys; changing any other control leaves the scene
    panels: Sequence[str] = ()
    hide: Sequence[str] = ()
    steps: Sequence[Step] = field(default_factory=list)
    invitation: str = "Next"  # the label of the button that leads on from its last stage

    @cached_property
    def stages(self) -> list[Stage]:
        # A mark starts hidden if the first step to name it adds it.
        hidden: frozenset[str] = frozenset()
        for step in reversed(self.steps):
            hidden = hidden.difference(step.hide).union(step.add)
        now = Stage(
            self.watch, self.panels, hidden.union(self.hide), {}, not self.steps, self.check
        )
        stages = [now]
        for step in self.steps:
            now = Stage(
                step.say,
                step.panels or now.panels,
                now.hidden.difference(step.add).union(step.hide),
                {**now.moved, **dict(parse_qsl(step.move))},
                now.verdict or step.verdict,
                step.check,
            )
            stages.append(now)
        return stages

    def stage_in(self, values: link.Values) -> int:
        numbers = {str(number): number for number in range(len(self.stages))}
        return numbers.get(values.get(link.STAGE, ""), 0)

    def suits(self, values: link.Values) -> bool:
        """Its captions and panels are about its own data and learner, and a link may have others."""
        differing = link.differences(self.settings, link.following(values))
        return differing.keys() <= {SEED, *link.MODES, *self.controls}

    def at(self, stage: int) -> dict[str, str]:
        """The link's settings at a stage."""
        place = {link.SCENE: self.id} | ({link.STAGE: str(stage)} if stage else {})
        return {**self.settings, **self.stages[stage].moved, **place}

    def towards(self, stage: int, sliders: Sequence[str]) -> link.Changes:
        """What a click changes: the stage, and the `sliders`, since its caption speaks of them."""
        there = self.at(stage)
        return {key: there.get(key) for key in (*sliders, link.STAGE)}


@dataclass(frozen=True)
class BoardStage:
    caption: str
    panels: Sequence[str]
    hidden: Sequence[str]
    steps: Mapping[str, int]  # of every slider
    verdict: bool


@dataclass(frozen=True)
class BoardScene:
    """A scene as `scene.js` plays it."""

    id: str
    stages: Sequence[BoardStage]
    stage: int  # the one to show first
    invitation: str
    has_previous: bool = False
    has_next: bool = False


def for_board(scene: Scene, shown: Shown) -> BoardScene:
    """`shown` may have other settings than the scene's own, such as another seed."""
    keys, stages = [slider.key for slider in shown.sheet.every_slider], []
    is_draft = any(slider.ready for slider in shown.sheet.every_slider)  # it knows only one step
    for number, stage in enumerate(scene.stages):
        there = replace(shown, settings=shown.settings.changed(scene.towards(number, keys)))
        said = re.sub(BLANK, "…", stage.caption) if is_draft else stage.caption
        caption = fill_plain(said, there.facts)
        hidden = sorted(stage.hidden)
        stages.append(BoardStage(caption, stage.panels, hidden, there.steps, stage.verdict))
    return BoardScene(scene.id, stages, scene.stage_in(shown.settings.values), scene.invitation)
