"""The files that students were given, in a bundle or a workspace."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.bank import Exercise
from grader.bank.layout import schema_paths, stub_paths
from grader.services.classroom.intake.filenames import LANGUAGES


class StarterFiles:
    """Tells the files that came with an assignment from a student's own."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        roots = sorted({exercise.root for exercise in exercises})
        stubs = [path for root in roots for path in stub_paths(root)]
        self.assigned = {e.filename: e for e in exercises if not e.is_manual}
        self.manual = {e.filename: e for e in exercises if e.is_manual}
        self.stubs = {path.name: path for path in stubs}  # the whole bank's
        self.stubs |= {name: question.stub_path for name, question in self.manual.items()}
        self.topics = {path.parent.name for path in stubs}
        # Two banks may use one name.
        self._schema_paths = [path for root in roots for path in schema_paths(root)]
        self.schemas = {path.name for path in self._schema_paths}
        unassigned = [path for path in stubs if path.name not in self.assigned]
        data = [path for root in roots for path in root.glob("data/*.*")]
        self._data = {PurePosixPath(name).name for each in exercises for name in each.entry.data}
        self._places = {(path.parent.name, path.name) for path in unassigned + data}

    def came_with_it(self, folder: str, name: str) -> bool:
        """Whether a file by this name, in a folder by that name, is no concern of the grader."""
        if name in self.assigned or name in self.manual:
            return False
        if name in self._data and not name.endswith(tuple(LANGUAGES)):
            return True  # which a notebook writes beside itself
        return folder == "schemas" or name.lower() == "readme.md" or (folder, name) in self._places

    def is_schema(self, name: str, data: bytes) -> bool:
        """Outside its folder a name is not enough: loans.sql could be a student's query."""
        namesakes = (path for path in self._schema_paths if path.name == name)
        return _lines(data) in (_lines(path.read_bytes()) for path in namesakes)


def _lines(data: bytes) -> list[bytes]:
    return data.removeprefix(BOM_UTF8).strip().splitlines()
