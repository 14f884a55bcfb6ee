"""Finds the folder that holds the class, inside any wrappers, and shares it out."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

from grader.bank import Exercise
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.intake import (
    blackboard,
    brightspace,
    canvas,
    limits,
    moodle,
    sections,
)
from grader.services.classroom.intake.archives import (
    archive_stem,
    open_zip,
    require_zip,
    top_folder,
    zip_in_memory,
)
from grader.services.classroom.intake.disk import DiskEntry
from grader.services.classroom.intake.entries import (
    LINK,
    DownloadEntry,
    ReadBudget,
    RefusedError,
    refused,
)
from grader.services.classroom.intake.filenames import Filenames, is_answer_file, words
from grader.services.classroom.intake.folder_names import FolderNames, is_section, is_team
from grader.services.classroom.intake.junk import is_environment, without_junk
from grader.services.classroom.intake.matching import Matcher
from grader.services.classroom.intake.starter import StarterFiles
from grader.services.classroom.intake.student_files import StudentFiles
from grader.services.classroom.intake.uploads import (
    ADDED_BY_HAND,
    ClassList,
    StudentUploads,
    Upload,
)
from grader.services.classroom.intake.written import WrittenAnswers

_PROJECT_FILES = {".git", "pyproject.toml", "setup.py", "setup.cfg"}


class ClassFinder:
    """Tells wrappers, sections and students apart."""

    def __init__(self, starter: StarterFiles, filenames: Filenames, open_files: ExitStack) -> None:
        self.causes: list[str] = []  # why no class was found, in whole sentences
        self._starter = starter
        self._filenames = filenames
        self._names = FolderNames(starter)
        self._open_files = open_files
        self._budget = ReadBudget(limits.WRAPPER_BYTES)
        self._zips_to_search = limits.ZIPS_SEARCHED

    def find(self, listing: Sequence[DownloadEntry], depth: int = 0) -> ClassList | None:
        """The class in or below this folder. None if it is empty, or one student's work."""
        entries = [entry for entry in without_junk(listing) if not _is_environment(entry)]
        if class_list := _by_lms(entries, depth):
            return self._with_added_folders(class_list, depth)

        holders = [entry for entry in entries if _owner(entry)]
        of_work = [entry for entry in holders if self._is_named_for_work(entry)]
        of_people = [entry for entry in holders if entry not in of_work]
        has_loose_answers = any(is_answer_file(entry.name) for entry in entries)

        is_project = any(entry.name in _PROJECT_FILES for entry in listing)
        is_alone = len(set(map(_owner, holders))) == 1
        wrappers = holders if is_alone else [] if any(map(_holds_code, of_people)) else of_work
        if wrapped := self._wrapped(wrappers, depth):
            owner, class_list = wrapped
            # The folders in src/ are packages, unless they answer the same exercise.
            may_be_packages = is_project or self._names.is_material(owner or "")
            if may_be_packages and class_list.layout == "folders":
                is_class = self._answer_alike(class_list.students, 2)
            else:
                is_class = not has_loose_answers or len(class_list.students) > 1
            if is_class:
                beside = [entry for entry in entries if _owner(entry) != owner]
                return class_list._replace(strays=beside + class_list.strays)
        if not is_alone and (class_list := self._by_section(entries, depth)):
            return class_list
        if not holders:
            return None

        class_list = self._by_folder(entries)
        people = [student for student in class_list.students if not self._names.is_work(student.id)]
        loose = StudentUploads(
            "", "", [Upload(e, e.name) for e in entries if is_answer_file(e.name)]
        )
        if is_project or any(map(_holds_code, of_work)) or self._answered(loose):
            # It looks like a student's own folder, so it takes more to call it a class.
            if not self._answer_alike(people, 2):
                if not depth:
                    self.causes.append(
                        tr(
                            "It looks like one person's files or one repository, as no two folders"
                            " that could be students' answer the same exercise."
                        )
                    )
                return None
        elif has_loose_answers and sum(map(_holds_code, of_people)) < (2 if depth else 1):
            return None
        return class_list if people else None

    def _with_added_folders(self, class_list: ClassList, depth: int) -> ClassList:
        """Work that came some other way is put beside an LMS's files, in a folder named by id."""
        students, strays = {student.id: student for student in class_list.students}, []
        for entry in class_list.strays:
            inside = None if entry.name in students else self._class_in(entry, depth)
            if inside and (
                self._is_section(entry, inside) or self._could_be_section(entry, inside, 2)
            ):
                raise sections.doubt(entry.name, inside, [h.name for h in class_list.students])
            if entry.is_folder and not self._is_named_for_work(entry) and _holds_code(entry):
                student = students.setdefault(entry.name, StudentUploads(entry.name, entry.name))
                student.uploads.append(Upload(entry, "", ADDED_BY_HAND))
            else:
                strays.append(entry)
        return ClassList(class_list.layout, list(students.values()), strays)

    def _by_section(self, entries: list[DownloadEntry], depth: int) -> ClassList | None:
        """The students of the folders here, if those are sections. Raises if that is unclear."""
        holders: dict[str, DownloadEntry] = {}  # of a zip and its unpacked copy, the copy
        for entry in entries:
            owner = _owner(entry)
            if owner and not self._names.is_material(owner) and _holds_code(entry):
                holders.setdefault(owner, entry)
        inside = {name: self._class_in(entry, depth) for name, entry in holders.items()}
        classes = {name: class_list for name, class_list in inside.items() if class_list}
        for name in holders:
            if name not in classes and is_section(name) and "section" in words(name):
                raise sections.without_students(name, self.causes)
        sure = [name for name in classes if self._is_section(holders[name], classes[name])]
        likely = [
            name
            for name in classes
            if name in sure or self._could_be_section(holders[name], classes[name], 2)
        ]
        if not likely:
            return None
        rest = [name for name in holders if name not in likely]
        if not rest and not any(is_team(name) for name in likely if name not in sure):
            strays = [entry for entry in entries if _owner(entry) not in classes]
            return sections.joined(classes, strays)
        # One student's two folders of work must not stop a class of plain students.
        is_common = 2 * len(likely) >= len(holders) and all(name in classes for name in rest)
        for name in likely:
            if is_common or name in sure or self._could_be_section(holders[name], classes[name], 3):
                raise sections.doubt(name, classes[name], rest)
        return None

    def _class_in(self, holder: DownloadEntry, depth: int) -> ClassList | None:
        """What it would give if it were a section."""
        owner = _owner(holder)
        if not owner or depth >= limits.WRAPPER_DEPTH:
            return None
        if not holder.is_folder and not is_section(owner) and self._zips_to_search <= 0:
            return None
        try:
            listing = self._open(holder)
            # Most students' folders hold files alone, and can be passed over quickly.
            is_nested = any(map(_owner, without_junk(listing)))
            found = (
                self.find(listing, depth + 1) if is_nested else _by_lms(without_junk(listing), 1)
            )
        except RefusedError as reason:
            if is_section(owner):
                self.causes.append(refused(holder.name, reason))
            found = None
        except sections.EmptySectionError:
            found = None  # a student may call the parts of their work sections
        except DsdrillError as error:
            raise DsdrillError(tr("In {name}: {error}", name=holder.name, error=error)) from None
        if not holder.is_folder and not (found and len(found.students) > 1):
            self._zips_to_search -= 1
        return found

    def _is_section(self, holder: DownloadEntry, inside: ClassList) -> bool:
        name = _owner(holder) or ""
        if inside.layout != "folders":
            # A student may have fetched their own file from the LMS, under the LMS's name for it.
            return len(inside.students) > 1 or is_section(name) or self._names.is_work(name)
        return is_section(name)

    def _could_be_section(self, holder: DownloadEntry, inside: ClassList, fewest: int) -> bool:
        if inside.layout != "folders":
            return fewest <= 2
        people = set(self._names.people([h.id for h in inside.students], _owner(holder) or ""))
        students = [student for student in inside.students if student.id in people]
        return self._answer_alike(students, fewest)

    def _answer_alike(self, students: list[StudentUploads], fewest: int) -> bool:
        """Whether that many answer the same exercise, which the parts of a project do not."""
        counts: Counter[Exercise] = Counter()
        for student in students if len(students) >= fewest else []:
            counts.update(self._answered(student))
            if max(counts.values(), default=0) >= fewest:
                return True
        return False

    def _answered(self, student: StudentUploads) -> list[Exercise]:
        given = StudentFiles(student.uploads), self._starter, self._filenames
        return [*Matcher(*given).choose(), *WrittenAnswers(*given).choose()]

    def _by_folder(self, entries: list[DownloadEntry]) -> ClassList:
        students: dict[str, StudentUploads] = {}
        strays = []
        for entry in entries:
            owner = _owner(entry)
            if entry.refusal == LINK and not is_answer_file(entry.name):
                # It may stand for a student's folder, and nobody should vanish from the grades.
                owner = archive_stem(entry.name) or entry.name
            if owner and not self._names.is_material(owner):
                upload = Upload(entry, "" if entry.is_folder else entry.name)
                students.setdefault(owner, StudentUploads(owner, owner)).uploads.append(upload)
            else:
                strays.append(entry)
        return ClassList("folders", list(students.values()), strays)

    def _wrapped(
        self, wrappers: list[DownloadEntry], depth: int
    ) -> tuple[str | None, ClassList] | None:
        """The class in these, if there is just one. Of a zip and its unpacked copy, the copy."""
        found: dict[str | None, ClassList] = {}
        for wrapper in wrappers if depth < limits.WRAPPER_DEPTH else []:
            if _owner(wrapper) in found or (depth and wrapper.name == "exercises"):
                continue
            try:
                if class_list := self.find(self._open(wrapper), depth + 1):
                    found[_owner(wrapper)] = class_list
            except RefusedError as reason:
                self.causes.append(refused(wrapper.name, reason))
        return found.popitem() if len(found) == 1 else None

    def _open(self, wrapper: DownloadEntry) -> Sequence[DownloadEntry]:
        if wrapper.is_folder:
            return wrapper.children()
        require_zip(wrapper.name)
        if isinstance(wrapper, DiskEntry):
            return top_folder(self._open_files.enter_context(open_zip(wrapper.path))).children()
        data = self._budget.read(wrapper, limits.WRAPPER_BYTES)
        return zip_in_memory(data, limits.WRAPPER_ENTRIES).children()

    def _is_named_for_work(self, entry: DownloadEntry) -> bool:
        return self._names.is_work(_owner(entry) or "")


def _by_lms(entries: list[DownloadEntry], depth: int) -> ClassList | None:
    # Canvas comes last, and needs a clear majority, since its names are the least distinctive.
    for system in (moodle, blackboard, brightspace, canvas):
        class_list: ClassList = system.by_student(entries)
        if not class_list.students:
            continue
        matched = len(entries) - len(class_list.strays)
        against = sum(bool(_owner(e)) or is_answer_file(e.name) for e in class_list.strays)
        if system is not canvas and matched >= against:
            return class_list
        if matched > against and not (depth and canvas.may_be_chance(class_list)):
            return class_list
    return None


def _owner(entry: DownloadEntry) -> str | None:
    """The student whom a folder or an archive would stand for."""
    if entry.refusal:
        return None
    return entry.name if entry.is_folder else archive_stem(entry.name)


def _holds_code(entry: DownloadEntry, depth: int = 0) -> bool:
    """By names alone, so an archive is taken to."""
    if not entry.is_folder:
        return bool(archive_stem(entry.name)) or is_answer_file(entry.name)
    return depth < limits.FOLDER_DEPTH and any(
        _holds_code(child, depth + 1) for child in without_junk(_peek(entry))
    )


def _is_environment(entry: DownloadEntry) -> bool:
    # The name is tried first, so as not to list every student's folder.
    return entry.is_folder and "env" in entry.name.lower() and is_environment(_peek(entry))


def _peek(folder: DownloadEntry) -> Sequence[DownloadEntry]:
    try:
        return folder.children()
    except RefusedError:
        return []  # it is reported when its student is read
