"""Finds the folder that holds the class, inside any wrappers, and shares it out."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import islice

from grader.classroom.intake import blackboard, brightspace, canvas, limits, moodle
from grader.classroom.intake.archives import (
    archive_stem,
    is_zip,
    open_zip,
    top_folder,
    zip_in_memory,
)
from grader.classroom.intake.disk import DiskEntry
from grader.classroom.intake.entries import LINK, Allowance, Entry, RefusedError, refused
from grader.classroom.intake.filenames import is_answer_file, words
from grader.classroom.intake.handin import ADDED_BY_HAND, Handin, Sorting, Upload
from grader.classroom.intake.junk import is_environment, without_junk
from grader.classroom.intake.starter import Starter

# A folder named with only these words and small numbers is named for work, not for a person.
_WORK_WORDS = {
    "answer", "archive", "assignment", "backup", "code", "copy", "data", "download", "dsdrill",
    "exercise", "file", "final", "homework", "hw", "lab", "my", "notebook", "old", "part",
    "practice", "problem", "project", "pset", "python", "question", "schema", "solution", "sql",
    "src", "submission", "task", "week", "work", "workspace",
}  # fmt: skip


class ClassFinder:
    def __init__(self, starter: Starter, open_files: ExitStack) -> None:
        self.refusals: list[str] = []  # of what might have been a wrapper
        self._open_files = open_files
        self._allowance = Allowance(limits.WRAPPER_BYTES)
        exercises = (exercise.name for exercise in starter.assigned.values())
        self._work_names = {"".join(words(name)) for name in (*starter.topics, *exercises)}

    def find(self, listing: Sequence[Entry], depth: int = 0) -> Sorting | None:
        """The class in or below this folder. None if it is empty, or one student's work."""
        entries = [entry for entry in without_junk(listing) if not _is_environment(entry)]
        if sorting := _by_lms(entries, depth):
            return self._with_added_folders(sorting)

        holders = [entry for entry in entries if _owner(entry)]
        of_work = [entry for entry in holders if self._is_named_for_work(entry)]
        of_people = [entry for entry in holders if entry not in of_work]
        with_code = len(list(islice(filter(_holds_code, of_people), 2)))
        has_loose_answers = any(is_answer_file(entry.name) for entry in entries)

        is_alone = len(set(map(_owner, holders))) == 1
        wrappers = holders if is_alone else [] if with_code else of_work
        if wrapped := self._wrapped(wrappers, depth):
            owner, sorting = wrapped
            if not has_loose_answers or len(sorting.handins) > 1:
                beside = [entry for entry in entries if _owner(entry) != owner]
                return sorting._replace(strays=beside + sorting.strays)

        if has_loose_answers or any(map(_holds_code, of_work)):
            # It looks like a student's own folder, so it takes more to call it a class.
            return _by_folder(entries) if with_code >= (2 if depth else 1) else None
        return _by_folder(entries) if of_people else None

    def _with_added_folders(self, sorting: Sorting) -> Sorting:
        """Work that came some other way is put beside an LMS's files, in a folder named by id."""
        handins, strays = {handin.id: handin for handin in sorting.handins}, []
        for entry in sorting.strays:
            if entry.is_folder and not self._is_named_for_work(entry) and _holds_code(entry):
                handin = handins.setdefault(entry.name, Handin(entry.name, entry.name))
                handin.uploads.append(Upload(entry, "", ADDED_BY_HAND))
            else:
                strays.append(entry)
        return Sorting(sorting.layout, list(handins.values()), strays)

    def _wrapped(self, wrappers: list[Entry], depth: int) -> tuple[str | None, Sorting] | None:
        """The class in these, if there is just one. Of a zip and its unpacked copy, the copy."""
        found: dict[str | None, Sorting] = {}
        for wrapper in wrappers if depth < limits.WRAPPER_DEPTH else []:
            if _owner(wrapper) in found or (depth and wrapper.name == "exercises"):
                continue
            try:
                if sorting := self.find(self._open(wrapper), depth + 1):
                    found[_owner(wrapper)] = sorting
            except RefusedError as reason:
                self.refusals.append(refused(wrapper.name, reason))
        return found.popitem() if len(found) == 1 else None

    def _open(self, wrapper: Entry) -> Sequence[Entry]:
        if wrapper.is_folder:
            return wrapper.children()
        if not is_zip(wrapper.name):
            raise RefusedError("only zip archives are opened")
        if isinstance(wrapper, DiskEntry):
            return top_folder(self._open_files.enter_context(open_zip(wrapper.path))).children()
        data = self._allowance.read(wrapper, limits.WRAPPER_BYTES)
        return zip_in_memory(data, limits.WRAPPER_ENTRIES).children()

    def _is_named_for_work(self, entry: Entry) -> bool:
        found = words(_owner(entry) or "")
        if "".join(found) in self._work_names:
            return True
        lettered = [word for word in found if not (word.isdigit() and len(word) <= 2)]
        return bool(lettered) and all(word.removesuffix("s") in _WORK_WORDS for word in lettered)


def _by_lms(entries: list[Entry], depth: int) -> Sorting | None:
    # Canvas comes last, and needs a clear majority, since its names are the least distinctive.
    for system in (moodle, blackboard, brightspace, canvas):
        sorting: Sorting = system.sort_entries(entries)
        if not sorting.handins:
            continue
        matched = len(entries) - len(sorting.strays)
        against = sum(bool(_owner(e)) or is_answer_file(e.name) for e in sorting.strays)
        if system is not canvas and matched >= against:
            return sorting
        if matched > against and not (depth and canvas.may_be_chance(sorting)):
            return sorting
    return None


def _by_folder(entries: list[Entry]) -> Sorting:
    handins: dict[str, Handin] = {}
    strays = []
    for entry in entries:
        owner = _owner(entry)
        if entry.refusal == LINK and not is_answer_file(entry.name):
            # It may stand for a student's folder, and nobody should vanish from the grades.
            owner = archive_stem(entry.name) or entry.name
        if owner:
            upload = Upload(entry, "" if entry.is_folder else entry.name)
            handins.setdefault(owner, Handin(owner, owner)).uploads.append(upload)
        else:
            strays.append(entry)
    return Sorting("folders", list(handins.values()), strays)


def _owner(entry: Entry) -> str | None:
    """The student whom a folder or an archive would stand for."""
    if entry.refusal:
        return None
    return entry.name if entry.is_folder else archive_stem(entry.name)


def _holds_code(entry: Entry, depth: int = 0) -> bool:
    """By names alone, so an archive is taken to."""
    if not entry.is_folder:
        return bool(archive_stem(entry.name)) or is_answer_file(entry.name)
    return depth < limits.FOLDER_DEPTH and any(
        _holds_code(child, depth + 1) for child in without_junk(_peek(entry))
    )


def _is_environment(entry: Entry) -> bool:
    # The name is tried first, so as not to list every student's folder.
    return entry.is_folder and "env" in entry.name.lower() and is_environment(_peek(entry))


def _peek(folder: Entry) -> Sequence[Entry]:
    try:
        return folder.children()
    except RefusedError:
        return []  # it is reported when its student is read
