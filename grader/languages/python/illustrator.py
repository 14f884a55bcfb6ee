"""Adds pictures to what `run` shows of a Python answer."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from grader.bank import Exercise
from grader.languages.debugger import Start
from grader.languages.illustration import illustrate
from grader.languages.python.examples import at_prompt
from grader.languages.python.explainer import PythonExplainer
from grader.languages.python.figures import may_plot, take_figures, watch_figures
from grader.languages.source import Source
from grader.model.debugging import RunStep
from grader.model.illustration import Illustration, Side
from grader.model.message import tr
from grader.model.results import REFERENCE, YOURS
from grader.runner import codec, limits
from grader.runner.protocol import Call, Reply, Subject, call_once


class StepIllustrator:
    """Draws each step's values, and collects the learner's figures."""

    def __init__(self, exercise: Exercise, source: Source, call: str) -> None:
        self._exercise = exercise
        self._source = source
        self._may_plot = may_plot(f"{exercise.without_statement(source.runnable)}\n{call}")

    def begin(self, answer: Subject) -> None:
        if self._may_plot:
            watch_figures(answer)

    def add_to(self, step: RunStep, answer: Subject, own: Reply, right: Reply | None) -> None:
        step.illustration = Illustration()
        replies: dict[Side, Reply | None] = {"expected": right, "got": own}
        given = {side: reply for side, reply in replies.items() if reply and not reply.error}
        points = self._arguments(step, answer) if not own.error else iter(())
        with suppress(Exception):  # too strange a value to draw
            values = {side: codec.decode(reply.value)[1] for side, reply in given.items()}
            labels: dict[Side, str] = {"expected": REFERENCE, "got": YOURS}
            step.illustration = illustrate(values, labels, lambda: list(points))
        if self._may_plot:
            take_figures(answer, step.illustration)

    def script_steps(self, start: Start) -> Iterator[RunStep]:
        """Grading leaves a file's own plots out, so the whole file is run once for them."""
        source = self._source
        lines = zip(source.text.split("\n"), source.runnable.split("\n"), strict=False)
        left_out = "\n".join(line for line, kept in lines if line != kept)
        has_main_block = "__main__" in source.runnable and self._may_plot
        if source.places or not (has_main_block or may_plot(left_out)):
            return
        text, name = source.without_helpers(source.text), self._exercise.filename
        with start(self._exercise, source) as answer:
            watch_figures(answer)
            answer.begin_test(limits.FIGURE_SECONDS)
            script = f"exec(compile({text!r}, {name!r}, 'exec'), {{'__name__': '__main__'}})"
            outcome = call_once(answer, Call(script, None, is_example=True))
            take_figures(answer, drawn := Illustration())
        title = tr("{file}, run as a script for its figures", file=name)
        step = RunStep(code=[title], is_titled=True, printed=outcome.printed, illustration=drawn)
        if outcome.reply.error:
            step.failure = PythonExplainer(self._exercise, source).failed_call(outcome)
        if step.failure or drawn.figures or drawn.figure_error:
            yield step

    def _arguments(self, step: RunStep, answer: Subject) -> Iterator[Any]:
        """Those of the exercise's functions, worked out again if that can change nothing."""
        theirs = set(self._exercise.to_write)
        for node in ast.walk(ast.parse("\n".join(step.code))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in theirs:
                for argument in node.args:
                    calls = (part for part in ast.walk(argument) if isinstance(part, ast.Call))
                    if all(ast.unparse(call.func) == "np.array" for call in calls):
                        reply = at_prompt(answer, ast.unparse(argument)).reply
                        yield None if reply.error else codec.decode(reply.value)[1]
