"""Sorts a failure's exhibits into its input, the values to compare, and its error."""

from typing import Literal, NamedTuple

from grader.languages.illustration.tables import marked_grids, plain_grid
from grader.model.illustration import Grid, Illustration, TreeDiagram
from grader.model.results import (
    ERROR,
    EXPECTED,
    GOT,
    REFERENCE,
    TRACEBACK,
    YOURS,
    Drawing,
    Exhibits,
    Shown,
    Table,
)

_SIDES = {EXPECTED: "expected", REFERENCE: "expected", GOT: "got", YOURS: "got"}


class Panel(NamedTuple):
    """One labelled value, in the form in which it is drawn."""

    label: str
    kind: Literal["text", "lines", "grid", "tree"]
    value: str | Grid | TreeDiagram
    side: str = ""


class Arrangement(NamedTuple):
    """The panels of one failure or step."""

    inputs: list[Panel]
    pairs: list[list[Panel]]  # the expected value first, and one pair for each part of a tuple
    error: str
    traceback: str


def arranged(exhibits: Exhibits, illustration: Illustration | None) -> Arrangement:
    pictures = dict(illustration.in_place_of) if illustration else {}
    shown: dict[str, Shown] = {}
    inputs = []
    last = {label: at for at, (label, _) in enumerate(exhibits)}
    for at, (label, value) in enumerate(exhibits):
        is_known = label.partition("[")[0] in _SIDES or label in (ERROR, TRACEBACK)
        if is_known and last[label] == at:  # an input may have the same name
            shown[label] = value
        else:
            inputs.append(_panel(label, (None if is_known else pictures.get(label)) or value))
    error, traceback = (_text(shown.pop(label, "")) for label in (ERROR, TRACEBACK))
    for label in [label for label in shown if f"{label}[0]" in pictures]:  # a tuple, in parts
        del shown[label]
        shown |= {part: "" for part in pictures if part.startswith(f"{label}[")}
    parts: dict[str, dict[str, tuple[str, Shown]]] = {}
    for label, value in sorted(shown.items(), key=lambda item: _side(item[0])):
        parts.setdefault(label.partition("[")[2], {})[_side(label)] = label, value
    pairs = []
    for sides in parts.values():
        match [value for _, value in sides.values()]:
            case [Table() as expected, Table() as got]:
                labels = (label for label, _ in sides.values())
                pictures = dict(zip(labels, marked_grids(expected, got), strict=True)) | pictures
        pairs.append(
            [_panel(label, pictures.get(label, v), side) for side, (label, v) in sides.items()]
        )
    return Arrangement(inputs, pairs, error, traceback)


def widest_item(pair: list[Panel]) -> int:
    """So that the items of two lists stand one above the other."""
    lists = (one.value for one in pair if isinstance(one.value, Grid) and one.value.is_list)
    return max((len(item) for grid in lists for item in grid.rows[0]), default=0)


def _side(label: str) -> str:
    return _SIDES[label.partition("[")[0]]


def _text(shown: Shown) -> str:
    return "\n".join(shown.lines) if isinstance(shown, Drawing) else str(shown)


def _panel(label: str, value: Shown | Grid | TreeDiagram, side: str = "") -> Panel:
    match value:
        case Table():
            return Panel(label, "grid", plain_grid(value), side)
        case Grid():
            return Panel(label, "grid", value, side)
        case TreeDiagram():
            return Panel(label, "tree", value, side)
    return Panel(label, "lines" if isinstance(value, Drawing) else "text", _text(value), side)
