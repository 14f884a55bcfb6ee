"""CUPED: less noise from pre-experiment data

Idea: var(y - theta x) is a parabola in theta, lowest at cov(x, y) / var(x):
the slope of y on x. What remains is var(y) times 1 - correlation^2. Treatment
cannot have changed x, so on average the adjustment is the same in both groups.

Cost: O(n).

Trap: centring x within each group. Each group's mean then stays as it was, so
the standard error shrinks while the estimate keeps all of its noise. Also,
np.cov divides by n - 1 and np.var by n, so their ratio is not the slope.
"""

import numpy as np


def cuped(y: np.ndarray, x: np.ndarray) -> tuple[float, np.ndarray]:
    centred = x - x.mean()
    theta = float(centred @ (y - y.mean()) / (centred @ centred)) if x.min() < x.max() else 0.0
    return theta, y - theta * centred


def cuped_effect(y: np.ndarray, x: np.ndarray, treated: np.ndarray) -> tuple[float, float]:
    _, adjusted = cuped(y, x)
    treatment, control = adjusted[treated], adjusted[~treated]
    variance = treatment.var(ddof=1) / len(treatment) + control.var(ddof=1) / len(control)
    return float(treatment.mean() - control.mean()), float(np.sqrt(variance))
