"""Progress as charts in the terminal. Shades carry the meaning, so colour is optional."""

from math import ceil

from click import style

from grader.practice.overview import Overview, TopicProgress
from grader.reports.text import counted, wrap

_SHADES = [("█", "green", "mastered"), ("▓", "cyan", "solved"), ("▒", "yellow", "started")]
_HEIGHTS = "▁▂▃▄▅▆▇█"


def progress_lines(overview: Overview, width: int) -> list[str]:
    margin = max(len(topic.topic) for topic in overview.topics)
    room = max(10, min(width - margin - 24, 40))
    legend = "  ".join(f"{style(mark, fg=colour)} {word}" for mark, colour, word in _SHADES)
    lines = [f"{style('Mastery by topic', bold=True)}   {legend}"]
    for topic in overview.topics:
        quiz = f"  quiz {topic.quiz_right}/{topic.quiz_answered}" * bool(topic.quiz_answered)
        solved = f"{topic.solved:2}/{topic.exercises:<2}"
        lines.append(
            f"  {topic.topic:{margin}}  {_topic_bar(topic, room)}  {solved}{quiz}".rstrip()
        )
    if overview.mistakes:
        lines += ["", style("Recurring mistakes", bold=True)]
    for mistake in overview.mistakes:
        size = ceil(10 * mistake.times / overview.mistakes[0].times)
        lines.append(f"  {style('█' * size, fg='red')} {mistake.times}× {mistake.id}")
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


def _topic_bar(topic: TopicProgress, room: int) -> str:
    bar, filled = "", 0
    reaches = topic.mastered, topic.solved, topic.solved + topic.started
    for (mark, colour, _), reach in zip(_SHADES, reaches, strict=True):
        end = ceil(room * reach / topic.exercises)
        bar, filled = bar + style(mark * (end - filled), fg=colour), end
    return bar + style("·" * (room - filled), dim=True)
