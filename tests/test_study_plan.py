"""The study plan, followed day by day."""

import json
import re
from collections import Counter
from datetime import date, timedelta

import pytest
from interviews import FIRST, RIGHT, SECOND, begin
from playwright.sync_api import expect
from practising import failed, log_of, passed, said

from grader.services.practice.coach import exercise_states
from grader.services.study.goal import StudyGoal
from grader.services.study.planner import Planner
from grader.services.study.syllabus import SYLLABUSES


def in_days(days):
    return date.today() + timedelta(days)


def planned(bank, log, track="data-scientist", days=21, minutes=60):
    goal = StudyGoal(track, in_days(days), minutes, date.today())
    return Planner(goal, bank, log, exercise_states(bank.exercises, None, log)).plan()


def carry_out(item, log):
    match item.kind:
        case "exercise" | "review":
            if item.kind == "review":
                log.record(item.id, "review")
            log.record_attempt(passed(item.id), b"")
        case "discuss":
            log.record_self_mark(item.id, 0.8, "")
        case "quiz":
            for number in range(5):
                log.record(f"{item.id}/{log.clock()}_{number}", "quiz", 1)
        case "mock":
            log.record("sql/top_earners", "interview", 1)
            log.record(item.id, "mock", item.minutes)
        case "lesson":
            log.record(item.id, "lesson")


@pytest.mark.slow
@pytest.mark.parametrize("missed", [range(7), range(7, 14), range(14, 21)], ids=str)
@pytest.mark.parametrize("track", SYLLABUSES)
def test_three_weeks_with_one_missed_cover_the_core_topics(bank, workspace, track, missed):
    done = []
    for day in sorted(set(range(21)) - set(missed)):
        log = log_of(workspace, days_ago=-day)
        today = planned(bank, log, track).days[0]
        assert 40 <= today.minutes <= 66
        for item in today.items:
            carry_out(item, log)
        done += today.items
    for kind in "lesson", "exercise":
        assert set(SYLLABUSES[track].core) <= {item.topic for item in done if item.kind == kind}
    assert {"review", "quiz", "discuss", "mock"} <= {item.kind for item in done}
    cases = {case.id: case.group for case in bank.cases}
    assert {cases[item.id] for item in done if item.id in cases} == set(SYLLABUSES[track].cases)
    once = Counter(item.id for item in done if item.kind in ("lesson", "exercise"))
    assert set(once.values()) == {1}


def test_the_roles_start_differently_and_with_what_is_asked_most(bank, workspace):
    plans = {track: planned(bank, log_of(workspace), track) for track in SYLLABUSES}
    first = {track: bank.find(plan.exercises[0]) for track, plan in plans.items()}
    assert (first["data-analyst"].topic, first["ml-engineer"].topic) == ("sql", "coding")
    for plan in plans.values():
        assert all(bank.find(id).entry.often_asked for id in plan.exercises[:10])


def test_a_topic_that_went_badly_gets_more_of_the_time(bank, workspace):
    def share():
        days = planned(bank, log_of(workspace), days=14).days
        return sum(item.topic == "causal" for day in days for item in day.items)

    before = share()
    for number in range(6):
        log_of(workspace, days_ago=1).record(f"causal/{number}", "quiz", 0)
    assert share() > before


@pytest.mark.parametrize("track", ["data-scientist", "ml-engineer"])
def test_todays_list_stays_as_it_is_worked_through(bank, workspace, track):
    for day in range(3):
        log = log_of(workspace, days_ago=-day)
        plan = planned(bank, log, track)
        listed = [item.id for item in plan.days[0].items]
        for count in range(1, len(listed) + 1):
            carry_out(plan.next_item, log)
            plan = planned(bank, log, track)
            assert [item.id for item in plan.days[0].items] == listed
            assert sum(item.done for item in plan.days[0].items) == count


def test_a_mock_that_ends_early_counts_for_the_time_that_it_took(bank, workspace):
    said(workspace, "mock", "start", "--no-screen", "--minutes", 30)
    said(workspace, "mock", "answer", typed="a\n1\nq\n")
    said(workspace, "mock", "finish", "--json")
    done = [item for item in planned(bank, log_of(workspace)).days[0].items if item.done]
    assert [(item.kind, item.minutes) for item in done] == [("mock", 1)]


def test_what_is_solved_in_a_mock_does_not_count_twice_in_the_day(bank, workspace):
    interview = begin(workspace, bank)
    interview.paths[FIRST].write_bytes(RIGHT)
    said(workspace, "mock", "finish")
    log_of(workspace).record_attempt(passed(SECOND), b"")
    today = planned(bank, log_of(workspace)).days[0].items
    done = [item for item in today if item.done]
    assert not any(item.id.startswith(FIRST) for item in today)  # nor its follow-ups
    assert FIRST in log_of(workspace).cards()
    assert [item.id for item in done] == ["data-scientist", SECOND]


def test_a_first_pass_is_not_shown_as_the_review_that_follows_it(bank, workspace):
    log_of(workspace).record_attempt(passed(SECOND), b"")
    said(workspace, "review", SECOND)
    today = planned(bank, log_of(workspace)).days[0].items
    shown = [(item.kind, item.done) for item in today if item.id == SECOND]
    assert shown == [("exercise", True), ("review", False)]


def test_unfinished_work_comes_first(bank, workspace):
    log_of(workspace, days_ago=1).record_attempt(failed("sql/payoff_date"), b"")
    assert planned(bank, log_of(workspace)).exercises[0] == "sql/payoff_date"


def test_it_says_what_there_is_no_time_for(workspace):
    shown = said(workspace, "plan", "--track", "ml-engineer", "--until", in_days(1))
    assert "no time for these core topics" in shown


def test_next_follows_it_until_it_is_dropped(workspace):
    words = "--track", "data-analyst", "--until", in_days(21), "--minutes", 30, "--json"
    made = json.loads(said(workspace, "plan", *words))
    assert [day["date"] for day in made["days"]] == [str(in_days(n)) for n in range(21)]
    assert "dsdrill learn sql" in said(workspace, "next")
    said(workspace, "learn", "sql")
    assert f"{made['days'][0]['items'][1]['id']}. It is next in your plan" in said(
        workspace, "next"
    )
    assert "45 min each" in said(workspace, "plan", "--minutes", 45)
    said(workspace, "plan", "--drop")
    assert "plan" not in said(workspace, "next").split(".")[1]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ([], "Give a role and a date"),
        (["--track", "algorithms", "--until", "2020-01-01"], "between today"),
        (["--track", "algorithms", "--until", in_days(9), "--minutes", 0], "from 15 to 600"),
    ],
)
def test_a_goal_that_cannot_be_met_is_refused(workspace, words, why):
    assert why in said(workspace, "plan", *words, status=2)


def test_a_damaged_plan_is_named_and_can_be_replaced(workspace):
    (workspace / ".dsdrill" / "plan.json").write_text("{", encoding="utf-8")
    assert "is damaged" in said(workspace, "plan", status=2)
    said(workspace, "plan", "--track", "algorithms", "--until", in_days(3))
    assert "3 days of study" in said(workspace, "plan")


def test_the_quiz_keeps_to_its_track(bank, workspace):
    def asked(*words):
        shown = said(workspace, "quiz", "--seed", 1, *words, typed="\n" * 10)
        return set(re.findall(r"\d+ of 10 (\w+)", shown)) & set(bank.topics)

    own = set(SYLLABUSES["algorithms"].weights)
    said(workspace, "plan", "--track", "algorithms", "--until", in_days(9))
    assert set() < asked() <= own
    assert asked("--all") - own
    assert asked("sql") == {"sql"}
    (workspace / ".dsdrill" / "plan.json").write_text("{", "utf-8")
    assert asked() - own


def test_open_cases_and_mocks_keep_to_its_track(bank, workspace):
    def kind_asked(*words):
        shown = said(workspace, "discuss", *words, typed="q\n")
        return next(case.group for case in bank.cases if case.title in shown)

    said(workspace, "plan", "--track", "ml-engineer", "--until", in_days(9))
    assert kind_asked() in SYLLABUSES["ml-engineer"].cases
    assert kind_asked("product_metrics") == "product_metrics"
    for words, track in [((), "ml-engineer"), (("--track", "algorithms"), "algorithms")]:
        assert f"{track}, mid" in said(workspace, "mock", "start", "--no-screen", *words)
        said(workspace, "mock", "cancel")


def test_next_points_to_an_interview_until_it_is_finished(bank, workspace):
    said(workspace, "plan", "--track", "algorithms", "--until", in_days(9))
    interview = begin(workspace, bank)
    assert "mock resume" in (shown := said(workspace, "next"))
    assert "learn" not in shown
    assert "Next: sorting/" in said(workspace, "next", "sorting")
    interview.close()
    assert "mock finish" in said(workspace, "next")
    interview.cancel()
    assert "dsdrill learn coding" in said(workspace, "next")


def test_the_list_filters_by_track_and_is_searched_in_chinese(tmp_path, bank):
    def topics(*words):
        return {one["topic"] for one in json.loads(said(tmp_path, "list", "--json", *words))}

    assert topics("--track", "algorithms") == {"coding", "binary_trees", "sorting", "arrays"}
    assert topics("二叉树", "简单") == topics("--topic", "二叉树") == {"binary_trees"}
    assert "top_three_salaries" in said(tmp_path, "list", "窗口函数", "中等")
    assert "top_three_salaries" not in said(tmp_path, "list", "窗口函数", "困难")
    assert set().union(*(one.weights for one in SYLLABUSES.values())) == set(bank.topics)


@pytest.mark.slow
def test_the_home_page_follows_a_plan_that_is_made_in_the_browser(page, served, bank):
    page.goto("/plan")
    page.get_by_label("Role").select_option("ml-engineer")
    page.get_by_role("button", name="Make the plan").click()
    expect(page.locator(".days section")).to_have_count(21)
    page.goto("/")
    page.get_by_role("link", name="Start").click()
    expect(page).to_have_url(f"{served.origin}/lessons/coding")
    page.get_by_role("button", name="Done reading").click()
    expect(page.locator("#today .status.solved")).to_have_count(1)
    expect(page.locator(".next")).to_contain_text("It is next in your plan")
    page.goto("/quiz")
    expect(page.locator("main")).to_contain_text("a mix of those in your plan")
    page.goto("/interviews")
    expect(page.locator("[value=ml-engineer]")).to_be_checked()
    interview = begin(served.folder, bank)
    page.goto("/")
    page.get_by_role("link", name="Go back to it").click()
    expect(page).to_have_url(f"{served.origin}/interviews/{interview.terms.name}/1")
    interview.cancel()
