"""Has the workers draw the students' pages, which are half of the work after grading."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING, TypeVar

from grader.model.errors import WorkerError
from grader.services.classroom.views import FeedbackPage
from grader.services.workers import Worker

if TYPE_CHECKING:
    from grader.judge import Judge

T = TypeVar("T")
Render = Callable[[FeedbackPage], bytes]
_STUDENTS_AT_A_TIME = 8


def rendered(
    students: Iterable[tuple[T, list[FeedbackPage]]], render: Render, workers: Sequence[Worker]
) -> Iterator[tuple[T, list[bytes]]]:
    """In order. With no workers, or if one fails, the pages are drawn here."""
    if not workers:
        yield from ((student, list(map(render, pages))) for student, pages in students)
        return
    busy: deque[tuple[Worker, list[T], list[list[FeedbackPage]]]] = deque()

    def finish_oldest() -> Iterator[tuple[T, list[bytes]]]:
        worker, group, pages = busy.popleft()
        try:
            files = worker.outcome()
        except WorkerError:
            files = _render_all(None, render, pages)
        return zip(group, files, strict=True)

    waiting = iter(students)
    for worker in cycle(workers):
        if not (group := list(islice(waiting, _STUDENTS_AT_A_TIME))):
            break
        done = finish_oldest() if len(busy) == len(workers) else ()
        pages = [own for _, own in group]
        worker.begin(_render_all, render, pages)
        busy.append((worker, [student for student, _ in group], pages))
        yield from done
    while busy:
        yield from finish_oldest()


def _render_all(
    judge: "Judge | None", render: Render, pages: list[list[FeedbackPage]]
) -> list[list[bytes]]:
    return [list(map(render, own)) for own in pages]
