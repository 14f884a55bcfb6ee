"""Grades on a Dask cluster. Each task carries all that it needs, so no disk is shared."""

import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.answer_store import BatchQueue
from grader.services.classroom.batches import Graded, RunSettings, engine_digest
from grader.services.classroom.cluster_worker import BatchTask, end_run, packed_bank, unlike

_REPLY_SECONDS = 15.0
_WORKERLESS_SECONDS = 60.0  # time enough for a cluster to replace one
_TASKS_PER_THREAD = 3
_LOST = tr("its scheduler no longer answers.")


def grade_on_cluster(
    address: str, queue: BatchQueue, settings: RunSettings
) -> Iterator[list[Graded]]:
    if not queue:
        return
    run = secrets.token_hex(8)
    with _connect(address) as client:
        try:
            yield from _grade(client, run, queue, settings)
        except DsdrillError:
            raise
        except Exception as error:  # Dask has a dozen kinds, which vary by version
            why = (str(error) or repr(error)) if client.status == "running" else _LOST
            raise DsdrillError(
                tr(
                    "The cluster at {address} failed: {why}\n"
                    "What has been graded is kept. Run again to resume, with or without "
                    "--scheduler.",
                    address=address,
                    why=why,
                )
            ) from None
        finally:
            with suppress(Exception):  # the workers also clear up by themselves, later
                if client.status == "running":
                    client.run(end_run, run, on_error="ignore", callback_timeout=_REPLY_SECONDS)


def _grade(
    client: Any, run: str, queue: BatchQueue, settings: RunSettings
) -> Iterator[list[Graded]]:
    from distributed import KilledWorker

    threads = _threads(client)
    _require_like_workers(client)
    banks: dict[str, Any] = {}
    sent: dict[Any, list[str]] = {}
    done: SimpleQueue[Any] = SimpleQueue()
    batches = iter(queue)
    while True:
        for exercise, answers in islice(batches, max(_TASKS_PER_THREAD * threads - len(sent), 0)):
            if exercise.id not in banks:  # as a task, which the cluster redoes if it is lost
                banks[exercise.id] = client.submit(bytes, packed_bank(exercise), pure=False)
            task = BatchTask(run, exercise.id, answers, settings)
            future = client.submit(task, banks[exercise.id], pure=False)
            sent[future] = list(answers)
            future.add_done_callback(done.put)
        if not sent:
            return
        try:
            future = done.get(timeout=1)
            graded = future.result(timeout=_REPLY_SECONDS)
        except Empty:
            pass
        except TimeoutError:  # its worker died holding the result, which is being made again
            done.put(future)
        except KilledWorker:
            fault = tr("Each worker that took this answer died.")
            yield [Graded(key, None, fault) for key in sent.pop(future)]
        else:
            del sent[future]
            yield graded
        threads = _threads(client)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise DsdrillError(
            tr(
                "--scheduler needs Dask. Install dsdrill's dask extra, or `pip install "
                "distributed`."
            )
        ) from None
    for name in ("distributed", "distributed.client"):  # they log a traceback for any hiccup
        logging.getLogger(name).setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        return dask.Client(address, timeout=_REPLY_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise DsdrillError(
            tr("Cannot reach a Dask scheduler at {address}: {error}", address=address, error=error)
        ) from None


def _threads(client: Any) -> int:
    """Dask itself would wait for ever for a worker."""
    deadline = time.monotonic() + _WORKERLESS_SECONDS
    while True:
        if client.status != "running":
            raise ConnectionError(_LOST)
        if threads := sum(client.nthreads().values()):
            return int(threads)
        if time.monotonic() > deadline:
            raise ConnectionError(tr("it has no workers."))
        time.sleep(0.2)


def _require_like_workers(client: Any) -> None:
    digests = client.run(engine_digest, on_error="return")
    for address, digest in digests.items():
        # One that has only just died is no reason to stop.
        if digest != engine_digest() and not isinstance(digest, OSError):
            raise unlike(address)
