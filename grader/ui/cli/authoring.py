"""Commands for whoever writes exercises."""

from pathlib import Path

import click

from grader.bank.scaffold import scaffold
from grader.model.message import tr
from grader.services.authoring.parallel import bank_to_verify, verify_all
from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import echo_lines, quoted, say, width
from grader.ui.reports.terminal import proof_lines


@click.command()
@click.argument("targets", metavar="[ID or TOPIC]...", nargs=-1)
@bank_option
@click.option("--seeds", default=1, metavar="N", type=click.IntRange(1), help="Try N seeds.")
@click.option("--jobs", metavar="N", type=click.IntRange(1), help="Use N cores, not all.")
def verify(targets: tuple[str, ...], seeds: int, jobs: int | None) -> None:
    """Prove that a bank's suites are strong and fair.

    The stub scores 0, the reference and its alternatives pass, the examples hold, and each known
    mistake is caught and told from the others.
    """
    bank = bank_to_verify(named_bank(), Path())
    exercises, proven = bank.select_all(targets), 0
    for proof in verify_all(exercises, range(seeds), jobs, say):
        echo_lines(proof_lines(proof, width()))
        proven += not proof.problems
    faults = [] if targets else bank.faults()
    for fault in faults:
        say(fault)
    click.echo(tr("{n} of {total} exercises proven.", n=proven, total=len(exercises)))
    raise click.exceptions.Exit(int(proven < len(exercises) or bool(faults)))


@click.group()
def author() -> None:
    """Write exercises of your own."""


@author.command()
@click.argument("name")
@click.option("--bank", "root", metavar="DIR", type=Path, help="The bank, made if it is new.")
@click.option("--sql", "is_sql", is_flag=True, help="A SQL exercise, and not a Python one.")
@click.option("--topic", default="course", show_default=True, help="For Python.")
@click.option("--schema", help="For SQL: share this schema, and do not make one of its own.")
def new(name: str, root: Path | None, is_sql: bool, topic: str, schema: str | None) -> None:
    """Add an exercise to a private bank, as a working one for you to change.

    NAME may be an id, such as statistics/midrange or sql/busy_days.
    """
    if (root := root or named_bank()) is None:
        raise click.UsageError(tr("Name the bank's folder with --bank DIR. It need not exist yet."))
    prefix, _, name = name.rpartition("/")
    is_sql = is_sql or prefix == "sql"
    if is_sql and prefix not in ("", "sql"):
        raise click.UsageError(
            tr("A SQL exercise's topic is always sql. Write sql/{name}.", name=name)
        )
    group, language = (schema or f"{name}_db", "sql") if is_sql else (prefix or topic, "python")
    paths = scaffold(root, name, group, language)
    echo_lines(f"{part:11}{path}" for part, path in paths.items())
    click.echo("\n" + tr("Change them to your own task, and prove it with:"))
    click.echo(f"  dsdrill verify {name} --bank {quoted(root)}")
