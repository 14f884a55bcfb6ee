"""The command that opens the practice screen."""

import click

from grader.model.message import tr
from grader.services.workers import Worker
from grader.ui.cli.context import open_bank, require_terminal, the_workspace
from grader.ui.cli.options import bank_option, named_bank


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@bank_option
def watch(name: str | None) -> None:
    """Open the practice screen, which grades each save.

    In a workspace, `dsdrill` alone does the same.
    """
    workspace, bank = the_workspace(), open_bank()
    first = bank.find(name) if name else None
    require_terminal(tr("`dsdrill next`, `show` and `check` do the same without one."))
    with Worker() as worker:  # which starts while Textual loads
        from grader.ui.tui.practice import PracticeApp

        PracticeApp(bank, workspace, worker, first, is_bank_named=bool(named_bank())).run()
