"""Sequential minimal optimisation

Idea: work with beta = alpha * y, which must add up to 0. The smallest move
that keeps it so raises one beta and lowers another by the same step. The
objective's slope in beta[i] is y[i] - K[i] @ beta, so raise the steepest that
can rise and lower the least steep that can fall. Along that line the objective
is a parabola: go to its top, or as far as the bounds allow.

That slope is also the b that would give row i a margin of exactly 1. So the
KKT conditions say that b is at least the slope of any beta that can rise, and
at most that of any that can fall. Once no pair gains, such a b exists.

Cost: O(n^2) a step as written, or O(n) if the slopes are updated in place.

Trap: b cannot be read off a multiplier that is at 0 or C, and all may be. And
two equal rows give a line with no curvature, whose best point is at a bound.
"""

import numpy as np

TOLERANCE = 1e-3


def smo(K: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    beta = np.zeros(len(y))
    while True:
        slope = y - K @ beta
        i = np.where(beta < high, slope, -np.inf).argmax()
        j = np.where(beta > low, slope, np.inf).argmin()
        gain = slope[i] - slope[j]
        if gain < TOLERANCE:
            return np.abs(beta), float(slope[i] + slope[j]) / 2
        step = min(high[i] - beta[i], beta[j] - low[j])
        curvature = K[i, i] + K[j, j] - 2 * K[i, j]
        if curvature > 0:
            step = min(step, gain / curvature)
        beta[i] += step
        beta[j] -= step
