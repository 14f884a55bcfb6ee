"""One run of `dsdrill grade`, from the download to the grades."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple, Self
from zlib import crc32

from grader.bank import Exercise
from grader.languages.source import Source
from grader.model.errors import BankError, DsdrillError
from grader.model.message import tr
from grader.services.classroom.answer_store import AnswerStore
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.batches import Graded, RunSettings, grade_batch, installation_digest
from grader.services.classroom.continuity import RunRecord, check_continuity, recovered_record
from grader.services.classroom.corrections import Marks
from grader.services.classroom.earlier_results import EarlierResults
from grader.services.classroom.enrolment import enrol_class, record_students
from grader.services.classroom.intake import Download
from grader.services.classroom.mark_versions import add_blank_lines, flag_outdated
from grader.services.classroom.marking import Grade, mark
from grader.services.classroom.marks_file import read_marks
from grader.services.classroom.output_folder import OutputFolder
from grader.services.classroom.result_store import ResultStore
from grader.services.classroom.review.given_marks import GivenMarks
from grader.services.classroom.sheets import Roster
from grader.services.classroom.similarity import Match, find_similar
from grader.services.classroom.student_record import StudentRecord
from grader.services.classroom.timing import keep_first_arrivals
from grader.services.classroom.written_answer import AnswerBlock, blocks_of
from grader.services.workers import Worker, share_out


class GradeOptions(NamedTuple):
    """What the instructor asked for."""

    submissions: Path
    assignment: Assignment
    out: Path
    roster: Path | None = None
    column: str | None = None
    seed: int | None = None
    jobs: int = 1
    scheduler: str | None = None
    is_sandboxed: bool = True
    regrade: bool = False
    shows_hidden_cases: bool = False  # on the students' pages
    assignment_file: Path | None = None
    bank: Path | None = None  # the one that was named, if any
    installation: str = ""  # an earlier run's digest, to publish its verdicts without grading


class GradingRun:
    """Grades a class into one results folder, which it holds until it is closed."""

    def __init__(self, options: GradeOptions) -> None:
        """Reads everything first, so that any fault in the input shows before the long part."""
        self.options = options
        self.assignment = assignment = options.assignment
        if options.out.resolve() == options.submissions.resolve() or options.out.is_file():
            raise DsdrillError(
                tr("The results need a folder of their own, which {out} is not.", out=options.out)
            )
        self.roster = Roster(options.roster) if options.roster else None
        self.column = self.roster.column(options.column, assignment.title) if self.roster else None
        self.installation = options.installation or installation_digest()
        self.faults: dict[str, str] = {}
        self._similar: dict[str, list[Match]] = {}
        banks = {exercise.root for exercise in assignment.exercises}
        self._instructor_paths = [options.out, *filter(None, [options.roster]), *banks]
        with ExitStack() as stack:
            self.workers = [] if options.scheduler else [stack.enter_context(self._new_worker())]
            download = stack.enter_context(
                Download(options.submissions, assignment.exercises, self._instructor_paths)
            )
            self.layout, self.notes = download.layout, list(download.notes)
            if not options.scheduler:  # they load while the files are read
                more = min(options.jobs, len(download) * len(assignment.tested)) - 1
                self.workers += [stack.enter_context(self._new_worker()) for _ in range(more)]
            self.store = stack.enter_context(ResultStore(options.out))
            self.earlier = earlier = EarlierResults(options.out)
            self.folder = OutputFolder(options.out, self.store, earlier)
            self.settings = RunSettings(
                self._seed(earlier), assignment.limits, options.is_sandboxed, assignment.dialect
            )
            self.answers = stack.enter_context(
                closing(AnswerStore(assignment.exercises, self.settings, self.installation))
            )
            records = record_students(download, self.answers)
            self.is_anonymous = download.is_anonymous
            self.records, notes = enrol_class(
                records, self.layout, self.roster, assignment, self.is_anonymous
            )
            self.notes += notes
            self._run_record = self._new_record()
            self.work = self._run_record.work
            self.is_unchanged: dict[tuple[str, str], bool] = {}  # by student id and exercise id
            if last := self.store.fact("run", RunRecord) or recovered_record(earlier):
                self.is_unchanged = dict(self._unchanged_answers(last, earlier))
                unchanged = list(self.is_unchanged.values())
                self.notes += check_continuity(last, self._run_record, unchanged, options.out)
            if assignment.deadline:
                keep_first_arrivals(self.records, self.store, assignment.deadline)
            self.marks = Marks(read_marks(options.out), assignment, self.records)
            given = self.marks, assignment, self.records, self.work
            self.outdated = flag_outdated(*given, last.work if last else {}, self.store)
            self.notes += [*add_blank_lines(*given), *GivenMarks(options.out).notes(self.marks)]
            if options.regrade:
                self.store.forget_verdicts()
            self.queue = self.answers.queue(done=self.store.reusable(self.answers))
            self._closing = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def grade(self) -> Iterator[int]:
        """Grade what is not graded yet. Gives the number of answers in each batch that is done."""
        for graded in self._graded_batches():
            self.store.keep(graded)
            self.faults |= {one.key: one.fault for one in graded if one.fault}
            yield len(graded)
            # These need no verdict, so they are done while the workers are busy.
            for exercise in self.assignment.exercises:
                if not exercise.is_manual and not self.queue.has_any_of(exercise):
                    self.similar(exercise)

    def grades(self, records: Sequence[StudentRecord] = ()) -> Iterator[Grade]:
        """Of these students, or else of all."""
        with self.store.results() as result_of:
            for record in records or self.records:
                grade = mark(record, self.assignment, result_of, self.faults, self.written)
                yield self.marks.apply(grade)

    def written(self, key: str, question: Exercise) -> list[AnswerBlock]:
        return blocks_of(self.answers.submission(key), question)

    def remember(self) -> None:
        """Make this the run that the next one continues."""
        self.store.set_facts(run=self._run_record, seed=self.settings.seed)

    def similar(self, exercise: Exercise) -> list[Match]:
        if exercise.id not in self._similar:
            self._similar[exercise.id] = self._find_similar(exercise)
        return self._similar[exercise.id]

    def _find_similar(self, exercise: Exercise) -> list[Match]:
        """An answer that a team shares is compared once, under one member's id."""
        representatives: dict[object, StudentRecord] = {}
        for record in self.records:
            shared = record.team and (record.team, record.keys.get(exercise.id))
            representatives.setdefault(shared or record.id, record)
        teams = {record.id: record.team for record in self.records}
        texts: dict[str, list[tuple[str, str]]] = {}  # by language
        for record in representatives.values():
            if (code := self.code(record, exercise)) and code[1].own_text:
                texts.setdefault(code[0], []).append((record.id, code[1].own_text))
        matches: list[Match] = []
        for language, sources in texts.items():
            with suppress(BankError):  # it has no reference, which grading has reported
                matches += find_similar(exercise.in_language(language), sources, teams)
        return matches

    def source(self, record: StudentRecord, exercise: Exercise) -> str:
        """The text of the code that was graded, if any was."""
        code = self.code(record, exercise)
        return code[1].text if code else ""

    def code(self, record: StudentRecord, exercise: Exercise) -> tuple[str, Source] | None:
        """The code that was graded, after its language."""
        if exercise.id not in record.keys or exercise.is_manual:
            return None
        return self.answers.code(record.keys[exercise.id], exercise)

    def _graded_batches(self) -> Iterator[list[Graded]]:
        if not self.options.scheduler:
            grade = partial(grade_batch, settings=self.settings)
            return share_out(self.workers, self.queue.after, grade)
        from grader.services.classroom.cluster import grade_on_cluster

        return grade_on_cluster(self.options.scheduler, self.queue, self.settings)

    def _new_worker(self) -> Worker:
        private = [path.resolve() for path in (self.options.submissions, *self._instructor_paths)]
        return Worker(private if self.options.is_sandboxed else None)

    def _seed(self, earlier: EarlierResults) -> int:
        """One that is given replaces the folder's own only when the run has finished."""
        if (given := self.options.seed) is None:
            return self.store.seed(recover=earlier.seed)
        if earlier.results is None:
            self.store.seed(recover=lambda: given)
        return given

    def _new_record(self) -> RunRecord:
        assignment, file = self.assignment, self.options.assignment_file
        return RunRecord(
            assignment.title,
            {e.id: crc32(e.stub.encode("utf-8")) for e in assignment.exercises},
            {
                record.id: {id: self.answers.checksum(key) for id, key in record.keys.items()}
                for record in self.records
                if record.keys
            },
            file.name if file else None,
            assignment.deadline.due.isoformat() if assignment.deadline else None,
            path_from(self.options.out, self.options.submissions),
            self.options.roster.name if self.options.roster else None,
        )

    def _unchanged_answers(
        self, last: RunRecord, earlier: EarlierResults
    ) -> Iterator[tuple[tuple[str, str], bool]]:
        for record, exercise in product(self.records, self.assignment.exercises):
            before, id = last.work.get(record.id, {}), exercise.id
            if id not in before or id not in record.keys:
                continue
            if before[id] is not None:
                yield (record.id, id), before[id] == self.work[record.id][id]
            elif (same := earlier.graded(record.id, self.source(record, exercise))) is not None:
                yield (record.id, id), same


def path_from(start: Path, path: Path) -> str:
    """Relative where it can be, so that a course's folder may be moved, even to another system."""
    start, path = start.resolve(), path.resolve()
    return Path(os.path.relpath(path, start) if start.drive == path.drive else path).as_posix()
