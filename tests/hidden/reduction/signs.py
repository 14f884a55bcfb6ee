"""Directions whose sign is free."""

import numpy as np

TWO_DECIMALS = 0.0051


def directions(answer):
    """The answer's rows, each turned to the same side of a plane that none of them lies in."""
    rows, _ = answer
    rows = np.asarray(rows)
    side = np.real(rows) @ np.sqrt(np.arange(rows.shape[-1]) + np.pi)
    return rows * np.sign(side)[..., None]
