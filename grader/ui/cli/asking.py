"""Puts a concept question to whoever is at the keyboard, or at the other end of a pipe."""

import sys
from typing import TYPE_CHECKING

import click

from grader.model.errors import DsdrillError
from grader.ui.cli.output import echo_lines, say, width

if TYPE_CHECKING:
    from grader.bank.questions import Posed


def show_question(question: "Posed", heading: str) -> None:
    from grader.ui.reports.text import question_lines

    title = f"{click.style(heading, bold=True)}   {click.style(question.topic, dim=True)}"
    echo_lines(["", title, *question_lines(question.text, question.choices, width()), ""])


def ask(question: "Posed", heading: str) -> str | None:
    """An answer of the kind wanted, "" for none, or None to stop."""
    show_question(question, heading)
    while True:
        try:
            reply = input(f"Answer ({question.wanted}): ").strip()
        except EOFError:
            click.echo()
            return None
        if not sys.stdin.isatty():  # no terminal has shown the reply and ended the line
            say(reply)
        if reply.casefold() in ("q", "quit", "exit"):
            return None
        try:
            if reply:
                question.is_right(reply)
        except DsdrillError as error:
            say(str(error))
        else:
            return reply
