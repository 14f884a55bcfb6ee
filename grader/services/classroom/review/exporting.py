"""Writes a folder's files again with the marks as they stand, as its `grade` command would."""

from pathlib import Path

from grader.model.errors import DsdrillError
from grader.model.message import tr, trn
from grader.runner import system
from grader.services.classroom.assignment import of_exercises, read_assignment
from grader.services.classroom.publishing import publish
from grader.services.classroom.review.stored_copy import StoredRun
from grader.services.classroom.run import GradeOptions, GradingRun
from grader.services.classroom.views import ClassRenderer, ClassReport
from grader.services.workers import usable_cores


def export(out: Path, last: StoredRun, renderer: ClassRenderer) -> ClassReport:
    """New work is graded too, but only ever in the sandbox."""
    may_grade = last.command.is_sandboxed and system.HAS_SANDBOX
    options = _options(out, last)
    if may_grade:
        options = options._replace(jobs=usable_cores())
    else:  # the verdicts stand, though they came from another machine or other packages
        options = options._replace(installation=last.installation)
    with GradingRun(options) as run:
        if may_grade:
            list(run.grade())
        else:
            _keep_verdicts(run, last)
        return publish(run, renderer)


def _keep_verdicts(run: GradingRun, last: StoredRun) -> None:
    """Even those that the command would try again."""
    waiting = {key for batch in run.queue for key in batch.answers}
    run.faults |= {key: fault for key, fault in last.faults.items() if key in waiting}
    if new := waiting - run.faults.keys() - run.store.with_verdicts(waiting):
        what = trn(
            "{n:,} answer has to be graded, because it or its exercise has changed.",
            "{n:,} answers have to be graded, because they or their exercises have changed.",
            len(new),
        )
        if last.command.is_sandboxed:
            why = tr(
                "The app runs no student's code outside the sandbox, and Windows has none. "
                "Run `dsdrill grade` in WSL, or where this folder was graded."
            )
        else:
            why = tr(
                "The app runs no student's code outside the sandbox, and this folder was graded "
                "with --no-sandbox. Run `dsdrill grade`."
            )
        raise DsdrillError(" ".join([what, why, tr("Your marks are kept.")]))


def _options(out: Path, last: StoredRun) -> GradeOptions:
    def found(name: str) -> Path:
        if not (path := (out / name).resolve()).exists():
            why = tr(
                "The grading read {path}, which is no longer there. Put it back, or run `dsdrill "
                "grade` with its new place. Your marks are kept.",
                path=path,
            )
            raise DsdrillError(why)
        return path

    command = last.command
    names = command.assignment, command.bank, command.roster
    file, bank, roster = (found(name) if name else None for name in names)
    labels = [part.label for part in last.parts]
    return GradeOptions(
        found(command.submissions),
        read_assignment(file, bank) if file else of_exercises(labels, bank),
        out,
        roster,
        command.column,
        is_sandboxed=command.is_sandboxed,
        shows_hidden_cases=command.shows_hidden_cases,
        assignment_file=file,
        bank=bank,
    )
