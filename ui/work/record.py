"""A student's progress: their answers, what they have solved, and the seed of their tasks."""

import json
import secrets
from dataclasses import dataclass

from learnlab.core.errors import InputError
from learnlab.ui.work.store import Store

_FORMAT = 2  # of a progress file; version 1 has no answers
MAX_SEED = 999_999


@dataclass(frozen=True)
class Record:
    """An item is "lesson/question" or "lesson/task"."""

    store: Store

    @property
    def seed(self) -> int:
        seed: int = self.store.setdefault("seed", secrets.randbelow(10_000))
        return seed

    @property
    def done(self) -> set[str]:
        return set(self.store.under("done/"))

    def solve(self, item: str) -> None:
        self.store.put(f"done/{item}", True)

    def answer(self, item: str) -> float | None:
        """The number of the chosen option, counted from 1, or the number given for a task."""
        answer: float | None = self.store.get(f"answer/{item}")
        return answer

    def set_answer(self, item: str, answer: float | None) -> None:
        self.store.put(f"answer/{item}", answer)

    def to_file(self) -> bytes:
        content = {
            "learnlab_progress": _FORMAT,
            "seed": self.seed,
            "done": sorted(self.done),
            "answers": self.store.under("answer/"),
        }
        return json.dumps(content, indent=1).encode()

    def load(self, file: bytes) -> None:
        """Adds the file's progress to this one, and takes over its seed."""
        try:
            content = json.loads(file)
        except (ValueError, RecursionError):
            content = None
        match content:
            case {"learnlab_progress": int(version)} if version > _FORMAT:
                raise InputError("This progress file comes from a newer LearnLab.")
            case {"learnlab_progress": 1 | 2, "seed": int(seed), "done": list(done)} if (
                0 <= seed <= MAX_SEED and isinstance(answers := content.get("answers", {}), dict)
            ):
                self.store.put("seed", seed)
                for item in done:
                    if isinstance(item, str):
                        self.solve(item)
                        self.set_answer(item, None)  # a solved question shows its right answer
                for item, answer in answers.items():
                    if isinstance(answer, int | float) and abs(answer) < 1e300:
                        self.set_answer(item, answer)
            case _:
                raise InputError("This is not a LearnLab progress file, or it is damaged.")
