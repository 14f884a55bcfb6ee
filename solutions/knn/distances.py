"""Distance measures

Idea: Minkowski's p says how much the largest gap counts, from no more than the
others at p = 1 to everything at infinity. Cosine distance sees only direction,
and Hamming distance only whether two things are equal, so it suits categories.

Cost: O(d) each, for d coordinates.

Trap: leaving out abs(). An even p hides it, and an odd p lets the gaps cancel.
Plain zip also hides a length mismatch; strict=True raises ValueError for it.
"""

import math
from collections.abc import Sequence


def minkowski(a: list[float], b: list[float], p: float) -> float:
    gaps = [abs(x - y) for x, y in zip(a, b, strict=True)]
    if p == math.inf:
        return max(gaps)
    return math.pow(sum(gap**p for gap in gaps), 1 / p)


def cosine_distance(a: list[float], b: list[float]) -> float:
    lengths = math.sqrt(dot(a, a) * dot(b, b))
    if lengths == 0:
        raise ValueError("a vector of zeros has no direction")
    return 1 - dot(a, b) / lengths


def hamming(a: Sequence[object], b: Sequence[object]) -> int:
    return sum(x != y for x, y in zip(a, b, strict=True))


def dot(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))
