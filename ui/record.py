"""A student's progress. It lives in their session, and in a small file that they can load back."""

import json
import secrets
from dataclasses import dataclass, field

import streamlit as st

from core.errors import InputError

from .controls import MAX_SEED

_FORMAT = 1


@dataclass
class Record:
    seed: int = field(default_factory=lambda: secrets.randbelow(10_000))
    done: set[str] = field(default_factory=set)  # "lesson/question", or "lesson/task"

    def to_file(self) -> bytes:
        content = {"learnlab_progress": _FORMAT, "seed": self.seed, "done": sorted(self.done)}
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
            case {"learnlab_progress": 1, "seed": int(seed), "done": list(done)} if (
                0 <= seed <= MAX_SEED
            ):
                self.seed = seed
                self.done |= {item for item in done if isinstance(item, str)}
            case _:
                raise InputError("This is not a LearnLab progress file, or it is damaged.")


def current() -> Record:
    record: Record = st.session_state.setdefault("record", Record())
    return record
