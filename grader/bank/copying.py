"""An exercise as a set of files, to carry to another machine or to tell when it has changed."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from msgspec import to_builtins
from msgspec.structs import replace

from grader.bank.exercise import Entry, Exercise
from grader.bank.homework import given_files, paths_in
from grader.model.errors import BankError
from grader.model.message import tr

Files = dict[str, bytes]
"""By their paths within a bank."""

_BORROWS_FROM_OTHER_SUITES = re.compile(
    rb"from \.\.(\w+\.| import)|from \.test_|from \.+\w* import [\w, ]*\btest_"
)
_READS_DATA = re.compile(rb"""["'/]data["'/]""")


def bank_of(exercise: Exercise) -> Files:
    """A bank in which this exercise alone can be graded."""
    return files_for_grading(exercise) | catalogues([exercise])


def files_for_grading(exercise: Exercise) -> Files:
    """All that the exercise's verdicts depend on, but for its catalogue."""
    if exercise.is_manual:
        return files_for_solving(exercise)
    folder, hidden = exercise.suite_path.parent, exercise.suite_path.parents[1]
    helpers = (p for p in (*folder.rglob("*"), *hidden.glob("*")) if not p.name.startswith("test_"))
    files = _read(exercise, [exercise.solution_path, exercise.suite_path, *helpers])
    files |= _read(exercise, [*paths_in(exercise, "hidden"), *paths_in(exercise, "withheld")])
    files |= _read(exercise, filter(None, (e.variants_path for e in exercise.in_each_language)))
    if exercise.earlier:
        reference = exercise.solution_path.relative_to(exercise.root).as_posix()
        files[reference] = exercise.solution.encode("utf-8")
    code = b"\n".join(data for name, data in files.items() if name.startswith("tests/"))
    if _BORROWS_FROM_OTHER_SUITES.search(code):
        files |= _read(exercise, hidden.rglob("*"))
    if any(_READS_DATA.search(data) for name, data in files.items() if name.endswith(".py")):
        files |= _read(exercise, (exercise.root / "data").rglob("*"))
    return files | declared_data(exercise) | files_for_solving(exercise)


def files_for_solving(exercise: Exercise) -> Files:
    others = [*_schema_paths(exercise, ".sql"), *paths_in(exercise, "given")]
    return _read(exercise, [exercise.stub_path, *others])


def sample_files(exercise: Exercise) -> Files:
    """The larger sample of its database, if it has one, which the `sql` prompt loads."""
    return _read(exercise, _schema_paths(exercise, ".sample.sql"))


def schema_to_read(exercise: Exercise) -> Files:
    """A copy of its database's definition, if it has one, for the top folder of a bundle."""
    paths = _schema_paths(exercise, ".sql")
    return {f"schemas/{path.name}": exercise.schema.definition.encode("utf-8") for path in paths}


def _schema_paths(exercise: Exercise, suffix: str) -> list[Path]:
    return [exercise.catalogue.with_suffix(suffix)] if exercise.has_schema else []


def declared_data(exercise: Exercise) -> Files:
    """The data files that learners are given. Any other may hold the answers."""
    files = {}
    for name, path in exercise.data_paths.items():
        relative = PurePosixPath(name)
        if relative.parts[:1] != ("data",) or ".." in relative.parts or "\\" in name:
            fault = tr('is not inside data/. Write a path such as "data/train.csv"')
        elif path.is_symlink() or path.resolve() != path:
            fault = tr("is a link, or is in a linked folder. Put a copy of the file there")
        elif path.is_dir():
            fault = tr("is a folder. List each file in it that learners may have")
        elif not path.is_file():
            fault = tr("is missing from {root}", root=exercise.root)
        else:
            files[relative.as_posix()] = path.read_bytes()
            continue
        where = {"path": exercise.catalogue, "name": exercise.name, "file": name}
        raise BankError(tr("{path}: {name} declares {file}, which {fault}.", **where, fault=fault))
    return files


def mentioned_data(exercise: Exercise) -> set[str]:
    """The data files that the stub names, by their paths or by their names alone."""
    # Another homework may have a file of the same name as one that comes with this exercise.
    own = {Path(name).name for name in (*exercise.data_paths, *given_files(exercise))}
    words = set(re.findall(r"\w[\w.-]*\.\w+", exercise.stub)) - own
    named = (path for path in (exercise.root / "data").rglob("*") if path.name in words)
    paths = re.findall(r"\bdata(?:/\w[\w.-]*)+\.\w+", exercise.stub)
    return {*paths, *(path.relative_to(exercise.root).as_posix() for path in named)}


def catalogues(exercises: Iterable[Exercise]) -> Files:
    """For a bank of just these, without their hints, follow-ups and rubrics."""
    texts: dict[str, str] = {}
    for position, exercise in enumerate(exercises, 1):
        name = exercise.catalogue.relative_to(exercise.root).as_posix()
        texts.setdefault(name, f"position = {position}\n")
        entry = replace(exercise.entry, hints=(), follow_ups=(), rubric=(), builds_on=None)
        texts[name] += entry_text(entry)
    return {name: text.encode("utf-8") for name, text in texts.items()}


def entry_text(entry: Entry) -> str:
    fields = {key: value for key, value in to_builtins(entry).items() if value is not None}
    unset = {
        key for key in ("data", "manual", "rubric", "often_asked", "broken") if not fields[key]
    }
    lines = (f"{key} = {_toml_value(value)}\n" for key, value in fields.items() if key not in unset)
    return f"\n[[exercise]]\n{''.join(lines)}"


def _toml_value(value: object) -> str:
    # Strings, numbers and lists of them are written alike in JSON and TOML. Tables are not.
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml_value(one)}" for key, one in value.items()) + " }"
    if isinstance(value, tuple | list) and any(isinstance(item, dict) for item in value):
        return "[\n" + "".join(f"    {_toml_value(item)},\n" for item in value) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        path = folder / PurePosixPath(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _read(exercise: Exercise, paths: Iterable[Path]) -> Files:
    names = {path.relative_to(exercise.root).as_posix(): path for path in paths if path.is_file()}
    return {
        name: names[name].read_bytes()
        for name in sorted(names)
        if not re.search(r"(^|/)(\.|__pycache__/)", name)
    }
