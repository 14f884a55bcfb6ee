"""Joins the classes of several folders or downloads into one, or says why it cannot."""

from msgspec.structs import replace

from grader.model.errors import DsdrillError
from grader.services.classroom.intake import limits
from grader.services.classroom.intake.entries import DownloadEntry
from grader.services.classroom.intake.uploads import ClassListing, StudentUploads

_ONE_AT_A_TIME = "grade each by itself, with an --out of its own"


class EmptySectionError(DsdrillError):
    """A folder is named as a section, but has no folders of students."""


def joined(sections: dict[str, ClassListing], strays: list[DownloadEntry]) -> ClassListing:
    """`sections` are by the names of their folders or zips."""
    layouts = {sorting.layout: name for name, sorting in sections.items()}
    if len(layouts) > 1:
        kinds = ", ".join(f"{name} ({layout})" for layout, name in layouts.items())
        raise DsdrillError(
            f"These name their students in different ways, so their ids cannot be put in one "
            f"list: {kinds}. Please {_ONE_AT_A_TIME}."
        )
    (layout,) = layouts
    students: dict[str, StudentUploads] = {}
    places: dict[str, str] = {}
    repeated = []
    for name, sorting in sections.items():
        for student in sorting.students:
            # Only an LMS's id is sure to be the same person wherever it appears.
            key = student.id.casefold() if layout == "folders" else student.id
            earlier = students.setdefault(key, student)
            if places.setdefault(key, name) == name:
                students[key if earlier is student else f"{name}/{student.id}"] = student
            elif layout == "folders" or earlier.name != student.name:
                raise DsdrillError(
                    f"{student.id} is in both {places[key]} and {name}. If they are two people, "
                    "give them different ids. If they are one person, keep the files in one "
                    f"folder. Or {_ONE_AT_A_TIME}."
                )
            else:
                repeated.append(f"{student.id} ({places[key]} and {name})")
                students[key] = replace(
                    earlier,
                    uploads=earlier.uploads + student.uploads,
                    marked_late=earlier.marked_late or student.marked_late,
                    has_text_entry=earlier.has_text_entry or student.has_text_entry,
                )
    sizes = [f"{name} ({len(sorting.students)})" for name, sorting in sections.items()]
    notes = [f"The students of these were read as one class: {listed(sizes)}."]
    if repeated:
        notes.append(f"In more than one download, so the latest work counts: {listed(repeated)}.")
    for sorting in sections.values():
        strays = strays + sorting.strays
        notes += sorting.notes
    return ClassListing(layout, list(students.values()), strays, tuple(notes))


def doubt(name: str, inside: ClassListing, beside: list[str]) -> DsdrillError:
    ids = listed([student.id for student in inside.students])
    cause = f"{name} could be one student's work, or could hold these students: {ids}."
    if beside:
        cause += f" What is beside it looks like single students: {listed(beside)}."
    return DsdrillError(
        f"{cause} If it holds students, put all the students side by side, or all in folders named "
        f"like 'Section A'. If it is one student's or one team's, move the files that count "
        f"directly into {name}."
    )


def without_students(name: str, causes: list[str]) -> EmptySectionError:
    cause = " ".join([f"{name} is named as a section, but no students were found in it.", *causes])
    return EmptySectionError(f"{cause} Put each student's files in a folder or zip of their own.")


def listed(names: list[str]) -> str:
    text = ", ".join(names[: limits.NAMES_LISTED])
    more = len(names) - limits.NAMES_LISTED
    return f"{text} and {more:,} more" if more > 0 else text
