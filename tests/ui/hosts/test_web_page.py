"""A saved page's contents, and the command that writes it."""

import gzip
import json
import re
import subprocess
import sys
from base64 import b64decode
from html import unescape

import pytest

from benchmarks.harness import ROOT, views
from learnlab.ui import board, course
from learnlab.ui.hosts import command, web_page
from learnlab.ui.work import table_links, tables
from learnlab.ui.work.choices import Choices
from learnlab.ui.work.store import Store

INVITATION = re.compile(r"\b(click|drag|press|reveal it|new split|draw some|probe tool)\b", re.I)
NASTY = "</script><!--'\"<img src=x>"


def model_of(html):
    packed = gzip.decompress(b64decode(re.search('id="model">([^<]*)', html)[1]))
    return json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")])


def words_of(html):
    return unescape(re.sub("<script.*?</script>", "", html))


def awkward_upload(folder):
    """A table's file, and the link that the app gives for it."""
    name = NASTY.replace('"', '""')
    rows = [f'{i % 7},"{name}{i % 3}",secret{i % 2},"{name}{"ab"[i % 2]}"' for i in range(40)]
    file = folder / "<!--<b>'.csv"
    file.write_text("\n".join([f'"x{name}","y{name}",private,kind', *rows]), encoding="utf-8")
    table = tables.add(store := Store(), file.name, file.read_bytes())
    reading = table_links.read(store, table, Choices().format)
    roles = Choices(target="kind", classify=True).roles(reading.frame)
    table, _ = table_links.described(table, reading, roles)
    return file, course.pages()["lab"].address(table.settings | {"y": f"y{NASTY}"})


@pytest.fixture
def export(monkeypatch, tmp_path):
    def run(*arguments):
        output = tmp_path / "view.html"
        monkeypatch.setattr(sys, "argv", ["learnlab", "export", "-o", str(output), *arguments])
        command.main()
        return output.read_text(encoding="utf-8")

    return run


def test_the_board_knows_nothing_of_streamlit():
    files = [*board.STATIC.iterdir(), *board.STATIC.parent.glob("*.py")]
    assert len(files) > 10
    for file in files:
        text = file.read_text(encoding="utf-8")
        assert not re.search(r"streamlit|--st-|st-key|testid|hosts[/.]", text, re.I), file


def test_the_wine_lab_is_small_and_carries_its_settings_and_notices(export):
    html = export("https://example.org/class/lab/?k=9&seed=3")
    model = model_of(html)
    assert len(html.encode()) < 2_500_000
    assert model["sheet"]["slider"]["values"][model["steps"]["k"]] == 9
    assert model["sheet"]["layout"] == ["map risk risk", "map matrix matrix"]
    for words in ("Seed: 3", "Forina", "CC BY 4.0", "plotly.js v", "Feross", "MapLibre contrib"):
        assert words in words_of(html)


@pytest.mark.parametrize("link", [*views(), "/?data=drawn", "/regression?data=drawn"])
def test_no_view_invites_what_needs_python(link):
    page, values = course.locate(link)
    view = page.view(ask := course.Settings(values))
    shown = course.Shown(ask, view, (view.draft or view.compute)())
    html = web_page.html(page, shown)
    sheet = model_of(html)["sheet"]
    assert shown.facts or "drawn" in link  # without facts, the app has no footer to save from
    assert not INVITATION.search(
        json.dumps(sheet) + re.search("<footer>.*</footer>", html, re.S)[0]
    )
    assert not any(panel.get("pointer") for panel in sheet["panels"].values())


def test_the_probe_is_part_of_the_view_and_one_chart_leaves_the_rest_out(export):
    plain, probed = (model_of(export(link))["sheet"]["panels"] for link in ("/", "/?probe=13,2"))
    assert probed["probe"]["tables"]
    assert len(probed["map"]["marks"]) > len(plain["map"]["marks"])
    assert list(model_of(export("/?probe=13,2", "--chart", "risk"))["sheet"]["panels"]) == ["risk"]


def test_an_upload_stays_text_and_shows_no_other_column(export, tmp_path, capsys):
    file, link = awkward_upload(tmp_path)
    html = export(link, "--table", str(file))
    assert web_page.HOLDS_YOUR_POINTS in capsys.readouterr().out
    assert "<img" not in html and "<!--" not in html
    assert f"Up: y{NASTY}" in words_of(html)
    assert not re.search("secret|private", words_of(html) + json.dumps(model_of(html)))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["/", "--chart", "matrix"], "map .* risk"),
        (["/nowhere"], "no page"),
        (["/course"], "no picture"),
        (["/?scene=nothing"], "no scene"),
        (["http://[broken"], "not a link"),
        (["/?data=upload&file=a.csv"], "a.csv.*--table"),
        (["/?data=upload", "--table", "no such file.csv"], "no such file.csv"),
        (["/", "--table", "a.csv"], "not made on an upload"),
        (["/", "-o", "no such folder/view.html"], "no such folder"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(export, tmp_path, arguments, said):
    with pytest.raises(SystemExit, match=said):
        export(*arguments)
    assert not list(tmp_path.iterdir())


def test_exporting_imports_no_streamlit(tmp_path):
    code = (
        "import sys, learnlab.ui.hosts.command as c; c.main(); sys.exit('streamlit' in sys.modules)"
    )
    arguments = ["export", "/regression?k=9", "-o", tmp_path / "view.html"]
    subprocess.run([sys.executable, "-c", code, *arguments], cwd=ROOT, check=True)
    assert (tmp_path / "view.html").exists()
