def sample_variance(values:
