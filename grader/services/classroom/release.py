"""What students get: stubs, examples and visible tests, and no hidden test, solution or hint."""

import zipfile
from pathlib import Path
from typing import NamedTuple

from grader import languages
from grader.bank import Exercise
from grader.bank.copying import (
    Files,
    catalogues,
    declared_data,
    files_for_solving,
    mentioned_data,
    sample_files,
    schema_to_read,
    write_files,
)
from grader.bank.homework import beside_the_stub
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.results import ReleasedTests
from grader.model.submission import NOTEBOOK
from grader.runner.limits import Limits
from grader.services import workers
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.sheets import rounded
from grader.services.homework.notebook import notebook_of
from grader.services.practice.workspace import MARKER, marker_text

_BANK = ".dsdrill/bank"
_UNIX = 3


class Release(NamedTuple):
    """What students are given."""

    files: list[str]  # within the bundle, or the data within the notebook
    tests: dict[Exercise, ReleasedTests]  # of the exercises that have visible ones
    notebook: str = ""  # its name, if there is one


def bundle(assignment: Assignment) -> Files:
    return _bundle(assignment, _visible_tests(assignment), "")


def save_bundle(assignment: Assignment, out: Path, with_notebook: bool = False) -> Release:
    """A notebook, a zip or a folder, as the name says."""
    suffix = out.suffix.lower()
    _require_new(out, is_file=suffix in (".zip", NOTEBOOK))
    tests = _visible_tests(assignment)
    if suffix == NOTEBOOK:
        bank = _students_bank(assignment, tests)
        write_files(out.parent, {out.name: _notebook(assignment, bank, data_lies_beside=False)})
        return Release(sorted(name for name in bank if name.startswith("data/")), tests, out.name)
    # Questions that build on each other cannot be answered in separate files.
    needs_one = assignment.notebook or any(exercise.earlier for exercise in assignment.exercises)
    as_zip = suffix == ".zip"
    name = out.stem if as_zip else out.resolve().name
    notebook = name + NOTEBOOK if with_notebook or needs_one else ""
    files = _bundle(assignment, tests, notebook)
    # Unzipped loose, it would turn a student's whole downloads folder into its workspace.
    save(_within(name, files) if as_zip else files, out, as_zip)
    return Release(sorted(files), tests, notebook)


def _bundle(assignment: Assignment, tests: dict[Exercise, ReleasedTests], notebook: str) -> Files:
    settings = {"dialect": assignment.dialect, "notebook": notebook}
    chosen = {key: value for key, value in settings.items() if value}
    files = {"README.md": _readme(assignment, notebook).encode("utf-8")}
    files[MARKER] = marker_text(bank=_BANK, is_bundle=True, **chosen)
    files |= _within(_BANK, bank := _students_bank(assignment, tests))
    for exercise in assignment.exercises:
        files |= schema_to_read(exercise) | declared_data(exercise) | beside_the_stub(exercise)
        if not notebook:
            files[exercise.filename] = bank[exercise.relative_path.as_posix()]
    if notebook:
        files[notebook] = _notebook(assignment, bank, data_lies_beside=True)
    return files


def _students_bank(assignment: Assignment, tests: dict[Exercise, ReleasedTests]) -> Files:
    files = catalogues(assignment.exercises)
    for exercise in assignment.exercises:
        for name, data in _files_of(exercise).items():
            if files.setdefault(name, data) != data:
                raise DsdrillError(
                    tr(
                        "Your bank and dsdrill's own each have a different {name}, and a bundle "
                        "can hold only one. Rename yours.",
                        name=Path(name).name,
                    )
                )
    return files | {name: data for each in tests.values() for name, data in each.files.items()}


def _visible_tests(assignment: Assignment) -> dict[Exercise, ReleasedTests]:
    with workers.Worker() as worker:
        found = {
            exercise: worker.run(workers.visible_tests, exercise, assignment.limits)
            for exercise in assignment.tested
        }
    return {exercise: tests for exercise, tests in found.items() if tests.count}


def _notebook(assignment: Assignment, bank: Files, data_lies_beside: bool) -> bytes:
    return notebook_of(assignment, bank, "\n".join(_terms(assignment)), data_lies_beside)


def undeclared_data(assignment: Assignment, shipped: list[str]) -> list[tuple[Exercise, str]]:
    """The files that a stub mentions, and students do not get."""
    return [
        (exercise, name)
        for exercise in assignment.exercises
        for name in sorted(mentioned_data(exercise))
        if not any(f"/{path}".endswith(f"/{name}") for path in shipped)
    ]


def save(files: Files, out: Path, as_zip: bool) -> None:
    """Into a new zip, or a new or empty folder."""
    _require_new(out, is_file=as_zip)
    if not as_zip:
        write_files(out, files)
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, "x") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX  # or the permissions are ignored
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _require_new(out: Path, is_file: bool) -> None:
    if out.is_file() or (out.is_dir() and (is_file or any(out.iterdir()))):
        raise DsdrillError(
            tr("{out} exists already. Remove it, or name another with --out.", out=out)
        )


def _files_of(exercise: Exercise) -> Files:
    """Its part of the students' bank."""
    stub, own = exercise.stub, Files()
    if not exercise.is_manual:
        language = languages.get(exercise.language)
        stub, own = language.released_stub(exercise), language.released_files(exercise)
    own[exercise.relative_path.as_posix()] = stub.encode("utf-8")
    return files_for_solving(exercise) | sample_files(exercise) | declared_data(exercise) | own


def _within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _terms(assignment: Assignment) -> list[str]:
    lines = []
    if deadline := assignment.deadline:
        due, rule = deadline.due, deadline.rule
        lines.append(tr("Due {due:%A %Y-%m-%d at %H:%M} ({zone}).", due=due, zone=due.tzinfo))
        cost, most = rule.percent_per_day, rule.most_percent
        if cost and most < 100:
            lines.append(
                tr(
                    "Each day begun after that costs {cost:g}% of the points you earn, up to "
                    "{most:g}%.",
                    cost=cost,
                    most=most,
                )
            )
        elif cost:
            lines.append(
                tr("Each day begun after that costs {cost:g}% of the points you earn.", cost=cost)
            )
        lines.append("")
    titles = (languages.get(one.language).dialect_titles for one in assignment.tested)
    if title := next((one[assignment.dialect] for one in titles if assignment.dialect in one), ""):
        lines += [tr("Write your queries for {dialect}.", dialect=title), ""]
    return lines


def _readme(assignment: Assignment, notebook: str) -> str:
    lines = [f"# {assignment.title}", "", *_terms(assignment)]
    if notebook:
        advice = tr(
            "Open `{notebook}` in Jupyter, or upload it to Colab. It has the questions and their "
            "checks. Hand in that one file.\n"
        )
        return "\n".join([*lines, advice.format(notebook=notebook)])
    lines += [tr("| File | Task | Points |"), "|---|---|--:|"]
    for exercise, points, _ in assignment.parts:
        lines.append(f"| `{exercise.filename}` | {exercise.entry.title} | {rounded(points)} |")
    return "\n".join([*lines, _instructions(assignment.limits)])


def _instructions(limits: Limits) -> str:
    return tr(
        """
Each file states its task at the top. Write your answer in it, and hand the files in under the
same names. If an answer imports a file that you wrote, hand that in too.

To check your work, install dsdrill as your instructor says. Keep this folder whole, with its hidden
.dsdrill folder, and run these inside it:

    dsdrill check            # runs the worked examples and any visible tests
    dsdrill                  # a screen that does so on every save

The examples are only a start. The hidden tests that give your grade try many more cases. Each
allows {seconds:g} s of CPU time, unless the task says otherwise, and {memory_mb} MB of memory.
""",
        **limits._asdict(),
    )
