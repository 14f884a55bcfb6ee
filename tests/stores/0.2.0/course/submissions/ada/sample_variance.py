def sample_variance(values):
    if len(values) < 2:
        raise ValueError("too few")
    mean = sum(values) / len(values)
    return sum((v - mean) ** 2 for v in values) / (len(values) - 1)
