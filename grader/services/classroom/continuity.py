"""Decides whether a run continues the one before it. If not, it must not replace its results."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.earlier_results import EarlierResults


class RunRecord(Struct):
    """What a finished run graded. None stands for what is not known."""

    title: str
    statements: dict[str, int | None]  # a checksum of the stub, by exercise id
    work: dict[str, dict[str, int | None]]  # a checksum of the answer, by student and exercise id
    file: str | None = None  # the name of the assignment's file
    due: str | None = None
    submissions: str | None = None  # their path from the results folder
    roster: str | None = None  # the name of its file

    @property
    def has_own_title(self) -> bool:
        """A file that gives no title lends its name."""
        return self.file is not None and self.title != Path(self.file).stem


def recovered_record(earlier: EarlierResults) -> RunRecord | None:
    if (results := earlier.results) is None:
        return None
    statements = dict.fromkeys(exercise.id for exercise in results.exercises)
    work = {student: dict.fromkeys(ids) for student, ids in earlier.answered.items()}
    return RunRecord(results.title, statements, work)


def check_continuity(
    last: RunRecord, now: RunRecord, unchanged: Sequence[bool], out: Path
) -> list[str]:
    """Gives notes for the instructor. `unchanged` has an item for each answer in both runs."""
    dropped = ", ".join(id for id in last.statements if id not in now.statements)
    gone = sorted(last.work.keys() - now.work.keys())
    if sign := _sign_of_another_assignment(last, now, dropped, unchanged):
        raise DsdrillError(
            tr(
                '{out} holds the results of "{title}", and this seems to be another assignment: '
                "{sign}. Nothing was changed. Name another --out. If it is the same assignment, "
                "you can copy overrides.csv there, and give --seed the seed in results.json.",
                out=out,
                title=last.title,
                sign=sign,
            )
        )
    # A run replaces all the results, so one on the late work alone would wipe out the rest.
    if len(gone) > max(1, len(last.work) / 2):
        raise DsdrillError(
            tr(
                "{n} of the {total} students graded in {out} have no work among these "
                "submissions, and would lose their results. Put the new work with the earlier "
                "submissions, or name another --out.",
                n=len(gone),
                total=len(last.work),
                out=out,
            )
        )
    notes = []
    if gone:
        notes.append(tr("Graded last time, but with no work now: {ids}.", ids=", ".join(gone)))
    if dropped:
        notes.append(tr("Graded last time, but no longer in the assignment: {ids}.", ids=dropped))
    if last.roster and not now.roster:
        notes.append(
            tr(
                "The last run had --roster {file}, and this one has none. Run again with it "
                "before you upload any grades.",
                file=last.roster,
            )
        )
    return notes


def _sign_of_another_assignment(
    last: RunRecord, now: RunRecord, dropped: str, unchanged: Sequence[bool]
) -> str | None:
    """A correction changes the assignment, and a resubmission the work. A new week changes both."""
    added = ", ".join(id for id in now.statements if id not in last.statements)
    is_retitled = last.title != now.title
    is_other_file = bool(last.file and now.file and last.file != now.file)
    if dropped and added:
        return tr("it has {added} in place of {dropped}", added=added, dropped=dropped)
    if dropped and (is_retitled or is_other_file or not now.file):
        return tr("it lacks {dropped}", dropped=dropped)
    if is_retitled and is_other_file and last.has_own_title and now.has_own_title:
        return tr(
            'it is "{title}" from {file}, and that one came from {other}',
            title=now.title,
            file=now.file,
            other=last.file,
        )
    restated = [
        id for id, stub in now.statements.items() if last.statements.get(id) not in (None, stub)
    ]
    changes = {
        tr("the title"): is_retitled,
        tr("the assignment's file"): is_other_file,
        tr("the list of exercises"): bool(added or dropped),
        tr("the due date"): last.due not in (None, now.due),
        tr("the statement of {restated}", restated=", ".join(restated)): bool(restated),
    }
    change = next((what for what, has_changed in changes.items() if has_changed), None)
    new = unchanged.count(False)
    if change and new > len(unchanged) / 2:
        return tr(
            "{change} has changed, and so have {new} of the {total} answers",
            change=change,
            new=new,
            total=len(unchanged),
        )
    if last.submissions != now.submissions and new == len(unchanged) > 1:
        return tr(
            "none of the {new} answers in these submissions is one that was graded there", new=new
        )
    return None
