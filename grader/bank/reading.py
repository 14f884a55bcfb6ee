"""Reads one of a bank's TOML files."""

from pathlib import Path
from typing import TypeVar

import msgspec

from grader.model.errors import BankError

try:
    from tomli import loads as parse_toml  # tomllib's own code, compiled: three times as fast
except ImportError:  # a released notebook does without it
    from tomllib import loads as parse_toml

__all__ = ["parse_toml", "read_toml"]

T = TypeVar("T")


def read_toml(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.convert(parse_toml(path.read_text("utf-8-sig")), kind)
    except (ValueError, msgspec.ValidationError) as error:
        raise BankError(f"{path}: {error}") from None
