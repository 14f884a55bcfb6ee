"""What `grade` says of changed grades, and of what is left to mark."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.model.escaping import escape_controls
from grader.model.message import tr, trn
from grader.services.classroom.grade_changes import CAUSES, GradeChange, shown
from grader.services.classroom.marking_pages import QuestionProgress
from grader.ui.cli.output import echo_lines, say, warn, width
from grader.ui.reports.text import hanging

_CHANGES_SHOWN = 10


def say_changes(changes: Sequence[GradeChange], file: Path) -> None:
    if not changes:
        say(tr("No grade has changed since the last run."))
        return
    say(trn("{n:,} grade has changed:", "{n:,} grades have changed:", len(changes)))
    # First those that a student may have seen already.
    for change in sorted(changes, key=lambda change: change.before is None)[:_CHANGES_SHOWN]:
        who = change.id if change.name == change.id else f"{change.name} ({change.id})"
        text = tr(
            "{who}, from {before} to {after} ({why})",
            who=who,
            before=shown(change.before),
            after=shown(change.after),
            why=change.why,
        )
        echo_lines(hanging("  - ", escape_controls(text), width()))
    if len(changes) > _CHANGES_SHOWN:
        counts = Counter(cause for change in changes for cause in change.causes).most_common()
        causes = ", ".join(f"{CAUSES[cause]} ({count:,})" for cause, count in counts)
        say(tr("{file} lists them all. By cause: {causes}.", file=file, causes=causes))


def say_what_is_left(questions: Sequence[QuestionProgress], marks: Path) -> None:
    if left := [question for question in questions if question.left]:
        say(tr("A student has no grade until all is marked in {file}. Left to mark:", file=marks))
    elif questions:
        say(tr("Nothing is left to mark."))
    for question in left:
        name, page = question.part.exercise.name, marks.parent / question.page
        counts = {"left": question.left, "all": question.answers}
        text = tr("{name}: {left:,} of {all:,}, in {page}.", name=name, page=page, **counts)
        if question.unfound:
            text += " " + tr(
                "For {n:,} no answer was found: if those are blank, add the line {line}",
                n=question.unfound,
                line=f"unanswered,{name},0",
            )
        echo_lines(hanging("  - ", text, width()))


def warn_of_outdated(students: list[str]) -> None:
    if students:
        ids = ", ".join(students[:_CHANGES_SHOWN]) + (", …" if students[_CHANGES_SHOWN:] else "")
        warn(
            trn(
                "The work of {n:,} student has changed since it was marked: {ids}.",
                "The work of {n:,} students has changed since it was marked: {ids}.",
                len(students),
                ids=ids,
            )
        )
