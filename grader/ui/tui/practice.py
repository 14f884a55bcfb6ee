"""The practice screen."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import ClassVar

import click
from rich.text import Text
from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.events import Event, Key
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Footer, Input, OptionList
from textual.widgets.option_list import Option

from grader.bank import Bank, Exercise
from grader.model.debugging import RunStep
from grader.model.errors import DsdrillError, StoreError
from grader.model.message import tr
from grader.runner import system
from grader.runner.host.launcher import python_command
from grader.services.attempts import Attempts
from grader.services.debugging import Debugging
from grader.services.interview import hints
from grader.services.practice import coach
from grader.services.practice.checking import Answer
from grader.services.practice.progress import Clock, Progress
from grader.services.practice.watching import Watcher
from grader.services.practice.workspace import Workspace
from grader.services.study.planner import DAYS_AHEAD, current_plan
from grader.services.workers import Worker
from grader.ui.reports.debugging import run_lines
from grader.ui.reports.terminal import solution_text
from grader.ui.tui.base_app import WIDE, AskForText, BaseApp, Judged

_SETTLING_SECONDS = 0.25  # so that scrolling through the list grades nothing
_COLOURS = {"new": "", "started": "yellow", "solved": "green", "due": "cyan"}


@dataclass
class Saved(Message):
    """Tells the screen that a file has changed."""

    path: Path


@dataclass
class Recorded(Message):
    """Tells the screen of an exercise's status after an attempt."""

    state: coach.ExerciseState


@dataclass
class Ran(Message):
    """Tells the screen what a run on the examples or on the learner's call gave."""

    exercise: Exercise
    steps: list[RunStep] | DsdrillError
    restriction: str


class PracticeApp(BaseApp[None]):
    """The screen that lists the exercises, and grades each save."""

    TITLE = "dsdrill"
    CSS = (
        BaseApp.CSS
        + """
    #side Input { border: none; height: 1; padding: 0 1; }
    .narrow #side { display: none; }
    .narrow.choosing #main { layout: vertical; }
    .narrow.choosing #side { display: block; width: 100%; height: 40%; }
    """
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", tr("Find")),
        Binding("e", "edit", tr("Edit")),
        Binding("t", "try", tr("Try")),
        Binding("d", "debug", tr("Debug")),
        Binding("h", "hint", tr("Hint")),
        Binding("s", "solution", tr("Solution")),
        Binding("n", "next", tr("Next")),
        Binding("v", "in_full", tr("Details")),
        Binding("r", "start_again", tr("Redo")),
        Binding("q", "quit", tr("Quit")),
        Binding("escape", "return", tr("Back")),
        Binding("p", "other_language", tr("SQL/pandas"), show=False),
        Binding("down", "leave_search", show=False),
    ]

    def __init__(
        self,
        bank: Bank,
        workspace: Workspace,
        worker: Worker,
        first: Exercise | None = None,
        clock: Clock = time.time,
        is_bank_named: bool = False,
    ) -> None:
        super().__init__(worker)
        self._bank, self._workspace = bank, workspace
        self._progress = Progress(workspace, clock)
        self._attempts = Attempts(workspace, self.complain, is_bank_named, clock=clock)
        answerable = (one for exercise in bank.exercises for one in exercise.in_each_language)
        self._by_path = {workspace.path(exercise): exercise for exercise in answerable}
        self._damage: StoreError | None = None
        try:
            found = coach.exercise_states(bank.exercises, workspace, self._progress)
        except StoreError as error:
            found, self._damage = coach.exercise_states(bank.exercises, workspace, None), error
        self._states = {state.exercise.id: state for state in found}
        advice = coach.what_next(found, planned=self._planned())
        self.exercise = first or (advice.exercise if advice else bank.exercises[0])
        self._search = Input(placeholder=tr("/ find by name, tag, status"))
        self._list = OptionList()
        self._settling: Timer | None = None
        self._cover = ""  # what is shown in the statement's place: "solution" or "run"
        self._calls: dict[str, str] = {}  # the last one tried, by exercise
        self._checked_at: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        with Horizontal(id="main"):
            yield Vertical(self._search, self._list, id="side")
            yield Vertical(self.statement, self.verdict)
        yield Footer(compact=True)  # so that every key fits in 80 columns

    def on_mount(self) -> None:
        self._watcher = Watcher(self._by_path, lambda path: self.post_message(Saved(path)))
        self._fill_list()
        self._open(self.exercise)
        self._focus_main()
        if self._damage:
            self.complain(self._damage)

    def on_unmount(self) -> None:
        self._watcher.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (
            action != "return"
            or bool(self._cover)
            or bool(self._search.value)
            or self.screen.has_class("choosing")
        )

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_new_size)

    async def on_event(self, event: Event) -> None:
        """Letters that arrive together with "/" are text, so the focus moves before they do."""
        is_slash = isinstance(event, Key) and event.key == "slash"
        if is_slash and len(self.screen_stack) == 1 and self.focused is not self._search:
            self.action_search()
        else:
            await super().on_event(event)

    def on_saved(self, message: Saved) -> None:
        exercise = self._by_path[message.path]
        if exercise is not self.exercise and self._workspace.holds_work(exercise):
            self._select(exercise)
        if exercise is self.exercise:
            self._grade()

    def on_judged(self, message: Judged) -> None:
        self.stop_waiting()
        self.outcomes[message.exercise.id] = message.outcome
        # The same verdict twice would otherwise look like none.
        self._checked_at[message.exercise.id] = tr(
            " · checked {time}", time=time.strftime("%H:%M:%S")
        )
        self._show_outcome()

    def on_recorded(self, message: Recorded) -> None:
        id = message.state.exercise.id
        before, self._states[id] = self._states[id], message.state
        if before.status != message.state.status:
            self._fill_list()

    def on_input_changed(self) -> None:
        self._fill_list()

    def on_input_submitted(self) -> None:
        self._leave_list()

    def on_option_list_option_selected(self) -> None:
        self._leave_list()

    def on_option_list_option_highlighted(self) -> None:
        option = self._list.highlighted_option
        if option and option.id and option.id != self.exercise.id:
            self._open(self._states[option.id].exercise)

    def action_search(self) -> None:
        self.screen.add_class("choosing")
        self.screen.set_focus(self._search)

    def action_leave_search(self) -> None:
        if self._search.has_focus:
            self._list.focus()

    def action_return(self) -> None:
        if not self._cover:
            self._search.value = ""
        self._leave_list()

    def _leave_list(self) -> None:
        if self.size.width < WIDE:  # where a search would go on filtering unseen
            self._search.value = ""
        self.screen.remove_class("choosing")
        self._focus_main()
        if self._cover:
            self._show_statement()
        self.refresh_bindings()

    def action_edit(self) -> None:
        self.open_in_editor(self._workspace.path(self.exercise))

    def action_try(self) -> None:
        exercise = self.exercise

        def run(call: str) -> None:
            self._calls[exercise.id] = call
            debugging = Debugging.of(self._answer(exercise), self._attempts)
            self.judge.judge(
                debugging.run_task(call or None),
                lambda steps: self.post_message(Ran(exercise, steps, debugging.restriction)),
            )

        question = tr(
            "Type a call of your own, or for SQL a query or the name of a CTE. "
            "Leave it empty to run the examples."
        )
        self.push_screen(
            AskForText(question, self._calls.get(exercise.id, "")),
            lambda call: None if call is None else self.attempt(lambda: run(call)),
        )

    def on_ran(self, message: Ran) -> None:
        if isinstance(message.steps, DsdrillError):
            self.complain(message.steps)
        elif message.exercise is self.exercise:
            lines = [*run_lines(message.steps, self.statement.columns), message.restriction]
            self._cover_statement("run", lines, tr("Your run · Esc goes back"))
        self._grade()  # the run may have cancelled a check

    def action_debug(self) -> None:
        path, bank = self._workspace.path(self.exercise), str(self.exercise.root)
        named = ["--bank", bank] if self._attempts.is_bank_named else []
        command = python_command("grader.ui.cli", "debug", str(path), *named)
        try:
            with self.suspend():
                system.run_in_foreground(command, cwd=self._workspace.root)
                click.pause(tr("Press any key to go back."))
        except SuspendNotSupported:
            self.complain(tr("Run `dsdrill debug {name}` yourself.", name=self.exercise.name))

    def _answer(self, exercise: Exercise) -> Answer:
        answer = Answer.of(exercise, self._workspace.read(exercise))
        return self._attempts.or_solved_elsewhere(answer.beside(self._workspace.path(exercise)))

    def _cover_statement(self, what: str, lines: list[str], title: str) -> None:
        self._cover = what
        self.statement.show(lines, title)
        self.statement.scroll_home(animate=False)
        self.statement.focus()
        self.refresh_bindings()

    def action_hint(self) -> None:
        def give() -> None:
            self._cover = ""
            self.show_statement(
                self.exercise, hints.next_hint(self.exercise, self._workspace).taken
            )
            self.call_after_refresh(self.statement.scroll_end, animate=False)

        if hints.asking_about(self.exercise, self._workspace):
            self.confirm(tr("Your interview asks this, so a hint costs points. Take it?"), give)
        else:
            self.attempt(give)

    def action_solution(self) -> None:
        exercise = self.exercise

        def reveal() -> None:
            hints.open_solution(exercise, self._workspace)
            text = solution_text(exercise, self.statement.columns)
            title = tr("The reference for {name} · Esc goes back", name=exercise.name)
            self._cover_statement("solution", [text], title)

        if self._cover == "solution":
            self.action_return()
        elif self._states[exercise.id].status == "solved":
            self.attempt(reveal)
        else:
            self.confirm(tr("Show the solution? The exercise then comes back sooner."), reveal)

    def action_next(self) -> None:
        advice = coach.what_next(self._listed(), self.exercise.original, self._planned())
        if advice is None:
            self._search.value = ""
            advice = coach.what_next(self._listed(), self.exercise.original)
        if advice is None:
            self.notify(tr("Nothing else is left to do."))
            return
        self._open(advice.exercise)
        if advice.is_review:
            self.action_start_again()

    def action_start_again(self) -> None:
        exercise, status = self.exercise, self._states[self.exercise.id].status

        def restart() -> None:
            kind = self._states[exercise.id].restart_kind
            if kept := coach.start_again(exercise, self._workspace, self._progress, kind):
                where = kept.relative_to(self._workspace.root)
                self.notify(tr("Your earlier answer is kept in {path}", path=where), markup=False)
            self._show_statement()

        question = tr("Start again from a fresh stub? Your answer is kept.")
        if status == "due":
            question = tr("{name} is due for review.", name=exercise.name) + " " + question
        self.confirm(question, restart)

    def action_in_full(self) -> None:
        self.in_full = not self.in_full
        self._show_outcome()

    def _fit_new_size(self) -> None:
        self._show_outcome()
        if len(self.screen_stack) == 1 and not self.screen.has_class("choosing"):
            self._focus_main()  # the list may have come or gone

    def _focus_main(self) -> None:
        (self._list if self.size.width >= WIDE else self.statement).focus()

    def _planned(self) -> list[str]:
        with suppress(StoreError):  # which `dsdrill plan` reports
            states = list(self._states.values())
            if plan := current_plan(
                self._bank, self._workspace, self._progress, states, DAYS_AHEAD
            ):
                return plan.exercises
        return []

    def _listed(self) -> list[coach.ExerciseState]:
        return coach.matching(self._states.values(), self._search.value)

    def _fill_list(self) -> None:
        listed, options = self._listed(), []
        for topic, members in groupby(listed, lambda state: state.exercise.topic):
            options.append(Option(Text(topic, "bold"), disabled=True))
            for exercise, status, *_ in members:
                label = Text.assemble((coach.MARKS[status], _COLOURS[status]), " ", exercise.name)
                options.append(Option(label, exercise.id))
        self._list.set_options(options or [Option(tr("No exercise matches."), disabled=True)])
        solved = sum(state.status in ("solved", "due") for state in listed)
        self._list.border_title = tr(" {n} of {total} solved ", n=solved, total=len(listed))
        self._highlight()
        if listed and self._search.has_focus and self._search.value:
            text = self._search.value.strip().casefold()
            self._open(min(listed, key=lambda state: text not in state.exercise.name).exercise)

    def _highlight(self) -> None:
        ids = [option.id for option in self._list.options]
        self._list.highlighted = ids.index(self.exercise.id) if self.exercise.id in ids else None

    def action_other_language(self) -> None:
        for other in self.exercise.in_each_language:
            if other.language != self.exercise.language:
                self.attempt(partial(self._workspace.add_stub, other))
                self.outcomes.pop(other.id, None)
                return self._select(self._by_path[self._workspace.path(other)])

    def _open(self, exercise: Exercise) -> None:
        if exercise is exercise.original:
            exercise = self._workspace.last_worked_on(exercise)
        self._select(self._by_path.get(self._workspace.path(exercise), exercise))

    def _select(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._watcher.focus = self._workspace.path(exercise)
        self._highlight()
        self.refresh_bindings()
        self._show_statement()
        self.stop_waiting()
        self._show_outcome()
        if self._settling:
            self._settling.stop()
        self._settling = self.set_timer(_SETTLING_SECONDS, self._grade)

    def _grade(self) -> None:
        exercise = self.exercise
        if self._settling:
            self._settling.stop()
        try:
            answer = self._answer(exercise)
        except (DsdrillError, OSError) as error:
            self.post_message(Judged(exercise, DsdrillError(str(error))))
            return
        self.send_to_judge(self._attempts, answer)
        if self._attempts.has_hidden_tests:
            self.judge.warm(exercise)

    def after_recording(self, exercise: Exercise) -> None:
        with suppress(StoreError):  # which is reported at the start, and at each save
            (state,) = coach.exercise_states([exercise.original], self._workspace, self._progress)
            self.post_message(Recorded(state))

    def _show_statement(self) -> None:
        if self._cover:
            self._cover = ""
            self.refresh_bindings()
        taken = 0
        with suppress(StoreError):  # which is reported at the start, and at each save
            taken = self._progress.in_this_round(self.exercise.id, "hint")
        self.show_statement(self.exercise, self.exercise.hints[:taken])
        self.statement.scroll_home(animate=False)

    def _show_outcome(self) -> None:
        path = self._workspace.path(self.exercise).relative_to(self._workspace.root)
        advice = tr("Press e, or open that file in any editor. Each save is graded.")
        if len(self.exercise.languages) > 1:
            advice += " " + tr("Press p to change between SQL and pandas.")
        self.show_outcome(
            self.exercise, f"{path}{self._checked_at.get(self.exercise.id, '')}", advice
        )
