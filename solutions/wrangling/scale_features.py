"""Scaling features

Idea: a scaler is a small model. Fit it on the training rows, and apply the same
numbers to both frames. A frame minus a Series lines up by column name, and the
statistics skip missing values.

Cost: O(n d) for n rows and d columns.

Trap: pandas divides by n - 1 unless you pass ddof=0. And three copies of 0.1
have a mean that is not quite 0.1, so their standard deviation is not quite 0:
find constant columns from the values themselves.
"""

import pandas as pd


def standardize(train: pd.DataFrame, test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return _scaled(train, test, train.mean(), train.std(ddof=0))


def min_max(train: pd.DataFrame, test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return _scaled(train, test, train.min(), train.max() - train.min())


def _scaled(
    train: pd.DataFrame, test: pd.DataFrame, centre: pd.Series, spread: pd.Series
) -> tuple[pd.DataFrame, pd.DataFrame]:
    spread = spread.mask(train.min() == train.max(), 1)
    return (train - centre) / spread, (test - centre) / spread
