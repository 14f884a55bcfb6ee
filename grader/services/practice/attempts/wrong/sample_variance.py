def sample_variance(values: list[float]) -> float:
    if len(values) < 2:
        raise ValueError("too few values")
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) / len(values)
