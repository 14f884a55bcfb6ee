"""What both screens are made of: a list, a statement and a verdict."""

import os
import shlex
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, TypeVar

import click
from rich.text import Text
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Input, Static

from grader.bank import Exercise
from grader.model.errors import DsdrillError
from grader.model.escaping import escape_controls_in_lines
from grader.model.message import tr
from grader.model.results import Result
from grader.services.attempts import Attempts
from grader.services.background import BackgroundJudge
from grader.services.practice.checking import Answer
from grader.services.workers import Worker
from grader.ui.reports.terminal import cause_lines, result_lines

T = TypeVar("T")
WIDE = 112  # columns, from which the list fits beside a statement
_PATIENCE_SECONDS = 0.3  # most verdicts come sooner than "Checking" could be read


class Pane(VerticalScroll):
    """Text that scrolls, under a heading that says when there is more."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.text = Text()
        self._body = Static()
        self._heading = ""

    def compose(self) -> ComposeResult:
        yield self._body

    @property
    def columns(self) -> int:
        return max(self.size.width - 2, 30)

    def show(self, content: Text | Iterable[str], title: str | None = None) -> None:
        """Lines may hold colour codes. Nothing is read as markup."""
        self.text = content if isinstance(content, Text) else Text.from_ansi("\n".join(content))
        self._body.update(self.text)
        if title is not None:
            self._heading = title
        self._show_heading()
        self.call_after_refresh(self._show_heading)

    @property
    def has_more(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_heading)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._show_heading()

    def _show_heading(self) -> None:
        more = ("↓ PgDn ", "bold yellow") if self.has_more else ""
        self.border_title = Text.assemble(" ", more, self._heading, " ")


class Confirm(ModalScreen[bool]):
    """A question that is answered with y or n."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)"),
        Binding("n,escape,q", "dismiss(False)"),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        keys = ("y", "bold"), " " + tr("yes"), "   ", ("n", "bold"), " " + tr("no")
        yield Static(Text.assemble(self._question, "\n\n", *keys))


class AskForText(ModalScreen[str | None]):
    """A question that is answered with a line of text, or left with Esc."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)")]

    def __init__(self, question: str, answer: str) -> None:
        super().__init__()
        self._question = question
        self._answer = answer

    def compose(self) -> ComposeResult:
        yield Vertical(Static(Text(self._question)), Input(self._answer))

    def on_input_changed(self, message: Input.Changed) -> None:
        message.stop()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        self.dismiss(message.value.strip())


@dataclass
class Judged(Message):
    """Tells the screen of a verdict, or of why there is none."""

    exercise: Exercise
    outcome: Result | DsdrillError


class BaseApp(App[T]):
    """A screen with a statement, a verdict, and a judge that runs behind them."""

    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (WIDE, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("ctrl+c", "quit", show=False),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]
    CSS = """
    #side { width: 30; }
    #side OptionList { height: 1fr; border: none; border-top: solid $foreground 30%; padding: 0; }
    #side OptionList { text-wrap: nowrap; text-overflow: ellipsis; scrollbar-size-vertical: 1; }
    .wide #side { width: 31; padding-right: 1; }
    Pane { border-top: solid $foreground 30%; border-title-color: $foreground; }
    Pane { border-title-style: bold; scrollbar-size-vertical: 1; }
    Pane:focus, #side OptionList:focus { border-top: solid $accent; }
    #statement { height: 1fr; }
    #verdict { height: auto; min-height: 3; max-height: 55%; }
    Confirm, AskForText { align: center middle; }
    AskForText Vertical { width: 76; height: auto; padding: 1; border: round $accent; }
    Confirm Static { width: 60; padding: 1 2; border: round $accent; background: $surface; }
    """

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.judge = BackgroundJudge(worker)
        self.statement = Pane("statement")
        self.verdict = Pane("verdict")
        self.outcomes: dict[str, Result | DsdrillError] = {}
        self.in_full = False
        self._slow_notice: Timer | None = None

    def on_unmount(self) -> None:
        self.judge.stop()

    def action_page(self, pages: int) -> None:
        """Down through the verdict and then the statement, and back up the other way."""
        goes_on = self.verdict.has_more if pages > 0 else not self.statement.scroll_y
        pane = self.verdict if goes_on and self.verdict.display else self.statement
        pane.scroll_relative(y=pages * (pane.size.height - 1), animate=False)

    def show_statement(self, exercise: Exercise, hints: Sequence[str]) -> None:
        title, _, body = exercise.statement.partition("\n")
        text = Text.assemble((title, "bold"), "\n", body.rstrip())
        if exercise.signatures:
            text.append("\n\n" + "\n".join(exercise.signatures), "cyan")
        for number, hint in enumerate(hints, 1):
            heading = tr("Hint {n} of {total}", n=number, total=len(exercise.entry.hints))
            text.append(f"\n\n{heading}\n", "bold yellow")
            text.append(hint)
        effort = tr("{level}, {n} min", level=exercise.entry.difficulty, n=exercise.entry.minutes)
        self.statement.show(text, f"{exercise.id} · {effort}")

    def show_outcome(self, exercise: Exercise, title: str, otherwise: str) -> None:
        outcome = self.outcomes.get(exercise.id)
        if isinstance(outcome, Result) and outcome.status != "not_started":
            columns = min(self.verdict.columns, 100)
            lines = result_lines(outcome, columns, self.in_full)
            cause = cause_lines(outcome, columns)
            if cause and (at := lines.index(cause[0])) + len(cause) > self.size.height // 2:
                lines = [lines[0], *cause, *lines[1:at], *lines[at + len(cause) :]]  # into view
            self.verdict.show(lines, title)
        elif isinstance(outcome, Result):
            self.verdict.show(Text(tr("Not started. {advice}", advice=otherwise)), title)
        else:
            self.verdict.show(Text(escape_controls_in_lines(str(outcome or otherwise))), title)

    def send_to_judge(
        self, attempts: Attempts, answer: Answer, examples_only: bool = False
    ) -> None:
        """A `Judged` message follows."""

        def then(outcome: Result | DsdrillError) -> None:
            self.post_message(Judged(answer.exercise, outcome))
            if isinstance(outcome, Result):
                attempts.record([answer], [outcome])
                self.after_recording(answer.exercise)

        self.judge.judge(attempts.task(answer, examples_only), then)
        self.stop_waiting()
        notice = tr("Checking {name}…", name=answer.exercise.name)
        self._slow_notice = self.set_timer(_PATIENCE_SECONDS, lambda: self.verdict.show([notice]))

    def after_recording(self, exercise: Exercise) -> None:
        """Runs off the screen's thread, so it may read from disk."""

    def stop_waiting(self) -> None:
        if self._slow_notice:
            self._slow_notice.stop()

    def confirm(self, question: str, action: Callable[[], object]) -> None:
        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self.attempt(action)

        self.push_screen(Confirm(question), answered)

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except (DsdrillError, OSError) as error:
            self.complain(error)

    def complain(self, error: Exception | str) -> None:
        self.notify(
            escape_controls_in_lines(str(error)), severity="error", timeout=12, markup=False
        )

    def open_in_editor(self, path: Path) -> None:
        # Someone who has chosen no editor is better served by VS Code than by vi.
        is_chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR")
        problem = None
        try:
            with self.suspend():
                try:
                    code = None if is_chosen else shutil.which("code")
                    editor = code and shlex.quote(code)
                    click.edit(filename=str(path), editor=editor)
                except click.ClickException as error:  # or the screen would not come back
                    problem = tr(
                        "{why}. Set EDITOR, or open {path} yourself.", why=error.message, path=path
                    )
        except SuspendNotSupported:
            problem = tr("Open {path} yourself.", path=path)
        if problem:
            self.complain(problem)
