"""What a folder's name says: whether it stands for a person, for work or for a section."""

import re

from grader.services.classroom.intake.filenames import LANGUAGES, is_backup, words
from grader.services.classroom.intake.starter import StarterFiles

# Beside students' folders, these are the instructor's.
_MATERIALS = {
    "backup", "data", "dataset", "doc", "example", "grading", "notebook", "output", "reference",
    "result", "schema", "script", "solution", "src", "starter", "template", "test", "util",
}  # fmt: skip
# A folder named with only these words and small numbers is named for work, not for a person.
_WORK = _MATERIALS | {
    "answer", "app", "archive", "assignment", "attempt", "code", "copy", "download", "draft",
    "dsdrill", "ex", "exercise", "file", "final", "first", "fixed", "homework", "hw", "lab",
    "latest", "lib", "my", "new", "old", "part", "practice", "problem", "project", "pset",
    "q", "question", "resubmission", "second", "submission", "task", "try", "v", "version", "week",
    "work", "workspace", *LANGUAGES.values(),
}  # fmt: skip
_SECTIONS = {
    "section", "sec", "class", "cohort", "period", "recitation", "tutorial", "seminar", "late",
    "monday", "tuesday", "wednesday", "thursday", "friday", "morning", "afternoon", "evening",
}  # fmt: skip
_TEAMS = {"team", "group", "pair"}
_COPY_MARK = re.compile(r" ?\([0-9]+\)| (?:- )?copy(?: [0-9]+)?", re.IGNORECASE)


class FolderNames:
    """Tells the names of work from those of people, for one assignment."""

    def __init__(self, starter: StarterFiles) -> None:
        exercises = (exercise.name for exercise in (starter.assigned | starter.manual).values())
        self._of_bank = {"".join(words(name)) for name in (*starter.topics, *exercises)}

    def is_work(self, name: str) -> bool:
        found = words(name)
        if "".join(found) in self._of_bank:
            return True
        lettered = [word for word in found if not (word.isdigit() and len(word) <= 2)]
        return bool(lettered) and all(word.removesuffix("s") in _WORK for word in lettered)

    def is_material(self, name: str) -> bool:
        """Such as tests/ or hw1-starter/. `test1` and `doc2` could be usernames."""
        found = [word.removesuffix("s") for word in words(name)]
        return self.is_work(name) and not found[-1].isdigit() and bool(_MATERIALS & set(found))

    def people(self, names: list[str], parent: str) -> list[str]:
        """Those that could be different people, in a folder that could be one person's."""
        own = {word for word in words(parent) if len(word) > 2} - _SECTIONS - _WORK
        return [
            name
            for name in names
            if not self.is_work(name)
            and not is_backup(name)
            and _COPY_MARK.sub("", name) not in set(names) - {name}
            and (is_section(parent) or not own or not own <= set(words(name)))
        ]


def is_section(name: str) -> bool:
    """Such as `Section A`, `sec02` or `Tuesday 10am`."""
    found = words(name)
    rest = (word for word in found if word not in _SECTIONS)
    return bool(_SECTIONS.intersection(found)) and all(w.isdigit() or len(w) <= 2 for w in rest)


def is_team(name: str) -> bool:
    return bool(_TEAMS.intersection(words(name)))
