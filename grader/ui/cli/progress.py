"""The command that charts a learner's progress."""

import click

from grader.model.message import tr, trn
from grader.services.practice.overview import overview
from grader.services.practice.progress import Progress
from grader.ui.cli.context import open_bank, the_workspace
from grader.ui.cli.options import bank_option, json_option
from grader.ui.cli.output import echo_lines, say, width
from grader.ui.reports.as_json import dumps
from grader.ui.reports.charts import progress_lines


@click.command()
@json_option
@bank_option
def progress(as_json: bool) -> None:
    """Chart your mastery by topic, and your recurring mistakes."""
    workspace = the_workspace()
    figures = overview(open_bank(), workspace, Progress(workspace))
    if as_json:
        click.echo(dumps(figures))
        return
    echo_lines(progress_lines(figures, width()))
    if figures.reviews_due:
        say(
            trn(
                "{n:,} review due: `dsdrill review` starts one.",
                "{n:,} reviews due: `dsdrill review` starts one.",
                figures.reviews_due,
            )
        )
    else:
        say(tr("`dsdrill next` picks what to do."))
