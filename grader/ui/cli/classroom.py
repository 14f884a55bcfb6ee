"""Commands for instructors."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.model.errors import DsdrillError
from grader.model.message import tr, trn
from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import echo_lines, say, warn

if TYPE_CHECKING:
    from collections.abc import Callable

    from grader.services.classroom.assignment import Assignment
    from grader.services.classroom.run import GradingRun
    from grader.services.classroom.views import ClassReport

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_no_sandbox = click.option(
    "--no-sandbox", is_flag=True, help="Run submissions with all your permissions."
)


def _assignment_options(command: "Callable[..., None]") -> "Callable[..., None]":
    file = click.option(
        "-a", "--assignment", "file", type=_FILE, help="The assignment's TOML file."
    )
    names = click.option(
        "--exercises",
        "names",
        metavar="ID,ID",
        multiple=True,
        help="Or just these, 10 points each.",
    )
    return file(names(bank_option(command)))


def _assignment(file: Path | None, names: tuple[str, ...]) -> "Assignment":
    from grader.services.classroom.assignment import of_exercises, read_assignment

    if bool(file) == bool(names):
        raise click.UsageError(tr("Give either --assignment FILE or --exercises ID,ID."))
    return read_assignment(file, named_bank()) if file else of_exercises(names, named_bank())


@click.command()
@_assignment_options
@click.option(
    "--out", required=True, type=Path, help="A new folder, or a name that ends in .zip or .ipynb."
)
@click.option(
    "--notebook", is_flag=True, help="In a folder or zip, one notebook in place of stubs."
)
def release(file: Path | None, names: tuple[str, ...], out: Path, notebook: bool) -> None:
    """Write what students get: stubs or a notebook, with the visible tests and declared data."""
    from grader.services.classroom.release import save_bundle, undeclared_data

    assignment = _assignment(file, names)
    shipped, tests, notebook_name = save_bundle(assignment, out, notebook)
    heading = (
        tr("Wrote {out}, with these files:", out=out) if shipped else tr("Wrote {out}", out=out)
    )
    click.echo("\n  ".join([heading, *shipped]))
    for exercise, name in undeclared_data(assignment, shipped):
        say(
            tr(
                "Not included: {name}, which {filename} mentions. If students should have it, add "
                "it to that exercise's `data` list in {catalogue}.",
                name=name,
                filename=exercise.filename,
                catalogue=exercise.catalogue.name,
            )
        )
    for exercise, given in tests.items():
        said = trn(
            "{name}: {n} visible test.",
            "{name}: {n} visible tests.",
            given.count,
            name=exercise.name,
        )
        if given.values:
            said += tr(
                " Students can see the right value of {names}.", names=", ".join(given.values)
            )
        say(said)
    say(tr("It holds no hidden test, solution or hint."))
    if notebook_name:
        say(tr("Students open {name} in Jupyter or Colab, and hand it back.", name=notebook_name))
    else:
        say(tr("In it, `dsdrill check` runs the examples and the visible tests."))


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@_assignment_options
@click.option("--out", required=True, type=Path, metavar="DIR", help="Where the results go.")
@click.option("--roster", type=_FILE, help="A class list, or the LMS's grade sheet to fill in.")
@click.option("--column", metavar="TITLE", help="The sheet's column for these grades.")
@click.option("--jobs", metavar="N", type=click.IntRange(1), help="Use N cores, not all.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="Repeat a run's cases."
)
@click.option("--regrade", is_flag=True, help="Use no stored verdict. The seed stays the same.")
@click.option(
    "--feedback",
    default="brief",
    type=click.Choice(["brief", "full"]),
    show_default=True,
    help="With full, students' pages show the hidden cases that failed.",
)
@_no_sandbox
def grade(
    file: Path | None,
    names: tuple[str, ...],
    jobs: int | None,
    feedback: str,
    no_sandbox: bool,
    **given: Any,
) -> None:
    """Grade a class, in a sandbox.

    SUBMISSIONS is a folder or zip with a folder for each student, or a download from Canvas,
    Moodle, Blackboard or Brightspace. Run it again with the same --out to resume, to apply
    overrides.csv, or to grade only what has changed.
    """
    from grader.services.classroom.run import GradeOptions, GradingRun
    from grader.services.workers import usable_cores

    options = GradeOptions(
        assignment=_assignment(file, names),
        jobs=jobs or usable_cores(),
        is_sandboxed=not no_sandbox,
        shows_hidden_cases=feedback == "full",
        assignment_file=file,
        bank=named_bank(),
        **given,
    )
    with GradingRun(options) as run:
        from grader.services.classroom.publishing import publish
        from grader.ui.reports import class_files

        reused = len(run.answers) - len(run.queue)
        _grade_with_progress(run)
        _sum_up(run, publish(run, class_files), reused)


def _grade_with_progress(run: "GradingRun") -> None:
    waiting = len(run.queue)
    is_hidden = not (waiting and sys.stderr.isatty())
    try:
        with click.progressbar(
            length=waiting,
            label=tr("Grading answers"),
            width=0,
            show_pos=True,
            file=sys.stderr,
            hidden=is_hidden,
        ) as bar:
            for number in run.grade():
                bar.update(number)
    except KeyboardInterrupt:
        if run.options.regrade:
            click.echo(tr("Without --regrade, the same command will resume from here."), err=True)
        else:
            click.echo(tr("The same command will resume from here."), err=True)
        raise
    if not is_hidden:
        click.echo(tr("Comparing answers and writing the reports"), err=True)


def _sum_up(run: "GradingRun", report: "ClassReport", reused: int) -> None:
    from grader.services.classroom.output_folder import (
        CHANGES,
        FEEDBACK_ZIP,
        FOR_INSTRUCTOR,
        FOR_MARKING,
        FOR_STUDENTS,
        ROSTER_WITH_GRADES,
        UPLOAD,
    )
    from grader.ui.cli.marking_summary import say_changes, say_what_is_left, warn_of_outdated

    stats, out, pairs = report.stats, run.options.out, len(report.pairs)
    counts = ", ".join(f"{number} {status}" for status, number in stats.statuses.most_common())
    say(
        trn("{n:,} student: {counts}.", "{n:,} students: {counts}.", len(stats.rows), counts=counts)
    )
    if reused:
        say(
            trn(
                "{k:,} of {n:,} answer had been graded before.",
                "{k:,} of {n:,} answers had been graded before.",
                len(run.answers),
                k=reused,
            )
        )
    students = trn("{n:,} student to look at", "{n:,} students to look at", stats.to_look_at)
    similar = trn("{n:,} similar pair", "{n:,} similar pairs", pairs)
    files = {
        "report.html": f"{students}, {similar}",
        "grades.csv": "",
        FOR_STUDENTS: tr("a page for each student"),
    }
    if has_details := run.folder.has_written(FOR_INSTRUCTOR):
        files[FOR_INSTRUCTOR] = tr("the failed cases in full, not for students")
    for stem, what in (
        (UPLOAD, tr("for your LMS")),
        (ROSTER_WITH_GRADES, tr("a copy of your roster, with the grades")),
    ):
        files |= dict.fromkeys(filter(run.folder.has_written, run.folder.with_stem(stem)), what)
    if run.folder.has_written(FEEDBACK_ZIP):
        files[FEEDBACK_ZIP] = tr("the students' pages, for your LMS's bulk upload")
    if report.marking:
        files[FOR_MARKING] = tr("the answers to mark by hand, a page for each question")
    files[run.marks.path.name] = tr("give points and comments here, and run again")
    if report.changes:
        files[CHANGES] = tr("whose grade changed in each run, and why")
    margin = max(len(str(out / name)) for name in files)
    echo_lines(f"  {out / name!s:{margin}}   {what}".rstrip() for name, what in files.items())
    if has_details and run.options.shows_hidden_cases:
        warn(tr("The students' pages show hidden cases. Hand them back only when all work is in."))
    elif has_details:
        say(
            tr("The students' pages show no hidden case. Once all work is in, add --feedback full.")
        )
    say(tr("To read and mark the answers in your browser: dsdrill web {out}", out=out))
    for note in report.notes:
        say(note)
    if report.changes is not None:
        say_changes(report.changes, out / CHANGES)
    say_what_is_left(report.marking, run.marks.path)
    warn_of_outdated([record.id for record in run.records if record.outdated_marks])
    if run.faults:
        ungraded = trn(
            "{n:,} answer could not be graded, and so got no score.",
            "{n:,} answers could not be graded, and so got no score.",
            len(run.faults),
        )
        first = next(iter(run.faults.values()))
        warn(f"{ungraded} " + tr("Mend the cause and run again. The first: {first}", first=first))


@click.command()
@_assignment_options
@click.option("--out", default="autograder.zip", type=Path, show_default=True)
@click.option(
    "--visibility",
    default="after_published",
    type=click.Choice(["visible", "after_due_date", "after_published", "hidden"]),
    show_default=True,
    help="When students see the hidden tests. They always see the examples.",
)
@_no_sandbox
def gradescope(
    file: Path | None, names: tuple[str, ...], out: Path, visibility: str, no_sandbox: bool
) -> None:
    """Build an autograder zip for Gradescope."""
    from grader.services.classroom.gradescope import autograder
    from grader.services.classroom.release import save

    assignment = _assignment(file, names)
    save(autograder(assignment, visibility, not no_sandbox), out, as_zip=True)
    click.echo(tr("Wrote {out}", out=out))
    say(
        tr(
            'Upload it under "Configure Autograder". It holds the solutions, so keep it from '
            "students."
        )
    )
    if by_hand := [part for part in assignment.parts if part.exercise.is_manual]:
        say(
            tr(
                "Set the autograder's points to {points:g}. Enable manual grading there, and add "
                "these to the outline: {questions}.",
                points=assignment.points - sum(part.points for part in by_hand),
                questions=", ".join(f"{p.exercise.name} ({p.points:g})" for p in by_hand),
            )
        )


@click.command("gradescope-run", hidden=True)
@click.argument("root", type=click.Path(exists=True, file_okay=False, path_type=Path))
def gradescope_run(root: Path) -> None:
    """What the zip's run_autograder calls."""
    from grader.services.classroom.gradescope import grade_submission
    from grader.ui.reports.as_json import dumps
    from grader.ui.reports.gradescope import results

    path = root / "results" / "results.json"
    path.parent.mkdir(exist_ok=True)
    try:
        path.write_text(dumps(results(grade_submission(root))), encoding="utf-8")
    except DsdrillError:
        # With no score in it, Gradescope reports a failed autograder and not a 0.
        notice = tr(
            "The autograder failed, which is no verdict on your work. Tell your instructor."
        )
        path.write_text(dumps({"output": notice}), encoding="utf-8")
        raise
