"""Which installed packages some code needs, for grading it on another machine."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata

# Also within a notebook, where a line starts after a quote or a \n.
_IMPORT = re.compile(rb"(?:\b|\\n)(?:from +(\w+)[\w.]* +import|import +([\w., ]+))")


def packages_imported(sources: Iterable[bytes]) -> set[str]:
    """By the names that pip knows them by. Python's own and absent modules are left out."""
    modules = {
        re.split(r"\W", name.strip())[0]
        for source in sources
        for found in _IMPORT.findall(source)
        for name in b"".join(found).decode("ascii").split(",")
    }
    return {package for module in modules for package in _providers().get(module, ())}


@cache
def _providers() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()
