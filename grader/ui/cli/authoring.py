"""Commands for whoever writes exercises."""

from itertools import chain
from pathlib import Path

import click

from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import echo_lines, say, width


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
    from grader.bank import Bank
    from grader.bank.layout import catalogue_paths
    from grader.model.results import Proof
    from grader.services.authoring.lint import lint
    from grader.services.authoring.parallel import sandbox_fault, verify_all
    from grader.services.workers import usable_cores
    from grader.ui.reports.terminal import proof_lines

    # In a private bank's folder, a proof of the bundled bank would be false comfort.
    bank = Bank(named_bank() or (Path() if catalogue_paths(Path()) else None))
    exercises = bank.select_all(targets)
    proven = 0
    unfit = [Proof(exercise.id, found) for exercise in exercises if (found := lint(exercise))]
    fit = [exercise for exercise in exercises if all(p.id != exercise.id for p in unfit)]
    if lack := sandbox_fault(fit[0]) if fit else None:
        say(f"The references run without the sandbox that `grade` uses: {lack}.")
    proofs = verify_all(fit, range(seeds), jobs or usable_cores(), not lack) if fit else ()
    for proof in chain(unfit, proofs):
        echo_lines(proof_lines(proof, width()))
        proven += not proof.problems
    faults = [] if targets else bank.faults()
    for fault in faults:
        say(fault)
    click.echo(f"{proven} of {len(exercises)} exercises proven.")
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
    from grader.bank.scaffold import scaffold

    if (root := root or named_bank()) is None:
        raise click.UsageError("Name the bank's folder with --bank DIR. It need not exist yet.")
    prefix, _, name = name.rpartition("/")
    is_sql = is_sql or prefix == "sql"
    if is_sql and prefix not in ("", "sql"):
        raise click.UsageError(f"A SQL exercise's topic is always sql. Write sql/{name}.")
    group, language = (schema or f"{name}_db", "sql") if is_sql else (prefix or topic, "python")
    paths = scaffold(root, name, group, language)
    echo_lines(f"{part:11}{path}" for part, path in paths.items())
    place = f'"{root}"' if " " in str(root) else root
    click.echo("\nChange them to your own task, and prove it with:")
    click.echo(f"  dsdrill verify {name} --bank {place}")
