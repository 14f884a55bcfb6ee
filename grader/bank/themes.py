"""Which known mistakes are the same mistake in different exercises: `exercises/themes.toml`."""

from typing import Literal

Theme = Literal[
    "missing_values",
    "ties",
    "boundaries",
    "joins",
    "duplicates",
    "dates",
    "order",
    "changed_input",
    "empty_input",
    "divisor",
    "precision",
    "index",
    "leakage",
    "seeds",
    "tails",
]
Themes = dict[Theme, dict[str, list[str]]]
"""The ids of mistakes, by theme and then by the name of their exercise."""
