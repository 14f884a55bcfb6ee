"""Starts and ends a mock interview, and shows the scorecards."""

from pathlib import Path

from starlette.responses import JSONResponse, Response

from grader.bank import Exercise
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.interview import conduct, recorder, scoring, share_code
from grader.services.interview.hints import require_unlocked_scorecard
from grader.services.interview.records import CODING_SHARE, HINT_COST, Scorecard
from grader.services.interview.session import Interview
from grader.services.interview.storage import scorecards
from grader.services.interview.tracks import LEVELS, MOST_MINUTES, TRACKS
from grader.services.study.goal import planned_track
from grader.ui.reports.pages import save_scorecard, scorecard_values
from grader.ui.web.routing import Screen, Visit

screen = Screen(tr("Interview"), "/interviews", key="i")
INTERVIEW = "/interviews/{interview}"


def named_in(visit: Visit) -> Interview | None:
    """None once it has ended, so that an old tab never acts on a later one."""
    interview = Interview.unfinished(visit.site.workspace)
    return interview if interview and interview.terms.name == visit["interview"] else None


def exercises_of(visit: Visit, interview: Interview) -> list[Exercise]:
    if (bank := interview.terms.bank) and Path(bank).resolve() != visit.site.bank.root.resolve():
        why = tr("This interview uses another bank. Run `dsdrill web --bank {bank}`.", bank=bank)
        raise DsdrillError(why)
    return interview.exercises(visit.site.bank)


def to_its_end(visit: Visit) -> Response:
    return visit.redirect(f"/interviews/{visit['interview']}")


@screen.get("/interviews")
def lobby(visit: Visit) -> Response:
    workspace = visit.site.workspace
    conduct.require_practice_workspace(workspace)
    interview = Interview.unfinished(workspace)
    return visit.page(
        "interview/lobby",
        interview=interview,
        left=interview.observe() if interview else 0,
        cards=scorecards(workspace)[::-1],
        tracks=TRACKS,
        planned_track=planned_track(workspace),
        levels=LEVELS,
        most_minutes=MOST_MINUTES,
        shares={"coding": CODING_SHARE, "hint": HINT_COST},
    )


@screen.post("/interviews")
def start(visit: Visit) -> Response:
    bank, workspace = visit.site.bank, visit.site.workspace
    conduct.require_practice_workspace(workspace)
    if "code" in visit.fields:
        plan = share_code.decode(visit["code"], bank, visit.site.warnings.append)
    else:
        track, level, minutes = visit["track"], visit["level"], visit["minutes"]
        is_length = minutes.isdecimal() and 0 < int(minutes) <= MOST_MINUTES
        if not (track in TRACKS and level in LEVELS and is_length):
            why = tr("Choose a track, a level, and from 1 to {n} minutes.", n=MOST_MINUTES)
            raise DsdrillError(why)
        plan = conduct.new_plan(bank, workspace, track, level, int(minutes), None)
    interview = conduct.begin(workspace, plan, bank.root if visit.site.named_bank else None)
    return visit.redirect(f"/interviews/{interview.terms.name}/1")


@screen.get(INTERVIEW)
def outcome(visit: Visit) -> Response:
    """The scorecard, or the way to it."""
    if interview := named_in(visit):
        if interview.observe():
            return visit.redirect(f"/interviews/{interview.terms.name}/1")
        return visit.page("interview/over", interview=interview)
    if not (card := _card(visit)):
        return visit.redirect("/interviews")
    require_unlocked_scorecard(card, visit.site.workspace)
    frame = "interview/scorecard_frame.html"
    return visit.page("interview/scorecard", **scorecard_values(card), frame=frame)


def _card(visit: Visit) -> Scorecard | None:
    cards = scorecards(visit.site.workspace)
    return next((card for card in cards if card.terms.name == visit["interview"]), None)


@screen.post(f"{INTERVIEW}/clock")
def clock(visit: Visit) -> Response:
    interview = named_in(visit)
    left = interview.observe() if interview else 0
    if interview and left:
        recorder.ensure_running(interview)
    return JSONResponse({"left": left})


@screen.post(f"{INTERVIEW}/end")
def end(visit: Visit) -> Response:
    """The clock stops at once. The next page asks for the grading, which takes a moment."""
    if interview := named_in(visit):
        interview.close()
    return to_its_end(visit)


@screen.post(f"{INTERVIEW}/grade")
def grade(visit: Visit) -> Response:
    if interview := named_in(visit):
        exercises_of(visit, interview)
        run = visit.site.judge.run
        card = scoring.finish(
            interview, visit.site.bank, lambda answers: [run(one.judged) for one in answers]
        )
        save_scorecard(card, visit.site.workspace)
    return to_its_end(visit)


@screen.post(f"{INTERVIEW}/cancel")
def cancel(visit: Visit) -> Response:
    if interview := named_in(visit):
        interview.cancel()
    return visit.redirect("/interviews")
