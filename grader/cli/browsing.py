"""Commands that show the bank."""

from itertools import groupby
from pathlib import Path

import click

from grader.cli.output import echo_lines, say, short_path, width


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
def list_exercises(as_json: bool) -> None:
    """List the exercises."""
    from grader.bank import Bank

    exercises = Bank().exercises
    if as_json:
        from grader.reports.as_json import catalogue

        click.echo(catalogue(exercises))
        return
    column = max(len(exercise.name) for exercise in exercises)
    lines = []
    for topic, members in groupby(exercises, lambda exercise: exercise.topic):
        lines.append(click.style(topic, bold=True))
        for entry in (exercise.entry for exercise in members):
            effort = f"{entry.difficulty:6} {entry.minutes:3} min"
            line = f"  {entry.name:{column}}  {effort}  {entry.title}"
            lines.append(line if len(line) <= width() else f"{line[: width() - 1]}…")
    echo_lines(lines)


@click.command()
@click.argument("name", metavar="ID")
def show(name: str) -> None:
    """Show an exercise's statement."""
    from grader.bank import Bank
    from grader.practice.workspace import Workspace

    exercise = Bank().find(name)
    entry = exercise.entry
    click.echo(f"{click.style(exercise.id, bold=True)}   {entry.difficulty}, {entry.minutes} min\n")
    click.echo(f"{exercise.statement}\n")
    if exercise.signatures:
        echo_lines([*exercise.signatures, ""])
    if workspace := Workspace.around(Path.cwd()):
        click.echo(f"Edit {short_path(workspace.path(exercise))}")
        click.echo(f"Then run `dsdrill check {exercise.name}`.")
    else:
        click.echo("`dsdrill init DIR` makes a workspace with a stub to fill in.")


@click.command()
@click.argument("name", metavar="ID")
def hint(name: str) -> None:
    """Show an exercise's next hint."""
    from grader.bank import Bank
    from grader.practice.progress import Progress
    from grader.practice.workspace import Workspace

    exercise = Bank().find(name)
    hints = exercise.entry.hints
    asked = Progress(Workspace.around(Path.cwd())).record(exercise.id, "hint")
    for number, text in enumerate(hints[:asked], 1):
        click.secho(f"Hint {number} of {len(hints)}", bold=True)
        say(text)
    if asked >= len(hints):
        say(f"That is the last hint. `dsdrill solution {exercise.name}` shows an answer.")


@click.command()
@click.argument("name", metavar="ID")
def solution(name: str) -> None:
    """Show the reference solution, with its explanation."""
    from grader.bank import Bank
    from grader.practice.progress import Progress
    from grader.practice.workspace import Workspace

    exercise = Bank().find(name)
    Progress(Workspace.around(Path.cwd())).record(exercise.id, "solution")
    click.echo(_highlighted(exercise.solution, exercise.filename), nl=False)
    # As comments, so that the output is still a file that runs.
    if exercise.entry.follow_ups:
        from grader.reports.text import wrap

        mark = "--" if exercise.is_sql else "#"
        lines = ["An interviewer might go on to ask:"]
        for question in exercise.entry.follow_ups:
            first, *rest = wrap(question, width() - 5)
            lines += [f"* {first}", *(f"  {line}" for line in rest)]
        echo_lines(["", "", *(click.style(f"{mark} {line}", dim=True) for line in lines)])


def _highlighted(source: str, filename: str) -> str:
    """With colour codes, which click strips when they are not wanted."""
    from pygments import highlight
    from pygments.formatters import TerminalFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name("sql" if filename.endswith(".sql") else "python")
    return highlight(source, lexer, TerminalFormatter())
