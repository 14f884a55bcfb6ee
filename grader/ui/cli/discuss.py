"""Open questions in the terminal: the learner answers, and then marks their own answer."""

import sys
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import groupby

import click

from grader.bank.open_questions import OpenQuestion
from grader.model.message import tr
from grader.services.interview.hints import require_any_unlocked
from grader.services.practice import discussion
from grader.services.practice.discussion import OpenQuestionState
from grader.services.practice.progress import Progress
from grader.services.study.goal import planned_track
from grader.ui.cli.context import any_workspace, open_bank
from grader.ui.cli.options import bank_option
from grader.ui.cli.output import echo_lines, say, width
from grader.ui.cli.quiz import read_reply
from grader.ui.reports.text import clip, hanging


@click.command()
@click.argument("targets", metavar="[CASE, TOPIC or EXERCISE]...", nargs=-1)
@click.option("-n", "--count", default=3, type=click.IntRange(1), metavar="N", help="How many.")
@click.option("--list", "only_list", is_flag=True, help="List them, with your own marks.")
@bank_option
def discuss(targets: tuple[str, ...], count: int, only_list: bool) -> None:
    """Answer open cases and follow-up questions, and mark yourself.

    Answer aloud or in writing. You then see the points that a strong answer makes. A question
    comes back sooner if you missed many of them. `cases` means all the cases.
    """
    bank, workspace = open_bank(), any_workspace()
    progress, questions = Progress(workspace), discussion.select_questions(bank, targets)
    if only_list:
        _list(discussion.question_states(questions if targets else bank.cases, progress))
        return
    states = discussion.question_states(require_any_unlocked(questions, workspace), progress)
    drawn = discussion.in_turn(states, bool(targets), planned_track(workspace))[:count]
    if not drawn:
        say(tr("No open question is due. Name a topic or a case to answer it anyway."))
    for number, (question, *_) in enumerate(drawn, 1):
        heading = tr("{n} of {total}", n=number, total=len(drawn))
        typed = ask_openly(question, heading, progress)
        if typed is None or (made := mark_points(question)) is None:
            say(tr("Stopped. That question is not marked yet, and what you typed is kept."))
            return
        score = discussion.record_marks(question, made, typed, progress)
        due = date.fromtimestamp(progress.cards()[question.id].due)
        say(tr("Your own mark: {score:.0%}. It comes back on {day}.", score=score, day=due))


def ask_openly(question: OpenQuestion, heading: str, progress: Progress) -> str | None:
    """What was typed, which may be nothing, or None to stop."""
    about = tr("{title}, about {n} min", title=question.title, n=question.minutes)
    echo_lines(["", f"{click.style(heading, bold=True)}   {click.style(about, dim=True)}"])
    say("\n\n".join(" ".join(part.split()) for part in question.ask.split("\n\n")))
    click.echo()
    say(tr("Answer aloud, or type your answer. An empty line shows the points, and q stops."))
    return read_notes(progress.draft(question.id), partial(progress.keep_draft, question.id))


def read_notes(earlier: str, keep: Callable[[str], object]) -> str | None:
    """Up to an empty line, or None to stop. They are kept after each line."""
    if lines := earlier.splitlines():
        say(tr("So far you wrote this, and you can add to it:"))
        echo_lines([part for line in lines for part in hanging("> ", line, width())])
    while line := _read("> "):
        lines.append(line)
        keep("\n".join(lines))
    return None if line is None else "\n".join(lines)


def mark_points(question: OpenQuestion) -> set[int] | None:
    """The positions of those that the learner made, or None to stop."""
    echo_lines(["", click.style(tr("A strong answer makes these points."), bold=True)])
    made = set()
    for at, point in enumerate(question.points):
        echo_lines(hanging(f"{at + 1}. ", point, width()))
        reply = _read(tr("   Did you make it? (y or n): "))
        while reply is not None and reply.casefold() not in ("y", "n", "yes", "no"):
            reply = _read(tr("   Type y for yes, n for no, or q to stop: "))
        if reply is None:
            return None
        made |= {at} if reply[0] in "yY" else set()
    return made


def _read(prompt: str) -> str | None:
    from prompt_toolkit import prompt as edit_line  # slow to load, and --list needs none of it

    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    line = read_reply(prompt, edit_line if is_terminal else None)
    return None if line is None or line.casefold() == "q" else line


def _list(states: list[OpenQuestionState]) -> None:
    column = max((len(state.question.id.partition("/")[2]) for state in states), default=0)
    for group, members in groupby(states, lambda state: state.question.group):
        click.secho(group, bold=True)
        for question, score, _, is_due, _ in members:
            mark = f"{'↻' if is_due else ' '} {'' if score is None else f'{score:.0%}':>4}"
            about = question.title if question.is_case else question.ask
            line = f"{mark} {question.id.partition('/')[2]:{column}}  {about}"
            click.echo(clip(line, width()))
