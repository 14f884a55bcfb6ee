"""The students' bundle: stubs with their examples, and no suite, solution or hint."""

import zipfile
from pathlib import Path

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
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.runner.limits import Limits
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.sheets import rounded
from grader.services.practice.workspace import MARKER, marker_text

_BANK = ".dsdrill/bank"
_UNIX = 3


def bundle(assignment: Assignment) -> Files:
    files = {"README.md": _readme(assignment).encode("utf-8")}
    default = {"dialect": assignment.dialect} if assignment.dialect else {}
    files[MARKER] = marker_text(bank=_BANK, is_bundle=True, **default)
    files |= _within(_BANK, catalogues(assignment.exercises))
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
    return files


def save_bundle(assignment: Assignment, out: Path) -> list[str]:
    """Gives the path of each file within the bundle."""
    files, as_zip = bundle(assignment), out.suffix.lower() == ".zip"
    # Unzipped loose, it would turn a student's whole downloads folder into its workspace.
    save(_within(out.stem, files) if as_zip else files, out, as_zip)
    return sorted(files)


def undeclared_data(assignment: Assignment, shipped: list[str]) -> list[tuple[Exercise, str]]:
    """The files that a stub mentions, and students do not get."""
    return [
        (exercise, name)
        for exercise in assignment.exercises
        for name in sorted(mentioned_data(exercise).difference(shipped))
    ]


def save(files: Files, out: Path, as_zip: bool) -> None:
    """Into a new zip, or a new or empty folder."""
    if out.is_file() or (out.is_dir() and (as_zip or any(out.iterdir()))):
        raise DsdrillError(
            tr("{out} exists already. Remove it, or name another with --out.", out=out)
        )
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


def _files_of(exercise: Exercise) -> Files:
    stub = {exercise.filename: exercise.stub.encode("utf-8")}
    bank = files_for_solving(exercise) | sample_files(exercise) | declared_data(exercise)
    return stub | schema_to_read(exercise) | declared_data(exercise) | _within(_BANK, bank)


def _within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _readme(assignment: Assignment) -> str:
    lines = [f"# {assignment.title}", ""]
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
    lines += [tr("| File | Task | Points |"), "|---|---|--:|"]
    for exercise, points, _ in assignment.parts:
        lines.append(f"| `{exercise.filename}` | {exercise.entry.title} | {rounded(points)} |")
    return "\n".join([*lines, _instructions(assignment.limits)])


def _instructions(limits: Limits) -> str:
    return tr(
        """
Each file states its task at the top. Write your answer in it, and hand the files in under the
same names. An answer is one file, and cannot import the others.

To check your work, install dsdrill as your instructor says. Keep this folder whole, with its hidden
.dsdrill folder, and run these inside it:

    dsdrill check            # runs each file's worked examples on your answer
    dsdrill                  # a screen that does so on every save

The examples are only a start. The hidden tests that give your grade try many more cases. Each
allows {seconds:g} s of CPU time, unless the task says otherwise, and {memory_mb} MB of memory.
""",
        **limits._asdict(),
    )
