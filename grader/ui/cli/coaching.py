"""Commands for day-to-day practice."""

import click

from grader.model.errors import DsdrillError
from grader.ui.cli.browsing import show_statement
from grader.ui.cli.context import any_workspace, open_bank, require_terminal, the_workspace
from grader.ui.cli.options import bank_option, json_option
from grader.ui.cli.output import echo_lines, say, short_path, width


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@bank_option
def watch(name: str | None) -> None:
    """Open the practice screen, which grades each save.

    In a workspace, `dsdrill` alone does the same.
    """
    from grader.services.workers import Worker

    workspace, bank = the_workspace(), open_bank()
    first = bank.find(name) if name else None
    require_terminal("`dsdrill next`, `show` and `check` do the same without one.")
    with Worker() as worker:  # which starts while Textual loads
        from grader.ui.tui.practice import PracticeApp

        PracticeApp(bank, workspace, worker, first).run()


@click.command("next")
@click.argument("topic", required=False)
@bank_option
def next_exercise(topic: str | None) -> None:
    """Pick what to do: unfinished work, a review, or something new."""
    from grader.services.practice.coach import standings, what_next
    from grader.services.practice.progress import Progress

    workspace, bank = the_workspace(), open_bank()
    topic = topic and bank.find_topic(topic)
    exercises = [e for e in bank.exercises if not topic or e.topic == topic]
    advice = what_next(standings(exercises, workspace, Progress(workspace)))
    if advice is None:
        solved = f"All of {topic} is solved" if topic else "All solved"
        say(f"{solved}, and no review is due. Try `dsdrill quiz` or `dsdrill mock start`.")
    elif advice.is_review:
        say(f"Next: {advice.exercise.id}. {advice.reason}")
        say(f"`dsdrill review {advice.exercise.name}` gives a fresh stub and keeps your answer.")
    else:
        say(f"Next: {advice.exercise.id}. {advice.reason}")
        click.echo()
        show_statement(advice.exercise, workspace.path(advice.exercise))


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@click.option("--list", "only_list", is_flag=True, help="Show the schedule, and start nothing.")
@bank_option
def review(name: str | None, only_list: bool) -> None:
    """Solve again the exercise that is longest overdue.

    You get a fresh stub, and your earlier answer is kept. Name a solved exercise to review it
    before it is due.
    """
    from datetime import date

    from grader.services.practice.coach import due_first, standings, start_again
    from grader.services.practice.progress import Progress

    workspace, bank = the_workspace(), open_bank()
    log = Progress(workspace)
    found = standings([bank.find(name)] if name else bank.exercises, workspace, log)
    solved = sorted((s for s in found if s.due), key=lambda standing: standing.due or 0)
    schedule = [f"{date.fromtimestamp(s.due or 0)}  {s.exercise.id}" for s in solved]
    if name and not solved:
        raise DsdrillError(f"{name} is not solved yet, so there is nothing to review.")
    if not solved:
        say("Nothing is solved yet. `dsdrill next` picks an exercise.")
    elif only_list:
        echo_lines(schedule)
    elif not (due := solved if name else due_first(solved)):
        echo_lines(["No review is due. The next are:", *schedule[:3]])
    else:
        exercise = due[0].exercise
        if due[0].in_review:
            say(f"Your review of {exercise.name} is under way.")
        elif kept := start_again(exercise, workspace, log, "review"):
            click.echo(f"Your earlier answer is kept in {short_path(kept)}")
        click.echo()
        show_statement(exercise, workspace.path(exercise))


@click.command()
@json_option
@bank_option
def progress(as_json: bool) -> None:
    """Chart your mastery by topic, and your recurring mistakes."""
    from grader.services.practice.overview import overview
    from grader.services.practice.progress import Progress
    from grader.ui.reports.as_json import dumps
    from grader.ui.reports.charts import progress_lines
    from grader.ui.reports.text import counted

    workspace = the_workspace()
    figures = overview(open_bank(), workspace, Progress(workspace))
    if as_json:
        click.echo(dumps(figures))
        return
    echo_lines(progress_lines(figures, width()))
    if figures.reviews_due:
        say(f"{counted(figures.reviews_due, 'review')} due: `dsdrill review` starts one.")
    else:
        say("`dsdrill next` picks what to do.")


@click.command()
@click.argument("topics", metavar="[TOPIC]...", nargs=-1)
@click.option("-n", "--count", default=10, type=click.IntRange(1), metavar="N", help="How many.")
@click.option("--seed", type=int, metavar="N", help="Seed the random draws.")
@bank_option
def quiz(topics: tuple[str, ...], count: int, seed: int | None) -> None:
    """Answer concept questions, ten at a time.

    Those you missed come back, and numeric ones have fresh numbers.
    """
    import random

    from grader.services.practice.progress import Progress
    from grader.services.practice.quiz import draw_round
    from grader.ui.cli.asking import ask

    bank, workspace = open_bank(), any_workspace()
    wanted = set(map(bank.find_topic, topics))
    questions = [question for question in bank.questions if question.topic in wanted or not wanted]
    if not questions:
        raise DsdrillError("This bank has no quiz questions on that.")
    log = Progress(workspace)
    drawn = draw_round(questions, log.quiz_answers(), count, random.Random(seed))
    say("Press Enter alone to see the answer, or q to stop.")
    marks = []
    for number, question in enumerate(drawn, 1):
        if (reply := ask(question, f"{number} of {len(drawn)}")) is None:
            break
        marks.append(bool(reply) and question.is_right(reply))
        log.record(question.id, "quiz", marks[-1])
        if marks[-1]:
            click.secho("✓ Right.", fg="green", bold=True)
        else:
            say(f"✗ The answer is {question.right_answer}")
        say(question.why)
    click.echo(f"\n{sum(marks)} of {len(marks)} right." if marks else "\nNothing was answered.")
