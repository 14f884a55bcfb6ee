"""A Gradescope autograder: building its zip, and grading one submission inside it."""

import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from importlib import metadata
from pathlib import Path

import msgspec

from grader.bank import Bank, Exercise
from grader.bank.copying import Files, bank_of, catalogues, write_files
from grader.model.errors import BankError, DsdrillError
from grader.model.message import tr
from grader.model.results import Result
from grader.runner import cgroups
from grader.runner.limits import MB, Limits
from grader.services import workers
from grader.services.authoring.parallel import sandbox_fault
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.batches import AnswerBatch, RunSettings, grade_batch, new_seed
from grader.services.classroom.deadline import Lateness, LateRule
from grader.services.classroom.gradescope_scores import GradescopeReport, report_of
from grader.services.classroom.intake import read_one
from grader.services.classroom.marking import Grade, MarkedPart
from grader.services.classroom.packages import packages_imported
from grader.services.classroom.student_record import StudentRecord

_PACKAGE = Path(__file__).parents[2]
_SCRIPTS = Path(__file__).with_name("gradescope_scripts")
_USUAL_CONTAINER_MB, _LARGEST_CONTAINER_MB = 768, 6144
_NOT_SHIPPED = {"_bundled", "__pycache__", "attempts"}
# Students import these unasked. If `dsdrill grade` would allow it here, so must Gradescope.
_CUSTOMARY_IMPORTS = (
    b"import duckdb, matplotlib, numpy, pandas, scipy, seaborn, sklearn, statsmodels"
)


class _Config(msgspec.Struct):
    title: str
    points: dict[str, float]  # by exercise id
    seed: int
    limits: Limits
    late: LateRule | None
    extensions: dict[str, datetime]  # by student id or email address
    is_sandboxed: bool
    visibility: str
    dialect: str = ""


class _Dates(msgspec.Struct):
    due_date: datetime | None = None


class _User(msgspec.Struct):
    email: str | None = None
    sid: str | int | None = None
    assignment: _Dates | None = None  # with any extension given on Gradescope


class _Metadata(msgspec.Struct):
    created_at: datetime
    assignment: _Dates | None = None
    users: list[_User] = []


def autograder(assignment: Assignment, visibility: str, is_sandboxed: bool) -> Files:
    """It carries this dsdrill, and of the banks only what the assignment needs."""
    if not assignment.tested:
        raise DsdrillError(
            tr("Every question is marked by hand, so there is nothing to autograde.")
        )
    deadline = assignment.deadline
    config = _Config(
        assignment.title,
        {part.exercise.id: part.points for part in assignment.parts},
        new_seed(),
        assignment.limits,
        deadline.rule if deadline else None,
        {id.casefold(): due for id, due in deadline.extensions.items()} if deadline else {},
        is_sandboxed,
        visibility,
        assignment.dialect,
    )
    files = _banks(assignment.exercises)
    _check_references(files, config)
    code = [data for name, data in files.items() if name.endswith(".py")]
    files["requirements.txt"] = _requirements(packages_imported([_CUSTOMARY_IMPORTS, *code]))
    files["settings.json"] = msgspec.json.encode(config)
    files["python-version"] = b"%d.%d\n" % sys.version_info[:2]
    for name in ("setup.sh", "run_autograder"):  # as text, in case git has changed the line ends
        files[name] = (_SCRIPTS / name).read_text(encoding="utf-8").encode("utf-8")
    for path in sorted(_PACKAGE.rglob("*.py")):
        if _NOT_SHIPPED.isdisjoint(path.relative_to(_PACKAGE).parts):
            files[f"lib/{path.relative_to(_PACKAGE.parent).as_posix()}"] = path.read_bytes()
    return files


def grade_submission(root: Path) -> GradescopeReport:
    """`root` is /autograder, or a copy of it."""
    config = msgspec.json.decode((root / "source/settings.json").read_bytes(), type=_Config)
    parts = _parts(root / "source", config)
    limits = _within_the_container(config.limits)
    settings = RunSettings(config.seed, limits, config.is_sandboxed, config.dialect)
    student = read_one(root / "submission", [part.exercise for part in parts])
    marked, examples = [], []
    hidden = [(root / name).resolve() for name in ("submission", "results", "source/banks")]
    with workers.Worker(hidden if settings.is_sandboxed else None) as worker:
        for part in (part for part in parts if not part.exercise.is_manual):
            if (answer := student.answers.get(part.exercise.id)) is None:
                marked.append(MarkedPart(part))
                continue
            submission = msgspec.structs.replace(answer.submission, dialect=config.dialect)
            (graded,) = grade_batch(worker, AnswerBatch(part.exercise, {"": submission}), settings)
            if graded.result is None:
                raise DsdrillError(graded.fault)
            result = msgspec.json.decode(graded.result, type=Result)
            marked.append(MarkedPart(part, answer.filename, result))
            if not (part.exercise.variables and result.has_visible_tests):  # those say enough
                examples.append(worker.run(workers.run_examples, part.exercise, submission))
    lateness = _lateness(root / "submission_metadata.json", config)
    record = StudentRecord("", "", notes=student.notes, unmatched=student.unmatched)
    filenames = {id: answer.filename for id, answer in student.answers.items()}
    by_hand = [
        MarkedPart(part, filenames.get(part.exercise.id))
        for part in parts
        if part.exercise.is_manual
    ]
    return report_of(Grade(record, marked, lateness), examples, config.visibility, by_hand)


def _within_the_container(limits: Limits) -> Limits:
    """Gradescope kills a container that passes its memory, and the student gets no result."""
    known = cgroups.memory_limit()
    if known and known <= _LARGEST_CONTAINER_MB * MB:
        return limits._replace(container_mb=known // MB)
    # Whoever raised the answers' limit has chosen a larger container too.
    is_usual = limits.memory_mb <= Limits().memory_mb
    return limits._replace(container_mb=_USUAL_CONTAINER_MB if is_usual else None)


def _banks(exercises: Sequence[Exercise]) -> Files:
    """One for each exercise, except that those on one real database share it and a bank."""
    sharing = defaultdict(list)
    for exercise in exercises:
        sharing[exercise.database_path or exercise].append(exercise)
    files: Files = {}
    for group in sharing.values():
        for part in *map(bank_of, group), catalogues(group):
            files |= {f"banks/{group[0].name}/{name}": data for name, data in part.items()}
    return files


def _parts(source: Path, config: _Config) -> list[AssignedExercise]:
    parts = []
    for id, points in config.points.items():
        name = id.partition("/")[2]
        own = source / "banks" / name
        roots = [own] if own.is_dir() else sorted(own.parent.iterdir())
        banks = (Bank(root, with_manual=True) for root in roots)
        exercise = next(filter(None, (bank.lookup(id) for bank in banks)))
        parts.append(AssignedExercise(exercise, points, name))
    return parts


def _check_references(banks: Files, config: _Config) -> None:
    """Grade each reference on the copies, so that no student is the first to meet a fault."""
    with ExitStack() as stack:
        source = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        write_files(source, banks)
        parts = [part for part in _parts(source, config) if not part.exercise.is_manual]
        is_sandboxed = config.is_sandboxed and not sandbox_fault(parts[0].exercise)
        worker = stack.enter_context(workers.Worker([source] if is_sandboxed else None))
        for exercise, _, _ in parts:
            try:
                reference = exercise.submission(exercise.solution.encode("utf-8"))
                result = worker.run(workers.grade, exercise, reference, config.seed)
                if result.first_disproof:
                    raise BankError(tr("{id}: its reference does not pass.", id=exercise.id))
            except BankError as error:
                fault = str(error).replace(str(exercise.root), "BANK")
                raise BankError(
                    tr(
                        "{fault}\n"
                        "Run `dsdrill verify`. If that passes, move any file that the suite reads "
                        "into the suite's folder, or into data/.",
                        fault=fault,
                    )
                ) from None


def _lateness(path: Path, config: _Config) -> Lateness | None:
    """A group is due when its last member is."""
    if config.late is None or not path.is_file():
        return None
    try:
        facts = msgspec.json.decode(path.read_bytes(), type=_Metadata)
    except msgspec.DecodeError as error:
        raise DsdrillError(f"{path}: {error}") from None

    def due_for(user: _User) -> datetime | None:
        dates = [config.extensions.get(str(id).casefold()) for id in (user.sid, user.email) if id]
        dates += [given.due_date for given in (user.assignment, facts.assignment) if given]
        return next(filter(None, dates), None)

    due = max(filter(None, map(due_for, facts.users or [_User()])), default=None)
    return config.late.lateness(facts.created_at, due) if due else None


def _requirements(imported: set[str]) -> bytes:
    """Those of dsdrill, and what is imported at the versions used here."""
    lines = {
        re.split(r"[^\w-]", line)[0]: line
        for line in metadata.requires("dsdrill") or ()
        if "extra ==" not in line
    }
    for name in sorted(imported - {"dsdrill"}):
        package = metadata.distribution(name)
        is_local = "dir_info" in (package.read_text("direct_url.json") or "")
        if not is_local:  # or pip would fetch a stranger's package of that name
            lines[name] = f"{name}=={package.version.partition('+')[0]}"
    return "".join(f"{line}\n" for line in lines.values()).encode("utf-8")
