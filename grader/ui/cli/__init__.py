"""The `dsdrill` command. Each subcommand imports what it needs only when it runs."""

import gc
import io
import os
import sys
from typing import Any

import click

from grader import __version__
from grader.model.errors import DsdrillError
from grader.ui.cli import authoring, browsing, classroom, coaching, grading, mock, sql, workspace
from grader.ui.cli.context import any_workspace, bank_option


class _CouldNot(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order in which a newcomer needs them

    def invoke(self, ctx: click.Context) -> Any:
        """Keep status 1 for verdicts: whatever else goes wrong exits with 2."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)
        except (DsdrillError, OSError) as error:
            from grader.model.escaping import escape_controls_in_lines

            raise _CouldNot(escape_controls_in_lines(str(error))) from error
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            raise _CouldNot("This is a fault of dsdrill, not a verdict on your code.") from error


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="dsdrill")
@bank_option
@click.pass_context
def dsdrill(context: click.Context) -> None:
    """Practise for data-science interviews, with a verdict on every answer.

    Start with `dsdrill demo`, or `dsdrill init practice`. In a workspace, `dsdrill` alone opens
    the practice screen.
    """
    if context.invoked_subcommand is None:
        if any_workspace() is None:
            raise click.exceptions.NoArgsIsHelpError(context)
        context.invoke(coaching.watch)


for _command in (
    grading.demo,
    workspace.init,
    coaching.watch,
    coaching.next_exercise,
    browsing.list_exercises,
    browsing.show,
    grading.check,
    sql.sql,
    browsing.hint,
    browsing.solution,
    workspace.reset,
    coaching.review,
    coaching.quiz,
    coaching.progress,
    mock.mock,
    classroom.release,
    classroom.grade,
    classroom.gradescope,
    classroom.gradescope_run,
    authoring.author,
    authoring.verify,
):
    dsdrill.add_command(_command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would not take ✓
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Imports make a great many objects and next to no garbage.
    gc.set_threshold(100_000)
    try:
        dsdrill(prog_name="dsdrill", color=False if os.environ.get("NO_COLOR") else None)
    finally:
        gc.freeze()  # spares the interpreter a last, slow collection
