"""Opens and saves an answer for the browser's editor, which other editors may work beside.

A save names the version that it was typed on, and is refused if the file has moved on. What was
last typed is also kept in `.dsdrill/typed/`, since another editor may write over it later.
"""

import hashlib
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.bank import Exercise
from grader.bank.layout import SUFFIXES
from grader.languages.source import text_of
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.runner import limits
from grader.services.practice.workspace import Workspace, is_untouched, read_answer, replace_file

_SAVING = threading.Lock()


class FileText(NamedTuple):
    """What an answer's file holds at one moment."""

    text: str
    version: str
    statement_lines: int  # at its head


class AnswerFile:
    """One answer in a workspace, which is never overwritten unseen."""

    def __init__(self, workspace: Workspace, exercise: Exercise, path: Path | None = None) -> None:
        """`path` is for a file other than the exercise's usual one, such as an interview's."""
        self.exercise = exercise
        self.path = workspace.root / (path or workspace.path(exercise))
        is_inside = self.path.is_relative_to(workspace.root)
        self.name = self.path.relative_to(workspace.root) if is_inside else Path("..")
        is_hidden = any(part.startswith(".") for part in self.name.parts)
        if is_hidden or self.name.suffix not in SUFFIXES.values():
            raise DsdrillError(tr("{path} is not an answer in this workspace.", path=path))
        self._workspace = workspace
        self._typed = workspace.state / "typed" / self.name

    def read(self) -> FileText:
        """A missing file reads as the stub."""
        return self._as_text(self._data())

    def save(self, text: str, version: str) -> FileText:
        """Gives what the file then holds, which is another text if `version` is out of date."""
        with _SAVING:
            old = self._data()
            found = self._as_text(old)
            if found.version != version or found.text == text:
                return found
            data = text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode("utf-8")
            self._require_small(data)
            self._take_overwritten()
            if text_of(old)[1]:  # its encoding was guessed, perhaps wrongly
                self._back_up(old)
            replace_file(self._typed, data)
            try:
                replace_file(self.path, data)
            except OSError:
                self._typed.unlink()
                raise
            return self._as_text(data)

    def keep(self, text: str) -> None:
        """Back up the text that lost, when the learner chose between two."""
        self._back_up(text.encode("utf-8"))

    def look(self) -> tuple[FileText, str | None]:
        """Also gives, once, what was typed here if something else has since replaced it."""
        with _SAVING:
            return self.read(), self._take_overwritten()

    def _take_overwritten(self) -> str | None:
        with suppress(FileNotFoundError):
            typed = self._typed.read_bytes()
            if typed.split() != self._data().split():
                is_lost = self._back_up(typed)
                self._typed.unlink()
                return text_of(typed)[0] if is_lost else None
        return None

    def _back_up(self, data: bytes) -> bool:
        """False if there is no need: it is the stub, or has a backup already."""
        kept = (path.read_bytes() for path in self._workspace.backups(self.exercise))
        if is_untouched(self.exercise, data) or data in kept:
            return False
        self._workspace.back_up(self.exercise, data, self.path.suffix)
        return True

    def _data(self) -> bytes:
        try:
            data = read_answer(self.path)
        except FileNotFoundError:
            return self.exercise.stub.encode("utf-8")
        self._require_small(data)
        return data

    def _require_small(self, data: bytes) -> None:
        if len(data) > limits.SOURCE_BYTES:
            raise DsdrillError(tr("{file} is past the size limit of 1 MB.", file=self.name))

    def _as_text(self, data: bytes) -> FileText:
        text, _ = text_of(data)
        head = text.removesuffix(self.exercise.without_statement(text))
        lines = len(head.rstrip().splitlines())
        return FileText(text, hashlib.sha256(data).hexdigest()[:32], lines)
