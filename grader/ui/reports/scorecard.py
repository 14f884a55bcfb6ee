"""An interview in the terminal: while it runs, and when it is over."""

from collections.abc import Callable
from pathlib import Path

from click import style

from grader.model.message import tr, trn
from grader.services.interview.records import HINT_COST, RUBRIC, CodingOutcome, Scorecard
from grader.services.interview.session import TIME_IS_UP, Interview
from grader.ui.reports.charts import sparkline
from grader.ui.reports.terminal import likely_cause, mark
from grader.ui.reports.text import clock_time, indented, wrap

_INTERVIEWS_IN_TREND = 20


def status_lines(interview: Interview, shown: Callable[[Path], str], width: int) -> list[str]:
    terms, left = interview.terms, interview.observe()
    lines = [_heading(tr("{time} left", time=clock_time(left)), terms.track, terms.level), ""]
    verdicts, edited = interview.last_submissions(), interview.edited_since_submission()
    for number, (id, path) in enumerate(interview.paths.items(), 1):
        lines.append(f"  {number}. {shown(path)}")
        if id in edited:
            lines[-1] += tr("   submitted: {score:.0%}, edited since", score=verdicts[id])
        elif id in verdicts:
            lines[-1] += tr("   submitted: {score:.0%}", score=verdicts[id])
    if terms.concepts:
        done, n = interview.concepts_answered(), len(terms.concepts)
        lines.append(tr("  Then concept questions: {done} of {n} answered", done=done, n=n))
    if n := len(terms.open_questions):
        lines.append(trn("  And {n} open question", "  And {n} open questions", n))
    if not left:
        return [*lines, "", *wrap(TIME_IS_UP, width)]
    commands = tr(
        "Each file states its task. Your last save or best submission counts.\n"
        "  dsdrill mock examples N   runs question N's examples\n"
        "  dsdrill mock submit N     runs its hidden tests\n"
        "  dsdrill mock hint N       gives a hint, for {cost:.0%} of the question\n"
        "  dsdrill mock answer       asks the concept and open questions\n"
        "  dsdrill mock finish       ends the interview",
        cost=HINT_COST,
    )
    return [*lines, "", *commands.split("\n"), tr("Share code: {code}", code=terms.code)]


def scorecard_lines(card: Scorecard, width: int) -> list[str]:
    terms, time = card.terms, clock_time(card.seconds_used)
    used = tr("{time} of {length} used", time=time, length=clock_time(terms.seconds))
    if card.seconds_used == terms.seconds:
        used = tr("time was up at {time}", time=time)
    lines = [_heading(tr("Score {score:.0%}", score=card.score), terms.track, terms.level, used)]
    lines += ["", *(line for outcome in card.coding for line in _coding_lines(outcome, width))]
    if card.concepts:
        right, n = sum(concept.is_right for concept in card.concepts), len(card.concepts)
        lines += ["", _heading(tr("Concepts"), tr("{right} of {n} right", right=right, n=n))]
    for concept in card.concepts:
        name = concept.question.id.replace("_", " ").replace("/", ": ")
        label = name if concept.reply else tr("{name} (not answered)", name=name)
        lines.append(f"  {mark(concept.is_right)} {label}")
    if len(card.trend) > 1:
        scores = [score for _, score in card.trend[-_INTERVIEWS_IN_TREND:]]
        latest = ", ".join(f"{score:.0%}" for score in scores[-5:])
        lines += ["", _heading(tr("Trend"), f"{sparkline(scores, 1)}   {latest}")]
    if card.to_practise:
        lines += ["", style(tr("Practise next"), bold=True)]
        margin = max(len(command) for command, _ in card.to_practise)
        rows = [f"  {command:{margin}}  {why}" for command, why in card.to_practise]
        stacked = [row for name, why in card.to_practise for row in (f"  {name}", f"    {why}")]
        lines += rows if max(map(len, rows)) <= width else stacked
    return [*lines, "", *(style(line, dim=True) for line in wrap(RUBRIC, width))]


def _coding_lines(outcome: CodingOutcome, width: int) -> list[str]:
    result = outcome.result
    facts = [f"{outcome.score:.0%}", clock_time(outcome.seconds)]
    facts.append(trn("{n:,} attempt", "{n:,} attempts", outcome.attempts))
    if outcome.hints:
        facts.append(trn("{n:,} hint", "{n:,} hints", outcome.hints))
    if result.status == "not_started":
        facts = [tr("not started")]
    cause = [likely_cause(result) or result.summary] if result.status == "failed" else []
    details = (line for remark in cause + outcome.remarks for line in wrap(remark, width - 4))
    heading = f"{mark(result.status == 'passed')} {_heading(outcome.id, *facts)}"
    return [heading, *indented(details, 4)]


def _heading(title: str, *facts: str) -> str:
    return f"{style(title, bold=True)}   {', '.join(facts)}"
