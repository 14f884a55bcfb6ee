"""Clean and summarise the sales."""

from pathlib import Path

import numpy as np
import pandas as pd
from tables import tidy
from tricks import scaled

PRICES = pd.read_csv(Path(__file__).parent / "data" / "prices.csv")


def load(path) -> pd.DataFrame:
    return tidy(pd.read_csv(path, parse_dates=["day"]))


def revenue(sales: pd.DataFrame) -> pd.Series:
    both = sales.merge(PRICES, on="item")
    return (both["units"] * both["price"]).groupby(both["item"]).sum().rename("revenue")


def daily(sales):
    return sales.set_index("day")["units"].resample("D").sum()


def with_size(sales):
    return sales.assign(size=pd.cut(sales["units"], [0, 2, 10]), n=sales["units"].astype("Int64"))


def standardise(matrix):
    return scaled(matrix - matrix.mean(axis=0))


def clip_in_place(array, most):
    np.minimum(array, most, out=array)


def draw(n, rng=None):
    return (rng or np.random).normal(size=n)


def save(sales, path):
    sales.to_csv(path, index=False)
