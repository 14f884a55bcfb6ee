"""An answer to a question that is marked by hand: text, code, outputs and plots, as inert data."""

import re
from base64 import b64encode
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, msgpack

from grader.bank import Exercise
from grader.model.message import tr
from grader.model.submission import Submission
from grader.runner.limits import MB

ANSWER_BYTES = 20 * MB
_TEXT_SHOWN = 100_000  # characters, of one cell or file
_WRITTEN = "written"  # in place of a submission's language
_PLACEHOLDER = re.compile(
    r"[\s_*#]*((type|write) your answer here, replacing this text|your (answer|code) here"
    r"|raise NotImplementedError(\(\))?)[\s_*.]*|\s*(\.\.\.)?\s*",
    re.IGNORECASE,
)


class AnswerBlock(Struct, frozen=True, array_like=True):
    """One cell, output or file of a written answer. A notice is dsdrill's own remark."""

    kind: Literal["text", "code", "output", "image", "document", "heading", "notice"]
    text: str = ""  # for an image its media type, and for a document its suffix
    data: bytes = b""

    @property
    def encoded(self) -> str:
        return b64encode(self.data).decode("ascii")


def tidied(blocks: Iterable[AnswerBlock], prompt: str = "") -> list[AnswerBlock]:
    """Without the prompt, and the cells that hold only what the student was to replace."""
    given = {line.strip() for line in prompt.splitlines()}
    kept = []
    for block in blocks:
        if block.kind in ("text", "code"):
            text = block.text.strip("\n").removeprefix(prompt).strip("\n").rstrip()
            lines = (line.strip() for line in text.splitlines())
            if all(line in given or _PLACEHOLDER.fullmatch(line[:200]) for line in lines):
                continue
            block = AnswerBlock(block.kind, text)
        kept.append(block)
    return kept


def within_limits(blocks: Iterable[AnswerBlock]) -> list[AnswerBlock]:
    kept: list[AnswerBlock] = []
    size = 0
    too_long = AnswerBlock("notice", tr("The rest is too long to show. Open the student's file."))
    for block in blocks:
        text = block.text[:_TEXT_SHOWN]
        if (size := size + len(text) + len(block.data)) > ANSWER_BYTES:
            return [*kept, too_long]
        kept.append(AnswerBlock(block.kind, text, block.data))
        if text != block.text:
            kept.append(too_long)
    return kept


def as_submission(blocks: list[AnswerBlock]) -> Submission:
    """So that it is stored, shared in a team and timed like any other answer."""
    return Submission(_WRITTEN, {_WRITTEN: msgpack.encode(blocks)})


def blocks_of(submission: Submission, question: Exercise) -> list[AnswerBlock]:
    """The prompt is taken out only now, so that to correct it changes nobody's answer."""
    return tidied(msgpack.decode(submission.data, type=list[AnswerBlock]), question.statement)
