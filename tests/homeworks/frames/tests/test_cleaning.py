import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal, assert_series_equal

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from cleaning import *
from tables import tidy


@pytest.fixture
def sales():
    return tidy(pd.read_csv(HERE / "sales.csv", parse_dates=["day"]))


def test_load(sales):
    assert_frame_equal(load(HERE / "sales.csv"), sales)


@pytest.mark.weight(4)
def test_revenue(sales):
    assert_series_equal(revenue(sales), pd.read_csv(HERE / "expected.csv", index_col=0)["revenue"])


def test_daily(sales):
    days = pd.date_range("2027-01-01", periods=3, name="day", unit=sales["day"].dt.unit)
    assert_series_equal(daily(sales), pd.Series([2, 0, 6], days, name="units"))


def test_dtypes_and_input(sales):
    before = sales.copy()
    found = with_size(sales)
    assert found is not sales
    assert_frame_equal(sales, before)
    assert_series_equal(found["size"], pd.cut(sales["units"], [0, 2, 10]).rename("size"))
    assert found["n"].dtype == "Int64"


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_standardise(dtype):
    found = standardise(np.array([[1, 2], [3, 6]], dtype))
    assert found.dtype == dtype
    assert_allclose(found, [[-1, -1], [1, 1]], rtol=1e-5)


def test_clips_a_view():
    array = np.arange(5)
    clip_in_place(array[2:], 2)
    assert_array_equal(array, [0, 1, 2, 2, 2])


def test_seeds():
    np.random.seed(3)
    first = draw(2)
    np.random.seed(3)
    assert_array_equal(draw(2), first)
    rng = np.random.default_rng(1)
    assert_array_equal([*draw(1, rng), *draw(1, rng)], np.random.default_rng(1).normal(size=2))


def test_save(sales, tmp_path):
    save(sales, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[0] == "day,item,units"
