"""Commands that show the bank."""

from itertools import groupby
from typing import TYPE_CHECKING

import click

from grader.ui.cli.context import any_workspace, open_bank, standings_here
from grader.ui.cli.options import bank_option, json_option
from grader.ui.cli.output import echo_lines, say, short_path, width

if TYPE_CHECKING:
    from pathlib import Path

    from grader.bank import Exercise


@click.command("list")
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@click.option("--topic", "topics", metavar="TOPIC", multiple=True, help="Only this topic.")
@click.option(
    "--difficulty",
    "levels",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    multiple=True,
    help="Only this difficulty.",
)
@click.option(
    "--status",
    "statuses",
    type=click.Choice(["new", "started", "solved", "due"], case_sensitive=False),
    multiple=True,
    help="Only this status.",
)
@json_option
@bank_option
def list_exercises(
    words: tuple[str, ...],
    topics: tuple[str, ...],
    levels: tuple[str, ...],
    statuses: tuple[str, ...],
    as_json: bool,
) -> None:
    """List the exercises, or those whose name, title or tags hold TEXT.

    Give an option twice to allow either value.
    """
    from grader.services.practice.coach import MARKS, matching

    bank = open_bank()
    topics = tuple(map(bank.find_topic, topics))
    found = matching(standings_here(bank.exercises), " ".join(words), topics, levels, statuses)
    if as_json:
        from grader.ui.reports.as_json import catalogue

        click.echo(catalogue(found))
        return
    column = max((len(standing.exercise.name) for standing in found), default=0)
    lines = []
    for topic, members in groupby(found, lambda standing: standing.exercise.topic):
        lines.append(click.style(topic, bold=True))
        for exercise, status, *_ in members:
            entry = exercise.entry
            effort = f"{entry.difficulty:6} {entry.minutes:3} min"
            line = f"{MARKS[status]} {entry.name:{column}}  {effort}  {entry.title}"
            lines.append(line if len(line) <= width() else f"{line[: width() - 1]}…")
    if any(standing.status != "new" for standing in found):
        lines += ["", "   ".join(f"{m} {status}" for status, m in MARKS.items() if m.strip())]
    echo_lines(lines or ["No exercise matches."])


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def show(name: str) -> None:
    """Show an exercise's statement."""
    from grader.services.interview.hints import asking_about

    exercise, workspace = open_bank().find(name), any_workspace()
    if interview := asking_about(exercise, workspace):
        show_statement(exercise, interview.paths[exercise.id], "mock submit")
    else:
        show_statement(exercise, workspace.path(exercise) if workspace else None)


def show_statement(exercise: "Exercise", path: "Path | None", command: str = "check") -> None:
    entry = exercise.entry
    click.echo(f"{click.style(exercise.id, bold=True)}   {entry.difficulty}, {entry.minutes} min\n")
    click.echo(f"{exercise.statement}\n")
    if exercise.signatures:
        echo_lines([*exercise.signatures, ""])
    if path and not path.exists() and command == "check":
        say(f"Its file is missing. `dsdrill reset {exercise.name}` puts a fresh stub there.")
    elif path:
        click.echo(f"Edit {short_path(path)}")
        click.echo(f"Then run `dsdrill {command} {exercise.name}`.")
    else:
        click.echo("`dsdrill init DIR` makes a workspace with a stub to fill in.")


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def hint(name: str) -> None:
    """Show an exercise's next hint."""
    from grader.services.interview.hints import next_hint
    from grader.services.interview.records import HINT_COST

    exercise = open_bank().find(name)
    taken, are_charged = next_hint(exercise, any_workspace())
    for number, text in enumerate(taken, 1):
        click.secho(f"Hint {number} of {len(exercise.entry.hints)}", bold=True)
        say(text)
    if are_charged:
        say(f"In your interview, hints have cost {HINT_COST * len(taken):.0%} of this question.")
    elif taken == exercise.entry.hints:
        say(f"That is the last hint. `dsdrill solution {exercise.name}` shows an answer.")


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def solution(name: str) -> None:
    """Show the reference solution, with its explanation."""
    from grader.services.interview.hints import open_solution
    from grader.ui.reports.terminal import solution_text

    exercise = open_bank().find(name)
    open_solution(exercise, any_workspace())
    click.echo(solution_text(exercise, width()))
