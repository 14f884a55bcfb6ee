"""An interview in the terminal: while it runs, and when it is over."""

from collections.abc import Callable
from pathlib import Path

from click import style

from grader.services.interview.records import HINT_COST, RUBRIC, CodingOutcome, Scorecard
from grader.services.interview.session import TIME_IS_UP, Interview
from grader.ui.reports.charts import sparkline
from grader.ui.reports.text import clock_time, counted, wrap

_INTERVIEWS_IN_TREND = 20


def status_lines(interview: Interview, shown: Callable[[Path], str], width: int) -> list[str]:
    terms, left = interview.terms, interview.observe()
    lines = [f"{style(f'{clock_time(left)} left', bold=True)}   {terms.track}, {terms.level}", ""]
    verdicts, edited = interview.last_submissions(), interview.edited_since_submission()
    for number, (id, path) in enumerate(interview.paths.items(), 1):
        state = f"   submitted: {verdicts[id]:.0%}" if id in verdicts else ""
        if id in edited:
            state += ", edited since"
        lines.append(f"  {number}. {shown(path)}{state}")
    if terms.concepts:
        answered = f"{len(interview.replies())} of {len(terms.concepts)}"
        lines.append(f"  Then concept questions: {answered} answered")
    if not left:
        return [*lines, "", *wrap(TIME_IS_UP, width)]
    return [
        *lines,
        "",
        "Each file states its task. Your last save or best submission counts.",
        "  dsdrill mock examples N   runs question N's examples",
        "  dsdrill mock submit N     runs its hidden tests",
        f"  dsdrill mock hint N       gives a hint, for {HINT_COST:.0%} of the question",
        "  dsdrill mock answer       asks the concept questions",
        "  dsdrill mock finish       ends the interview",
        f"Share code: {terms.code}",
    ]


def scorecard_lines(card: Scorecard, width: int) -> list[str]:
    terms = card.terms
    used = f"{clock_time(card.seconds_used)} of {clock_time(terms.bell - terms.started)} used"
    if card.seconds_used == terms.bell - terms.started:
        used = f"time was up at {clock_time(card.seconds_used)}"
    lines = [
        f"{style(f'Score {card.score:.0%}', bold=True)}   {terms.track}, {terms.level}, {used}"
    ]
    lines += ["", *(line for outcome in card.coding for line in _coding_lines(outcome, width))]
    if card.concepts:
        right = sum(concept.is_right for concept in card.concepts)
        lines += ["", f"{style('Concepts', bold=True)}   {right} of {len(card.concepts)} right"]
    for concept in card.concepts:
        name = concept.question.id.replace("_", " ").replace("/", ": ")
        note = "" if concept.reply else " (not answered)"
        lines.append(f"  {_mark(concept.is_right)} {name}{note}")
    if len(card.trend) > 1:
        scores = [score for _, score in card.trend[-_INTERVIEWS_IN_TREND:]]
        latest = ", ".join(f"{score:.0%}" for score in scores[-5:])
        lines += ["", f"{style('Trend', bold=True)}   {sparkline(scores, 1)}   {latest}"]
    if card.to_practise:
        lines += ["", style("Practise next", bold=True)]
        margin = max(len(command) for command, _ in card.to_practise)
        lines += [f"  {command:{margin}}  {why}" for command, why in card.to_practise]
    return [*lines, "", *(style(line, dim=True) for line in wrap(RUBRIC, width))]


def _coding_lines(outcome: CodingOutcome, width: int) -> list[str]:
    result = outcome.result
    facts = [
        f"{outcome.score:.0%}",
        clock_time(outcome.seconds),
        counted(outcome.attempts, "attempt"),
        *[counted(outcome.hints, "hint")] * bool(outcome.hints),
    ]
    if result.status == "not_started":
        facts = ["not started"]
    remarks = []
    if result.status == "failed":
        remarks.append(f"Likely cause: {result.diagnosis}" if result.diagnosis else result.summary)
    remarks += outcome.remarks
    heading = f"{_mark(result.status == 'passed')} {style(outcome.id, bold=True)}"
    details = (f"    {line}" for remark in remarks for line in wrap(remark, width - 4))
    return [f"{heading}   {', '.join(facts)}", *details]


def _mark(is_right: bool) -> str:
    return style("✓", fg="green", bold=True) if is_right else style("✗", fg="red", bold=True)
