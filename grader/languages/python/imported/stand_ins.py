"""The packages that an imported notebook uses only for its old grader, so need not be installed."""

import re
import sys
import unittest
from functools import cache
from types import ModuleType
from typing import Any


class _Idle:
    """As `otter.Notebook` or IPython's shell, but none of its methods does anything."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *args, **kwargs: None


KERNEL_NAMES = {"display": print, "get_ipython": _Idle, "dsdrill_check": _Idle}


@cache
def nose_tools() -> dict[str, Any]:
    """As in nose: unittest's assertions, under names such as `assert_equal`."""
    case = unittest.TestCase()
    names = [name for name in dir(case) if name.startswith("assert") and "_" not in name]
    tools = {re.sub("([A-Z])", r"_\1", name).lower(): getattr(case, name) for name in names}
    for name in ("equal", "not_equal", "almost_equal", "not_almost_equal"):
        tools[f"assert_{name}s"] = tools[f"assert_{name}"]
    return tools | {"eq_": case.assertEqual, "ok_": case.assertTrue}


def install() -> None:
    otter, nose, tools = map(ModuleType, ("otter", "nose", "nose.tools"))
    vars(otter).update(Notebook=_Idle)
    vars(nose).update(tools=tools, __path__=[])
    vars(tools).update(nose_tools())
    sys.modules.update({module.__name__: module for module in (otter, nose, tools)})
