"""The quiz, and how a concept question is put to whoever is at the keyboard or on a pipe."""

import sys
from collections.abc import Callable

import click

from grader.bank.questions import PosedQuestion
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.practice.progress import Progress
from grader.services.practice.quiz import USUAL_COUNT, QuizRound
from grader.services.study.goal import planned_track
from grader.ui.cli.context import any_workspace, open_bank
from grader.ui.cli.options import bank_option
from grader.ui.cli.output import echo_lines, say, width
from grader.ui.reports.text import question_lines


@click.command()
@click.argument("topics", metavar="[TOPIC]...", nargs=-1)
@click.option(
    "-n", "--count", default=USUAL_COUNT, type=click.IntRange(1), metavar="N", help="How many."
)
@click.option("--seed", type=int, metavar="N", help="Seed the random draws.")
@click.option("--all", "of_all", is_flag=True, help="Ask about every topic, whatever your plan.")
@bank_option
def quiz(topics: tuple[str, ...], count: int, seed: int | None, of_all: bool) -> None:
    """Answer concept questions, ten at a time.

    Those you missed come back, and numeric ones have fresh numbers. With no topic, they are on
    the topics of your study plan, if you have one.
    """
    workspace = any_workspace()
    track = None if of_all else planned_track(workspace)
    drawn = QuizRound(open_bank(), Progress(workspace), topics, count, seed, track)
    if drawn.track:
        say(tr("These are on your plan's track, {track}. `--all` asks every topic.", track=track))
    say(tr("Press Enter alone to see the answer, or q to stop."))
    marks, total = drawn.marks, len(drawn.questions)
    for number, question in enumerate(drawn.questions, 1):
        if (reply := ask(question, tr("{n} of {total}", n=number, total=total))) is None:
            break
        if drawn.answer(reply):
            click.secho(tr("✓ Right."), fg="green", bold=True)
        else:
            say(tr("✗ The answer is {answer}", answer=question.right_answer))
        say(question.why)
    tally = tr("{n} of {total} right.", n=sum(marks), total=len(marks))
    echo_lines(["", tally if marks else tr("Nothing was answered.")])


def show_question(question: PosedQuestion, heading: str) -> None:
    title = f"{click.style(heading, bold=True)}   {click.style(question.topic, dim=True)}"
    echo_lines(["", title, *question_lines(question.text, question.choices, width()), ""])


def ask(question: PosedQuestion, heading: str) -> str | None:
    """An answer of the kind wanted, "" for none, or None to stop."""
    show_question(question, heading)
    while True:
        reply = read_reply(tr("Answer ({kind}): ", kind=question.wanted))
        if reply is None or reply.casefold() in ("q", "quit", "exit"):
            return None
        try:
            if reply:
                question.is_right(reply)
        except DsdrillError as error:
            say(str(error))
        else:
            return reply


def read_reply(prompt: str, read: Callable[[str], str] | None = None) -> str | None:
    """One line, or None at the end of the input."""
    try:
        reply = (read or input)(prompt).strip()
    except EOFError:
        click.echo()
        return None
    if not sys.stdin.isatty():  # no terminal has shown the reply and ended the line
        say(reply)
    return reply
