"""The exact kinds of numpy and pandas. A library that was never imported has made no value."""

import sys
from collections.abc import Callable
from typing import Any

from grader.runner import codec, frames

CHANGEABLE = {"array", "series", "frame", "Generator", "RandomState"}
_PLAIN_KINDS = "biufcmMU"
_BIT_GENERATORS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")


def describe(value: Any) -> tuple[str, list[Any]] | None:
    package = type(value).__module__.partition(".")[0]
    if package == "numpy":
        return _of_numpy(value)
    return _of_pandas(value) if package == "pandas" else None


def _of_numpy(value: Any) -> tuple[str, list[Any]] | None:
    import numpy as np

    kind = type(value)
    if kind is np.ndarray and value.dtype.kind in _PLAIN_KINDS + "O" and value.itemsize:
        data = value.ravel().tolist() if value.dtype.kind == "O" else value.tobytes()
        return "array", [value.dtype.str, list(value.shape), data, value.flags.writeable]
    if isinstance(value, np.generic) and value.dtype.kind in _PLAIN_KINDS:
        return "scalar", [np.asarray(value)]
    if isinstance(value, np.dtype) and value.kind in _PLAIN_KINDS + "O":
        return "dtype", [value.str]
    if "numpy.random" in sys.modules and kind is np.random.Generator:
        return "Generator", [value.bit_generator.state]
    if "numpy.random" in sys.modules and kind is np.random.RandomState:
        return "RandomState", [value.get_state(legacy=False)]
    return None


def _of_pandas(value: Any) -> tuple[str, list[Any]] | None:
    import pandas as pd

    kind = type(value)
    if value is pd.NA or value is pd.NaT:
        return "missing", [value is pd.NA]
    if kind is pd.Timestamp:
        zone = value.tz and (getattr(value.tz, "key", None) or value.utcoffset() or "UTC")
        return "timestamp", [value.asm8, zone]
    if kind is pd.Timedelta:
        return "duration", [value.asm8]
    if kind is pd.RangeIndex:
        return "range index", [range(value.start, value.stop, value.step), value.name]
    if kind in (pd.DatetimeIndex, pd.TimedeltaIndex) and value.freq:
        return "regular index", [kind(value, freq=None), value.freqstr]
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return "column", [pd.Series(value)]
    if isinstance(value, pd.api.extensions.ExtensionDtype):
        return "column type", [pd.Series([], dtype=value)]
    found = frames.describe(value)
    return (found[0], list(found[1])) if found and found[0] else None


def _array(dtype: str, shape: list[int], data: Any, is_writeable: bool) -> Any:
    array = codec.build_array(dtype, shape, data)
    array.flags.writeable = is_writeable
    return array


def _dtype(name: str) -> Any:
    import numpy as np

    return np.dtype(name)


def _bit_generator(state: dict[str, Any]) -> Any:
    import numpy as np

    name = _BIT_GENERATORS[_BIT_GENERATORS.index(state["bit_generator"])]
    return getattr(np.random, name)(0)


def _generator(state: dict[str, Any]) -> Any:
    import numpy as np

    generator = np.random.Generator(_bit_generator(state))
    generator.bit_generator.state = state
    return generator


def _random_state(state: dict[str, Any]) -> Any:
    import numpy as np

    generator = np.random.RandomState(_bit_generator(state))
    generator.set_state(state)
    return generator


def _pandas() -> Any:
    import pandas as pd

    return pd


def _timestamp(moment: Any, zone: Any) -> Any:
    from datetime import timezone
    from zoneinfo import ZoneInfo

    stamp = _pandas().Timestamp(moment)
    if zone is None:
        return stamp
    in_utc = stamp.tz_localize("UTC")
    if zone == "UTC":
        return in_utc
    return in_utc.tz_convert(ZoneInfo(zone) if isinstance(zone, str) else timezone(zone))


def _regular_index(index: Any, frequency: str) -> Any:
    is_of_dates = isinstance(index, _pandas().DatetimeIndex)
    kind = _pandas().DatetimeIndex if is_of_dates else _pandas().TimedeltaIndex
    return kind(index, freq=frequency)


BUILDERS: dict[str, Callable[..., Any]] = {
    "array": _array,
    "scalar": lambda array: array[()],
    "dtype": _dtype,
    "Generator": _generator,
    "RandomState": _random_state,
    "missing": lambda is_na: _pandas().NA if is_na else _pandas().NaT,
    "timestamp": _timestamp,
    "duration": lambda span: _pandas().Timedelta(span),
    "range index": lambda steps, name: _pandas().RangeIndex(steps, name=name),
    "regular index": _regular_index,
    "column": lambda series: series.array,
    "column type": lambda series: series.dtype,
    **frames.BUILDERS,
}


def refill(target: Any, new: Any) -> None:
    match type(target).__name__:
        case "ndarray":
            if target.shape != new.shape and target.size == new.size:
                target.shape = new.shape
            if target.flags.writeable and target.shape == new.shape:
                target[...] = new
        case "Generator":
            target.bit_generator.state = new.bit_generator.state
        case "RandomState":
            target.set_state(new.get_state(legacy=False))
        case _:
            target.__init__(new)  # a frame or a series, which takes over the other's data


def is_data_class(kind: type) -> bool:
    np, pd = sys.modules.get("numpy"), sys.modules.get("pandas")
    if np and issubclass(kind, np.generic) and kind.__module__ == "numpy":
        return True
    return bool(pd and kind in (pd.DataFrame, pd.Series, pd.Timestamp, pd.Timedelta))
