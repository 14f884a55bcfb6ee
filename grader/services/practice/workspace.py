"""A learner's folder of answers. Nothing here ever overwrites work without keeping it."""

import codecs
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Self

from grader.bank import Bank, Exercise
from grader.bank.copying import declared_data
from grader.bank.layout import schema_paths
from grader.bank.reading import parse_toml
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.submission import NOTEBOOK, default_dialect
from grader.runner import limits, system

FORMAT = 2  # which added `bank` and `is_bundle`
_STATE = ".dsdrill"
MARKER = f"{_STATE}/workspace.toml"
_DRAFT = ".dsdrill-draft"
_DISK_BLOCK = 512


class Workspace:
    """A folder of a learner's answers, with their progress in `.dsdrill/`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.state = root / _STATE
        marker = root / MARKER
        try:
            settings = parse_toml(marker.read_text(encoding="utf-8-sig"))
            version = settings["format"]
        except (ValueError, KeyError):
            raise DsdrillError(
                tr(
                    "{marker} is damaged. Delete it and run `dsdrill init` on the workspace again; "
                    "your answers are not touched.",
                    marker=marker,
                )
            ) from None
        if version not in range(1, FORMAT + 1):
            raise DsdrillError(
                tr("{root} was made by a newer dsdrill. Upgrade dsdrill to open it.", root=root)
            )
        self.bank_root = root / str(settings["bank"]) if "bank" in settings else None
        # An instructor's release: one folder of stubs, whose bank has no suites or solutions.
        self.is_bundle = bool(settings.get("is_bundle"))
        self.notebook = str(settings.get("notebook", ""))  # that a bundle has in place of stubs
        self._settings = settings

    @property
    def dialect(self) -> str:
        """That of the queries which name none."""
        try:
            return default_dialect(self._settings.get("dialect", ""))
        except DsdrillError as error:
            raise DsdrillError(f"{self.root / MARKER}: {error}") from None

    def change_settings(self, **changed: str) -> None:
        self._settings |= changed
        replace_file(self.root / MARKER, marker_text(**self._settings))

    @classmethod
    def around(cls, folder: Path) -> Self | None:
        """The workspace that holds this folder."""
        return next((cls(at) for at in (folder, *folder.parents) if is_workspace(at)), None)

    @classmethod
    def create(cls, root: Path, bank: Bank) -> tuple[Self, int]:
        """Make or top up a workspace. Also gives the number of stubs added or repaired."""
        if root.exists() and not root.is_dir():
            raise DsdrillError(tr("{root} is a file. Name a folder for the workspace.", root=root))
        if root.resolve() == bank.root:
            raise DsdrillError(
                tr("That folder holds the exercise bank itself. Try `dsdrill init practice`.")
            )
        schemas = schema_paths(bank.root)
        files = {root / path.relative_to(bank.root): path.read_bytes() for path in schemas}
        for exercise in bank.exercises:
            files |= {root / name: data for name, data in declared_data(exercise).items()}
        marker = marker_text() if bank.is_bundled else marker_text(bank=str(bank.root))
        _add_or_repair(root / MARKER, marker)
        workspace = cls(root)
        if workspace.bank_root and not workspace.bank_root.is_dir() and not workspace.is_bundle:
            replace_file(root / MARKER, marker)  # the bank has moved
            if dialect := workspace.dialect:
                cls(root).change_settings(dialect=dialect)
            workspace = cls(root)
        stubs = {workspace.path(e): e.stub.encode("utf-8") for e in bank.exercises}
        files |= stubs
        written = {path for path, data in files.items() if _add_or_repair(path, data)}
        for folder in {workspace.state, *(path.parent for path in files)}:
            for draft in folder.glob(f"*{_DRAFT}"):  # left by a command that was killed
                draft.unlink(missing_ok=True)
        return workspace, len(written & stubs.keys())

    def open_bank(self, named: Path | None = None) -> Bank:
        """The one that it was made from, unless another is named."""
        if named:
            return Bank(named, self.dialect)
        if self.bank_root and not self.bank_root.is_dir():
            raise DsdrillError(
                tr(
                    "This workspace's bank, {bank}, is gone. If it has moved, "
                    "run `dsdrill init . --bank DIR` in the workspace's top folder.",
                    bank=self.bank_root,
                )
            )
        return Bank(self.bank_root, self.dialect)

    def path(self, exercise: Exercise) -> Path:
        return self.root / (exercise.filename if self.is_bundle else exercise.relative_path)

    def solved_path(self, exercise: Exercise) -> Path:
        """Of the copy of an answer that passed in a notebook or an interview."""
        return self.state / "solved" / exercise.topic / f"{exercise.name}.msgpack"

    def read(self, exercise: Exercise) -> bytes:
        try:
            return read_answer(self.path(exercise))
        except FileNotFoundError:
            raise DsdrillError(
                tr(
                    "{path} is missing. `dsdrill reset {name}` puts a fresh stub there.",
                    path=self.path(exercise),
                    name=exercise.target,
                )
            ) from None

    def holds_work(self, exercise: Exercise) -> bool:
        try:
            return not is_untouched(exercise, read_answer(self.path(exercise)))
        except OSError:
            return False

    def last_worked_on(self, exercise: Exercise) -> Exercise:
        """In the language of the answer that was saved last, where several can answer it."""
        if len(exercise.languages) == 1:
            return exercise
        begun = filter(self.holds_work, exercise.in_each_language)
        return max(begun, key=lambda one: self.path(one).stat().st_mtime_ns, default=exercise)

    def add_stub(self, exercise: Exercise) -> None:
        """For a second language, whose stub is written only when it is asked for."""
        add_file(self.path(exercise), exercise.stub.encode("utf-8"))

    def reset(self, exercise: Exercise) -> Path | None:
        """Put a fresh stub in place. Gives the backup, if there was work to keep."""
        path, backup = self.path(exercise), None
        if path.exists() and not _is_blank_or(exercise.stub, work := path.read_bytes()):
            backup = self.back_up(exercise, work, path.suffix)
        replace_file(path, exercise.stub.encode("utf-8"))
        self.solved_path(exercise).unlink(missing_ok=True)
        return backup

    def back_up(self, exercise: Exercise, work: bytes, suffix: str) -> Path:
        folder = self.state / "backups" / exercise.topic
        stem = f"{exercise.name}.{datetime.now():%Y-%m-%d-%H%M%S}"
        names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        return next(name for name in names if add_file(name, work, durably=True))

    def backups(self, exercise: Exercise) -> list[Path]:
        return list((self.state / "backups" / exercise.topic).glob(f"{exercise.name}.*"))


def is_workspace(folder: Path) -> bool:
    """An empty marker was left by an `init` that was interrupted at its start."""
    marker = folder / MARKER
    return marker.is_file() and marker.stat().st_size > 0


def marker_text(**settings: str | bool) -> bytes:
    pairs = {"format": FORMAT, **settings}.items()
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in pairs)
    return "".join(lines).encode("utf-8")


def state_folder(workspace: Workspace | None) -> Path:
    if workspace:
        return workspace.state
    from platformdirs import user_data_path

    home = Path(os.environ.get("DSDRILL_HOME") or user_data_path("dsdrill", appauthor=False))
    home.mkdir(parents=True, exist_ok=True)
    return home


def read_answer(path: Path) -> bytes:
    limit = limits.NOTEBOOK_BYTES if path.suffix.lower() == NOTEBOOK else limits.SOURCE_BYTES
    with path.open("rb") as file:
        # One byte more is enough for the judge to refuse it.
        return file.read(min(os.fstat(file.fileno()).st_size or limit, limit) + 1)


def is_untouched(exercise: Exercise, data: bytes) -> bool:
    """Whether it is blank or the stub, whose statement an earlier version may word otherwise."""
    if _is_blank_or(exercise.stub, data):
        return True
    return exercise.differs_only_in_statement(data.decode("utf-8-sig", "replace"))


def _is_blank_or(stub: str, data: bytes) -> bool:
    """An editor may change the blank space of either."""
    return data.removeprefix(codecs.BOM_UTF8).split() in ([], stub.encode("utf-8").split())


def add_file(path: Path, data: bytes, durably: bool = False) -> bool:
    """Write a file, whole or not at all, unless one is there already."""
    if os.path.lexists(path):
        return False
    with _draft_of(path, data, durably) as draft:
        if is_still_absent := not os.path.lexists(path):
            system.move_over(draft, path)
    return is_still_absent


def replace_file(path: Path, data: bytes) -> None:
    """If this fails, the old file is still whole."""
    path = path.resolve()  # a link stays a link
    with _draft_of(path, data) as draft:
        system.move_over(draft, path)


def _add_or_repair(path: Path, data: bytes) -> bool:
    """Version 0.2.0 could leave a file empty, or cut off at the end of a disk block."""
    if not path.is_file():
        return add_file(path, data)
    size = path.stat().st_size
    is_cut_off = size < len(data) and size % _DISK_BLOCK == 0 and data[:size] == path.read_bytes()
    if is_cut_off:
        replace_file(path, data)
    return is_cut_off


@contextmanager
def _draft_of(path: Path, data: bytes, durably: bool = False) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(4).hex()}{_DRAFT}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        yield draft
    except OSError as error:  # name the file that the user knows
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
