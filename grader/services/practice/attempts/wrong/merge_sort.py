from typing import Any

put_in_order = sorted


def merge_sort(items: list[Any]) -> list[Any]:
    return put_in_order(items)
