"""pandas objects, taken apart into the codec's plain kinds and put together again."""

from collections.abc import Callable
from typing import Any


def describe(value: Any) -> tuple[str, Any] | None:
    import pandas as pd

    if value is pd.NA:
        return "", None
    if isinstance(value, pd.Series):
        return "series", [_column(value), value.index, value.name]
    if isinstance(value, pd.DataFrame):
        return "frame", [[_column(data) for _, data in value.items()], value.index, value.columns]
    if isinstance(value, pd.MultiIndex):
        levels = [value.get_level_values(level) for level in range(value.nlevels)]
        return "multi-index", levels
    if isinstance(value, pd.Index):
        return "index", [_column(value), value.name]
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return "", list(value)
    if isinstance(value, pd.Interval):
        return "interval", [value.left, value.right, value.closed]
    if isinstance(value, pd.Period):
        return "period", [value.ordinal, value.freqstr]
    return None


def _column(data: Any) -> list[Any]:
    """Values, the name of a dtype that numpy lacks, and a categorical's categories."""
    import numpy as np

    if isinstance(data.dtype, np.dtype):
        return [data.to_numpy(), None, None]
    if data.dtype.name == "category":
        return [data.array.codes, "ordered" if data.dtype.ordered else None, data.dtype.categories]
    return [data.tolist(), str(data.dtype), None]


def _values(values: Any, dtype: str | None, categories: Any) -> Any:
    import pandas as pd

    if categories is not None:
        return pd.Categorical.from_codes(values, categories, ordered=dtype == "ordered")
    if dtype is None:
        return values
    try:
        return pd.array(values, dtype=dtype)
    except (TypeError, ValueError):  # a dtype's name does not always rebuild it
        return pd.array(values, dtype=object)


def _series(column: list[Any], index: Any, name: Any) -> Any:
    import pandas as pd

    values = _values(*column)
    return pd.Series(values, index=index, name=name, dtype=values.dtype, copy=False)


def _frame(columns: list[list[Any]], index: Any, names: Any) -> Any:
    import pandas as pd

    frame = pd.DataFrame({at: _series(column, None, None) for at, column in enumerate(columns)})
    if not columns:
        frame = frame.reindex(range(len(index)))
    frame.index, frame.columns = index, names
    return frame


def _index(column: list[Any], name: Any) -> Any:
    import pandas as pd

    values = _values(*column)
    return pd.Index(values, name=name, dtype=values.dtype, tupleize_cols=False)


def _multi_index(*levels: Any) -> Any:
    import pandas as pd

    return pd.MultiIndex.from_arrays(levels)


def _interval(left: Any, right: Any, closed: Any) -> Any:
    import pandas as pd

    ends = [pd.Timestamp(end) if hasattr(end, "year") else end for end in (left, right)]
    return pd.Interval(ends[0], ends[1], closed)


def _period(ordinal: int, frequency: str) -> Any:
    import pandas as pd

    return pd.Period(ordinal=ordinal, freq=frequency)


BUILDERS: dict[str, Callable[..., Any]] = {
    "series": _series,
    "frame": _frame,
    "index": _index,
    "multi-index": _multi_index,
    "interval": _interval,
    "period": _period,
}
