"""Brings the figures that an answer draws with matplotlib out of its runner, as PNG."""

import base64
import io
import re
import sys
from contextlib import suppress
from typing import Any

from grader.model.illustration import Illustration
from grader.runner import codec, limits
from grader.runner.protocol import Call, Reply, Subject, call_once

_PLOTTING = re.compile(r"\b(?:matplotlib|pylab|seaborn|plt|sns)\b|\.(?:plot\b|hist\(|boxplot\()")
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_DOTS_PER_INCH = 144


def may_plot(code: str) -> bool:
    return bool(_PLOTTING.search(re.sub(r"#.*", "", code)))


class FigureCollector:
    """In a runner: holds the figures that were shown, until the judge asks for them."""

    def __init__(self) -> None:
        self._images: list[bytes] = []

    def watch(self) -> None:
        """From here on, `show` finishes the open figures, as it does in a notebook."""
        from matplotlib import pyplot
        from matplotlib.figure import Figure

        pyplot.close("all")
        self._images.clear()
        vars(pyplot)["show"] = lambda *_, **__: self._finish()  # pyplot sets attributes on it
        Figure.show = lambda *_, **__: None  # type: ignore[method-assign]

    def take(self) -> str:
        self._finish()
        return base64.b64encode(self._images.pop(0)).decode("ascii") if self._images else ""

    def _finish(self) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            try:
                for number in pyplot.get_fignums()[: limits.FIGURES - len(self._images)]:
                    self._images.append(_png(pyplot.figure(number)))
            finally:
                pyplot.close("all")


def _png(figure: Any) -> bytes:
    """A figure that is too large is drawn again with fewer pixels."""
    dots = min(_DOTS_PER_INCH, limits.FIGURE_PIXELS / max(figure.get_size_inches()))
    while True:
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=dots, bbox_inches=figure.bbox_inches)
        if image.tell() <= limits.FIGURE_BYTES:
            return image.getvalue()
        dots *= 0.6


def watch_figures(subject: Subject) -> None:
    _ask(subject, "watch", limits.LIBRARY_IMPORT_SECONDS)


def take_figures(subject: Subject, into: Illustration) -> None:
    """Those drawn since the last time. The runner is not trusted to have kept to the limits."""
    with suppress(codec.Malformed, ValueError, TypeError):
        while len(into.figures) < limits.FIGURES:
            reply = _ask(subject, "take", limits.FIGURE_SECONDS)
            if error := reply.error:
                into.figure_error = ": ".join([*error.types[:1], error.message.strip()])[:300]
                return
            _, text = codec.decode(reply.value)
            if not is_bounded_png(image := base64.b64decode(text, validate=True)):
                return
            into.figures.append(image)
        watch_figures(subject)  # which drops the rest


def is_bounded_png(image: bytes) -> bool:
    sides = int.from_bytes(image[16:20]), int.from_bytes(image[20:24])
    is_small = len(image) <= limits.FIGURE_BYTES and max(sides) <= limits.FIGURE_PIXELS
    return image.startswith(_PNG) and is_small


def _ask(subject: Subject, method: str, seconds: float) -> Reply:
    subject.begin_test(seconds)
    call = Call(f"_figures().{method}()", None, is_example=True)
    return call_once(subject, call).reply
