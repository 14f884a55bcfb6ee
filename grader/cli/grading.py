"""Commands that run the judge."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.output import echo_lines, say, short_path, width

if TYPE_CHECKING:
    from grader.results import Result


@click.command()
@click.argument("targets", metavar="[ID or PATH]...", nargs=-1)
@click.option("--seed", default=0, metavar="N", help="Draw other random cases.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
@click.option("-v", "--verbose", is_flag=True, help="Explain every failed test, not just one.")
def check(targets: tuple[str, ...], seed: int, as_json: bool, verbose: bool) -> None:
    """Grade your answers.

    Name exercises or topics in your workspace, or give the paths of files or folders anywhere:
    a file's name names its exercise. With nothing named, the whole workspace is checked.

    Exits with 0 if all passed, 1 if something did not, and 2 if it could not check.
    """
    from grader.bank import Bank
    from grader.practice.checking import find_answers, grade

    answers = find_answers(targets, Bank(), Path.cwd())
    results = []
    ids = [answer.exercise.id for answer in answers]
    for answer, result in zip(answers, grade(answers, seed), strict=True):
        results.append(result)
        if not as_json and result.tests:
            from grader.reports.terminal import result_lines

            if answer.path and ids.count(result.id) > 1:
                say(f"{short_path(answer.path)}:")
            echo_lines(result_lines(result, width(), verbose))
    if as_json:
        from grader.reports.as_json import results as json_of

        click.echo(json_of(results))
    else:
        _sum_up(results, verbose)
    raise click.exceptions.Exit(int(any(result.status != "passed" for result in results)))


def _sum_up(results: "list[Result]", verbose: bool) -> None:
    statuses = [result.status for result in results]
    if len(results) > 1 or not results[0].tests:
        counts = {status: statuses.count(status) for status in ("passed", "failed", "not_started")}
        say(", ".join(f"{n} {status.replace('_', ' ')}" for status, n in counts.items() if n) + ".")
        if counts["not_started"] == len(results):
            say(f"`dsdrill show {results[0].id.partition('/')[2]}` states the first task.")
        return
    (result,) = results
    name = result.id.partition("/")[2]
    if result.status == "passed":
        advice = f"`dsdrill solution {name}` shows the reference answer."
    elif result.status == "not_started":
        advice = f"`dsdrill show {name}` states the task. Is your file saved?"
    else:
        advice = f"`dsdrill hint {name}` gives a hint."
        if result.lead_test and not verbose and sum(bool(t.failure) for t in result.tests) > 1:
            advice += " Add -v to see every failure."
    click.echo()
    say(advice)


@click.command()
def demo() -> None:
    """Grade a few bundled attempts, right and wrong."""
    from grader.bank import Bank
    from grader.practice.checking import grade
    from grader.practice.demo import attempts
    from grader.reports.terminal import result_lines

    captions, answers = zip(*attempts(Bank()), strict=True)
    for caption, result in zip(captions, grade(answers, seed=0), strict=True):
        echo_lines([click.style(caption, fg="cyan"), *result_lines(result, width()), ""])
    say("Your turn: `dsdrill init practice` makes a workspace.")


@click.command()
@click.argument("targets", metavar="[ID or TOPIC]...", nargs=-1)
@click.option(
    "--bank",
    "root",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Prove this bank instead of the bundled one.",
)
@click.option("--seeds", default=1, metavar="N", type=click.IntRange(1), help="Try N seeds.")
@click.option("--jobs", metavar="N", type=click.IntRange(1), help="Use N cores, not all.")
def verify(targets: tuple[str, ...], root: Path | None, seeds: int, jobs: int | None) -> None:
    """Prove that a bank's suites are strong and fair.

    The stub scores 0, the reference and its alternatives pass, the examples hold, and each known
    mistake is caught and told from the others.
    """
    from grader.authoring.parallel import verify_all
    from grader.bank import Bank
    from grader.reports.terminal import proof_lines

    bank = Bank(root)
    exercises = bank.select_all(targets)
    proven = 0
    for proof in verify_all(exercises, range(seeds), jobs or os.cpu_count() or 1):
        echo_lines(proof_lines(proof, width()))
        proven += not proof.problems
    faults = [] if targets else bank.faults()
    for fault in faults:
        say(fault)
    click.echo(f"{proven} of {len(exercises)} exercises proven.")
    raise click.exceptions.Exit(int(proven < len(exercises) or bool(faults)))
