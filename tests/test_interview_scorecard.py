import pytest
from click import unstyle
from interviews import CONCEPTS, FIRST, LENGTH, RIGHT, SECOND, WRONG, Clock, begin, save
from msgspec.structs import replace

from grader.bank.questions import PosedQuestion
from grader.model.results import Result
from grader.services.interview import scoring
from grader.services.interview.planning import make_plan
from grader.services.interview.sheet import briefings
from grader.services.interview.storage import scorecards
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
from grader.ui.reports.pages import interviewers_sheet, scorecard_page
from grader.ui.reports.scorecard import scorecard_lines

HOSTILE = "</pre><script>alert(1)</script><img src=x onerror=alert(2)>"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def card(tmp_path_factory, bank):
    """The first question passes with a hint. The second is logged as a pass, with no such save."""
    root = Workspace.create(tmp_path_factory.mktemp("interview"), bank)[0].root
    hostile = PosedQuestion("sql/markup", HOSTILE, [HOSTILE, "x" * 200], 1, HOSTILE)
    interview = begin(root, bank, Clock(), concepts=[*CONCEPTS, hostile, hostile])
    stub = bank.find(FIRST).stub
    save(interview, WRONG, after=100)
    interview.log(Result(id=FIRST, status="failed", score=0, seed=0))
    interview.take_hint(bank.find(FIRST))
    save(interview, stub[: stub.index("\ndef ")].encode() + RIGHT, after=200)
    interview.clock.now += 400
    interview.log(Result(id=SECOND, status="passed", score=1, seed=0))
    interview.take_hint(bank.find(SECOND))
    spoiled = (
        f"def entropy(*_):\n    print({HOSTILE!r})\n    return {HOSTILE!r}  # \x1b[2J{'y' * 300}"
    )
    save(interview, spoiled.encode() + b"\n", after=50, id=SECOND)
    interview.clock.now += 30
    for number, reply in ((1, "a"), (1, "b"), (2, "2.5"), (3, "a")):
        interview.answer(number, reply)
    interview.clock.now += LENGTH
    interview.observe()
    save(interview, WRONG)
    return scoring.finish(interview, bank)


def test_the_score_follows_the_rubric(card, bank):
    first, second = card.coding
    minutes = [bank.find(id).entry.minutes for id in (FIRST, SECOND)]
    assert [first.weight, second.weight] == pytest.approx([0.8 * m / sum(minutes) for m in minutes])
    assert (first.result.status, first.score, second.score) == ("passed", 0.9, 0)
    assert [concept.is_right for concept in card.concepts] == [True, False, False, False]
    assert card.score == pytest.approx(0.9 * first.weight + 0.2 / 4)
    assert [(one.seconds, one.attempts, one.hints) for one in card.coding] == [
        *((300, 1, 1), (450, 1, 1))
    ]
    assert (card.seconds_used, first.answer) == (LENGTH, RIGHT.decode())


def test_the_terminal_says_what_happened_and_what_to_do(card):
    lines = [unstyle(line) for line in scorecard_lines(card, 80)]
    text = " ".join(" ".join(lines).split())
    assert max(map(len, lines)) <= 80
    assert "sample_variance 90%, 5:00, 1 attempt, 1 hint Your last save counted." in text
    assert "Your edits after the end" in text
    assert [command for command, _ in card.to_practise] == [
        "dsdrill show entropy",
        "dsdrill next statistics",
        "dsdrill quiz statistics",
        "dsdrill quiz sql",
    ]
    narrow = [unstyle(line) for line in scorecard_lines(card, 60)]  # where only some rows fit
    assert all(f"  {command}" in narrow for command, _ in card.to_practise)


@pytest.mark.parametrize("is_stored", [True, False], ids=["answer stored", "as in 0.2.0"])
def test_the_best_submission_outlasts_a_half_written_line(workspace, bank, is_stored):
    interview = begin(workspace, bank, Clock(), [FIRST], [])
    save(interview, RIGHT, after=10)
    save(interview, RIGHT + b"    tidy(", after=1)  # while the tests run
    interview.log(Result(id=FIRST, status="passed", score=1, seed=0), RIGHT if is_stored else None)
    save(interview, WRONG, after=10)
    interview.log(Result(id=FIRST, status="failed", score=0.2, seed=0), WRONG)
    interview.take_hint(bank.find(FIRST))
    save(interview, RIGHT + b"    if x", after=10)
    card = scoring.finish(interview, bank)
    (outcome,) = card.coding
    assert (card.score, outcome.counted, outcome.answer) == (0.9, "submission", RIGHT.decode())
    remark = "Your best submission counted. It scored 100%, and your last save scored 0%."
    assert outcome.remarks == [remark]
    assert remark.encode() in scorecard_page(card)


def test_a_better_last_save_counts_and_a_version_never_submitted_does_not(workspace, bank):
    interview = begin(workspace, bank, Clock())
    save(interview, WRONG, after=10)
    interview.log(Result(id=FIRST, status="failed", score=0.2, seed=0), WRONG)
    save(interview, RIGHT, after=10)
    save(interview, bank.find(SECOND).solution.encode(), id=SECOND)
    save(interview, b"def entropy(", id=SECOND)
    outcomes = scoring.finish(interview, bank).coding
    assert [(one.score, one.counted) for one in outcomes] == [(1, "last_save"), (0, "last_save")]


def test_the_trend_holds_each_interview_once(workspace, bank):
    clock = Clock()
    for replies in ([], ["b", "-2.5"], ["b"]):
        interview = begin(workspace, bank, clock)
        for number, reply in enumerate(replies, 1):
            interview.answer(number, reply)
        card = scoring.finish(interview, bank)
        assert scoring.finish(interview, bank) == card  # as a second terminal might
        clock.now += 86400
    assert [score for _, score in card.trend] == [0, 0.2, 0.1]
    assert len(scorecards(Workspace(workspace))) == 3
    assert "0%, 20%, 10%" in "".join(scorecard_lines(card, 80))
    assert Progress(Workspace(workspace)).event_counts()[FIRST]["interview"].times == 3


def test_without_concepts_coding_is_everything_even_if_progress_is_damaged(workspace, bank):
    (workspace / ".dsdrill/progress.sqlite3").write_bytes(b"rubbish" * 1000)
    assert scoring.seen_exercises(bank, Workspace(workspace)) == set()
    interview = begin(workspace, bank, Clock(), [FIRST], [])
    save(interview, RIGHT)
    card = scoring.finish(interview, bank)
    assert (card.score, card.to_practise) == (1, [])
    assert b"Nothing was missed" in scorecard_page(card)


def test_the_scorecard_in_a_browser(card, browse, tmp_path, bank):
    path = tmp_path / "scorecard.html"
    trend = [(card.terms.started - day * 86400, 1.0) for day in range(20)] + card.trend
    path.write_bytes(scorecard_page(replace(card, trend=trend)))
    page = browse(path)
    assert page.inner_text("#score") == f"{card.score:.0%}"
    assert page.locator("#summary tr").nth(1).inner_text().split()[-4:] == ["90%", "5:00", "1", "1"]
    assert page.locator("#timeline i").count() == len(card.timeline)
    assert page.locator("#trend > div").count() == 12
    assert "hiring outcome" in page.inner_text("#rubric")
    assert page.evaluate("document.documentElement.scrollHeight") < 2000
    for fold in page.locator("details.printed:not(details details) > summary").all():
        fold.click()
    answer, reference = (page.locator(f"#question-1 .{name}") for name in ("answer", "reference"))
    assert answer.inner_text().strip() == RIGHT.decode().strip()
    assert reference.inner_text().strip() == bank.find(FIRST).solution.strip()
    assert answer.bounding_box()["y"] == reference.bounding_box()["y"]

    assert page.locator("script, img").count() == 0
    assert HOSTILE in page.inner_text("#question-2 .answer")
    assert HOSTILE in page.inner_text("#question-2 .tests >> nth=0")
    assert f"You answered: a) {HOSTILE}" in page.inner_text("body")
    assert "\x1b" not in page.content()

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate(SIDEWAYS) == 0
    tables = page.locator(".scroll:has(#summary, #timeline)")
    assert tables.evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)") == [0, 0]


def test_the_interviewers_sheet_in_a_browser(browse, tmp_path, bank):
    exercise = bank.find(FIRST)
    plan = make_plan(bank, "data-analyst", "mid", 20, 0)._replace(exercises=[exercise])
    path = tmp_path / "sheet.html"
    path.write_bytes(interviewers_sheet(plan, "THE-CODE", briefings(plan)))
    page = browse(path, width=360)
    assert page.locator(".hints li").all_inner_texts() == list(exercise.entry.hints)
    assert page.locator(".follow-ups li").all_inner_texts() == list(exercise.entry.follow_ups)
    assert "You divided by n." in page.inner_text(".traps")
    answers = [concept.right_answer for concept in plan.concepts]
    for words in ("mock start --code THE-CODE", exercise.statement, *answers):
        assert words in page.inner_text("body")
    assert page.evaluate(SIDEWAYS) == 0
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.locator("pre").first.bounding_box()["width"] > 750  # so its lines do not wrap
