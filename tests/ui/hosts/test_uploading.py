"""The upload form: every guess can be overruled, and what is chosen is kept."""

import gc
import weakref

import pytest
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from learnlab.ui.work import table_links, tables
from tests.sample_tables import apples, as_csv, as_workbook
from tests.ui.hosts.app_driver import open_page


def uploaded(name, content):
    app = open_page("/data")
    return app.get("file_uploader")[0].set_value((name, content, "text/csv")).run()


def widget(app, label):
    return next(each for each in (*app.selectbox, *app.multiselect) if each.label == label)


def preview(app):
    assert not app.exception
    return next((block.value for block in app.html if 'class="preview"' in block.value), "")


def opened(app):
    """The data set that a later visit would get from what the browser now keeps."""
    store = app.session_state["store"]
    return tables.linked(store, next(iter(tables.kept(store).values())).settings).data


def test_streamlits_copy_of_an_upload_is_dropped(monkeypatch):
    left, remove = [], MemoryUploadedFileManager.remove_file

    def watched(manager, session, file):
        left.append(len(manager.file_storage[session]))
        remove(manager, session, file)
        left.append(len(manager.file_storage[session]))

    monkeypatch.setattr(MemoryUploadedFileManager, "remove_file", watched)
    assert "60 rows" in preview(uploaded("apples.csv", as_csv(apples())))
    assert left == [1, 0]


def test_roles_and_rows_can_be_chosen_and_unused_columns_are_named():
    app = uploaded("apples.csv", as_csv(apples()))
    assert "“step” is not used: it numbers the rows" in preview(app)
    assert (opened(app).label, opened(app).columns) == ("kind", ("farm", "mass", "sugar", "acid"))
    widget(app, "Target").set_value("sugar").run()
    widget(app, "Unused columns").set_value(["acid", "farm"]).run()
    widget(app, "Rows to leave out").set_value([59, 60]).run()
    assert "“acid” is not used" in preview(app)
    data = opened(app)
    assert (data.target, data.columns, len(data)) == (
        "sugar",
        ("step", "mass", "kind", "sugar"),
        58,
    )
    widget(app, "Task").set_value(True).run()
    assert "classes" in app.warning[0].value
    assert app.button(key="open").disabled


def test_one_click_makes_a_suspect_value_a_blank():
    frame = apples()
    frame.loc[[3, 7], "mass"] = -999
    app = uploaded("apples.csv", as_csv(frame))
    app.button(key="blank--999").click().run()
    assert len(opened(app).sample(["mass"])) == 58


@pytest.mark.parametrize(
    ("content", "label", "answer", "shown"),
    [
        (b"x;y\n1,234;a\n2,500;b\n3,100;a", "Decimal mark", ",", "1.234"),
        (b"d,y\n01/02/2024,1\n03/02/2024,4\n04/02/2024,2", "Dates", True, "2024-02-03"),
        (as_workbook(a=apples(0), b=apples(0), c=apples(1).iloc[:, :1]), "Sheet", "c", "1 rows"),
    ],
    ids=["decimal", "dates", "sheet"],
)
def test_a_reading_that_fails_can_be_mended(content, label, answer, shown):
    app = uploaded("table", content)
    if label == "Sheet":
        widget(app, label).set_value("a").run()
    assert app.warning
    assert not preview(app)
    assert shown in preview(widget(app, label).set_value(answer).run())


def test_the_lab_holds_the_data_set_alone_and_does_not_read_the_file_again(monkeypatch):
    frames, read = [], table_links.tables.read

    def watched(*arguments):
        reading = read(*arguments)
        frames.append(weakref.ref(reading.frame))
        return reading

    monkeypatch.setattr(table_links.tables, "read", watched)
    app = uploaded("apples.csv", as_csv(apples()))
    assert len(opened(app)) == 60
    gc.collect()
    assert [frame() is None for frame in frames] == [True]
