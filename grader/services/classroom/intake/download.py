"""A class's submissions, read one student at a time."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from grader.bank import Exercise
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.intake import blackboard, limits
from grader.services.classroom.intake.archives import open_zip, top_folder
from grader.services.classroom.intake.disk import Disk
from grader.services.classroom.intake.entries import DownloadEntry, RefusedError, refused
from grader.services.classroom.intake.feedback_paths import feedback_path
from grader.services.classroom.intake.filenames import Filenames
from grader.services.classroom.intake.junk import without_junk
from grader.services.classroom.intake.layouts import ClassFinder
from grader.services.classroom.intake.matching import ChosenVersion, Matcher
from grader.services.classroom.intake.sections import listed
from grader.services.classroom.intake.starter import StarterFiles
from grader.services.classroom.intake.student import ChosenAnswer, StudentWork
from grader.services.classroom.intake.student_files import StudentFiles
from grader.services.classroom.intake.uploads import (
    ClassList,
    DownloadLayout,
    StudentUploads,
    Upload,
)
from grader.services.classroom.intake.written import WrittenAnswers


class Download:
    """An open download, which gives each student's work in turn."""

    def __init__(
        self, path: Path, exercises: Sequence[Exercise], ignore: Sequence[Path] = ()
    ) -> None:
        """Opens a folder or a zip. `ignore` has paths inside it that are nobody's work."""
        self._starter = StarterFiles(exercises)
        self._filenames = Filenames(self._starter.stubs)
        with ExitStack() as open_files:
            finder = ClassFinder(self._starter, self._filenames, open_files)
            class_list = _find_class(path, ignore, finder, open_files)
            self._open_files = open_files.pop_all()
        self._students = sorted(class_list.students, key=lambda student: student.id)
        self.layout: DownloadLayout = class_list.layout
        self.is_anonymous = any(student.is_anonymous for student in self._students)  # Canvas only
        self.notes = _notes_on(class_list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._open_files.close()

    def __len__(self) -> int:
        return len(self._students)

    def __iter__(self) -> Iterator[StudentWork]:
        for student in self._students:
            work = _read(student, self._starter, self._filenames)
            work.section, work.feedback_path = student.section, feedback_path(self.layout, student)
            yield work


def read_one(folder: Path, exercises: Sequence[Exercise]) -> StudentWork:
    """The files in this folder, as one student's."""
    starter = StarterFiles(exercises)
    entries = without_junk(Disk(()).entries(folder.resolve()))
    uploads = [Upload(entry, entry.name) for entry in entries]
    return _read(StudentUploads("", "", uploads), starter, Filenames(starter.stubs))


def _read(student: StudentUploads, starter: StarterFiles, filenames: Filenames) -> StudentWork:
    files = StudentFiles(student.uploads)
    matcher = Matcher(files, starter, filenames)
    chosen = matcher.choose()
    uploads = [choice.first_upload for choice in chosen.values()]
    if len({(upload.time, upload.marked_late) for upload in uploads}) > 1:
        # A stub that came along with a late attempt must not make earlier work late.
        uploads = [choice.first_upload for choice in _begun(chosen)] or uploads

    written = WrittenAnswers(files, starter, filenames)
    answers = {e: _answer(choice) for e, choice in chosen.items()} | written.choose()
    timed = [(upload.time, upload.marked_late) for upload in uploads]
    timed += [(a.submitted, a.marked_late) for e, a in answers.items() if e.is_manual]

    broken = matcher.broken_notebooks()
    unread = list(dict.fromkeys(files.refusals))
    unread += [tr("{path} is not a valid notebook.", path=path) for path in broken]
    unmatched = [path for path in matcher.unmatched() if path not in written.used]
    notes = [note for choice in chosen.values() for note in choice.notes] + _capped(unread)
    if student.has_text_entry:
        notes.append(tr("Text or a link was entered in place of a file, and is not graded."))
    if len(unmatched) > limits.NAMES_LISTED:
        notes.append(
            tr("Of {n:,} unmatched files, only the first few are listed.", n=len(unmatched))
        )

    def may_hide_work() -> bool:
        begun = [choice.version.candidate.file for choice in _begun(chosen)]
        # A whole zip sent again takes the place of the one that could not be read.
        is_replaced = any(f.upload.order > files.latest_refused and f.parts[1:] for f in begun)
        return len(begun) < len(starter.assigned) and (bool(broken) or not is_replaced)

    origins = {e: c.version.candidate.file for e, c in chosen.items()} | written.notebooks()
    signed = blackboard.signature(student.receipt)
    return StudentWork(
        id=student.id,
        name=(signed and signed.name) or student.name,
        answers={exercise.id: answer for exercise, answer in answers.items()},
        notebooks={e.id: files.notebooks[f] for e, f in origins.items() if f in files.notebooks},
        submitted=max((time for time, _ in timed if time), default=None),
        marked_late=any(is_late for _, is_late in timed) if timed else student.marked_late,
        is_team=student.is_team or bool(signed and signed.is_team),
        has_unread_files=bool(unread),
        unreadable=bool(unread) and may_hide_work(),
        may_hide_writing=bool(
            unread or unmatched or written.has_notebook or student.has_text_entry
        ),
        notes=notes,
        unmatched=unmatched[: limits.NAMES_LISTED],
    )


def _begun(chosen: dict[Exercise, ChosenVersion]) -> list[ChosenVersion]:
    return [choice for choice in chosen.values() if choice.version.completion.level]


def _answer(choice: ChosenVersion) -> ChosenAnswer:
    version, first, _ = choice
    filename = version.candidate.name.text
    return ChosenAnswer(filename, version.submission, first.time, first.marked_late)


def _find_class(
    path: Path, ignore: Sequence[Path], finder: ClassFinder, open_files: ExitStack
) -> ClassList:
    if class_list := finder.find(_listing(path, ignore, open_files)):
        return class_list
    advice = tr(
        "Put each student's files in a folder or zip named with their id, or give the download"
        " from Canvas, Moodle, Blackboard or Brightspace as it came. For one person's files"
        " there is `dsdrill check`."
    )
    found_none = tr("Found no students in {path}.", path=path)
    raise DsdrillError(" ".join([found_none, *dict.fromkeys(finder.causes), advice]))


def _listing(path: Path, ignore: Sequence[Path], open_files: ExitStack) -> Sequence[DownloadEntry]:
    try:
        if path.is_dir():
            return Disk(ignore).entries(path.resolve())
        if path.is_file():
            return top_folder(open_files.enter_context(open_zip(path))).children()
    except RefusedError as reason:
        advice = tr("Download it again, or give a folder that it has been unpacked to.")
        raise DsdrillError(f"{refused(str(path), reason)} {advice}") from None
    raise DsdrillError(tr("There is no folder or zip at {path}. Check the path.", path=path))


def _notes_on(class_list: ClassList) -> list[str]:
    notes = list(class_list.notes)
    notes += _capped([refused(e.name, e.refusal) for e in class_list.strays if e.refusal])
    if names := [entry.name for entry in class_list.strays if not entry.refusal]:
        notes.append(tr("Left out as belonging to no student: {names}.", names=listed(names)))
    if class_list.layout == "folders" and len(class_list.students) == 1:
        notes.append(
            tr("This was read as a class of one student, {id}.", id=class_list.students[0].id)
        )
    return notes


def _capped(refusals: list[str]) -> list[str]:
    if (more := len(refusals) - limits.NAMES_LISTED) > 0:
        return [
            *refusals[: limits.NAMES_LISTED],
            tr("Of the rest, {n:,} could not be read.", n=more),
        ]
    return refusals
