"""Joins the classes of several folders or downloads into one, or says why it cannot."""

from msgspec.structs import replace

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.intake import limits
from grader.services.classroom.intake.entries import DownloadEntry
from grader.services.classroom.intake.uploads import ClassList, StudentUploads


class EmptySectionError(DsdrillError):
    """A folder is named as a section, but has no folders of students."""


def joined(sections: dict[str, ClassList], strays: list[DownloadEntry]) -> ClassList:
    """`sections` are by the names of their folders or zips."""
    layouts = {class_list.layout: name for name, class_list in sections.items()}
    if len(layouts) > 1:
        kinds = ", ".join(f"{name} ({layout})" for layout, name in layouts.items())
        raise DsdrillError(
            tr(
                "These name their students in different ways, so their ids cannot be put in one"
                " list: {kinds}. Please grade each by itself, with an --out of its own.",
                kinds=kinds,
            )
        )
    (layout,) = layouts
    students: dict[str, StudentUploads] = {}
    places: dict[str, str] = {}
    repeated = []
    for name, class_list in sections.items():
        for student in class_list.students:
            student.section = student.section or name.removesuffix(".zip")
            # Only an LMS's id is sure to be the same person wherever it appears.
            key = student.id.casefold() if layout == "folders" else student.id
            earlier = students.setdefault(key, student)
            if places.setdefault(key, name) == name:
                students[key if earlier is student else f"{name}/{student.id}"] = student
            elif layout == "folders" or earlier.name != student.name:
                raise DsdrillError(
                    tr(
                        "{id} is in both {one} and {other}. If they are two people, give them"
                        " different ids. If they are one person, keep the files in one folder. Or"
                        " grade each by itself, with an --out of its own.",
                        id=student.id,
                        one=places[key],
                        other=name,
                    )
                )
            else:
                repeated.append(
                    tr("{id} ({one} and {other})", id=student.id, one=places[key], other=name)
                )
                students[key] = replace(
                    earlier,
                    uploads=earlier.uploads + student.uploads,
                    marked_late=earlier.marked_late or student.marked_late,
                    has_text_entry=earlier.has_text_entry or student.has_text_entry,
                )
    sizes = [f"{name} ({len(class_list.students)})" for name, class_list in sections.items()]
    notes = [tr("The students of these were read as one class: {names}.", names=listed(sizes))]
    if repeated:
        notes.append(
            tr(
                "In more than one download, so the latest work counts: {names}.",
                names=listed(repeated),
            )
        )
    for class_list in sections.values():
        strays = strays + class_list.strays
        notes += class_list.notes
    return ClassList(layout, list(students.values()), strays, tuple(notes))


def doubt(name: str, inside: ClassList, beside: list[str]) -> DsdrillError:
    ids = listed([student.id for student in inside.students])
    cause = tr(
        "{name} could be one student's work, or could hold these students: {ids}.",
        name=name,
        ids=ids,
    )
    if beside:
        cause += " " + tr(
            "What is beside it looks like single students: {ids}.", ids=listed(beside)
        )
    return DsdrillError(
        tr(
            "{cause} If it holds students, put all the students side by side, or all in folders"
            " named like 'Section A'. If it is one student's or one team's, move the files that"
            " count directly into {name}.",
            cause=cause,
            name=name,
        )
    )


def without_students(name: str, causes: list[str]) -> EmptySectionError:
    empty = tr("{name} is named as a section, but no students were found in it.", name=name)
    advice = tr("Put each student's files in a folder or zip of their own.")
    return EmptySectionError(" ".join([empty, *causes, advice]))


def listed(names: list[str]) -> str:
    text = ", ".join(names[: limits.NAMES_LISTED])
    more = len(names) - limits.NAMES_LISTED
    return tr("{names} and {n:,} more", names=text, n=more) if more > 0 else text
