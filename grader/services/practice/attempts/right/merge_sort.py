from collections import deque
from typing import Any


def merge_sort(items: list[Any]) -> list[Any]:
    runs = [deque([item]) for item in items]
    while len(runs) > 1:
        odd_one_out = runs[-1:] if len(runs) % 2 else []
        runs = [merge(runs[at], runs[at + 1]) for at in range(0, len(runs) - 1, 2)] + odd_one_out
    return list(runs[0]) if runs else []


def merge(first: deque[Any], second: deque[Any]) -> deque[Any]:
    merged: deque[Any] = deque()
    while first and second:
        merged.append((second if second[0] < first[0] else first).popleft())
    return merged + first + second
