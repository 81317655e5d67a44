"""The static site, as far as it can be checked without a browser."""

import json
import re
from math import prod
from xml.etree import ElementTree

import pytest

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course.text import fill_plain
from learnlab.ui.hosts import site
from learnlab.ui.hosts.site import pictures, prose, variants
from learnlab.ui.hosts.site.folder import RECORD, Folder
from tests.views import visit


def build(path, files):
    with Folder(path).building() as folder:
        for name, content in files.items():
            folder.write(name, content)


def offers_of(start):
    return variants.offers_of(course.pages()[start.page].view, start.values, start.offers)


def contents(path):
    files = (file for file in path.rglob("*") if file.is_file() and file.name != RECORD)
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in files}


def test_building_again_removes_only_its_own_unchanged_files(tmp_path):
    build(tmp_path, {"index.html": b"1", "data/old.js": b"old", "data/edited.js": b"ours"})
    (tmp_path / "CNAME").write_bytes(b"theirs")
    (tmp_path / "data" / "edited.js").write_bytes(b"edited")
    build(tmp_path, {"index.html": b"2"})
    assert contents(tmp_path) == {
        "index.html": b"2",
        "CNAME": b"theirs",
        "data/edited.js": b"edited",
    }


def test_a_file_of_somebody_elses_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my page")
    with pytest.raises(InputError, match=r"index\.html was not written by LearnLab"):
        site.build(tmp_path, ["erm"])
    assert [file.name for file in tmp_path.iterdir()] == ["index.html"]


def test_a_record_cannot_have_files_outside_the_folder_removed(tmp_path):
    build(tmp_path / "site", {"a": b"same"})
    (tmp_path / "outside").write_bytes(b"same")
    record = json.loads((tmp_path / "site" / RECORD).read_bytes())
    record["files"] = dict.fromkeys(["../outside", str(tmp_path / "outside")], record["files"]["a"])
    (tmp_path / "site" / RECORD).write_text(json.dumps(record))
    build(tmp_path / "site", {"b": b""})
    assert (tmp_path / "outside").exists()


def test_a_build_that_stops_leaves_the_old_site_and_is_tidied_by_the_next(tmp_path):
    build(tmp_path, {"old": b"1"})
    with pytest.raises(KeyboardInterrupt), Folder(tmp_path).building() as folder:
        folder.write("half", b"2")
        raise KeyboardInterrupt
    assert contents(tmp_path).keys() == {"old", "half"}
    build(tmp_path, {"new": b"3"})
    assert contents(tmp_path).keys() == {"new"}


def test_an_unknown_lesson_is_refused_with_the_known_ones(tmp_path):
    with pytest.raises(InputError, match=r"no lesson “emr”.*erm"):
        site.build(tmp_path, ["emr"])


@pytest.mark.parametrize("page", course.lessons(), ids=lambda page: page.name)
def test_every_explanation_becomes_sound_markup_without_tex_left_over(page):
    for text in page.prose.values():
        tree = ElementTree.fromstring(f"<div>{prose.html(text)}</div>")
        assert not re.search(r"\\[a-zA-Z]|\$|\[\[|[\ue000\ue001]", "".join(tree.itertext())), text


def test_a_misspelt_fact_in_prose_is_named(teacher):
    teacher.edit("exam.toml", "Of [[n_validation:d]]", "Of [[n_validaton:d]]")
    with pytest.raises(InputError, match=r"exam\.toml.*“n_validaton”. Is it “n_validation”"):
        pictures.of(variants.starts(course.pages()["exam"])[-1])


def test_links_to_lessons_stay_within_the_site():
    text = "[a](erm), [b](trees?tab=forest), [c](svm) and [d](notes)"
    assert prose.linked_within(text, ["erm", "trees"]) == (
        "[a](#/erm), [b](#/trees?tab=forest), c and [d](notes)"
    )


def test_markup_in_prose_and_formulas_stays_text():
    made = prose.html(r"<img src=x> $\text{<script>} \href{javascript:x}{a}$ [b](javascript:x)")
    assert not re.search(r"<img|<script|href=", made)


def test_the_prose_quotes_what_the_app_quotes_at_every_step():
    here = visit("/erm?n=50")
    text = here.page.explanation(here.ask)
    quoted = dict.fromkeys(re.findall(r"\[\[.*?\]\]", text))
    for degree in (0, 3, 20):
        facts = visit(f"/erm?n=50&degree={degree}").facts
        found = [each.at({"degree": degree}) for each in prose.blanks(text, here.sheet)]
        assert found == [fill_plain(blank, facts) for blank in quoted]


@pytest.mark.parametrize("page", course.lessons(), ids=lambda page: page.name)
def test_each_start_offers_few_variants_and_begins_on_its_own_settings(page):
    for start in variants.starts(page):
        offers = offers_of(start)
        assert prod(len(offer.options) for offer in offers) <= 45
        for offer in offers:
            values = [option.value for option in offer.options]
            assert offer.first in values
            assert len(set(values)) == len(values)


@pytest.mark.parametrize("name", ["lab", "regression"])
def test_the_labs_offer_every_learner_on_several_data_sets(name):
    start = variants.starts(course.pages()[name])[1]
    offers = {offer.key: [o.value for o in offer.options] for offer in offers_of(start)}
    assert offers["learner"] == list(visit(f"/{name}?k=3").control("learner").options)
    assert len(offers["data"]) >= 4
