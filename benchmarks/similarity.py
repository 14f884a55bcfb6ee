"""Measures the similarity search: false alarms, copies found, time and memory.

python benchmarks/similarity.py

Every answer is model-written or generated from a model-written pattern: see similarity_corpus.py.
"""

import inspect
import textwrap
import time
import tracemalloc
from collections.abc import Iterable
from random import Random

from similarity_corpus import DISGUISES, NAMES, distinct_answers, renamed, textbook_answer

from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.judge.declarations import Alternative, variants
from grader.runner.host.launch import open_launcher
from grader.services.classroom.similarity import Match, find_similar

CLASSES_BY_SIZE = {5: 120, 30: 20, 300: 4, 3000: 1}
TIMED = ["merge_sort", "inorder", "entropy", "top_earners", "kmeans"]


def enrolled(answers: Iterable[str]) -> list[tuple[str, str]]:
    return [(f"s{number:04}", answer) for number, answer in enumerate(answers)]


def named(matches: list[Match]) -> set[str]:
    return {student for m in matches for student in (m.one, m.other, *m.also) if student}


def honest_class(exercise: Exercise, size: int, random: Random) -> list[str]:
    """Up to half have an answer of their own, and the rest a variation on the textbook's."""
    distinct = distinct_answers(exercise)
    answers = random.sample(distinct, min(len(distinct), size // 2))
    return answers + [textbook_answer(exercise, random) for _ in range(size - len(answers))]


def false_alarms(exercise: Exercise, size: int) -> str:
    random = Random(size)
    classes = [honest_class(exercise, size, random) for _ in range(CLASSES_BY_SIZE[size])]
    accused = sum(len(named(find_similar(exercise, enrolled(answers)))) for answers in classes)
    return f"{accused / (size * len(classes)):.1%}"


def is_found(exercise: Exercise, original: str, copy: str, others: list[str]) -> bool:
    matches = find_similar(exercise, [("original", original), ("copy", copy), *enrolled(others)])
    of_reference = [match for match in matches if match.other is None]
    return any({"original", "copy"} <= named(m) for m in [of_reference, *([m] for m in matches)])


def copies_found(exercise: Exercise, size: int, disguise: str, of_textbook: bool) -> str:
    random = Random(size)
    originals = distinct_answers(exercise)
    if of_textbook:
        originals = [textbook_answer(exercise, random) for _ in range(10)]
    found = 0
    for original in originals:
        others = honest_class(exercise, size - 2, random)
        if original in others and not of_textbook:
            others[others.index(original)] = textbook_answer(exercise, random)
        copy = DISGUISES[disguise](exercise, original, random)
        found += is_found(exercise, original, copy, others)
    return f"{found}/{len(originals)}"


def report_corpus(exercises: list[Exercise]) -> None:
    def row(label: str, cells: Iterable[str]) -> None:
        print(f"{label:26}" + "".join(f"{cell:>14}" for cell in cells))

    row("Honest answers named", NAMES)
    for size in CLASSES_BY_SIZE:
        row(f"  class of {size}", (false_alarms(exercise, size) for exercise in exercises))
    for of_textbook in (False, True):
        print(f"Copies found, of {'textbook' if of_textbook else 'distinct'} answers")
        for size in (5, 300):
            for disguise in DISGUISES:
                cells = (copies_found(e, size, disguise, of_textbook) for e in exercises)
                row(f"  class of {size}, {disguise}", cells)


def report_bank(bank: Bank) -> None:
    """Every reference in disguise, and the suites' alternative solutions as honest answers."""
    for disguise, apply in DISGUISES.items():
        found = sum(
            bool(find_similar(exercise, [("copy", apply(exercise, exercise.solution, Random(0)))]))
            for exercise in bank.exercises
        )
        print(f"References found, {disguise}: {found}/{len(bank.exercises)}")
    accused, total = [], 0
    with open_launcher() as launcher:
        judge = Judge(launcher)
        for exercise in bank.exercises:
            answers = {
                v.name: v.code()
                if exercise.has_schema
                else textwrap.dedent(inspect.getsource(v.code))
                for v in variants(judge.suite(exercise, seed=0).module, Alternative)
            }
            total += len(answers)
            matches = find_similar(exercise, answers.items())
            accused += [f"{exercise.name}.{name}" for name in sorted(named(matches))]
    print(f"Alternative solutions named: {len(accused)}/{total}", *accused)


def report_cost(exercises: list[Exercise], size: int) -> None:
    random = Random(size)
    classes = {}
    for exercise in exercises:
        answers = honest_class(exercise, size - size // 10, random)
        originals = random.choices([exercise.solution, *answers[:20]], k=size // 10)
        classes[exercise] = enrolled(answers + [renamed(exercise, o, random) for o in originals])

    def search() -> float:
        start = time.process_time()
        for exercise, sources in classes.items():
            find_similar(exercise, sources)
        return time.process_time() - start

    seconds = min(search() for _ in range(3))
    tracemalloc.start()
    search()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"{size} students, {len(exercises)} exercises: {seconds:.2f} s CPU, {peak / 1e6:.1f} MB")


def main() -> None:
    bank = Bank()
    report_corpus([bank.find(name) for name in NAMES])
    report_bank(bank)
    for size in (200, 300, 3000):
        report_cost([bank.find(name) for name in TIMED], size)


if __name__ == "__main__":
    main()
