"""Compares people's and groups' names with what an LMS makes of them in a file's name."""

import re
import unicodedata


def words(name: str) -> list[str]:
    """Without case, accents, or the signs that are dropped from the name of a file."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = re.sub(r"""[\u0300-\u036f'’"`&<>|:/\\]""", "", letters)
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))


def name_key(name: str) -> str:
    """The same for `Ida Voss` and `Voss, Ida`."""
    return " ".join(sorted(words(name)))


def group_key(name: str) -> str:
    """The same for `Team 1`, `team_1` and `Team01`, but not for `1.1` and `11`."""
    parts = re.findall(r"\d+|\D+", " ".join(words(name)))
    key = " ".join(str(int(part)) if part.isdecimal() else part.replace(" ", "") for part in parts)
    return " ".join(key.split()) or name


def names_agree(one: str, other: str) -> bool:
    """Whether one holds the other: some sites add a username or a middle name."""
    first, second = words(one), words(other)
    is_within = set(first) <= set(second) or set(second) <= set(first)
    return bool(first and second) and (is_within or "".join(first) == "".join(second))
