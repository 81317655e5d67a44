"""Lectures: lists of scenes, which the clicker follows. `pages/text/lectures/` holds them."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course.scenes import Scene
from learnlab.ui.settings import link


@dataclass(frozen=True)
class Stop:
    page: course.Page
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

    def place(self, page: course.Page, scene: Scene | None) -> int | None:
        names, wanted = [stop.name for stop in self.stops], scene and Stop(page, scene).name
        return names.index(wanted) if wanted and wanted in names else None

    def neighbour(self, page: course.Page, scene: Scene | None, by: int) -> Stop | None:
        """From outside the lecture, the way on is to its first scene on this page or a later one."""
        stops, place = self.stops, self.place(page, scene)
        if place is None:
            ahead = (stop for stop in stops if stop.page.place >= page.place)
            return next(ahead, None) if by > 0 else None
        return stops[place + by] if 0 <= place + by < len(stops) else None


@cache
def whole_course() -> Lecture:
    parts = (
        Part(page.title, [Stop(page, scene) for scene in page.scenes], page.minutes)
        for page in course.lessons()
    )
    return Lecture("The whole course", list(parts))


@cache
def lectures() -> dict[str, Lecture]:
    return {path.stem: _read(path) for path in sorted((course.TEXT / "lectures").glob("*.toml"))}


def followed(values: link.Values) -> Lecture:
    return lectures().get(values.get(link.LECTURE, "")) or whole_course()


def _read(path: Path) -> Lecture:
    known, where = {stop.name: stop for stop in whole_course().stops}, f"lectures/{path.name}"
    try:
        text = tomllib.loads(path.read_text(encoding="utf-8"))
        names = [name for part in text["parts"] for name in part["scenes"]]
        for name in names:
            if name not in known:
                raise InputError(f"In pages/text/{where}, there is no scene “{name}”.")
            if names.count(name) > 1:
                raise InputError(f"In pages/text/{where}, the scene “{name}” comes twice.")
        parts = [
            Part(part["title"], [known[name] for name in part["scenes"]], part.get("minutes", 0))
            for part in text["parts"]
        ]
        return Lecture(text["title"], parts)
    except KeyError as error:
        raise InputError(f"In pages/text/{where}, {error} is missing.") from error
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise InputError(f"There is a mistake in pages/text/{where}: {error}") from error
