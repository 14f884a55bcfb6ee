"""The SQL prompt."""

import sys
from pathlib import Path

import click

from grader.bank import Exercise
from grader.languages.source import decode
from grader.languages.sql.sample_database import QueryError, SampleDatabase
from grader.languages.sql.text import code_of
from grader.model.errors import DsdrillError
from grader.model.escaping import escape_controls_in_lines
from grader.model.message import tr
from grader.services.practice.workspace import state_folder
from grader.ui.cli.context import any_workspace, open_bank
from grader.ui.cli.options import bank_option
from grader.ui.cli.output import echo_lines, say, width
from grader.ui.reports.text import table_lines

_LEAVE = {"exit", "quit", ".exit", ".quit", "\\q"}


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@click.option("-c", "--query", metavar="SQL", help="Run this and exit.")
@click.option(
    "-f",
    "--file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Run this file and exit.",
)
@click.option("--failing", is_flag=True, help="Use the database on which your answer fails.")
@click.option("--seed", default=0, metavar="N", help="The seed under which the check failed.")
@bank_option
def sql(name: str | None, query: str | None, file: Path | None, failing: bool, seed: int) -> None:
    """Try queries on an exercise's sample database.

    With no ID, the prompt has a larger sample of every schema. Changes last until you leave.
    Exits with 1 if a query given by -c, -f or a pipe fails.
    """
    if query is not None and file:
        raise click.UsageError(tr("Give either a query or a file."))
    if not failing:
        open_prompt(open_bank().find(name) if name else None, None, query, file)
        return
    if name is None:
        raise click.UsageError(tr("Name the exercise, as in: dsdrill sql top_earners --failing"))
    from grader.ui.cli.debugging import failing_input, find

    debugging = find(name)
    _ = debugging.answer.exercise.schema  # which refuses an exercise that has no database
    is_quiet = query is not None or file is not None or not sys.stdin.isatty()
    replay = failing_input(debugging, seed, False, is_quiet)
    open_prompt(debugging.answer.exercise, replay.database, query, file)


def open_prompt(
    exercise: Exercise | None, rows: str | None, query: str | None = None, file: Path | None = None
) -> None:
    """`rows` are the inserts to use in place of the example's."""
    database = SampleDatabase(open_bank(), exercise, rows=rows)
    if query is None and not file and sys.stdin.isatty():
        _converse(database)
        return
    if query is None:
        data = file.read_bytes() if file else sys.stdin.buffer.read()
        text = decode(file.name if file else tr("input"), data)
        if not isinstance(text, str):
            raise DsdrillError(str(text.explanation))
        query = text
    if not code_of(query).strip():
        raise DsdrillError(
            tr("There is no SQL to run: the input is empty, or holds only comments.")
        )
    raise click.exceptions.Exit(0 if _run(database, query) else 1)


def _run(database: SampleDatabase, text: str) -> bool:

    try:
        for table in database.run(text):
            echo_lines([*table_lines(table, width() if sys.stdout.isatty() else 10_000), ""])
            if database.note:
                click.echo(database.note, err=True)
    except QueryError as error:
        click.echo(escape_controls_in_lines(str(error).expandtabs(1)), err=True)
        return False
    return True


def _converse(database: SampleDatabase) -> None:
    from prompt_toolkit import PromptSession  # slow to load, and -c needs none of it
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.filters import Condition
    from prompt_toolkit.history import FileHistory

    @Condition
    def is_unfinished() -> bool:
        text = code_of(session.default_buffer.text).strip()
        return bool(text) and not text.endswith(";") and text.lower() not in _LEAVE

    names = {name for table, columns in database.tables.items() for name in (table, *columns)}
    session: PromptSession[str] = PromptSession(
        "sql> ",
        multiline=is_unfinished,
        prompt_continuation="...> ",
        history=FileHistory(state_folder(any_workspace()) / "sql-history"),
        completer=WordCompleter(sorted(names), ignore_case=True),
        complete_while_typing=False,
    )
    for table, columns in database.tables.items():
        say(f"{table}({', '.join(columns)})")
    say(tr("End a query with a semicolon. Tab completes a name; `exit` or Ctrl-D leaves."))
    while True:
        try:
            text = session.prompt()
            if text.strip(" ;\n").lower() in _LEAVE:
                return
            _run(database, text)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
