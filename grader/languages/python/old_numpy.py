"""Names that numpy has removed, and that code from older courses still uses."""

import re

from grader.languages.causes.evidence import Finding
from grader.model.message import message
from grader.runner.protocol import Error

_REPLACEMENTS = {
    **{name: name for name in ("int", "float", "complex", "object", "str", "math")},
    **{"trapz": "np.trapezoid", "in1d": "np.isin", "row_stack": "np.vstack"},
    **{"product": "np.prod", "cumproduct": "np.cumprod", "round_": "np.round"},
    **{"alltrue": "np.all", "sometrue": "np.any", "mat": "np.asmatrix", "asscalar": "array.item()"},
    **{"NaN": "np.nan", "Inf": "np.inf", "Infinity": "np.inf", "infty": "np.inf"},
    **{"NINF": "-np.inf", "PINF": "np.inf", "float_": "np.float64"},
}
_MISSING = re.compile(r"(?:module 'numpy' has no attribute '|`np\.)(\w+)")


def removed_name(error: Error) -> Finding | None:
    found = _MISSING.match(error.message) if "AttributeError" in error.types else None
    if not found or found[1] not in _REPLACEMENTS:
        return None
    observed = message("`np.{old}` was removed from numpy.", old=found[1])
    return Finding(
        "old_numpy_name", observed, message("Write `{new}`.", new=_REPLACEMENTS[found[1]])
    )
