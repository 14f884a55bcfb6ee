"""Finds one student's answers to the questions that are marked by hand."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from grader.bank import Exercise
from grader.languages.source import text_of
from grader.model.submission import NOTEBOOK
from grader.runner.limits import NOTEBOOK_BYTES
from grader.services.classroom.intake.filenames import LANGUAGES, Filename, Filenames
from grader.services.classroom.intake.helper_files import COPY_MARK
from grader.services.classroom.intake.starter import StarterFiles
from grader.services.classroom.intake.student import ChosenAnswer
from grader.services.classroom.intake.student_files import StudentFile, StudentFiles
from grader.services.classroom.intake.uploads import ADDED_BY_HAND, Upload
from grader.services.classroom.intake.versions import Candidate, latest
from grader.services.classroom.intake.written_cells import (
    IMAGE_TYPES,
    WrittenNotebook,
    text_blocks,
)
from grader.services.classroom.written_answer import (
    ANSWER_BYTES,
    AnswerBlock,
    as_submission,
    tidied,
    within_limits,
)

_TEXTS = {".md", ".markdown", ".txt", ".tex", ".rmd", ".qmd"}
_DOCUMENTS = {".pdf", ".docx", ".doc", ".odt", ".rtf", ".pptx", ".xlsx", ".heic"}
_SHOWN = {*_TEXTS, *_DOCUMENTS, *IMAGE_TYPES}
_LINKED_IMAGE = re.compile(r"!\[[^\]\n]{0,200}\]\(<?([^)>\n]{1,200}?)>?(?: \"[^\"\n]*\")?\)")


class _Piece(NamedTuple):
    candidate: Candidate
    blocks: list[AnswerBlock]


_Pieces = defaultdict[Exercise, list[_Piece]]


class WrittenAnswers:
    """Those in the student's notebooks, and in the files that are named after a question."""

    def __init__(self, files: StudentFiles, starter: StarterFiles, filenames: Filenames) -> None:
        self.used: set[str] = set()  # the paths of the files that were for these questions
        self.has_notebook = False
        self._files, self._filenames, self._questions = files, filenames, starter.manual
        self._in_notebooks: _Pieces = defaultdict(list)
        self._in_files: _Pieces = defaultdict(list)
        self._by_name: defaultdict[str, list[StudentFile]] = defaultdict(list)
        for file in files.files:
            self._by_name[file.parts[-1]].append(file)
        for file in files.files if self._questions else ():
            if not starter.came_with_it(file.folder, file.parts[-1]):
                self._read(file)

    def choose(self) -> dict[Exercise, ChosenAnswer]:
        """One that was left blank is no answer."""
        found = {question: self._pieces(question) for question in self._questions.values()}
        return {q: self._answer(q, pieces) for q, pieces in found.items() if pieces}

    def notebooks(self) -> dict[Exercise, StudentFile]:
        """The one that holds each answer. With no answer, the latest is where to look for one."""
        by_age = sorted(self._files.notebooks, key=lambda file: file.upload.order)
        found = {}
        for question in self._questions.values():
            files = [piece.candidate.file for piece in self._pieces(question)] or by_age[-1:]
            if file := next((one for one in files if one in self._files.notebooks), None):
                found[question] = file
        return found

    def _read(self, file: StudentFile) -> None:
        name = self._filenames.read(file.parts[-1])
        if name and name.suffix == NOTEBOOK:
            self._read_notebook(file, name)
            return
        path = PurePosixPath(name.text if name else file.parts[-1])
        suffix = path.suffix.lower()
        # A name is read as a notebook's would be, since that may be for any exercise.
        name = self._filenames.read(path.stem + NOTEBOOK)
        if name is None or not (suffix in _SHOWN or (suffix in LANGUAGES and name.is_exact)):
            return
        questions = self._named_by(name) or self._named_by(
            self._filenames.read(file.folder + NOTEBOOK), exactly=True
        )
        if questions and (data := self._files.read(file, ANSWER_BYTES)) is not None:
            self.used.add(file.path)
            for question in questions:
                self._keep(self._in_files, question, Candidate(file, name), _content(suffix, data))

    def _read_notebook(self, file: StudentFile, name: Filename) -> None:
        self.has_notebook = True
        if (data := self._files.read(file, NOTEBOOK_BYTES, is_notebook=True)) is None:
            return
        try:
            notebook = WrittenNotebook(data)
        except (ValueError, RecursionError):  # which the search for code reports
            return
        found = notebook.answers(list(self._questions.values()))
        found |= {q: notebook.whole() for q in self._named_by(name) if q not in found}
        for question, blocks in found.items():
            self.used.add(file.path)
            self._keep(self._in_notebooks, question, Candidate(file, name), blocks)

    def _named_by(self, name: Filename | None, exactly: bool = False) -> list[Exercise]:
        named = name.exercises if name and (name.is_exact or not exactly) else ()
        return [self._questions[one] for one in named if one in self._questions]

    def _keep(
        self, pieces: _Pieces, question: Exercise, candidate: Candidate, blocks: list[AnswerBlock]
    ) -> None:
        if tidied(blocks, question.statement):
            linked = self._linked(candidate.file, blocks)
            pieces[question].append(_Piece(candidate, [*tidied(blocks), *linked]))

    def _linked(self, answer: StudentFile, blocks: list[AnswerBlock]) -> Iterator[AnswerBlock]:
        """The images that its Markdown shows, if they were handed in too."""
        links = (_LINKED_IMAGE.findall(block.text) for block in blocks if block.kind == "text")
        for name in dict.fromkeys(PurePosixPath(unquote(one)).name for of in links for one in of):
            media_type = IMAGE_TYPES.get(PurePosixPath(name).suffix.lower())
            if media_type and (files := self._by_name.get(name)):
                file = max(files, key=lambda f: (f.upload.order, f.folder == answer.folder))
                if data := self._files.read(file, ANSWER_BYTES):
                    self.used.add(file.path)
                    yield AnswerBlock("image", media_type, data)

    def _pieces(self, question: Exercise) -> list[_Piece]:
        """The latest of each file. hw-2.ipynb is a copy, but q1-2.png may be a second plot."""
        rivals = defaultdict(list)
        for piece in self._in_notebooks[question]:
            rivals[COPY_MARK.sub("", piece.candidate.name.text).casefold()].append(piece)
        for piece in self._in_files[question]:
            rivals[piece.candidate.file.parts[-1].casefold()].append(piece)
        chosen = []
        for pieces in rivals.values():
            best, _ = latest([piece.candidate for piece in pieces], question.filename)
            chosen += [piece for piece in pieces if piece.candidate is best]
        current = [piece for piece in chosen if not piece.candidate.backup_marks] or chosen
        return sorted(current, key=_reading_order)

    def _answer(self, question: Exercise, pieces: Sequence[_Piece]) -> ChosenAnswer:
        shown: list[_Piece] = []
        seen: set[AnswerBlock] = set()
        for piece in pieces:  # a copy, or an image that the text has shown, adds nothing
            if not seen.issuperset(piece.blocks):
                shown.append(piece)
                seen.update(piece.blocks)
        blocks = []
        for piece in shown:
            heading = [AnswerBlock("heading", piece.candidate.file.path)] if shown[1:] else []
            blocks += [*heading, *piece.blocks]
        uploads = (self._first_upload(question, piece) for piece in shown)
        last = max(uploads, key=lambda upload: upload.arrival)
        filename = ", ".join(piece.candidate.file.parts[-1] for piece in shown)
        submission = as_submission(within_limits(blocks))
        return ChosenAnswer(filename, submission, last.time, last.marked_late)

    def _first_upload(self, question: Exercise, chosen: _Piece) -> Upload:
        pieces = (*self._in_notebooks[question], *self._in_files[question])
        same = (piece.candidate.file.upload for piece in pieces if piece.blocks == chosen.blocks)
        # Work that was added by hand has no time, and so shows nothing about when it came.
        known = [chosen.candidate.file.upload, *(one for one in same if one.order != ADDED_BY_HAND)]
        return min(known, key=lambda upload: upload.arrival)


def _reading_order(piece: _Piece) -> tuple[bool, int, str]:
    file = piece.candidate.file
    return piece.blocks[0].kind == "image", file.upload.order, file.path


def _content(suffix: str, data: bytes) -> list[AnswerBlock]:
    if suffix in IMAGE_TYPES:
        return [AnswerBlock("image", IMAGE_TYPES[suffix], data)] if data else []
    if suffix in _DOCUMENTS:
        return [AnswerBlock("document", suffix, data)] if data else []
    text = text_of(data)[0]
    return list(text_blocks(text)) if suffix in _TEXTS else [AnswerBlock("code", text)]
