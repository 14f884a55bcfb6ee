"""Commands for whoever writes exercises."""

import click

from grader.cli.context import bank_option, named_bank
from grader.cli.output import echo_lines, say, width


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
    from grader.authoring.parallel import verify_all
    from grader.bank import Bank
    from grader.reports.terminal import proof_lines
    from grader.workers import usable_cores

    bank = Bank(named_bank())
    exercises = bank.select_all(targets)
    proven = 0
    for proof in verify_all(exercises, range(seeds), jobs or usable_cores()):
        echo_lines(proof_lines(proof, width()))
        proven += not proof.problems
    faults = [] if targets else bank.faults()
    for fault in faults:
        say(fault)
    click.echo(f"{proven} of {len(exercises)} exercises proven.")
    raise click.exceptions.Exit(int(proven < len(exercises) or bool(faults)))
