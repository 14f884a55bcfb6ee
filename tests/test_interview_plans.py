import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.services.interview import share_code
from grader.services.interview.planning import make_plan
from grader.services.interview.tracks import LEVELS, MOST_MINUTES, TRACKS

KINDS = list(itertools.product(TRACKS, LEVELS))
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"


def ids(plan):
    return [exercise.id for exercise in plan.exercises]


def test_the_tracks_name_every_topic_and_no_other(bank):
    named = {topic for track in TRACKS.values() for group in track.rounds for topic in group}
    assert named == set(bank.topics)


@pytest.mark.parametrize(("track", "level"), KINDS)
def test_a_plan_fills_its_time_at_its_level_on_its_track(bank, track, level):
    topics = {topic for group in TRACKS[track].rounds for topic in group}
    for minutes, seed in itertools.product((20, 30, 45, 60, 120, 240), range(5)):
        plan = make_plan(bank, track, level, minutes, seed)
        asked = {exercise.topic for exercise in plan.exercises}
        coding = LEVELS[level].pace * sum(e.entry.minutes for e in plan.exercises)
        assert 0.4 <= coding / minutes <= 0.82
        assert len(set(ids(plan))) == len(ids(plan))
        assert {e.entry.difficulty for e in plan.exercises} <= set(LEVELS[level].difficulties)
        assert asked <= {concept.topic for concept in plan.concepts} <= topics
        assert len({concept.id for concept in plan.concepts}) == len(plan.concepts) >= 2
        assert minutes < 45 or len(plan.exercises) >= 2
        assert minutes < 120 or all(asked & set(group) for group in TRACKS[track].rounds)


@pytest.mark.parametrize(("track", "level"), KINDS)
def test_it_has_its_staple_rounds_a_follow_up_and_a_case(bank, track, level):
    for minutes, seed in itertools.product((45, 60), range(20)):
        plan = make_plan(bank, track, level, minutes, seed)
        asked = {exercise.topic for exercise in plan.exercises}
        assert all(asked & set(group) for group in TRACKS[track].staples)
        *follow_ups, case = (question.id for question in plan.open_questions)
        assert case.startswith("cases/")
        assert {id.rpartition("/")[0] for id in follow_ups} & set(ids(plan))
        assert "sorting" not in asked or track == "algorithms"


@pytest.mark.parametrize("level", LEVELS)
def test_the_case_of_an_algorithms_interview_needs_no_machine_learning(bank, level):
    plans = (make_plan(bank, "algorithms", level, 45, seed) for seed in range(20))
    cases = {plan.open_questions[-1].text for plan in plans}
    assert len(cases) > 2
    assert not any(word in text for text in cases for word in ("model", "train", "predict"))


def test_what_is_often_asked_is_drawn_more_often(bank):
    drawn = [e for n in range(60) for e in make_plan(bank, "data-analyst", "mid", 45, n).exercises]
    often, in_bank = ([e.entry.often_asked for e in some] for some in (drawn, bank.exercises))
    assert sum(often) / len(often) > 1.5 * sum(in_bank) / len(in_bank)


def test_a_senior_interview_in_algorithms_has_hard_problems(bank):
    plans = [make_plan(bank, "algorithms", "senior", 60, seed) for seed in range(30)]
    hard = [{e for e in plan.exercises if e.entry.difficulty == "hard"} for plan in plans]
    assert all(hard)
    assert len(set.union(*hard)) >= 4


@pytest.mark.parametrize(("track", "level"), KINDS)
def test_however_short_there_is_one_short_coding_question(bank, track, level):
    for minutes in (0.0001, 0.05, 1, 5):
        plan = make_plan(bank, track, level, minutes, 1)
        (exercise,) = plan.exercises
        assert exercise.entry.minutes <= 10
        assert plan.seconds == minutes * 60


@pytest.mark.parametrize("track", TRACKS)
def test_levels_rise_and_seeds_vary(bank, track):
    hardness = []
    for level in LEVELS:
        plans = [make_plan(bank, track, level, 45, seed) for seed in range(20)]
        assert len({frozenset(ids(plan)) for plan in plans}) >= 8
        assert plans[3] == make_plan(bank, track, level, 45, 3)
        ranks = [
            [["easy", "medium", "hard"].index(e.entry.difficulty) for e in plan.exercises]
            for plan in plans
        ]
        assert all(one == sorted(one) for one in ranks)
        hardness.append(sum(map(sum, ranks)) / sum(map(len, ranks)))
    assert hardness[0] < hardness[1] < hardness[2]


@pytest.mark.parametrize(("track", "level"), KINDS)
@pytest.mark.parametrize("minutes", [0.05, 45])
def test_unseen_exercises_come_first(bank, track, level, minutes):
    seen = set()
    for _ in range(3):
        asked = ids(make_plan(bank, track, level, minutes, 0, seen))
        assert seen.isdisjoint(asked)
        seen.update(asked)


def test_someone_who_has_seen_everything_gets_a_whole_interview(bank):
    seen = {exercise.id for exercise in bank.exercises}
    fresh = make_plan(bank, "ml-engineer", "mid", 60, 5)
    assert make_plan(bank, "ml-engineer", "mid", 60, 5, seen) == fresh


@given(
    kind=st.sampled_from(KINDS),
    minutes=st.floats(0.001, MOST_MINUTES) | st.sampled_from([24.999, 25.001, 34.999, 44.999]),
    seed=st.integers(),
    history=st.integers(0, 2**200),
)
def test_a_share_code_gives_the_same_interview_whatever_the_history(
    bank, kind, minutes, seed, history
):
    seen = {exercise.id for at, exercise in enumerate(bank.exercises) if history >> at & 1}
    plan = make_plan(bank, *kind, minutes, seed, seen)
    code = share_code.encode(plan)
    shared = share_code.decode(code, bank)
    assert shared == plan._replace(seconds=max(1, round(plan.seconds)))
    assert share_code.encode(shared) == code


def test_a_code_survives_being_retyped(bank):
    plan = make_plan(bank, "data-analyst", "mid", 45, 1)
    sloppy = share_code.encode(plan).replace("O", "0").replace("I", "1").replace("-", " ").lower()
    assert share_code.decode(f" {sloppy}\n", bank) == plan


@pytest.mark.parametrize("minutes", [5, 30, 45])
def test_every_single_slip_in_a_code_is_refused(bank, minutes):
    code = share_code.encode(make_plan(bank, "algorithms", "mid", minutes, 1)).replace("-", "")
    slips = {"", "hello", "练习", code + code}
    for at in range(len(code)):
        head, tail = code[:at], code[at + 1 :]
        slips |= {head + letter + tail for letter in ("", code[at] * 2, *ALPHABET)}
        slips |= {head, head + tail[:1] + code[at] + tail[1:]}
    for slip in slips - {code}:
        with pytest.raises(DsdrillError, match=r"not a share code|other questions"):
            share_code.decode(slip, bank)


def test_a_private_bank_is_planned_and_its_code_is_refused_by_another(bank, write_exercise):
    private = Bank(write_exercise("double", "", "", "").root)
    plan = make_plan(private, "data-scientist", "senior", 45, 0)
    assert (ids(plan), plan.concepts) == (["trial/double"], [])
    assert share_code.decode(share_code.encode(plan), private) == plan
    with pytest.raises(DsdrillError, match="same version of dsdrill"):
        share_code.decode(share_code.encode(plan), bank)


def test_a_code_that_version_0_2_0_made_gives_its_coding_questions_and_says_so(bank):
    notices = []
    plan = share_code.decode("CEFIY-AAHFG-UP3RL-FER2Q-UNDLN-ADA", bank, notices.append)
    assert (plan.track, plan.level, plan.seconds) == ("data-scientist", "mid", 45 * 60)
    assert ids(plan) == [
        "wrangling/select_rows",
        "statistics/spearman",
        "evaluation/stratified_split",
    ]
    assert ["earlier dsdrill" in notice for notice in notices] == [True]
