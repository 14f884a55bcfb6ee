"""An exercise as a set of files, to carry to another machine or to tell when it has changed."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path, PurePosixPath

from msgspec.structs import asdict, replace

from grader.bank.exercise import Entry, Exercise

Files = dict[str, bytes]
"""By their paths within a bank."""


def files_for_grading(exercise: Exercise) -> Files:
    """All that the exercise's verdicts depend on, but for its catalogue."""
    folder, hidden = exercise.suite_path.parent, exercise.suite_path.parents[1]
    helpers = (p for p in (*folder.rglob("*"), *hidden.glob("*")) if not p.name.startswith("test_"))
    files = _read(exercise, [exercise.solution_path, exercise.suite_path, *helpers])
    code = b"\n".join(data for name, data in files.items() if name.startswith("tests/"))
    if re.search(rb"from \.\.\w+\.|from \.\. import|from \.test_|from \. import test_", code):
        files |= _read(exercise, hidden.rglob("*"))
    if re.search(rb"""["'/]data["'/]""", code):
        files |= _read(exercise, (exercise.root / "data").rglob("*"))
    return files | files_for_solving(exercise)


def files_for_solving(exercise: Exercise) -> Files:
    schema = [exercise.catalogue.with_suffix(".sql")] * exercise.is_sql
    return _read(exercise, [exercise.stub_path, *schema])


def catalogues(exercises: Iterable[Exercise]) -> Files:
    """For a bank of just these, without their hints and follow-ups."""
    files = {}
    for name, members in groupby(sorted(exercises, key=_catalogue_of), _catalogue_of):
        entries = [replace(exercise.entry, hints=(), follow_ups=()) for exercise in members]
        files[name] = "".join(["position = 1\n", *map(entry_text, entries)]).encode("utf-8")
    return files


def entry_text(entry: Entry) -> str:
    # Strings, numbers and lists of them are written alike in JSON and TOML.
    fields = {key: value for key, value in asdict(entry).items() if value is not None}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    return f"\n[[exercise]]\n{''.join(lines)}"


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        path = folder / PurePosixPath(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _catalogue_of(exercise: Exercise) -> str:
    return exercise.catalogue.relative_to(exercise.root).as_posix()


def _read(exercise: Exercise, paths: Iterable[Path]) -> Files:
    names = {path.relative_to(exercise.root).as_posix(): path for path in paths if path.is_file()}
    return {
        name: names[name].read_bytes()
        for name in sorted(names)
        if not re.search(r"(^|/)(\.|__pycache__/)", name)
    }
