"""A teacher's folder for tests: the example, which each test may then edit."""

import shutil

import pytest

from learnlab.ui import course
from learnlab.ui.course import checking
from learnlab.ui.hosts.authoring import EXAMPLE


class Teacher:
    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        (self.path / name).parent.mkdir(exist_ok=True)
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        course.refresh()

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def slips(self):
        """What `learnlab course check` reports."""
        found = course.current()
        checked = (slip for each in checking.checks(found) for slip in checking.slips(*each))
        return [str(slip) for slip in (*found.slips, *checked)]


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    path = shutil.copytree(EXAMPLE, tmp_path / "my course")
    monkeypatch.setenv(course.FOLDER, str(path))
    return Teacher(path)
