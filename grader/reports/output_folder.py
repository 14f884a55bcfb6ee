"""Writes a run's files so that a kill leaves none half written, and a hand edit is never lost."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import IO

from grader.classroom.ledger import Ledger
from grader.errors import DsdrillError
from grader.practice.workspace import add_file

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class OutputFolder:
    def __init__(self, root: Path, ledger: Ledger) -> None:
        self.root = root
        self.notes: list[str] = []
        self._ledger = ledger
        self._pages: dict[str, str] = {}  # by their names as a Mac or Windows compares them
        (root / "feedback").mkdir(exist_ok=True)

    @contextmanager
    def replacing(self, name: str) -> Iterator[IO[bytes]]:
        draft = self.root / ".dsdrill" / f"{name}.part"
        with draft.open("wb") as file:
            yield file
        try:
            draft.replace(self.root / name)
        except PermissionError:
            raise DsdrillError(
                f"Cannot replace {self.root / name}. Close it if it is open, and run again: "
                "nothing needs to be graded twice."
            ) from None

    def write_sheet(self, name: str, data: bytes | None) -> None:
        """None removes an earlier run's sheet, which would now be out of date."""
        path, ours = self.root / name, self._ledger.fact(name, [])
        if path.exists() and _digest(old := path.read_bytes()) not in ours and old != data:
            copies = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
            copy = next(copy for copy in copies if add_file(copy, old, durably=True))
            self.notes.append(
                f"{name} had been changed by hand, and is kept as {copy.name}. "
                "To set points for good, use overrides.csv."
            )
        if data is None:
            path.unlink(missing_ok=True)
            return
        self._ledger.set_fact(name, [*ours[-1:], _digest(data)])
        with self.replacing(name) as file:
            file.write(data)

    def write_page(self, student_id: str, page: bytes) -> str:
        """Gives its path within the folder. The id is the name wherever any system allows it."""
        stem = re.sub(r"[^\w\-@.+ ()\[\],']", "_", student_id)[:60].strip(". ")
        is_taken = f"feedback/{stem}.html".casefold() in self._pages
        if stem != student_id or is_taken or _RESERVED_ON_WINDOWS.fullmatch(stem.split(".")[0]):
            stem = f"{stem.replace('.', '_')}-{_digest(student_id.encode('utf-8'))[:8]}"
        name = f"feedback/{stem}.html"
        self._pages[name.casefold()] = name
        (self.root / name).write_bytes(page)
        return name

    def remove_stale_pages(self) -> None:
        for name in self._ledger.fact("pages", []):
            old, new = self.root / "feedback" / Path(name).name, self._pages.get(name.casefold())
            if name != new and old.exists() and not (new and old.samefile(self.root / new)):
                old.unlink()
        self._ledger.set_fact("pages", list(self._pages.values()))


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
