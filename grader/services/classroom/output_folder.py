"""Writes a run's files so that a full disk or a kill spoils none, and no other file is lost."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.runner import system
from grader.services.classroom.earlier_results import EarlierResults
from grader.services.classroom.result_store import STATE_FOLDER, ResultStore

FOR_STUDENTS = "feedback"
FOR_INSTRUCTOR = "instructor-only"
FOR_MARKING = "marking"
FEEDBACK_ZIP = "feedback.zip"
UPLOAD = "upload"  # with any suffix, as is the next
ROSTER_WITH_GRADES = "roster-with-grades"
CHANGES = "changes.csv"
HISTORY = "history"  # whose files are never replaced or removed

_SHEETS = ("grades.csv", "upload.csv")
_NAMES = (*_SHEETS, "results.json", "report.html", FOR_STUDENTS, FOR_INSTRUCTOR)
_ANY_CONTENT = "any"  # in place of a digest that was never recorded, or was lost
_TOTALS = rb'id="totals">[^<]*\D%d\D*</p>'  # in report.html; its last number is the seed
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class OutputFolder:
    """The files of a results folder. All are drafted first, and then moved into place."""

    def __init__(self, root: Path, store: ResultStore, earlier: EarlierResults) -> None:
        self.root = root
        self.notes: list[str] = []
        self._store = store
        self._drafts = root / STATE_FOLDER / "drafts"
        self._new: dict[str, str] = {}  # each draft's digest
        self._copies: dict[str, Path] = {}  # where each file that is not ours will be kept
        self._page_names: set[str] = set()  # as a Mac or Windows compares them
        self._ours = store.fact("files", dict[str, list[str]]) or self._recover(earlier)
        if not self._ours and (taken := [name for name in _NAMES if _is_used(root / name)]):
            raise DsdrillError(
                tr(
                    "{root} already holds {taken}, with no record that dsdrill wrote there. "
                    "Nothing was changed. Name another --out. To repeat an earlier run there, "
                    "give --seed the seed at the top of its report.html.",
                    root=root,
                    taken=", ".join(taken),
                )
            )

    @contextmanager
    def replacing_all(self) -> Iterator[None]:
        """What is written inside this block takes the place of the earlier run's files."""
        shutil.rmtree(self._drafts, ignore_errors=True)
        try:
            yield
            self._move_into_place()
        except OSError as error:
            raise DsdrillError(
                tr(
                    "Cannot write the results in {root}: {error}. No file was left half written. "
                    "See that the disk has room and that no program has these files open. Then "
                    "run again: the verdicts are kept.",
                    root=self.root,
                    error=error,
                )
            ) from None
        finally:
            shutil.rmtree(self._drafts, ignore_errors=True)

    def write(self, name: str, data: bytes | Iterable[bytes]) -> None:
        draft, path = self._drafts / name, self.root / name
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
        self._new[name] = _digest(draft)
        if not path.exists() or self._is_ours(name) or _digest(path) == self._new[name]:
            return
        if not self._is_ours_in_another_case(name):
            self._plan_copy(name)

    def has_written(self, name: str) -> bool:
        """Whether this run has written this file, or anything in this folder."""
        return any(written.partition("/")[0] == name for written in self._new)

    def drafted(self, name: str) -> bytes:
        return (self._drafts / name).read_bytes()

    def with_stem(self, stem: str) -> list[str]:
        """The files of this name that this run or the last has written, whatever their suffix."""
        return sorted(name for name in {*self._ours, *self._new} if name.startswith(f"{stem}."))

    def top_files(self) -> list[str]:
        """Those of this run that are in no folder."""
        return [name for name in self._new if "/" not in name]

    def withdraw(self, name: str) -> None:
        """An edited sheet of an earlier run must not stay under a name that says it is current."""
        if self._ours.get(name) and (self.root / name).exists() and not self._is_ours(name):
            self._plan_copy(name)

    def page_name(self, student_id: str) -> str:
        """The id is the name wherever any system allows it."""
        stem = re.sub(r"[^\w\-@.+ ()\[\],']", "_", student_id)[:60].strip(". ")
        is_taken = stem.casefold() in self._page_names
        if stem != student_id or is_taken or _RESERVED_ON_WINDOWS.fullmatch(stem.split(".")[0]):
            stem = f"{stem.replace('.', '_')}-{sha256(student_id.encode('utf-8')).hexdigest()[:8]}"
        self._page_names.add(stem.casefold())
        return f"{stem}.html"

    def _recover(self, earlier: EarlierResults) -> dict[str, list[str]]:
        """The files of version 0.2.0, or of a run whose store is lost."""
        pages = self._store.fact("pages", list[str]) or []
        names = [f"{FOR_STUDENTS}/{Path(page).name}" for page in [*pages, *earlier.pages.values()]]
        if results := earlier.results:
            names.append("results.json")
            names += [f"{FOR_INSTRUCTOR}/{Path(page).name}" for page in earlier.pages.values()]
            report = self.root / "report.html"
            if report.is_file() and re.search(_TOTALS % results.seed, report.read_bytes()):
                names.append(report.name)
        sheets = {name: found for name in _SHEETS if (found := self._store.fact(name, list[str]))}
        return {name: [_ANY_CONTENT] for name in names} | sheets

    def _is_ours(self, name: str) -> bool:
        path, digests = self.root / name, self._ours.get(name, [])
        return path.is_file() and (_ANY_CONTENT in digests or _digest(path) in digests)

    def _is_ours_in_another_case(self, name: str) -> bool:
        """On Windows and macOS, Bo.html is the bo.html that the last run wrote."""
        others = (other for other in self._ours if other.casefold() == name.casefold())
        path = self.root / name
        return any(self._is_ours(other) and path.samefile(self.root / other) for other in others)

    def _plan_copy(self, name: str) -> None:
        path = self.root / name
        copies = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        self._copies[name] = copy = next(copy for copy in copies if not copy.exists())
        if name in self._ours:
            note = tr(
                "{name} had been changed by hand, and is kept as {copy}.", name=name, copy=copy.name
            )
        else:
            note = tr("{name} may be your own, and is kept as {copy}.", name=name, copy=copy.name)
        advice = tr("To set points for good, use overrides.csv.")
        self.notes.append(f"{note} {advice}" if name in _SHEETS else note)

    def _move_into_place(self) -> None:
        # Until the last has moved, a file may be either version.
        either = {name: [*self._ours.get(name, []), new] for name, new in self._new.items()}
        self._store.set_facts(files=self._ours | either)
        for name, copy in self._copies.items():
            (self.root / name).rename(copy)
        for name in self._ours.keys() - self._new.keys():
            if self._is_ours(name) and not name.startswith(f"{HISTORY}/"):
                (self.root / name).unlink()
        # The sheets come first, since one that is open in a spreadsheet may refuse.
        for name in sorted(
            self._new, key=lambda name: not name.endswith((".csv", ".xlsx", ".xls"))
        ):
            (self.root / name).parent.mkdir(exist_ok=True)
            system.move_over(self._drafts / name, self.root / name)
        ours = (name for name in self._new if not name.startswith(f"{HISTORY}/"))
        self._store.set_facts(files={name: [self._new[name]] for name in ours})


def _is_used(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.exists()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
