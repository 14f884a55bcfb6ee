"""Points as a spreadsheet spells them."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal, localcontext

_PLAIN = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")
_GROUPED = re.compile(
    r"[-+]?[1-9]\d{0,2}(?P<group>[., ])\d{3}((?P=group)\d{3})*((?!(?P=group))[.,]\d+)?"
)
_ONE_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


def rounded(points: float) -> str:
    """Two decimals at most, with a half rounded up as a person would."""
    # Nine places drop the float's noise first: 2.675 is stored as 2.67499999...
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{Decimal(f'{points:.9f}'):z.2f}".rstrip("0").rstrip(".")


def exported(points: float | None) -> float | None:
    return None if points is None else float(rounded(points))


def is_ambiguous(text: str, decimal_mark: str) -> bool:
    """Whether this is like 1,250 in a file of decimal points: thousands, or a stray habit?"""
    found = _ONE_GROUP.fullmatch(text)
    return found is not None and found["mark"] != decimal_mark


def read_number(text: str, decimal_mark: str) -> float | None:
    """Either decimal mark is read. The file's own only settles forms like 1,250."""
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if is_ambiguous(text, decimal_mark):
        return None
    if not _PLAIN.fullmatch(text) and (grouped := _GROUPED.fullmatch(text)):
        text = text.replace(grouped["group"], "")
    return float(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
