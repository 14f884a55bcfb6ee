"""What `templates/verdict.html` needs to draw a result, or the steps of a run."""

from base64 import b64encode

from grader.languages.illustration.tables import plain_grid
from grader.ui.reports.terminal import IN_SHORT, counts
from grader.ui.web.verdict.exhibits import arranged, widest_item
from grader.ui.web.verdict.plot_layout import lay_out_plot
from grader.ui.web.verdict.tree_layout import lay_out_tree


def _image_address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode('ascii')}"


FILTERS = {
    "arranged": arranged,
    "widest_item": widest_item,
    "as_grid": plain_grid,
    "test_counts": counts,
    "in_short": lambda reason: IN_SHORT.get(reason, ""),
    "tree_layout": lay_out_tree,
    "plot_layouts": lay_out_plot,
    "image_address": _image_address,
}
