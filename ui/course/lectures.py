"""Lectures: lists of scenes, which the clicker follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from learnlab.ui.course.page import Page
from learnlab.ui.course.scenes import Scene


@dataclass(frozen=True)
class Stop:
    page: Page
    scene: Scene

    @property
    def name(self) -> str:
        return f"{self.page.name}/{self.scene.id}"


@dataclass(frozen=True)
class Part:
    title: str
    stops: Sequence[Stop]
    minutes: int = 0


@dataclass(frozen=True)
class Lecture:
    title: str
    parts: Sequence[Part]

    @property
    def stops(self) -> list[Stop]:
        return [stop for part in self.parts for stop in part.stops]

    def place(self, page: Page, scene: Scene | None) -> int | None:
        names, wanted = [stop.name for stop in self.stops], scene and Stop(page, scene).name
        return names.index(wanted) if wanted and wanted in names else None

    def neighbour(self, page: Page, scene: Scene | None, by: int) -> Stop | None:
        """From outside the lecture, the way on is to its first scene on this page or a later one."""
        stops, place = self.stops, self.place(page, scene)
        if place is None:
            ahead = (stop for stop in stops if stop.page.place >= page.place)
            return next(ahead, None) if by > 0 else None
        return stops[place + by] if 0 <= place + by < len(stops) else None


def through(lessons: Sequence[Page]) -> Lecture:
    parts = (
        Part(page.title, [Stop(page, scene) for scene in page.scenes], page.minutes)
        for page in lessons
    )
    return Lecture("The whole course", list(parts))
