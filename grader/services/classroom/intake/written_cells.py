"""Finds the answers to questions marked by hand among a notebook's cells."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec import Struct

from grader.bank import Exercise
from grader.languages import notebooks
from grader.model.message import tr
from grader.services.classroom.intake.filenames import words
from grader.services.classroom.written_answer import AnswerBlock

IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
# Ours, or otter's. Before version 4, otter put the question's name below its first line.
_MARKER = re.compile(
    r"<!--\s*+(?:dsdrill:\s*+(?P<name>[\w/]+)\s*+"
    r"|(?P<end>END QUESTION)\s*+"
    r"|BEGIN QUESTION(?P<settings>[^>]{0,2000}?))-->",
    re.IGNORECASE,
)
_OTTER_NAME = re.compile(r"^\s*name:\s*(\S+)", re.MULTILINE)
_PASTED_IMAGE = re.compile(r"data:(image/[a-z+]+);base64,([A-Za-z0-9+/=]+)")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_ADDRESS = re.compile(r" at 0x[0-9A-Fa-f]+")  # which differs in each run of the same code
_LIKE_THE_PROMPT = 0.6  # the share of a prompt's words


class _Output(Struct):
    text: str | list[str] = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _Nbgrader(Struct):
    grade_id: str | None = None
    task: bool | None = None


class _Metadata(Struct):
    nbgrader: _Nbgrader | None = None


class _FullCell(Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: _Metadata | None = None
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, Any]] | None = None

    @property
    def nbgrader(self) -> _Nbgrader | None:
        return self.metadata.nbgrader if self.metadata else None


class _FullNotebook(Struct):
    cells: list[_FullCell]


class _Region(NamedTuple):
    name: str  # empty where otter gives none
    blocks: list[AnswerBlock]


class WrittenNotebook:
    """A notebook with its outputs, read for what is marked by hand."""

    def __init__(self, data: bytes) -> None:
        """Raises ValueError or RecursionError if the data are no notebook."""
        self._cells = notebooks.decode(data, _FullNotebook).cells

    def whole(self) -> list[AnswerBlock]:
        return [block for cell in self._cells for block in _blocks(cell)]

    def numbered(self) -> list[AnswerBlock]:
        """Each cell after a heading that holds its number. dsdrill's own set-up is left out."""
        return [
            block
            for number, cell in enumerate(self._cells, 1)
            if notebooks.SET_UP_MARK not in _joined(cell.source)
            for block in (AnswerBlock("heading", str(number)), *_blocks(cell))
        ]

    def answers(self, questions: Sequence[Exercise]) -> dict[Exercise, list[AnswerBlock]]:
        """For each question that has its place here."""
        regions = [*_marked_regions(self._cells), *_nbgrader_regions(self._cells)]
        # A notebook of ours that was made from nbgrader's has both kinds of mark on one answer.
        found: dict[Exercise, list[AnswerBlock]] = {}
        for question in questions:
            names = [words(question.name), words(question.id), words(question.entry.cell_id or "")]
            if own := [one for one in regions if one.name and words(one.name) in names]:
                found[question] = list(dict.fromkeys(b for one in own for b in one.blocks))
        unnamed = [region for region in regions if not region.name]
        return found | _by_prompt(unnamed, [one for one in questions if one not in found])


def text_blocks(text: str) -> Iterator[AnswerBlock]:
    """Colab writes a pasted image into the text itself."""
    yield AnswerBlock("text", _PASTED_IMAGE.sub("…", _joined(text)))
    for media_type, encoded in _PASTED_IMAGE.findall(text):
        yield from _image({media_type: encoded}, is_encoded=True)


def _marked_regions(cells: Sequence[_FullCell]) -> list[_Region]:
    """A marker may stand anywhere in a cell. A lost end is the next beginning."""
    regions: list[_Region] = []
    inside: list[AnswerBlock] | None = None
    for cell in cells:
        text, start = _joined(cell.source), 0
        for marker in () if cell.cell_type == "code" else _MARKER.finditer(text):
            if inside is not None:
                inside += _blocks(cell, text[start : marker.start()])
            start, inside = marker.end(), None
            if not marker["end"] and (marker["name"] or "").lower() != "end":
                named = _OTTER_NAME.search(marker["settings"] or "")
                regions.append(_Region(marker["name"] or (named[1] if named else ""), inside := []))
        if inside is not None:
            inside += _blocks(cell, text[start:])
    return regions


def _nbgrader_regions(cells: Sequence[_FullCell]) -> Iterator[_Region]:
    """A task's cell is only its prompt, and the answer is in the plain cells below it."""
    for at, cell in enumerate(cells):
        if (marks := cell.nbgrader) and marks.grade_id:
            own = takewhile(_is_plain, cells[at + 1 :]) if marks.task else [cell]
            yield _Region(marks.grade_id, [block for one in own for block in _blocks(one)])


def _is_plain(cell: _FullCell) -> bool:
    has_id = cell.nbgrader and cell.nbgrader.grade_id
    return not has_id and not _MARKER.search(_joined(cell.source))


def _by_prompt(
    regions: Sequence[_Region], questions: Sequence[Exercise]
) -> dict[Exercise, list[AnswerBlock]]:
    """otter's comments name no question. Prompts that are alike are taken in their order."""
    pairs = []
    for place, region in enumerate(regions):
        first = next((block.text for block in region.blocks if block.text.strip()), "")
        said = {word for block in region.blocks for word in words(block.text[:5000])}
        for order, question in enumerate(questions):
            asked = set(words(question.statement))
            share = len(asked & said) / max(len(asked), 1)
            is_other = not first.strip().startswith(question.statement)
            pairs.append((is_other, -share, order, place))
    places: dict[int, int] = {}
    for _, share, order, place in sorted(pairs):
        if -share >= _LIKE_THE_PROMPT and order not in places and place not in places.values():
            places[order] = place
    if len(regions) == len(questions) and all(order == at for order, at in places.items()):
        places = {order: order for order in range(len(questions))}
    return {questions[order]: regions[place].blocks for order, place in places.items()}


def _blocks(cell: _FullCell, part: str | None = None) -> Iterator[AnswerBlock]:
    text = _joined(cell.source) if part is None else part
    if cell.cell_type != "code":
        yield from text_blocks(_MARKER.sub("", text))
        for name, forms in (cell.attachments or {}).items():
            if part is None or "attachment:" in part or name in part:
                yield from _image(forms, is_encoded=True)
        return
    yield AnswerBlock("code", text)
    for output in cell.outputs:
        yield from _shown(output)


def _shown(output: _Output) -> Iterator[AnswerBlock]:
    """HTML and scripts are never taken: nearly every output has a plain form too."""
    if image := list(_image(output.data)):
        yield from image
        return
    error = output.ename and f"{output.ename}: {output.evalue}"
    plain = output.data.get("text/markdown") or output.data.get("text/plain")
    text = _ADDRESS.sub("", _COLOURS.sub("", _joined(error or output.text or plain))).rstrip()
    if text and text != "Ellipsis":  # which is what otter's placeholder gives
        yield AnswerBlock("output", text)
    elif output.data and not text:
        why = tr("An interactive output cannot be shown here. Open the student's notebook.")
        yield AnswerBlock("notice", why)


def _image(forms: dict[str, Any], is_encoded: bool = False) -> Iterator[AnswerBlock]:
    """Jupyter stores an output's SVG as text, and every other image in base64."""
    for media_type in IMAGE_TYPES.values():
        if content := _joined(forms.get(media_type)):
            is_text = media_type == IMAGE_TYPES[".svg"] and (not is_encoded or "<" in content)
            try:
                data = content.encode("utf-8") if is_text else b64decode(content)
            except ValueError:
                yield AnswerBlock("notice", tr("An image is damaged, and cannot be shown."))
            else:
                yield AnswerBlock("image", media_type, data)
            return


def _joined(text: object) -> str:
    lines = text if isinstance(text, list) else [text]
    return re.sub(r"\r\n?", "\n", "".join(line for line in lines if isinstance(line, str)))
