"""The folder that a site is written to. It may hold other files, which are never touched."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

from learnlab.core.errors import InputError

RECORD = "learnlab-site.json"  # the files that building wrote, each with its digest
_FORMAT = 1


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._earlier = path, _recorded(path / RECORD)
        self.written: dict[str, str] = {}

    def _is_ours(self, name: str) -> bool:
        """An earlier build wrote it, and nobody has changed it since."""
        file = self.path / name
        is_inside = file.resolve().is_relative_to(self.path.resolve()) and file.is_file()
        return is_inside and self._earlier.get(name) == _digest(file.read_bytes())

    def require_free(self, name: str) -> None:
        if (self.path / name).exists() and not self._is_ours(name):
            raise InputError(
                f"{self.path / name} was not written by LearnLab, or has been changed since. "
                "Move it away, or choose another folder."
            )

    def write(self, name: str, content: bytes) -> None:
        if name in self.written:
            return
        file = self.path / name
        if not (file.is_file() and file.read_bytes() == content):
            self.require_free(name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        self.written[name] = _digest(content)

    @contextmanager
    def building(self) -> Iterator["Folder"]:
        """What the new site no longer needs goes only once that site is whole."""
        try:
            yield self
            for name in self._earlier.keys() - self.written.keys():
                if self._is_ours(name):
                    (self.path / name).unlink()
            self._earlier = {}
        finally:
            if files := self._earlier | self.written:
                record = json.dumps({"learnlab_site": _FORMAT, "files": files}, indent=1)
                (self.path / RECORD).write_text(record, encoding="utf-8")


def _recorded(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    try:
        content = json.loads(path.read_bytes())
    except ValueError:
        content = None
    match content:
        case {"learnlab_site": 1, "files": dict(files)}:
            return files
    raise InputError(f"{path} is damaged, or from a newer LearnLab. Choose another folder.")
