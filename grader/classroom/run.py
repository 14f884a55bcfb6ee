"""One run of `dsdrill grade`, from the download to the grades."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple, Self

from grader import sources
from grader.bank import Exercise
from grader.classroom import corrections
from grader.classroom.assignment import Assignment
from grader.classroom.batches import Graded, Terms, grade_batch
from grader.classroom.enrolment import Entrant, enrol_class, take_in
from grader.classroom.inbox import Inbox
from grader.classroom.intake import Download
from grader.classroom.ledger import Ledger
from grader.classroom.marking import Grade, mark
from grader.classroom.sheets import Roster
from grader.classroom.similarity import Match, find_similar
from grader.errors import BankError, DsdrillError
from grader.sources import Source
from grader.workers import Worker, share_out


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


class Run:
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
            self.ledger = stack.enter_context(Ledger(order.out))
            self.terms = Terms(self.ledger.seed(order.seed), assignment.limits, order.is_sandboxed)
            self.inbox = stack.enter_context(closing(Inbox(assignment.exercises, self.terms)))
            entrants = take_in(download, self.inbox)
            self.entrants, notes = enrol_class(entrants, self.layout, self.roster, assignment)
            self.notes += notes
            self._compare_with_last_class()
            overrides_file = order.out / "overrides.csv"
            self._overrides = corrections.overrides_in(overrides_file, assignment, self.entrants)
            corrections.note_outdated(self._overrides, self.entrants, self.inbox, self.ledger)
            self.queue = self.inbox.queue(done=self.ledger.keys())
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

    def similar(self, exercise: Exercise) -> list[Match]:
        texts = ((entrant.id, self.source(entrant, exercise)) for entrant in self.entrants)
        try:
            return find_similar(exercise, ((id, text) for id, text in texts if text))
        except BankError:  # it has no reference, which grading has reported
            return []

    def source(self, entrant: Entrant, exercise: Exercise) -> str:
        """The code that was graded, if any was."""
        if exercise.id not in entrant.keys:
            return ""
        _, data, is_notebook = self.inbox.work(entrant.keys[exercise.id])
        source = sources.read(exercise, data, is_notebook)
        return source.text if isinstance(source, Source) else ""

    def _graded_batches(self) -> Iterator[list[Graded]]:
        if not self.order.scheduler:
            return share_out(
                self._workers,
                self.queue.after,
                lambda on, batch: grade_batch(on, batch, self.terms),
            )
        from grader.classroom.cluster import grade_on_cluster

        return grade_on_cluster(self.order.scheduler, self.queue, self.terms)

    def _bank_roots(self) -> list[Path]:
        return list({exercise.root for exercise in self.assignment.exercises})

    def _new_worker(self) -> Worker:
        order = self.order
        private = [order.submissions, order.out, *filter(None, [order.roster]), *self._bank_roots()]
        return Worker([path.resolve() for path in private] if order.is_sandboxed else None)

    def _compare_with_last_class(self) -> None:
        """A run replaces all the results, so one on the late work alone would wipe out the rest."""
        earlier = self.ledger.fact("students", [])
        present = [entrant.id for entrant in self.entrants if entrant.keys]
        gone = sorted(set(earlier) - set(present))
        if len(gone) > max(1, len(earlier) / 2):
            raise DsdrillError(
                f"{len(gone)} of the {len(earlier)} students graded in {self.order.out} have no "
                f"work in {self.order.submissions}, and would lose their results. Put the new work "
                "with the earlier submissions, or name another --out."
            )
        if gone:
            self.notes.append(f"Graded last time, but with no work now: {', '.join(gone)}.")
        self.ledger.set_fact("students", present)
