"""The command that opens the browser app."""

from pathlib import Path

import click

from grader.model.message import tr
from grader.services.workers import Worker
from grader.ui.cli.context import any_workspace
from grader.ui.cli.options import bank_option, named_bank


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="Listen on this port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@bank_option
def web(port: int | None, no_browser: bool) -> None:
    """Practise, interview and mark in your browser.

    Outside a workspace, it offers to make one. Only this computer can reach it.
    """
    from grader.ui.web.address import Address
    from grader.ui.web.site import Site

    with Worker() as worker, Address(port) as address:  # the worker starts while the server loads
        site = Site(Path.cwd(), any_workspace(), named_bank(), worker)
        click.echo(tr("dsdrill is at {address}", address=address.url))
        click.echo(tr("Keep this window open. Ctrl-C stops it."))
        if not no_browser:
            address.open_in_browser()
        from grader.ui.web.server import serve

        serve(site, address)
