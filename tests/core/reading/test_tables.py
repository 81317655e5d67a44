import io
import zipfile
from contextlib import suppress
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from learnlab.core import uploads
from learnlab.core.errors import InputError
from learnlab.core.tables import Format, guess_roles, read, read_table, sheet_names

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
            {"n": ["Ann", "Bo", "Cy", "Di"], "s": [np.nan, 1, 3, 5], "t": [np.nan, 2, 4, 6]},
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
    assert "“about 1.5” in row 1" in reading.notes[0]
    np.testing.assert_array_equal(reading.frame["größe"], [np.nan, 0.28, -3.25, 4, 12.5])


def test_every_guess_can_be_overruled():
    doubtful = b"x\tc\n1,234\ta\n2,500\tb"
    assert read(doubtful, "t", Format(decimal=",")).frame["x"].tolist() == [1.234, 2.5]
    assert read(doubtful, "t", Format(decimal=".")).frame["x"].tolist() == [1234, 2500]
    assert list(read(b"7,3\n1,2\n3,4", "t", Format(header_line=1)).frame) == ["7", "3"]
    assert len(read(b"a,b\n1,u\n3,v", "t", Format(header_line=0)).frame) == 3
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
        ("n,h,w\nAl,1.5,7\nBo,3.1,2\nCy,2.2,9\nLeast,1.5,2\nMost,3.1,9", "(Most, 3.1, 9) may be"),
        ("n,h\nAnn,1\nBo,3\nTotal,4", "Row 3 (Total, 4) may be a summary"),
        ("x;y\n1,250;2.5\n980;3.5", "separating thousands"),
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
        (lambda: b"%PDF-1.7\n1 0 obj\n", "t.csv", "This is a PDF"),
        (lambda: b'[{"a": 1},\n{"a": 2}]', "t.csv", "This is a JSON"),
        (lambda: bytes(range(256)), "t.csv", "cannot be read as text"),
        (lambda: b"@relation r\n@attribute a string\n@data\nu", "t", "string attributes"),
        (lambda: b"a;b\n640;1\n23.507;2", "t.csv", "point in 23.507 could be"),
        (lambda: b"a;b\n1,5;4.125\n2,25;6.375", "t.csv", "point in 4.125 could be"),
        (lambda: b"a;b\n1,5;1\n4.125;2\n2,5;3", "t.csv", "point in 4.125 could be"),
        (lambda: b"a;b\n1.5;4,125\n2.25;6,375", "t.csv", "comma in 4,125 could be"),
        (lambda: b"d,b\n01/02/2024,1\n03/02/2024,2", "t.csv", "01/02/2024 could start"),
        (lambda: b"x\tc\n1,234\ta\n2,500\tb", "t.tsv", "1,234 could be a decimal mark"),
        (lambda: b"a,b\n1,2\n3,4,5\n6,7\n8,9", "t.csv", "Row 2 of the data has more"),
        (
            lambda: b"a,b\n" + b"1,2\n" * 200 + b"3,4,5\n" + b"1,2\n" * 20,
            "t.csv",
            "Line 202 has more",
        ),
        (lambda: b"a b c\n1 2 3\n4 5\n6 7 8\n9 1 2", "t.txt", "fewer"),
        (lambda: b"a,b\n1,5,2,5\n3,5,4,5", "t.csv", "names 2 columns"),
        (lambda: b"a,b\n1,5,2\n3,5,4\n4,5,6", "t.csv", "one name fewer"),
        (lambda: b"a,b\n1,5,u\n1,7,v\n2,5,u", "t.csv", "one name fewer"),
        (lambda: b"a,b\n" + b"1,u\n" * 100 + b'2,"v\n3,w\n', "t.csv", "quotation mark"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "t.png", "This is an image"),
        (lambda: workbook(a=[HEADER, *ROWS])[:-900], "t.xlsx", "cut off"),
        (lambda: b"a,b\n" + b"1,2\n" * 100_001, "t.csv", "100,000 rows"),
        (lambda: b"1," * 1000 + b"1\n" + b"2," * 1000 + b"2\n", "t.csv", "1,000 columns"),
        (lambda: (b"1," * 900 + b"1\n") * 99 + b"1\n" * 90_000, "t.csv", "cells"),
        (lambda: bytes(20 * 2**20 + 1), "t.csv", "20.1 MB; the limit is 20 MB"),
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
        for _ in range(40):
            content = bytearray(original[: rng.integers(1, 2 * len(original))])
            for _ in range(3):
                content[rng.integers(len(content))] = rng.choice(list(b',;"\n\r\t -.a0'))
            try:
                frame = read_table(bytes(content), name)
                uploads.from_roles(frame, name, guess_roles(frame))
                outcomes.add("table")
            except InputError:
                outcomes.add("message")
    assert outcomes == {"table", "message"}


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_files_joined_end_to_end_read_as_one(start):
    joined = start + b"a,b,kind\n1,2.5,x\n3,4.5,y\n" + start + b"a,b,kind\n5,6.5,x\n7,8.5,y\n"
    found = read(joined, "t.csv", Format())
    assert found.frame.to_dict("list") == {
        "a": [1, 3, 5, 7],
        "b": [2.5, 4.5, 6.5, 8.5],
        "kind": list("xyxy"),
    }
    assert found.notes == ["Row 3 (a, b, kind) is left out: the column names again."]


def test_a_slip_in_the_first_row_does_not_make_it_a_header():
    found = read(b"about 5,3.6,x\n4.9,3.1,y\n4.7,3.2,x\n4.6,3.0,y\n5.1,3.3,x\n", "t.csv", Format())
    assert found.frame["column 2"].tolist() == [3.6, 3.1, 3.2, 3.0, 3.3]
    assert "“about 5” in row 1" in found.notes[0]


def frame_of(text, **form):
    return read(text.encode(), "t.csv", Format(**form)).frame


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["₩1200", "₩35", "-₩7"], [1200, 35, -7]),
        (["CHF 1'200.50", "CHF 3", "CHF 7"], [1200.5, 3, 7]),
        (["12,5 zł", "3 zł", "1 200 zł"], [12.5, 3, 1200]),
        (["₹1,20,000.50", "₹35", "₹7"], [120000.5, 35, 7]),
        (["20 °C", "-3 °C", "7°C"], [20, -3, 7]),
        (["54 m2", "61 m2", "70"], [54, 61, 70]),
        (["1 year", "2 years", "3 years"], [1, 2, 3]),
        (["180 cm", "1.7 m", "165 cm"], [180, np.nan, 165]),
        (["4.5", "k. A.", "6.5 e", "7", "8"], [4.5, np.nan, np.nan, 7, 8]),
        (["0.25", "12.5%", "0.5"], [0.25, 0.125, 0.5]),
        (["25", "12.5%", "50"], [25, 12.5, 50]),
        (["1e200", "-1.7976931348623157e308", "inf", "1e3"], [np.nan] * 3 + [1000]),
        (["9" * 70, "2", "3"], [np.nan, 2, 3]),
        (["1.234.567", "2.345", "12"], [1234567, 2345, 12]),
        (["2.5", "3,5", "4.125"], [2.5, 3.5, 4.125]),
        (["\uff11\uff0e\uff15", "2", "3"], [1.5, 2, 3]),
        (["été", "e\u0301te\u0301", "hiver"], ["été", "été", "hiver"]),
        (["Q1", "Q2", "Q3"], ["Q1", "Q2", "Q3"]),
        (["1st", "2nd", "3rd"], ["1st", "2nd", "3rd"]),
        (["'-1'", "'1'", "'-1'"], ["'-1'", "'1'", "'-1'"]),
        (["1", "2", "1", "2", "3+"], ["1", "2", "1", "2", "3+"]),
    ],
)
def test_what_a_column_means(cells, expected):
    lines = [f"{row % 2};{cell}" for row, cell in enumerate(cells)]
    same(frame_of("\n".join(["n;v", *lines]))[["v"]], pd.DataFrame({"v": expected}))


def test_units_do_not_make_spaces_the_separator():
    expected = {"h": [170, 182], "w": [61, 75], "c": ["u", "v"]}
    assert frame_of("h,w,c\n170 cm,61 kg,u\n182 cm,75 kg,v").to_dict("list") == expected
    assert frame_of("170 cm,61 kg,u\n182 cm,75 kg,v").shape == (2, 3)


def test_the_decimal_mark_answers_its_question():
    text = "a;b\n1,5;4.125\n2,25;6.375"
    assert frame_of(text, decimal=".").to_numpy().tolist() == [[1.5, 4.125], [2.25, 6.375]]
    assert frame_of(text, decimal=",").to_numpy().tolist() == [[1.5, 4125], [2.25, 6375]]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%d.%m.%y",
        "%d-%b-%y",
        "%B %d, %Y",
        "%d %b %Y",
        "%Y-%m-%dT%H:%M:%SZ",
        "%m/%d/%Y %I:%M %p",
        "%d.%m.%Y %H:%M",
    ],
)
def test_dates(form):
    days = pd.to_datetime(["1999-02-01 00:05", "2024-05-13 12:30", "2024-12-03 17:45"])
    text = pd.DataFrame({"d": days.strftime(form), "v": [1.5, 2.5, 0.5]}).to_csv(index=False)
    reading = read(text.encode(), "t.csv", Format())
    assert list(reading.frame["d"]) == list(days if "%M" in form else days.normalize())
    assert reading.format.day_first is None


def test_month_names_in_other_languages():
    frame = frame_of("d;v\n1 févr. 2024;1\n3. März 2024;2\n5 juillet 2024;3\n7-dic-24;4")
    assert frame["d"].dt.month.tolist() == [2, 3, 7, 12]


def test_the_order_of_dates_is_chosen_or_shown_by_another_column():
    text = "d,v\n01/02/2024,1\n03/02/2024,2"
    assert frame_of(text, day_first=True)["d"].dt.month.tolist() == [2, 2]
    assert frame_of(text, day_first=False)["d"].dt.month.tolist() == [1, 3]
    shown = read(b"d,e,v\n01/02/2024,01/25/2024,1\n03/02/2024,01/26/2024,2", "t", Format())
    assert (shown.frame["d"].dt.month.tolist(), shown.format.day_first) == ([1, 3], False)


def marks(seed=0, rows=15):
    values = np.random.default_rng(seed).normal([6, 60], [2, 15], (rows, 2)).round(1)
    frame = pd.DataFrame(values, columns=["hours", "mark"])
    frame.insert(0, "name", [f"pupil{chr(97 + row)}" for row in range(rows)])
    return frame


@pytest.mark.parametrize(
    "statistics",
    [["sum"], ["mean"], ["mean", "std"], ["sum", "mean"], ["min", "max", "mean", "median"]],
)
def test_summaries_are_known_by_their_numbers(statistics):
    table = marks()
    below = table[["hours", "mark"]].agg(statistics).round(2)
    below.index = ["Итого", "平均", "Écart", "Keskiarvo"][: len(below)]
    text = table.to_csv(index=False) + below.to_csv(header=False)
    reading = read(text.encode(), "t.csv", Format())
    same(reading.frame, table)
    assert reading.format.leave_out == tuple(range(16, 16 + len(below)))
    assert reading.last_rows[16].startswith("Итого")
    assert len(frame_of(text, leave_out=())) == 15 + len(below)


def test_examples_are_not_taken_for_summaries():
    for seed in range(10):
        table = marks(seed).round(seed % 2)
        assert len(frame_of(table.to_csv(index=False))) == 15


def test_a_row_that_stops_the_reading_can_be_left_out():
    assert frame_of("a,b\n1,2\n3,4,5\n6,7\n8,9", leave_out=(2,))["a"].tolist() == [1, 6, 8]


def test_suspects_are_offered_and_become_blanks():
    content = b"x,y,c\n1.5,-999.0,u\n-999,20,NA\n2.5,99,v\n3.5,80,u\n4.5,60,v"
    reading = read(content, "t.csv", Format())
    assert reading.suspects == ("-999", "NA")
    again = read(content, "t.csv", Format(missing=reading.suspects))
    assert np.argwhere(again.frame.isna()).tolist() == [[0, 1], [1, 0], [1, 2]]
    assert again.suspects == ()
    assert all(any(f"“{name}”, 1 cell" in note for note in again.notes) for name in "xyc")


@pytest.mark.parametrize(
    "below",
    ["c,c,d\n,,class\n", "Its size,Its mass,Its sort\n{id 1},{id 2},{id 3}\n", "Zoll,Pfund,\n"],
)
def test_the_first_of_several_header_rows_names_the_columns(below):
    same(frame_of(written().replace("kind\n", f"kind\n{below}")))


def test_side_notes_are_left_out():
    reading = read(b"x,y,,,\n1,5,,,\n2,7,,,\n3,8,,,\n4,6,,slope,0.4\n5,9,,,", "t", Format())
    assert reading.frame.to_dict("list") == {"x": [1, 2, 3, 4, 5], "y": [5, 7, 8, 6, 9]}
    assert reading.notes == ["Columns 4 and 5 are left out: notes beside the table."]


def test_arff():
    text = (
        "% a remark\n@RELATION r\n@attribute größe real\n@attribute 'mass' integer\n"
        "@attribute kind {'a b',None,été}\n@data\n"
    )
    same(frame_of(text + written(header=False).replace("a b", "'a b'")))


def test_ods_with_a_merged_cell():
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return f'<table:table-cell office:value-type="float" office:value="{value}">'

    table = [HEADER, *ROWS, [7, 8, "tall"], [9, 10]]
    cells = ("".join(f"{cell(each)}</table:table-cell>" for each in r) for r in table)
    rows = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    rows = rows.replace("><text:p>tall", ' table:number-rows-spanned="2"><text:p>tall')
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("table", "office", "text")
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table {spaces} table:name="s">{rows}</table:table>'
        )
    expected = pd.DataFrame([*table[1:-1], [9, 10, "tall"]], columns=HEADER)
    same(read_table(content.getvalue(), "t.ods"), expected)


def edited(content, edit):
    edit(book := openpyxl.load_workbook(io.BytesIO(content)))
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_workbooks_labels_dates_and_merged_cells():
    day = datetime(2024, 2, 1)
    rows = [[None, 0.5 + i, i % 7, day, [1, 1.125, "3+"][i % 3], "u, v"] for i in range(40)]
    rows[0][0], rows[30][0] = "oak", "elm"
    head = [["tree", "Leaf", None, "Visit", None, None], [None, "a", "b", "day", "a", "b"]]

    def merge(book):
        for cells in ("A1:A2", "B1:C1", "D1:F1", "A3:A32", "A33:A42"):
            book["s"].merge_cells(cells)

    frame = read_table(edited(workbook(s=head + rows), merge), "t.xlsx")
    assert list(frame) == ["tree", "Leaf a", "Leaf b", "Visit day", "Visit a", "Visit b"]
    assert frame["tree"].tolist() == ["oak"] * 30 + ["elm"] * 10
    assert set(frame["Visit a"]) == {"1", "1.125", "3+"}
    assert (frame["Visit day"] == day).all()


def test_the_sheet_is_visible_holds_data_and_is_the_only_one_limited():
    def spoil(book):
        book["old"].sheet_state = "hidden"
        book["huge"]["A100200"] = 1

    about = [["column", "meaning"], *([name, "a word"] for name in "abcdefghij")]
    content = workbook(old=[[1, 2]] * 9, about=about, data=[HEADER, *ROWS], huge=[[1, 2]])
    content = edited(content, spoil)
    same(read_table(content, "t.xlsx"))
    with pytest.raises(InputError, match="100,000 rows"):
        read(content, "t.xlsx", Format(sheet="huge"))
    assert sheet_names(content) == ("about", "data", "huge")
    assert sheet_names(b"a,b") == sheet_names(content[:99]) == ()


def test_the_format_as_used_gives_the_same_frame():
    rng, tables = np.random.default_rng(0), 0
    for seed in range(16):
        table = marks(seed, 8).assign(big=rng.integers(500, 3000, 8))
        table["big"] = table["big"].map("{:,}".format).str.replace(",", rng.choice([",", ".", ""]))
        table["day"] = [f"0{day}/03/2024" for day in range(1, 9)]
        sep, header = rng.choice(list(",;\t")), bool(rng.integers(3))
        text = table.to_csv(index=False, sep=sep, decimal=rng.choice([".", ","]), header=header)
        text = rng.choice(["", "A title\n\n"]) + text + rng.choice(["", "Quelle: wir\n"])
        with suppress(InputError):
            first = read(text.encode(), "t", Format(day_first=bool(seed % 2)))
            tables += 1
            again = read(text.encode(), "t", first.format)
            pd.testing.assert_frame_equal(again.frame, first.frame)
            assert again.format == first.format
            assert first.frame.shape == (8, 5)
            tables += 1
    assert tables > 16
    assert tables % 2 == 0


def test_a_script_from_the_first_version_keeps_its_variables():
    content = b"x,slip,cm,d,y\n1,2,3 cm,01/02/2024,5\n2,oops,4 cm,01/03/2024,6\n4,5,6 cm,,8"
    form = Format(separator=",", decimal=".", header_line=1, encoding="utf_8", sheet=None)
    data = uploads.to_dataset(read(content, "t", form).frame, "t", "y", False, [], [])
    assert data.columns == ("x", "y")


@pytest.mark.parametrize("xs", [(1, 2, 3), range(1, 13), range(10, 70, 10), range(0, 28, 7)])
def test_a_proportional_table_keeps_the_row_that_is_the_sum_of_those_above(xs):
    reading = read("".join(["x,y", *(f"\n{x},{2 * x}" for x in xs)]).encode(), "t", Format())
    assert (list(reading.frame["x"]), reading.notes) == (list(xs), [])


def test_a_title_that_looks_like_two_column_names_is_pointed_out():
    content = b"Author,Bob\nmass,kind\n1.5,a\n2.5,b\n7,a\n4,b"
    assert "If that is a title, choose line 2" in read(content, "t", Format()).notes[0]
    assert list(read(content, "t", Format(header_line=2)).frame) == ["mass", "kind"]
    for settled in (Format(header_line=1), Format(header_line=2)):
        assert "title" not in " ".join(read(content, "t", settled).notes)


@pytest.mark.parametrize("rows", [5, 1500])
def test_few_and_many_distinct_cells_are_read_alike(rows):
    days = pd.date_range("2020-01-13", periods=rows)
    lines = (f"{day:%d.%m.%Y};{number},5 €" for number, day in enumerate(days))
    frame = read_table("\n".join(["day;price", *lines]).encode(), "t")
    assert (list(frame["day"]), list(frame["price"])) == (list(days), list(np.arange(rows) + 0.5))
