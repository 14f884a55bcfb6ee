"""Writes exercises.md from the bank: python docs/list_exercises.py"""

from itertools import groupby
from pathlib import Path

from grader.bank import Bank

PAGE = Path(__file__).with_name("exercises.md")


def page(bank: Bank) -> str:
    lines = ["# Exercises", "", "Written from the bank by `python docs/list_exercises.py`."]
    for topic, members in groupby(bank.exercises, lambda exercise: exercise.topic):
        lines += ["", f"## {topic}", "", "| Name | Task | Level | Minutes | Tags |"]
        lines.append("|---|---|---|--:|---|")
        for exercise in members:
            entry = exercise.entry
            link = f"[`{entry.name}`](../{exercise.relative_path.as_posix()})"
            cells = link, entry.title, entry.difficulty, str(entry.minutes), ", ".join(entry.tags)
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(Bank()), encoding="utf-8", newline="\n")
