"""Values as data that compares as the values themselves would: a range is no list here."""

import datetime as dt
import numbers
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from typing import Any, NoReturn

from grader.runner import codec, limits

_SCALARS = {type(None), bool, int, float, complex, str, bytes, Decimal, Fraction}
_SCALARS |= {dt.date, dt.time, dt.datetime, dt.timedelta}
_SEQUENCES: dict[str, Any] = {k.__name__: k for k in (list, tuple, set, frozenset, deque)}
_MAPPINGS: dict[str, Any] = {k.__name__: k for k in (Counter, OrderedDict, dict)}
_PACKAGES_OF_TYPES = ("builtins", "collections", "datetime", "numpy", "pandas", "types")


class NotData(Exception):
    """The value is an object with behaviour of its own, or is too large to send."""


def encode(value: object) -> bytes:
    try:
        return codec.encode(_tagged(value), _refuse)
    except (codec.TooLarge, RecursionError):
        raise NotData from None


def decode(data: bytes) -> Any:
    try:
        return _built(codec.decode(data))
    except Exception:  # the sender chose the bytes
        raise NotData from None


def _refuse(value: object) -> NoReturn:
    raise NotData


def _tagged(value: Any) -> Any:
    """A scalar stands for itself. Anything else is a tuple of its kind and its parts."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    for name, base in (*_SEQUENCES.items(), *_MAPPINGS.items()):
        if isinstance(value, base) and kind.__eq__ is base.__eq__:
            if len(value) > limits.ANSWER_VALUES:
                raise NotData
            return name, [*map(_tagged, value.items() if name in _MAPPINGS else value)]
    if kind is range:
        return "range", [value.start, value.stop, value.step]
    if kind in (type({}.keys()), type({}.values()), type({}.items())):
        return kind.__name__, [*map(_tagged, value)]
    if value is ...:
        return "ellipsis", []
    if isinstance(value, type) and value.__module__.partition(".")[0] in _PACKAGES_OF_TYPES:
        return "type", [value.__module__, value.__name__]
    return _tagged_numpy(value) or _tagged_pandas(value) or _plain_number_or_text(value)


def _plain_number_or_text(value: Any) -> Any:
    """Such as an IntEnum, or one of sympy's numbers."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise NotData


def _tagged_numpy(value: Any) -> tuple[str, Any] | None:
    if not (np := sys.modules.get("numpy")):
        return None
    if isinstance(value, np.dtype):
        return "dtype", [value.str]
    if isinstance(value, np.generic):
        return "numpy scalar", [np.asarray(value)]
    if isinstance(value, np.ndarray) and not isinstance(value, np.ma.MaskedArray):
        return "as it is", [value]
    return None


def _tagged_pandas(value: Any) -> tuple[str, Any] | None:
    if not (pd := sys.modules.get("pandas")):
        return None
    if isinstance(value, pd.DataFrame | pd.Series | pd.Index | pd.Interval | pd.Period):
        return "as it is", [value]
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return "pandas array", [pd.Series(value)]
    if isinstance(value, pd.Timestamp | pd.Timedelta):
        return "pandas scalar", [pd.Series([value])]
    if isinstance(value, pd.api.extensions.ExtensionDtype) and not hasattr(value, "categories"):
        return "pandas dtype", [str(value)]
    return None


def _type(module: str, name: str) -> type:
    if module.partition(".")[0] not in _PACKAGES_OF_TYPES:
        raise NotData
    import_module(module.partition(".")[0])
    found = type(None) if name == "NoneType" else vars(sys.modules[module])[name]
    if not isinstance(found, type):
        raise NotData
    return found


def _range(*bounds: int) -> range:
    if len(found := range(*bounds)) > limits.ANSWER_VALUES:
        raise NotData
    return found


_BUILDERS: dict[str, Callable[..., Any]] = {
    "range": _range,
    "dict_keys": lambda *keys: dict.fromkeys(keys).keys(),
    "dict_values": lambda *values: dict(enumerate(values)).values(),
    "dict_items": lambda *items: dict(items).items(),
    "ellipsis": lambda: ...,
    "type": _type,
    "dtype": lambda name: import_module("numpy").dtype(name),
    "numpy scalar": lambda array: array[()],
    "as it is": lambda value: value,
    "pandas dtype": lambda name: import_module("pandas").api.types.pandas_dtype(name),
    "pandas array": lambda series: series.array,
    "pandas scalar": lambda series: series.iloc[0],
}


def _built(tagged: Any) -> Any:
    if type(tagged) is not tuple:
        return tagged
    kind, parts = tagged[0], map(_built, tagged[1])
    if kind in _SEQUENCES:
        return _SEQUENCES[kind](parts)
    return _MAPPINGS[kind](dict(parts)) if kind in _MAPPINGS else _BUILDERS[kind](*parts)
