"""`verify` finds each way in which an exercise can be weak."""

import pytest

from grader.services.authoring.verify import verify

STUB = '''
"""Rules: no abs.

>>> magnitude(-2)
2
"""
def magnitude(x):
    raise NotImplementedError
'''
SOLUTION = "def magnitude(x):\n    return -x if x < 0 else x"
TESTS = "def test_finds_it(agree): agree([x] for x in range(-3, 4))\n"
DECLARATIONS = """
from grader.suite import alternative, mistake

@alternative
def by_max(x): return max(x, -x)

@mistake("Squared.")
def squares(x): return x * x

@mistake("Negated.")
def negates(x): return -x

@mistake("Clipped.")
def clips(x): return max(x, 0)
"""
SOUND = {
    "stub": STUB,
    "solution": SOLUTION,
    "suite": TESTS + DECLARATIONS,
    "entry": 'banned = ["abs"]',
}


def test_the_command_proves_bundled_exercises(dsdrill):
    done = dsdrill("verify", "merge_sort", "top_earners")
    assert done.stdout.endswith("2 of 2 exercises proven.\n"), done.stdout
    assert done.returncode == 0


def test_the_command_fails_on_a_weak_suite(dsdrill, write_exercise):
    weak = SOUND | {"suite": SOUND["suite"].replace("range(-3, 4)", "(-1, 0, 1)")}
    done = dsdrill("verify", "--bank", write_exercise("magnitude", **weak).root)
    assert done.returncode == 1
    assert "The mistake squares passes every test." in done.stdout


@pytest.mark.parametrize(
    ("part", "old", "new", "problem"),
    [
        ("suite", "", "", None),
        ("suite", "range(-3, 4)", "[-2]", 'A constant earns the points of "finds it"'),
        ("suite", "agree): agree(", "holds): holds(lambda *_: None, [[1], [2]]); (", "A constant"),
        ("suite", TESTS, TESTS + "def test_b(agree): agree([[1], [2]])\n", "first argument"),
        ("suite", '"Negated."', '"Negated.", "wrong"', None),
        ("suite", '"Negated."', '"Negated.", "slip"', "negates scores 0%, outside its band"),
        ("suite", "max(x, 0)", "x**2", "The mistake clips is taken for squares."),
        ("suite", "max(x, 0)", "mxa(x, 0)", "The mistake clips does not run"),
        ("suite", "max(x, -x)", "min(x, -x)", "The alternative by_max fails"),
        ("suite", "@alternative\n", "", "no @alternative"),
        ("suite", '@mistake("Clipped.")\n', "", "needs at least 3"),
        ("stub", "\n2\n", "\n3\n", "Example 1 does not hold"),
        ("stub", ">>> magnitude(-2)\n2\n", "", "no worked example"),
        ("stub", "Rules: no abs.", "", "no Rules"),
        ("stub", "    raise", "    return max(x, -x)\n    raise", "it scores 100%"),
        ("solution", "-x if x < 0 else x", "abs(x)", "it called abs"),
        ("solution", "return", "return return", "the reference does not load"),
        ("entry", '"abs"', '"numpy.absolutely"', "numpy.absolutely, which does not exist"),
    ],
)
def test_each_weakness_is_named(judges, write_exercise, part, old, new, problem):
    assert old in SOUND[part]
    exercise = write_exercise("magnitude", **SOUND | {part: SOUND[part].replace(old, new)})
    problems = verify(next(iter(judges.values())), exercise, range(1)).problems
    assert problems == [] if problem is None else problem in " ".join(problems), problems


@pytest.mark.parametrize(
    ("part", "old", "new", "finding", "is_advice"),
    [
        ("suite", DECLARATIONS, "", "no @alternative", True),
        ("suite", TESTS, TESTS + "def test_b(agree): agree([[-2]])\n", "A constant earns", True),
        ("suite", '"Negated."', '"Negated.", "slip"', "outside its band", True),
        ("suite", "max(x, 0)", "x**2", "is taken for", True),
        ("stub", ">>> magnitude(-2)\n2\n", "", "no worked example", True),
        ("suite", "max(x, 0)", "max(x, -x)", "clips passes every test", False),
        ("suite", "max(x, -x)", "min(x, -x)", "by_max fails", False),
        ("stub", "\n2\n", "\n3\n", "does not hold", False),
        ("stub", "Rules: no abs.", "", "no Rules", False),
        ("stub", "    raise", "    return max(x, -x)\n    raise", "it scores 100%", False),
        ("solution", "-x if x < 0 else x", "abs(x)", "it called abs", False),
    ],
)
def test_only_what_gives_a_wrong_grade_fails_a_light_proof(
    judges, write_exercise, part, old, new, finding, is_advice
):
    exercise = write_exercise("magnitude", **SOUND | {part: SOUND[part].replace(old, new)})
    proof = verify(next(iter(judges.values())), exercise, range(2), strict=False)
    assert bool(proof.problems) is not is_advice, proof
    assert sum(finding in one for one in (proof.advice if is_advice else proof.problems)) == 1


def test_a_private_bank_fails_on_advice_only_when_strict(dsdrill, write_exercise):
    root = write_exercise("magnitude", **SOUND | {"suite": TESTS}).root
    light, strict = (dsdrill("verify", "--bank", root, *more) for more in ([], ["--strict"]))
    assert (light.returncode, strict.returncode) == (0, 1)
    assert "- Advice: It has no @alternative" in light.stdout
    assert "- It has no @alternative" in strict.stdout


def test_a_wrong_sql_example_is_named(judges, bank):
    exercise = type(bank)().find("second_highest_salary")
    exercise.stub = exercise.stub.replace("------\n--   7000", "------\n--   9000")
    problems = verify(next(iter(judges.values())), exercise, range(1)).problems
    assert problems == ["Example 1 does not hold: expected [['9000']]; got [['7000']]"]


def test_a_stub_that_no_catalogue_lists_is_named(dsdrill, write_exercise):
    exercise = write_exercise("magnitude", **SOUND)
    exercise.stub_path.with_name("stray.py").touch()
    done = dsdrill("verify", "--bank", exercise.root, "--strict")
    assert (done.returncode, "stray.py" in done.stdout) == (1, True)


def test_a_faulty_catalogue_is_named(dsdrill, write_exercise):
    exercise = write_exercise("magnitude", **SOUND)
    with exercise.stub_path.with_name("topic.toml").open("a", encoding="utf-8") as catalogue:
        catalogue.write("baned = []")
    done = dsdrill("verify", "--bank", exercise.root)
    assert (done.returncode, "topic.toml" in done.stderr, "baned" in done.stderr) == (2, True, True)
