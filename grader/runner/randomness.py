"""The generators that the `random` and `numpy.random` modules keep for the whole process."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def seed_randomness(seed: int) -> None:
    """Make code that draws random numbers behave the same under the same seed."""
    random.seed(seed)
    seed_numpy()
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        generator.manual_seed(seed % 2**63)


def seed_numpy() -> None:
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(random.getrandbits(32))


def global_random_state() -> tuple[Any, Any]:
    """Plain data, so that two states can be compared."""
    if not (numpy_random := sys.modules.get("numpy.random")):
        return random.getstate(), None
    name, key, *rest = numpy_random.get_state()
    return random.getstate(), (name, key.tobytes(), *rest)


def set_global_random_state(state: tuple[Any, Any]) -> None:
    random.setstate(state[0])
    if state[1]:
        name, key, *rest = state[1]
        sys.modules["numpy.random"].set_state((name, memoryview(key).cast("I"), *rest))


@contextmanager
def global_randomness_kept() -> Iterator[None]:
    state = global_random_state()
    try:
        yield
    finally:
        set_global_random_state(state)
