"""The command that opens the browser app."""

from pathlib import Path

import click

from grader.model.message import tr
from grader.services.workers import Worker
from grader.ui.cli.context import any_workspace, look_near
from grader.ui.cli.options import bank_option, named_bank


@click.command()
@click.argument(
    "results", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--port", type=click.IntRange(0, 65535), help="Listen on this port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@bank_option
def web(results: Path | None, port: int | None, no_browser: bool) -> None:
    """Practise, interview and mark in your browser.

    RESULTS is a folder that `dsdrill grade` wrote, to mark.

    Outside a workspace, it offers to make one. Only this computer can reach it.
    """
    from grader.services.classroom.review.finding import is_results_folder
    from grader.ui.web.address import Address
    from grader.ui.web.site import USUAL_FOLDER, Site

    if results:
        from grader.services.classroom.review.stored_copy import StoredCopy

        StoredCopy(results)  # which refuses any other folder
    elif is_results_folder(Path()):
        results = Path()
    if not results:  # a second start goes on in the workspace that the first one made
        look_near(Path(USUAL_FOLDER))
    page = "/marking" if results else "/"
    with Worker() as worker, Address(port, page) as address:  # the worker starts meanwhile
        site = Site(Path.cwd(), any_workspace(), named_bank(), worker)
        site.results = results and results.resolve()
        click.echo(tr("dsdrill is at {address}", address=address.url))
        click.echo(tr("Keep this window open. Ctrl-C stops it."))
        if not no_browser:
            address.open_in_browser()
        from grader.ui.web.server import serve

        serve(site, address)
