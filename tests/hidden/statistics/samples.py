"""Lists of numbers for the statistics suites."""


def bell(random, n):
    return [round(random.gauss(3, 10), 2) for _ in range(n)]


def lopsided(random, n):
    """A long tail, to the left or to the right."""
    side = random.choice([-1, 1])
    return [round(side * random.lognormvariate(1, 1) + 2, 2) for _ in range(n)]


def repeating(random, n):
    """Small integers, with many repeats but at least two different values."""
    while True:
        values = [random.randint(-2, 2 + n // 4) for _ in range(n)]
        if len(set(values)) > 1:
            return values


def distinct(random, n):
    return [step / 4 for step in random.sample(range(-60, 140), n)]


def near(centre, random, n):
    return [centre + value for value in distinct(random, n)]


def tiny(random, n):
    return [float(f"{value}e-12") for value in distinct(random, n)]
