"""An answer to a question that is marked by hand: text, code, outputs and plots, as inert data."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, msgpack

from grader.model.message import tr
from grader.model.submission import Submission
from grader.runner.limits import MB

ANSWER_BYTES = 20 * MB
_TEXT_SHOWN = 100_000  # characters, of one cell or file
_WRITTEN = "written"  # in place of a submission's language


class AnswerBlock(Struct, frozen=True, array_like=True):
    """One cell, output or file of a written answer. A notice is dsdrill's own remark."""

    kind: Literal["text", "code", "output", "image", "document", "heading", "notice"]
    text: str = ""  # for an image its media type, and for a document its suffix
    data: bytes = b""

    @property
    def encoded(self) -> str:
        return b64encode(self.data).decode("ascii")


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


def blocks_of(submission: Submission) -> list[AnswerBlock]:
    return msgpack.decode(submission.data, type=list[AnswerBlock])
