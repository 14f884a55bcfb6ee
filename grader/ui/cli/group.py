"""The click plumbing: commands that load when they run, help that is translated, and exit codes."""

import re
import sys
from importlib import import_module
from typing import Any, TypeVar

import click

from grader.model.errors import DsdrillError
from grader.model.escaping import escape_controls_in_lines
from grader.model.translation import tr

Part = TypeVar("Part", bound=click.Command | click.Parameter)


class TranslatingContext(click.Context):
    """Shows a command's help in the user's language."""

    def get_help(self) -> str:
        return _translated(self.command).get_help(self)


class LazyCommand(click.Command):
    """A command's line in the list of commands, and where to import the command itself from."""

    def __init__(self, name: str, place: str, summary: str = "") -> None:
        super().__init__(name, help=summary, hidden=not summary)
        self._module, self._function = place.split(".")

    def load(self) -> click.Command:
        module = import_module(f"{__package__}.{self._module}")
        command: click.Command = getattr(module, self._function)
        for part in command, *getattr(command, "commands", {}).values():
            part.context_class = TranslatingContext
        return command


class CommandFailed(click.ClickException):
    """A command could not do its job, which is no verdict."""

    exit_code = 2


class LazyGroup(click.Group):
    """Imports a command's module only when that command runs."""

    context_class = TranslatingContext

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # not sorted

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        return name, command.load() if isinstance(command, LazyCommand) else command, rest

    def invoke(self, ctx: click.Context) -> Any:
        """Keep status 1 for verdicts: whatever else goes wrong exits with 2."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            click.echo(tr("Interrupted."), err=True)
            ctx.exit(130)
        except (DsdrillError, OSError) as error:
            raise CommandFailed(escape_controls_in_lines(str(error))) from error
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            why = tr("This is a fault of dsdrill, not a verdict on your code.")
            raise CommandFailed(why) from error


def _translated(original: Part) -> Part:
    """A copy of a command or an option. The id of a paragraph of help is its words on one line."""
    from copy import copy  # only help needs it

    part = copy(original)
    if isinstance(part, click.Command | click.Option) and part.help:
        paragraphs = re.split(r"\n\s*\n", part.help.strip())
        part.help = "\n\n".join(tr(" ".join(paragraph.split())) for paragraph in paragraphs)
    if isinstance(part, click.Command):
        part.params = list(map(_translated, part.params))
    if isinstance(part, click.Group):
        part.commands = {name: _translated(command) for name, command in part.commands.items()}
    return part
