"""Samples, and ways to read an answer, that several of these suites use."""

SIDES = ("two-sided", "greater", "less")
TWO_DECIMALS = 0.0051


def sample(random, n, mean, spread):
    """Values to one decimal place. Two or more are never all equal."""
    while True:
        values = [round(random.gauss(mean, spread), 1) for _ in range(n)]
        if n < 2 or len(set(values)) > 1:
            return values


def parts(*positions, of):
    """For `on`: some parts of an answer, which must have `of` parts in all."""

    def pick(answer):
        named = dict(zip(range(of), answer, strict=True))
        picked = [named[position] for position in positions]
        return picked if len(picked) > 1 else picked[0]

    return pick


def mean(values):
    return sum(values) / len(values)


def squares(values):
    """The sum of squared distances from the mean."""
    centre = mean(values)
    return sum((value - centre) ** 2 for value in values)


def p_value(statistic, cdf, side):
    """For a statistic whose distribution is symmetric about 0."""
    below, above = cdf(statistic), cdf(-statistic)
    return {"two-sided": 2 * min(below, above), "greater": above, "less": below}[side]


def points_away(shift, side=None):
    """Whether a one-sided test looks in the other direction from the data's shift."""
    return side in ("greater", "less") and (shift <= 0 if side == "greater" else shift >= 0)
