"""Finds the modules beside an answer that it imports, without running any of it."""

import re
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import PathFinder
from importlib.util import decode_source

from grader.languages.source import text_of
from grader.runner import limits

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*+(?:from +(\.*)([\w.]*) +)?import\b *(\([^()]*\)|[\w., *]*)", re.MULTILINE
)
# Python would find a neighbouring `random.py` first, and a grader must not.
_RESERVED = {*sys.stdlib_module_names, "grader", "submission", "__main__"}


def imported_files(text: str, read: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """By their paths from the answer's folder. `read` gives None where there is no such file."""
    found: dict[str, bytes] = {}
    tried: set[str] = set()
    pending = list(_paths_imported(text, []))
    for path in pending:
        if path in tried:
            continue
        tried.add(path)
        if (data := read(path)) is None or _is_installed(re.split("[/.]", path)[0]):
            continue
        found[path] = data
        if is_past_limit(found):  # which the judge will say
            break
        pending += _paths_imported(text_of(data, decode_source)[0], path.split("/")[:-1])
    return found


def is_past_limit(helpers: dict[str, bytes]) -> bool:
    size = sum(map(len, helpers.values()))
    return len(helpers) > limits.HELPER_FILES or size > limits.SOURCE_BYTES


def _paths_imported(text: str, package: list[str]) -> Iterator[str]:
    for dots, origin, listed in _IMPORT.findall(text.replace("\\\n", " ")):
        start = package[: max(len(package) + 1 - len(dots), 0)] if dots else []
        for name in re.findall(r"(?:^|[,(])\s*([\w.]+|\*)", re.sub("#.*", "", listed)):
            parts = [*start, *filter(str.isidentifier, f"{origin}.{name}".split(".")[:20])]
            if parts and parts[0] not in _RESERVED:
                for end in range(1, len(parts) + 1):
                    yield "/".join(parts[:end]) + ".py"
                    yield "/".join(parts[:end]) + "/__init__.py"


def _is_installed(name: str) -> bool:
    from grader.runner.sandbox.planning import import_path

    spec = PathFinder.find_spec(name, import_path())
    return bool(spec and spec.origin)
