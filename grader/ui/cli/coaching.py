"""Commands that pick what to practise."""

from datetime import date

import click

from grader.model.message import tr
from grader.services.interview.session import TIME_IS_UP, interview_left_open
from grader.services.practice.coach import (
    begin_review,
    due_first,
    exercise_states,
    require_solved,
    review_schedule,
    what_next,
)
from grader.services.practice.progress import Progress
from grader.services.study.planner import DAYS_AHEAD, current_plan
from grader.ui.cli.context import open_bank, the_workspace
from grader.ui.cli.options import bank_option
from grader.ui.cli.output import echo_lines, say, short_path, show_statement
from grader.ui.reports.text import clock_time


@click.command("next")
@click.argument("topic", required=False)
@bank_option
def next_(topic: str | None) -> None:
    """Pick what to do: by your plan, or unfinished work, a review or something new."""
    workspace, bank = the_workspace(), open_bank()
    topic = topic and bank.find_topic(topic)
    if interview := interview_left_open(workspace):
        left = interview.observe()
        going = tr(
            "Your mock interview is under way, with {time} left. `dsdrill mock resume` goes back "
            "to it, and `dsdrill mock status` lists its files.",
            time=clock_time(left),
        )
        say(going if left else tr("Your mock interview has no scorecard yet.") + " " + TIME_IS_UP)
        if not topic:
            return
    exercises = [e for e in bank.exercises if not topic or e.topic == topic]
    states = exercise_states(exercises, workspace, progress := Progress(workspace))
    plan = None if topic else current_plan(bank, workspace, progress, states, DAYS_AHEAD)
    if plan and (item := plan.next_item) and item.kind not in ("exercise", "review"):
        say(tr("Next in your plan: {title}, about {n} min.", title=item.title, n=item.minutes))
        click.echo(f"  {item.command}")
        return
    if plan and not plan.next_item:
        say(tr("Today's plan is done. Whatever more you do comes off the later days."))
    advice = what_next(states, planned=plan.exercises if plan else ())
    if advice is None:
        if topic:
            done = tr("All of {topic} is solved, and no review is due.", topic=topic)
        else:
            done = tr("All solved, and no review is due.")
        say(done + " " + tr("Try `dsdrill quiz` or `dsdrill mock start`."))
        return
    exercise = workspace.last_worked_on(advice.exercise)
    say(tr("Next: {id}. {reason}", id=exercise.id, reason=advice.reason))
    if advice.is_review:
        say(tr("`dsdrill review {id}` gives a fresh stub and keeps your answer.", id=exercise.name))
    else:
        click.echo()
        show_statement(exercise, workspace.path(exercise))


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@click.option("--list", "only_list", is_flag=True, help="Show the schedule, and start nothing.")
@bank_option
def review(name: str | None, only_list: bool) -> None:
    """Solve again the exercise that is longest overdue.

    You get a fresh stub, and your earlier answer is kept. Name a solved exercise to review it
    before it is due.
    """

    workspace, bank = the_workspace(), open_bank()
    log = Progress(workspace)
    found = exercise_states([bank.find(name)] if name else bank.exercises, workspace, log)
    solved = review_schedule(found)
    schedule = [f"{date.fromtimestamp(s.due or 0)}  {s.exercise.id}" for s in solved]
    if name:
        require_solved(found[0])
    if not solved:
        say(tr("Nothing is solved yet. `dsdrill next` picks an exercise."))
    elif only_list:
        echo_lines(schedule)
    elif not (due := solved if name else due_first(solved)):
        echo_lines([tr("No review is due. The next are:"), *schedule[:3]])
    else:
        exercise = due[0].exercise
        if due[0].in_review:
            say(tr("Your review of {name} is under way.", name=exercise.name))
        elif kept := begin_review(due[0], workspace, log):
            click.echo(tr("Your earlier answer is kept in {path}", path=short_path(kept)))
        click.echo()
        show_statement(exercise, workspace.path(exercise))
