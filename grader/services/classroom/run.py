"""One run of `dsdrill grade`, from the download to the grades."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path
from typing import NamedTuple, Self
from zlib import crc32

from grader import languages
from grader.bank import Exercise
from grader.languages.source import Source
from grader.model.errors import BankError, DsdrillError
from grader.services.classroom import corrections
from grader.services.classroom.answer_store import AnswerStore
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.batches import Graded, Terms, grade_batch
from grader.services.classroom.continuity import RunRecord, check_continuity, recovered_record
from grader.services.classroom.earlier_results import EarlierResults
from grader.services.classroom.enrolment import StudentRecord, enrol_class, take_in
from grader.services.classroom.intake import Download
from grader.services.classroom.marking import Grade, mark
from grader.services.classroom.output_folder import OutputFolder
from grader.services.classroom.result_store import ResultStore
from grader.services.classroom.sheets import Roster
from grader.services.classroom.similarity import Match, find_similar
from grader.services.classroom.timing import keep_first_arrivals
from grader.services.workers import Worker, share_out


class Order(NamedTuple):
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


class Run:
    """Grades a class into one results folder, which it holds until it is closed."""

    def __init__(self, order: Order) -> None:
        """Reads everything first, so that any fault in the input shows before the long part."""
        self.order = order
        self.assignment = assignment = order.assignment
        if order.out.resolve() == order.submissions.resolve() or order.out.is_file():
            raise DsdrillError(f"The results need a folder of their own, which {order.out} is not.")
        self.roster = Roster(order.roster) if order.roster else None
        self.column = self.roster.column(order.column, assignment.title) if self.roster else None
        self.faults: dict[str, str] = {}
        with ExitStack() as stack:
            self._workers = [] if order.scheduler else [stack.enter_context(self._new_worker())]
            beside = [order.out, *filter(None, [order.roster]), *self._bank_roots()]
            download = stack.enter_context(
                Download(order.submissions, assignment.exercises, beside)
            )
            self.layout, self.notes = download.layout, list(download.notes)
            if not order.scheduler:  # they load while the files are read
                more = min(order.jobs, len(download) * len(assignment.parts)) - 1
                self._workers += [stack.enter_context(self._new_worker()) for _ in range(more)]
            self.ledger = stack.enter_context(ResultStore(order.out))
            earlier = EarlierResults(order.out)
            self.folder = OutputFolder(order.out, self.ledger, earlier)
            self.terms = Terms(self._seed(earlier), assignment.limits, order.is_sandboxed)
            self.inbox = stack.enter_context(closing(AnswerStore(assignment.exercises, self.terms)))
            entrants = take_in(download, self.inbox)
            self.is_anonymous = download.is_anonymous
            self.entrants, notes = enrol_class(
                entrants, self.layout, self.roster, assignment, self.is_anonymous
            )
            self.notes += notes
            self._record = self._new_record()
            if last := self.ledger.fact("run", RunRecord) or recovered_record(earlier):
                unchanged = list(self._unchanged_answers(last, earlier))
                self.notes += check_continuity(last, self._record, unchanged, order.out)
            if assignment.deadline:
                keep_first_arrivals(self.entrants, self.ledger, assignment.deadline)
            overrides_file = order.out / "overrides.csv"
            self._overrides = corrections.overrides_in(overrides_file, assignment, self.entrants)
            corrections.note_outdated(self._overrides, self.entrants, self.inbox, self.ledger)
            if order.regrade:
                self.ledger.forget_verdicts()
            self.queue = self.inbox.queue(done=self.ledger.reusable(self.inbox))
            self._closing = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def grade(self) -> Iterator[int]:
        """Grade what is not graded yet. Gives the number of answers in each batch that is done."""
        for graded in self._graded_batches():
            self.ledger.keep(graded)
            self.faults |= {one.key: one.fault for one in graded if one.fault}
            yield len(graded)

    def grades(self) -> Iterator[Grade]:
        with self.ledger.results() as result_of:
            for entrant in self.entrants:
                yield mark(entrant, self.assignment, result_of, self.faults, self._overrides)

    def remember(self) -> None:
        """Make this the run that the next one continues."""
        self.ledger.set_facts(run=self._record, seed=self.terms.seed)

    def similar(self, exercise: Exercise) -> list[Match]:
        """One member stands for the answer that a team shares."""
        standing: dict[object, StudentRecord] = {}
        for entrant in self.entrants:
            shared = entrant.team and (entrant.team, entrant.keys.get(exercise.id))
            standing.setdefault(shared or entrant.id, entrant)
        texts = ((entrant.id, self.source(entrant, exercise)) for entrant in standing.values())
        teams = {entrant.id: entrant.team for entrant in self.entrants}
        try:
            return find_similar(exercise, ((id, text) for id, text in texts if text), teams)
        except BankError:  # it has no reference, which grading has reported
            return []

    def source(self, entrant: StudentRecord, exercise: Exercise) -> str:
        """The code that was graded, if any was."""
        if exercise.id not in entrant.keys:
            return ""
        source = languages.read(exercise, self.inbox.work(entrant.keys[exercise.id]).submission)
        return source.text if isinstance(source, Source) else ""

    def _graded_batches(self) -> Iterator[list[Graded]]:
        if not self.order.scheduler:
            return share_out(
                self._workers,
                self.queue.after,
                lambda on, batch: grade_batch(on, batch, self.terms),
            )
        from grader.services.classroom.cluster import grade_on_cluster

        return grade_on_cluster(self.order.scheduler, self.queue, self.terms)

    def _bank_roots(self) -> list[Path]:
        return list({exercise.root for exercise in self.assignment.exercises})

    def _new_worker(self) -> Worker:
        order = self.order
        private = [order.submissions, order.out, *filter(None, [order.roster]), *self._bank_roots()]
        return Worker([path.resolve() for path in private] if order.is_sandboxed else None)

    def _seed(self, earlier: EarlierResults) -> int:
        """One that is given replaces the folder's own only when the run has finished."""
        if (given := self.order.seed) is None:
            return self.ledger.seed(recover=earlier.seed)
        if earlier.results is None:
            self.ledger.seed(recover=lambda: given)
        return given

    def _new_record(self) -> RunRecord:
        assignment, file = self.assignment, self.order.assignment_file
        return RunRecord(
            assignment.title,
            {e.id: crc32(e.stub.encode("utf-8")) for e in assignment.exercises},
            {
                entrant.id: {id: self.inbox.checksum(key) for id, key in entrant.keys.items()}
                for entrant in self.entrants
                if entrant.keys
            },
            file.name if file else None,
            assignment.deadline.due.isoformat() if assignment.deadline else None,
            _path_from(self.order.out, self.order.submissions),
        )

    def _unchanged_answers(self, last: RunRecord, earlier: EarlierResults) -> Iterator[bool]:
        for entrant, exercise in product(self.entrants, self.assignment.exercises):
            before, id = last.work.get(entrant.id, {}), exercise.id
            if id not in before or id not in entrant.keys:
                continue
            if before[id] is not None:
                yield before[id] == self._record.work[entrant.id][id]
            elif (same := earlier.graded(entrant.id, self.source(entrant, exercise))) is not None:
                yield same


def _path_from(start: Path, path: Path) -> str:
    """Relative where it can be, so that a course's folder may be moved."""
    start, path = start.resolve(), path.resolve()
    return os.path.relpath(path, start) if start.drive == path.drive else str(path)
