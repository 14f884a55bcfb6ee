"""Proves an exercise: that its suite accepts right answers and rejects wrong ones."""

import importlib
from collections.abc import Iterator
from contextlib import suppress

from grader.bank import Exercise
from grader.judge import Judge
from grader.judge.context import WrongAnswers
from grader.judge.declarations import Alternative, Variant, variants
from grader.judge.diagnosis import diagnose
from grader.judge.judge import explainer_for
from grader.judge.loaded_suite import Examiner, Run
from grader.judge.scoring import score
from grader.judge.subjects import Trusted
from grader.languages import Source
from grader.languages.explainer import Adviser
from grader.languages.python.examples import run_examples
from grader.languages.python.rules import locate
from grader.model.errors import BankError
from grader.model.results import Proof
from grader.services.authoring.constants import constant_problems

_HINTS = 3
_FEWEST_MISTAKES = 3


def verify(judge: Judge, exercise: Exercise, seeds: range) -> Proof:
    proof = Proof(exercise.id)
    try:
        proof.examples, proof.problems = _example_problems(exercise)
        examiner = judge.examiner(exercise, seeds[0])
        proof.mistakes = len(examiner.mistakes)
        proof.alternatives = len(variants(examiner.module, Alternative))
        proof.problems += _gaps(exercise, proof)
        proof.problems += _stub_problems(judge, examiner)
        for seed in seeds:
            if found := list(_suite_problems(judge, judge.examiner(exercise, seed), proof)):
                proof.problems += [f"Seed {seed}: {text}" if seed else text for text in found]
                break
    except BankError as error:
        proof.problems.append(str(error))
    except SyntaxError as error:
        proof.problems.append(f"The stub does not load: {error}")
    return proof


def _example_problems(exercise: Exercise) -> tuple[int, list[str]]:
    """How many examples there are, and what is wrong with them."""
    adviser = Adviser(exercise, Source(exercise.solution))
    tests = run_examples(exercise, Trusted(exercise), adviser)
    failed = [(test.name.capitalize(), test.failure) for test in tests if test.failure]
    return len(tests), [f"{name} does not hold: {why.in_short}" for name, why in failed]


def _gaps(exercise: Exercise, proof: Proof) -> Iterator[str]:
    entry = exercise.entry
    if not proof.examples:
        yield "The statement has no worked example."
    if len(entry.hints) != _HINTS:
        yield f"It has {len(entry.hints)} hints, not {_HINTS}."
    if proof.mistakes < _FEWEST_MISTAKES:
        yield f"It has {proof.mistakes} known mistakes, and needs at least {_FEWEST_MISTAKES}."
    if not proof.alternatives:
        yield "It has no @alternative, so nothing independent agrees with the reference."
    if (entry.banned or entry.allowed is not None) and "Rules" not in exercise.statement:
        yield "It bans some calls, but its statement has no Rules."
    for name in entry.banned:
        if not _exists(name):
            yield f"It bans {name}, which does not exist."


def _exists(banned: str) -> bool:
    package, *parts = banned.removesuffix(".*").split(".")
    if package == "*" or (banned.endswith(".*") and not parts) or locate(banned):
        return True
    try:
        importlib.import_module(package)
    except ModuleNotFoundError:
        return bool(parts)  # an optional package cannot be checked where it is absent
    for length in range(1, len(parts) + 1):
        with suppress(ImportError):
            importlib.import_module(".".join([package, *parts[:length]]))
    return locate(banned.removesuffix(".*")) is not None


def _stub_problems(judge: Judge, examiner: Examiner) -> Iterator[str]:
    exercise = examiner.exercise
    result = judge.grade(exercise, exercise.stub.encode("utf-8"), examiner.seed)
    if result.status != "not_started":
        yield f"The stub does not fail every test as unwritten; it scores {result.score:.0%}."
    if not exercise.is_sql:
        echo = Trusted(exercise, *(Variant(_first_argument, name) for name in exercise.to_write))
        if score(examiner, [examiner.run(test, echo) for test in range(len(examiner.names))]):
            yield "Returning the first argument as it is earns credit."


def _first_argument(*args: object, **kwargs: object) -> object:
    return args[0]


def _suite_problems(judge: Judge, examiner: Examiner, proof: Proof) -> Iterator[str]:
    exercise = examiner.exercise
    result = judge.grade(exercise, exercise.solution.encode("utf-8"), examiner.seed)
    for test in result.tests:
        if test.failure:
            yield f'The reference fails "{test.name}": {test.failure.in_short}'
            return
    if exercise.is_sql:
        from grader.languages.sql.lint import sql_problems  # which imports DuckDB

        yield from sql_problems(examiner)
    yield from constant_problems(examiner)
    earns = [not run.is_side_check for run in _runs(examiner, None)]
    for alternative in variants(examiner.module, Alternative):
        for run, is_about_answers in zip(_runs(examiner, alternative), earns, strict=True):
            if run.passed or (alternative.answers_only and not is_about_answers):
                continue
            why = explainer_for(exercise, Source("")).failed_test(run, look_closer=False).in_short
            if "ModuleNotFoundError" not in why:
                yield f'The alternative {alternative.name} fails "{run.name}": {why}'
            elif not any(alternative.name in note for note in proof.skipped):
                proof.skipped.append(f"Skipped {alternative.name}, which needs another package.")
                break
    for mistake in examiner.mistakes:
        runs = _runs(examiner, mistake)
        if all(run.passed for run in runs):
            yield f"The mistake {mistake.name} passes every test."
        elif slip := next(filter(None, map(_slip, runs)), None):
            yield f"The mistake {mistake.name} does not run: {slip}"
        elif (found := diagnose(examiner, runs)) is None or found.mistake is not mistake:
            taken_for = found.mistake.name if found else "no known mistake"
            yield f"The mistake {mistake.name} is taken for {taken_for}."


def _slip(run: Run) -> str | None:
    """An error that shows a typing slip in a known mistake, and not its fault."""
    error = run.smallest.outcome.reply.error if isinstance(run.setback, WrongAnswers) else None
    is_slip = error and (error.types[:1] == ["NameError"] or "Catalog Error" in error.message)
    return error.message if error and is_slip else None


def _runs(examiner: Examiner, variant: Variant | None) -> list[Run]:
    return [examiner.run_variant(test, variant) for test in range(len(examiner.names))]
