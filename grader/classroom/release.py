"""The students' bundle: stubs with their examples, and no suite, solution or hint."""

import re
import zipfile
from pathlib import Path

from grader.bank.copying import Files, catalogues, files_for_solving, write_files
from grader.classroom.assignment import Assignment
from grader.classroom.sheets import rounded
from grader.errors import DsdrillError
from grader.practice.workspace import MARKER, marker_text

_BANK = ".dsdrill/bank"
_INSTRUCTIONS = """
Each file states its task at the top. Write your answer in it, and hand the files in under the
same names. An answer is one file, and cannot import the others.

With dsdrill installed, run these in this folder:

    dsdrill check            # runs each file's worked examples on your answer
    dsdrill                  # a screen that does so on every save

The examples are only a start. The hidden tests that give your grade try many more cases. Each
allows {seconds:g} s of CPU time and {memory_mb} MB of memory.
"""


def bundle(assignment: Assignment) -> Files:
    files = {"README.md": _readme(assignment).encode("utf-8")}
    files[MARKER] = marker_text(bank=_BANK, is_bundle=True)
    bank = catalogues(assignment.exercises)
    for exercise in assignment.exercises:
        bank |= files_for_solving(exercise)
        files[exercise.filename] = exercise.stub.encode("utf-8")
        if task := exercise.sql_task:
            files[f"schemas/{task.schema}.sql"] = task.definition.encode("utf-8")
        if names := re.findall(r"\bdata/\w+\.csv\b", exercise.stub):
            # With the terms that the tables come under.
            paths = (exercise.root / name for name in (*names, "data/README.md", "data/GPL-3.txt"))
            files |= {f"data/{path.name}": path.read_bytes() for path in paths if path.is_file()}
    return files | {f"{_BANK}/{name}": data for name, data in bank.items()}


def save(files: Files, out: Path, as_zip: bool) -> None:
    """Into a new zip, or a new or empty folder."""
    if out.is_file() or (out.is_dir() and (as_zip or any(out.iterdir()))):
        raise DsdrillError(f"{out} exists already. Remove it, or name another with --out.")
    if not as_zip:
        write_files(out, files)
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, "x") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _readme(assignment: Assignment) -> str:
    lines = [f"# {assignment.title}", ""]
    if deadline := assignment.deadline:
        lines.append(f"Due {deadline.due:%A %Y-%m-%d at %H:%M} ({deadline.due.tzinfo}).")
        if (rule := deadline.rule).percent_per_day:
            most = f", up to {rule.most_percent:g}%" * (rule.most_percent < 100)
            lines.append(f"Each day begun after that costs {rule.percent_per_day:g}%{most}.")
        lines.append("")
    lines += ["| File | Task | Points |", "|---|---|--:|"]
    for exercise, points, _ in assignment.parts:
        lines.append(f"| `{exercise.filename}` | {exercise.entry.title} | {rounded(points)} |")
    return "\n".join([*lines, _INSTRUCTIONS.format_map(assignment.limits._asdict())])
