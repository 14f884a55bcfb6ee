"""Grades on a Dask cluster. Each task carries all that it needs, so no disk is shared."""

import logging
import tempfile
import threading
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from grader.bank import Bank
from grader.bank.copying import Files, catalogues, files_for_grading, write_files
from grader.classroom.batches import Batch, Graded, Terms, Work, engine_digest, grade_batch
from grader.classroom.inbox import Queue
from grader.errors import DsdrillError
from grader.workers import Worker

_PATIENCE_SECONDS = 15
_TASKS_PER_THREAD = 3
_local = threading.local()


def grade_on_cluster(address: str, queue: Queue, terms: Terms) -> Iterator[list[Graded]]:
    distributed, client = _connect(address)
    with client:
        banks: dict[str, Any] = {}
        sent: dict[Any, list[str]] = {}
        batches, running = iter(queue), distributed.as_completed(loop=client.loop)
        while True:
            room = _TASKS_PER_THREAD * max(1, sum(client.nthreads().values())) - len(sent)
            for exercise, works in islice(batches, max(room, 0)):
                if exercise.id not in banks:  # as a task, which the cluster redoes if it is lost
                    files = files_for_grading(exercise) | catalogues([exercise])
                    banks[exercise.id] = client.submit(dict, list(files.items()), pure=False)
                job = _Job(engine_digest(), exercise.id, works, terms)
                future = client.submit(job, banks[exercise.id], pure=False)
                sent[future] = [work.key for work in works]
                running.add(future)
            if not sent:
                return
            future = next(running)
            keys = sent.pop(future)
            try:
                yield future.result()
            except distributed.KilledWorker:
                yield [Graded(key, None, "Each worker that took this answer died.") for key in keys]
            except distributed.client.FutureCancelledError:
                raise DsdrillError(f"Lost the cluster at {address}. Run again to resume.") from None


def _connect(address: str) -> tuple[Any, Any]:
    try:
        import distributed
    except ImportError:
        raise DsdrillError(
            '--scheduler needs Dask. Install dsdrill with its "dask" extra.'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DsdrillError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        digests = client.run(engine_digest)
    except (TimeoutError, ImportError) as error:
        client.close()
        raise DsdrillError(f"The cluster has no workers with dsdrill installed: {error}") from None
    if set(digests.values()) != {engine_digest()}:
        client.close()
        raise _unlike()
    return dask, client


def _unlike() -> DsdrillError:
    return DsdrillError(
        "A worker has other versions of dsdrill, Python, numpy, pandas, scipy or DuckDB than this "
        "machine, so it might grade differently. Install the same ones everywhere."
    )


class _Job:
    """An object, because Dask would look for tasks inside tuples and lists."""

    def __init__(self, engine: str, exercise_id: str, works: list[Work], terms: Terms) -> None:
        self._parts = engine, exercise_id, works, terms

    def __call__(self, files: Files) -> list[Graded]:
        engine, exercise_id, works, terms = self._parts
        if engine != engine_digest():  # it has joined since the start
            raise _unlike()
        if getattr(_local, "terms", None) != terms:
            _begin_run(terms)
        if _local.banks.get(exercise_id, (None,))[0] != files:
            root = Path(tempfile.mkdtemp(dir=_local.folder.name))
            write_files(root, files)
            _local.banks[exercise_id] = files, Bank(root).find(exercise_id)
        return grade_batch(_local.worker, Batch(_local.banks[exercise_id][1], works), terms)


def _begin_run(terms: Terms) -> None:
    """Each of a Dask worker's threads keeps a judge, and the suites that it was sent."""
    import distributed

    if hasattr(_local, "worker"):
        _local.worker.close()
        _local.folder.cleanup()
    _local.folder = tempfile.TemporaryDirectory(dir=distributed.get_worker().local_directory)
    _local.worker = Worker([Path(_local.folder.name)] if terms.is_sandboxed else None)
    _local.terms, _local.banks = terms, {}
