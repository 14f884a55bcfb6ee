"""Commands for instructors."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.model.errors import DsdrillError
from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import echo_lines, say, warn

if TYPE_CHECKING:
    from collections.abc import Callable

    from grader.services.classroom.assignment import Assignment
    from grader.services.classroom.run import GradingRun
    from grader.ui.reports.class_files import Published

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
        raise click.UsageError("Give either --assignment FILE or --exercises ID,ID.")
    return read_assignment(file, named_bank()) if file else of_exercises(names, named_bank())


@click.command()
@_assignment_options
@click.option("--out", required=True, type=Path, help="A new folder, or a name that ends in .zip.")
def release(file: Path | None, names: tuple[str, ...], out: Path) -> None:
    """Write an assignment's bundle for students: stubs, examples and declared data only."""
    from grader.services.classroom.release import save_bundle, undeclared_data

    assignment = _assignment(file, names)
    shipped = save_bundle(assignment, out)
    click.echo("\n  ".join([f"Wrote {out}, with these files:", *shipped]))
    for exercise, name in undeclared_data(assignment, shipped):
        say(
            f"Not included: {name}, which {exercise.filename} mentions. If students should have "
            f"it, add it to that exercise's `data` list in {exercise.catalogue.name}."
        )
    say("It holds no suite, solution or hint. In it, `dsdrill check` runs the examples.")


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
    submissions: Path,
    file: Path | None,
    names: tuple[str, ...],
    out: Path,
    roster: Path | None,
    column: str | None,
    jobs: int | None,
    scheduler: str | None,
    seed: int | None,
    regrade: bool,
    feedback: str,
    no_sandbox: bool,
) -> None:
    """Grade a class, in a sandbox.

    SUBMISSIONS is a folder or zip with a folder for each student, or a download from Canvas,
    Moodle or Blackboard. Run it again with the same --out to resume, to apply overrides.csv, or to
    grade only what has changed.
    """
    from grader.services.classroom.run import GradeOptions, GradingRun
    from grader.services.workers import usable_cores

    assignment, jobs = _assignment(file, names), jobs or usable_cores()
    options = GradeOptions(
        submissions,
        assignment,
        out,
        roster,
        column,
        seed,
        jobs,
        scheduler,
        is_sandboxed=not no_sandbox,
        regrade=regrade,
        shows_hidden_cases=feedback == "full",
        assignment_file=file,
    )
    with GradingRun(options) as run:
        from grader.ui.reports.class_files import publish

        reused = len(run.answers) - len(run.queue)
        _grade_with_progress(run)
        _sum_up(run, publish(run), reused)


def _grade_with_progress(run: "GradingRun") -> None:
    waiting = len(run.queue)
    is_hidden = not (waiting and sys.stderr.isatty())
    try:
        with click.progressbar(
            length=waiting,
            label="Grading answers",
            width=0,
            show_pos=True,
            file=sys.stderr,
            hidden=is_hidden,
        ) as bar:
            for number in run.grade():
                bar.update(number)
    except KeyboardInterrupt:
        command = "Without --regrade, the same" if run.options.regrade else "The same"
        click.echo(f"{command} command will resume from here.", err=True)
        raise
    if not is_hidden:
        click.echo("Comparing answers and writing the reports", err=True)


def _sum_up(run: "GradingRun", published: "Published", reused: int) -> None:
    from grader.services.classroom.output_folder import FOR_INSTRUCTOR
    from grader.ui.reports.text import counted

    stats, out = published.stats, run.options.out
    statuses = ", ".join(f"{number} {status}" for status, number in stats.statuses.most_common())
    say(f"{counted(len(stats.rows), 'student')}: {statuses}.")
    if reused:
        say(f"{reused:,} of {counted(len(run.answers), 'answer')} had been graded before.")
    flagged = sum(bool(row.concerns) for row in stats.rows)
    to_see = (
        f"{counted(flagged, 'student')} to look at, {counted(published.matches, 'similar pair')}"
    )
    files = {"report.html": to_see, "grades.csv": "", "feedback": "a page for each student"}
    if published.has_details:
        files[FOR_INSTRUCTOR] = "the failed cases in full, not for students"
    files |= {"upload.csv": "for your LMS"} if published.has_upload else {}
    files["overrides.csv"] = "set points by hand here, and run again"
    margin = max(len(str(out / name)) for name in files)
    echo_lines(f"  {out / name!s:{margin}}   {what}".rstrip() for name, what in files.items())
    if published.has_details and run.options.shows_hidden_cases:
        warn("The students' pages show hidden cases. Hand them back only when all work is in.")
    elif published.has_details:
        say("The students' pages show no hidden case. Once all work is in, add --feedback full.")
    for note in published.notes:
        say(note)
    if run.faults:
        warn(
            f"{counted(len(run.faults), 'answer')} could not be graded, and so got no score. "
            f"Mend the cause and run again. The first: {next(iter(run.faults.values()))}"
        )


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

    save(autograder(_assignment(file, names), visibility, not no_sandbox), out, as_zip=True)
    click.echo(f"Wrote {out}")
    say('Upload it under "Configure Autograder". It holds the solutions, so keep it from students.')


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
        notice = "The autograder failed, which is no verdict on your work. Tell your instructor."
        path.write_text(dumps({"output": notice}), encoding="utf-8")
        raise
