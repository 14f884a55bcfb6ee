"""Progress as charts in the terminal. Shades carry the meaning, so colour is optional."""

from math import ceil

from click import style

from grader.services.practice.overview import Overview, TopicProgress
from grader.ui.reports.text import counted, wrap

_SHADES = [("█", "green", "mastered"), ("▓", "cyan", "solved"), ("▒", "yellow", "started")]
_NARROW = 54
_HEIGHTS = "▁▂▃▄▅▆▇█"


def progress_lines(overview: Overview, width: int) -> list[str]:
    lines = _mastery_lines(overview.topics, width)
    if overview.mistakes:
        lines += ["", style("Recurring mistakes", bold=True)]
    for mistake in overview.mistakes:
        size = ceil(10 * mistake.times / overview.mistakes[0].times)
        first, *rest = wrap(f"{mistake.times:,}× {mistake.id}", width - 3 - size)
        lines += [f"  {style('█' * size, fg='red')} {first}", *(f"    {line}" for line in rest)]
        lines += [f"    {line}" for line in wrap(mistake.diagnosis, width - 4)]
    days = list(overview.attempts_by_day.values())
    lines += ["", style(f"Attempts in the last {len(days)} days", bold=True)]
    lines += [f"  {sparkline(days, max(days))}  {sum(days):,}", ""]
    totals = [
        counted(overview.attempts, "attempt"),
        counted(overview.passes, "pass", "passes"),
        counted(overview.hints, "hint"),
        counted(overview.solutions_viewed, "solution") + " viewed",
    ]
    return lines + wrap(f"In all: {', '.join(totals)}.", width)


def sparkline(values: list[int] | list[float], top: float) -> str:
    return "".join(_HEIGHTS[ceil(8 * value / top) - 1] if value else "·" for value in values)


def _mastery_lines(topics: list[TopicProgress], width: int) -> list[str]:
    title = style("Mastery by topic", bold=True)
    legend = "  ".join(f"{style(mark, fg=colour)} {word}" for mark, colour, word in _SHADES)
    is_narrow = width < _NARROW
    lines = [title, f"  {legend}"] if is_narrow else [f"{title}   {legend}"]
    margin = max(len(topic.topic) for topic in topics)
    room = max(5, min(width - margin - (11 if is_narrow else 23), 40))
    for topic in topics:
        bar, solved = _topic_bar(topic, room), f"{topic.solved:2}/{topic.exercises:<2}"
        row = f"  {topic.topic:{margin}}  {bar}  {solved}"
        quiz = f"  quiz {topic.quiz_right}/{topic.quiz_answered}" * bool(topic.quiz_answered)
        lines += [row, " " * (margin + 2) + quiz] if quiz and is_narrow else [row + quiz]
    return [line.rstrip() for line in lines]


def _topic_bar(topic: TopicProgress, room: int) -> str:
    bar, filled = "", 0
    reaches = topic.mastered, topic.solved, topic.solved + topic.started
    for (mark, colour, _), reach in zip(_SHADES, reaches, strict=True):
        # One exercise shows, and so does one left to do.
        end = min(ceil(room * reach / topic.exercises), room - (reach < topic.exercises))
        bar, filled = bar + style(mark * (end - filled), fg=colour), end
    return bar + style("·" * (room - filled), dim=True)
