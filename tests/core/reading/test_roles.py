import numpy as np
import pandas as pd
import pytest

from learnlab.core.errors import InputError
from learnlab.core.reading.roles import Roles, guess_roles, why_unused
from learnlab.core.uploads import NO_SECOND, from_roles

N = 60
RNG = np.random.default_rng(0)
KINDS = {
    "measure": lambda: RNG.normal(size=N),
    "code": lambda: np.arange(N) % 3 + 1,
    "tens": lambda: np.arange(N) % 3 * 10,
    "label": lambda: ["no", "yes"] * (N // 2),
    "count": lambda: np.arange(N) + 1,
    "gaps": lambda: np.delete(np.arange(N + 2) + 1, [7, 30]),
    "key": lambda: RNG.permutation(N) * 17,
    "name": lambda: [f"n{row}" for row in range(N)],
    "many": lambda: [f"n{row % 55}" for row in range(N)],
    "same": lambda: ["u"] * N,
    "sparse": lambda: [1.5, 2.5] + [np.nan] * (N - 2),
    "date": lambda: pd.date_range("1970-01-02", periods=N),
}


def table(columns):
    """From "name:kind" for each column; the kind is a measure unless it is given."""
    parts = (column.partition(":") for column in columns.split(","))
    return pd.DataFrame({name: KINDS[kind or "measure"]() for name, _, kind in parts})


@pytest.mark.parametrize(
    ("columns", "target", "inputs", "classify"),
    [
        ("a,smoker:label,cost", "cost", "a,smoker", False),
        ("rooms:code,a,price", "price", "rooms,a", False),
        ("column 1:code,column 2,column 3", "column 1", "column 2,column 3", True),
        ("a,Class:code,b,patient id:key", "Class", "a,b", True),
        ("a,b,group:tens", "group", "a,b", True),
        ("y,x1,x2", "y", "x1,x2", False),
        ("x,y,c:label", "c", "x,y", True),
        ("x:count,a,y", "y", "x,a", False),
        ("Lfd:gaps,a,b", "b", "a", False),
        ("who:name,a,b,unit:same,note:sparse,town:many", "b", "a", False),
        ("a,day:date", "a", "day", False),
        ("a:label,b:label", "b", "a", True),
    ],
)
def test_guesses(columns, target, inputs, classify):
    frame = table(columns)
    roles = guess_roles(frame)
    assert roles == Roles(target, tuple(inputs.split(",")), classify)
    for name in frame:
        assert bool(why_unused(frame, name)) == (name not in (target, *roles.inputs))
    assert len(from_roles(frame, "t", roles)) == N


def test_a_given_target_decides_the_rest():
    assert guess_roles(table("c:label,a,b"), "c") == Roles("c", ("a", "b"), True)


def test_text_and_dates_become_numbers():
    frame = table("t:label,d:date,a,c:code")
    frame.loc[0, ["t", "d"]] = None
    data = from_roles(frame, "t", Roles("c", ("t", "d", "a"), True))
    np.testing.assert_array_equal(data.values[:3, :2], [[np.nan, np.nan], [1, 2], [0, 3]])
    assert (data.levels, data.dates) == ({"t": ("no", "yes")}, ("d",))
    assert (data.pair, data.input, data.target) == (("d", "a"), "d", "a")


def test_one_input_gets_a_constant_second_axis():
    data = from_roles(table("t:label,c:code"), "t", Roles("c", ("t",), True))
    assert data.pair == data.columns == ("t", NO_SECOND)


@pytest.mark.parametrize(
    ("columns", "classify", "cause"),
    [
        ("a,c:same", True, "only one"),
        ("a,c:name", True, "2 to 20 classes"),
        ("a,c:label", False, "is text"),
        ("a,c:date", False, "holds dates"),
        ("a:many,c", False, "“a” has 55"),
        ("b,c", False, "no column called “a”"),
    ],
)
def test_unusable_roles_are_refused(columns, classify, cause):
    with pytest.raises(InputError, match=cause):
        from_roles(table(columns), "t", Roles("c", ("a",), classify))
