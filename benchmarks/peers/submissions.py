"""Writes a class of students, no two of whom hand in the same code."""

import tomllib
from functools import cache
from pathlib import Path
from random import Random
from string import Template

import msgspec

from grader.bank import Exercise
from peers.assignment import exercises

WRONG_SHARE = 0.25
_REMARKS = ("checked on the example", "second try", "as in the lecture", "TODO: tidy up", "done")


class Answer(msgspec.Struct):
    code: str
    faults: list[tuple[str, str]]


class _Names(msgspec.Struct):
    prefixes: list[str]
    roles: dict[str, list[str]]


class _Material(msgspec.Struct):
    names: _Names
    answers: dict[str, list[Answer]]


def write_class(folder: Path, students: int, seed: int = 0) -> dict[str, dict[str, bool]]:
    """Write `folder/<student>/<exercise's file>`. Returns whether each answer is right.

    Under one seed, a smaller class is the beginning of a larger one.
    """
    random = Random(seed)
    taken: set[str] = set()
    key: dict[str, dict[str, bool]] = {}
    for number in range(1, students + 1):
        student = f"student{number:04}"
        (folder / student).mkdir(parents=True)
        key[student] = {}
        for exercise in exercises():
            right = key[student][exercise.name] = random.random() >= WRONG_SHARE
            answer = random.choice(_material().answers[exercise.name])
            template = answer.code if right else answer.code.replace(*random.choice(answer.faults))
            code = _with_new_names(Template(template), random, taken)
            text = _in_the_stub(exercise, code, f"{student}: {random.choice(_REMARKS)}")
            (folder / student / exercise.filename).write_text(text, encoding="utf-8")
    return key


def write_references(folder: Path, chosen: list[Exercise]) -> None:
    """Fill one student's folder with the bank's own solutions."""
    folder.mkdir(parents=True)
    for exercise in chosen:
        (folder / exercise.filename).write_text(exercise.solution, encoding="utf-8")


@cache
def _material() -> _Material:
    text = Path(__file__).with_name("answers.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _Material)


def _with_new_names(template: Template, random: Random, taken: set[str]) -> str:
    """The code itself differs, so that even a grader that ignores comments can reuse nothing."""
    names = _material().names
    suffix = ""
    while True:
        drawn = {
            role: random.choice(names.prefixes) + random.choice(names.roles[role]) + suffix
            for role in template.get_identifiers()
        }
        if (code := template.substitute(drawn)) not in taken:
            taken.add(code)
            return code
        suffix += str(random.randrange(10))


def _in_the_stub(exercise: Exercise, code: str, remark: str) -> str:
    if exercise.has_schema:
        return f"{exercise.stub}\n-- {remark}\n{code}"
    opening, _, _ = exercise.stub.partition(f"def {exercise.name}(")
    return f"{opening}# {remark}\n{code}"
