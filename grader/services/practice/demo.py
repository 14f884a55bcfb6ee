"""The attempts that `dsdrill demo` grades."""

from pathlib import Path

from grader.bank import Bank
from grader.model.message import tr
from grader.services.practice.checking import Answer

_ATTEMPTS = {
    "right/merge_sort.py": tr("A bottom-up merge sort, built unlike the reference:"),
    "wrong/merge_sort.py": tr("A call of sorted() under another name:"),
    "wrong/sample_variance.py": tr("A variance with the wrong divisor:"),
    "wrong/inorder.py": tr("A traversal that visits in the wrong order:"),
    "wrong/customers_without_orders.sql": tr("A query that forgets about NULL:"),
}


def demo_answers(bank: Bank) -> dict[str, Answer]:
    """Each attempt, by the line that introduces it."""
    paths = {line: Path(__file__).with_name("attempts") / name for name, line in _ATTEMPTS.items()}
    return {line: Answer.of(bank.find(p.stem), p.read_bytes()) for line, p in paths.items()}
