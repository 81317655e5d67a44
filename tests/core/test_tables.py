import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from core import uploads
from core.errors import InputError
from core.tables import Format, read, read_table

HEADER = ["größe", "mass", "kind"]
ROWS = [
    [1.5, 1200, "a b"],
    [0.28, 35, "None"],
    [-3.25, 7, "a b"],
    [4.0, 18, "été"],
    [12.5, 9, "None"],
]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)


def written(sep=",", decimal=".", **options):
    return CLEAN.to_csv(sep=sep, decimal=decimal, **{"index": False} | options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def same(frame, expected=CLEAN):
    pd.testing.assert_frame_equal(frame.reset_index(drop=True), expected, check_dtype=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("sep", "decimal"),
    [
        (",", "."),
        (";", "."),
        (";", ","),
        ("\t", "."),
        ("\t", ","),
        ("|", "."),
        (" ", "."),
        (" ", ","),
        (",", ","),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_dialects(encoding, sep, decimal, newline):
    same(read_table(written(sep, decimal, lineterminator=newline).encode(encoding), "t.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "My results\n\n" + written(),
        "Results, 2020\nBy me\n" + written(),
        "Title;;\n;;\n" + written(";", ","),
        "sep=;\n" + written(";"),
        "# made by, some, tool\n" + written(),
        written() + ",,\n,,\n\n",
        written() + "\nSource: the lab\n",
        written() + "\nSource: INSEE, 2020\n",
        written(" ") + "Source: my own notes\n",
        written() + "Total,1269,\n",
        "Year,2024,\nGroup,3,\n,,\n" + written(),
        "My data, class 3B, spring\n" + written(),
        "# a comment\n# " + written(" "),
        written().replace("\n", "\n\n"),
        written().replace("\n", ",\n"),
        written().replace("\n", ",\n").replace(",\n", "\n", 1),
        "".join(f",{line}\n" for line in written().splitlines()),
        written().replace(",", ",,"),
        written().replace(",", " , "),
        written(quoting=1).replace(",", ", "),
        written(index=True),
        written(" ", index=True, index_label=False),
        written(";", ",", index=True, index_label=False),
        written(" ").replace(' "', '\t"').replace(" 1200", "    1200"),
        written().replace("kind\n", "kind\n(cm),(g),\n"),
        written().replace("0.28", ".28").replace("-3", "−3"),
        written().replace("1200", '"1,200"'),
        written(";", ",").replace("1200", "1.200"),
        written(";", ",").replace("1200", "1\u00a0200"),
        written().replace("-3.25", "(3.25)").replace("35", "$35"),
    ],
)
def test_files_as_people_save_them(text):
    same(read_table(text.encode(), "t.csv"))


def test_without_a_header_no_row_is_lost():
    same(
        read_table(written(header=False).encode(), "t.data"),
        CLEAN.set_axis(["column 1", "column 2", "column 3"], axis=1),
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x;y\n1,5;a\n2,5;b", {"x": [1.5, 2.5], "y": ["a", "b"]}),
        ("x,y\n?,1\n2,NA\n3,4", {"x": [np.nan, 2, 3], "y": [1, np.nan, 4]}),
        ("x,c\n1,NA\n2,None\n3,null", {"x": [1, 2, 3], "c": ["NA", "None", "null"]}),
        (
            "a,a,,a\n1,2,3,4\n5,6,7,8",
            {"a": [1, 5], "a (2)": [2, 6], "column 3": [3, 7], "a (3)": [4, 8]},
        ),
        ("n,2019,2020\nu,5,6\nv,7,8", {"n": ["u", "v"], "2019": [5, 7], "2020": [6, 8]}),
        ("0,1,2\n.5,.6,1\n.7,.8,0", {"0": [0.5, 0.7], "1": [0.6, 0.8], "2": [1, 0]}),
        ("x\n1.5\n2.5", {"x": [1.5, 2.5]}),
        ("x,c\n1,TRUE\n2,FALSE", {"x": [1, 2], "c": ["True", "False"]}),
        ("x,c\n1,AA\n2,AA\n3,Aa\n4,aa", {"x": [1, 2, 3, 4], "c": ["AA", "AA", "Aa", "aa"]}),
        ("x,c\n1,Red\n2,red\n3,red \n4,red", {"x": [1, 2, 3, 4], "c": ["red"] * 4}),
        ("x,c\n1,A\n2,a\n3,A\n4,a", {"x": [1, 2, 3, 4], "c": ["A", "a", "A", "a"]}),
        ("x,c\n1,✓\n2,✗", {"x": [1, 2], "c": ["✓", "✗"]}),
        (",0,1\n0,5.1,3.5\n1,4.9,3.0", {"0": [5.1, 4.9], "1": [3.5, 3.0]}),
        ("400,450,c\n" + ".1,.2,a\n" * 6, {"400": [0.1] * 6, "450": [0.2] * 6, "c": ["a"] * 6}),
        (
            "NA,NA,a\n4.9,3,b\n4.7,3,a",
            {"column 1": [np.nan, 4.9, 4.7], "column 2": [np.nan, 3, 3], "column 3": list("aba")},
        ),
        (
            "n,s,t\nAnn,absent,absent\nBo,1,2\nCy,3,4\nDi,5,6",
            {"n": ["Ann", "Bo", "Cy", "Di"], "s": ["absent", *"135"], "t": ["absent", *"246"]},
        ),
        (
            "c,x\naverage,1\ngood,2\naverage,3",
            {"c": ["average", "good", "average"], "x": [1, 2, 3]},
        ),
        ("a,b\nu,v\nw,z", {"a": ["u", "w"], "b": ["v", "z"]}),
    ],
)
def test_small_cases(text, expected):
    same(read_table(text.encode(), "t.csv"), pd.DataFrame(expected))


def test_merges_are_listed_and_can_be_undone():
    content = b"x,c\n1,red\n2,red\n3,Red\n4,red \n5,blue"
    merges = read(content, "t.csv", Format()).merges
    assert [(merge.written, merge.into) for merge in merges] == [("Red", "red"), ("red ", "red")]
    for undone in (merges[:1], merges[1:], merges):
        frame = read(content, "t.csv", Format(keep=frozenset(undone))).frame
        assert frame["c"].nunique() == 2 + len(undone)


def test_a_stray_word_among_numbers_is_named_and_no_row_is_lost():
    reading = read(written().replace("1.5", "about 1.5").encode(), "t.csv", Format())
    assert len(reading.frame) == 5
    assert "row 1 holds “about 1.5”" in reading.notes[0]


def test_every_guess_can_be_overruled():
    doubtful = b"x\tc\n1,234\ta\n2,500\tb"
    assert read(doubtful, "t", Format(decimal=",")).frame["x"].tolist() == [1.234, 2.5]
    assert read(doubtful, "t", Format(decimal=".")).frame["x"].tolist() == [1234, 2500]
    assert list(read(b"7,3\n1,2\n3,4", "t", Format(header_line=1)).frame) == ["7", "3"]
    assert len(read(b"a,b\n1,2\n3,4", "t", Format(header_line=0)).frame) == 3
    assert read(b"1,5\n2,5", "t", Format(separator=";")).frame.iloc[:, 0].tolist() == [1.5, 2.5]
    russian = "рост,вес\n1,2\n3,4".encode("cp1251")
    assert list(read(russian, "t", Format(encoding="cp1251")).frame) == ["рост", "вес"]


def test_workbooks():
    shifted = [["A title"], [], *([None, *row] for row in [HEADER, *ROWS])]
    content = workbook(
        notes=[["Read me"]], data=shifted, other=[["u", 2019, 2020], ["a", 1, 2], ["b", 3, 4]]
    )
    reading = read(content, "t.XLSX", Format())
    same(reading.frame)
    assert (reading.format.sheet, reading.sheets) == ("data", ("notes", "data", "other"))
    assert list(read(content, "t.xlsx", Format(sheet="other")).frame) == ["u", "2019", "2020"]


def test_number_cells_keep_their_values_beside_text_with_decimal_commas():
    content = workbook(a=[["x", "y"], [1.234, 5], ["2,5", 6], ["?", 7], [-3.456, 8]])
    same(
        read_table(content, "misnamed.csv"),
        pd.DataFrame({"x": [1.234, 2.5, np.nan, -3.456], "y": [5, 6, 7, 8]}),
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("n,h\nAnn,1\nBo,3\nTotal,4", "“Total,4” is a total"),
        ("x;y\n1,250;2.5\n2,100;3.5", "separating thousands"),
        ('x,y,c\n1,2,"a\n3,4,b\n5,6,"c\n7,8,c', "spans several lines"),
    ],
)
def test_doubtful_readings_are_noted(text, said):
    assert said in " ".join(read(text.encode(), "t.csv", Format()).notes)


def far_apart(cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = 1
    book.save(content := io.BytesIO())
    return content.getvalue()


def swollen():
    with zipfile.ZipFile(
        content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 2**20))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "name", "cause"),
    [
        (lambda: b"", "t.csv", "empty"),
        (lambda: b" \n\n", "t.csv", "empty"),
        (lambda: b"", "t.xlsx", "empty"),
        (lambda: b"a,b\n", "t.csv", "no rows"),
        (lambda: b"a,b\n1,inf\n2,3", "t.csv", "“b” holds an infinity in row 1"),
        (lambda: b"a,b\n1,2\n1e999,3", "t.csv", "infinity"),
        (lambda: b"x\tc\n1,234\ta\n2,500\tb", "t.tsv", "1,234 could be a decimal mark"),
        (lambda: b"a,b\n1,2\n3,4,5\n6,7\n8,9", "t.csv", "Row 2 of the data has more"),
        (lambda: b"a,b\n" + b"1,2\n" * 200 + b"3,4,5\n", "t.csv", "Line 202 has more"),
        (lambda: b"a b c\n1 2 3\n4 5\n6 7 8\n9 1 2", "t.txt", "fewer"),
        (lambda: b"a,b\n1,5,2,5\n3,5,4,5", "t.csv", "names 2 columns"),
        (lambda: b"a,b\n1,5,2\n3,5,4\n4,5,6", "t.csv", "one name fewer"),
        (lambda: b"a,b\n1,5,u\n1,7,v\n2,5,u", "t.csv", "one name fewer"),
        (lambda: b"a,b\n" + b"1,u\n" * 100 + b'2,"v\n3,w\n', "t.csv", "quotation mark"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "t.png", "not text"),
        (lambda: workbook(a=[HEADER, *ROWS])[:-900], "t.xlsx", "cut off"),
        (lambda: b"a,b\n" + b"1,2\n" * 100_001, "t.csv", "100,000 rows"),
        (lambda: b"1," * 1000 + b"1\n" + b"2," * 1000 + b"2\n", "t.csv", "1,000 columns"),
        (lambda: (b"1," * 900 + b"1\n") * 99 + b"1\n" * 90_000, "t.csv", "cells"),
        (lambda: bytes(20 * 2**20 + 1), "t.csv", "limit is 20 MB"),
        (lambda: far_apart("XFD1048576"), "t.xlsx", "100,000 rows"),
        (lambda: far_apart("ZZ99999"), "t.xlsx", "cells"),
        (swollen, "t.xlsx", "limit is 100 MB"),
    ],
)
def test_refusals_name_their_cause(make, name, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make(), name)


def test_the_limits_themselves_are_accepted():
    assert read_table(b"a,b\n" + b"1,2\n" * 100_000, "t.csv").shape == (100_000, 2)
    wide = pd.DataFrame(np.random.default_rng(0).random((30, 1000))).add_prefix("v")
    same(read_table(wide.to_csv(index=False).encode(), "t.csv"), wide)


def test_damaged_files_give_a_table_or_a_message():
    rng = np.random.default_rng(1)
    outcomes = set()
    for original, name in [
        (written().encode(), "t.csv"),
        (written(" ", ",").encode(), "t"),
        (workbook(a=ROWS), "t.xlsx"),
    ]:
        for _ in range(150):
            content = bytearray(original[: rng.integers(1, 2 * len(original))])
            for _ in range(3):
                content[rng.integers(len(content))] = rng.choice(list(b',;"\n\r\t -.a0'))
            try:
                frame = read_table(bytes(content), name)
                target = uploads.guess_target(frame)
                uploads.to_dataset(frame, name, target, uploads.looks_like_classes(frame[target]))
                outcomes.add("table")
            except InputError:
                outcomes.add("message")
    assert outcomes == {"table", "message"}


@pytest.mark.parametrize(
    ("text", "target", "classes", "counters"),
    [
        ("1,.5,1065\n1,.6,1050\n2,.7,735\n2,.8,520\n3,.9,680\n3,.1,415", "column 1", True, []),
        ("Index,t,accel\n1,2.4,0\n2,2.6,-1.3\n3,3.2,-2.7", "accel", False, ["Index"]),
        ("x,y\n1,2.4\n2,2.6\n3,3.2", "y", False, []),
        ("name,a,b\nAnn,1.5,2.5\nBo,2.5,1.5\nCy,3.5,0.5", "b", False, []),
        (
            "a,Class,b,patient id\n1.5,0,2.5,90\n2.5,1,1.5,17\n3.5,0,0.5,33",
            "Class",
            True,
            ["patient id"],
        ),
        (written(), "kind", True, []),
        (
            "StudentID,x,y,\n101,1.5,2.5,\n102,3.5,4.5,check\n104,5.5,6.5,",
            "y",
            False,
            ["StudentID"],
        ),
    ],
)
def test_guesses(text, target, classes, counters):
    frame = read_table(text.encode(), "t.csv")
    assert uploads.guess_target(frame) == target
    assert uploads.looks_like_classes(frame[target]) == classes
    assert uploads.counters(frame) == counters


@pytest.mark.parametrize(
    ("text", "classify", "cause"),
    [
        ("a,c\nu,v\nw,z", True, "no column to learn"),
        ("a,c\n1,u\n2,u", True, "only one"),
        ("a,c\n1,u\n2,v", False, "is text"),
        ("a,c\nu,1\nv,2", False, "no column to learn"),
        ("a,c\n" + "".join(f"{i},k{i}\n" for i in range(21)), True, "2 to 20 classes"),
    ],
)
def test_unusable_tables_are_refused(text, classify, cause):
    with pytest.raises(InputError, match=cause):
        uploads.to_dataset(read_table(text.encode(), "t.csv"), "t", "c", classify)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_files_joined_end_to_end_read_as_one(start):
    joined = start + b"a,b,kind\n1,2.5,x\n3,4.5,y\n" + start + b"a,b,kind\n5,6.5,x\n7,8.5,y\n"
    found = read(joined, "t.csv", Format())
    assert found.frame.to_dict("list") == {
        "a": [1, 3, 5, 7],
        "b": [2.5, 4.5, 6.5, 8.5],
        "kind": list("xyxy"),
    }
    assert found.notes == ["Rows that repeat the column names are left out: 1."]


def test_a_slip_in_the_first_row_does_not_make_it_a_header():
    found = read(b"about 5,3.6,x\n4.9,3.1,y\n4.7,3.2,x\n4.6,3.0,y\n5.1,3.3,x\n", "t.csv", Format())
    assert found.frame["column 2"].tolist() == [3.6, 3.1, 3.2, 3.0, 3.3]
    assert "row 1 holds “about 5”" in found.notes[0]
