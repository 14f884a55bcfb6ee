"""A verdict is the same on a cold judge and a warm one, whoever was graded before."""

from itertools import permutations
from random import Random

import pytest

from grader.judge import Judge

STUB = "def encode(values): raise NotImplementedError\ndef decode(text): raise NotImplementedError"
CODEC = """
def encode(values): return {0!r}.join(map(str, values))
def decode(text): return [int(x) for x in text.split({0!r})]
"""
ANSWERS = [CODEC.format(","), CODEC.format(" "), CODEC.format(";").replace("int(x)", "-int(x)")]
SUITES = {
    "a check keeps the answers": """
        def test_round_trip(holds):
            texts = {}
            def keep(text, values): texts[text] = values
            def comes_back(values, text): assert values == texts.get(text)
            holds(keep, [[[1, 2]], [[30, -4]]], function="encode")
            holds(comes_back, [[text] for text in texts], function="decode")
    """,
    "a script keeps the answers": """
        def test_round_trip(agree, holds):
            texts = []
            agree([[[1, 2]]], script=lambda module, values: texts.append(module.encode(values)))
            def comes_back(values, text): assert values == [1, 2]
            holds(comes_back, [[texts[-1]]], function="decode")
    """,
    "the top level keeps the answers": """
        texts = {}
        def test_encodes(learner): texts[learner.encode([1, 2])] = [1, 2]
        def test_decodes(holds):
            def comes_back(values, text): assert values == texts[text]
            holds(comes_back, [[text] for text in texts], function="decode")
    """,
    "a check changes the arguments": """
        def test_round_trip(holds):
            def comes_back(answer, values): assert answer[-1] == values.pop()
            holds(comes_back, [[[1, 2]]], script=lambda m, values: m.decode(m.encode(values)))
    """,
    "a generator at the top level": """
        import numpy as np
        rng, sizes = np.random.default_rng(0), (size for size in range(1, 4))
        def test_round_trip(learner):
            values = rng.integers(1, 99, next(sizes)).tolist()
            assert learner.decode(learner.encode(values)) == values
    """,
    "the global generators": """
        import random, numpy as np
        FIRST = np.random.randint(1, 999)
        def test_round_trip(agree, learner):
            agree(([[random.randrange(999)]] for _ in range(3)), function="encode")
            values = [FIRST, random.randrange(999), np.random.randint(999)]
            assert learner.decode(learner.encode(values)) == values
    """,
}


@pytest.mark.parametrize("suite", SUITES.values(), ids=SUITES)
def test_any_order_gives_the_verdicts_of_a_cold_judge(judges, write_exercise, suite):
    exercise = write_exercise("codec", STUB, ANSWERS[0], suite)
    launcher = next(iter(judges.values())).launcher
    cold = {
        answer: Judge(launcher, caching=False).grade(exercise, exercise.submission(answer.encode()))
        for answer in ANSWERS
    }
    assert [result.status for result in cold.values()] == ["passed", "passed", "failed"]
    for order in list(permutations(ANSWERS))[::2]:
        warm = Judge(launcher)
        warm.warm(exercise)
        assert {
            answer: warm.grade(exercise, exercise.submission(answer.encode())) for answer in order
        } == cold


@pytest.mark.parametrize(
    "name", ["top_earners", "customers_without_orders", "sample_variance", "pca"]
)
def test_the_bank_gives_the_same_verdicts_cold_and_warm_in_any_order(judges, bank, name):
    exercise, warm = bank.find(name), next(iter(judges.values()))
    cold = Judge(warm.launcher, caching=False)
    edits = [("", ""), (" - ", " + "), (" = ", " >= "), ("NOT ", ""), ("DESC", ""), ("- 1", "")]
    texts = {exercise.solution.replace(*edit) for edit in edits} | {exercise.stub}
    answers = [exercise.submission(text.encode()) for text in sorted(texts)]
    expected = [cold.grade(exercise, answer) for answer in answers]
    assert {result.status for result in expected} == {"passed", "failed", "not_started"}
    for position in Random(0).sample(
        range(len(answers)), 2 * len(answers), counts=[2] * len(answers)
    ):
        assert warm.grade(exercise, answers[position]) == expected[position]


def test_a_warm_judge_still_sets_up_the_suites_own_fixtures(judges, write_exercise):
    suite = """
        import pytest

        @pytest.fixture
        def rng(): return [4, 5]

        @pytest.fixture
        def doubled(request): return [request.param] * 2

        def test_overridden(learner, rng): assert learner.decode(learner.encode(rng)) == [4, 5]

        @pytest.mark.parametrize("doubled", [3], indirect=True)
        def test_indirect(learner, doubled): assert learner.encode(doubled).count("3") == 2

        @pytest.mark.parametrize("n", [1, 2])
        def test_plain(learner, n):
            if learner.decode(learner.encode([n])) != [n]:
                pytest.fail("It does not come back.")
    """
    exercise = write_exercise("codec", STUB, ANSWERS[0], suite)
    judge = Judge(next(iter(judges.values())).launcher)
    scores = [judge.grade(exercise, exercise.submission(a.encode())).score for a in ANSWERS * 2]
    assert scores == [1, 1, 0.25] * 2
