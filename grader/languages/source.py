"""Turns the bytes of a submitted file into source text."""

import codecs
import importlib.util
import io

from msgspec import Struct

from grader.model.results import Failure
from grader.runner import limits

_RESAVE = "Save the file as UTF-8."


class Source(Struct, frozen=True):
    text: str
    places: list[tuple[int, int]] | None = None  # in a notebook: each line's cell and line
    notes: list[str] = []

    def place(self, filename: str, line: int) -> str:
        if self.places and 0 < line <= len(self.places):
            return "cell {}, line {}".format(*self.places[line - 1])
        return f"{filename}, line {line}"


def decode(filename: str, data: bytes, is_sql: bool) -> str | Failure:
    """The text, or the failure that says why there is none."""
    if len(data) > limits.SOURCE_BYTES:
        return unreadable(f"{filename} is past the size limit of 1 MB.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return unreadable(f"{filename}, line 1: the file is UTF-16. {_RESAVE}")
    try:
        if is_sql:
            text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
        else:
            text = importlib.util.decode_source(data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        # A bad byte in the first two lines comes as a SyntaxError, which says nothing of where.
        cause = error.__context__ if isinstance(error.__context__, UnicodeError) else error
        if not isinstance(cause, UnicodeDecodeError):
            return unreadable(f"{filename}, line 1: {error}. {_RESAVE}")
        offset = max(data.find(cause.object), 0) + cause.start
        line, byte = data.count(b"\n", 0, offset) + 1, cause.object[cause.start]
        what = f"the byte 0x{byte:02X} is not valid {cause.encoding.upper()}"
        return unreadable(f"{filename}, line {line}: {what}. {_RESAVE}")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        return unreadable(f"{filename}, line {line}: a null byte is not text. {_RESAVE}")
    return text


def unreadable(explanation: str) -> Failure:
    return Failure(reason="syntax", explanation=explanation)
