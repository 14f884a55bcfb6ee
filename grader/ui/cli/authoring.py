"""Commands for whoever writes exercises."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.bank.layout import SCHEMAS
from grader.bank.scaffold import check_names, scaffold
from grader.model.escaping import escape_controls_in_lines
from grader.model.message import tr
from grader.model.results import sort_findings
from grader.services.authoring.parallel import bank_to_verify, verify_all
from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import echo_lines, quoted, say, width
from grader.ui.reports.terminal import proof_lines
from grader.ui.reports.text import hanging

if TYPE_CHECKING:
    from grader.services.authoring.importing.draft import Draft, ImportReport

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("targets", metavar="[ID or TOPIC]...", nargs=-1)
@bank_option
@click.option("--seeds", default=1, metavar="N", type=click.IntRange(1), help="Try N seeds.")
@click.option("--jobs", metavar="N", type=click.IntRange(1), help="Use N cores, not all.")
@click.option("--strict", is_flag=True, help="Fail on advice too, as the bundled bank does.")
@click.option(
    "-a",
    "--assignment",
    "file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Prove this assignment's exercises, with the data that it declares.",
)
def verify(
    targets: tuple[str, ...], seeds: int, jobs: int | None, strict: bool, file: Path | None
) -> None:
    """Prove that a bank's suites give right grades.

    The stub scores 0, the reference and its alternatives pass, and the examples hold. What would
    only make an exercise better, such as hints and known mistakes, is given as advice.
    """
    if file and targets:
        raise click.UsageError(tr("Give either --assignment FILE or the exercises' ids."))
    if file:
        from grader.services.classroom.assignment import read_assignment

        exercises, bank = read_assignment(file, named_bank()).exercises, None
    else:
        bank = bank_to_verify(named_bank(), Path())
        exercises, strict = bank.select_all(targets), strict or bank.is_bundled
    proven = skipped = 0
    for proof in verify_all(exercises, range(seeds), jobs, say, strict):
        echo_lines(proof_lines(proof, width()))
        proven += not (proof.problems or proof.is_skipped)
        skipped += proof.is_skipped
    faults, advice = sort_findings(bank.faults() if bank and not targets else [], strict)
    for remark in (*faults, *(tr("Advice: {text}", text=text) for text in advice)):
        say(remark)
    click.echo(tr("{n} of {total} exercises proven.", n=proven, total=len(exercises)))
    raise click.exceptions.Exit(int(proven + skipped < len(exercises) or bool(faults)))


@click.group()
def author() -> None:
    """Write exercises of your own."""


@author.command()
@click.argument("name")
@click.option("--bank", "root", metavar="DIR", type=Path, help="The bank, made if it is new.")
@click.option("--sql", "is_sql", is_flag=True, help="A SQL exercise, and not a Python one.")
@click.option("--topic", default="course", show_default=True, help="For Python.")
@click.option("--schema", help="For SQL: share this schema, and do not make one of its own.")
@click.option(
    "--database",
    metavar="PATH",
    type=Path,
    help="For SQL: test on samples of this SQLite or DuckDB file, or folder of CSV files.",
)
def new(
    name: str,
    root: Path | None,
    is_sql: bool,
    topic: str,
    schema: str | None,
    database: Path | None,
) -> None:
    """Add an exercise to a private bank, as a working one for you to change.

    NAME may be an id, such as statistics/midrange or sql/busy_days.
    """
    root = _bank_to_write(root)
    prefix, _, name = name.rpartition("/")
    is_sql = is_sql or prefix == "sql" or database is not None
    if is_sql and prefix not in ("", "sql"):
        raise click.UsageError(
            tr("A SQL exercise's topic is always sql. Write sql/{name}.", name=name)
        )
    if database:
        from grader.services.authoring.databases import import_database, schema_for

        schema = schema or schema_for(database, root, name)
        check_names(root, name, schema, "sql")
        for note in import_database(database, root, schema):
            say(note)
        say(tr("Its keys are in {path}.", path=root / SCHEMAS / f"{schema}.sql"))
        click.echo()
    group, language = (schema or f"{name}_db", "sql") if is_sql else (prefix or topic, "python")
    paths = scaffold(root, name, group, language)
    echo_lines(f"{part:11}{path}" for part, path in paths.items())
    click.echo("\n" + tr("Change them to your own task, and prove it with:"))
    click.echo(f"  dsdrill verify {name} --bank {quoted(root)}")


@author.command("import")
@click.argument(
    "files",
    metavar="SOLUTION.py TESTS.py... | MASTER.ipynb",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option("--bank", "root", metavar="DIR", type=Path, help="The bank, made if it is new.")
@click.option("--name", help="What to call it, in place of the module's or the notebook's name.")
@click.option("--stub", type=_FILE, help="For pytest: your own starter file for students.")
@click.option("--give", type=_FILE, multiple=True, help="For pytest: another file for students.")
def import_(
    files: tuple[Path, ...],
    root: Path | None,
    name: str | None,
    stub: Path | None,
    give: tuple[Path, ...],
) -> None:
    """Make exercises, and an assignment, of homework that you already have.

    It takes a solution with its pytest tests, or an otter-grader or nbgrader source notebook. It
    changes no file of yours, and lists whatever it could not carry over.
    """
    from grader.services.authoring.importing.saving import save

    root = _bank_to_write(root)
    _show_import(save(_draft_of(files, name, stub, give), root))


def _draft_of(
    files: tuple[Path, ...], name: str | None, stub: Path | None, give: tuple[Path, ...]
) -> "Draft":
    if len(files) > 1 and files[0].suffix == ".py":
        from grader.services.authoring.importing.from_pytest import draft_from_pytest

        return draft_from_pytest(files[0], files[1:], name, stub, give)
    if len(files) == 1 and files[0].suffix.lower() == ".ipynb":
        from grader.services.authoring.importing.notebooks import import_notebook

        return import_notebook(files[0], name)
    raise click.UsageError(tr("Give a solution and its tests, or one source notebook."))


def _bank_to_write(root: Path | None) -> Path:
    if (root := root or named_bank()) is None:
        raise click.UsageError(tr("Name the bank's folder with --bank DIR. It need not exist yet."))
    return root


def _show_import(report: "ImportReport") -> None:
    draft = report.draft
    echo_lines([tr("Wrote:"), *(f"  {path}" for path in report.written)])
    for heading, remarks in (tr("Check:"), draft.notes), (tr("Not carried over:"), draft.left_out):
        if remarks:
            lines = (line for remark in remarks for line in hanging("  - ", remark, width()))
            echo_lines(["", heading, *map(escape_controls_in_lines, lines)])
    click.echo()
    points = sum(exercise.points for exercise in draft.exercises)
    if draft.is_proved:
        say(tr("Imported {name}. Your solution earns every test's points.", name=draft.name))
    else:
        say(tr("Imported {name}. Your solution fails some of its tests.", name=draft.name))
    say(tr("Points in all: {points:g}. Hand it out, and then grade it, with:", points=points))
    assignment = f"--assignment {quoted(report.assignment)}"
    click.echo(f"  dsdrill release {assignment} --out {draft.name}.zip")
    click.echo(f"  dsdrill grade submissions.zip {assignment} --out results")
