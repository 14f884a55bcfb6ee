"""Runs a Python answer on a learner's own calls, and replays its failures in pdb."""

import ast
import os
import pickle
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

from grader import languages
from grader.languages.cases import CallRecord
from grader.languages.compare import Tolerance, difference
from grader.languages.debugger import Debugger, Start
from grader.languages.display import show
from grader.languages.python.definitions import assigned_in, defined_in
from grader.languages.python.examples import at_prompt, open_prompt, shown_text, steps_of
from grader.languages.python.explainer import PythonExplainer
from grader.languages.python.figures import may_plot, take_figures, watch_figures
from grader.languages.python.literals import NODE_CLASS
from grader.languages.python.replays import ReplayWriter, needed_calls, script_of
from grader.languages.source import Source
from grader.model.debugging import Replay, RunStep
from grader.model.errors import DsdrillError
from grader.model.illustration import Illustration
from grader.model.message import joined, message, tr
from grader.model.results import Shown
from grader.runner import codec, system
from grader.runner.host.launcher import python_command
from grader.runner.protocol import CallOutcome, Reply, Subject
from grader.runner.trees import Node

if TYPE_CHECKING:
    from grader.languages.python.illustrator import StepIllustrator

_MOST_STEPS = 8


class PythonDebugger(Debugger):
    """A call is a line of Python, which may use the variables of the statement's examples."""

    _illustrator: "StepIllustrator | None" = None

    def run(self, call: str | None, start: Start, with_reference: bool) -> list[RunStep]:
        steps = [(step.source.rstrip(), step.want) for step in steps_of(self._exercise)]
        steps = steps or [(name, "") for name in self._exercise.variables]
        if call is not None:
            steps = [(code, "") for code in [*self._set_up_for(call), call]]
        is_idle = call is not None and not any(self._uses_answer(code) for code, _ in steps)
        with ExitStack() as stack:
            answer = stack.enter_context(start(self._exercise, self._source))
            reference = None
            if with_reference and not is_idle:
                solution = Source(self._exercise.solution)
                reference = stack.enter_context(start(self._exercise, solution))
                open_prompt(
                    self._exercise, reference, self._defined if self._exercise.runs_whole else ()
                )
            open_prompt(self._exercise, answer, self._defined)
            if self._illustrator:
                self._illustrator.begin(answer)
            done = list(self._run(steps, answer, reference))
        if is_idle and not done[-1].failure:  # such as the arguments alone
            done[-1].remark = message(
                "This does not use your answer. Write a whole call, as in `{name}(...)`.",
                name=self._exercise.to_write[0],
            )
        return done

    def run_illustrated(
        self, call: str | None, start: Start, with_reference: bool
    ) -> list[RunStep]:
        from grader.languages.python.illustrator import StepIllustrator

        self._illustrator = StepIllustrator(self._exercise, self._source, call or "")
        steps = self.run(call, start, with_reference)
        return steps if call else [*steps, *self._illustrator.script_steps(start)]

    def may_draw(self) -> bool:
        return may_plot(self._exercise.without_statement(self._source.runnable))

    def add_figures(self, replay: Replay, subject: Subject, into: Illustration) -> None:
        open_prompt(self._exercise, subject, self._defined)
        watch_figures(subject)
        for code in filter(None, [replay.setup, *replay.steps]):
            at_prompt(subject, code)
        take_figures(subject, into)

    def replay(self, calls: Sequence[CallRecord], earlier: Sequence[CallRecord]) -> Replay:
        is_short = len(calls) <= _MOST_STEPS and not any(c.outcome.reply.error for c in calls[:-1])
        writer = ReplayWriter(self._exercise, self._source.runnable, self._defined)
        return writer.replay(calls if is_short else needed_calls(calls), earlier)

    def replay_example(self, number: int) -> Replay:
        steps = steps_of(self._exercise)
        shown = [at for at, step in enumerate(steps) if step.want] or [len(steps) - 1]
        at = shown[min(number, len(shown) - 1)]
        return self._replay_lines(
            [step.source for step in steps[:at] if not step.want], steps[at].source
        )

    def replay_call(self, call: str) -> Replay:
        return self._replay_lines(self._set_up_for(call), call)

    def script(self, replay: Replay, path: Path | None) -> str:
        is_importable = self._source.places is None
        return script_of(
            replay, self._source.runnable, self._defined, path if is_importable else None
        )

    def inputs(self, replay: Replay, names: dict[str, Any]) -> dict[str, Any]:
        scope = dict(names)
        exec(replay.setup, scope)
        return {name: scope[name] for name in replay.inputs}

    def step_through(self, replay: Replay, path: Path | None) -> int:
        exercise, source = self._exercise, self._source
        program = languages.get("python").program(exercise, source)
        # A notebook's lines are not those of its file, which pdb would show.
        shown_as = str(path.resolve()) if path and not source.places else f"<{exercise.filename}>"
        with tempfile.TemporaryDirectory(prefix="dsdrill-") as folder:
            plan = Path(folder, "replay.pickle")
            plan.write_bytes(pickle.dumps((program, replay, exercise.filename, shown_as, source)))
            command = python_command(f"{__package__}.stepping", str(plan))
            # Sets then have the order that they had in the tests.
            return system.run_in_foreground(
                command, Path(folder), os.environ | {"PYTHONHASHSEED": "0"}
            )

    def step_through_in_kernel(self, replay: Replay, names: dict[str, Any]) -> None:
        from IPython.core.debugger import Pdb

        from grader.languages.python.stepping import calls_breakpoint, new_debugger, step_through

        def is_theirs(frame: FrameType) -> bool:
            return frame.f_globals is names

        debugger, has_breakpoint = (
            new_debugger(Pdb, is_theirs),
            calls_breakpoint(self._source.runnable),
        )
        step_through(replay, dict(names), debugger, is_theirs, has_breakpoint)

    @cached_property
    def _defined(self) -> set[str]:
        code = self._source.runnable
        return defined_in(code) | (assigned_in(code) if self._exercise.runs_whole else set())

    def _uses_answer(self, code: str) -> bool:
        theirs = {*self._defined, *self._exercise.to_write} - {"Node"}
        return bool(theirs & _names(code, ast.Load))

    def _set_up_for(self, call: str) -> list[str]:
        """The lines of the examples that make the variables that this call uses."""
        try:
            wanted, own = _names(call, ast.Load), _names(call, ast.Store)
        except (SyntaxError, ValueError) as error:
            why = tr("The call is not valid Python: {why}.", why=error.args[0])
            if not self._illustrator:  # only a page has one
                example = f'"{self._exercise.to_write[0]}(...)"'
                why += " " + tr("In a shell, quote it, as in {example}.", example=example)
            raise DsdrillError(why) from None
        lines: list[str] = []
        wanted -= own
        for step in reversed(steps_of(self._exercise)):
            if not step.want and wanted & (made := _names(step.source, ast.Store)):
                wanted = wanted - made | _names(step.source, ast.Load)
                lines.insert(0, step.source.rstrip())
        return lines

    def _replay_lines(self, set_up: list[str], last: str) -> Replay:
        """The lines before the first that uses the answer only make its input."""
        lines = [line.rstrip() for line in (*set_up, last)]
        theirs = {*self._defined, *self._exercise.to_write} - {"Node"}
        uses = (at for at, line in enumerate(lines) if self._uses_answer(line))
        first = next(uses, len(lines) - 1)
        used = set().union(*(_names(line, ast.Load) for line in lines)) - self._defined
        given = [NODE_CLASS] if "Node" in used else []
        for node in reversed(ast.parse(self._exercise.stub).body):
            if used & {getattr(node, "name", ""), *_imported(node)} - theirs - {"Node"}:
                given.insert(0, ast.unparse(node))
                used |= _names(given[0], ast.Load)
        assigned = (node for line in lines[:first] for node in ast.parse(line).body)
        targets = (ast.unparse(t) for node in assigned for t in getattr(node, "targets", ()))
        inputs = [name for target in targets for name in sorted(_names(target, ast.Load))]
        return Replay(setup="\n".join([*given, *lines[:first]]), inputs=inputs, steps=lines[first:])

    def _run(
        self, steps: list[tuple[str, str]], answer: Subject, reference: Subject | None
    ) -> Iterator[RunStep]:
        step = RunStep()
        for number, (code, stated) in enumerate(steps, 1):
            outcome = at_prompt(answer, code)
            right = at_prompt(reference, code).reply if reference else None
            step.code += code.splitlines()
            step.printed += outcome.printed
            if outcome.reply.error or stated or number == len(steps):
                self._describe(step, outcome, right, stated)
                if self._illustrator:
                    self._illustrator.add_to(step, answer, outcome.reply, right)
                yield step
                step = RunStep()
            error = outcome.reply.error
            if error and not (stated and error.cause in ("raised", "not_started")):
                return  # later lines may build on it

    def _describe(
        self, step: RunStep, outcome: CallOutcome, right: Reply | None, stated: str
    ) -> None:
        reply = outcome.reply
        if reply.error:
            step.failure = PythonExplainer(self._exercise, self._source).failed_call(outcome)
        else:
            step.exhibits.append((tr("yours"), _shown(reply)))
        if right is None:
            step.exhibits += [(tr("expected"), shown_text(stated))] if stated else []
        elif not right.error:
            step.exhibits.append((tr("reference"), _shown(right)))
            if not reply.error and (found := difference(_value(right), _value(reply), Tolerance())):
                step.remark = joined(message("They differ."), found.sentence)
            step.is_same = not (reply.error or step.remark)
        elif "NameError" not in right.error.types:  # or it is a call of the learner's own helper
            what = ": ".join(filter(None, [*right.error.types[:1], right.error.message]))
            step.exhibits.append((tr("reference"), tr("gives no value ({why})", why=what)))


def _value(reply: Reply) -> Any:
    return codec.decode(reply.value)[1]


def _shown(reply: Reply) -> Shown:
    text, value = codec.decode(reply.value)
    return show(value) if isinstance(value, Node) else shown_text(str(text) or "None")


def _names(code: str, use: type[ast.expr_context]) -> set[str]:
    nodes = list(ast.walk(ast.parse(code.strip())))
    found = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
    return found.union(*map(_imported, nodes)) if use is ast.Store else found


def _imported(node: ast.AST) -> list[str]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return []
    return [(alias.asname or alias.name).partition(".")[0] for alias in node.names]
