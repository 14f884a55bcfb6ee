"""Lets Ctrl-C end a wait for another process's reply, which on Windows it does not by itself."""

import io
import os
import queue
import threading
from contextlib import suppress
from typing import IO, Any

from grader.runner import system

_CHUNK_BYTES = 65_536


def interruptible(pipe: IO[bytes]) -> IO[bytes]:
    """To be read in place of `pipe`. After an interrupt, end the writer and then close it."""
    if system.WAIT_SECONDS is None:
        return pipe
    return io.BufferedReader(_ThreadedReader(pipe), _CHUNK_BYTES)


class _ThreadedReader(io.RawIOBase):
    """Has a thread do the blocking reads, so that the caller can wait in short steps."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._sizes: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._serve, args=[pipe.fileno()], daemon=True).start()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._sizes.put(min(len(buffer), _CHUNK_BYTES))
        while True:
            with suppress(queue.Empty):
                chunk = self._chunks.get(timeout=system.WAIT_SECONDS)
                buffer[: len(chunk)] = chunk
                return len(chunk)

    def close(self) -> None:
        super().close()
        self._sizes.put(0)
        self._pipe.close()

    def _serve(self, descriptor: int) -> None:
        while size := self._sizes.get():
            try:
                self._chunks.put(os.read(descriptor, size))
            except OSError:  # to the caller, the same as a writer that has ended
                self._chunks.put(b"")
