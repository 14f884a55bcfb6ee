"""The `mock` commands. The screen and the plain commands drive the same interview."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.model.message import tr, trn
from grader.services.attempts import Attempts
from grader.services.interview import conduct, scoring, share_code
from grader.services.interview.hints import require_unlocked
from grader.services.interview.planning import Plan
from grader.services.interview.records import Scorecard
from grader.services.interview.session import Interview
from grader.services.interview.storage import scorecards
from grader.services.interview.tracks import LEVELS, MOST_MINUTES, TRACKS
from grader.services.practice.workspace import Workspace, add_file
from grader.services.study.goal import planned_track
from grader.services.workers import Worker
from grader.ui.cli import browsing
from grader.ui.cli.context import any_workspace, open_bank, require_terminal, the_workspace
from grader.ui.cli.discuss import read_notes
from grader.ui.cli.options import bank_option, json_option, named_bank
from grader.ui.cli.output import echo_lines, say, short_path, warn, width
from grader.ui.cli.quiz import ask, show_question
from grader.ui.reports import as_json as json_of
from grader.ui.reports.scorecard import scorecard_lines, status_lines
from grader.ui.reports.terminal import result_lines
from grader.ui.reports.text import clock_time

_USUAL_TRACK = "data-scientist"


@click.group()
def mock() -> None:
    """Take a timed mock interview.

    `dsdrill mock start` opens its screen. The other commands drive the same interview.
    """


def _plan_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--seed", type=int, metavar="N", help="Draw the questions by this seed."),
        click.option(
            "--minutes",
            default=45.0,
            type=click.FloatRange(0, MOST_MINUTES, min_open=True),
            metavar="M",
            help="The length, which decides how many questions there are.",
            show_default=True,
        ),
        click.option("--level", default="mid", type=click.Choice(LEVELS), show_default=True),
        click.option(
            "--track",
            type=_Track(TRACKS, case_sensitive=False),
            help=f"By default your study plan's, or else {_USUAL_TRACK}.",
        ),
        click.option("--code", metavar="CODE", help="Take the interview that a friend shared."),
    ):
        command = option(command)
    return bank_option(command)


class _Track(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return "-".join(super().normalize_choice(choice, ctx).replace("_", " ").split())


def _plan(bank: Bank, code: str | None, **choices: Any) -> tuple[Plan, str]:
    source_of = click.get_current_context().get_parameter_source
    given = [n for n in ("track", "level", "minutes", "seed") if source_of(n) == source_of("code")]
    if code is not None and given:
        why = tr("A share code fixes the interview, so leave out --{option}.", option=given[0])
        raise click.UsageError(why)
    if math.isnan(choices["minutes"]):
        raise click.UsageError(tr("--minutes must be a number."))
    if code is None:
        choices["track"] = choices["track"] or planned_track(any_workspace()) or _USUAL_TRACK
        plan = conduct.new_plan(bank, any_workspace(), **choices)
    else:
        plan = share_code.decode(code, bank, warn)
    return plan, share_code.encode(plan)


@mock.command()
@_plan_options
@click.option("--no-screen", is_flag=True, help="Start the clock and return to the prompt.")
def start(no_screen: bool, **choices: Any) -> None:
    """Start an interview. The clock runs even if you close the terminal."""
    workspace, bank = the_workspace(), open_bank()
    conduct.require_practice_workspace(workspace)
    if not Interview.unfinished(workspace) and not no_screen:
        require_terminal(tr("Add --no-screen to take the interview by plain commands."))
    plan, _ = _plan(bank, **choices)
    interview = conduct.begin(workspace, plan, bank.root if named_bank() else None)
    if no_screen:
        _show_status(interview)
    else:
        _open_screen(interview)


@mock.command()
@bank_option
def resume() -> None:
    """Go back to the interview's screen."""
    interview = _under_way()
    if interview.observe():
        require_terminal(
            tr("`dsdrill mock status`, `submit`, `answer` and `finish` work without one.")
        )
        _open_screen(interview)
    else:
        _finish(interview, as_json=False)


@mock.command()
@json_option
@bank_option
def status(as_json: bool) -> None:
    """Show the time left, and the questions."""
    interview = _under_way()
    if as_json:
        click.echo(json_of.interview_status(interview))
    else:
        _show_status(interview)


@mock.command()
@click.argument("name", metavar="[N or ID]", required=False)
@bank_option
def examples(name: str | None) -> None:
    """Run a question's worked examples, by default the last saved one's."""
    _run(name, examples_only=True)


@mock.command()
@click.argument("name", metavar="[N or ID]", required=False)
@bank_option
def submit(name: str | None) -> None:
    """Run a question's hidden tests. You may go on and submit again."""
    _run(name, examples_only=False)


@mock.command()
@click.argument("name", metavar="N or ID")
@bank_option
def hint(name: str) -> None:
    """Take a question's next hint, which costs a tenth of it."""
    interview = _under_way()
    interview.require_time()
    exercise = conduct.find_question(interview, _bank_of(interview), name)
    click.get_current_context().invoke(browsing.hint, name=exercise.id)


@mock.command(context_settings={"ignore_unknown_options": True})  # an answer may be negative
@click.argument("number", type=int, required=False)
@click.argument("words", metavar="[ANSWER]", nargs=-1)
@bank_option
def answer(number: int | None, words: tuple[str, ...]) -> None:
    """Answer the concept questions and the open ones in turn, or just one."""
    interview = _under_way()
    interview.require_time()
    count = len(interview.terms.concepts)
    if number is not None and words:
        interview.answer(number, " ".join(words))
    else:
        given = interview.replies()
        open_ones = [n for n in range(1, len(interview.terms.without_code) + 1) if n not in given]
        if open_ones or number is not None:
            say(tr("Enter alone skips a question, and q stops."))
        for at in open_ones if number is None else [number]:
            if not _ask(interview, at):
                break
    text = tr("{n} of {total} concept questions answered. {time} left.")
    say(
        text.format(
            n=interview.concepts_answered(), total=count, time=clock_time(interview.observe())
        )
    )


def _ask(interview: Interview, number: int) -> bool:
    """False to stop."""
    question, heading = interview.concept(number), interview.heading(number)
    keep = partial(interview.answer, number)
    if question.points:
        show_question(question, heading)
        say(tr("Answer aloud, or type notes. An empty line goes on."))
        return read_notes(interview.replies().get(number, ""), keep) is not None
    if reply := ask(question, heading):
        keep(reply)
    return reply is not None


@mock.command()
@json_option
@bank_option
def finish(as_json: bool) -> None:
    """End the interview, and get your scorecard."""
    workspace = the_workspace()
    if interview := Interview.unfinished(workspace):
        _finish(interview, as_json)
    elif cards := scorecards(workspace):
        warn(tr("No interview is under way. This is the scorecard of the last one."))
        _show_scorecard(cards[-1], workspace, as_json)
    else:
        _under_way()


@mock.command()
def cancel() -> None:
    """Drop the interview, with no score. Its files stay."""
    interview = _under_way()
    interview.cancel()
    folder = short_path(interview.workspace.root / interview.terms.folder)
    click.echo(tr("The interview is cancelled. Your files stay in {folder}", folder=folder))


@mock.command()
@click.argument("number", type=click.IntRange(1), required=False)
@json_option
def scorecard(number: int | None, as_json: bool) -> None:
    """Show the last scorecard again, or that of your NUMBERth interview."""
    workspace = the_workspace()
    cards = scorecards(workspace)
    if not cards or (number or 0) > len(cards):
        finished = trn(
            "You have finished {n:,} interview.", "You have finished {n:,} interviews.", len(cards)
        )
        raise DsdrillError(finished + " " + tr("`dsdrill mock start` begins one."))
    _show_scorecard(cards[(number or 0) - 1], workspace, as_json)


@mock.command()
@_plan_options
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write it here.")
def sheet(out: Path | None, **choices: Any) -> None:
    """Write an interviewer's sheet: questions, hints, traps and answers.

    Give it the candidate's share code, or let it plan an interview and pass its code on.
    """
    from grader.services.interview.sheet import briefings  # which loads pytest
    from grader.ui.reports.pages import interviewers_sheet  # which loads Jinja

    plan, code = _plan(open_bank(), **choices)
    for exercise in plan.exercises:
        require_unlocked(exercise, any_workspace())
    if (
        choices["code"] is None
        and (workspace := any_workspace())
        and Interview.unfinished(workspace)
    ):
        warn(tr("This is a new interview, and not the one that you have under way."))
    page = interviewers_sheet(plan, code, briefings(plan))
    out = out or Path(f"interviewer-{code[:11]}.html")
    if not add_file(out, page) and out.read_bytes() != page:
        raise DsdrillError(tr("{path} exists already. Name another file with --out.", path=out))
    click.echo(tr("The interviewer's sheet is {path}", path=out))
    click.echo(tr("The candidate runs: dsdrill mock start --code {code}", code=code))


def _under_way() -> Interview:

    interview = conduct.under_way(the_workspace())
    for path in interview.restore_deleted():
        warn(tr("{path} was missing. It is back, as you last saved it.", path=short_path(path)))
    return interview


def _bank_of(interview: Interview) -> Bank:
    if interview.terms.bank:  # for whatever this command goes on to call, too
        click.get_current_context().meta.setdefault("bank", Path(interview.terms.bank))
    return open_bank()


def _show_status(interview: Interview) -> None:

    echo_lines(status_lines(interview, short_path, width()))


def _run(name: str | None, examples_only: bool) -> None:
    interview = _under_way()
    exercise = conduct.find_question(interview, _bank_of(interview), name)
    attempts = Attempts(interview.workspace, warn, interview=interview)
    answers = [interview.as_answer(exercise, interview.current(exercise))]
    (result,) = attempts.grade(answers, examples_only=examples_only)
    attempts.record(answers, [result])
    left = tr("{time} left.", time=clock_time(interview.observe()))
    echo_lines([*result_lines(result, width()), "", left])
    raise click.exceptions.Exit(int(result.status != "passed"))


def _open_screen(interview: Interview) -> None:

    with Worker() as worker:  # which starts while Textual loads
        from grader.ui.tui.interview import InterviewApp

        is_over = InterviewApp(_bank_of(interview), interview, worker).run()
    if is_over:
        _finish(interview, as_json=False)
    else:
        interview.require_time()  # which also reports whatever closed the screen
        say(tr("The clock is still running. `dsdrill mock resume` goes back to the interview."))


def _finish(interview: Interview, as_json: bool) -> None:

    _show_scorecard(scoring.finish(interview, _bank_of(interview)), interview.workspace, as_json)


def _show_scorecard(card: Scorecard, workspace: Workspace, as_json: bool) -> None:
    from grader.ui.reports.pages import save_scorecard  # which loads Jinja

    page = save_scorecard(card, workspace)
    if as_json:
        click.echo(json_of.scorecard(card, page))
    else:
        where = tr("The full scorecard: {path}", path=short_path(page))
        echo_lines([*scorecard_lines(card, width()), "", where])
