"""Reads and changes overrides.csv, which the instructor, a run and an app all write to.

A change touches only its own cells, and is made on the file as it is at that moment.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.result_store import STATE_FOLDER
from grader.services.classroom.sheets import MarkLine, MarksSheet
from grader.services.classroom.sheets.files import is_workbook
from grader.services.classroom.sheets.overrides import HEADERS, Cells, is_in_words
from grader.services.practice.workspace import replace_file
from grader.services.store import try_lock

MARKS_FILE = "overrides.csv"
_WORKBOOKS = ("overrides.xlsx", "overrides.xls", "overrides.ods")
_PATIENCE_SECONDS = 10

_Edit = Callable[[Sequence[MarkLine]], tuple[Mapping[int, Cells], Sequence[Cells]]]
_last_parsed: dict[tuple[Path, bytes], MarksSheet] = {}


def marks_path(out: Path) -> Path:
    """A workbook that the file was saved as takes its place."""
    return next(iter(_marks_files(out)), out / MARKS_FILE)


def _marks_files(out: Path) -> list[Path]:
    """In capitals too, so that a folder means the same on Linux as on macOS and Windows."""
    files = sorted(path for path in out.glob("[oO]*") if path.is_file())
    return [p for name in (*_WORKBOOKS, MARKS_FILE) for p in files if p.name.lower() == name]


def read_marks(out: Path) -> MarksSheet:
    """Those of a results folder. Makes an empty file if there is none."""
    path = marks_path(out)
    if not (path.exists() and path.stat().st_size):  # a full disk leaves it empty
        path.write_bytes(",".join(HEADERS).encode("utf-8") + b"\n")
    sheet = _parsed(path)
    for other in _marks_files(out):
        lines = MarksSheet(other).lines if other != path else []
        known = set(map(_content, sheet.lines)) if lines else set()
        if lost := next((x for x in lines if not x.is_blank and _content(x) not in known), None):
            why = tr(
                "{other}, line {n}, has a mark that {path} lacks. Marks are kept in one file: "
                "copy what you want into one of the two, and delete the other.",
                other=other,
                n=lost.line,
                path=path.name,
            )
            raise DsdrillError(why)
    return sheet


def set_mark(out: Path, mark: MarkLine, in_place_of: MarkLine | None = None) -> None:
    """Add a line, or change one that `read_marks` gave. A blank mark clears the line.

    It is refused if someone has changed that line since, or has given the same points first.
    """
    if _is_open_in_a_spreadsheet(path := marks_path(out)):
        why = tr(
            "{path} is open in a spreadsheet, which would save over this mark. Close it first."
        )
        raise DsdrillError(why.format(path=path))
    if not is_in_words(mark.reason.strip()):
        raise DsdrillError(tr("Write the comment in words."))
    cells = {
        "student_id": mark.student_id,
        "exercise": mark.exercise,
        "reason": mark.reason,
        "rubric": " ".join(mark.rubric),
        "version": mark.version,
    }
    # Six digits after the point cannot be taken for a group of thousands.
    for name, number in {"points": mark.points, "adjust": mark.adjust}.items():
        text = "" if number is None else f"{number:.6f}".rstrip("0").rstrip(".")
        cells[name] = f"{text}0" if text[-4:-3] == "." else text

    def edit(lines: Sequence[MarkLine]) -> tuple[Mapping[int, Cells], Sequence[Cells]]:
        own = [x for x in lines if (x.student_id, x.exercise) == (mark.student_id, mark.exercise)]
        if in_place_of:
            old = next((x for x in lines if _content(x) == _content(in_place_of)), None)
        else:
            old = next((x for x in own if x.is_blank), None)
        has_rival = mark.sets_points and any(x.sets_points and x is not old for x in own)
        if has_rival or (in_place_of and not old):
            raise DsdrillError(
                tr("That mark has been changed in {path}. Read it again.", path=path)
            )
        return ({old.line: cells}, []) if old else ({}, [cells])

    edit_marks(out, edit)


def edit_marks(out: Path, edit: _Edit) -> None:
    """`edit` is given the lines, and gives the cells to change by line, and the lines to add."""
    (out / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
    if (lock := try_lock(out / STATE_FOLDER / "marks.lock", _PATIENCE_SECONDS)) is None:
        raise DsdrillError(tr("Another dsdrill is writing to {path}.", path=marks_path(out)))
    with lock:
        path = marks_path(out)
        before = path.read_bytes() if path.exists() else b""
        sheet = read_marks(out)
        before = before or path.read_bytes()
        changed, added = edit(sheet.lines)
        if not (changed or added):
            return
        if is_workbook(before):
            why = tr("dsdrill does not write to a workbook. Save {path} as {name}, and delete it.")
            raise DsdrillError(why.format(path=path, name=MARKS_FILE))
        data = sheet.with_lines(changed, added)
        if path.read_bytes() != before:
            raise DsdrillError(tr("{path} was saved just now. Try again.", path=path))
        try:
            replace_file(path, data)
        except OSError as error:
            why = tr("Cannot write {path}: {why}. Close any program that has it open.")
            raise DsdrillError(why.format(path=path, why=error.strerror)) from None


def _parsed(path: Path) -> MarksSheet:
    """An app reads the file before and after each mark, and a large class's is slow to parse."""
    key = path, path.read_bytes()
    if (sheet := _last_parsed.get(key)) is None:
        sheet = MarksSheet(path)
        _last_parsed.clear()
        if path.read_bytes() == key[1]:
            _last_parsed[key] = sheet
    return sheet


def _content(line: MarkLine) -> MarkLine:
    """The same wherever it was moved to, and whether or not its id has lost its zeros."""
    return replace(line, line=0, student_id=line.student_id.lstrip("0"))


def _is_open_in_a_spreadsheet(path: Path) -> bool:
    """Excel and LibreOffice leave a file beside one that they have open."""
    return any(path.with_name(n).exists() for n in (f"~${path.name}", f".~lock.{path.name}#"))
