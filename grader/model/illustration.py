"""What a screen can draw of a call, beyond its text: grids, trees, plots and figures."""

from typing import Literal

from msgspec import Struct

Side = Literal["expected", "got"]


class Grid(Struct, kw_only=True, tag=True):
    """Cells as text, with those marked that differ from the other side's."""

    columns: list[str]
    rows: list[list[str]]
    differing: list[tuple[int, int]] = []  # row and column
    lone_rows: list[int] = []  # which the other side lacks
    lone_columns: list[int] = []
    left_out: int = 0  # rows, or the items of a list
    has_index: bool = False  # the first column names the rows
    is_list: bool = False  # one row, whose columns are positions


class DiagramNode(Struct):
    """One node of a tree."""

    label: str
    parent: int | None = None  # its position among the nodes
    edge: str = ""  # the label of the edge from its parent
    side: Literal["left", "right", ""] = ""
    differs: bool = False
    is_cut: bool = False  # its children are left out


class TreeDiagram(Struct, tag=True):
    """The top of a tree, level by level."""

    nodes: list[DiagramNode]


class PlotSeries(Struct):
    """One side's points. A scatter has the cluster of each, and may have centres."""

    side: Side
    points: list[tuple[float, float]]
    clusters: list[int] = []
    centres: list[tuple[float, float]] = []


class Plot(Struct, kw_only=True):
    """The learner's answer as a picture, beside the expected one if that is known."""

    kind: Literal["clusters", "curve", "bars", "histogram"]
    series: list[PlotSeries]
    part: str = ""  # of the answer, such as "[1]"
    x_label: str = ""
    y_label: str = ""
    categories: list[str] = []  # of bars


class Illustration(Struct, kw_only=True):
    """Made only for a screen that asks for it."""

    in_place_of: dict[str, Grid | TreeDiagram | str] = {}  # by the label of an exhibit or its part
    plots: list[Plot] = []
    figures: list[bytes] = []  # the learner's own, as PNG
    figure_error: str = ""  # why another one could not be drawn
