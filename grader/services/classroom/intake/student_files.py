"""One student's files, gathered from their folders and zips within the limits."""

from typing import NamedTuple

from grader.model.message import tr
from grader.services.classroom.intake import limits
from grader.services.classroom.intake.archives import archive_stem, require_zip, zip_in_memory
from grader.services.classroom.intake.entries import (
    DownloadEntry,
    ReadBudget,
    RefusedError,
    refused,
)
from grader.services.classroom.intake.filenames import copy_number
from grader.services.classroom.intake.junk import is_junk, without_junk
from grader.services.classroom.intake.uploads import Upload


class StudentFile(NamedTuple):
    """One of a student's files, and the upload that it came in."""

    entry: DownloadEntry
    upload: Upload
    parts: tuple[str, ...]  # its path, as the student named it
    zip_copy: int  # the copy number of the zip that it came in

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def folder(self) -> str:
        return self.parts[-2] if len(self.parts) > 1 else ""


class StudentFiles:
    """All of one student's files, and why any could not be read."""

    def __init__(self, uploads: list[Upload]) -> None:
        self.files: list[StudentFile] = []
        self.refusals: list[str] = []
        self.latest_refused = 0  # the order of the last upload that had a refusal
        self.notebooks: dict[StudentFile, bytes] = {}  # those that were read, with their outputs
        self._budget = ReadBudget(limits.STUDENT_BYTES)
        self._gather(uploads)

    def read(self, file: StudentFile, limit: int, is_notebook: bool = False) -> bytes | None:
        try:
            data = self._budget.read(file.entry, limit)
        except RefusedError as reason:
            self._refuse(file, reason)
            return None
        if is_notebook:
            self.notebooks[file] = data
        return data

    def _refuse(self, file: StudentFile, reason: RefusedError) -> None:
        self.refusals.append(refused(file.path or file.entry.name, reason))
        self.latest_refused = max(self.latest_refused, file.upload.order)

    def _gather(self, uploads: list[Upload]) -> None:
        # Breadth first and latest first, so that a limit cuts off what matters least.
        queue = [
            (StudentFile(upload.entry, upload, (upload.name,) if upload.name else (), 0), 0)
            for upload in sorted(uploads, key=lambda upload: -upload.order)
            if not is_junk(upload.name)
        ]
        for file, zips_around in queue:
            try:
                inside = self._open(file, zips_around)
                if inside is None:
                    self.files.append(file)
                    continue
                if len(queue) + len(inside) > limits.STUDENT_ENTRIES:
                    raise RefusedError(
                        tr("there are more than {n:,} files", n=limits.STUDENT_ENTRIES)
                    )
            except RefusedError as reason:
                self._refuse(file, reason)
                continue
            copy = file.zip_copy
            if not file.entry.is_folder:
                zips_around += 1
                copy += copy_number(archive_stem(file.parts[-1]) or "")
            queue += [
                (StudentFile(entry, file.upload, (*file.parts, entry.name), copy), zips_around)
                for entry in inside
            ]

    def _open(self, file: StudentFile, zips_around: int) -> list[DownloadEntry] | None:
        """What a folder or a zip holds. None for any other file."""
        entry = file.entry
        if entry.refusal:
            raise RefusedError(entry.refusal)
        if entry.is_folder:
            if len(file.parts) > limits.FOLDER_DEPTH:
                raise RefusedError(tr("it is more than {n} folders deep", n=limits.FOLDER_DEPTH))
            return without_junk(entry.children())
        if not file.parts:
            raise RefusedError(tr("it should be a folder"))
        if not archive_stem(entry.name):
            return None
        require_zip(entry.name)
        if zips_around >= limits.ZIP_DEPTH:
            raise RefusedError(tr("it is more than {n} zips deep", n=limits.ZIP_DEPTH))
        data = self._budget.read(entry, limits.ZIP_BYTES)
        return without_junk(zip_in_memory(data, limits.ZIP_ENTRIES).children())
