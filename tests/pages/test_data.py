import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import OneHotEncoder

from learnlab.core.data.describe import explained_share
from tests.sample_tables import mixed_table
from tests.views import visit

CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


def test_the_look_table_describes_text_and_dates():
    region = OneHotEncoder(sparse_output=False).fit_transform(NUMBERS.values[:, [2]])
    cost, codes = NUMBERS.values[:, 4], CLASSES.codes[:, None]
    expected = LinearRegression().fit(region, cost).score(region, cost)
    assert explained_share(NUMBERS, "cost")[2] == pytest.approx(expected)
    residuals = region - LinearRegression().fit(codes, region).predict(codes)
    expected = 1 - residuals.var(axis=0).sum() / region.var(axis=0).sum()
    assert explained_share(CLASSES, None)[2] == pytest.approx(expected)
    sheet = visit("/data?tab=look", data=CLASSES).sheet
    listed = sheet.panels["variables"].tables[0]
    cells = dict(zip(listed.rows, listed.cells[0], strict=True))
    assert cells["region (text, 3 values)"][:2] == ["–", "–"]
    first_day = np.datetime64("1970-01-01") + int(CLASSES.values[:, 3].min())
    assert cells["joined"][0] == str(first_day)
    assert "2 numeric variables, 2 text variables and 1 date variable" in sheet.sentences[0][0]
