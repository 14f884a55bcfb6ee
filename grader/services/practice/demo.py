"""The attempts that `dsdrill demo` grades."""

from pathlib import Path

from grader.bank import Bank
from grader.services.practice.checking import Answer

_ATTEMPTS = {
    "right/merge_sort.py": "A bottom-up merge sort, built unlike the reference:",
    "wrong/merge_sort.py": "A call of sorted() under another name:",
    "wrong/sample_variance.py": "A variance with the wrong divisor:",
    "wrong/inorder.py": "A traversal that visits in the wrong order:",
    "wrong/customers_without_orders.sql": "A query that forgets about NULL:",
}


def attempts(bank: Bank) -> list[tuple[str, Answer]]:
    """Each attempt, with the line that introduces it."""
    paths = {Path(__file__).with_name("attempts") / name: line for name, line in _ATTEMPTS.items()}
    return [(line, Answer(bank.find(path.stem), path.read_bytes())) for path, line in paths.items()]
