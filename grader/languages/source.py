"""Turns the bytes of a submitted file into source text."""

import codecs
import io
from collections.abc import Callable

from msgspec import Struct

from grader.model.message import Message, Text, message, tr
from grader.model.results import Failure
from grader.runner import limits


class Source(Struct, frozen=True):
    """The code of an answer, as it will be run."""

    text: str
    places: list[tuple[int, int]] | None = None  # in a notebook: each line's cell and line
    notes: list[Text] = []

    def place(self, filename: str, line: int) -> str:
        if self.places and 0 < line <= len(self.places):
            cell, line = self.places[line - 1]
            return tr("cell {cell}, line {line}", cell=cell, line=line)
        return tr("{file}, line {line}", file=filename, line=line)


def decode_utf8(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()


def decode(file: str, data: bytes, decoder: Callable[[bytes], str] = decode_utf8) -> str | Failure:
    """The text, or the failure that says why there is none."""

    def not_text(line: int, why: Text) -> Failure:
        advice = message(
            "{file}, line {n}: {why}. Save the file as UTF-8.", file=file, n=line, why=why
        )
        return unreadable(advice)

    if len(data) > limits.SOURCE_BYTES:
        return unreadable(message("{file} is past the size limit of 1 MB.", file=file))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return not_text(1, message("the file is UTF-16"))
    try:
        text = decoder(data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        # A bad byte in the first two lines comes as a SyntaxError, which says nothing of where.
        cause = error.__context__ if isinstance(error.__context__, UnicodeError) else error
        if not isinstance(cause, UnicodeDecodeError):
            return not_text(1, str(error))
        offset = max(data.find(cause.object), 0) + cause.start
        byte, encoding = cause.object[cause.start], cause.encoding.upper()
        why = message("the byte 0x{byte:02X} is not valid {encoding}", byte=byte, encoding=encoding)
        return not_text(data.count(b"\n", 0, offset) + 1, why)
    if "\0" in text:
        return not_text(
            text.count("\n", 0, text.index("\0")) + 1, message("a null byte is not text")
        )
    return text


def unreadable(explanation: Message) -> Failure:
    return Failure(reason="syntax", explanation=explanation)
