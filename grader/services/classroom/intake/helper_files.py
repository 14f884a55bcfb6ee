"""Finds, among a student's files, the helper files that an answer imports."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from grader import languages
from grader.model.submission import Submission
from grader.services.classroom.intake.uploads import ADDED_BY_HAND, Upload

if TYPE_CHECKING:
    from grader.services.classroom.intake.versions import Candidate

COPY_MARK = re.compile(r"(?:-[0-9]+| ?\([0-9]+\))(?=\.\w+$)")


class HelperFinder:
    """Looks in the answer's own folder, and takes the latest copy of each file."""

    def __init__(
        self, candidates: Iterable["Candidate"], read: Callable[["Candidate"], bytes | None]
    ) -> None:
        self._read = read
        self._copies: defaultdict[str, list[Candidate]] = defaultdict(list)
        for candidate in sorted(candidates, key=lambda c: (c.file.upload.order, c.name.copy)):
            self._copies[COPY_MARK.sub("", candidate.file.path)].append(candidate)

    def add_to(self, submission: Submission, answer: "Candidate") -> Submission:
        def read(name: str) -> bytes | None:
            copies = self._beside(answer, name)
            return self._read(copies[-1]) if copies else None

        return languages.with_helpers(submission, read)

    def claim(self, submission: Submission, answer: "Candidate") -> list[Upload]:
        """Marks its helpers as used. Gives the upload in which each first came as it is now."""
        uploads = []
        for name, data in submission.helpers.items():
            copies = self._beside(answer, name)
            for copy in copies:
                copy.is_claimed = True
            first = next(copy.file.upload for copy in copies if self._read(copy) == data)
            if first.order != ADDED_BY_HAND:
                uploads.append(first)
        return uploads

    def _beside(self, answer: "Candidate", name: str) -> list["Candidate"]:
        return self._copies.get("/".join([*answer.file.parts[:-1], name]), [])
