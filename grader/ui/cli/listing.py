"""The command that lists the bank."""

from collections.abc import Iterable
from itertools import groupby

import click

from grader.bank import Exercise
from grader.model.errors import StoreError
from grader.model.message import tr
from grader.services.practice.coach import MARKS, ExerciseState, exercise_states, matching
from grader.services.practice.progress import Progress
from grader.services.study.syllabus import SYLLABUSES, of_track
from grader.ui.cli.context import any_workspace, open_bank
from grader.ui.cli.options import bank_option, json_option
from grader.ui.cli.output import echo_lines, warn, width
from grader.ui.reports.as_json import catalogue
from grader.ui.reports.text import clip


@click.command("list")
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@click.option("--topic", "topics", metavar="TOPIC", multiple=True, help="Only this topic.")
@click.option("--track", type=click.Choice(list(SYLLABUSES)), help="Only this role's topics.")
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
def list_(
    words: tuple[str, ...],
    topics: tuple[str, ...],
    track: str | None,
    levels: tuple[str, ...],
    statuses: tuple[str, ...],
    as_json: bool,
) -> None:
    """List the exercises, or those whose name, title or tags hold TEXT.

    TEXT may be in Chinese. Give an option twice to allow either value.
    """
    bank = open_bank().with_manual()
    topics = tuple(map(bank.find_topic, topics))
    # One that is marked by hand is no practice, and so has no difficulty or status to select.
    is_practice = as_json or levels or statuses
    listed = [exercise for exercise in bank.exercises if not (is_practice and exercise.is_manual)]
    listed = of_track(listed, bank, track)
    found = matching(_states(listed), " ".join(words), topics, levels, statuses)
    if as_json:
        click.echo(catalogue(found))
        return
    lines, room = [], width()
    for topic, group in groupby(found, lambda state: state.exercise.topic):
        members = list(group)
        column = max(len(state.exercise.name) for state in members)
        lines.append(click.style(topic, bold=True))
        for exercise, status, *_ in members:
            entry = exercise.entry
            effort = tr("{level:6} {n:3} min", level=entry.difficulty, n=entry.minutes)
            if exercise.is_manual:
                effort = tr("marked by hand").ljust(len(effort))
            line = f"{MARKS[status]} {entry.name:{column}}  {effort}  {entry.title}"
            lines.append(clip(line, room))
    if any(state.status != "new" for state in found):
        lines += ["", "   ".join(f"{m} {status}" for status, m in MARKS.items() if m.strip())]
    echo_lines(lines or [tr("No exercise matches.")])


def _states(exercises: Iterable[Exercise]) -> list[ExerciseState]:
    """A damaged store is reported, and does not keep anyone from the exercises."""
    workspace = any_workspace()
    try:
        return exercise_states(exercises, workspace, Progress(workspace) if workspace else None)
    except StoreError as error:
        warn(str(error))
        return exercise_states(exercises, workspace, None)
