"""A Gradescope autograder: building its zip, and grading one submission inside it."""

import json
import re
import secrets
import sys
from datetime import datetime
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader import workers
from grader.bank import Bank
from grader.bank.copying import Files, catalogues, files_for_grading
from grader.classroom.assignment import Assignment, Part
from grader.classroom.batches import Batch, Terms, Work, grade_batch
from grader.classroom.deadline import LateRule
from grader.classroom.enrolment import Entrant
from grader.classroom.intake import read_one
from grader.classroom.marking import Grade, MarkedPart
from grader.errors import DsdrillError
from grader.results import Result
from grader.runner.limits import Limits

_PACKAGE = Path(__file__).parents[1]
_SCRIPTS = Path(__file__).with_name("gradescope_scripts")
_NOT_SHIPPED = {"_bundled", "__pycache__", "attempts"}


class _Settings(msgspec.Struct):
    title: str
    points: dict[str, float]  # by exercise id
    seed: int
    limits: Limits
    late: LateRule | None
    is_sandboxed: bool
    visibility: str


class Outcome(NamedTuple):
    grade: Grade
    examples: list[Result]
    visibility: str


def autograder(assignment: Assignment, visibility: str, is_sandboxed: bool) -> Files:
    """It carries this dsdrill, and of the banks only what the assignment needs."""
    settings = _Settings(
        assignment.title,
        {part.exercise.id: part.points for part in assignment.parts},
        secrets.randbits(53),
        assignment.limits,
        assignment.deadline.rule if assignment.deadline else None,
        is_sandboxed,
        visibility,
    )
    files = {"settings.json": msgspec.json.encode(settings), "requirements.txt": _requirements()}
    files["python-version"] = b"%d.%d\n" % sys.version_info[:2]
    for name in ("setup.sh", "run_autograder"):  # as text, in case git has changed the line ends
        files[name] = (_SCRIPTS / name).read_text(encoding="utf-8").encode("utf-8")
    for exercise in assignment.exercises:
        bank = files_for_grading(exercise) | catalogues([exercise])
        files |= {f"banks/{exercise.name}/{name}": data for name, data in bank.items()}
    for path in sorted(_PACKAGE.rglob("*.py")):
        if _NOT_SHIPPED.isdisjoint(path.relative_to(_PACKAGE).parts):
            files[f"lib/{path.relative_to(_PACKAGE.parent).as_posix()}"] = path.read_bytes()
    return files


def grade_submission(root: Path) -> Outcome:
    """`root` is /autograder, or a copy of it."""
    settings = msgspec.json.decode((root / "source/settings.json").read_bytes(), type=_Settings)
    parts = []
    for id, points in settings.points.items():
        exercise = Bank(root / "source/banks" / id.partition("/")[2]).find(id)
        parts.append(Part(exercise, points, exercise.name))
    terms = Terms(settings.seed, settings.limits, settings.is_sandboxed)
    student = read_one(root / "submission", [part.exercise for part in parts])
    marked, examples = [], []
    hidden = [root / name for name in ("submission", "results", "source/banks")]
    with workers.Worker(
        [path.resolve() for path in hidden] if terms.is_sandboxed else None
    ) as worker:
        for part in parts:
            if (answer := student.answers.get(part.exercise.id)) is None:
                marked.append(MarkedPart(part, None, None, None, None))
                continue
            work = Work("", answer.data, answer.filename.endswith(".ipynb"))
            ((_, stored, fault),) = grade_batch(worker, Batch(part.exercise, [work]), terms)
            if stored is None:
                raise DsdrillError(str(fault))
            result = msgspec.json.decode(stored, type=Result)
            marked.append(MarkedPart(part, answer.filename, result, None, None))
            examples.append(
                worker.run(workers.run_examples, part.exercise, work.data, 0, work.is_notebook)
            )
    times = _times(root / "submission_metadata.json")
    lateness = settings.late.lateness(*times) if settings.late and times else None
    entrant = Entrant("", "", notes=student.notes, unmatched=student.unmatched)
    return Outcome(Grade(entrant, marked, lateness, None), examples, settings.visibility)


def _times(path: Path) -> tuple[datetime, datetime] | None:
    """When it was handed in and due. A student's own due date holds any extension."""
    facts: dict[str, Any] = json.loads(path.read_bytes()) if path.is_file() else {}
    holders = [facts, *(facts.get("users") or ())]
    dates = filter(None, ((holder.get("assignment") or {}).get("due_date") for holder in holders))
    due = max(map(datetime.fromisoformat, dates), default=None)
    return (datetime.fromisoformat(facts["created_at"]), due) if due else None


def _requirements() -> bytes:
    """Those of dsdrill, with the libraries that decide verdicts at the versions used here."""
    lines = [line for line in metadata.requires("dsdrill") or () if "extra ==" not in line]
    for at, line in enumerate(lines):
        if (name := re.split(r"[^\w-]", line)[0]) in ("duckdb", "numpy", "pandas", "scipy"):
            lines[at] = f"{name}=={metadata.version(name)}"
    return "".join(f"{line}\n" for line in lines).encode("utf-8")
