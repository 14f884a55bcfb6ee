"""Proves an exercise: that its suite accepts right answers and rejects wrong ones."""

from collections.abc import Iterator

from grader import languages
from grader.bank import Exercise
from grader.bank.requirements import how_to_install, missing_packages
from grader.judge import Judge
from grader.judge.declarations import Alternative
from grader.judge.diagnosis import diagnose
from grader.judge.failures import describe
from grader.judge.loaded_suite import LoadedSuite
from grader.judge.runs import FailedCases, TestRun
from grader.judge.scoring import score
from grader.judge.subjects import Disqualified, InProcessSubject
from grader.languages.source import Source
from grader.model.errors import BankError
from grader.model.message import tr, trn
from grader.model.results import Proof, Result, Suggestion, sort_findings
from grader.services.authoring.bands import band_problems
from grader.services.authoring.constants import constant_problems, echo_problems

_HINTS = 3
_FEWEST_MISTAKES = 3
_FEWEST_IN_OTHER_LANGUAGE = 2
_UNKNOWN_NAME = {"NameError", "CatalogException"}


def verify(judge: Judge, exercise: Exercise, seeds: range, strict: bool = True) -> Proof:
    """Unless it is strict, only what would give a wrong grade is a problem."""
    if packages := missing_packages(exercise):
        return Proof(exercise.id, skipped=[how_to_install(exercise, packages)], is_skipped=True)
    proof = Proof(exercise.id)
    try:
        proof.problems += _example_problems(exercise, proof)
        suite = judge.suite(exercise, seeds[0])
        proof.mistakes, proof.alternatives = len(suite.mistakes), len(_alternatives(suite))
        gaps = list(_gaps(exercise, proof))
        # An imported homework is taken as it is, and none comes with hints or known mistakes.
        is_imported = exercise.entry.imported_from or exercise.entry.module
        proof.problems += sort_findings(gaps, strict)[0] if is_imported else gaps
        # An imported question's stub is only its own cells, which cannot run by themselves.
        stub = None if exercise.entry.imported_from else _grade(judge, suite, exercise.stub)
        if stub and stub.status != "not_started":
            why = tr("The stub does not fail every test as unwritten; it scores {score:.0%}.")
            why = why.format(score=stub.score)
            # An imported homework's tests give the stub what they gave it before.
            is_wrong = stub.score == 1 if exercise.entry.module else stub.score > 0
            proof.problems.append(why if is_wrong else Suggestion(why))
        if exercise.entry.broken and (earned := _earned_by_the_stub(judge, suite)):
            why = tr("The stub scores {score:.0%} with none of its faults mended.", score=earned)
            proof.problems.append(why)
        proof.problems += map(Suggestion, echo_problems(suite))
        for seed in seeds:
            found = list(_suite_problems(judge, judge.suite(exercise, seed), proof))
            for other in exercise.in_each_language[1:]:
                found += _other_language_problems(judge, judge.suite(other, seed), proof)
            faults, _ = sort_findings(found, strict)
            # Advice would only repeat itself under each further seed.
            proof.problems += (
                [tr("Seed {n}: {why}", n=seed, why=x) for x in faults] if seed else found
            )
            if faults:
                break
    except BankError as error:
        proof.problems.append(str(error))
    except SyntaxError as error:
        proof.problems.append(tr("The stub does not load: {why}", why=error))
    proof.problems, proof.advice = sort_findings(proof.problems, strict)
    return proof


def _grade(judge: Judge, suite: LoadedSuite, text: str) -> Result:
    return judge.grade(suite.exercise, suite.exercise.submission(text.encode("utf-8")), suite.seed)


def _alternatives(suite: LoadedSuite) -> list[Alternative]:
    return [variant for variant in suite.variants if isinstance(variant, Alternative)]


def _earned_by_the_stub(judge: Judge, suite: LoadedSuite) -> float:
    """As with a change that mends nothing, since the judge knows the untouched stub by its text."""
    exercise, runs = suite.exercise, list[TestRun]()
    with judge.start(exercise, exercise.language, Source(exercise.stub)) as stub:
        try:
            runs += (suite.run(test, stub, runs) for test in suite.tests)
        except Disqualified:
            return 0
    return score(suite, runs)


def _other_language_problems(judge: Judge, suite: LoadedSuite, proof: Proof) -> Iterator[str]:
    """Grading it needs only the first language's reference."""
    exercise = suite.exercise
    if not exercise.solution_path.is_file():
        yield Suggestion(tr("It has no reference in {language}.", language=exercise.language))
        return
    found = list(_suite_problems(judge, suite, proof))
    if len(suite.mistakes) < _FEWEST_IN_OTHER_LANGUAGE:
        found.append(Suggestion(_too_few_mistakes(len(suite.mistakes), _FEWEST_IN_OTHER_LANGUAGE)))
    for why in found:
        said = tr("In {language}: {why}", language=exercise.language, why=why)
        yield Suggestion(said) if isinstance(why, Suggestion) else said


def _too_few_mistakes(n: int, wanted: int) -> str:
    return trn(
        "It has {n} known mistake, and needs at least {wanted}.",
        "It has {n} known mistakes, and needs at least {wanted}.",
        n,
        wanted=wanted,
    )


def _example_problems(exercise: Exercise, proof: Proof) -> Iterator[str]:
    if exercise.entry.imported_from and ">>>" not in exercise.statement:
        return  # loading its reference would run all the cells above it once more
    language = languages.get(exercise.language)
    explainer = language.explainer(exercise, Source(exercise.solution))
    for failure in language.examples(exercise, InProcessSubject(exercise), explainer):
        proof.examples += 1
        if failure:
            yield tr("Example {n} does not hold: {why}", n=proof.examples, why=failure.in_short)


def _gaps(exercise: Exercise, proof: Proof) -> Iterator[str]:
    entry = exercise.entry
    if not (proof.examples or exercise.variables):
        yield Suggestion(tr("The statement has no worked example."))
    if len(entry.hints) != _HINTS:
        yield Suggestion(tr("It has {n} hints, not {wanted}.", n=len(entry.hints), wanted=_HINTS))
    if proof.mistakes < _FEWEST_MISTAKES:
        yield Suggestion(_too_few_mistakes(proof.mistakes, _FEWEST_MISTAKES))
    if not proof.alternatives:
        why = tr("It has no @alternative, so nothing independent agrees with the reference.")
        yield Suggestion(why)
    if (entry.banned or entry.allowed is not None) and "Rules" not in exercise.statement:
        yield tr("It bans some calls, but its statement has no Rules.")


def _suite_problems(judge: Judge, suite: LoadedSuite, proof: Proof) -> Iterator[str]:
    exercise, language = suite.exercise, languages.get(suite.exercise.language)
    for test in _grade(judge, suite, exercise.solution).tests:
        if test.failure:
            why = test.failure.in_short
            why = tr('The reference fails "{test}": {why}', test=test.name, why=why)
            if not test.is_unproven:
                yield why
                return
            yield Suggestion(why)
    if exercise is exercise.original:
        yield from language.lint_loaded(exercise, suite.cases_made())
        yield from map(Suggestion, constant_problems(suite))
    for variant in suite.for_other_versions:
        note = tr("Left out {name}, which is only for {versions}.")
        note = note.format(name=variant.name, versions=variant.only_with)
        proof.left_out = list(dict.fromkeys([*proof.left_out, note]))
    for alternative in _alternatives(suite):
        name = alternative.name
        for run, reference in zip(suite.run_all(alternative), suite.run_all(None), strict=True):
            if run.passed or (alternative.answers_only and reference.is_side_check):
                continue
            failure = describe(run, language.explainer(exercise, Source("")))
            if not failure.missing_package:
                why = tr('The alternative {name} fails "{test}": {why}')
                yield why.format(name=name, test=run.test.name, why=failure.in_short)
                continue
            note = tr(
                "Skipped {name}, which needs {package}.", name=name, package=failure.missing_package
            )
            proof.skipped = list(dict.fromkeys([*proof.skipped, note]))
            break
    for mistake in suite.mistakes:
        name, runs = mistake.name, suite.run_all(mistake)
        if all(run.passed for run in runs):
            yield tr("The mistake {name} passes every test.", name=name)
        elif typo := next(filter(None, map(_typo, runs)), None):
            yield Suggestion(tr("The mistake {name} does not run: {why}", name=name, why=typo))
        elif (found := diagnose(suite, runs)) is None or found.mistake is not mistake:
            other = found.mistake.name if found else tr("no known mistake")
            yield Suggestion(tr("The mistake {name} is taken for {other}.", name=name, other=other))
        else:
            yield from map(Suggestion, band_problems(suite, mistake))


def _typo(run: TestRun) -> str | None:
    """An error that shows a typing slip in a known mistake, and not its fault."""
    failure = run.failure
    error = failure.smallest.outcome.reply.error if isinstance(failure, FailedCases) else None
    is_typo = error and "UnboundLocalError" not in error.types and _UNKNOWN_NAME & {*error.types}
    return error.message if error and is_typo else None
